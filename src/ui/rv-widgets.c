/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-widgets.h"

static GtkWidget *
label_new (const char *text, const char *classes)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  g_auto (GStrv) names = g_strsplit (classes != NULL ? classes : "", " ", -1);

  gtk_widget_set_css_classes (label, (const char **) names);
  return label;
}

GtkWidget *
rv_wrapping_label_new (const char *text, const char *classes)
{
  GtkWidget *label = label_new (text, classes);

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  return label;
}

GtkWidget *
rv_ellipsizing_label_new (const char *text, const char *classes)
{
  GtkWidget *label = label_new (text, classes);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
  return label;
}

void
rv_label_show_text (GtkWidget *label, const char *text)
{
  gtk_label_set_text (GTK_LABEL (label), text != NULL ? text : "");
  gtk_widget_set_visible (label, text != NULL && *text != '\0');
}

void
rv_widget_set_class (GtkWidget *widget, const char *name, gboolean wanted)
{
  if (wanted)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

void
rv_widget_set_label (GtkWidget *widget, const char *accessible_name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  accessible_name, -1);
}

/* An unchanged tooltip is not set again, because GTK asks the display for the pointer's position
 * each time. */
void
rv_widget_set_tooltip (GtkWidget *widget, const char *text)
{
  if (g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) != 0)
    gtk_widget_set_tooltip_text (widget, text);
}

void
rv_widget_remove_children (GtkWidget *box)
{
  while (gtk_widget_get_first_child (box) != NULL)
    gtk_box_remove (GTK_BOX (box), gtk_widget_get_first_child (box));
}

GtkShortcut *
rv_shortcut_new (const char *trigger, const char *detailed_action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  GtkShortcut *shortcut;

  g_action_parse_detailed_name (detailed_action, &name, &target, NULL);
  shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger), gtk_named_action_new (name));
  gtk_shortcut_set_arguments (shortcut, target);
  return shortcut;
}

void
rv_widget_add_key (GtkWidget *widget, const char *trigger, const char *action)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (keys),
                                        rv_shortcut_new (trigger, action));
  gtk_widget_add_controller (widget, keys);
}

void
rv_adjustment_reveal (GtkAdjustment *adjustment, double start, double length)
{
  double lowest = start + length - gtk_adjustment_get_page_size (adjustment);
  double value = MAX (gtk_adjustment_get_value (adjustment), lowest);

  gtk_adjustment_set_value (adjustment, MIN (value, start));
}

GtkWidget *
rv_widget_find (GtkWidget *widget, GType type)
{
  GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = rv_widget_find (child, type);
  return found;
}

void
rv_places_resize (GtkStringList *places, guint length)
{
  guint present = g_list_model_get_n_items (G_LIST_MODEL (places));
  guint kept = MIN (present, length);
  g_autofree const char **blanks = g_new0 (const char *, length - kept + 1);

  for (guint i = 0; i < length - kept; i++)
    blanks[i] = "";
  gtk_string_list_splice (places, kept, present - kept, blanks);
}

void
rv_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}
