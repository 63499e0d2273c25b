/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

/* Where the queue and the record go at each size of the window. */

/* From this width the record has a column of its own, and under this height the tables shrink. */
#define WIDE 1600
#define LOW 760

/* Under this width the sidebar would leave too little of the page. */
#define NARROW 1150

gboolean
rv_window_is_welcoming (RvWindow *self)
{
  return self->welcome != NULL && gtk_stack_get_visible_child (self->stack) == self->welcome;
}

void
rv_window_update_panels (RvWindow *self)
{
  gboolean has_record = self->wants_record && self->shown != 0;
  gboolean has_queue =
      gtk_toggle_button_get_active (self->queue_button) && !rv_window_is_welcoming (self);
  gboolean on_comments = rv_record_panel_get_view (self->record) == RV_RECORD_VIEW_COMMENTS;

  gtk_widget_set_visible (GTK_WIDGET (self->record), has_record);
  gtk_widget_set_visible (GTK_WIDGET (self->queue), has_queue);
  gtk_widget_set_visible (GTK_WIDGET (self->sidebar),
                          has_queue ||
                              (has_record && gtk_paned_get_end_child (self->sidebar) != NULL));

  self->syncing = TRUE;
  gtk_toggle_button_set_active (self->comments_button, has_record && on_comments);
  gtk_toggle_button_set_active (self->activity_button, has_record && !on_comments);
  gtk_widget_set_sensitive (GTK_WIDGET (self->comments_button), self->shown != 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->activity_button), self->shown != 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->queue_button), !rv_window_is_welcoming (self));
  self->syncing = FALSE;
}

void
rv_window_open_record (RvWindow *self, RvRecordView view)
{
  self->wants_record = TRUE;
  if (view == RV_RECORD_VIEW_RUN)
    rv_record_panel_show_run (self->record, 0);
  else
    rv_record_panel_set_view (self->record, view);
  rv_window_update_panels (self);
}

static void
on_record_toggled (RvWindow *self, GtkToggleButton *button)
{
  if (self->syncing)
    return;

  self->wants_record = FALSE;
  if (gtk_toggle_button_get_active (button))
    rv_window_open_record (self, button == self->comments_button ? RV_RECORD_VIEW_COMMENTS
                                                                 : RV_RECORD_VIEW_ACTIVITY);
  else
    rv_window_update_panels (self);
}

void
rv_window_fold_for_width (RvWindow *self, int width)
{
  gboolean has_queue = gtk_toggle_button_get_active (self->queue_button);
  gboolean narrow;
  double scale;
  int dpi;

  /* Large text needs more room, though the page does not. */
  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-xft-dpi", &dpi, NULL);
  scale = MAX (dpi / (96.0 * 1024), 1);
  narrow = width < NARROW * (1 + scale) / 2;
  adw_view_switcher_set_policy (ADW_VIEW_SWITCHER (self->switcher),
                                width < WIDE * scale ? ADW_VIEW_SWITCHER_POLICY_NARROW
                                                     : ADW_VIEW_SWITCHER_POLICY_WIDE);
  if (self->is_narrow == narrow)
    return;

  self->is_narrow = narrow;
  self->wants_record &= !narrow;
  gtk_toggle_button_set_active (self->queue_button, !narrow && (has_queue || self->had_queue));
  self->had_queue = has_queue;
  rv_window_update_panels (self);
}

static gboolean
adapt (gpointer user_data)
{
  RvWindow *self = user_data;
  gboolean wide = gtk_widget_get_width (GTK_WIDGET (self)) >= WIDE;
  GtkPaned *home = wide ? self->main_pane : self->sidebar;

  self->adapt_source = 0;
  rv_window_place_assistant (self);
  rv_window_fold_for_width (self, gtk_widget_get_width (GTK_WIDGET (self)));
  rv_desk_set_low (self->desk, gtk_widget_get_height (GTK_WIDGET (self)) < LOW);
  if (gtk_paned_get_end_child (home) == NULL)
    {
      gtk_paned_set_end_child (wide ? self->sidebar : self->main_pane, NULL);
      gtk_paned_set_end_child (home, GTK_WIDGET (self->record));
      rv_window_update_panels (self);
    }
  return G_SOURCE_REMOVE;
}

static void
rv_window_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  RvWindow *self = RV_WINDOW (widget);

  GTK_WIDGET_CLASS (g_type_class_peek_parent (G_OBJECT_GET_CLASS (self)))
      ->size_allocate (widget, width, height, baseline);

  /* Widgets must not be moved while they are being laid out. */
  if (self->adapt_source == 0)
    self->adapt_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, adapt, self, NULL);
}

void
rv_window_install_layout (GtkWidgetClass *widget_class)
{
  widget_class->size_allocate = rv_window_size_allocate;
  gtk_widget_class_bind_template_callback (widget_class, on_record_toggled);
  gtk_widget_class_bind_template_callback (widget_class, rv_window_update_panels);
}
