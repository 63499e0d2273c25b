/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-replacement.h"

#include <string.h>

#include "core/rv-text.h"
#include "evidence/rv-arithmetic.h"
#include "evidence/rv-blind-answer.h"
#include "evidence/rv-issuer-history.h"
#include "evidence/rv-periods.h"
#include "evidence/rv-placement.h"
#include "evidence/rv-witnesses.h"

#define MIN_WIDE_COLUMNS 6

gboolean
rv_replacement_has_unassigned_respelling (const RvComparison *comparison, const RvSlot *slot,
                                          const char *old)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (comparison->evidence, slot->field, old);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      g_autofree char *value = rv_span_read (span, slot->field, FALSE);

      if (value != NULL &&
          (slot->field->type != RV_TYPE_AMOUNT || rv_span_looks_like_money (span)) &&
          rv_text_is_respelling (old, value) &&
          !rv_comparison_is_assigned (comparison, span, slot->field))
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_replacement_is_date_of_other_field (const RvSlot *slot, const char *value)
{
  for (guint i = 0; slot->field->type == RV_TYPE_DATE && i < slot->document->fields->len; i++)
    if (i != slot->field->index &&
        g_strcmp0 (((RvValue *) slot->document->fields->pdata[i])->value, value) == 0)
      return TRUE;
  return FALSE;
}

/* Whether @old is the other way to read the very words that show @new, as 2000 and 2.00 both are of
 * "2.000". Only the page's habits have told them apart, and so may be wrong. */
static gboolean
is_other_reading (const RvComparison *comparison, const RvSlot *slot, const char *old,
                  const char *new)
{
  const RvSpan *span = rv_placement_find (comparison, slot, new).span;
  g_autofree char *second = NULL;
  g_autofree char *first =
      span != NULL ? rv_normalize (slot->field->type, span->words, (RvConventions){ 0 }, &second)
                   : NULL;
  const char *size = old + (*old == '-');

  return second != NULL && !g_str_equal (size, new + (*new == '-')) &&
         (g_str_equal (size, first + (*first == '-')) ||
          g_str_equal (size, second + (*second == '-')));
}

static gboolean
is_shown_unassigned (const RvComparison *comparison, const RvSlot *slot, GPtrArray *shown)
{
  for (guint i = 0; i < shown->len; i++)
    if (!rv_comparison_is_assigned (comparison, shown->pdata[i], slot->field))
      return TRUE;
  return FALSE;
}

/* For a table that the class does not have. */
static gboolean
is_in_wide_table (RvEvidence *evidence, const RvSpan *span, RvSpanKind kind)
{
  const RvLayout *layout = rv_evidence_get_layout (evidence);
  RvSpans *spans = rv_evidence_get_spans (evidence);

  return span->phrase->line->phrases->len >= MIN_WIDE_COLUMNS &&
         (rv_spans_column_goes_on (spans, layout, span, kind, 1) ||
          rv_spans_column_goes_on (spans, layout, span, kind, -1));
}

/* Whether each place that shows @old has another label, or is a row or a period; or another date of
 * the document has that value. */
static gboolean
belongs_elsewhere (const RvComparison *comparison, const RvSlot *slot, const char *old,
                   GPtrArray *shown)
{
  RvEvidence *evidence = comparison->evidence;
  gboolean is_date = slot->field->type == RV_TYPE_DATE;
  const RvSpan *start;

  if (rv_replacement_is_date_of_other_field (slot, old))
    return TRUE;

  for (guint i = 0; i < shown->len; i++)
    if (!rv_comparison_is_assigned (comparison, shown->pdata[i], slot->field) &&
        !rv_evidence_is_in_item (evidence, shown->pdata[i]) &&
        !is_in_wide_table (evidence, shown->pdata[i], rv_span_kind_of (slot->field->type)) &&
        !(is_date &&
          rv_period_get_part (rv_evidence_get_layout (evidence), rv_evidence_get_spans (evidence),
                              shown->pdata[i], &start) != RV_PERIOD_NONE))
      return FALSE;
  return TRUE;
}

static RvStanding
weigh (const RvAssessor *assessor, const RvSlot *slot, const char *value)
{
  RvHypothesis hypothesis = rv_hypothesis_make (assessor, slot, value);

  return rv_witnesses_weigh (&hypothesis, NULL);
}

