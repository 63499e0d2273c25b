/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* The canonical values that the pages offer for an extraction to put in a field, the likeliest
 * first. The pages must have been read. */
GPtrArray *rv_options_list (RvReview *review, const RvSlot *slot);

/* The values of its type that no label and no row accounts for. None for a text. */
GPtrArray *rv_options_list_unassigned (RvReview *review, const RvSlot *slot);

/* The words by the amounts and dates that nothing accounts for: on the document, and on the last
 * one of its sender that was extracted and exported. */
GStrv rv_options_list_strays (RvReview *review, const RvDocument *document);
GStrv rv_options_recall_strays (RvReview *review, RvDocument *document);

/* The sender that Memory knows, and that the pages show where it was. Nullable. */
char *rv_options_recognize_sender (RvReview *review, const RvDocument *document);

/* What the last exported document of the same sender had in the field. Nullable. */
char *rv_options_recall (RvReview *review, const RvSlot *slot);

/* Whether the pages show @value where Memory has the field. */
gboolean rv_options_is_in_place (RvReview *review, const RvSlot *slot, const char *value);

/* Whether its values are the same on each of a sender's documents, and no label tells whose they
 * are. */
gboolean rv_field_is_of_a_party (const RvField *field);

G_END_DECLS
