/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-comparison.h"

#include <string.h>

#include "core/rv-decimal.h"
#include "review/rv-row-match.h"

static gboolean
is_certainly_shown (RvEvidence *evidence, const RvField *field, const char *value)
{
  g_autoptr (GPtrArray) spans = rv_evidence_find (evidence, field, value);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (span->match.other == NULL ||
          (field->type == RV_TYPE_CURRENCY && g_str_equal (span->match.value, value)))
        return TRUE;
    }
  return FALSE;
}

static char *
read_choice (const RvField *field, const char *text)
{
  g_autofree char *key = rv_text_fold (text, RV_FOLD_SPACE);

  for (char **choice = field->choices; *choice != NULL; choice++)
    {
      g_autofree char *folded = rv_text_fold (*choice, RV_FOLD_SPACE);

      if (g_str_equal (key, folded))
        return g_strdup (*choice);
    }
  return NULL;
}

/* Normalizes @text. Of two readings it takes the one that the pages show, and failing that the
 * one that their spelling of other values implies. With neither, @other gets the second. */
char *
rv_comparison_read (const RvComparison *self, const RvField *field, const char *text, char **other)
{
  g_autofree char *second = NULL;
  g_autofree char *first = NULL;

  *other = NULL;
  if (text == NULL)
    return NULL;
  if (field->type == RV_TYPE_CHOICE)
    return read_choice (field, text);

  first = rv_normalize (field->type, text, (RvConventions){ 0 }, &second);
  if (second != NULL)
    {
      gboolean first_shown = is_certainly_shown (self->evidence, field, first);

      if (first_shown != is_certainly_shown (self->evidence, field, second))
        return first_shown ? g_steal_pointer (&first) : g_steal_pointer (&second);
    }
  return rv_normalize (field->type, text, rv_evidence_get_conventions (self->evidence), other);
}

/* The same for the text in @slot, which keeps both readings while it is contested. */
char *
rv_comparison_read_slot (const RvComparison *self, const RvSlot *slot, char **other)
{
  *other = NULL;
  if (slot->value->contested && slot->value->text != NULL && slot->field->type != RV_TYPE_CHOICE)
    return rv_normalize (slot->field->type, slot->value->text, (RvConventions){ 0 }, other);
  return rv_comparison_read (self, slot->field, slot->value->text, other);
}

static char *
negate (const char *number)
{
  return *number == '-' ? g_strdup (number + 1)
                        : g_strconcat ("-", number + (*number == '+'), NULL);
}

static gboolean
can_be_negated (const RvSlot *slot)
{
  RvDecimal number;

  return rv_type_is_numeric (slot->field->type) && slot->value->source == RV_SOURCE_EXTRACTION &&
         rv_decimal_parse (slot->value->value, &number) && number.units != 0;
}

static void
negate_value (RvValue *value)
{
  g_autofree char *text = value->text;
  g_autofree char *canonical = value->value;

  value->text = negate (text);
  value->value = negate (canonical);
}

/* A price or a quantity. */
static gboolean
is_factor (const RvSlot *slot)
{
  return slot->row != NULL && slot->field != slot->row->table->amount;
}

/* The XML of a credit note has positive amounts. If its page prints the total with a minus, they
 * take that sign for good. Returns whether they did. */
static gboolean
follow_sign_of_total (const RvComparison *self, GArray *slots)
{
  gboolean is_negated = FALSE;

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autofree char *negated = NULL;

      if (slot->value->leeway != RV_LEEWAY_SIGN || !can_be_negated (slot))
        continue;
      negated = negate (slot->value->value);
      is_negated = is_certainly_shown (self->evidence, slot->field, negated) &&
                   !is_certainly_shown (self->evidence, slot->field, slot->value->value);
      slot->value->leeway = RV_LEEWAY_NONE;
    }

  for (guint i = 0; i < slots->len && is_negated; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (can_be_negated (slot) && !is_factor (slot))
        negate_value (slot->value);
    }
  return is_negated;
}

