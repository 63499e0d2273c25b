/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-intake.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-parts.h"
#include "core/rv-text.h"
#include "document/rv-document-text.h"
#include "document/rv-page-reader.h"
#include "document/rv-reader-threads.h"
#include "exchange/extractors/rv-einvoice.h"
#include "llm/rv-waiting.h"
#include "store/rv-leases.h"
#include "store/rv-record.h"
#include "store/rv-transactions.h"
#include "store/rv-trial.h"

#define LEASE_POLL_SECONDS 0.05

/* How far the reading runs ahead of the file that is stored next, so that one slow file leaves no
 * core idle. */
#define GROUPS_PER_THREAD 4
#define MAX_BYTES_AHEAD (128 << 20)

/* Files that are imported or skipped as one. */
typedef struct
{
  RvProject *project;
  const RvIntake *intake;
  RvIncoming *const *files;
  guint n_before; /* the files of the intake that came before these */
  GCancellable *cancellable;
  GArray *arrivals;  /* an RvArrival for each file */
  GArray *documents; /* of RvArrival: the files, or their parts */
  GArray *known;
  char *hash;   /* of the first file */
  gsize size;   /* of all */
  gint64 lease; /* 0 unless it is held */
  gboolean is_started;
  RvImport *import; /* NULL if the group is skipped */
  GError *error;
} Group;

struct _RvIntakeRun
{
  RvProject *project;
  RvIncoming *const *files;
  guint n_files;
  const RvIntake *intake;
  GCancellable *cancellable;
  guint n_loaded;
  GQueue groups; /* loaded and not stored yet; all but the last are started */
};

GBytes *
rv_import_load (GFile *file, int max_megabytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInfo) info = NULL;
  g_autofree char *name = NULL;
  GBytes *bytes = NULL;

  g_return_val_if_fail (file != NULL, NULL);
  g_return_val_if_fail (max_megabytes > 0, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
                            0, cancellable, error);
  name = rv_file_get_display_name (file);
  if (info == NULL && error != NULL && g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    rv_text_replace (&(*error)->message, _ ("There is no such file."));
  else if (info != NULL && g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID, _ ("It is not a file."));
  else if (info != NULL && g_file_info_get_size (info) > (goffset) max_megabytes << 20)
    g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("The file is larger than %d MB."),
                 max_megabytes);
  else if (info != NULL)
    bytes = g_file_load_bytes (file, cancellable, NULL, error);

  if (bytes == NULL)
    g_prefix_error (error, "%s: ", name);
  return bytes;
}

int
rv_arrival_count_pages (const RvArrival *arrival, GError **error)
{
  g_autoptr (RvReadResult) result = rv_page_reader_read_file (
      &(RvReadRequest){ arrival->pdf, arrival->password, .depth = RV_READ_SIZES },
      arrival->cancellable, error);
  g_autoptr (RvDocumentText) text =
      result != NULL ? rv_document_text_load (result->text, error) : NULL;

  return text != NULL ? rv_document_text_get_n_pages (text) : 0;
}

void
rv_arrivals_add_parts (GArray *arrivals, RvArrival whole, GArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    {
      RvArrival arrival = whole;

      arrival.first_page =
          MAX (whole.first_page, 1) + g_array_index (parts, RvPart, i).first_page - 1;
      arrival.n_pages = g_array_index (parts, RvPart, i).n_pages;
      g_array_append_val (arrivals, arrival);
    }
}

char *
rv_known_describe (const RvKnown *self)
{
  return g_strdup_printf (
      self->id != 0 ? _ ("%s: The same file was imported before, as transaction %lld.")
                    : _ ("%s: Skipped, since the same file was imported as transaction %lld."),
      self->incoming->name, (long long) self->earlier);
}

static void
known_clear (gpointer data)
{
  rv_incoming_unref (((RvKnown *) data)->incoming);
}

RvImported *
rv_imported_new (void)
{
  RvImported *self = g_new0 (RvImported, 1);

  self->ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->known = g_array_new (FALSE, FALSE, sizeof (RvKnown));
  self->locked = rv_incoming_array_new ();
  self->errors = g_ptr_array_new_with_free_func (g_free);
  self->left_out = g_ptr_array_new_with_free_func (g_free);
  g_array_set_clear_func (self->known, known_clear);
  return self;
}

