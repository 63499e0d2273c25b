/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-ui-test.h"

#include "core/rv-json.h"
#include "llm/rv-keys.h"
#include "store/rv-workstation.h"
#include "support/rv-script-server.h"
#include "ui/preferences/rv-model-editor.h"
#include "ui/preferences/rv-model-row.h"
#include "ui/preferences/rv-models-page.h"
#include "ui/preferences/rv-preferences.h"
#include "ui/preferences/rv-workstation-page.h"

#include <glib/gstdio.h>
#include <libsecret/secret.h>

#define KEY "sk-test-0123456789abcdef"
#define CALL "[{'name': 'report_total', 'arguments': {'total': '119.00'}}]"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>

/* libsecret's file backend leaks. Only the slow unwinder sees that it is the one. */
const char *
__asan_default_options (void)
{
  return "fast_unwind_on_malloc=0";
}

const char *
__lsan_default_suppressions (void)
{
  return "leak:secret_password_storev_sync\nleak:secret_password_clearv_sync\n";
}
#endif

typedef struct
{
  RvScriptServer *server;
  GtkWidget *window;
  GtkWidget *page;
} Fixture;

static int n_changes;

static void
on_models_changed (gpointer receiver)
{
  n_changes++;
}

static char *
get_list_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "reviewer", "models.json", NULL);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  n_changes = 0;
  f->server = rv_script_server_new ();
  f->window = show_in_window (adw_bin_new (), 900, 760);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_autofree char *path = get_list_path ();

  g_object_add_weak_pointer (G_OBJECT (f->page), (gpointer *) &f->page);
  gtk_window_destroy (GTK_WINDOW (f->window));
  wait_until (f->page == NULL);
  rv_script_server_free (f->server);
  g_unlink (path);
}

static void
open_preferences (Fixture *f, const char *awaited)
{
  rv_preferences_present (f->window, on_models_changed, f->window);
  wait_until ((f->page = find_type_anywhere (RV_TYPE_MODELS_PAGE)) != NULL);
  wait_until (find_text (f->page, awaited) != NULL);
}

static void
store (Fixture *f, const char *name, const char *key)
{
  g_autoptr (RvModel) model = rv_model_new (name, rv_script_server_get_url (f->server), "tiny");

  g_assert_true (rv_models_add (model, key, NULL));
}

static GtkWidget *
wait_for_editor (void)
{
  wait_until (find_type_anywhere (RV_TYPE_MODEL_EDITOR) != NULL);
  return find_type_anywhere (RV_TYPE_MODEL_EDITOR);
}

static void
act (Fixture *f, const char *action, const char *name)
{
  g_assert_true (gtk_widget_activate_action (f->page, action, "s", name));
}

static void
type (GtkWidget *editor, const char *title, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (find_holder (editor, ADW_TYPE_ENTRY_ROW, title)), text);
}

static void
choose_key_source (GtkWidget *editor, guint position)
{
  adw_combo_row_set_selected (ADW_COMBO_ROW (find_holder (editor, ADW_TYPE_COMBO_ROW, "API Key")),
                              position);
}

static void
save (GtkWidget *editor, const char *label)
{
  press (editor, label);
  wait_until (find_type_anywhere (RV_TYPE_MODEL_EDITOR) == NULL);
}

static void
assert_refused (GtkWidget *editor, const char *why)
{
  press (editor, "Add");
  wait_until (find_text (editor, why) != NULL);
}

static void
assert_key (const char *name, const char *expected)
{
  g_autoptr (RvModel) model = rv_models_find (name, NULL);
  char *key = NULL;

  g_assert_true (rv_keys_look_up (model, &key, NULL, NULL));
  g_assert_cmpstr (key, ==, expected);
  secret_password_free (key);
}

static void
test_add (Fixture *f, gconstpointer data)
{
  g_autoptr (RvModel) model = NULL;
  g_autofree char *path = get_list_path ();
  g_autofree char *list = NULL;
  GtkWidget *editor;

  open_preferences (f, "No Models");
  keep_picture (f->page, "models-empty");
  press (f->page, "Add Model");
  editor = wait_for_editor ();
  type (editor, "Name", "<b>A & B</b>");
  type (editor, "Address", "http://127.0.0.1:8080/v1");
  assert_reads (editor, "only to a server on this computer");
  type (editor, "Address", "http://models.example/v1");
  assert_reads (editor, "leave this computer for models.example, unencrypted");
  type (editor, "Address", "https://models.example/v1");
  type (editor, "Model ID", "large");
  choose_key_source (editor, 1);
  type (editor, "Key", KEY);
  type (editor, "Input", "0,25");
  type (editor, "Output", "2");
  type (editor, "Cached Input, or Empty for a Tenth of Input", "0.125");
  keep_picture (editor, "models-editor");
  save (editor, "Add");

  assert_reads (f->page, "<b>A & B</b>", "Default", "large at https://models.example/v1",
                "Documents leave this computer for models.example\n", "Not tested");
  g_assert_cmpint (n_changes, ==, 1);

  model = rv_models_find (NULL, NULL);
  g_assert_cmpfloat (model->input_price, ==, 0.25);
  g_assert_cmpfloat (model->output_price, ==, 2);
  g_assert_cmpfloat (model->cached_price, ==, 0.125);
  assert_key (model->name, KEY);
  g_assert_true (g_file_get_contents (path, &list, NULL, NULL));
  g_assert_null (strstr (list, KEY));
}

