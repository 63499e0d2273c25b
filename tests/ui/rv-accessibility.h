/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* GTK 4.8 tells a screen reader a widget's type when it has no name, so this asks the widgets. */

/* Later versions derive more names, and give stock widgets focusable parts that are not ours. */
#define IS_STRICT_GTK (gtk_get_minor_version () < 10)

static inline gboolean
shows_words (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    return *gtk_label_get_text (GTK_LABEL (widget)) != '\0';

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child) && shows_words (child))
      return TRUE;
  return FALSE;
}

static inline gboolean
is_labelled (GtkWidget *widget)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (widget);
  g_autofree char *difference = NULL;

  /* A button is labelled by its own child, even if that is an icon. */
  if (!GTK_IS_BUTTON (widget) && !GTK_IS_MENU_BUTTON (widget) &&
      gtk_test_accessible_has_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY))
    return TRUE;
  if (!gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return FALSE;

  difference = gtk_test_accessible_check_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "");
  return difference != NULL;
}

/* What is inside a stock control goes by that control's name. */
static inline GtkWidget *
get_control (GtkWidget *widget)
{
  GType wholes[] = { GTK_TYPE_SPIN_BUTTON,  GTK_TYPE_ENTRY,        GTK_TYPE_PASSWORD_ENTRY,
                     GTK_TYPE_SEARCH_ENTRY, ADW_TYPE_SPLIT_BUTTON, GTK_TYPE_MENU_BUTTON,
                     GTK_TYPE_DROP_DOWN };

  if (GTK_IS_COLUMN_VIEW (gtk_widget_get_parent (widget)))
    return gtk_widget_get_parent (widget);

  for (gsize i = 0; i < G_N_ELEMENTS (wholes); i++)
    {
      GtkWidget *whole = gtk_widget_get_ancestor (widget, wholes[i]);

      if (whole != NULL && gtk_widget_get_native (whole) == gtk_widget_get_native (widget))
        return whole;
    }
  if (gtk_widget_get_ancestor (widget, ADW_TYPE_PASSWORD_ENTRY_ROW) != NULL)
    return gtk_widget_get_ancestor (widget, ADW_TYPE_PASSWORD_ENTRY_ROW);
  if (g_str_equal (gtk_widget_get_css_name (gtk_widget_get_parent (widget)), "toast"))
    return gtk_widget_get_parent (widget);
  return GTK_IS_TEXT (widget) && gtk_widget_get_ancestor (widget, ADW_TYPE_ENTRY_ROW) != NULL
             ? gtk_widget_get_ancestor (widget, ADW_TYPE_ENTRY_ROW)
             : widget;
}

static inline gboolean
has_name (GtkWidget *control)
{
  gboolean is_named_by_content =
      GTK_IS_BUTTON (control) || GTK_IS_CHECK_BUTTON (control) || GTK_IS_MENU_BUTTON (control) ||
      ADW_IS_SPLIT_BUTTON (control) || GTK_IS_EXPANDER (control) || GTK_IS_LABEL (control) ||
      GTK_IS_LIST_BOX_ROW (control) || GTK_IS_FLOW_BOX_CHILD (control) ||
      g_strv_contains ((const char *[]){ "row", "cell", "child", "modelbutton", "toast", NULL },
                       gtk_widget_get_css_name (control));

  return is_labelled (control) || (is_named_by_content && shows_words (control));
}

/* A container takes the keyboard only to scroll, or to hand it on. */
static inline gboolean
takes_keyboard (GtkWidget *widget)
{
  return gtk_widget_get_mapped (widget) && gtk_widget_get_focusable (widget) &&
         gtk_widget_get_can_focus (widget) && !GTK_IS_SCROLLED_WINDOW (widget) &&
         !GTK_IS_PANED (widget) && !GTK_IS_POPOVER (widget) && !GTK_IS_LIST_BOX (widget) &&
         !GTK_IS_FLOW_BOX (widget) && !GTK_IS_ROOT (widget) &&
         strstr (G_OBJECT_TYPE_NAME (widget), "Dialog") == NULL &&
         gtk_widget_get_ancestor (widget, GTK_TYPE_WINDOW_CONTROLS) == NULL;
}

static inline char *
describe_place (GtkWidget *widget)
{
  GString *text = g_string_new (G_OBJECT_TYPE_NAME (widget));

  for (int depth = 0; (widget = gtk_widget_get_parent (widget)) != NULL; depth++)
    if (depth < 2 || g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Rv"))
      g_string_append_printf (text, " in %s", G_OBJECT_TYPE_NAME (widget));
  return g_string_free (text, FALSE);
}

/* Fails the test for each control under @widget that has no accessible name. Returns how many
 * controls there are. */
static inline guint
check_names (GtkWidget *widget, const char *screen)
{
  guint n = takes_keyboard (widget);

  if (n > 0 && IS_STRICT_GTK && !has_name (get_control (widget)))
    {
      g_autofree char *place = describe_place (get_control (widget));

      g_test_message ("No accessible name on “%s”: %s", screen, place);
      g_test_fail ();
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    n += check_names (child, screen);
  return n;
}
