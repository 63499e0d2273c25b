/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* Labels in a row above their values, at the head and for the totals, as in southern Europe and
 * the Low Countries. */

static void
draw (RvPaper *paper)
{
  gboolean is_framed = rv_bill_chance (paper->bill, 60);
  double y;

  y = rv_paper_text (paper, RV_LEFT, 14, 100, RV_INK_LARGE | RV_INK_BOLD | RV_INK_COLOR,
                     "{vendor_name}");
  y = rv_draw_lines (paper, RV_LEFT, y, 88, RV_INK_PLAIN,
                     "{vendor_street}\n{vendor_town}\n" RV_VENDOR_IDS RV_VENDOR_CONTACT);
  rv_draw_section (paper, RV_LEFT, y + 4, 85, "[ship_to]", RV_DELIVERY_ADDRESS);

  if (is_framed)
    rv_paper_frame (paper, 109, 36, RV_RIGHT - 109, 34);
  rv_paper_text (paper, 112, 38, 78, RV_INK_SMALL | RV_INK_GREY, "[salutation]");
  rv_draw_lines (paper, 112, 42, 78, RV_INK_ONE_LINE, RV_BUYER_ADDRESS "[tax_id]: {buyer_vat_id}");

  y = rv_paper_text (paper, RV_LEFT, 72, RV_WIDTH, RV_INK_LARGE | RV_INK_BOLD, "[title]");
  y = rv_draw_strip (paper, y + 2, is_framed,
                     RV_NUMBER_PAIR RV_DATE_PAIR "[customer]\t{customer_number}\n" RV_DUE_PAIR);
  y = rv_draw_strip (paper, y, is_framed, RV_METHOD_PAIR "[order]\t{po_number}\n" RV_SUPPLY_PAIRS);
  y = rv_draw_line_table (paper, y + 5, is_framed ? RV_TABLE_GRID : RV_TABLE_CURRENCY,
                          RV_TABLE_CODES | RV_TABLE_RATES | RV_TABLE_UNITS);
  y = rv_draw_totals (paper, y,
                      rv_bill_chance (paper->bill, 50) ? RV_TOTALS_STRIP : RV_TOTALS_TAX_TABLE);
  rv_draw_notes (paper, y, "{bank} - [iban] {iban}\n[account] {account}\n[terms]");
}

const RvPageLayout rv_strip_page_layout = {
  .name = "strip",
  .style = { RV_TRADE_GOODS, RV_TRADE_HOSTING },
  .draw = draw,
  .draw_footer = rv_draw_legal_footer,
};
