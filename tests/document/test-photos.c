/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What the page reader makes of the kinds of image that phones and browsers write. Each picture is
 * white with a red quarter at its top left, which shows how it was turned. */

#include <allheaders.h>
#include <libheif/heif.h>
#include <webp/encode.h>

#include "document/rv-file-kind.h"
#include "document/rv-page-reader.h"
#include "document/rv-pdf.h"
#include "support/rv-fixture.h"

#define WIDTH 192
#define HEIGHT 128

/* The corners of a page, clockwise. */
typedef enum
{
  TOP_LEFT,
  TOP_RIGHT,
  BOTTOM_RIGHT,
  BOTTOM_LEFT,
} Corner;

/* Its paper is transparent black if @is_transparent. */
static void
paint (guint8 *rgba, int stride, gboolean is_transparent)
{
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        guint8 *pixel = rgba + (gsize) y * stride + (gsize) x * 4;

        if (x < WIDTH / 2 && y < HEIGHT / 2)
          memcpy (pixel, (const guint8[]){ 255, 0, 0, 255 }, 4);
        else
          memset (pixel, is_transparent ? 0 : 255, 4);
      }
}

static GBytes *
make_exif (char orientation)
{
  const char exif[] = { 'M', 'M', 0, '*', 0, 0, 0,           8, 0, 1, 1, 0x12, 0,
                        3,   0,   0, 0,   1, 0, orientation, 0, 0, 0, 0, 0,    0 };

  return g_bytes_new (exif, sizeof exif);
}

static GBytes *
make_jpeg (char orientation)
{
  static const char header[] = { '\xff', '\xe1', 0, 34, 'E', 'x', 'i', 'f', 0, 0 };
  g_autoptr (GBytes) exif = make_exif (orientation);
  PIX *pix = pixCreate (WIDTH, HEIGHT, 32);
  l_uint8 *jpeg;
  size_t size;
  GString *file;

  paint ((guint8 *) pixGetData (pix), WIDTH * 4, FALSE);
  pixEndianByteSwap (pix);
  pixWriteMemJpeg (&jpeg, &size, pix, 60, FALSE);
  file = g_string_new_len ((char *) jpeg, (gssize) size);
  g_string_insert_len (file, 2, g_bytes_get_data (exif, NULL), (gssize) g_bytes_get_size (exif));
  g_string_insert_len (file, 2, header, sizeof header);
  lept_free (jpeg);
  pixDestroy (&pix);
  return g_string_free_to_bytes (file);
}

static void
append_chunk (GByteArray *file, const char *name, gconstpointer data, gsize size)
{
  guint32 length = GUINT32_TO_LE (size);

  g_byte_array_append (file, (const guint8 *) name, 4);
  g_byte_array_append (file, (const guint8 *) &length, sizeof length);
  g_byte_array_append (file, data, size);
}

/* Its header says that it is @width by @height, whatever its pixels are. */
static GBytes *
make_webp (char orientation, gboolean is_transparent, int width, int height)
{
  const guint8 header[] = {
    0x18, 0, 0, 0, (width - 1) & 0xff, (width - 1) >> 8, 0, (height - 1) & 0xff, (height - 1) >> 8,
    0
  };
  g_autofree guint8 *rgba = g_malloc ((gsize) WIDTH * HEIGHT * 4);
  g_autoptr (GBytes) exif = make_exif (orientation);
  g_autoptr (GByteArray) chunks =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) "WEBP", 4);
  GByteArray *file = g_byte_array_new ();
  guint8 *plain;
  gsize size;

  paint (rgba, WIDTH * 4, is_transparent);
  size = WebPEncodeLosslessRGBA (rgba, WIDTH, HEIGHT, WIDTH * 4, &plain);
  append_chunk (chunks, "VP8X", header, sizeof header);
  g_byte_array_append (chunks, plain + 12, size - 12);
  append_chunk (chunks, "EXIF", g_bytes_get_data (exif, NULL), g_bytes_get_size (exif));
  append_chunk (file, "RIFF", chunks->data, chunks->len);
  WebPFree (plain);
  return g_byte_array_free_to_bytes (file);
}

static struct heif_error
append_heif (struct heif_context *context, const void *data, size_t size, void *file)
{
  g_byte_array_append (file, data, size);
  return (struct heif_error){ .message = "" };
}

