/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-anchors.h"

G_BEGIN_DECLS

/* The currency in which a document's amounts are. */
typedef struct
{
  char code[4];               /* empty if the pages do not settle it */
  const RvSpan *span;         /* where they show it */
  gboolean is_only_mentioned; /* it stands at no amount and by no label */
} RvCurrency;

/* It is the currency at the total, or else the only one. A sign that several currencies share, such
 * as "$", is the one of those that the page spells out, or else that of the issuer's country.
 * @issuer_phrases may be empty. */
RvCurrency rv_currency_find (const RvClass *klass, const RvLayout *layout, RvSpans *spans,
                             const RvAnchors *anchors, GPtrArray *issuer_phrases);

/* The currency that is a part of @amount, or stands alone beside it. Nullable. */
const RvSpan *rv_currency_find_at (RvSpans *spans, const RvSpan *amount);

/* Whether the sign or code @span can mean the currency @code. */
gboolean rv_currency_can_be (const RvSpan *span, const char *code);

G_END_DECLS
