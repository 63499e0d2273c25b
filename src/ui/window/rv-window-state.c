/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-window-state.h"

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
list_panes (RvReviewView *review)
{
  GPtrArray *panes = g_ptr_array_new ();

  collect_panes (GTK_WIDGET (review), panes);
  return panes;
}

static int
get_widest_monitor (GtkWindow *window)
{
  GListModel *monitors = gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (window)));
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

int
rv_window_state_restore (GtkWindow *window, RvReviewView *review, GSettings *settings)
{
  g_autoptr (GVariant) stored = g_settings_get_value (settings, "pane-positions");
  g_autoptr (GPtrArray) panes = list_panes (review);
  gsize n_positions;
  const gint32 *positions = g_variant_get_fixed_array (stored, &n_positions, sizeof (gint32));
  int width;
  int height;

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  g_object_set (window, "default-width", width, "default-height", height, "maximized",
                g_settings_get_boolean (settings, "window-maximized"), NULL);
  rv_review_panels_show_queue (rv_review_view_get_panels (review),
                               g_settings_get_boolean (settings, "show-queue"));

  for (guint i = 0; n_positions == panes->len && i < panes->len; i++)
    if (positions[i] >= 0)
      gtk_paned_set_position (panes->pdata[i], positions[i]);
  return MIN (width, get_widest_monitor (window));
}

static void
remember (GSettings *settings, const char *key, GVariant *value)
{
  g_autoptr (GVariant) present = g_variant_ref_sink (value);
  g_autoptr (GVariant) stored = g_settings_get_value (settings, key);

  if (!g_variant_equal (present, stored))
    g_settings_set_value (settings, key, present);
}

void
rv_window_state_save (GtkWindow *window, RvReviewView *review, GSettings *settings)
{
  g_autoptr (GPtrArray) panes = list_panes (review);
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

  gtk_window_get_default_size (window, &width, &height);
  remember (settings, "window-size", g_variant_new ("(ii)", width, height));
  remember (settings, "window-maximized", g_variant_new_boolean (gtk_window_is_maximized (window)));
  remember (settings, "pane-positions", g_variant_builder_end (&positions));
  remember (
      settings, "show-queue",
      g_variant_new_boolean (rv_review_panels_wants_queue (rv_review_view_get_panels (review))));
}
