/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "cli/rv-output.h"
#include "cli/rv-progress.h"
#include "core/rv-decision.h"
#include "core/rv-json.h"
#include "exchange/rv-demo.h"
#include "llm/rv-models.h"
#include "store/rv-queue.h"
#include "store/rv-record.h"
#include "store/rv-transactions.h"
#include "workflow/rv-workflow.h"

/* Prints each transaction's outcome once, as soon as there is one. */
typedef struct
{
  RvProject *project; /* a connection of its own, since the working threads call */
  RvProgress *progress;
  GHashTable *printed; /* of ids; NULL if the output is JSON */
} Reporter;

static void
reporter_clear (Reporter *self)
{
  g_clear_pointer (&self->printed, g_hash_table_unref);
  g_clear_pointer (&self->progress, rv_progress_free);
  g_clear_pointer (&self->project, rv_project_close);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reporter, reporter_clear)

static void
print_actions (JsonArray *actions, const char *const *tools)
{
  for (guint i = 0; i < rv_json_length (actions); i++)
    {
      JsonObject *action = rv_json_object_at (actions, i);

      if (rv_json_string (action, "tool") != NULL &&
          g_strv_contains (tools, rv_json_string (action, "tool")) &&
          !rv_json_boolean (action, "refused", FALSE))
        rv_output_detail (rv_json_string (action, "sentence"));
    }
}

/* Prints the calls of @tools that were carried out. */
static void
print_calls (JsonObject *record, const char *const *tools)
{
  JsonArray *runs = rv_json_array (record, "runs");

  for (guint i = 0; i < rv_json_length (runs); i++)
    {
      JsonArray *turns = rv_json_array (rv_json_object_at (runs, i), "turns");

      for (guint j = 0; j < rv_json_length (turns); j++)
        print_actions (rv_json_array (rv_json_object_at (turns, j), "actions"), tools);
    }
}

static void
print_decision (const RvDecision *decision)
{
  const RvAuditAttempt *audit =
      decision->audit != NULL ? rv_audit_get_latest (decision->audit) : NULL;
  g_autoptr (GString) line = g_string_new (NULL);

  /* Translators: who decided, and an action such as Accept */
  g_string_printf (line, _ ("%s decided: %s"), decision->author, decision->action_title);
  if (audit != NULL)
    g_string_append_printf (g_string_append (line, " · "), _ ("Auditor: %s"),
                            rv_audit_attempt_get_title (audit));
  if (decision->second_review != NULL)
    g_string_append_printf (g_string_append (line, " · "), _ ("Second review: %s"),
                            rv_review_status_to_title (decision->second_review->status));
  if (decision->standing != RV_DECISION_COUNTED)
    g_string_append_printf (line, " · %s",
                            decision->standing == RV_DECISION_VOID ? _ ("It does not count.")
                                                                   : _ ("It does not count yet."));
  rv_output_detail (line->str);
}

/* The description says what came in. All the rest is from the record of what happened. */
static void
print_outcome (const RvTransaction *transaction, JsonObject *record)
{
  const RvDocument *first = transaction->documents->pdata[0];
  g_autoptr (GPtrArray) decisions = rv_decisions_from_json (rv_json_array (record, "decisions"));
  gboolean had_model = rv_json_length (rv_json_array (record, "usage")) > 0;

  rv_output_outcome (transaction);
  if (rv_demo_describe (first->file_name) != NULL)
    rv_output_detail (rv_demo_describe (first->file_name));
  print_calls (record,
               (const char *const[]){ "submit_reading", "read_lesson", "search_catalog", NULL });
  rv_output_changes (record);
  print_calls (record, (const char *const[]){ "write_lesson", NULL });
  for (guint i = 0; had_model && i < decisions->len; i++)
    print_decision (decisions->pdata[i]);
  rv_output_open_issues (transaction);
  (void) fflush (stdout);
}

static gboolean
is_under_way (const RvTransaction *transaction)
{
  return transaction->state == RV_STATE_RUNNING ||
         transaction->state == RV_STATE_WAITING_FOR_AGENT || transaction->state == RV_STATE_PAUSED;
}

static gboolean
report (Reporter *self, gint64 id, gboolean is_last_chance, GError **error)
{
  g_autoptr (RvTransaction) transaction = NULL;
  g_autoptr (JsonObject) record = NULL;

  if (self->printed == NULL || g_hash_table_contains (self->printed, &id))
    return TRUE;

  transaction = rv_transactions_load (self->project, id, error);
  if (transaction == NULL || (is_under_way (transaction) && !is_last_chance))
    return transaction != NULL;

  record = rv_record_show (self->project, transaction, error);
  if (record == NULL)
    return FALSE;

  print_outcome (transaction, record);
  g_hash_table_add (self->printed, g_memdup2 (&id, sizeof id));
  return TRUE;
}

/* What cannot be read now is tried again at the end. */
static void
note_change (gint64 id, gpointer user_data)
{
  rv_progress_note_change (id, ((Reporter *) user_data)->progress);
  report (user_data, id, FALSE, NULL);
}

static void
note_asking (gint64 id, gpointer user_data)
{
  rv_progress_note_asking (id, ((Reporter *) user_data)->progress);
}

static gboolean
report_the_rest (Reporter *self, GError **error)
{
  g_autoptr (GPtrArray) entries = rv_queue_list_all (self->project, error);

  if (entries == NULL)
    return FALSE;

  if (self->printed == NULL)
    rv_output_entries (entries, TRUE);
  for (guint i = 0; i < entries->len; i++)
    if (!report (self, ((RvQueueEntry *) entries->pdata[i])->id, TRUE, error))
      return FALSE;
  return TRUE;
}

static void
introduce (const char *model_name)
{
  g_autoptr (RvModel) model = model_name != NULL ? rv_models_find (model_name, NULL) : NULL;

  if (model == NULL)
    rv_output_line ("%s",
                    _ ("No model is set up, so the demo runs on Page check, which uses none."));
  else
    rv_output_line (_ ("The demo runs on the model %s."), model->name);

  if (model != NULL && !rv_model_is_qualified (model, RV_DUTY_WITNESS))
    rv_output_line (
        "%s",
        _ ("It is not qualified as a witness, so a person gets what only a model could bear out. “reviewer-cli model test” examines it."));
  (void) fflush (stdout);
}

gboolean
rv_command_demo (RvInvocation *invocation, GError **error)
{
  g_autofree char *dir = invocation->project_dir != NULL ? g_strdup (invocation->project_dir)
                                                         : rv_demo_get_default_dir ();
  g_autofree char *model = NULL;
  g_auto (Reporter) reporter = { NULL };
  RvObserver observer = { .changed = note_change, .asking = note_asking, .user_data = &reporter };
  RvProject *project = rv_project_open (dir, RV_PROJECT_CREATE, error);

  invocation->project = project;
  if (project == NULL || !rv_demo_prepare (project, &model, error))
    return FALSE;

  reporter.project = rv_project_open_again (project, error);
  if (reporter.project != NULL)
    reporter.progress = rv_progress_new (project, invocation->quiet, error);
  if (reporter.progress == NULL)
    return FALSE;

  if (!invocation->json)
    {
      reporter.printed = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
      introduce (model);
    }
  return rv_workflow_run (project, &observer, NULL, error) && rv_demo_add_scan (project, error) &&
         rv_workflow_run (project, &observer, NULL, error) && report_the_rest (&reporter, error);
}
