/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-fix-list.h"

#include "review/rv-fixes.h"
#include "ui/rv-spelling.h"
#include "ui/rv-widgets.h"

static GtkWidget *
fix_button_new (const RvFix *fix, guint index)
{
  g_autofree char *heading = rv_spell_message (fix->title);
  g_autofree char *detail = rv_spell_message (fix->detail);
  g_autofree char *key = gtk_accelerator_get_label (GDK_KEY_1 + index, GDK_ALT_MASK);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 9, NULL);
  GtkWidget *title = rv_wrapping_label_new (heading, "heading");
  GtkWidget *cap = g_object_new (GTK_TYPE_LABEL, "label", key, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", grid, "focus-on-click", FALSE, NULL);

  gtk_widget_set_hexpand (title, TRUE);
  gtk_widget_add_css_class (cap, "key");
  gtk_grid_attach (GTK_GRID (grid), title, 0, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), cap, 1, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), rv_wrapping_label_new (detail, "caption"), 0, 1, 2, 1);

  gtk_widget_add_css_class (button, "fix");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "desk.take-fix");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, detail,
                                  GTK_ACCESSIBLE_PROPERTY_KEY_SHORTCUTS, key, -1);
  return button;
}

void
rv_fix_list_fill (GtkWidget *box, GPtrArray *fixes)
{
  rv_widget_remove_children (box);
  for (guint i = 0; fixes != NULL && i < fixes->len; i++)
    gtk_box_append (GTK_BOX (box), fix_button_new (fixes->pdata[i], i));
  gtk_widget_set_visible (box, fixes != NULL && fixes->len > 0);
}
