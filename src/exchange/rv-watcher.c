/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-watcher.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "document/rv-file-kind.h"
#include "document/rv-ocr-status.h"
#include "document/rv-reader-threads.h"
#include "exchange/rv-intake.h"
#include "store/rv-leases.h"
#include "store/rv-record.h"
#include "store/rv-transactions.h"
#include "store/rv-watched.h"

/* A file is imported after QUIET_SECONDS without a change. If it seems to be cut off, the watcher
 * waits STALLED_SECONDS before it gives up. */
#define QUIET_SECONDS 3
#define STALLED_SECONDS 60

#define TAIL_BYTES 1024

/* So many files for each reader thread are imported from one listing. */
#define FILES_PER_THREAD 4

/* Polling a large or remote folder takes at most 1/PACE of the time. */
#define PACE 20

typedef struct
{
  char *signature;
  gint64 since;
  gboolean is_done;    /* it was dealt with, and has not changed since */
  gboolean lacks_end;  /* it seemed cut off, and has not changed since */
  gboolean is_present; /* at the last look */
  char *hash;          /* nullable: of the content that is in the project */
  gint64 transaction;
} Sighting;

/* A file that is about to be imported. */
typedef struct
{
  RvIncoming *incoming;
  Sighting *sighting;
  char *hash;
} Ready;

struct _RvWatcher
{
  RvWatcherNotice notice;
  gboolean has_met_scan;
  gpointer user_data;
  char *folder;
  char *problem;
  GHashTable *sightings; /* by URI */
  gint64 rests_until;
};

static void
sighting_free (gpointer data)
{
  Sighting *self = data;

  g_free (self->signature);
  g_free (self->hash);
  g_free (self);
}

RvWatcher *
rv_watcher_new (RvWatcherNotice notice, gpointer user_data)
{
  RvWatcher *self = g_new0 (RvWatcher, 1);

  self->notice = notice;
  self->user_data = user_data;
  self->sightings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, sighting_free);
  return self;
}

void
rv_watcher_free (RvWatcher *self)
{
  g_hash_table_unref (self->sightings);
  g_free (self->folder);
  g_free (self->problem);
  g_free (self);
}

static gboolean
turn_to (RvWatcher *self, RvProject *project, const char *folder, GError **error)
{
  static const char *const refusals[] = { "locked", "failed", NULL };
  g_autoptr (JsonArray) files = rv_watched_list_files (project, -1, error);

  if (files == NULL)
    return FALSE;

  rv_text_replace (&self->folder, folder);
  g_hash_table_remove_all (self->sightings);
  for (guint i = 0; i < rv_json_length (files); i++)
    {
      JsonObject *file = rv_json_object_at (files, i);
      Sighting *sighting = g_new0 (Sighting, 1);

      sighting->signature = g_strdup (rv_json_string (file, "signature"));
      sighting->is_done = TRUE;
      sighting->transaction = rv_json_int (file, "transaction", 0);
      if (!g_strv_contains (refusals, rv_json_string (file, "outcome")))
        sighting->hash = g_strdup (rv_json_string (file, "hash"));
      g_hash_table_insert (self->sightings, g_strdup (rv_json_string (file, "uri")), sighting);
    }
  return TRUE;
}

static gboolean
is_pdf (const RvIncoming *incoming)
{
  return g_regex_match_simple ("\\.pdf\\z", incoming->name, G_REGEX_CASELESS, 0);
}

/* Whether the file lacks the mark that ends its format, since a writer can stall for longer than
 * QUIET_SECONDS. HEIF and WebP state their length instead, and TIFF does neither. */
static gboolean
lacks_end (const RvIncoming *incoming, GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  gsize length = MIN (size, TAIL_BYTES);
  const char *mark;

  if (size < 4 || rv_file_is_shorter_than_stated (bytes))
    return TRUE;

  mark = is_pdf (incoming)                   ? "%%EOF"
         : memcmp (data, "\x89PNG", 4) == 0  ? "IEND"
         : memcmp (data, "\xFF\xD8", 2) == 0 ? "\xFF\xD9"
                                             : "";
  return memmem (data + size - length, length, mark, strlen (mark)) == NULL;
}

