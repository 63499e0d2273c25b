/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-reclass.h"

#include "core/rv-json.h"

/* The object of unmapped values has "fields" by name, "cells" by row id and column, and whole rows
 * under "rows" and "removed". */

static JsonObject *
ensure_object (JsonObject *parent, const char *name)
{
  JsonObject *object = rv_json_object (parent, name);

  return object != NULL ? object : rv_json_add_object (parent, name);
}

/* Moves each value that has a place in @table, or in @klass if @table is NULL, from @unmapped to
 * @values. Moves each value that has none the other way. */
static void
exchange_values (JsonObject *values, JsonObject *unmapped, const RvClass *klass,
                 const RvTable *table)
{
  JsonObject *sides[] = { unmapped, values };

  for (gsize side = 0; side < G_N_ELEMENTS (sides); side++)
    {
      g_autoptr (GList) names = json_object_get_members (sides[side]);

      for (const GList *l = names; l != NULL; l = l->next)
        {
          g_autofree char *name = g_strdup (l->data);
          const RvField *field = table != NULL ? rv_table_find_column (table, name)
                                               : rv_class_find_field (klass, name);
          JsonObject *home = field != NULL ? values : unmapped;

          if (home == sides[side])
            continue;
          json_object_set_member (home, name, json_object_dup_member (sides[side], name));
          json_object_remove_member (sides[side], name);
        }
    }
}

static void
exchange_rows (JsonObject *stored, JsonObject *unmapped_values, const char *key,
               const RvClass *klass)
{
  JsonArray *sides[] = { rv_json_array (stored, key), rv_json_array (unmapped_values, key) };
  JsonArray *kept = json_array_new ();
  JsonArray *unmapped = json_array_new ();

  for (gsize side = 0; side < G_N_ELEMENTS (sides); side++)
    for (guint i = 0; i < rv_json_length (sides[side]); i++)
      {
        JsonObject *row = rv_json_object_at (sides[side], i);
        const RvTable *table = rv_class_find_table (klass, rv_json_string (row, "table"));
        g_autofree char *id = g_strdup_printf ("%d", (int) rv_json_int (row, "id", 0));
        JsonObject *cells = ensure_object (unmapped_values, "cells");

        if (table != NULL)
          exchange_values (rv_json_object (row, "cells"), ensure_object (cells, id), klass, table);
        if (table != NULL && json_object_get_size (rv_json_object (cells, id)) == 0)
          json_object_remove_member (cells, id);
        json_array_add_object_element (table != NULL ? kept : unmapped, json_object_ref (row));
      }

  json_object_set_array_member (stored, key, kept);
  json_object_set_array_member (unmapped_values, key, unmapped);
}

void
rv_reclass (RvDocument *document, const RvClass *klass)
{
  g_autoptr (JsonObject) stored = rv_document_to_json (document);
  JsonObject *unmapped_values = ensure_object (stored, "shelf");

  exchange_values (rv_json_object (stored, "fields"), ensure_object (unmapped_values, "fields"),
                   klass, NULL);
  exchange_rows (stored, unmapped_values, "rows", klass);
  exchange_rows (stored, unmapped_values, "removed", klass);
  rv_document_become (document, rv_document_from_json (klass, stored));
}
