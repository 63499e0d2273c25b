/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Small helpers for stock GTK widgets. */

/* Start-aligned labels of plain text. @classes is NULL, or style classes separated by spaces. */
GtkWidget *rv_wrapping_label_new (const char *text, const char *classes);
GtkWidget *rv_ellipsizing_label_new (const char *text, const char *classes);

/* Hides the label when @text is NULL or empty. */
void rv_label_show_text (GtkWidget *label, const char *text);

void rv_widget_set_class (GtkWidget *widget, const char *name, gboolean wanted);
void rv_widget_set_label (GtkWidget *widget, const char *accessible_name);
void rv_widget_set_tooltip (GtkWidget *widget, const char *text);
void rv_widget_remove_children (GtkWidget *box);

GtkShortcut *rv_shortcut_new (const char *trigger, const char *detailed_action);
void rv_widget_add_key (GtkWidget *widget, const char *trigger, const char *action);

/* An underscore in @text is shown as it is, not taken for a mnemonic. */
void rv_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target);

/* Makes @places contain @length blank items, for a list whose rows are looked up by position. */
void rv_places_resize (GtkStringList *places, guint length);

/* Scrolls just enough to bring @length pixels from @start into view, and ends any scrolling that is
 * under way. */
void rv_adjustment_reveal (GtkAdjustment *adjustment, double start, double length);

/* Returns @widget if it is of @type, or else its first descendant that is. */
GtkWidget *rv_widget_find (GtkWidget *widget, GType type);

G_END_DECLS
