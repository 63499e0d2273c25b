/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "evidence/rv-hints.h"
#include "review/rv-arithmetic.h"
#include "review/rv-catalog-sources.h"
#include "review/rv-checks.h"
#include "review/rv-replacement.h"
#include "review/rv-row-match.h"

/* Agents' changes are judged anew at every check, as the document then stands, so no order of
 * steps that each look harmless gets round it. Each doubt is why a change is not proven. */

static char *
read_original (const RvComparison *comparison, const RvSlot *slot)
{
  g_autofree char *other = NULL;

  return rv_comparison_read (comparison, slot->field, slot->value->original, &other);
}

/* A shipping line, say, may be a row or a charge, but not both. */
static gboolean
is_counted_twice (const RvComparison *comparison, const RvSlot *slot)
{
  g_autoptr (GArray) slots = rv_document_list_slots (comparison->document);

  for (guint i = 0; slot->field->type == RV_TYPE_AMOUNT && i < slots->len; i++)
    {
      const RvSlot *other = &g_array_index (slots, RvSlot, i);

      if ((other->row == NULL) != (slot->row == NULL) && other->field->type == RV_TYPE_AMOUNT &&
          other->value->proof.anchored &&
          rv_place_overlaps (other->value->proof.place, slot->value->proof.place))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_base (const RvClass *klass, const RvField *field)
{
  for (guint i = 0; i < klass->fields->len; i++)
    if (g_strcmp0 (((RvField *) klass->fields->pdata[i])->sum_of[0], field->name) == 0)
      return TRUE;
  return FALSE;
}

/* Whether the agent picked one of several values in the field's place, with nothing to go by. Of
 * taxes or discounts, only their sum is the total. Anything else must resemble what was extracted,
 * unless the rules can tell. */
static gboolean
is_one_of_several (RvReview *review, const RvSlot *slot, GArray *results)
{
  const RvComparison *comparison = rv_review_compare (review, slot->document);
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);
  g_autofree char *original = read_original (comparison, slot);
  RvDecimal others = { 0 };
  RvDecimal amount;
  gboolean has_others = FALSE;

  for (guint i = 0; i < anchored->len; i++)
    {
      const RvSpan *span = anchored->pdata[i];

      if (rv_span_shows (span, slot->field, slot->value->value))
        continue;
      has_others = TRUE;
      if (rv_decimal_parse (span->match.value, &amount))
        rv_decimal_add (others, amount, &others);
    }

  if (!rv_type_is_numeric (slot->field->type) || slot->field->critical ||
      is_base (slot->document->klass, slot->field))
    return has_others &&
           (original == NULL || !rv_text_is_respelling (original, slot->value->value)) &&
           !(rv_type_is_numeric (slot->field->type) &&
             rv_arithmetic_bears_out (review, slot, results));

  return others.units != 0 && rv_decimal_parse (slot->value->value, &amount) &&
         rv_decimal_compare (rv_decimal_abs (amount), rv_decimal_abs (others)) != 0;
}

static gboolean
is_remembered (const RvComparison *comparison, const RvSlot *slot)
{
  g_autoptr (GPtrArray) spans =
      rv_evidence_find (comparison->evidence, slot->field, slot->value->value);
  gboolean is_vendor =
      g_strcmp0 (slot->field->name, slot->document->klass->summary[RV_SUMMARY_TITLE]) == 0;

  /* Memory holds the vendor's name itself. Of other names it knows the place, which the name must
   * fill. */
  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (rv_hints_place (rv_evidence_get_hints (comparison->evidence), slot->field, span) &&
          (is_vendor || span->match.end + 1 >= span->phrase->length))
        return TRUE;
    }
  return FALSE;
}

static const char *
doubt_value (RvReview *review, const RvSlot *slot, GArray *results)
{
  const RvComparison *comparison = rv_review_compare (review, slot->document);
  const RvValue *value = slot->value;
  RvSighting sighting = rv_comparison_sight (comparison, slot, value->value);
  gboolean is_name = slot->row == NULL && !rv_field_has_labels (slot->field) &&
                     slot->field->type != RV_TYPE_CURRENCY;
  g_autofree char *original = read_original (comparison, slot);
  const char *harm = rv_replacement_doubt (review, slot, original, value->value);

  if (!sighting.anchored)
    return slot->row != NULL ? _ ("it is not in that column of that row")
                             : _ ("it does not stand by a label of this field");
  if (!sighting.certain &&
      !(value->confirmed &&
        rv_evidence_favours (comparison->evidence, sighting.span, slot->field, value->value)))
    return _ ("the page’s spelling has two readings");
  if (harm != NULL)
    return harm;
  if (value->unprovoked)
    return _ ("the page supports the old value just as well");
  if (slot->row == NULL && !value->confirmed && is_one_of_several (review, slot, results))
    return _ ("the page has several values for it");

  /* A cell prints more than its description, so any few of its words would be anchored. */
  is_name |=
      slot->row != NULL && slot->field->type == RV_TYPE_TEXT && value->original != NULL &&
      (sighting.span->match.start > 0 || sighting.span->match.end < sighting.span->phrase->length);

  if (is_name && !value->confirmed && !is_remembered (comparison, slot) &&
      (value->original == NULL || !rv_text_is_respelling (value->original, value->value)))
    return _ ("it is not a respelling of the extracted value");
  return is_counted_twice (comparison, slot)
             ? _ ("the same printed amount is both a row and a field")
             : NULL;
}

