/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-photos.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/rv-error.h"
#include "document/rv-file-kind.h"
#include "document/rv-page-reader.h"
#include "reader/rv-exif.h"
#include "reader/rv-heif.h"
#include "reader/rv-jpeg.h"
#include "reader/rv-webp.h"

/* Larger images are scaled down to this, which is A4 at about 400 dpi. */
#define KEPT_PIXELS 16e6
#define KEPT_SIDE 30000
#define JPEG_QUALITY 90

#define PNG_COLOUR_TYPE 25 /* the offset of that byte in the file */
#define PNG_GREY_KEY_SIZE 14

/* The resolution that a photo states means nothing, so every page gets the area of A4. */
#define PAGE_AREA (595.0 * 842.0)

/* What sets an image upright: first the mirroring, then quarter turns clockwise. */
typedef struct
{
  gboolean mirrored;
  int turns;
} Correction;

static gboolean
fail_damaged (GError **error)
{
  return rv_fail (
      error, RV_ERROR_INVALID,
      _ ("The image is damaged or incomplete, or is stored in a way that cannot be read."));
}

static gboolean
read_size (GBytes *file, int number, int *width, int *height)
{
  RvFileKind kind = rv_file_kind_of_bytes (file);
  gsize size;
  const guchar *data = g_bytes_get_data (file, &size);
  int unused;

  if (kind == RV_FILE_HEIF)
    return rv_heif_read_size (file, width, height);
  if (kind == RV_FILE_WEBP)
    return rv_webp_read_size (file, width, height);
  if (kind == RV_FILE_TIFF)
    return readHeaderMemTiff (data, size, number - 1, width, height, &unused, &unused, NULL, NULL,
                              NULL) == 0;
  return pixReadHeaderMem (data, size, NULL, width, height, NULL, NULL, NULL) == 0;
}

static gboolean
check_size (GBytes *file, int number, GError **error)
{
  int width = 0;
  int height = 0;

  if (!read_size (file, number, &width, &height))
    return fail_damaged (error);

  return (double) width * height <= RV_PAGE_READER_MAX_MEGAPIXELS * 1e6 ||
         rv_fail (error, RV_ERROR_INVALID, _ ("The image has more than %d megapixels."),
                  RV_PAGE_READER_MAX_MEGAPIXELS);
}

static int
count_tiff_pages (GBytes *file)
{
  FILE *stream = fopenReadFromMemory (g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  int count = 0;

  if (stream != NULL)
    {
      tiffGetCount (stream, &count);
      lept_fclose (stream);
    }
  return count;
}

int
rv_photos_count (GBytes *file, GError **error)
{
  int count = rv_file_kind_of_bytes (file) == RV_FILE_TIFF ? count_tiff_pages (file) : 1;

  if (count < 1)
    return fail_damaged (error);
  if (count > RV_PDF_MAX_PAGES)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The file has more than %d pages."),
                    RV_PDF_MAX_PAGES);

  for (int number = 1; number <= count; number++)
    if (!check_size (file, number, error))
      return 0;
  return count;
}

static Correction
read_correction (GBytes *file)
{
  static const Correction corrections[] = {
    { FALSE, 0 }, { TRUE, 0 },  { FALSE, 2 }, { TRUE, 2 },
    { TRUE, 3 },  { FALSE, 1 }, { TRUE, 1 },  { FALSE, 3 }
  };

  return corrections[rv_exif_read_orientation (file) - 1];
}

static void
set_upright (PIX **pix, Correction correction)
{
  if (correction.mirrored)
    pixFlipLR (*pix, *pix);
  if (correction.turns > 0)
    rv_pix_replace (pix, pixRotateOrth (*pix, correction.turns));
}

/* Leptonica takes a grey PNG for blank if one of its shades is transparent, so it is read
 * without that chunk, and the shade is made white. */
static PIX *
load_single (const guchar *data, gsize size)
{
  static const char chunk[] = { 0, 0, 0, 2, 't', 'R', 'N', 'S' };
  gboolean is_grey_png = size > PNG_COLOUR_TYPE && data[1] == 'P' && data[PNG_COLOUR_TYPE] == 0;
  const guchar *found = is_grey_png ? memmem (data, size, chunk, sizeof chunk) : NULL;
  g_autoptr (GByteArray) rest = NULL;
  g_autoptr (PIX) transparent = NULL;
  PIX *pix;

  if (found == NULL || (gsize) (found - data) + PNG_GREY_KEY_SIZE > size)
    return pixReadMem (data, size);

  rest = g_byte_array_append (g_byte_array_new (), data, size);
  g_byte_array_remove_range (rest, found - data, PNG_GREY_KEY_SIZE);
  pix = pixReadMem (rest->data, rest->len);

  /* The transparent shade is stored in two bytes. The bit depth is the byte before the colour type,
   * and a 16-bit shade is cut to 8 bits. */
  if (pix != NULL && pixGetDepth (pix) > 1)
    transparent =
        pixGenerateMaskByValue (pix, found[sizeof chunk + (data[PNG_COLOUR_TYPE - 1] < 16)], FALSE);
  if (transparent != NULL)
    pixSetMasked (pix, transparent, 255);
  return pix;
}

