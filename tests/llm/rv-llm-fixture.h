/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "llm/rv-llm.h"
#include "support/rv-script-server.h"

/* A connection to a scripted server, and a request with one question and two tools. */
typedef struct
{
  RvScriptServer *server;
  RvModel *model;
  RvLlm *llm;
  RvRequest request;
  GCancellable *cancellable;
} Fixture;

#define add_test(path, function)                                                                   \
  g_test_add (path, Fixture, NULL, fixture_set_up, function, fixture_tear_down)

#define assert_contains(text, part)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (strstr (text, part) == NULL)                                                               \
      g_assert_cmpstr (text, ==, part);                                                            \
  }                                                                                                \
  G_STMT_END

/* JSON in these tests is written with ' for ", and so with \' for \". */
static inline char *
requote (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static inline void
reconnect (Fixture *f)
{
  g_autoptr (GError) error = NULL;

  rv_llm_free (f->llm);
  f->llm = rv_llm_new (f->model, NULL, &error);
  g_assert_no_error (error);
}

static inline void
use_api (Fixture *f, const char *api)
{
  rv_text_replace (&f->model->api, api);
  reconnect (f);
}

static inline void
fixture_set_up (Fixture *f, gconstpointer data)
{
  g_autofree char *text = requote ("[{'name': 'decide', 'parameters': {'type': 'object'}},"
                                   " {'name': 'set_field', 'parameters': {'type': 'object'}}]");
  g_autoptr (JsonNode) tools = rv_json_parse (text, -1, NULL);

  f->server = rv_script_server_new ();
  f->model = rv_model_new ("Clerk", rv_script_server_get_url (f->server), "tiny");
  f->cancellable = g_cancellable_new ();
  f->request.system = "You check invoices.";
  f->request.messages = json_array_new ();
  f->request.tools = json_node_dup_array (tools);
  f->request.max_output_tokens = 300;
  rv_messages_add_user (f->request.messages, "Check this one.");
  reconnect (f);
}

static inline void
fixture_tear_down (Fixture *f, gconstpointer data)
{
  rv_llm_free (f->llm);
  rv_model_free (f->model);
  rv_script_server_free (f->server);
  json_array_unref (f->request.messages);
  g_clear_pointer (&f->request.tools, json_array_unref);
  g_object_unref (f->cancellable);
}

static inline void
add_raw (Fixture *f, guint status, const char *headers, const char *body)
{
  g_autofree char *text = requote (body);

  rv_script_server_add_raw (f->server, status, headers, text);
}

static inline RvReply *
ask (Fixture *f)
{
  g_autoptr (GError) error = NULL;
  RvReply *reply = rv_llm_ask (f->llm, &f->request, f->cancellable, &error);

  g_assert_no_error (error);
  g_assert_nonnull (reply);
  return reply;
}

static inline void
assert_answer (Fixture *f, const char *text)
{
  g_autoptr (RvReply) reply = ask (f);

  g_assert_cmpint (reply->fault, ==, RV_REPLY_FAULT_NONE);
  g_assert_cmpstr (reply->text, ==, text);
}

static inline void
assert_fault (Fixture *f, RvReplyFault fault)
{
  g_autoptr (RvReply) reply = ask (f);

  g_assert_cmpint (reply->fault, ==, fault);
  g_assert_cmpuint (reply->calls->len, ==, 0);
  g_assert_null (reply->message);
}

static inline void
take_reply (Fixture *f)
{
  g_autoptr (RvReply) reply = ask (f);

  rv_messages_add_reply (f->request.messages, reply);
  for (guint i = 0; i < reply->calls->len; i++)
    rv_messages_add_result (f->request.messages, reply->calls->pdata[i], "Done");
}

static inline void
assert_failure (Fixture *f, RvLlmError code, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (rv_llm_ask (f->llm, &f->request, f->cancellable, &error));
  g_assert_error (error, RV_LLM_ERROR, (int) code);
  assert_contains (error->message, part);
}

static inline const char *
last_body (Fixture *f)
{
  return rv_script_server_get_body (f->server, rv_script_server_count_requests (f->server) - 1);
}

static inline void
assert_sent (Fixture *f, const char *json)
{
  g_autofree char *part = requote (json);

  assert_contains (last_body (f), part);
}
