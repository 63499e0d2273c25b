/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>

#include "core/rv-json.h"
#include "evaluation/rv-playground.h"
#include "exchange/rv-csv.h"
#include "exchange/rv-export.h"
#include "rv-receiver.h"
#include "store/rv-outbox.h"
#include "store/rv-project-private.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"
#include "workflow/rv-delivery.h"
#include "workflow/rv-workflow.h"

#define NO_IBAN_PRINTED "IBAN DE89 3704 0044 0532 0130 00|Thank you"
#define NO_IBAN_EXTRACTED "'iban': 'DE89370400440532013000', |"

static char *out;
static char *err;

static int
run (RvFixture *fixture, const char *command)
{
  g_autofree char *arguments =
      g_strdup_printf ("--project %s %s", rv_project_get_dir (fixture->project), command);

  return rv_program_run (arguments, &out, &err);
}

static void
export_sample (RvFixture *fixture, const char *number)
{
  g_autofree char *edits = g_strconcat ("HT-1042|", number, NULL);
  gint64 id = rv_sample_import (fixture, edits, edits);

  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, id, "state"), ==, "exported");
}

/* The cells under @title, joined by bars. It fails on a row that does not fit the header. */
static void
assert_column (const char *text, const char *title, const char *expected)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  g_autoptr (RvCsv) csv = rv_csv_new (bytes, &error);
  g_autoptr (GString) found = g_string_new (NULL);
  const char *const *cells;
  guint index = 0;

  g_assert_no_error (error);
  g_assert_true (g_strv_contains (rv_csv_get_titles (csv), title));
  while (!g_str_equal (rv_csv_get_titles (csv)[index], title))
    index++;
  for (guint n = 0; (cells = rv_csv_read (csv, &error)) != NULL; n++)
    g_string_append_printf (found, "%s%s", n > 0 ? "|" : "", cells[index]);
  g_assert_no_error (error);
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_csv_has_one_header_and_the_same_columns (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *header = NULL;

  g_assert_cmpint (run (fixture, "export --format csv"), ==, 0);
  header = g_strdup (out);
  export_sample (fixture, "HT-1");
  rv_sample_import (fixture, NO_IBAN_PRINTED, NO_IBAN_EXTRACTED);
  export_sample (fixture, "HT-3");

  g_assert_cmpint (run (fixture, "export --format csv"), ==, 0);
  g_assert_true (g_str_has_prefix (out, header));
  assert_column (out, "invoice_number", "HT-1|HT-1042|HT-3");
  assert_column (out, "iban", "DE89370400440532013000||DE89370400440532013000");
  assert_column (out, "total", "119.00|119.00|119.00");

  g_assert_cmpint (
      run (fixture, "export --format csv --rows line-items --separator ; --decimal-mark comma"), ==,
      0);
  rv_assert_contains (out, ";Proving basket;4;17,50;");
  assert_column (out, "transaction", "1|1|1|2|2|2|3|3|3");
  assert_column (out, "row", "1|2|3|1|2|3|1|2|3");
  g_assert_cmpint (run (fixture, "export --format csv --decimal-mark comma"), ==, 0);
  assert_column (out, "total", "119,00|119,00|119,00");

  g_assert_cmpint (run (fixture, "export --format xml"), ==, 1);
  rv_assert_contains (err, "json jsonl csv");
  g_assert_cmpint (run (fixture, "export --separator tab"), ==, 2);
}

static void
test_csv_keeps_text_numbers_and_zeros (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_exempt_vendor (fixture);
  rv_fixture_import_lines (
      fixture, "=1+1\nInvoice number\t000123\nInvoice date\t4 March 2026\nTotal\t-42.00",
      "{'fields': {'vendor_name': '=1+1', 'invoice_number': '000123', "
      "'invoice_date': '2026-03-04', 'total': '-42.00'}}");
  rv_fixture_advance (fixture);

  /* Without line items, it is still a row. */
  g_assert_cmpint (run (fixture, "export --format csv --rows line_items"), ==, 0);
  assert_column (out, "vendor_name", "'=1+1");
  rv_assert_contains (out, ",-42.00,");
  rv_assert_contains (out, ",\"000123\",");
}

