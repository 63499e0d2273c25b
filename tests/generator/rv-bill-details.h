/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "generator/rv-bill.h"

G_BEGIN_DECLS

/* Gives the bill its parties, bank account, dates and numbers. */
void rv_bill_invent_details (RvBill *self);

G_END_DECLS
