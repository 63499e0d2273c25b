/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "pages/rv-file-kind.h"

#include <string.h>

/* Readers of PDF accept this much before the header, so producers put things there. */
#define MAX_PREAMBLE 1024

const char *const rv_file_suffixes[] = { "pdf", "png", "jpg", "jpeg", "tif", "tiff", NULL };
const char *const rv_file_mime_types[] = { "application/pdf", "image/png", "image/jpeg",
                                           "image/tiff", NULL };

static const RvFileKind kinds_by_suffix[] = { RV_FILE_PDF,  RV_FILE_PNG,  RV_FILE_JPEG,
                                              RV_FILE_JPEG, RV_FILE_TIFF, RV_FILE_TIFF };

G_STATIC_ASSERT (G_N_ELEMENTS (kinds_by_suffix) + 1 == G_N_ELEMENTS (rv_file_suffixes));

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

RvFileKind
rv_file_kind_of_name (const char *name)
{
  const char *dot = strrchr (name, '.');

  for (gsize i = 0; dot != NULL && i < G_N_ELEMENTS (kinds_by_suffix); i++)
    if (g_ascii_strcasecmp (dot + 1, rv_file_suffixes[i]) == 0)
      return kinds_by_suffix[i];
  return RV_FILE_UNKNOWN;
}
