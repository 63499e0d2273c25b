/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-page-ocr.h"

#include "reader/rv-file-reader.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "document/rv-file-kind.h"
#include "document/rv-words.h"
#include "reader/rv-photos.h"
#include "reader/rv-picture-ocr.h"
#include "reader/rv-qr-codes.h"
#include "reader/rv-watchdog.h"

#define THUMBNAIL_PIXELS 440
#define FIRST_PAGE_PIXELS 1000
#define OCR_SECONDS 180

/* QR codes and print inside pictures are looked for on this many pages at each end of a document.
 */
#define END_PAGES 3

typedef struct
{
  const RvReadRequest *request;
  RvReadStage stage;
  GBytes *images; /* nullable: the PDF that was made of an image file */
  RvPdf *pdf;
  gboolean is_locked;
  int first; /* in @pdf */
  int count;
  RvDocumentText *text;
  guint n_characters;
  gboolean has_met_scan;
  gboolean has_stopped; /* at a scan, for several readers to go on */
} Job;

static void
job_clear (Job *self)
{
  g_clear_pointer (&self->pdf, rv_pdf_free);
  g_clear_pointer (&self->images, g_bytes_unref);
  g_clear_pointer (&self->text, rv_document_text_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static gboolean
choose_pages (Job *self, int n_pages, GError **error)
{
  const RvReadRequest *request = self->request;

  self->first = MAX (request->first_page, 1);
  self->count = request->n_pages > 0 ? request->n_pages : n_pages - self->first + 1;
  return (self->first <= n_pages && self->count <= n_pages - self->first + 1) ||
         rv_fail (error, RV_ERROR_INVALID,
                  ngettext ("The file has only %d page.", "The file has only %d pages.", n_pages),
                  n_pages);
}

static gboolean
open_images (Job *self, GError **error)
{
  g_autoptr (RvRendition) rendition = rv_rendition_new ();
  int n_pages = rv_photos_count (self->request->file, error);

  if (n_pages == 0 || !choose_pages (self, n_pages, error))
    return FALSE;

  for (int i = 0; i < self->count; i++)
    {
      rv_watchdog_allow (self->request->seconds);
      if (!rv_photos_add_page (self->request->file, self->first + i, rendition, error))
        return FALSE;
    }

  self->first = 1;
  self->images = rv_rendition_finish (rendition, error);
  self->pdf = self->images != NULL ? rv_pdf_open (self->images, error) : NULL;
  return self->pdf != NULL;
}

static gboolean
open_file (Job *self, GError **error)
{
  GBytes *file = self->request->file;
  RvFileKind kind = rv_file_kind_of_bytes (file);
  g_autoptr (GError) cause = NULL;

  if (kind != RV_FILE_PDF && kind != RV_FILE_UNKNOWN)
    return open_images (self, error);

  /* Poppler also opens some files that lack the header of a PDF. */
  self->pdf = rv_pdf_open (file, &cause);
  if (g_error_matches (cause, RV_ERROR, RV_ERROR_PASSWORD) && self->request->password != NULL)
    {
      self->is_locked = TRUE;
      self->pdf = rv_pdf_unlock (file, self->request->password, error);
    }
  else if (cause != NULL && cause->code != RV_ERROR_PASSWORD && kind == RV_FILE_UNKNOWN &&
           g_bytes_get_size (file) > 0)
    {
      g_set_error_literal (
          error, RV_ERROR, RV_ERROR_INVALID,
          _ ("The file is not a PDF, and not a PNG, JPEG, TIFF, HEIC, AVIF or WebP image."));
    }
  else if (cause != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
    }
  return self->pdf != NULL && choose_pages (self, rv_pdf_get_n_pages (self->pdf), error);
}

static gboolean
count_characters (Job *self, GArray *glyphs, GError **error)
{
  if (glyphs->len > RV_PAGE_READER_MAX_PAGE_CHARACTERS)
    return rv_fail (error, RV_ERROR_INVALID, _ ("A page has more than %d characters."),
                    RV_PAGE_READER_MAX_PAGE_CHARACTERS);

  self->n_characters += glyphs->len;
  return self->n_characters <= RV_PAGE_READER_MAX_CHARACTERS ||
         rv_fail (error, RV_ERROR_INVALID, _ ("The file has more than %d characters."),
                  RV_PAGE_READER_MAX_CHARACTERS);
}

static void
show_first_page (const RvReadRequest *request, cairo_surface_t *drawn)
{
  int width = cairo_image_surface_get_width (drawn);
  int height = cairo_image_surface_get_height (drawn);
  double scale = MIN (1, (double) FIRST_PAGE_PIXELS / MAX (width, height));
  RvPagePicture picture = { MAX ((int) (width * scale), 1), MAX ((int) (height * scale), 1) };
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, picture.width, picture.height);
  cairo_t *cr = cairo_create (image);

  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, drawn, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);

  picture.pixels =
      g_bytes_new_static (cairo_image_surface_get_data (image),
                          (gsize) picture.height * cairo_image_surface_get_stride (image));
  request->show_first_page (&picture, request->user_data);
  g_bytes_unref (picture.pixels);
  cairo_surface_destroy (image);
}

