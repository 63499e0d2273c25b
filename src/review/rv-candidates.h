/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* A value that the page shows, and what taking it would do. */
typedef struct
{
  char *value;
  RvProof proof;
  gboolean certain; /* FALSE if its spelling has a second reading */
  GPtrArray *mends; /* the titles of rules */
  GPtrArray *breaks;
} RvCandidate;

/* At most @limit of RvCandidate, best first, which may include the present value. The pages must
 * have been read. */
GPtrArray *rv_candidates_list (RvReview *review, const RvSlot *slot, guint limit);
JsonObject *rv_candidate_to_json (const RvCandidate *self);

/* The texts by column of the printed row that an RV_CAUSE_MISSING_ROW issue is about, or NULL. */
JsonObject *rv_candidates_find_row (RvReview *review, const RvIssue *issue, const RvTable **table);

G_END_DECLS
