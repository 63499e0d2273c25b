/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/exchange/rv-watched-view.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-app-settings.h"
#include "store/rv-sandbox.h"
#include "store/rv-watched.h"
#include "ui/exchange/rv-file-rows.h"
#include "ui/rv-compat.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

struct _RvWatchedView
{
  AdwBin parent_instance;

  GtkWidget *settings_group;
  AdwActionRow *folder_row;
  GtkWidget *stop_button;
  GtkWidget *wait_row;
  GtkAdjustment *wait;
  GtkWidget *problem_label;
  GtkWidget *files_group;
  GtkWidget *list;

  GtkWidget *owner; /* outlives the dialog */
  GtkWidget *dialog;
  RvProjectTasks *tasks;
  char *folder;
  char *shown; /* what is on screen, as JSON text */
};

G_DEFINE_FINAL_TYPE (RvWatchedView, rv_watched_view, ADW_TYPE_BIN)

static void
add_row (RvWatchedView *self, JsonObject *file)
{
  const char *uri = rv_json_string (file, "uri");
  const char *name = rv_json_string (file, "name");
  const char *message = rv_json_string (file, "message");
  g_autofree char *prefix = g_strconcat (name, ": ", NULL);
  g_autofree char *text =
      message != NULL
          ? g_strdup (message + (g_str_has_prefix (message, prefix) ? strlen (prefix) : 0))
      : !json_object_has_member (file, "transaction")
          ? g_strdup (_ ("Imported, and deleted since."))
          : g_strdup_printf (_ ("Imported as transaction %lld."),
                             (long long) rv_json_int (file, "transaction", 0));
  AdwActionRow *row = rv_file_row_add (self->list, name, text);

  if (!rv_json_boolean (file, "needs_attention", FALSE))
    return;

  adw_action_row_add_prefix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name",
                                                "dialog-warning-symbolic", "accessible-role",
                                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  if (g_strcmp0 (rv_json_string (file, "outcome"), "left_out") != 0)
    rv_file_row_add_button (row, _ ("Import"), NULL, "watched.import", g_variant_new_string (uri));
  rv_file_row_add_button (row, _ ("Dismiss"), "window-close-symbolic", "watched.dismiss",
                          g_variant_new_string (uri));
}

static gboolean
read_watched (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (JsonObject) watched = rv_watched_get (project, error);
  JsonArray *files =
      watched != NULL ? rv_watched_list_files (project, RV_FILE_ROWS_MAX, error) : NULL;

  if (files == NULL)
    return FALSE;

  json_object_set_object_member (data, "watched", g_steal_pointer (&watched));
  json_object_set_array_member (data, "files", files);
  return TRUE;
}

static void
on_read (gpointer owner, JsonObject *data, const GError *error)
{
  RvWatchedView *self = owner;
  JsonObject *watched = rv_json_object (data, "watched");
  JsonArray *files = rv_json_array (data, "files");
  g_autofree char *json = rv_json_print_object (data, FALSE);

  rv_label_show_text (self->problem_label,
                      error != NULL ? error->message : rv_json_string (watched, "problem"));
  if (error != NULL || g_strcmp0 (json, self->shown) == 0)
    return;

  /* The waiting time is set only once, because setting it again would overwrite what is being
   * typed. */
  if (self->shown == NULL)
    gtk_adjustment_set_value (self->wait, (double) rv_json_int (watched, "wait", 0));

  rv_text_replace (&self->shown, json);
  rv_text_replace (&self->folder, rv_json_string (watched, "folder"));
  adw_action_row_set_subtitle (self->folder_row, self->folder != NULL
                                                     ? rv_sandbox_shorten_path (self->folder)
                                                     : C_ ("folder", "None"));
  gtk_widget_set_visible (self->stop_button, self->folder != NULL);
  gtk_widget_set_visible (self->wait_row, self->folder != NULL);
  gtk_widget_set_visible (self->files_group, rv_json_length (files) > 0);
  rv_file_rows_clear (self->list);
  for (guint i = 0; i < rv_json_length (files); i++)
    add_row (self, rv_json_object_at (files, i));
}

static void
reload (GtkWidget *widget)
{
  rv_project_tasks_read (RV_WATCHED_VIEW (widget)->tasks, widget, read_watched, NULL, on_read);
}

