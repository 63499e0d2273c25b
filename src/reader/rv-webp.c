/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-webp.h"

#include <webp/decode.h>

gboolean
rv_webp_read_size (GBytes *file, int *width, int *height)
{
  return WebPGetInfo (g_bytes_get_data (file, NULL), g_bytes_get_size (file), width, height);
}

PIX *
rv_webp_load (GBytes *file)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (file, &size);
  g_autoptr (PIX) pix = NULL;
  WebPBitstreamFeatures features;
  int stride;

  if (WebPGetFeatures (data, size, &features) != VP8_STATUS_OK ||
      (pix = pixCreateNoInit (features.width, features.height, 32)) == NULL)
    return NULL;

  stride = pixGetWpl (pix) * (int) sizeof (l_uint32);
  if (WebPDecodeRGBAInto (data, size, (guint8 *) pixGetData (pix), (gsize) stride * features.height,
                          stride) == NULL)
    return NULL;

  pixEndianByteSwap (pix);
  pixSetSpp (pix, features.has_alpha ? 4 : 3);
  return g_steal_pointer (&pix);
}
