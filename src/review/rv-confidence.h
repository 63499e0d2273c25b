/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* Gives each value that the Extract step put in a document the confidence that the evidence
 * warrants, notes what may have been missed, and checks the transaction. */
gboolean rv_confidence_weigh (RvReview *review, GError **error);

G_END_DECLS
