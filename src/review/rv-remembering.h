/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* Gives Memory what an accepted document teaches: where its fields are, and which labels misled.
 * @source is who accepted it. */
gboolean rv_remembering_keep (RvReview *review, RvDocument *document, RvSource source,
                              GError **error);

G_END_DECLS