static void
test_who_settled_what_is_exported (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonObject) second = NULL;
  g_auto (GStrv) lines = NULL;

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  export_sample (fixture, "HT-1");
  rv_sample_import (fixture, NULL, "'119.00'|'118.00'");
  rv_sample_import (fixture, "HT-1042|HT-3|119.00|130.00", "HT-1042|HT-3|119.00|130.00");
  rv_fixture_run (fixture);
  g_assert_null (rv_fixture_change (
      fixture, 3, (RvChange){ RV_CHANGE_CONFIRM, .document = 1, .field = "line_items[2].amount" }));
  g_assert_null (rv_fixture_change (
      fixture, 3, (RvChange){ RV_CHANGE_SETTLE, .issue = "net_plus_tax", .reason = "Agreed." }));
  g_assert_null (rv_fixture_decide (fixture, 3, "accept"));

  g_assert_cmpint (run (fixture, "export --format csv"), ==, 0);
  assert_column (out, "decided_by", "|agent|person");
  assert_column (out, "settled_by_agent", "|total|");
  assert_column (out, "settled_by_person", "||line_items[2].amount issue:net_plus_tax");

  g_assert_cmpint (run (fixture, "export --format jsonl"), ==, 0);
  lines = g_strsplit (out, "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 4);
  second = rv_json_parse_object (lines[1], -1, NULL);
  g_assert_cmpstr (
      rv_json_string (rv_json_object_at (rv_json_array (second, "decisions"), 0), "source"), ==,
      "agent");
}

static void
test_removed_field_keeps_its_column (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  export_sample (fixture, "HT-1");
  rv_fixture_set (fixture, "classes.invoice.fields.buyer_name", "null");
  rv_fixture_set (fixture, "classes.invoice.fields.file", "{}");
  g_assert_cmpint (run (fixture, "export --format csv"), ==, 0);
  assert_column (out, "buyer_name", "Fernwick Bakery");
  assert_column (out, "fields.file", "");
}

static void
set_text (RvFixture *fixture, const char *key, const char *text)
{
  g_autofree char *json = g_strdup_printf ("'%s'", text);

  rv_fixture_set (fixture, key, json);
}

static void
attempt_after (RvFixture *fixture, int seconds)
{
  g_autoptr (GError) error = NULL;

  rv_project_advance_clock (fixture->project, seconds);
  rv_delivery_attempt_all (fixture->project, NULL, NULL, &error);
  g_assert_no_error (error);
}

static const char *
get_delivery (RvFixture *fixture, guint id, const char *key)
{
  g_autoptr (JsonArray) all = rv_outbox_list (fixture->project, TRUE, -1, NULL);
  g_autofree char *text = rv_json_node_text (rv_json_member (rv_json_object_at (all, id - 1), key));

  return text != NULL ? g_string_chunk_insert (fixture->texts, text) : NULL;
}

/* Removes them, as a receiver would, and returns how many there were. */
static guint
collect_files (const char *folder, const char *part)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;
  guint count = 0;

  for (; (name = g_dir_read_name (dir)) != NULL; count++)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *text = NULL;

      g_assert_cmpint (*name, !=, '.');
      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      rv_assert_contains (text, part);
      g_remove (path);
    }
  return count;
}

static char *
deliver_to_folder (RvFixture *fixture)
{
  char *folder = g_build_filename (g_get_user_data_dir (), "out", NULL);

  set_text (fixture, "steps.export.folder", folder);
  return folder;
}

