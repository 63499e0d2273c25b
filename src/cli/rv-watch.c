/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-watch.h"

#include <glib-unix.h>
#include <stdio.h>

#include "cli/rv-output.h"
#include "core/rv-json.h"
#include "store/rv-transactions.h"
#include "workflow/rv-scheduler.h"
#include "workflow/rv-stand-in.h"

#define POLL_MS 500

typedef struct
{
  RvProject *project;
  gboolean as_json;
  RvScheduler *scheduler;
  GHashTable *states; /* the state last printed, by transaction id */
  gint64 stamp;
  gboolean stopping;
} Watch;

static void
on_changed (RvScheduler *scheduler, gint64 id, Watch *watch)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (watch->project, id, NULL);
  g_autoptr (JsonObject) summary = NULL;
  g_autofree char *json = NULL;

  if (transaction == NULL ||
      g_hash_table_lookup (watch->states, &id) == rv_state_to_string (transaction->state))
    return;

  g_hash_table_insert (watch->states, g_memdup2 (&id, sizeof id),
                       (gpointer) rv_state_to_string (transaction->state));
  summary = rv_output_outcome_to_json (transaction);
  json = rv_json_print_object (summary, FALSE);
  if (watch->as_json)
    rv_output_json (json);
  else
    rv_output_outcome (transaction);
  (void) fflush (stdout);
}

/* Watching goes on: a failure such as a full disk may pass, and the scheduler tries again. */
static void
on_failed (RvScheduler *scheduler, const char *message)
{
  rv_output_error (message);
}

static void
on_noticed (RvScheduler *scheduler, gint64 id, const char *message)
{
  if (message != NULL)
    rv_output_error (message);
}

static gboolean
on_poll (gpointer user_data)
{
  Watch *watch = user_data;
  gint64 stamp = rv_project_get_stamp (watch->project);

  if (stamp != watch->stamp)
    rv_scheduler_wake (watch->scheduler);
  watch->stamp = stamp;
  return G_SOURCE_CONTINUE;
}

static gboolean
on_signal (gpointer user_data)
{
  ((Watch *) user_data)->stopping = TRUE;
  return G_SOURCE_CONTINUE;
}

gboolean
rv_watch_run (RvProject *project, gboolean as_json, GError **error)
{
  g_autoptr (RvScheduler) scheduler = rv_scheduler_new (rv_project_get_dir (project));
  g_autoptr (GHashTable) states = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Watch watch = { project, as_json, scheduler, states, rv_project_get_stamp (project) };
  guint sources[] = { g_timeout_add (POLL_MS, on_poll, &watch),
                      g_unix_signal_add (SIGINT, on_signal, &watch),
                      g_unix_signal_add (SIGTERM, on_signal, &watch) };

  if (rv_stand_in_is_in_use (project))
    rv_output_error (rv_stand_in_describe ());

  g_signal_connect (scheduler, "changed", G_CALLBACK (on_changed), &watch);
  g_signal_connect (scheduler, "failed", G_CALLBACK (on_failed), NULL);
  g_signal_connect (scheduler, "noticed", G_CALLBACK (on_noticed), NULL);
  rv_scheduler_wake (scheduler);
  while (!watch.stopping)
    g_main_context_iteration (NULL, TRUE);

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    g_source_remove (sources[i]);
  rv_scheduler_stop (scheduler);
  while (rv_scheduler_is_busy (scheduler))
    g_main_context_iteration (NULL, TRUE);
  return TRUE;
}
