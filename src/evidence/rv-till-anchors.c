/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-till-anchors.h"

#include "evidence/rv-till-tax.h"
#include "evidence/rv-till-total.h"

#define MAX_STEPS 6
#define UNNAMED_TAX_DIVISOR 6 /* more than a sixth of the total is taken for no tax */

typedef struct
{
  const RvLabelledText *labelled;
  GArray *anchors;
  GArray *amounts;
  RvTillTotal total;
  GArray *steps;    /* from the total back to the first subtotal */
  GHashTable *used; /* the RvTillAmount that are anchored by themselves */
} Bill;

/* What speaks for an anchor. */
typedef enum
{
  SUPPORT_GUESS, /* no label and no sum */
  SUPPORT_LABEL,
  SUPPORT_SUM,
  SUPPORT_EXACT_SUM,
} Support;

static const RvField *
get_field (const Bill *bill, RvFieldRole role)
{
  return rv_class_find_field_with_role (bill->labelled->klass, role);
}

static Support
by_sum (gboolean is_exact)
{
  return is_exact ? SUPPORT_EXACT_SUM : SUPPORT_SUM;
}

static void
add_span (Bill *bill, RvFieldRole role, const RvSpan *span, const char *label, Support support)
{
  RvAnchor anchor = { span,
                      get_field (bill, role),
                      .rank = RV_RANK_LIKELY,
                      .is_listed = TRUE,
                      .adds_up = support >= SUPPORT_SUM,
                      .adds_up_exactly = support == SUPPORT_EXACT_SUM };

  if (anchor.field == NULL)
    return;
  anchor.label = support != SUPPORT_GUESS ? g_strdup (label) : NULL;
  g_array_append_val (bill->anchors, anchor);
}

static void
add_amount (Bill *bill, RvFieldRole role, const RvTillAmount *amount, Support support)
{
  add_span (bill, role, amount->span, amount->role == role ? amount->label : NULL, support);
  g_hash_table_add (bill->used, (gpointer) amount);
}

/* Anchors the sum of @parts, which may be one or none. */
static void
add_parts (Bill *bill, RvFieldRole role, GPtrArray *parts, Support support)
{
  RvSpan *span = NULL;
  gint64 sum = 0;

  if (parts->len == 1)
    add_amount (bill, role, parts->pdata[0], support);
  if (parts->len <= 1)
    return;

  for (guint i = 0; i < parts->len; i++)
    {
      const RvTillAmount *part = parts->pdata[i];
      const RvMatch *match = &part->span->match;

      sum += role == RV_FIELD_ROLE_ALLOWANCES ? ABS (part->amount) : part->amount;
      if (span == NULL)
        span =
            rv_spans_add_text (bill->labelled->spans, part->span->phrase, match->start, match->end);
      else
        rv_span_extend (span, part->span->phrase, match->start, match->end);
    }
  g_free (span->match.value);
  span->match.value = rv_decimal_format ((RvDecimal){ sum, 3 }, 0);
  span->match.decimals = 2;
  add_span (bill, role, span, NULL, support);
}

static gboolean
is_anchored (const Bill *bill, RvFieldRole role)
{
  for (guint i = 0; get_field (bill, role) != NULL && i < bill->anchors->len; i++)
    if (g_array_index (bill->anchors, RvAnchor, i).field == get_field (bill, role))
      return TRUE;
  return FALSE;
}

static const RvTillStep *
get_step (const Bill *bill, guint index)
{
  return &g_array_index (bill->steps, RvTillStep, index);
}

static void
trace_steps (Bill *bill)
{
  for (RvTillStep step = bill->total.step; step.start != NULL && bill->steps->len < MAX_STEPS;
       step = rv_till_total_find_step (bill->amounts, step.start))
    g_array_append_val (bill->steps, step);
}

static GPtrArray *
list_terms (const Bill *bill, RvFieldRole role, gboolean *is_exact)
{
  GPtrArray *terms = g_ptr_array_new ();

  *is_exact = TRUE;
  for (guint i = bill->steps->len; i-- > 0;)
    for (guint j = 0; j < get_step (bill, i)->n_terms; j++)
      if (get_step (bill, i)->terms[j]->role == role)
        {
          g_ptr_array_add (terms, (gpointer) get_step (bill, i)->terms[j]);
          *is_exact &= get_step (bill, i)->is_exact;
        }
  return terms;
}

static void
add_terms (Bill *bill, RvFieldRole role)
{
  gboolean is_exact;
  g_autoptr (GPtrArray) terms = list_terms (bill, role, &is_exact);

  add_parts (bill, role, terms, by_sum (is_exact));
}

