/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A model's server on 127.0.0.1 that gives the replies queued for it, in order, through whichever
 * of the three APIs it is asked by. It runs on its own thread, and may be called from any other.
 *
 * A request of a shape that real servers refuse, or one for which no reply is left, gets a 400
 * that says why. At /mistral/v1 and /gemini/v1 it has the ways of those services. */
typedef struct _RvScriptServer RvScriptServer;

typedef enum
{
  RV_SCRIPT_HOLD_NONE,
  RV_SCRIPT_HOLD_START, /* not a byte is sent */
  RV_SCRIPT_HOLD_END,   /* the reasoning and text, or a raw body, are sent; then it stalls */
} RvScriptHold;

RvScriptServer *rv_script_server_new (void);
void rv_script_server_free (RvScriptServer *self);
const char *rv_script_server_get_url (RvScriptServer *self);

/* @calls is like [{"name": "decide", "arguments": {…}}], and single quotes will do. Arguments given
 * as a string are sent as they are. Any of the three may be NULL. */
void rv_script_server_add_reply (RvScriptServer *self, const char *calls, const char *text,
                                 const char *reasoning);
void rv_script_server_add_calls (RvScriptServer *self, const char *calls);
void rv_script_server_add_text (RvScriptServer *self, const char *text);

/* @headers is NULL or lines of "Name: value". */
void rv_script_server_add_raw (RvScriptServer *self, guint status, const char *headers,
                               const char *body);

/* These two apply to the reply added last. A repeated one lasts until another is added. */
void rv_script_server_repeat_last (RvScriptServer *self);
void rv_script_server_hold_last (RvScriptServer *self, RvScriptHold hold);

/* Lets one held reply go: the one that has waited longest, or else the next. */
void rv_script_server_release (RvScriptServer *self);

/* Every reply then takes this long. It does not mix with held ones. */
void rv_script_server_set_delay (RvScriptServer *self, guint milliseconds);

/* At /gemini/v1, the model then thinks this much before each reply. A request that leaves it too
 * little room is cut off, and the reply stays in the queue. */
void rv_script_server_set_thinking (RvScriptServer *self, guint tokens);

/* What a GET of @path returns; any other path is a 404. */
void rv_script_server_set_page (RvScriptServer *self, const char *path, const char *body);

/* The requests for a completion, from 0. The server owns what these return. */
guint rv_script_server_count_requests (RvScriptServer *self);
void rv_script_server_wait_for_requests (RvScriptServer *self, guint count);
JsonObject *rv_script_server_get_request (RvScriptServer *self, guint index);
const char *rv_script_server_get_body (RvScriptServer *self, guint index);
const char *rv_script_server_get_header (RvScriptServer *self, guint index, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvScriptServer, rv_script_server_free)

G_END_DECLS
