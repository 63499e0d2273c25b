/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/extractors/rv-extractor-result.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-text.h"
#include "exchange/extractors/rv-document-builder.h"

#define MAX_FIELD_VALUES 5000
#define MAX_CELLS 200000
#define MAX_NAMES 2000
#define MAX_NAME_LENGTH 80
#define MAX_BRIEF_LENGTH 80
#define MAX_NOTED 60
#define MAX_NOTED_LENGTH 40

typedef struct
{
  const char *table;
  guint first; /* among the cells */
  guint end;
} Row;

struct _RvExtractorResult
{
  const RvVocabulary *vocabulary;
  gboolean is_receipt;
  GStringChunk *texts;
  GHashTable *names;
  GArray *fields;     /* of RvRawValue */
  GArray *cells;      /* of RvRawValue */
  GArray *rows;       /* of Row */
  const char *table;  /* of a row that has been begun and has no cell yet */
  GPtrArray *omitted; /* descriptions of the values that had no place */
  RvEinvoiceTerms terms;
  const char *damage; /* nullable */
};

/* The best value for a field so far, and the confidence of the best one that contradicts it. */
typedef struct
{
  const RvRawValue *best;
  int rank;
  double doubt;
  GString *joined; /* nullable: a cell that came in pieces */
  RvPlace place;
} Choice;

RvExtractorResult *
rv_extractor_result_new (const RvVocabulary *vocabulary)
{
  RvExtractorResult *self = g_new0 (RvExtractorResult, 1);

  self->vocabulary = vocabulary;
  self->texts = g_string_chunk_new (4096);
  self->names = g_hash_table_new (NULL, NULL);
  self->fields = g_array_new (FALSE, FALSE, sizeof (RvRawValue));
  self->cells = g_array_new (FALSE, FALSE, sizeof (RvRawValue));
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->omitted = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
rv_extractor_result_free (RvExtractorResult *self)
{
  g_string_chunk_free (self->texts);
  g_hash_table_unref (self->names);
  g_array_unref (self->fields);
  g_array_unref (self->cells);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->omitted);
  rv_einvoice_terms_clear (&self->terms);
  g_free (self);
}

static gboolean
is_overfull (const RvExtractorResult *self)
{
  return self->fields->len > MAX_FIELD_VALUES || self->cells->len > MAX_CELLS ||
         g_hash_table_size (self->names) > MAX_NAMES;
}

static const char *
keep_name (RvExtractorResult *self, const char *name)
{
  g_autofree char *brief = g_utf8_make_valid (name, (gssize) strnlen (name, MAX_NAME_LENGTH));
  char *kept = g_string_chunk_insert_const (self->texts, brief);

  g_hash_table_add (self->names, kept);
  return kept;
}

static const char *
keep_text (RvExtractorResult *self, const char *text)
{
  return rv_text_is_blank (text) ? NULL : g_string_chunk_insert (self->texts, text);
}

static gboolean
keep_value (RvExtractorResult *self, GArray *values, const RvRawValue *value)
{
  RvRawValue copy = *value;

  if (value->name == NULL || is_overfull (self))
    return FALSE;

  copy.printed = keep_text (self, value->printed);
  copy.exact = keep_text (self, value->exact);
  if (copy.printed == NULL && copy.exact == NULL)
    return FALSE;

  copy.name = keep_name (self, value->name);
  copy.currency = keep_text (self, value->currency);
  g_array_append_val (values, copy);
  return TRUE;
}

void
rv_extractor_result_add_field (RvExtractorResult *self, const RvRawValue *value)
{
  keep_value (self, self->fields, value);
}

void
rv_extractor_result_take_terms (RvExtractorResult *self, RvEinvoiceTerms terms)
{
  self->terms = terms;
}

void
rv_extractor_result_begin_row (RvExtractorResult *self, const char *table)
{
  if (!is_overfull (self))
    self->table = keep_name (self, table);
}

void
rv_extractor_result_add_cell (RvExtractorResult *self, const RvRawValue *value)
{
  Row row = { self->table, self->cells->len };

  if (!keep_value (self, self->cells, value))
    return;
  if (g_steal_pointer (&self->table) != NULL)
    g_array_append_val (self->rows, row);
  g_array_index (self->rows, Row, self->rows->len - 1).end = self->cells->len;
}

static const char *
get_text (const RvRawValue *value)
{
  return value->printed != NULL ? value->printed : value->exact;
}

