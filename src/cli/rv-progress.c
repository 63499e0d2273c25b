/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-progress.h"

#include <glib/gi18n.h>

#include "cli/rv-heartbeat.h"
#include "cli/rv-output.h"
#include "core/rv-decision.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-runs.h"
#include "store/rv-transactions.h"
#include "workflow/rv-stand-in.h"

#define MAX_TURN_CHARACTERS 200

struct _RvProgress
{
  RvProject *project; /* a connection of its own, since the working threads call */
  GHashTable *told;   /* of Told, by id */
  gboolean stands_in; /* until that has been said */
  char *started_at;
  GMutex lock;
  RvHeartbeat *heartbeat; /* NULL if it is quiet */
};

/* What has been said of a transaction. */
typedef struct
{
  gint64 run;
  guint n_turns;
  gboolean has_ended;
  char *status;
} Told;

static void
told_free (gpointer data)
{
  g_free (((Told *) data)->status);
  g_free (data);
}

static void
say (RvProgress *self, const RvTransaction *transaction, const char *step, const char *text,
     gboolean is_problem)
{
  const RvDocument *first = transaction->documents->pdata[0];
  /* Translators: a transaction's number and file, a step, and what happens there */
  g_autofree char *line = g_strdup_printf (_ ("Transaction %d (%s), %s: %s"), (int) transaction->id,
                                           first->file_name, step, text);

  if (self->heartbeat != NULL)
    rv_heartbeat_begin (line, self->heartbeat);
  else if (is_problem)
    rv_output_error (line);
}

/* The other entries of a run are pauses and the checks' notes. */
static gboolean
is_reply (JsonObject *turn)
{
  return rv_json_array (turn, "actions") != NULL;
}

static int
count_replies (JsonArray *turns)
{
  int count = 0;

  for (guint i = 0; i < rv_json_length (turns); i++)
    count += is_reply (rv_json_object_at (turns, i));
  return count;
}

static char *
describe_turn (JsonObject *turn, int number)
{
  JsonArray *actions = rv_json_array (turn, "actions");
  g_autoptr (GString) done = g_string_new (rv_json_string (turn, "note"));
  g_autofree char *shortened = NULL;

  for (guint i = 0; i < rv_json_length (actions); i++)
    g_string_append_printf (done, "%s%s", done->len > 0 ? "; " : "",
                            rv_json_string (rv_json_object_at (actions, i), "sentence"));

  shortened = rv_text_shorten (done->str, MAX_TURN_CHARACTERS);
  /* Translators: the number of a model's turn, and what it did */
  return g_strdup_printf (_ ("Turn %d: %s"), number, shortened);
}

static gboolean
has_ending (JsonObject *run, const char *ending)
{
  return g_strcmp0 (rv_json_string (run, "ending"), ending) == 0;
}

static char *
describe_ending (JsonObject *run)
{
  const char *model = rv_json_string (run, "model");

  if (has_ending (run, "failed") || has_ending (run, "taken_over"))
    /* Translators: why a model or Page check did not get to its decision */
    return g_strdup_printf (_ ("The run has ended without a decision: %s"),
                            rv_json_string (run, "ending_text"));

  /* Translators: a model or "Page check", and how its run ended, such as "Accept" */
  return g_strdup_printf (_ ("%s has finished: %s"), model != NULL ? model : _ ("Page check"),
                          rv_json_string (run, "ending_text"));
}

static void
tell_run (RvProgress *self, const RvTransaction *transaction, JsonObject *run, Told *told)
{
  JsonArray *turns = rv_json_array (run, "turns");
  const char *step = rv_json_string (run, "step_title");
  int number = 0;

  if (rv_json_int (run, "id", 0) != told->run)
    *told = (Told){ rv_json_int (run, "id", 0), .status = told->status };

  for (guint i = 0; rv_json_string (run, "model") != NULL && i < rv_json_length (turns); i++)
    {
      JsonObject *turn = rv_json_object_at (turns, i);
      g_autofree char *text = is_reply (turn) ? describe_turn (turn, ++number) : NULL;

      if (text != NULL && i >= told->n_turns)
        say (self, transaction, step, text, FALSE);
    }
  told->n_turns = rv_json_length (turns);

  if (!told->has_ended && rv_json_string (run, "ending") != NULL)
    {
      g_autofree char *text = describe_ending (run);

      say (self, transaction, step, text, has_ending (run, "failed"));
      told->has_ended = TRUE;
    }
}

