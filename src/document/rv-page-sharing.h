/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-page-reader.h"

G_BEGIN_DECLS

/* Reads a file as one reader would. From the first page that needs OCR on, the reader threads that
 * are free take a share of the pages. */
RvReadResult *rv_page_sharing_read (const RvReadRequest *request, GCancellable *cancellable,
                                    GError **error);

G_END_DECLS
