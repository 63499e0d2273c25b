/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-row-proof.h"

RvMessage *
rv_row_proof_doubt_insertion (const RvComparison *comparison, const RvRow *row)
{
  const RvPrintedRow *printed = rv_comparison_get_printed (comparison, row);

  if (printed == NULL || printed->is_subtotal)
    return rv_message_new (RV_MESSAGE_DOUBT_NO_SUCH_ROW);
  return row->table->amount != NULL && rv_row_get (row, row->table->amount)->value == NULL
             ? rv_message_new (RV_MESSAGE_DOUBT_NO_AMOUNT)
             : NULL;
}

static gboolean
has_duplicate (const RvDocument *document, const RvRow *row)
{
  g_autofree char *text = rv_row_describe (row);

  for (guint i = 0; i < document->rows->len; i++)
    {
      g_autofree char *other = rv_row_describe (document->rows->pdata[i]);

      if (g_str_equal (text, other))
        return TRUE;
    }
  return FALSE;
}

/* For pages on which no table was found: whether they print the cells of @row more often than the
 * remaining rows account for. */
static gboolean
has_place_to_spare (const RvComparison *comparison, const RvRow *row)
{
  gboolean duplicate = has_duplicate (comparison->document, row);

  for (guint i = 0; i < row->cells->len; i++)
    {
      const RvField *column = row->table->columns->pdata[i];
      const RvValue *cell = row->cells->pdata[i];
      g_autoptr (GPtrArray) shown =
          cell->value != NULL ? rv_evidence_find (comparison->evidence, column, cell->value)
                              : g_ptr_array_new ();

      if (duplicate && column->type == RV_TYPE_TEXT && shown->len == 1)
        return FALSE;
      if (!duplicate && shown->len > 0 &&
          (column->type == RV_TYPE_TEXT || column == row->table->amount))
        return TRUE;
    }
  return duplicate;
}

RvMessage *
rv_row_proof_doubt_deletion (const RvAssessment *assessment, const RvComparison *comparison,
                             const RvRow *row)
{
  GPtrArray *printed = rv_evidence_get_rows (comparison->evidence, row->table);
  gboolean accounted_for = FALSE;

  for (guint i = 0; i < printed->len; i++)
    {
      const RvPrintedRow *candidate = printed->pdata[i];
      gboolean alike =
          rv_row_match_score (comparison->evidence, row, candidate) >= RV_ROW_MATCH_ENOUGH;

      if (!candidate->is_subtotal && !rv_comparison_is_backing (comparison, candidate) &&
          (alike || candidate->is_item))
        return rv_message_new (RV_MESSAGE_DOUBT_ROW_IS_PRINTED);
      accounted_for |= alike && (candidate->is_subtotal ||
                                 rv_row_match_score (comparison->evidence, row, candidate) >
                                     2 * RV_ROW_MATCH_ENOUGH);
    }

  /* It may also be a total that was taken for a row. */
  for (guint i = 0; row->table->amount != NULL && i < comparison->document->fields->len; i++)
    {
      const RvValue *value = comparison->document->fields->pdata[i];

      accounted_for |= printed->len > 0 &&
                       rv_assessment_get (assessment, value)->placement.anchored &&
                       g_strcmp0 (value->value, rv_row_get (row, row->table->amount)->value) == 0;
    }
  return !accounted_for && has_place_to_spare (comparison, row)
             ? rv_message_new (RV_MESSAGE_DOUBT_ROW_IS_PRINTED)
             : NULL;
}
