/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* A business letter after DIN 5008: a return line over the address window, a block of details
 * beside it, and the imprint in the footer. */

static void
draw (RvPaper *paper)
{
  double y;

  rv_draw_logo (paper, 120, 16, rv_bill_chance (paper->bill, 50) ? RV_INK_OUTLINES : RV_INK_PLAIN);
  rv_draw_joined (paper, RV_LEFT, 46, 85, RV_INK_SMALL | RV_INK_GREY | RV_INK_ONE_LINE,
                  rv_bill_chance (paper->bill, 50) ? " · " : " - ", RV_VENDOR_ADDRESS);
  rv_paper_frame (paper, RV_LEFT, 49.6, 85, 0);
  rv_draw_lines (paper, RV_LEFT, 53, 85, RV_INK_PLAIN,
                 "{buyer_name}\n[attention]\n{buyer_street}\n{buyer_town}");

  if (rv_bill_can_print (paper->bill, "[place_date]") && rv_bill_chance (paper->bill, 30))
    {
      y = rv_draw_pairs (paper, 114, 46, 78, RV_INK_RIGHT, RV_ORDER_PAIRS RV_SUPPLY_PAIRS);
      y = rv_paper_text (paper, 114, MAX (y, 76) + 4, 78, RV_INK_RIGHT, "[place_date]");
    }
  else
    y = rv_draw_pairs (paper, 114, 46, 78, RV_INK_RIGHT,
                       RV_NUMBER_PAIR RV_DATE_PAIR RV_SUPPLY_PAIRS RV_ORDER_PAIRS
                       "[buyer_tax_id]\t{buyer_vat_id}\n[clerk]\t{clerk}");

  y = rv_paper_text (paper, RV_LEFT, MAX (y, 84) + 6, RV_WIDTH, RV_INK_LARGE | RV_INK_BOLD,
                     "[heading]");
  y = rv_draw_lines (
      paper, RV_LEFT, y + 3, RV_WIDTH, RV_INK_PLAIN,
      "[introduction]\n[ship_to]: {delivery_name}, {delivery_street}, {delivery_town}");
  y = rv_draw_line_table (paper, y + 4, RV_TABLE_POSITIONS,
                          RV_TABLE_CODES | RV_TABLE_UNITS | RV_TABLE_RATES | RV_TABLE_CURRENCY |
                              RV_TABLE_COLORED_HEAD);
  y = rv_draw_totals (paper, y, RV_TOTALS_LIST);
  rv_draw_notes (paper, y, "[terms]\n[early_payment]\n[thanks]");
}

const RvPageLayout rv_letter_page_layout = {
  .name = "letter",
  .style = { RV_TRADE_GOODS, RV_TRADE_HOSTING },
  .draw = draw,
  .draw_footer = rv_draw_imprint,
};
