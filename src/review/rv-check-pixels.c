/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-checks.h"

#include <glib/gi18n.h>

#include "review/rv-arithmetic.h"
#include "review/rv-catalog-sources.h"

/* What the pixels say cannot be changed by looking at the text again, so all of these issues are
 * for a person. Each doubt is a message, or NULL. */

/* A scanner's text layer may be wrong anywhere, and the Extract step has read nothing else. */
static gboolean
is_read_again (const RvSlot *slot)
{
  return slot->field->critical ||
         (slot->document->extracted != NULL && !rv_document_is_being_extracted (slot->document) &&
          slot->row == NULL && rv_field_has_labels (slot->field));
}

static char *
doubt_text (RvReview *review, const RvSlot *slot, const RvSpan *span)
{
  g_autoptr (GError) error = NULL;
  const char *print = NULL;

  if (!is_read_again (slot) || span->overprinted)
    return NULL;
  if (!rv_print_checks_check (rv_review_get_print_checks (review), slot->document, span, &print,
                              &error))
    return g_strdup_printf (_ ("“%s” could not be read again from the page. %s"), span->words,
                            error->message);

  if (print == NULL)
    return NULL;
  return *print != '\0'
             ? g_strdup_printf (_ ("the file’s text says “%s”, but the page seems to show “%s”."),
                                span->words, print)
             : g_strdup_printf (
                   _ ("the file’s text says “%s”, but that cannot be made out on the page."),
                   span->words);
}

/* Nothing but its sense tells PO1 from P01, or D98 from 098, and OCR is confident of either. */
static gboolean
is_reference (const RvSlot *slot)
{
  return slot->row == NULL && rv_span_kind_of (slot->field->type) == RV_SPAN_TEXT &&
         rv_field_has_labels (slot->field);
}

/* What somebody else read from the page, if anybody did. The Extract step has only our OCR. */
static char *
get_other_reading (const RvComparison *comparison, const RvSlot *slot)
{
  const RvValue *value = slot->value;
  const char *text = value->source == RV_SOURCE_AGENT ? value->original : value->text;
  g_autofree char *second = NULL;
  char *reading;

  if (slot->document->extracted != NULL || text == NULL)
    return NULL;

  reading = rv_comparison_read (comparison, slot->field, text, &second);
  return reading != NULL ? reading : g_strdup (text);
}

static gboolean
is_borne_out (RvReview *review, const RvSlot *slot, const char *value)
{
  if (!rv_type_is_numeric (slot->field->type))
    return slot->field->type == RV_TYPE_IBAN && rv_iban_is_valid (value);
  return rv_arithmetic_bears_out_value (review, slot, value);
}

/* OCR alone cannot overrule another reader, however sure it is: where the two differ, it is as
 * often OCR that errs. */
static char *
doubt_scan (RvReview *review, const RvSlot *slot, const char *value, const RvSpan *span)
{
  g_autofree char *other = get_other_reading (rv_review_compare (review, slot->document), slot);
  gboolean agrees = g_strcmp0 (other, value) == 0;
  int confidence = rv_span_get_ocr (span);

  if (agrees && (!slot->field->critical || confidence > RV_OCR_DISPUTED))
    return NULL;
  if (other == NULL && confidence >= RV_OCR_SURE && !is_reference (slot))
    return NULL;
  if ((agrees || confidence > RV_OCR_DISPUTED) && is_borne_out (review, slot, value))
    return NULL;

  return other != NULL && !agrees
             ? g_strdup_printf (
                   _ ("the extraction had %s, and only OCR of the scan says “%s”. Check it on the page."),
                   other, span->words)
             : g_strdup_printf (
                   _ ("OCR reads “%s” on the scan, and nothing else bears that out. Check it on the page."),
                   span->words);
}

static char *
doubt_span (RvReview *review, const RvSlot *slot, const char *value, const RvSpan *span)
{
  if (span == NULL)
    return NULL;
  return rv_span_get_ocr (span) > 0 ? doubt_scan (review, slot, value, span)
                                    : doubt_text (review, slot, span);
}

gboolean
rv_check_pixels_bear_out (RvReview *review, const RvSlot *slot, const char *value)
{
  const RvSpan *span =
      rv_comparison_sight (rv_review_compare (review, slot->document), slot, value).span;
  g_autofree char *doubt = doubt_span (review, slot, value, span);

  return doubt == NULL;
}

static RvIssue *
raise_issue (const RvDocument *document, const char *key, const char *title, const char *doubt,
             GPtrArray *issues)
{
  RvIssue *issue = rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_MISREAD, document->number, key,
                                 /* Translators: a field or a table, and what is wrong with it */
                                 _ ("%s: %s"), title, doubt);

  issue->person_only = TRUE;
  g_ptr_array_add (issues, issue);
  return issue;
}

static void
check_slot (RvReview *review, const RvComparison *comparison, const RvSlot *slot, GPtrArray *issues)
{
  const RvValue *value = slot->value;
  g_autofree char *doubt = NULL;
  RvSighting sighting = { 0 };

  if (value->value != NULL)
    sighting = rv_comparison_sight (comparison, slot, value->value);

  if (sighting.span != NULL)
    doubt = rv_span_get_ocr (sighting.span) > 0 &&
                    (value->looked_up || rv_catalog_sources_bear_out (review, slot))
                ? NULL
                : doubt_span (review, slot, value->value, sighting.span);
  else if (sighting.rival != NULL && rv_span_get_ocr (sighting.rival) == 0)
    doubt = doubt_text (review, slot, sighting.rival);
  else if (value->source == RV_SOURCE_AGENT && value->text == NULL && value->original != NULL &&
           rv_evidence_has_ocr (comparison->evidence))
    doubt = g_strdup_printf (
        _ ("the agent cleared %s, which OCR may just have missed on the scan."), value->original);

  if (doubt != NULL)
    {
      g_autofree char *key = rv_slot_key (slot);
      g_autofree char *title = rv_slot_title (slot);
      RvIssue *issue = raise_issue (slot->document, key, title, doubt, issues);

      rv_issue_add_slot (issue, slot);
      if (sighting.span == NULL && sighting.rival != NULL)
        rv_issue_set_place (issue, rv_span_place (sighting.rival));
    }
}

static void
check_removed_rows (const RvDocument *document, GPtrArray *issues)
{
  for (guint i = 0; i < document->removed->len; i++)
    {
      const RvRow *row = document->removed->pdata[i];
      g_autofree char *key = g_strdup_printf ("%s#%d", row->table->name, row->id);
      g_autofree char *text = rv_row_describe (row);
      g_autofree char *doubt = g_strdup_printf (
          _ ("the agent deleted the row “%s”, which OCR may just have missed on the scan."), text);

      raise_issue (document, key, row->table->title, doubt, issues);
    }
}

void
rv_check_pixels (RvReview *review, const RvComparison *comparison, GPtrArray *issues)
{
  g_autoptr (GArray) slots = rv_document_list_slots (comparison->document);
  gboolean has_ocr = rv_evidence_has_ocr (comparison->evidence);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (slot->value->source != RV_SOURCE_PERSON && !slot->field->derived &&
          slot->field->type != RV_TYPE_KIND && (has_ocr || is_read_again (slot)))
        check_slot (review, comparison, slot, issues);
    }
  if (has_ocr)
    check_removed_rows (comparison->document, issues);
}
