/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-bill-details.h"

#include "generator/rv-bill-spelling.h"

/* In a pattern, "#" is any digit, "!" one that is not zero, "~" is @word, and each "?" is the next
 * digit of @word. */
static char *
fill_pattern (RvBill *self, const char *pattern, const char *word)
{
  GString *text = g_string_new (NULL);

  for (const char *p = pattern; *p != '\0'; p++)
    if (*p == '#' || *p == '!')
      g_string_append_c (text, (char) rv_bill_between (self, *p == '#' ? '0' : '1', '9'));
    else if (*p == '~')
      g_string_append (text, word);
    else if (*p == '?')
      {
        word += strcspn (word, "0123456789");
        g_string_append_c (text, *word++);
      }
    else
      g_string_append_c (text, *p);
  return g_string_free (text, FALSE);
}

static void
set_pattern (RvBill *self, const char *name, RvPrintedKind kind, const char *key, const char *word)
{
  const char *pattern = rv_bill_pick (self, key);
  g_autofree char *text = pattern != NULL ? fill_pattern (self, pattern, word) : NULL;

  rv_bill_set (self, name, kind, text, NULL);
}

static const char *
pick_other (RvBill *self, const char *key, const char *taken)
{
  const char *variant = rv_bill_pick (self, key);

  while (variant != NULL && variant == taken)
    variant = rv_bill_pick (self, key);
  return variant;
}

/* Successive bills of a country get different sellers, so that none seems to change its account. */
static void
take_turns (RvBill *self, const char *key)
{
  const char *const *variants = rv_wording_get (self->country, key);

  if (variants != NULL)
    rv_bill_set_custom (self, key, variants[self->round % g_strv_length ((GStrv) variants)]);
}

static char *
invent_brand (RvBill *self)
{
  static const char *const pattern_keys[] = {
    [RV_TRADE_GOODS] = "shops",      [RV_TRADE_SERVICES] = "agencies",
    [RV_TRADE_HOSTING] = "hosters",  [RV_TRADE_ENERGY] = "utilities",
    [RV_TRADE_TELECOM] = "carriers",
  };
  const char *start = rv_bill_pick (self, "name_starts");
  g_autofree char *word = g_strconcat (start, rv_bill_pick (self, "name_ends"), NULL);

  if (self->is_sole_trader)
    return g_strdup (rv_bill_custom (self, "people"));
  if (self->trade <= RV_TRADE_SERVICES && rv_bill_chance (self, 60))
    return g_strdup (rv_bill_custom (self, "firms"));
  return fill_pattern (self, rv_bill_pick (self, pattern_keys[self->trade]), word);
}

static void
invent_seller (RvBill *self)
{
  g_autofree char *brand = invent_brand (self);
  const char *tax_id = rv_bill_custom (self, "tax_ids");
  g_autofree char *domain = g_str_to_ascii (brand, "C");

  domain[strspn (domain, G_CSET_A_2_Z G_CSET_a_2_z)] = '\0';
  domain[0] = g_ascii_tolower (domain[0]);

  rv_bill_set (self, "brand", RV_PRINTED_TEXT, brand, NULL);
  rv_bill_set (self, "domain", RV_PRINTED_TEXT,
               strlen (domain) > 3 ? domain : rv_bill_pick (self, "domains"), NULL);
  rv_bill_set (self, "town", RV_PRINTED_TEXT, rv_bill_custom (self, "towns"), NULL);
  set_pattern (self, "vendor_name", RV_PRINTED_NAME,
               self->is_sole_trader ? "trader_forms" : "legal_forms", brand);
  set_pattern (self, "vendor_street", RV_PRINTED_TEXT, "street_forms",
               rv_bill_custom (self, "streets"));
  set_pattern (self, "vendor_town", RV_PRINTED_TEXT, "town_forms", rv_bill_custom (self, "towns"));
  set_pattern (self, "phone", RV_PRINTED_TEXT, "phones", "");
  set_pattern (self, "vendor_registry", RV_PRINTED_NUMBER, "registry_numbers", tax_id);

  if (!self->is_tax_free || rv_bill_get (self, "vendor_registry") == NULL)
    rv_bill_set (self, "vendor_vat_id", RV_PRINTED_NUMBER, tax_id, NULL);

  if (!self->is_sole_trader)
    {
      set_pattern (self, "court_number", RV_PRINTED_NUMBER, "court_numbers", "");
      rv_bill_set_amount (self, "capital", rv_bill_between (self, 1, 40) * (gint64) 500000);
    }
}

