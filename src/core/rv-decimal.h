/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* An exact number: units / 10^scale. */
typedef struct
{
  __int128 units;
  int scale;
} RvDecimal;

gboolean rv_decimal_parse (const char *text, RvDecimal *result);
char *rv_decimal_format (RvDecimal self, int min_decimals);
int rv_decimal_compare (RvDecimal a, RvDecimal b);
RvDecimal rv_decimal_negate (RvDecimal self);
RvDecimal rv_decimal_abs (RvDecimal self);
RvDecimal rv_decimal_round (RvDecimal self, int decimals);

/* FALSE on overflow or division by zero. */
gboolean rv_decimal_add (RvDecimal a, RvDecimal b, RvDecimal *result);
gboolean rv_decimal_multiply (RvDecimal a, RvDecimal b, RvDecimal *result);
gboolean rv_decimal_divide (RvDecimal a, RvDecimal b, RvDecimal *result);

G_END_DECLS
