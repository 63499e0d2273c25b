/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-currencies.h"

#include <string.h>
#include <unicode/ucurr.h>

#include "core/rv-text.h"

#define MAX_DECLARATION 40 /* in bytes */

typedef struct
{
  char currency[4];
  GRegex *signs;
} Country;

static void
add_country (GArray *countries, const char *key, GStrv signs)
{
  g_autofree char *locale = g_strdup_printf ("und_%.2s", key + strlen ("countries."));
  g_autofree char *pattern = g_strjoinv ("|", signs);
  UErrorCode status = U_ZERO_ERROR;
  Country country = { 0 };
  UChar code[4] = { 0 };

  ucurr_forLocale (locale, code, G_N_ELEMENTS (code), &status);
  for (gsize i = 0; i < G_N_ELEMENTS (code); i++)
    country.currency[i] = (char) code[i];
  rv_text_regex (&country.signs, pattern);
  g_array_append_val (countries, country);
}

static gpointer
collect_countries (gpointer data)
{
  const GPtrArray *languages = rv_languages_list ();
  GArray *countries = g_array_new (FALSE, FALSE, sizeof (Country));

  for (guint i = 0; i < languages->len; i++)
    {
      GHashTableIter iter;
      gpointer key;
      gpointer signs;

      g_hash_table_iter_init (&iter, ((RvLanguage *) languages->pdata[i])->lists);
      while (g_hash_table_iter_next (&iter, &key, &signs))
        if (g_str_has_prefix (key, "countries."))
          add_country (countries, key, signs);
    }
  return countries;
}

gboolean
rv_currency_can_be (const RvSpan *span, const char *code)
{
  return g_str_equal (span->match.value, code) ||
         (span->match.other != NULL && strstr (span->match.other, code) != NULL);
}

/* Adds to the set @codes the currencies of the countries that @phrases show and that write @sign.
 */
static void
add_by_country (GHashTable *codes, const RvSpan *sign, GPtrArray *phrases)
{
  static GOnce once = G_ONCE_INIT;
  GArray *countries = g_once (&once, collect_countries, NULL);

  for (guint i = 0; i < countries->len; i++)
    {
      Country *country = &g_array_index (countries, Country, i);

      for (guint j = 0; j < phrases->len && rv_currency_can_be (sign, country->currency) &&
                        !g_hash_table_contains (codes, country->currency);
           j++)
        if (g_regex_match (country->signs, ((RvPhrase *) phrases->pdata[j])->text, 0, NULL))
          g_hash_table_add (codes, country->currency);
    }
}

/* Such as "All amounts are in USD", or a heading. */
static gboolean
is_declaration (const RvSpan *span)
{
  g_autofree char *text = rv_line_get_text (span->phrase->line);

  return span->phrase->length <= MAX_DECLARATION && strpbrk (text, G_CSET_DIGITS) == NULL;
}

/* Adds the currencies that can be written as @sign and are spelled out. */
static void
add_spelled (GHashTable *codes, const RvSpan *sign, RvSpans *spans, gboolean must_declare)
{
  GPtrArray *all = rv_spans_list (spans, RV_SPAN_CURRENCY);

  for (guint i = 0; i < all->len; i++)
    {
      const RvSpan *span = all->pdata[i];

      if (span->match.other == NULL && rv_currency_can_be (sign, span->match.value) &&
          (!must_declare || is_declaration (span)))
        g_hash_table_add (codes, span->match.value);
    }
}

/* NULL if it stays open. A declaration outweighs the issuer's country. Any other mention, as of an
 * account or a rate of exchange, must agree with it. */
static const char *
settle_sign (const RvSpan *sign, const RvLayout *layout, RvSpans *spans, GPtrArray *issuer_phrases)
{
  g_autoptr (GHashTable) codes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree const char **found = NULL;

  add_spelled (codes, sign, spans, TRUE);
  if (g_hash_table_size (codes) == 0)
    {
      add_by_country (codes, sign, issuer_phrases);
      if (g_hash_table_size (codes) == 0)
        add_by_country (codes, sign, layout->phrases);
      add_spelled (codes, sign, spans, FALSE);
    }

  found = (const char **) g_hash_table_get_keys_as_array (codes, NULL);
  return g_hash_table_size (codes) == 1 ? found[0] : NULL;
}

static const RvSpan *
find_alone (RvSpans *spans, GPtrArray *phrases, guint index)
{
  const RvPhrase *phrase = index < phrases->len ? phrases->pdata[index] : NULL;
  const RvSpan *span = phrase != NULL ? rv_spans_at (spans, phrase, RV_SPAN_CURRENCY, 0) : NULL;

  return span != NULL && span->match.end + 1 >= phrase->length ? span : NULL;
}

