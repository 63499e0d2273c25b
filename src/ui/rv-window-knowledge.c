/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/assistant/rv-assistant-panel.h"
#include "ui/catalogs/rv-catalogs-view.h"
#include "ui/lessons/rv-lessons-view.h"
#include "ui/lessons/rv-memory-view.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

/* The Knowledge view, which holds Lessons, Memory and Catalogs, and the Assistant beside it. */

/* Room to spare beside the panel, so that the window can be dragged narrower. */
#define SLACK 24

static gpointer
get_part (RvWindow *self, const char *name)
{
  return gtk_stack_get_child_by_name (self->knowledge, name);
}

static int
get_least_width (gpointer widget)
{
  int width;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  return width;
}

/* The panel lies over a view that cannot make room for it. */
void
rv_window_place_assistant (RvWindow *self)
{
  GtkWidget *views = GTK_WIDGET (self->views);
  GtkWidget *holder = GTK_WIDGET (self->assistant_holder);
  gboolean is_offered =
      rv_window_is_showing (self, "knowledge") || rv_window_is_showing (self, "workflow");
  gboolean fits;
  int width; /* 0 while the panel is hidden */

  gtk_widget_set_visible (GTK_WIDGET (self->assistant_button), is_offered);
  gtk_widget_set_visible (holder,
                          is_offered && gtk_toggle_button_get_active (self->assistant_button));

  width = get_least_width (holder);
  fits =
      width == 0 || get_least_width (views) - gtk_widget_get_margin_end (views) + width + SLACK <=
                        gtk_widget_get_width (gtk_widget_get_parent (views));
  gtk_widget_set_margin_end (views, fits ? width : 0);
  rv_widget_set_class (holder, "floating", !fits);
}

static void
on_assistant_toggled (RvWindow *self)
{
  if (adw_clamp_get_child (self->assistant_holder) == NULL)
    adw_clamp_set_child (self->assistant_holder, rv_assistant_panel_new (self->tasks));

  rv_window_place_assistant (self);
  if (gtk_toggle_button_get_active (self->assistant_button))
    gtk_widget_grab_focus (adw_clamp_get_child (self->assistant_holder));
}

static void
open_lessons (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);

  adw_view_stack_set_visible_child_name (self->views, "knowledge");
  rv_lessons_view_show_step (get_part (self, "lessons"), g_variant_get_string (parameter, NULL));
  gtk_stack_set_visible_child_name (self->knowledge, "lessons");
}

static void
ask (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);

  gtk_toggle_button_set_active (self->assistant_button, TRUE);
  rv_assistant_panel_ask (RV_ASSISTANT_PANEL (adw_clamp_get_child (self->assistant_holder)),
                          g_variant_get_string (parameter, NULL));
}

static void
ask_for_review (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);
  const char *step = rv_window_is_showing (self, "workflow")
                         ? rv_workflow_view_get_step (self->workflow)
                         : rv_lessons_view_get_step (get_part (self, "lessons"));
  g_autofree char *question =
      step != NULL ? g_strdup_printf (_ ("Have the work of the step “%s” reviewed."), step)
                   : g_strdup (_ ("Have the work of the Agent Review step reviewed."));

  gtk_widget_activate_action (widget, "win.ask", "s", question);
}

void
rv_window_install_knowledge_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.ask", "s", ask);
  gtk_widget_class_install_action (widget_class, "win.ask-for-review", NULL, ask_for_review);
  gtk_widget_class_install_action (widget_class, "win.open-lessons", "s", open_lessons);
}

gboolean
rv_window_drop_catalogs (RvWindow *self, const GSList *files)
{
  if (get_part (self, "catalogs") == NULL || !gtk_widget_get_mapped (get_part (self, "catalogs")))
    return FALSE;

  for (; files != NULL; files = files->next)
    rv_catalogs_view_import (get_part (self, "catalogs"), files->data);
  return TRUE;
}

gboolean
rv_window_has_unsaved_lesson (RvWindow *self)
{
  return get_part (self, "lessons") != NULL &&
         rv_lessons_view_has_unsaved (get_part (self, "lessons"));
}

static void
add_part (RvWindow *self, const char *name, const char *title, GtkWidget *view, GtkWidget *tools)
{
  gtk_stack_add_titled (self->knowledge, view, name, title);
  gtk_stack_add_named (self->knowledge_tools, tools, name);
}

static void
add_parts (RvWindow *self)
{
  RvProjectTasks *tasks = self->tasks;
  GtkWidget *lessons = rv_lessons_view_new (tasks, self->settings);
  GtkWidget *memory = rv_memory_view_new (tasks);
  GtkWidget *catalogs = rv_catalogs_view_new (tasks);

  add_part (self, "lessons", _ ("Lessons"), lessons,
            rv_lessons_view_get_tools (RV_LESSONS_VIEW (lessons)));
  add_part (self, "memory", _ ("Memory"), memory,
            rv_memory_view_get_tools (RV_MEMORY_VIEW (memory)));
  add_part (self, "catalogs", _ ("Catalogs"), catalogs,
            rv_catalogs_view_get_tools (RV_CATALOGS_VIEW (catalogs)));
  g_object_bind_property (self->knowledge, "visible-child-name", self->knowledge_tools,
                          "visible-child-name", G_BINDING_DEFAULT);
}

/* The parts are made when they are first wanted, so that the window opens sooner. */
static void
on_view_changed (RvWindow *self)
{
  if (rv_window_is_showing (self, "knowledge") && get_part (self, "lessons") == NULL)
    add_parts (self);
  rv_window_place_assistant (self);
}

void
rv_window_add_knowledge (RvWindow *self)
{
  g_signal_connect_swapped (self->assistant_button, "toggled", G_CALLBACK (on_assistant_toggled),
                            self);
  g_signal_connect_swapped (self->views, "notify::visible-child", G_CALLBACK (on_view_changed),
                            self);
  rv_window_place_assistant (self);
}
