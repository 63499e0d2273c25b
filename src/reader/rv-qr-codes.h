/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-document-text.h"

G_BEGIN_DECLS

/* Reads the QR codes on page @number of @pdf, which @ink shows, and adds them to the last page of
 * @text. */
void rv_qr_codes_read (RvPdf *pdf, int number, const RvInk *ink, RvDocumentText *text);

G_END_DECLS
