/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-llm-fixture.h"

#define DELTA(members) "data: {'choices':[{'delta':{" members "}}]}\n\n"
#define PIECE(members) DELTA ("'tool_calls':[{" members "}]")
#define FINISH(reason) "data: {'choices':[{'delta':{},'finish_reason':'" reason "'}]}\n\n"
#define DONE "data: [DONE]\n\n"
#define WHOLE(members) "{'choices':[{'message':{" members "}}]}"
#define DECIDE(arguments) "'function':{'name':'decide','arguments':" arguments "}"

static char *
describe_calls (RvReply *reply)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < reply->calls->len; i++)
    {
      RvCall *call = reply->calls->pdata[i];
      g_autofree char *arguments = rv_json_print_object (call->arguments, FALSE);

      g_string_append_printf (text, "%s%s", call->name, g_strdelimit (arguments, "\"", '\''));
    }
  return g_string_free (text, FALSE);
}

/* The server checks the shape of what comes back. */
static void
send_back (Fixture *f, RvReply *reply)
{
  rv_messages_add_reply (f->request.messages, reply);
  for (guint i = 0; i < reply->calls->len; i++)
    rv_messages_add_result (f->request.messages, reply->calls->pdata[i], "Done.");
  if (reply->calls->len == 0)
    rv_messages_add_user (f->request.messages, "Go on.");

  rv_script_server_add_text (f->server, "Thanks.");
  assert_answer (f, "Thanks.");
}

static void
test_request (Fixture *f, gconstpointer data)
{
  rv_messages_add_user (f->request.messages, "M\xfcller\x1f");
  rv_script_server_add_text (f->server, "Fine.");
  assert_answer (f, "Fine.");

  assert_sent (f, "{'model':'tiny','messages':[{'role':'system','content':'You check invoices.'},"
                  "{'role':'user','content':'Check this one.\\n\\nM�ller");
  assert_sent (f, "'tools':[{'type':'function','function':{'name':'decide',");
  assert_sent (f, "'max_tokens':300,'stream':true,'stream_options':{'include_usage':true}}");
  g_assert_null (strchr (last_body (f), '\x1f'));
  g_assert_null (rv_script_server_get_header (f->server, 0, "Authorization"));
}

static void
test_conversation (Fixture *f, gconstpointer data)
{
  g_autoptr (GBytes) png = g_bytes_new_static ("PNG", 3);
  g_autoptr (RvReply) reply = NULL;
  g_autoptr (JsonNode) restored = NULL;
  g_autofree char *calls = NULL;
  g_autofree char *stored = NULL;

  rv_script_server_add_reply (f->server,
                              "[{'name': 'set_field', 'arguments': {'value': 'Müller & Söhne'}},"
                              " {'name': 'decide'}]",
                              "The name is wrong.", "Let me look at the page.");
  reply = ask (f);
  calls = describe_calls (reply);
  g_assert_cmpstr (calls, ==, "set_field{'value':'Müller & Söhne'}decide{}");
  g_assert_cmpstr (reply->text, ==, "The name is wrong.");
  g_assert_cmpstr (reply->reasoning, ==, "Let me look at the page.");
  g_assert_cmpint (reply->input_tokens, ==, strlen (last_body (f)) / 4);
  g_assert_cmpint (reply->output_tokens, ==, 20);
  g_assert_false (reply->tokens_estimated);

  rv_messages_add_reply (f->request.messages, reply);
  rv_messages_add_result (f->request.messages, reply->calls->pdata[0], "Set.");
  assert_failure (f, RV_LLM_ERROR_FAILED, "must be followed by a tool message");

  rv_messages_add_image (f->request.messages, "Page 1", png);
  rv_messages_add_result (f->request.messages, reply->calls->pdata[1], "Decided.");

  stored = rv_json_print_array (f->request.messages, FALSE);
  restored = rv_json_parse (stored, -1, NULL);
  json_array_unref (f->request.messages);
  f->request.messages = json_node_dup_array (restored);

  rv_script_server_add_text (f->server, "Good.");
  assert_answer (f, "Good.");
  assert_sent (f, "'tool_call_id':'call_1_1'},{'role':'user','content':[{'type':'text','text':"
                  "'Page 1'},{'type':'image_url','image_url':{'url':'data:image/png;base64,UE5H'");
}

