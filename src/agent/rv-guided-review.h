/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-conversation.h"

G_BEGIN_DECLS

/* The review as a series of closed questions: one for each value or row in doubt, then the
 * decision and its comment. It keeps no state but the run's messages, so a run can be taken up
 * again. */
RvQuestion *rv_guided_review_next_question (const RvConversation *conversation, GError **error);

G_END_DECLS
