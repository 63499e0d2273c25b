/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-label-upgrade.h"

#include "core/rv-json.h"
#include "core/rv-setting-words.h"
#include "core/rv-vocabulary.h"

/* A class with fewer of the released entries has labels of the owner's making, and is left so. */
#define MIN_RELEASED_ENTRIES 10

typedef struct
{
  JsonObject *settings;
  JsonObject *template;
  JsonObject *released;
  guint n_released; /* the entries of the present class that came with the template */
} Upgrade;

static gboolean
contains (GStrv list, const char *entry)
{
  return g_strv_contains ((const char *const *) list, entry);
}

/* @came_later says that the list was copied from the packs, and may never have had the older
 * entries. */
static void
contract_list (Upgrade *self, JsonObject *owner, const char *name, const char *key,
               gboolean came_later)
{
  g_auto (GStrv) entries = rv_json_strings (owner, name);
  g_auto (GStrv) always = rv_json_strings (rv_json_object (self->released, key), "always");
  g_auto (GStrv) at_times = rv_json_strings (rv_json_object (self->released, key), "at_times");
  JsonObject *contracted = rv_json_add_object (owner, name);
  JsonArray *added = rv_json_add_array (contracted, "added");
  JsonArray *removed = rv_json_add_array (contracted, "removed");

  for (char **entry = entries; *entry != NULL; entry++)
    if (contains (always, *entry) || contains (at_times, *entry))
      self->n_released++;
    else
      json_array_add_string_element (added, *entry);

  /* Format 1 had no cues. */
  if (came_later || (entries[0] == NULL && g_str_equal (name, "cues")))
    return;

  for (char **entry = always; *entry != NULL; entry++)
    if (!contains (entries, *entry))
      json_array_add_string_element (removed, *entry);
}

static void
contract_lists (Upgrade *self, const char *path, gboolean came_later)
{
  JsonObject *owner = rv_path_find (self->settings, path);
  g_autoptr (GList) names = json_object_get_members (owner);

  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *name = g_strdup (l->data);
      g_autofree char *key = rv_vocabulary_find_key (self->template, path, name);

      if (key != NULL)
        contract_list (self, owner, name, key, came_later);
    }
}

static gboolean
is_role_taken (JsonObject *fields, const char *role)
{
  g_autoptr (GList) members = json_object_get_values (fields);

  for (GList *l = members; l != NULL; l = l->next)
    if (g_strcmp0 (rv_json_string (rv_json_node_object (l->data), "role"), role) == 0)
      return TRUE;
  return FALSE;
}

/* A field to which the owner has given another type or role keeps its labels as they are. */
static void
upgrade_fields (Upgrade *self, const char *owner, const char *map)
{
  g_autofree char *map_path = rv_path_join (owner, map);
  JsonObject *fields = rv_path_find (self->settings, map_path);
  g_autoptr (GList) names = json_object_get_members (fields);

  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *path = rv_path_join (map_path, l->data);
      JsonObject *field = rv_json_object (fields, l->data);
      JsonObject *model = rv_path_find (self->template, path);
      const char *role = rv_json_string (model, "role");
      gboolean has_role = rv_json_string (field, "role") != NULL;

      if (role == NULL ||
          g_strcmp0 (rv_json_string (field, "type"), rv_json_string (model, "type")) != 0 ||
          (has_role ? !g_str_equal (rv_json_string (field, "role"), role)
                    : is_role_taken (fields, role)))
        continue;

      json_object_set_string_member (field, "role", role);
      contract_lists (self, path, has_role);
    }
}

static void
upgrade_class (Upgrade *self, const char *path)
{
  JsonObject *klass = rv_path_find (self->settings, path);
  g_autoptr (GList) tables = json_object_get_members (rv_json_object (klass, "tables"));

  json_object_set_string_member (
      klass, "vocabulary", rv_json_string (rv_path_find (self->template, path), "vocabulary"));
  contract_lists (self, path, FALSE);
  upgrade_fields (self, path, "fields");

  for (GList *l = tables; l != NULL; l = l->next)
    {
      g_autofree char *table = g_strjoin (".", path, "tables", l->data, NULL);

      if (rv_path_find (self->template, table) == NULL)
        continue;

      contract_lists (self, table, FALSE);
      upgrade_fields (self, table, "columns");
    }
}

void
rv_label_upgrade_adopt_packs (JsonObject *settings, JsonObject *template, JsonObject *released)
{
  g_autoptr (GList) names = json_object_get_members (rv_json_object (template, "classes"));

  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *path = rv_path_join ("classes", l->data);
      JsonObject *klass = rv_path_find (settings, path);
      g_autoptr (JsonObject) copy = NULL;
      Upgrade upgrade = { NULL, template, released };

      if (klass == NULL || rv_json_string (klass, "vocabulary") != NULL)
        continue;

      upgrade.settings = copy = rv_json_copy_object (settings);
      upgrade_class (&upgrade, path);
      if (upgrade.n_released >= MIN_RELEASED_ENTRIES)
        rv_json_assign (settings, path, json_node_copy (rv_json_lookup (copy, path)));
    }
}