static gboolean
record_outcome (RvWatcher *self, RvProject *project, const RvIncoming *incoming, Sighting *sighting,
                RvWatchedFile file, GError **error)
{
  g_autofree char *uri = g_file_get_uri (incoming->document);
  RvTransaction concerned = { .id = file.transaction };

  file.uri = uri;
  file.name = incoming->name;
  file.signature = incoming->signature;
  file.has_extraction = incoming->extraction != NULL;
  if (!rv_watched_put_file (project, &file, error) ||
      (file.transaction != 0 && file.message != NULL &&
       !rv_record_activity (project, &concerned, NULL, RV_ACTIVITY_IMPORT,
                            rv_message_new_text (file.message), NULL, error)))
    return FALSE;

  sighting->is_done = TRUE;
  sighting->transaction = file.transaction;
  rv_text_replace (&sighting->hash, file.transaction != 0 ? file.hash : NULL);
  if (g_str_equal (file.outcome, "imported"))
    self->notice (file.transaction, NULL, self->user_data);
  if (file.message != NULL)
    self->notice (0, file.message, self->user_data);
  return TRUE;
}

/* Handles a file whose document was imported before, even if that transaction has since been
 * deleted. An extraction file that came late is reported. */
static gboolean
take_again (RvWatcher *self, RvProject *project, const RvIncoming *incoming, Sighting *sighting,
            const char *hash, GCancellable *cancellable, GError **error)
{
  g_autofree char *uri = g_file_get_uri (incoming->document);
  g_autofree char *message = NULL;
  int is_late = rv_transactions_get_revision (project, sighting->transaction) < 0
                    ? FALSE
                    : rv_intake_has_other_extraction (project, incoming, sighting->transaction,
                                                      cancellable, error);

  if (is_late < 0 || g_cancellable_is_cancelled (cancellable))
    return is_late >= 0;
  if (!is_late)
    {
      sighting->is_done = TRUE;
      return rv_watched_resign_file (project, uri, incoming->signature, error);
    }

  message = g_strdup_printf (
      _ ("%s: Its extraction file came after it had been imported, and was not used."),
      incoming->name);
  return record_outcome (
      self, project, incoming, sighting,
      (RvWatchedFile){ .outcome = "late", hash, message, .transaction = sighting->transaction },
      error);
}

static gboolean
import_next (RvWatcher *self, RvProject *project, RvIntakeRun *run, const Ready *ready,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (RvImported) imported = rv_imported_new ();
  RvWatchedFile file = { .outcome = "imported", .hash = ready->hash };
  RvIncoming *incoming = ready->incoming;
  g_autofree char *message = NULL;

  rv_intake_run_take_next (run, imported);
  if (imported->ids->len > 0)
    {
      file.transaction = g_array_index (imported->ids, gint64, 0);
      if (imported->left_out->len > 0)
        /* Translators: a file, a number, and a message about the file that lay beside it */
        file.message = message =
            g_strdup_printf (_ ("%s: Imported as transaction %lld. %s"), incoming->name,
                             (long long) file.transaction, (char *) imported->left_out->pdata[0]);
    }
  else if (g_cancellable_is_cancelled (cancellable))
    return TRUE;
  else if (imported->known->len > 0)
    {
      const RvKnown *known = &g_array_index (imported->known, RvKnown, 0);

      file.outcome = "known";
      file.transaction = known->earlier;
      file.message = message = rv_known_describe (known);
    }
  else if (imported->locked->len > 0)
    {
      file.outcome = "locked";
      file.message = message = g_strdup_printf (_ ("%s: It needs a password."), incoming->name);
    }
  else
    {
      file.outcome = "failed";
      file.message = imported->errors->pdata[0];
    }
  return record_outcome (self, project, incoming, ready->sighting, file, error);
}

static void
ready_clear (gpointer data)
{
  g_free (((Ready *) data)->hash);
}

static void
warn_of_ocr (const char *name, int page, int n_pages, gboolean is_scan, gpointer user_data)
{
  RvWatcher *self = user_data;
  g_autoptr (RvOcrStatus) status = is_scan && !self->has_met_scan ? rv_ocr_status_check () : NULL;

  self->has_met_scan |= is_scan;
  if (status != NULL && rv_ocr_status_is_lacking (status))
    self->notice (0, rv_ocr_status_describe (status), self->user_data);
}