static PIX *
decode (GBytes *file, int number)
{
  RvFileKind kind = rv_file_kind_of_bytes (file);
  gsize size;
  const guchar *data = g_bytes_get_data (file, &size);

  if (kind == RV_FILE_HEIF)
    return rv_heif_load (file);
  if (kind == RV_FILE_WEBP)
    return rv_webp_load (file);
  return kind == RV_FILE_TIFF ? pixReadMemTiff (data, size, number - 1) : load_single (data, size);
}

/* The factor by which an image of this size is scaled down, or 1. */
static double
choose_scale (double width, double height)
{
  return fmin (1, fmin (sqrt (KEPT_PIXELS / (width * height)), KEPT_SIDE / fmax (width, height)));
}

static PIX *
load (GBytes *file, int number)
{
  gboolean is_tiff = rv_file_kind_of_bytes (file) == RV_FILE_TIFF;
  PIX *pix = decode (file, number);
  double stretch;
  double scale;

  if (pix == NULL)
    return NULL;

  /* The pixels of a fax are twice as high as they are wide. */
  stretch = is_tiff && pixGetXRes (pix) > 0 && pixGetYRes (pix) > 0
                ? CLAMP ((double) pixGetXRes (pix) / pixGetYRes (pix), 0.25, 4)
                : 1;
  scale = choose_scale (pixGetWidth (pix), pixGetHeight (pix) * stretch);

  if (scale < 1 || stretch != 1)
    rv_pix_replace (&pix, pixScaleGeneral (pix, (float) scale, (float) (scale * stretch), 0, 0));
  if (pix != NULL && pixGetColormap (pix) != NULL)
    rv_pix_replace (&pix, pixRemoveColormap (pix, REMOVE_CMAP_BASED_ON_SRC));
  if (pix != NULL && pixGetSpp (pix) == 4)
    rv_pix_replace (&pix, pixRemoveAlpha (pix));
  if (pix != NULL)
    set_upright (&pix, read_correction (file));
  return pix;
}

/* Cairo stores black and white as one bit a pixel. */
static gboolean
copy_bits (PIX *pix, cairo_surface_t *image)
{
  guchar *data = cairo_image_surface_get_data (image);
  int width = pixGetWidth (pix);

  for (int y = 0; y < pixGetHeight (pix); y++)
    {
      guint32 *row = (gpointer) (data + (gsize) y * cairo_image_surface_get_stride (image));
      l_uint32 *bits = pixGetData (pix) + (gsize) y * pixGetWpl (pix);

      for (int x = 0; x < width; x++)
        row[x] = GET_DATA_BIT (bits, x) ? 0 : 0xffffff;
    }
  cairo_surface_mark_dirty (image);
  return TRUE;
}

/* Cairo writes this JPEG into the PDF in place of the pixels. */
static gboolean
attach_jpeg (PIX *pix, cairo_surface_t *image)
{
  g_autoptr (PIX) plain = pixConvertTo8Or32 (pix, L_CLONE, 0);
  l_uint8 *jpeg = NULL;
  size_t size = 0;

  return plain != NULL && pixWriteMemJpeg (&jpeg, &size, plain, JPEG_QUALITY, 0) == 0 &&
         cairo_surface_set_mime_data (image, CAIRO_MIME_TYPE_JPEG, jpeg, size, lept_free, jpeg) ==
             CAIRO_STATUS_SUCCESS;
}

static void
add_image (RvRendition *rendition, cairo_surface_t *image, int turns)
{
  int width = cairo_image_surface_get_width (image);
  int height = cairo_image_surface_get_height (image);
  double scale = sqrt (PAGE_AREA / width / height);

  rv_rendition_add_turned_image (rendition, image, width * scale, height * scale, turns);
}

/* Puts a JPEG into the PDF as it is, which is quick and loses nothing. Returns FALSE if the file is
 * of another kind, or if its pixels have to be changed. */
static gboolean
add_original (GBytes *file, RvRendition *rendition)
{
  Correction correction = read_correction (file);
  cairo_surface_t *image;
  gboolean done;
  int width;
  int height;

  if (rv_file_kind_of_bytes (file) != RV_FILE_JPEG || correction.mirrored ||
      !read_size (file, 1, &width, &height) || choose_scale (width, height) < 1 ||
      !rv_jpeg_can_be_embedded (file))
    return FALSE;

  image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  done = cairo_surface_set_mime_data (image, CAIRO_MIME_TYPE_JPEG, g_bytes_get_data (file, NULL),
                                      g_bytes_get_size (file), NULL, NULL) == CAIRO_STATUS_SUCCESS;
  if (done)
    add_image (rendition, image, correction.turns);
  cairo_surface_destroy (image);
  return done;
}

static gboolean
add_decoded (GBytes *file, int number, RvRendition *rendition)
{
  g_autoptr (PIX) pix = load (file, number);
  cairo_surface_t *image;
  gboolean done;

  if (pix == NULL)
    return FALSE;

  image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, pixGetWidth (pix), pixGetHeight (pix));
  done = cairo_surface_status (image) == CAIRO_STATUS_SUCCESS &&
         (pixGetDepth (pix) == 1 ? copy_bits (pix, image) : attach_jpeg (pix, image));
  if (done)
    add_image (rendition, image, 0);
  cairo_surface_destroy (image);
  return done;
}

gboolean
rv_photos_add_page (GBytes *file, int number, RvRendition *rendition, GError **error)
{
  return add_original (file, rendition) || add_decoded (file, number, rendition) ||
         fail_damaged (error);
}