/* @detail is nullable. */
static void
omit (RvExtractorResult *self, const char *table, const char *name, const char *detail)
{
  g_autofree char *brief = NULL;
  g_autofree char *words = NULL;
  g_autofree char *line = NULL;

  if (self->omitted->len > MAX_NOTED)
    return;

  brief = detail != NULL ? rv_text_shorten (detail, MAX_NOTED_LENGTH) : NULL;
  words = g_strconcat (table != NULL ? table : "", table != NULL ? "." : "", name,
                       brief != NULL ? " = " : NULL, brief, NULL);
  line = rv_text_tidy (words);
  if (!g_ptr_array_find_with_equal_func (self->omitted, line, g_str_equal, NULL))
    g_ptr_array_add (self->omitted, g_steal_pointer (&line));
}

static char *
list_omitted (RvExtractorResult *self)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < self->omitted->len; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "",
                            i < MAX_NOTED ? (char *) self->omitted->pdata[i] : "…");
  return g_string_free (list, FALSE);
}

static gboolean
is_brief (const RvRawValue *value)
{
  return strnlen (get_text (value), MAX_BRIEF_LENGTH) < MAX_BRIEF_LENGTH;
}

/* Whether @a and @b are the same value, perhaps in two spellings, as when a field is on two
 * pages. */
static gboolean
agree (const RvField *field, const RvRawValue *a, const RvRawValue *b)
{
  g_autofree char *left_other = NULL;
  g_autofree char *right_other = NULL;
  g_autofree char *left = NULL;
  g_autofree char *right = NULL;

  if (g_ascii_strcasecmp (get_text (a), get_text (b)) == 0)
    return TRUE;
  if (field->is_column || !is_brief (a) || !is_brief (b))
    return FALSE;

  left = rv_normalize (field->type, get_text (a), (RvConventions){ 0 }, &left_other);
  right = rv_normalize (field->type, get_text (b), (RvConventions){ 0 }, &right_other);
  return left != NULL && right != NULL && g_ascii_strcasecmp (left, right) == 0;
}

static void
join (Choice *choice, const RvRawValue *piece)
{
  if (choice->joined == NULL)
    choice->joined = g_string_new (get_text (choice->best));
  g_string_append_printf (choice->joined, " %s", get_text (piece));
  if (choice->place.page == piece->place.page)
    choice->place.box = rv_box_union (choice->place.box, piece->place.box);
  if (piece->confidence < choice->best->confidence)
    choice->best = piece;
}

static gboolean
comes_in_pieces (const RvField *field)
{
  return field->is_column && field->type == RV_TYPE_TEXT;
}

static void
nominate (Choice *choice, RvFieldMatch field_match, const RvRawValue *value)
{
  if (choice->best != NULL && (value->is_spare || field_match.rank > choice->rank))
    return;

  if (choice->best == NULL || field_match.rank < choice->rank ||
      (value->confidence > choice->best->confidence && !comes_in_pieces (field_match.field)))
    *choice = (Choice){ value, field_match.rank, .place = value->place };
}

/* Deals with a value that was not chosen. It is joined to the chosen one if the field comes in
 * pieces. Otherwise, if it differs, it is noted as omitted and may lower the confidence. */
static void
weigh_runner_up (RvExtractorResult *self, Choice *choice, RvFieldMatch field_match,
                 const RvRawValue *value, const char *table)
{
  gboolean competes = field_match.rank == choice->rank && !value->is_spare;

  if (competes && comes_in_pieces (field_match.field))
    join (choice, value);
  else if (!agree (field_match.field, choice->best, value))
    {
      omit (self, table, value->name, get_text (value));
      if (competes)
        choice->doubt = MAX (choice->doubt, value->confidence);
    }
}

/* The printed text is usually preferred, since it is checked against the pages later, and the
 * format's normalized form is only a fallback. A currency is the exception: the format knows which
 * one a sign stands for. */
static gboolean
prefers_exact (const RvRawValue *value, const RvField *field)
{
  g_autofree char *other = NULL;
  g_autofree char *read = NULL;

  if (value->printed == NULL || value->exact == NULL)
    return value->printed == NULL;
  if (field->type == RV_TYPE_CURRENCY || field->type == RV_TYPE_TEXT)
    return field->type == RV_TYPE_CURRENCY;

  read = rv_normalize (field->type, value->printed, (RvConventions){ 0 }, &other);
  return read == NULL;
}

static gboolean
fill_value (const Choice *choice, const RvField *field, RvValue *value, GError **error)
{
  const RvRawValue *best = choice->best;
  gboolean is_exact = choice->joined == NULL && prefers_exact (best, field);
  const char *text = choice->joined != NULL ? choice->joined->str
                     : is_exact             ? best->exact
                                            : best->printed;

  /* A value that another contradicts shares its confidence with that one. */
  value->confidence = best->confidence / MAX (best->confidence + choice->doubt, 1);
  value->given = choice->place;
  value->leeway = best->leeway;
  if (rv_document_builder_set_text (value, field, text, is_exact, error))
    return TRUE;

  g_prefix_error (error, "%s: ", best->name);
  return FALSE;
}

