/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Real processes on one project: killed, crowded, out of room. "-m thorough" kills 200 of them. */

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "core/rv-json.h"
#include "llm/rv-models.h"
#include "store/rv-project-private.h"
#include "store/rv-transactions.h"
#include "support/rv-calls.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"

#define MEND_AND_ACCEPT "[" RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Done.") "]"

static GSubprocess *
spawn (RvFixture *fixture, const char *arguments)
{
  g_autofree char *dir = g_shell_quote (rv_project_get_dir (fixture->project));
  g_autofree char *line = g_strdup_printf ("--project %s %s", dir, arguments);

  return rv_program_spawn (line, NULL);
}

static void
write_misread (int number)
{
  g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", number);
  g_autofree char *extraction = g_strconcat (page, "|'119.00'|'118.00'", NULL);

  rv_program_write_sample ("next", page, extraction);
}

static gint64
count (RvFixture *fixture, const char *what)
{
  g_autofree char *sql = g_strconcat ("SELECT count(*) AS count FROM ", what, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonArray) rows = rv_db_query (rv_project_get_db (fixture->project), &error, sql, "");

  g_assert_no_error (error);
  return rv_json_int (rv_json_object_at (rows, 0), "count", -1);
}

static void
assert_sound (RvFixture *fixture)
{
  /* SQLite checks an FTS5 index against what the connection has cached, so it must be a new one. */
  g_autoptr (RvProject) project = rv_project_open_again (fixture->project, NULL);
  g_autoptr (JsonArray) faults =
      rv_db_query (rv_project_get_db (project), NULL, "PRAGMA integrity_check", "");

  g_assert_cmpstr (rv_json_string (rv_json_object_at (faults, 0), "integrity_check"), ==, "ok");
  g_assert_cmpint (count (fixture, "pragma_foreign_key_check"), ==, 0);
  g_assert_cmpint (count (fixture, "(SELECT 1 FROM activity WHERE kind IN ('export', 'decision') "
                                   "GROUP BY transaction_id, kind, source HAVING count(*) > 1)"),
                   ==, 0);
}

typedef struct
{
  RvFixture *fixture;
  GRand *dice;
  int n_killed;
} Ordeal;

/* Whether the command was acknowledged before the signal came. */
static gboolean
run_and_kill (Ordeal *ordeal, const char *arguments, gint64 *patience)
{
  g_autoptr (GSubprocess) process = spawn (ordeal->fixture, arguments);

  g_usleep ((gulong) (g_rand_double (ordeal->dice) * (double) *patience));
  g_subprocess_send_signal (process, SIGKILL);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));

  /* The moments stay spread over the whole command, however fast the machine is. */
  ordeal->n_killed += g_subprocess_get_if_signaled (process);
  *patience = g_subprocess_get_if_signaled (process) ? *patience * 11 / 10 : *patience * 8 / 10;
  return g_subprocess_get_successful (process);
}

