/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* A cache of the last few RvReviews that a thread has used, so that their pages are read only
 * once. */
typedef struct _RvReviewCache RvReviewCache;

RvReviewCache *rv_review_cache_new (void);
void rv_review_cache_free (RvReviewCache *self);

/* It must be cleared before the project is closed. */
void rv_review_cache_clear (RvReviewCache *self);

/* The cache owns the review, which may be out of date. Reload it before reading from it. */
RvReview *rv_review_cache_get (RvReviewCache *self, RvProject *project, gint64 id, GError **error);

G_END_DECLS
