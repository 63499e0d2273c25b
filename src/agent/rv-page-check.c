/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "agent/rv-agent.h"
#include "agent/rv-decision-checks.h"
#include "agent/rv-safe-fixes.h"
#include "agent/rv-tools.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "review/rv-route.h"
#include "store/rv-runs.h"

/* Page check has no judgement, so it acts only where the page leaves no choice. */

#define MAX_CHANGES 500

typedef struct
{
  RvToolContext context;
  JsonObject *turn;
  GHashTable *tried; /* each call is made once */
  int n_corrected;
  int n_confirmed;
} Check;

typedef struct
{
  const char *tool;
  JsonObject *arguments;
} Call;

/* Takes @arguments. FALSE if the call was made before. */
static gboolean
propose (Check *check, Call *call, const char *tool, JsonObject *arguments)
{
  g_autofree char *json = rv_json_print_object (arguments, FALSE);

  if (!g_hash_table_add (check->tried, g_strconcat (tool, json, NULL)))
    {
      json_object_unref (arguments);
      return FALSE;
    }
  *call = (Call){ tool, arguments };
  return TRUE;
}

static gboolean
propose_value (Check *check, Call *call, const RvSlot *slot, const char *value,
               const RvProof *proof)
{
  return propose (check, call, value != NULL ? "set_field" : "confirm_field",
                  rv_safe_fixes_write_value (check->context.review, slot, value, proof));
}

static gboolean
consider_slot (Check *check, Call *call, const RvIssue *issue, const RvSlot *slot)
{
  g_autoptr (GPtrArray) candidates = NULL;
  const RvCandidate *candidate;

  if (slot->value->source == RV_SOURCE_PERSON)
    return FALSE;
  if (slot->value->proof.anchored && slot->value->value != NULL)
    {
      if (issue->cause == RV_CAUSE_LOW_CONFIDENCE)
        return rv_safe_fixes_may_confirm (slot) &&
               propose_value (check, call, slot, NULL, &slot->value->proof);

      /* A value that stands in its place is replaced only if it is a deduction, which may have the
       * wrong sign. */
      if (!slot->field->deducted)
        return FALSE;
    }

  candidates = rv_candidates_list (rv_review_get_assessor (check->context.review), slot,
                                   RV_SAFE_FIXES_CANDIDATES);
  candidate = rv_safe_fixes_find_sure (check->context.review, slot, candidates);
  return candidate != NULL &&
         propose_value (check, call, slot, candidate->value, &candidate->proof);
}

static gboolean
consider_missing_row (Check *check, Call *call, const RvIssue *issue)
{
  JsonObject *arguments = rv_safe_fixes_write_row (check->context.review, issue);

  return arguments != NULL && propose (check, call, "insert_row", arguments);
}

static gboolean
consider_issue (Check *check, Call *call, const RvIssue *issue)
{
  RvTransaction *transaction = rv_review_get_transaction (check->context.review);

  if (issue->cause == RV_CAUSE_MISSING_ROW)
    return consider_missing_row (check, call, issue);

  for (guint i = 0; i < issue->fields->len; i++)
    {
      const RvFieldRef *field = &g_array_index (issue->fields, RvFieldRef, i);
      RvSlot slot;

      if (rv_document_find_slot (rv_transaction_get_document (transaction, field->document, NULL),
                                 field->name, &slot, NULL) &&
          consider_slot (check, call, issue, &slot))
        return TRUE;
    }
  return FALSE;
}

static gboolean
consider_omissions (Check *check, Call *call, const RvIssue *issue)
{
  RvDocument *document = rv_transaction_get_document (
      rv_review_get_transaction (check->context.review), issue->document, NULL);
  g_autoptr (GArray) slots =
      document != NULL
          ? rv_candidates_find_omissions (rv_review_get_assessor (check->context.review), document)
          : NULL;

  for (guint i = 0; slots != NULL && i < slots->len; i++)
    if (consider_slot (check, call, issue, &g_array_index (slots, RvSlot, i)))
      return TRUE;
  return FALSE;
}

