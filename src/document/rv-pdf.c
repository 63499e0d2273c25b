/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-pdf.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/rv-error.h"
#include "document/rv-direction.h"
#include "document/rv-ink.h"
#include "document/rv-poppler.h"
#include "document/rv-raised-cents.h"
#include "document/rv-slanted-text.h"
#include "document/rv-strikes.h"

#define MAX_PIXELS 40e6
#define MAX_SIDE 16000
#define MAX_PNG_SCALE (600.0 / 72) /* in pixels per point */
#define INK_SCALE 2.0
#define MAX_ATTACHMENTS 8
#define MAX_ATTACHMENT_SIZE (16 << 20)

struct _RvPdf
{
  PopplerDocument *document;
};

static gboolean
check_pages (PopplerDocument *document, GError **error)
{
  int n_pages = poppler_document_get_n_pages (document);

  if (n_pages < 1)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The PDF has no pages."));
  if (n_pages > RV_PDF_MAX_PAGES)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The PDF has more than %d pages."),
                    RV_PDF_MAX_PAGES);

  for (int i = 0; i < n_pages; i++)
    {
      g_autoptr (RvPopplerPage) page = poppler_document_get_page (document, i);

      if (page == NULL)
        return rv_fail (error, RV_ERROR_INVALID, _ ("The PDF is damaged: page %d cannot be read."),
                        i + 1);
    }
  return TRUE;
}

/* With a password it opens a stream, since poppler_document_new_from_bytes() crashes on a wrong
 * password in Poppler 22.12. */
static PopplerDocument *
open_document (GBytes *bytes, const char *password, GError **error)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);

  return password != NULL ? poppler_document_new_from_stream (
                                stream, (goffset) g_bytes_get_size (bytes), password, NULL, error)
                          : poppler_document_new_from_bytes (bytes, NULL, error);
}

RvPdf *
rv_pdf_open (GBytes *bytes, GError **error)
{
  return rv_pdf_unlock (bytes, NULL, error);
}

/* @password may be NULL. */
RvPdf *
rv_pdf_unlock (GBytes *bytes, const char *password, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvPopplerDocument) document = NULL;
  RvPdf *self;

  g_return_val_if_fail (bytes != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (g_bytes_get_size (bytes) == 0)
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID, _ ("The file is empty."));
      return NULL;
    }

  document = open_document (bytes, password, &cause);
  if (document == NULL)
    {
      if (g_error_matches (cause, POPPLER_ERROR, POPPLER_ERROR_ENCRYPTED))
        g_set_error_literal (error, RV_ERROR, RV_ERROR_PASSWORD,
                             password != NULL ? _ ("The password is wrong.")
                                              : _ ("The PDF needs a password."));
      else
        g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID,
                             _ ("The file is not a PDF, or is damaged or incomplete."));
      return NULL;
    }
  if (!check_pages (document, error))
    return NULL;

  self = g_new0 (RvPdf, 1);
  self->document = g_steal_pointer (&document);
  return self;
}

void
rv_pdf_free (RvPdf *self)
{
  g_object_unref (self->document);
  g_free (self);
}

int
rv_pdf_get_n_pages (RvPdf *self)
{
  return poppler_document_get_n_pages (self->document);
}

static void
get_size (PopplerPage *page, double *width, double *height)
{
  poppler_page_get_size (page, width, height);
  *width = MAX (*width, 1);
  *height = MAX (*height, 1);
}

void
rv_pdf_get_page_size (RvPdf *self, int number, double *width, double *height)
{
  g_autoptr (RvPopplerPage) page = poppler_document_get_page (self->document, number - 1);

  get_size (page, width, height);
}

