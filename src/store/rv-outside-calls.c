/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-outside-calls.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-project-private.h"

#define MAX_CALLS 2000
#define MAX_MEGABYTES 16

gboolean
rv_outside_calls_check_room (RvProject *project, const RvClaim *claim, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT count(*) >= ? OR total(size) >= ? AS \"full:bool\" FROM outside_calls "
                   "WHERE visit = ? AND key = ?",
                   "iixx", MAX_CALLS, MAX_MEGABYTES << 20, claim->visit, claim->holder);

  if (rv_json_boolean (rv_json_object_at (rows, 0), "full", FALSE))
    return rv_fail (
        error, RV_ERROR_REFUSED,
        _ ("This key has reached the limit of %d calls or %d MB for one transaction. Release it."),
        MAX_CALLS, MAX_MEGABYTES);
  return rows != NULL;
}

gboolean
rv_outside_calls_add (RvProject *project, const RvClaim *claim, JsonObject *action, GError **error)
{
  g_autofree char *json = NULL;

  /* No check reads the answer, which may be a whole page. */
  json_object_remove_member (action, "result");
  json = rv_json_print_object (action, FALSE);
  return rv_db_run (rv_project_get_db (project), error,
                    "INSERT INTO outside_calls (visit, key, size, record) VALUES (?, ?, ?, ?)",
                    "xxxs", claim->visit, claim->holder, (gint64) strlen (json), json);
}

JsonArray *
rv_outside_calls_read (RvProject *project, gint64 visit, GError **error)
{
  return rv_db_query (
      rv_project_get_db (project), error,
      "SELECT json_array(json(record)) AS \"actions:json\" FROM outside_calls WHERE visit = ?1 AND ("
      "  key = (SELECT key FROM outside_calls WHERE visit = ?1 ORDER BY id DESC LIMIT 1) "
      "  OR NOT record ->> 'refused') ORDER BY id",
      "x", visit);
}
