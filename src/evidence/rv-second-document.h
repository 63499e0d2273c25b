/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* Finds where another document starts in the same file, as in a stack of invoices that was scanned
 * in one go. @reference and @total are the number and the total of the known document; both are
 * canonical and nullable. The result's page is 0 if there is no other document. */
RvPlace rv_second_document_find (RvEvidence *evidence, const char *reference, const char *total);

G_END_DECLS
