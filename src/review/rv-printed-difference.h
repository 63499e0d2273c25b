/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* An amount due may differ from the total for a reason whose label the class does not know, such as
 * a payment that is listed by its date. If the page prints both by their labels, and their very
 * difference near them, as an amount that nothing else accounts for, this lets the rules in
 * @results pass that failed only for want of it. No field gets the amount, since nothing tells
 * which it belongs to. */
void rv_printed_difference_excuse (RvReview *review, const RvComparison *comparison,
                                   GArray *results);

G_END_DECLS
