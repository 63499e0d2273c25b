/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "generator/rv-bill.h"

G_BEGIN_DECLS

/* Gives the bill its lines, taxes and totals. */
void rv_bill_invent_sums (RvBill *self);

/* Sets the values of a row of the line table, such as "description" and "amount". */
void rv_bill_select_line (RvBill *self, guint index);

/* Sets "rate", "base", "tax" and "gross" to those of one tax. */
void rv_bill_select_tax (RvBill *self, guint index);

G_END_DECLS
