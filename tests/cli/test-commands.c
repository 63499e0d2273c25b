/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"

static char *out;
static char *err;

/* Returns the exit status. */
static int
run (const char *arguments)
{
  g_autoptr (GSubprocess) process = rv_program_spawn (arguments, NULL);
  g_clear_pointer (&out, g_free);
  g_clear_pointer (&err, g_free);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &out, &err, NULL));
  g_test_message ("%s: %s", arguments, err);
  return g_subprocess_get_exit_status (process);
}

#define succeed(arguments) g_assert_cmpint (run (arguments), ==, 0)

static guint
count_printed (void)
{
  g_autoptr (JsonNode) node = rv_json_parse (out, -1, NULL);

  return json_array_get_length (json_node_get_array (node));
}

static void
test_agent_mends_and_the_result_is_exported (void)
{
  g_autoptr (RvScriptServer) server = rv_script_server_new ();
  g_autofree char *add =
      g_strdup_printf ("model add local --url %s --model m", rv_script_server_get_url (server));

  rv_script_server_add_calls (
      server,
      "[{'name': 'set_field', 'arguments': {'field': 'total', 'value': '119.00', 'reason': 'r'}},"
      " {'name': 'decide', 'arguments': {'action': 'accept', 'comment': 'Gut \033[2J.'}}]");
  rv_program_write_sample ("a", NULL, "'119.00'|'118.00'");

  succeed ("--project p init");
  succeed (add);
  succeed ("--project p import a.pdf");
  succeed ("--project p list --json");
  rv_assert_contains (out, "\"running\"");
  g_assert_cmpuint (rv_script_server_count_requests (server), ==, 0);

  succeed ("--project p run");
  succeed ("--project p show 1");
  rv_assert_contains (out, "119.00  [Agent Review (agent)]");
  rv_assert_lacks (out, "\033");
  succeed ("--project p export --format json");
  g_assert_cmpuint (count_printed (), ==, 1);
  rv_assert_contains (out, "\"value\" : \"119.00\"");

  succeed ("--project p rerun 1 --from agent");
  succeed ("--project p export --format json");
  g_assert_cmpuint (count_printed (), ==, 0);
}

static void
test_person_reviews_in_the_default_project (void)
{
  rv_program_write_sample ("a", NULL, "'119.00'|'118.00'");
  succeed ("config set steps.agent.runner '\"external\"'");
  succeed ("config publish");
  succeed ("import a.pdf");
  succeed ("run --json");
  rv_assert_contains (out, "\"waiting_for_agent\"");
  succeed ("take-over 1");

  succeed ("hold 1 'Asked Zenobia'");
  succeed ("list --state on_hold --step human --search 'zeno hollow' --sort due");
  rv_assert_contains (out, "(on hold: Asked Zenobia)");
  succeed ("release 1");
  succeed ("list --state on_hold --json");
  g_assert_cmpuint (count_printed (), ==, 0);
  succeed ("list --not-passed --json");
  g_assert_cmpuint (count_printed (), ==, 0);
  g_assert_cmpint (run ("list --state nowhere"), ==, 1);
  g_assert_cmpint (run ("list --sort colour"), ==, 1);

  g_assert_cmpint (run ("decide 1 accept"), ==, 1);
  rv_assert_contains (err, "cannot be accepted");
  succeed ("set 1 total -119,00");
  rv_assert_contains (out, "to -119.00");
  succeed ("set 1 total '119,00 €' --reason 'Geprüft'");
  succeed ("comment 1 'Looks right'");
  succeed ("decide 1 accept --json");
  rv_assert_contains (out, "\"exported\"");
  succeed ("show 1 --json");
  rv_assert_contains (out, "Geprüft");
}

