/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-witness.h"

G_BEGIN_DECLS

/* What the rules say of amounts. The values are canonical, and need not be those that the slot has.
 */

/* Whether a rule passes with @value in the slot, and would fail with a cent more. On a
 * receipt its own sums count too, such as the cash less the change. */
gboolean rv_arithmetic_bears_out (const RvAssessor *assessor, const RvSlot *slot,
                                  const char *value);

/* Whether a sum of the project's rules ties the value to amounts whose places are known. It says
 * nothing of the last digit, since a rule may allow for rounding. */
gboolean rv_arithmetic_ties (const RvHypothesis *hypothesis);

/* Whether a sum passes with @old in the slot, and fails or cannot be checked with @new. */
gboolean rv_arithmetic_prefers (const RvAssessor *assessor, const RvSlot *slot, const char *old,
                                const char *new);

G_END_DECLS
