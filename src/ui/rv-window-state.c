/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

/* The panes of the Review view, the desk's among them, in an order that stays the same. */
static void
collect_panes (GtkWidget *widget, GPtrArray *panes)
{
  if (GTK_IS_PANED (widget))
    g_ptr_array_add (panes, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (!RV_IS_RECORD_PANEL (child))
      collect_panes (child, panes);
}

static GPtrArray *
list_panes (RvWindow *self)
{
  GPtrArray *panes = g_ptr_array_new ();

  collect_panes (adw_view_stack_get_child_by_name (self->views, "review"), panes);
  return panes;
}

static int
get_widest_monitor (RvWindow *self)
{
  GListModel *monitors = gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (self)));
  int widest = 0;

  for (guint i = 0; i < g_list_model_get_n_items (monitors); i++)
    {
      g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
      GdkRectangle area;

      gdk_monitor_get_geometry (monitor, &area);
      widest = MAX (widest, area.width);
    }
  return widest > 0 ? widest : G_MAXINT;
}

void
rv_window_restore_state (RvWindow *self)
{
  g_autoptr (GVariant) stored = g_settings_get_value (self->settings, "pane-positions");
  g_autoptr (GPtrArray) panes = list_panes (self);
  gsize n_positions;
  const gint32 *positions = g_variant_get_fixed_array (stored, &n_positions, sizeof (gint32));
  int width;
  int height;

  g_settings_get (self->settings, "window-size", "(ii)", &width, &height);
  g_object_set (self, "default-width", width, "default-height", height, "maximized",
                g_settings_get_boolean (self->settings, "window-maximized"), NULL);
  gtk_toggle_button_set_active (self->queue_button,
                                g_settings_get_boolean (self->settings, "show-queue"));

  /* Before the first layout, in which the sidebar would widen the window. */
  rv_window_fold_for_width (self, MIN (width, get_widest_monitor (self)));

  for (guint i = 0; n_positions == panes->len && i < panes->len; i++)
    if (positions[i] >= 0)
      gtk_paned_set_position (panes->pdata[i], positions[i]);
}

static void
remember (RvWindow *self, const char *key, GVariant *value)
{
  g_autoptr (GVariant) present = g_variant_ref_sink (value);
  g_autoptr (GVariant) stored = g_settings_get_value (self->settings, key);

  if (!g_variant_equal (present, stored))
    g_settings_set_value (self->settings, key, present);
}

void
rv_window_save_state (RvWindow *self)
{
  g_autoptr (GPtrArray) panes = list_panes (self);
  GVariantBuilder positions;
  int width;
  int height;

  g_variant_builder_init (&positions, G_VARIANT_TYPE ("ai"));
  for (guint i = 0; i < panes->len; i++)
    {
      gboolean is_set;

      g_object_get (panes->pdata[i], "position-set", &is_set, NULL);
      g_variant_builder_add (&positions, "i",
                             is_set ? gtk_paned_get_position (panes->pdata[i]) : -1);
    }

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  remember (self, "window-size", g_variant_new ("(ii)", width, height));
  remember (self, "window-maximized",
            g_variant_new_boolean (gtk_window_is_maximized (GTK_WINDOW (self))));
  remember (self, "pane-positions", g_variant_builder_end (&positions));
  remember (self, "show-queue",
            g_variant_new_boolean (self->is_narrow
                                       ? self->had_queue
                                       : gtk_toggle_button_get_active (self->queue_button)));
}
