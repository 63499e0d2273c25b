/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-field-role.h"
#include "core/rv-place.h"

G_BEGIN_DECLS

/* What a QR code asks a bank to transfer. The values are canonical, and all but the account are
 * nullable. */
typedef struct
{
  RvPlace place;
  char *account;          /* an IBAN */
  char *domestic_account; /* the same account as a Czech page prints it */
  char *payee;
  char *debtor;
  char *amount;
  char *currency;
  char *due_date;
} RvPaymentCode;

/* Reads an EPC code, a Swiss QR-bill or a Czech Short Payment Descriptor. Returns NULL if @content
 * is none of these, or has no valid IBAN. */
RvPaymentCode *rv_payment_code_parse (const char *content, RvPlace place);
void rv_payment_code_free (RvPaymentCode *self);

/* What the code has for a field with @role, or NULL. Its amount is the amount due, which need not
 * be the total. */
const char *rv_payment_code_get_value (const RvPaymentCode *self, RvFieldRole role);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvPaymentCode, rv_payment_code_free)

G_END_DECLS