/* Empties @ready. */
static gboolean
import_all (RvWatcher *self, RvProject *project, GArray *ready, GCancellable *cancellable,
            GError **error)
{
  RvIntake intake = { .skip_known = TRUE, .progress = warn_of_ocr, .progress_data = self };
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (RvIntakeRun) run = NULL;

  for (guint i = 0; i < ready->len; i++)
    g_ptr_array_add (files, g_array_index (ready, Ready, i).incoming);

  run = rv_intake_run_new (project, (RvIncoming **) files->pdata, files->len, &intake, cancellable);
  for (guint i = 0; i < ready->len; i++)
    if (!import_next (self, project, run, &g_array_index (ready, Ready, i), cancellable, error))
      return FALSE;
  g_array_set_size (ready, 0);
  return TRUE;
}

/* Adds the file to @ready if it is to be imported. */
static gboolean
take (RvWatcher *self, RvProject *project, RvIncoming *incoming, Sighting *sighting, GArray *ready,
      GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) bytes =
      rv_import_load (incoming->document, RV_IMPORT_MAX_PDF_MEGABYTES, cancellable, &cause);
  g_autofree char *hash =
      bytes != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes) : NULL;
  g_autofree char *message = NULL;

  if (bytes != NULL && g_strcmp0 (hash, sighting->hash) == 0)
    return take_again (self, project, incoming, sighting, hash, cancellable, error);

  if (bytes != NULL && !sighting->lacks_end && lacks_end (incoming, bytes))
    {
      sighting->lacks_end = TRUE;
      return TRUE;
    }

  /* A picture is imported even without its end mark: cameras append data after the mark, and a
   * picture that is really cut off fails to load. A PDF is not, since it might open with only some
   * of its pages. */
  if (bytes != NULL && !(sighting->lacks_end && is_pdf (incoming)))
    {
      g_array_append_vals (ready, &(Ready){ incoming, sighting, g_steal_pointer (&hash) }, 1);
      return TRUE;
    }

  message =
      bytes == NULL
          ? g_utf8_make_valid (cause->message, -1)
          : g_strdup_printf (_ ("%s: It seems to be cut off. If it is whole, import it by hand."),
                             incoming->name);
  return g_cancellable_is_cancelled (cancellable) ||
         record_outcome (self, project, incoming, sighting,
                         (RvWatchedFile){ .outcome = "failed", hash, message }, error);
}

static gboolean
leave_out (RvWatcher *self, RvProject *project, const RvIncoming *incoming, Sighting *sighting,
           GError **error)
{
  g_autofree char *message = rv_incoming_describe_left_out (incoming->name, incoming->reason);

  return record_outcome (self, project, incoming, sighting,
                         (RvWatchedFile){ .outcome = "left_out", .message = message }, error);
}

static Sighting *
update_sighting (RvWatcher *self, const RvIncoming *incoming, gint64 now)
{
  g_autofree char *uri = g_file_get_uri (incoming->document);
  Sighting *sighting = g_hash_table_lookup (self->sightings, uri);

  if (sighting == NULL)
    {
      sighting = g_new0 (Sighting, 1);
      g_hash_table_insert (self->sightings, g_steal_pointer (&uri), sighting);
    }
  if (g_strcmp0 (sighting->signature, incoming->signature) != 0)
    {
      rv_text_replace (&sighting->signature, incoming->signature);
      sighting->since = now;
      sighting->is_done = FALSE;
      sighting->lacks_end = FALSE;
    }
  sighting->is_present = TRUE;
  return sighting;
}

static gboolean
forget_absent (RvWatcher *self, RvProject *project, GError **error)
{
  GHashTableIter iter;
  Sighting *sighting;
  const char *uri;

  g_hash_table_iter_init (&iter, self->sightings);
  while (g_hash_table_iter_next (&iter, (gpointer *) &uri, (gpointer *) &sighting))
    if (sighting->is_present)
      sighting->is_present = FALSE;
    else if (rv_watched_forget_file (project, uri, error))
      g_hash_table_iter_remove (&iter);
    else
      return FALSE;
  return TRUE;
}

