/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-models.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

/* The RvField of @document for which a blind reading by @model could settle an issue, or tell a
 * person something. */
GPtrArray *rv_doubted_fields_list (RvReview *review, RvDocument *document, const RvModel *model);

G_END_DECLS
