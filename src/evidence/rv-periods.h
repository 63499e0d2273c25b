/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* A period is two dates with a dash or a word such as "to" between them. */

/* The last day of the period that starts with the date @span. NULL if it starts none. */
const RvSpan *rv_period_find_end (const RvLayout *layout, RvSpans *spans, const RvSpan *span);

/* Which part of a period the date @span is. For its end, @start gets the first day. */
RvPeriodPart rv_period_get_part (const RvLayout *layout, RvSpans *spans, const RvSpan *span,
                                 const RvSpan **start);

G_END_DECLS
