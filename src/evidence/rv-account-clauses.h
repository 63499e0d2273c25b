/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* What the words around an account say about paying into it. */
typedef enum
{
  RV_ACCOUNT_OPEN,     /* nothing speaks against it */
  RV_ACCOUNT_DOUBTFUL, /* nearby words speak of a debit or a closing, and of no other account */
  RV_ACCOUNT_DEBITED,
  RV_ACCOUNT_CLOSED,
} RvAccountUse;

/* @span shows a value of @field. */
RvAccountUse rv_account_clause_read (RvEvidence *evidence, const RvField *field,
                                     const RvSpan *span);

G_END_DECLS
