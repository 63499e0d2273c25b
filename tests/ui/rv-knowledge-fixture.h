/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rv-window-fixture.h"

#include "store/rv-app-settings.h"
#include "store/rv-lessons.h"

G_BEGIN_DECLS

#define wait_for_no_text(f, text) wait_until (find_text ((f)->window, text) == NULL)

static inline void
open_knowledge_sized (Fixture *f, const char *part, int width, int height)
{
  g_autoptr (GSettings) settings = rv_app_settings_new ();

  g_settings_set (settings, "window-size", "(ii)", width, height);
  open_window (f);
  wait_until (rv_workspace_is_open (rv_window_get_workspace (RV_WINDOW (f->window))));
  gtk_widget_activate_action (f->window, "win.open-lessons", "s", "agent");
  wait_for_frames (f->window);
  click (f->window, part);
  wait_for_frames (f->window);
}

/* $REVIEWER_TEST_SMALL asks for the window of a small screen. */
static inline void
open_knowledge (Fixture *f, const char *part)
{
  gboolean small = g_getenv ("REVIEWER_TEST_SMALL") != NULL;

  open_knowledge_sized (f, part, small ? 1024 : 1280, small ? 600 : 860);
}

static inline void
set_locked (gboolean locked)
{
  g_autoptr (GSettings) settings = rv_app_settings_new ();

  g_settings_set_boolean (settings, "lock-configuring", locked);
}

static inline void
search_for (Fixture *f, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (find_by_type (f->window, GTK_TYPE_SEARCH_ENTRY)), text);
}

/* A button that has an icon and no label. */
static inline GtkWidget *
find_by_tooltip (Fixture *f, const char *text)
{
  for (GtkWidget *widget = f->window; widget != NULL; widget = next_widget (f->window, widget))
    if (gtk_widget_get_mapped (widget) &&
        g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) == 0)
      return widget;
  g_error ("Nothing has the tooltip “%s”", text);
}

static inline gboolean
can_press (Fixture *f, const char *text)
{
  return gtk_widget_is_sensitive (find_holder (f->window, GTK_TYPE_BUTTON, text));
}

/* As the agent of @step, which a test can be without a transaction. */
static inline void
teach (Fixture *f, const char *step, const char *name, const char *parts)
{
  g_autofree char *json = rv_test_requote (parts);
  g_autoptr (JsonObject) object = rv_json_parse_object (json, -1, NULL);
  g_autoptr (GError) error = NULL;

  rv_lessons_write (f->project->project, step, name, object,
                    &(RvLessonEditor){ { RV_SOURCE_AGENT, "Agent Review" } }, &error);
  g_assert_no_error (error);
}

G_END_DECLS
