/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-spans.h"

G_BEGIN_DECLS

/* What the words around a @date say of it as a day to pay by. @issued is the canonical date of
 * issue. */

/* Whether it is no earlier than @issued, and no later than terms of payment usually allow. */
gboolean rv_payment_terms_are_usual (const char *issued, const RvSpan *date);

/* Whether its line has its number of days from @issued, as in "14 days   18 March". */
gboolean rv_payment_terms_count_to (RvSpans *spans, const char *issued, const RvSpan *date);

/* Whether its line or the next has a later date or a longer term. */
gboolean rv_payment_terms_allow_longer (const RvLayout *layout, RvSpans *spans, const char *issued,
                                        const RvSpan *date);

/* Whether they have a small rate as well, so that it is the last day for a discount. */
gboolean rv_payment_terms_grant_discount (const RvLayout *layout, RvSpans *spans,
                                          const char *issued, const RvSpan *date);

G_END_DECLS