void
rv_imported_free (RvImported *self)
{
  g_array_unref (self->ids);
  g_array_unref (self->known);
  g_ptr_array_unref (self->locked);
  g_ptr_array_unref (self->errors);
  g_ptr_array_unref (self->left_out);
  g_free (self);
}

static void
arrival_clear (gpointer data)
{
  RvArrival *self = data;

  g_free ((char *) self->extraction_name);
  g_clear_pointer (&self->pdf, g_bytes_unref);
  g_clear_pointer (&self->extraction, g_bytes_unref);
}

/* Leaves @bytes NULL for an XML file that is no e-invoice, such as those that scanners and archives
 * put beside a document. */
static gboolean
load_extraction (const RvIncoming *file, GBytes **bytes, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = rv_file_get_display_name (file->extraction);

  *bytes =
      rv_import_load (file->extraction, RV_IMPORT_MAX_EXTRACTION_MEGABYTES, cancellable, error);
  if (*bytes == NULL)
    return FALSE;

  if (file->is_paired && g_regex_match_simple ("\\.xml$", name, G_REGEX_CASELESS, 0) &&
      !rv_einvoice_recognize (*bytes))
    g_clear_pointer (bytes, g_bytes_unref);
  return TRUE;
}

int
rv_intake_has_other_extraction (RvProject *project, const RvIncoming *file, gint64 id,
                                GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *text = NULL;
  int has_same;

  if (file->extraction != NULL && !load_extraction (file, &bytes, cancellable, NULL))
    return TRUE;
  if (bytes == NULL)
    return FALSE;

  /* An extraction is stored only up to its first zero byte, so one that contains such a byte cannot
   * be known to be the same. */
  text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  if (text == NULL || strlen (text) != g_bytes_get_size (bytes))
    return TRUE;

  has_same = rv_transactions_has_same_extraction (project, id, text, error);
  return has_same >= 0 ? !has_same : -1;
}

/* An extraction describes a whole file, so it is not loaded for a file that is split into parts. */
static gboolean
load (Group *group, guint index, GError **error)
{
  const RvIncoming *file = group->files[index];
  RvArrival *arrival = &g_array_index (group->arrivals, RvArrival, index);

  arrival->name = file->name;
  arrival->cancellable = group->cancellable;
  arrival->progress = group->intake->progress;
  arrival->progress_data = group->intake->progress_data;
  arrival->show_first_page = group->intake->show_first_page;
  arrival->pdf =
      rv_import_load (file->document, RV_IMPORT_MAX_PDF_MEGABYTES, group->cancellable, error);
  if (arrival->pdf == NULL || file->extraction == NULL || group->intake->parts != NULL)
    return arrival->pdf != NULL;

  arrival->extraction_name = rv_file_get_display_name (file->extraction);
  return load_extraction (file, &arrival->extraction, group->cancellable, error);
}

static gint64
get_lease_number (const Group *group)
{
  g_autofree char *start = g_strndup (group->hash, 8);

  return RV_LEASES_OF_FILES + g_ascii_strtoll (start, NULL, 16);
}

/* Returns FALSE if another process has it. */
static gboolean
take_lease (Group *group)
{
  gint64 lease = get_lease_number (group);

  if (rv_project_take_lease (group->project, lease))
    group->lease = lease;
  return group->lease != 0 || !rv_project_is_leased (group->project, lease);
}

static gboolean
recognize (Group *group, guint index, GError **error)
{
  g_autofree char *hash =
      index == 0 ? g_strdup (group->hash)
                 : g_compute_checksum_for_bytes (
                       G_CHECKSUM_SHA256, g_array_index (group->arrivals, RvArrival, index).pdf);
  RvKnown known = { group->files[index] };

  known.earlier = rv_transactions_find_by_file (group->project, hash, error);
  if (known.earlier < 0)
    return FALSE;

  /* No file counts as known in a trial, which is meant for running the same document again. */
  if (known.earlier != 0 && !rv_project_is_trial (group->project))
    g_array_append_val (group->known, known);
  return TRUE;
}

/* A group is skipped only if all its files are known, since a known order may come with a new
 * invoice. */
static gboolean
is_skipped (const Group *group)
{
  gboolean skips = !group->intake->keep_known && group->known->len == group->arrivals->len;

  for (guint i = 0; i < group->arrivals->len; i++)
    skips &= group->intake->skip_known || group->files[i]->signature != NULL;
  return skips;
}