static void
test_kills_lose_and_repeat_nothing (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (3);
  g_autoptr (GArray) accepted = g_array_new (FALSE, FALSE, sizeof (gint64));
  Ordeal ordeal = { fixture, dice };
  gint64 patience[] = { 100000, 200000, 100000 };

  rv_script_server_add_calls (rv_fixture_add_model (fixture), MEND_AND_ACCEPT);
  rv_script_server_repeat_last (fixture->server);
  rv_fixture_set (fixture, "steps.human.after_agent", "'everything'");

  for (int round = 1; ordeal.n_killed < (g_test_thorough () ? 200 : 20); round++)
    {
      gint64 n_before = count (fixture, "transactions");
      g_autoptr (GArray) waiting = NULL;
      g_autofree char *decide = NULL;

      write_misread (round);
      if (run_and_kill (&ordeal, "import next.pdf", &patience[0]))
        g_assert_cmpint (count (fixture, "transactions"), ==, n_before + 1);
      if (count (fixture, "transactions WHERE state IN ('running', 'waiting_for_agent')") > 0)
        run_and_kill (&ordeal, "run", &patience[1]);

      waiting = rv_transactions_find (fixture->project, RV_STATE_WAITING_FOR_PERSON, NULL);
      decide = waiting->len > 0
                   ? g_strdup_printf ("decide %d accept", (int) g_array_index (waiting, gint64, 0))
                   : NULL;
      if (decide != NULL && run_and_kill (&ordeal, decide, &patience[2]))
        g_array_append_vals (accepted, waiting->data, 1);
      assert_sound (fixture);
    }

  rv_fixture_run (fixture);
  assert_sound (fixture);
  for (guint i = 0; i < accepted->len; i++)
    g_assert_cmpstr (rv_fixture_get (fixture, g_array_index (accepted, gint64, i), "state"), ==,
                     "exported");
  g_assert_cmpint (
      count (
          fixture,
          "transactions WHERE state NOT IN ('exported', 'waiting_for_person') OR summary ->> 'amount' != '119.00'"),
      ==, 0);
  g_test_message ("%d kills, %d transactions, %d exported", ordeal.n_killed,
                  (int) count (fixture, "transactions"),
                  (int) count (fixture, "transactions WHERE state = 'exported'"));
}

static void
test_several_workers_never_share_a_transaction (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);
  g_autoptr (RvModel) model = rv_models_find (NULL, NULL);
  g_autoptr (GSubprocess) first = NULL;
  g_autoptr (GSubprocess) second = NULL;
  RvScheduler *window;

  model->max_runs = 8;
  g_assert_true (rv_models_update (model, NULL, NULL));
  rv_script_server_add_calls (server, MEND_AND_ACCEPT);
  rv_script_server_repeat_last (server);
  for (int i = 1; i <= 24; i++)
    {
      g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", i);
      g_autofree char *extraction = g_strconcat (page, "|'119.00'|'118.00'", NULL);

      rv_sample_import (fixture, page, extraction);
    }

  first = spawn (fixture, "run");
  second = spawn (fixture, "run");
  window = rv_scheduler_new (rv_project_get_dir (fixture->project));
  rv_scheduler_wake (window);
  while (rv_scheduler_is_busy (window))
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (g_subprocess_wait_check (first, NULL, NULL));
  g_assert_true (g_subprocess_wait_check (second, NULL, NULL));
  rv_test_stop_scheduler (window);

  assert_sound (fixture);
  g_assert_cmpint (count (fixture, "transactions WHERE state = 'exported'"), ==, 24);
  g_assert_cmpuint (rv_script_server_count_requests (server), ==, 24);
}

static void
test_agent_never_overwrites_a_person (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.human.send_to.again", "{'step': 'agent'}");
  rv_sample_import (fixture, NULL, "'119.00'|'118.00'");
  rv_fixture_advance (fixture);
  rv_fixture_call (fixture, 1, "decide", "{'action': 'reject', 'comment': 'Unclear.'}");
  rv_fixture_advance (fixture);
  g_assert_null (rv_fixture_change (
      fixture, 1, (RvChange){ RV_CHANGE_SET, .field = "total", .text = "120.00" }));
  g_assert_null (rv_fixture_change (
      fixture, 1,
      (RvChange){ RV_CHANGE_SET, .field = "line_items[1].description", .text = "Whisk" }));
  g_assert_null (rv_fixture_decide (fixture, 1, "again"));

  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'total', 'value': '119.00'}"),
      "A person has settled");
  rv_assert_contains (rv_fixture_call (fixture, 1, "clear_field", "{'field': 'total'}"),
                      "A person has settled");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "delete_row", "{'table': 'line_items', 'row': 1}"),
      "A person has settled");
}

