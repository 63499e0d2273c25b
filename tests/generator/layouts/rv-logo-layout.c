/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

/* A web shop's invoice: only a picture at the head, and the seller's name in the small print of
 * the footer. */

static void
draw_footer (RvPaper *paper)
{
  RvInk ink = RV_INK_SMALL | RV_INK_GREY | RV_INK_CENTER | RV_INK_ONE_LINE;
  double y = paper->footer_top + 4;

  y = rv_draw_joined (paper, RV_LEFT, y, RV_WIDTH, ink, " | ", RV_VENDOR_ADDRESS RV_VENDOR_CONTACT);
  y = rv_draw_joined (paper, RV_LEFT, y, RV_WIDTH, ink, " | ", RV_VENDOR_IDS "[legal]");
  rv_draw_joined (paper, RV_LEFT, y, RV_WIDTH, ink, " | ", RV_BANK_LINES);
  rv_draw_page_line (paper);
}

static void
draw (RvPaper *paper)
{
  double y;

  rv_draw_logo (paper, RV_LEFT, 15, RV_INK_OUTLINES);
  rv_paper_text (paper, 100, 15, RV_RIGHT - 100,
                 RV_INK_HUGE | RV_INK_GREY | RV_INK_RIGHT | RV_INK_ONE_LINE, "[title]");
  rv_draw_section (paper, RV_LEFT, 38, 85, "[bill_to]", RV_BUYER_ADDRESS "[tax_id] {buyer_vat_id}");
  rv_draw_section (paper, 112, 38, 80, "[ship_to]", RV_DELIVERY_ADDRESS);
  rv_paper_frame (paper, RV_LEFT, 69, RV_WIDTH, 0);
  rv_draw_lines (
      paper, RV_LEFT, 72, 88, RV_INK_PLAIN,
      "[order]: {po_number}\n[order_date]: {order_date}\n[customer]: {customer_number}\n[method]: [methods]");
  y = rv_draw_lines (
      paper, 112, 72, 80, RV_INK_PLAIN,
      "[number]: {invoice_number}\n[date]: {invoice_date}\n[supply_date]: {supply_date}\n[due_date]: {due_date}");

  y = rv_draw_line_table (paper, MAX (y, 88) + 5, RV_TABLE_COLORED_HEAD | RV_TABLE_CURRENCY,
                          RV_TABLE_CODES | RV_TABLE_RATES);
  y = rv_draw_totals (paper, y, RV_TOTALS_LIST);
  rv_draw_notes (paper, y, "[thanks]");
}

const RvPageLayout rv_logo_page_layout = {
  .name = "logo",
  .style = { RV_TRADE_GOODS, RV_TRADE_GOODS },
  .draw = draw,
  .draw_footer = draw_footer,
};
