/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-amount-column.h"
#include "evidence/rv-headings.h"

G_BEGIN_DECLS

/* Returns the columns of @table as the figures of @items show them. The nullable @printed headings
 * supply what figures cannot tell. Returns NULL if those say all that the figures do. */
RvHeadings *rv_inferred_headings_new (const RvLabelledText *labelled, const RvTable *table,
                                      const RvAmountColumn *items, const RvHeadings *printed);

G_END_DECLS
