/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-anchors.h"

#include "core/rv-debug.h"
#include "core/rv-decimal.h"
#include "evidence/rv-hints.h"

struct _RvAnchors
{
  GArray *all;
  GHashTable *by_field;
};

/* A clearer label outranks a vaguer one. Accounts and tax numbers are exempt: buyer and vendor
 * both have theirs, and the wording does not tell whose is meant. */
static GPtrArray *
select_best (const RvAnchors *self, const RvField *field)
{
  GPtrArray *best = g_ptr_array_new ();
  gboolean ranked = field->type != RV_TYPE_IBAN && field->type != RV_TYPE_VAT_ID;
  int rank = 0;

  for (guint i = 0; i < self->all->len; i++)
    {
      RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);

      if (anchor->field != field || (ranked && anchor->rank < rank))
        continue;
      if (ranked && anchor->rank > rank)
        g_ptr_array_set_size (best, 0);
      rank = anchor->rank;
      g_ptr_array_add (best, anchor);
    }
  return best;
}

static void
record_loss (RvAnchor *anchor, RvAnchorLoss loss)
{
  anchor->loss = loss;
  rv_debug (RV_LOG_EVIDENCE, "“%s” on page %d is not taken for %s: %s", anchor->span->words,
            anchor->span->phrase->line->page, anchor->field->name,
            loss == RV_ANCHOR_LOSS_OUTRANKED ? "another value has a clearer label"
                                             : "the page's arithmetic makes it the base");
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
      g_array_append_vals (self->all, &(RvAnchor){ dates->pdata[i], field, NULL, RV_RANK_LIKELY },
                           1);
}

static RvDecimal
amount_of (const RvAnchor *anchor)
{
  RvDecimal amount = { 0 };

  rv_decimal_parse (anchor->span->match.value, &amount);
  return amount;
}

static gboolean
is_printed_as_total (const RvAnchors *self, const RvField *total, RvDecimal amount)
{
  for (guint i = 0; i < self->all->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);

      if (anchor->field != NULL &&
          (anchor->field == total ||
           g_strv_contains ((const char *const *) total->stand_ins, anchor->field->name)) &&
          rv_decimal_compare (amount_of (anchor), amount) == 0)
        return TRUE;
    }
  return FALSE;
}

/* "Total 100, VAT 19, To pay 119": the page's own arithmetic shows that this "Total" is the base.
 */
static void
find_bases (RvAnchors *self, const RvClass *klass, const RvField *total)
{
  g_autoptr (GPtrArray) additions =
      select_best (self, rv_class_find_field (klass, total->sum_of[1]));
  RvDecimal added = { 0 };

  for (guint i = 0; i < additions->len; i++)
    if (!rv_decimal_add (added, amount_of (additions->pdata[i]), &added))
      return;

  for (guint i = 0; added.units != 0 && i < self->all->len; i++)
    {
      RvAnchor *anchor = &g_array_index (self->all, RvAnchor, i);
      RvDecimal sum;

      if (anchor->field == total && anchor->rank <= RV_RANK_LIKELY &&
          rv_decimal_add (amount_of (anchor), added, &sum) &&
          is_printed_as_total (self, total, sum))
        {
          record_loss (anchor, RV_ANCHOR_LOSS_BASE_OF_TOTAL);
          anchor->field = rv_class_find_field (klass, total->sum_of[0]);
        }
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
          amount_of (anchor).units != 0)
        return TRUE;
    }
  return FALSE;
}

RvAnchors *
rv_anchors_new (const RvLabelledText *labelled, const gboolean *taken_lines)
{
  RvAnchors *self = g_new0 (RvAnchors, 1);
  GPtrArray *fields = labelled->klass->fields;

  self->all = rv_labelled_values_find (labelled, taken_lines);
  self->by_field = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];

      if (field->type == RV_TYPE_IBAN)
        add_only_iban (self, labelled, field);
      if (field->type == RV_TYPE_DATE)
        add_remembered_date (self, labelled, field);
      if (field->type == RV_TYPE_AMOUNT && g_strv_length (field->sum_of) == 2)
        find_bases (self, labelled->klass, field);
    }

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];
      GPtrArray *best = select_best (self, field);
      gboolean differs = differs_from_stand_ins (self, field);

      record_outranked (self, field, best);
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
