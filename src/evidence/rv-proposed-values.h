/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* Sources of candidates, which rv-candidates.c ranks. Each gives a few canonical values. */

/* What the pages offer for the slot with no extraction to go by: the issuer's usual value, those by
 * its labels, and guesses at a name. */
GPtrArray *rv_proposed_values_list (const RvAssessor *assessor, const RvSlot *slot);

/* The values of its type that belong to no label and no row. None for a text. */
GPtrArray *rv_proposed_values_list_unassigned (const RvAssessor *assessor, const RvSlot *slot);

G_END_DECLS