const RvSpan *
rv_currency_find_at (RvSpans *spans, const RvSpan *amount)
{
  GPtrArray *own = rv_spans_in_phrase (spans, amount->phrase, RV_SPAN_CURRENCY);
  GPtrArray *phrases = amount->phrase->line->phrases;
  const RvSpan *found = NULL;
  guint index = 0;

  /* Of "$10.00 CAD", the code counts. */
  for (guint i = 0; i < own->len; i++)
    {
      const RvSpan *span = own->pdata[i];

      if (span->match.end + 1 >= amount->match.start &&
          span->match.start <= amount->match.end + 1 &&
          (found == NULL ||
           (span->match.other == NULL && rv_currency_can_be (found, span->match.value))))
        found = span;
    }

  g_ptr_array_find (phrases, amount->phrase, &index);
  if (found == NULL && index > 0 && amount->match.start == 0)
    found = find_alone (spans, phrases, index - 1);
  if (found == NULL && amount->match.end == amount->phrase->length)
    found = find_alone (spans, phrases, index + 1);
  return found;
}

/* The currencies at the amounts of @field, which is nullable, or else on their lines. */
static void
add_at_field (GPtrArray *found, RvSpans *spans, const RvAnchors *anchors, const RvField *field)
{
  GPtrArray *best = field != NULL ? rv_anchors_get (anchors, field) : NULL;

  for (guint i = 0; best != NULL && i < best->len; i++)
    {
      const RvAnchor *anchor = best->pdata[i];
      const RvSpan *own = field->type == RV_TYPE_CURRENCY
                              ? anchor->span
                              : rv_currency_find_at (spans, anchor->span);
      GPtrArray *phrases = anchor->span->phrase->line->phrases;

      if (anchor->adds_up < ((RvAnchor *) best->pdata[0])->adds_up)
        break;
      if (own != NULL)
        g_ptr_array_add (found, (gpointer) own);
      for (guint j = 0; own == NULL && j < phrases->len; j++)
        g_ptr_array_extend (found, rv_spans_in_phrase (spans, phrases->pdata[j], RV_SPAN_CURRENCY),
                            NULL, NULL);
    }
}

/* A sentence may name another currency, as that of the share capital. */
static void
add_in_columns (GPtrArray *found, RvSpans *spans)
{
  GPtrArray *numbers = rv_spans_list (spans, RV_SPAN_NUMBER);

  for (guint i = 0; i < numbers->len; i++)
    {
      const RvSpan *amount = numbers->pdata[i];
      const RvSpan *span = amount->match.start == 0 && amount->match.end == amount->phrase->length
                               ? rv_currency_find_at (spans, amount)
                               : NULL;

      if (span != NULL)
        g_ptr_array_add (found, (gpointer) span);
    }
}

/* Whether one of the spans can mean only one currency. */
static gboolean
has_code (GPtrArray *spans)
{
  for (guint i = 0; i < spans->len; i++)
    if (((RvSpan *) spans->pdata[i])->match.other == NULL)
      return TRUE;
  return FALSE;
}

RvCurrency
rv_currency_find (const RvClass *klass, const RvLayout *layout, RvSpans *spans,
                  const RvAnchors *anchors, GPtrArray *issuer_phrases)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  RvCurrency currency = { 0 };
  const RvSpan *telling;
  const char *code;

  add_at_field (found, spans, anchors, rv_class_get_total (klass));
  if (!has_code (found))
    add_at_field (found, spans, anchors,
                  rv_class_find_field_with_role (klass, RV_FIELD_ROLE_AMOUNT_DUE));
  if (!has_code (found))
    add_at_field (found, spans, anchors, rv_class_find_field_of_type (klass, RV_TYPE_CURRENCY));
  if (found->len == 0)
    add_in_columns (found, spans);
  currency.is_only_mentioned = found->len == 0;
  if (found->len == 0)
    g_ptr_array_extend (found, rv_spans_list (spans, RV_SPAN_CURRENCY), NULL, NULL);
  if (found->len == 0)
    return currency;

  telling = found->pdata[0];
  for (guint i = 1; i < found->len && telling->match.other != NULL; i++)
    if (((RvSpan *) found->pdata[i])->match.other == NULL)
      telling = found->pdata[i];

  code = telling->match.other == NULL ? telling->match.value
                                      : settle_sign (telling, layout, spans, issuer_phrases);
  for (guint i = 0; code != NULL && i < found->len; i++)
    if (!rv_currency_can_be (found->pdata[i], code))
      return currency;

  if (code != NULL)
    g_strlcpy (currency.code, code, sizeof currency.code);
  currency.span = code != NULL ? telling : NULL;
  return currency;
}
