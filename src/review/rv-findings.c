/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-findings.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "review/rv-undo.h"

/* A finding says how an issue was handled. Its changes, and whether the issue is gone, come from
 * the log; the agent adds only its reason, and what it makes of an issue that stays. */

static JsonObject *
find_in (JsonArray *array, const char *key, const char *id)
{
  for (guint i = 0; i < rv_json_length (array); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (array, i), key), id) == 0)
      return rv_json_object_at (array, i);
  return NULL;
}

static JsonObject *
ensure_finding (JsonArray *findings, JsonObject *issue)
{
  JsonObject *finding = find_in (findings, "issue", rv_json_string (issue, "id"));
  JsonArray *fields = rv_json_array (issue, "fields");

  if (finding != NULL)
    return finding;

  finding = rv_json_append_object (findings);
  json_object_set_string_member (finding, "issue", rv_json_string (issue, "id"));
  json_object_set_string_member (finding, "message", rv_json_string (issue, "message"));
  json_object_set_string_member (finding, "outcome", "unresolved");
  json_object_set_string_member (finding, "reason", "");
  json_object_set_int_member (finding, "document", rv_json_int (issue, "document", 0));
  json_object_set_array_member (finding, "fields",
                                fields != NULL ? json_array_ref (fields) : json_array_new ());
  rv_json_add_array (finding, "changes");
  return finding;
}

/* Those that a change or the agent's own finding names. */
static void
add_lessons (JsonObject *finding, JsonObject *source)
{
  g_auto (GStrv) names = rv_json_strings (source, "lessons");

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_auto (GStrv) present = rv_json_strings (finding, "lessons");

      if (!g_strv_contains ((const char *const *) present, names[i]))
        json_array_add_string_element (present[0] != NULL ? rv_json_array (finding, "lessons")
                                                          : rv_json_add_array (finding, "lessons"),
                                       names[i]);
    }
}

static void
add_change (JsonObject *finding, JsonObject *change)
{
  const char *operation = rv_json_string (change, "operation");
  JsonObject *copy = rv_json_copy_object (change);

  json_object_remove_member (copy, "settled");
  json_object_remove_member (copy, "caused");
  json_array_add_object_element (rv_json_array (finding, "changes"), copy);
  add_lessons (finding, change);

  if (g_str_equal (operation, "settle"))
    json_object_set_string_member (finding, "outcome", "noted");
  else
    json_object_set_string_member (finding, "outcome",
                                   g_str_equal (operation, "confirm") ? "confirmed" : "corrected");
  rv_json_put_string (finding, "reason", rv_json_string (change, "reason"));
}

/* A change that settled nothing is a finding of its own. */
static void
add_loose_change (JsonArray *findings, JsonObject *change)
{
  g_autoptr (JsonObject) issue = json_object_new ();
  g_autofree char *id = g_strdup_printf ("%d/%s.changed", (int) rv_json_int (change, "document", 0),
                                         rv_json_string (change, "field"));

  json_object_set_string_member (issue, "id", id);
  json_object_set_string_member (issue, "message", rv_json_string (change, "title"));
  json_object_set_int_member (issue, "document", rv_json_int (change, "document", 0));
  json_array_add_string_element (rv_json_add_array (issue, "fields"),
                                 rv_json_string (change, "field"));
  add_change (ensure_finding (findings, issue), change);
}

static JsonArray *
read_from_log (RvReview *review, GError **error)
{
  g_autoptr (JsonArray) changes = rv_undo_list_standing (review, error);
  JsonArray *findings = changes != NULL ? json_array_new () : NULL;

  for (guint i = 0; i < rv_json_length (changes); i++)
    {
      JsonObject *change = rv_json_object_at (changes, i);
      JsonArray *settled = rv_json_array (change, "settled");

      for (guint j = 0; j < rv_json_length (settled); j++)
        add_change (ensure_finding (findings, rv_json_object_at (settled, j)), change);
      if (rv_json_length (settled) == 0)
        add_loose_change (findings, change);
    }
  return findings;
}

/* By its id or, as small models often have it, by the name of its field. */
static const RvIssue *
find_open_issue (const RvTransaction *transaction, const char *name)
{
  const RvIssue *issue = rv_issues_find (transaction->issues, name);

  for (guint i = 0; issue == NULL && i < transaction->issues->len; i++)
    if (rv_issue_names (transaction->issues->pdata[i], 1, name))
      issue = transaction->issues->pdata[i];
  return issue;
}

/* Stores an agent's own finding. @message gets that of the issue. */
gboolean
rv_findings_record (RvReview *review, const char *issue, const char *outcome, const char *reason,
                    JsonArray *lessons, char **message, GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (JsonArray) logged =
      batch != NULL && rv_transaction_check_turn (transaction, RV_SOURCE_AGENT, error)
          ? read_from_log (review, error)
          : NULL;
  g_autoptr (JsonObject) finding = json_object_new ();
  const RvIssue *open = find_open_issue (transaction, issue);
  JsonObject *settled = find_in (logged, "issue", issue);

  if (logged == NULL)
    return FALSE;
  if (open == NULL && settled == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no issue “%s”."), issue);
  if (open != NULL && (g_str_equal (outcome, "corrected") || g_str_equal (outcome, "confirmed")))
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("The issue is still open, so it is neither corrected nor confirmed: %s"),
                    rv_message_get_text (open->message));

  *message = g_strdup (open != NULL ? rv_message_get_text (open->message)
                                    : rv_json_string (settled, "message"));
  json_object_set_string_member (finding, "issue", open != NULL ? open->id : issue);
  json_object_set_string_member (finding, "outcome", outcome);
  json_object_set_string_member (finding, "reason", reason);
  if (lessons != NULL)
    json_object_set_array_member (finding, "lessons", json_array_ref (lessons));
  return rv_record_finding (rv_review_get_project (review), transaction->visit, finding, error) &&
         rv_batch_commit (batch, error);
}

/* One for each issue that was handled on this visit, and for each that an agent leaves open. */
JsonArray *
rv_findings_collect (RvReview *review, RvSource decider, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (JsonArray) findings = read_from_log (review, error);
  g_autoptr (JsonArray) recorded =
      findings != NULL
          ? rv_record_read_findings (rv_review_get_project (review), transaction->visit, error)
          : NULL;

  if (recorded == NULL)
    return NULL;

  for (guint i = 0; i < transaction->issues->len; i++)
    {
      g_autoptr (JsonObject) issue = rv_issue_to_json (transaction->issues->pdata[i]);

      if (decider == RV_SOURCE_AGENT ||
          find_in (findings, "issue", rv_json_string (issue, "id")) != NULL)
        json_object_set_string_member (ensure_finding (findings, issue), "outcome", "unresolved");
    }

  for (guint i = 0; i < rv_json_length (recorded); i++)
    {
      JsonObject *own = rv_json_object_at (recorded, i);
      const char *outcome = rv_json_string (own, "outcome");
      JsonObject *finding = find_in (findings, "issue", rv_json_string (own, "issue"));
      gboolean is_open =
          rv_issues_find (transaction->issues, rv_json_string (own, "issue")) != NULL;

      if (finding != NULL)
        add_lessons (finding, own);

      /* What the agent said no longer holds if the issue has closed or reopened since. */
      if (finding == NULL ||
          is_open == (g_str_equal (outcome, "corrected") || g_str_equal (outcome, "confirmed")))
        continue;

      json_object_set_string_member (finding, "reason", rv_json_string (own, "reason"));
      if (is_open)
        json_object_set_string_member (finding, "outcome", outcome);
    }
  return g_steal_pointer (&findings);
}
