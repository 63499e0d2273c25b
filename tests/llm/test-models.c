/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-llm-fixture.h"

#include "core/rv-text.h"
#include "llm/rv-presets.h"

#include <glib/gstdio.h>

#define URL "http://127.0.0.1:8080/v1"
#define KEY "sk-test-0123456789abcdef"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>

/* GLib's isolated folders and libsecret's file backend leak. Only the slow unwinder sees them. */
const char *
__asan_default_options (void)
{
  return "fast_unwind_on_malloc=0";
}

const char *
__lsan_default_suppressions (void)
{
  return "leak:g_set_user_dirs\nleak:secret_password_storev_sync\n";
}
#endif

static char *keyring_path;

static char *
get_list_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "reviewer", "models.json", NULL);
}

static char *
read_list (void)
{
  g_autofree char *path = get_list_path ();
  char *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
add (const char *name, const char *url, const char *key)
{
  g_autoptr (RvModel) model = rv_model_new (name, url, "tiny");
  g_autoptr (GError) error = NULL;

  rv_models_add (model, key, &error);
  g_assert_no_error (error);
}

/* The names in order, with a star on the default. */
static void
assert_list (const char *expected)
{
  g_autoptr (GPtrArray) models = rv_models_list (NULL);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < models->len; i++)
    {
      RvModel *model = models->pdata[i];

      g_string_append_printf (names, "%s%s", model->name, model->is_default ? "*" : "");
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
assert_refused (const RvModel *model, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (rv_models_add (model, NULL, &error));
  assert_contains (error->message, words);
  g_assert_null (strstr (error->message, KEY));
}

static void
test_find (void)
{
  g_autoptr (RvModel) model = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (rv_models_find (NULL, &error));
  g_assert_error (error, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL);
  g_clear_error (&error);

  add ("a", URL, NULL);
  add ("b", URL, NULL);
  g_assert_null (rv_models_find ("gone", &error));
  g_assert_error (error, RV_LLM_ERROR, RV_LLM_ERROR_MODEL);
  assert_contains (error->message, "“gone”");

  model = rv_models_find (NULL, NULL);
  g_assert_cmpstr (model->name, ==, "a");
  g_assert_true (model->calls_tools);
  g_assert_false (model->tested);
}

static void
test_default (void)
{
  g_autoptr (RvModel) model = rv_model_new ("b", URL, "tiny");

  add ("a", URL, NULL);
  add ("b", URL, NULL);
  add ("c", URL, NULL);
  assert_list ("a*bc");

  model->is_default = TRUE;
  g_assert_true (rv_models_update (model, NULL, NULL));
  assert_list ("ab*c");
  model->is_default = FALSE;
  g_assert_true (rv_models_update (model, NULL, NULL));
  assert_list ("ab*c");

  g_assert_true (rv_models_remove ("b", NULL));
  assert_list ("ac*");
  g_assert_false (rv_models_remove ("b", NULL));
  g_assert_false (rv_models_update (model, NULL, NULL));
  g_assert_true (rv_models_remove ("c", NULL));
  assert_list ("a*");
  g_assert_true (rv_models_remove ("a", NULL));
  assert_list ("");
}

static void
set_enabled (const char *name, gboolean enabled)
{
  g_autoptr (RvModel) model = rv_models_get (name, NULL);

  model->enabled = enabled;
  g_assert_true (rv_models_update (model, NULL, NULL));
}

static void
test_disabled (void)
{
  g_autoptr (GError) error = NULL;

  add ("a", URL, NULL);
  add ("b", URL, NULL);
  add ("c", URL, NULL);
  set_enabled ("a", FALSE);
  assert_list ("ab*c");

  g_assert_null (rv_models_find ("a", &error));
  g_assert_error (error, RV_LLM_ERROR, RV_LLM_ERROR_MODEL);
  assert_contains (error->message, "“a” is disabled");
  g_clear_error (&error);
  g_assert_false (rv_models_set_default ("a", NULL));

  g_assert_true (rv_models_set_default ("c", NULL));
  g_assert_true (rv_models_remove ("c", NULL));
  assert_list ("ab*");

  set_enabled ("b", FALSE);
  assert_list ("ab");
  g_assert_null (rv_models_find (NULL, &error));
  g_assert_error (error, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL);

  set_enabled ("b", TRUE);
  set_enabled ("a", TRUE);
  assert_list ("ab*");
}

/* Adding a model contacts nothing. */
static void
test_presets (void)
{
  guint n_presets;
  const RvPreset *presets = rv_presets_list (&n_presets);

  for (guint i = 0; i < n_presets; i++)
    {
      g_autoptr (RvModel) model = rv_model_new (presets[i].title, presets[i].url, "tiny");
      g_autoptr (RvModel) stored = NULL;

      g_free (model->api);
      model->api = g_strdup (presets[i].api);
      g_assert_true (rv_models_add (model, NULL, NULL));
      stored = rv_models_find (presets[i].title, NULL);
      g_assert_cmpstr (stored->url, ==, presets[i].url);
      g_assert_cmpint (rv_model_is_local (stored), !=, presets[i].needs_key);
    }
}

static void
test_round_trip (void)
{
  RvModel model = { "a",
                    URL,
                    "big",
                    "chat",
                    "VAR",
                    FALSE,
                    TRUE,
                    0.25,
                    2,
                    0.125,
                    TRUE,
                    FALSE,
                    TRUE,
                    TRUE,
                    8192,
                    TRUE,
                    .marks[RV_DUTY_AUDITOR] = { RV_QUALIFICATION_PASSED, 24, 20, 1, 5 },
                    .enabled = TRUE,
                    .max_runs = 3 };
  g_autoptr (JsonObject) given = rv_model_to_json (&model);
  g_autoptr (JsonObject) stored = NULL;
  g_autoptr (RvModel) found = NULL;

  add ("a", URL, NULL);
  g_assert_true (rv_models_update (&model, NULL, NULL));
  found = rv_models_find ("a", NULL);
  stored = rv_model_to_json (found);
  g_assert_true (json_object_equal (given, stored));
}

static void
test_addresses (void)
{
  static const struct
  {
    const char *typed, *stored;
    gboolean is_local;
  } cases[] = {
    { " " URL "/ ", URL, TRUE },
    { URL "/chat/completions/", URL, TRUE },
    { URL "/responses", URL, TRUE },
    { URL "/messages", URL, TRUE },
    { "HTTP://localhost:11434/", "http://localhost:11434", TRUE },
    { "http://[::1]:8080/v1", "http://[::1]:8080/v1", TRUE },
    { "https://localhost.example/d/chat/completions?api-version=2024-10-21",
      "https://localhost.example/d?api-version=2024-10-21", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvModel) model = NULL;

      add (cases[i].typed, cases[i].typed, NULL);
      model = rv_models_find (NULL, NULL);
      g_assert_cmpstr (model->url, ==, cases[i].stored);
      g_assert_cmpint (rv_model_is_local (model), ==, cases[i].is_local);
      g_assert_cmpint (model->max_runs, ==, cases[i].is_local ? 1 : 8);
      g_assert_true (rv_models_remove (model->name, NULL));
    }
}

static void
test_invalid (void)
{
  static const struct
  {
    RvModel model;
    const char *words;
  } cases[] = {
    { { " ", URL, "tiny", "chat" }, "needs a name" },
    { { "a ", URL, "tiny", "chat" }, "already a model named “a”" },
    { { "b", URL, "", "chat" }, "needs the ID" },
    { { "b", NULL, "tiny", "chat" }, "http://" },
    { { "b", "localhost:8080", "tiny", "chat" }, "http://" },
    { { "b", "ftp://models.example", "tiny", "chat" }, "http://" },
    { { "b", "http:///v1", "tiny", "chat" }, "http://" },
    { { "b", "https://me:" KEY "@models.example", "tiny", "chat" }, "password" },
    { { "b", "https://models.example?key=" KEY, "tiny", "chat" }, "a key" },
    { { "b", URL, "tiny", "soap" }, "“responses”" },
    { { "b", URL, "tiny", "chat", KEY }, "not the key itself" },
    { { "b", URL, "tiny", "chat", .input_price = -1 }, "price" },
    { { "b", URL, "tiny", "chat", .cached_price = -1 }, "price" },
    { { "b", URL, "tiny", "chat", .max_runs = 65 }, "runs at once" },
  };

  add ("a", URL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      RvModel model = cases[i].model;

      model.max_runs = MAX (model.max_runs, 1);
      assert_refused (&model, cases[i].words);
    }
  assert_list ("a*");
}

static void
test_damaged (void)
{
  static const char *const texts[] = { "", "{\"models\": [", "{}", "{\"models\": [{}]}" };
  g_autoptr (RvModel) model = rv_model_new ("b", URL, "tiny");
  g_autofree char *path = get_list_path ();

  add ("a", URL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *text = NULL;

      g_assert_true (g_file_set_contents (path, texts[i], -1, NULL));
      g_assert_null (rv_models_list (NULL));
      assert_refused (model, path);
      text = read_list ();
      g_assert_cmpstr (text, ==, texts[i]);
    }
}

static gpointer
add_thread (gpointer name)
{
  add (name, URL, NULL);
  return NULL;
}

static void
test_concurrent (void)
{
  char *names[] = { "a", "b", "c", "d", "e", "f" };
  GThread *threads[G_N_ELEMENTS (names)];
  g_autoptr (GPtrArray) models = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    threads[i] = g_thread_new ("add", add_thread, names[i]);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_thread_join (threads[i]);

  models = rv_models_list (NULL);
  g_assert_cmpuint (models->len, ==, G_N_ELEMENTS (names));
}

static void
test_keyring (Fixture *f, gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  add ("Clerk", f->model->url, "an earlier key");
  g_assert_true (rv_models_update (f->model, KEY, NULL));
  rv_model_free (f->model);
  f->model = rv_models_find ("Clerk", NULL);
  g_assert_true (f->model->has_key);
  g_assert_true (rv_models_update (f->model, NULL, NULL));

  text = read_list ();
  g_assert_null (strstr (text, KEY));

  reconnect (f);
  add_raw (f, 401, NULL, "");
  assert_failure (f, RV_LLM_ERROR_KEY, "the key in the keyring");
  g_assert_cmpstr (rv_script_server_get_header (f->server, 0, "Authorization"), ==, "Bearer " KEY);

  g_assert_true (rv_models_remove ("Clerk", NULL));
  g_assert_null (rv_llm_new (f->model, NULL, &error));
  g_assert_error (error, RV_LLM_ERROR, RV_LLM_ERROR_KEY);
  g_assert_cmpint (g_unlink (keyring_path), ==, 0);
}

static void
test_findings_keep_other_changes (void)
{
  g_autoptr (RvModel) tested = rv_model_new ("near", URL, "first-3b");
  g_autoptr (RvModel) edited = rv_model_copy (tested);

  g_assert_true (rv_models_add (tested, NULL, NULL));
  tested->marks[RV_DUTY_WITNESS].qualification = RV_QUALIFICATION_PASSED;
  edited->enabled = FALSE;

  for (int is_same = TRUE; is_same >= FALSE; is_same--)
    {
      g_autoptr (RvModel) stored = NULL;

      rv_text_replace (&edited->id, is_same ? "first-3b" : "second-8b");
      g_assert_true (rv_models_update (edited, NULL, NULL));
      g_assert_true (rv_models_store_findings (tested, NULL));

      stored = rv_models_get ("near", NULL);
      g_assert_false (stored->enabled);
      g_assert_cmpstr (stored->id, ==, edited->id);
      g_assert_cmpint (rv_model_is_qualified (stored, RV_DUTY_WITNESS), ==, is_same);
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_dir_make_tmp ("reviewer-keyring-XXXXXX", NULL);
  int status;

  /* libsecret's own file backend, so that the user's keyring is left alone. */
  keyring_path = g_build_filename (folder, "test.keyring", NULL);
  g_setenv ("SECRET_BACKEND", "file", TRUE);
  g_setenv ("SECRET_FILE_TEST_PATH", keyring_path, TRUE);
  g_setenv ("SECRET_FILE_TEST_PASSWORD", "test", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  g_test_add_func ("/models/find", test_find);
  g_test_add_func ("/models/default", test_default);
  g_test_add_func ("/models/disabled", test_disabled);
  g_test_add_func ("/models/presets", test_presets);
  g_test_add_func ("/models/round-trip", test_round_trip);
  g_test_add_func ("/models/addresses", test_addresses);
  g_test_add_func ("/models/invalid", test_invalid);
  g_test_add_func ("/models/damaged", test_damaged);
  g_test_add_func ("/models/findings-keep-other-changes", test_findings_keep_other_changes);
  g_test_add_func ("/models/concurrent", test_concurrent);
  add_test ("/models/keyring", test_keyring);

  status = g_test_run ();
  g_rmdir (folder);
  g_free (keyring_path);
  return status;
}
