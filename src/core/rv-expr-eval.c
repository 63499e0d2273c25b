/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-expr-private.h"

#define MAX_SUMS 256 /* which eight optional terms give */

RvDatum
rv_datum_read (RvType type, const char *value)
{
  RvDatum datum = { RV_DATUM_EMPTY };

  if (value == NULL)
    return datum;

  if (rv_type_is_numeric (type))
    {
      if (rv_decimal_parse (value, &datum.number))
        datum.kind = RV_DATUM_NUMBER;
    }
  else if (type == RV_TYPE_DATE)
    {
      g_autofree char *midnight = g_strconcat (value, "T00:00:00Z", NULL);
      g_autoptr (GDateTime) date = g_date_time_new_from_iso8601 (midnight, NULL);

      if (date != NULL)
        datum =
            (RvDatum){ RV_DATUM_DATE,
                       { g_date_time_to_unix (date) / (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND) } };
    }
  else
    {
      datum = (RvDatum){ RV_DATUM_TEXT, .text = value };
    }
  return datum;
}

static char *
format_day (RvDecimal day)
{
  gint64 days = (gint64) CLAMP (rv_decimal_round (day, 0).units, -500000, 500000);
  g_autoptr (GDateTime) date =
      g_date_time_new_from_unix_utc (days * (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND));

  return g_date_time_format (date, "%F");
}

RvMessage *
rv_datum_to_message (RvDatum self)
{
  g_autofree char *text = NULL;

  switch (self.kind)
    {
    case RV_DATUM_TRUTH:
      return rv_message_new (self.number.units != 0 ? RV_MESSAGE_YES : RV_MESSAGE_NO);
    case RV_DATUM_NUMBER:
      text = rv_decimal_format (self.number, MIN (self.number.scale, 2));
      return rv_message_new (
          RV_MESSAGE_JOINED,
          RV_ARG_VALUE (self.number.scale >= 2 ? RV_TYPE_AMOUNT : RV_TYPE_NUMBER, text));
    case RV_DATUM_DATE:
      text = format_day (self.number);
      return rv_message_new (RV_MESSAGE_JOINED, RV_ARG_VALUE (RV_TYPE_DATE, text));
    case RV_DATUM_TEXT:
      return rv_message_new_text (self.text);
    case RV_DATUM_EMPTY:
    default:
      return rv_message_new (RV_MESSAGE_EMPTY);
    }
}

/* Returns the current document if it has @klass or @klass is NULL. Otherwise returns the
 * transaction's only document of @klass, or NULL if there are none or several. */
static RvDocument *
find_document (const RvContext *context, const RvClass *klass)
{
  RvDocument *found = NULL;

  if (klass == NULL || (context->document != NULL && context->document->klass == klass))
    return context->document;

  for (guint i = 0; i < context->documents->len; i++)
    {
      RvDocument *document = context->documents->pdata[i];

      if (document->klass == klass && found != NULL)
        return NULL;
      if (document->klass == klass)
        found = document;
    }
  return found;
}

gboolean
rv_expr_find_slot (const RvExpr *self, const RvContext *context, RvSlot *slot)
{
  *slot = (RvSlot){ find_document (context, self->each_document), self->field };

  if (slot->document == NULL)
    return FALSE;

  if (self->each_row == NULL)
    slot->value = rv_document_get (slot->document, self->field);
  else if (context->row != NULL && context->row->table == self->each_row)
    {
      slot->row = context->row;
      slot->value = rv_row_get (slot->row, self->field);
    }
  return slot->value != NULL;
}

static void
add_contexts (GArray *contexts, const RvExpr *self, RvContext context)
{
  if (self->each_row == NULL)
    {
      g_array_append_val (contexts, context);
      return;
    }

  for (guint i = 0; i < context.document->rows->len; i++)
    {
      context.row = context.document->rows->pdata[i];
      if (context.row->table == self->each_row)
        g_array_append_val (contexts, context);
    }
}

