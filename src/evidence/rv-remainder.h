/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-values.h"

G_BEGIN_DECLS

/* An amount after @total that another amount there leads to, as in "Gift card 300.00, Charged
 * 900.00". Whatever its label, it may be what is to be paid. NULL if there is none. @anchors are
 * those of the document. */
const RvSpan *rv_remainder_find (RvSpans *spans, GArray *anchors, const RvSpan *total);

G_END_DECLS
