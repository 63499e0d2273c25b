/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-spans.h"

G_BEGIN_DECLS

/* The date that is as many days after @issued as its own line says, as in "14 days   18 March".
 * NULL unless there is exactly one. A line with a rate is about a discount, and does not count. */
const RvSpan *rv_payment_terms_find_due (RvSpans *spans, const RvSpan *issued);

G_END_DECLS