static void
test_refusals (Fixture *f, gconstpointer data)
{
  GtkWidget *editor;

  store (f, "Local", NULL);
  open_preferences (f, "Local");
  press (f->page, "Add Model");
  editor = wait_for_editor ();

  assert_refused (editor, "needs a name");
  type (editor, "Name", "Local");
  type (editor, "Model ID", "tiny");
  type (editor, "Address", "models.example");
  assert_refused (editor, "must start with http");
  keep_picture (editor, "models-refused");
  type (editor, "Address", rv_script_server_get_url (f->server));
  assert_refused (editor, "already a model named “Local”");
  type (editor, "Name", "Other");
  type (editor, "Input", "cheap");
  assert_refused (editor, "must be a number");
  type (editor, "Input", "");
  choose_key_source (editor, 1);
  assert_refused (editor, "Enter the key");
  choose_key_source (editor, 2);
  assert_refused (editor, "Enter the name of the variable");
  type (editor, "Variable", KEY);
  assert_refused (editor, "not the key itself");
  g_assert_cmpint (n_changes, ==, 0);

  type (editor, "Variable", "OTHER_KEY");
  save (editor, "Add");
  assert_reads (f->page, "Local", "Default", "Other");
}

static void
test_probe (Fixture *f, gconstpointer data)
{
  g_autoptr (RvModel) hosted = rv_model_new ("Remote", "https://models.example/v1", "large");
  g_autoptr (RvModel) model = NULL;

  store (f, "Local", KEY);
  g_assert_true (rv_models_add (hosted, NULL, NULL));
  rv_script_server_add_reply (f->server, CALL, NULL, "A call is wanted.");
  rv_script_server_add_text (f->server, "I see no picture.");
  rv_script_server_set_page (f->server, "/props",
                             "{\"default_generation_settings\": {\"n_ctx\": 512}}");
  open_preferences (f, "Local");

  press (find_holder (f->page, RV_TYPE_MODEL_ROW, "Local"), "Test");
  wait_until (find_text (f->page, "Answered") != NULL);
  assert_reads (f->page, "Local", "Calls tools", "Cannot read images", "Gives its reasoning",
                "Context of 512 tokens", "Remote", "Not tested");
  keep_picture (f->page, "models-tested");

  g_assert_cmpstr (rv_script_server_get_header (f->server, 0, "Authorization"), ==, "Bearer " KEY);
  model = rv_models_find ("Local", NULL);
  g_assert_true (model->tested);
  g_assert_cmpint (model->context_size, ==, 512);
}

static void
test_probe_fails (Fixture *f, gconstpointer data)
{
  store (f, "Local", KEY);
  rv_script_server_add_raw (f->server, 401, NULL, "{\"error\": \"<b>Wrong</b> key " KEY "\"}");
  open_preferences (f, "Local");

  press (f->page, "Test");
  wait_until (find_text (f->page, "The test failed") != NULL);
  g_assert_null (find_text (f->page, KEY));
  g_assert_cmpint (n_changes, ==, 0);
  keep_picture (f->page, "models-failed");
}

/* The second test is still waiting when the dialog closes. */
static void
test_probe_stops (Fixture *f, gconstpointer data)
{
  store (f, "Local", NULL);
  store (f, "Other", NULL);
  open_preferences (f, "Local");

  for (guint i = 1; i <= 2; i++)
    {
      rv_script_server_add_calls (f->server, CALL);
      rv_script_server_hold_last (f->server, RV_SCRIPT_HOLD_START);
    }

  press (f->page, "Test");
  wait_until (rv_script_server_count_requests (f->server) == 1);
  act (f, "models.make-default", "Other");
  wait_until (n_changes == 1);
  assert_reads (f->page, "Local", "Stop", "Testing", "Other", "Default");
  keep_picture (f->page, "models-testing");

  press (f->page, "Stop");
  assert_reads (f->page, "Local", "Not tested", "Other");
  press (f->page, "Test");
  wait_until (rv_script_server_count_requests (f->server) == 2);
  g_assert_null (find_text (f->page, "failed"));
}

