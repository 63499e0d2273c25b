/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-values.h"

G_BEGIN_DECLS

/* Replaces the amounts in @anchors by those of a receipt. A till calls many things a total and
 * shortens its labels, so its own arithmetic says more than they do. */
void rv_till_anchors_apply (const RvLabelledText *labelled, GArray *anchors);

G_END_DECLS
