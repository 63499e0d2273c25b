/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-llm-fixture.h"

#define NOW "Retry-After: 0"
#define EVENT(type, members) "data: {'type':'" type "'," members "}\n\n"
#define START(index, block)                                                                        \
  EVENT ("content_block_start", "'index':" #index ",'content_block':" block)
#define STOP(reason) EVENT ("message_delta", "'delta':{'stop_reason':'" reason "'}")
#define BEGUN EVENT ("message_start", "'message':{}") START (0, "{'type':'text','text':'The'}")
#define REFUSAL(type, message)                                                                     \
  "{'type':'error','error':{'type':'" type "','message':'" message "'}}"
#define INVALID(message) REFUSAL ("invalid_request_error", message)

static void
test_blocks_go_back_untouched (Fixture *f, gconstpointer data)
{
  use_api (f, "anthropic");
  rv_script_server_add_reply (f->server, "[{'name': 'decide'}]", NULL, "Not shown.");
  add_raw (
      f, 200, NULL,
      START (0, "{'type':'redacted_thinking','data':'c2VjcmV0'}")
          START (1, "{'type':'text','text':''}") START (
              2,
              "{'type':'tool_use','id':'t2','name':'decide','input':{},'caller':{'type':'direct'}}")
              STOP ("tool_use"));
  rv_script_server_add_text (f->server, "Yes");
  take_reply (f);
  take_reply (f);
  assert_answer (f, "Yes");

  g_assert_cmpuint (rv_script_server_count_requests (f->server), ==, 3);
  assert_sent (
      f,
      "[{'type':'thinking','thinking':'','signature':'da39a3ee5e6b4b0d3255bfef95601890afd80709'}");
  assert_sent (f, "[{'type':'redacted_thinking','data':'c2VjcmV0'},{'type':'tool_use','id':'t2',"
                  "'name':'decide','input':{},'caller':{'type':'direct'}}]");
}

static void
test_cached_tokens_count_as_input (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReply) reply = NULL;

  use_api (f, "anthropic");
  add_raw (f, 200, NULL,
           EVENT ("message_start",
                  "'message':{'usage':{'input_tokens':3,'cache_read_input_tokens':200,"
                  "'cache_creation_input_tokens':50,'output_tokens':1}}")
               EVENT ("message_delta",
                      "'delta':{'stop_reason':'end_turn'},'usage':{'output_tokens':9}"));
  reply = ask (f);

  g_assert_cmpint (reply->input_tokens, ==, 253);
  g_assert_cmpint (reply->cached_tokens, ==, 200);
  g_assert_cmpint (reply->output_tokens, ==, 9);
  assert_sent (f, "'cache_control':{'type':'ephemeral'}");
}

static void
test_broken_stream_is_asked_again (Fixture *f, gconstpointer data)
{
  static const char *const streams[] = {
    BEGUN,
    BEGUN "event: error\ndata: " REFUSAL ("overloaded_error", "Overloaded") "\n\n",
    BEGUN EVENT ("content_block_delta", "'index':4,'delta':{'partial_json':'{}'}")
        STOP ("end_turn"),
  };

  use_api (f, "anthropic");
  add_raw (f, 529, NOW, REFUSAL ("overloaded_error", "Overloaded"));
  for (guint i = 0; i < G_N_ELEMENTS (streams); i++)
    {
      add_raw (f, 200, NOW, streams[i]);
      rv_script_server_add_text (f->server, "Yes");
      assert_answer (f, "Yes");
    }
}

static void
test_refusals_are_explained (Fixture *f, gconstpointer data)
{
  /* clang-format off */
  static const struct { guint status; const char *body; RvLlmError code; const char *words; } cases[] = {
    { 400, INVALID ("prompt is too long: 300000 tokens"), RV_LLM_ERROR_CONTEXT, "too long" },
    { 400, INVALID ("input length and max_tokens exceed context limit"), RV_LLM_ERROR_CONTEXT, "too long" },
    { 413, REFUSAL ("request_too_large", "Too many bytes"), RV_LLM_ERROR_CONTEXT, "too long" },
    { 200, BEGUN STOP ("model_context_window_exceeded"), RV_LLM_ERROR_CONTEXT, "too long" },
    { 400, INVALID ("Your credit balance is too low"), RV_LLM_ERROR_NO_CREDIT, "credit" },
    { 400, INVALID ("You have reached your specified API usage limits"), RV_LLM_ERROR_NO_CREDIT, "credit" },
    { 404, REFUSAL ("not_found_error", "model: tiny"), RV_LLM_ERROR_MODEL, "no model “tiny”" },
    { 403, REFUSAL ("permission_error", "Not for you"), RV_LLM_ERROR_MODEL, "Not for you" },
    { 200, BEGUN STOP ("refusal"), RV_LLM_ERROR_FAILED, "withheld" },
  };
  /* clang-format on */

  use_api (f, "anthropic");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      add_raw (f, cases[i].status, NULL, cases[i].body);
      assert_failure (f, cases[i].code, cases[i].words);
      g_assert_cmpuint (rv_script_server_count_requests (f->server), ==, i + 1);
    }
}

static void
test_older_models_get_a_budget_or_no_thinking (Fixture *f, gconstpointer data)
{
  use_api (f, "anthropic");
  f->request.wants_reasoning = TRUE;
  add_raw (f, 400, NULL, INVALID ("cache_control: Extra inputs are not permitted"));
  add_raw (f, 400, NULL, INVALID ("thinking.adaptive.display: Extra inputs are not permitted"));
  add_raw (f, 400, NULL, INVALID ("adaptive thinking is not supported on this model"));
  rv_script_server_add_reply (f->server, "[{'name': 'decide'}]", NULL, "Hm.");
  take_reply (f);
  assert_sent (
      f, "'max_tokens':4396,'thinking':{'type':'enabled','budget_tokens':4096},'stream':true}");

  add_raw (f, 400, NULL,
           INVALID ("Expected `thinking` or `redacted_thinking`, but found `tool_use`"));
  rv_script_server_repeat_last (f->server);
  assert_failure (f, RV_LLM_ERROR_FAILED, "Expected");
  g_assert_cmpuint (rv_script_server_count_requests (f->server), ==, 6);
  g_assert_null (strstr (last_body (f), "thinking"));
}

/* As after the model was changed for another. */
static void
test_foreign_signature_is_left_out (Fixture *f, gconstpointer data)
{
  use_api (f, "anthropic");
  add_raw (f, 200, NULL,
           START (0, "{'type':'thinking','thinking':'Hm.','signature':'foreign'}")
               START (1, "{'type':'tool_use','id':'t','name':'decide'}") STOP ("tool_use"));
  rv_script_server_add_text (f->server, "Yes");
  take_reply (f);
  assert_answer (f, "Yes");
  g_assert_null (strstr (last_body (f), "foreign"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/anthropic/blocks-go-back-untouched", test_blocks_go_back_untouched);
  add_test ("/anthropic/cached-tokens-count-as-input", test_cached_tokens_count_as_input);
  add_test ("/anthropic/broken-stream-is-asked-again", test_broken_stream_is_asked_again);
  add_test ("/anthropic/refusals-are-explained", test_refusals_are_explained);
  add_test ("/anthropic/older-models-get-a-budget-or-no-thinking",
            test_older_models_get_a_budget_or_no_thinking);
  add_test ("/anthropic/foreign-signature-is-left-out", test_foreign_signature_is_left_out);

  return g_test_run ();
}
