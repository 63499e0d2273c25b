/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-anchors.h"

#include "core/rv-debug.h"
#include "core/rv-decimal.h"
#include "evidence/rv-closing-sum.h"
#include "evidence/rv-hints.h"
#include "evidence/rv-payment-terms.h"
#include "evidence/rv-remainder.h"
#include "evidence/rv-sums.h"
#include "evidence/rv-till-anchors.h"
#include "evidence/rv-till-dates.h"
#include "evidence/rv-title-anchors.h"

#define MAX_STAMP_WORDS 4

/* Of a field that has different values, further anchors change nothing. */
#define MAX_DIFFERING 64

struct _RvAnchors
{
  GArray *all;
  GHashTable *by_field;
};

/* A clearer label outranks a vaguer one, unless the page's sums bear that one out. Accounts and tax
 * numbers are exempt: buyer and vendor both have theirs, and the wording does not tell whose is
 * meant. */
static GPtrArray *
select_best (const RvAnchors *self, const RvField *field)
{
  GPtrArray *best = g_ptr_array_new ();
  gboolean ranked = field->type != RV_TYPE_IBAN && field->type != RV_TYPE_VAT_ID;
  int rank = 0;

  for (guint i = 0; ranked && i < self->all->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);

      if (anchor->field == field && anchor->loss <= RV_ANCHOR_LOSS_OUTRANKED)
        rank = MAX (rank, anchor->rank);
    }
  for (guint i = 0; i < self->all->len; i++)
    {
      RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);

      if (anchor->field == field && anchor->loss <= RV_ANCHOR_LOSS_OUTRANKED &&
          (anchor->rank >= rank || anchor->adds_up))
        g_ptr_array_add (best, anchor);
    }
  return best;
}

static void
log_anchor (const RvAnchor *anchor)
{
  rv_debug (RV_LOG_EVIDENCE, "“%s” is at “%s”, for %s, with the rank %d%s", anchor->span->words,
            anchor->label != NULL ? anchor->label : "",
            anchor->field != NULL ? anchor->field->name : "no field", anchor->rank,
            anchor->adds_up ? ", and adds up" : "");
}

static void
record_loss (RvAnchor *anchor, RvAnchorLoss loss)
{
  anchor->loss = loss;
  rv_debug (RV_LOG_EVIDENCE, "“%s” on page %d is not taken for %s: %s", anchor->span->words,
            anchor->span->phrase->line->page, anchor->field->name,
            loss == RV_ANCHOR_LOSS_OUTRANKED ? "another value has a clearer label"
                                             : "the page's sums make it another term");
}

/* @best is what select_best() gave for @field, in the order of all anchors. An anchor that has lost
 * already keeps its first reason. */
static void
record_outranked (RvAnchors *self, const RvField *field, GPtrArray *best)
{
  guint next = 0;

  for (guint i = 0; i < self->all->len; i++)
    {
      RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);

      if (next < best->len && anchor == best->pdata[next])
        next++;
      else if (anchor->field == field && anchor->loss == RV_ANCHOR_LOSS_NONE)
        record_loss (anchor, RV_ANCHOR_LOSS_OUTRANKED);
    }
}

static gboolean
has_label (const RvAnchors *self, const RvSpan *span)
{
  for (guint i = 0; i < self->all->len; i++)
    if (g_array_index (self->all, RvAnchor, i).span == span)
      return TRUE;
  return FALSE;
}

static gboolean
has_anchor (const RvAnchors *self, const RvField *field)
{
  for (guint i = 0; field != NULL && i < self->all->len; i++)
    if (g_array_index (self->all, RvAnchor, i).field == field)
      return TRUE;
  return FALSE;
}

/* An IBAN needs no label when it is the only one that passes its check. */
static void
add_only_iban (RvAnchors *self, const RvLabelledText *labelled, const RvField *field)
{
  GPtrArray *ibans = rv_spans_list (labelled->spans, RV_SPAN_IBAN);
  RvAnchor anchor = { .field = field, .rank = RV_RANK_LIKELY };

  for (guint i = 0; i < ibans->len; i++)
    {
      const RvSpan *span = ibans->pdata[i];

      if (!rv_iban_is_valid (span->match.value))
        continue;
      if (anchor.span != NULL && !g_str_equal (anchor.span->match.value, span->match.value))
        return;
      if (anchor.span == NULL)
        anchor.span = span;
    }
  if (anchor.span != NULL && !has_label (self, anchor.span))
    g_array_append_val (self->all, anchor);
}

