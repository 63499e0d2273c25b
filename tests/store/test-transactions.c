/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-text.h"
#include "rv-store-fixture.h"
#include "store/rv-decisions.h"
#include "store/rv-field-history.h"
#include "store/rv-project-private.h"
#include "store/rv-queue.h"
#include "store/rv-record.h"
#include "store/rv-runs.h"

#define R1 "vendor_name=Müller & Co.;invoice_number=R-1"
#define AWKWARD "O'Neil; \"A\\B\" \x1f 😀"
#define OLD_IBAN ";iban=DE89370400440532013000"
#define NEW_IBAN ";iban=NL91ABNA0417164300"

static const RvActor agent = { RV_SOURCE_AGENT, "Agent Review" };
static const RvActor person = { RV_SOURCE_PERSON, "Reviewer" };

static void
enter (RvProject *project, RvTransaction *transaction, const char *step)
{
  transaction->step = rv_config_find_step (transaction->config, step);
  g_assert_true (
      rv_visits_begin (project, transaction, transaction->config, transaction->step, NULL));
}

static void
decide (RvProject *project, RvTransaction *transaction, const RvActor *actor, const char *action)
{
  g_autoptr (RvDecision) decision = rv_decision_from_json (NULL);

  decision->source = actor->source;
  decision->standing = RV_DECISION_COUNTED;
  rv_text_replace (&decision->action, action);
  g_assert_true (rv_decisions_put (project, transaction, decision, NULL));
}

/* The member @name of each object in the part @part of the record, joined by spaces. */
static void
assert_record (RvProject *project, RvTransaction *transaction, const char *part, const char *name,
               const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) record = rv_record_show (project, transaction, &error);
  g_autoptr (GString) found = g_string_new (NULL);
  JsonArray *array = rv_json_array (record, part);

  g_assert_no_error (error);
  for (guint i = 0; i < rv_json_length (array); i++)
    {
      g_autofree char *text =
          rv_json_node_text (rv_json_member (rv_json_object_at (array, i), name));

      g_string_append_printf (found, "%s%s", i > 0 ? " " : "", text != NULL ? text : "-");
    }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_round_trip (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (RvProject) other = open_project ();
  g_autoptr (RvTransaction) saved =
      add_invoice (project, "invoice_number=000123;line_items[1].amount=5.00", RV_STATE_PAUSED);
  RvDocument *document = saved->documents->pdata[0];
  RvIssue *issue = rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_NOT_SHOWN, 1, "total",
                                 rv_message_new_text ("Not <shown>"));
  g_autoptr (RvTransaction) loaded = NULL;
  g_autoptr (RvQueueEntry) entry = NULL;
  g_autoptr (JsonObject) listed = NULL;
  g_autoptr (JsonObject) before = NULL;
  g_autoptr (JsonObject) after = NULL;
  RvSlot slot;

  set_value (document, "vendor_name", AWKWARD);
  g_assert_true (rv_document_find_slot (document, "line_items[1].amount", &slot, NULL));
  slot.value->confidence = 0.62;
  slot.value->proof.place = (RvPlace){ 2, { 0.1, 0.2, 0.3, 0.4 } };
  rv_issue_add_slot (issue, &slot, slot.value->proof.place.page);
  g_ptr_array_add (saved->issues, issue);
  g_assert_true (rv_transactions_save (project, saved, NULL));

  loaded = rv_transactions_load (other, 1, NULL);
  before = rv_transaction_write_content (saved);
  after = rv_transaction_write_content (loaded);
  g_assert_true (json_object_equal (after, before));
  g_assert_cmpint (loaded->state, ==, RV_STATE_PAUSED);
  g_assert_cmpint (loaded->revision, ==, saved->revision);

  entry = rv_queue_get_entry (other, saved->id, NULL);
  listed = rv_queue_entry_to_json (entry);
  g_assert_cmpstr (rv_json_string (listed, "title"), ==, AWKWARD);
  g_assert_cmpstr (rv_json_string (listed, "reference"), ==, "000123");
  g_assert_cmpint (rv_json_int (listed, "open_issues", 0), ==, 1);
  g_assert_true (g_regex_match_simple ("^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ$",
                                       rv_json_string (listed, "created_at"), 0, 0));
}

