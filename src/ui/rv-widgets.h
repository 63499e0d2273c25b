/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Plain text at the start of its line. @classes is NULL, or style classes separated by spaces. */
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

/* An underscore in @text is no mnemonic. */
void rv_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target);

/* For a list whose rows are looked up by position: makes @places hold @length blank items. */
void rv_places_resize (GtkStringList *places, guint length);

/* Scrolls as little as brings the stretch into view, and ends any scrolling that is under way. */
void rv_adjustment_reveal (GtkAdjustment *adjustment, double start, double length);

/* @widget itself, or the first such widget in it. */
GtkWidget *rv_widget_find (GtkWidget *widget, GType type);

G_END_DECLS
