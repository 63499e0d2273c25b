/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-page-sharing.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "document/rv-document-text.h"
#include "document/rv-reader-process.h"
#include "document/rv-reader-threads.h"

/* Each request brings the whole file, so it asks for several pages while many are left. */
#define MAX_SHARE 8

/* For the copies of the file that are on their way to readers. */
#define MAX_COPIED_BYTES (512 << 20)

/* A helper may get its turn only after the reading has ended. It then finds no page left, and
 * touches nothing that is borrowed. */
typedef struct
{
  const RvReadRequest *original; /* borrowed, as are the next two */
  RvReadRequest request;
  GCancellable *cancellable;

  GMutex lock;
  GCond share_ended;
  int n_pages;
  int n_begun;      /* the pages that have been reported */
  int n_given;      /* the pages that have been given to a reader */
  int n_shares;     /* that are being read */
  GPtrArray *texts; /* of RvDocumentText, each at the index of its first page */
  guint n_characters;
  GError *error;
} Sharing;

static void
sharing_clear (gpointer data)
{
  Sharing *self = data;

  for (guint i = 0; i < self->texts->len; i++)
    if (self->texts->pdata[i] != NULL)
      rv_document_text_free (self->texts->pdata[i]);
  g_ptr_array_unref (self->texts);
  g_clear_error (&self->error);
  g_cond_clear (&self->share_ended);
  g_mutex_clear (&self->lock);
}

static void
sharing_unref (Sharing *self)
{
  g_atomic_rc_box_release_full (self, sharing_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sharing, sharing_unref)

static void
report (Sharing *self, gboolean is_scan)
{
  if (self->original->progress != NULL)
    self->original->progress (self->n_begun, self->n_pages, is_scan, self->original->user_data);
}

static void
on_early_page (int page, int n_pages, gboolean is_scan, gpointer user_data)
{
  Sharing *self = user_data;

  self->n_begun = page;
  self->n_pages = MIN (n_pages, RV_PDF_MAX_PAGES);
  report (self, is_scan);
}

static void
on_first_page (const RvPagePicture *picture, gpointer user_data)
{
  Sharing *self = user_data;

  self->original->show_first_page (picture, self->original->user_data);
}

/* Pages begin in no fixed order, so they are counted. */
static void
on_shared_page (int page, int n_pages, gboolean is_scan, gpointer user_data)
{
  Sharing *self = user_data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->n_begun++;
  report (self, is_scan);
}

static gboolean
keep_text (Sharing *self, int start, GBytes *bytes, GError **error)
{
  RvDocumentText *text = self->texts->pdata[start] = rv_document_text_load (bytes, error);

  if (text == NULL)
    return FALSE;

  for (int number = 1; number <= rv_document_text_get_n_pages (text); number++)
    {
      g_auto (RvPageText) page = rv_document_text_get_page (text, number);

      self->n_characters += page.glyphs->len;
    }
  return self->n_characters <= RV_PAGE_READER_MAX_CHARACTERS ||
         rv_fail (error, RV_ERROR_INVALID, _ ("The file has more than %d characters."),
                  RV_PAGE_READER_MAX_CHARACTERS);
}

static gboolean
take_share (Sharing *self, RvReadStage *share)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  int n_left = self->n_pages - self->n_given;
  int count = n_left / (4 * (int) rv_reader_threads_count ());

  if (n_left == 0)
    return FALSE;

  *share = (RvReadStage){ RV_READ_STAGE_PAGES, self->n_given, CLAMP (count, 1, MAX_SHARE) };
  self->n_given += share->count;
  self->n_shares++;
  return TRUE;
}

static void
read_shares (Sharing *self)
{
  RvReadStage share;

  while (take_share (self, &share))
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (RvReadResult) result =
          rv_reader_process_read (&self->request, share, self->cancellable, &error);
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

      if ((result == NULL || !keep_text (self, share.start, result->text, &error)) &&
          self->error == NULL)
        {
          self->error = g_steal_pointer (&error);
          self->n_given = self->n_pages;
        }
      self->n_shares--;
      g_cond_signal (&self->share_ended);
    }
}

