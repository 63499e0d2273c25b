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
} RvFileKind;

/* For the filters of file choosers. Each ends with NULL, and a suffix has no dot. */
extern const char *const rv_file_suffixes[];
extern const char *const rv_file_mime_types[];

/* Goes by the first kilobyte, whatever the file is called. */
RvFileKind rv_file_kind_of_bytes (GBytes *bytes);

G_END_DECLS