static cairo_surface_t *
render_part (PopplerPage *page, const cairo_matrix_t *matrix, int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (surface);

  cairo_transform (cr, matrix);
  poppler_page_render (page, cr);
  cairo_destroy (cr);

  /* The white background is painted under the finished page, as the page's blend modes expect. */
  cr = cairo_create (surface);
  cairo_set_operator (cr, CAIRO_OPERATOR_DEST_OVER);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

static RvInk
render (PopplerPage *page, double scale)
{
  cairo_matrix_t matrix;
  double width;
  double height;

  get_size (page, &width, &height);
  scale = MIN (scale, MIN (sqrt (MAX_PIXELS / (width * height)), MAX_SIDE / MAX (width, height)));
  cairo_matrix_init_scale (&matrix, scale, scale);
  return (RvInk){
    render_part (page, &matrix, (int) ceil (width * scale), (int) ceil (height * scale)), scale
  };
}

cairo_surface_t *
rv_pdf_render_part (RvPdf *self, int number, const cairo_matrix_t *matrix, int width, int height)
{
  g_autoptr (RvPopplerPage) page = poppler_document_get_page (self->document, number - 1);

  return render_part (page, matrix, width, height);
}

void
rv_pdf_draw (RvPdf *self, int number, cairo_t *cr)
{
  g_autoptr (RvPopplerPage) page = poppler_document_get_page (self->document, number - 1);

  poppler_page_render (page, cr);
}

cairo_surface_t *
rv_pdf_render (RvPdf *self, int number, double scale)
{
  g_autoptr (RvPopplerPage) page = poppler_document_get_page (self->document, number - 1);

  return render (page, scale).surface;
}

static cairo_status_t
append_bytes (void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
rv_surface_to_png (cairo_surface_t *surface)
{
  GByteArray *png = g_byte_array_new ();

  cairo_surface_write_to_png_stream (surface, append_bytes, png);
  cairo_surface_destroy (surface);
  return g_byte_array_free_to_bytes (png);
}

GBytes *
rv_pdf_render_place_png (RvPdf *self, RvPlace place, int longest_side)
{
  cairo_matrix_t matrix;
  double page_width;
  double page_height;
  double width;
  double height;
  double scale;

  rv_pdf_get_page_size (self, place.page, &page_width, &page_height);
  width = rv_box_width (place.box) * page_width;
  height = rv_box_height (place.box) * page_height;
  scale = MIN (longest_side / MAX (width, height), MAX_PNG_SCALE);
  cairo_matrix_init_scale (&matrix, scale, scale);
  cairo_matrix_translate (&matrix, -place.box.left * page_width, -place.box.top * page_height);

  return rv_surface_to_png (rv_pdf_render_part (self, place.page, &matrix,
                                                MAX ((int) round (width * scale), 1),
                                                MAX ((int) round (height * scale), 1)));
}

static RvBox
to_box (const PopplerRectangle *area)
{
  return (RvBox){ MIN (area->x1, area->x2), MIN (area->y1, area->y2), MAX (area->x1, area->x2),
                  MAX (area->y1, area->y2) };
}

/* Poppler gives the text that a drag across an area would select. On a page that mostly runs from
 * right to left, only a drag from the top right selects all of it. */
static char *
select_all (PopplerPage *page, PopplerRectangle *area)
{
  g_autofree char *rightwards = NULL;
  g_autofree char *leftwards = NULL;
  PopplerRectangle mirrored;

  *area = (PopplerRectangle){ 0 };
  poppler_page_get_size (page, &area->x2, &area->y2);
  rightwards = poppler_page_get_text_for_area (page, area);
  if (rightwards != NULL && *rightwards != '\0' && !rv_direction_is_marked (rightwards))
    return g_steal_pointer (&rightwards);

  mirrored = (PopplerRectangle){ area->x2, 0, 0, area->y2 };
  leftwards = poppler_page_get_text_for_area (page, &mirrored);
  if (leftwards == NULL || (rightwards != NULL && strlen (leftwards) <= strlen (rightwards)))
    return g_steal_pointer (&rightwards);

  *area = mirrored;
  return g_steal_pointer (&leftwards);
}

/* Sets @area to the one for which Poppler gives these characters. */
static GArray *
read_text (PopplerPage *page, PopplerRectangle *area)
{
  GArray *glyphs = g_array_new (FALSE, FALSE, sizeof (RvGlyph));
  g_autofree char *raw = select_all (page, area);
  g_autofree char *text = g_utf8_make_valid (raw != NULL ? raw : "", -1);
  g_autofree PopplerRectangle *areas = NULL;
  guint n_areas = 0;

  if (!poppler_page_get_text_layout_for_area (page, area, &areas, &n_areas))
    return glyphs;

  if (g_utf8_strlen (text, -1) != n_areas)
    {
      g_autofree char *marked = text;

      text = rv_direction_order_as_printed (marked);
    }

  for (const char *p = text; *p != '\0' && glyphs->len < n_areas; p = g_utf8_next_char (p))
    {
      RvGlyph glyph = { g_utf8_get_char (p), to_box (&areas[glyphs->len]) };

      g_array_append_val (glyphs, glyph);
    }
  return glyphs;
}

static void
test_ink (PopplerPage *page, PopplerRectangle *area, const RvInk *ink, GArray *glyphs)
{
  GList *runs = poppler_page_get_text_attributes_for_area (page, area);
  GList *run = runs;

  for (guint i = 0; i < glyphs->len; i++)
    {
      RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);
      const PopplerTextAttributes *style;

      while (run != NULL && ((PopplerTextAttributes *) run->data)->end_index < (int) i)
        run = run->next;
      style = run != NULL ? run->data : NULL;

      if (i > 0 && g_unichar_ismark (glyph->c))
        glyph->visible = glyph[-1].visible;
      else if (!g_unichar_isspace (glyph->c))
        glyph->visible = rv_ink_shows (ink, glyph,
                                       style != NULL ? rv_ink_luma (style->color.red >> 8,
                                                                    style->color.green >> 8,
                                                                    style->color.blue >> 8)
                                                     : RV_INK_ANY_LUMA);
    }
  poppler_page_free_text_attributes (runs);
}

static gboolean
lies_on_image (GList *images, RvBox box)
{
  for (GList *l = images; l != NULL; l = l->next)
    {
      RvBox image = to_box (&((PopplerImageMapping *) l->data)->area);

      if (rv_box_overlap_x (image, box) > 0 && rv_box_overlap_y (image, box) > 0)
        return TRUE;
    }
  return FALSE;
}

/* The text layer of a scan places whole words, so the box of one character may miss the ink. On an
 * image, such a character counts as visible if both its neighbours are. */
static void
fill_gaps_in_scanned_words (PopplerPage *page, GArray *glyphs)
{
  GList *images = NULL;
  gboolean looked = FALSE;

  for (guint i = 1; i + 1 < glyphs->len; i++)
    {
      RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

      if (glyph->visible || g_unichar_isspace (glyph->c) || !glyph[-1].visible || !glyph[1].visible)
        continue;

      if (!looked)
        images = poppler_page_get_image_mapping (page);
      looked = TRUE;
      glyph->visible = lies_on_image (images, glyph->box);
    }
  poppler_page_free_image_mapping (images);
}

GArray *
rv_pdf_read_glyphs_and_ink (RvPdf *self, int number, RvInk *ink)
{
  g_autoptr (RvPopplerPage) page = poppler_document_get_page (self->document, number - 1);
  PopplerRectangle area;
  GArray *glyphs;

  /* The page is rendered first. Poppler keeps the first text that it builds for a page, and only
   * the text from a render includes filled-in forms. */
  *ink = render (page, INK_SCALE);
  glyphs = read_text (page, &area);
  test_ink (page, &area, ink, glyphs);
  fill_gaps_in_scanned_words (page, glyphs);

  rv_slanted_text_hide (glyphs);
  rv_raised_cents_lower (glyphs);
  rv_strikes_mark (ink, glyphs);
  return glyphs;
}

GArray *
rv_pdf_read_glyphs (RvPdf *self, int number)
{
  g_auto (RvInk) ink = { 0 };

  return rv_pdf_read_glyphs_and_ink (self, number, &ink);
}

void
rv_ink_clear (RvInk *self)
{
  g_clear_pointer (&self->surface, cairo_surface_destroy);
}

GArray *
rv_pdf_list_images (RvPdf *self, int number)
{
  g_autoptr (RvPopplerPage) page = poppler_document_get_page (self->document, number - 1);
  GList *images = poppler_page_get_image_mapping (page);
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (RvBox));

  for (GList *l = images; l != NULL; l = l->next)
    {
      RvBox box = to_box (&((PopplerImageMapping *) l->data)->area);

      g_array_append_val (boxes, box);
    }
  poppler_page_free_image_mapping (images);
  return boxes;
}

