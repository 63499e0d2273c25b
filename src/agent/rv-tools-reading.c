/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "agent/rv-brief.h"
#include "agent/rv-lesson-digest.h"
#include "agent/rv-tool-handlers.h"
#include "agent/rv-tools-results.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-catalogs.h"
#include "store/rv-decisions.h"
#include "store/rv-lookups.h"

#define MAX_HITS 30
#define MAX_ROWS 5
#define MAX_ROW_LENGTH 1000
#define MAX_PAGE_LENGTH 30000

static RvDocument *
find_document (RvToolContext *context, JsonObject *arguments, GError **error)
{
  if (!rv_review_read_pages (context->review, error))
    return NULL;
  return rv_transaction_get_document (rv_review_get_transaction (context->review),
                                      rv_json_int (arguments, "document", 1), error);
}

static const RvLayout *
get_layout (RvToolContext *context, const RvDocument *document)
{
  return rv_evidence_get_layout (rv_review_compare (context->review, document)->evidence);
}

/* The agent may have missed the answer to decide, or the decision was made under an earlier claim.
 */
static gboolean
add_feedback (RvToolContext *context, RvToolResult *result, GError **error)
{
  g_autoptr (RvDecision) decision = rv_decisions_get (
      context->project, rv_review_get_transaction (context->review)->visit, error);
  const char *feedback = decision != NULL ? decision->feedback : NULL;
  g_autofree char *brief = g_steal_pointer (&result->answer);

  rv_json_put_string (result->data, "feedback", feedback);
  result->answer = g_strjoin ("\n# The answer to the last decision\n", brief, feedback, NULL);
  return decision != NULL;
}

gboolean
rv_tool_get_review (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                    GError **error)
{
  g_autoptr (GString) lessons = g_string_new (NULL);

  /* The built-in agent already got its lessons in the first message, as many as its context holds.
   */
  if (!rv_review_read_pages (context->review, error) ||
      (context->actor.run == 0 &&
       !rv_lesson_digest_write (lessons, context->review, G_MAXSIZE, NULL, error)))
    return FALSE;

  result->answer = rv_brief_write (context->review, lessons->str);
  result->sentence = g_strdup (_ ("Read the fields and the open issues"));
  if (context->role != RV_TOOL_ROLE_OUTSIDE_AGENT)
    return TRUE;

  rv_results_write_review (context, result->data);
  return add_feedback (context, result, error);
}

gboolean
rv_tool_read_page (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                   GError **error)
{
  const RvDocument *document = find_document (context, arguments, error);
  int page = (int) rv_json_int (arguments, "page", 1);
  g_autoptr (GString) text = g_string_new (NULL);
  GPtrArray *lines;

  if (document == NULL)
    return FALSE;
  if (page < 1 || page > document->n_pages)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no page %d; the last is %d."), page,
                    document->n_pages);

  if (context->sends_images && rv_json_boolean (arguments, "image", TRUE))
    {
      result->image = rv_brief_draw_page (context->review, document, page, error);
      if (result->image == NULL)
        return FALSE;
    }

  lines = get_layout (context, document)->lines;
  g_string_append_printf (text, "Page %d of %d:\n", page, document->n_pages);
  for (guint i = 0; i < lines->len; i++)
    if (((RvLine *) lines->pdata[i])->page == page)
      rv_brief_quote_line (text, lines->pdata[i]);

  json_object_set_int_member (result->data, "page", page);
  json_object_set_int_member (result->data, "pages", document->n_pages);
  result->answer = rv_text_shorten (text->str, MAX_PAGE_LENGTH);
  result->sentence = g_strdup_printf (_ ("Read page %d"), page);
  return TRUE;
}

gboolean
rv_tool_search_text (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                     GError **error)
{
  const RvDocument *document = find_document (context, arguments, error);
  g_autofree char *query = rv_text_shorten (rv_json_string (arguments, "query"), 200);
  g_autofree char *key = rv_text_fold (query, RV_FOLD_ACCENTS);
  g_autoptr (GString) text = g_string_new (NULL);
  JsonArray *hits = rv_json_add_array (result->data, "lines");
  GPtrArray *lines;
  int n_hits = 0;

  if (document == NULL)
    return FALSE;
  if (*key == '\0')
    return rv_fail (error, RV_ERROR_INVALID, _ ("The query has no letter or digit."));

  lines = get_layout (context, document)->lines;
  for (guint i = 0; i < lines->len; i++)
    {
      const RvLine *line = lines->pdata[i];
      g_autofree char *words = rv_line_get_text (line);
      g_autofree char *folded = rv_text_fold (words, RV_FOLD_ACCENTS);

      if (strstr (folded, key) != NULL && ++n_hits <= MAX_HITS)
        {
          JsonObject *hit = rv_json_append_object (hits);

          json_object_set_int_member (hit, "page", line->page);
          json_object_set_string_member (hit, "text", words);
          g_string_append_printf (text, "Page %d ", line->page);
          rv_brief_quote_line (text, line);
        }
    }

  result->answer = g_strdup_printf ("%d lines match%s.\n%s", n_hits,
                                    n_hits > MAX_HITS ? "; these are the first" : "", text->str);
  result->sentence = g_strdup_printf (ngettext ("Searched for “%s” and found %d line",
                                                "Searched for “%s” and found %d lines", n_hits),
                                      query, n_hits);
  return TRUE;
}

static gboolean
is_chosen (const RvStep *step, const char *catalog)
{
  g_auto (GStrv) chosen = rv_json_strings (step->settings, "catalogs");

  for (guint i = 0; chosen[i] != NULL; i++)
    if (g_ascii_strcasecmp (chosen[i], catalog) == 0)
      return TRUE;
  return FALSE;
}

gboolean
rv_tool_search_catalog (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                        GError **error)
{
  const char *catalog = rv_json_string (arguments, "catalog");
  g_autofree char *query = rv_text_shorten (rv_json_string (arguments, "query"), 200);
  g_autoptr (JsonArray) rows = NULL;
  GString *text;

  /* The answer does not reveal whether a catalog that the step does not offer exists. */
  if (!is_chosen (rv_review_get_transaction (context->review)->step, catalog))
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("This step has no such catalog."));

  rows = rv_catalogs_search (context->project, catalog, NULL, query, MAX_ROWS, error);
  if (rows == NULL ||
      (context->role != RV_TOOL_ROLE_REVIEWER &&
       !rv_lookups_add (context->project, rv_review_get_transaction (context->review)->visit,
                        catalog, rows, error)))
    return FALSE;

  text = g_string_new (rv_json_length (rows) == 0 ? "No row is like it." : NULL);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      g_autofree char *json =
          rv_json_print_object (rv_json_object (rv_json_object_at (rows, i), "values"), FALSE);
      g_autofree char *cells = rv_text_shorten (json, MAX_ROW_LENGTH);

      g_string_append_printf (
          text, "%d%% alike:\n> %s\n",
          (int) (100 * rv_json_double (rv_json_object_at (rows, i), "likeness", 0)), cells);
    }

  json_object_set_array_member (result->data, "rows", json_array_ref (rows));
  result->answer = g_string_free (text, FALSE);
  result->sentence = g_strdup_printf (
      ngettext ("Searched the catalog “%s” for “%s” and found %u row",
                "Searched the catalog “%s” for “%s” and found %u rows", rv_json_length (rows)),
      catalog, query, rv_json_length (rows));
  return TRUE;
}
