/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-ui-test.h"

#include "core/rv-json.h"
#include "llm/rv-models.h"
#include "store/rv-transactions.h"
#include "support/rv-script-server.h"
#include "support/rv-test-import.h"
#include "ui/record/rv-record-panel.h"
#include "workflow/rv-workflow.h"

/* The demo's invoice whose total of 1882.20 was read as 1832.20. */
#define INVOICE "/org/example/Reviewer/demo/03-brumeval"

#define SET_TOTAL(value)                                                                           \
  "[{'name': 'set_field', 'arguments': {'field': 'total', 'value': '" value                        \
  "', 'reason': 'An 8 was read as a 3.'}}]"
#define ACCEPT                                                                                     \
  "[{'name': 'decide', 'arguments': {'action': 'accept', 'comment': 'The total of <b>A & B</b> "   \
  "was misread, and is mended. The invoice now adds up.'}}]"

typedef struct
{
  char *folder;
  RvProject *project;
  RvScriptServer *server;
  gint64 id;
  GPtrArray *stages; /* the record after each change */

  GtkWidget *widget;
  RvRecordPanel *panel;
  int document;
  RvPlace place;
  char *message;
} Fixture;

static JsonObject *
read_record (Fixture *f)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (f->project, f->id, NULL);

  return rv_record_show (f->project, transaction, NULL);
}

static void
refresh (Fixture *f)
{
  g_autoptr (JsonObject) record = read_record (f);

  g_assert_nonnull (record);
  rv_record_panel_set_record (f->panel, record);
  wait_for_frames (f->widget);
}

static void
comment (Fixture *f, const char *text)
{
  g_assert_true (
      rv_record_comment (f->project, f->id, &(RvActor){ RV_SOURCE_PERSON, "Ada" }, text, NULL));
}

static void
on_place (Fixture *f, int document, const RvPlace *place)
{
  f->document = document;
  f->place = *place;
}

static void
on_message (Fixture *f, const char *text)
{
  g_free (f->message);
  f->message = g_strdup (text);
}

static gint64
import_invoice (Fixture *f)
{
  g_autoptr (GBytes) pdf = g_resources_lookup_data (INVOICE ".pdf", 0, NULL);
  g_autoptr (GBytes) json = g_resources_lookup_data (INVOICE ".json", 0, NULL);

  return rv_test_import (f->project, &(RvArrival){ "brumeval.pdf", pdf, "brumeval.json", json }, 1,
                         NULL);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  g_autoptr (RvModel) model = NULL;

  f->folder = g_dir_make_tmp ("reviewer-XXXXXX", NULL);
  f->project = rv_project_open (f->folder, RV_PROJECT_CREATE, NULL);
  f->server = rv_script_server_new ();
  f->stages = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);
  f->id = import_invoice (f);

  model = rv_model_new ("Small model", rv_script_server_get_url (f->server), "tiny");
  model->input_price = 2;
  g_assert_true (rv_models_add (model, NULL, NULL));

  f->widget = rv_record_panel_new ();
  f->panel = RV_RECORD_PANEL (f->widget);
  g_signal_connect_swapped (f->panel, "comment-added", G_CALLBACK (comment), f);
  g_signal_connect_swapped (f->panel, "place-activated", G_CALLBACK (on_place), f);
  g_signal_connect_swapped (f->panel, "message", G_CALLBACK (on_message), f);
  show_in_window (f->widget, 360, 860);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  close_and_finalize (f->widget);
  g_assert_true (rv_models_remove ("Small model", NULL));
  rv_script_server_free (f->server);
  rv_project_close (f->project);
  remove_folder (f->folder);
  g_free (f->folder);
  g_free (f->message);
  g_ptr_array_unref (f->stages);
}

static void
keep_stage (gint64 id, gpointer data)
{
  Fixture *f = data;

  g_ptr_array_add (f->stages, read_record (f));
}

