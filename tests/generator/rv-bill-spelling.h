/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "generator/rv-bill.h"

G_BEGIN_DECLS

/* These set a value of the bill, spelled as its country does. */
void rv_bill_set_amount (RvBill *self, const char *name, gint64 hundredths);
void rv_bill_set_decimal (RvBill *self, const char *name, double number, const char *suffix);
void rv_bill_set_date (RvBill *self, const char *name, GDateTime *day, int days_later);

/* The smallest amount that the bill prints, in hundredths. */
gint64 rv_bill_get_smallest_amount (RvBill *self);

G_END_DECLS
