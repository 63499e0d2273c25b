/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decimal.h"
#include "core/rv-document.h"

G_BEGIN_DECLS

/* A parsed expression of the rule language, which docs/rules.md describes. */
typedef struct _RvExpr RvExpr;

typedef enum
{
  RV_DATUM_EMPTY, /* not known, because a value is empty */
  RV_DATUM_TRUTH,
  RV_DATUM_NUMBER,
  RV_DATUM_DATE,
  RV_DATUM_TEXT,
} RvDatumKind;

typedef struct
{
  RvDatumKind kind;
  RvDecimal number;        /* also a boolean as 0 or 1, or a date's day number */
  const char *text;        /* owned by the expression, the document or the context */
  gboolean is_approximate; /* it is true only because a difference was put down to rounding */
} RvDatum;

/* The names that an expression may use. */
typedef struct
{
  GPtrArray *classes;
  const RvClass *klass; /* NULL for the whole transaction */
  JsonObject *constants;
} RvScope;

/* A question to the project's other transactions. */
typedef struct
{
  const RvClass *klass;
  GArray *keys;          /* of RvSlot: the values that a document must share */
  const RvField *wanted; /* the field whose newest value is the answer */
  gboolean exported_only;
  GPtrArray *documents; /* nullable: those of the transaction that asks */
} RvHistoryQuery;

typedef struct
{
  char *(*ask) (const RvHistoryQuery *query, gpointer user_data);
  gpointer user_data;

  /* Nullable. Returns the cells of the catalog rows whose @column matches @value, the best first,
   * or those of any one row if @value is NULL. Returns NULL if there is no such catalog or column.
   * The caller does not own the array. */
  JsonArray *(*match) (const char *catalog, const char *column, const char *value,
                       gpointer user_data);
} RvHistory;

typedef struct
{
  GPtrArray *documents;
  RvDocument *document;     /* nullable */
  RvRow *row;               /* nullable */
  const RvHistory *history; /* nullable */
  GArray *slots;            /* nullable; collects an RvSlot for each value that was read */
  GStringChunk *texts;
} RvContext;

RvExpr *rv_expr_parse (const char *source, const RvScope *scope, GError **error);

/* Returns the position, from 1, that an error message of rv_expr_parse() points at, or 0 for any
 * other message. */
int rv_expr_read_fault_position (const char *message);

void rv_expr_free (RvExpr *self);
RvDatumKind rv_expr_get_kind (const RvExpr *self);

/* Whether the expression is an equation between numbers, exact or not, or several of them joined by
 * "or". */
gboolean rv_expr_is_equation (const RvExpr *self);
GArray *rv_expr_list_contexts (const RvExpr *self, const RvContext *context);
RvDatum rv_expr_evaluate (const RvExpr *self, const RvContext *context);
RvMessage *rv_datum_to_message (RvDatum self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvExpr, rv_expr_free)

G_END_DECLS
