/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* Each adds to @issues what it finds in one document. @results are the rules' as things stand. */

/* Values that are missing, unreadable, doubtful or not borne out by the pages. It also gives each
 * value its proof. */
void rv_check_values (RvReview *review, const RvComparison *comparison, GArray *results,
                      GPtrArray *issues);

/* Whether a rule passes with the slot's amount, and would fail with a cent more. */
gboolean rv_check_is_borne_out (RvReview *review, const RvSlot *slot, GArray *results);

/* Rows that the pages have and the table lacks, and the reverse. */
void rv_check_rows (const RvComparison *comparison, GArray *results, GPtrArray *issues);

/* What the Extract step could not tell. */
void rv_check_extracted (RvDocument *document, GPtrArray *issues);

/* What agents changed without proof. */
void rv_check_proofs (RvReview *review, const RvComparison *comparison, GArray *results,
                      GPtrArray *issues);

G_END_DECLS
