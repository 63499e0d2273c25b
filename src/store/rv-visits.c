/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-visits.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-deletion-private.h"
#include "store/rv-project-private.h"
#include "store/rv-transactions.h"

#include <glib/gi18n.h>

/* Moves the stored transaction to @step of @config, where it has yet to be looked at. */
gboolean
rv_visits_begin (RvProject *project, RvTransaction *transaction, const RvConfig *config,
                 const RvStep *step, GError **error)
{
  RvDb *db = rv_project_get_db (project);

  if (!rv_db_run (db, error,
                  "INSERT INTO visits (transaction_id, step, entered_at, content) SELECT id, ?, ?, "
                  "content FROM transactions WHERE id = ?",
                  "sxx", step->id, rv_project_now (project), transaction->id))
    return FALSE;

  transaction->visit = rv_db_last_id (db);
  if (!rv_db_run (
          db, error,
          "UPDATE transactions SET config = ?, step = ?, visit = ?, state = 'running', "
          "reason = NULL, reason_parts = NULL, hold = NULL, revision = revision + 1 WHERE id = ?",
          "xsxx", config->version, step->id, transaction->visit, transaction->id))
    return FALSE;

  transaction->revision++;
  return TRUE;
}

gboolean
rv_visits_set_config (RvProject *project, RvTransaction *transaction, const RvConfig *config,
                      GError **error)
{
  if (!rv_db_run (rv_project_get_db (project), error,
                  "UPDATE transactions SET config = ?, revision = revision + 1 WHERE id = ?", "xx",
                  config->version, transaction->id))
    return FALSE;

  transaction->revision++;
  return TRUE;
}

JsonArray *
rv_visits_list_outdated (RvProject *project, GError **error)
{
  return rv_db_query (rv_project_get_db (project), error,
                      "SELECT id, config, step FROM transactions WHERE state = 'waiting_for_agent' "
                      "AND config < (SELECT max(version) FROM configs) ORDER BY id",
                      "");
}

RvOpenRun
rv_visits_get_open_run (RvProject *project, gint64 visit)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), NULL,
                   "SELECT runner FROM runs WHERE visit = ? AND ending IS NULL", "x", visit);
  const char *runner = rv_json_string (rv_json_object_at (rows, 0), "runner");

  if (runner == NULL)
    return RV_OPEN_RUN_NONE;
  if (g_str_equal (runner, "blind_reading"))
    return RV_OPEN_RUN_BLIND_READING;
  return g_str_equal (runner, "page_check") ? RV_OPEN_RUN_PAGE_CHECK : RV_OPEN_RUN_MODEL;
}

/* Restores the content as it first reached @step, and forgets the visits since. @transaction
 * still has the later content, so it cannot be saved until it is loaded again. */
gboolean
rv_visits_rewind (RvProject *project, const RvTransaction *transaction, const char *step,
                  GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (JsonArray) rows = rv_db_query (
      db, error, "SELECT min(id) AS id FROM visits WHERE transaction_id = ? AND step = ?", "xs",
      transaction->id, step);
  gint64 visit = rv_json_int (rv_json_object_at (rows, 0), "id", 0);

  if (rows == NULL)
    return FALSE;
  if (visit == 0)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("This transaction has not reached a step “%s”."),
                    step);

  /* A visit from format 1 names no stored text. A text that was read since then must not be left
   * behind when the transaction is deleted. */
  return rv_db_run (
             db, error,
             "REPLACE INTO properties SELECT 'discarded:' || hash, '' FROM (" RV_STORED_FILES ") "
             "WHERE id = ? AND NOT instr((SELECT v.content FROM visits AS v WHERE v.id = ?), hash)",
             "xx", transaction->id, visit) &&
         rv_db_run (db, error,
                    "UPDATE transactions SET content = (SELECT content FROM visits WHERE id = ?), "
                    "revision = revision + 1 WHERE id = ?",
                    "xx", visit, transaction->id) &&
         rv_db_run (db, error, "DELETE FROM visits WHERE transaction_id = ? AND id >= ?", "xx",
                    transaction->id, visit);
}

gboolean
rv_transactions_replace_file (RvProject *project, gint64 id, const char *old_hash, const char *hash,
                              GError **error)
{
  RvDb *db = rv_project_get_db (project);

  return rv_db_run (db, error,
                    "UPDATE transactions SET content = replace(content, ?, ?), "
                    "revision = revision + 1 WHERE id = ?",
                    "ssx", old_hash, hash, id) &&
         rv_db_run (db, error,
                    "UPDATE visits SET content = replace(content, ?, ?) WHERE transaction_id = ?",
                    "ssx", old_hash, hash, id) &&
         rv_db_run (db, error, "REPLACE INTO properties VALUES ('discarded:' || ?, '')", "s",
                    old_hash);
}

