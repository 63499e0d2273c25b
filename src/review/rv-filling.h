/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* Extraction with no model. These work inside a batch, on the documents that are being extracted,
 * and do not save. */

/* Gives each the class whose labels its pages bear most. */
gboolean rv_filling_classify (RvReview *review, GError **error);

/* Replaces the values and rows of @only, or if that is NULL of each, by those that are anchored. */
gboolean rv_filling_fill (RvReview *review, const RvDocument *only, GError **error);

/* A NULL @text empties it. */
void rv_filling_put (RvValue *value, const char *text);

G_END_DECLS