/* Counts the bytes as they come, since the size that an attachment states may be false. */
static gboolean
collect (const char *data, gsize length, gpointer user_data, GError **error)
{
  GByteArray *content = user_data;

  if (content->len + length > MAX_ATTACHMENT_SIZE)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The file is larger than %d MB."),
                    MAX_ATTACHMENT_SIZE >> 20);

  g_byte_array_append (content, (const guint8 *) data, length);
  return TRUE;
}

GPtrArray *
rv_pdf_read_xml_attachments (RvPdf *self)
{
  GPtrArray *found = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  GList *attachments = poppler_document_get_attachments (self->document);
  int n_tried = 0;

  for (GList *l = attachments; l != NULL && n_tried < MAX_ATTACHMENTS; l = l->next)
    {
      PopplerAttachment *attachment = l->data;
      g_autofree char *name =
          g_ascii_strdown (attachment->name != NULL ? attachment->name : "", -1);
      g_autoptr (GByteArray) content = g_byte_array_new ();

      if (!g_str_has_suffix (name, ".xml"))
        continue;
      n_tried++;
      if (poppler_attachment_save_to_callback (attachment, collect, content, NULL))
        g_ptr_array_add (found, g_byte_array_free_to_bytes (g_steal_pointer (&content)));
    }
  g_list_free_full (attachments, g_object_unref);
  return found;
}
