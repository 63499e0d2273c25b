/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "extract/rv-unfound.h"

#include "evidence/rv-candidates.h"
#include "evidence/rv-hints.h"
#include "evidence/rv-issuer-history.h"

static const RvField any_amount = { .type = RV_TYPE_AMOUNT };

/* Whether @span is an amount that belongs to no label and no row, and is no field's value. */
static gboolean
is_left_over (const RvComparison *comparison, const RvSpan *span)
{
  GPtrArray *fields = comparison->document->fields;

  if (!rv_span_looks_like_money (span) || g_str_equal (span->match.value, "0") ||
      span->match.end < span->phrase->length || rv_comparison_is_assigned (comparison, span, NULL))
    return FALSE;

  for (guint i = 0; i < fields->len; i++)
    if (rv_span_shows (span, &any_amount, ((RvValue *) fields->pdata[i])->value))
      return FALSE;
  return TRUE;
}

/* The words by the amounts that are left over. */
static GStrv
list_unassigned (const RvComparison *comparison)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) entries = g_strv_builder_new ();
  g_autoptr (GPtrArray) spans = rv_evidence_list (comparison->evidence, &any_amount, NULL);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      g_autoptr (GPtrArray) labels = NULL;
      char *entry;

      if (!is_left_over (comparison, span))
        continue;

      labels = rv_hints_find_labels (rv_evidence_get_layout (comparison->evidence), span);
      entry = g_strjoin (" ", "amount", labels->len > 0 ? labels->pdata[0] : NULL, NULL);
      if (g_hash_table_add (seen, entry))
        g_strv_builder_add (entries, entry);
    }
  return g_strv_builder_end (entries);
}

/* Whether the issuer's last document had every amount that no field takes here. */
static gboolean
has_nothing_new (const RvAssessor *assessor, RvDocument *document)
{
  g_autoptr (RvExtractState) last = rv_issuer_history_recall_extract_state (assessor, document);

  for (char **entry = document->extracted->unassigned; *entry != NULL; entry++)
    if (last == NULL || last->unassigned == NULL ||
        !g_strv_contains ((const char *const *) last->unassigned, *entry))
      return FALSE;
  return TRUE;
}

/* A class that has only titles knows few of the labels that pages use. */
static gboolean
may_have_unknown_label (const RvAssessor *assessor, const RvSlot *slot)
{
  g_autoptr (GPtrArray) unassigned =
      rv_field_has_labels (slot->field) || slot->field->role != RV_FIELD_ROLE_NONE
          ? NULL
          : rv_candidates_list_unassigned (assessor, slot);

  return unassigned != NULL && unassigned->len > 0 && !slot->document->extracted->by_model;
}

static gboolean
prints_amount_due (const RvComparison *comparison)
{
  const RvField *due =
      rv_class_find_field_with_role (comparison->document->klass, RV_FIELD_ROLE_AMOUNT_DUE);
  GPtrArray *anchors =
      due != NULL ? rv_anchors_get (rv_evidence_get_anchors (comparison->evidence), due) : NULL;

  return anchors != NULL && anchors->len > 0 && ((RvAnchor *) anchors->pdata[0])->field == due;
}

/* An amount that is left over right under the total may be a deposit. */
static gboolean
may_have_deposit (const RvComparison *comparison)
{
  RvEvidence *evidence = comparison->evidence;
  const RvField *field = rv_class_get_total (comparison->document->klass);
  GPtrArray *totals =
      field != NULL ? rv_anchors_get (rv_evidence_get_anchors (evidence), field) : NULL;
  const RvSpan *total;
  const RvPhrase *below;
  GPtrArray *amounts;

  if (totals == NULL || totals->len == 0 || prints_amount_due (comparison))
    return FALSE;

  total = ((RvAnchor *) totals->pdata[0])->span;
  below = rv_layout_find_below (rv_evidence_get_layout (evidence), total->phrase, total->box, 2);
  if (below == NULL)
    return FALSE;

  amounts = rv_spans_in_phrase (rv_evidence_get_spans (evidence), below, RV_SPAN_NUMBER);
  return amounts->len == 1 && is_left_over (comparison, amounts->pdata[0]);
}

/* An optional field that the pages lack is no issue. It may have been missed if its label is there,
 * or the issuer's earlier documents had it, or it is a part of the total and amounts are left over.
 * One shop's receipts have a tip or a rounding only at times. */
static gboolean
may_be_missed (const RvAssessor *assessor, const RvSlot *slot, gboolean knows_issuer,
               gboolean is_complete)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);

  if (slot->field->derived || slot->field->required ||
      rv_class_can_spare (slot->document->klass, slot->field))
    return FALSE;
  return (anchored->len > 0 && !rv_field_has_block (slot->field)) ||
         (!slot->document->klass->is_receipt && rv_issuer_history_has_field (assessor, slot)) ||
         (!is_complete &&
          (rv_class_sums (slot->document->klass, slot->field) ||
           (slot->field->role == RV_FIELD_ROLE_PREPAID && may_have_deposit (comparison)))) ||
         (!knows_issuer && may_have_unknown_label (assessor, slot));
}

/* A credit note or a quote has the labels and sums of an invoice. A class without a field for the
 * kind cannot tell them apart, unless it is named after one. */
static gboolean
is_titled_otherwise (const RvComparison *comparison)
{
  const RvClass *klass = comparison->document->klass;
  const RvTitle *title = rv_evidence_get_title (comparison->evidence);

  if (rv_class_find_field_of_type (klass, RV_TYPE_KIND) != NULL || title->kind == RV_KIND_UNKNOWN ||
      title->kind == RV_KIND_INVOICE || title->kind == RV_KIND_ORDER_CONFIRMATION)
    return FALSE;
  return rv_kind_from_string (klass->name) != title->kind &&
         rv_kind_from_string (klass->title) != title->kind &&
         !rv_text_are_alike (klass->title, title->span->words);
}

void
rv_unfound_note (const RvAssessor *assessor, RvDocument *document, gboolean knows_issuer)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, document);
  RvExtractState *state = document->extracted;
  g_autoptr (GStrvBuilder) unfound = g_strv_builder_new ();
  gboolean is_complete;

  g_strfreev (state->unassigned);
  state->unassigned = list_unassigned (comparison);
  /* What is left over on a receipt is its items. */
  is_complete = state->by_model || document->klass->is_receipt || state->unassigned[0] == NULL ||
                (knows_issuer && has_nothing_new (assessor, document));

  if (is_titled_otherwise (comparison))
    rv_text_replace (&state->guessed_class, document->klass->name);

  for (guint i = 0; i < document->fields->len; i++)
    {
      RvSlot slot = rv_document_slot_at (document, i);

      if (slot.field->type != RV_TYPE_KIND && slot.value->text == NULL &&
          may_be_missed (assessor, &slot, knows_issuer, is_complete))
        g_strv_builder_add (unfound, slot.field->name);
    }

  /* A table counts as unfound only for as long as it has no rows. */
  for (guint i = 0; i < document->klass->tables->len && !document->klass->is_receipt; i++)
    {
      const RvTable *table = document->klass->tables->pdata[i];

      if (!is_complete || rv_evidence_get_rows (comparison->evidence, table)->len > 0)
        g_strv_builder_add (unfound, table->name);
    }

  g_strfreev (state->unfound);
  state->unfound = g_strv_builder_end (unfound);
}
