/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-decisions.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"
#include "store/rv-project-private.h"

gboolean
rv_decision_stands_as (JsonObject *decision, const char *standing)
{
  return g_strcmp0 (rv_json_string (decision, "standing"), standing) == 0;
}

const char *
rv_verdict_get_title (JsonObject *audit)
{
  const char *verdict = rv_json_string (audit, "verdict");

  if (g_strcmp0 (verdict, "passed") == 0)
    return g_strcmp0 (rv_json_string (audit, "scope"), "pre_checks") == 0
               ? _ ("Passed the pre-checks")
               : _ ("Passed");
  if (g_strcmp0 (verdict, "revised") == 0)
    return _ ("Revised");
  return g_strcmp0 (verdict, "blocked") == 0 ? _ ("Blocked") : _ ("Broken");
}

const char *
rv_review_status_get_title (const char *status)
{
  if (g_strcmp0 (status, "under_review") == 0)
    return _ ("Under review");
  if (g_strcmp0 (status, "reviewed") == 0)
    return _ ("Reviewed");
  return g_strcmp0 (status, "sent_back") == 0 ? _ ("Sent back") : _ ("Nobody checked this");
}

JsonObject *
rv_decisions_get (RvProject *project, gint64 visit, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT coalesce((SELECT record FROM decisions WHERE visit = ?), '{}') AS \"record:json\"",
      "x", visit);

  return rows != NULL ? json_object_ref (rv_json_object (rv_json_object_at (rows, 0), "record"))
                      : NULL;
}

/* It also counts as a write to the transaction, so that other windows show it. */
gboolean
rv_decisions_put (RvProject *project, gint64 visit, JsonObject *decision, GError **error)
{
  g_autofree char *json = rv_json_print_object (decision, FALSE);
  RvDb *db = rv_project_get_db (project);

  return rv_db_run (
             db, error,
             "REPLACE INTO decisions VALUES (?1, (SELECT id FROM runs WHERE id = ?3 ->> 'run'), ?2, "
             "?3 ->> 'source', ?3 ->> 'action', ?3 ->> 'standing', ?3 ->> '$.audit.verdict', "
             "?3 ->> '$.second_review.status', ?3)",
             "xxs", visit, rv_project_now (project), json) &&
         rv_db_run (db, error,
                    "UPDATE transactions SET revision = revision + 1 WHERE id = "
                    "(SELECT transaction_id FROM visits WHERE id = ?)",
                    "x", visit);
}

gboolean
rv_decisions_remove (RvProject *project, gint64 visit, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error, "DELETE FROM decisions WHERE visit = ?",
                    "x", visit);
}

/* If it is still being checked or rewritten. */
gboolean
rv_decisions_void (RvProject *project, gint64 visit, GError **error)
{
  g_autoptr (JsonObject) decision = rv_decisions_get (project, visit, error);
  JsonObject *review = rv_json_object (decision, "second_review");

  if (!rv_decision_stands_as (decision, "pending") && !rv_decision_stands_as (decision, "returned"))
    return decision != NULL;

  if (g_strcmp0 (rv_json_string (review, "status"), "under_review") == 0)
    json_object_set_string_member (review, "status", "not_reviewed");
  json_object_set_string_member (decision, "standing", "void");
  return rv_decisions_put (project, visit, decision, error);
}

/* Without those that an Agent Review has since replaced. */
JsonArray *
rv_decisions_list (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT json_patch(record, json_object('step', step, 'visit', visit, 'run', run, "
      "  'at', strftime('%Y-%m-%dT%H:%M:%SZ', at, 'unixepoch'))) AS \"record:json\" "
      "FROM decisions AS d JOIN visits AS v ON v.id = d.visit "
      "WHERE transaction_id = ?1 AND NOT (source = 'agent' AND EXISTS ("
      "  SELECT 1 FROM decisions JOIN visits ON id = visit "
      "  WHERE transaction_id = ?1 AND step = v.step AND visit > d.visit)) "
      "ORDER BY d.visit",
      "x", id);

  return rv_db_unwrap (rows);
}