static void
invent_buyer (RvBill *self)
{
  const char *tax_id = pick_other (self, "tax_ids", rv_bill_custom (self, "tax_ids"));
  const char *person = pick_other (self, "people", rv_bill_custom (self, "people"));
  const char *street = pick_other (self, "streets", rv_bill_custom (self, "streets"));

  if (!self->is_sole_trader)
    rv_bill_set (self, "clerk", RV_PRINTED_NAME, rv_bill_custom (self, "people"), NULL);

  if (!self->style.is_till_roll && rv_bill_chance (self, 15))
    rv_bill_set (self, "buyer_name", RV_PRINTED_NAME, person, NULL);
  else
    {
      set_pattern (self, "buyer_name", RV_PRINTED_NAME, "legal_forms",
                   pick_other (self, "firms", rv_bill_custom (self, "firms")));
      if (rv_bill_chance (self, 75))
        {
          rv_bill_set (self, "buyer_vat_id", RV_PRINTED_NUMBER, tax_id, NULL);
          set_pattern (self, "buyer_registry", RV_PRINTED_NUMBER, "registry_numbers", tax_id);
        }
      if (rv_bill_chance (self, 30))
        rv_bill_set (self, "contact", RV_PRINTED_NAME, person, NULL);
    }
  set_pattern (self, "buyer_street", RV_PRINTED_TEXT, "street_forms", street);
  set_pattern (self, "buyer_town", RV_PRINTED_TEXT, "town_forms", rv_bill_pick (self, "towns"));

  if (self->trade == RV_TRADE_GOODS && rv_bill_chance (self, 50))
    {
      rv_bill_set (self, "delivery_name", RV_PRINTED_NAME,
                   rv_bill_chance (self, 50) ? person : rv_bill_get (self, "buyer_name")->text,
                   NULL);
      set_pattern (self, "delivery_street", RV_PRINTED_TEXT, "street_forms",
                   pick_other (self, "streets", street));
      set_pattern (self, "delivery_town", RV_PRINTED_TEXT, "town_forms",
                   rv_bill_pick (self, "towns"));
    }
}

/* The pattern is an IBAN with "00" for its check digits. */
static void
invent_iban (RvBill *self, const char *pattern)
{
  g_autofree char *iban = fill_pattern (self, pattern, "");
  g_autoptr (GString) text = NULL;
  gsize length = strlen (iban);
  int remainder = 0;

  for (gsize i = 0; i < length; i++)
    {
      char c = iban[(i + 4) % length];

      remainder =
          (g_ascii_isdigit (c) ? remainder * 10 + c - '0' : remainder * 100 + c - 'A' + 10) % 97;
    }
  iban[2] = (char) ('0' + (98 - remainder) / 10);
  iban[3] = (char) ('0' + (98 - remainder) % 10);

  text = g_string_new (iban);
  if (rv_bill_chance (self, 65))
    for (gssize at = (gssize) (length - 1) / 4 * 4; at > 0; at -= 4)
      g_string_insert_c (text, at, ' ');

  rv_bill_set (self, "iban", RV_PRINTED_TEXT, text->str, iban);
  iban[2] = '\0';
  set_pattern (self, "bic", RV_PRINTED_TEXT, "bics", iban);
}

static void
invent_account (RvBill *self)
{
  rv_bill_set (self, "bank", RV_PRINTED_NAME, rv_bill_pick (self, "banks"), NULL);
  set_pattern (self, "account", RV_PRINTED_NUMBER, "accounts", "");
  if (rv_bill_custom (self, "ibans") != NULL)
    invent_iban (self, rv_bill_custom (self, "ibans"));
}

