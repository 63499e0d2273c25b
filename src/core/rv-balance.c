/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-balance.h"

#include "core/rv-expr-private.h"

static gboolean
is_call (const RvExpr *expr, const char *name)
{
  return expr->operation != NULL && g_str_equal (expr->operation->name, name);
}

static gboolean
sums (const RvExpr *expr, const RvField *column)
{
  if (is_call (expr, "sum"))
    return ((RvExpr *) expr->arguments->pdata[0])->field == column;

  for (guint i = 0; expr->operation != NULL && i < expr->arguments->len; i++)
    if (sums (expr->arguments->pdata[i], column))
      return TRUE;
  return FALSE;
}

static void
compare_sides (RvBalance *self, const RvRule *rule, const RvExpr *with_rows, const RvExpr *other,
               const RvContext *context)
{
  RvDatum rows = rv_expr_evaluate (with_rows, context);
  RvDatum target = rv_expr_evaluate (other, context);
  g_autoptr (GArray) amounts = NULL;

  if (rows.kind != RV_DATUM_NUMBER || target.kind != RV_DATUM_NUMBER)
    return;

  amounts = rv_expr_list_sums (with_rows, rows.number, context);
  for (guint i = 0; i < amounts->len; i++)
    {
      RvDecimal excess;

      if (rv_decimal_add (g_array_index (amounts, RvDecimal, i), rv_decimal_negate (target.number),
                          &excess) &&
          (self->rule == NULL ||
           rv_decimal_compare (rv_decimal_abs (excess), rv_decimal_abs (self->excess)) < 0))
        {
          self->rule = rule;
          self->excess = excess;
        }
    }
}

static void
weigh (RvBalance *self, const RvRule *rule, const RvExpr *expr, const RvField *column,
       const RvContext *context)
{
  for (guint i = 0; is_call (expr, "or") && i < expr->arguments->len; i++)
    weigh (self, rule, expr->arguments->pdata[i], column, context);

  for (guint i = 0; rv_expr_equates_numbers (expr) && i < 2; i++)
    if (sums (expr->arguments->pdata[i], column))
      compare_sides (self, rule, expr->arguments->pdata[i], expr->arguments->pdata[1 - i], context);
}

RvBalance
rv_balance_read (const RvConfig *config, GPtrArray *documents, RvDocument *document,
                 const RvTable *table)
{
  g_autoptr (GPtrArray) rows = rv_document_list_rows (document, table);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (64);
  RvContext context = { documents, document, .texts = texts };
  RvBalance self = { .is_complete = TRUE };

  for (guint i = 0; i < rows->len; i++)
    {
      RvDatum amount =
          rv_datum_read (table->amount->type, rv_row_get (rows->pdata[i], table->amount)->value);

      self.is_complete &=
          amount.kind == RV_DATUM_NUMBER && rv_decimal_add (self.sum, amount.number, &self.sum);
    }

  for (guint i = 0; self.rule == NULL && i < config->rules->len; i++)
    {
      const RvRule *rule = config->rules->pdata[i];

      if (rule->klass == document->klass)
        weigh (&self, rule, rule->condition, table->amount, &context);
    }

  self.is_tolerated = self.rule != NULL && self.excess.units != 0 &&
                      rv_expr_evaluate (self.rule->condition, &context).is_approximate;
  return self;
}