/* Only its row tells whether such a page has the minus on the price or on the quantity. */
static void
follow_signs_of_factors (const RvComparison *self, GArray *slots)
{
  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autofree char *negated =
          is_factor (slot) && can_be_negated (slot) ? negate (slot->value->value) : NULL;

      if (negated != NULL && rv_comparison_sight (self, slot, negated).anchored)
        negate_value (slot->value);
    }
}

/* Many e-invoices call anything an invoice, and a title that says not to pay always holds. */
static gboolean
overrules_einvoice (const RvTitle *title, RvKind stated)
{
  if (stated == RV_KIND_UNKNOWN || title->kind == RV_KIND_UNKNOWN)
    return stated == RV_KIND_UNKNOWN;
  return !rv_kind_is_booked (title->kind) ||
         (stated == RV_KIND_INVOICE && title->form == RV_TITLE_HEADING && title->rival == NULL);
}

/* The extraction's word stays only where nothing else tells, and is then an issue. */
static void
read_kind (const RvComparison *self)
{
  const RvField *field = rv_class_find_field_of_type (self->document->klass, RV_TYPE_KIND);
  RvValue *value = field != NULL ? rv_document_get (self->document, field) : NULL;
  RvKind stated = self->document->einvoice.kind;
  const RvTitle *title;
  RvKind kind;

  if (value == NULL || value->source == RV_SOURCE_PERSON)
    return;

  title = rv_evidence_get_title (self->evidence);
  kind = overrules_einvoice (title, stated) ? title->kind : stated;
  if (kind == RV_KIND_UNKNOWN)
    kind = rv_kind_from_string (value->value);

  rv_text_replace (&value->text,
                   rv_kind_to_string (kind != RV_KIND_UNKNOWN ? kind : RV_KIND_INVOICE));
  rv_text_replace (&value->value, value->text);
  value->confidence = 1;
}

/* Gives every value of @document its canonical form. */
RvComparison *
rv_comparison_new (RvDocument *document, RvEvidence *evidence)
{
  RvComparison *self = g_new0 (RvComparison, 1);
  g_autoptr (GArray) slots = rv_document_list_slots (document);
  gboolean is_negated;

  *self = (RvComparison){ document, evidence, g_hash_table_new (NULL, NULL),
                          g_hash_table_new (NULL, NULL) };

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autofree char *other = NULL;
      g_autofree char *value = rv_comparison_read_slot (self, slot, &other);

      rv_text_replace (&slot->value->value, other == NULL ? value : NULL);
    }

  read_kind (self);
  is_negated = follow_sign_of_total (self, slots);
  for (guint i = 0; i < document->klass->tables->len; i++)
    rv_row_match_table (self, document->klass->tables->pdata[i]);
  if (is_negated)
    follow_signs_of_factors (self, slots);
  return self;
}

void
rv_comparison_free (RvComparison *self)
{
  g_hash_table_unref (self->printed_rows);
  g_hash_table_unref (self->backing);
  g_free (self);
}

const RvPrintedRow *
rv_comparison_get_printed (const RvComparison *self, const RvRow *row)
{
  return g_hash_table_lookup (self->printed_rows, row);
}

/* The RvSpan that stand by the slot's label, or in its column on its row. */
GPtrArray *
rv_comparison_list_anchored (const RvComparison *self, const RvSlot *slot)
{
  GPtrArray *anchors = slot->row == NULL
                           ? rv_anchors_get (rv_evidence_get_anchors (self->evidence), slot->field)
                           : NULL;
  const RvPrintedRow *printed = rv_comparison_get_printed (self, slot->row);
  GPtrArray *spans = g_ptr_array_new ();

  if (printed != NULL)
    g_ptr_array_extend (spans, printed->cells->pdata[slot->field->index], NULL, NULL);
  for (guint i = 0; anchors != NULL && i < anchors->len; i++)
    g_ptr_array_add (spans, (gpointer) ((RvAnchor *) anchors->pdata[i])->span);
  return spans;
}

