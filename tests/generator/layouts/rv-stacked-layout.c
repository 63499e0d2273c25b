/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* The seller above the buyer, each as a paragraph after its cue, under a heading with the number
 * and the date. Programs in Ukraine, Bulgaria and the Baltic states print this. */

static double
draw_party (RvPaper *paper, double y, const char *cue, const char *name, const char *details)
{
  const double indent = 36;

  rv_paper_text (paper, RV_LEFT, y, indent - 2, RV_INK_PLAIN, cue);
  y = rv_paper_text (paper, RV_LEFT + indent, y, RV_WIDTH - indent, RV_INK_BOLD, name);
  return rv_draw_joined (paper, RV_LEFT + indent, y, RV_WIDTH - indent, RV_INK_PLAIN, ", ",
                         details);
}

static void
draw (RvPaper *paper)
{
  double y = 16;

  if (rv_bill_can_print (paper->bill, "[dated_heading]"))
    y = rv_paper_text (paper, RV_LEFT, y, RV_WIDTH, RV_INK_LARGE | RV_INK_BOLD, "[dated_heading]");
  else
    y = rv_draw_lines (paper, RV_LEFT, y, RV_WIDTH, RV_INK_LARGE | RV_INK_CENTER,
                       "*[heading]\n{invoice_date}");
  rv_paper_fill (paper, RV_LEFT, y + 1, RV_WIDTH, 0.5, RV_INK_PLAIN);

  y = draw_party (paper, y + 5, "[seller]:", "{vendor_name}",
                  "{vendor_street}\n{vendor_town}\n" RV_VENDOR_IDS RV_BANK_LINES);
  y = draw_party (paper, y + 4, "[buyer]:", "{buyer_name}",
                  "{buyer_street}\n{buyer_town}\n" RV_BUYER_IDS);
  y = rv_draw_pairs (paper, RV_LEFT, y + 4, 100, RV_INK_PLAIN,
                     "[order]\t{po_number}\n" RV_SUPPLY_PAIRS RV_DUE_PAIR);
  y = rv_draw_line_table (paper, y + 3, RV_TABLE_GRID | RV_TABLE_POSITIONS | RV_TABLE_UNITS,
                          RV_TABLE_CODES);
  y = rv_draw_totals (paper, y, RV_TOTALS_LIST);
  rv_draw_notes (paper, y, "[summary]\n[issued_by]: ______________ {clerk}");
}

const RvPageLayout rv_stacked_page_layout = {
  .name = "stacked",
  .style = { RV_TRADE_GOODS, RV_TRADE_HOSTING },
  .draw = draw,
  .draw_footer = rv_draw_page_line,
};
