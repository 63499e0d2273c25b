/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workflow/rv-part-list.h"

#include "core/rv-json.h"
#include "ui/preferences/rv-setting-groups.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define INDENT 10

/* Lists a path for each row: that of @map for its heading, then those of its members and of the
 * maps within them. */
static void
list_paths (JsonObject *settings, const char *map, GPtrArray *paths)
{
  g_autoptr (GList) names = json_object_get_members (rv_path_find (settings, map));
  RvGroup group = rv_path_find_setting (settings, map)->children;
  gsize n_settings;
  const RvSetting *table = rv_settings_list (&n_settings);

  g_ptr_array_add (paths, g_strdup (map));
  for (GList *l = names; l != NULL; l = l->next)
    {
      char *path = rv_path_join (map, l->data);

      g_ptr_array_add (paths, path);
      for (gsize i = 0; i < n_settings; i++)
        if ((table[i].groups & group) && table[i].type == RV_SETTING_MAP &&
            rv_setting_get_form (&table[i]) == RV_FORM_APART)
          {
            g_autofree char *inner = rv_path_join (path, table[i].key);

            list_paths (settings, inner, paths);
          }
    }
}

static GtkWidget *
row_new (JsonObject *settings, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", -1);
  const char *heading = _ (rv_path_find_setting (settings, path)->label);
  g_autofree char *verb = g_strdup_printf (_ ("Add to “%s”"), heading);
  g_autofree char *removal = g_strdup_printf ("draft.remove('%s')", path);
  gboolean is_map = g_strv_length (parts) % 2 == 1;
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = rv_ellipsizing_label_new (heading, is_map ? "heading dim-label" : NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "selectable", !is_map,
                                 "activatable", !is_map, NULL);

  g_object_set_data_full (G_OBJECT (row), "path", g_strdup (path), g_free);
  gtk_widget_set_margin_start (box, INDENT * (((int) g_strv_length (parts) - 1) / 2));
  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (GTK_BOX (box), label);
  if (is_map)
    {
      gtk_box_append (GTK_BOX (box), rv_setting_button_new ("draft.add", path, verb));
      return row;
    }

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-error-symbolic", "css-classes",
                                (const char *[]){ "error", NULL }, NULL));
  rv_widget_set_label (gtk_widget_get_last_child (box), _ ("Has a problem"));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "draft.show");
  rv_widget_add_key (row, "Delete", removal);
  return row;
}

static const char *
get_path_at (GtkListBox *list, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (list, index);

  return row != NULL ? g_object_get_data (G_OBJECT (row), "path") : NULL;
}

void
rv_part_list_update (GtkListBox *list, RvSettingValues *values, const char *map,
                     const char *selected)
{
  JsonObject *settings = rv_setting_values_get_root (values);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  list_paths (settings, map, paths);
  for (int i = 0; i < (int) paths->len || get_path_at (list, i) != NULL; i++)
    {
      const char *path = i < (int) paths->len ? paths->pdata[i] : NULL;
      GtkListBoxRow *row;
      GtkWidget *box;

      while (get_path_at (list, i) != NULL &&
             (path == NULL ||
              !g_ptr_array_find_with_equal_func (paths, get_path_at (list, i), g_str_equal, NULL)))
        gtk_list_box_remove (list, GTK_WIDGET (gtk_list_box_get_row_at_index (list, i)));
      if (path == NULL)
        break;
      if (g_strcmp0 (get_path_at (list, i), path) != 0)
        gtk_list_box_insert (list, row_new (settings, path), i);

      row = gtk_list_box_get_row_at_index (list, i);
      box = gtk_list_box_row_get_child (row);
      if (!gtk_list_box_row_get_selectable (row))
        continue;

      gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)),
                          rv_path_get_title (settings, path));
      gtk_widget_set_visible (gtk_widget_get_last_child (box),
                              rv_setting_values_get_problem (values, path) != NULL);
      if (g_str_equal (path, selected))
        gtk_list_box_select_row (list, row);
    }
}
