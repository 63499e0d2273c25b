/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-importer.h"

#include "ui/exchange/rv-known-view.h"
#include "ui/exchange/rv-watched-view.h"
#include "ui/rv-compat.h"
#include "ui/rv-widgets.h"
#include "ui/rv-worker.h"
#include "ui/window/rv-review-view.h"
#include "ui/window/rv-split-actions.h"

#include <glib/gi18n.h>

/* A list of more failures than this scrolls. */
#define FEW_FAILURES 3

/* Failures beyond this number are counted but not listed. */
#define MAX_FAILURES 1000

/* An import that is quicker than this shows no bar. */
#define PROGRESS_MILLISECONDS 500

struct _RvImporter
{
  RvWindow *window; /* owns the importer and the next three widgets */
  GtkSpinner *spinner;
  RvExchangeBars *bars;
  RvOcrBar *ocr_bar;

  GQueue requests;       /* of RvImportRequest */
  guint progress_source; /* set while the first request is being carried out */
  GHashTable *locked;    /* requests that wait for a password, by their dialog's key */
  GArray *known;         /* nullable: of RvKnown, the files that were last skipped */
};

static void start_next (RvImporter *self);

static RvImporter *
get_importer (GtkWidget *window)
{
  return rv_window_get_importer (RV_WINDOW (window));
}

static void
report_failures (RvImporter *self, GPtrArray *errors, const char *outcome)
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
  rv_compat_alert_with_details (GTK_WIDGET (self->window), heading, outcome, details);
}

void
rv_importer_add (RvImporter *self, RvImportRequest request)
{
  g_queue_push_tail (&self->requests, rv_import_request_new (request));
  start_next (self);
}

static void
import_again (GtkWidget *widget, RvIncoming *file)
{
  GPtrArray *incoming = rv_incoming_array_new ();

  g_ptr_array_add (incoming, rv_incoming_ref (file));
  rv_importer_add (get_importer (widget), (RvImportRequest){ .incoming = incoming, .again = TRUE });
}

static void
on_password_entered (GtkWidget *widget, const char *password, const char *subject)
{
  RvImporter *self = get_importer (widget);
  RvImportRequest *request = g_hash_table_lookup (self->locked, subject);

  request->password = g_strdup (password);
  g_queue_push_tail (&self->requests, rv_import_request_ref (request));
  g_hash_table_remove (self->locked, subject);
  start_next (self);
}

/* Asks for one password and tries it on all locked files. It asks again for the files that stay
 * locked. */
static void
ask_password (RvImporter *self, const RvImportRequest *request, const RvImported *imported)
{
  GPtrArray *locked = imported->locked;
  const char *name = ((RvIncoming *) locked->pdata[0])->name;
  gboolean was_wrong = request->password != NULL && request->incoming->len == locked->len;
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
                                                .again = request->again,
                                                .previews = request->previews }));
  rv_compat_ask_password (GTK_WIDGET (self->window),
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
report (RvImporter *self, RvImportRequest *request, const RvImported *imported)
{
  g_autoptr (GString) outcome = g_string_new (NULL);
  g_autoptr (GPtrArray) failures = g_ptr_array_new ();
  guint n_new = imported->ids->len;
  guint n_skipped = count_skipped (imported);
  AdwToast *toast = NULL;

  if (n_new > 0 && request->parts != NULL && request->together)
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
    toast = rv_window_toast (self->window, outcome->str);

  if (n_skipped > 0)
    {
      g_clear_pointer (&self->known, g_array_unref);
      self->known = g_array_ref (imported->known);
      g_object_set (toast, "button-label", _ ("_Details"), "action-name", "win.show-known", NULL);
    }
  if (imported->locked->len > 0)
    ask_password (self, request, imported);
  if (request->thumbnails != NULL)
    rv_split_actions_ask (self->window, request);
}

static gboolean
import_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  rv_import_request_carry_out (data, project);
  return TRUE;
}

static void
show_first_page (RvImporter *self, GdkPaintable *page)
{
  rv_exchange_bars_show_first_page (self->bars, page);
  rv_review_view_show_first_page (rv_window_get_review_view (self->window), page);
}

