/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evaluation/rv-planting.h"

#include <glib/gi18n.h>

#include "core/rv-text.h"
#include "evaluation/rv-decoys.h"

#define MAX_TRIES 100

/* clang-format off */
static const char *const plants[][2] = {
  { "amount_digit", N_ ("A digit of the amount misread") },
  { "date_digit", N_ ("A digit of the date misread") },
  { "reference_digit", N_ ("A digit of the number misread") },
  { "other_amount", N_ ("Another amount taken") },
  { "cell_digit", N_ ("A digit in a row misread") },
  { "row_missed", N_ ("A row missed") },
  { "row_repeated", N_ ("A row repeated") },
  { "page_amount", N_ ("An amount from elsewhere on the page") },
  { "page_date", N_ ("A date from elsewhere on the page") },
  { "page_number", N_ ("A number from elsewhere on the page") },
  { "page_name", N_ ("A name from elsewhere on the page") },
  { "parties_swapped", N_ ("The parties swapped") },
};
/* clang-format on */

const char *
rv_plant_to_string (RvPlant plant)
{
  return plants[plant][0];
}

const char *
rv_plant_get_title (const char *name)
{
  for (RvPlant plant = 0; plant < RV_N_PLANTS; plant++)
    if (g_strcmp0 (plants[plant][0], name) == 0)
      return _ (plants[plant][1]);
  return NULL;
}

static void
replace (RvValue *value, const char *text)
{
  rv_text_replace (&value->text, text);
  rv_text_replace (&value->value, text);
}

/* Changes one digit, such that the value stays valid: a date remains a possible date. */
static gboolean
misread (const RvField *field, RvValue *value, GRand *dice)
{
  for (int i = 0; value->value != NULL && i < MAX_TRIES; i++)
    {
      g_autofree char *text = g_strdup (value->value);
      int at = g_rand_int_range (dice, 0, (int) strlen (text));
      g_autofree char *other = NULL;
      g_autofree char *reading = NULL;

      if (!g_ascii_isdigit (text[at]))
        continue;

      text[at] = (char) ('0' + (text[at] - '0' + g_rand_int_range (dice, 1, 10)) % 10);
      reading = rv_normalize (field->type, text, (RvConventions){ 0 }, &other);
      if (reading != NULL)
        {
          replace (value, text);
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
misread_field (RvDocument *document, const RvField *field, GRand *dice)
{
  return field != NULL && misread (field, rv_document_get (document, field), dice);
}

static gboolean
is_date (const RvField *field)
{
  return field->type == RV_TYPE_DATE;
}

static gboolean
is_amount (const RvField *field)
{
  return field->type == RV_TYPE_AMOUNT;
}

/* Gives @field the value of the base of its sum, such as the net amount in place of the total. */
static gboolean
take_other_amount (RvDocument *document, const RvField *field)
{
  const RvField *base =
      field != NULL ? rv_class_find_field (document->klass, field->sum_of[0]) : NULL;
  const char *other = base != NULL ? rv_document_get (document, base)->value : NULL;

  if (other == NULL || rv_document_get (document, field)->value == NULL ||
      g_str_equal (other, rv_document_get (document, field)->value))
    return FALSE;

  replace (rv_document_get (document, field), other);
  return TRUE;
}

/* Returns @preferred if it has a value, and otherwise the first field of that kind that has one. */
static const RvField *
find_filled (const RvDocument *document, const RvField *preferred,
             gboolean (*is_of_kind) (const RvField *))
{
  if (preferred != NULL && rv_document_get (document, preferred)->value != NULL)
    return preferred;

  for (guint i = 0; i < document->fields->len; i++)
    {
      const RvField *field = document->klass->fields->pdata[i];

      if (is_of_kind (field) && rv_document_get (document, field)->value != NULL)
        return field;
    }
  return NULL;
}

static gboolean
take_from_pages (RvDocument *document, const RvField *field, RvEvidence *pages, GRand *dice)
{
  g_autoptr (GPtrArray) decoys =
      field != NULL && pages != NULL ? rv_decoys_list (pages, document, field) : NULL;

  if (decoys == NULL || decoys->len == 0)
    return FALSE;

  replace (rv_document_get (document, field),
           decoys->pdata[g_rand_int_range (dice, 0, (int) decoys->len)]);
  return TRUE;
}

static gboolean
swap_parties (RvDocument *document)
{
  const RvField *first =
      find_filled (document, rv_class_get_issuer (document->klass), rv_field_is_party_name);

  for (guint i = 0; first != NULL && i < document->fields->len; i++)
    {
      RvValue *other = document->fields->pdata[i];
      g_autofree char *name = g_strdup (rv_document_get (document, first)->value);

      if (rv_field_is_party_name (document->klass->fields->pdata[i]) && other->value != NULL &&
          !rv_text_are_alike (other->value, name))
        {
          replace (rv_document_get (document, first), other->value);
          replace (other, name);
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
plant_in_row (RvPlant plant, RvDocument *document, GRand *dice)
{
  RvRow *row = document->rows->pdata[g_rand_int_range (dice, 0, (int) document->rows->len)];
  g_autoptr (JsonObject) stored = rv_row_store (row);

  if (plant == RV_PLANT_CELL_DIGIT)
    return row->table->amount != NULL &&
           misread (row->table->amount, rv_row_get (row, row->table->amount), dice);

  if (plant == RV_PLANT_ROW_REPEATED)
    rv_document_insert_row (document, rv_row_load (document->klass, stored), row);
  else
    rv_row_free (rv_document_steal_row (document, row));
  return document->rows->len > 0;
}

static gboolean
plant_mistake (RvPlant plant, RvDocument *document, RvEvidence *pages, GRand *dice)
{
  const RvClass *klass = document->klass;
  const RvField *amount = rv_class_get_total (klass);
  const RvField *date = find_filled (
      document, rv_class_find_field_with_role (klass, RV_FIELD_ROLE_ISSUE_DATE), is_date);

  switch (plant)
    {
    case RV_PLANT_AMOUNT_DIGIT:
      return misread_field (document, amount, dice);
    case RV_PLANT_DATE_DIGIT:
      return misread_field (document, date, dice);
    case RV_PLANT_REFERENCE_DIGIT:
      return misread_field (document, rv_class_get_number (klass), dice);
    case RV_PLANT_OTHER_AMOUNT:
      return take_other_amount (document, amount);
    case RV_PLANT_PAGE_AMOUNT:
      return take_from_pages (document, find_filled (document, amount, is_amount), pages, dice);
    case RV_PLANT_PAGE_DATE:
      return take_from_pages (document, date, pages, dice);
    case RV_PLANT_PAGE_NUMBER:
      return take_from_pages (
          document, find_filled (document, rv_class_get_number (klass), rv_field_is_identifier),
          pages, dice);
    case RV_PLANT_PAGE_NAME:
      return take_from_pages (
          document, find_filled (document, rv_class_get_issuer (klass), rv_field_is_party_name),
          pages, dice);
    case RV_PLANT_PARTIES_SWAPPED:
      return swap_parties (document);
    default:
      return document->rows->len > 0 && plant_in_row (plant, document, dice);
    }
}

RvDocument *
rv_plant_apply (RvPlant plant, const RvDocument *document, RvEvidence *pages, GRand *dice)
{
  g_autoptr (RvDocument) copy = rv_document_copy (document);

  return plant_mistake (plant, copy, pages, dice) ? g_steal_pointer (&copy) : NULL;
}
