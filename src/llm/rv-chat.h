/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-refusal.h"

G_BEGIN_DECLS

/* The Chat Completions wire format. Nothing here does I/O. */

#define RV_CHAT_PATH "/chat/completions"

/* Where a server departs from the request that most of them take. */
typedef enum
{
  RV_CHAT_QUIRK_COMPLETION_TOKENS = 1 << 0,
  RV_CHAT_QUIRK_NO_STREAM_OPTIONS = 1 << 1,
  RV_CHAT_QUIRK_NO_REASONING_EFFORT = 1 << 2,
  RV_CHAT_QUIRK_NO_REASONING_BACK = 1 << 3,
} RvChatQuirks;

GBytes *rv_chat_write_request (const char *model_id, const RvRequest *request, RvChatQuirks quirks);
gboolean rv_chat_learn_quirk (RvChatQuirks *quirks, const RvRefusal *refusal);

/* Puts a reply together from the events of a stream, or from one whole body. */
typedef struct _RvChatReader RvChatReader;

RvChatReader *rv_chat_reader_new (void);
void rv_chat_reader_free (RvChatReader *self);
void rv_chat_reader_add (RvChatReader *self, JsonObject *chunk);
gboolean rv_chat_reader_has_begun (RvChatReader *self);
gboolean rv_chat_reader_has_ended (RvChatReader *self);
gboolean rv_chat_reader_has_failed (RvChatReader *self);
gboolean rv_chat_reader_was_filtered (RvChatReader *self);
RvReply *rv_chat_reader_peek (RvChatReader *self);
RvReply *rv_chat_reader_finish (RvChatReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvChatReader, rv_chat_reader_free)

G_END_DECLS
