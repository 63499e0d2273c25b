/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "core/rv-expr-private.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define EMPTY ((RvDatum){ RV_DATUM_EMPTY })
#define APPROXIMATELY_TRUE ((RvDatum){ RV_DATUM_TRUTH, { TRUE }, .is_approximate = TRUE })

static RvDatum
truth (gboolean value)
{
  return (RvDatum){ RV_DATUM_TRUTH, { value != FALSE } };
}

static gboolean
is_named (const RvExpr *call, const char *name)
{
  return g_str_equal (call->operation->name, name);
}

/* Texts are compared without regard to case and spacing. */
static int
compare (RvDatum a, RvDatum b)
{
  g_autofree char *left = NULL;
  g_autofree char *right = NULL;

  if (a.kind != RV_DATUM_TEXT)
    return rv_decimal_compare (a.number, b.number);

  left = rv_text_fold (a.text, RV_FOLD_SPACE);
  right = rv_text_fold (b.text, RV_FOLD_SPACE);
  return strcmp (left, right);
}

/* One side can decide "and" and "or" even when the other is not known. */
static RvDatum
apply_logic (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  gboolean deciding = is_named (call, "or") || is_named (call, "any");
  gboolean unknown = n_values == 0;
  gboolean is_approximate = FALSE;

  for (guint i = 0; i < n_values; i++)
    {
      if (values[i].kind == RV_DATUM_EMPTY)
        unknown = TRUE;
      else if (values[i].is_approximate)
        is_approximate = TRUE;
      else if ((values[i].number.units != 0) == deciding)
        return truth (deciding);
    }

  if (is_approximate && (deciding || !unknown))
    return APPROXIMATELY_TRUE;
  return unknown ? EMPTY : truth (!deciding);
}

static RvDatum
apply_not (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  return truth (values[0].number.units == 0);
}

static RvDatum
apply_comparison (const RvExpr *call, const RvDatum *values, guint n_values,
                  const RvContext *context)
{
  int order = compare (values[0], values[1]);

  if (is_named (call, "!="))
    return truth (order != 0);
  return truth (strchr (call->operation->name, order == 0 ? '=' : (order < 0 ? '<' : '>')) != NULL);
}

/* Whether @printed is the multiple of 0.05, or the whole number, that is nearest to an amount
 * @distance away. */
static gboolean
is_cash_rounding (RvDecimal printed, RvDecimal distance)
{
  static const RvDecimal steps[] = { { 5, 2 }, { 1, 0 } };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      RvDecimal n_steps;
      RvDecimal twice;

      if (rv_decimal_divide (printed, steps[i], &n_steps) &&
          rv_decimal_compare (n_steps, rv_decimal_round (n_steps, 0)) == 0 &&
          rv_decimal_add (distance, distance, &twice) && rv_decimal_compare (twice, steps[i]) <= 0)
        return TRUE;
    }
  return FALSE;
}

/* near(sum, printed, tolerance) and rounds_to(sum, printed[, tolerance]) */
static RvDatum
apply_near (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  g_autoptr (GArray) sums =
      rv_expr_list_sums (call->arguments->pdata[0], values[0].number, context);
  RvDecimal printed = values[1].number;
  RvDecimal tolerance = n_values > 2 ? values[2].number : (RvDecimal){ 0 };
  RvDatum result = truth (FALSE);

  for (guint i = 0; i < sums->len; i++)
    {
      RvDecimal distance;

      if (!rv_decimal_add (g_array_index (sums, RvDecimal, i), rv_decimal_negate (printed),
                           &distance))
        return EMPTY;

      distance = rv_decimal_abs (distance);
      if (distance.units == 0)
        return truth (TRUE);
      if (rv_decimal_compare (distance, tolerance) <= 0 ||
          (is_named (call, "rounds_to") && is_cash_rounding (printed, distance)))
        result = APPROXIMATELY_TRUE;
    }
  return result;
}

static RvDatum
apply_optional (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  return values[0].kind != RV_DATUM_EMPTY ? values[0] : (RvDatum){ RV_DATUM_NUMBER };
}

static RvDatum
apply_arithmetic (const RvExpr *call, const RvDatum *values, guint n_values,
                  const RvContext *context)
{
  RvDecimal left = n_values == 2 ? values[0].number : (RvDecimal){ 0 };
  RvDecimal right = values[n_values - 1].number;
  RvDatum result = { call->kind };
  gboolean valid;

  if (is_named (call, "*"))
    valid = rv_decimal_multiply (left, right, &result.number);
  else if (is_named (call, "/"))
    valid = rv_decimal_divide (left, right, &result.number);
  else
    valid = rv_decimal_add (left, is_named (call, "-") ? rv_decimal_negate (right) : right,
                            &result.number);
  return valid ? result : EMPTY;
}

static RvDatum
apply_abs (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  return (RvDatum){ RV_DATUM_NUMBER, rv_decimal_abs (values[0].number) };
}

static RvDatum
apply_round (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  int decimals =
      n_values > 1 ? (int) CLAMP (rv_decimal_round (values[1].number, 0).units, 0, 12) : 2;

  return (RvDatum){ RV_DATUM_NUMBER, rv_decimal_round (values[0].number, decimals) };
}