static void
test_folder_gets_each_file_once (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *folder = deliver_to_folder (fixture);

  rv_fixture_set (fixture, "steps.export.format", "'csv'");
  rv_fixture_set (fixture, "steps.export.csv.separator", "'semicolon'");
  export_sample (fixture, "HT-1");
  attempt_after (fixture, 0);
  g_assert_cmpstr (get_delivery (fixture, 1, "cause"), ==, "The folder does not exist.");

  g_mkdir (folder, 0700);
  attempt_after (fixture, 1);
  g_assert_cmpuint (collect_files (folder, ";HT-1;"), ==, 1);
  rv_assert_contains (rv_fixture_get (fixture, 1, "activity.-1.text"), "Saved as 000001-");
  attempt_after (fixture, 9999);
  g_assert_cmpuint (collect_files (folder, ""), ==, 0);
}

/* A trigger stops the work at the write that a crash would have kept from the database. */
static void
test_file_is_written_once_across_a_crash (void)
{
  static const char *const moments[] = { "new.staged", "new.state = 'delivered'" };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *folder = deliver_to_folder (fixture);
  RvDb *db = rv_project_get_db (fixture->project);

  g_mkdir (folder, 0700);
  for (guint i = 0; i < G_N_ELEMENTS (moments); i++)
    {
      g_autofree char *crash =
          g_strdup_printf ("CREATE TEMP TRIGGER crash BEFORE UPDATE ON deliveries "
                           "WHEN %s BEGIN SELECT raise(ABORT, 'gone'); END",
                           moments[i]);

      export_sample (fixture, i == 0 ? "HT-1" : "HT-2");
      g_assert_true (rv_db_script (db, crash, NULL));
      g_assert_false (rv_delivery_attempt_all (fixture->project, NULL, NULL, NULL));
      g_assert_true (rv_db_script (db, "DROP TRIGGER crash", NULL));
      if (i == 1)
        g_assert_cmpuint (collect_files (folder, "HT-2"), ==, 1);

      attempt_after (fixture, 0);
      g_assert_cmpuint (collect_files (folder, "HT-1"), ==, i == 0);
      g_assert_cmpstr (get_delivery (fixture, i + 1, "state"), ==, "delivered");
    }
}

static void
test_racing_processes_deliver_once (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvReceiver) receiver = rv_receiver_new (fixture->project);
  g_autofree char *folder = deliver_to_folder (fixture);
  g_autofree char *command =
      g_strdup_printf ("--project %s run", rv_project_get_dir (fixture->project));
  GSubprocess *processes[3];

  g_mkdir (folder, 0700);
  set_text (fixture, "steps.export.webhook.url", receiver->url);
  for (int i = 0; i < 8; i++)
    export_sample (fixture, (char[]){ 'H', 'T', '-', (char) ('1' + i), '\0' });

  for (gsize i = 0; i < G_N_ELEMENTS (processes); i++)
    processes[i] = rv_program_spawn (command, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (processes); i++)
    {
      g_assert_true (g_subprocess_wait_check (processes[i], NULL, NULL));
      g_object_unref (processes[i]);
    }
  g_assert_cmpuint (collect_files (folder, "\"exported\""), ==, 8);
  g_assert_cmpuint (rv_receiver_count (receiver), ==, 8);
}