/* @run is the transaction's latest, or NULL. Between two turns there is nothing to say. */
static char *
describe_status (const RvTransaction *transaction, JsonObject *run)
{
  g_autoptr (RvDecision) decision = rv_decision_from_json (rv_json_object (run, "decision"));
  const char *state = rv_state_get_title (transaction->state);

  if (transaction->state != RV_STATE_WAITING_FOR_AGENT || rv_json_string (run, "model") == NULL ||
      rv_json_string (run, "ending") != NULL)
    /* Translators: a state such as "Failed", and its reason */
    return transaction->reason != NULL
               ? g_strdup_printf (_ ("%s. %s"), state, rv_message_get_text (transaction->reason))
               : g_strdup (state);
  if (decision->standing == RV_DECISION_PENDING)
    return g_strdup (rv_decision_get_review_status (decision) == RV_REVIEW_STATUS_UNDER_REVIEW
                         ? _ ("Waiting for the second review…")
                         : _ ("Checking the decision…"));
  return NULL;
}

static char *
describe_wait (JsonObject *run)
{
  /* Translators: a model */
  return g_strdup_printf (_ ("Waiting for %s, turn %d…"), rv_json_string (run, "model"),
                          count_replies (rv_json_array (run, "turns")) + 1);
}

/* What a run did before this program started is not told again. */
static Told *
get_told (RvProgress *self, gint64 id, JsonObject *run)
{
  Told *told = g_hash_table_lookup (self->told, &id);

  if (told != NULL)
    return told;

  told = g_new0 (Told, 1);
  if (run != NULL && g_strcmp0 (rv_json_string (run, "started_at"), self->started_at) < 0)
    *told = (Told){ rv_json_int (run, "id", 0), rv_json_length (rv_json_array (run, "turns")),
                    rv_json_string (run, "ending") != NULL };
  g_hash_table_insert (self->told, g_memdup2 (&id, sizeof id), told);
  return told;
}

static void
tell (RvProgress *self, gint64 id, gboolean is_asking)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (RvTransaction) transaction = rv_transactions_load (self->project, id, NULL);
  g_autoptr (JsonArray) runs = rv_runs_read (self->project, id, NULL);
  JsonObject *run = rv_json_object_at (runs, rv_json_length (runs) - 1);
  Told *told = get_told (self, id, run);
  g_autofree char *status = NULL;

  if (transaction == NULL)
    return;

  if (self->stands_in && run != NULL && rv_json_string (run, "model") == NULL)
    {
      rv_output_error (rv_stand_in_describe ());
      self->stands_in = FALSE;
    }

  if (run != NULL)
    tell_run (self, transaction, run, told);

  status = is_asking ? describe_wait (run) : describe_status (transaction, run);
  if (status != NULL && g_strcmp0 (status, told->status) != 0)
    say (self, transaction, transaction->step->title, status,
         !is_asking &&
             (transaction->state == RV_STATE_PAUSED || transaction->state == RV_STATE_FAILED));
  rv_text_replace (&told->status, status);
}

void
rv_progress_note_change (gint64 id, gpointer progress)
{
  tell (progress, id, FALSE);
}

void
rv_progress_note_asking (gint64 id, gpointer progress)
{
  tell (progress, id, TRUE);
}

void
rv_progress_note_posting (JsonObject *delivery, gpointer progress)
{
  RvProgress *self = progress;
  g_autofree char *line = g_strdup_printf (
      _ ("Delivery %d of transaction %d: Waiting for the webhook…"),
      (int) rv_json_int (delivery, "id", 0), (int) rv_json_int (delivery, "transaction", 0));

  if (self->heartbeat != NULL)
    rv_heartbeat_begin (line, self->heartbeat);
}

static void
append_id (gpointer id, gpointer told, gpointer ids)
{
  g_array_append_vals (ids, id, 1);
}

GArray *
rv_progress_list_changed (RvProgress *self)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (gint64));

  g_hash_table_foreach (self->told, append_id, ids);
  return ids;
}

RvProgress *
rv_progress_new (RvProject *project, gboolean is_quiet, GError **error)
{
  RvProject *own = rv_project_open_again (project, error);
  g_autoptr (GDateTime) now = g_date_time_new_from_unix_utc (rv_project_now (project));
  RvProgress *self;

  if (own == NULL)
    return NULL;

  self = g_new0 (RvProgress, 1);
  self->project = own;
  self->started_at = g_date_time_format_iso8601 (now);
  self->told = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, told_free);
  self->stands_in = rv_stand_in_is_in_use (project);
  g_mutex_init (&self->lock);
  self->heartbeat = is_quiet ? NULL : rv_heartbeat_new ();
  return self;
}

void
rv_progress_free (RvProgress *self)
{
  g_clear_pointer (&self->heartbeat, rv_heartbeat_free);
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->told);
  rv_project_close (self->project);
  g_free (self->started_at);
  g_free (self);
}
