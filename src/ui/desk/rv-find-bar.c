/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-find-bar.h"

#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

struct _RvFindBar
{
  GtkBox parent_instance;

  GtkWidget *entry;
  GtkWidget *count;

  RvWorkspace *workspace;
  RvPageView *pages;
  int document;
  GArray *matches; /* nullable */
  guint current;
};

G_DEFINE_FINAL_TYPE (RvFindBar, rv_find_bar, GTK_TYPE_BOX)

static guint closed_signal;

static void
show_match (RvFindBar *self)
{
  guint n_matches = self->matches->len;
  g_autofree char *count = n_matches > 0
                               ? g_strdup_printf (_ ("%u of %u"), self->current + 1, n_matches)
                               : g_strdup (_ ("Not found"));
  gboolean has_text = *gtk_editable_get_text (GTK_EDITABLE (self->entry)) != '\0';

  rv_label_show_text (self->count, has_text ? count : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  has_text ? count : "", -1);
  rv_page_view_light (self->pages, n_matches > 0
                                       ? g_array_index (self->matches, RvPlace, self->current)
                                       : (RvPlace){ 0 });
}

static void
on_found (RvFindBar *self, GArray *matches)
{
  g_clear_pointer (&self->matches, g_array_unref);
  self->matches = g_array_ref (matches);
  self->current = 0;
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    show_match (self);
}

static void
search (RvFindBar *self)
{
  g_clear_pointer (&self->matches, g_array_unref);
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    rv_lookups_find (rv_workspace_get_lookups (self->workspace), self->document,
                     gtk_editable_get_text (GTK_EDITABLE (self->entry)));
}

static void
step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvFindBar *self = RV_FIND_BAR (widget);

  if (self->matches == NULL || self->matches->len == 0)
    return;

  self->current += g_str_equal (action, "find.next") ? 1 : self->matches->len - 1;
  self->current %= self->matches->len;
  show_match (self);
}

static void
on_activate (GtkWidget *widget)
{
  step (widget, "find.next", NULL);
}

static void
leave (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_signal_emit (widget, closed_signal, 0);
  gtk_widget_set_visible (widget, FALSE);
}

static void
on_stop (GtkWidget *widget)
{
  leave (widget, NULL, NULL);
}

static void
rv_find_bar_dispose (GObject *object)
{
  RvFindBar *self = RV_FIND_BAR (object);

  g_clear_object (&self->workspace);
  g_clear_pointer (&self->matches, g_array_unref);

  G_OBJECT_CLASS (rv_find_bar_parent_class)->dispose (object);
}

static void
rv_find_bar_class_init (RvFindBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_find_bar_dispose;

  closed_signal = g_signal_new ("closed", RV_TYPE_FIND_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "findbar");
  gtk_widget_class_install_action (widget_class, "find.next", NULL, step);
  gtk_widget_class_install_action (widget_class, "find.previous", NULL, step);
  gtk_widget_class_install_action (widget_class, "find.close", NULL, leave);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK,
                                       "find.previous", NULL);
}

static void
add_button (RvFindBar *self, const char *icon, const char *title, const char *action)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE, "focus-on-click", FALSE,
                    "tooltip-text", title, "action-name", action, NULL);

  rv_widget_set_label (button, title);
  gtk_box_append (GTK_BOX (self), button);
}

static void
rv_find_bar_init (RvFindBar *self)
{
  self->entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "hexpand", TRUE, "placeholder-text",
                              _ ("Find on the pages"), NULL);
  self->count = rv_ellipsizing_label_new (NULL, "caption numeric");
  rv_widget_set_label (self->entry, _ ("Find on the pages"));
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (search), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (on_stop), self);

  gtk_box_append (GTK_BOX (self), self->entry);
  gtk_box_append (GTK_BOX (self), self->count);
  add_button (self, "go-up-symbolic", _ ("Previous Match"), "find.previous");
  add_button (self, "go-down-symbolic", _ ("Next Match"), "find.next");
  add_button (self, "window-close-symbolic", _ ("Stop Finding"), "find.close");
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
rv_find_bar_connect (RvFindBar *self, RvWorkspace *workspace, RvPageView *pages)
{
  g_return_if_fail (RV_IS_FIND_BAR (self));

  self->workspace = g_object_ref (workspace);
  self->pages = pages;
  g_signal_connect_object (rv_workspace_get_lookups (workspace), "found", G_CALLBACK (on_found),
                           self, G_CONNECT_SWAPPED);
}

void
rv_find_bar_open (RvFindBar *self)
{
  g_return_if_fail (RV_IS_FIND_BAR (self));

  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
  search (self);
}

void
rv_find_bar_set_document (RvFindBar *self, int number)
{
  g_return_if_fail (RV_IS_FIND_BAR (self));

  if (self->document == number)
    return;

  self->document = number;
  search (self);
}
