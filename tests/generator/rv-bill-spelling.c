/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-bill-spelling.h"

/* The key "amounts" shows the spelling by an example: "1.234,56", "1 234" or "1,23,234.56". */
static gboolean
has_cents (const char *example)
{
  return g_str_has_suffix (example, "56");
}

static char
decimal_mark (const char *example)
{
  return (char) (has_cents (example) ? example[strlen (example) - 3] : ',');
}

gint64
rv_bill_get_smallest_amount (RvBill *self)
{
  return has_cents (rv_bill_custom (self, "amounts")) ? 1 : 100;
}

void
rv_bill_set_amount (RvBill *self, const char *name, gint64 hundredths)
{
  const char *example = rv_bill_custom (self, "amounts");
  g_autofree char *separator = g_strndup (example + 1, strcspn (example + 1, "2"));
  gssize group = g_str_has_prefix (example, "1,23,") ? 2 : 3;
  const char *sign = hundredths < 0 ? "-" : "";
  g_autofree char *units = g_strdup_printf ("%" G_GINT64_FORMAT, ABS (hundredths) / 100);
  int cents = (int) (ABS (hundredths) % 100);
  g_autofree char *canonical = g_strdup_printf ("%s%s.%02d", sign, units, cents);
  g_autoptr (GString) text = g_string_new (units);

  for (gssize at = (gssize) text->len - 3; at > 0; at -= group)
    g_string_insert (text, at, separator);
  if (has_cents (example))
    g_string_append_printf (text, "%c%02d", decimal_mark (example), cents);
  g_string_prepend (text, sign);

  rv_bill_set (self, name, RV_PRINTED_AMOUNT, text->str, canonical);
}

void
rv_bill_set_decimal (RvBill *self, const char *name, double number, const char *suffix)
{
  char canonical[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *text =
      g_strconcat (g_ascii_formatd (canonical, sizeof canonical, "%g", number), suffix, NULL);

  g_strdelimit (text, ".", decimal_mark (rv_bill_custom (self, "amounts")));
  rv_bill_set (self, name, RV_PRINTED_TEXT, text, canonical);
}

void
rv_bill_set_date (RvBill *self, const char *name, GDateTime *day, int days_later)
{
  g_autoptr (GDateTime) date = g_date_time_add_days (day, days_later);
  g_autoptr (GString) format =
      g_string_new (self->style.has_month_names ? rv_bill_word (self, "long_dates")
                                                : rv_bill_custom (self, "dates"));
  const char *const *months = rv_wording_get (self->language, "months");
  g_autofree char *canonical = g_date_time_format (date, "%F");
  g_autofree char *text = NULL;

  if (months != NULL)
    {
      const char *month = months[g_date_time_get_month (date) - 1];
      g_autofree char *short_month = g_utf8_substring (month, 0, 3);

      g_string_replace (format, "%B", month, 0);
      g_string_replace (format, "%b", short_month, 0);
    }

  text = g_date_time_format (date, format->str);
  rv_bill_set (self, name, RV_PRINTED_DATE, text, canonical);
}
