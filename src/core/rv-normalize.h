/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-scan.h"

G_BEGIN_DECLS

/* The types of values, and how a text is turned into the canonical form of its type. */

typedef enum
{
  RV_TYPE_TEXT,
  RV_TYPE_AMOUNT,
  RV_TYPE_NUMBER,
  RV_TYPE_DATE,
  RV_TYPE_CURRENCY,
  RV_TYPE_IBAN,
  RV_TYPE_VAT_ID,
  RV_TYPE_CHOICE,
  RV_TYPE_KIND, /* an RvKind, which is read from the title */
} RvType;

gboolean rv_type_is_numeric (RvType type);
char *rv_normalize (RvType type, const char *text, RvConventions conventions, char **other);
char *rv_normalize_number (RvType type, const char *number);

G_END_DECLS
