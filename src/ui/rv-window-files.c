/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/rv-compat.h"
#include "ui/rv-transfer.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

/* More than these are scrolled. */
#define FEW_FAILURES 3

static void
report_failures (RvWindow *self, GPtrArray *errors, const char *outcome)
{
  g_autofree char *heading = g_strdup_printf (
      ngettext ("%u File Was Not Imported", "%u Files Were Not Imported", errors->len),
      errors->len);
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 9);
  GtkWidget *details =
      errors->len <= FEW_FAILURES
          ? list
          : g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                          "min-content-height", 240, "child", list, NULL);

  for (guint i = 0; i < errors->len; i++)
    gtk_box_append (GTK_BOX (list), rv_wrapping_label_new (errors->pdata[i], NULL));
  rv_compat_alert_with_details (GTK_WIDGET (self), heading, outcome != NULL ? outcome : "",
                                details);
}

static void
on_imported (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RvImported) imported = rv_transfer_import_finish (result, &error);
  g_autofree char *outcome = NULL;
  RvWindow *self = user_data;

  g_application_release (g_application_get_default ());
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (imported != NULL && imported->ids->len > 0)
    outcome = g_strdup_printf (
        ngettext ("%u document was imported.", "%u documents were imported.", imported->ids->len),
        imported->ids->len);

  if (imported == NULL)
    rv_compat_alert (GTK_WIDGET (self), _ ("Could Not Import"), error->message);
  else if (imported->errors->len > 0)
    report_failures (self, imported->errors, outcome);
  else if (outcome != NULL)
    rv_window_toast (self, outcome);

  self->importing = FALSE;
  g_object_set (self->spinner, "spinning", FALSE, "visible", FALSE, NULL);
  rv_workspace_wake (self->workspace);
  rv_window_import_arrivals (self);
}

void
rv_window_import_arrivals (RvWindow *self)
{
  g_autoptr (GPtrArray) files = NULL;

  if (self->importing || self->arrivals->len == 0 ||
      rv_workspace_get_rows (self->workspace) == NULL)
    return;

  files = self->arrivals;
  self->arrivals = g_ptr_array_new_with_free_func (g_object_unref);
  self->importing = TRUE;
  g_object_set (self->spinner, "spinning", TRUE, "visible", TRUE, NULL);
  g_application_hold (g_application_get_default ());
  rv_transfer_import_async (rv_workspace_get_dir (self->workspace), files, self->cancellable,
                            on_imported, self);
}

void
rv_window_import (RvWindow *self, GFile *const *files, guint n_files)
{
  for (guint i = 0; i < n_files; i++)
    g_ptr_array_add (self->arrivals, g_object_ref (files[i]));
  rv_window_import_arrivals (self);
}

static void
on_files_chosen (GtkWidget *widget, GListModel *files)
{
  RvWindow *self = RV_WINDOW (widget);

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    g_ptr_array_add (self->arrivals, g_list_model_get_item (files, i));
  rv_window_import_arrivals (self);
}

static void
import (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("PDF and extraction files"));
  gtk_file_filter_add_suffix (filter, "pdf");
  gtk_file_filter_add_suffix (filter, "json");
  rv_compat_open_files (widget, _ ("Import Documents"), filter, on_files_chosen);
}

static gboolean
on_drop (RvWindow *self, const GValue *value)
{
  if (rv_window_drop_catalogs (self, g_value_get_boxed (value)))
    return TRUE;

  for (const GSList *l = g_value_get_boxed (value); l != NULL; l = l->next)
    g_ptr_array_add (self->arrivals, g_object_ref (l->data));
  rv_window_import_arrivals (self);
  return TRUE;
}

void
rv_window_accept_drops (RvWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  /* Before the entries, which would take the files' names for text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

void
rv_window_install_file_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.import", NULL, import);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_o, GDK_CONTROL_MASK, "win.import",
                                       NULL);
}
