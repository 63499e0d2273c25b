/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

#include "generator/rv-bill-sums.h"

/* An invoice from a shop's till, on a narrow roll and with two lines for each item. */

#define LEFT 4.0
#define WIDTH 72.0

static double
draw_divider (RvPaper *paper, double y)
{
  return rv_paper_text (paper, LEFT, y, WIDTH, RV_INK_ONE_LINE,
                        "------------------------------------------");
}

static void
draw (RvPaper *paper)
{
  double y = rv_draw_lines (paper, LEFT, 8, WIDTH, RV_INK_CENTER, RV_VENDOR_ADDRESS RV_VENDOR_IDS);

  y = rv_paper_text (paper, LEFT, y + 3, WIDTH, RV_INK_BOLD | RV_INK_CENTER, "[heading]");
  y = rv_paper_text (paper, LEFT, y, WIDTH, RV_INK_CENTER, "{invoice_date}  [times]");
  y = draw_divider (paper, y);

  for (guint i = 0; i < paper->bill->lines->len; i++)
    {
      rv_bill_select_line (paper->bill, i);
      y = rv_paper_text (paper, LEFT, y, WIDTH, RV_INK_PLAIN, "{description}");
      rv_paper_text (paper, LEFT + 4, y, 40, RV_INK_PLAIN, "{quantity} x {unit_price}");
      y = rv_paper_text (paper, LEFT + 44, y, WIDTH - 45, RV_INK_RIGHT, "{amount}");
    }

  y = rv_draw_totals_between (paper, LEFT, LEFT + WIDTH, draw_divider (paper, y),
                              rv_bill_between (paper->bill, RV_TOTALS_LIST, RV_TOTALS_TAX_TABLE));
  y = rv_draw_lines (paper, LEFT, y - 3, WIDTH, RV_INK_PLAIN, "[card] **** [card_digits]");
  y = rv_draw_lines (
      paper, LEFT, draw_divider (paper, y), WIDTH, RV_INK_PLAIN,
      "[buyer]:\n{buyer_name}\n{buyer_street}\n{buyer_town}\n[tax_id]: {buyer_vat_id}");
  rv_draw_lines (paper, LEFT, draw_divider (paper, y), WIDTH, RV_INK_CENTER,
                 "[issued_by]: {clerk}\n[thanks]");
}

const RvPageLayout rv_till_page_layout = {
  .name = "till",
  .style = { RV_TRADE_GOODS, RV_TRADE_GOODS, .is_till_roll = TRUE },
  .draw = draw,
};