static gboolean
is_difference_printed (const RvComparison *comparison, const char *a, const char *b)
{
  static const RvField any = { .type = RV_TYPE_AMOUNT, .deducted = TRUE };
  g_autofree char *value = NULL;
  g_autoptr (GPtrArray) spans = NULL;
  RvDecimal left;
  RvDecimal right;

  if (!rv_decimal_parse (a, &left) || !rv_decimal_parse (b, &right) ||
      !rv_decimal_add (left, rv_decimal_negate (right), &left))
    return TRUE;

  value = rv_decimal_format (left, 2);
  spans = rv_evidence_find (comparison->evidence, &any, value);
  return spans->len > 0;
}

/* The amount due may include an earlier balance, and the total a commission. */
static gboolean
may_differ_from_stand_in (const RvAssessor *assessor, const RvSlot *slot, const char *old,
                          const char *new, GPtrArray *shown)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);
  const RvAnchor *anchor = rv_placement_find (comparison, slot, new).anchor;

  if (!rv_comparison_has_stand_in (comparison, slot) ||
      (anchor != NULL && anchor->adds_up && slot->field->role == RV_FIELD_ROLE_TOTAL))
    return FALSE;
  if (shown->len == 0 && rv_text_is_respelling (old, new) &&
      !rv_replacement_has_unassigned_respelling (comparison, slot, old))
    return FALSE;
  if (shown->len > 0 && belongs_elsewhere (comparison, slot, old, shown) &&
      !is_difference_printed (comparison, old, new))
    return FALSE;
  return !rv_arithmetic_bears_out (assessor, slot, new);
}

static gboolean
has_own_label (const RvComparison *comparison, const RvField *field, const char *value)
{
  GArray *anchors = rv_anchors_get_all (rv_evidence_get_anchors (comparison->evidence));

  for (guint i = 0; i < anchors->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);

      if (anchor->field == field && anchor->loss == RV_ANCHOR_LOSS_OUTRANKED &&
          rv_span_shows (anchor->span, field, value))
        return TRUE;
    }
  return FALSE;
}

/* A weak witness is enough to overrule a value that belongs to something else, and no other. */
static gboolean
is_overruled (const RvAssessor *assessor, const RvSlot *slot, const char *old, const char *new,
              GPtrArray *shown)
{
  /* Which of two labels for a date or a number is meant, their ranks are too rough to tell. */
  if (slot->field->type != RV_TYPE_AMOUNT && !rv_field_has_block (slot->field) &&
      has_own_label (rv_assessor_compare (assessor, slot->document), slot->field, old))
    return FALSE;

  /* A document may have several days to pay by, as for instalments. */
  if (slot->field->role == RV_FIELD_ROLE_DUE_DATE &&
      weigh (assessor, slot, new) < RV_STANDING_BORNE_OUT)
    return FALSE;

  return weigh (assessor, slot, old) == RV_STANDING_CONTRADICTED &&
         (weigh (assessor, slot, new) >= RV_STANDING_BORNE_OUT ||
          rv_field_has_block (slot->field) ||
          belongs_elsewhere (rv_assessor_compare (assessor, slot->document), slot, old, shown));
}

/* Whether the extraction has, or may have misread, a sum that the receipt goes on from. Whether a
 * total is booked with its rounding or its tip is for a person to say. */
static gboolean
may_be_interim (const RvComparison *comparison, const RvSlot *slot, const char *old,
                gboolean is_shown)
{
  GArray *anchors = rv_anchors_get_all (rv_evidence_get_anchors (comparison->evidence));

  for (guint i = 0; i < anchors->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);
      g_autofree char *value =
          anchor->field == slot->field && anchor->loss == RV_ANCHOR_LOSS_INTERIM
              ? rv_span_read (anchor->span, slot->field, FALSE)
              : NULL;

      if (value != NULL &&
          (is_shown ? g_str_equal (value, old) : rv_text_is_respelling (value, old)))
        return TRUE;
    }
  return FALSE;
}

/* Whether the dates have the same three numbers. Tills print those in the order that their maker
 * chose, whatever the country. */
static gboolean
is_reordered_date (const char *old, const char *new)
{
  g_auto (GStrv) a = g_strsplit (old + strlen ("CC"), "-", -1);
  g_auto (GStrv) b = g_strsplit (new + strlen ("CC"), "-", -1);

  for (guint i = 0; a[i] != NULL && b[i] != NULL; i++)
    if (!g_strv_contains ((const char *const *) b, a[i]) ||
        !g_strv_contains ((const char *const *) a, b[i]))
      return FALSE;
  return TRUE;
}