/* The date of a letter has no label, but is in the same place on each of a vendor's documents.
 * Amounts are not found by place, since they move with the number of rows. */
static void
add_remembered_date (RvAnchors *self, const RvLabelledText *labelled, const RvField *field)
{
  GPtrArray *dates = rv_spans_list (labelled->spans, RV_SPAN_DATE);

  for (guint i = 0; i < dates->len; i++)
    if (rv_hints_place (labelled->hints, field, dates->pdata[i]) &&
        !has_label (self, dates->pdata[i]))
      g_array_append_vals (
          self->all,
          &(RvAnchor){ dates->pdata[i], field, NULL, RV_RANK_LIKELY, .is_remembered = TRUE }, 1);
}

static void
add_remembered_term (RvAnchors *self, const RvLabelledText *labelled, const RvField *field)
{
  const char *term = rv_hints_find_term (labelled->hints, field);
  const RvSpan *span = term != NULL ? rv_closing_sum_find_term (labelled->spans, term) : NULL;

  if (span != NULL && rv_anchors_find_owner (self, span, field) == NULL)
    g_array_append_vals (
        self->all, &(RvAnchor){ span, field, NULL, RV_RANK_LIKELY, .is_remembered = TRUE }, 1);
}

static RvDecimal
amount_of (const RvSpan *span)
{
  RvDecimal amount = { 0 };

  rv_decimal_parse (span->match.value, &amount);
  return amount;
}

static gboolean
have_same_value (const RvSpan *a, const RvSpan *b)
{
  return a != NULL && b != NULL && g_str_equal (a->match.value, b->match.value);
}

static gboolean
is_term (const RvSums *sums, const RvSpan *span)
{
  for (guint i = 0; i < sums->parts->len; i++)
    if (have_same_value (sums->parts->pdata[i], span))
      return TRUE;
  return have_same_value (sums->net, span) || have_same_value (sums->tax, span) ||
         have_same_value (sums->total, span);
}

/* Whether an anchor of a field whose value the sums give as @term keeps its claim. A subtotal
 * before a discount is a net amount too, and a total may be rounded. */
static gboolean
stays_beside (const RvAnchor *anchor, const RvSums *sums, const RvSpan *term)
{
  if (term == sums->total &&
      rv_sums_differ_by_rounding (anchor->span->match.value, term->match.value))
    return TRUE;
  if (is_term (sums, anchor->span))
    return FALSE;
  return anchor->rank > RV_RANK_LIKELY || (term == sums->net && term != NULL) ||
         (term == sums->total && rv_decimal_compare (rv_decimal_abs (amount_of (anchor->span)),
                                                     rv_decimal_abs (amount_of (term))) > 0);
}

/* In "Total 100, VAT 19% 19, To pay 119", the page's own arithmetic shows that this "Total" is the
 * net amount. @field and @term are nullable. */
static void
apply_term (RvAnchors *self, const RvSums *sums, const RvField *field, const RvSpan *term)
{
  gboolean is_anchored = FALSE;

  for (guint i = 0; field != NULL && i < self->all->len; i++)
    {
      RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);

      if (anchor->field != field)
        continue;

      anchor->adds_up = have_same_value (anchor->span, term);
      is_anchored |= anchor->adds_up;
      if (!anchor->adds_up && !stays_beside (anchor, sums, term))
        record_loss (anchor, RV_ANCHOR_LOSS_OTHER_TERM);
    }
  if (field != NULL && term != NULL && !is_anchored)
    g_array_append_vals (self->all,
                         &(RvAnchor){ term, field, .rank = RV_RANK_LIKELY, .adds_up = TRUE }, 1);
}

