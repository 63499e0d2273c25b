/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-values.h"

G_BEGIN_DECLS

/* Finds the net amount, the tax and the total of a document from its figures: a tax is a base times
 * a printed rate, and the net amount and the taxes add up to a printed total. Labels only help to
 * choose between such sums, so it works in any language. */
typedef struct
{
  /* All are NULL if the page has no such sum. A net amount or a tax of which only the parts are
   * printed is one span over those parts. */
  const RvSpan *net; /* also NULL if the page prints only the total and the tax in it */
  const RvSpan *tax;
  const RvSpan *total;
  GPtrArray *parts; /* of RvSpan: the base, the tax and their sum at each rate */
} RvSums;

/* @anchors are those of rv_labelled_values_find(). */
void rv_sums_init (RvSums *self, const RvLabelledText *labelled, const gboolean *taken_lines,
                   GArray *anchors);
void rv_sums_clear (RvSums *self);

/* Whether two amounts are the same but for rounding one of them to five cents or a whole unit. */
gboolean rv_sums_differ_by_rounding (const char *a, const char *b);

/* Whether the next amounts under @span are an addition and the sum of the two, so that @span is no
 * final total. */
gboolean rv_sums_go_on_below (const RvLayout *layout, RvSpans *spans, const RvSpan *span);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvSums, rv_sums_clear)

G_END_DECLS