/* Skips the test and returns NULL if this libheif cannot write and read @format. */
static GBytes *
make_heif (enum heif_compression_format format, enum heif_orientation orientation,
           gboolean is_transparent)
{
  struct heif_encoding_options *options;
  struct heif_context *context;
  struct heif_encoder *encoder;
  struct heif_image *image;
  GByteArray *file;
  guint8 *rgba;
  int stride;

  if (!heif_have_encoder_for_format (format) || !heif_have_decoder_for_format (format))
    {
      g_test_skip ("libheif lacks this codec");
      return NULL;
    }

  heif_image_create (WIDTH, HEIGHT, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, &image);
  heif_image_add_plane (image, heif_channel_interleaved, WIDTH, HEIGHT, 8);
  rgba = heif_image_get_plane (image, heif_channel_interleaved, &stride);
  paint (rgba, stride, is_transparent);

  file = g_byte_array_new ();
  context = heif_context_alloc ();
  options = heif_encoding_options_alloc ();
  options->image_orientation = orientation;
  heif_context_get_encoder_for_format (context, format, &encoder);
  g_assert_cmpint (heif_context_encode_image (context, image, encoder, options, NULL).code, ==, 0);
  heif_context_write (context, &(struct heif_writer){ 1, append_heif }, file);

  heif_encoding_options_free (options);
  heif_encoder_release (encoder);
  heif_image_release (image);
  heif_context_free (context);
  return g_byte_array_free_to_bytes (file);
}

/* The thumbnails show the page as the file has it, before OCR can turn it. */
static void
assert_red_at (GBytes *file, Corner red)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RvReadResult) result = rv_page_reader_read_file (
      &(RvReadRequest){ file, .depth = RV_READ_THUMBNAILS }, NULL, &error);
  g_autoptr (RvPdf) pdf = NULL;
  cairo_surface_t *page;
  const guint32 *pixels;
  int width;
  int height;

  g_assert_no_error (error);
  pdf = rv_pdf_open (result->rendition, NULL);
  page = rv_pdf_render (pdf, 1, 0.25);
  pixels = (gconstpointer) cairo_image_surface_get_data (page);
  width = cairo_image_surface_get_width (page);
  height = cairo_image_surface_get_height (page);

  for (Corner corner = TOP_LEFT; corner <= BOTTOM_LEFT; corner++)
    {
      int x = (corner == TOP_RIGHT || corner == BOTTOM_RIGHT ? 3 : 1) * width / 4;
      int y = (corner >= BOTTOM_RIGHT ? 3 : 1) * height / 4;

      g_assert_cmphex (pixels[y * width + x] & 0xc0c0c0, ==, corner == red ? 0xc00000 : 0xc0c0c0);
    }
  cairo_surface_destroy (page);
}

static void
assert_refused (GBytes *file, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (rv_page_reader_read_file (&(RvReadRequest){ file }, NULL, &error));
  rv_assert_contains (error->message, reason);
}

static void
assert_refused_if_cut_short (GBytes *file, gsize missing)
{
  g_autoptr (GBytes) start = g_bytes_new_from_bytes (file, 0, g_bytes_get_size (file) - missing);

  assert_refused (start, "damaged or incomplete");
  g_assert_false (rv_file_is_shorter_than_stated (file));
  g_assert_true (rv_file_is_shorter_than_stated (start) ||
                 rv_file_kind_of_bytes (file) == RV_FILE_JPEG);
}

static void
test_jpeg_and_webp_follow_each_exif_orientation (void)
{
  static const Corner corners[] = { TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT };

  for (char orientation = 1; orientation <= 8; orientation++)
    {
      g_autoptr (GBytes) jpeg = make_jpeg (orientation);
      g_autoptr (GBytes) webp = make_webp (orientation, FALSE, WIDTH, HEIGHT);

      assert_red_at (jpeg, corners[(orientation - 1) % 4]);
      assert_red_at (webp, corners[(orientation - 1) % 4]);
    }
}

static void
test_jpeg_goes_into_the_rendition_unchanged (void)
{
  g_autoptr (GBytes) jpeg = make_jpeg (6);
  g_autoptr (RvReadResult) result = rv_page_reader_read_file (&(RvReadRequest){ jpeg }, NULL, NULL);

  g_assert_nonnull (memmem (g_bytes_get_data (result->rendition, NULL),
                            g_bytes_get_size (result->rendition), g_bytes_get_data (jpeg, NULL),
                            g_bytes_get_size (jpeg)));
}