static RvDatum
apply_default (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  for (guint i = 0; i < n_values; i++)
    if (values[i].kind != RV_DATUM_EMPTY)
      return values[i];
  return EMPTY;
}

static RvDatum
apply_empty (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  return truth (values[0].kind == RV_DATUM_EMPTY);
}

static RvDatum
apply_count (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  RvDatum count = { RV_DATUM_NUMBER };

  for (guint i = 0; i < n_values; i++)
    count.number.units += values[i].kind == RV_DATUM_TRUTH ? values[i].number.units != 0
                                                           : values[i].kind != RV_DATUM_EMPTY;
  return count;
}

/* sum, min and max skip an empty cell, such as that of a heading among the rows. Their result is
 * unknown if there is no value at all, or if they run over documents and one of those lacks the
 * value. */
static RvDatum
apply_fold (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  gboolean is_over_rows = ((const RvExpr *) call->arguments->pdata[0])->each_row != NULL;
  RvDatum result = EMPTY;

  for (guint i = 0; i < n_values; i++)
    {
      if (values[i].kind == RV_DATUM_EMPTY)
        {
          if (!is_over_rows)
            return EMPTY;
        }
      else if (result.kind != RV_DATUM_EMPTY && is_named (call, "sum"))
        {
          if (!rv_decimal_add (result.number, values[i].number, &result.number))
            return EMPTY;
        }
      else if (result.kind == RV_DATUM_EMPTY ||
               (compare (values[i], result) < 0) == is_named (call, "min"))
        {
          result = values[i];
        }
    }
  return result;
}

static RvDatum
apply_contains (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  g_autofree char *text = rv_text_fold (values[0].text, RV_FOLD_SPACE);
  g_autofree char *part = rv_text_fold (values[1].text, RV_FOLD_SPACE);

  return truth (is_named (call, "contains") ? strstr (text, part) != NULL
                                            : g_str_has_prefix (text, part));
}

static RvDatum
apply_valid_iban (const RvExpr *call, const RvDatum *values, guint n_values,
                  const RvContext *context)
{
  return truth (rv_iban_is_valid (values[0].text));
}

static RvDatum
apply_date (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *today = g_date_time_format (now, "%F");

  return rv_datum_read (RV_TYPE_DATE, n_values > 0 ? values[0].text : today);
}

static RvDatum
apply_history (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  gboolean wants_value = is_named (call, "last_exported");
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (RvSlot));
  const RvField *wanted = ((const RvExpr *) call->arguments->pdata[0])->field;
  RvHistoryQuery query = { NULL, keys, wanted, !is_named (call, "seen_before"),
                           context->documents };
  g_autofree char *answer = NULL;

  for (guint i = wants_value; i < n_values; i++)
    {
      RvSlot key;

      if (values[i].kind == RV_DATUM_EMPTY ||
          !rv_expr_find_slot (call->arguments->pdata[i], context, &key))
        return EMPTY;
      query.klass = key.document->klass;
      g_array_append_val (keys, key);
    }

  answer =
      context->history != NULL ? context->history->ask (&query, context->history->user_data) : NULL;
  if (!wants_value)
    return truth (answer != NULL);
  return answer != NULL
             ? rv_datum_read (wanted->type, g_string_chunk_insert (context->texts, answer))
             : EMPTY;
}

static JsonArray *
match_rows (const RvContext *context, const char *catalog, const char *column, const char *value)
{
  const RvHistory *history = context->history;

  return history != NULL && history->match != NULL
             ? history->match (catalog, column, value, history->user_data)
             : NULL;
}

static RvDatum
apply_has_catalog (const RvExpr *call, const RvDatum *values, guint n_values,
                   const RvContext *context)
{
  for (guint i = 1; i < n_values; i++)
    if (match_rows (context, values[0].text, values[i].text, NULL) == NULL)
      return truth (FALSE);
  return truth (TRUE);
}

/* in_catalog(catalog, column, value[, column, value]) and from_catalog(catalog, wanted, column,
 * value) */
static RvDatum
apply_catalog (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  gboolean fetches = is_named (call, "from_catalog");
  JsonArray *rows =
      match_rows (context, values[0].text, values[1 + fetches].text, values[2 + fetches].text);
  const char *column = n_values > 3 ? values[fetches ? 1 : 3].text : NULL;
  g_autofree char *wanted =
      n_values > 4 ? rv_text_fold (values[4].text, RV_FOLD_PUNCTUATION) : NULL;

  if (rows == NULL ||
      (column != NULL && match_rows (context, values[0].text, column, NULL) == NULL))
    return EMPTY;
  if (column == NULL)
    return truth (rv_json_length (rows) > 0);

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      const char *cell = rv_json_string (rv_json_object_at (rows, i), column);
      g_autofree char *folded = rv_text_fold (cell != NULL ? cell : "", RV_FOLD_PUNCTUATION);

      if (fetches && *folded != '\0')
        return rv_datum_read (RV_TYPE_TEXT, g_string_chunk_insert (context->texts, cell));
      if (g_strcmp0 (folded, wanted) == 0)
        return truth (TRUE);
    }
  return fetches ? EMPTY : truth (FALSE);
}

