/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* Seller and buyer side by side under their cues, as accounting programs of central and eastern
 * Europe print them. */

static void
draw (RvPaper *paper)
{
  gboolean has_place_line =
      rv_bill_can_print (paper->bill, "[place_date]") && rv_bill_chance (paper->bill, 30);
  double seller_x = rv_bill_chance (paper->bill, 85) ? RV_LEFT : 108;
  double buyer_x = RV_LEFT + 108 - seller_x;
  double y = 14;
  double seller_bottom;

  if (rv_bill_chance (paper->bill, 50))
    rv_draw_logo (paper, RV_LEFT, y, RV_INK_OUTLINES);
  if (has_place_line)
    y = rv_paper_text (paper, 108, y, 84, RV_INK_RIGHT, "[place_date]") + 1;
  else
    y = rv_draw_pairs (paper, 108, y, 84, RV_INK_RIGHT, "[place]\t{town}\n" RV_DATE_PAIR);
  y = rv_draw_pairs (paper, 108, y, 84, RV_INK_RIGHT, RV_SUPPLY_PAIRS "[order]\t{po_number}");
  y = rv_paper_text (paper, RV_LEFT, MAX (y, 28) + 5, RV_WIDTH,
                     RV_INK_LARGE | RV_INK_BOLD | RV_INK_CENTER, "[heading]");
  y = rv_paper_text (paper, RV_LEFT, y, RV_WIDTH, RV_INK_CENTER, "[copy]") + 6;

  rv_paper_fill (paper, seller_x - 1, y - 0.6, 84, 4.8, RV_INK_GREY);
  rv_paper_fill (paper, buyer_x - 1, y - 0.6, 84, 4.8, RV_INK_GREY);
  seller_bottom = rv_draw_section (paper, seller_x, y, 82, "[seller]{:}",
                                   RV_VENDOR_ADDRESS RV_VENDOR_IDS RV_BANK_LINES);
  y = rv_draw_section (paper, buyer_x, y, 82, "[buyer]{:}", RV_BUYER_ADDRESS RV_BUYER_IDS);
  y = rv_draw_section (paper, buyer_x, y + 3, 82, "[ship_to]{:}", RV_DELIVERY_ADDRESS);

  y = rv_draw_line_table (
      paper, MAX (y, seller_bottom) + 6,
      RV_TABLE_GRID | RV_TABLE_POSITIONS | RV_TABLE_UNITS | RV_TABLE_TAX_AMOUNTS, RV_TABLE_PLAIN);
  y = rv_draw_totals (paper, y,
                      rv_bill_chance (paper->bill, 65) ? RV_TOTALS_TAX_TABLE : RV_TOTALS_LIST);
  y = rv_draw_pairs (paper, RV_LEFT, rv_paper_make_room (paper, y, 16), 90, RV_INK_PLAIN,
                     RV_METHOD_PAIR RV_DUE_PAIR "[reference]\t{reference}");
  y = rv_draw_notes (paper, y + 3, "");
  rv_draw_columns (paper, y + 8, RV_INK_SMALL | RV_INK_CENTER,
                   (const char *const[]){ "{clerk}\n[issued_by]", "[received_by]", NULL });
}

const RvPageLayout rv_columns_page_layout = {
  .name = "columns",
  .style = { RV_TRADE_GOODS, RV_TRADE_SERVICES },
  .draw = draw,
  .draw_footer = rv_draw_legal_footer,
};