static gboolean
write_watched (RvProject *project, JsonObject *data, GError **error)
{
  return rv_configuring_check (error) && rv_watched_set (project, rv_json_string (data, "folder"),
                                                         rv_json_int (data, "wait", 0), error);
}

static void
store (RvWatchedView *self, const char *folder)
{
  JsonObject *data = json_object_new ();

  rv_json_put_string (data, "folder", folder);
  json_object_set_int_member (data, "wait", (gint64) gtk_adjustment_get_value (self->wait));
  rv_project_tasks_write (self->tasks, self->list, write_watched, data, NULL);
}

void
rv_watched_view_set_folder (RvWatchedView *self, GFile *folder)
{
  g_return_if_fail (RV_IS_WATCHED_VIEW (self));

  if (folder != NULL && g_file_peek_path (folder) == NULL)
    rv_widget_show_toast (self->list, _ ("That folder has no path that can be used."));
  else
    store (self, folder != NULL ? g_file_peek_path (folder) : NULL);
}

static void
on_folder_chosen (GtkWidget *widget, GFile *folder)
{
  rv_watched_view_set_folder (RV_WATCHED_VIEW (widget), folder);
}

static void
on_choose_clicked (RvWatchedView *self)
{
  rv_compat_choose_folder (GTK_WIDGET (self), _ ("Choose a Folder to Watch"), on_folder_chosen);
}

static void
on_stop_clicked (RvWatchedView *self)
{
  rv_watched_view_set_folder (self, NULL);
}

static void
on_wait_changed (RvWatchedView *self)
{
  if (self->folder != NULL)
    store (self, self->folder);
}

static gboolean
write_dismissal (RvProject *project, JsonObject *data, GError **error)
{
  return rv_watched_dismiss_file (project, rv_json_string (data, "uri"), error);
}

static void
dismiss (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWatchedView *self = RV_WATCHED_VIEW (widget);
  JsonObject *data = json_object_new ();

  json_object_set_string_member (data, "uri", g_variant_get_string (parameter, NULL));
  rv_project_tasks_write (self->tasks, self->list, write_dismissal, data, NULL);
}

/* The window does the import, so it reports the outcome and asks for a password if one is
 * needed. */
static void
import (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWatchedView *self = RV_WATCHED_VIEW (widget);

  gtk_widget_activate_action_variant (self->owner, "win.import-file", parameter);
  rv_compat_close_dialog (self->dialog);
}

static void
rv_watched_view_finalize (GObject *object)
{
  RvWatchedView *self = RV_WATCHED_VIEW (object);

  g_object_unref (self->tasks);
  g_free (self->folder);
  g_free (self->shown);

  G_OBJECT_CLASS (rv_watched_view_parent_class)->finalize (object);
}

static void
rv_watched_view_class_init (RvWatchedViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_watched_view_finalize;

  gtk_widget_class_install_action (widget_class, "watched.dismiss", "s", dismiss);
  gtk_widget_class_install_action (widget_class, "watched.import", "s", import);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/exchange/rv-watched-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvWatchedView, settings_group);
  gtk_widget_class_bind_template_child (widget_class, RvWatchedView, folder_row);
  gtk_widget_class_bind_template_child (widget_class, RvWatchedView, stop_button);
  gtk_widget_class_bind_template_child (widget_class, RvWatchedView, wait_row);
  gtk_widget_class_bind_template_child (widget_class, RvWatchedView, wait);
  gtk_widget_class_bind_template_child (widget_class, RvWatchedView, problem_label);
  gtk_widget_class_bind_template_child (widget_class, RvWatchedView, files_group);
  gtk_widget_class_bind_template_child (widget_class, RvWatchedView, list);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_wait_changed);
}

static void
rv_watched_view_init (RvWatchedView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_adjustment_set_upper (self->wait, RV_WATCHED_LONGEST_WAIT);
  rv_configuring_bind (self->settings_group, "sensitive");
}

void
rv_watched_view_present (GtkWidget *owner, RvProjectTasks *tasks)
{
  RvWatchedView *self = g_object_new (RV_TYPE_WATCHED_VIEW, NULL);

  self->owner = owner;
  self->tasks = g_object_ref (tasks);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
  self->dialog =
      rv_compat_show_sized_sheet (owner, _ ("Watched Folder"), GTK_WIDGET (self), 640, 600);
}
