/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* A till prints more than purchases, and all of it looks alike but for a word. These find the
 * phrase with that word, and return NULL if there is none or the pages are not a till's. */

/* It says that the money was paid back. @total is the document's, and positive. */
const RvPhrase *rv_slip_marks_find_refund (RvEvidence *evidence, RvDecimal total);

/* It says that nothing was sold or paid, as on a voided sale or the day's report. */
const RvPhrase *rv_slip_marks_find_no_sale (RvEvidence *evidence);

G_END_DECLS
