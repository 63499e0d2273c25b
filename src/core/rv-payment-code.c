/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-payment-code.h"

#include <string.h>

#include "core/rv-text.h"

/* The lines of a code, by the European Payments Council's guideline EPC069-12. */
enum
{
  EPC_CHARSET = 2,
  EPC_PAYEE = 5,
  EPC_ACCOUNT,
  EPC_AMOUNT,
};

/* The lines of a code, by version 2 of the Swiss Implementation Guidelines for the QR-bill. */
enum
{
  SWISS_VERSION = 1,
  SWISS_ACCOUNT = 3,
  SWISS_PAYEE = 5,
  SWISS_AMOUNT = 18,
  SWISS_CURRENCY,
  SWISS_DEBTOR = 21,
};

static const char *const epc_charsets[] = {
  "UTF-8",      "ISO-8859-1", "ISO-8859-2",  "ISO-8859-4",
  "ISO-8859-5", "ISO-8859-7", "ISO-8859-10", "ISO-8859-15",
};

/* Sets @location to the canonical form of @text, or to NULL if it is empty or no such value. */
static void
read_value (char **location, RvType type, const char *text)
{
  g_autofree char *other = NULL;

  g_clear_pointer (location, g_free);
  if (!rv_text_is_blank (text))
    *location = rv_normalize (type, text, (RvConventions){ '.' }, &other);
}

/* A bill that is not to be paid has the amount zero. */
static void
read_amount (RvPaymentCode *self, const char *text)
{
  if (g_regex_match_simple ("^(?=.*[1-9])[0-9]+(\\.[0-9]{1,2})?$", text, 0, 0))
    read_value (&self->amount, RV_TYPE_AMOUNT, text);
}

/* A code may end before its optional lines. */
static const char *
get_line (GStrv lines, guint index)
{
  return index < g_strv_length (lines) ? g_strstrip (lines[index]) : "";
}

/* Many codes are in UTF-8 whatever they declare. */
static char *
convert_name (const char *name, const char *charset)
{
  char *converted = g_utf8_validate (name, -1, NULL)
                        ? NULL
                        : g_convert (name, -1, "UTF-8", charset, NULL, NULL, NULL);

  return converted != NULL ? converted : g_utf8_make_valid (name, -1);
}

static void
read_name (char **location, const char *name, const char *charset)
{
  g_autofree char *converted = convert_name (name, charset);

  read_value (location, RV_TYPE_TEXT, converted);
}

static void
read_epc (RvPaymentCode *self, GStrv lines)
{
  int charset = g_ascii_digit_value (*get_line (lines, EPC_CHARSET));
  const char *amount = get_line (lines, EPC_AMOUNT);

  read_value (&self->account, RV_TYPE_IBAN, get_line (lines, EPC_ACCOUNT));
  read_name (&self->payee, get_line (lines, EPC_PAYEE),
             epc_charsets[CLAMP (charset, 1, (int) G_N_ELEMENTS (epc_charsets)) - 1]);
  if (g_str_has_prefix (amount, "EUR"))
    {
      self->currency = g_strdup ("EUR");
      read_amount (self, amount + strlen ("EUR"));
    }
}

static void
read_swiss (RvPaymentCode *self, GStrv lines)
{
  read_value (&self->account, RV_TYPE_IBAN, get_line (lines, SWISS_ACCOUNT));
  read_name (&self->payee, get_line (lines, SWISS_PAYEE), "ISO-8859-1");
  read_name (&self->debtor, get_line (lines, SWISS_DEBTOR), "ISO-8859-1");
  read_value (&self->currency, RV_TYPE_CURRENCY, get_line (lines, SWISS_CURRENCY));
  read_amount (self, get_line (lines, SWISS_AMOUNT));
}

/* A Czech IBAN has the bank's code, a prefix and the number, which are written as
 * 19-2000145399/0800.
 */
static char *
spell_domestic_account (const char *iban)
{
  g_autofree char *prefix = g_strndup (iban + 8, 6);
  const char *short_prefix = prefix + strspn (prefix, "0");
  const char *number = iban + 14;

  return g_strdup_printf ("%s%s%s/%.4s", short_prefix, *short_prefix != '\0' ? "-" : "",
                          number + strspn (number, "0"), iban + 4);
}

static void
read_descriptor (RvPaymentCode *self, const char *content)
{
  g_auto (GStrv) entries = g_strsplit (content, "*", -1);

  for (char **entry = entries; *entry != NULL; entry++)
    {
      const char *colon = strchr (*entry, ':');
      g_autofree char *text = colon != NULL ? g_uri_unescape_string (colon + 1, NULL) : NULL;

      if (text == NULL)
        continue;

      /* The account may be followed by a plus and the bank's BIC. */
      if (g_str_has_prefix (*entry, "ACC:"))
        read_value (&self->account, RV_TYPE_IBAN, g_strdelimit (text, "+", '\0'));
      else if (g_str_has_prefix (*entry, "AM:"))
        read_amount (self, text);
      else if (g_str_has_prefix (*entry, "CC:"))
        read_value (&self->currency, RV_TYPE_CURRENCY, text);
      else if (g_str_has_prefix (*entry, "DT:"))
        read_value (&self->due_date, RV_TYPE_DATE, text);
      else if (g_str_has_prefix (*entry, "RN:"))
        read_name (&self->payee, text, "ISO-8859-2");
    }
}

RvPaymentCode *
rv_payment_code_parse (const char *content, RvPlace place)
{
  g_autoptr (RvPaymentCode) self = NULL;
  g_auto (GStrv) lines = NULL;

  g_return_val_if_fail (content != NULL, NULL);

  self = g_new0 (RvPaymentCode, 1);
  self->place = place;
  lines = g_strsplit (content, "\n", -1);
  if (g_str_equal (get_line (lines, 0), "BCD"))
    read_epc (self, lines);
  else if (g_str_equal (get_line (lines, 0), "SPC") &&
           g_str_has_prefix (get_line (lines, SWISS_VERSION), "02"))
    read_swiss (self, lines);
  else if (g_str_has_prefix (content, "SPD*"))
    read_descriptor (self, content);

  if (self->account == NULL || !rv_iban_is_valid (self->account))
    return NULL;
  if (g_str_has_prefix (self->account, "CZ"))
    self->domestic_account = spell_domestic_account (self->account);
  return g_steal_pointer (&self);
}

void
rv_payment_code_free (RvPaymentCode *self)
{
  g_free (self->account);
  g_free (self->domestic_account);
  g_free (self->payee);
  g_free (self->debtor);
  g_free (self->amount);
  g_free (self->currency);
  g_free (self->due_date);
  g_free (self);
}

const char *
rv_payment_code_get_value (const RvPaymentCode *self, RvFieldRole role)
{
  const char *const values[RV_N_FIELD_ROLES] = {
    [RV_FIELD_ROLE_ISSUER_ACCOUNT] = self->account, [RV_FIELD_ROLE_ISSUER] = self->payee,
    [RV_FIELD_ROLE_RECIPIENT] = self->debtor,       [RV_FIELD_ROLE_AMOUNT_DUE] = self->amount,
    [RV_FIELD_ROLE_CURRENCY] = self->currency,      [RV_FIELD_ROLE_DUE_DATE] = self->due_date,
  };

  return values[role];
}
