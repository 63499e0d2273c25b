/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-jpeg.h"

#define MARKER 0xff
#define BASELINE_FRAME 0xc0
#define PROGRESSIVE_FRAME 0xc2
#define START_OF_SCAN 0xda

/* Offsets from the marker of a frame's header. */
#define FRAME_BITS 4
#define FRAME_COMPONENTS 9

/* Decoding at an eighth of the size finds the same damage in a part of the time. */
#define REDUCTION 8

static gboolean
has_common_frame (const guchar *data, gsize size)
{
  for (gsize at = 2;
       at + FRAME_COMPONENTS < size && data[at] == MARKER && data[at + 1] != START_OF_SCAN;
       at += 2 + (data[at + 2] << 8 | data[at + 3]))
    if (data[at + 1] >= BASELINE_FRAME && data[at + 1] <= PROGRESSIVE_FRAME)
      return data[at + FRAME_BITS] == 8 &&
             (data[at + FRAME_COMPONENTS] == 1 || data[at + FRAME_COMPONENTS] == 3);
  return FALSE;
}

gboolean
rv_jpeg_can_be_embedded (GBytes *file)
{
  gsize size;
  const guchar *data = g_bytes_get_data (file, &size);
  int n_warnings = 0;
  g_autoptr (PIX) small = has_common_frame (data, size)
                              ? pixReadMemJpeg (data, size, FALSE, REDUCTION, &n_warnings, 0)
                              : NULL;

  return small != NULL && n_warnings == 0;
}