static void
test_webhook_is_retried_under_one_key (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvReceiver) receiver = rv_receiver_new (fixture->project);
  g_autoptr (JsonObject) body = NULL;

  set_text (fixture, "steps.export.webhook.url", receiver->url);
  rv_receiver_answer (receiver, 500);
  export_sample (fixture, "HT-1");
  for (int i = 0; i < 8; i++)
    attempt_after (fixture, (1 << i) / 2);
  attempt_after (fixture, 60);
  g_assert_cmpuint (rv_receiver_count (receiver), ==, 8);
  g_assert_cmpstr (get_delivery (fixture, 1, "state"), ==, "pending");
  rv_assert_contains (get_delivery (fixture, 1, "cause"), "500");

  /* That answer asks for a pause of ten minutes, which holds for other deliveries too. */
  rv_receiver_answer (receiver, 429);
  export_sample (fixture, "HT-2");
  attempt_after (fixture, 68);
  rv_receiver_answer (receiver, 204);
  attempt_after (fixture, 500);
  g_assert_cmpuint (rv_receiver_count (receiver), ==, 9);
  attempt_after (fixture, 100);
  g_assert_cmpuint (rv_receiver_count (receiver), ==, 11);
  g_assert_cmpstr (get_delivery (fixture, 1, "state"), ==, "delivered");

  g_assert_cmpstr (rv_receiver_get (receiver, 0, "key"), ==, get_delivery (fixture, 1, "key"));
  g_assert_cmpstr (rv_receiver_get (receiver, 10, "key"), ==, get_delivery (fixture, 1, "key"));
  g_assert_cmpstr (rv_receiver_get (receiver, 9, "key"), !=, get_delivery (fixture, 1, "key"));
  g_assert_cmpstr (rv_receiver_get (receiver, 10, "body"), ==,
                   rv_receiver_get (receiver, 0, "body"));
  body = rv_json_parse_object (rv_receiver_get (receiver, 0, "body"), -1, NULL);
  g_assert_cmpint (rv_json_int (body, "id", 0), ==, 1);
  g_assert_cmpstr (rv_receiver_get (receiver, 0, "project"), ==, "writable");
}

static void
test_webhook_that_stays_down_is_given_up (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvReceiver) receiver = rv_receiver_new (fixture->project);

  set_text (fixture, "steps.export.webhook.url", receiver->url);
  rv_receiver_answer (receiver, 502);
  export_sample (fixture, "HT-1");
  for (int i = 0; i < 40; i++)
    attempt_after (fixture, 3600);
  g_assert_cmpuint (rv_receiver_count (receiver), ==, 36);
  g_assert_cmpstr (get_delivery (fixture, 1, "state"), ==, "failed");
  rv_assert_contains (rv_fixture_get (fixture, 1, "activity.-1.text"), "Not delivered");
  rv_assert_contains (rv_fixture_get (fixture, 1, "activity.-2.text"), "Not yet delivered");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "activity.-3.text"), ==, "Exported");
}

static void
test_refused_delivery_is_shown_and_retried (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvReceiver) wrong = rv_receiver_new (fixture->project);
  g_autoptr (RvReceiver) right = rv_receiver_new (fixture->project);

  set_text (fixture, "steps.export.webhook.url", wrong->url);
  rv_receiver_answer (wrong, 307);
  rv_sample_import (fixture, NULL, NULL);
  g_assert_cmpint (run (fixture, "run"), ==, 0);
  rv_assert_contains (err, "1 delivery has not arrived");
  g_assert_cmpuint (rv_receiver_count (wrong), ==, 1);
  g_assert_cmpint (run (fixture, "deliveries list"), ==, 0);
  rv_assert_contains (out, "Failed");
  rv_assert_contains (out, "307");
  g_assert_cmpint (run (fixture, "deliveries retry 1"), ==, 1);

  set_text (fixture, "steps.export.webhook.url", right->url);
  g_assert_cmpint (run (fixture, "deliveries retry"), ==, 0);
  g_assert_cmpstr (rv_receiver_get (right, 0, "key"), ==, rv_receiver_get (wrong, 0, "key"));
  g_assert_cmpint (run (fixture, "deliveries retry 1"), ==, 1);
  g_assert_cmpuint (rv_receiver_count (right), ==, 1);
}

