/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* The Czech and Slovak form: a frame with boxes for the seller, the buyer, the bank and the dates,
 * and a recapitulation of the tax. */

static void
draw (RvPaper *paper)
{
  const double middle = 105;
  double y;
  double left_bottom;

  rv_paper_text (paper, RV_LEFT, 13, 70, RV_INK_BOLD | RV_INK_COLOR | RV_INK_ONE_LINE,
                 "{vendor_name}");
  rv_paper_text (paper, 90, 12, RV_RIGHT - 90,
                 RV_INK_LARGE | RV_INK_BOLD | RV_INK_RIGHT | RV_INK_ONE_LINE, "[heading]");

  y = rv_draw_section (paper, RV_LEFT + 3, 22, 80, "[seller]:", RV_VENDOR_ADDRESS);
  rv_draw_lines (paper, RV_LEFT + 3, y + 3, 80, RV_INK_PLAIN, RV_VENDOR_IDS RV_VENDOR_CONTACT);
  rv_draw_pairs (
      paper, middle + 3, 22, 81, RV_INK_RIGHT,
      "[reference]\t{reference}\n[constant_symbol]\t[constant_symbols]\n[order]\t{po_number}\n[order_date]\t{order_date}");
  rv_paper_frame (paper, middle, 42, RV_RIGHT - middle, 34);
  rv_paper_text (paper, middle + 3, 44, 30, RV_INK_BOLD | RV_INK_COLOR, "[buyer]:");
  rv_draw_lines (paper, middle + 36, 44, 48, RV_INK_RIGHT | RV_INK_ONE_LINE, RV_BUYER_IDS);
  rv_draw_lines (paper, middle + 9, 55, 74, RV_INK_ONE_LINE, RV_BUYER_ADDRESS);

  left_bottom = rv_draw_pairs (
      paper, RV_LEFT + 3, 78, 82, RV_INK_PLAIN,
      "[bank]\t{bank}\n*[account]\t{account}\n[iban]\t{iban}\n[bic]\t{bic}\n" RV_METHOD_PAIR);
  y = rv_draw_pairs (paper, middle + 3, 78, 81, RV_INK_RIGHT,
                     RV_DATE_PAIR "*" RV_DUE_PAIR RV_SUPPLY_PAIRS);
  y = MAX (y, left_bottom) + 2;
  rv_paper_frame (paper, RV_LEFT, 20, RV_WIDTH, 56);
  rv_paper_frame (paper, RV_LEFT, 76, RV_WIDTH, y - 76);
  rv_paper_frame (paper, middle, 20, 0, y - 20);

  y = rv_paper_text (paper, RV_LEFT, y + 3, RV_WIDTH, RV_INK_PLAIN, "[introduction]");
  y = rv_draw_line_table (paper, y + 2, RV_TABLE_TAX_AMOUNTS, RV_TABLE_UNITS);
  y = rv_draw_totals (paper, y, RV_TOTALS_TAX_TABLE);
  rv_draw_notes (paper, y, "[issued_by]: {clerk}\n[received_by]");
}

const RvPageLayout rv_boxed_page_layout = {
  .name = "boxed",
  .style = { RV_TRADE_GOODS, RV_TRADE_HOSTING },
  .draw = draw,
  .draw_footer = rv_draw_legal_footer,
};
