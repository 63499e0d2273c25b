/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The kinds of file that can be a document. */
typedef enum
{
  RV_FILE_UNKNOWN,
  RV_FILE_PDF,
  RV_FILE_PNG,
  RV_FILE_JPEG,
  RV_FILE_TIFF,
  RV_FILE_HEIF, /* HEIC and AVIF are both of this kind */
  RV_FILE_WEBP,
} RvFileKind;

/* Goes by the first kilobyte, whatever the file is called. */
RvFileKind rv_file_kind_of_bytes (GBytes *bytes);

/* Whether a HEIF or WebP file is shorter than it says it is. FALSE for the other kinds. */
gboolean rv_file_is_shorter_than_stated (GBytes *bytes);

G_END_DECLS
