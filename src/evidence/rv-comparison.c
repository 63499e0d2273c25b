/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-comparison.h"

RvComparison *
rv_comparison_new (RvDocument *document, RvEvidence *evidence)
{
  RvComparison *self = g_new0 (RvComparison, 1);

  self->document = document;
  self->evidence = evidence;
  rv_row_match_init (&self->rows, document, evidence);
  return self;
}

void
rv_comparison_free (RvComparison *self)
{
  rv_row_match_clear (&self->rows);
  g_free (self);
}

const RvPrintedRow *
rv_comparison_get_printed (const RvComparison *self, const RvRow *row)
{
  return g_hash_table_lookup (self->rows.printed_rows, row);
}

gboolean
rv_comparison_is_backing (const RvComparison *self, const RvPrintedRow *printed)
{
  return g_hash_table_contains (self->rows.backing, printed);
}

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

gboolean
rv_comparison_has_stand_in (const RvComparison *self, const RvSlot *slot)
{
  GPtrArray *anchors = slot->row == NULL
                           ? rv_anchors_get (rv_evidence_get_anchors (self->evidence), slot->field)
                           : NULL;

  return anchors != NULL && anchors->len > 0 &&
         ((RvAnchor *) anchors->pdata[0])->field != slot->field;
}

gboolean
rv_comparison_is_assigned (const RvComparison *self, const RvSpan *span, const RvField *except)
{
  gboolean assigned =
      rv_anchors_find_owner (rv_evidence_get_anchors (self->evidence), span, except) != NULL;
  GHashTableIter iter;
  gpointer row;

  g_hash_table_iter_init (&iter, self->rows.backing);
  while (!assigned && g_hash_table_iter_next (&iter, &row, NULL))
    assigned = ((RvPrintedRow *) row)->line == span->phrase->line;
  return assigned;
}
