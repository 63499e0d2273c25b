/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* What an agent is told of a transaction, whose pages must have been read. The app does the
 * finding, so that a small model has only to judge. */
char *rv_brief_write (RvReview *review, const char *lessons);

/* These write single parts of such a text. @places is an array of RvPlace. */
void rv_brief_write_step (GString *text, const RvStep *step);
void rv_brief_write_document (GString *text, const RvDocument *document);
void rv_brief_quote_around (GString *text, RvReview *review, const RvDocument *document,
                            GArray *places);
void rv_brief_quote_line (GString *text, const RvLine *line);
GBytes *rv_brief_draw_page (RvReview *review, const RvDocument *document, int page, GError **error);
GBytes *rv_brief_draw_place (RvReview *review, const RvDocument *document, RvPlace place,
                             GError **error);

G_END_DECLS