static void
test_calls (Fixture *f, gconstpointer data)
{
  /* clang-format off */
  static const struct { const char *what, *body; } cases[] = {
    { "a plain answer with arguments as objects and no ids",
      WHOLE ("'content':null,'tool_calls':[{" DECIDE ("{'a':1}") "},{" DECIDE ("{'a':2}") "}]") },
    { "empty ids",
      WHOLE ("'tool_calls':[{'id':''," DECIDE ("{'a':1}") "},{'id':''," DECIDE ("{'a':2}") "}]") },
    { "interleaved by index",
      PIECE ("'index':0,'id':'x'," DECIDE ("'{\\'a\\''")) PIECE ("'index':1,'id':'y'," DECIDE ("'{'"))
      PIECE ("'index':0,'function':{'arguments':':1}'}")
      PIECE ("'index':1,'function':{'arguments':'\\'a\\':2}'}") FINISH ("tool_calls") DONE },
    { "no index",
      PIECE ("'id':'x'," DECIDE ("'{\\'a\\''")) PIECE ("'function':{'arguments':':1}'}")
      PIECE ("'id':'y'," DECIDE ("{'a':2}")) FINISH ("stop") DONE },
    { "a constant index, and no finish reason",
      PIECE ("'index':0,'id':'x'," DECIDE ("{'a':1}"))
      PIECE ("'index':0,'id':'y'," DECIDE ("{'a':2}")) DONE },
    { "a constant index, no ids, and no [DONE]",
      PIECE ("'index':0," DECIDE ("{'a':1}")) PIECE ("'index':0," DECIDE ("''"))
      PIECE ("'index':0,'function':{'arguments':'{\\'a\\':2}'}") FINISH ("tool_calls") },
    { "one id and the name in every piece",
      PIECE ("'id':'x'," DECIDE ("'{\\'a\\''")) PIECE ("'id':'x'," DECIDE ("':1}'"))
      PIECE ("'id':'x'," DECIDE ("''")) PIECE ("'id':'x'," DECIDE ("{'a':2}")) DONE },
    { "comments, CRLF, a name in pieces and data on two lines",
      ": keep-alive\r\n\r\nevent: message\r\ndata:{'choices':[],\r\ndata: 'error':null}\r\n\r\n"
      PIECE ("'index':0,'function':{'name':'dec'}")
      PIECE ("'index':0,'function':{'name':'ide','arguments':{'a':1}}")
      PIECE ("'index':1," DECIDE ("{'a':2}")) "data: [DONE]" },
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvReply) reply = NULL;
      g_autofree char *calls = NULL;

      g_test_message ("%s", cases[i].what);
      add_raw (f, 200, NULL, cases[i].body);
      reply = ask (f);
      calls = describe_calls (reply);
      g_assert_cmpstr (calls, ==, "decide{'a':1}decide{'a':2}");
      send_back (f, reply);
    }
}

static void
test_reasoning (Fixture *f, gconstpointer data)
{
  /* clang-format off */
  static const struct { const char *body, *text, *reasoning, *sent_back; } cases[] = {
    { DELTA ("'reasoning_content':'Hm.','reasoning':'Hm.'") DELTA ("'content':'Yes'") DONE,
      "Yes", "Hm.", "'content':'Yes','reasoning_content':'Hm.'}" },
    { WHOLE ("'reasoning':'Hm.','content':[{'type':'text','text':'Yes'}]"),
      "Yes", "Hm.", "'content':'Yes','reasoning':'Hm.'}" },
    { DELTA ("'content':'<thi'") DELTA ("'content':'nk>Hm.</th'") DELTA ("'content':'ink> Yes'") DONE,
      "Yes", "Hm.", "'content':'<think>Hm.</think> Yes'}" },
    { WHOLE ("'content':'Hm.</think>Yes'"), "Yes", "Hm.", "'Hm.</think>Yes'" },
    { WHOLE ("'content':'<think>Hm.'"), NULL, "Hm.", "'<think>Hm.'" },
    { WHOLE ("'content':'<think> </think>Yes'"), "Yes", NULL, "'<think> </think>Yes'" },
    { WHOLE ("'content':null"), NULL, NULL, "{'role':'assistant','content':''}" },
    { PIECE (DECIDE ("'{}'") ",'extra_content':{'google':{'thought_signature':'s1'}}") DONE,
      NULL, NULL, "'extra_content':{'google':{'thought_signature':'s1'}}" },
    { DELTA ("'reasoning':'H','reasoning_details':[{'type':'reasoning.text','text':'H'}]")
      DELTA ("'reasoning':'m','reasoning_details':[{'type':'reasoning.text','text':'m','signature':'s'}]")
      DONE, NULL, "Hm", "'reasoning_details':[{'type':'reasoning.text','text':'Hm','signature':'s'}]" },
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvReply) reply = NULL;

      add_raw (f, 200, NULL, cases[i].body);
      reply = ask (f);
      g_assert_cmpstr (reply->text, ==, cases[i].text);
      g_assert_cmpstr (reply->reasoning, ==, cases[i].reasoning);
      send_back (f, reply);
      assert_sent (f, cases[i].sent_back);
    }
}