/* Gives @arrival the first password that opens it, if it needs one. */
static int
unlock (RvArrival *arrival, GStrv passwords, GError **error)
{
  GError *cause = NULL;
  int n_pages = rv_arrival_count_pages (arrival, &cause);

  for (; passwords != NULL && *passwords != NULL &&
         g_error_matches (cause, RV_ERROR, RV_ERROR_PASSWORD);
       passwords++)
    {
      g_clear_error (&cause);
      arrival->password = *passwords;
      n_pages = rv_arrival_count_pages (arrival, &cause);
    }

  if (cause != NULL)
    g_propagate_error (error, cause);
  return n_pages;
}

/* The documents borrow the members of the file's RvArrival. */
static gboolean
add_documents (Group *group, guint index, GError **error)
{
  RvArrival arrival = g_array_index (group->arrivals, RvArrival, index);
  const RvIntake *intake = group->intake;
  gboolean is_plain =
      intake->parts == NULL && (intake->passwords == NULL || *intake->passwords == NULL);
  int n_pages = is_plain ? -1 : unlock (&arrival, intake->passwords, error);
  g_autoptr (GArray) parts =
      n_pages > 0 && intake->parts != NULL ? rv_parts_parse (intake->parts, n_pages, error) : NULL;

  if (n_pages == 0 || (intake->parts != NULL && parts == NULL))
    {
      g_prefix_error (error, "%s: ", arrival.name);
      return FALSE;
    }

  if (parts != NULL)
    rv_arrivals_add_parts (group->documents, arrival, parts);
  else
    g_array_append_val (group->documents, arrival);
  return TRUE;
}