static void
apply_sums (RvAnchors *self, const RvLabelledText *labelled, const gboolean *taken_lines)
{
  const RvField *total = rv_class_get_total (labelled->klass);
  const RvField *tax = rv_class_find_field_with_role (labelled->klass, RV_FIELD_ROLE_TAX_TOTAL);
  g_auto (RvSums) sums = { 0 };

  if (total == NULL || tax == NULL)
    return;

  rv_sums_init (&sums, labelled, taken_lines, self->all);
  if (sums.total == NULL)
    return;

  apply_term (self, &sums, total, sums.total);
  apply_term (self, &sums, tax, sums.tax);
  apply_term (self, &sums, rv_class_find_field_with_role (labelled->klass, RV_FIELD_ROLE_NET_TOTAL),
              sums.net);
}

/* Whether a remark such as "Paid in full" starts with a label of @field, which is nullable. One
 * word at the start of a long sentence does not count. */
static gboolean
has_stamp (const RvLabelledText *labelled, const gboolean *taken_lines, const RvField *field)
{
  for (guint i = 0; field != NULL && i < labelled->captions->len; i++)
    {
      const RvCaption *caption = labelled->captions->pdata[i];
      const RvLabel *label =
          caption->labels->len > 0 ? &g_array_index (caption->labels, RvLabel, 0) : NULL;

      if (label != NULL && label->first == 0 &&
          (label->last > 0 || rv_caption_count_words (caption) <= MAX_STAMP_WORDS) &&
          !taken_lines[caption->phrase->line->index] &&
          g_array_index (label->meanings, RvMeaning, 0).field == field)
        return TRUE;
    }
  return FALSE;
}

/* For a page without a label for the amount due. Returns whether that may differ from the total. A
 * remainder is anchored with nothing to speak for it, so that it is neither missed nor trusted. */
static gboolean
apply_remainder (RvAnchors *self, const RvLabelledText *labelled, const gboolean *taken_lines)
{
  const RvField *total = rv_class_get_total (labelled->klass);
  const RvField *due = rv_class_find_field_with_role (labelled->klass, RV_FIELD_ROLE_AMOUNT_DUE);
  const RvField *prepaid = rv_class_find_field_with_role (labelled->klass, RV_FIELD_ROLE_PREPAID);
  g_autoptr (GPtrArray) totals = total != NULL ? select_best (self, total) : NULL;
  const RvSpan *remainder;

  if (due == NULL || has_anchor (self, due) || totals == NULL || totals->len == 0)
    return FALSE;

  remainder = rv_remainder_find (labelled->spans, self->all,
                                 ((RvAnchor *) totals->pdata[totals->len - 1])->span);
  if (remainder != NULL)
    g_array_append_vals (self->all, &(RvAnchor){ remainder, due }, 1);
  return remainder != NULL ||
         (!has_anchor (self, prepaid) && has_stamp (labelled, taken_lines, prepaid));
}

static void
drop_discount_dates (RvAnchors *self, const RvLabelledText *labelled)
{
  const RvField *issue_date =
      rv_class_find_field_with_role (labelled->klass, RV_FIELD_ROLE_ISSUE_DATE);
  g_autoptr (GPtrArray) issued = issue_date != NULL ? select_best (self, issue_date) : NULL;

  for (guint i = 0; issued != NULL && issued->len > 0 && i < self->all->len; i++)
    {
      RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);
      const char *start = ((RvAnchor *) issued->pdata[0])->span->match.value;

      if (anchor->field != NULL && anchor->field->role == RV_FIELD_ROLE_DUE_DATE &&
          (rv_payment_terms_grant_discount (labelled->layout, labelled->spans, start,
                                            anchor->span) ||
           (anchor->rank <= RV_RANK_LIKELY && !rv_payment_terms_are_usual (start, anchor->span))))
        anchor->field = NULL;
    }
}

static int
compare_by_sums (gconstpointer a, gconstpointer b)
{
  return (*(RvAnchor *const *) b)->adds_up - (*(RvAnchor *const *) a)->adds_up;
}

