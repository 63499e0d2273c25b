/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* Lessons as a model reads them. */

/* The overview and the lines of the transaction's step, by topic. If they take more than
 * @max_bytes, those that fit the issues best are given, and @note says so for the run's record. */
gboolean rv_lesson_digest_write (GString *text, RvReview *review, gsize max_bytes, char **note,
                                 GError **error);

/* Those that share the most words with @text. */
JsonArray *rv_lesson_digest_find_best (JsonArray *lessons, const char *text, guint limit);

void rv_lesson_digest_write_lines (GString *text, JsonArray *lessons);
char *rv_lesson_describe (JsonObject *lesson);

G_END_DECLS
