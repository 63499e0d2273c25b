/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-decimal.h"

#define ROUNDS 20000
#define LARGEST "999999999999999999999999"

static RvDecimal
number (const char *text)
{
  RvDecimal result;

  g_assert_true (rv_decimal_parse (text, &result));
  return result;
}

static void
assert_reads (RvDecimal decimal, int min_decimals, const char *expected)
{
  g_autofree char *text = rv_decimal_format (decimal, min_decimals);

  g_assert_cmpstr (text, ==, expected);
}

static RvDecimal
random_number (GRand *rand)
{
  int units = (gint32) g_rand_int (rand) / (1 << g_rand_int_range (rand, 0, 31));

  return (RvDecimal){ units, g_rand_int_range (rand, 0, 7) };
}

static RvDecimal
add (RvDecimal a, RvDecimal b)
{
  g_assert_true (rv_decimal_add (a, b, &a));
  return a;
}

static RvDecimal
multiply (RvDecimal a, RvDecimal b)
{
  g_assert_true (rv_decimal_multiply (a, b, &a));
  return a;
}

static void
test_exact (void)
{
  RvDecimal sum = { 0 };

  assert_reads (add (number ("0.1"), number ("0.2")), 0, "0.3");
  assert_reads (add (number ("9007199254740992.00"), number ("0.01")), 2, "9007199254740992.01");
  assert_reads (multiply (number ("1.15"), number ("100")), 0, "115");

  for (int i = 0; i < 1000; i++)
    sum = add (sum, number ("0.01"));
  assert_reads (sum, 2, "10.00");
}

static void
test_canonical (void)
{
  const char *const refused[] = { NULL,  "",   "-",     ".",   "1,5",         "1.2.3",
                                  "1e3", "+1", "1 000", "--1", (LARGEST "9"), "0.0000000000001" };
  RvDecimal result;

  assert_reads (number ("-0.00"), 2, "0.00");
  assert_reads (number ("007.50"), 0, "7.5");
  assert_reads (number ("-0.05"), 2, "-0.05");
  assert_reads (number ("100"), 0, "100");
  assert_reads (number ("0"), 2, "0.00");
  assert_reads (number ("0.025"), 2, "0.025");

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (rv_decimal_parse (refused[i], &result));
}

static void
test_rounding (void)
{
  RvDecimal quotient;

  assert_reads (rv_decimal_round (number ("2.675"), 2), 2, "2.68");
  assert_reads (rv_decimal_round (number ("-2.665"), 2), 2, "-2.67");
  assert_reads (rv_decimal_round (number ("-0.004"), 2), 2, "0.00");
  assert_reads (rv_decimal_round (number ("9.995"), 2), 2, "10.00");

  g_assert_true (rv_decimal_divide (number ("2"), number ("-3"), &quotient));
  assert_reads (quotient, 0, "-0.666666666667");
}

static void
test_overflow (void)
{
  RvDecimal large = multiply (number (LARGEST), number ("100000000000000"));
  RvDecimal lowest_half =
      multiply (number ("-9223372036854775808"), number ("9223372036854775808"));
  RvDecimal result;

  g_assert_false (rv_decimal_multiply (large, large, &result));
  g_assert_false (rv_decimal_add (large, large, &result));
  g_assert_false (rv_decimal_add (large, number ("0.01"), &result));
  g_assert_false (rv_decimal_divide (large, number ("3"), &result));
  g_assert_false (rv_decimal_divide (number ("1"), number ("0.00"), &result));
  g_assert_cmpint (rv_decimal_compare (large, number ("0.000000000001")), >, 0);

  /* These fit, but their negatives would not. */
  g_assert_false (rv_decimal_add (lowest_half, lowest_half, &result));
  g_assert_false (rv_decimal_multiply (lowest_half, number ("2"), &result));
}

static void
test_laws (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int i = 0; i < ROUNDS; i++)
    {
      RvDecimal a = random_number (rand);
      RvDecimal b = random_number (rand);
      RvDecimal c = random_number (rand);
      RvDecimal difference = add (a, rv_decimal_negate (b));
      RvDecimal error = add (a, rv_decimal_negate (rv_decimal_round (a, 2)));
      g_autofree char *text = rv_decimal_format (a, i % 5);
      RvDecimal quotient;

      g_assert_cmpint (rv_decimal_compare (number (text), a), ==, 0);
      g_assert_cmpint (rv_decimal_compare (add (difference, b), a), ==, 0);
      g_assert_cmpint (rv_decimal_compare (a, b), ==,
                       (difference.units > 0) - (difference.units < 0));
      g_assert_cmpint (
          rv_decimal_compare (multiply (a, add (b, c)), add (multiply (a, b), multiply (a, c))), ==,
          0);
      g_assert_cmpint (rv_decimal_compare (rv_decimal_abs (error), number ("0.005")), <=, 0);
      if (rv_decimal_divide (multiply (a, b), b, &quotient))
        g_assert_cmpint (rv_decimal_compare (quotient, a), ==, 0);
      else
        g_assert_true (b.units == 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decimal/sums-are-exact", test_exact);
  g_test_add_func ("/decimal/has-one-canonical-form", test_canonical);
  g_test_add_func ("/decimal/halves-round-away-from-zero", test_rounding);
  g_test_add_func ("/decimal/overflow-is-reported", test_overflow);
  g_test_add_func ("/decimal/obeys-the-laws-of-arithmetic", test_laws);
  return g_test_run ();
}
