/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-decimal.h"

#define MAX_DIGITS 24
#define MAX_SCALE 12

static __int128
power_of_ten (int exponent)
{
  __int128 power = 1;

  while (exponent-- > 0)
    power *= 10;
  return power;
}

/* Halves go away from zero, as they do on invoices. */
static __int128
divide_rounding (__int128 dividend, __int128 divisor)
{
  __int128 rest = ABS (dividend % divisor);
  __int128 quotient = dividend / divisor;

  if (rest >= ABS (divisor) - rest)
    quotient += (dividend < 0) == (divisor < 0) ? 1 : -1;
  return quotient;
}

/* The lowest 64-bit integer cannot be negated, so it is out of range too. */
static gboolean
can_be_negated (__int128 units)
{
  __int128 negative;

  return !__builtin_sub_overflow (0, units, &negative);
}

static gboolean
rescale (RvDecimal self, int scale, __int128 *units)
{
  return !__builtin_mul_overflow (self.units, power_of_ten (scale - self.scale), units);
}

/* Accepts only the canonical form: an optional minus, digits, and optionally a dot and digits. */
gboolean
rv_decimal_parse (const char *text, RvDecimal *result)
{
  RvDecimal number = { 0 };
  gboolean in_fraction = FALSE;
  int digits = 0;

  if (text == NULL)
    return FALSE;

  for (const char *p = text + (*text == '-'); *p != '\0'; p++)
    {
      if (*p == '.' && !in_fraction)
        in_fraction = TRUE;
      else if (g_ascii_isdigit (*p) && ++digits <= MAX_DIGITS)
        {
          number.units = number.units * 10 + (*p - '0');
          number.scale += in_fraction;
        }
      else
        return FALSE;
    }
  *result = *text == '-' ? rv_decimal_negate (number) : number;
  return digits > 0 && number.scale <= MAX_SCALE;
}

char *
rv_decimal_format (RvDecimal self, int min_decimals)
{
  GString *text = g_string_new (NULL);
  __int128 rest = ABS (self.units);
  int scale = self.scale;

  for (; scale > min_decimals && rest % 10 == 0; scale--)
    rest /= 10;
  for (; scale < min_decimals; scale++)
    g_string_append_c (text, '0');
  for (; rest > 0 || (int) text->len <= scale; rest /= 10)
    g_string_prepend_c (text, (char) ('0' + rest % 10));
  if (scale > 0)
    g_string_insert_c (text, (gssize) text->len - scale, '.');
  if (self.units < 0)
    g_string_prepend_c (text, '-');
  return g_string_free (text, FALSE);
}

int
rv_decimal_compare (RvDecimal a, RvDecimal b)
{
  /* The whole parts are compared first, so that nothing can overflow. */
  __int128 left = a.units / power_of_ten (a.scale);
  __int128 right = b.units / power_of_ten (b.scale);

  if (left == right)
    {
      left = a.units % power_of_ten (a.scale) * power_of_ten (MAX_SCALE - a.scale);
      right = b.units % power_of_ten (b.scale) * power_of_ten (MAX_SCALE - b.scale);
    }
  return (left > right) - (left < right);
}

RvDecimal
rv_decimal_negate (RvDecimal self)
{
  return (RvDecimal){ -self.units, self.scale };
}

RvDecimal
rv_decimal_abs (RvDecimal self)
{
  return (RvDecimal){ ABS (self.units), self.scale };
}

RvDecimal
rv_decimal_round (RvDecimal self, int decimals)
{
  if (self.scale <= decimals)
    return self;
  return (RvDecimal){ divide_rounding (self.units, power_of_ten (self.scale - decimals)),
                      decimals };
}

gboolean
rv_decimal_add (RvDecimal a, RvDecimal b, RvDecimal *result)
{
  __int128 left;
  __int128 right;

  result->scale = MAX (a.scale, b.scale);
  return rescale (a, result->scale, &left) && rescale (b, result->scale, &right) &&
         !__builtin_add_overflow (left, right, &result->units) && can_be_negated (result->units);
}

gboolean
rv_decimal_multiply (RvDecimal a, RvDecimal b, RvDecimal *result)
{
  RvDecimal product = { .scale = a.scale + b.scale };

  if (__builtin_mul_overflow (a.units, b.units, &product.units) || !can_be_negated (product.units))
    return FALSE;
  *result = rv_decimal_round (product, MAX_SCALE);
  return TRUE;
}

gboolean
rv_decimal_divide (RvDecimal a, RvDecimal b, RvDecimal *result)
{
  __int128 dividend;

  if (b.units == 0 || !rescale (a, MAX_SCALE + b.scale, &dividend))
    return FALSE;
  *result = (RvDecimal){ divide_rounding (dividend, b.units), MAX_SCALE };
  return TRUE;
}
