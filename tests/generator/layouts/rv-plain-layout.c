/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* Two addresses without cues, the seller's in one corner and the buyer's lower on the other side,
 * as word processors and small invoicing programs print them. */

static void
draw (RvPaper *paper)
{
  gboolean is_seller_left = rv_bill_chance (paper->bill, 65);
  double y = rv_draw_lines (paper, is_seller_left ? RV_LEFT : 108, 16, 84,
                            is_seller_left ? RV_INK_PLAIN : RV_INK_RIGHT,
                            RV_VENDOR_ADDRESS RV_VENDOR_CONTACT RV_VENDOR_IDS);

  y = rv_draw_lines (paper, is_seller_left ? 116 : RV_LEFT, y - (is_seller_left ? 0 : 12), 76,
                     RV_INK_PLAIN, RV_BUYER_ADDRESS "[tax_id]: {buyer_vat_id}");
  y = MAX (y, 56) + 9;
  if (rv_bill_can_print (paper->bill, "[dated_heading]") && rv_bill_chance (paper->bill, 50))
    y = rv_paper_text (paper, RV_LEFT, y, RV_WIDTH, RV_INK_LARGE | RV_INK_BOLD, "[dated_heading]");
  else
    {
      y = rv_paper_text (paper, RV_LEFT, y, RV_WIDTH, RV_INK_LARGE | RV_INK_BOLD, "[heading]");
      y = rv_paper_text (paper, RV_LEFT, y + 1, RV_WIDTH, RV_INK_PLAIN,
                         rv_bill_can_print (paper->bill, "[place_date]") &&
                                 rv_bill_chance (paper->bill, 40)
                             ? "[place_date]"
                             : "[date]{:} {invoice_date}");
    }
  y = rv_draw_lines (
      paper, RV_LEFT, y, RV_WIDTH, RV_INK_PLAIN,
      "[customer]{:} {customer_number}\n[order]{:} {po_number}\n[supply_date]{:} {supply_date}\n[period]{:} {period_start} - {period_end}");

  y = rv_draw_line_table (paper, y + 6, RV_TABLE_PLAIN,
                          RV_TABLE_RATES | RV_TABLE_CURRENCY | RV_TABLE_GRID |
                              RV_TABLE_COLORED_HEAD | RV_TABLE_QUANTITY_FIRST);
  y = rv_draw_totals (paper, y, RV_TOTALS_LIST);
  y = rv_draw_notes (paper, y, "[terms]\n[early_payment]\n[late_payment_note]");
  rv_draw_lines (paper, RV_LEFT, rv_paper_make_room (paper, y + 2, 20), 120, RV_INK_PLAIN,
                 RV_BANK_LINES);
}

const RvPageLayout rv_plain_page_layout = {
  .name = "plain",
  .style = { RV_TRADE_GOODS, RV_TRADE_HOSTING },
  .draw = draw,
  .draw_footer = rv_draw_legal_footer,
};