static void
invent_dates (RvBill *self, GDateTime *day)
{
  static const int terms[] = { 7, 10, 14, 14, 15, 21, 30, 30 };
  int days = terms[rv_bill_between (self, 0, G_N_ELEMENTS (terms) - 1)];

  rv_bill_set_date (self, "invoice_date", day, 0);
  rv_bill_set_count (self, "days", days);
  if (!self->style.is_till_roll && rv_bill_chance (self, 88))
    rv_bill_set_date (self, "due_date", day, days);
  if (days > 14 && self->trade == RV_TRADE_GOODS)
    rv_bill_set_date (self, "early_date", day, 10);
  if (rv_bill_chance (self, 20))
    rv_bill_set_date (self, "print_date", day, rv_bill_between (self, 0, 5));
  if (self->trade == RV_TRADE_GOODS && rv_bill_chance (self, 50))
    rv_bill_set_date (self, "order_date", day, -rv_bill_between (self, 6, 20));

  if (self->trade >= RV_TRADE_HOSTING)
    {
      g_autoptr (GDateTime) first =
          g_date_time_add_days (day, 1 - g_date_time_get_day_of_month (day));
      g_autoptr (GDateTime) month_before = g_date_time_add_months (first, -1);

      rv_bill_set_date (self, "period_start", month_before, 0);
      rv_bill_set_date (self, "period_end", first, -1);
    }
  else if (rv_bill_chance (self, 70))
    rv_bill_set_date (self, "supply_date", day,
                      rv_bill_chance (self, 40) ? 0 : -rv_bill_between (self, 1, 5));
}

static void
invent_numbers (RvBill *self, GDateTime *day)
{
  g_autofree char *pattern = g_date_time_format (day, rv_bill_pick (self, "invoice_numbers"));
  g_autofree char *number = fill_pattern (self, pattern, "");
  g_autofree char *year = g_date_time_format (day, "%Y");
  g_autoptr (GString) digits = g_string_new (NULL);

  for (const char *p = number; *p != '\0'; p++)
    if (g_ascii_isdigit (*p))
      g_string_append_c (digits, *p);

  rv_bill_set (self, "invoice_number", RV_PRINTED_NUMBER, number, NULL);
  if (self->trade >= RV_TRADE_HOSTING || rv_bill_chance (self, 55))
    set_pattern (self, "customer_number", RV_PRINTED_NUMBER, "customer_numbers", "");
  if (self->trade >= RV_TRADE_ENERGY)
    set_pattern (self, "contract_number", RV_PRINTED_NUMBER, "contract_numbers", "");
  else if (rv_bill_get (self, "order_date") != NULL || rv_bill_chance (self, 30))
    set_pattern (self, "po_number", RV_PRINTED_NUMBER, "order_numbers", year);
  if (rv_bill_chance (self, 80))
    set_pattern (self, "reference", RV_PRINTED_NUMBER, "references", digits->str);
}

void
rv_bill_invent_details (RvBill *self)
{
  g_autoptr (GDateTime) earliest = g_date_time_new_utc (2024, 9, 1, 0, 0, 0);
  g_autoptr (GDateTime) day = g_date_time_add_days (earliest, rv_bill_between (self, 0, 600));

  self->is_sole_trader = self->trade == RV_TRADE_SERVICES && rv_bill_chance (self, 40);
  if (self->is_sole_trader ||
      (self->trade == RV_TRADE_SERVICES && rv_bill_custom (self, "adds_tax") != NULL))
    self->is_tax_free = rv_bill_chance (self, 55);
  if (!self->style.has_month_names)
    self->style.has_month_names = !self->style.is_till_roll && rv_bill_chance (self, 15);

  rv_bill_set (self, "currency", RV_PRINTED_TEXT, rv_bill_custom (self, "currency_code"), NULL);
  rv_bill_set (self, ":", RV_PRINTED_TEXT, rv_bill_word (self, "colon"), NULL);
  take_turns (self, "firms");
  take_turns (self, "people");
  take_turns (self, "tax_ids");
  invent_seller (self);
  invent_buyer (self);
  invent_account (self);
  invent_dates (self, day);
  invent_numbers (self, day);
}