static void
work (Fixture *f)
{
  g_autoptr (GError) error = NULL;

  rv_workflow_run (f->project, &(RvObserver){ keep_stage, NULL, f }, NULL, &error);
  g_assert_no_error (error);
  refresh (f);
}

static void
review (Fixture *f)
{
  rv_script_server_add_reply (f->server, SET_TOTAL ("1900.00"), "I will <i>round</i> the total.",
                              "Net plus tax is not the total, so one of them was misread.");
  rv_script_server_add_calls (f->server, SET_TOTAL ("1882.20"));
  rv_script_server_add_calls (f->server, ACCEPT);
  work (f);
}

/* The record at the moment when the open run had this many turns. */
static void
show_stage (Fixture *f, guint n_turns)
{
  for (guint i = 0; i < f->stages->len; i++)
    {
      JsonObject *run = rv_json_object_at (rv_json_array (f->stages->pdata[i], "runs"), 0);

      if (run != NULL && rv_json_length (rv_json_array (run, "turns")) == n_turns)
        {
          rv_record_panel_set_record (f->panel, f->stages->pdata[i]);
          wait_for_frames (f->widget);
          return;
        }
    }
  g_assert_not_reached ();
}

static GtkAdjustment *
find_scrolling (Fixture *f)
{
  return gtk_scrolled_window_get_vadjustment (
      GTK_SCROLLED_WINDOW (find_by_type (f->widget, GTK_TYPE_SCROLLED_WINDOW)));
}

static void
assert_at_end (GtkAdjustment *scrolling)
{
  g_assert_cmpfloat (gtk_adjustment_get_value (scrolling), >, 0);
  g_assert_cmpfloat (gtk_adjustment_get_value (scrolling), ==,
                     gtk_adjustment_get_upper (scrolling) -
                         gtk_adjustment_get_page_size (scrolling));
}

static void
assert_nothing_internal (Fixture *f)
{
  static const char *const signs[] = { "set_field", "page_check", "built_in", "{", "(null)" };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    g_assert_null (find_text (f->widget, signs[i]));
}

static void
test_empty (Fixture *f, gconstpointer data)
{
  assert_reads (f->widget, "No Comments");
  g_assert_false (gtk_widget_is_sensitive (find_by_type (f->widget, GTK_TYPE_ENTRY)));
  keep_picture (f->widget, "record-empty");

  review (f);
  rv_record_panel_set_record (f->panel, NULL);
  g_assert_cmpuint (rv_record_panel_count_comments (f->panel), ==, 0);
  rv_record_panel_set_view (f->panel, RV_RECORD_VIEW_ACTIVITY);
  assert_reads (f->widget, "No Activity");
  rv_record_panel_show_run (f->panel, 0);
  assert_reads (f->widget, "No Agent Run");
  g_assert_null (find_text (f->widget, "Download"));
}

static void
test_comments (Fixture *f, gconstpointer data)
{
  GtkWidget *entry = find_by_type (f->widget, GTK_TYPE_ENTRY);

  comment (f, "This one is urgent.");
  review (f);
  gtk_editable_set_text (GTK_EDITABLE (entry), "  ");
  g_signal_emit_by_name (entry, "activate");
  gtk_editable_set_text (GTK_EDITABLE (entry), "Paid <u>today</u> & filed");
  press (f->widget, "Add");
  refresh (f);

  assert_reads (f->widget, "Ada", "This one is urgent.", "Agent Review (agent)", "Decision: Accept",
                "The total of <b>A & B</b>", "Corrected", "1832.20", "An 8 was read as a 3.",
                "Total", "1832.20 → 1882.20", "Page 1", "Ada", "Paid <u>today</u> & filed");
  assert_nothing_internal (f);
  g_assert_cmpuint (rv_record_panel_count_comments (f->panel), ==, 3);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (entry)), ==, "");
  keep_picture (f->widget, "record-comments");
}

