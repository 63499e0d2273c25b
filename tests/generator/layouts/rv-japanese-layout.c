/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* The Japanese form: the buyer with an honorific at the left, the seller at the right, and the
 * amount due above the table. */

static void
draw (RvPaper *paper)
{
  double y;

  rv_paper_text (paper, RV_LEFT, 16, RV_WIDTH, RV_INK_HUGE | RV_INK_CENTER, "[title]");
  y = rv_draw_pairs (paper, 128, 30, 64, RV_INK_RIGHT,
                     RV_NUMBER_PAIR RV_DATE_PAIR "[order]\t{po_number}");
  rv_draw_lines (paper, 128, y + 5, 64, RV_INK_PLAIN,
                 RV_VENDOR_ADDRESS RV_VENDOR_CONTACT RV_VENDOR_IDS);

  y = rv_paper_text (paper, RV_LEFT, 36, 95, RV_INK_LARGE, "[addressee]");
  rv_paper_frame (paper, RV_LEFT, y, 95, 0);
  y = rv_draw_lines (paper, RV_LEFT, y + 2, 95, RV_INK_PLAIN, "{buyer_town}\n{buyer_street}");
  y = rv_paper_text (paper, RV_LEFT, y + 6, 95, RV_INK_PLAIN, "[introduction]") + 3;
  rv_paper_frame (paper, RV_LEFT, y, 95, 10);
  rv_paper_text (paper, RV_LEFT + 2, y + 3, 40, RV_INK_ONE_LINE, "[amount_due]");
  rv_paper_text (paper, RV_LEFT + 43, y + 2, 50, RV_INK_LARGE | RV_INK_BOLD | RV_INK_RIGHT,
                 "{amount_due$}");
  y = rv_draw_pairs (paper, RV_LEFT, y + 12, 95, RV_INK_PLAIN, RV_DUE_PAIR RV_SUPPLY_PAIRS);

  y = rv_draw_line_table (paper, MAX (y, 88) + 4, RV_TABLE_GRID,
                          RV_TABLE_UNITS | RV_TABLE_COLORED_HEAD | RV_TABLE_CURRENCY);
  y = rv_draw_totals (paper, y, RV_TOTALS_LIST);
  rv_draw_notes (paper, y, "[bank]: {bank} [account] {account}\n[terms]");
}

const RvPageLayout rv_japanese_page_layout = {
  .name = "japanese",
  .style = { RV_TRADE_GOODS, RV_TRADE_HOSTING },
  .draw = draw,
  .draw_footer = rv_draw_page_line,
};