static void
test_cut_off (Fixture *f, gconstpointer data)
{
  add_raw (f, 200, NULL,
           PIECE ("'index':0," DECIDE ("'{}'")) PIECE ("'index':1," DECIDE ("'{\\'a\\':\\'1'"))
               FINISH ("length") DONE);
  assert_fault (f, RV_REPLY_FAULT_CUT_OFF);

  add_raw (f, 200, NULL, PIECE (DECIDE ("''")) FINISH ("length") DONE);
  assert_fault (f, RV_REPLY_FAULT_CUT_OFF);

  add_raw (f, 200, NULL, DELTA ("'content':'<tool_call>{'") FINISH ("length") DONE);
  assert_fault (f, RV_REPLY_FAULT_CUT_OFF);
}

static void
test_broken_call (Fixture *f, gconstpointer data)
{
  static const char *const bodies[] = {
    WHOLE ("'tool_calls':[{" DECIDE ("'{}'") "},{" DECIDE ("'{\\'a\\':'") "}]"),
    WHOLE ("'tool_calls':[{" DECIDE ("'{\\'a\\':1}{\\'a\\':2}'") "}]"),
    WHOLE ("'tool_calls':[{" DECIDE ("'{\\'a\\':accept}'") "}]"),
    WHOLE ("'tool_calls':[{" DECIDE ("'{\\u0027a\\u0027:1}'") "}]"),
    WHOLE ("'tool_calls':[{" DECIDE ("'{\\'a\\':\\'x\\\\'") "}]"),
    WHOLE ("'tool_calls':[{" DECIDE ("[1]") "}]"),
    WHOLE ("'tool_calls':[{'function':{'arguments':'{}'}}]"),
    WHOLE ("'tool_calls':[7]"),
    FINISH ("MALFORMED_FUNCTION_CALL") DONE,
    DELTA ("'content':'So'") "data: {'error':{'message':'error parsing tool call: raw'}}\n\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (bodies); i++)
    {
      add_raw (f, 200, NULL, bodies[i]);
      assert_fault (f, RV_REPLY_FAULT_BROKEN_CALL);
    }

  add_raw (f, 500, NULL,
           "{'error':{'code':500,'message':'Failed to parse input: credit balance'}}");
  assert_fault (f, RV_REPLY_FAULT_BROKEN_CALL);
  add_raw (f, 500, NULL, "{'error':{'message':'Failed to parse tool call arguments as JSON'}}");
  assert_fault (f, RV_REPLY_FAULT_BROKEN_CALL);
  g_assert_cmpuint (rv_script_server_count_requests (f->server), ==, G_N_ELEMENTS (bodies) + 2);
}

static void
test_call_in_text (Fixture *f, gconstpointer data)
{
  static const char *const calls[] = {
    "<tool_call>{\"name\": \"other\"}</tool_call>",
    "<function=decide><parameter=action>accept",
    "```json\n{\"name\": \"decide\", \"arguments\": {}}\n```",
    "So:\n[set_field(field=\"total\")]",
  };
  const char *prose = "I will\ndecide (after a look) on {\"name\": \"Acme\"}.";

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      rv_script_server_add_text (f->server, calls[i]);
      assert_fault (f, RV_REPLY_FAULT_CALL_IN_TEXT);
      rv_script_server_add_reply (f->server, NULL, NULL, calls[i]);
      assert_fault (f, RV_REPLY_FAULT_CALL_IN_TEXT);
    }

  rv_script_server_add_reply (f->server, NULL, prose, calls[2]);
  assert_answer (f, prose);
  rv_script_server_add_reply (f->server, "[{'name': 'decide'}]", calls[0], NULL);
  assert_answer (f, calls[0]);

  g_clear_pointer (&f->request.tools, json_array_unref);
  rv_script_server_add_text (f->server, calls[0]);
  assert_answer (f, calls[0]);
}