static void
help (gpointer data)
{
  g_autoptr (Sharing) self = data;

  read_shares (self);
}

static gboolean
read_with_helpers (Sharing *self, GError **error)
{
  gsize n_readers = MIN (MIN (rv_reader_threads_count (), (gsize) self->n_pages - self->n_given),
                         MAX_COPIED_BYTES / g_bytes_get_size (self->request.file));
  g_autoptr (GMutexLocker) locker = NULL;

  for (gsize i = 1; i < n_readers; i++)
    rv_reader_threads_run (help, g_atomic_rc_box_acquire (self), TRUE);
  read_shares (self);

  locker = g_mutex_locker_new (&self->lock);
  while (self->n_shares > 0)
    g_cond_wait (&self->share_ended, &self->lock);
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

static void
append_text (RvDocumentText *whole, const RvDocumentText *part, GByteArray *turns)
{
  const GArray *codes = rv_document_text_get_codes (part);

  for (guint i = 0; i < codes->len; i++)
    {
      RvQrCode code = g_array_index (codes, RvQrCode, i);

      code.place.page += rv_document_text_get_n_pages (whole);
      rv_document_text_add_code (whole, code.place, code.content);
    }

  for (int number = 1; number <= rv_document_text_get_n_pages (part); number++)
    {
      g_auto (RvPageText) page = rv_document_text_get_page (part, number);

      rv_document_text_add_page (whole, &page);
      g_byte_array_append (turns, &(guint8){ page.turns }, 1);
    }
}

static RvReadResult *
finish (Sharing *self, GError **error)
{
  g_autoptr (RvDocumentText) text = rv_document_text_new ();
  GByteArray *array = g_byte_array_new ();
  g_autoptr (GBytes) turns = NULL;
  RvReadResult *result;

  for (guint i = 0; i < self->texts->len; i++)
    if (self->texts->pdata[i] != NULL)
      append_text (text, self->texts->pdata[i], array);

  turns = g_byte_array_free_to_bytes (array);
  result =
      rv_reader_process_read (&self->request, (RvReadStage){ RV_READ_STAGE_FINISH, .turns = turns },
                              self->cancellable, error);
  if (result != NULL)
    result->text = rv_document_text_save (text);
  return result;
}

/* @start is what a reader has made of the file until it stopped at the page that it had begun. */
static RvReadResult *
read_rest (Sharing *self, RvReadResult *start, GError **error)
{
  RvReadResult *result;

  self->n_given = --self->n_begun;
  self->request.progress = on_shared_page;
  self->request.show_first_page = NULL;
  if (start->rendition != NULL)
    {
      self->request.file = start->rendition;
      self->request.first_page = 0;
    }

  g_ptr_array_set_size (self->texts, self->n_pages);
  if ((start->text != NULL && !keep_text (self, 0, start->text, error)) ||
      !read_with_helpers (self, error))
    return NULL;

  result = finish (self, error);
  if (result != NULL && result->rendition == NULL)
    result->rendition = g_steal_pointer (&start->rendition);
  return result;
}

RvReadResult *
rv_page_sharing_read (const RvReadRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (Sharing) self = g_atomic_rc_box_new0 (Sharing);
  g_autoptr (RvReadResult) start = NULL;

  *self = (Sharing){ request, *request, cancellable, .texts = g_ptr_array_new () };
  g_mutex_init (&self->lock);
  g_cond_init (&self->share_ended);
  self->request.progress = on_early_page;
  self->request.show_first_page = request->show_first_page != NULL ? on_first_page : NULL;
  self->request.user_data = self;

  start = rv_reader_process_read (&self->request, (RvReadStage){ RV_READ_STAGE_START }, cancellable,
                                  error);
  if (start == NULL || self->n_begun < 1 || self->n_begun >= self->n_pages)
    return g_steal_pointer (&start);
  return read_rest (self, start, error);
}