static void
test_draft (Fixture *f, gconstpointer data)
{
  GtkEditable *entry = GTK_EDITABLE (find_by_type (f->widget, GTK_TYPE_ENTRY));
  gint64 first = f->id;

  refresh (f);
  gtk_editable_set_text (entry, "Half a thou");
  refresh (f);
  g_assert_cmpstr (gtk_editable_get_text (entry), ==, "Half a thou");

  f->id = import_invoice (f);
  refresh (f);
  g_assert_cmpstr (gtk_editable_get_text (entry), ==, "");
  f->id = first;
  refresh (f);
  g_assert_cmpstr (gtk_editable_get_text (entry), ==, "Half a thou");
}

static void
test_value_leads_to_place (Fixture *f, gconstpointer data)
{
  g_autoptr (JsonObject) record = NULL;
  JsonObject *document;
  RvPlace total;

  review (f);
  record = read_record (f);
  document = rv_json_object_at (rv_json_array (record, "documents"), 0);
  total = rv_place_read (json_node_get_object (rv_json_lookup (document, "fields.total.evidence")));

  for (RvRecordView view = RV_RECORD_VIEW_COMMENTS; view <= RV_RECORD_VIEW_RUN; view++)
    {
      f->place = (RvPlace){ 0 };
      rv_record_panel_set_view (f->panel, view);
      press (f->widget, "1882.20");
      g_assert_cmpint (f->document, ==, 1);
      g_assert_cmpint (f->place.page, ==, 1);
      g_assert_cmpmem (&f->place.box, sizeof (RvBox), &total.box, sizeof (RvBox));
    }
}

static void
test_run (Fixture *f, gconstpointer data)
{
  review (f);
  rv_record_panel_set_view (f->panel, RV_RECORD_VIEW_ACTIVITY);
  assert_reads (f->widget, "Imported brumeval.pdf", "Began a run on Small model",
                "Changed Total from 1832.20 to 1882.20", "Decided at Agent Review: Accept",
                "Exported");
  assert_nothing_internal (f);
  keep_picture (f->widget, "record-activity");

  press (f->widget, "Open Agent Run");
  g_assert_cmpint (rv_record_panel_get_view (f->panel), ==, RV_RECORD_VIEW_RUN);
  assert_reads (f->widget, "Small model", "Decided: Accept", "Duration", "Tokens", " in, ",
                "Turn 1", "Reasoning summary", "Net plus tax is not the total", "The model wrote",
                "I will <i>round</i> the total.", "Refused", "does not show 1900.00", "Turn 2",
                "No reasoning summary", "Changed Total", "Turn 3", "Decision: Accept",
                "<b>A & B</b>", "Corrected");
  assert_nothing_internal (f);
  g_assert_null (find_text (f->widget, "Turn 4"));
  keep_picture (f->widget, "record-run");
}

static void
test_page_check (Fixture *f, gconstpointer data)
{
  g_assert_true (rv_project_set_draft (f->project, "steps.agent.runner", "\"page_check\"", NULL));
  g_assert_true (rv_project_publish (f->project, NULL));
  work (f);

  rv_record_panel_show_run (f->panel, 0);
  assert_reads (f->widget, "No model took part", "Changed Total", "Decision: Accept");
  assert_nothing_internal (f);
  g_assert_null (find_text (f->widget, "Tokens"));
  g_assert_null (find_text (f->widget, "reasoning"));
  keep_picture (f->widget, "record-page-check");
}

static void
test_pause_and_failure (Fixture *f, gconstpointer data)
{
  rv_record_panel_show_run (f->panel, 0);
  rv_script_server_add_text (f->server, "Let me think.");
  rv_script_server_add_raw (f->server, 429, "Retry-After: 600", "{}");
  work (f);
  assert_reads (f->widget, "Result", "Paused", "Turn 1", "called no tool", "Paused");
  g_assert_null (find_text (f->widget, "The model is working"));

  rv_script_server_add_calls (f->server, SET_TOTAL ("1882.20"));
  rv_script_server_add_raw (f->server, 401, NULL, "{}");
  work (f);
  assert_reads (f->widget, "Result", "Failed: ", "Turn 1", "Paused", "Turn 2", "Changed Total");
  g_assert_null (find_text (f->widget, "Decision"));
  keep_picture (f->widget, "record-pause");
}

