/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-row-match.h"

#include "evidence/rv-readings.h"

#define LOOK_AHEAD 4
#define MAX_PAIRS 250000

typedef struct
{
  RvRow *row;
  RvPrintedRow *printed;
  int score;
  int distance;
} Pair;

const RvSpan *
rv_row_match_cell (const RvPrintedRow *printed, const RvField *column, const char *value)
{
  GPtrArray *cell = printed != NULL ? printed->cells->pdata[column->index] : NULL;
  const RvSpan *span = cell != NULL && cell->len == 1 ? cell->pdata[0] : NULL;

  if (span == NULL || span->overprinted || span->match.other != NULL || span->match.is_measure ||
      column->type == RV_TYPE_CURRENCY || !rv_printed_row_contains (printed, span))
    return NULL;
  return rv_span_shows (span, column, value) ? span : NULL;
}

static gboolean
has_value (RvEvidence *evidence, const RvPrintedRow *printed, const RvField *column,
           const char *value)
{
  gboolean is_text = rv_span_kind_of (column->type) == RV_SPAN_TEXT;
  g_autoptr (GPtrArray) spans = NULL;

  if (value == NULL)
    return FALSE;
  if (is_text && rv_row_match_cell (printed, column, value) != NULL)
    return TRUE;

  spans = is_text ? rv_evidence_find (evidence, column, value)
                  : g_ptr_array_ref (printed->cells->pdata[column->index]);
  for (guint i = 0; i < spans->len; i++)
    if (is_text ? rv_printed_row_contains (printed, spans->pdata[i])
                : rv_span_shows (spans->pdata[i], column, value))
      return TRUE;
  return FALSE;
}

/* What the extraction said counts most, so that an agent cannot turn one row into another. */
int
rv_row_match_score (RvEvidence *evidence, const RvRow *row, const RvPrintedRow *printed)
{
  int score = 0;

  for (guint i = 0; i < row->cells->len; i++)
    {
      const RvField *column = row->table->columns->pdata[i];
      const RvValue *cell = row->cells->pdata[i];
      int weight = column == row->table->amount || column->type == RV_TYPE_TEXT ? 3 : 1;
      gboolean changed = cell->source == RV_SOURCE_AGENT && row->source != RV_SOURCE_AGENT;
      g_autofree char *other = NULL;
      g_autofree char *original =
          changed ? rv_reading_of_text (evidence, column, cell->original, &other) : NULL;

      score += 3 * weight * has_value (evidence, printed, column, changed ? original : cell->value);
      score += weight * has_value (evidence, printed, column, cell->value);
    }
  return score;
}

static gboolean
is_exactly (RvEvidence *evidence, const RvRow *row, const RvPrintedRow *printed)
{
  for (guint i = 0; i < row->cells->len; i++)
    {
      const RvValue *cell = row->cells->pdata[i];

      if (cell->source == RV_SOURCE_AGENT ||
          (cell->value != NULL &&
           !has_value (evidence, printed, row->table->columns->pdata[i], cell->value)))
        return FALSE;
    }
  return !printed->is_subtotal &&
         (row->table->amount == NULL || rv_row_get (row, row->table->amount)->value != NULL);
}

static gboolean
pair (RvRowMatch *self, RvRow *row, RvPrintedRow *printed)
{
  if (g_hash_table_contains (self->printed_rows, row) || !g_hash_table_add (self->backing, printed))
    return FALSE;
  return g_hash_table_insert (self->printed_rows, row, printed);
}

/* Nearly all rows are right and in order, which takes one pass. */
static void
pair_in_order (RvRowMatch *self, RvEvidence *evidence, GPtrArray *rows, GPtrArray *printed)
{
  guint next = 0;

  for (guint i = 0, missed = 0; i < rows->len; i++)
    {
      guint end = MIN (next + LOOK_AHEAD + missed + 1, printed->len);

      missed++;

      for (guint j = next; j < end && missed > 0; j++)
        if (is_exactly (evidence, rows->pdata[i], printed->pdata[j]) &&
            pair (self, rows->pdata[i], printed->pdata[j]))
          {
            next = j + 1;
            missed = 0;
          }
      missed = MIN (missed, 50);
    }
}

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  const Pair *left = a;
  const Pair *right = b;

  return left->score != right->score ? right->score - left->score
                                     : left->distance - right->distance;
}

static void
pair_by_likeness (RvRowMatch *self, RvEvidence *evidence, GPtrArray *rows, GPtrArray *printed)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  guint tried = 0;

  for (guint i = 0; i < rows->len && tried < MAX_PAIRS; i++)
    for (guint j = 0;
         j < printed->len && !g_hash_table_contains (self->printed_rows, rows->pdata[i]); j++)
      {
        Pair candidate = { rows->pdata[i], printed->pdata[j], 0, ABS ((int) i - (int) j) };

        if (g_hash_table_contains (self->backing, candidate.printed))
          continue;

        tried++;
        candidate.score = rv_row_match_score (evidence, candidate.row, candidate.printed) -
                          candidate.printed->is_subtotal;
        if (candidate.score >= RV_ROW_MATCH_ENOUGH)
          g_array_append_val (pairs, candidate);
      }

  g_array_sort (pairs, compare_pairs);
  for (guint i = 0; i < pairs->len; i++)
    pair (self, g_array_index (pairs, Pair, i).row, g_array_index (pairs, Pair, i).printed);
}

/* A row misread beyond recognition is still known by its position. */
static void
pair_by_position (RvRowMatch *self, GPtrArray *rows, GPtrArray *printed)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();

  for (guint i = 0; i < printed->len; i++)
    if (((RvPrintedRow *) printed->pdata[i])->is_item)
      g_ptr_array_add (items, printed->pdata[i]);

  for (guint i = 0; items->len == rows->len && i < rows->len; i++)
    if (((RvRow *) rows->pdata[i])->source == RV_SOURCE_EXTRACTION)
      pair (self, rows->pdata[i], items->pdata[i]);
}

void
rv_row_match_init (RvRowMatch *self, const RvDocument *document, RvEvidence *evidence)
{
  *self = (RvRowMatch){ g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL) };

  for (guint i = 0; i < document->klass->tables->len; i++)
    {
      const RvTable *table = document->klass->tables->pdata[i];
      g_autoptr (GPtrArray) rows = rv_document_list_rows (document, table);
      GPtrArray *printed = rv_evidence_get_rows (evidence, table);

      pair_in_order (self, evidence, rows, printed);
      pair_by_likeness (self, evidence, rows, printed);
      pair_by_position (self, rows, printed);
    }
}

void
rv_row_match_clear (RvRowMatch *self)
{
  g_clear_pointer (&self->printed_rows, g_hash_table_unref);
  g_clear_pointer (&self->backing, g_hash_table_unref);
}
