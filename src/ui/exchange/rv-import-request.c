/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/exchange/rv-import-request.h"

#include "core/rv-error.h"
#include "document/rv-page-reader.h"
#include "workflow/rv-split.h"

#include <glib/gi18n.h>

RvImportRequest *
rv_import_request_new (RvImportRequest request)
{
  RvImportRequest *self = g_atomic_rc_box_dup (sizeof request, &request);

  self->stop = g_cancellable_new ();
  g_mutex_init (&self->lock);
  return self;
}

RvImportRequest *
rv_import_request_ref (RvImportRequest *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
request_clear (gpointer data)
{
  RvImportRequest *self = data;

  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->incoming, g_ptr_array_unref);
  g_clear_pointer (&self->thumbnails, g_bytes_unref);
  g_clear_pointer (&self->imported, rv_imported_free);
  g_free (self->parts);
  g_free (self->password);
  g_free (self->doing);
  g_bytes_unref (self->first_page.pixels);
  g_object_unref (self->stop);
  g_mutex_clear (&self->lock);
}

void
rv_import_request_unref (RvImportRequest *self)
{
  g_atomic_rc_box_release_full (self, request_clear);
}

char *
rv_import_request_describe_progress (RvImportRequest *self, double *fraction)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  *fraction = (MAX (self->n_begun, 1) - 1 + self->part_of_file) / MAX (self->n_files, 1);
  if (self->doing == NULL)
    return NULL;
  return self->n_files > 1 ? g_strdup_printf (_ ("Importing %u of %u: %s"), self->n_begun,
                                              self->n_files, self->doing)
                           : g_strdup_printf (_ ("Importing %s"), self->doing);
}

GdkTexture *
rv_import_request_take_first_page (RvImportRequest *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  RvPagePicture *page = &self->first_page;
  g_autoptr (GBytes) pixels = g_steal_pointer (&page->pixels);

  return pixels != NULL ? gdk_memory_texture_new (page->width, page->height, GDK_MEMORY_DEFAULT,
                                                  pixels, page->width * sizeof (guint32))
                        : NULL;
}

static void
on_first_page (const RvPagePicture *picture, gpointer user_data)
{
  RvImportRequest *self = user_data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_bytes_unref (self->first_page.pixels);
  self->first_page =
      (RvPagePicture){ picture->width, picture->height, g_bytes_ref (picture->pixels) };
}

static void
on_page (const char *name, int page, int n_pages, gboolean is_scan, gpointer user_data)
{
  RvImportRequest *self = user_data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->part_of_file = (page - 1.0) / n_pages;
  g_free (self->doing);
  self->doing = n_pages > 1 ? g_strdup_printf (_ ("%s, page %d of %d"), name, page, n_pages)
                            : g_strdup (name);
}

static void
on_file (const char *name, guint number, guint n_files, gpointer user_data)
{
  RvImportRequest *self = user_data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->n_begun = number;
  self->n_files = n_files;
  self->part_of_file = 0;
  g_free (self->doing);
  self->doing = g_strdup (name);
}

static void
on_thumbnail (int page, int n_pages, gboolean is_scan, gpointer user_data)
{
  RvImportRequest *self = user_data;

  on_page (((RvIncoming *) self->incoming->pdata[0])->name, page, n_pages, is_scan, self);
}

/* The file has not been checked by the reader program yet, so this process gets only pictures of
 * its pages. */
static void
preview (RvImportRequest *self, RvImported *imported)
{
  RvIncoming *file = self->incoming->pdata[0];
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes =
      rv_import_load (file->document, RV_IMPORT_MAX_PDF_MEGABYTES, self->stop, &error);
  RvReadRequest request = { bytes, self->password, .progress = on_thumbnail, .user_data = self,
                            .depth = RV_READ_THUMBNAILS };
  g_autoptr (RvReadResult) result =
      bytes != NULL ? rv_page_reader_read_file (&request, self->stop, &error) : NULL;

  if (bytes != NULL)
    g_prefix_error (&error, "%s: ", file->name);
  if (result != NULL)
    self->thumbnails = g_steal_pointer (&result->rendition);
  else if (g_error_matches (error, RV_ERROR, RV_ERROR_PASSWORD))
    g_ptr_array_add (imported->locked, rv_incoming_ref (file));
  else if (!g_cancellable_is_cancelled (self->stop))
    g_ptr_array_add (imported->errors, g_utf8_make_valid (error->message, -1));
}

void
rv_import_request_carry_out (RvImportRequest *self, RvProject *project)
{
  char *passwords[] = { self->password, NULL };
  RvIntake intake = { self->together, !self->again, self->again, self->parts,  passwords,
                      on_page,        self,         on_file,     on_first_page };
  RvImported *imported = rv_imported_new ();
  g_autoptr (GPtrArray) incoming = NULL;
  g_autoptr (GError) error = NULL;

  self->imported = imported;
  if (self->previews)
    {
      preview (self, imported);
      return;
    }
  if (self->transaction != 0)
    {
      if (!rv_split_transaction (project, self->transaction, &intake, imported->ids, self->stop,
                                 &error))
        g_ptr_array_add (imported->errors, g_utf8_make_valid (error->message, -1));
      return;
    }

  incoming = self->files != NULL ? rv_incoming_gather (self->files, imported->errors,
                                                       imported->left_out, self->stop)
                                 : g_ptr_array_ref (self->incoming);
  rv_intake_take (project, (RvIncoming **) incoming->pdata, incoming->len, &intake, imported,
                  self->stop);
}
