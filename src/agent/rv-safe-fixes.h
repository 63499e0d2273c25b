/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-candidates.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

/* What is safe to do without much judgement. It is less than the tools allow, and is all that Page
 * check does and the least that a guided model is offered. */

#define RV_SAFE_FIXES_CANDIDATES 40

/* @candidate is one of @candidates. */
gboolean rv_safe_fixes_may_replace (RvReview *review, const RvSlot *slot, GPtrArray *candidates,
                                    const RvCandidate *candidate);
gboolean rv_safe_fixes_may_confirm (const RvSlot *slot);

/* The one of @candidates that may replace the value and leaves no choice, or NULL. */
const RvCandidate *rv_safe_fixes_find_sure (RvReview *review, const RvSlot *slot,
                                            GPtrArray *candidates);

/* The arguments of set_field, or without a @value of confirm_field. */
JsonObject *rv_safe_fixes_write_value (RvReview *review, const RvSlot *slot, const char *value,
                                       const RvProof *proof);

/* The arguments of insert_row and delete_row. NULL unless a rule calls for that change. */
JsonObject *rv_safe_fixes_write_row (RvReview *review, const RvIssue *issue);
JsonObject *rv_safe_fixes_write_deletion (RvReview *review, const RvSlot *slot);

/* @opening is in English, marked with N_(). */
char *rv_safe_fixes_write_comment (RvReview *review, const char *opening, int n_corrected,
                                   int n_confirmed);

G_END_DECLS
