/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The commands that manage keys, and the configuration that hands one to a client. */

#include "rv-http-fixture.h"
#include "server/rv-client-config.h"
#include "store/rv-project-private.h"

static void
test_a_key_is_printed_once_and_stored_hashed (Fixture *f, gconstpointer data)
{
  g_autofree char *secret = NULL;
  g_autoptr (JsonArray) rows = NULL;
  g_autofree char *stored = NULL;

  g_assert_cmpint (run (f, "key create ' Night  shift'"), ==, 0);
  g_assert_true (g_regex_match_simple ("\\Arvk_[0-9a-f]{64}\n\\z", f->response, 0, 0));
  secret = g_strdup (f->response);
  rows = rv_db_query (rv_project_get_db (f->project->project), NULL,
                      "SELECT * FROM integration_keys", "");
  stored = rv_json_print_array (rows, FALSE);
  g_assert_null (g_strstr_len (stored, -1, g_strchomp (f->response) + 4));

  g_assert_cmpint (run (f, "key create 'night shift'"), ==, 1);
  g_assert_cmpint (run (f, "key create ' '"), ==, 1);
  g_assert_cmpint (run (f, "key revoke nobody"), ==, 1);

  g_setenv ("REVIEWER_KEY", secret, TRUE);
  g_assert_cmpint (run (f, "mcp"), ==, 0);
  g_assert_cmpstr (f->response, ==, "");
  g_assert_cmpint (run (f, "key list"), ==, 0);
  rv_assert_contains (f->response, "Ada: never used\nNight shift: last used 20");

  g_assert_cmpint (run (f, "key revoke 'Night shift'"), ==, 0);
  g_assert_cmpint (run (f, "mcp"), ==, 1);
  rv_text_replace (&stored, f->response);
  g_unsetenv ("REVIEWER_KEY");
  g_assert_cmpint (run (f, "mcp"), ==, 1);
  g_assert_cmpstr (f->response, ==, stored);
}

static void
test_the_client_configuration_suits_a_flatpak (Fixture *f, gconstpointer data)
{
  g_autofree char *expected = g_strdup_printf ("[\"run\",\"--command=reviewer-cli\",\"" APP_ID
                                               "\",\"--project\",\"%s\",\"mcp\"]",
                                               rv_project_get_dir (f->project->project));
  g_autoptr (JsonObject) config = NULL;
  g_autofree char *arguments = NULL;

  g_setenv ("FLATPAK_ID", APP_ID, TRUE);
  f->response = rv_client_config_write_stdio (rv_project_get_dir (f->project->project), f->secret);
  g_unsetenv ("FLATPAK_ID");

  config = rv_json_parse_object (f->response, -1, NULL);
  arguments = rv_json_print (rv_json_lookup (config, "mcpServers.reviewer.args"), FALSE);
  g_assert_cmpstr (arguments, ==, expected);
  g_assert_cmpstr (rv_json_node_string (rv_json_lookup (config, "mcpServers.reviewer.command")), ==,
                   "flatpak");
  rv_assert_lacks (f->response, "XDG_CONFIG_HOME");
}

static void
test_the_client_configuration_leads_to_the_models (Fixture *f, gconstpointer data)
{
  f->response = rv_client_config_write_stdio (rv_project_get_dir (f->project->project), f->secret);
  rv_assert_contains (f->response, g_get_user_config_dir ());
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("/keys/a-key-is-printed-once-and-stored-hashed",
            test_a_key_is_printed_once_and_stored_hashed);
  add_test ("/keys/the-client-configuration-suits-a-flatpak",
            test_the_client_configuration_suits_a_flatpak);
  add_test ("/keys/the-client-configuration-leads-to-the-models",
            test_the_client_configuration_leads_to_the_models);
  return g_test_run ();
}
