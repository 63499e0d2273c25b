/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* Gives each value that the Extract step put in a document the confidence that the evidence
 * warrants, and notes what may have been missed. */
void rv_confidence_weigh (RvAssessor *assessor);

/* The confidence that the witnesses now give the value of @slot. */
double rv_confidence_weigh_slot (const RvAssessor *assessor, const RvSlot *slot);

G_END_DECLS
