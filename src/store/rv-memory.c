/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-memory.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-project-private.h"

#define SELECT_ENTRIES                                                                             \
  "SELECT json_set(record, '$.id', id, '$.at', strftime('%Y-%m-%dT%H:%M:%SZ', at, 'unixepoch')) "  \
  "AS \"record:json\" FROM memory "

JsonArray *
rv_memory_list (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (rv_project_get_db (project), error,
                                            SELECT_ENTRIES "ORDER BY vendor_key, class, id", "");

  return rv_db_unwrap (rows);
}

JsonArray *
rv_memory_recall (RvProject *project, const char *klass, const char *vendor, GError **error)
{
  g_autofree char *key = rv_text_fold (vendor, RV_FOLD_ACCENTS);
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      SELECT_ENTRIES "WHERE class = ? AND vendor_key = ? ORDER BY id", "ss", klass, key);

  return rv_db_unwrap (rows);
}

JsonArray *
rv_memory_find_vendors (RvProject *project, const char *klass, const char *field, const char *text,
                        GError **error)
{
  g_autofree char *folded = rv_text_fold (text, RV_FOLD_ACCENTS);
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      SELECT_ENTRIES
      "WHERE class = ? AND field = ? AND instr(?, vendor_key) ORDER BY length(vendor_key) DESC",
      "sss", klass, field, folded);

  return rv_db_unwrap (rows);
}

gboolean
rv_memory_keep (RvProject *project, JsonArray *entries, GError **error)
{
  RvDb *db;
  JsonObject *first;
  const char *klass;
  const char *field;
  const char *source;
  g_autofree char *key = NULL;
  g_autofree char *json = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (entries != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  db = rv_project_get_db (project);
  first = rv_json_object_at (entries, 0);
  klass = rv_json_string (first, "class");
  field = rv_json_string (first, "field");
  source = rv_json_string (first, "source");
  key = rv_text_fold (rv_json_string (first, "vendor"), RV_FOLD_ACCENTS);
  json = rv_json_print_array (entries, FALSE);
  return rv_db_run (
             db, error,
             "DELETE FROM memory WHERE class = ? AND vendor_key = ? AND field = ? AND (source = 'agent' OR ? = 'person')",
             "ssss", klass, key, field, source) &&
         rv_db_run (db, error,
                    "INSERT INTO memory (class, vendor_key, field, source, at, record) "
                    "SELECT ?1, ?2, ?3, ?4, ?5, value FROM json_each(?6) WHERE NOT EXISTS "
                    "(SELECT 1 FROM memory WHERE class = ?1 AND vendor_key = ?2 AND field = ?3)",
                    "ssssxs", klass, key, field, source, rv_project_now (project), json);
}

gboolean
rv_memory_forget (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error, "DELETE FROM memory WHERE id = ? RETURNING id", "x", id);

  return rows != NULL && (rv_json_length (rows) > 0 ||
                          rv_fail (error, RV_ERROR_NOT_FOUND, _ ("Memory has no such entry.")));
}
