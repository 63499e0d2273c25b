/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* What the rules say of amounts. The values are canonical, and need not be those that the slot has.
 */

/* Whether a rule passes with @value in the slot, and would fail with a cent more. */
gboolean rv_arithmetic_bears_out (const RvAssessor *assessor, const RvSlot *slot,
                                  const char *value);

/* Whether a sum passes with @old in the slot, and fails or cannot be checked with @new. */
gboolean rv_arithmetic_prefers (const RvAssessor *assessor, const RvSlot *slot, const char *old,
                                const char *new);

G_END_DECLS
