/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-local-fixture.h"

#include "llm/rv-own-server.h"

static const char schema_json[] =
    "{\"type\": \"object\", \"required\": [\"pick\"], \"additionalProperties\": false,"
    " \"properties\": {\"pick\": {\"type\": \"string\", \"enum\": [\"q-71\", \"z-93\"]}}}";

static void
test_set_up_and_ask (void)
{
  const char *file = g_getenv ("REVIEWER_TEST_MODEL");
  g_autofree char *program = rv_own_server_find_program (FALSE, NULL);
  g_autofree char *quoted = g_shell_quote (file != NULL ? file : "");
  g_autofree char *command = g_strconcat ("model local --file ", quoted, NULL);
  g_autoptr (JsonObject) schema = rv_json_parse_object (schema_json, -1, NULL);
  g_autoptr (JsonObject) answer = NULL;
  g_autoptr (RvModel) model = NULL;
  g_autoptr (RvLlm) llm = NULL;
  g_autoptr (GError) error = NULL;

  if (file == NULL || *file == '\0' || program == NULL)
    {
      g_test_skip ("It needs Ollama, and in REVIEWER_TEST_MODEL the path that "
                   "“reviewer-cli model download smollm2-135m” prints");
      return;
    }

  assert_cli (command, 0, "It will be guided");
  poll_until (count_servers () == 0);

  model = rv_models_find (NULL, NULL);
  g_assert_cmpint (model->context_size, ==, 8192);
  llm = rv_llm_new (model, NULL, &error);
  g_assert_no_error (error);

  /* Only the schema names the choices. */
  answer = ask_for_object (llm, "Pick one.", schema, &error);
  g_assert_no_error (error);
  g_assert_true (g_regex_match_simple ("^(q-71|z-93)$", rv_json_string (answer, "pick"), 0, 0));
  g_assert_cmpuint (count_servers (), >, 0);

  g_assert_true (rv_models_remove (model->name, NULL));
  poll_until (count_servers () == 0);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/real-model/is-set-up-and-keeps-to-a-schema", test_set_up_and_ask);
  return g_test_run ();
}
