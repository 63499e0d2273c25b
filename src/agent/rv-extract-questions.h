/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-conversation.h"

G_BEGIN_DECLS

/* The next question of the Extract step, or NULL when none is left. A model that calls tools reads
 * the class, the fields, and then the tables page by page. A guided one only chooses where the
 * labels leave a doubt. The pages must have been read. */
RvQuestion *rv_extract_questions_next (RvReview *review, const RvModel *model, JsonArray *messages);

G_END_DECLS