/* The sum that @step starts from. Food and drink may each have a subtotal. */
static void
add_start (Bill *bill, const RvTillStep *step)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  g_ptr_array_add (parts, (gpointer) step->start);
  for (guint i = 0; i < step->n_terms; i++)
    if (step->terms[i]->role == RV_FIELD_ROLE_NET_TOTAL ||
        step->terms[i]->role == RV_FIELD_ROLE_TOTAL)
      g_ptr_array_add (parts, (gpointer) step->terms[i]);
  add_parts (bill, RV_FIELD_ROLE_NET_TOTAL, parts, by_sum (step->is_exact));
}

/* Each sum before the tax is a net amount, first those that are called a subtotal. */
static void
add_starts (Bill *bill, guint first)
{
  for (int is_subtotal = TRUE; is_subtotal >= FALSE; is_subtotal--)
    for (guint i = first; i < bill->steps->len; i++)
      if ((get_step (bill, i)->start->role == RV_FIELD_ROLE_NET_TOTAL) == is_subtotal)
        add_start (bill, get_step (bill, i));
}

/* What is added under an unknown name may be a local tax as well as a fee. */
static gboolean
add_unnamed_tax (Bill *bill)
{
  gboolean is_exact;
  g_autoptr (GPtrArray) taxes = list_terms (bill, RV_FIELD_ROLE_TAX_TOTAL, &is_exact);
  g_autoptr (GPtrArray) unnamed = list_terms (bill, RV_FIELD_ROLE_NONE, &is_exact);

  for (guint i = unnamed->len; i-- > 0;)
    {
      gint64 amount = ((RvTillAmount *) unnamed->pdata[i])->amount;

      if (amount < 0 || amount > bill->total.amount->amount / UNNAMED_TAX_DIVISOR)
        g_ptr_array_remove_index (unnamed, i);
    }
  if (unnamed->len == 0)
    return FALSE;

  add_parts (bill, RV_FIELD_ROLE_TAX_TOTAL, taxes, SUPPORT_LABEL);
  g_ptr_array_extend (taxes, unnamed, NULL, NULL);
  add_parts (bill, RV_FIELD_ROLE_TAX_TOTAL, taxes, SUPPORT_GUESS);
  return TRUE;
}

/* Returns whether the bill adds a tax. */
static gboolean
add_added_tax (Bill *bill, gboolean may_be_unnamed)
{
  guint n_after_tax = 0;

  for (guint i = 0; i < bill->steps->len; i++)
    if (rv_till_step_has (get_step (bill, i), RV_FIELD_ROLE_TAX_TOTAL))
      n_after_tax = i + 1;

  if (may_be_unnamed && add_unnamed_tax (bill))
    n_after_tax = MAX (n_after_tax, 1);
  else
    add_terms (bill, RV_FIELD_ROLE_TAX_TOTAL);

  /* Goods without tax may be added afterwards, and the sum before it is then only a part. */
  for (guint i = 0; i + 1 < n_after_tax; i++)
    if (rv_till_step_has (get_step (bill, i), RV_FIELD_ROLE_NET_TOTAL) ||
        rv_till_step_has (get_step (bill, i), RV_FIELD_ROLE_TOTAL))
      return TRUE;
  if (n_after_tax > 0)
    add_starts (bill, n_after_tax - 1);
  return n_after_tax > 0;
}

/* The tax is in the total, or in a sum before the tip or the rounding. */
static RvTillTax
find_included_tax (const Bill *bill)
{
  RvTillTax best = rv_till_tax_find (bill->amounts, bill->total.amount);

  for (guint i = 0; i < bill->steps->len && !best.is_exact &&
                    !rv_till_step_has (get_step (bill, i), RV_FIELD_ROLE_TAX_TOTAL) &&
                    !rv_till_step_has (get_step (bill, i), RV_FIELD_ROLE_ALLOWANCES);
       i++)
    {
      g_auto (RvTillTax) tax = rv_till_tax_find (bill->amounts, get_step (bill, i)->start);
      RvTillTax worse = best;

      if (tax.is_exact || best.bases->len == 0)
        {
          best = tax;
          tax = worse;
        }
    }
  return best;
}

static gboolean
is_taxed (const Bill *bill)
{
  for (guint i = 0; i < bill->amounts->len; i++)
    {
      const RvTillAmount *amount = rv_till_lines_at (bill->amounts, i);

      if (amount->amount != 0 && (amount->role == RV_FIELD_ROLE_TAX_TOTAL ||
                                  (amount->role == RV_FIELD_ROLE_NET_TOTAL &&
                                   ABS (amount->amount) < ABS (bill->total.amount->amount))))
        return TRUE;
    }
  return FALSE;
}

