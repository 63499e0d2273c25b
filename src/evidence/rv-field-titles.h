/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labels.h"

G_BEGIN_DECLS

/* Adds the title of each field as a label, with the other ways in which pages word it. "Order
 * number" is also "Order #", and "Hire start" is the first date of a "Hire period". */
void rv_field_titles_add_labels (const RvWording *wording, RvLabels *labels);

/* The part of a period that the title of a date calls it. */
RvPeriodPart rv_field_titles_get_period (const RvField *field);

G_END_DECLS
