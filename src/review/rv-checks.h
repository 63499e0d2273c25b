/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* Each adds to @issues what it finds in one document. @results are the rules' as things stand. */

/* Values that are missing, unreadable, doubtful or not borne out by the pages. It also gives each
 * value its proof. */
void rv_check_values (RvReview *review, const RvComparison *comparison, GArray *results,
                      GPtrArray *issues);

/* Rows that the pages have and the table lacks, and the reverse. */
void rv_check_rows (const RvComparison *comparison, GArray *results, GPtrArray *issues);

/* A document that is not to be paid, or whose kind is in doubt. It gives the kind its proof, and
 * needs those of the other values.
 */
void rv_check_kind (const RvComparison *comparison, GPtrArray *issues);

/* A further document in the same file, which would be lost. */
void rv_check_second_document (const RvComparison *comparison, GPtrArray *issues);

/* Accounts and payees of an e-invoice that its pages do not bear out. */
void rv_check_payee (const RvComparison *comparison, GPtrArray *issues);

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
