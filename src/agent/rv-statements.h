/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"

G_BEGIN_DECLS

/* What an agent's prose says that it did, in the languages of the invoice template. Reading prose
 * by patterns misses things, so it leans towards finding no statement where there is doubt. */

typedef enum
{
  RV_STATEMENT_NONE,
  RV_STATEMENT_CHANGED,
  RV_STATEMENT_HAS_VALUE, /* that a field now has a value */
  RV_STATEMENT_ADDED_ROW,
  RV_STATEMENT_DELETED_ROW,
  RV_STATEMENT_SETTLED,     /* some issue */
  RV_STATEMENT_SETTLED_ALL, /* or that none is left */
} RvStatementKind;

/* One clause of the text. */
typedef struct
{
  char *clause;
  RvStatementKind kind;
  gboolean hedged; /* its sentence denies something, or speaks of an attempt, a wish or a fault */
  const RvField *subject; /* nullable: the only field that it names */
  GPtrArray *objects;     /* the RvField that it says were changed */
  gboolean one_of;        /* it said "it", which is one of them */
  char *value;            /* nullable: what follows "to" */
} RvStatement;

/* An array of RvStatement. */
GArray *rv_statements_read (const char *text, const RvTransaction *transaction);

G_END_DECLS
