/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-spelling.h"

#include "core/rv-kind.h"
#include "core/rv-text.h"

#include <langinfo.h>
#include <locale.h>

#define ISO_DATE "[0-9]{4}-[0-9]{2}-[0-9]{2}"

static gboolean
is_plain_locale (int category)
{
  const char *name = setlocale (category, NULL);

  return g_str_equal (name, "C") || g_str_equal (name, "POSIX") || g_str_has_prefix (name, "C.");
}

static RvDateOrder
get_date_order (void)
{
  const char *format = nl_langinfo (D_FMT);

  if (is_plain_locale (LC_TIME))
    return RV_DATE_ORDER_UNKNOWN;
  if (g_str_has_prefix (format, "%m"))
    return RV_DATE_ORDER_MONTH_FIRST;
  return g_regex_match_simple ("^%-?[de]", format, G_REGEX_RAW, 0) ? RV_DATE_ORDER_DAY_FIRST
                                                                   : RV_DATE_ORDER_UNKNOWN;
}

RvConventions
rv_spelling_get_conventions (void)
{
  RvConventions conventions = { .date_order = get_date_order () };

  if (!is_plain_locale (LC_NUMERIC))
    conventions.decimal_mark = *nl_langinfo (RADIXCHAR) == ',' ? ',' : '.';
  return conventions;
}

/* Quantities are not grouped, since a lone mark before three digits has two readings. */
static char *
spell_number (const char *canonical, gboolean grouped)
{
  static GRegex *regex;
  const char *digits = canonical + (*canonical == '-');
  const char *end = digits + strspn (digits, G_CSET_DIGITS);
  g_autofree char *separator = NULL;
  GString *text;

  if (!g_regex_match (rv_text_regex (&regex, "^-?(0|[1-9][0-9]*)(\\.[0-9]+)?$"), canonical, 0,
                      NULL))
    return NULL;

  if (grouped && *end == '.')
    separator = g_locale_to_utf8 (nl_langinfo (THOUSEP), -1, NULL, NULL, NULL);
  text = g_string_new_len (canonical, digits - canonical);
  for (const char *p = digits; p < end; p++)
    {
      if (separator != NULL && p > digits && (end - p) % 3 == 0)
        g_string_append (text, separator);
      g_string_append_c (text, *p);
    }
  if (*end == '.')
    g_string_append_printf (text, "%c%s", *nl_langinfo (RADIXCHAR) == ',' ? ',' : '.', end + 1);
  return g_string_free (text, FALSE);
}

/* Beside a foreign page, 04/03/2026 could be either day, so the month is named unless the locale
 * writes dots. */
static char *
spell_date (const char *canonical)
{
  static GRegex *regex;
  RvDateOrder order = get_date_order ();
  g_autofree char *noon = g_strconcat (canonical, "T12:00:00Z", NULL);
  g_autoptr (GDateTime) day = NULL;
  char text[64] = "";
  GDate date;

  if (order == RV_DATE_ORDER_UNKNOWN ||
      !g_regex_match (rv_text_regex (&regex, "^" ISO_DATE "$"), canonical, 0, NULL))
    return NULL;

  day = g_date_time_new_from_iso8601 (noon, NULL);
  if (day == NULL)
    return NULL;

  /* Some builds of GLib have GDateTime name months in the language of messages instead. */
  g_date_clear (&date, 1);
  g_date_set_dmy (&date, g_date_time_get_day_of_month (day), g_date_time_get_month (day),
                  g_date_time_get_year (day));
  if (order == RV_DATE_ORDER_MONTH_FIRST)
    g_date_strftime (text, sizeof text, "%b %-d, %Y", &date);
  else
    g_date_strftime (text, sizeof text,
                     strchr (nl_langinfo (D_FMT), '.') != NULL ? "%d.%m.%Y" : "%-d %b %Y", &date);
  return g_strdup (text);
}

static gboolean
reads_as (RvType type, const char *text, const char *canonical)
{
  g_autofree char *other = NULL;
  g_autofree char *value = rv_normalize (type, text, rv_spelling_get_conventions (), &other);

  return other == NULL && g_strcmp0 (value, canonical) == 0;
}

/* A month's name is shown only if it would be understood when it is typed. */
char *
rv_spell (RvType type, const char *canonical)
{
  char *text = NULL;

  if (canonical != NULL && rv_type_is_numeric (type))
    text = spell_number (canonical, type == RV_TYPE_AMOUNT);
  else if (canonical != NULL && type == RV_TYPE_DATE)
    text = spell_date (canonical);
  else if (type == RV_TYPE_KIND)
    text = g_strdup (rv_kind_get_title (rv_kind_from_string (canonical)));

  if (text != NULL && type == RV_TYPE_DATE && !reads_as (type, text, canonical))
    g_clear_pointer (&text, g_free);
  return text != NULL ? text : g_strdup (canonical);
}

char *
rv_spell_amount (RvDecimal amount)
{
  g_autofree char *canonical = rv_decimal_format (amount, 2);

  return rv_spell (RV_TYPE_AMOUNT, canonical);
}

char *
rv_spell_text (RvType type, const char *text)
{
  g_autofree char *other = NULL;
  g_autofree char *value =
      text != NULL ? rv_normalize (type, text, (RvConventions){ 0 }, &other) : NULL;

  return other == NULL && g_strcmp0 (value, text) == 0 ? rv_spell (type, value) : g_strdup (text);
}

char *
rv_spell_value (RvType type, const RvValue *value)
{
  return value->value != NULL ? rv_spell (type, value->value) : g_strdup (value->text);
}

char *
rv_spell_message (const RvMessage *message)
{
  return message != NULL ? rv_message_format (message, rv_spell) : NULL;
}

char *
rv_spelling_recognize (const char *text)
{
  static const RvType types[] = { RV_TYPE_DATE, RV_TYPE_AMOUNT };
  g_autofree char *typed = rv_text_plain (text);

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autofree char *other = NULL;
      g_autofree char *value =
          rv_normalize (types[i], text, rv_spelling_get_conventions (), &other);
      g_autofree char *spelled = rv_spell (types[i], value);
      g_autofree char *plain = spelled != NULL ? rv_text_plain (spelled) : NULL;

      if (g_strcmp0 (plain, typed) == 0)
        return g_steal_pointer (&value);
    }
  return NULL;
}