/* Reports a page once it is known whether it needs OCR. Returns FALSE to stop before it. */
static gboolean
announce (Job *self, int index, RvTextLayer layer, GArray *images, const RvInk *ink)
{
  const RvReadRequest *request = self->request;
  gboolean is_scan = layer != RV_TEXT_LAYER_SOUND && images->len > 0;

  if (is_scan && !self->has_met_scan && request->show_first_page != NULL && ink->surface != NULL)
    show_first_page (request, ink->surface);
  self->has_met_scan |= is_scan;

  self->has_stopped = self->stage.kind == RV_READ_STAGE_START && layer != RV_TEXT_LAYER_SOUND &&
                      index + 1 < self->count;
  if (!self->has_stopped && (is_scan || self->stage.kind == RV_READ_STAGE_PAGES))
    request->progress (index + 1, self->count, is_scan, request->user_data);
  return !self->has_stopped;
}

static gboolean
read_page (Job *self, int index, GError **error)
{
  const RvReadRequest *request = self->request;
  int number = self->first + index;
  g_auto (RvPageText) page = { 0 };
  g_auto (RvInk) ink = { 0 };
  g_autoptr (GArray) words = NULL;
  g_autoptr (GArray) images = NULL;
  gboolean is_near_end = index < END_PAGES || index >= self->count - END_PAGES;
  RvTextLayer layer;

  rv_watchdog_allow (request->seconds);
  if (self->stage.kind != RV_READ_STAGE_PAGES)
    request->progress (index + 1, self->count, FALSE, request->user_data);
  rv_pdf_get_page_size (self->pdf, number, &page.width, &page.height);
  page.glyphs = rv_pdf_read_glyphs_and_ink (self->pdf, number, &ink);
  if (!count_characters (self, page.glyphs, error))
    return FALSE;

  /* The app will build the words too, which is slow when many overlap, so that is first tried here
   * under the watchdog. */
  words = rv_words_build (page.glyphs);
  images = rv_pdf_list_images (self->pdf, number);
  layer = rv_text_layer_judge (self->pdf, number, &page, words, images);
  if (!announce (self, index, layer, images, &ink))
    return TRUE;

  rv_watchdog_allow (OCR_SECONDS);
  if (layer != RV_TEXT_LAYER_SOUND && !rv_page_ocr_read (self->pdf, number, layer, &page, error))
    return FALSE;
  if (layer == RV_TEXT_LAYER_SOUND && is_near_end &&
      !rv_picture_ocr_read (self->pdf, number, images, &page, error))
    return FALSE;

  rv_document_text_add_page (self->text, &page);
  if (is_near_end)
    rv_qr_codes_read (self->pdf, number, &ink, self->text);
  return TRUE;
}

static gboolean
is_whole (const Job *self)
{
  return self->count == rv_pdf_get_n_pages (self->pdf);
}

