/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-spans.h"

G_BEGIN_DECLS

/* Many documents close with three amounts in a column, of which the last is the first with the
 * second added or deducted. That does not tell what they mean, but Memory can learn which of them a
 * field is, and so find it where its label is new or illegible. */

/* Which term of that sum @span has the value of: "before_deduction", "after_deduction",
 * "before_addition" or "after_addition". NULL if it is none of them. */
const char *rv_closing_sum_name_term (RvSpans *spans, const RvSpan *span);

/* NULL unless the last such sum of the document has that term. */
const RvSpan *rv_closing_sum_find_term (RvSpans *spans, const char *term);

G_END_DECLS
