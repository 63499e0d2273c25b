/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-split-actions.h"

#include "ui/exchange/rv-split-view.h"
#include "ui/rv-compat.h"
#include "ui/window/rv-importer.h"
#include "workflow/rv-split.h"

#include <glib/gi18n.h>

/* The request that is attached to @view lacks only the parts. */
static void
on_parts_chosen (RvWindow *window, const char *parts, gboolean together, RvSplitView *view)
{
  const RvImportRequest *subject = g_object_get_data (G_OBJECT (view), "subject");

  rv_importer_add (rv_window_get_importer (window),
                   (RvImportRequest){ .incoming = subject->incoming != NULL
                                                      ? g_ptr_array_ref (subject->incoming)
                                                      : NULL,
                                      .transaction = subject->transaction,
                                      .again = TRUE,
                                      .together = together,
                                      .parts = g_strdup (parts),
                                      .password = g_strdup (subject->password) });
}

/* Takes @subject. */
static void
ask_parts (RvWindow *window, const char *name, GBytes *pdf, RvImportRequest *subject)
{
  RvSplitView *view = rv_split_view_present (GTK_WIDGET (window), name, pdf);

  g_object_set_data_full (G_OBJECT (view), "subject", subject,
                          (GDestroyNotify) rv_import_request_unref);
  g_signal_connect_object (view, "chosen", G_CALLBACK (on_parts_chosen), window, G_CONNECT_SWAPPED);
}

void
rv_split_actions_ask (RvWindow *window, RvImportRequest *previewed)
{
  ask_parts (window, ((RvIncoming *) previewed->incoming->pdata[0])->name, previewed->thumbnails,
             rv_import_request_ref (previewed));
}

static void
preview_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (parameter, NULL));
  GPtrArray *incoming = rv_incoming_array_new ();

  g_ptr_array_add (incoming, rv_incoming_new (file, NULL));
  rv_importer_add (rv_window_get_importer (window),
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
choose_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GtkFileFilter) filter = rv_importer_new_file_filter (FALSE);

  rv_compat_open_files (window, _ ("Choose a File to Split"), filter, on_files_chosen);
}

static void
split_shown (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const RvSnapshot *snapshot = rv_workspace_get_snapshot (rv_window_get_workspace (window));
  const RvOriginal *original;
  g_autoptr (GError) error = NULL;

  if (snapshot == NULL)
    return;

  original = &g_array_index (snapshot->originals, RvOriginal, 0);
  if (!rv_split_check (snapshot->transaction, &error) || original->pdf == NULL)
    rv_window_toast (window, error != NULL ? error->message : original->error);
  else
    ask_parts (
        window, ((RvDocument *) snapshot->transaction->documents->pdata[0])->file_name,
        original->pdf,
        rv_import_request_new ((RvImportRequest){ .transaction = snapshot->transaction->id }));
}

static void
update_actions (RvWindow *window)
{
  RvWorkspace *workspace = rv_window_get_workspace (window);

  rv_window_enable_action (window, "split", rv_workspace_get_snapshot (workspace) != NULL);
}

void
rv_split_actions_install (RvWindow *window)
{
  static const GActionEntry actions[] = {
    { "split", split_shown },
    { "split-file", preview_file, "s" },
    { "split-and-import", choose_file },
  };

  g_return_if_fail (RV_IS_WINDOW (window));

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect_object (rv_window_get_workspace (window), "changed", G_CALLBACK (update_actions),
                           window, G_CONNECT_SWAPPED);
  update_actions (window);
}
