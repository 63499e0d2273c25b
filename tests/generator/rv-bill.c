/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-bill.h"

#define LONGEST_BILINGUAL_LABEL 28

static RvPrintedValue *
value_copy (const RvPrintedValue *value)
{
  RvPrintedValue *copy = g_memdup2 (value, sizeof *value);

  copy->canonical = g_strdup (value->canonical);
  copy->text = g_strdup (value->text);
  return copy;
}

static void
value_free (gpointer data)
{
  RvPrintedValue *value = data;

  g_free (value->canonical);
  g_free (value->text);
  g_free (value);
}

GPtrArray *
rv_printed_values_new (void)
{
  return g_ptr_array_new_with_free_func (value_free);
}

void
rv_printed_values_add (GPtrArray *values, const RvPrintedValue *value)
{
  g_ptr_array_add (values, value_copy (value));
}

RvBill *
rv_bill_new (const char *country, guint32 seed, guint round)
{
  RvBill *self = g_new0 (RvBill, 1);

  self->rand = g_rand_new_with_seed (seed);
  self->round = round;
  self->country = rv_wording_load (country);
  self->language = g_hash_table_ref (self->country);
  self->lines = g_array_new (FALSE, TRUE, sizeof (RvBillLine));
  self->taxes = g_array_new (FALSE, TRUE, sizeof (RvBillTax));
  self->choices = g_hash_table_new (NULL, NULL);
  self->values = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, value_free);
  self->printed = rv_printed_values_new ();
  return self;
}

void
rv_bill_free (RvBill *self)
{
  g_rand_free (self->rand);
  g_hash_table_unref (self->country);
  g_hash_table_unref (self->language);
  g_clear_pointer (&self->second_language, g_hash_table_unref);
  g_array_unref (self->lines);
  g_array_unref (self->taxes);
  g_hash_table_unref (self->choices);
  g_hash_table_unref (self->values);
  g_ptr_array_unref (self->printed);
  g_free (self);
}

void
rv_bill_set_style (RvBill *self, const RvBillStyle *style)
{
  self->style = *style;
  self->trade = rv_bill_between (self, style->first_trade, style->last_trade);

  if (style->labels == RV_LABELS_BILINGUAL)
    self->second_language = rv_wording_load ("english");
  else if (style->labels == RV_LABELS_OFTEN_ENGLISH &&
           rv_bill_custom (self, "foreign_language") != NULL && rv_bill_chance (self, 35))
    {
      g_hash_table_unref (self->language);
      self->language = rv_wording_load (rv_bill_custom (self, "foreign_language"));
    }
}

gboolean
rv_bill_chance (RvBill *self, int per_cent)
{
  return rv_bill_between (self, 1, 100) <= per_cent;
}

int
rv_bill_between (RvBill *self, int least, int most)
{
  return g_rand_int_range (self->rand, least, most + 1);
}

static const char *
pick (RvBill *self, const char *const *variants)
{
  if (variants == NULL)
    return NULL;
  return variants[rv_bill_between (self, 0, (int) g_strv_length ((GStrv) variants) - 1)];
}

static const char *
choose (RvBill *self, RvWording *wording, const char *key)
{
  const char *const *variants = rv_wording_get (wording, key);

  if (!g_hash_table_contains (self->choices, variants))
    g_hash_table_insert (self->choices, (gpointer) variants, (gpointer) pick (self, variants));
  return g_hash_table_lookup (self->choices, variants);
}

const char *
rv_bill_pick (RvBill *self, const char *key)
{
  return pick (self, rv_wording_get (self->country, key));
}

const char *
rv_bill_custom (RvBill *self, const char *key)
{
  return choose (self, self->country, key);
}

void
rv_bill_set_custom (RvBill *self, const char *key, const char *variant)
{
  const char *const *variants = rv_wording_get (self->country, key);

  if (variants != NULL)
    g_hash_table_insert (self->choices, (gpointer) variants, (gpointer) variant);
}

const char *
rv_bill_word (RvBill *self, const char *key)
{
  return choose (self, self->language, key);
}

void
rv_bill_set (RvBill *self, const char *name, RvPrintedKind kind, const char *text,
             const char *canonical)
{
  RvPrintedValue value = { g_intern_string (name), kind, self->row,
                           (char *) (canonical != NULL ? canonical : text), (char *) text };

  if (text != NULL)
    g_hash_table_insert (self->values, (gpointer) value.name, value_copy (&value));
}

void
rv_bill_set_count (RvBill *self, const char *name, guint count)
{
  g_autofree char *text = g_strdup_printf ("%u", count);

  rv_bill_set (self, name, RV_PRINTED_TEXT, text, NULL);
}

const RvPrintedValue *
rv_bill_get (RvBill *self, const char *name)
{
  return g_hash_table_lookup (self->values, name);
}

static gboolean append_template (RvBill *self, GString *text, const char *template);

static gboolean
is_short_label (const char *word)
{
  return word != NULL && strpbrk (word, "[{") == NULL &&
         g_utf8_strlen (word, -1) <= LONGEST_BILINGUAL_LABEL;
}

static gboolean
append_word (RvBill *self, GString *text, const char *key)
{
  const char *word = rv_bill_word (self, key);
  const char *second =
      self->second_language != NULL ? choose (self, self->second_language, key) : NULL;

  if (word == NULL || !append_template (self, text, word))
    return FALSE;

  if (is_short_label (word) && is_short_label (second) && g_ascii_strcasecmp (word, second) != 0)
    g_string_append_printf (text, " / %s", second);
  return TRUE;
}

static gboolean
append_value (RvBill *self, GString *text, const char *reference)
{
  g_autofree char *name = g_strndup (reference, strcspn (reference, "$"));
  const RvPrintedValue *value = rv_bill_get (self, name);

  if (value == NULL)
    return FALSE;

  rv_printed_values_add (self->printed, value);
  if (g_str_has_suffix (reference, "$"))
    {
      g_auto (GStrv) around = g_strsplit (rv_bill_custom (self, "money"), "~", 2);
      g_autofree char *mark = g_strdup (around[1][0] != '\0' ? around[1] : around[0]);
      RvPrintedValue currency = *rv_bill_get (self, "currency");

      currency.text = g_strstrip (mark);
      rv_printed_values_add (self->printed, &currency);
      g_string_append_printf (text, "%s%s%s", around[0], value->text, around[1]);
    }
  else
    g_string_append (text, value->text);
  return TRUE;
}

static gboolean
append_template (RvBill *self, GString *text, const char *template)
{
  for (const char *p = template; *p != '\0'; p++)
    if (*p == '[' || *p == '{')
      {
        g_autofree char *name = g_strndup (p + 1, strcspn (p + 1, "]}"));

        if (!(*p == '[' ? append_word (self, text, name) : append_value (self, text, name)))
          return FALSE;
        p += strlen (name) + 1;
      }
    else
      g_string_append_c (text, *p);
  return TRUE;
}

char *
rv_bill_print (RvBill *self, const char *template)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_printed = self->printed->len;

  if (append_template (self, text, template))
    return g_strdup (text->str);

  g_ptr_array_set_size (self->printed, (int) n_printed);
  return NULL;
}

char *
rv_bill_spell (RvBill *self, const char *template)
{
  guint n_printed = self->printed->len;
  char *text = rv_bill_print (self, template);

  g_ptr_array_set_size (self->printed, (int) n_printed);
  return text;
}

gboolean
rv_bill_can_print (RvBill *self, const char *template)
{
  g_autofree char *text = rv_bill_spell (self, template);

  return text != NULL;
}
