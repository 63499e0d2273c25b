/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* Adds to @messages pictures of the pages that matter most: those that the open issues are about.
 */
gboolean rv_pictures_add_to_brief (RvReview *review, JsonArray *messages, GError **error);

G_END_DECLS