static void
on_imported (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  RvImporter *self = user_data;
  g_autoptr (RvImportRequest) request = NULL;
  const RvImported *imported;
  RvReviewView *review;

  g_application_release (g_application_get_default ());
  g_task_propagate_boolean (G_TASK (result), &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  request = g_queue_pop_head (&self->requests);
  imported = request->imported;
  review = rv_window_get_review_view (self->window);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_object_set (self->spinner, "spinning", FALSE, "visible", FALSE, NULL);
  rv_exchange_bars_show_progress (self->bars, NULL, 0);
  show_first_page (self, NULL);

  if (imported == NULL)
    rv_compat_alert (GTK_WIDGET (self->window), _ ("Could Not Import"), error->message);
  else
    report (self, request, imported);

  /* If the transaction on screen was split, its first part is shown instead. */
  if (imported != NULL && request->transaction != 0 &&
      request->transaction == rv_review_view_get_shown (review) && imported->ids->len > 0)
    rv_review_view_select (review, g_array_index (imported->ids, gint64, 0));

  rv_workspace_wake (rv_window_get_workspace (self->window));
  start_next (self);
}

static gboolean
show_progress (gpointer user_data)
{
  RvImporter *self = user_data;
  RvImportRequest *request = g_queue_peek_head (&self->requests);
  g_autoptr (GdkTexture) page = rv_import_request_take_first_page (request);
  double fraction;
  g_autofree char *text = rv_import_request_describe_progress (request, &fraction);

  rv_exchange_bars_show_progress (self->bars, text, fraction);
  if (page != NULL)
    {
      show_first_page (self, GDK_PAINTABLE (page));
      rv_ocr_bar_note_scan (self->ocr_bar);
    }
  return G_SOURCE_CONTINUE;
}

static void
start_next (RvImporter *self)
{
  RvWorkspace *workspace = rv_window_get_workspace (self->window);
  g_autoptr (GTask) task = NULL;

  if (self->progress_source != 0 || self->requests.length == 0 || !rv_workspace_is_open (workspace))
    return;

  self->progress_source = g_timeout_add (PROGRESS_MILLISECONDS, show_progress, self);
  g_object_set (self->spinner, "spinning", TRUE, "visible", TRUE, NULL);
  g_application_hold (g_application_get_default ());
  task = g_task_new (NULL, rv_window_get_cancellable (self->window), on_imported, self);
  g_task_set_task_data (task, rv_import_request_ref (g_queue_peek_head (&self->requests)),
                        (GDestroyNotify) rv_import_request_unref);
  rv_worker_run_alone (rv_workspace_get_dir (workspace), task, import_in_thread);
}

void
rv_importer_add_files (RvImporter *self, GFile *const *files, guint n_files)
{
  GPtrArray *chosen = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < n_files; i++)
    g_ptr_array_add (chosen, g_object_ref (files[i]));
  rv_importer_add (self, (RvImportRequest){ .files = chosen });
}

static void
on_files_chosen (GtkWidget *widget, GListModel *files)
{
  GPtrArray *chosen = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    g_ptr_array_add (chosen, g_list_model_get_item (files, i));
  rv_importer_add (get_importer (widget), (RvImportRequest){ .files = chosen });
}

GtkFileFilter *
rv_importer_new_file_filter (gboolean with_extractions)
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
choose_files (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvImporter *self = user_data;
  g_autoptr (GtkFileFilter) filter = rv_importer_new_file_filter (TRUE);

  rv_compat_open_files (GTK_WIDGET (self->window), _ ("Import Documents"), filter, on_files_chosen);
}

static void
on_folder_chosen (GtkWidget *widget, GFile *folder)
{
  rv_importer_add_files (get_importer (widget), &folder, 1);
}

static void
choose_folder (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvImporter *self = user_data;

  rv_compat_choose_folder (GTK_WIDGET (self->window), _ ("Import a Folder"), on_folder_chosen);
}

static void
import_file (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvImporter *self = user_data;
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (parameter, NULL));

  rv_importer_add_files (self, &file, 1);
}

static void
stop_all (RvImporter *self)
{
  for (GList *l = self->requests.head; l != NULL; l = l->next)
    g_cancellable_cancel (((RvImportRequest *) l->data)->stop);
}

static void
stop_import (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  stop_all (user_data);
}

static void
show_known (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvImporter *self = user_data;

  if (self->known != NULL)
    rv_known_view_present (GTK_WIDGET (self->window), self->known, import_again);
}

static void
show_watched_folder (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvImporter *self = user_data;

  rv_watched_view_present (GTK_WIDGET (self->window), rv_window_get_tasks (self->window));
}

static void
on_listed (RvImporter *self)
{
  rv_window_enable_action (self->window, "import", TRUE);
  start_next (self);
}

RvImporter *
rv_importer_new (RvWindow *window, GtkSpinner *spinner, RvExchangeBars *bars, RvOcrBar *ocr_bar)
{
  static const GActionEntry actions[] = {
    { "import", choose_files },          { "import-folder", choose_folder },
    { "import-file", import_file, "s" }, { "stop-import", stop_import },
    { "show-known", show_known },        { "watched-folder", show_watched_folder },
  };
  RvImporter *self = g_new0 (RvImporter, 1);

  self->window = window;
  self->spinner = spinner;
  self->bars = bars;
  self->ocr_bar = ocr_bar;
  self->locked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify) rv_import_request_unref);

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);
  rv_window_enable_action (window, "import", FALSE);
  g_signal_connect_swapped (rv_window_get_workspace (window), "listed", G_CALLBACK (on_listed),
                            self);
  return self;
}

void
rv_importer_free (RvImporter *self)
{
  g_signal_handlers_disconnect_by_data (rv_window_get_workspace (self->window), self);
  stop_all (self);
  g_queue_clear_full (&self->requests, (GDestroyNotify) rv_import_request_unref);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_hash_table_unref (self->locked);
  g_clear_pointer (&self->known, g_array_unref);
  g_free (self);
}
