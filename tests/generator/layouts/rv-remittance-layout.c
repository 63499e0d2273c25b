/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* The North American form, with bill-to and ship-to addresses and a stub to return with the
 * payment. */

static void
draw (RvPaper *paper)
{
  double y;

  rv_draw_lines (paper, RV_LEFT, 15, 90, RV_INK_PLAIN,
                 RV_VENDOR_ADDRESS RV_VENDOR_CONTACT "[tax_id] {vendor_vat_id}");
  y = rv_paper_text (paper, 112, 12, 80, RV_INK_HUGE | RV_INK_BOLD | RV_INK_COLOR | RV_INK_RIGHT,
                     "[title]");
  rv_draw_pairs (paper, 125, y + 2, 67, RV_INK_RIGHT,
                 RV_DATE_PAIR RV_NUMBER_PAIR "[customer]\t{customer_number}");
  rv_draw_section (paper, RV_LEFT, 48, 85, "[bill_to]{:}", RV_BUYER_ADDRESS);
  rv_draw_section (paper, 112, 48, 80, "[ship_to]{:}", RV_DELIVERY_ADDRESS);
  y = rv_draw_strip (
      paper, 75, TRUE,
      "[order]\t{po_number}\n[clerk]\t{clerk}\n[supply_date]\t{supply_date}\n[payment_terms]\t[net_days]\n" RV_DUE_PAIR);

  y = rv_draw_line_table (paper, y + 5, RV_TABLE_PLAIN,
                          RV_TABLE_QUANTITY_FIRST | RV_TABLE_CODES | RV_TABLE_GRID |
                              RV_TABLE_COLORED_HEAD | RV_TABLE_CURRENCY);
  y = rv_draw_totals (paper, y, RV_TOTALS_LIST);
  y = rv_draw_notes (paper, y, "[early_payment]\n[thanks]");

  rv_paper_make_room (paper, y, 28);
  y = paper->footer_top - 26;
  rv_paper_frame (paper, RV_LEFT, y, RV_WIDTH, 0);
  y = rv_paper_text (paper, RV_LEFT, y + 1, RV_WIDTH, RV_INK_SMALL | RV_INK_CENTER, "[stub]") + 3;
  rv_draw_lines (paper, RV_LEFT, y, 48, RV_INK_SMALL, "{buyer_name}\n{buyer_street}\n{buyer_town}");
  rv_draw_section (paper, 68, y, 54, "[remit_to]:", RV_VENDOR_ADDRESS);
  rv_draw_pairs (paper, 125, y, 67, RV_INK_RIGHT,
                 RV_NUMBER_PAIR RV_DUE_PAIR
                 "*[amount_due]\t{amount_due$}\n[enclosed]\t____________");
}

const RvPageLayout rv_remittance_page_layout = {
  .name = "remittance",
  .style = { RV_TRADE_GOODS, RV_TRADE_SERVICES },
  .draw = draw,
  .draw_footer = rv_draw_page_line,
};
