/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-decimal.h"
#include "core/rv-normalize.h"
#include "core/rv-text.h"
#include "fuzz/rv-fuzz.h"

/* Takes @matches. */
static void
check_matches (GArray *matches, const char *text)
{
  for (guint i = 0; i < matches->len; i++)
    {
      const RvMatch *match = &g_array_index (matches, RvMatch, i);

      g_assert_cmpint (match->start, >=, 0);
      g_assert_cmpint (match->start, <, match->end);
      g_assert_cmpint (match->end, <=, (int) strlen (text));
      g_assert_true (g_utf8_validate (text + match->start, match->end - match->start, NULL));
      rv_assert_text (match->value);
    }
  g_array_unref (matches);
}

/* A canonical form reads as itself. */
static gboolean
check_reading (RvType type, const char *text, RvConventions conventions)
{
  g_autofree char *other = NULL;
  g_autofree char *value = rv_normalize (type, text, conventions, &other);
  g_autofree char *other_again = NULL;
  g_autofree char *again = NULL;
  RvDecimal number;

  if (value == NULL)
    return FALSE;

  again = rv_normalize (type, value, (RvConventions){ '.' }, &other_again);
  g_assert_cmpstr (again, ==, value);
  g_assert_null (other_again);
  g_assert_cmpstr (other, !=, value);
  g_assert_true (!rv_type_is_numeric (type) || rv_decimal_parse (value, &number));
  return type != RV_TYPE_TEXT;
}

gboolean
rv_fuzz_values (GBytes *input)
{
  static const RvConventions conventions[] = {
    { 0 },
    { ',', RV_DATE_ORDER_DAY_FIRST },
    { '.', RV_DATE_ORDER_MONTH_FIRST },
  };
  g_autofree char *text = rv_fuzz_dup_text (input);
  g_autofree char *plain = rv_text_plain (text);
  g_auto (GStrv) lines = g_strsplit (text, "\n", 10);
  RvConventions chosen = conventions[g_bytes_get_size (input) % G_N_ELEMENTS (conventions)];
  gboolean read = FALSE;

  check_matches (rv_scan_numbers (plain, chosen), plain);
  check_matches (rv_scan_dates (plain, chosen), plain);
  check_matches (rv_scan_ibans (plain), plain);
  check_matches (rv_scan_currencies (plain), plain);

  for (guint i = 0; lines[i] != NULL; i++)
    for (RvType type = RV_TYPE_TEXT; type < RV_TYPE_CHOICE; type++)
      read |= check_reading (type, lines[i], chosen);
  return read;
}