/* Matching a printed label to a field is our own guess, so the value must also fit the field's
 * type: not every "Account" is an IBAN. */
static RvFieldMatch
look_up (RvFieldNames *field_names, const RvRawValue *value)
{
  RvFieldMatch field_match = rv_field_names_look_up (field_names, value->name, value->naming);
  g_autofree char *other = NULL;
  g_autofree char *read = NULL;

  if (field_match.field == NULL || value->naming != RV_NAMING_PRINTED ||
      field_match.field->is_column || field_match.field->type == RV_TYPE_TEXT)
    return field_match;
  if (!is_brief (value))
    return (RvFieldMatch){ NULL };

  read = rv_normalize (field_match.field->type, get_text (value), (RvConventions){ 0 }, &other);
  return read != NULL ? field_match : (RvFieldMatch){ NULL };
}

/* Returns a Choice for each of @n_fields. */
static Choice *
choose (RvExtractorResult *self, RvFieldNames *field_names, guint n_fields,
        const RvRawValue *values, guint n_values, const char *table)
{
  Choice *choices = g_new0 (Choice, n_fields + 1);
  g_autofree gboolean *chosen = g_new0 (gboolean, n_values + 1);

  for (guint i = 0; i < n_values; i++)
    {
      RvFieldMatch field_match = look_up (field_names, &values[i]);

      if (field_match.field != NULL)
        nominate (&choices[field_match.field->index], field_match, &values[i]);
    }
  for (guint i = 0; i < n_fields; i++)
    if (choices[i].best != NULL)
      chosen[choices[i].best - values] = TRUE;

  for (guint i = 0; i < n_values; i++)
    {
      RvFieldMatch field_match = look_up (field_names, &values[i]);

      if (field_match.field == NULL)
        omit (self, table, values[i].name, NULL);
      else if (!chosen[i])
        weigh_runner_up (self, &choices[field_match.field->index], field_match, &values[i], table);
    }
  return choices;
}

static gboolean
fill_values (Choice *choices, GPtrArray *fields, GPtrArray *values, GError **error)
{
  gboolean filled = TRUE;

  for (guint i = 0; i < fields->len; i++)
    {
      if (filled && choices[i].best != NULL)
        filled = fill_value (&choices[i], fields->pdata[i], values->pdata[i], error);
      if (choices[i].joined != NULL)
        g_string_free (g_steal_pointer (&choices[i].joined), TRUE);
    }
  return filled;
}

/* Most formats have no field for the currency, which is then the one printed with the total. */
static void
fill_currency (RvDocument *document, const Choice *choices)
{
  const RvClass *klass = document->klass;
  const RvField *amount = rv_class_get_total (klass);
  const RvField *currency = rv_class_find_field_with_role (klass, RV_FIELD_ROLE_CURRENCY);
  const RvRawValue *total = amount != NULL ? choices[amount->index].best : NULL;
  RvValue *value = currency != NULL ? rv_document_get (document, currency) : NULL;
  g_autofree char *plain = NULL;
  g_autoptr (GArray) matches = NULL;
  const RvMatch *sign;

  if (total == NULL || total->printed == NULL || value == NULL || value->text != NULL)
    return;

  plain = rv_text_plain (total->printed);
  matches = rv_scan_currencies (plain);
  if (matches->len == 0)
    return;

  sign = &g_array_index (matches, RvMatch, 0);
  value->text = total->currency != NULL && rv_currency_exists (total->currency)
                    ? g_strdup (total->currency)
                    : g_strndup (plain + sign->start, sign->end - sign->start);
  value->confidence = total->confidence;
  value->given = total->place;
}

static gboolean
fill_fields (RvExtractorResult *self, RvDocument *document, GError **error)
{
  GPtrArray *fields = document->klass->fields;
  g_autoptr (RvFieldNames) field_names =
      rv_field_names_new (document->klass, fields, self->vocabulary->fields);
  g_autofree Choice *choices = choose (self, field_names, fields->len,
                                       (RvRawValue *) self->fields->data, self->fields->len, NULL);

  if (!fill_values (choices, fields, document->fields, error))
    return FALSE;
  fill_currency (document, choices);
  return TRUE;
}

