/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* Why an anchor does not count for the field that its label names. rv_anchors_new() decides. */
typedef enum
{
  RV_ANCHOR_LOSS_NONE,
  RV_ANCHOR_LOSS_OUTRANKED,      /* another value of the field has a clearer label */
  RV_ANCHOR_LOSS_OTHER_TERM,     /* the page's sums make it another of their terms */
  RV_ANCHOR_LOSS_OTHER_DOCUMENT, /* it is on a later page, which may be an annex */
  RV_ANCHOR_LOSS_INTERIM,        /* a receipt goes on from it, as from the total before rounding */
} RvAnchorLoss;

/* An anchor: a value on the page, together with the label that it stands by. */
typedef struct
{
  const RvSpan *span;
  const RvField *field; /* NULL under the label of something else */
  char *label;          /* as printed; NULL if something else ties the value to the field */
  int rank;
  RvAnchorLoss loss;
  RvPeriodPart period;
  gboolean is_remembered;   /* it has no label, and Memory has its place or its term */
  gboolean is_listed;       /* as in RvMeaning */
  gboolean adds_up;         /* the page's sums give the field this value */
  gboolean adds_up_exactly; /* on a receipt, and would not with any other digit */
} RvAnchor;

/* The rank of a value beside its label. A value under its label ranks one lower. */
#define RV_RANK_CLEAR 4 /* the label is not weak, and has no other words by it */
#define RV_RANK_LIKELY 2

/* Returns an RvAnchor for every label that has a value. It skips the lines that @taken_lines marks
 * as parts of a table. */
GArray *rv_labelled_values_find (const RvLabelledText *labelled, const gboolean *taken_lines);

G_END_DECLS
