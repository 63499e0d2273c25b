/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-local-fixture.h"

#include "llm/rv-local.h"
#include "llm/rv-own-server.h"

#include <glib/gstdio.h>

typedef struct
{
  RvModel *model;
} Fixture;

static void
write_weights (const char *text)
{
  rv_program_write_file ("tiny", ".gguf", text, -1);
}

static void
set_up (Fixture *f, gconstpointer server)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), "tiny.gguf", NULL);

  rv_test_keep_folder_names ();
  install_server (server);
  write_weights ("GGUF");
  f->model = rv_local_open_file (path, NULL);
}

static void
tear_down (Fixture *f, gconstpointer server)
{
  rv_own_server_stop (f->model->file);
  poll_until (count_servers () == 0);
  rv_model_free (f->model);
}

/* The id of the process that answers, or 0. */
static int
ask (const RvModel *model, const char *question, GError **error)
{
  g_autoptr (RvLlm) llm = rv_llm_new (model, NULL, error);
  g_autoptr (JsonObject) answer = llm != NULL ? ask_for_object (llm, question, NULL, error) : NULL;

  return answer != NULL ? (int) g_ascii_strtoll (rv_json_string (answer, "total"), NULL, 10) : 0;
}

static gpointer
ask_in_thread (gpointer model)
{
  static int answers[2];
  static int count;
  int *answer = &answers[g_atomic_int_add (&count, 1) % 2];

  *answer = ask (model, "Hello", NULL);
  return answer;
}

static void
test_shared (Fixture *f, gconstpointer server)
{
  GThread *first = g_thread_new ("first", ask_in_thread, f->model);
  GThread *second = g_thread_new ("second", ask_in_thread, f->model);
  int id = *(int *) g_thread_join (first);

  g_assert_cmpint (id, >, 0);
  g_assert_cmpint (*(int *) g_thread_join (second), ==, id);
  g_assert_cmpint (ask (f->model, "Hello", NULL), ==, id);
}

static void
test_crash (Fixture *f, gconstpointer server)
{
  g_autoptr (GError) error = NULL;
  int first = ask (f->model, "Hello", NULL);
  guint processes = count_servers ();

  g_assert_cmpint (ask (f->model, "Crash once", &error), !=, first);
  g_assert_no_error (error);
  poll_until (count_servers () == processes);

  ask (f->model, "Crash always", &error);
  g_assert_error (error, RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE);
}

static void
test_broken (Fixture *f, gconstpointer server)
{
  write_weights ("GGUF broken");
  assert_cli ("model local --file tiny.gguf", 1,
              "could not start the model: error: unknown <architecture>. Its log is /");
  g_assert_null (rv_models_get ("tiny", NULL));
}

static void
test_exit (Fixture *f, gconstpointer server)
{
  g_autoptr (RvModel) stored = NULL;

  assert_cli ("model add tiny --url https://models.example/v1 --model large", 0, "");
  assert_cli ("model local --file tiny.gguf", 0, "It will be guided");
  poll_until (count_servers () == 0);

  stored = rv_models_find ("tiny-2", NULL);
  g_assert_true (stored->tested && stored->guided && rv_model_is_local (stored));
  g_assert_cmpstr (stored->file, ==, f->model->file);
  assert_cli ("model list", 0, f->model->file);
}

