/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-ui-test.h"

#include "../llm/rv-local-fixture.h"
#include "../llm/rv-mock-hub.h"

#include "ui/preferences/rv-local-setup.h"
#include "ui/preferences/rv-model-editor.h"
#include "ui/preferences/rv-models-page.h"
#include "ui/preferences/rv-preferences.h"

typedef struct
{
  MockHub hub;
  RvScriptServer *server;
  GtkWidget *window;
  GtkWidget *page;
  GtkWidget *dialog;
} Fixture;

static int n_changes;

static void
on_models_changed (gpointer receiver)
{
  n_changes++;
}

static void
set_up (Fixture *f, gconstpointer data)
{
  n_changes = 0;
  mock_hub_start (&f->hub, NULL);
  f->server = rv_script_server_new ();
  g_setenv ("REVIEWER_LOCAL_SERVERS", rv_script_server_get_url (f->server), TRUE);
  f->window = show_in_window (adw_bin_new (), 900, 760);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_autoptr (RvModel) model = rv_models_get (NULL, NULL);

  g_object_add_weak_pointer (G_OBJECT (f->page), (gpointer *) &f->page);
  gtk_window_destroy (GTK_WINDOW (f->window));
  wait_until (f->page == NULL && f->dialog == NULL);

  g_assert_true (model == NULL || rv_models_remove (model->name, NULL));
  poll_until (count_servers () == 0);
  rv_script_server_free (f->server);
  mock_hub_stop (&f->hub, NULL);
}

static void
open_dialog (Fixture *f)
{
  rv_preferences_present (f->window, on_models_changed, f->window);
  wait_until ((f->page = find_type_anywhere (RV_TYPE_MODELS_PAGE)) != NULL);
  wait_until (find_text (f->page, "No Models") != NULL);
  press (f->page, "Set Up a Local Model");
  wait_until ((f->dialog = find_type_anywhere (RV_TYPE_LOCAL_SETUP)) != NULL);
  g_object_add_weak_pointer (G_OBJECT (f->dialog), (gpointer *) &f->dialog);
  wait_until (find_text (f->dialog, "Asking for") == NULL &&
              find_text (f->dialog, "Looking for") == NULL);
}

static GtkWidget *
find_choice (Fixture *f, const char *title)
{
  return find_by_type (find_holder (f->dialog, ADW_TYPE_ACTION_ROW, title), GTK_TYPE_BUTTON);
}

static void
choose (Fixture *f, const char *title)
{
  g_assert_true (gtk_widget_is_sensitive (find_choice (f, title)));
  g_signal_emit_by_name (find_choice (f, title), "clicked");
}

static void
test_download (Fixture *f, gconstpointer data)
{
  GtkWidget *editor;

  install_server ("ollama");
  f->hub.refused = "Qwen3.5-2B";
  f->hub.stalls = TRUE;
  open_dialog (f);
  assert_reads (f->dialog, "Qwen3.5 4B", "kB, licence Apache-2.0", "Qwen3.5 2B", "refuses",
                "SmolLM3", "No Ollama");
  g_assert_false (gtk_widget_is_sensitive (find_choice (f, "Qwen3.5 2B")));
  keep_picture (f->dialog, "local-choices");

  choose (f, "Qwen3.5 4B");
  wait_until (find_text (f->dialog, "100.0") != NULL);
  keep_picture (f->dialog, "local-progress");
  press (f->dialog, "Cancel");

  f->hub.stalls = FALSE;
  choose (f, "Qwen3.5 4B");
  wait_until (f->dialog == NULL && find_text (f->page, "Answered") != NULL);
  assert_reads (f->page, "qwen3.5-4b", "Default", "m-Q4_K_M.gguf", "on this computer", "Guided");
  g_assert_cmpint (f->hub.last_start, ==, WEIGHTS_SIZE / 2);
  g_assert_cmpint (n_changes, ==, 1);
  keep_picture (f->page, "local-done");

  gtk_widget_activate_action (f->page, "models.edit", "s", "qwen3.5-4b");
  wait_until ((editor = find_type_anywhere (RV_TYPE_MODEL_EDITOR)) != NULL);
  wait_until (find_text (editor, "Guided") != NULL);
  g_assert_null (find_text (editor, "Address"));
  keep_picture (editor, "local-edit");
  press (editor, "Save");
  wait_until (n_changes == 2);
  assert_reads (f->page, "m-Q4_K_M.gguf", "Answered", "Guided");
}

static void
test_running (Fixture *f, gconstpointer data)
{
  install_server ("none");
  rv_script_server_set_page (f->server, "/v1/models", "{\"data\": [{\"id\": \"<b>A & B\"}]}");
  rv_script_server_add_raw (f->server, 401, NULL, "{\"error\": \"Who are you?\"}");
  open_dialog (f);
  assert_reads (f->dialog, "Install Ollama or llama-server", "<b>A & B");
  g_assert_false (gtk_widget_is_sensitive (find_choice (f, "Qwen3.5 4B")));

  choose (f, "<b>A & B");
  wait_until (find_text (f->dialog, "key") != NULL);
  keep_picture (f->dialog, "local-failed");
  g_assert_cmpint (n_changes, ==, 0);

  rv_script_server_add_calls (f->server,
                              "[{'name': 'report_total', 'arguments': {'total': '119.00'}}]");
  rv_script_server_add_text (f->server, "4729");
  choose (f, "<b>A & B");
  wait_until (f->dialog == NULL && find_text (f->page, "Answered") != NULL);
  assert_reads (f->page, "<b>A & B", "Calls tools", "Reads images");
  g_assert_null (find_text (f->page, "Guided"));
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = isolate_configuration ();
  int status;

  g_setenv ("XDG_DATA_HOME", folder, TRUE);
  g_setenv ("XDG_CACHE_HOME", folder, TRUE);
  init_ui_test (&argc, &argv);

  g_test_add ("/local-setup/download-cancel-and-resume", Fixture, NULL, set_up, test_download,
              tear_down);
  g_test_add ("/local-setup/running-server", Fixture, NULL, set_up, test_running, tear_down);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
