/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-heif.h"

#include <libheif/heif.h>
#include <string.h>

typedef struct heif_context HeifContext;
typedef struct heif_image_handle HeifHandle;
typedef struct heif_image HeifImage;
typedef struct heif_decoding_options HeifOptions;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifContext, heif_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifHandle, heif_image_handle_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifImage, heif_image_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifOptions, heif_decoding_options_free)

static gpointer
load_decoders (gpointer unused)
{
  heif_init (NULL);
  return NULL;
}

/* The handle keeps what it needs of the context, and borrows @file. */
static HeifHandle *
open_primary (GBytes *file)
{
  static GOnce once = G_ONCE_INIT;
  g_autoptr (HeifContext) context = NULL;
  HeifHandle *handle = NULL;
  gsize size;
  gconstpointer data = g_bytes_get_data (file, &size);

  g_once (&once, load_decoders, NULL);
  context = heif_context_alloc ();
  heif_context_set_max_decoding_threads (context, 0);
  if (heif_context_read_from_memory_without_copy (context, data, size, NULL).code == heif_error_Ok)
    heif_context_get_primary_image_handle (context, &handle);
  return handle;
}

gboolean
rv_heif_read_size (GBytes *file, int *width, int *height)
{
  g_autoptr (HeifHandle) handle = open_primary (file);

  if (handle == NULL)
    return FALSE;

  *width = heif_image_handle_get_width (handle);
  *height = heif_image_handle_get_height (handle);
  return TRUE;
}

static PIX *
copy_pixels (const HeifImage *image)
{
  int width = heif_image_get_width (image, heif_channel_interleaved);
  int height = heif_image_get_height (image, heif_channel_interleaved);
  int stride = 0;
  const guint8 *rows = heif_image_get_plane_readonly (image, heif_channel_interleaved, &stride);
  PIX *pix = rows != NULL ? pixCreateNoInit (width, height, 32) : NULL;

  if (pix == NULL)
    return NULL;

  for (int y = 0; y < height; y++)
    memcpy (pixGetData (pix) + (gsize) y * pixGetWpl (pix), rows + (gsize) y * stride,
            width * sizeof (l_uint32));
  pixEndianByteSwap (pix);
  return pix;
}

PIX *
rv_heif_load (GBytes *file)
{
  g_autoptr (HeifHandle) handle = open_primary (file);
  g_autoptr (HeifOptions) options = heif_decoding_options_alloc ();
  g_autoptr (HeifImage) image = NULL;
  PIX *pix;

  options->convert_hdr_to_8bit = TRUE;
  if (handle == NULL ||
      heif_decode_image (handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, options)
              .code != heif_error_Ok)
    return NULL;

  pix = copy_pixels (image);
  if (pix != NULL && heif_image_handle_has_alpha_channel (handle))
    pixSetSpp (pix, 4);
  return pix;
}
