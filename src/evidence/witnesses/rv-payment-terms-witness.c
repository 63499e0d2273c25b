/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-payment-terms.h"
#include "evidence/rv-witness.h"

/* Terms of payment are worded in too many ways for labels. This speaks for an extracted due date
 * whose line counts the days to it, or which stands with the total or an account. */

static gboolean
is_near (GPtrArray *spans, const RvSpan *date, int max_lines)
{
  for (guint i = 0; i < spans->len; i++)
    if (ABS ((int) ((RvSpan *) spans->pdata[i])->phrase->line->index -
             (int) date->phrase->line->index) <= max_lines)
      return TRUE;
  return FALSE;
}

static gboolean
stands_with_payment (const RvHypothesis *hypothesis)
{
  const RvDocument *document = hypothesis->slot->document;
  const RvField *field = rv_class_get_total (document->klass);
  const char *total = field != NULL ? rv_document_get (document, field)->value : NULL;
  RvEvidence *evidence = hypothesis->comparison->evidence;
  g_autoptr (GPtrArray) totals =
      total != NULL ? rv_evidence_find (evidence, field, total) : g_ptr_array_new ();

  return is_near (totals, hypothesis->placement.span, 0) ||
         is_near (rv_spans_list (rv_evidence_get_spans (evidence), RV_SPAN_IBAN),
                  hypothesis->placement.span, 1);
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvDocument *document = hypothesis->slot->document;
  const RvField *field = rv_class_find_field_with_role (document->klass, RV_FIELD_ROLE_ISSUE_DATE);
  const char *issued = field != NULL ? rv_document_get (document, field)->value : NULL;
  const RvSpan *span = hypothesis->placement.span;
  RvEvidence *evidence = hypothesis->comparison->evidence;
  RvSpans *spans = rv_evidence_get_spans (evidence);

  if (hypothesis->slot->field->role != RV_FIELD_ROLE_DUE_DATE || span == NULL || issued == NULL ||
      g_str_equal (issued, hypothesis->value) || !rv_hypothesis_came_with_document (hypothesis) ||
      !rv_payment_terms_are_usual (issued, span) ||
      rv_payment_terms_allow_longer (rv_evidence_get_layout (evidence), spans, issued, span))
    return RV_TESTIMONY_NONE;

  return rv_payment_terms_count_to (spans, issued, span) || stands_with_payment (hypothesis)
             ? rv_testimony_weakly_for (span)
             : RV_TESTIMONY_NONE;
}

const RvWitness rv_payment_terms_witness = { "payment_terms", RV_TOPIC_PLACE, testify };
