/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-values.h"

G_BEGIN_DECLS

/* Anchors the date of a receipt, which a till prints with the time of day more often than with a
 * label, and gives the other dates to no field. */
void rv_till_dates_apply (const RvLabelledText *labelled, GArray *anchors);

/* Whether a time of day stands on the line of @date, or alone over or under it. */
gboolean rv_till_date_has_time (const RvLayout *layout, const RvSpan *date);

G_END_DECLS
