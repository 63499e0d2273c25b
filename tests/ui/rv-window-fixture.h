/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rv-ui-test.h"

#include "core/rv-json.h"
#include "support/rv-sample.h"
#include "ui/desk/rv-desk.h"
#include "ui/desk/rv-value-entry.h"
#include "ui/rv-application.h"

#include <glib/gstdio.h>

/* Edits of the sample invoice's extraction, and of its page. */
#define MISREAD_TOTAL "'total': '119.00'|'total': '118.00'"
#define OTHER_NUMBER "HT-1042|HT-2077"

/* A project, which the test reads on a connection of its own, and the real window on it. */
typedef struct
{
  RvFixture *project;
  GtkWidget *window;
} Fixture;

#define add_test(path, function)                                                                   \
  g_test_add (path, Fixture, NULL, fixture_set_up, function, fixture_tear_down)

#define wait_for_text(f, text) wait_until (find_text ((f)->window, text) != NULL)
#define wait_for_record(f, id, path, text)                                                         \
  wait_until (g_strcmp0 (rv_fixture_get ((f)->project, id, path), text) == 0)

static inline void
fixture_set_up (Fixture *f, gconstpointer data)
{
  g_autofree char *models =
      g_build_filename (g_get_user_config_dir (), "reviewer", "models.json", NULL);

  g_remove (models);
  f->project = rv_fixture_new ();
}

/* Fails if the window or its workspace outlives it. */
static inline void
close_window (Fixture *f)
{
  gpointer workspace = rv_window_get_workspace (RV_WINDOW (f->window));
  gpointer desk = find_by_type (f->window, RV_TYPE_DESK);

  g_object_add_weak_pointer (G_OBJECT (f->window), (gpointer *) &f->window);
  g_object_add_weak_pointer (workspace, &workspace);
  if (desk != NULL)
    g_object_add_weak_pointer (desk, &desk);
  gtk_window_close (GTK_WINDOW (f->window));
  wait_until (f->window == NULL && workspace == NULL && desk == NULL);
}

static inline void
fixture_tear_down (Fixture *f, gconstpointer data)
{
  if (f->window != NULL)
    close_window (f);
  rv_fixture_free (f->project);
}

static inline void
open_folder (Fixture *f, const char *dir, gboolean is_demo)
{
  f->window = GTK_WIDGET (
      rv_application_open_project (RV_APPLICATION (g_application_get_default ()), dir, is_demo));
  wait_for_frames (f->window);
}

static inline void
open_window (Fixture *f)
{
  open_folder (f, rv_project_get_dir (f->project->project), FALSE);
}

static inline GtkWidget *
find_other_window (Fixture *f)
{
  for (GList *l = gtk_application_get_windows (GTK_APPLICATION (g_application_get_default ()));
       l != NULL; l = l->next)
    if (RV_IS_WINDOW (l->data) && l->data != f->window)
      return l->data;
  return NULL;
}

/* With no agent in between, every issue reaches the person. */
static inline void
skip_agent (Fixture *f)
{
  rv_fixture_set (f->project, "steps.agent.enabled", "false");
}

static inline GtkWidget *
find_value (Fixture *f, const char *name)
{
  for (GtkWidget *widget = f->window; widget != NULL; widget = next_widget (f->window, widget))
    if (RV_IS_VALUE_ENTRY (widget) && gtk_widget_get_mapped (widget) &&
        g_strcmp0 (rv_value_entry_get_name (RV_VALUE_ENTRY (widget)), name) == 0)
      return widget;
  return NULL;
}

static inline const char *
read_value (Fixture *f, const char *name)
{
  GtkWidget *entry = find_value (f, name);

  return entry != NULL ? gtk_editable_get_text (GTK_EDITABLE (entry)) : "";
}

/* The name of the value that has the keyboard, or "". */
static inline const char *
focused_value (Fixture *f)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (f->window));
  GtkWidget *entry = focus != NULL ? gtk_widget_get_ancestor (focus, RV_TYPE_VALUE_ENTRY) : NULL;

  return entry != NULL ? rv_value_entry_get_name (RV_VALUE_ENTRY (entry)) : "";
}

static inline void
type_value (Fixture *f, const char *name, const char *text)
{
  wait_until (find_value (f, name) != NULL);
  gtk_widget_grab_focus (find_value (f, name));
  gtk_editable_set_text (GTK_EDITABLE (find_value (f, name)), text);
}

static inline void
press_enter (Fixture *f)
{
  g_signal_emit_by_name (gtk_window_get_focus (GTK_WINDOW (f->window)), "activate");
}

/* The button that reads just @text. */
static inline void
click (GtkWidget *top, const char *text)
{
  for (GtkWidget *widget = top; widget != NULL; widget = next_widget (top, widget))
    if (GTK_IS_LABEL (widget) && gtk_widget_get_mapped (widget) &&
        gtk_widget_get_ancestor (widget, GTK_TYPE_BUTTON) != NULL &&
        g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), text))
      {
        press (gtk_widget_get_ancestor (widget, GTK_TYPE_BUTTON), text);
        return;
      }
  g_error ("No button reads “%s”", text);
}

/* A dialog is a window of its own, or with a newer libadwaita a part of its parent. */
static inline GtkWidget *
find_dialog (const char *text)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *l = windows; l != NULL; l = l->next)
    {
      GtkWidget *widget = find_text (l->data, text);

      while (widget != NULL && strstr (G_OBJECT_TYPE_NAME (widget), "Dialog") == NULL)
        widget = gtk_widget_get_parent (widget);
      if (widget != NULL)
        return widget;
    }
  return NULL;
}

/* Returns the folder that holds all that the tests write. */
static inline char *
init_window_test (int *argc, char ***argv)
{
  char *folder = isolate_configuration ();
  RvApplication *application;

  g_setenv ("XDG_DATA_HOME", folder, TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("GSETTINGS_SCHEMA_DIR", BUILD_DIR "/data", TRUE);
  g_setenv ("GTK_A11Y", "test", TRUE);
  gtk_test_init (argc, argv, NULL);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);

  application = rv_application_new ();
  g_application_set_flags (G_APPLICATION (application), G_APPLICATION_NON_UNIQUE);
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  return folder;
}