static gboolean
tell_problem (RvWatcher *self, RvProject *project, JsonObject *watched, const GError *cause,
              GError **error)
{
  g_autofree char *valid = cause != NULL ? g_utf8_make_valid (cause->message, -1) : NULL;
  g_autofree char *problem =
      cause != NULL ? g_strdup_printf (_ ("The watched folder cannot be read: %s"), valid) : NULL;

  if (problem != NULL && g_strcmp0 (problem, self->problem) != 0)
    self->notice (0, problem, self->user_data);
  rv_text_replace (&self->problem, problem);
  return g_strcmp0 (problem, rv_json_string (watched, "problem")) == 0 ||
         rv_watched_set_problem (project, problem, error);
}

/* After a slow import the listing is out of date, so the remaining files wait for the next one. A
 * file that would be left out waits as long as a document without an extraction does, since it may
 * be the extraction of a document that is yet to come. */
static gboolean
take_ready (RvWatcher *self, RvProject *project, GPtrArray *listed, gint64 wait,
            GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) ready = g_array_new (FALSE, FALSE, sizeof (Ready));
  gint64 now = rv_project_now (project);

  g_array_set_clear_func (ready, ready_clear);
  for (guint i = 0; i < listed->len; i++)
    {
      RvIncoming *incoming = listed->pdata[i];
      Sighting *sighting = update_sighting (self, incoming, now);
      gint64 patience = MAX (sighting->lacks_end ? STALLED_SECONDS : QUIET_SECONDS,
                             incoming->extraction == NULL ? wait : 0);

      if (!sighting->is_done && now - sighting->since >= patience &&
          rv_project_now (project) - now < QUIET_SECONDS &&
          !g_cancellable_is_cancelled (cancellable) &&
          !(incoming->reason != NULL
                ? leave_out (self, project, incoming, sighting, error)
                : take (self, project, incoming, sighting, ready, cancellable, error)))
        return FALSE;
      if (ready->len >= FILES_PER_THREAD * rv_reader_threads_count () &&
          !import_all (self, project, ready, cancellable, error))
        return FALSE;
    }
  return import_all (self, project, ready, cancellable, error) &&
         forget_absent (self, project, error);
}

/* Hidden files are ignored, since programs that fill or synchronize a folder keep their own files
 * there. */
static gboolean
is_hidden (const RvIncoming *incoming)
{
  g_autofree char *name = g_file_get_basename (incoming->document);

  return *name == '.';
}

gboolean
rv_watcher_look (RvWatcher *self, RvProject *project, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonObject) watched = NULL;
  const char *path;
  g_autoptr (GPtrArray) left_out = rv_incoming_array_new ();
  g_autoptr (GPtrArray) listed = NULL;
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFile) folder = NULL;
  gint64 start;

  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  watched = rv_watched_get (project, error);
  path = rv_json_string (watched, "folder");
  if (path == NULL || !rv_project_take_lease (project, RV_LEASE_OF_WATCHED_FOLDER))
    {
      g_clear_pointer (&self->folder, g_free);
      return watched != NULL;
    }
  if (rv_project_now (project) < self->rests_until)
    return TRUE;
  if (g_strcmp0 (path, self->folder) != 0 && !turn_to (self, project, path, error))
    return FALSE;

  start = g_get_monotonic_time ();
  folder = g_file_new_for_path (path);
  listed = rv_incoming_list_folder (folder, left_out, cancellable, &cause);
  for (guint i = 0; listed != NULL && i < left_out->len; i++)
    if (!is_hidden (left_out->pdata[i]))
      g_ptr_array_add (listed, rv_incoming_ref (left_out->pdata[i]));
  self->rests_until =
      rv_project_now (project) + (g_get_monotonic_time () - start) * PACE / G_USEC_PER_SEC;

  return g_cancellable_is_cancelled (cancellable) ||
         (tell_problem (self, project, watched, cause, error) &&
          (listed == NULL || take_ready (self, project, listed, rv_json_int (watched, "wait", 0),
                                         cancellable, error)));
}