static int
get_turns (const Job *self, int index)
{
  gsize count;
  const guint8 *turns = g_bytes_get_data (self->stage.turns, &count);

  if (self->stage.kind != RV_READ_STAGE_FINISH)
    return rv_document_text_get_turns (self->text, index + 1);
  return (gsize) index < count ? turns[index] % 4 : 0;
}

static gboolean
can_be_shown (const Job *self)
{
  for (int i = 0; i < self->count; i++)
    if (get_turns (self, i) != 0)
      return FALSE;
  return is_whole (self) && !self->is_locked;
}

static GBytes *
draw_pages (const Job *self, GError **error)
{
  g_autoptr (RvRendition) rendition = rv_rendition_new ();

  for (int i = 0; i < self->count; i++)
    {
      rv_watchdog_allow (self->request->seconds);
      rv_rendition_add_page (rendition, self->pdf, self->first + i, get_turns (self, i));
    }
  return rv_rendition_finish (rendition, error);
}

static gboolean
survey (Job *self, RvReadResult *result, GError **error)
{
  const RvReadRequest *request = self->request;
  g_autoptr (RvRendition) thumbnails =
      request->depth == RV_READ_THUMBNAILS ? rv_rendition_new () : NULL;

  for (int i = 0; i < self->count; i++)
    {
      g_auto (RvPageText) page = { .glyphs = g_array_new (FALSE, FALSE, sizeof (RvGlyph)) };
      cairo_surface_t *image;

      rv_watchdog_allow (request->seconds);
      rv_pdf_get_page_size (self->pdf, self->first + i, &page.width, &page.height);
      rv_document_text_add_page (self->text, &page);
      if (thumbnails == NULL)
        continue;

      request->progress (i + 1, self->count, FALSE, request->user_data);
      image = rv_pdf_render (self->pdf, self->first + i,
                             THUMBNAIL_PIXELS / MAX (page.width, page.height));
      rv_rendition_add_image (thumbnails, image, page.width, page.height);
      cairo_surface_destroy (image);
    }

  result->text = rv_document_text_save (self->text);
  return thumbnails == NULL ||
         (result->rendition = rv_rendition_finish (thumbnails, error)) != NULL;
}

static gboolean
read_pages (Job *self, RvReadResult *result, GError **error)
{
  RvReadStage stage = self->stage;
  int end = stage.kind == RV_READ_STAGE_PAGES ? MIN (stage.start + stage.count, self->count)
                                              : self->count;

  for (int i = stage.start; i < end && !self->has_stopped; i++)
    if (!read_page (self, i, error))
      return FALSE;

  rv_watchdog_allow (self->request->seconds);
  if (rv_document_text_get_n_pages (self->text) > 0)
    result->text = rv_document_text_save (self->text);
  return TRUE;
}

static gboolean
finish (Job *self, RvReadResult *result, GError **error)
{
  if (!can_be_shown (self) && (result->rendition = draw_pages (self, error)) == NULL)
    return FALSE;

  rv_watchdog_allow (self->request->seconds);
  if (is_whole (self))
    result->attachments = rv_pdf_read_xml_attachments (self->pdf);
  return TRUE;
}

RvReadResult *
rv_file_reader_run (const RvReadRequest *request, RvReadStage stage, GError **error)
{
  g_auto (Job) job = { request, stage, .text = rv_document_text_new () };
  g_autoptr (RvReadResult) result = g_new0 (RvReadResult, 1);

  rv_watchdog_limit_memory (request->megabytes);
  rv_watchdog_allow (request->seconds);
  if (!open_file (&job, error))
    return NULL;
  if (request->depth != RV_READ_ALL)
    return survey (&job, result, error) ? g_steal_pointer (&result) : NULL;

  if (stage.kind != RV_READ_STAGE_FINISH && !read_pages (&job, result, error))
    return NULL;
  if (stage.kind != RV_READ_STAGE_PAGES && !job.has_stopped && !finish (&job, result, error))
    return NULL;

  if (result->rendition == NULL && job.images != NULL)
    result->rendition = g_bytes_ref (job.images);
  return g_steal_pointer (&result);
}
