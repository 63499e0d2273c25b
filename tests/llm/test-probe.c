/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-llm-fixture.h"

#include "llm/rv-probe.h"

#define CALL "[{'name': 'report_total', 'arguments': {'total': '119.00'}}]"

static void
probe (Fixture *f)
{
  g_autoptr (GError) error = NULL;

  rv_model_probe (f->model, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (f->model->tested);
}

static void
test_able (Fixture *f, gconstpointer data)
{
  rv_script_server_add_text (f->server, "It is 119.00.");
  rv_script_server_add_reply (f->server, CALL, NULL, "A call is wanted.");
  rv_script_server_add_text (f->server, "It says 4729.");
  probe (f);

  g_assert_true (f->model->calls_tools);
  g_assert_true (f->model->reads_images);
  g_assert_true (f->model->gives_reasoning);
  g_assert_cmpint (f->model->context_size, ==, 0);
  assert_sent (f, "data:image/png;base64,iVBORw0KGgo");
}

static void
test_ignores (Fixture *f, gconstpointer data)
{
  rv_script_server_add_text (f->server, "1234");
  rv_script_server_repeat_last (f->server);
  probe (f);

  g_assert_false (f->model->calls_tools);
  g_assert_false (f->model->reads_images);
  g_assert_false (f->model->gives_reasoning);
}

static void
test_declines (Fixture *f, gconstpointer data)
{
  f->model->reads_images = TRUE;
  add_raw (f, 400, NULL, "{'error':'tiny does not support tools'}");
  rv_script_server_add_text (f->server, "OK");
  add_raw (f, 500, NULL, "{'error':{'message':'image input is not supported'}}");
  probe (f);

  g_assert_false (f->model->calls_tools);
  g_assert_false (f->model->reads_images);
}

static void
test_style (Fixture *f, gconstpointer data)
{
  static const struct
  {
    const char *call;
    const char *answer;
    gboolean guided;
  } cases[] = {
    { "[{'name': 'accept', 'arguments': {'comment': 'Fine.'}}]", "{\"total\": \"119.00\"}", TRUE },
    { "[{'name': 'report_total', 'arguments': {'total': '19'}}]", "{\"total\": \"19.00\"}", TRUE },
    { "[{'name': 'accept', 'arguments': {'comment': 'Fine.'}}]", "It is 119.00.", FALSE },
    { CALL, NULL, FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      rv_script_server_add_calls (f->server, cases[i].call);
      rv_script_server_add_text (f->server, "I see no image.");
      if (cases[i].answer != NULL)
        rv_script_server_add_text (f->server, cases[i].answer);
      probe (f);
      g_assert_cmpint (f->model->guided, ==, cases[i].guided);
    }
}

static void
test_fails (Fixture *f, gconstpointer data)
{
  g_autoptr (GError) error = NULL;

  add_raw (f, 404, NULL, "");
  rv_script_server_repeat_last (f->server);
  g_assert_false (rv_model_probe (f->model, NULL, NULL, NULL, &error));
  g_assert_error (error, RV_LLM_ERROR, RV_LLM_ERROR_MODEL);
  g_assert_false (f->model->tested);
  g_assert_true (f->model->calls_tools);
}

static void
test_context_size (Fixture *f, gconstpointer data)
{
  static const char *const pages[][2] = {
    { "/api/v1/models",
      "{'models':[{'key':'tiny','loaded_instances':[{'config':{'context_length':1000}}]}]}" },
    { "/api/ps", "{'models':[{'name':'tiny:latest','context_length':2000}]}" },
    { "/props", "{'default_generation_settings':{'n_ctx':3000}}" },
    { "/v1/models",
      "{'data':[{'id':'big','max_model_len':9},{'id':'tiny','max_model_len':4000}]}" },
  };

  rv_script_server_add_calls (f->server, CALL);
  rv_script_server_repeat_last (f->server);

  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      g_autofree char *page = requote (pages[i][1]);

      rv_script_server_set_page (f->server, pages[i][0], page);
      probe (f);
      g_assert_cmpint (f->model->context_size, ==, (gint64) (i + 1) * 1000);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/probe/able", test_able);
  add_test ("/probe/ignores", test_ignores);
  add_test ("/probe/declines", test_declines);
  add_test ("/probe/chooses-the-style", test_style);
  add_test ("/probe/fails", test_fails);
  add_test ("/probe/context-size", test_context_size);

  return g_test_run ();
}
