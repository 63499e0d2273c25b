/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* Where a document starts in the same file that is not the one with the number @reference, as in a
 * stack of invoices that was scanned in one go. @reference and @total are canonical and nullable.
 * The page is 0 if there is none. */
RvPlace rv_second_document_find (RvEvidence *evidence, const char *reference, const char *total);

G_END_DECLS
