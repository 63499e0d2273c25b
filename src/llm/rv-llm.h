/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-models.h"

G_BEGIN_DECLS

/* Sends a conversation to a language model and returns its reply, whichever API the server has. */

#define RV_LLM_ERROR (rv_llm_error_quark ())

typedef enum
{
  RV_LLM_ERROR_NO_MODEL,    /* none is set up yet */
  RV_LLM_ERROR_UNREACHABLE, /* nothing answers, or it stays busy: try later */
  RV_LLM_ERROR_NO_CREDIT,   /* try later, once someone has paid */
  RV_LLM_ERROR_KEY,         /* missing or refused */
  RV_LLM_ERROR_MODEL,       /* removed, unknown to the server, or unable to do what was asked */
  RV_LLM_ERROR_CONTEXT,     /* the conversation was refused as too large, or silently cut */
  RV_LLM_ERROR_FAILED,
} RvLlmError;

GQuark rv_llm_error_quark (void);

/* Whether the server refused this one request, as opposed to failing altogether. */
gboolean rv_llm_error_is_refusal (const GError *error);

typedef struct
{
  char *id;
  char *name;
  JsonObject *arguments;
} RvCall;

/* Why a reply is of no use. Such a reply has no calls, and is never added to a conversation. */
typedef enum
{
  RV_REPLY_FAULT_NONE,
  RV_REPLY_FAULT_CUT_OFF,
  RV_REPLY_FAULT_CALL_IN_TEXT,
  RV_REPLY_FAULT_BROKEN_CALL,
} RvReplyFault;

typedef struct
{
  char *text;       /* nullable */
  char *reasoning;  /* nullable */
  GPtrArray *calls; /* of RvCall */
  RvReplyFault fault;
  gint64 input_tokens;  /* including those read from or written to a cache */
  gint64 output_tokens; /* including thinking */
  gint64 cached_tokens; /* read from the cache */
  gint64 cache_write_tokens;
  gint64 thinking_tokens;    /* 0 unless the server tells */
  gboolean tokens_estimated; /* the server reported none */
  JsonObject *message;       /* what must be sent back to the server; NULL after a fault */
  const char *api;           /* the API whose format @message has */
} RvReply;

void rv_reply_free (RvReply *self);

/* By the prices of @model. */
double rv_reply_get_cost (const RvReply *self, const RvModel *model);

/* A conversation is a JsonArray, so that it can be stored and taken up again. */
void rv_messages_add_user (JsonArray *messages, const char *text);
void rv_messages_add_image (JsonArray *messages, const char *caption, GBytes *png);
void rv_messages_add_reply (JsonArray *messages, const RvReply *reply);
void rv_messages_add_result (JsonArray *messages, const RvCall *call, const char *text);

/* Replaces the text of each tool result that equals @old. */
void rv_messages_replace_result (JsonArray *messages, const char *old, const char *text);

/* Called on the asking thread, with all that has arrived so far. @text and @reasoning may be
 * NULL. */
typedef void (*RvProgressFunc) (const char *text, const char *reasoning, gpointer user_data);

typedef struct
{
  const char *system;
  JsonArray *messages;
  JsonArray *tools;        /* nullable; objects of name, description and parameters */
  int max_output_tokens;   /* of the answer, apart from thinking; 0 for a default */
  RvProgressFunc progress; /* nullable */
  gpointer user_data;
  gboolean wants_reasoning; /* asks for a summary of the reasoning; nothing else changes */
  JsonObject *schema;       /* nullable: the reply's text is to be JSON of this shape */

  /* Nullable. Called with a reply that is dropped to try again with more tokens for thinking, since
   * the dropped reply must still be paid for. If it returns FALSE, there is no retry. */
  gboolean (*before_retry) (const RvReply *dropped, gpointer user_data, GError **error);
} RvRequest;

/* A connection to one model, for use on one thread. For a model with a file, making one waits for
 * its server to start. */
typedef struct _RvLlm RvLlm;

RvLlm *rv_llm_new (const RvModel *model, GCancellable *cancellable, GError **error);
void rv_llm_free (RvLlm *self);
RvReply *rv_llm_ask (RvLlm *self, const RvRequest *request, GCancellable *cancellable,
                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReply, rv_reply_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvLlm, rv_llm_free)

G_END_DECLS
