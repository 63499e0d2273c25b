/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-runs.h"

#include "core/rv-json.h"
#include "store/rv-decisions.h"
#include "store/rv-project-private.h"
#include "store/rv-record.h"

#define RUNS_KEPT 10

gint64
rv_runs_find_open (RvProject *project, gint64 visit)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), NULL,
                   "SELECT id FROM runs WHERE visit = ? AND ending IS NULL", "x", visit);

  return rv_json_int (rv_json_object_at (rows, 0), "id", 0);
}

static RvMessage *
describe_beginning (const char *runner, const char *model)
{
  if (model == NULL)
    return rv_message_new (RV_MESSAGE_PAGE_CHECK_BEGAN);
  return rv_message_new (g_str_equal (runner, "blind_reading") ? RV_MESSAGE_BLIND_READING_BEGAN
                                                               : RV_MESSAGE_RUN_BEGAN,
                         RV_ARG_TEXT (model));
}

static gboolean
insert_run (RvProject *project, const RvTransaction *transaction, const char *runner,
            const char *model, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);
  RvActor actor = { RV_SOURCE_AGENT, transaction->step->title };

  if (batch == NULL ||
      !rv_db_run (
          db, error,
          "INSERT INTO runs (visit, step_title, runner, model, started_at) VALUES (?, ?, ?, ?, ?)",
          "xsssx", transaction->visit, actor.name, runner, model, rv_project_now (project)))
    return FALSE;

  actor.run = rv_db_last_id (db);
  return rv_record_activity (project, transaction, &actor, RV_ACTIVITY_RUN,
                             describe_beginning (runner, model), NULL, error) &&
         rv_db_run (
             db, error,
             "DELETE FROM runs WHERE id IN (SELECT runs.id FROM runs JOIN visits ON visits.id = "
             "visit WHERE transaction_id = ? ORDER BY runs.id DESC LIMIT -1 OFFSET ?)",
             "xi", transaction->id, RUNS_KEPT) &&
         rv_batch_commit (batch, error);
}

/* The unfinished run of the present visit, or else a new one. */
static RvRun *
begin (RvProject *project, const RvTransaction *transaction, const char *runner, const char *model,
       GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  JsonObject *row;
  RvRun *self;

  if (rv_runs_find_open (project, transaction->visit) == 0 &&
      !insert_run (project, transaction, runner, model, error))
    return NULL;

  rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT r.id, seconds, coalesce(messages, '[]') AS \"messages:json\", count(u.id) AS calls, "
      "sum(input_tokens) AS tokens "
      "FROM runs AS r LEFT JOIN usage AS u ON u.run = r.id WHERE visit = ? AND ending IS NULL",
      "x", transaction->visit);
  if (rows == NULL)
    return NULL;

  row = rv_json_object_at (rows, 0);
  self = g_new0 (RvRun, 1);
  self->id = rv_json_int (row, "id", 0);
  self->messages = json_array_ref (rv_json_array (row, "messages"));
  self->seconds = rv_json_double (row, "seconds", 0);
  self->n_calls = rv_json_int (row, "calls", 0);
  self->input_tokens = rv_json_int (row, "tokens", 0);
  return self;
}

/* @model is NULL for Page check. */
RvRun *
rv_runs_begin (RvProject *project, const RvTransaction *transaction, const char *model,
               GError **error)
{
  return begin (project, transaction, model != NULL ? "built_in" : "page_check", model, error);
}

RvRun *
rv_runs_begin_blind_reading (RvProject *project, const RvTransaction *transaction,
                             const char *model, GError **error)
{
  return begin (project, transaction, "blind_reading", model, error);
}

void
rv_run_free (RvRun *self)
{
  json_array_unref (self->messages);
  g_free (self);
}

gboolean
rv_runs_add_turn (RvProject *project, gint64 run, JsonObject *turn, GError **error)
{
  g_autofree char *json = rv_json_print_object (turn, FALSE);

  return rv_db_run (rv_project_get_db (project), error,
                    "INSERT INTO turns (run, record) VALUES (?, json_set(?, '$.at', "
                    "strftime('%Y-%m-%dT%H:%M:%SZ', ?, 'unixepoch')))",
                    "xsx", run, json, rv_project_now (project));
}

/* The conversation is kept only while the run is open. */
gboolean
rv_runs_save (RvProject *project, const RvRun *run, GError **error)
{
  g_autofree char *json = rv_json_print_array (run->messages, FALSE);

  return rv_db_run (
      rv_project_get_db (project), error,
      "UPDATE runs SET seconds = ?, messages = iif(ending IS NULL, ?, NULL) WHERE id = ?", "dsx",
      run->seconds, json, run->id);
}

/* Ends the visit's open run, if it has one, and voids a decision that does not count by now. The
 * caller saves the transaction in the same batch. */
gboolean
rv_runs_end (RvProject *project, gint64 visit, const char *ending, const char *text, GError **error)
{
  return rv_decisions_void (project, visit, error) &&
         rv_db_run (rv_project_get_db (project), error,
                    "UPDATE runs SET ending = ?, ending_text = ?, messages = NULL WHERE visit = ? "
                    "AND ending IS NULL",
                    "ssx", ending, text, visit);
}

JsonArray *
rv_runs_read (RvProject *project, gint64 id, GError **error)
{
  return rv_db_query (
      rv_project_get_db (project), error,
      "SELECT r.id, v.step, step_title, runner, r.model, started_at AS \"started_at:time\", "
      "ending, ending_text, round(seconds, 1) AS seconds, "
      "coalesce(sum(input_tokens), 0) AS input_tokens, "
      "coalesce(sum(output_tokens), 0) AS output_tokens, total(cost) AS cost, "
      "(SELECT json_group_array(json(record)) "
      "  FROM (SELECT record FROM turns WHERE run = r.id ORDER BY id)) AS \"turns:json\", "
      "(SELECT record FROM decisions WHERE run = r.id) AS \"decision:json\" "
      "FROM runs AS r JOIN visits AS v ON v.id = r.visit LEFT JOIN usage AS u ON u.run = r.id "
      "WHERE v.transaction_id = ? GROUP BY r.id ORDER BY r.id",
      "x", id);
}
