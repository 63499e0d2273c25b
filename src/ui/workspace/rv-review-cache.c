/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workspace/rv-review-cache.h"

/* Enough for two transactions that were just decided, the selected one, and the next. */
#define MAX_REVIEWS 4

struct _RvReviewCache
{
  GQueue reviews; /* the most recently used first */
};

RvReviewCache *
rv_review_cache_new (void)
{
  return g_new0 (RvReviewCache, 1);
}

void
rv_review_cache_clear (RvReviewCache *self)
{
  g_queue_clear_full (&self->reviews, (GDestroyNotify) rv_review_free);
}

void
rv_review_cache_free (RvReviewCache *self)
{
  rv_review_cache_clear (self);
  g_free (self);
}

RvReview *
rv_review_cache_get (RvReviewCache *self, RvProject *project, gint64 id, GError **error)
{
  RvReview *review = NULL;

  for (const GList *l = self->reviews.head; l != NULL && review == NULL; l = l->next)
    if (rv_review_get_transaction (l->data)->id == id)
      review = l->data;

  if (review != NULL)
    g_queue_remove (&self->reviews, review);
  else
    review = rv_review_open (project, id, error);
  if (review == NULL)
    return NULL;

  g_queue_push_head (&self->reviews, review);
  if (self->reviews.length > MAX_REVIEWS)
    rv_review_free (g_queue_pop_tail (&self->reviews));
  return review;
}
