/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-normalize.h"

G_BEGIN_DECLS

/* What a field or a column means. The engine asks for a role, and never for a field's name. */
typedef enum
{
  RV_FIELD_ROLE_NONE, /* the settings name none, and none could be inferred */

  RV_FIELD_ROLE_ISSUER,
  RV_FIELD_ROLE_ISSUER_TAX_ID,
  RV_FIELD_ROLE_ISSUER_ACCOUNT,
  RV_FIELD_ROLE_RECIPIENT,
  RV_FIELD_ROLE_PARTY, /* any other firm or person */

  RV_FIELD_ROLE_DOCUMENT_NUMBER,
  RV_FIELD_ROLE_ORDER_NUMBER,
  RV_FIELD_ROLE_IDENTIFIER, /* any other number or code */

  RV_FIELD_ROLE_ISSUE_DATE,
  RV_FIELD_ROLE_DUE_DATE,

  RV_FIELD_ROLE_CURRENCY,
  RV_FIELD_ROLE_ALLOWANCES,
  RV_FIELD_ROLE_CHARGES,
  RV_FIELD_ROLE_NET_TOTAL,
  RV_FIELD_ROLE_TAX_TOTAL,
  RV_FIELD_ROLE_TOTAL,
  RV_FIELD_ROLE_PREPAID,
  RV_FIELD_ROLE_WITHHELD,
  RV_FIELD_ROLE_PREVIOUS_BALANCE,
  RV_FIELD_ROLE_ROUNDING,
  RV_FIELD_ROLE_AMOUNT_DUE,
  RV_FIELD_ROLE_TIP,
  RV_FIELD_ROLE_PAYMENT, /* what was handed over at a till, in cash or by card */
  RV_FIELD_ROLE_CHANGE,

  RV_FIELD_ROLE_LINE_DESCRIPTION,
  RV_FIELD_ROLE_LINE_QUANTITY,
  RV_FIELD_ROLE_LINE_UNIT_PRICE,
  RV_FIELD_ROLE_LINE_AMOUNT,

  RV_FIELD_ROLE_OTHER, /* none of these, so that none is inferred either */
  RV_N_FIELD_ROLES,
} RvFieldRole;

/* The choices of the setting "role", in the order of the enum. */
#define RV_FIELD_ROLE_NAMES                                                                        \
  "issuer issuer_tax_id issuer_account recipient party document_number order_number identifier "   \
  "issue_date due_date currency allowances charges net_total tax_total total prepaid withheld "    \
  "previous_balance rounding amount_due tip payment change line_description line_quantity "        \
  "line_unit_price line_amount other"

/* RV_FIELD_ROLE_NONE if @name is NULL or unknown. */
RvFieldRole rv_field_role_from_string (const char *name);

/* Whether it is that of an amount outside the tables. */
static inline gboolean
rv_field_role_is_of_sums (RvFieldRole self)
{
  return self >= RV_FIELD_ROLE_ALLOWANCES && self <= RV_FIELD_ROLE_CHANGE;
}

/* Whether a field of @type, or a column of @type, can have the role. */
gboolean rv_field_role_fits (RvFieldRole self, RvType type, gboolean is_column);

G_END_DECLS
