/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-setting-values.h"

#include "core/rv-json.h"
#include "llm/rv-models.h"
#include "store/rv-catalogs.h"

#include <glib/gi18n.h>

struct _RvSettingValues
{
  GObject parent_instance;

  JsonObject *root;
  JsonObject *problems;
  GPtrArray *models;
  GPtrArray *catalogs;
  JsonArray *keys;
  guint idle;
};

G_DEFINE_FINAL_TYPE (RvSettingValues, rv_setting_values, G_TYPE_OBJECT)

static guint edited_signal;
static guint changed_signal;

static gboolean
emit_changed (gpointer data)
{
  RV_SETTING_VALUES (data)->idle = 0;
  g_signal_emit (data, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void
queue_changed (RvSettingValues *self)
{
  if (self->idle == 0)
    self->idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, emit_changed, self, NULL);
}

static void
rv_setting_values_finalize (GObject *object)
{
  RvSettingValues *self = RV_SETTING_VALUES (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_pointer (&self->root, json_object_unref);
  g_clear_pointer (&self->problems, json_object_unref);
  g_clear_pointer (&self->models, g_ptr_array_unref);
  g_clear_pointer (&self->catalogs, g_ptr_array_unref);
  g_clear_pointer (&self->keys, json_array_unref);

  G_OBJECT_CLASS (rv_setting_values_parent_class)->finalize (object);
}

static void
rv_setting_values_class_init (RvSettingValuesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_setting_values_finalize;

  edited_signal = g_signal_new ("edited", RV_TYPE_SETTING_VALUES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
  changed_signal = g_signal_new ("changed", RV_TYPE_SETTING_VALUES, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
rv_setting_values_init (RvSettingValues *self)
{
}

RvSettingValues *
rv_setting_values_new (void)
{
  return g_object_new (RV_TYPE_SETTING_VALUES, NULL);
}

void
rv_setting_values_update (RvSettingValues *self, JsonObject *root, JsonObject *problems)
{
  g_return_if_fail (RV_IS_SETTING_VALUES (self));

  g_clear_pointer (&self->root, json_object_unref);
  g_clear_pointer (&self->problems, json_object_unref);
  self->root = json_object_ref (root);
  self->problems = problems != NULL ? json_object_ref (problems) : NULL;
  queue_changed (self);
}

void
rv_setting_values_set_models (RvSettingValues *self, GPtrArray *models)
{
  g_return_if_fail (RV_IS_SETTING_VALUES (self));

  g_clear_pointer (&self->models, g_ptr_array_unref);
  self->models = models != NULL ? g_ptr_array_ref (models) : NULL;
  queue_changed (self);
}

void
rv_setting_values_set_catalogs (RvSettingValues *self, GPtrArray *catalogs)
{
  g_return_if_fail (RV_IS_SETTING_VALUES (self));

  g_clear_pointer (&self->catalogs, g_ptr_array_unref);
  self->catalogs = catalogs != NULL ? g_ptr_array_ref (catalogs) : NULL;
  queue_changed (self);
}

void
rv_setting_values_set_keys (RvSettingValues *self, JsonArray *keys)
{
  g_return_if_fail (RV_IS_SETTING_VALUES (self));

  g_clear_pointer (&self->keys, json_array_unref);
  self->keys = keys != NULL ? json_array_ref (keys) : NULL;
  queue_changed (self);
}

JsonObject *
rv_setting_values_get_root (RvSettingValues *self)
{
  g_return_val_if_fail (RV_IS_SETTING_VALUES (self), NULL);

  return self->root;
}

const char *
rv_setting_values_get_problem (RvSettingValues *self, const char *path)
{
  g_return_val_if_fail (RV_IS_SETTING_VALUES (self), NULL);

  return rv_json_string (self->problems, path);
}

static void
add_models (RvSettingValues *self, JsonObject *options)
{
  for (guint i = 0; self->models != NULL && i < self->models->len; i++)
    {
      const RvModel *model = self->models->pdata[i];
      g_autofree char *title =
          g_strdup_printf (!model->enabled       ? _ ("%s (disabled)")
                           : model->reads_images ? "%s"
                           : model->tested       ? _ ("%s (cannot read images)")
                                                 : _ ("%s (untested, so gets no images)"),
                           model->name);

      json_object_set_string_member (options, model->name, title);
    }
}

/* Adds the names of the catalogs, or the columns of the catalog that @owner has chosen. */
static void
add_catalogs (RvSettingValues *self, RvForm form, JsonObject *owner, JsonObject *options)
{
  const char *chosen = rv_json_string (rv_json_object (owner, "catalog"), "name");

  for (guint i = 0; self->catalogs != NULL && i < self->catalogs->len; i++)
    {
      const RvCatalog *catalog = self->catalogs->pdata[i];

      if (form == RV_FORM_CATALOG)
        json_object_set_string_member (options, catalog->name, catalog->name);
      else if (form == RV_FORM_COLUMN && chosen != NULL &&
               g_ascii_strcasecmp (chosen, catalog->name) == 0)
        for (guint j = 0; catalog->columns != NULL && catalog->columns[j] != NULL; j++)
          json_object_set_string_member (options, catalog->columns[j], catalog->titles[j]);
    }
}

static void
add_keys (RvSettingValues *self, JsonObject *options)
{
  for (guint i = 0; i < rv_json_length (self->keys); i++)
    {
      JsonObject *key = rv_json_object_at (self->keys, i);

      if (rv_json_string (key, "revoked_at") == NULL)
        json_object_set_string_member (options, rv_json_string (key, "name"),
                                       rv_json_string (key, "name"));
    }
}

static void
add_if_missing (JsonObject *options, const char *id)
{
  g_autofree char *title = id != NULL ? g_strdup_printf (_ ("%s (not found)"), id) : NULL;

  if (id != NULL && !json_object_has_member (options, id))
    json_object_set_string_member (options, id, title);
}

JsonObject *
rv_setting_values_list_options (RvSettingValues *self, const RvSetting *setting, const char *path)
{
  g_autoptr (JsonObject) known = NULL;
  g_autoptr (GList) ids = NULL;
  JsonObject *owner;
  g_auto (GStrv) listed = NULL;
  JsonObject *options;

  g_return_val_if_fail (RV_IS_SETTING_VALUES (self), NULL);

  options = json_object_new ();
  known = rv_setting_list_options (setting, self->root, path);
  ids = json_object_get_members (known);
  owner = rv_path_find (self->root, path);
  listed = rv_json_strings (owner, setting->key);

  if (rv_setting_is_nullable (setting))
    json_object_set_string_member (options, "", rv_setting_get_null_title (setting));
  for (GList *l = ids; l != NULL; l = l->next)
    json_object_set_string_member (options, l->data, rv_json_string (known, l->data));
  if (rv_setting_get_form (setting) == RV_FORM_MODEL)
    add_models (self, options);
  if (rv_setting_get_form (setting) == RV_FORM_KEY)
    add_keys (self, options);
  add_catalogs (self, rv_setting_get_form (setting), owner, options);

  add_if_missing (options, rv_json_node_string (rv_json_lookup (owner, setting->key)));
  for (guint i = 0; listed[i] != NULL; i++)
    add_if_missing (options, listed[i]);
  return options;
}

void
rv_setting_values_edit (RvSettingValues *self, const char *key, JsonNode *value)
{
  g_return_if_fail (RV_IS_SETTING_VALUES (self));

  g_signal_emit (self, edited_signal, 0, key, value);
}
