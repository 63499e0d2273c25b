/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-file-kind.h"

#include <string.h>

/* PDF viewers accept this many bytes before the header, so some producers put things there. */
#define MAX_PREAMBLE 1024

const char *const rv_file_suffixes[] = { "pdf", "png", "jpg", "jpeg", "tif", "tiff", NULL };
const char *const rv_file_mime_types[] = { "application/pdf", "image/png", "image/jpeg",
                                           "image/tiff", NULL };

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
  return memmem (data, MIN (size, MAX_PREAMBLE), "%PDF-", 5) != NULL ? RV_FILE_PDF
                                                                     : RV_FILE_UNKNOWN;
}