/* Whether the page has no label for the slot, and another field's place serves instead. */
gboolean
rv_comparison_has_stand_in (const RvComparison *self, const RvSlot *slot)
{
  GPtrArray *anchors = slot->row == NULL
                           ? rv_anchors_get (rv_evidence_get_anchors (self->evidence), slot->field)
                           : NULL;

  return anchors != NULL && anchors->len > 0 &&
         ((RvAnchor *) anchors->pdata[0])->field != slot->field;
}

/* Whether a label other than those of @except, or a table's row, accounts for @span. */
gboolean
rv_comparison_is_assigned (const RvComparison *self, const RvSpan *span, const RvField *except)
{
  GArray *anchors = rv_anchors_get_all (rv_evidence_get_anchors (self->evidence));
  gboolean claimed = FALSE;
  GHashTableIter iter;
  gpointer row;

  for (guint i = 0; i < anchors->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);

      if (anchor->span->phrase != span->phrase ||
          rv_box_overlap_x (anchor->span->box, span->box) <= 0)
        continue;
      if (anchor->field == except)
        return FALSE;
      claimed = TRUE;
    }

  g_hash_table_iter_init (&iter, self->backing);
  while (!claimed && g_hash_table_iter_next (&iter, &row, NULL))
    claimed = ((RvPrintedRow *) row)->line == span->phrase->line;
  return claimed;
}

/* With nothing to anchor a value, light where it most likely came from. */
static const RvSpan *
choose_span (const RvSlot *slot, const RvPrintedRow *printed, GPtrArray *spans)
{
  const RvSpan *best = NULL;
  int best_score = -1;

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      int score = 8 * (printed != NULL && rv_printed_row_contains (printed, span));

      /* A quantity of 1 may stand in thousands of rows. */
      if (score < 8 && best_score >= 8)
        continue;

      score += 4 * (slot->value->given.page != 0 &&
                    rv_place_overlaps (rv_span_place (span), slot->value->given)) +
               2 * !span->overprinted +
               (rv_span_looks_like_money (span) ||
                span->match.end - span->match.start + 1 >= span->phrase->length);

      if (score > best_score)
        {
          best = span;
          best_score = score;
        }
    }
  return best;
}

static const char *
find_label (const RvComparison *self, const RvField *field, const RvSpan *span)
{
  GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (self->evidence), field);

  for (guint i = 0; i < anchors->len; i++)
    if (((RvAnchor *) anchors->pdata[i])->span == span)
      return ((RvAnchor *) anchors->pdata[i])->label;
  return NULL;
}

/* "$" shows many currencies, but not on a page that spells out which. */
static const RvSpan *
find_spelled_currency (const RvComparison *self, const RvField *field, GPtrArray *shown)
{
  g_autoptr (GPtrArray) all = rv_evidence_list (self->evidence, field, NULL);
  const RvMatch *sign = &((RvSpan *) shown->pdata[0])->match;

  for (guint i = 0; i < shown->len; i++)
    if (((RvSpan *) shown->pdata[i])->match.other == NULL)
      return NULL;

  for (guint i = 0; i < all->len; i++)
    {
      const RvSpan *span = all->pdata[i];

      if (span->match.other == NULL && (g_str_equal (sign->value, span->match.value) ||
                                        strstr (sign->other, span->match.value) != NULL))
        return span;
    }
  return NULL;
}

/* The currency that touches the document's main amount, if it never is @value. */
static const RvSpan *
find_currency_of_total (const RvComparison *self, const RvField *field, const char *value)
{
  const RvClass *klass = self->document->klass;
  const RvField *total = rv_class_find_field (klass, klass->summary[RV_SUMMARY_AMOUNT]);
  GPtrArray *anchors =
      total != NULL ? rv_anchors_get (rv_evidence_get_anchors (self->evidence), total) : NULL;
  g_autoptr (GPtrArray) all = rv_evidence_list (self->evidence, field, NULL);
  const RvSpan *rival = NULL;

  for (guint i = 0; anchors != NULL && i < anchors->len * all->len; i++)
    {
      const RvSpan *amount = ((RvAnchor *) anchors->pdata[i / all->len])->span;
      const RvSpan *span = all->pdata[i % all->len];

      if (span->phrase != amount->phrase || span->match.start < amount->match.start ||
          span->match.start >= amount->match.end)
        continue;
      if (g_str_equal (span->match.value, value) ||
          (span->match.other != NULL && strstr (span->match.other, value) != NULL))
        return NULL;
      rival = span;
    }
  return rival;
}

