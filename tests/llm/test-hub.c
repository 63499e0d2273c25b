/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-local-fixture.h"
#include "rv-mock-hub.h"

#include "llm/rv-hub.h"

#include <signal.h>
#include <sys/resource.h>

#define FETCH "model download qwen3.5-4b"
#define LOCAL "model local --download qwen3.5-4b"

/* NULL if it is not there. */
static char *
read_weights (const char *suffix)
{
  g_autofree char *path = g_strconcat (g_get_user_data_dir (),
                                       "/reviewer/models/qwen3.5-4b/m-Q4_K_M.gguf", suffix, NULL);
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

static void
assert_whole (MockHub *hub)
{
  g_autofree char *weights = read_weights ("");

  g_assert_true (g_strcmp0 (weights, hub->weights) == 0);
  g_assert_null (read_weights (".part"));
}

static void
test_once (MockHub *hub, gconstpointer data)
{
  g_autoptr (GPtrArray) models = NULL;

  install_server ("llama-server");
  assert_cli ("model local", 0, "kB, licence Apache-2.0) from unsloth/Qwen3.5-4B-GGUF");
  assert_whole (hub);
  assert_cli (LOCAL, 0, "qwen3.5-4b answers.");
  g_assert_cmpint (hub->n_transfers, ==, 1);

  models = rv_models_list (NULL);
  g_assert_cmpuint (models->len, ==, 1);
  poll_until (count_servers () == 0);
}

static void
test_phases (MockHub *hub, gconstpointer data)
{
  static const char *const phases[] = {
    "Asking Hugging Face", "Downloading", "100% of",      "Checking the download",
    "Starting the server", "calls tools", "reads images", "closed questions"
  };
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (JsonObject) model = NULL;
  g_autofree char *output = NULL;
  g_autofree char *errors = NULL;
  const char *rest;

  install_server ("llama-server");
  process = spawn_cli (LOCAL " --json");
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &output, &errors, NULL));
  model = rv_json_parse_object (output, -1, NULL);
  g_assert_cmpstr (rv_json_string (model, "name"), ==, "qwen3.5-4b");

  rest = errors;
  for (gsize i = 0; i < G_N_ELEMENTS (phases); i++)
    {
      rv_assert_contains (rest, phases[i]);
      rest = strstr (rest, phases[i]);
    }
  assert_cli ("model test qwen3.5-4b", 0, "Starting the server");
  poll_until (count_servers () == 0);
}

static void
test_resume (MockHub *hub, gconstpointer ignores_range)
{
  hub->breaks_off = TRUE;
  assert_cli (FETCH, 1, "Another try takes it up");
  g_assert_null (read_weights (""));

  hub->breaks_off = FALSE;
  hub->ignores_range = ignores_range != NULL;
  assert_cli (FETCH, 0, "/m-Q4_K_M.gguf\n");
  g_assert_cmpint (hub->last_start, ==, hub->ignores_range ? 0 : WEIGHTS_SIZE / 2);
  assert_whole (hub);
}

static void
cancel_half_way (goffset done, goffset total, gpointer cancellable)
{
  if (done == total / 2)
    g_cancellable_cancel (cancellable);
}

static void
test_cancel (MockHub *hub, gconstpointer data)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  hub->stalls = TRUE;
  g_assert_null (rv_hub_fetch (rv_downloads_find ("qwen3.5-4b"), cancel_half_way, cancellable,
                               cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  hub->stalls = FALSE;
  assert_cli (FETCH, 0, "100%");
  g_assert_cmpint (hub->last_start, ==, WEIGHTS_SIZE / 2);
  assert_whole (hub);
}

static void
test_checksum (MockHub *hub, gconstpointer data)
{
  hub->corrupts = TRUE;
  assert_cli (FETCH, 1, "does not match its checksum");
  g_assert_null (read_weights (""));
  g_assert_null (read_weights (".part"));
}

static void
test_full_disk (MockHub *hub, gconstpointer data)
{
  hub->listed_size = G_GINT64_CONSTANT (1) << 50;
  assert_cli (FETCH, 1, "The disk is too full");
  g_assert_cmpint (hub->n_transfers, ==, 0);
}

static void
limit_file_size (gpointer data)
{
  (void) signal (SIGXFSZ, SIG_IGN);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, 1000 });
}

static void
test_write_fails (MockHub *hub, gconstpointer data)
{
  g_autoptr (GSubprocess) process = rv_program_spawn (FETCH, limit_file_size);
  g_autofree char *errors = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &errors, NULL));
  rv_assert_contains (errors, "File too large");
  assert_cli (FETCH, 0, "100%");
  g_assert_cmpint (hub->last_start, ==, 1000);
  assert_whole (hub);
}

static void
test_refused (MockHub *hub, gconstpointer data)
{
  g_autoptr (RvModel) model = NULL;

  hub->refused = "Qwen";
  install_server ("llama-server");
  assert_cli (LOCAL, 1, "refuses to give out Qwen3.5 4B (status 403)");
  assert_cli ("model available", 0, "(status 403)");
  assert_cli ("model available --json", 0, "200000");
  g_assert_cmpint (hub->n_transfers, ==, 0);

  assert_cli ("model local", 0, "smollm3-3b answers.");
  model = rv_models_find (NULL, NULL);
  g_assert_true (g_str_has_suffix (model->file, "/smollm3-3b/m-Q4_K_M.gguf"));
  poll_until (count_servers () == 0);
}

