/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-lookups.h"

#include "core/rv-json.h"
#include "store/rv-project-private.h"

gboolean
rv_lookups_add (RvProject *project, gint64 visit, const char *catalog, JsonArray *rows,
                GError **error)
{
  g_autofree char *json = rv_json_print_array (rows, FALSE);

  return rv_db_run (
      rv_project_get_db (project), error,
      "INSERT OR IGNORE INTO lookups SELECT ?, ?, value -> 'values' FROM json_each(?)", "xss",
      visit, catalog, json);
}

JsonArray *
rv_lookups_list (RvProject *project, gint64 visit, const char *catalog, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT cells AS \"record:json\" FROM lookups WHERE visit = ? AND catalog = ?",
                   "xs", visit, catalog);

  return rv_db_unwrap (rows);
}
