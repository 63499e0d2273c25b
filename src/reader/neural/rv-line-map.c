/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-line-map.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"

/* The model takes sizes that are a multiple of this. */
#define BLOCK 32

/* It needs about 250 bytes a pixel, so a larger image is given to it in bands. Each has so many
 * rows of the next one for context. */
#define BAND_PIXELS 750000
#define CONTEXT 32

static int
round_up (int size)
{
  return (size + BLOCK - 1) / BLOCK * BLOCK;
}

/* The mean and deviation of each plane are those that the model was trained with. */
static float *
make_input (PIX *image, int top, int width, int height)
{
  static const float means[] = { 0.485F, 0.456F, 0.406F };
  static const float deviations[] = { 0.229F, 0.224F, 0.225F };
  float *input = g_new (float, (gsize) 3 * width * height);
  float *next = input;
  int last_x = pixGetWidth (image) - 1;

  for (int plane = 0; plane < 3; plane++)
    for (int y = top; y < top + height; y++)
      {
        const l_uint32 *row = rv_pix_get_row (image, MIN (y, pixGetHeight (image) - 1));

        for (int x = 0; x < width; x++)
          *next++ = ((float) GET_DATA_BYTE (row, MIN (x, last_x)) / 255 - means[plane]) /
                    deviations[plane];
      }
  return input;
}

/* Fills the rows of @map from @first up to @end. */
static gboolean
map_band (RvOnnxModel *model, PIX *image, int first, int end, FPIX *map, GError **error)
{
  int top = MAX (first - CONTEXT, 0);
  int width = round_up (pixGetWidth (image));
  int height = round_up (MIN (end + CONTEXT, pixGetHeight (image)) - top);
  g_autofree float *input = make_input (image, top, width, height);
  g_auto (RvTensor) output = { 0 };

  if (!rv_onnx_model_run (model, input, width, height, &output, error))
    return FALSE;
  if (output.shape[2] != height || output.shape[3] != width)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The OCR models are not those of PP-OCRv6."));

  for (int y = first; y < end; y++)
    memcpy (fpixGetData (map) + (gsize) y * fpixGetWpl (map),
            output.values + (gsize) (y - top) * width, pixGetWidth (image) * sizeof (float));
  return TRUE;
}

FPIX *
rv_line_map_make (RvOnnxModel *model, PIX *image, GError **error)
{
  int height = pixGetHeight (image);
  int n_bands = (pixGetWidth (image) * height + BAND_PIXELS - 1) / BAND_PIXELS;
  int band = round_up ((height + n_bands - 1) / n_bands);
  FPIX *map = fpixCreate (pixGetWidth (image), height);

  for (int first = 0; first < height && map != NULL; first += band)
    if (!map_band (model, image, first, MIN (first + band, height), map, error))
      fpixDestroy (&map);
  return map;
}