/* Whether @amount has the size for what its label says. A subtotal with tax in it is no net amount.
 */
static gboolean
fits_total (const Bill *bill, const RvTillAmount *amount)
{
  gint64 total = bill->total.amount != NULL ? ABS (bill->total.amount->amount) : 0;

  if (total == 0)
    return TRUE;
  if (amount->role == RV_FIELD_ROLE_NET_TOTAL)
    return 2 * ABS (amount->amount) > total && (ABS (amount->amount) != total || !is_taxed (bill));
  return amount->role != RV_FIELD_ROLE_TAX_TOTAL || 4 * ABS (amount->amount) < total;
}

/* For a field that no sum gives. What stands among the items is about one of those. */
static void
add_by_label (Bill *bill, RvFieldRole role, gboolean may_be_zero)
{
  gboolean is_past_items = role == RV_FIELD_ROLE_TAX_TOTAL || role == RV_FIELD_ROLE_NET_TOTAL;
  const RvTillAmount *zero = NULL;

  if (is_anchored (bill, role))
    return;

  for (guint i = 0; i < bill->amounts->len; i++)
    {
      const RvTillAmount *amount = rv_till_lines_at (bill->amounts, i);

      is_past_items |=
          amount->role == RV_FIELD_ROLE_NET_TOTAL || amount->role == RV_FIELD_ROLE_TOTAL;
      if (amount->role != role || amount->is_in_row || !is_past_items || !fits_total (bill, amount))
        continue;
      if (amount->amount != 0)
        add_amount (bill, role, amount, SUPPORT_LABEL);
      else
        zero = amount;
    }
  if (may_be_zero && zero != NULL && !is_anchored (bill, role))
    add_amount (bill, role, zero, SUPPORT_LABEL);
}

/* Whether something is added or taken off right after the total, and the result was not read. */
static gboolean
has_term_after_total (const Bill *bill)
{
  const RvTillAmount *end = rv_till_lines_at (bill->amounts, 0) + bill->amounts->len;

  for (const RvTillAmount *next = bill->total.amount + 1; next < end; next++)
    if (next->amount != 0 && !next->is_in_row)
      return !g_hash_table_contains (bill->used, next) &&
             (next->role == RV_FIELD_ROLE_CHARGES || next->role == RV_FIELD_ROLE_ALLOWANCES ||
              next->role == RV_FIELD_ROLE_TIP ||
              (next->role == RV_FIELD_ROLE_ROUNDING &&
               bill->total.amount->amount % RV_TILL_SMALL_COIN != 0) ||
              (next->role == RV_FIELD_ROLE_TAX_TOTAL && bill->steps->len == 0));
  return FALSE;
}

/* Whether a tip is printed under the total that no step has in it. */
static gboolean
has_tip_after_total (const Bill *bill)
{
  const RvTillAmount *end = rv_till_lines_at (bill->amounts, 0) + bill->amounts->len;

  for (const RvTillAmount *next = bill->total.amount + 1; next < end; next++)
    if (next->role == RV_FIELD_ROLE_TIP && next->amount != 0 && !next->has_rate && !next->is_in_row)
      return !is_anchored (bill, RV_FIELD_ROLE_TIP);
  return FALSE;
}

static void
add_total (Bill *bill, const RvTillTax *included)
{
  const RvTillTotal *total = &bill->total;
  Support support = SUPPORT_LABEL;

  if (total->rival == NULL &&
      (has_tip_after_total (bill) || (!total->is_paid && has_term_after_total (bill))))
    support = SUPPORT_GUESS;
  else if (total->rival == NULL &&
           (total->is_paid || total->step.start != NULL || included->bases->len > 0))
    support =
        by_sum (total->is_exact || (included->is_exact && bill->steps->len == 0 &&
                                    ((RvTillAmount *) included->taxes->pdata[0])->amount != 0));

  add_amount (bill, RV_FIELD_ROLE_TOTAL, total->amount, support);
  if (total->rival != NULL)
    add_amount (bill, RV_FIELD_ROLE_TOTAL, total->rival, support);
  else if (total->rounded != NULL)
    add_amount (bill, RV_FIELD_ROLE_TOTAL, total->rounded, support);
}

static void
add_sums (Bill *bill)
{
  g_auto (RvTillTax) included = { 0 };

  trace_steps (bill);
  included = find_included_tax (bill);
  if (!add_added_tax (bill, included.bases->len == 0))
    add_parts (bill, RV_FIELD_ROLE_TAX_TOTAL, included.taxes, by_sum (included.is_exact));
  add_parts (bill, RV_FIELD_ROLE_NET_TOTAL, included.bases, by_sum (included.is_exact));
  add_terms (bill, RV_FIELD_ROLE_ALLOWANCES);
  add_terms (bill, RV_FIELD_ROLE_CHARGES);
  add_terms (bill, RV_FIELD_ROLE_TIP);
  add_terms (bill, RV_FIELD_ROLE_ROUNDING);
  add_total (bill, &included);
}

