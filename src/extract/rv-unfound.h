/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* Notes in the document's RvExtractState what the Extract step may have missed. @knows_issuer says
 * whether Memory has recognized who issued it. */
void rv_unfound_note (const RvAssessor *assessor, RvDocument *document, gboolean knows_issuer);

G_END_DECLS
