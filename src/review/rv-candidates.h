/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* A value that the page shows, and what taking it would do. */
typedef struct
{
  char *value;
  RvProof proof;
  gboolean certain;       /* FALSE if its spelling has a second reading */
  gboolean is_respelling; /* the present value could be a misreading of it */
  GPtrArray *mends;       /* the titles of rules */
  GPtrArray *breaks;
} RvCandidate;

/* At most @limit of RvCandidate, best first, which may include the present value. The pages must
 * have been read. */
GPtrArray *rv_candidates_list (RvReview *review, const RvSlot *slot, guint limit);
GArray *rv_candidates_find_omissions (RvReview *review, RvDocument *document);
char *rv_candidate_describe (const RvCandidate *self);

G_END_DECLS
