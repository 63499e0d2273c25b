/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-budget.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-project-private.h"
#include "store/rv-trial.h"
#include "store/rv-workstation.h"

static RvDb *
open_ledger (GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "reviewer", NULL);
  g_autofree char *path = g_build_filename (folder, "usage.db", NULL);
  g_autoptr (RvDb) db = NULL;

  g_mkdir_with_parents (folder, 0700);
  db = rv_db_open (path, TRUE, error);
  return db != NULL &&
                 rv_db_script (db,
                               "CREATE TABLE IF NOT EXISTS usage (at INTEGER PRIMARY KEY, "
                               "input_tokens INTEGER, output_tokens INTEGER, cost REAL) STRICT",
                               error)
             ? g_steal_pointer (&db)
             : NULL;
}

static gint64
find_start (RvProject *project, gboolean of_day)
{
  g_autoptr (GDateTime) now = g_date_time_new_from_unix_local (rv_project_now (project));
  g_autoptr (GDateTime) start =
      g_date_time_new_local (g_date_time_get_year (now), g_date_time_get_month (now),
                             of_day ? g_date_time_get_day_of_month (now) : 1, 0, 0, 0);

  return g_date_time_to_unix (start);
}

/* The ledger has a row a day. */
gboolean
rv_budget_spend (RvProject *project, const RvUsage *usage, GError **error)
{
  g_autoptr (RvProject) owner = NULL;
  g_autoptr (RvDb) ledger = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (usage != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (rv_project_is_trial (project) && ((owner = rv_trial_open_owner (project, error)) == NULL ||
                                        !rv_record_usage (owner, NULL, 0, usage, error)))
    return FALSE;

  ledger = open_ledger (error);
  return ledger != NULL &&
         rv_db_run (
             ledger, error,
             "INSERT INTO usage VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET "
             "input_tokens = input_tokens + ?2, output_tokens = output_tokens + ?3, cost = cost + ?4",
             "xxxd", find_start (project, TRUE), usage->input_tokens, usage->output_tokens,
             usage->cost);
}

static gboolean
is_set (JsonObject *budget)
{
  return rv_json_double (budget, "cost", -1) >= 0 || rv_json_double (budget, "tokens", -1) >= 0;
}

static gboolean
check (RvProject *project, RvDb *db, JsonObject *budget, const char *const messages[2],
       GError **error)
{
  gboolean of_day = g_strcmp0 (rv_json_string (budget, "period"), "day") == 0;
  g_autoptr (JsonArray) rows = rv_db_query (
      db, error,
      "SELECT total(cost) AS cost, total(input_tokens + output_tokens) AS tokens FROM usage WHERE at >= ?",
      "x", find_start (project, of_day));
  JsonObject *used = rv_json_object_at (rows, 0);

  if (rows == NULL)
    return FALSE;
  if (rv_json_double (used, "cost", 0) >= rv_json_double (budget, "cost", G_MAXDOUBLE) ||
      rv_json_double (used, "tokens", 0) >= rv_json_double (budget, "tokens", G_MAXDOUBLE))
    return rv_fail (error, RV_ERROR_BUDGET, "%s", messages[of_day]);
  return TRUE;
}

/* Uses the newest published settings, so that raising a budget frees the runs that wait for it. */
static gboolean
check_both (RvProject *project, GError **error)
{
  const char *const of_project[] = { _ ("The project’s budget for this month is used up."),
                                     _ ("The project’s budget for today is used up.") };
  const char *const of_workstation[] = { _ ("The workstation’s budget for this month is used up."),
                                         _ ("The workstation’s budget for today is used up.") };
  g_autoptr (RvConfig) config = rv_project_get_config (project, 0, error);
  g_autoptr (JsonObject) workstation = config != NULL ? rv_workstation_load (error) : NULL;
  g_autoptr (RvDb) ledger = NULL;

  if (workstation == NULL ||
      (is_set (rv_json_object (config->settings, "budget")) &&
       !check (project, rv_project_get_db (project), rv_json_object (config->settings, "budget"),
               of_project, error)))
    return FALSE;
  if (!is_set (rv_json_object (workstation, "budget")))
    return TRUE;

  ledger = open_ledger (error);
  return ledger != NULL &&
         check (project, ledger, rv_json_object (workstation, "budget"), of_workstation, error);
}

gboolean
rv_budget_check (RvProject *project, GError **error)
{
  g_autoptr (RvProject) owner = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!rv_project_is_trial (project))
    return check_both (project, error);

  owner = rv_trial_open_owner (project, error);
  return owner != NULL && check_both (owner, error);
}
