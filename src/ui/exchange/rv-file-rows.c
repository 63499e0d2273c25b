/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/exchange/rv-file-rows.h"

#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

AdwActionRow *
rv_file_row_add (GtkWidget *list, const char *title, const char *subtitle)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle, NULL);
  gtk_list_box_append (GTK_LIST_BOX (list), GTK_WIDGET (row));
  gtk_widget_set_visible (list, TRUE);
  return row;
}

void
rv_file_row_add_button (AdwActionRow *row, const char *label, const char *icon, const char *action,
                        GVariant *target)
{
  GtkWidget *button =
      icon != NULL ? gtk_button_new_from_icon_name (icon) : gtk_button_new_with_label (label);
  g_autofree char *name = g_strdup_printf (
      /* Translators: a button, and the file or transaction that it acts on */
      C_ ("button", "%s: %s"), label, adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));

  rv_widget_set_class (button, "flat", icon != NULL);
  rv_widget_set_label (button, name);
  gtk_widget_set_tooltip_text (button, icon != NULL ? label : NULL);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  adw_action_row_add_suffix (row, button);
}

void
rv_file_rows_clear (GtkWidget *list)
{
  while (gtk_widget_get_first_child (list) != NULL)
    gtk_list_box_remove (GTK_LIST_BOX (list), gtk_widget_get_first_child (list));
  gtk_widget_set_visible (list, FALSE);
}
