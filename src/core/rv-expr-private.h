/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-expr.h"

G_BEGIN_DECLS

/* An operator or a function. In a signature, b, n, d and t stand for a boolean, a number, a date
 * and a text. x is any kind, but the same one throughout; f is a field of the document; and a final
 * + allows more arguments like the last. */
typedef struct
{
  const char *name;
  const char *arguments;
  char result;
  enum
  {
    RV_OPERATION_STRICT,    /* its result is empty if any argument is */
    RV_OPERATION_LENIENT,   /* deals with empty arguments itself */
    RV_OPERATION_AGGREGATE, /* gets its argument's value for each row or document */
  } style;
  RvDatum (*apply) (const RvExpr *call, const RvDatum *values, guint n_values,
                    const RvContext *context);
} RvOperation;

struct _RvExpr
{
  RvDatumKind kind;
  const RvOperation *operation; /* nullable */
  GPtrArray *arguments;
  const RvField *field; /* nullable */
  RvDatum constant;
  char *text;
  int n_loops; /* how deeply aggregates are nested in it */

  /* An expression may have a value for each document of a class, each row of a table, or both. */
  const RvClass *each_document;
  const RvTable *each_row;
};

const RvOperation *rv_operations_list (gsize *n_operations);
gboolean rv_expr_find_slot (const RvExpr *self, const RvContext *context, RvSlot *slot);

/* Whether @self is a call of ==, near() or rounds_to() on numbers. */
gboolean rv_expr_equates_numbers (const RvExpr *self);

/* The RvDecimal that the sum @self can come to, as each optional() term counts or not. @whole is
 * its value with all of them. */
GArray *rv_expr_list_sums (const RvExpr *self, RvDecimal whole, const RvContext *context);
RvDatum rv_datum_read (RvType type, const char *value);

G_END_DECLS