static void
test_damage (void)
{
  const char *const damages[] = { "content = '{}'", "content = '[1'", "step = 'gone'",
                                  "content = json_remove(content, '$.settled')" };
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (GError) error = NULL;

  rv_transaction_free (add_invoice (project, R1, RV_STATE_RUNNING));
  g_assert_null (rv_transactions_load (project, 2, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_NOT_FOUND);

  for (gsize i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      g_autoptr (RvBatch) undone = rv_db_begin (rv_project_get_db (project), NULL);
      g_autofree char *sql = g_strconcat ("UPDATE transactions SET ", damages[i], NULL);

      run_sql (project, sql);
      g_clear_error (&error);
      g_assert_null (rv_transactions_load (project, 1, &error));
      g_assert_nonnull (error);
    }
}

typedef struct
{
  RvProject *project;
  gint64 id;
} Asker;

static char *
ask (const RvHistoryQuery *query, gpointer user_data)
{
  const Asker *asker = user_data;
  g_autoptr (GError) error = NULL;
  char *answer = rv_field_history_ask (asker->project, asker->id, query, &error);

  g_assert_no_error (error);
  return answer;
}

static gboolean
fails (RvProject *project, const RvTransaction *transaction, const char *rule)
{
  RvHistory history = { ask, &(Asker){ project, transaction->id } };
  g_autoptr (GArray) results =
      rv_rules_run (transaction->config->rules, transaction->documents, &history);

  return rv_rule_results_find (results, rule) == RV_OUTCOME_FAILED;
}

static gboolean
arrives_failing (RvProject *project, const char *values, const char *rule)
{
  g_autoptr (RvTransaction) transaction = add_invoice (project, values, RV_STATE_RUNNING);

  return fails (project, transaction, rule);
}

static void
test_duplicates (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (RvTransaction) rejected = add_invoice (project, R1, RV_STATE_REJECTED);
  g_autoptr (RvTransaction) first = add_invoice (project, R1, RV_STATE_WAITING_FOR_PERSON);

  g_assert_true (
      arrives_failing (project, "vendor_name=MULLER & CO;invoice_number=r 1", "duplicate"));
  g_assert_false (arrives_failing (project, "vendor_name=Acme;invoice_number=R-1", "duplicate"));
  g_assert_false (fails (project, first, "duplicate"));

  rv_transaction_free (add_invoice (project, R1, RV_STATE_EXPORTED));
  g_assert_true (fails (project, first, "duplicate"));
}

static void
test_known_iban (void)
{
  g_autoptr (RvProject) project = open_project ();

  g_assert_false (arrives_failing (project, R1 NEW_IBAN, "known_iban"));
  rv_transaction_free (add_invoice (project, R1 OLD_IBAN, RV_STATE_EXPORTED));
  rv_transaction_free (add_invoice (project, R1, RV_STATE_EXPORTED));
  g_assert_false (arrives_failing (project, R1 OLD_IBAN, "known_iban"));
  g_assert_true (arrives_failing (project, R1 NEW_IBAN, "known_iban"));

  rv_transaction_free (add_invoice (project, R1 NEW_IBAN, RV_STATE_EXPORTED));
  g_assert_false (arrives_failing (project, R1 NEW_IBAN, "known_iban"));
  g_assert_false (arrives_failing (project, R1 OLD_IBAN, "known_iban"));
}

static void
test_runs (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (RvTransaction) transaction = add_invoice (project, R1, RV_STATE_RUNNING);
  g_autoptr (JsonObject) turn = json_object_new ();
  g_autoptr (RvRun) run = NULL;
  g_autoptr (RvRun) resumed = NULL;
  g_autoptr (JsonArray) runs = NULL;
  JsonArray *turns;

  enter (project, transaction, "agent");
  run = rv_runs_begin (project, transaction, "local", NULL);
  json_object_set_string_member (turn, "text", AWKWARD);
  json_array_add_string_element (run->messages, AWKWARD);
  g_assert_true (rv_runs_add_turn (project, run->id, turn, NULL));
  g_assert_true (rv_runs_save (project, run, NULL));
  g_assert_true (
      rv_record_usage (project, transaction, run->id, &(RvUsage){ "agent", "local", 70, 5 }, NULL));

  resumed = rv_runs_begin (project, transaction, "local", NULL);
  g_assert_cmpint (resumed->id, ==, run->id);
  g_assert_cmpint (resumed->input_tokens, ==, 70);
  g_assert_cmpstr (json_array_get_string_element (resumed->messages, 0), ==, AWKWARD);

  runs = rv_runs_read (project, transaction->id, NULL);
  turns = rv_json_array (rv_json_object_at (runs, 0), "turns");
  g_assert_cmpstr (rv_json_string (rv_json_object_at (turns, 0), "text"), ==, AWKWARD);
}

static void
test_ten_runs (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (RvTransaction) transaction = add_invoice (project, R1, RV_STATE_RUNNING);

  enter (project, transaction, "agent");
  for (int i = 0; i < 12; i++)
    {
      rv_run_free (rv_runs_begin (project, transaction, NULL, NULL));
      g_assert_true (rv_runs_end (project, transaction->visit, "failed", NULL, NULL));
    }
  assert_record (project, transaction, "runs", "id", "3 4 5 6 7 8 9 10 11 12");
  assert_record (project, transaction, "activity", "run", "- - 3 4 5 6 7 8 9 10 11 12");
}

static void
test_new_decision (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (RvTransaction) transaction = add_invoice (project, R1, RV_STATE_RUNNING);
  RvRouteHistory route;

  enter (project, transaction, "agent");
  decide (project, transaction, &agent, "reject");
  enter (project, transaction, "human");
  decide (project, transaction, &person, "reject");
  g_assert_true (rv_visits_read_route (project, transaction->id, &route, NULL));
  g_assert_true (route.handed_over && !route.approved);

  enter (project, transaction, "agent");
  decide (project, transaction, &agent, "accept");
  g_assert_true (rv_visits_read_route (project, transaction->id, &route, NULL));
  g_assert_true (route.approved && !route.handed_over);
  assert_record (project, transaction, "decisions", "source", "person agent");
}

static void
test_rewind (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (RvTransaction) transaction = add_invoice (project, "total=1.00", RV_STATE_RUNNING);
  g_autoptr (JsonObject) before = rv_transaction_write_content (transaction);
  g_autoptr (JsonObject) after = NULL;
  g_autoptr (RvTransaction) rewound = NULL;

  enter (project, transaction, "agent");
  rv_run_free (rv_runs_begin (project, transaction, NULL, NULL));
  set_value (transaction->documents->pdata[0], "total", "2.00");
  g_assert_true (rv_transactions_save (project, transaction, NULL));
  decide (project, transaction, &agent, "accept");

  g_assert_false (rv_visits_rewind (project, transaction, "export", NULL));
  g_assert_true (rv_visits_rewind (project, transaction, "agent", NULL));
  rewound = rv_transactions_load (project, transaction->id, NULL);
  after = rv_transaction_write_content (rewound);
  g_assert_true (json_object_equal (after, before));
  assert_record (project, rewound, "runs", "id", "");
  assert_record (project, rewound, "decisions", "action", "");
  assert_record (project, rewound, "activity", "kind", "run");
}

static void
test_stale_save (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (RvTransaction) first = add_invoice (project, "total=1.00", RV_STATE_RUNNING);
  g_autoptr (RvTransaction) second = rv_transactions_load (project, first->id, NULL);
  g_autoptr (RvTransaction) stored = NULL;
  g_autoptr (GError) error = NULL;

  /* Its own writes do not make a transaction stale. */
  enter (project, first, "agent");
  decide (project, first, &agent, "accept");
  first->state = RV_STATE_PAUSED;
  g_assert_true (rv_transactions_save (project, first, NULL));

  second->state = RV_STATE_FAILED;
  g_assert_false (rv_transactions_save (project, second, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_REFUSED);

  /* Nor do they make a stale one current. */
  decide (project, second, &person, "reject");
  g_assert_false (rv_transactions_save (project, second, NULL));

  stored = rv_transactions_load (project, first->id, NULL);
  g_assert_cmpint (stored->state, ==, RV_STATE_PAUSED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/transactions/load-as-they-were-saved", test_round_trip);
  g_test_add_func ("/transactions/a-damaged-one-is-an-error", test_damage);
  g_test_add_func ("/transactions/the-later-of-two-is-the-duplicate", test_duplicates);
  g_test_add_func ("/transactions/only-an-export-makes-an-iban-known", test_known_iban);
  g_test_add_func ("/transactions/an-open-run-is-resumed", test_runs);
  g_test_add_func ("/transactions/the-ten-newest-runs-are-kept", test_ten_runs);
  g_test_add_func ("/transactions/an-agents-new-decision-replaces-its-old", test_new_decision);
  g_test_add_func ("/transactions/rewinding-keeps-only-the-activity", test_rewind);
  g_test_add_func ("/transactions/a-stale-one-is-not-saved", test_stale_save);
  return g_test_run ();
}
