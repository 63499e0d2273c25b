/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "generator/rv-line-table.h"
#include "generator/rv-text-blocks.h"
#include "generator/rv-totals-block.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name; /* As in a country's key "layouts". */
  RvBillStyle style;
  RvDrawFunc draw;
  RvDrawFunc draw_footer;
} RvPageLayout;

const RvPageLayout *rv_page_layout_find (const char *name);

G_END_DECLS