static gboolean
note_known (Group *group, gint64 id, GError **error)
{
  for (guint i = 0; i < group->known->len; i++)
    {
      RvKnown *known = &g_array_index (group->known, RvKnown, i);
      g_autofree char *text = NULL;

      known->id = id;
      text = rv_known_describe (known);
      if (!rv_record_activity (group->project, &(RvTransaction){ .id = id }, NULL,
                               RV_ACTIVITY_IMPORT, rv_message_new_text (text), NULL, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
import_group (Group *group, GArray *ids, GError **error)
{
  guint first = ids->len;

  return rv_import_finish (group->import, error) && rv_import_store (group->import, ids, error) &&
         note_known (group, g_array_index (ids, gint64, first), error);
}

static void
note_unused_extractions (Group *group, GPtrArray *left_out)
{
  const char *reason = group->intake->parts != NULL
                           ? _ ("It describes the whole file, which was split.")
                           : _ ("It is not an e-invoice.");

  for (guint i = 0; i < group->arrivals->len; i++)
    if (group->files[i]->extraction != NULL &&
        g_array_index (group->arrivals, RvArrival, i).extraction == NULL)
      {
        g_autofree char *name = rv_file_get_display_name (group->files[i]->extraction);

        g_ptr_array_add (left_out, rv_incoming_describe_left_out (name, reason));
      }
}

static Group *
load_group (RvIntakeRun *run)
{
  Group *self = g_new (Group, 1);
  guint count = run->intake->together ? run->n_files : 1;

  *self = (Group){ run->project,
                   run->intake,
                   run->files + run->n_loaded,
                   run->n_loaded,
                   run->cancellable,
                   .arrivals = g_array_new (FALSE, TRUE, sizeof (RvArrival)),
                   .documents = g_array_new (FALSE, FALSE, sizeof (RvArrival)),
                   .known = g_array_new (FALSE, FALSE, sizeof (RvKnown)) };
  g_array_set_clear_func (self->arrivals, arrival_clear);
  g_array_set_size (self->arrivals, count);
  run->n_loaded += count;

  for (guint i = 0; i < count && load (self, i, &self->error); i++)
    self->size += g_bytes_get_size (g_array_index (self->arrivals, RvArrival, i).pdf);
  if (self->error == NULL)
    self->hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256,
                                               g_array_index (self->arrivals, RvArrival, 0).pdf);
  return self;
}

static void
group_free (Group *self)
{
  g_clear_pointer (&self->import, rv_import_free);
  if (self->lease != 0)
    rv_project_drop_lease (self->project, self->lease);
  g_array_unref (self->documents);
  g_array_unref (self->arrivals);
  g_array_unref (self->known);
  g_clear_error (&self->error);
  g_free (self->hash);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Group, group_free)

static void
start_group (Group *group)
{
  group->is_started = TRUE;
  for (guint i = 0; i < group->arrivals->len && group->error == NULL; i++)
    recognize (group, i, &group->error);
  if (group->error != NULL || is_skipped (group))
    return;

  for (guint i = 0; i < group->arrivals->len; i++)
    if (!add_documents (group, i, &group->error))
      return;
  group->import = rv_import_start (group->project, &g_array_index (group->documents, RvArrival, 0),
                                   group->documents->len, group->intake->together);
}

/* A file that is being imported already, by this run or by another process, must wait until it can
 * find that transaction. */
static gboolean
can_start (RvIntakeRun *self, Group *group)
{
  if (group->error != NULL)
    return TRUE;

  for (GList *l = self->groups.head; l->data != group; l = l->next)
    if (g_strcmp0 (((Group *) l->data)->hash, group->hash) == 0)
      return FALSE;
  return take_lease (group);
}

static gboolean
has_room (RvIntakeRun *self)
{
  gsize size = 0;

  for (GList *l = self->groups.head; l != NULL; l = l->next)
    size += ((Group *) l->data)->size;
  return size < MAX_BYTES_AHEAD &&
         self->groups.length < GROUPS_PER_THREAD * rv_reader_threads_count ();
}

/* It waits for a lease only while it holds none, or two processes could wait for each other. */
static void
read_ahead (RvIntakeRun *self)
{
  while (!g_cancellable_is_cancelled (self->cancellable))
    {
      Group *last = g_queue_peek_tail (&self->groups);

      if (last == NULL || last->is_started)
        {
          if (self->n_loaded == self->n_files || !has_room (self))
            return;
          g_queue_push_tail (&self->groups, load_group (self));
        }
      else if (can_start (self, last))
        start_group (last);
      else if (self->groups.length == 1)
        rv_sleep_unless_cancelled (LEASE_POLL_SECONDS, self->cancellable);
      else
        return;
    }
}

static void
take_group (Group *group, RvImported *imported)
{
  g_autoptr (GError) error = g_steal_pointer (&group->error);

  if (group->import != NULL && import_group (group, imported->ids, &error))
    note_unused_extractions (group, imported->left_out);

  for (guint i = 0; error == NULL && i < group->known->len; i++)
    {
      rv_incoming_ref (g_array_index (group->known, RvKnown, i).incoming);
      g_array_append_val (imported->known, g_array_index (group->known, RvKnown, i));
    }

  if (g_error_matches (error, RV_ERROR, RV_ERROR_PASSWORD))
    for (guint i = 0; i < group->arrivals->len; i++)
      g_ptr_array_add (imported->locked, rv_incoming_ref (group->files[i]));
  else if (error != NULL && !g_cancellable_is_cancelled (group->cancellable))
    g_ptr_array_add (imported->errors, g_utf8_make_valid (error->message, -1));
}

RvIntakeRun *
rv_intake_run_new (RvProject *project, RvIncoming *const *files, guint n_files,
                   const RvIntake *intake, GCancellable *cancellable)
{
  return g_memdup2 (&(RvIntakeRun){ project, files, n_files, intake, cancellable },
                    sizeof (RvIntakeRun));
}

gboolean
rv_intake_run_take_next (RvIntakeRun *self, RvImported *imported)
{
  const RvIntake *intake = self->intake;
  g_autoptr (Group) group = NULL;

  read_ahead (self);
  if (self->groups.length == 0 || g_cancellable_is_cancelled (self->cancellable))
    return FALSE;

  group = g_queue_pop_head (&self->groups);
  for (guint i = 0; i < group->arrivals->len && intake->file_progress != NULL; i++)
    intake->file_progress (group->files[i]->name, group->n_before + i + 1, self->n_files,
                           intake->progress_data);
  take_group (group, imported);
  return TRUE;
}

void
rv_intake_run_free (RvIntakeRun *self)
{
  g_queue_clear_full (&self->groups, (GDestroyNotify) group_free);
  g_free (self);
}

void
rv_intake_take (RvProject *project, RvIncoming *const *files, guint n_files, const RvIntake *intake,
                RvImported *imported, GCancellable *cancellable)
{
  g_autoptr (RvIntakeRun) run = rv_intake_run_new (project, files, n_files, intake, cancellable);

  while (rv_intake_run_take_next (run, imported))
    continue;
}
