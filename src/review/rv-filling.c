/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-filling.h"

#include "core/rv-json.h"
#include "core/rv-reclass.h"
#include "review/rv-arithmetic.h"
#include "review/rv-confidence.h"
#include "review/rv-options.h"

#define CLEAR_LEAD 2
#define HEADING_LINES 3

void
rv_filling_put (RvValue *value, const char *text)
{
  g_autofree char *kept =
      rv_text_is_blank (text) ? NULL : rv_text_shorten (text, RV_VALUE_MAX_LENGTH - 1);

  rv_text_replace (&value->text, kept);
  rv_text_replace (&value->value, kept);
  value->confidence = 1;
}

static RvSlot
get_slot (RvDocument *document, guint index)
{
  return (RvSlot){ document, document->klass->fields->pdata[index], NULL,
                   document->fields->pdata[index] };
}

/* A class that needs what the pages lack fits worse than one that has less to find. */
static int
measure_fit (RvReview *review, RvDocument *document)
{
  const RvComparison *comparison = rv_review_compare (review, document);
  g_autoptr (GPtrArray) titles =
      rv_evidence_find_words (comparison->evidence, document->klass->title);
  int fit = titles->len > 0;

  for (guint i = 0; i < document->fields->len; i++)
    {
      RvSlot slot = get_slot (document, i);
      g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, &slot);

      if (anchored->len > 0)
        fit += 1 + slot.field->required;
      else if (slot.field->required && rv_field_has_labels (slot.field))
        fit -= 2 * CLEAR_LEAD;
    }
  return fit;
}

static gboolean
classify (RvReview *review, RvDocument *document, GError **error)
{
  GPtrArray *classes = rv_review_get_transaction (review)->config->classes;
  const RvClass *best = NULL;
  int fits[2] = { G_MININT / 2, G_MININT / 2 };

  for (guint i = 0; i < classes->len; i++)
    {
      int fit;

      rv_reclass (document, classes->pdata[i]);
      if (!rv_review_read_pages (review, error))
        return FALSE;

      fit = measure_fit (review, document);
      best = fit > fits[0] ? classes->pdata[i] : best;
      fits[1] = MAX (fits[1], MIN (fit, fits[0]));
      fits[0] = MAX (fits[0], fit);
    }

  rv_reclass (document, best);
  if (fits[0] - fits[1] < CLEAR_LEAD)
    json_object_set_string_member (document->extracted, "guessed_class", document->klass->name);
  return rv_review_read_pages (review, error);
}

gboolean
rv_filling_classify (RvReview *review, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);

  for (guint i = 0; transaction->config->classes->len > 1 && i < transaction->documents->len; i++)
    if (rv_document_is_being_extracted (transaction->documents->pdata[i]) &&
        !classify (review, transaction->documents->pdata[i], error))
      return FALSE;
  return TRUE;
}

static void
put_likeliest (RvReview *review, const RvSlot *slot)
{
  g_autoptr (GPtrArray) options = rv_options_list (review, slot);

  rv_filling_put (slot->value, options->len > 0 ? options->pdata[0] : NULL);
}

static void
fill_sender (RvReview *review, RvDocument *document)
{
  const RvField *field =
      rv_class_find_field (document->klass, document->klass->summary[RV_SUMMARY_TITLE]);

  if (field != NULL)
    put_likeliest (review, &(RvSlot){ document, field, NULL, rv_document_get (document, field) });
}

/* Of several figures in a cell, the last on the line of the amount. */
static char *
read_cell (const RvPrintedRow *printed, const RvField *column)
{
  GPtrArray *spans = printed->cells->pdata[column->index];

  for (guint i = spans->len; column->type != RV_TYPE_TEXT && i-- > 0;)
    if (((RvSpan *) spans->pdata[i])->phrase->line == printed->line)
      return rv_span_read (spans->pdata[i], column, FALSE);
  return spans->len > 0 ? rv_span_read (spans->pdata[0], column, FALSE) : NULL;
}

static void
fill_table (RvDocument *document, const RvTable *table, GPtrArray *printed_rows)
{
  for (guint i = 0; i < printed_rows->len && document->rows->len < RV_DOCUMENT_MAX_ROWS; i++)
    {
      const RvPrintedRow *printed = printed_rows->pdata[i];
      RvRow *row = printed->is_item && !printed->is_subtotal ? rv_row_new (table) : NULL;

      if (row == NULL)
        continue;

      for (guint j = 0; j < table->columns->len; j++)
        {
          g_autofree char *text = read_cell (printed, table->columns->pdata[j]);
          RvValue *cell = row->cells->pdata[j];

          rv_filling_put (cell, text);
          cell->given = text != NULL ? printed->place : cell->given;
        }
      row->id = ++document->last_row_id;
      g_ptr_array_add (document->rows, row);
    }
}

static gboolean
has_position_heading (RvEvidence *evidence, GPtrArray *printed_rows)
{
  static GRegex *regex;
  const RvLine *line =
      printed_rows->len > 0 ? ((RvPrintedRow *) printed_rows->pdata[0])->line : NULL;

  for (int i = 0; i < HEADING_LINES && line != NULL; i++)
    if ((line = rv_layout_next_line (rv_evidence_get_layout (evidence), line, -1)) != NULL &&
        g_regex_match (rv_text_regex (&regex, "(?i)^(#|n°|(pos|position|no|nr)\\b)"),
                       ((RvPhrase *) line->phrases->pdata[0])->text, 0, NULL))
      return TRUE;
  return FALSE;
}