static void
test_cut_jpeg_is_refused (void)
{
  g_autoptr (GBytes) jpeg = make_jpeg (1);

  assert_refused_if_cut_short (jpeg, 200);
}

static void
test_transparent_webp_lies_on_white (void)
{
  g_autoptr (GBytes) webp = make_webp (1, TRUE, WIDTH, HEIGHT);

  assert_red_at (webp, TOP_LEFT);
}

static void
test_cut_or_huge_webp_is_refused (void)
{
  g_autoptr (GBytes) webp = make_webp (1, FALSE, WIDTH, HEIGHT);
  g_autoptr (GBytes) huge = make_webp (1, FALSE, 16000, 16000);
  g_autoptr (GBytes) header = g_bytes_new_from_bytes (huge, 0, 30);

  assert_refused_if_cut_short (webp, 50);
  assert_refused (header, "megapixels");
}

static void
assert_follows_rotation (enum heif_compression_format format)
{
  g_autoptr (GBytes) file = make_heif (format, heif_orientation_rotate_90_cw, FALSE);

  if (file != NULL)
    assert_red_at (file, TOP_RIGHT);
}

static void
test_heic_follows_its_rotation (void)
{
  assert_follows_rotation (heif_compression_HEVC);
}

static void
test_avif_follows_its_rotation (void)
{
  assert_follows_rotation (heif_compression_AV1);
}

static void
test_transparent_heic_lies_on_white (void)
{
  g_autoptr (GBytes) file = make_heif (heif_compression_HEVC, heif_orientation_normal, TRUE);

  if (file != NULL)
    assert_red_at (file, TOP_LEFT);
}

static void
test_cut_or_huge_heic_is_refused (void)
{
  g_autoptr (GBytes) file = make_heif (heif_compression_HEVC, heif_orientation_normal, FALSE);
  const guint32 huge_size[] = { GUINT32_TO_BE (12000), GUINT32_TO_BE (12000) };
  g_autoptr (GBytes) huge = NULL;
  char *data;
  gsize size;

  if (file == NULL)
    return;

  assert_refused_if_cut_short (file, 20);

  /* The width and the height follow the name of this box and its version. */
  data = g_bytes_unref_to_data (g_steal_pointer (&file), &size);
  memcpy ((char *) memmem (data, size, "ispe", 4) + 8, huge_size, sizeof huge_size);
  huge = g_bytes_new_take (data, size);
  assert_refused (huge, "megapixels");
}

static void
test_video_is_no_photo (void)
{
  static const char start[] = "\0\0\0\x18"
                              "ftypmp42\0\0\0\0mp42isom\0\0\0\x0cmdatheic";
  g_autoptr (GBytes) video = g_bytes_new_static (start, sizeof start - 1);

  assert_refused (video, "not a PDF");
}

int
main (int argc, char **argv)
{
  int status;

  rv_test_init (&argc, &argv);

  rv_test_add_func ("/photos/jpeg-and-webp-follow-each-exif-orientation",
                    test_jpeg_and_webp_follow_each_exif_orientation);
  rv_test_add_func ("/photos/jpeg-goes-into-the-rendition-unchanged",
                    test_jpeg_goes_into_the_rendition_unchanged);
  rv_test_add_func ("/photos/cut-jpeg-is-refused", test_cut_jpeg_is_refused);
  rv_test_add_func ("/photos/transparent-webp-lies-on-white", test_transparent_webp_lies_on_white);
  rv_test_add_func ("/photos/cut-or-huge-webp-is-refused", test_cut_or_huge_webp_is_refused);
  rv_test_add_func ("/photos/heic-follows-its-rotation", test_heic_follows_its_rotation);
  rv_test_add_func ("/photos/avif-follows-its-rotation", test_avif_follows_its_rotation);
  rv_test_add_func ("/photos/transparent-heic-lies-on-white", test_transparent_heic_lies_on_white);
  rv_test_add_func ("/photos/cut-or-huge-heic-is-refused", test_cut_or_huge_heic_is_refused);
  rv_test_add_func ("/photos/video-is-no-photo", test_video_is_no_photo);

  heif_init (NULL);
  status = g_test_run ();
  heif_deinit ();
  return status;
}
