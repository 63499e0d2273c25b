/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-assistant.h"
#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* A conversation with the Assistant. Each answer is worked out on a thread with its own database
 * connection.
 *
 * Signals:
 *   "writing" (const char *text): the text so far of the turn that the model is writing
 *   "answered" (JsonObject *answer, const GError *error): one of the two is NULL */
#define RV_TYPE_ASSISTANT_CHAT (rv_assistant_chat_get_type ())
G_DECLARE_FINAL_TYPE (RvAssistantChat, rv_assistant_chat, RV, ASSISTANT_CHAT, GObject)

RvAssistantChat *rv_assistant_chat_new (RvWorkspace *workspace);

/* It must not be called while the chat is busy. */
void rv_assistant_chat_ask (RvAssistantChat *self, const char *question);
gboolean rv_assistant_chat_is_busy (RvAssistantChat *self);
void rv_assistant_chat_stop (RvAssistantChat *self);

G_END_DECLS
