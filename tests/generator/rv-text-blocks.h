/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "generator/rv-paper.h"

G_BEGIN_DECLS

/* A block is templates with "\n" between them. Those that the bill cannot fill are left out, and
 * one that starts with "*" is bold. In a pair, "\t" parts the label from the value. The functions
 * return the y below what they drew. */

#define RV_VENDOR_ADDRESS "*{vendor_name}\n{vendor_street}\n{vendor_town}\n"
#define RV_VENDOR_IDS "[registry]: {vendor_registry}\n[tax_id]: {vendor_vat_id}\n"
#define RV_VENDOR_CONTACT "[phone] {phone}\n[email]\n"
#define RV_BUYER_ADDRESS "*[addressee]\n[attention]\n{buyer_street}\n{buyer_town}\n"
#define RV_BUYER_IDS "[registry]: {buyer_registry}\n[tax_id]: {buyer_vat_id}\n"
#define RV_DELIVERY_ADDRESS "{delivery_name}\n{delivery_street}\n{delivery_town}\n"
#define RV_BANK_LINES "{bank}\n[account]: {account}\n[iban]: {iban}\n[bic]: {bic}\n"

#define RV_NUMBER_PAIR "[number]\t{invoice_number}\n"
#define RV_DATE_PAIR "[date]\t{invoice_date}\n"
#define RV_DUE_PAIR "[due_date]\t{due_date}\n"
#define RV_SUPPLY_PAIRS "[supply_date]\t{supply_date}\n[period]\t{period_start} - {period_end}\n"
#define RV_ORDER_PAIRS                                                                             \
  "[customer]\t{customer_number}\n[contract]\t{contract_number}\n[order]\t{po_number}\n[order_date]\t{order_date}\n"
#define RV_METHOD_PAIR "[method]\t[methods]\n"
#define RV_BANK_PAIRS                                                                              \
  "[bank]\t{bank}\n[account]\t{account}\n[iban]\t{iban}\n[bic]\t{bic}\n[reference]\t{reference}\n"

double rv_draw_lines (RvPaper *paper, double x, double y, double width, RvInk ink,
                      const char *block);

/* The lines of a block as one paragraph. */
double rv_draw_joined (RvPaper *paper, double x, double y, double width, RvInk ink,
                       const char *separator, const char *block);

/* Labels with their values beside them. @ink is that of the values. */
double rv_draw_pairs (RvPaper *paper, double x, double y, double width, RvInk ink,
                      const char *block);

/* Labels in a row across the page, with their values below them. */
double rv_draw_strip (RvPaper *paper, double y, gboolean is_framed, const char *block);

/* A heading over a block. Nothing is drawn if the bill cannot fill the block's first line. */
double rv_draw_section (RvPaper *paper, double x, double y, double width, const char *heading,
                        const char *block);

/* Blocks side by side across the page. */
double rv_draw_columns (RvPaper *paper, double y, RvInk ink, const char *const *blocks);

double rv_draw_logo (RvPaper *paper, double x, double y, RvInk ink);

/* The sentences on tax and payment that follow the totals, and then @block. A bill that is paid
 * leaves out its terms. */
double rv_draw_notes (RvPaper *paper, double y, const char *block);

/* The last line of a page, with the program's advertisement and the page number. */
void rv_draw_page_line (RvPaper *paper);

/* A footer with the seller's name, numbers and bank in columns. */
void rv_draw_imprint (RvPaper *paper);

/* A footer with the seller's entry in the register of companies. */
void rv_draw_legal_footer (RvPaper *paper);

G_END_DECLS
