/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-local-fixture.h"

#include "llm/rv-local.h"
#include "llm/rv-own-server.h"
#include "llm/rv-weights.h"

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

/* What the server was told of the model. */
static char *
ask_and_read_options (Fixture *f, const char *server)
{
  g_assert_cmpint (ask (f->model, "Hello", NULL), >, 0);
  return read_server_file (f, g_str_equal (server, "ollama") ? "Modelfile" : "arguments");
}

static void
test_projector (Fixture *f, gconstpointer server)
{
  g_autofree char *without = ask_and_read_options (f, server);
  g_autoptr (RvModel) stored = NULL;
  g_autofree char *with = NULL;

  rv_program_write_file ("mmproj-F16", ".gguf", "GGUF", -1);
  stored = rv_local_set_up (f->model, NULL, NULL, NULL, NULL);
  with = ask_and_read_options (f, server);

  g_assert_nonnull (stored);
  rv_assert_lacks (without, "mmproj");
  rv_assert_contains (with, "/mmproj-F16.gguf");
}

static void
test_unfit_projector (Fixture *f, gconstpointer server)
{
  g_autofree char *imports = NULL;

  rv_program_write_file ("mmproj-F16", ".gguf", "GGUF unfit", -1);
  for (int i = 0; i < 2; i++)
    {
      g_autofree char *options = ask_and_read_options (f, server);

      rv_assert_lacks (options, "mmproj");
      rv_own_server_stop (f->model->file);
    }

  imports = read_server_file (f, "imports");
  g_assert_cmpstr (imports, ==, g_str_equal (server, "ollama") ? "[][]" : NULL);
}

static void
test_template (Fixture *f, gconstpointer server)
{
  static const char head[] = "GGUF....general.architecture\x08\0\0\0\x07\0\0\0\0\0\0\0smollm3....";
  g_autofree char *other = ask_and_read_options (f, server);
  g_autofree char *known = NULL;

  rv_own_server_stop (f->model->file);
  rv_program_write_file ("tiny", ".gguf", head, sizeof head);
  known = ask_and_read_options (f, server);
  rv_assert_lacks (other, "/no_think");
  rv_assert_contains (known, "/no_think");

  /* The file ends inside the name, or inside its length. */
  for (gssize size = sizeof head - 8; size > 0; size -= 7)
    {
      rv_program_write_file ("tiny", ".gguf", head, size);
      g_assert_null (rv_weights_read_architecture (f->model->file));
    }
}

static void
test_which_projector (void)
{
  /* The weights, the projector that is theirs, and another file. */
  static const char *const cases[][3] = {
    { "Owl-4B-Q4_K_M.gguf", "mmproj-F16.gguf", "Owl-4B-UD-Q8_K_XL.gguf" },
    { "Owl-4B-Q4_K_M.gguf", "mmproj-model-f16.gguf", "notes.txt" },
    { "Owl-4B-Q4_K_M.gguf", "mmproj-owl-4b-bf16.gguf", "mmproj-Lark-2B-f16.gguf" },
    { "Owl-4B.Q4_K_M.gguf", "Owl-4B.mmproj-Q8_0.gguf", "Lark-2B-Q8_0.gguf" },
    { "Owl-4B-Q4_K_M.gguf", NULL, "mmproj-Owl-2B-f16.gguf" },
    { "Owl-4B-Q4_K_M.gguf", NULL, "mmproj-F16.gguf.part" },
    { "Owl-4B-Q4_K_M.gguf", NULL, "mmproj-F16.gguf Lark-2B-Q8_0.gguf" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *folder = g_strdup_printf ("%s/%" G_GSIZE_FORMAT, g_get_user_data_dir (), i);
      g_autofree char *all = g_strjoin (" ", cases[i][0], cases[i][2], cases[i][1], NULL);
      g_auto (GStrv) names = g_strsplit (all, " ", -1);
      g_autofree char *file = g_build_filename (folder, cases[i][0], NULL);
      g_autofree char *found = NULL;

      g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
      for (guint j = 0; names[j] != NULL; j++)
        {
          g_autofree char *path = g_build_filename (folder, names[j], NULL);

          g_assert_true (g_file_set_contents (path, "GGUF", -1, NULL));
        }

      found = rv_weights_find_projector (file);
      g_assert_cmpstr (found != NULL ? strrchr (found, '/') + 1 : NULL, ==, cases[i][1]);
    }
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
      add_test (servers[i], "gets-a-projector-that-came-later", test_projector);
      add_test (servers[i], "does-without-an-unfit-projector", test_unfit_projector);
      add_test (servers[i], "knows-a-template-by-the-architecture", test_template);
    }
  add_test ("ollama", "imports-each-version-once", test_import);
  add_test ("llama-server", "a-long-phase-is-said-again", test_progress);
  add_test ("llama-server", "bad-files", test_bad_files);
  rv_test_add_func ("/weights/find-only-their-own-projector", test_which_projector);
  g_test_add_func ("/running-server/is-found-and-set-up", test_running);

  return g_test_run ();
}
