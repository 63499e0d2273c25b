/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-json.h"

#include <libsoup/soup.h>

G_BEGIN_DECLS

/* The server's side of an API, written apart from the client's. */

typedef struct
{
  JsonArray *calls;
  const char *text;
  const char *reasoning;
  guint turn;
  guint input_tokens;
  guint thinking_tokens;
} RvScriptReply;

typedef struct
{
  const char *path;

  /* Returns what a real server would refuse, or NULL. */
  const char *(*check) (JsonObject *request, SoupMessageHeaders *headers);

  /* @start gets the events up to the end of the text, and @end the rest. */
  void (*write) (const RvScriptReply *reply, JsonObject *request, GString *start, GString *end);

  /* Nullable: the body with which the service refuses a request that others take, or NULL. */
  char *(*refuse) (JsonObject *request, guint *status);
} RvScriptApi;

extern const RvScriptApi rv_script_chat;
extern const RvScriptApi rv_script_responses;
extern const RvScriptApi rv_script_anthropic;

/* Chat Completions as one service speaks it. */
extern const RvScriptApi rv_script_mistral;
extern const RvScriptApi rv_script_gemini;

const char *rv_script_check_chat (JsonObject *request, SoupMessageHeaders *headers);

const RvScriptApi *rv_script_api_find (const char *path);

gboolean rv_script_is (JsonObject *object, const char *member, const char *value);
gboolean rv_script_has_only (JsonObject *object, const char *members);
gboolean rv_script_is_name (const char *text);
gboolean rv_script_holds_object (const char *text);
const char *rv_script_check_tool (JsonObject *tool, const char *schema_member);

/* Whether @test holds for @schema or for one of the schemas within it. */
gboolean rv_script_any_schema (JsonObject *schema, gboolean (*test) (JsonObject *schema));
gboolean rv_script_is_open_object (JsonObject *schema);

/* What a server would sign or encrypt @text to. */
char *rv_script_seal (const char *text);
char *rv_script_dup_arguments (JsonObject *call);
char *rv_script_quote (const char *text);

/* Writes @before, a piece of @text as a JSON string, and @after, for each piece. */
void rv_script_write_pieces (GString *stream, const char *before, const char *text,
                             const char *after);

G_END_DECLS
