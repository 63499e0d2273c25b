/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

#include "document/rv-document-text.h"

G_BEGIN_DECLS

/* Adds to a page with text of its own the print inside its @images, such as a logo or a letterhead.
 */
gboolean rv_picture_ocr_read (RvPdf *pdf, int number, GArray *images, RvPageText *page,
                              GError **error);

G_END_DECLS