static void
test_edit (Fixture *f, gconstpointer data)
{
  g_autoptr (RvModel) model = rv_model_new ("Local", rv_script_server_get_url (f->server), "tiny");
  GtkWidget *editor;

  model->tested = model->reads_images = TRUE;
  g_assert_true (rv_models_add (model, KEY, NULL));
  open_preferences (f, "Reads images");

  act (f, "models.edit", "Local");
  editor = wait_for_editor ();
  type (editor, "Output", "1.5");
  keep_picture (editor, "models-edit");
  save (editor, "Save");
  assert_reads (f->page, "Default", "Reads images");
  assert_key ("Local", KEY);

  act (f, "models.edit", "Local");
  editor = wait_for_editor ();
  type (editor, "Model ID", "another");
  choose_key_source (editor, 0);
  save (editor, "Save");
  assert_reads (f->page, "another at", "Not tested");
  assert_key ("Local", NULL);

  rv_model_free (model);
  model = rv_models_find ("Local", NULL);
  g_assert_cmpfloat (model->output_price, ==, 1.5);
  g_assert_false (model->reads_images);
}

static void
test_disabled (Fixture *f, gconstpointer data)
{
  g_autoptr (RvModel) model = rv_model_new ("Local", rv_script_server_get_url (f->server), "tiny");
  g_autoptr (RvModel) edited = NULL;

  g_free (model->api);
  model->api = g_strdup ("responses");
  model->max_runs = 7;
  g_assert_true (rv_models_add (model, NULL, NULL));
  store (f, "Other", NULL);
  open_preferences (f, "Local");

  act (f, "models.toggle", "Local");
  wait_until (n_changes == 1);
  assert_reads (f->page, "Local", "Disabled", "Other", "Default");

  act (f, "models.edit", "Local");
  keep_picture (wait_for_editor (), "models-api");
  save (wait_for_editor (), "Save");
  edited = rv_models_get ("Local", NULL);
  g_assert_false (edited->enabled);
  g_assert_cmpstr (edited->api, ==, "responses");
  g_assert_cmpint (edited->max_runs, ==, 7);

  act (f, "models.toggle", "Local");
  wait_until (n_changes == 3);
  g_assert_null (find_text (f->page, "Disabled"));
}

static void
test_remove_and_undo (Fixture *f, gconstpointer data)
{
  GtkWidget *root;

  store (f, "<b>A & B</b>", KEY);
  store (f, "Other", NULL);
  store (f, "Third", NULL);
  open_preferences (f, "Other");
  root = GTK_WIDGET (gtk_widget_get_root (f->page));

  act (f, "models.remove", "Third");
  act (f, "models.remove", "<b>A & B</b>");
  wait_until (n_changes == 2);
  g_assert_null (rv_models_find ("<b>A & B</b>", NULL));
  g_assert_null (find_text (f->page, "A & B"));
  assert_reads (f->page, "Other", "Default");
  wait_until (find_text (root, "“Third” removed") == NULL);
  assert_reads (root, "“<b>A & B</b>” removed");
  keep_picture (f->page, "models-removed");

  press (root, "Undo");
  wait_until (n_changes == 3);
  assert_reads (f->page, "<b>A & B</b>", "Default", "Other");
  g_assert_null (find_text (f->page, "Third"));
  assert_key ("<b>A & B</b>", KEY);
}

static void
test_damaged_list (Fixture *f, gconstpointer data)
{
  g_autofree char *path = get_list_path ();

  store (f, "Local", NULL);
  g_assert_true (g_file_set_contents (path, "{\"models\": [", -1, NULL));
  open_preferences (f, "is damaged");
  g_assert_null (find_text (f->page, "Add Model"));

  g_unlink (path);
  press (f->page, "Try Again");
  wait_until (find_text (f->page, "No Models") != NULL);
}

static void
test_preset (Fixture *f, gconstpointer data)
{
  g_autoptr (RvModel) model = NULL;
  GtkWidget *editor;
  AdwComboRow *service;

  open_preferences (f, "No Models");
  press (f->page, "Add Model");
  editor = wait_for_editor ();
  service = ADW_COMBO_ROW (find_holder (editor, ADW_TYPE_COMBO_ROW, "Service"));
  adw_combo_row_set_selected (service, 5);
  assert_reads (editor, "leave this computer for api.anthropic.com", "Anthropic Messages");
  adw_combo_row_set_selected (service, 2);
  type (editor, "Model ID", "tiny");
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (find_by_type (editor, GTK_TYPE_SPIN_BUTTON)), 3);
  keep_picture (editor, "model-preset");
  save (editor, "Add");

  model = rv_models_get ("Ollama", NULL);
  g_assert_cmpstr (model->url, ==, "http://127.0.0.1:11434/v1");
  g_assert_cmpstr (model->api, ==, "chat");
  g_assert_cmpint (model->max_runs, ==, 3);
}

