/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-llm-fixture.h"

#define NOW "Retry-After: 0"
#define EVENT(type, members) "data: {'type':'response." type "'," members "}\n\n"
#define BEGUN EVENT ("output_item.added", "'item':{}") EVENT ("output_text.delta", "'delta':'The'")
#define REFUSAL(param, message) "{'error':{'param':'" param "','message':'" message "'}}"

static void
test_items_go_back_untouched (Fixture *f, gconstpointer data)
{
  use_api (f, "responses");
  rv_script_server_add_reply (f->server, "[{'name': 'decide'}]", "So.", "Hm.");
  rv_script_server_add_text (f->server, "Yes");
  take_reply (f);
  assert_answer (f, "Yes");

  assert_sent (f, "{'type':'reasoning','id':'rs_1','summary':[],'encrypted_content':'");
  assert_sent (f, "'phase':'commentary','content':[{'type':'output_text','text':'So.'}]}");
  assert_sent (f, "{'type':'function_call','id':'fc_1_0','call_id':'call_1_0'");
}

static void
test_whole_body_is_read (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReply) reply = NULL;

  use_api (f, "responses");
  add_raw (
      f, 200, NULL,
      "{'status':'completed','output':[7,"
      "{'type':'reasoning','summary':[{'text':'One.'},{'text':'Two.'}]},"
      "{'type':'reasoning','summary':[],'content':[{'text':'Three.'}]},"
      "{'type':'message','content':[{'type':'refusal','refusal':'No.'}]}],"
      "'usage':{'input_tokens':90,'output_tokens':5,'input_tokens_details':{'cached_tokens':64}}}");
  reply = ask (f);

  g_assert_cmpstr (reply->reasoning, ==, "One.\n\nTwo.\n\nThree.");
  g_assert_cmpstr (reply->text, ==, "No.");
  g_assert_cmpint (reply->input_tokens, ==, 90);
  g_assert_cmpint (reply->cached_tokens, ==, 64);
}

static void
test_broken_stream_is_asked_again (Fixture *f, gconstpointer data)
{
  static const char *const streams[] = {
    BEGUN,
    BEGUN "data: [DONE]\n\n",
    BEGUN EVENT ("completed", "'response':{'output':[]}"),
    BEGUN EVENT ("failed", "'response':{'error':{'code':'server_error','message':'Oops'}}"),
    BEGUN "event: error\ndata: {'type':'error','code':'rate_limit_exceeded','message':'Slow'}\n\n",
  };

  use_api (f, "responses");
  for (guint i = 0; i < G_N_ELEMENTS (streams); i++)
    {
      add_raw (f, 200, NOW, streams[i]);
      rv_script_server_add_text (f->server, "Yes");
      assert_answer (f, "Yes");
    }
}

static void
test_failure_in_a_stream_is_explained (Fixture *f, gconstpointer data)
{
  use_api (f, "responses");
  add_raw (f, 200, NULL,
           EVENT ("failed", "'response':{'error':{'code':'context_length_exceeded'}}"));
  assert_failure (f, RV_LLM_ERROR_CONTEXT, "too long");
  add_raw (f, 200, NULL, "data: {'type':'error','code':'invalid_prompt','message':'Flagged'}\n\n");
  assert_failure (f, RV_LLM_ERROR_FAILED, "Flagged");
  add_raw (f, 200, NULL,
           EVENT ("incomplete", "'response':{'incomplete_details':{'reason':'content_filter'}}"));
  assert_failure (f, RV_LLM_ERROR_FAILED, "content filter");
  add_raw (f, 200, NULL, "{'choices':[{'message':{'content':'Yes'}}]}");
  assert_failure (f, RV_LLM_ERROR_FAILED, "the API");
}

static void
test_refused_parameters_are_dropped (Fixture *f, gconstpointer data)
{
  g_autoptr (GBytes) png = g_bytes_new_static ("PNG", 3);

  use_api (f, "responses");
  f->request.wants_reasoning = TRUE;
  add_raw (f, 400, NULL,
           REFUSAL ("include", "Encrypted content is not supported with this model."));
  add_raw (f, 400, NULL, REFUSAL ("reasoning.summary", "Your organization must be verified."));
  rv_script_server_add_reply (f->server, "[{'name': 'decide'}]", NULL, "Hm.");
  take_reply (f);
  assert_sent (f, "'max_output_tokens':300,'store':false,'stream':true}");

  rv_messages_add_image (f->request.messages, "Page 1:", png);
  add_raw (f, 404, NULL, REFUSAL ("input", "Item with id rs_3 not found."));
  add_raw (f, 400, NULL, REFUSAL ("input[2].output", "Expected a string."));
  rv_script_server_add_text (f->server, "Yes");
  assert_answer (f, "Yes");
  assert_sent (f, "'Check this one.'},{'type':'function_call','call_id':'call_3_0'");
  assert_sent (f,
               "'output':'Done'},{'type':'message','role':'user','content':[{'type':'input_text'");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/responses/items-go-back-untouched", test_items_go_back_untouched);
  add_test ("/responses/whole-body-is-read", test_whole_body_is_read);
  add_test ("/responses/broken-stream-is-asked-again", test_broken_stream_is_asked_again);
  add_test ("/responses/failure-in-a-stream-is-explained", test_failure_in_a_stream_is_explained);
  add_test ("/responses/refused-parameters-are-dropped", test_refused_parameters_are_dropped);

  return g_test_run ();
}
