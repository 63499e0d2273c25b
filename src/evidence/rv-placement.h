/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-comparison.h"

G_BEGIN_DECLS

/* Where the pages show a value, and what they have in the place of its slot. That place is by one
 * of the field's labels, or in the column of a cell on its row. */
typedef struct
{
  const RvSpan *span;     /* where it is shown best; NULL if it is not shown */
  const char *label;      /* nullable */
  gboolean anchored;      /* it is in the slot's place */
  gboolean certain;       /* somewhere it is spelled with one reading only */
  gboolean overprinted;   /* the file has two texts where it is, or in the slot's place */
  const RvSpan *rival;    /* nullable: another value, which is in the slot's place instead */
  const RvAnchor *anchor; /* nullable: that of an anchored field */
} RvPlacement;

/* @value is canonical, and need not be the one that the slot has. */
RvPlacement rv_placement_find (const RvComparison *comparison, const RvSlot *slot,
                               const char *value);

/* Of an anchored field: whether no other value is anchored to it. Of several taxes or discounts,
 * their sum counts as alone. */
gboolean rv_placement_is_alone (const RvComparison *comparison, const RvField *field,
                                const RvPlacement *placement);

/* Its page is 0 if the value is not shown. */
RvPlace rv_placement_get_place (const RvPlacement *self);
void rv_placement_to_proof (const RvPlacement *self, RvProof *proof);

G_END_DECLS