static void
test_live_turn (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) ramble = g_string_new (NULL);

  review (f);
  rv_record_panel_set_record (f->panel, NULL);
  rv_record_panel_show_run (f->panel, 0);
  show_stage (f, 0);
  assert_reads (f->widget, "Still working", "Turn 1", "The model is working");

  rv_record_panel_set_live_turn (f->panel, "I <b>wi", "Half a thought");
  show_stage (f, 0);
  assert_reads (f->widget, "Turn 1", "Half a thought", "I <b>wi");

  show_stage (f, 1);
  assert_reads (f->widget, "Turn 1", "Refused", "Turn 2", "The model is working");
  g_assert_null (find_text (f->widget, "Half a thought"));

  for (int i = 0; i < 10; i++)
    {
      for (int j = 0; j < 40; j++)
        g_string_append (ramble, "Größe €\n");
      rv_record_panel_set_live_turn (f->panel, NULL, ramble->str);
      wait_for_frames (f->widget);
    }
  assert_at_end (find_scrolling (f));
  keep_picture (f->widget, "record-live");

  refresh (f);
  g_assert_null (find_text (f->widget, "Größe"));
  g_assert_null (find_text (f->widget, "The model is working"));
}

static void
test_earlier_run (Fixture *f, gconstpointer data)
{
  g_autoptr (JsonObject) record = NULL;
  JsonArray *runs;
  JsonObject *later;

  review (f);
  record = read_record (f);
  runs = rv_json_array (record, "runs");
  later = rv_json_copy_object (rv_json_object_at (runs, 0));
  json_object_set_int_member (later, "id", 7);
  json_object_set_string_member (later, "model", "Large model");
  json_array_add_object_element (runs, later);
  rv_record_panel_set_record (f->panel, record);

  press (f->widget, "Open Agent Run");
  assert_reads (f->widget, "Small model", "1/2");
  gtk_widget_activate_action (find_text (f->widget, "1/2"), "run.later", NULL);
  assert_reads (f->widget, "Large model", "2/2");
  keep_picture (f->widget, "record-runs");

  rv_record_panel_show_run (f->panel, 5);
  g_assert_cmpstr (f->message, ==, "That run is no longer kept");
}

static void
test_update_in_place (Fixture *f, gconstpointer data)
{
  GtkAdjustment *scrolling;
  GtkWidget *label;

  for (int i = 1; i <= 130; i++)
    {
      g_autofree char *text = g_strdup_printf ("Remark %d.", i);

      comment (f, text);
    }
  refresh (f);
  rv_record_panel_set_view (f->panel, RV_RECORD_VIEW_ACTIVITY);
  wait_for_frames (f->widget);
  scrolling = find_scrolling (f);
  assert_at_end (scrolling);

  comment (f, "Followed");
  refresh (f);
  assert_at_end (scrolling);

  label = find_text (f->widget, "Remark 50.");
  gtk_adjustment_set_value (scrolling, 300);
  comment (f, "Not followed");
  refresh (f);
  g_assert_cmpfloat (gtk_adjustment_get_value (scrolling), ==, 300);
  g_assert_true (find_text (f->widget, "Remark 50.") == label);

  g_assert_null (find_text (f->widget, "Remark 1."));
  press (f->widget, "Show Earlier");
  refresh (f);
  assert_reads (f->widget, "Imported", "Remark 1.", "Remark 130.", "Followed", "Not followed");
  g_assert_null (find_text (f->widget, "Show Earlier"));
}

