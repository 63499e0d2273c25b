/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-review-panels.h"

struct _RvReviewPanels
{
  RvReviewPanelWidgets widgets;

  gboolean has_transaction;
  gboolean is_welcoming;
  gboolean wants_record;
  gboolean is_narrow;
  gboolean had_queue; /* whether the queue was shown before the window became narrow */
  gboolean is_updating;
};

static void
update (RvReviewPanels *self)
{
  gboolean has_record = self->wants_record && self->has_transaction;
  gboolean has_queue =
      gtk_toggle_button_get_active (self->widgets.queue_button) && !self->is_welcoming;
  gboolean on_comments = rv_record_panel_get_view (self->widgets.record) == RV_RECORD_VIEW_COMMENTS;

  gtk_widget_set_visible (GTK_WIDGET (self->widgets.record), has_record);
  gtk_widget_set_visible (GTK_WIDGET (self->widgets.queue), has_queue);
  gtk_widget_set_visible (
      GTK_WIDGET (self->widgets.sidebar),
      has_queue || (has_record && gtk_paned_get_end_child (self->widgets.sidebar) != NULL));

  self->is_updating = TRUE;
  gtk_toggle_button_set_active (self->widgets.comments_button, has_record && on_comments);
  gtk_toggle_button_set_active (self->widgets.activity_button, has_record && !on_comments);
  gtk_widget_set_sensitive (GTK_WIDGET (self->widgets.comments_button), self->has_transaction);
  gtk_widget_set_sensitive (GTK_WIDGET (self->widgets.activity_button), self->has_transaction);
  gtk_widget_set_sensitive (GTK_WIDGET (self->widgets.queue_button), !self->is_welcoming);
  self->is_updating = FALSE;
}

void
rv_review_panels_open_record (RvReviewPanels *self, RvRecordView view)
{
  self->wants_record = TRUE;
  if (view == RV_RECORD_VIEW_RUN)
    rv_record_panel_show_run (self->widgets.record, 0);
  else
    rv_record_panel_set_view (self->widgets.record, view);
  update (self);
}

static void
on_record_toggled (RvReviewPanels *self, GtkToggleButton *button)
{
  if (self->is_updating)
    return;

  self->wants_record = FALSE;
  if (gtk_toggle_button_get_active (button))
    rv_review_panels_open_record (self, button == self->widgets.comments_button
                                            ? RV_RECORD_VIEW_COMMENTS
                                            : RV_RECORD_VIEW_ACTIVITY);
  else
    update (self);
}

RvReviewPanels *
rv_review_panels_new (const RvReviewPanelWidgets *widgets)
{
  RvReviewPanels *self = g_new0 (RvReviewPanels, 1);

  self->widgets = *widgets;
  g_signal_connect_swapped (widgets->record, "view-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (widgets->queue_button, "toggled", G_CALLBACK (update), self);
  g_signal_connect_swapped (widgets->comments_button, "toggled", G_CALLBACK (on_record_toggled),
                            self);
  g_signal_connect_swapped (widgets->activity_button, "toggled", G_CALLBACK (on_record_toggled),
                            self);
  update (self);
  return self;
}

void
rv_review_panels_free (RvReviewPanels *self)
{
  g_signal_handlers_disconnect_by_data (self->widgets.record, self);
  g_signal_handlers_disconnect_by_data (self->widgets.queue_button, self);
  g_signal_handlers_disconnect_by_data (self->widgets.comments_button, self);
  g_signal_handlers_disconnect_by_data (self->widgets.activity_button, self);
  g_free (self);
}

void
rv_review_panels_set_content (RvReviewPanels *self, gboolean has_transaction, gboolean is_welcoming)
{
  self->has_transaction = has_transaction;
  self->is_welcoming = is_welcoming;
  update (self);
}

void
rv_review_panels_show_queue (RvReviewPanels *self, gboolean visible)
{
  gtk_toggle_button_set_active (self->widgets.queue_button, visible);
}

gboolean
rv_review_panels_wants_queue (RvReviewPanels *self)
{
  return self->is_narrow ? self->had_queue
                         : gtk_toggle_button_get_active (self->widgets.queue_button);
}

void
rv_review_panels_set_narrow (RvReviewPanels *self, gboolean narrow)
{
  gboolean has_queue = gtk_toggle_button_get_active (self->widgets.queue_button);

  if (self->is_narrow == narrow)
    return;

  self->is_narrow = narrow;
  self->wants_record &= !narrow;
  rv_review_panels_show_queue (self, !narrow && (has_queue || self->had_queue));
  self->had_queue = has_queue;
  update (self);
}

gboolean
rv_review_panels_is_narrow (RvReviewPanels *self)
{
  return self->is_narrow;
}

void
rv_review_panels_set_wide (RvReviewPanels *self, gboolean wide)
{
  GtkPaned *home = wide ? self->widgets.main_pane : self->widgets.sidebar;

  if (gtk_paned_get_end_child (home) != NULL)
    return;

  gtk_paned_set_end_child (wide ? self->widgets.sidebar : self->widgets.main_pane, NULL);
  gtk_paned_set_end_child (home, GTK_WIDGET (self->widgets.record));
  update (self);
}