static void
test_bad_files_are_named_and_the_rest_imported (void)
{
  rv_program_write_sample ("good", NULL, NULL);
  rv_program_write_sample ("torn", NULL, NULL);
  rv_program_write_file ("torn", ".pdf", "%PDF-1.4\n1 0 obj\n<< /Type /Cat", -1);
  rv_program_write_sample ("broken", NULL, "]}}|");
  rv_program_write_sample ("odd", NULL, "'total'|'totl'");

  g_assert_cmpint (run ("import torn.pdf broken.pdf odd.pdf gone.pdf good.pdf good.json --json"),
                   ==, 1);
  rv_assert_contains (err, "torn.pdf: The file is not a PDF, or is damaged");
  rv_assert_contains (err, "broken.json: It is not valid JSON");
  rv_assert_contains (err, "odd.json: Unknown field “totl”");
  rv_assert_contains (err, "gone.pdf");
  g_assert_cmpuint (count_printed (), ==, 1);
}

static void
test_documents_come_together_or_with_a_named_extraction (void)
{
  rv_program_write_sample ("a", NULL, NULL);
  rv_program_write_sample ("b", "HT-1042|HT-2", "HT-1042|HT-2");

  succeed ("import --together a.pdf b.pdf --json");
  g_assert_cmpuint (count_printed (), ==, 1);
  succeed ("show 1");
  rv_assert_contains (out, "Document 2: Invoice, b.pdf");
  succeed ("import --extraction b.json a.pdf");
  rv_assert_contains (out, "HT-2");
}

static void
test_settings_are_checked_and_published (void)
{
  succeed ("config set steps.agent.limits.turns 5");
  g_assert_cmpint (run ("config set steps.agent.limits.turns -1"), ==, 1);
  g_assert_cmpint (run ("config set steps.agent.exits.rejected null"), ==, 1);
  rv_assert_contains (err, "Agent Review");
  g_assert_cmpint (run ("config get steps.nobody"), ==, 1);
  succeed ("config publish");
  succeed ("config get steps.agent.limits.turns");
  g_assert_cmpstr (out, ==, "5\n");
}

static void
test_models_are_listed_and_removed (void)
{
  succeed ("model add one --url http://127.0.0.1:1/v1 --model m --key-env ONE_KEY");
  succeed ("model list --json");
  g_assert_cmpuint (count_printed (), ==, 1);
  succeed ("model remove one");
  g_assert_cmpint (run ("model remove one"), ==, 1);
}

static void
test_exit_status_tells_usage_from_failure (void)
{
  static const char *const wrong[] = {
    "",           "fly",           "model",         "show",    "show one",
    "list extra", "list --from x", "list --colour", "rerun 1", "model add x --url u"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (wrong); i++)
    g_assert_cmpint (run (wrong[i]), ==, 2);

  g_assert_cmpint (run ("show 7"), ==, 1);
  g_assert_cmpint (run ("--project nowhere list"), ==, 1);
  succeed ("--help");
  rv_assert_contains (out, "config publish");
}

static void
test_demo_says_what_it_runs_on (void)
{
  succeed ("demo");
  rv_assert_contains (out, "runs on Page check");
  rv_assert_contains (out, "The total was misread.\n                      Changed Total");
  rv_assert_contains (out, "16  To review");
  rv_assert_lacks (out, "Auditor");

  /* What a run before has finished is printed again. */
  succeed ("model add a --url http://127.0.0.1:1/v1 --model m");
  succeed ("demo");
  rv_assert_contains (out, "not qualified as a witness");
  rv_assert_contains (out, "Changed Total");
}

static void
test_models_are_changed_and_disabled (void)
{
  succeed ("model add a --url http://127.0.0.1:1/v1 --model m --input-price 0.25 --output-price 2");
  succeed ("model set a --cached-price 0.125");
  succeed ("model add b --url http://127.0.0.1:1 --model m --api anthropic --max-runs 3");
  succeed ("model set a --api responses --model large");
  succeed ("model disable a");
  succeed ("model list");
  g_assert_cmpstr (out, ==,
                   "a (disabled): large at http://127.0.0.1:1/v1\n"
                   "b (default): m at http://127.0.0.1:1/v1\n");

  g_assert_cmpint (run ("model default a"), ==, 1);
  g_assert_cmpint (run ("model set a --input-price 1,5"), ==, 1);
  g_assert_cmpint (run ("model set a --max-runs 0"), ==, 1);
  g_assert_cmpint (run ("model set a --output file"), ==, 2);
  succeed ("model enable a");
  succeed ("model default a");
  succeed ("model list --json");
  rv_assert_contains (out, "\"input_price\" : 0.25");
  rv_assert_contains (out, "\"cached_price\" : 0.125");
  rv_assert_contains (out, "\"max_runs\" : 3");
  rv_assert_contains (out, "\"api\" : \"responses\"");
}

