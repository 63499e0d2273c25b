/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-page-reader.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-write-lock.h"
#include "document/rv-ink.h"
#include "document/rv-page-sharing.h"
#include "document/rv-reader-process.h"
#include "document/rv-reader-threads.h"

RvReadResult *
rv_page_reader_read_file (const RvReadRequest *request, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (request != NULL && request->file != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);
  g_warn_if_fail (!rv_write_lock_is_held ());

  if (g_bytes_get_size (request->file) > (gsize) RV_PAGE_READER_MAX_MEGABYTES << 20)
    {
      g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("The file is larger than %d MB."),
                   RV_PAGE_READER_MAX_MEGABYTES);
      return NULL;
    }

  if (request->depth == RV_READ_ALL && rv_reader_threads_count () > 1)
    return rv_page_sharing_read (request, cancellable, error);
  return rv_reader_process_read (request, (RvReadStage){ RV_READ_STAGE_ALL }, cancellable, error);
}

void
rv_read_result_free (RvReadResult *self)
{
  g_bytes_unref (self->text);
  g_bytes_unref (self->rendition);
  g_clear_pointer (&self->attachments, g_ptr_array_unref);
  g_free (self);
}

char *
rv_page_reader_read_line (RvReaders engine, cairo_surface_t *line, int *confidence, GError **error)
{
  g_autoptr (GBytes) pixels = NULL;
  g_autoptr (GVariant) answer = NULL;
  const char *text;

  g_return_val_if_fail (line != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);
  g_warn_if_fail (!rv_write_lock_is_held ());

  pixels = rv_ink_to_grey (line);
  answer = rv_reader_process_ask (
      g_variant_new ("(uii@ay)", engine, cairo_image_surface_get_width (line),
                     cairo_image_surface_get_height (line), rv_reader_protocol_wrap (pixels)),
      RV_READER_PROTOCOL_LINE_READ, NULL, NULL, error);
  if (answer == NULL)
    return NULL;

  g_variant_get (answer, "(&si)", &text, confidence);
  if (*confidence >= 0)
    return g_strdup (text);

  g_set_error_literal (error, RV_ERROR, RV_ERROR_NOT_FOUND,
                       _ ("A second OCR engine is not installed."));
  return NULL;
}
