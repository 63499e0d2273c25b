/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* A stored conversation belongs to no API. Each entry has a "role" and "text"; besides,
 *
 *   "user"       may have "png", in base64
 *   "assistant"  has "message", as the server wants it back
 *   "tool"       has "call", the id that it answers
 */

gboolean rv_message_has_role (JsonObject *message, const char *role);

G_END_DECLS
