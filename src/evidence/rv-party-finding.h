/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-spans.h"

G_BEGIN_DECLS

/* Whose a name, a tax id or an account is, and where that shows. */

typedef enum
{
  RV_BELONGING_UNKNOWN,
  RV_BELONGING_OWN,
  RV_BELONGING_ANOTHERS,
  RV_BELONGING_CUT_OFF, /* it is only a part of the party's name */
  RV_BELONGING_DEBITED, /* the account is the payer's */
  RV_BELONGING_CLOSED,
  RV_BELONGING_LIKELY, /* too few signs to choose it, but all are for it */
} RvBelonging;

typedef struct
{
  RvBelonging belonging;
  const RvSpan *span; /* where that shows; NULL if it is unknown */
} RvPartyFinding;

G_END_DECLS
