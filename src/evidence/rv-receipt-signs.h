/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* Tells a receipt from an invoice. Many receipts call themselves an invoice, so the title does not.
 * @evidence is read for a class with the vocabulary of invoices. */

/* Whether the pages ask to be paid later, or are addressed to someone. */
gboolean rv_receipt_signs_show_invoice (RvEvidence *evidence);

/* Whether they do not, and come from a till. */
gboolean rv_receipt_signs_show_receipt (RvEvidence *evidence);

G_END_DECLS
