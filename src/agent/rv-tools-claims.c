/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* How an outside agent gets work. Until it has claimed a transaction, it learns only its number and
 * its step. */

#include <glib/gi18n.h>

#include "agent/rv-tool-handlers.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-claims.h"

#define MAX_LISTED 100

static void
list_claims (GArray *claims, const char *heading, GString *text, JsonArray *array)
{
  g_string_append_printf (text, "%s:%s", heading, claims->len == 0 ? " nothing" : "");
  for (guint i = 0; i < claims->len; i++)
    {
      const RvClaim *claim = &g_array_index (claims, RvClaim, i);
      JsonObject *object = rv_json_append_object (array);

      json_object_set_int_member (object, "id", claim->id);
      json_object_set_string_member (object, "step", claim->step->id);
      json_object_set_string_member (object, "step_title", claim->step->title);
      g_string_append_printf (text, "%s %" G_GINT64_FORMAT, i > 0 ? "," : "", claim->id);
    }
}

gboolean
rv_tool_list_work (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                   GError **error)
{
  g_autoptr (GArray) open =
      rv_claims_list_open (context->project, context->key, MAX_LISTED + 1, error);
  g_autoptr (GArray) held =
      open != NULL ? rv_claims_list_active (context->project, context->key, error) : NULL;
  gboolean has_more;
  GString *text;

  if (held == NULL)
    return FALSE;

  has_more = open->len > MAX_LISTED;
  g_array_set_size (open, MIN (open->len, MAX_LISTED));
  text = g_string_new (NULL);
  list_claims (open, "Waiting", text, rv_json_add_array (result->data, "transactions"));
  g_string_append (text, has_more ? ", and more.\n" : ".\n");
  json_object_set_boolean_member (result->data, "more", has_more);
  list_claims (held, "Claimed by this key", text, rv_json_add_array (result->data, "claimed"));

  result->answer = g_string_free (g_string_append_c (text, '.'), FALSE);
  result->sentence = g_strdup (_ ("Listed the work"));
  return TRUE;
}

static gboolean
pass_on (GError *cause, RvToolResult *result, GError **error)
{
  result->unavailable = g_error_matches (cause, RV_ERROR, RV_ERROR_NOT_FOUND);
  g_propagate_error (error, cause);
  return FALSE;
}

gboolean
rv_tool_claim (RvToolContext *context, JsonObject *arguments, RvToolResult *result, GError **error)
{
  gint64 id = rv_json_int (arguments, "transaction", 0);
  GError *cause = NULL;
  RvClaim claim;
  int minutes;

  if (!rv_claims_take (context->project, context->key,
                       json_object_has_member (arguments, "transaction") ? &id : NULL, &claim,
                       &cause))
    return pass_on (cause, result, error);

  minutes = (int) rv_step_get_number (claim.step, "claim_minutes");
  json_object_set_int_member (result->data, "transaction", claim.id);
  json_object_set_string_member (result->data, "step", claim.step->id);
  json_object_set_int_member (result->data, "claim_minutes", minutes);
  result->answer = g_strdup_printf ("Transaction %" G_GINT64_FORMAT " is yours, until you make no "
                                    "call for %d minutes. Call get_review next.",
                                    claim.id, minutes);
  result->sentence = g_strdup (_ ("Claimed the transaction"));
  return TRUE;
}

gboolean
rv_tool_release (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                 GError **error)
{
  GError *cause = NULL;

  if (!rv_claims_release (context->project, context->key, rv_json_int (arguments, "transaction", 0),
                          &cause))
    return pass_on (cause, result, error);

  result->answer = g_strdup ("Released. Your changes stay.");
  result->sentence = g_strdup (_ ("Released the transaction"));
  return TRUE;
}
