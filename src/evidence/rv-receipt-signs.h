/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* Tells a receipt from an invoice. Many receipts call themselves an invoice, so the title does not.
 */

/* Whether the pages come from a till, and neither ask to be paid later nor are addressed to anyone.
 * @evidence is read for a class with the vocabulary of invoices. */
gboolean rv_receipt_signs_are_for (RvEvidence *evidence);

/* Whether pages that were given as a receipt are more like an invoice. @evidence is read as above.
 */
gboolean rv_receipt_signs_are_against (RvEvidence *evidence);

G_END_DECLS
