/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"

G_BEGIN_DECLS

/* What an agent's prose says that it did, in the languages of the invoice template. Reading prose
 * by patterns misses things, so it leans towards finding no claim where there is doubt. */

typedef enum
{
  RV_CLAIM_NONE,
  RV_CLAIM_CHANGED,
  RV_CLAIM_HOLDS, /* that a field now has a value */
  RV_CLAIM_ADDED_ROW,
  RV_CLAIM_DELETED_ROW,
  RV_CLAIM_SETTLED,     /* some issue */
  RV_CLAIM_SETTLED_ALL, /* or that none is left */
} RvClaimKind;

/* One clause of the text. */
typedef struct
{
  char *clause;
  RvClaimKind kind;
  gboolean hedged; /* its sentence denies something, or speaks of an attempt, a wish or a fault */
  const RvField *subject; /* nullable: the only field that it names */
  GPtrArray *objects;     /* the RvField that it says were changed */
  gboolean one_of;        /* it said "it", which is one of them */
  char *value;            /* nullable: what follows "to" */
} RvClaim;

/* An array of RvClaim. */
GArray *rv_claims_read (const char *text, const RvTransaction *transaction);

G_END_DECLS
