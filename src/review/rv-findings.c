/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-findings.h"

#include <glib/gi18n.h>

#include "core/rv-comment-language.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "review/rv-undo.h"

/* @message is nullable. */
static RvFinding *
new_finding (const RvConfig *config, const char *issue, const RvMessage *message)
{
  g_autofree char *text = message != NULL ? rv_comment_format_message (config, message) : NULL;

  return rv_finding_new (issue, text);
}

/* @issue is as the log has it. */
static RvFinding *
ensure_finding (const RvConfig *config, GPtrArray *findings, JsonObject *issue)
{
  RvFinding *finding = rv_findings_find (findings, rv_json_string (issue, "id"));
  g_autoptr (RvMessage) message = NULL;

  if (finding != NULL)
    return finding;

  message = rv_message_read (issue, "message");
  finding = new_finding (config, rv_json_string (issue, "id"), message);
  finding->document = (int) rv_json_int (issue, "document", 0);
  g_strfreev (finding->fields);
  finding->fields = rv_json_strings (issue, "fields");
  g_ptr_array_add (findings, finding);
  return finding;
}

static void
add_change (RvFinding *finding, JsonObject *change)
{
  const char *operation = rv_json_string (change, "operation");
  g_auto (GStrv) lessons = rv_json_strings (change, "lessons");
  JsonObject *copy = rv_json_copy_object (change);

  json_object_remove_member (copy, "settled");
  json_object_remove_member (copy, "caused");
  json_array_add_object_element (finding->changes, copy);
  rv_finding_add_lessons (finding, lessons);

  if (g_str_equal (operation, "settle"))
    finding->outcome = RV_FINDING_NOTED;
  else
    finding->outcome =
        g_str_equal (operation, "confirm") ? RV_FINDING_CONFIRMED : RV_FINDING_CORRECTED;
  if (rv_json_string (change, "reason") != NULL)
    rv_text_replace (&finding->reason, rv_json_string (change, "reason"));
}

/* A change that settled nothing is a finding of its own. */
static void
add_loose_change (const RvConfig *config, GPtrArray *findings, JsonObject *change)
{
  g_autoptr (JsonObject) issue = json_object_new ();
  g_autofree char *id = g_strdup_printf ("%d/%s.changed", (int) rv_json_int (change, "document", 0),
                                         rv_json_string (change, "field"));

  json_object_set_string_member (issue, "id", id);
  json_object_set_string_member (issue, "message", rv_json_string (change, "title"));
  json_object_set_int_member (issue, "document", rv_json_int (change, "document", 0));
  json_array_add_string_element (rv_json_add_array (issue, "fields"),
                                 rv_json_string (change, "field"));
  add_change (ensure_finding (config, findings, issue), change);
}

static GPtrArray *
read_from_log (RvReview *review, GError **error)
{
  const RvConfig *config = rv_review_get_transaction (review)->config;
  g_autoptr (JsonArray) changes = rv_undo_list_standing (review, error);
  GPtrArray *findings = changes != NULL ? rv_findings_from_json (NULL) : NULL;

  for (guint i = 0; i < rv_json_length (changes); i++)
    {
      JsonObject *change = rv_json_object_at (changes, i);
      JsonArray *settled = rv_json_array (change, "settled");

      for (guint j = 0; j < rv_json_length (settled); j++)
        add_change (ensure_finding (config, findings, rv_json_object_at (settled, j)), change);
      if (rv_json_length (settled) == 0)
        add_loose_change (config, findings, change);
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

gboolean
rv_findings_record (RvReview *review, const char *issue, RvFindingOutcome outcome,
                    const char *reason, GStrv lessons, char **message, GError **error)
{
  g_autoptr (RvBatch) batch = NULL;
  g_autoptr (GPtrArray) logged = NULL;
  g_autoptr (RvFinding) finding = NULL;
  g_autoptr (JsonObject) object = NULL;
  const RvTransaction *transaction;
  const RvFinding *settled;
  const RvIssue *open;

  g_return_val_if_fail (review != NULL && issue != NULL, FALSE);
  g_return_val_if_fail (reason != NULL && lessons != NULL && message != NULL, FALSE);

  batch = rv_review_begin (review, error);
  transaction = rv_review_get_transaction (review);
  if (batch != NULL && rv_transaction_check_turn (transaction, RV_SOURCE_AGENT, error))
    logged = read_from_log (review, error);
  if (logged == NULL)
    return FALSE;

  open = find_open_issue (transaction, issue);
  settled = rv_findings_find (logged, issue);
  if (open == NULL && settled == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no issue “%s”."), issue);
  if (open != NULL && rv_finding_outcome_closes_issue (outcome))
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("The issue is still open, so it is neither corrected nor confirmed: %s"),
                    rv_message_get_text (open->message));

  finding = open != NULL ? new_finding (transaction->config, open->id, open->message)
                         : rv_finding_new (issue, settled->message);
  finding->outcome = outcome;
  rv_text_replace (&finding->reason, reason);
  rv_finding_add_lessons (finding, lessons);
  object = rv_finding_to_json (finding);

  *message = g_strdup (finding->message);
  return rv_record_finding (rv_review_get_project (review), transaction->visit, object, error) &&
         rv_batch_commit (batch, error);
}

static void
add_own_finding (RvFinding *finding, const RvFinding *own, gboolean is_open)
{
  rv_finding_add_lessons (finding, own->lessons);

  /* What the agent said no longer holds if the issue has closed or reopened since. */
  if (is_open == rv_finding_outcome_closes_issue (own->outcome))
    return;

  rv_text_replace (&finding->reason, own->reason);
  if (is_open)
    finding->outcome = own->outcome;
}

GPtrArray *
rv_findings_collect (RvReview *review, RvSource decider, GError **error)
{
  g_autoptr (GPtrArray) findings = NULL;
  g_autoptr (JsonArray) recorded = NULL;
  const RvTransaction *transaction;

  g_return_val_if_fail (review != NULL, NULL);

  transaction = rv_review_get_transaction (review);
  findings = read_from_log (review, error);
  if (findings != NULL)
    recorded = rv_record_read_findings (rv_review_get_project (review), transaction->visit, error);
  if (recorded == NULL)
    return NULL;

  for (guint i = 0; i < transaction->issues->len; i++)
    {
      g_autoptr (JsonObject) issue = rv_issue_to_json (transaction->issues->pdata[i]);

      if (decider == RV_SOURCE_AGENT ||
          rv_findings_find (findings, rv_json_string (issue, "id")) != NULL)
        ensure_finding (transaction->config, findings, issue)->outcome = RV_FINDING_UNRESOLVED;
    }

  for (guint i = 0; i < rv_json_length (recorded); i++)
    {
      g_autoptr (RvFinding) own = rv_finding_from_json (rv_json_object_at (recorded, i));
      RvFinding *finding = rv_findings_find (findings, own->issue);

      if (finding != NULL)
        add_own_finding (finding, own, rv_issues_find (transaction->issues, own->issue) != NULL);
    }
  return g_steal_pointer (&findings);
}