static gboolean
fill_table (RvExtractorResult *self, const RvTable *table, RvDocument *document, GError **error)
{
  g_autoptr (RvFieldNames) field_names =
      rv_field_names_new (document->klass, table->columns, self->vocabulary->columns);

  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *given = &g_array_index (self->rows, Row, i);
      g_autofree Choice *choices = NULL;
      g_autoptr (RvRow) row = NULL;

      if (rv_document_builder_find_named (document->klass->tables, given->table) != table)
        continue;

      row = rv_row_new (table);
      choices = choose (self, field_names, table->columns->len,
                        &g_array_index (self->cells, RvRawValue, given->first),
                        given->end - given->first, table->name);
      if (!fill_values (choices, table->columns, row->cells, error) ||
          !rv_document_builder_add_row (document, g_steal_pointer (&row), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
fill_tables (RvExtractorResult *self, RvDocument *document, GError **error)
{
  GPtrArray *tables = document->klass->tables;

  for (guint i = 0; i < self->rows->len; i++)
    if (rv_document_builder_find_named (tables, g_array_index (self->rows, Row, i).table) == NULL)
      omit (self, NULL, g_array_index (self->rows, Row, i).table, NULL);

  for (guint i = 0; i < tables->len; i++)
    if (!fill_table (self, tables->pdata[i], document, error))
      return FALSE;
  return TRUE;
}

void
rv_extractor_result_set_damage (RvExtractorResult *self, const char *message)
{
  self->damage = g_string_chunk_insert (self->texts, message);
}

void
rv_extractor_result_mark_as_receipt (RvExtractorResult *self)
{
  self->is_receipt = TRUE;
}

static guint
count_places (RvExtractorResult *self, const RvClass *klass)
{
  g_autoptr (RvFieldNames) field_names =
      rv_field_names_new (klass, klass->fields, self->vocabulary->fields);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->fields->len; i++)
    {
      const RvRawValue *value = &g_array_index (self->fields, RvRawValue, i);
      RvFieldMatch field_match = rv_field_names_look_up (field_names, value->name, value->naming);

      if (field_match.field != NULL)
        g_hash_table_add (places, (gpointer) field_match.field);
    }
  return g_hash_table_size (places);
}

static const RvClass *
choose_class (RvExtractorResult *self, const RvConfig *config)
{
  const RvClass *best = config->classes->pdata[0];
  guint most = 0;

  if (self->is_receipt && rv_config_find_receipt_class (config) != NULL)
    return rv_config_find_receipt_class (config);
  if (rv_config_get_only_class (config) != NULL)
    return rv_config_get_only_class (config);

  for (guint i = 0; i < config->classes->len; i++)
    {
      guint count = count_places (self, config->classes->pdata[i]);

      if (count > most && !((RvClass *) config->classes->pdata[i])->is_receipt)
        {
          best = config->classes->pdata[i];
          most = count;
        }
    }
  return best;
}

static gboolean
check_size (const RvExtractorResult *self, GError **error)
{
  if (!rv_document_builder_check_rows (self->rows->len, error))
    return FALSE;
  return !is_overfull (self) ||
         rv_fail (error, RV_ERROR_INVALID,
                  _ ("A document can have %d values of fields, %d cells and %d names at most."),
                  MAX_FIELD_VALUES, MAX_CELLS, MAX_NAMES);
}

static gboolean
has_values (const RvDocument *document)
{
  for (guint i = 0; i < document->fields->len; i++)
    if (((RvValue *) document->fields->pdata[i])->text != NULL)
      return TRUE;
  return document->rows->len > 0;
}

RvDocument *
rv_extractor_result_finish (RvExtractorResult *self, const RvConfig *config, char **note,
                            GError **error)
{
  const char *title = self->vocabulary->title;
  g_autoptr (RvDocument) document = NULL;
  g_autofree char *omitted = NULL;

  if (!check_size (self, error))
    return NULL;

  document = rv_document_new (choose_class (self, config));
  if (!fill_fields (self, document, error) || !fill_tables (self, document, error))
    return NULL;

  omitted = list_omitted (self);
  if (*omitted != '\0' && !has_values (document))
    {
      g_set_error (error, RV_ERROR, RV_ERROR_INVALID,
                   /* Translators: a format such as “Amazon Textract”, then a list of names */
                   _ ("It is from %s, but no class has a field for any of its values: %s. Give the "
                      "fields these names or labels."),
                   title, omitted);
      return NULL;
    }

  rv_document_builder_finish (document);
  document->einvoice = rv_einvoice_terms_copy (&self->terms);
  if (self->damage != NULL)
    document->extracted = rv_extract_state_new (self->damage);

  *note = *omitted == '\0'
              /* Translators: a format such as “Amazon Textract” */
              ? g_strdup_printf (_ ("Read as %s."), title)
              /* Translators: a format such as “Amazon Textract”, then a list of names */
              : g_strdup_printf (_ ("Read as %s. Not taken over: %s."), title, omitted);
  return g_steal_pointer (&document);
}
