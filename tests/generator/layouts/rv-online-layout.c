/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* The invoice of an online payment service: no cue over the seller, and the amount due as a
 * headline. */

static void
draw_footer (RvPaper *paper)
{
  rv_paper_frame (paper, RV_LEFT, paper->height - 16, RV_WIDTH, 0);
  rv_draw_joined (paper, RV_LEFT, paper->height - 13, 140, RV_INK_SMALL, " · ",
                  "{invoice_number}\n[headline]");
  rv_paper_text (paper, RV_RIGHT - 30, paper->height - 13, 30, RV_INK_SMALL | RV_INK_RIGHT,
                 "[page]");
}

static void
draw (RvPaper *paper)
{
  double y;

  rv_paper_fill (paper, 0, 0, 216, 1.5, RV_INK_COLOR);
  rv_paper_text (paper, RV_LEFT, 13, 95, RV_INK_HUGE | RV_INK_BOLD | RV_INK_ONE_LINE, "[title]");
  rv_draw_logo (paper, 125, 13, RV_INK_OUTLINES);
  y = rv_draw_pairs (paper, RV_LEFT, 27, 80, RV_INK_PLAIN,
                     "*" RV_NUMBER_PAIR RV_DATE_PAIR RV_DUE_PAIR) +
      6;
  rv_draw_lines (paper, RV_LEFT, y, 72, RV_INK_PLAIN,
                 RV_VENDOR_ADDRESS "{phone}\n[email]\n[tax_id] {vendor_vat_id}");
  rv_draw_lines (paper, 95, y, 85, RV_INK_PLAIN,
                 "*[bill_to]\n{buyer_name}\n{buyer_street}\n{buyer_town}\n[tax_id] {buyer_vat_id}");

  y = rv_paper_text (paper, RV_LEFT, y + 36, RV_WIDTH, RV_INK_LARGE | RV_INK_BOLD, "[headline]");
  y = rv_paper_text (paper, RV_LEFT, y + 2, RV_WIDTH, RV_INK_GREY, "{period_start} – {period_end}");
  y = rv_draw_line_table (paper, y + 6, RV_TABLE_CURRENCY, RV_TABLE_RATES);
  y = rv_draw_totals (paper, y, RV_TOTALS_LIST);
  rv_draw_notes (paper, y, "[iban]: {iban}");
}

const RvPageLayout rv_online_page_layout = {
  .name = "online",
  .style = { RV_TRADE_HOSTING, RV_TRADE_HOSTING, RV_LABELS_OFTEN_ENGLISH, .has_month_names = TRUE },
  .draw = draw,
  .draw_footer = draw_footer,
};
