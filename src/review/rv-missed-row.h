/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* The texts by column of the printed row that an RV_CAUSE_MISSING_ROW issue is about, or NULL.
 * @certain, which may be NULL, tells whether each cell has one reading only. */
JsonObject *rv_missed_row_read (RvReview *review, const RvIssue *issue, const RvTable **table,
                                gboolean *certain);

G_END_DECLS
