/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-amount-column.h"

G_BEGIN_DECLS

/* Returns the column of amounts that is most likely that of the document's items, or NULL. @lines
 * are those of rv_line_figures_read(), and must outlive it. */
RvAmountColumn *rv_item_search_find (const RvLabelledText *labelled, GArray *lines);

/* Returns the last line of the headings over @item, whatever they say, or NULL. */
const RvLine *rv_item_search_find_head (const RvLabelledText *labelled, const RvEntry *item);

/* Returns the line on which the text of @item may start, if it is the first of its page. */
const RvLine *rv_item_search_find_start (const RvLabelledText *labelled, const RvEntry *item);

G_END_DECLS
