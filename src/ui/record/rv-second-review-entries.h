/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/record/rv-record-pieces.h"

G_BEGIN_DECLS

RvPieceStatus rv_second_review_entries_get_status (RvReviewStatus status);

/* A second review as the entries of an RvEntryList: its status, then each round with its run. */
JsonArray *rv_second_review_entries_list (const RvSecondReview *review);
GtkWidget *rv_second_review_entries_build (JsonObject *entry);

G_END_DECLS
