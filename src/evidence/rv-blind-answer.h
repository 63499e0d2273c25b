/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-witness.h"

G_BEGIN_DECLS

/* What an answer of a blind reading means on the pages. */

typedef enum
{
  RV_AGREEMENT_NONE, /* the pages do not show the answer, or one text is a part of the other */
  RV_AGREEMENT_SAME,
  RV_AGREEMENT_OTHER,
} RvAgreement;

/* The canonical value of @text, which is nullable. NULL unless it has one meaning and the pages
 * show that. */
char *rv_blind_answer_read (RvEvidence *evidence, const RvField *field, const char *text);

/* Both are canonical, and nullable. */
RvAgreement rv_blind_answer_compare (const RvField *field, const char *answer, const char *value);

/* What the document's blind reading has for @slot, as rv_blind_answer_read() gives it. */
char *rv_blind_answer_get (RvEvidence *evidence, const RvSlot *slot);

/* Whether the blind reading is independent of whoever put the value into the slot, or is about to.
 */
gboolean rv_blind_answer_is_independent (const RvHypothesis *hypothesis);

G_END_DECLS
