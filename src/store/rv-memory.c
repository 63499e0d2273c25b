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

/* Of a row and the JSON entry ?3. */
#define SAME_LABEL                                                                                 \
  "class = ?1 AND field = ?2 AND coalesce(record ->> 'term', lower(record ->> 'label')) = "        \
  "coalesce(?3 ->> 'term', lower(?3 ->> 'label')) "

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
  g_autofree char *key = rv_text_fold (vendor != NULL ? vendor : "", RV_FOLD_ACCENTS);
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      SELECT_ENTRIES "WHERE class = ? AND vendor_key IN ('', ?) ORDER BY id", "ss", klass, key);

  return rv_db_unwrap (rows);
}

JsonArray *
rv_memory_find_vendors (RvProject *project, const char *klass, const char *field, const char *text,
                        GError **error)
{
  g_autofree char *folded = rv_text_fold (text, RV_FOLD_ACCENTS);
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      SELECT_ENTRIES "WHERE class = ? AND field = ? AND vendor_key <> '' AND instr(?, vendor_key) "
                     "ORDER BY length(vendor_key) DESC",
      "sss", klass, field, folded);

  return rv_db_unwrap (rows);
}

static gboolean
keep_for_class (RvProject *project, JsonObject *entry, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  const char *klass = rv_json_string (entry, "class");
  const char *field = rv_json_string (entry, "field");
  g_autofree char *json = rv_json_print_object (entry, FALSE);

  if (rv_json_boolean (entry, "overturned", FALSE))
    return rv_db_run (db, error, "DELETE FROM memory WHERE vendor_key = '' AND " SAME_LABEL, "sss",
                      klass, field, json);

  return rv_db_run (
      db, error,
      "INSERT INTO memory (class, vendor_key, field, source, at, record) "
      "SELECT ?1, '', ?2, 'person', ?4, json_set(?3, '$.vendor', '') "
      "WHERE NOT EXISTS (SELECT 1 FROM memory WHERE vendor_key = '' AND " SAME_LABEL ") "
      "AND (?3 ->> 'vendor' = '' OR (SELECT count(record ->> 'overturned') = 0 AND "
      "count(DISTINCT vendor_key) FILTER (WHERE record ->> 'period' IS ?3 ->> 'period') >= 2 "
      "FROM memory WHERE source = 'person' AND " SAME_LABEL "))",
      "sssx", klass, field, json, rv_project_now (project));
}

static gboolean
keep_for_vendor (RvProject *project, JsonArray *entries, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  JsonObject *first = rv_json_object_at (entries, 0);
  const char *klass = rv_json_string (first, "class");
  const char *field = rv_json_string (first, "field");
  const char *source = rv_json_string (first, "source");
  g_autofree char *key = rv_text_fold (rv_json_string (first, "vendor"), RV_FOLD_ACCENTS);
  g_autofree char *json = rv_json_print_array (entries, FALSE);

  return *key == '\0' ||
         (rv_db_run (
              db, error,
              "DELETE FROM memory WHERE class = ?1 AND vendor_key = ?2 AND field = ?3 "
              "AND (source = 'agent' OR ?4 = 'person') AND (record ->> 'overturned' IS NULL OR "
              "record ->> 'label' IS NULL OR record ->> 'label' IN (SELECT value ->> 'label' FROM json_each(?5)))",
              "sssss", klass, key, field, source, json) &&
          rv_db_run (
              db, error,
              "INSERT INTO memory (class, vendor_key, field, source, at, record) "
              "SELECT ?1, ?2, ?3, ?4, ?5, value FROM json_each(?6) WHERE ?4 = 'person' OR NOT EXISTS "
              "(SELECT 1 FROM memory WHERE class = ?1 AND vendor_key = ?2 AND field = ?3)",
              "ssssxs", klass, key, field, source, rv_project_now (project), json));
}

gboolean
rv_memory_keep (RvProject *project, JsonArray *entries, GError **error)
{
  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (rv_json_length (entries) > 0, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!keep_for_vendor (project, entries, error))
    return FALSE;

  for (guint i = 0; i < rv_json_length (entries); i++)
    {
      JsonObject *entry = rv_json_object_at (entries, i);

      if ((rv_json_string (entry, "label") != NULL || rv_json_string (entry, "term") != NULL) &&
          !rv_json_boolean (entry, "listed", FALSE) &&
          g_strcmp0 (rv_json_string (entry, "source"), "person") == 0 &&
          !keep_for_class (project, entry, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
rv_memory_forget (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error, "DELETE FROM memory WHERE id = ? RETURNING id", "x", id);

  return rows != NULL && (rv_json_length (rows) > 0 ||
                          rv_fail (error, RV_ERROR_NOT_FOUND, _ ("Memory has no such entry.")));
}
