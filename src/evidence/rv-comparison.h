/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-row-match.h"

G_BEGIN_DECLS

/* A document's values beside its pages. It lasts until a value or a row changes. */
typedef struct
{
  RvDocument *document;
  RvEvidence *evidence;
  RvRowMatch rows;
} RvComparison;

RvComparison *rv_comparison_new (RvDocument *document, RvEvidence *evidence);
void rv_comparison_free (RvComparison *self);

/* The printed row that backs @row. Both are nullable. */
const RvPrintedRow *rv_comparison_get_printed (const RvComparison *self, const RvRow *row);
gboolean rv_comparison_is_backing (const RvComparison *self, const RvPrintedRow *printed);

/* The RvSpan that stand by the slot's label, or in its column on its row. */
GPtrArray *rv_comparison_list_anchored (const RvComparison *self, const RvSlot *slot);

/* Whether the page has no label for the slot, and another field's place serves instead. */
gboolean rv_comparison_has_stand_in (const RvComparison *self, const RvSlot *slot);

/* Whether @span belongs to a row, or to a label other than those of @except. */
gboolean rv_comparison_is_assigned (const RvComparison *self, const RvSpan *span,
                                    const RvField *except);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvComparison, rv_comparison_free)

G_END_DECLS
