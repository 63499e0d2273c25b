/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-values.h"

G_BEGIN_DECLS

/* A document's number and date often stand with its title, as in "Invoice no. 12 / 4 March 2026".
 * This ranks the @anchors of the number by that, and adds one for such a date. */
void rv_title_anchors_apply (const RvLabelledText *labelled, GArray *anchors);

G_END_DECLS