static const RvSpan *
find_rival_currency (const RvComparison *self, const RvField *field, const char *value,
                     GPtrArray *shown)
{
  const RvSpan *spelled = find_spelled_currency (self, field, shown);

  return spelled != NULL ? spelled : find_currency_of_total (self, field, value);
}

static void
sight_in_place (const RvComparison *self, const RvSlot *slot, const char *value,
                RvSighting *sighting)
{
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (self, slot);
  const RvPrintedRow *printed = rv_comparison_get_printed (self, slot->row);

  /* A description may be a part of what its cell prints. */
  if (printed != NULL && rv_span_kind_of (slot->field->type) == RV_SPAN_TEXT &&
      sighting->span != NULL && rv_printed_row_contains (printed, sighting->span))
    {
      sighting->anchored =
          anchored->len == 0 ||
          rv_box_overlap_x (((RvSpan *) anchored->pdata[0])->box, sighting->span->box) > 0;
      return;
    }

  for (guint i = 0; i < anchored->len; i++)
    {
      const RvSpan *span = anchored->pdata[i];

      sighting->overprinted |= span->overprinted;
      if (sighting->span != NULL && !sighting->anchored && rv_span_shows (span, slot->field, value))
        {
          sighting->span = span;
          sighting->anchored = TRUE;
        }
    }
  if (!sighting->anchored && anchored->len > 0)
    sighting->rival = anchored->pdata[0];
}

static RvSighting
sight_kind (const RvComparison *self, const char *value)
{
  const RvTitle *title = rv_evidence_get_title (self->evidence);
  gboolean is_titled_so = title->span != NULL && title->kind == rv_kind_from_string (value);

  return (RvSighting){ is_titled_so ? title->span : NULL, .anchored = is_titled_so,
                       .certain = TRUE };
}

/* @value is canonical, and need not be the one that the slot has. */
RvSighting
rv_comparison_sight (const RvComparison *self, const RvSlot *slot, const char *value)
{
  const RvPrintedRow *printed = rv_comparison_get_printed (self, slot->row);
  RvSighting sighting = { rv_row_match_cell (printed, slot->field, value), .certain = TRUE };
  g_autoptr (GPtrArray) shown = NULL;

  if (slot->field->type == RV_TYPE_KIND)
    return sight_kind (self, value);

  if (sighting.span == NULL)
    {
      shown = rv_evidence_find (self->evidence, slot->field, value);
      sighting.span = choose_span (slot, printed, shown);
      sighting.certain = is_certainly_shown (self->evidence, slot->field, value);
    }

  if (slot->row != NULL || rv_field_has_labels (slot->field))
    sight_in_place (self, slot, value, &sighting);
  else if (sighting.span != NULL)
    {
      sighting.rival = slot->field->type == RV_TYPE_CURRENCY
                           ? find_rival_currency (self, slot->field, value, shown)
                           : NULL;
      sighting.anchored = sighting.rival == NULL;
    }

  sighting.overprinted |= sighting.span != NULL && sighting.span->overprinted;
  if (sighting.anchored)
    sighting.label = printed != NULL ? printed->headings->pdata[slot->field->index]
                                     : find_label (self, slot->field, sighting.span);
  return sighting;
}

void
rv_sighting_to_proof (const RvSighting *self, RvProof *proof)
{
  rv_proof_clear (proof);
  if (self->span != NULL)
    *proof = (RvProof){ rv_span_place (self->span), g_strdup (self->span->words),
                        g_strdup (self->label), self->anchored };
}
