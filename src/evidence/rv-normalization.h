/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"
#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* Gives every value of @document its canonical form, and the document its kind. This comes before
 * assessing, and is the only function of evidence/ that writes to a document. */
void rv_normalization_apply (RvDocument *document, RvEvidence *evidence);

G_END_DECLS