static const char *
doubt_clearing (const RvComparison *comparison, const RvSlot *slot)
{
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);
  g_autofree char *original = read_original (comparison, slot);
  g_autoptr (GPtrArray) shown = original != NULL
                                    ? rv_evidence_find (comparison->evidence, slot->field, original)
                                    : g_ptr_array_new ();
  gboolean has_place = slot->row != NULL ? rv_comparison_get_printed (comparison, slot->row) != NULL
                                         : rv_field_has_labels (slot->field);

  if (slot->field->critical)
    return _ ("the field is critical");

  if (!has_place)
    {
      g_autoptr (GPtrArray) alike =
          slot->row == NULL
              ? rv_evidence_list (comparison->evidence, slot->field, slot->value->original)
              : g_ptr_array_new ();

      return shown->len + alike->len > 0 ? _ ("the page has a value for it") : NULL;
    }

  if (slot->row == NULL && original != NULL &&
      rv_replacement_has_unassigned_respelling (comparison, slot, original))
    return _ ("the page has a value for it");

  /* An amount that nothing else accounts for may stand by a label that the class does not know. */
  for (guint i = 0; slot->row == NULL && i < shown->len; i++)
    if (rv_span_looks_like_money (shown->pdata[i]) &&
        !rv_comparison_is_assigned (comparison, shown->pdata[i], slot->field))
      return _ ("the page has a value for it");
  return anchored->len > 0 ? _ ("the page has a value for it") : NULL;
}

static const char *
doubt_insertion (const RvComparison *comparison, const RvRow *row)
{
  const RvPrintedRow *printed = rv_comparison_get_printed (comparison, row);

  if (printed == NULL || printed->is_subtotal)
    return _ ("the page has no such row to spare");
  return rv_row_get (row, row->table->amount)->value == NULL ? _ ("it has no amount") : NULL;
}

static gboolean
has_duplicate (const RvDocument *document, const RvRow *row)
{
  g_autofree char *text = rv_row_describe (row);

  for (guint i = 0; i < document->rows->len; i++)
    {
      g_autofree char *other = rv_row_describe (document->rows->pdata[i]);

      if (g_str_equal (text, other))
        return TRUE;
    }
  return FALSE;
}

/* Without a table to go by: whether the pages print @row's cells more often than rows need. */
static gboolean
has_place_to_spare (const RvComparison *comparison, const RvRow *row)
{
  gboolean duplicate = has_duplicate (comparison->document, row);

  for (guint i = 0; i < row->cells->len; i++)
    {
      const RvField *column = row->table->columns->pdata[i];
      const RvValue *cell = row->cells->pdata[i];
      g_autoptr (GPtrArray) shown =
          cell->value != NULL ? rv_evidence_find (comparison->evidence, column, cell->value)
                              : g_ptr_array_new ();

      if (duplicate && column->type == RV_TYPE_TEXT && shown->len == 1)
        return FALSE;
      if (!duplicate && shown->len > 0 &&
          (column->type == RV_TYPE_TEXT || column == row->table->amount))
        return TRUE;
    }
  return duplicate;
}

static const char *
doubt_deletion (const RvComparison *comparison, const RvRow *row)
{
  GPtrArray *printed = rv_evidence_get_rows (comparison->evidence, row->table);
  gboolean accounted_for = FALSE;

  for (guint i = 0; i < printed->len; i++)
    {
      const RvPrintedRow *candidate = printed->pdata[i];
      gboolean alike = rv_row_match_score (comparison, row, candidate) >= RV_ROW_MATCH_ENOUGH;

      if (!candidate->is_subtotal && !g_hash_table_contains (comparison->backing, candidate) &&
          (alike || candidate->is_item))
        return _ ("the page has a row that the table now lacks");
      accounted_for |=
          alike && (candidate->is_subtotal ||
                    rv_row_match_score (comparison, row, candidate) > 2 * RV_ROW_MATCH_ENOUGH);
    }

  /* It may also be a total that was taken for a row. */
  for (guint i = 0; row->table->amount != NULL && i < comparison->document->fields->len; i++)
    {
      const RvValue *value = comparison->document->fields->pdata[i];

      accounted_for |= printed->len > 0 && value->proof.anchored &&
                       g_strcmp0 (value->value, rv_row_get (row, row->table->amount)->value) == 0;
    }
  return !accounted_for && has_place_to_spare (comparison, row)
             ? _ ("the page has a row that the table now lacks")
             : NULL;
}

static gboolean
was_cleared (const RvValue *value)
{
  return value->source == RV_SOURCE_AGENT && value->text == NULL && value->original != NULL;
}