static void
test_unlisted (MockHub *hub, gconstpointer data)
{
  g_autofree char *offers = run_cli ("model available", 0);

  rv_assert_lacks (offers, "smollm2");
  install_server ("llama-server");
  assert_cli ("model local --download smollm2-1.7b", 1, "Install Ollama to run this model");

  install_server ("ollama");
  assert_cli ("model local --download smollm2-1.7b", 0, "smollm2-1.7b answers.");
  poll_until (count_servers () == 0);
}

static void
test_projector (MockHub *hub, gconstpointer data)
{
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "reviewer", "models",
                                            "qwen3.5-4b", "mmproj-F16.gguf", NULL);

  assert_cli (FETCH, 0, "/m-Q4_K_M.gguf\n");
  hub->has_projector = TRUE;
  assert_cli (FETCH, 0, "/m-Q4_K_M.gguf\n");

  g_assert_true (g_file_test (path, G_FILE_TEST_IS_REGULAR));
  g_assert_cmpint (hub->n_transfers, ==, 2);
}

static void
test_cannot (MockHub *hub, gconstpointer data)
{
  install_server ("none");
  assert_cli ("model local", 1, "Install Ollama or llama-server");
  assert_cli ("model download large", 1, "There is no download named");
  assert_cli (LOCAL " --file m.gguf", 2, "Give only one");
  g_assert_cmpint (hub->n_transfers, ==, 0);

  g_setenv ("HF_ENDPOINT", "mirror", TRUE);
  assert_cli (FETCH, 1, "HF_ENDPOINT must start with");
}

static void
ignore_progress (goffset done, goffset total, gpointer data)
{
}

static void
test_pinned (MockHub *hub, gconstpointer data)
{
  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, hub->weights, -1);
  RvPinnedFile files[] = { { "m.onnx", "maker/m/resolve/1f2e/inference.onnx", WEIGHTS_SIZE, sum },
                           { NULL } };
  RvDownload download = { .title = "M", .pinned = files };
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "pinned", NULL);
  g_autofree char *path = g_build_filename (folder, "m.onnx", NULL);
  g_autofree char *damaged = g_strnfill (WEIGHTS_SIZE, 'x');
  g_autofree char *content = NULL;

  rv_test_keep_folder_names ();
  hub->breaks_off = TRUE;
  g_assert_false (rv_hub_fetch_pinned (&download, folder, ignore_progress, NULL, NULL, NULL));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));

  hub->breaks_off = FALSE;
  g_assert_true (rv_hub_fetch_pinned (&download, folder, ignore_progress, NULL, NULL, NULL));
  g_assert_cmpstr (hub->last_redirected, ==, "/maker/m/resolve/1f2e/inference.onnx");
  g_assert_cmpint (hub->last_start, ==, WEIGHTS_SIZE / 2);
  g_assert_true (rv_hub_fetch_pinned (&download, folder, ignore_progress, NULL, NULL, NULL));
  g_assert_cmpint (hub->n_transfers, ==, 2);

  g_assert_true (g_file_set_contents (path, damaged, -1, NULL));
  g_assert_true (rv_hub_fetch_pinned (&download, folder, ignore_progress, NULL, NULL, NULL));
  g_assert_true (g_file_get_contents (path, &content, NULL, NULL));
  g_assert_true (g_str_equal (content, hub->weights));
}

static void
test_ocr_models (MockHub *hub, gconstpointer data)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "reviewer", "ocr", NULL);
  g_autofree char *part = g_build_filename (folder, "PP-OCRv6_small_rec.yml.part", NULL);
  g_autofree char *whole = g_build_filename (folder, "PP-OCRv6_small_rec.yml", NULL);

  assert_cli ("ocr download", 1, "PP-OCRv6 does not match its checksum");
  g_assert_true (g_regex_match_simple ("^/PaddlePaddle/[^/]+/resolve/[0-9a-f]{40}/inference.yml$",
                                       hub->last_redirected, 0, 0));
  g_assert_false (g_file_test (part, G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (whole, G_FILE_TEST_EXISTS));

  hub->refused = "PaddlePaddle";
  assert_cli ("ocr download", 1, "refuses to give out PP-OCRv6");
}

static void
add_test (const char *path, gconstpointer data, void (*test) (MockHub *hub, gconstpointer data))
{
  g_test_add (path, MockHub, data, mock_hub_start, test, mock_hub_stop);
}

int
main (int argc, char **argv)
{
  g_setenv ("REVIEWER_LOCAL_SERVERS", "", TRUE);
  rv_test_init (&argc, &argv);

  add_test ("/hub/downloads-once", NULL, test_once);
  add_test ("/hub/says-each-phase-on-standard-error", NULL, test_phases);
  add_test ("/hub/resumes", NULL, test_resume);
  add_test ("/hub/starts-over-without-ranges", "", test_resume);
  add_test ("/hub/cancel-keeps-the-part", NULL, test_cancel);
  add_test ("/hub/wrong-checksum", NULL, test_checksum);
  add_test ("/hub/full-disk", NULL, test_full_disk);
  add_test ("/hub/write-fails", NULL, test_write_fails);
  add_test ("/hub/refusal-leads-down-the-list", NULL, test_refused);
  add_test ("/hub/an-unlisted-model-still-works", NULL, test_unlisted);
  add_test ("/hub/an-earlier-download-gets-its-projector", NULL, test_projector);
  add_test ("/hub/says-why-it-cannot", NULL, test_cannot);
  add_test ("/hub/pinned-files-are-resumed-and-mended", NULL, test_pinned);
  add_test ("/hub/ocr-models-must-be-the-pinned-ones", NULL, test_ocr_models);

  return g_test_run ();
}
