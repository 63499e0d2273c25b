/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-exif.h"

#include <string.h>

#include "document/rv-file-kind.h"

#define TAG_ORIENTATION 0x112
#define JPEG_START_OF_SCAN 0xffda
#define JPEG_APP1 0xffe1

typedef struct
{
  const guchar *data;
  gsize size;
  gboolean little_endian;
} Block;

/* Returns 0 for an offset past the end. */
static gsize
read_number (Block block, gsize offset, gsize length)
{
  gsize number = 0;

  for (gsize i = 0; offset + length <= block.size && i < length; i++)
    number = number << 8 | block.data[offset + (block.little_endian ? length - 1 - i : i)];
  return number;
}

static gboolean
has_text (Block block, gsize offset, const char *text)
{
  return offset + strlen (text) <= block.size &&
         memcmp (block.data + offset, text, strlen (text)) == 0;
}

static Block
skip (Block block, gsize offset)
{
  offset = MIN (offset, block.size);
  return (Block){ block.data + offset, block.size - offset, has_text (block, offset, "II") };
}

static Block
find_in_jpeg (Block file)
{
  for (gsize at = 2; at < file.size && read_number (file, at, 2) != JPEG_START_OF_SCAN;
       at += 2 + read_number (file, at + 2, 2))
    if (read_number (file, at, 2) == JPEG_APP1 && has_text (file, at + 4, "Exif"))
      return skip (file, at + 10);
  return (Block){ 0 };
}

static Block
find_in_png (Block file)
{
  for (gsize at = 8; at < file.size; at += 12 + MIN (read_number (file, at, 4), file.size))
    if (has_text (file, at + 4, "eXIf"))
      return skip (file, at + 8);
  return (Block){ 0 };
}

/* Some writers put the name that the data has in a JPEG before it. */
static Block
find_in_webp (Block file)
{
  file.little_endian = TRUE;
  for (gsize at = 12; at < file.size;
       at += 8 + (MIN (read_number (file, at + 4, 4), file.size) + 1) / 2 * 2)
    if (has_text (file, at, "EXIF"))
      return skip (file, at + (has_text (file, at + 8, "Exif") ? 14 : 8));
  return (Block){ 0 };
}

int
rv_exif_read_orientation (GBytes *file)
{
  Block whole = { g_bytes_get_data (file, NULL), g_bytes_get_size (file) };
  RvFileKind kind = rv_file_kind_of_bytes (file);
  Block exif = kind == RV_FILE_JPEG   ? find_in_jpeg (whole)
               : kind == RV_FILE_PNG  ? find_in_png (whole)
               : kind == RV_FILE_WEBP ? find_in_webp (whole)
                                      : (Block){ 0 };
  gsize directory = read_number (exif, 4, 4);

  for (gsize i = 0; directory < exif.size && i < read_number (exif, directory, 2); i++)
    {
      gsize entry = directory + 2 + 12 * i;
      gsize value = read_number (exif, entry + 8, 2);

      if (read_number (exif, entry, 2) == TAG_ORIENTATION && value >= 1 && value <= 8)
        return (int) value;
    }
  return 1;
}
