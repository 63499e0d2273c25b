/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* Builds an RvReply, and checks its tool calls. */

RvReply *rv_reply_new (void);
void rv_reply_set_words (RvReply *self, const char *content, const char *reasoning);
const RvCall *rv_reply_add_call (RvReply *self, const char *id, const char *name,
                                 const char *arguments);
gboolean rv_reply_has_call_in_text (const RvReply *self, JsonArray *tools);
void rv_reply_mask (RvReply *self, const char *secret);
void rv_reply_set_fault (RvReply *self, RvReplyFault fault);

JsonNode *rv_parse_server_json (const char *text, gssize length);
const char *rv_arguments_or_none (const char *text);
gboolean rv_arguments_are_whole (const char *text);

G_END_DECLS
