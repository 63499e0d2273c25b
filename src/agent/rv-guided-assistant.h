/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-conversation.h"

G_BEGIN_DECLS

/* The Assistant on a guided model, as closed questions: what to do next, to which setting, with
 * what value, and at last the answer, which is the text of the last turn. */

typedef struct
{
  const char *question;
  const char *earlier; /* nullable: the exchange before it */
  const RvConfig *draft;
  JsonArray *lessons; /* of all steps */
} RvAssistantTask;

/* The conversation's guide_data is an RvAssistantTask. */
RvQuestion *rv_guided_assistant_next_question (const RvConversation *conversation, GError **error);

G_END_DECLS