/* Position numbers may stand so close to the text that they are read as a part of it. */
static void
strip_positions (GPtrArray *rows, const RvField *column)
{
  for (guint i = 0; i < rows->len; i++)
    {
      const char *text = rv_row_get (rows->pdata[i], column)->text;
      char *end = NULL;

      if (text == NULL || g_ascii_strtoull (text, &end, 10) != i + 1 ||
          !(*end == ' ' || g_str_has_prefix (end, ". ")))
        return;
    }

  for (guint i = 0; rows->len > 1 && i < rows->len; i++)
    rv_filling_put (rv_row_get (rows->pdata[i], column),
                    strchr (rv_row_get (rows->pdata[i], column)->text, ' ') + 1);
}

static void
fill_rest (RvReview *review, RvDocument *document)
{
  RvEvidence *evidence = rv_review_compare (review, document)->evidence;

  for (guint i = 0; i < document->fields->len; i++)
    if (((RvValue *) document->fields->pdata[i])->text == NULL)
      put_likeliest (review, (RvSlot[]){ get_slot (document, i) });

  for (guint i = 0; i < document->klass->tables->len; i++)
    {
      const RvTable *table = document->klass->tables->pdata[i];
      g_autoptr (GPtrArray) rows = NULL;

      fill_table (document, table, rv_evidence_get_rows (evidence, table));
      if (!has_position_heading (evidence, rv_evidence_get_rows (evidence, table)))
        continue;

      rows = rv_document_list_rows (document, table);
      for (guint j = 0; j < table->columns->len; j++)
        strip_positions (rows, table->columns->pdata[j]);
    }
  rv_document_number_rows (document);
}

/* Only a rule that sets the document's own values against each other can tell that one was misread.
 * Any other says whether the invoice is acceptable, and must find the value that the page has. */
static gboolean
is_about_consistency (const RvRuleResult *result)
{
  return !result->rule->person_only && result->rule->klass != NULL &&
         result->issue->fields->len > 1;
}

static int
rate (RvReview *review, const RvSlot *slot, const char *value)
{
  g_autoptr (GArray) results = value != NULL
                                   ? rv_arithmetic_try_with_stand_ins (review, slot, value)
                                   : rv_review_try_value (review, slot, NULL);
  int rating = 0;

  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (is_about_consistency (result))
        rating +=
            (result->outcome == RV_OUTCOME_PASSED) - 2 * (result->outcome == RV_OUTCOME_FAILED);
    }
  return rating;
}

/* Whether the value breaks nothing but the document's sums, as the tax at one of two rates does. */
static gboolean
breaks_only_sums (RvReview *review, const RvSlot *slot)
{
  g_autoptr (GArray) results = rv_review_run_rules (review);

  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_FAILED &&
          rv_issue_names (result->issue, slot->document->number, slot->field->name) &&
          !(is_about_consistency (result) && rv_expr_is_equation (result->rule->condition)))
        return FALSE;
    }
  return TRUE;
}

static guint
count_distinct (GPtrArray *options, const RvField *field)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < options->len; i++)
    {
      char *option = options->pdata[i];

      g_hash_table_add (seen, option + (field->deducted && *option == '-'));
    }
  return g_hash_table_size (seen);
}

/* The one value by a field's label stays whatever the rules say, since the document may be wrong.
 * Of several, none is better than one that breaks a sum. Only the parts of the total are looked for
 * without a label. */
static void
choose_by_rules (RvReview *review, const RvSlot *slot)
{
  g_autoptr (GPtrArray) options = rv_options_list (review, slot);
  gboolean may_stay_empty = count_distinct (options, slot->field) > 1 && !slot->field->required;
  int best = rate (review, slot, slot->value->value);

  if (options->len == 0 && rv_class_sums (slot->document->klass, slot->field))
    g_ptr_array_extend_and_steal (options, rv_options_list_unassigned (review, slot));

  for (guint i = 0; i < options->len; i++)
    {
      int rating = rate (review, slot, options->pdata[i]);

      if (rating > best)
        rv_filling_put (slot->value, options->pdata[i]);
      best = MAX (best, rating);
    }

  if (may_stay_empty && rate (review, slot, NULL) > best && breaks_only_sums (review, slot))
    rv_filling_put (slot->value, NULL);
}

/* Twice, since one choice may clear the way for another. */
static void
settle_choices (RvReview *review, RvDocument *document)
{
  for (guint i = 0; i < 2 * document->fields->len; i++)
    {
      RvSlot slot = get_slot (document, i % document->fields->len);

      if (rv_type_is_numeric (slot.field->type) || slot.field->type == RV_TYPE_DATE)
        choose_by_rules (review, &slot);
    }
}

static void
empty (RvReview *review, RvDocument *document)
{
  g_ptr_array_set_size (document->rows, 0);
  g_clear_pointer (&document->unmapped_values, json_object_unref);
  for (guint i = 0; i < document->fields->len; i++)
    rv_filling_put (document->fields->pdata[i], NULL);
}

gboolean
rv_filling_fill (RvReview *review, const RvDocument *only, GError **error)
{
  /* The sender comes first, since Memory knows more labels by its name. */
  static void (*const phases[]) (RvReview *, RvDocument *) = { empty, fill_sender, fill_rest,
                                                               settle_choices };
  GPtrArray *documents = rv_review_get_transaction (review)->documents;

  for (gsize phase = 0; phase < G_N_ELEMENTS (phases); phase++)
    {
      if (phase > 0 && !rv_review_check (review, RV_SOURCE_EXTRACTION, error))
        return FALSE;
      for (guint i = 0; i < documents->len; i++)
        if (only != NULL ? documents->pdata[i] == only
                         : rv_document_is_being_extracted (documents->pdata[i]))
          phases[phase](review, documents->pdata[i]);
    }
  return rv_confidence_weigh (review, error);
}
