/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include "cli/rv-import-commands.h"
#include "cli/rv-output.h"
#include "cli/rv-progress.h"
#include "cli/rv-watch.h"
#include "evaluation/rv-playground.h"
#include "store/rv-queue.h"
#include "store/rv-record.h"
#include "store/rv-transactions.h"
#include "workflow/rv-workflow.h"

gboolean
rv_command_init (RvInvocation *invocation, GError **error)
{
  g_autofree char *dir = invocation->project_dir != NULL ? g_strdup (invocation->project_dir)
                                                         : rv_project_get_default_dir ();
  invocation->project = rv_project_create (
      dir, invocation->template != NULL ? invocation->template : "invoice", error);
  return invocation->project != NULL;
}

static gboolean
contains (GArray *ids, gint64 id)
{
  for (guint i = 0; i < ids->len; i++)
    if (g_array_index (ids, gint64, i) == id)
      return TRUE;
  return FALSE;
}

static GPtrArray *
list_entries (RvProject *project, GArray *ids, GError **error)
{
  g_autoptr (GPtrArray) all = rv_queue_list_all (project, error);
  GPtrArray *chosen;

  if (all == NULL)
    return NULL;

  chosen = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_queue_entry_unref);
  for (guint i = 0; i < all->len; i++)
    if (contains (ids, ((RvQueueEntry *) all->pdata[i])->id))
      g_ptr_array_add (chosen, rv_queue_entry_ref (all->pdata[i]));
  return chosen;
}

static gboolean
print_list (RvInvocation *invocation, GArray *ids, GError **error)
{
  g_autoptr (GPtrArray) entries = list_entries (invocation->project, ids, error);

  if (entries != NULL)
    rv_output_entries (entries, invocation->json);
  return entries != NULL;
}

/* Returns the ids of the transactions that it worked on. */
static GArray *
work (RvInvocation *invocation, gboolean delivers, GError **error)
{
  RvProject *project = invocation->project;
  g_autoptr (RvProgress) progress = rv_progress_new (project, invocation->quiet, error);
  RvObserver observer = { .changed = rv_progress_note_change,
                          .asking = rv_progress_note_asking,
                          .user_data = progress };

  return progress != NULL && rv_workflow_run (project, &observer, NULL, error) &&
                 (!delivers || rv_command_deliver (project, progress, error))
             ? rv_progress_list_changed (progress)
             : NULL;
}

gboolean
rv_command_run (RvInvocation *invocation, GError **error)
{
  g_autoptr (GArray) ids = NULL;

  if (invocation->watch)
    return rv_watch_run (invocation->project, invocation->json, error);

  ids = work (invocation, TRUE, error);
  return ids != NULL && print_list (invocation, ids, error);
}

gboolean
rv_command_list (RvInvocation *invocation, GError **error)
{
  RvQueueFilter query = { invocation->state, invocation->step, invocation->search,
                          invocation->not_passed };
  g_autoptr (GPtrArray) entries = NULL;

  if ((query.state != NULL && !rv_queue_check_state (query.state, error)) ||
      (invocation->sort != NULL &&
       !rv_queue_sort_from_string (invocation->sort, &query.sort, error)))
    return FALSE;

  entries = rv_queue_list (invocation->project, &query, 0, -1, error);
  if (entries != NULL)
    rv_output_entries (entries, invocation->json);
  return entries != NULL;
}

/* Prints what the agent changed, and which issues are left. */
static gboolean
print_outcome (RvProject *project, const RvQueueEntry *entry, GError **error)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (project, entry->id, error);
  g_autoptr (JsonObject) record =
      transaction != NULL ? rv_record_show (project, transaction, error) : NULL;

  if (record == NULL)
    return FALSE;

  rv_output_entry (entry);
  rv_output_changes (record);
  rv_output_open_issues (transaction);
  return TRUE;
}

static gboolean
run_and_print (RvInvocation *invocation, GArray *ids, GError **error)
{
  g_autoptr (GArray) changed = work (invocation, FALSE, error);
  g_autoptr (GPtrArray) entries = NULL;

  if (changed == NULL)
    return FALSE;
  if (invocation->json)
    return print_list (invocation, ids, error);

  entries = list_entries (invocation->project, ids, error);
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    if (!print_outcome (invocation->project, entries->pdata[i], error))
      return FALSE;
  return entries != NULL;
}

gboolean
rv_command_try (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvProject) owner = g_steal_pointer (&invocation->project);
  g_autoptr (RvImported) imported = NULL;

  invocation->project = rv_playground_prepare (owner, error);
  imported = invocation->project != NULL ? rv_command_import_operands (invocation, error) : NULL;
  return imported != NULL && run_and_print (invocation, imported->ids, error) &&
         rv_command_check_imported (imported, error);
}
