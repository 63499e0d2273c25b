/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-setting-groups.h"

#include "core/rv-json.h"
#include "store/rv-app-settings.h"
#include "ui/preferences/rv-setting-row.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

static void add_object (GPtrArray *groups, RvSettingValues *values, RvGroup group, const char *path,
                        AdwPreferencesGroup *first);

static gboolean
is_shown (const RvSetting *setting, RvGroup group)
{
  return (setting->groups & group) != 0 && rv_setting_get_form (setting) != RV_FORM_APART;
}

static gboolean
has_names (const RvSetting *setting)
{
  return setting->type == RV_SETTING_MAP || setting->type == RV_SETTING_NUMBERS;
}

static gboolean
has_switches (const RvSetting *setting)
{
  return setting->type == RV_SETTING_STRINGS &&
         (setting->choices != NULL || rv_setting_get_form (setting) == RV_FORM_CATALOG ||
          rv_setting_get_form (setting) == RV_FORM_KEY);
}

GtkWidget *
rv_setting_button_new (const char *action, const char *path, const char *name)
{
  GtkWidget *button = gtk_button_new_from_icon_name (
      g_str_equal (action, "draft.add") ? "list-add-symbolic" : "user-trash-symbolic");

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text (button, name);
  rv_widget_set_label (button, name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

static AdwPreferencesGroup *
add_group (GPtrArray *groups, const char *title, const char *hint, GtkWidget *button)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *hint_markup = hint != NULL ? g_markup_escape_text (hint, -1) : NULL;
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title_markup, "description", hint_markup,
                    "header-suffix", button, NULL);

  rv_configuring_bind (group, "sensitive");
  g_ptr_array_add (groups, group);
  return group;
}

static void
add_named (GPtrArray *groups, RvSettingValues *values, const RvSetting *setting, const char *path)
{
  g_autofree char *key = rv_path_join (path, setting->key);
  g_autoptr (GList) names =
      json_object_get_members (rv_path_find (rv_setting_values_get_root (values), key));
  g_autofree char *verb = g_strdup_printf (_ ("Add to “%s”"), _ (setting->label));
  AdwPreferencesGroup *group = add_group (groups, _ (setting->label), rv_setting_get_hint (setting),
                                          rv_setting_button_new ("draft.add", key, verb));

  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *child = rv_path_join (key, l->data);
      GtkWidget *button = rv_setting_button_new ("draft.remove", child, _ ("Delete"));
      GtkWidget *row;

      if (setting->type == RV_SETTING_MAP)
        {
          g_autofree char *title =
              g_strdup_printf ("%s %d", _ (setting->label), g_list_position (names, l) + 1);

          add_object (groups, values, setting->children, child,
                      add_group (groups, title, NULL, button));
          continue;
        }

      row = rv_setting_row_new (values, setting, path, l->data);
      adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
      adw_preferences_group_add (group, row);
    }
}

/* The group hides when its rows do, so that no empty group is left. */
static void
show_if_it_applies (GObject *group, RvSettingValues *values)
{
  JsonObject *owner =
      rv_path_find (rv_setting_values_get_root (values), g_object_get_data (group, "path"));

  gtk_widget_set_visible (GTK_WIDGET (group),
                          rv_setting_applies (g_object_get_data (group, "switches"), owner));
}

static void
add_switches (GPtrArray *groups, RvSettingValues *values, const RvSetting *setting,
              const char *path)
{
  g_autoptr (JsonObject) options = rv_setting_values_list_options (values, setting, path);
  g_autoptr (GList) ids = json_object_get_members (options);
  AdwPreferencesGroup *group =
      add_group (groups, _ (setting->label), rv_setting_get_hint (setting), NULL);

  g_object_set_data (G_OBJECT (group), "switches", (gpointer) setting);
  g_object_set_data_full (G_OBJECT (group), "path", g_strdup (path), g_free);
  g_signal_connect_object (values, "changed", G_CALLBACK (show_if_it_applies), group,
                           G_CONNECT_SWAPPED);
  show_if_it_applies (G_OBJECT (group), values);

  if (ids == NULL)
    adw_preferences_group_add (group,
                               rv_wrapping_label_new (_ ("There are none yet"), "dim-label"));
  for (GList *l = ids; l != NULL; l = l->next)
    adw_preferences_group_add (group, rv_setting_row_new (values, setting, path, l->data));
}

static void
add_child (GPtrArray *groups, RvSettingValues *values, const RvSetting *setting, const char *path)
{
  g_autofree char *key = rv_path_join (path, setting->key);

  if (rv_path_find (rv_setting_values_get_root (values), key) != NULL)
    add_object (groups, values, setting->children, key,
                add_group (groups, _ (setting->label), rv_setting_get_hint (setting),
                           rv_setting_button_new ("draft.remove", key, _ ("Delete"))));
}

static AdwPreferencesGroup *
find_section (GPtrArray *groups, GHashTable *sections, const RvSetting *setting)
{
  g_autofree char *section = rv_setting_get_section (setting);
  g_autofree char *title = rv_section_get_title (section);

  if (g_hash_table_lookup (sections, section) == NULL)
    g_hash_table_insert (sections, g_strdup (section),
                         add_group (groups, title, rv_section_get_hint (section), NULL));
  return g_hash_table_lookup (sections, section);
}

/* Settings that are in no section are added to @first, unless that is NULL. */
static void
add_object (GPtrArray *groups, RvSettingValues *values, RvGroup group, const char *path,
            AdwPreferencesGroup *first)
{
  g_autoptr (GHashTable) sections = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gsize n_settings;
  const RvSetting *settings = rv_settings_list (&n_settings);

  g_hash_table_insert (sections, g_strdup (""), first);
  for (const RvSetting *setting = settings; setting < settings + n_settings; setting++)
    {
      if (!is_shown (setting, group))
        continue;

      if (has_names (setting))
        add_named (groups, values, setting, path);
      else if (setting->type == RV_SETTING_OBJECT)
        add_child (groups, values, setting, path);
      else if (has_switches (setting))
        add_switches (groups, values, setting, path);
      else
        adw_preferences_group_add (find_section (groups, sections, setting),
                                   rv_setting_row_new (values, setting, path, NULL));
    }
}

GPtrArray *
rv_setting_groups_build (RvSettingValues *values, RvGroup group, const char *path)
{
  GPtrArray *groups = g_ptr_array_new ();

  add_object (groups, values, group, path, NULL);
  return groups;
}

char *
rv_setting_groups_get_shape (RvSettingValues *values, RvGroup group, const char *path)
{
  JsonObject *owner = rv_path_find (rv_setting_values_get_root (values), path);
  GString *shape = g_string_new (NULL);
  gsize n_settings;
  const RvSetting *settings = rv_settings_list (&n_settings);

  g_string_printf (shape, "%s %x", path, group);
  for (gsize i = 0; i < n_settings; i++)
    {
      g_autoptr (JsonObject) options =
          is_shown (&settings[i], group) && has_switches (&settings[i])
              ? rv_setting_values_list_options (values, &settings[i], path)
              : NULL;
      JsonObject *child = is_shown (&settings[i], group) && options == NULL
                              ? rv_path_find (owner, settings[i].key)
                              : options;
      g_autoptr (GList) names = child != NULL ? json_object_get_members (child) : NULL;

      for (GList *l = names; l != NULL; l = l->next)
        g_string_append_printf (shape, " %s.%s", settings[i].key, (const char *) l->data);
    }
  return g_string_free (shape, FALSE);
}