/* On a crumpled receipt, a label may be level with the amount of the next line. So only a sum
 * overrules an amount that is shown. */
static RvMessage *
doubt_on_receipt (const RvAssessor *assessor, const RvSlot *slot, const char *old, const char *new,
                  gboolean is_shown)
{
  if (slot->field->type == RV_TYPE_DATE && is_reordered_date (old, new))
    return rv_message_new (RV_MESSAGE_DOUBT_TWO_READINGS);
  if (slot->field->type == RV_TYPE_AMOUNT && !slot->field->deducted &&
      (may_be_interim (rv_assessor_compare (assessor, slot->document), slot, old, is_shown) ||
       (is_shown && weigh (assessor, slot, new) < RV_STANDING_BORNE_OUT)))
    return rv_message_new (RV_MESSAGE_DOUBT_OLD_VALUE_AS_GOOD);
  return NULL;
}

static gboolean
was_read_by_other_model (const RvAssessor *assessor, const RvSlot *slot, const char *value)
{
  RvHypothesis hypothesis = rv_hypothesis_make (assessor, slot, value);
  g_autofree char *answer = rv_blind_answer_get (hypothesis.comparison->evidence, slot);

  return rv_blind_answer_compare (slot->field, answer, value) == RV_AGREEMENT_SAME &&
         rv_blind_answer_is_independent (&hypothesis);
}

/* Whether @new is only the start of @old, as a form's box shows a name that is too long. */
static gboolean
is_cut_off (const RvField *field, const char *old, const char *new)
{
  g_autofree char *whole = rv_text_fold (old, RV_FOLD_SPACE);
  g_autofree char *start = rv_text_fold (new, RV_FOLD_SPACE);

  return field->type == RV_TYPE_TEXT && !rv_field_is_identifier (field) &&
         g_str_has_prefix (whole, start) &&
         g_unichar_isalnum (g_utf8_get_char (whole + strlen (start)));
}

RvMessage *
rv_replacement_doubt (const RvAssessor *assessor, const RvSlot *slot, const char *old,
                      const char *new)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);
  gboolean is_numeric = rv_type_is_numeric (slot->field->type);
  g_autoptr (GPtrArray) shown = NULL;
  RvMessage *doubt;

  if (old == NULL || g_str_equal (old, new))
    return NULL;
  if (is_numeric && is_other_reading (comparison, slot, old, new))
    return rv_message_new (RV_MESSAGE_DOUBT_TWO_READINGS);
  if (slot->row != NULL)
    return NULL;

  shown = rv_evidence_find (comparison->evidence, slot->field, old);
  if (shown->len == 0 && is_cut_off (slot->field, old, new))
    return rv_message_new (RV_MESSAGE_DOUBT_CUT_OFF);
  if (slot->document->klass->is_receipt &&
      (doubt = doubt_on_receipt (assessor, slot, old, new, shown->len > 0)) != NULL)
    return doubt;
  if (is_numeric && may_differ_from_stand_in (assessor, slot, old, new, shown))
    return rv_message_new (RV_MESSAGE_DOUBT_OTHER_LABEL);
  if (is_numeric && is_shown_unassigned (comparison, slot, shown) &&
      rv_arithmetic_prefers (assessor, slot, old, new))
    return rv_message_new (RV_MESSAGE_DOUBT_OLD_VALUE_ADDS_UP);

  /* An amount that has a label of its own may still break a sum, and a deduction have either sign.
   */
  if (shown->len > 0 && !(is_numeric && rv_placement_find (comparison, slot, old).anchored) &&
      !is_overruled (assessor, slot, old, new, shown))
    return rv_message_new (RV_MESSAGE_DOUBT_OLD_VALUE_AS_GOOD);

  /* The page may have the name in a picture, and its text only those of others. */
  if (shown->len == 0 && rv_field_is_party_name (slot->field) &&
      !rv_text_is_respelling (old, new) && !rv_issuer_history_is_in_place (assessor, slot, new) &&
      !was_read_by_other_model (assessor, slot, new))
    return rv_message_new (RV_MESSAGE_DOUBT_NO_RESPELLING);
  return NULL;
}
