/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* The bill of a utility or a telephone company: a summary with the amount due, and the lines
 * after it, often on a page of their own. */

static void
draw (RvPaper *paper)
{
  double y = rv_draw_logo (paper, RV_LEFT, 14, RV_INK_PLAIN);

  rv_draw_lines (paper, RV_LEFT, y + 2, 85, RV_INK_SMALL, RV_VENDOR_CONTACT);
  rv_draw_lines (paper, 118, 46, 74, RV_INK_PLAIN, "[addressee]\n{buyer_street}\n{buyer_town}");
  y = rv_draw_pairs (paper, RV_LEFT, 44, 88, RV_INK_PLAIN,
                     RV_ORDER_PAIRS RV_NUMBER_PAIR RV_DATE_PAIR "[buyer_tax_id]\t{buyer_vat_id}");
  y = rv_paper_text (paper, RV_LEFT, MAX (y, 72) + 6, RV_WIDTH, RV_INK_HUGE | RV_INK_COLOR,
                     "[title]");
  y = rv_paper_text (paper, RV_LEFT, y, RV_WIDTH, RV_INK_PLAIN,
                     "[period]: {period_start} - {period_end}") +
      6;

  rv_paper_fill (paper, RV_LEFT, y, 70, 28, RV_INK_COLOR);
  rv_paper_text (paper, RV_LEFT + 4, y + 3, 62, RV_INK_WHITE | RV_INK_ONE_LINE, "[amount_due]");
  rv_paper_text (paper, RV_LEFT + 4, y + 9, 62,
                 RV_INK_WHITE | RV_INK_HUGE | RV_INK_BOLD | RV_INK_ONE_LINE, "{amount_due$}");
  rv_paper_text (paper, RV_LEFT + 4, y + 21, 62, RV_INK_WHITE | RV_INK_ONE_LINE,
                 "[due_date] {due_date}");
  y = rv_draw_totals_between (paper, 104, RV_RIGHT, y + 1, RV_TOTALS_LIST);
  y = rv_draw_pairs (paper, RV_LEFT, MAX (y, 136), 110, RV_INK_PLAIN, RV_METHOD_PAIR RV_BANK_PAIRS);
  y = rv_draw_notes (paper, y + 4, "[last_bill]");

  y = rv_bill_chance (paper->bill, 55) ? rv_paper_turn (paper) : y + 5;
  rv_draw_line_table (paper, y, RV_TABLE_UNITS,
                      RV_TABLE_RATES | RV_TABLE_TAX_AMOUNTS | RV_TABLE_COLORED_HEAD);
}

const RvPageLayout rv_utility_page_layout = {
  .name = "utility",
  .style = { RV_TRADE_ENERGY, RV_TRADE_TELECOM },
  .draw = draw,
  .draw_footer = rv_draw_imprint,
};
