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

/* Critical values whose print differs from their text, and values that rest on OCR alone. */
void rv_check_pixels (RvReview *review, const RvComparison *comparison, GPtrArray *issues);

/* Whether that would find nothing against @value in @slot. */
gboolean rv_check_pixels_bear_out (RvReview *review, const RvSlot *slot, const char *value);

/* What agents changed without proof. */
void rv_check_proofs (RvReview *review, const RvComparison *comparison, GArray *results,
                      GPtrArray *issues);

G_END_DECLS
