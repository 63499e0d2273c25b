/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* An invoice for customers abroad, with each label in the country's language and in English. */

static void
draw (RvPaper *paper)
{
  double y = rv_paper_text (paper, RV_LEFT, 14, RV_WIDTH,
                            RV_INK_HUGE | RV_INK_BOLD | RV_INK_ONE_LINE, "[title]");
  double seller_bottom;

  y = rv_draw_pairs (paper, RV_LEFT, y + 3, 140, RV_INK_BOLD,
                     RV_NUMBER_PAIR RV_DATE_PAIR RV_SUPPLY_PAIRS RV_DUE_PAIR
                     "[order]\t{po_number}") +
      3;
  rv_paper_frame (paper, RV_LEFT, y, RV_WIDTH, 0);
  seller_bottom =
      rv_draw_section (paper, RV_LEFT, y + 3, 84, "[seller]", RV_VENDOR_ADDRESS RV_VENDOR_IDS);
  y = rv_draw_section (paper, 108, y + 3, 84, "[buyer]", RV_BUYER_ADDRESS RV_BUYER_IDS);

  y = rv_draw_line_table (paper, MAX (y, seller_bottom) + 6, RV_TABLE_RATES,
                          RV_TABLE_GRID | RV_TABLE_POSITIONS | RV_TABLE_UNITS);
  y = rv_draw_totals (paper, y, rv_bill_between (paper->bill, RV_TOTALS_LIST, RV_TOTALS_TAX_TABLE));
  y = rv_draw_notes (paper, y, "");
  rv_draw_pairs (paper, RV_LEFT, rv_paper_make_room (paper, y + 2, 30), 140, RV_INK_PLAIN,
                 RV_METHOD_PAIR RV_BANK_PAIRS);
}

const RvPageLayout rv_bilingual_page_layout = {
  .name = "bilingual",
  .style = { RV_TRADE_GOODS, RV_TRADE_HOSTING, RV_LABELS_BILINGUAL },
  .draw = draw,
  .draw_footer = rv_draw_legal_footer,
};