/* Values that the page contradicts come first, since they are what usually breaks a rule. */
static gboolean
find_next_call (Check *check, Call *call)
{
  GPtrArray *issues = rv_review_get_transaction (check->context.review)->issues;

  for (int pass = 0; pass < 2; pass++)
    for (guint i = 0; i < issues->len; i++)
      {
        const RvIssue *issue = issues->pdata[i];
        gboolean is_rule = issue->cause == RV_CAUSE_RULE;

        if (issue->person_only || issue->cause == RV_CAUSE_UNPROVEN ||
            issue->cause == RV_CAUSE_EXTRA_ROW ||
            (is_rule || issue->cause == RV_CAUSE_MISSING_ROW) != pass)
          continue;
        if (consider_issue (check, call, issue) ||
            (is_rule && consider_omissions (check, call, issue)))
          return TRUE;
      }
  return FALSE;
}

static gboolean
make_call (Check *check, const char *tool, JsonObject *arguments, GError **error)
{
  g_autoptr (RvToolResult) result = NULL;

  check->context.refused = FALSE;
  result = rv_tools_call (&check->context, tool, arguments, check->turn, error);
  json_object_unref (arguments);

  if (result != NULL && result->change != NULL)
    *(g_str_equal (tool, "confirm_field") ? &check->n_confirmed : &check->n_corrected) += 1;
  return result != NULL;
}

static gboolean
decide (Check *check, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (check->context.review);
  const RvAction *action = transaction->step->actions->pdata[transaction->issues->len == 0 ? 0 : 1];
  g_autofree char *comment = rv_safe_fixes_write_comment (
      check->context.review,
      N_ ("Page check compared the values with the pages; no model took part."), check->n_corrected,
      check->n_confirmed);
  JsonObject *arguments = json_object_new ();

  json_object_set_string_member (arguments, "action", action->id);
  json_object_set_string_member (arguments, "comment", comment);
  return make_call (check, "decide", arguments, error) &&
         (check->context.decided ||
          rv_fail (error, RV_ERROR_REFUSED, _ ("Page check could not decide.")));
}

/* Page check is quick, so its whole run is one batch. */
static gboolean
try_checking_pages (RvReview *review, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  gint64 started = g_get_monotonic_time ();
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autofree char *title = g_strdup (transaction->step->title);
  g_autoptr (RvRun) run = NULL;
  g_autoptr (JsonObject) turn = json_object_new ();
  g_autoptr (GHashTable) tried = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Check check = { .turn = turn, .tried = tried };
  Call call;

  if (batch == NULL || !rv_route_resume (review, error) ||
      !rv_transaction_check_turn (transaction, RV_SOURCE_AGENT, error) ||
      !rv_review_renew (review, error))
    return FALSE;

  run = rv_runs_begin (project, transaction, NULL, error);
  if (run == NULL)
    return FALSE;

  check.context =
      (RvToolContext){ review, { RV_SOURCE_AGENT, title, run->id }, RV_TOOL_ROLE_AGENT };
  rv_json_add_array (turn, "actions");
  while (g_hash_table_size (tried) < MAX_CHANGES && find_next_call (&check, &call))
    if (!make_call (&check, call.tool, call.arguments, error))
      return FALSE;

  run->seconds = (double) (g_get_monotonic_time () - started) / G_USEC_PER_SEC;
  return decide (&check, error) && rv_runs_add_turn (project, run->id, turn, error) &&
         rv_runs_save (project, run, error) && rv_batch_commit (batch, error);
}

static gboolean
check_pages (RvReview *review, GError **error)
{
  g_autoptr (GError) cause = NULL;

  while (!try_checking_pages (review, &cause))
    if (!rv_review_prepare_retry (review, &cause, error))
      return FALSE;
  return TRUE;
}

gboolean
rv_page_check_review (RvReview *review, const RvObserver *observer, GCancellable *cancellable,
                      GError **error)
{
  RvDecisionChecks checks;

  g_return_val_if_fail (review != NULL, FALSE);

  while ((checks = rv_decision_checks_run (review, observer, cancellable, error)) ==
         RV_DECISION_CHECKS_AWAITS_AGENT)
    if (!check_pages (review, error))
      return FALSE;
  return checks == RV_DECISION_CHECKS_OVER;
}