static gboolean
workstation_has (const char *key, const char *expected)
{
  g_autoptr (JsonObject) settings = rv_workstation_load (NULL);
  g_autofree char *text = rv_json_node_text (rv_json_lookup (settings, key));

  return g_strcmp0 (text, expected) == 0;
}

static void
test_auditor_profile (Fixture *f, gconstpointer data)
{
  GtkWidget *page;
  GtkWidget *hours;

  store (f, "judge", NULL);
  open_preferences (f, "judge");
  adw_view_stack_set_visible_child_name (
      ADW_VIEW_STACK (gtk_widget_get_ancestor (f->page, ADW_TYPE_VIEW_STACK)), "agents");
  wait_until ((page = find_type_anywhere (RV_TYPE_WORKSTATION_PAGE)) != NULL);
  wait_until (find_text (page, "a different model") != NULL);
  g_assert_null (find_text (page, "Rewrite attempts"));

  adw_combo_row_set_selected (ADW_COMBO_ROW (find_holder (page, ADW_TYPE_COMBO_ROW, "Report only")),
                              1);
  adw_combo_row_set_selected (
      ADW_COMBO_ROW (find_holder (page, ADW_TYPE_COMBO_ROW, "The agent’s model")), 1);
  wait_until (find_text (page, "Rewrite attempts") != NULL);
  assert_reads (page, "Fix and block", "judge (untested, so gets no images)");

  hours = find_by_type (find_holder (page, ADW_TYPE_ACTION_ROW, "Longest pause"), GTK_TYPE_ENTRY);
  gtk_editable_set_text (GTK_EDITABLE (hours), "0");
  g_signal_emit_by_name (hours, "activate");
  assert_reads (page, "Not saved: it must be a whole number from 1 to 8760");
  keep_picture (page, "workstation");
  gtk_editable_set_text (GTK_EDITABLE (hours), "12");
  g_signal_emit_by_name (hours, "activate");

  wait_until (workstation_has ("pause_hours", "12"));
  g_assert_true (workstation_has ("auditor.mode", "fix_and_block"));
  g_assert_true (workstation_has ("auditor.model", "judge"));
}

static GtkSwitch *
edit_guided (Fixture *f)
{
  act (f, "models.edit", "Local");
  return GTK_SWITCH (find_by_type (wait_for_editor (), GTK_TYPE_SWITCH));
}

static void
test_guided (Fixture *f, gconstpointer data)
{
  GtkSwitch *guided;

  store (f, "Local", NULL);
  rv_script_server_add_text (f->server, "{\"total\": \"119.00\"}");
  rv_script_server_repeat_last (f->server);
  open_preferences (f, "Local");
  press (find_holder (f->page, RV_TYPE_MODEL_ROW, "Local"), "Test");
  wait_until (find_text (f->page, "Guided") != NULL);
  g_assert_null (find_text (f->page, "cannot review"));

  guided = edit_guided (f);
  g_assert_true (gtk_switch_get_active (guided));
  gtk_switch_set_active (guided, FALSE);
  save (wait_for_editor (), "Save");
  assert_reads (f->page, "Answered", "cannot review");

  gtk_switch_set_active (edit_guided (f), TRUE);
  save (wait_for_editor (), "Save");
  assert_reads (f->page, "Answered", "Guided");

  guided = edit_guided (f);
  type (wait_for_editor (), "Model ID", "another");
  g_assert_false (gtk_switch_get_active (guided));
  save (wait_for_editor (), "Save");
  assert_reads (f->page, "Not tested");
  g_assert_null (find_text (f->page, "Guided"));
}

static void
add_test (const char *path, void (*test) (Fixture *f, gconstpointer data))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_autofree char *configuration = isolate_configuration ();
  int status;

  init_ui_test (&argc, &argv);

  add_test ("/preferences/add-a-model", test_add);
  add_test ("/preferences/editor-says-what-is-wrong", test_refusals);
  add_test ("/preferences/test-reports-abilities", test_probe);
  add_test ("/preferences/test-fails", test_probe_fails);
  add_test ("/preferences/test-can-be-stopped", test_probe_stops);
  add_test ("/preferences/edit-keeps-what-still-holds", test_edit);
  add_test ("/preferences/guided-is-found-overridden-and-forgotten", test_guided);
  add_test ("/preferences/disabled-model-can-be-edited", test_disabled);
  add_test ("/preferences/undo-restores-model-and-key", test_remove_and_undo);
  add_test ("/preferences/a-preset-fills-in-a-service", test_preset);
  add_test ("/preferences/auditor-profile-is-stored", test_auditor_profile);
  add_test ("/preferences/damaged-list", test_damaged_list);

  status = g_test_run ();
  remove_folder (configuration);
  return status;
}