static void
test_invalid_text (Fixture *f, gconstpointer data)
{
  add_raw (f, 200, NULL,
           DELTA ("'content':'a\xff \\ud83d \\udc00\\u0000 \\ud83d\\ude00 \\\\ud83d'") DONE);
  assert_answer (f, "a� � �� 😀 \\ud83d");
}

static void
test_usage (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReply) counted = NULL;
  g_autoptr (RvReply) estimated = NULL;

  add_raw (f, 200, NULL,
           FINISH ("stop") "data: {'choices':[],'usage':{'prompt_tokens':90,'completion_tokens':7,"
                           "'prompt_tokens_details':{'cached_tokens':64}}}\n\n" DONE);
  counted = ask (f);
  g_assert_cmpint (counted->input_tokens, ==, 90);
  g_assert_cmpint (counted->output_tokens, ==, 7);
  g_assert_cmpint (counted->cached_tokens, ==, 64);

  add_raw (f, 200, NULL, WHOLE ("'content':'All is well'"));
  estimated = ask (f);
  g_assert_true (estimated->tokens_estimated);
  g_assert_cmpint (estimated->input_tokens, >, 0);
  g_assert_cmpint (estimated->output_tokens, >, 0);
}

static void
add_tokens (Fixture *f, guint count)
{
  g_autofree char *text = g_strnfill ((gsize) count * 4, 'a');

  rv_messages_add_user (f->request.messages, text);
}

static void
add_usage (Fixture *f, int prompt, int cached)
{
  g_autofree char *body =
      g_strdup_printf ("{'choices':[{'message':{'content':'Yes'}}],'usage':{'prompt_tokens':%d,"
                       "'prompt_tokens_details':{'cached_tokens':%d}}}",
                       prompt, cached);

  add_raw (f, 200, NULL, body);
}

static void
test_silent_cut (Fixture *f, gconstpointer data)
{
  static const int cut[] = { 1024, 2050, 3000, 4096 };
  static const int honest[] = { 0, 10, 100, 1000, 7000, 8192, 13000 };

  add_tokens (f, 10000);

  for (guint i = 0; i < G_N_ELEMENTS (cut); i++)
    {
      g_autofree char *words = g_strdup_printf ("read only %d of about 10", cut[i]);

      add_usage (f, cut[i], 0);
      assert_failure (f, RV_LLM_ERROR_CONTEXT, words);
    }
  for (guint i = 0; i < G_N_ELEMENTS (honest); i++)
    {
      add_usage (f, honest[i], 0);
      assert_answer (f, "Yes");
    }
}

static void
test_cached_prefix (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReply) reply = NULL;

  add_tokens (f, 10000);
  add_usage (f, 2050, 8000);
  reply = ask (f);

  rv_messages_add_reply (f->request.messages, reply);
  add_tokens (f, 1800);
  add_usage (f, 1900, 0);
  assert_answer (f, "Yes");
  add_usage (f, 2050, 0);
  assert_failure (f, RV_LLM_ERROR_CONTEXT, "OLLAMA_CONTEXT_LENGTH");
}

static void
test_cheap_bytes (Fixture *f, gconstpointer data)
{
  g_autoptr (GBytes) png = g_bytes_new_take (g_malloc0 (200000), 200000);
  g_autofree char *spaces = g_strnfill (40000, ' ');

  rv_messages_add_image (f->request.messages, spaces, png);
  add_usage (f, 2050, 0);
  assert_answer (f, "Yes");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/chat/request", test_request);
  add_test ("/chat/conversation", test_conversation);
  add_test ("/chat/calls", test_calls);
  add_test ("/chat/reasoning", test_reasoning);
  add_test ("/chat/fault/cut-off", test_cut_off);
  add_test ("/chat/fault/broken-call", test_broken_call);
  add_test ("/chat/fault/call-in-text", test_call_in_text);
  add_test ("/chat/invalid-text", test_invalid_text);
  add_test ("/chat/tokens/usage", test_usage);
  add_test ("/chat/tokens/silent-cut", test_silent_cut);
  add_test ("/chat/tokens/cached-prefix", test_cached_prefix);
  add_test ("/chat/tokens/cheap-bytes", test_cheap_bytes);

  return g_test_run ();
}
