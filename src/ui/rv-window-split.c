/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/exchange/rv-split-view.h"
#include "ui/rv-compat.h"
#include "workflow/rv-split.h"

#include <glib/gi18n.h>

/* @subject is an order that lacks only the parts. */
static void
on_parts_chosen (RvWindow *self, const char *parts, gboolean together, RvSplitView *view)
{
  const RvImportRequest *subject = g_object_get_data (G_OBJECT (view), "subject");

  rv_window_order_import (
      self, (RvImportRequest){
                .incoming = subject->incoming != NULL ? g_ptr_array_ref (subject->incoming) : NULL,
                .transaction = subject->transaction,
                .again = TRUE,
                .together = together,
                .parts = g_strdup (parts),
                .password = g_strdup (subject->password) });
}

/* Takes @subject. */
static void
ask_parts (RvWindow *self, const char *name, GBytes *pdf, RvImportRequest *subject)
{
  RvSplitView *view = rv_split_view_present (GTK_WIDGET (self), name, pdf);

  g_object_set_data_full (G_OBJECT (view), "subject", subject,
                          (GDestroyNotify) rv_import_request_unref);
  g_signal_connect_object (view, "chosen", G_CALLBACK (on_parts_chosen), self, G_CONNECT_SWAPPED);
}

void
rv_window_split_file (RvWindow *self, RvImportRequest *previewed)
{
  ask_parts (self, ((RvIncoming *) previewed->incoming->pdata[0])->name, previewed->thumbnails,
             rv_import_request_ref (previewed));
}

static void
preview_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (parameter, NULL));
  GPtrArray *incoming = rv_incoming_array_new ();

  g_ptr_array_add (incoming, rv_incoming_new (file, NULL));
  rv_window_order_import (RV_WINDOW (widget),
                          (RvImportRequest){ .incoming = incoming, .previews = TRUE });
}

static void
on_files_chosen (GtkWidget *widget, GListModel *files)
{
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      g_autofree char *uri = g_file_get_uri (file);

      gtk_widget_activate_action (widget, "win.split-file", "s", uri);
    }
}

static void
choose_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GtkFileFilter) filter = rv_window_new_file_filter (FALSE);

  rv_compat_open_files (widget, _ ("Choose a File to Split"), filter, on_files_chosen);
}

static void
split_shown (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);
  const RvSnapshot *snapshot = rv_workspace_get_snapshot (self->workspace);
  const RvOriginal *original;
  g_autoptr (GError) error = NULL;

  if (snapshot == NULL)
    return;

  original = &g_array_index (snapshot->originals, RvOriginal, 0);
  if (!rv_split_check (snapshot->transaction, &error) || original->pdf == NULL)
    rv_window_toast (self, error != NULL ? error->message : original->error);
  else
    ask_parts (
        self, ((RvDocument *) snapshot->transaction->documents->pdata[0])->file_name, original->pdf,
        rv_import_request_new ((RvImportRequest){ .transaction = snapshot->transaction->id }));
}

void
rv_window_install_split_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.split", NULL, split_shown);
  gtk_widget_class_install_action (widget_class, "win.split-file", "s", preview_file);
  gtk_widget_class_install_action (widget_class, "win.split-and-import", NULL, choose_file);
}
