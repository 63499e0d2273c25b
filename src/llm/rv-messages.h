/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* A stored conversation belongs to no API. Each entry has a "role" and "text"; besides,
 *
 *   "user"       may have "png", in base64
 *   "assistant"  has "calls", each with "id", "name" and "arguments"; and "message", as a server
 *                of its "api" wants it back
 *   "tool"       has "call", the id that it answers
 */

gboolean rv_messages_entry_has_role (JsonObject *message, const char *role);

typedef enum
{
  RV_TURN_USER,
  RV_TURN_REPLY,
  RV_TURN_RESULT,
} RvTurnKind;

/* An entry of a conversation, prepared for one model. It borrows from the conversation. */
typedef struct
{
  RvTurnKind kind;
  const char *text;    /* never NULL */
  const char *png;     /* nullable; a result has the image that was added right after it */
  const char *caption; /* of a result's image */
  JsonObject *message; /* of a reply; NULL if it came through another API */
  JsonArray *calls;    /* of such a reply, with ids that every API takes */
  char *call;          /* the id that a result answers */
} RvTurn;

GArray *rv_messages_get_turns (JsonArray *messages, const RvModel *model);

G_END_DECLS