static void
test_catalogs_are_imported_and_searched (void)
{
  rv_program_write_file ("v", ".csv", "Name;City\r\nLarkmoor Ltd;Leeds\r\nCopperfen;Hull\r\n", -1);
  succeed ("catalog import vendors v.csv");
  succeed ("catalog list");
  g_assert_cmpstr (out, ==, "vendors: 2 rows (name, city)\n");

  succeed ("catalog search vendors Larkmor");
  g_assert_cmpstr (out, ==, "1 (86%) | Larkmoor Ltd | Leeds\n");
  succeed ("catalog search vendors Hull --column name --json");
  g_assert_cmpuint (count_printed (), ==, 0);
  succeed ("catalog look-up vendors city hull --json");
  g_assert_cmpuint (count_printed (), ==, 1);
  succeed ("catalog show vendors --offset 1");
  g_assert_cmpstr (out, ==, "2 | Copperfen | Hull\n");

  g_assert_cmpint (run ("catalog import vendors missing.csv"), ==, 1);
  g_assert_cmpint (run ("catalog show vendors --limit many"), ==, 2);
  succeed ("catalog remove vendors");
  succeed ("catalog list --json");
  g_assert_cmpuint (count_printed (), ==, 0);
}

static void
test_lessons_are_edited_and_restored (void)
{
  succeed ("init");
  succeed ("lessons add nines --topic Totals --line 'Nines slip.' --text 'Look twice.'");
  g_assert_cmpint (run ("lessons add NINES --topic T --line L --text T"), ==, 1);
  g_assert_cmpint (run ("lessons edit eights --text T"), ==, 1);
  g_assert_cmpint (run ("lessons show nines --step human"), ==, 1);

  succeed ("lessons edit nines --text 'Look thrice.'");
  succeed ("lessons show nines");
  rv_assert_contains (out, "One line: Nines slip.\nFull text: Look thrice.\n");
  succeed ("lessons restore-previous nines");
  succeed ("lessons show nines");
  rv_assert_contains (out, "Look twice.");

  succeed ("lessons pin nines");
  succeed ("lessons list");
  rv_assert_contains (out, "agent / Totals / nines: used 0, helped 0, pinned");
  g_assert_cmpint (run ("lessons delete nines"), ==, 1);
  succeed ("lessons unpin nines");
  succeed ("lessons delete nines");
  succeed ("lessons list --json");
  g_assert_cmpuint (count_printed (), ==, 0);
  succeed ("lessons list --deleted --json");
  g_assert_cmpuint (count_printed (), ==, 1);
  succeed ("lessons restore nines");
  succeed ("lessons list --json");
  g_assert_cmpuint (count_printed (), ==, 1);

  succeed ("lessons overview --text 'Mind the totals.'");
  succeed ("lessons overview");
  rv_assert_contains (out, "Mind the totals.");
}

static void
test_memory_is_listed_and_forgotten (void)
{
  guint n_entries;

  rv_program_write_sample ("a", NULL, "'119.00'|'118.00'");
  succeed ("config set steps.agent.enabled false");
  succeed ("config publish");
  succeed ("import a.pdf");
  succeed ("run");
  succeed ("set 1 total 119.00");
  succeed ("decide 1 accept");

  succeed ("memory list");
  rv_assert_contains (out, "Hollowmere Tools Ltd, Total: By the label “Total”, page 1");
  succeed ("memory list --json");
  n_entries = count_printed ();
  succeed ("memory forget 1");
  g_assert_cmpint (run ("memory forget 1"), ==, 1);
  succeed ("memory list --json");
  g_assert_cmpuint (count_printed (), ==, n_entries - 1);
}