/* The issues with which the transaction arrived. */
JsonArray *
rv_visits_read_issues (RvProject *project, gint64 visit, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT value AS \"record:json\" FROM visits, json_each(content, '$.issues') WHERE visits.id = ?",
      "x", visit);

  return rv_db_unwrap (rows);
}

gboolean
rv_visits_mark_failed (RvProject *project, gint64 visit, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error, "UPDATE visits SET failed = 1 WHERE id = ?",
                    "x", visit);
}

gboolean
rv_visits_set_need (RvProject *project, gint64 visit, RvNeed need, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error,
                    "INSERT INTO needs (visit, cause) VALUES (?, ?)", "xs", visit,
                    rv_need_to_string (need));
}

gboolean
rv_visits_set_paused (RvProject *project, gint64 visit, gboolean paused, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error,
                    "UPDATE visits SET paused_at = ? WHERE id = ?", "kx",
                    paused ? rv_project_now (project) : 0, visit);
}

/* Seconds since the visit paused or, if it has not, since it began. */
gint64
rv_visits_get_waited (RvProject *project, gint64 visit)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), NULL,
                   "SELECT ? - coalesce(paused_at, entered_at) AS waited FROM visits WHERE id = ?",
                   "xx", rv_project_now (project), visit);

  return rv_json_int (rv_json_object_at (rows, 0), "waited", 0);
}

gboolean
rv_visits_read_route (RvProject *project, gint64 id, RvRouteHistory *route, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT v.step, v.failed AS \"failed:bool\", d.source, d.action, "
      "EXISTS (SELECT 1 FROM activity WHERE transaction_id = ?1 AND visit = v.id "
      "AND source = 'agent' AND change ->> 'operation' != 'confirm') AS \"changed:bool\" "
      "FROM visits AS v LEFT JOIN decisions AS d ON d.visit = v.id AND standing = 'counted' "
      "WHERE v.transaction_id = ?1 ORDER BY v.id",
      "x", id);
  g_autoptr (GHashTable) objecting = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) failing = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean seen_by_person = FALSE;

  *route = (RvRouteHistory){ 0 };

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      gpointer step = (gpointer) rv_json_string (row, "step");
      const char *action = rv_json_string (row, "action");

      seen_by_person = g_strcmp0 (rv_json_string (row, "source"), "person") == 0;
      route->n_visits = seen_by_person ? 0 : route->n_visits + 1;
      route->changed =
          !seen_by_person && (route->changed || rv_json_boolean (row, "changed", FALSE));

      if (action != NULL || rv_json_boolean (row, "failed", FALSE))
        {
          route->approved = !seen_by_person && g_strcmp0 (action, "accept") == 0;
          route->reviewed = seen_by_person;
        }

      /* A step's new decision replaces its old one. */
      if (!seen_by_person && g_strcmp0 (action, "accept") == 0)
        g_hash_table_remove (objecting, step);
      else if (!seen_by_person && (action != NULL || rv_json_boolean (row, "failed", FALSE)))
        g_hash_table_add (objecting, step);

      if (action != NULL)
        g_hash_table_remove (failing, step);
      else if (rv_json_boolean (row, "failed", FALSE))
        g_hash_table_add (failing, step);
    }

  route->handed_over = g_hash_table_size (objecting) > 0;
  route->failed = g_hash_table_size (failing) > 0;
  return rows != NULL;
}

static void
first_visit_clear (gpointer data)
{
  g_free (((RvFirstVisit *) data)->step);
}

GArray *
rv_visits_list_first (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  GArray *visits;

  g_return_val_if_fail (project != NULL, NULL);

  rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT transaction_id, step FROM visits WHERE id IN "
                   "(SELECT min(id) FROM visits GROUP BY transaction_id) ORDER BY transaction_id",
                   "");
  if (rows == NULL)
    return NULL;

  visits = g_array_new (FALSE, FALSE, sizeof (RvFirstVisit));
  g_array_set_clear_func (visits, first_visit_clear);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      RvFirstVisit visit = { rv_json_int (row, "transaction_id", 0),
                             g_strdup (rv_json_string (row, "step")) };

      g_array_append_val (visits, visit);
    }
  return visits;
}
