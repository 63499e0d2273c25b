/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-file-kind.h"

#include <string.h>

/* PDF viewers accept this many bytes before the header, so some producers put things there. */
#define MAX_PREAMBLE 1024

/* A HEIF box and a RIFF file both start with a length and a name of four bytes each. */
#define HEADER_SIZE 8

/* The length that the HEIF box at @data states, which may exceed the @size bytes there. */
static guint64
measure_box (const char *data, gsize size)
{
  guint32 length;
  guint64 long_length;

  if (size < HEADER_SIZE)
    return HEADER_SIZE;

  /* A length of 1 says that a longer number follows, and 0 that the box runs to the end. */
  memcpy (&length, data, sizeof length);
  length = GUINT32_FROM_BE (length);
  if (length != 1)
    return length != 0 ? MAX (length, HEADER_SIZE) : size;
  if (size < HEADER_SIZE + sizeof long_length)
    return HEADER_SIZE + sizeof long_length;

  memcpy (&long_length, data + HEADER_SIZE, sizeof long_length);
  return MAX (GUINT64_FROM_BE (long_length), HEADER_SIZE);
}

/* A video starts with the same box, but lists other brands in it. */
static gboolean
is_heif (const char *data, gsize size)
{
  static const char *const brands[] = { "mif1", "heic", "heix", "avif" };

  if (size < HEADER_SIZE || memcmp (data + 4, "ftyp", 4) != 0)
    return FALSE;

  size = MIN (MIN (size, MAX_PREAMBLE), measure_box (data, size));
  for (gsize i = 0; i < G_N_ELEMENTS (brands); i++)
    if (memmem (data, size, brands[i], 4) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
is_webp (const char *data, gsize size)
{
  return size >= HEADER_SIZE + 4 && memcmp (data, "RIFF", 4) == 0 &&
         memcmp (data + HEADER_SIZE, "WEBP", 4) == 0;
}

RvFileKind
rv_file_kind_of_bytes (GBytes *bytes)
{
  static const struct
  {
    char start[4];
    gsize length;
    RvFileKind kind;
  } signatures[] = {
    { { '\x89', 'P', 'N', 'G' }, 4, RV_FILE_PNG }, { { '\xff', '\xd8', '\xff' }, 3, RV_FILE_JPEG },
    { { 'I', 'I', '*', 0 }, 4, RV_FILE_TIFF },     { { 'M', 'M', 0, '*' }, 4, RV_FILE_TIFF },
    { { 'I', 'I', '+', 0 }, 4, RV_FILE_TIFF },     { { 'M', 'M', 0, '+' }, 4, RV_FILE_TIFF },
  };
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (size < sizeof signatures->start)
    return RV_FILE_UNKNOWN;

  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (memcmp (data, signatures[i].start, signatures[i].length) == 0)
      return signatures[i].kind;
  if (is_heif (data, size))
    return RV_FILE_HEIF;
  if (is_webp (data, size))
    return RV_FILE_WEBP;
  return memmem (data, MIN (size, MAX_PREAMBLE), "%PDF-", 5) != NULL ? RV_FILE_PDF
                                                                     : RV_FILE_UNKNOWN;
}

gboolean
rv_file_is_shorter_than_stated (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  guint32 riff_length;

  if (is_webp (data, size))
    {
      memcpy (&riff_length, data + 4, sizeof riff_length);
      return GUINT32_FROM_LE (riff_length) > size - HEADER_SIZE;
    }

  if (!is_heif (data, size))
    return FALSE;

  for (gsize at = 0; at < size; at += measure_box (data + at, size - at))
    if (measure_box (data + at, size - at) > size - at)
      return TRUE;
  return FALSE;
}
