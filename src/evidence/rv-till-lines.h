/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* The amounts of a receipt in reading order, each with what the words before it say that it is. */

/* In thousandths. */
#define RV_TILL_CENT 10
#define RV_TILL_SMALL_COIN 50

typedef struct
{
  const RvSpan *span;
  gint64 amount; /* in thousandths */
  /* RV_FIELD_ROLE_NONE without a known label, and RV_FIELD_ROLE_OTHER for what is no part of the
   * bill, such as savings or a suggested tip. Any subtotal has RV_FIELD_ROLE_NET_TOTAL. */
  RvFieldRole role;
  char *label;                     /* nullable */
  gboolean is_in_row;              /* it is one of several amounts that stand side by side */
  gboolean has_rate;               /* its line has a percentage */
  gboolean is_paid_in_whole_units; /* in cash, as crowns and rupees are */
} RvTillAmount;

/* An array of RvTillAmount. The class of @labelled need not be that of a receipt. */
GArray *rv_till_lines_read (const RvLabelledText *labelled);

static inline const RvTillAmount *
rv_till_lines_at (GArray *amounts, guint index)
{
  return &g_array_index (amounts, RvTillAmount, index);
}

/* Whether @rounded is another amount than @exact, but what a till makes of that for lack of small
 * coins. */
gboolean rv_till_rounds_to (gint64 exact, const RvTillAmount *rounded);

/* The phrases of @line, with a space between them. */
char *rv_till_line_get_text (const RvLine *line);

G_END_DECLS