static void
test_key_stays_out_of_the_project (void)
{
  static const char *const refused[][2] = {
    { "steps.export.webhook.url", "\"http://ann:secret@127.0.0.1/\"" },
    { "steps.export.webhook.url", "\"127.0.0.1/hook\"" },
    { "steps.export.webhook.key_env", "\"MODEL_KEY\"" },
    { "steps.export.folder", "\"out\"" },
  };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvReceiver) receiver = rv_receiver_new (fixture->project);

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (rv_project_set_draft (fixture->project, refused[i][0], refused[i][1], NULL));

  set_text (fixture, "steps.export.webhook.url", receiver->url);
  set_text (fixture, "steps.export.webhook.key", "environment");
  set_text (fixture, "steps.export.webhook.key_env", "REVIEWER_WEBHOOK_UNSET");
  export_sample (fixture, "HT-1");
  attempt_after (fixture, 0);
  rv_assert_contains (get_delivery (fixture, 1, "cause"), "REVIEWER_WEBHOOK_UNSET");
  g_assert_cmpuint (rv_receiver_count (receiver), ==, 0);

  /* The receiver repeats the key in its refusal. */
  set_text (fixture, "steps.export.webhook.key_env", "REVIEWER_WEBHOOK_KEY");
  rv_receiver_answer (receiver, 401);
  attempt_after (fixture, 1);
  g_assert_cmpstr (rv_receiver_get (receiver, 0, "authorization"), ==, "Bearer opensesame");
  rv_assert_contains (get_delivery (fixture, 1, "cause"), "Check the key.");
  rv_assert_lacks (get_delivery (fixture, 1, "cause"), "opensesame");
}

static void
test_running_again_withdraws_what_waits (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *folder = deliver_to_folder (fixture);

  export_sample (fixture, "HT-1");
  export_sample (fixture, "HT-2");
  g_assert_cmpint (run (fixture, "rerun 1 --from validate"), ==, 0);
  g_assert_cmpint (run (fixture, "deliveries withdraw 2"), ==, 0);
  g_mkdir (folder, 0700);
  attempt_after (fixture, 0);
  g_assert_cmpuint (collect_files (folder, ""), ==, 0);
  g_assert_cmpstr (get_delivery (fixture, 1, "state"), ==, "withdrawn");

  g_assert_cmpint (run (fixture, "run"), ==, 0);
  g_assert_cmpuint (collect_files (folder, "HT-1"), ==, 1);
}

static void
test_trial_delivers_nothing (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *folder = deliver_to_folder (fixture);
  g_autoptr (RvProject) owner = fixture->project;

  g_mkdir (folder, 0700);
  fixture->project = rv_playground_prepare (owner, NULL);
  export_sample (fixture, "HT-1");
  attempt_after (fixture, 0);
  g_assert_cmpuint (collect_files (folder, ""), ==, 0);
}

int
main (int argc, char **argv)
{
  g_setenv ("REVIEWER_WEBHOOK_KEY", "opensesame\n", TRUE);
  rv_test_init (&argc, &argv);

  g_test_add_func ("/export/csv-has-one-header-and-the-same-columns",
                   test_csv_has_one_header_and_the_same_columns);
  g_test_add_func ("/export/csv-keeps-text-numbers-and-zeros",
                   test_csv_keeps_text_numbers_and_zeros);
  g_test_add_func ("/export/who-settled-what-is-exported", test_who_settled_what_is_exported);
  g_test_add_func ("/export/removed-field-keeps-its-column", test_removed_field_keeps_its_column);
  g_test_add_func ("/export/folder-gets-each-file-once", test_folder_gets_each_file_once);
  g_test_add_func ("/export/file-is-written-once-across-a-crash",
                   test_file_is_written_once_across_a_crash);
  g_test_add_func ("/export/racing-processes-deliver-once", test_racing_processes_deliver_once);
  g_test_add_func ("/export/webhook-is-retried-under-one-key",
                   test_webhook_is_retried_under_one_key);
  g_test_add_func ("/export/webhook-that-stays-down-is-given-up",
                   test_webhook_that_stays_down_is_given_up);
  g_test_add_func ("/export/refused-delivery-is-shown-and-retried",
                   test_refused_delivery_is_shown_and_retried);
  g_test_add_func ("/export/key-stays-out-of-the-project", test_key_stays_out_of_the_project);
  g_test_add_func ("/export/running-again-withdraws-what-waits",
                   test_running_again_withdraws_what_waits);
  g_test_add_func ("/export/trial-delivers-nothing", test_trial_delivers_nothing);

  return g_test_run ();
}