static char *
read_server_file (Fixture *f, const char *name)
{
  g_autofree char *folder = g_compute_checksum_for_string (G_CHECKSUM_SHA1, f->model->file, -1);
  g_autofree char *path =
      g_build_filename (g_get_user_cache_dir (), "reviewer", "servers", folder, name, NULL);
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

static void
test_killed (Fixture *f, gconstpointer server)
{
  g_autoptr (GSubprocess) process = NULL;
  g_autofree char *loaded = NULL;

  write_weights ("GGUF silent");
  process = spawn_cli ("model local --file tiny.gguf");
  poll_until ((loaded = read_server_file (f, "loaded")) != NULL);
  g_assert_cmpuint (count_servers (), >, 0);

  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  poll_until (count_servers () == 0);
}

static void
test_import (Fixture *f, gconstpointer server)
{
  g_autofree char *imports = NULL;

  for (int i = 0; i < 4; i++)
    {
      if (i == 2)
        write_weights ("GGUF, but newer");
      g_assert_cmpint (ask (f->model, "Hello", NULL), >, 0);
      rv_own_server_stop (f->model->file);
    }

  imports = read_server_file (f, "imports");
  g_assert_cmpstr (imports, ==, "[][]");
}

static void
test_progress (Fixture *f, gconstpointer server)
{
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GDataInputStream) errors = NULL;
  g_autoptr (GString) said = g_string_new (NULL);

  write_weights ("GGUF silent");
  process = spawn_cli ("model local --file tiny.gguf");
  errors = g_data_input_stream_new (g_subprocess_get_stderr_pipe (process));
  while (strstr (said->str, "Testing whether it calls tools (") == NULL)
    {
      g_autofree char *line = g_data_input_stream_read_line (errors, NULL, NULL, NULL);

      g_assert_nonnull (line);
      g_string_append_printf (said, "%s\n", line);
    }
  rv_assert_contains (said->str, "Starting the server and loading the model\n");
  rv_assert_contains (said->str, " s so far)\n");

  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
}

static void
test_bad_files (Fixture *f, gconstpointer server)
{
  g_autoptr (GError) error = NULL;

  rv_program_write_file ("a\"b", ".gguf", "GGUF", -1);
  write_weights ("%PDF");
  assert_cli ("model local --file tiny.gguf", 1, "not a model in GGUF format");
  assert_cli ("model local --file .", 1, "not a model in GGUF format");
  assert_cli ("model local --file absent.gguf", 1, "No such file");
  assert_cli ("model local --file 'a\"b.gguf'", 1, "without quotation marks");

  g_unlink (f->model->file);
  ask (f->model, "Hello", &error);
  g_assert_error (error, RV_LLM_ERROR, RV_LLM_ERROR_MODEL);
}

static void
test_running (void)
{
  g_autoptr (RvScriptServer) other = rv_script_server_new ();
  g_autoptr (RvScriptServer) server = rv_script_server_new ();
  g_autofree char *addresses =
      g_strjoin (" ", rv_script_server_get_url (other), rv_script_server_get_url (server), NULL);
  g_autoptr (GPtrArray) models = NULL;

  g_setenv ("REVIEWER_LOCAL_SERVERS", addresses, TRUE);
  rv_script_server_set_page (server, "/v1/models",
                             "{\"data\": [{\"id\": \"/m/small.gguf\"}, {\"id\": \"nomic-embed\"},"
                             " {\"id\": \"large:cloud\"}, {\"id\": 7}]}");
  models = rv_local_list_running (NULL);
  g_assert_cmpuint (models->len, ==, 1);

  rv_script_server_add_text (server, "OK");
  rv_script_server_repeat_last (server);
  assert_cli ("model local --model large:cloud", 1, "No server on this computer has");
  assert_cli ("model local --model /m/small.gguf", 0, "small answers.");
  assert_cli ("model list", 0, rv_script_server_get_url (server));
}

static void
add_test (const char *server, const char *name, void (*test) (Fixture *f, gconstpointer server))
{
  g_autofree char *path = g_strconcat ("/own-server/", server, "/", name, NULL);

  g_test_add (path, Fixture, server, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  static const char *const servers[] = { "llama-server", "ollama" };

  rv_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (servers); i++)
    {
      add_test (servers[i], "is-shared-and-outlives-its-thread", test_shared);
      add_test (servers[i], "comes-back-after-a-crash", test_crash);
      add_test (servers[i], "says-why-it-cannot-start", test_broken);
      add_test (servers[i], "ends-with-the-program", test_exit);
      add_test (servers[i], "ends-when-the-program-is-killed", test_killed);
    }
  add_test ("ollama", "imports-each-version-once", test_import);
  add_test ("llama-server", "a-long-phase-is-said-again", test_progress);
  add_test ("llama-server", "bad-files", test_bad_files);
  g_test_add_func ("/running-server/is-found-and-set-up", test_running);

  return g_test_run ();
}
