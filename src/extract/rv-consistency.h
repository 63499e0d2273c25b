/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* Where a number or a date has several candidates, takes the one with which the document's values
 * agree best with each other. */
void rv_consistency_choose (const RvAssessor *assessor, RvDocument *document);

G_END_DECLS