static void
test_ask_changes_the_draft_only_when_told_to (void)
{
  g_autoptr (RvScriptServer) server = rv_script_server_new ();
  g_autofree char *add =
      g_strdup_printf ("model add local --url %s --model m", rv_script_server_get_url (server));

  for (int i = 0; i < 2; i++)
    {
      rv_script_server_add_calls (
          server, "[{'name': 'propose_change', 'arguments': {'key': 'steps.agent.instructions', "
                  "'value': 'Be brief.', 'reason': 'It helps.'}}]");
      rv_script_server_add_text (server, "Here you are.");
    }

  succeed ("init");
  g_assert_cmpint (run ("ask 'What now?'"), ==, 1);
  succeed (add);
  succeed ("ask 'What now?'");
  rv_assert_contains (out, "Here you are.\nsteps.agent.instructions: It helps.\n");
  succeed ("config get steps.agent.instructions");
  rv_assert_lacks (out, "Be brief.");

  succeed ("ask 'What now?' --apply");
  succeed ("config get steps.agent.instructions");
  rv_assert_contains (out, "Be brief.");
}

static void
test_lock_stops_configuring_only (void)
{
  g_autofree char *dir = g_build_filename (g_get_user_config_dir (), "glib-2.0/settings", NULL);
  g_autofree char *path = g_build_filename (dir, "keyfile", NULL);

  g_assert_cmpint (g_mkdir_with_parents (dir, 0700), ==, 0);
  g_assert_true (
      g_file_set_contents (path, "[org/example/Reviewer]\nlock-configuring=true\n", -1, NULL));
  g_setenv ("GSETTINGS_BACKEND", "keyfile", TRUE);

  g_assert_cmpint (run ("config publish"), ==, 1);
  g_assert_nonnull (strstr (err, "locked"));
  g_assert_cmpint (run ("lessons overview --text Anything"), ==, 1);
  g_assert_nonnull (strstr (err, "locked"));
  succeed ("lessons overview");
  succeed ("run");

  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/commands/agent-mends-and-the-result-is-exported",
                   test_agent_mends_and_the_result_is_exported);
  g_test_add_func ("/commands/person-reviews-in-the-default-project",
                   test_person_reviews_in_the_default_project);
  g_test_add_func ("/commands/bad-files-are-named-and-the-rest-imported",
                   test_bad_files_are_named_and_the_rest_imported);
  g_test_add_func ("/commands/documents-come-together-or-with-a-named-extraction",
                   test_documents_come_together_or_with_a_named_extraction);
  g_test_add_func ("/commands/settings-are-checked-and-published",
                   test_settings_are_checked_and_published);
  g_test_add_func ("/commands/models-are-listed-and-removed", test_models_are_listed_and_removed);
  g_test_add_func ("/commands/models-are-changed-and-disabled",
                   test_models_are_changed_and_disabled);
  g_test_add_func ("/commands/catalogs-are-imported-and-searched",
                   test_catalogs_are_imported_and_searched);
  g_test_add_func ("/commands/lessons-are-edited-and-restored",
                   test_lessons_are_edited_and_restored);
  g_test_add_func ("/commands/memory-is-listed-and-forgotten", test_memory_is_listed_and_forgotten);
  g_test_add_func ("/commands/ask-changes-the-draft-only-when-told-to",
                   test_ask_changes_the_draft_only_when_told_to);
  g_test_add_func ("/commands/exit-status-tells-usage-from-failure",
                   test_exit_status_tells_usage_from_failure);
  g_test_add_func ("/commands/lock-stops-configuring-only", test_lock_stops_configuring_only);
  g_test_add_func ("/commands/demo-says-what-it-runs-on", test_demo_says_what_it_runs_on);
  return g_test_run ();
}
