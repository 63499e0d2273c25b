/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/exchange/rv-known-view.h"
#include "ui/exchange/rv-watched-view.h"
#include "ui/rv-compat.h"
#include "ui/rv-transfer.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

/* More than these are scrolled. */
#define FEW_FAILURES 3

/* More than these are only counted. */
#define MAX_FAILURES 1000

/* An import that is quicker than this shows no bar. */
#define PROGRESS_MILLISECONDS 500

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

  for (guint i = 0; i < MIN (errors->len, MAX_FAILURES + 1); i++)
    gtk_box_append (GTK_BOX (list),
                    rv_wrapping_label_new (i < MAX_FAILURES ? errors->pdata[i] : "…", NULL));
  rv_compat_alert_with_details (GTK_WIDGET (self), heading, outcome, details);
}

void
rv_window_order_import (RvWindow *self, RvImportRequest order)
{
  g_queue_push_tail (&self->orders, rv_import_request_new (order));
  rv_window_import_arrivals (self);
}

static void
import_again (GtkWidget *widget, RvIncoming *file)
{
  GPtrArray *incoming = rv_incoming_array_new ();

  g_ptr_array_add (incoming, rv_incoming_ref (file));
  rv_window_order_import (RV_WINDOW (widget),
                          (RvImportRequest){ .incoming = incoming, .again = TRUE });
}

static void
show_known (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (RV_WINDOW (widget)->known != NULL)
    rv_known_view_present (widget, RV_WINDOW (widget)->known, import_again);
}

static void
on_password_entered (GtkWidget *widget, const char *password, const char *subject)
{
  RvWindow *self = RV_WINDOW (widget);
  RvImportRequest *order = g_hash_table_lookup (self->locked, subject);

  order->password = g_strdup (password);
  g_queue_push_tail (&self->orders, rv_import_request_ref (order));
  g_hash_table_remove (self->locked, subject);
  rv_window_import_arrivals (self);
}

/* The password is tried on all of the files, and those that it does not open are asked for again.
 */
static void
ask_password (RvWindow *self, const RvImportRequest *order, const RvImported *imported)
{
  GPtrArray *locked = imported->locked;
  const char *name = ((RvIncoming *) locked->pdata[0])->name;
  gboolean was_wrong = order->password != NULL && order->incoming->len == locked->len;
  char *key = g_uuid_string_random ();
  g_autofree char *body =
      locked->len == 1
          ? g_strdup_printf (_ ("“%s” is locked. The password is not kept."), name)
          : g_strdup_printf (
                ngettext (
                    "“%s” and %u more file are locked. The password is tried on both, and is not kept.",
                    "“%s” and %u more files are locked. The password is tried on all, and is not kept.",
                    locked->len - 1),
                name, locked->len - 1);

  g_hash_table_insert (
      self->locked, key,
      rv_import_request_new ((RvImportRequest){ .incoming = g_ptr_array_ref (locked),
                                                .again = order->again,
                                                .previews = order->previews }));
  rv_compat_ask_password (GTK_WIDGET (self),
                          was_wrong ? _ ("Wrong Password") : _ ("Password Needed"), body,
                          _ ("_Import"), key, on_password_entered);
}

static guint
count_skipped (const RvImported *imported)
{
  guint count = 0;

  for (guint i = 0; i < imported->known->len; i++)
    count += g_array_index (imported->known, RvKnown, i).id == 0;
  return count;
}

static void
report (RvWindow *self, RvImportRequest *order, const RvImported *imported)
{
  g_autoptr (GString) outcome = g_string_new (NULL);
  g_autoptr (GPtrArray) failures = g_ptr_array_new ();
  guint n_new = imported->ids->len;
  guint n_skipped = count_skipped (imported);
  AdwToast *toast = NULL;

  if (n_new > 0 && order->parts != NULL && order->together)
    g_string_append (outcome, _ ("The documents were imported together."));
  else if (n_new > 0)
    g_string_append_printf (
        outcome, ngettext ("%u document was imported.", "%u documents were imported.", n_new),
        n_new);
  if (n_new > 0 && n_skipped > 0)
    g_string_append_c (outcome, ' ');
  if (n_skipped > 0)
    g_string_append_printf (outcome,
                            ngettext ("%u file was skipped, since it was imported before.",
                                      "%u files were skipped, since they were imported before.",
                                      n_skipped),
                            n_skipped);

  g_ptr_array_extend (failures, imported->errors, NULL, NULL);
  g_ptr_array_extend (failures, imported->left_out, NULL, NULL);
  if (failures->len > 0)
    report_failures (self, failures, outcome->str);
  if (n_skipped > 0 || (n_new > 0 && failures->len == 0))
    toast = rv_window_toast (self, outcome->str);

  if (n_skipped > 0)
    {
      g_clear_pointer (&self->known, g_array_unref);
      self->known = g_array_ref (imported->known);
      g_object_set (toast, "button-label", _ ("_Details"), "action-name", "win.show-known", NULL);
    }
  if (imported->locked->len > 0)
    ask_password (self, order, imported);
  if (order->thumbnails != NULL)
    rv_window_split_file (self, order);
}