static gboolean
has_value (const Bill *bill, RvFieldRole role, const RvTillAmount *amount)
{
  for (guint i = 0; i < bill->anchors->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (bill->anchors, RvAnchor, i);

      if (anchor->field != NULL && anchor->field->role == role &&
          anchor->loss == RV_ANCHOR_LOSS_NONE &&
          g_str_equal (anchor->span->match.value, amount->span->match.value))
        return TRUE;
    }
  return FALSE;
}

/* Why an amount is not the value of the field whose label it has. */
static RvAnchorLoss
find_loss (const Bill *bill, const RvTillAmount *amount)
{
  if (has_value (bill, amount->role, amount))
    return RV_ANCHOR_LOSS_NONE;
  if (has_value (bill, RV_FIELD_ROLE_NET_TOTAL, amount) ||
      has_value (bill, RV_FIELD_ROLE_TOTAL, amount) || amount->amount == 0 ||
      (amount->role == RV_FIELD_ROLE_NET_TOTAL && bill->total.amount != NULL &&
       rv_till_rounds_to (amount->amount, bill->total.amount)))
    return RV_ANCHOR_LOSS_OTHER_TERM;
  return RV_ANCHOR_LOSS_INTERIM;
}

static void
add_rest (Bill *bill)
{
  for (guint i = 0; i < bill->amounts->len; i++)
    {
      const RvTillAmount *amount = rv_till_lines_at (bill->amounts, i);
      RvAnchor anchor = { amount->span, get_field (bill, amount->role), .rank = RV_RANK_LIKELY,
                          .loss = find_loss (bill, amount) };

      if (amount->label == NULL || amount->is_in_row ||
          g_hash_table_contains (bill->used, amount) || anchor.loss == RV_ANCHOR_LOSS_NONE)
        continue;
      anchor.label = g_strdup (amount->label);
      g_array_append_val (bill->anchors, anchor);
    }
}

/* Under the total, an amount of about its size may be a later total with an unknown label. So may a
 * payment that the total does not explain. */
static void
add_possible_totals (Bill *bill)
{
  const RvTillAmount *end = rv_till_lines_at (bill->amounts, 0) + bill->amounts->len;
  const RvField *field = get_field (bill, RV_FIELD_ROLE_TOTAL);
  gint64 total = ABS (bill->total.amount->amount);

  for (const RvTillAmount *next = bill->total.amount + 1; field != NULL && next < end; next++)
    if (!next->is_in_row && 2 * ABS (next->amount) > total && ABS (next->amount) != total &&
        !has_value (bill, RV_FIELD_ROLE_NET_TOTAL, next) &&
        !has_value (bill, RV_FIELD_ROLE_TOTAL, next) &&
        (next->role == RV_FIELD_ROLE_NONE || next->role == RV_FIELD_ROLE_NET_TOTAL ||
         !bill->total.is_paid))
      g_array_append_vals (bill->anchors,
                           &(RvAnchor){ next->span, field, .loss = RV_ANCHOR_LOSS_INTERIM }, 1);
}

static gboolean
is_of_amount (const RvAnchor *anchor)
{
  if (anchor->field != NULL)
    return rv_field_role_is_of_sums (anchor->field->role);
  return rv_span_looks_like_money (anchor->span);
}

void
rv_till_anchors_apply (const RvLabelledText *labelled, GArray *anchors)
{
  g_autoptr (GArray) amounts = rv_till_lines_read (labelled);
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (RvTillStep));
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  Bill bill = { labelled, anchors, amounts, rv_till_total_find (amounts), steps, used };

  for (guint i = anchors->len; i-- > 0;)
    if (is_of_amount (&g_array_index (anchors, RvAnchor, i)))
      g_array_remove_index (anchors, i);

  if (bill.total.amount != NULL)
    add_sums (&bill);
  add_by_label (&bill, RV_FIELD_ROLE_TAX_TOTAL, TRUE);
  add_by_label (&bill, RV_FIELD_ROLE_NET_TOTAL, FALSE);
  for (RvFieldRole role = RV_FIELD_ROLE_ALLOWANCES; rv_field_role_is_of_sums (role); role++)
    if (role != RV_FIELD_ROLE_TOTAL)
      add_by_label (&bill, role, FALSE);
  if (bill.total.amount != NULL)
    add_possible_totals (&bill);
  add_rest (&bill);
}