/* Whether a rule that cannot be checked would fail with all that agents removed put back. */
static gboolean
removals_silence_rule (RvReview *review, const RvComparison *comparison, GArray *slots,
                       GArray *results)
{
  RvDocument *document = comparison->document;
  g_autoptr (GPtrArray) restored = g_ptr_array_new ();
  g_autoptr (GArray) before = NULL;

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (was_cleared (slot->value))
        {
          slot->value->value = read_original (comparison, slot);
          g_ptr_array_add (restored, slot->value);
        }
    }
  if (restored->len + document->removed->len == 0)
    return FALSE;

  g_ptr_array_extend (document->rows, document->removed, NULL, NULL);
  rv_document_number_rows (document);
  before = rv_review_run_rules (review);
  for (guint i = 0; i < document->removed->len; i++)
    rv_document_steal_row (document, document->removed->pdata[i]);
  for (guint i = 0; i < restored->len; i++)
    g_clear_pointer (&((RvValue *) restored->pdata[i])->value, g_free);

  for (guint i = 0; i < before->len; i++)
    {
      const RvRuleResult *result = &g_array_index (before, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_FAILED &&
          rv_rule_results_find (results, result->issue->id) == RV_OUTCOME_UNCHECKED)
        return TRUE;
    }
  return FALSE;
}

static void
check_slot (RvReview *review, const RvSlot *slot, GArray *results, const char *silenced,
            GPtrArray *issues)
{
  const RvComparison *comparison = rv_review_compare (review, slot->document);
  RvValue *value = slot->value;
  g_autofree char *key = rv_slot_key (slot);
  g_autofree char *title = rv_slot_title (slot);
  const char *doubt = NULL;
  RvIssue *issue;

  if (was_cleared (value))
    doubt = silenced != NULL ? silenced : doubt_clearing (comparison, slot);
  else if (value->value != NULL)
    doubt = doubt_value (review, slot, results);

  if (doubt != NULL && value->looked_up)
    doubt = slot->field->origin.key_field == NULL || rv_catalog_sources_bear_out (review, slot)
                ? NULL
                : _ ("its row of the catalog does not match the document");
  if (doubt == NULL)
    return;

  if (value->text == NULL)
    issue = rv_issue_new (
        RV_ISSUE_WARNING, RV_CAUSE_UNPROVEN, slot->document->number, key,
        /* Translators: the last part is a cause, such as "the field is critical" */
        _ ("%s: the agent cleared %s without proof: %s."), title, value->original, doubt);
  else
    issue = rv_issue_new (
        RV_ISSUE_WARNING, RV_CAUSE_UNPROVEN, slot->document->number, key,
        /* Translators: a field, its value, and a cause such as "the field is critical" */
        _ ("%s: the agent’s value %s is not proven: %s."), title, value->value, doubt);

  value->unproven = TRUE;
  rv_issue_add_slot (issue, slot);
  g_ptr_array_add (issues, issue);
}

static RvIssue *
raise_for_row (const RvComparison *comparison, const RvRow *row, gboolean deleted,
               const char *doubt, GPtrArray *issues)
{
  g_autofree char *key = g_strdup_printf ("%s#%d", row->table->name, row->id);
  g_autofree char *text = rv_row_describe (row);
  RvIssue *issue = rv_issue_new (
      RV_ISSUE_WARNING, RV_CAUSE_UNPROVEN, comparison->document->number, key,
      /* Translators: a table, a row, and a cause such as "it has no amount" */
      deleted ? _ ("%s: the agent deleted the row “%s” without proof: %s.")
              /* Translators: a table, a row, and a cause such as "it has no amount" */
              : _ ("%s: the agent added the row “%s” without proof: %s."),
      row->table->title, text, doubt);

  g_ptr_array_add (issues, issue);
  return issue;
}

void
rv_check_proofs (RvReview *review, const RvComparison *comparison, GArray *results,
                 GPtrArray *issues)
{
  RvDocument *document = comparison->document;
  g_autoptr (GArray) slots = rv_document_list_slots (document);
  const char *silenced = removals_silence_rule (review, comparison, slots, results)
                             ? _ ("a rule that failed can no longer be checked")
                             : NULL;
  const RvRow *last_row = NULL;
  RvIssue *row_issue = NULL;

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      slot->value->unproven = FALSE;
      if (slot->value->source != RV_SOURCE_AGENT)
        continue;

      /* A row that was added without proof is one issue, not one for each cell. */
      if (slot->row != last_row)
        {
          const char *doubt = slot->row != NULL && slot->row->source == RV_SOURCE_AGENT
                                  ? doubt_insertion (comparison, slot->row)
                                  : NULL;

          row_issue =
              doubt != NULL ? raise_for_row (comparison, slot->row, FALSE, doubt, issues) : NULL;
          last_row = slot->row;
        }

      slot->value->unproven = row_issue != NULL;
      if (row_issue != NULL)
        rv_issue_add_slot (row_issue, slot);
      else
        check_slot (review, slot, results, silenced, issues);
    }

  for (guint i = 0; i < document->removed->len; i++)
    {
      const char *doubt =
          silenced != NULL ? silenced : doubt_deletion (comparison, document->removed->pdata[i]);

      if (doubt != NULL)
        raise_for_row (comparison, document->removed->pdata[i], TRUE, doubt, issues);
    }
}
