/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-assistant-pane.h"

#include "ui/assistant/rv-assistant-panel.h"
#include "ui/rv-widgets.h"

/* Spare pixels beside the panel, so that the window can still be dragged narrower. */
#define SLACK 24

/* The window owns all of these. */
struct _RvAssistantPane
{
  RvProjectTasks *tasks;
  AdwViewStack *views;
  GtkToggleButton *button;
  AdwClamp *holder;
};

static int
get_least_width (gpointer widget)
{
  int width;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  return width;
}

/* The panel goes beside the view if both fit, and otherwise floats over it. */
void
rv_assistant_pane_place (RvAssistantPane *self)
{
  GtkWidget *views = GTK_WIDGET (self->views);
  GtkWidget *holder = GTK_WIDGET (self->holder);
  const char *view = adw_view_stack_get_visible_child_name (self->views);
  gboolean is_offered = g_strcmp0 (view, "knowledge") == 0 || g_strcmp0 (view, "workflow") == 0;
  gboolean fits;
  int width; /* 0 while the panel is hidden */

  gtk_widget_set_visible (GTK_WIDGET (self->button), is_offered);
  gtk_widget_set_visible (holder, is_offered && gtk_toggle_button_get_active (self->button));

  width = get_least_width (holder);
  fits =
      width == 0 || get_least_width (views) - gtk_widget_get_margin_end (views) + width + SLACK <=
                        gtk_widget_get_width (gtk_widget_get_parent (views));
  gtk_widget_set_margin_end (views, fits ? width : 0);
  rv_widget_set_class (holder, "floating", !fits);
}

static void
on_toggled (RvAssistantPane *self)
{
  if (adw_clamp_get_child (self->holder) == NULL)
    adw_clamp_set_child (self->holder, rv_assistant_panel_new (self->tasks));

  rv_assistant_pane_place (self);
  if (gtk_toggle_button_get_active (self->button))
    gtk_widget_grab_focus (adw_clamp_get_child (self->holder));
}

static void
ask (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvAssistantPane *self = user_data;

  gtk_toggle_button_set_active (self->button, TRUE);
  rv_assistant_panel_ask (RV_ASSISTANT_PANEL (adw_clamp_get_child (self->holder)),
                          g_variant_get_string (parameter, NULL));
}

RvAssistantPane *
rv_assistant_pane_new (RvWindow *window, AdwViewStack *views, GtkToggleButton *button,
                       AdwClamp *holder)
{
  static const GActionEntry actions[] = {
    { "ask", ask, "s" },
  };
  RvAssistantPane *self = g_new (RvAssistantPane, 1);

  *self = (RvAssistantPane){ rv_window_get_tasks (window), views, button, holder };
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_toggled), self);
  rv_assistant_pane_place (self);
  return self;
}

void
rv_assistant_pane_free (RvAssistantPane *self)
{
  g_signal_handlers_disconnect_by_data (self->button, self);
  g_free (self);
}
