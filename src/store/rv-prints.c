/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-prints.h"

#include "core/rv-json.h"
#include "store/rv-project-private.h"

gboolean
rv_prints_load (RvProject *project, gint64 id, GHashTable *prints, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT prints AS 'prints:json' FROM second_readings WHERE transaction_id = ?", "x", id);
  JsonObject *stored = rv_json_object (rv_json_object_at (rows, 0), "prints");
  g_autoptr (GList) places = stored != NULL ? json_object_get_members (stored) : NULL;

  for (GList *l = places; l != NULL; l = l->next)
    g_hash_table_insert (prints, g_strdup (l->data), g_strdup (rv_json_string (stored, l->data)));
  return rows != NULL;
}

gboolean
rv_prints_save (RvProject *project, gint64 id, GHashTable *prints, GError **error)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autofree char *json = NULL;
  GHashTableIter iter;
  gpointer place;
  gpointer text;

  g_hash_table_iter_init (&iter, prints);
  while (g_hash_table_iter_next (&iter, &place, &text))
    json_object_set_string_member (object, place, text);

  json = rv_json_print_object (object, FALSE);
  return rv_db_run (rv_project_get_db (project), error,
                    "REPLACE INTO second_readings VALUES (?, ?)", "xs", id, json);
}