/* The amount due of a page that rounds its total is that total as well. */
static void
add_rounded_totals (const RvAnchors *self, const RvClass *klass, const RvField *field,
                    GPtrArray *best)
{
  const RvAnchor *exact = best->len > 0 ? best->pdata[0] : NULL;

  for (char **name = field->stand_ins; exact != NULL && exact->adds_up && *name != NULL; name++)
    {
      g_autoptr (GPtrArray) others = select_best (self, rv_class_find_field (klass, *name));

      for (guint i = 0; i < others->len; i++)
        if (!(exact->label != NULL &&
              have_same_value (((RvAnchor *) others->pdata[i])->span, exact->span)) &&
            rv_sums_differ_by_rounding (((RvAnchor *) others->pdata[i])->span->match.value,
                                        exact->span->match.value))
          g_ptr_array_add (best, others->pdata[i]);
    }
}

/* Whether the page has an amount that keeps the stand-ins of @field from serving. For example,
 * "Total" is not the amount due on a page that also has a deposit or an earlier balance. */
static gboolean
differs_from_stand_ins (const RvAnchors *self, const RvField *field)
{
  for (guint i = 0; i < self->all->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);

      if (anchor->field != NULL &&
          g_strv_contains ((const char *const *) field->differs_by, anchor->field->name) &&
          amount_of (anchor->span).units != 0)
        return TRUE;
    }
  return FALSE;
}

RvAnchors *
rv_anchors_new (const RvLabelledText *labelled, const gboolean *taken_lines)
{
  RvAnchors *self = g_new0 (RvAnchors, 1);
  GPtrArray *fields = labelled->klass->fields;
  gboolean due_differs;

  self->all = rv_labelled_values_find (labelled, taken_lines);
  self->by_field = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];

      if (field->type == RV_TYPE_IBAN)
        add_only_iban (self, labelled, field);
      if (field->type == RV_TYPE_DATE)
        add_remembered_date (self, labelled, field);
      if (field->type == RV_TYPE_AMOUNT)
        add_remembered_term (self, labelled, field);
    }
  rv_title_anchors_apply (labelled, self->all);
  if (labelled->klass->is_receipt)
    {
      rv_till_dates_apply (labelled, self->all);
      rv_till_anchors_apply (labelled, self->all);
    }
  else
    apply_sums (self, labelled, taken_lines);
  drop_discount_dates (self, labelled);
  due_differs = apply_remainder (self, labelled, taken_lines);
  for (guint i = 0; rv_debug_is_on (RV_LOG_EVIDENCE) && i < self->all->len; i++)
    log_anchor (&g_array_index (self->all, RvAnchor, i));

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];
      GPtrArray *best = select_best (self, field);
      gboolean differs = differs_from_stand_ins (self, field) ||
                         (due_differs && field->role == RV_FIELD_ROLE_AMOUNT_DUE);

      record_outranked (self, field, best);
      g_ptr_array_sort (best, compare_by_sums);
      if (best->len > MAX_DIFFERING &&
          !have_same_value (((RvAnchor *) best->pdata[0])->span,
                            ((RvAnchor *) best->pdata[MAX_DIFFERING - 1])->span))
        g_ptr_array_set_size (best, MAX_DIFFERING);
      add_rounded_totals (self, labelled->klass, field, best);
      for (guint j = 0; !differs && best->len == 0 && field->stand_ins[j] != NULL; j++)
        g_ptr_array_extend_and_steal (
            best, select_best (self, rv_class_find_field (labelled->klass, field->stand_ins[j])));
      g_hash_table_insert (self->by_field, (gpointer) field, best);
    }
  return self;
}

void
rv_anchors_free (RvAnchors *self)
{
  g_hash_table_unref (self->by_field);
  g_array_unref (self->all);
  g_free (self);
}

GPtrArray *
rv_anchors_get (const RvAnchors *self, const RvField *field)
{
  return g_hash_table_lookup (self->by_field, field);
}

GArray *
rv_anchors_get_all (const RvAnchors *self)
{
  return self->all;
}

const RvAnchor *
rv_anchors_find_owner (const RvAnchors *self, const RvSpan *span, const RvField *except)
{
  const RvAnchor *owner = NULL;

  for (guint i = 0; i < self->all->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);

      if (anchor->span->phrase != span->phrase ||
          rv_box_overlap_x (anchor->span->box, span->box) <= 0)
        continue;
      if (except == NULL || anchor->field != except)
        owner = anchor;
      else if (anchor->loss != RV_ANCHOR_LOSS_OTHER_TERM)
        return NULL;
    }
  return owner;
}
