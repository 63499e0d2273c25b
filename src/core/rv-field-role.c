/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-field-role.h"

RvFieldRole
rv_field_role_from_string (const char *name)
{
  g_auto (GStrv) names = g_strsplit (name != NULL ? RV_FIELD_ROLE_NAMES : "", " ", -1);

  for (guint i = 0; names[i] != NULL; i++)
    if (g_strcmp0 (names[i], name) == 0)
      return RV_FIELD_ROLE_NONE + 1 + i;
  return RV_FIELD_ROLE_NONE;
}

static RvType
get_type (RvFieldRole self)
{
  switch (self)
    {
    case RV_FIELD_ROLE_ISSUER:
    case RV_FIELD_ROLE_RECIPIENT:
    case RV_FIELD_ROLE_PARTY:
    case RV_FIELD_ROLE_DOCUMENT_NUMBER:
    case RV_FIELD_ROLE_ORDER_NUMBER:
    case RV_FIELD_ROLE_IDENTIFIER:
    case RV_FIELD_ROLE_LINE_DESCRIPTION:
      return RV_TYPE_TEXT;
    case RV_FIELD_ROLE_ISSUER_TAX_ID:
      return RV_TYPE_VAT_ID;
    case RV_FIELD_ROLE_ISSUER_ACCOUNT:
      return RV_TYPE_IBAN;
    case RV_FIELD_ROLE_ISSUE_DATE:
    case RV_FIELD_ROLE_DUE_DATE:
      return RV_TYPE_DATE;
    case RV_FIELD_ROLE_CURRENCY:
      return RV_TYPE_CURRENCY;
    case RV_FIELD_ROLE_LINE_QUANTITY:
      return RV_TYPE_NUMBER;
    default:
      return RV_TYPE_AMOUNT;
    }
}

gboolean
rv_field_role_fits (RvFieldRole self, RvType type, gboolean is_column)
{
  gboolean is_of_line = self >= RV_FIELD_ROLE_LINE_DESCRIPTION && self <= RV_FIELD_ROLE_LINE_AMOUNT;

  return self == RV_FIELD_ROLE_NONE || self == RV_FIELD_ROLE_OTHER ||
         (type == get_type (self) && is_of_line == is_column);
}