static void
on_imported (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RvImported) imported = rv_transfer_import_finish (result, &error);
  g_autoptr (RvImportRequest) order = NULL;
  RvWindow *self = user_data;

  g_application_release (g_application_get_default ());
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  order = g_queue_pop_head (&self->orders);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_object_set (self->spinner, "spinning", FALSE, "visible", FALSE, NULL);
  rv_exchange_bars_show_progress (self->bars, NULL);

  if (imported == NULL)
    rv_compat_alert (GTK_WIDGET (self), _ ("Could Not Import"), error->message);
  else
    report (self, order, imported);
  if (imported != NULL && order->transaction == self->shown && self->shown != 0 &&
      imported->ids->len > 0)
    rv_window_select (self, g_array_index (imported->ids, gint64, 0));

  rv_workspace_wake (self->workspace);
  rv_window_import_arrivals (self);
}

static gboolean
show_progress (gpointer user_data)
{
  RvWindow *self = user_data;
  g_autofree char *text = rv_import_request_describe_progress (g_queue_peek_head (&self->orders));

  rv_exchange_bars_show_progress (self->bars, text);
  return G_SOURCE_CONTINUE;
}

void
rv_window_import_arrivals (RvWindow *self)
{
  if (self->progress_source != 0 || self->orders.length == 0 ||
      !rv_workspace_is_open (self->workspace))
    return;

  self->progress_source = g_timeout_add (PROGRESS_MILLISECONDS, show_progress, self);
  g_object_set (self->spinner, "spinning", TRUE, "visible", TRUE, NULL);
  g_application_hold (g_application_get_default ());
  rv_transfer_import_async (rv_workspace_get_dir (self->workspace),
                            g_queue_peek_head (&self->orders), self->cancellable, on_imported,
                            self);
}

static void
stop_import (GtkWidget *widget, const char *action, GVariant *parameter)
{
  for (GList *l = RV_WINDOW (widget)->orders.head; l != NULL; l = l->next)
    g_cancellable_cancel (((RvImportRequest *) l->data)->stop);
}

void
rv_window_import (RvWindow *self, GFile *const *files, guint n_files)
{
  GPtrArray *chosen = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < n_files; i++)
    g_ptr_array_add (chosen, g_object_ref (files[i]));
  rv_window_order_import (self, (RvImportRequest){ .files = chosen });
}

static void
on_files_chosen (GtkWidget *widget, GListModel *files)
{
  GPtrArray *chosen = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    g_ptr_array_add (chosen, g_list_model_get_item (files, i));
  rv_window_order_import (RV_WINDOW (widget), (RvImportRequest){ .files = chosen });
}

GtkFileFilter *
rv_window_new_file_filter (gboolean with_extractions)
{
  GtkFileFilter *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, with_extractions ? _ ("Documents and extraction files")
                                                     : _ ("Documents"));
  for (const char *const *suffix = rv_document_suffixes; *suffix != NULL; suffix++)
    gtk_file_filter_add_suffix (filter, *suffix);
  for (const char *const *suffix = rv_extraction_suffixes; with_extractions && *suffix != NULL;
       suffix++)
    gtk_file_filter_add_suffix (filter, *suffix);
  return filter;
}

static void
import (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GtkFileFilter) filter = rv_window_new_file_filter (TRUE);

  rv_compat_open_files (widget, _ ("Import Documents"), filter, on_files_chosen);
}

static void
on_folder_chosen (GtkWidget *widget, GFile *folder)
{
  rv_window_import (RV_WINDOW (widget), &folder, 1);
}

static void
import_folder (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_compat_choose_folder (widget, _ ("Import a Folder"), on_folder_chosen);
}

static void
import_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (parameter, NULL));

  rv_window_import (RV_WINDOW (widget), &file, 1);
}

static void
show_watched_folder (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_watched_view_present (widget, RV_WINDOW (widget)->tasks);
}

static gboolean
on_drop (RvWindow *self, const GValue *value)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  if (rv_window_drop_catalogs (self, g_value_get_boxed (value)))
    return TRUE;

  for (const GSList *l = g_value_get_boxed (value); l != NULL; l = l->next)
    g_ptr_array_add (files, l->data);
  rv_window_import (self, (GFile **) files->pdata, files->len);
  return TRUE;
}

void
rv_window_open_intake (RvWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->locked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify) rv_import_request_unref);

  /* Before the entries, which would take the files' names for text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

void
rv_window_close_intake (RvWindow *self)
{
  stop_import (GTK_WIDGET (self), NULL, NULL);
  g_queue_clear_full (&self->orders, (GDestroyNotify) rv_import_request_unref);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->locked, g_hash_table_unref);
  g_clear_pointer (&self->known, g_array_unref);
}

void
rv_window_install_file_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.import", NULL, import);
  gtk_widget_class_install_action (widget_class, "win.import-folder", NULL, import_folder);
  gtk_widget_class_install_action (widget_class, "win.import-file", "s", import_file);
  gtk_widget_class_install_action (widget_class, "win.stop-import", NULL, stop_import);
  gtk_widget_class_install_action (widget_class, "win.show-known", NULL, show_known);
  gtk_widget_class_install_action (widget_class, "win.watched-folder", NULL, show_watched_folder);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_o, GDK_CONTROL_MASK, "win.import",
                                       NULL);
}
