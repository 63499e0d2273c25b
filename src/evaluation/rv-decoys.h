/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"
#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* Returns the values on @pages that an extraction could take for @field, and that are not the one
 * that it has in @document. They are canonical, and each is listed once. */
GPtrArray *rv_decoys_list (RvEvidence *pages, const RvDocument *document, const RvField *field);

G_END_DECLS