static void
test_many_findings (Fixture *f, gconstpointer data)
{
  g_autoptr (JsonObject) record = NULL;
  JsonArray *findings;
  JsonObject *change;

  review (f);
  record = read_record (f);
  findings = rv_json_array (rv_json_object_at (rv_json_array (record, "decisions"), 0), "findings");
  g_assert_cmpuint (rv_json_length (findings), ==, 2);

  for (int row = 1; row <= 40; row++)
    {
      g_autofree char *message = g_strdup_printf ("Row %d is odd.", row);
      JsonObject *finding = rv_json_append_object (findings);

      json_object_set_string_member (finding, "message", message);
      json_object_set_string_member (finding, "outcome", row == 1 ? "defect" : "unresolved");
      rv_json_add_array (finding, "changes");
    }
  change = rv_json_append_object (rv_json_array (rv_json_object_at (findings, 3), "changes"));
  json_object_set_string_member (change, "operation", "delete_row");
  json_object_set_string_member (change, "old", "Oak shelf");
  json_object_set_boolean_member (change, "proven", FALSE);
  rv_record_panel_set_record (f->panel, NULL);
  rv_record_panel_set_record (f->panel, record);

  /* The two issues that one change settled are told together. */
  assert_reads (f->widget, "Corrected", "the total is 1832.20", "does not show 1832.20", "→",
                "The document is wrong", "Row 1 ", "Unresolved", "Row deleted: Oak shelf",
                "Not proven by the page", "Row 29 ", "Show More (11)");
  keep_picture (f->widget, "record-findings");
  press (f->widget, "Show More");
  assert_reads (f->widget, "Row 29 ", "Row 30 ", "Row 40 ");
  g_assert_null (find_text (f->widget, "Show More"));
}

static void
test_download (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_build_filename (g_get_user_config_dir (), "runs.json", NULL);
  g_autoptr (GFile) nowhere = g_file_new_build_filename (f->folder, "none", "runs.json", NULL);
  g_autoptr (JsonObject) saved = NULL;
  g_autofree char *text = NULL;
  JsonObject *run;

  review (f);
  rv_record_panel_download (f->panel, file);
  wait_until (f->message != NULL);
  g_assert_cmpstr (f->message, ==, "Saved “runs.json”");

  g_assert_true (g_file_load_contents (file, NULL, &text, NULL, NULL, NULL));
  saved = rv_json_parse_object (text, -1, NULL);
  run = rv_json_object_at (rv_json_array (saved, "runs"), 0);
  g_assert_cmpuint (rv_json_length (rv_json_array (run, "turns")), ==, 3);
  g_assert_cmpstr (rv_json_string (rv_json_object (run, "decision"), "action"), ==, "accept");

  g_clear_pointer (&f->message, g_free);
  rv_record_panel_download (f->panel, file);
  wait_until (f->message != NULL);
  g_assert_cmpstr (f->message, ==, "Saved “runs.json”");

  g_assert_true (g_file_set_contents (g_file_peek_path (file), "{\"fields\": {}}", -1, NULL));
  rv_record_panel_download (f->panel, file);
  wait_until (g_str_has_prefix (f->message, "“runs.json” was not replaced"));

  rv_record_panel_download (f->panel, nowhere);
  wait_until (g_str_has_prefix (f->message, "“runs.json” cannot be written"));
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

  add_test ("/record-panel/empty-views-say-so", test_empty);
  add_test ("/record-panel/comments-and-findings", test_comments);
  add_test ("/record-panel/draft-stays-with-its-transaction", test_draft);
  add_test ("/record-panel/value-leads-to-its-place", test_value_leads_to_place);
  add_test ("/record-panel/activity-opens-the-run", test_run);
  add_test ("/record-panel/page-check-has-no-model", test_page_check);
  add_test ("/record-panel/pause-and-failure", test_pause_and_failure);
  add_test ("/record-panel/live-turn", test_live_turn);
  add_test ("/record-panel/earlier-run", test_earlier_run);
  add_test ("/record-panel/update-keeps-the-position", test_update_in_place);
  add_test ("/record-panel/many-findings", test_many_findings);
  add_test ("/record-panel/download", test_download);

  status = g_test_run ();
  remove_folder (configuration);
  return status;
}