/* An ambiguous spelling, such as 1.234, gives an empty result. */
static RvDatum
apply_number (const RvExpr *call, const RvDatum *values, guint n_values, const RvContext *context)
{
  g_autofree char *other = NULL;
  g_autofree char *number =
      rv_normalize (RV_TYPE_NUMBER, values[0].text, (RvConventions){ 0 }, &other);

  return rv_datum_read (RV_TYPE_NUMBER, other == NULL ? number : NULL);
}

static const RvOperation operations[] = {
  { "or", "bb", 'b', RV_OPERATION_LENIENT, apply_logic },
  { "and", "bb", 'b', RV_OPERATION_LENIENT, apply_logic },
  { "not", "b", 'b', RV_OPERATION_STRICT, apply_not },
  { "==", "xx", 'b', RV_OPERATION_STRICT, apply_comparison },
  { "!=", "xx", 'b', RV_OPERATION_STRICT, apply_comparison },
  { "<", "xx", 'b', RV_OPERATION_STRICT, apply_comparison },
  { "<=", "xx", 'b', RV_OPERATION_STRICT, apply_comparison },
  { ">", "xx", 'b', RV_OPERATION_STRICT, apply_comparison },
  { ">=", "xx", 'b', RV_OPERATION_STRICT, apply_comparison },
  { "+", "nn", 'n', RV_OPERATION_STRICT, apply_arithmetic },
  { "+", "dn", 'd', RV_OPERATION_STRICT, apply_arithmetic },
  { "-", "n", 'n', RV_OPERATION_STRICT, apply_arithmetic },
  { "-", "nn", 'n', RV_OPERATION_STRICT, apply_arithmetic },
  { "-", "dn", 'd', RV_OPERATION_STRICT, apply_arithmetic },
  { "-", "dd", 'n', RV_OPERATION_STRICT, apply_arithmetic },
  { "*", "nn", 'n', RV_OPERATION_STRICT, apply_arithmetic },
  { "/", "nn", 'n', RV_OPERATION_STRICT, apply_arithmetic },
  { "abs", "n", 'n', RV_OPERATION_STRICT, apply_abs },
  { "round", "n", 'n', RV_OPERATION_STRICT, apply_round },
  { "round", "nn", 'n', RV_OPERATION_STRICT, apply_round },
  { "near", "nnn", 'b', RV_OPERATION_STRICT, apply_near },
  { "rounds_to", "nn", 'b', RV_OPERATION_STRICT, apply_near },
  { "rounds_to", "nnn", 'b', RV_OPERATION_STRICT, apply_near },
  { "optional", "n", 'n', RV_OPERATION_LENIENT, apply_optional },
  { "default", "xx+", 'x', RV_OPERATION_LENIENT, apply_default },
  { "empty", "x", 'b', RV_OPERATION_LENIENT, apply_empty },
  { "sum", "n", 'n', RV_OPERATION_AGGREGATE, apply_fold },
  { "min", "x", 'x', RV_OPERATION_AGGREGATE, apply_fold },
  { "min", "xx+", 'x', RV_OPERATION_STRICT, apply_fold },
  { "max", "x", 'x', RV_OPERATION_AGGREGATE, apply_fold },
  { "max", "xx+", 'x', RV_OPERATION_STRICT, apply_fold },
  { "count", "x", 'n', RV_OPERATION_AGGREGATE, apply_count },
  { "all", "b", 'b', RV_OPERATION_AGGREGATE, apply_logic },
  { "any", "b", 'b', RV_OPERATION_AGGREGATE, apply_logic },
  { "contains", "tt", 'b', RV_OPERATION_STRICT, apply_contains },
  { "starts_with", "tt", 'b', RV_OPERATION_STRICT, apply_contains },
  { "valid_iban", "t", 'b', RV_OPERATION_STRICT, apply_valid_iban },
  { "date", "t", 'd', RV_OPERATION_STRICT, apply_date },
  { "today", "", 'd', RV_OPERATION_STRICT, apply_date },
  { "seen_before", "f+", 'b', RV_OPERATION_LENIENT, apply_history },
  { "exported_before", "f+", 'b', RV_OPERATION_LENIENT, apply_history },
  { "last_exported", "ff+", 'x', RV_OPERATION_LENIENT, apply_history },
  { "has_catalog", "tt+", 'b', RV_OPERATION_STRICT, apply_has_catalog },
  { "in_catalog", "ttt", 'b', RV_OPERATION_STRICT, apply_catalog },
  { "in_catalog", "ttttt", 'b', RV_OPERATION_STRICT, apply_catalog },
  { "from_catalog", "tttt", 't', RV_OPERATION_STRICT, apply_catalog },
  { "number", "t", 'n', RV_OPERATION_STRICT, apply_number },
};

const RvOperation *
rv_operations_list (gsize *n_operations)
{
  *n_operations = G_N_ELEMENTS (operations);
  return operations;
}
