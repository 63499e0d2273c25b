/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-decisions.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-project-private.h"

RvDecision *
rv_decisions_get (RvProject *project, gint64 visit, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;

  g_return_val_if_fail (project != NULL, NULL);

  rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT record AS \"record:json\" FROM decisions WHERE visit = ?", "x", visit);
  return rows != NULL
             ? rv_decision_from_json (rv_json_object (rv_json_object_at (rows, 0), "record"))
             : NULL;
}

static gboolean
store (RvProject *project, gint64 visit, const RvDecision *decision, GError **error)
{
  g_autoptr (JsonObject) object = rv_decision_to_json (decision);
  g_autofree char *json = rv_json_print_object (object, FALSE);
  const RvAuditAttempt *audit = rv_audit_get_latest (decision->audit);

  return rv_db_run (rv_project_get_db (project), error,
                    "REPLACE INTO decisions (visit, run, at, source, action, standing, verdict, "
                    "review_status, record) "
                    "VALUES (?, (SELECT id FROM runs WHERE id = ?), ?, ?, ?, ?, ?, ?, ?)",
                    "xxxssssss", visit, decision->run, rv_project_now (project),
                    rv_source_to_string (decision->source), decision->action,
                    rv_decision_standing_to_string (decision->standing),
                    audit != NULL ? rv_verdict_to_string (audit->verdict) : NULL,
                    rv_review_status_to_string (rv_decision_get_review_status (decision)), json);
}

gboolean
rv_decisions_put (RvProject *project, RvTransaction *transaction, const RvDecision *decision,
                  GError **error)
{
  g_return_val_if_fail (project != NULL && transaction != NULL, FALSE);
  g_return_val_if_fail (decision != NULL && decision->standing != RV_DECISION_NONE, FALSE);

  if (!store (project, transaction->visit, decision, error) ||
      !rv_db_run (rv_project_get_db (project), error,
                  "UPDATE transactions SET revision = revision + 1 WHERE id = ?", "x",
                  transaction->id))
    return FALSE;

  transaction->revision++;
  return TRUE;
}

gboolean
rv_decisions_remove (RvProject *project, gint64 visit, GError **error)
{
  g_return_val_if_fail (project != NULL, FALSE);

  return rv_db_run (rv_project_get_db (project), error, "DELETE FROM decisions WHERE visit = ?",
                    "x", visit);
}

gboolean
rv_decisions_void (RvProject *project, gint64 visit, GError **error)
{
  g_autoptr (RvDecision) decision = rv_decisions_get (project, visit, error);

  if (decision == NULL)
    return FALSE;
  if (decision->standing != RV_DECISION_PENDING && decision->standing != RV_DECISION_RETURNED)
    return TRUE;

  if (rv_decision_get_review_status (decision) == RV_REVIEW_STATUS_UNDER_REVIEW)
    decision->second_review->status = RV_REVIEW_STATUS_NOT_REVIEWED;
  decision->standing = RV_DECISION_VOID;
  return store (project, visit, decision, error);
}

GPtrArray *
rv_decisions_list (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  GPtrArray *decisions;

  g_return_val_if_fail (project != NULL, NULL);

  rows = rv_db_query (rv_project_get_db (project), error,
                      "SELECT record AS \"record:json\", step, visit, run, at AS \"at:time\" "
                      "FROM decisions AS d JOIN visits AS v ON v.id = d.visit "
                      "WHERE transaction_id = ?1 AND NOT (source = 'agent' AND EXISTS ("
                      "  SELECT 1 FROM decisions JOIN visits ON id = visit "
                      "  WHERE transaction_id = ?1 AND step = v.step AND visit > d.visit)) "
                      "ORDER BY d.visit",
                      "x", id);
  if (rows == NULL)
    return NULL;

  decisions = rv_decisions_from_json (NULL);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      RvDecision *decision = rv_decision_from_json (rv_json_object (row, "record"));

      /* The column is empty once the run is no longer kept. */
      decision->run = rv_json_int (row, "run", 0);
      decision->visit = rv_json_int (row, "visit", 0);
      rv_text_replace (&decision->step, rv_json_string (row, "step"));
      rv_text_replace (&decision->at, rv_json_string (row, "at"));
      g_ptr_array_add (decisions, decision);
    }
  return decisions;
}
