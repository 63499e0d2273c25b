/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* The value of @type under the label that takes up @box of @caption. Nullable. */
const RvSpan *rv_value_below_find (const RvLabelledText *labelled, const RvCaption *caption,
                                   RvBox box, RvType type, gboolean weak);

G_END_DECLS