/* An RvContext for each document or row that @self has a value for. */
GArray *
rv_expr_list_contexts (const RvExpr *self, const RvContext *context)
{
  GArray *contexts = g_array_new (FALSE, FALSE, sizeof (RvContext));

  if (self->each_document == NULL)
    add_contexts (contexts, self, *context);

  for (guint i = 0; i < context->documents->len; i++)
    {
      RvContext inner = *context;

      inner.document = context->documents->pdata[i];
      inner.row = NULL;
      if (inner.document->klass == self->each_document)
        add_contexts (contexts, self, inner);
    }
  return contexts;
}

static void
add_value (GArray *values, const RvExpr *expr, const RvContext *context)
{
  RvDatum value = rv_expr_evaluate (expr, context);

  g_array_append_val (values, value);
}

static RvDatum
evaluate_call (const RvExpr *self, const RvContext *context)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (RvDatum));

  if (self->operation->style == RV_OPERATION_AGGREGATE)
    {
      g_autoptr (GArray) contexts = rv_expr_list_contexts (self->arguments->pdata[0], context);

      for (guint i = 0; i < contexts->len; i++)
        add_value (values, self->arguments->pdata[0], &g_array_index (contexts, RvContext, i));
    }
  else
    {
      for (guint i = 0; i < self->arguments->len; i++)
        add_value (values, self->arguments->pdata[i], context);
    }

  for (guint i = 0; self->operation->style == RV_OPERATION_STRICT && i < values->len; i++)
    if (g_array_index (values, RvDatum, i).kind == RV_DATUM_EMPTY)
      return (RvDatum){ RV_DATUM_EMPTY };

  return self->operation->apply (self, (const RvDatum *) (gpointer) values->data, values->len,
                                 context);
}

RvDatum
rv_expr_evaluate (const RvExpr *self, const RvContext *context)
{
  RvSlot slot;

  if (self->operation != NULL)
    return evaluate_call (self, context);
  if (self->field == NULL)
    return self->constant;
  if (!rv_expr_find_slot (self, context, &slot))
    return (RvDatum){ RV_DATUM_EMPTY };

  if (context->slots != NULL && slot.value->text != NULL)
    g_array_append_val (context->slots, slot);
  return rv_datum_read (self->field->type, slot.value->value);
}

static const char *
get_operation_name (const RvExpr *self)
{
  return self->operation != NULL ? self->operation->name : "";
}

gboolean
rv_expr_equates_numbers (const RvExpr *self)
{
  static const char *const names[] = { "==", "near", "rounds_to", NULL };

  return g_strv_contains (names, get_operation_name (self)) &&
         ((const RvExpr *) self->arguments->pdata[0])->kind == RV_DATUM_NUMBER;
}

gboolean
rv_expr_is_equation (const RvExpr *self)
{
  if (g_str_equal (get_operation_name (self), "or"))
    return rv_expr_is_equation (self->arguments->pdata[0]) &&
           rv_expr_is_equation (self->arguments->pdata[1]);
  return rv_expr_equates_numbers (self);
}

/* For each optional term of @self, adds the sums so far once more without that term. */
static void
leave_out_terms (GArray *sums, const RvExpr *self, gboolean is_subtracted, const RvContext *context)
{
  const char *name = get_operation_name (self);

  if (g_str_equal (name, "+") || g_str_equal (name, "-"))
    {
      for (guint i = 0; i < self->arguments->len; i++)
        leave_out_terms (sums, self->arguments->pdata[i],
                         is_subtracted != (*name == '-' && i == self->arguments->len - 1), context);
    }
  else if (g_str_equal (name, "optional") && sums->len < MAX_SUMS)
    {
      RvDecimal term = rv_expr_evaluate (self, context).number;
      guint n_sums = term.units != 0 ? sums->len : 0;

      for (guint i = 0; i < n_sums; i++)
        {
          RvDecimal without;

          if (rv_decimal_add (g_array_index (sums, RvDecimal, i),
                              is_subtracted ? term : rv_decimal_negate (term), &without))
            g_array_append_val (sums, without);
        }
    }
}

GArray *
rv_expr_list_sums (const RvExpr *self, RvDecimal whole, const RvContext *context)
{
  GArray *sums = g_array_new (FALSE, FALSE, sizeof (RvDecimal));

  g_array_append_val (sums, whole);
  leave_out_terms (sums, self, FALSE, context);
  return sums;
}
