/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessment.h"

G_BEGIN_DECLS

/* An amount due may differ from the total for a reason whose label the class does not know, such as
 * a payment that is listed by its date. If the page prints both by their labels, and their exact
 * difference near them as an amount that belongs to nothing else, this lets the rules pass that
 * failed only for want of it. No field gets the amount, since nothing tells whose it is. */
void rv_printed_difference_excuse (RvAssessment *assessment, const RvComparison *comparison);

G_END_DECLS
