/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* A head of labels and values beside the address, and what a payment needs in a box at the foot,
 * as in the Nordic countries and Estonia. */

static void
draw_footer (RvPaper *paper)
{
  static const char *const columns[] = { RV_VENDOR_ADDRESS, (RV_VENDOR_CONTACT "[legal]"),
                                         RV_VENDOR_IDS, "{bank}\n[iban] {iban}\n[bic] {bic}",
                                         NULL };

  rv_paper_frame (paper, RV_LEFT, paper->height - 29, RV_WIDTH, 0);
  rv_draw_columns (paper, paper->height - 27, RV_INK_SMALL, columns);
  rv_draw_page_line (paper);
}

static void
draw (RvPaper *paper)
{
  double y;

  rv_paper_text (paper, RV_LEFT, 14, 88, RV_INK_LARGE | RV_INK_BOLD, "{vendor_name}");
  rv_paper_text (paper, 112, 12, 80, RV_INK_HUGE | RV_INK_BOLD | RV_INK_ONE_LINE, "[title]");
  y = rv_draw_lines (paper, RV_LEFT, 42, 85, RV_INK_PLAIN,
                     RV_BUYER_ADDRESS "[tax_id]: {buyer_vat_id}");
  rv_draw_section (paper, RV_LEFT, y + 3, 85, "[ship_to]", RV_DELIVERY_ADDRESS);
  y = rv_draw_pairs (paper, 112, 25, 80, RV_INK_PLAIN,
                     RV_NUMBER_PAIR RV_DATE_PAIR RV_ORDER_PAIRS RV_SUPPLY_PAIRS
                     "[clerk]\t{clerk}\n[payment_terms]\t[net_days]\n" RV_DUE_PAIR
                     "[late_interest]\t[interest_rates]");

  paper->footer_top -= 18;
  y = rv_draw_line_table (paper, MAX (y, 84) + 5, RV_TABLE_UNITS,
                          RV_TABLE_CODES | RV_TABLE_RATES | RV_TABLE_COLORED_HEAD);
  y = rv_draw_totals (paper, y, rv_bill_between (paper->bill, RV_TOTALS_LIST, RV_TOTALS_STRIP));
  rv_draw_notes (paper, y, "[thanks]");
  rv_draw_strip (paper, paper->footer_top + 2, TRUE,
                 "[account]\t{account}\n[reference]\t{reference}\n" RV_DUE_PAIR
                 "*[amount_due]\t{amount_due$}");
  paper->footer_top += 18;
}

const RvPageLayout rv_nordic_page_layout = {
  .name = "nordic",
  .style = { RV_TRADE_GOODS, RV_TRADE_HOSTING },
  .draw = draw,
  .draw_footer = draw_footer,
};