static void
test_watch_takes_new_work_and_stops_in_mid_run (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);
  g_autoptr (GSubprocess) watch = spawn (fixture, "run --watch");

  rv_script_server_add_calls (server, "[" RV_SET ("total", "119.00") "]");
  rv_script_server_add_calls (server, MEND_AND_ACCEPT);
  rv_script_server_hold_last (server, RV_SCRIPT_HOLD_START);
  rv_sample_import (fixture, NULL, "'119.00'|'118.00'");
  rv_script_server_wait_for_requests (server, 2);
  g_subprocess_send_signal (watch, SIGTERM);
  g_assert_true (g_subprocess_wait_check (watch, NULL, NULL));

  rv_script_server_add_calls (server, "[" RV_DECIDE ("accept", "Done.") "]");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.#"), ==, "2");
}

static void
forbid_growth (gpointer user_data)
{
  (void) signal (SIGXFSZ, SIG_IGN);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 4096, 4096 });
}

static void
test_full_disk_gives_an_error_and_loses_nothing (void)
{
  static const char *const commands[] = { "import next.pdf", "run" };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_sample_import (fixture, NULL, "'119.00'|'118.00'");
  write_misread (2);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *line =
          g_strdup_printf ("--project '%s' %s", rv_project_get_dir (fixture->project), commands[i]);
      g_autoptr (GSubprocess) process = rv_program_spawn (line, forbid_growth);
      g_autofree char *err = NULL;

      g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &err, NULL));
      g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 1);
      rv_assert_contains (err, "disk");
    }

  rv_fixture_run (fixture);
  assert_sound (fixture);
  g_assert_cmpint (count (fixture, "transactions"), ==, 1);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

static void
test_key_reaches_no_project_or_output (void)
{
  static const char key[] = "sk-test-0123456789abcdef";
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);
  g_autoptr (RvModel) model = rv_models_find (NULL, NULL);
  g_autofree char *echo = g_strdup_printf ("{\"error\": {\"message\": \"Bad key %s\"}}", key);
  g_autofree char *record = NULL;

  model->key_env = g_strdup ("REVIEWER_TEST_KEY");
  g_assert_true (rv_models_update (model, NULL, NULL));
  rv_script_server_add_reply (server, "[" RV_SET ("total", "119.00") "]", key, key);
  rv_script_server_add_raw (server, 400, NULL, echo);
  rv_sample_import (fixture, NULL, "'119.00'|'118.00'");
  rv_fixture_run (fixture);

  rv_assert_contains (rv_script_server_get_header (server, 0, "Authorization"), key);
  record = rv_json_print_object (rv_fixture_show (fixture, 1), FALSE);
  rv_assert_contains (record, "Bad key");
  rv_assert_lacks (record, key);
  for (const char *const *name = (const char *const[]){ "project.db", "project.db-wal", NULL };
       *name != NULL; name++)
    {
      g_autofree char *path = g_build_filename (rv_project_get_dir (fixture->project), *name, NULL);
      g_autofree char *bytes = NULL;
      gsize length;

      g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
      g_assert_null (memmem (bytes, length, key, strlen (key)));
    }
}

int
main (int argc, char **argv)
{
  g_setenv ("REVIEWER_TEST_KEY", "sk-test-0123456789abcdef", TRUE);
  rv_test_init (&argc, &argv);

  g_test_add_func ("/endurance/kills-lose-and-repeat-nothing", test_kills_lose_and_repeat_nothing);
  g_test_add_func ("/endurance/several-workers-never-share-a-transaction",
                   test_several_workers_never_share_a_transaction);
  g_test_add_func ("/endurance/agent-never-overwrites-a-person",
                   test_agent_never_overwrites_a_person);
  g_test_add_func ("/endurance/watch-takes-new-work-and-stops-in-mid-run",
                   test_watch_takes_new_work_and_stops_in_mid_run);
  g_test_add_func ("/endurance/full-disk-gives-an-error-and-loses-nothing",
                   test_full_disk_gives_an_error_and_loses_nothing);
  g_test_add_func ("/endurance/key-reaches-no-project-or-output",
                   test_key_reaches_no_project_or_output);
  return g_test_run ();
}
