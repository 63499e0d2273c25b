/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-pix.h"

#include "reader/rv-qr-codes.h"

#include <math.h>
#include <zbar.h>

#include "document/rv-ink.h"
#include "document/rv-words.h"
#include "reader/rv-rendition.h"

/* ZBar takes several times longer for a whole page than Poppler takes to render it. So the page is
 * cut into tiles, and ZBar gets only the patches of tiles that are about half dark. Print is
 * lighter than that. */
#define TILE 20 /* pixels */
#define SAMPLE_STEP 3
#define DARK_LUMA 140
#define MIN_DARK_SHARE 0.22
#define MAX_DARK_SHARE 0.85
#define MIN_TILES 3 /* along each side of a patch */
#define MARGIN_TILES 3
#define MAX_PATCHES 12

/* A small code is rendered again at this multiple of the page's scale. */
#define ENLARGEMENT 2.5
#define MAX_ENLARGED_TILES 24

G_DEFINE_AUTOPTR_CLEANUP_FUNC (zbar_image_scanner_t, zbar_image_scanner_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (zbar_image_t, zbar_image_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

typedef cairo_rectangle_int_t Area;

typedef struct
{
  RvDocumentText *text;
  cairo_matrix_t to_place; /* from the pixels of the page's rendering */
  GHashTable *contents;    /* of the codes that were found */
} Page;

static gboolean
is_half_dark (const guchar *tile, int stride)
{
  int n_samples = 0;
  int n_dark = 0;

  for (int y = 0; y < TILE; y += SAMPLE_STEP)
    for (int x = 0; x < TILE; x += SAMPLE_STEP, n_samples++)
      {
        guint32 pixel = ((const guint32 *) (gconstpointer) (tile + (gsize) y * stride))[x];

        n_dark +=
            rv_ink_luma ((guint8) (pixel >> 16), (guint8) (pixel >> 8), (guint8) pixel) < DARK_LUMA;
      }
  return n_dark >= MIN_DARK_SHARE * n_samples && n_dark <= MAX_DARK_SHARE * n_samples;
}

/* Returns boxes of tiles, or NULL if the image is smaller than a tile. */
static BOXA *
find_patches (cairo_surface_t *image)
{
  const guchar *data = cairo_image_surface_get_data (image);
  int stride = cairo_image_surface_get_stride (image);
  int columns = cairo_image_surface_get_width (image) / TILE;
  int rows = cairo_image_surface_get_height (image) / TILE;
  g_autoptr (PIX) tiles = columns > 0 && rows > 0 ? pixCreate (columns, rows, 1) : NULL;
  g_autoptr (PIX) patches = NULL;

  if (tiles == NULL)
    return NULL;

  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++)
      if (is_half_dark (data + (gsize) y * TILE * stride + (gsize) x * TILE * 4, stride))
        pixSetPixel (tiles, x, y, 1);

  /* The corners of a code may be lighter or darker than its middle, so a patch that is large enough
   * keeps all its tiles. */
  patches = pixOpenBrick (NULL, tiles, MIN_TILES, MIN_TILES);
  pixSeedfillBinary (patches, patches, tiles, 4);
  return pixConnCompBB (patches, 4);
}

/* @to_page maps the pixels of @image to those of the page's rendering. Returns whether there was a
 * code. */
static gboolean
scan (Page *page, cairo_surface_t *image, const cairo_matrix_t *to_page)
{
  g_autoptr (GBytes) grey = rv_ink_to_grey (image);
  g_autoptr (zbar_image_scanner_t) scanner = zbar_image_scanner_create ();
  g_autoptr (zbar_image_t) frame = zbar_image_create ();
  cairo_matrix_t to_place;

  zbar_image_scanner_set_config (scanner, ZBAR_NONE, ZBAR_CFG_ENABLE, FALSE);
  zbar_image_scanner_set_config (scanner, ZBAR_QRCODE, ZBAR_CFG_ENABLE, TRUE);
  /* ZBar would guess the encoding, and often take UTF-8 for a Chinese one. */
  zbar_image_scanner_set_config (scanner, ZBAR_QRCODE, ZBAR_CFG_BINARY, TRUE);
  zbar_image_set_format (frame, zbar_fourcc ('Y', '8', '0', '0'));
  zbar_image_set_size (frame, cairo_image_surface_get_width (image),
                       cairo_image_surface_get_height (image));
  zbar_image_set_data (frame, g_bytes_get_data (grey, NULL), g_bytes_get_size (grey), NULL);
  if (zbar_scan_image (scanner, frame) <= 0)
    return FALSE;

  cairo_matrix_multiply (&to_place, to_page, &page->to_place);
  for (const zbar_symbol_t *code = zbar_image_first_symbol (frame); code != NULL;
       code = zbar_symbol_next (code))
    {
      char *content = g_strndup (zbar_symbol_get_data (code), zbar_symbol_get_data_length (code));
      RvBox box = { G_MAXINT, G_MAXINT, 0, 0 };

      for (guint i = 0; i < zbar_symbol_get_loc_size (code); i++)
        {
          double x = zbar_symbol_get_loc_x (code, i);
          double y = zbar_symbol_get_loc_y (code, i);

          box = rv_box_union (box, (RvBox){ x, y, x, y });
        }
      if (g_hash_table_add (page->contents, content))
        rv_document_text_add_code (page->text,
                                   (RvPlace){ rv_document_text_get_n_pages (page->text),
                                              rv_box_transform (box, &to_place) },
                                   content);
    }
  return TRUE;
}

static gboolean
scan_rendering (Page *page, const RvInk *ink, Area area)
{
  int stride = cairo_image_surface_get_stride (ink->surface);
  guchar *corner =
      cairo_image_surface_get_data (ink->surface) + (gsize) area.y * stride + (gsize) area.x * 4;
  g_autoptr (cairo_surface_t) image = cairo_image_surface_create_for_data (
      corner, CAIRO_FORMAT_ARGB32, area.width, area.height, stride);

  return scan (page, image, &(cairo_matrix_t){ 1, 0, 0, 1, area.x, area.y });
}

static void
scan_enlarged (Page *page, RvPdf *pdf, int number, double scale, Area area)
{
  cairo_matrix_t matrix = { ENLARGEMENT * scale,  0, 0, ENLARGEMENT * scale, -ENLARGEMENT * area.x,
                            -ENLARGEMENT * area.y };
  g_autoptr (cairo_surface_t) image = rv_pdf_render_part (
      pdf, number, &matrix, (int) (ENLARGEMENT * area.width), (int) (ENLARGEMENT * area.height));

  scan (page, image, &(cairo_matrix_t){ 1 / ENLARGEMENT, 0, 0, 1 / ENLARGEMENT, area.x, area.y });
}

static gboolean
is_small_square (Area patch)
{
  return MAX (patch.width, patch.height) <=
         MIN (MAX_ENLARGED_TILES, 1.5 * MIN (patch.width, patch.height));
}

/* The pixels of @patch, with a margin. */
static Area
get_area (const RvInk *ink, Area patch)
{
  Area area = { MAX (patch.x - MARGIN_TILES, 0) * TILE, MAX (patch.y - MARGIN_TILES, 0) * TILE };

  area.width = MIN ((patch.x + patch.width + MARGIN_TILES) * TILE,
                    cairo_image_surface_get_width (ink->surface)) -
               area.x;
  area.height = MIN ((patch.y + patch.height + MARGIN_TILES) * TILE,
                     cairo_image_surface_get_height (ink->surface)) -
                area.y;
  return area;
}

void
rv_qr_codes_read (RvPdf *pdf, int number, const RvInk *ink, RvDocumentText *text)
{
  g_autoptr (BOXA) patches = find_patches (ink->surface);
  g_autoptr (GHashTable) contents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  int turns = rv_document_text_get_turns (text, rv_document_text_get_n_pages (text));
  Page page = { text, rv_rendition_get_turn (1, 1, turns), contents };
  double width;
  double height;

  rv_pdf_get_page_size (pdf, number, &width, &height);
  cairo_matrix_scale (&page.to_place, 1 / (width * ink->scale), 1 / (height * ink->scale));

  for (int i = 0; patches != NULL && i < MIN (boxaGetCount (patches), MAX_PATCHES); i++)
    {
      Area patch = { 0 };

      boxaGetBoxGeometry (patches, i, &patch.x, &patch.y, &patch.width, &patch.height);
      if (!scan_rendering (&page, ink, get_area (ink, patch)) && is_small_square (patch))
        scan_enlarged (&page, pdf, number, ink->scale, get_area (ink, patch));
    }
}
