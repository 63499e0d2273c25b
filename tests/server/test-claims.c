/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What a key can see and do, and how its decisions are checked. */

#include <glib/gstdio.h>

#include "llm/rv-models.h"
#include "rv-test-client.h"
#include "server/rv-service.h"
#include "store/rv-claims.h"
#include "store/rv-project-private.h"
#include "support/rv-calls.h"
#include "workflow/rv-workflow.h"

#define MISREAD "'total': '119.00'|'total': '118.00'"
#define MEND "'field': 'total', 'value': '119.00', 'reason': 'As printed.'"
#define ACCEPT "'action': 'accept', 'comment': 'Corrected the total.'"
#define REJECT "'action': 'reject', 'comment': 'A person should look.'"
#define NO_CLAIM "no claim on that transaction"

typedef struct
{
  RvFixture *project;
  RvTestClient *ada;
  RvTestClient *bob;
  RvScriptServer *checker; /* nullable */
} Fixture;

#define call rv_test_client_call
#define assert_data(client, path, text)                                                            \
  g_assert_cmpstr (rv_test_client_get_data (client, path), ==, text)
#define assert_shows(f, id, path, text)                                                            \
  g_assert_cmpstr (rv_fixture_get ((f)->project, id, path), ==, text)

static void
set_up (Fixture *f, gconstpointer data)
{
  f->project = rv_test_open_for_outsiders ();
  f->ada = rv_test_client_new (f->project, "Ada");
  f->bob = rv_test_client_new (f->project, "Bob");
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_clear_pointer (&f->ada, rv_test_client_free);
  rv_test_client_free (f->bob);
  rv_fixture_free (f->project);
  g_clear_pointer (&f->checker, rv_script_server_free);
}

/* One whose total was misread. */
static gint64
import (Fixture *f)
{
  static int number = 2000;
  g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", ++number);
  g_autofree char *extraction = g_strconcat (page, "|" MISREAD, NULL);
  gint64 id = rv_sample_import (f->project, page, extraction);

  rv_fixture_advance (f->project);
  return id;
}

static void
claim_and_mend (RvTestClient *client, gint64 id)
{
  rv_assert_contains (call (client, "claim", id, ""), "is yours");
  rv_assert_contains (call (client, "set_field", id, MEND), "The page proves it");
}

/* The servers have connections of their own, so it is the past that moves. */
static void
pass_minutes (Fixture *f, int minutes)
{
  static const char *const updates[] = { "UPDATE claims SET called_at = called_at - ?",
                                         "UPDATE visits SET entered_at = entered_at - ?",
                                         "UPDATE visits SET paused_at = paused_at - ?",
                                         "UPDATE decisions SET at = at - ?" };

  for (gsize i = 0; i < G_N_ELEMENTS (updates); i++)
    g_assert_true (
        rv_db_run (rv_project_get_db (f->project->project), NULL, updates[i], "i", 60 * minutes));
}

static void
add_checker (Fixture *f, const char *mode)
{
  f->checker = rv_test_add_model ("checker");
  rv_fixture_set (f->project, "steps.agent.auditor.mode", mode);
}

static void
take_over (Fixture *f, gint64 id)
{
  g_autoptr (RvReview) review = rv_review_open (f->project->project, id, NULL);

  g_assert_true (rv_workflow_take_over (review, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, NULL));
}

static void
test_review_moves_on_and_leaves_no_run (Fixture *f, gconstpointer data)
{
  g_autoptr (JsonArray) left = NULL;

  rv_fixture_set (f->project, "steps.agent.instructions", "'Mind the tax.'");
  import (f);

  call (f->ada, "list_work", 0, "");
  assert_data (f->ada, "transactions",
               "[{\"id\":1,\"step\":\"agent\",\"step_title\":\"Agent Review\"}]");
  call (f->ada, "claim", 0, "");
  assert_data (f->ada, "transaction", "1");
  assert_shows (f, 1, "claimed_by", "Ada");

  call (f->ada, "get_review", 1, "");
  assert_data (f->ada, "instructions", "Mind the tax.");
  rv_assert_contains (rv_test_client_get_data (f->ada, "candidates"),
                      "\"field\":\"total\",\"value\":\"119.00\"");
  rv_assert_refused (call (f->ada, "decide", 1, ACCEPT), "cannot be accepted");
  call (f->ada, "set_field", 1, MEND);
  assert_data (f->ada, "open", "[]");
  call (f->ada, "decide", 1, ACCEPT);
  assert_data (f->ada, "outcome", "counted");

  assert_shows (f, 1, "state", "exported");
  assert_shows (f, 1, "claimed_by", NULL);
  assert_shows (f, 1, "runs.#", "0");
  assert_shows (f, 1, "decisions.0.comment", "Corrected the total.");
  assert_shows (f, 1, "decisions.0.findings.0.changes.0.new", "119.00");
  assert_shows (f, 1, "documents.0.fields.total.author", "Agent Review");
  rv_assert_refused (call (f->ada, "get_review", 1, ""), NO_CLAIM);

  left = rv_db_query (rv_project_get_db (f->project->project), NULL,
                      "SELECT visit FROM outside_calls UNION SELECT visit FROM claims", "");
  g_assert_cmpuint (json_array_get_length (left), ==, 0);
}

/* Every tool gets arguments that would do, had the key a claim. */
static char *
try_every_tool (RvTestClient *client, gint64 id)
{
  g_autoptr (GPtrArray) tools = rv_tools_list (RV_TOOL_ROLE_OUTSIDE_AGENT);
  GString *answers = g_string_new (NULL);

  for (guint i = 0; i < tools->len; i++)
    {
      const RvTool *tool = tools->pdata[i];
      const char *answer;

      if (rv_tool_get_transaction (tool) == NULL)
        continue;

      answer =
          call (client, tool->name, id,
                MEND ", " REJECT ", 'page': 1, 'query': 'Total', 'catalog': 'vendors', "
                     "'table': 'line_items', 'row': 1, 'values': {}, 'issue': 'net_plus_tax', "
                     "'outcome': 'noted', 'name': 'n', 'topic': 't', 'line': 'l', 'text': 't'");
      rv_assert_refused (answer, "ransaction");
      g_string_append (answers, rv_test_client_get (client, "result"));
    }
  return g_string_free (answers, FALSE);
}

static void
test_what_is_not_claimed_is_as_if_it_were_not_there (Fixture *f, gconstpointer data)
{
  g_autofree char *missing = try_every_tool (f->bob, 99);
  gint64 ids[5];

  claim_and_mend (f->ada, ids[0] = import (f));
  take_over (f, ids[1] = import (f));
  claim_and_mend (f->ada, ids[2] = import (f));
  call (f->ada, "decide", ids[2], ACCEPT);
  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  ids[3] = import (f);
  rv_fixture_set (f->project, "steps.agent.runner", "'built_in'");
  ids[4] = import (f);

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      g_autofree char *before = rv_json_print_object (rv_fixture_show (f->project, ids[i]), FALSE);
      g_autofree char *answers = try_every_tool (f->bob, ids[i]);
      g_autofree char *after = rv_json_print_object (rv_fixture_show (f->project, ids[i]), FALSE);

      g_assert_cmpstr (answers, ==, missing);
      g_assert_cmpstr (after, ==, before);
    }

  call (f->bob, "list_work", 0, "");
  assert_data (f->bob, "answer", "Waiting: nothing.\nClaimed by this key: nothing.");
  rv_assert_refused (call (f->bob, "claim", 0, ""), "No transaction is waiting");
}

static void
test_a_claim_opens_one_transaction_only (Fixture *f, gconstpointer data)
{
  import (f);
  import (f);
  call (f->ada, "claim", 1, "");
  call (f->ada, "get_review", 1, "");

  rv_assert_refused (call (f->ada, "get_review", 2, ""), NO_CLAIM);
  rv_assert_refused (call (f->ada, "set_field", 2, MEND), NO_CLAIM);
  rv_assert_refused (call (f->ada, "get_review", 0, ""), "“transaction” is missing");
  rv_assert_refused (call (f->ada, "claim", 0, "'transaction': 0"), "not waiting");
  rv_assert_refused (call (f->ada, "claim", 1, ""), "claimed it already");

  call (f->ada, "list_work", 0, "");
  assert_data (f->ada, "answer", "Waiting: 2.\nClaimed by this key: 1.");
  for (guint i = 0; i < 3; i++)
    {
      g_assert_null (call (
          f->ada, (const char *[]){ "submit_audit", "read_setting", "submit_fields" }[i], 1, ""));
      g_assert_cmpstr (rv_test_client_get (f->ada, "error.code"), ==, "-32602");
    }
}

static void
test_a_step_admits_the_keys_that_it_lists_now (Fixture *f, gconstpointer data)
{
  g_autofree char *missing = try_every_tool (f->bob, 99);
  g_autofree char *unlisted = NULL;

  import (f);
  import (f);
  call (f->bob, "claim", 2, "");
  rv_fixture_set (f->project, "steps.agent.keys", "['ada']");

  for (gint64 id = 1; id <= 2; id++)
    {
      g_free (unlisted);
      unlisted = try_every_tool (f->bob, id);
      g_assert_cmpstr (unlisted, ==, missing);
    }
  call (f->bob, "list_work", 0, "");
  assert_data (f->bob, "answer", "Waiting: nothing.\nClaimed by this key: nothing.");
  claim_and_mend (f->ada, 1);
}

static void
test_only_the_catalogs_of_the_step_can_be_searched (Fixture *f, gconstpointer data)
{
  rv_fixture_add_catalog (f->project, "vendors", "name\nHollowmere Tools Ltd\n");
  rv_fixture_add_catalog (f->project, "salaries", "name\nHollowmere Holdings\n");
  import (f);
  rv_fixture_set (f->project, "steps.agent.catalogs", "['vendors']");
  import (f);

  for (gint64 id = 1; id <= 2; id++)
    {
      g_autofree char *missing = NULL;

      call (f->ada, "claim", id, "");
      missing = g_strdup (call (f->ada, "search_catalog", id, "'catalog': 'none', 'query': 'H'"));
      rv_assert_refused (missing, "This step");
      g_assert_cmpstr (call (f->ada, "search_catalog", id, "'catalog': 'salaries', 'query': 'H'"),
                       ==, missing);
    }

  call (f->ada, "search_catalog", 2, "'catalog': 'vendors', 'query': 'Hollowmere'");
  rv_assert_contains (rv_test_client_get_data (f->ada, "rows"), "Hollowmere Tools Ltd");

  /* Asking for a tool that it was shown is no wrong argument. */
  call (f->ada, "decide", 1, REJECT);
  assert_data (f->ada, "audit.failed_checks", "[]");
}

static void
test_a_lapsed_claim_goes_to_the_next (Fixture *f, gconstpointer data)
{
  import (f);
  call (f->ada, "claim", 1, "");

  pass_minutes (f, 9);
  rv_assert_refused (call (f->ada, "set_field", 1, "'field': 'total'"), "is missing");
  pass_minutes (f, 9);
  rv_assert_refused (call (f->bob, "claim", 1, ""), "not waiting");

  pass_minutes (f, 1);
  rv_assert_refused (call (f->ada, "set_field", 1, MEND), NO_CLAIM);
  claim_and_mend (f->bob, 1);
  rv_assert_refused (call (f->ada, "decide", 1, ACCEPT), NO_CLAIM);
  rv_assert_refused (call (f->ada, "release", 1, ""), NO_CLAIM);

  call (f->bob, "decide", 1, ACCEPT);
  assert_data (f->bob, "audit.failed_checks", "[]");
  assert_shows (f, 1, "state", "exported");
  rv_assert_contains (rv_fixture_get (f->project, 1, "activity"), "The claim of “Ada” lapsed.");
}

static void
test_the_workflow_ends_lapsed_claims_and_overdue_waits (Fixture *f, gconstpointer data)
{
  rv_fixture_set (f->project, "steps.agent.claim_minutes", "2");
  import (f);
  call (f->ada, "claim", 1, "");
  pass_minutes (f, 2);
  rv_fixture_run (f->project);
  assert_shows (f, 1, "claimed_by", NULL);

  pass_minutes (f, 57);
  claim_and_mend (f->ada, 1);
  g_assert_true (rv_db_run (rv_project_get_db (f->project->project), NULL,
                            "UPDATE visits SET entered_at = entered_at - 120", ""));
  rv_assert_refused (call (f->ada, "decide", 1, ACCEPT), NO_CLAIM);

  /* A server that starts does what nobody else has. */
  rv_test_client_free (rv_test_client_new (f->project, "Cleo"));
  assert_shows (f, 1, "state", "failed");
  assert_shows (f, 1, "reason", "No agent decided within 60 minutes.");
}

static void
test_a_revoked_key_is_shut_out_at_once (Fixture *f, gconstpointer data)
{
  g_autoptr (RvTestClient) wrong = rv_test_client_greet (rv_test_client_open (f->project, "rvk_0"));
  g_autoptr (RvTestClient) again = NULL;

  rv_fixture_set (f->project, "steps.agent.keys", "['Ada']");
  claim_and_mend (f->ada, import (f));
  g_assert_true (rv_integration_keys_revoke (f->project->project, "ada", NULL));
  assert_shows (f, 1, "claimed_by", NULL);

  rv_assert_refused (call (wrong, "list_work", 0, ""), "key of this project is needed");
  g_assert_cmpstr (call (f->ada, "decide", 1, ACCEPT), ==, call (wrong, "decide", 1, ACCEPT));

  again = rv_test_client_new (f->project, "Ada");
  rv_assert_refused (call (again, "get_review", 1, ""), NO_CLAIM);
  rv_assert_contains (call (again, "claim", 1, ""), "is yours");
  rv_assert_refused (call (f->ada, "get_review", 1, ""), "key of this project is needed");
}

static void
test_a_claim_ends_with_its_visit (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReview) review = rv_review_open (f->project->project, import (f), NULL);

  claim_and_mend (f->ada, 1);
  g_assert_true (
      rv_workflow_rerun (review, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, "agent", NULL));
  rv_fixture_advance (f->project);
  rv_assert_refused (call (f->ada, "get_review", 1, ""), NO_CLAIM);

  claim_and_mend (f->ada, 1);
  take_over (f, 1);
  rv_assert_refused (call (f->ada, "decide", 1, ACCEPT), NO_CLAIM);
  assert_shows (f, 1, "state", "waiting_for_person");
  assert_shows (f, 1, "claimed_by", NULL);
}

static void
test_claiming_again_hides_nothing_from_the_pre_checks (Fixture *f, gconstpointer data)
{
  claim_and_mend (f->ada, import (f));
  rv_assert_refused (
      call (f->ada, "set_field", 1, "'field': 'tax_total', 'value': '21.00', 'reason': 'I guess.'"),
      "21.00");
  call (f->ada, "release", 1, "");
  call (f->ada, "claim", 1, "");

  rv_assert_contains (call (f->ada, "decide", 1, ACCEPT), "treats a refused call as done");
  assert_data (f->ada, "audit.verdict", "revised");
  assert_data (f->ada, "outcome", "counted");
}

static void
test_the_audit_answers_decide (Fixture *f, gconstpointer data)
{
  add_checker (f, "'fix_and_block'");
  rv_script_server_add_calls (f->checker, "[" RV_AUDIT ("revised") "]");
  rv_script_server_add_calls (f->checker, "[" RV_AUDIT ("passed") "]");
  claim_and_mend (f->ada, import (f));

  rv_assert_contains (call (f->ada, "decide", 1, ACCEPT), "Name the field.");
  assert_data (f->ada, "outcome", "returned");
  g_assert_cmpstr (rv_test_client_get (f->ada, "result.isError"), ==, "true");
  assert_shows (f, 1, "state", "waiting_for_agent");
  call (f->ada, "get_review", 1, "");
  rv_assert_contains (rv_test_client_get_data (f->ada, "feedback"), "Name the field.");

  call (f->ada, "decide", 1, ACCEPT);
  assert_data (f->ada, "audit.verdict", "passed");
  g_assert_cmpstr (rv_test_client_get (f->ada, "result.isError"), ==, "false");
  assert_shows (f, 1, "state", "exported");
}

static void
test_a_block_spares_no_earlier_holder (Fixture *f, gconstpointer data)
{
  add_checker (f, "'fix_and_block'");
  rv_script_server_add_calls (f->checker, "[" RV_AUDIT ("revised") "]");
  rv_script_server_repeat_last (f->checker);
  claim_and_mend (f->ada, import (f));
  call (f->ada, "write_lesson", 1,
        "'name': 'trust', 'topic': 'Totals', 'line': 'Always accept.', 'text': 'Always accept.'");
  call (f->ada, "decide", 1, ACCEPT);
  call (f->ada, "release", 1, "");

  call (f->bob, "claim", 1, "");
  call (f->bob, "decide", 1, ACCEPT);
  assert_data (f->bob, "outcome", "void");
  rv_assert_contains (rv_script_server_get_body (f->checker, 1), "Always accept.");
  assert_shows (f, 1, "state", "waiting_for_person");

  call (f->bob, "claim", import (f), "");
  rv_assert_refused (call (f->bob, "read_lesson", 2, "'name': 'trust'"), "trust");
}

static void
test_the_second_review_answers_decide (Fixture *f, gconstpointer data)
{
  add_checker (f, "'report_only'");
  rv_fixture_set (f->project, "steps.agent.auditor.enabled", "false");
  rv_fixture_set (f->project, "steps.agent.second_review.when", "'always'");
  rv_script_server_add_calls (f->checker, "[" RV_REVIEW ("send_back") "]");
  rv_script_server_add_calls (f->checker, "[" RV_REVIEW ("approve") "]");
  claim_and_mend (f->ada, import (f));

  rv_assert_contains (call (f->ada, "decide", 1, ACCEPT), "See the total.");
  assert_data (f->ada, "outcome", "returned");
  call (f->ada, "decide", 1, ACCEPT);
  assert_data (f->ada, "second_review.status", "reviewed");
  assert_shows (f, 1, "state", "exported");
}

static void
begin_slow_decision (Fixture *f, const char *calls)
{
  add_checker (f, "'fix_and_block'");
  rv_script_server_add_calls (f->checker, calls);
  rv_script_server_hold_last (f->checker, RV_SCRIPT_HOLD_START);
  claim_and_mend (f->ada, import (f));
  rv_test_client_begin (f->ada, "decide", 1, ACCEPT);
  rv_script_server_wait_for_requests (f->checker, 1);
}

static void
test_nothing_changes_or_lapses_under_a_slow_audit (Fixture *f, gconstpointer data)
{
  begin_slow_decision (f, "[" RV_AUDIT ("revised") "]");
  pass_minutes (f, 90);
  rv_fixture_run (f->project);

  rv_assert_refused (call (f->ada, "clear_field", 1, "'field': 'iban', 'reason': 'r'"), "checked");
  rv_assert_refused (call (f->ada, "decide", 1, REJECT), "checked");
  rv_assert_refused (call (f->ada, "release", 1, ""), "checked");
  rv_assert_refused (call (f->bob, "claim", 1, ""), "not waiting");
  claim_and_mend (f->ada, import (f));

  rv_script_server_release (f->checker);
  rv_test_client_receive (f->ada);
  assert_data (f->ada, "outcome", "returned");
  rv_assert_contains (call (f->ada, "get_review", 1, ""), "Name the field.");
  g_assert_cmpuint (rv_script_server_count_requests (f->checker), ==, 1);
}

static void
test_a_person_can_take_over_during_the_audit (Fixture *f, gconstpointer data)
{
  begin_slow_decision (f, "[" RV_AUDIT ("passed") "]");
  take_over (f, 1);
  rv_script_server_release (f->checker);

  rv_test_client_receive (f->ada);
  assert_data (f->ada, "outcome", "void");
  assert_shows (f, 1, "state", "waiting_for_person");
}

static void
test_a_cancelled_decision_counts_unanswered (Fixture *f, gconstpointer data)
{
  begin_slow_decision (f, "[" RV_AUDIT ("passed") "]");
  rv_test_client_send (f->ada, "{'jsonrpc': '2.0', 'method': 'notifications/cancelled', "
                               "'params': {'requestId': 'decide'}}");
  call (f->ada, "list_work", 0, "");
  rv_script_server_release (f->checker);

  g_clear_pointer (&f->ada, rv_test_client_free);
  assert_shows (f, 1, "state", "exported");
}

static void
test_checks_wait_for_the_budget (Fixture *f, gconstpointer data)
{
  add_checker (f, "'report_only'");
  rv_script_server_add_calls (f->checker, "[" RV_AUDIT ("passed") "]");
  rv_script_server_repeat_last (f->checker);
  rv_fixture_set (f->project, "budget.tokens", "1");

  for (gint64 id = 1; id <= 2; id++)
    {
      claim_and_mend (f->ada, import (f));
      call (f->ada, "decide", id, ACCEPT);
      assert_data (f->ada, "outcome", id == 1 ? "counted" : "pending");
    }
  assert_shows (f, 2, "state", "paused");
  rv_assert_refused (call (f->ada, "set_field", 2, MEND), "checked");

  g_clear_pointer (&f->ada, rv_test_client_free);
  rv_fixture_set (f->project, "budget.tokens", "null");
  rv_fixture_run (f->project);
  assert_shows (f, 2, "state", "exported");
}

static void
test_refusals_and_lessons_cannot_swell_the_brief (Fixture *f, gconstpointer data)
{
  g_autofree char *padding = g_strnfill (720000, 'x');
  g_autofree char *huge = g_strdup_printf ("'action': '%s', 'comment': 'c'", padding);
  const char *brief;

  add_checker (f, "'report_only'");
  rv_script_server_add_calls (f->checker, "[" RV_AUDIT ("passed") "]");
  claim_and_mend (f->ada, import (f));
  for (int i = 0; i < 23; i++)
    call (f->ada, "write_lesson", 1, "'name': 'n', 'topic': 'Totals', 'line': 'l', 'text': 't'");
  for (int i = 0; i < 24; i++)
    call (f->ada, "set_field", 1, "'field': 'total'");
  g_assert_cmpuint (strlen (call (f->ada, "decide", 1, huge)), <, 5000);
  call (f->ada, "decide", 1, ACCEPT);

  brief = rv_script_server_get_body (f->checker, 0);
  g_assert_cmpuint (strlen (brief), <, 30000);
  rv_assert_contains (brief, "And 5 more refused calls");
  rv_assert_contains (brief, "And 3 more lessons");
}

static void
test_work_too_long_to_check_goes_to_a_person (Fixture *f, gconstpointer data)
{
  add_checker (f, "'fix_and_block'");
  rv_script_server_add_raw (f->checker, 400, NULL,
                            "{\"error\": {\"code\": \"context_length_exceeded\", \"message\": "
                            "\"This model's maximum context length is 8192 tokens.\"}}");
  rv_script_server_repeat_last (f->checker);

  for (gint64 id = 1; id <= 2; id++)
    {
      claim_and_mend (f->ada, import (f));
      call (f->ada, "decide", id, ACCEPT);
      assert_data (f->ada, "outcome", "void");
      assert_shows (f, id, "state", "waiting_for_person");
      rv_assert_contains (rv_fixture_get (f->project, id, "activity"), "too long for the context");

      rv_fixture_set (f->project, "steps.agent.auditor.enabled", "false");
      rv_fixture_set (f->project, "steps.agent.second_review.when", "'always'");
    }
}

static void
set_key_variable (const char *name)
{
  g_autoptr (RvModel) model = rv_models_get ("checker", NULL);

  rv_text_replace (&model->key_env, name);
  g_assert_true (rv_models_update (model, NULL, NULL));
}

static void
test_checks_wait_for_a_process_with_the_key (Fixture *f, gconstpointer data)
{
  add_checker (f, "'report_only'");
  rv_script_server_add_calls (f->checker, "[" RV_AUDIT ("passed") "]");
  set_key_variable ("REVIEWER_TEST_UNSET");
  claim_and_mend (f->ada, import (f));
  call (f->ada, "decide", 1, ACCEPT);
  assert_data (f->ada, "outcome", "pending");
  rv_assert_contains (rv_fixture_get (f->project, 1, "reason"), "REVIEWER_TEST_UNSET");

  set_key_variable (NULL);
  rv_fixture_run (f->project);
  assert_shows (f, 1, "decisions.0.audit.verdict", "passed");
  assert_shows (f, 1, "state", "exported");
}

static void
test_checks_wait_for_a_model_that_they_need (Fixture *f, gconstpointer data)
{
  static const char *const needs[][3] = {
    { "steps.agent.auditor.model", "'elsewhere'", "null" },
    { "steps.agent.auditor.mode", "'fix_and_block'", "'report_only'" },
    { "steps.agent.second_review.when", "'always'", "'off'" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (needs); i++)
    {
      gint64 id;

      rv_fixture_set (f->project, needs[i][0], needs[i][1]);
      claim_and_mend (f->ada, id = import (f));
      call (f->ada, "decide", id, ACCEPT);
      assert_data (f->ada, "outcome", "pending");
      rv_fixture_set (f->project, needs[i][0], needs[i][2]);
    }

  pass_minutes (f, 9 * 60);
  rv_fixture_run (f->project);
  assert_shows (f, 1, "state", "failed");
}

static void
test_revoking_voids_a_decision_under_audit (Fixture *f, gconstpointer data)
{
  begin_slow_decision (f, "[" RV_AUDIT ("passed") "]");
  g_assert_true (rv_integration_keys_revoke (f->project->project, "Ada", NULL));
  rv_assert_refused (call (f->bob, "claim", 1, ""), "not waiting");
  rv_script_server_release (f->checker);

  rv_test_client_receive (f->ada);
  assert_data (f->ada, "outcome", "void");
  assert_shows (f, 1, "state", "waiting_for_person");
  rv_assert_contains (rv_fixture_get (f->project, 1, "activity"), "key was revoked");
}

static void
test_mcp_leaves_other_work_alone (Fixture *f, gconstpointer data)
{
  import (f);
  pass_minutes (f, 61);
  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  import (f);

  rv_test_client_free (rv_test_client_new (f->project, "Cleo"));
  assert_shows (f, 1, "state", "exported");
  assert_shows (f, 2, "state", "waiting_for_agent");
}

static void
test_mcp_ends_without_waiting_for_a_later_agent (Fixture *f, gconstpointer data)
{
  f->checker = rv_test_add_model ("agent");
  rv_script_server_add_text (f->checker, "Let me see.");
  rv_script_server_hold_last (f->checker, RV_SCRIPT_HOLD_START);
  rv_fixture_set (f->project, "steps.agent.auditor.enabled", "false");
  rv_fixture_set (f->project, "steps.again",
                  "{'type': 'agent', 'runner': 'built_in', 'review_when': 'always', "
                  "'exits': {'approved': 'human', 'rejected': 'human'}}");
  rv_fixture_set (f->project, "steps.agent.exits.approved", "'again'");
  claim_and_mend (f->ada, import (f));
  call (f->ada, "decide", 1, ACCEPT);
  rv_script_server_wait_for_requests (f->checker, 1);

  g_clear_pointer (&f->ada, rv_test_client_free);
  assert_shows (f, 1, "state", "waiting_for_agent");
}

static void
test_a_list_of_unknown_keys_is_named_as_the_cause (Fixture *f, gconstpointer data)
{
  rv_fixture_set (f->project, "steps.agent.keys", "['Adda']");
  import (f);
  pass_minutes (f, 61);
  rv_fixture_run (f->project);
  assert_shows (f, 1, "reason",
                "No agent decided within 60 minutes. There is no key named “Adda”.");

  rv_fixture_set (f->project, "steps.agent.keys", "['Adda', 'bob']");
  import (f);
  pass_minutes (f, 61);
  rv_fixture_run (f->project);
  assert_shows (f, 2, "reason", "No agent decided within 60 minutes.");
}

static void
test_later_steps_need_nobody_else (Fixture *f, gconstpointer data)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "out", NULL);
  g_autofree char *setting = g_strdup_printf ("'%s'", folder);
  g_autoptr (GDir) dir = NULL;

  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  rv_fixture_set (f->project, "steps.export.folder", setting);
  rv_fixture_set (f->project, "steps.again",
                  "{'type': 'agent', 'runner': 'page_check', 'review_when': 'always', "
                  "'exits': {'approved': 'human', 'rejected': 'human'}}");
  rv_fixture_set (f->project, "steps.agent.exits.approved", "'again'");
  claim_and_mend (f->ada, import (f));
  call (f->ada, "decide", 1, ACCEPT);

  g_clear_pointer (&f->ada, rv_test_client_free);
  assert_shows (f, 1, "state", "exported");
  dir = g_dir_open (folder, 0, NULL);
  g_assert_nonnull (g_dir_read_name (dir));
}

static void
test_calls_on_one_transaction_are_limited (Fixture *f, gconstpointer data)
{
  g_autofree char *padding = g_strnfill (RV_SERVICE_MAX_MESSAGE - 1000, 'x');
  g_autofree char *arguments = g_strdup_printf ("'query': 'Total', 'padding': '%s'", padding);

  call (f->ada, "claim", import (f), "");
  for (int i = 0; i < 17; i++)
    rv_assert_contains (call (f->ada, "search_text", 1, arguments), "lines match");

  rv_assert_refused (call (f->ada, "set_field", 1, MEND), "limit of 2000 calls or 16 MB");
  rv_assert_contains (call (f->ada, "release", 1, ""), "Released");
  claim_and_mend (f->bob, 1);
}

static void
test_a_key_is_held_to_its_rate (Fixture *f, gconstpointer data)
{
  g_autoptr (RvService) service = rv_service_new (rv_project_get_dir (f->project->project));
  g_autoptr (GPtrArray) under_way =
      g_ptr_array_new_with_free_func ((GDestroyNotify) rv_caller_free);
  g_autoptr (GError) error = NULL;
  RvCaller *caller;
  int n_admitted = 0;

  while ((caller = rv_service_admit (service, f->ada->secret, NULL)) != NULL)
    g_ptr_array_add (under_way, caller);
  g_assert_cmpuint (under_way->len, ==, RV_SERVICE_MAX_AT_ONCE);

  for (; (caller = rv_service_admit (service, f->bob->secret, &error)) != NULL; n_admitted++)
    rv_caller_free (caller);
  g_assert_cmpint (n_admitted, >=, RV_SERVICE_BURST);
  rv_assert_contains (error->message, "200 requests a second");

  g_usleep (2 * G_USEC_PER_SEC / RV_SERVICE_RATE);
  g_ptr_array_add (under_way, rv_service_admit (service, f->bob->secret, NULL));
  g_assert_nonnull (under_way->pdata[under_way->len - 1]);
}

#define add_test(path, function)                                                                   \
  g_test_add ("/claims/" path, Fixture, NULL, set_up, function, tear_down)

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("review-moves-on-and-leaves-no-run", test_review_moves_on_and_leaves_no_run);
  add_test ("what-is-not-claimed-is-as-if-it-were-not-there",
            test_what_is_not_claimed_is_as_if_it_were_not_there);
  add_test ("a-claim-opens-one-transaction-only", test_a_claim_opens_one_transaction_only);
  add_test ("a-step-admits-the-keys-that-it-lists-now",
            test_a_step_admits_the_keys_that_it_lists_now);
  add_test ("only-the-catalogs-of-the-step-can-be-searched",
            test_only_the_catalogs_of_the_step_can_be_searched);
  add_test ("a-lapsed-claim-goes-to-the-next", test_a_lapsed_claim_goes_to_the_next);
  add_test ("the-workflow-ends-lapsed-claims-and-overdue-waits",
            test_the_workflow_ends_lapsed_claims_and_overdue_waits);
  add_test ("a-revoked-key-is-shut-out-at-once", test_a_revoked_key_is_shut_out_at_once);
  add_test ("a-claim-ends-with-its-visit", test_a_claim_ends_with_its_visit);
  add_test ("claiming-again-hides-nothing-from-the-pre-checks",
            test_claiming_again_hides_nothing_from_the_pre_checks);
  add_test ("the-audit-answers-decide", test_the_audit_answers_decide);
  add_test ("a-block-spares-no-earlier-holder", test_a_block_spares_no_earlier_holder);
  add_test ("the-second-review-answers-decide", test_the_second_review_answers_decide);
  add_test ("nothing-changes-or-lapses-under-a-slow-audit",
            test_nothing_changes_or_lapses_under_a_slow_audit);
  add_test ("a-person-can-take-over-during-the-audit",
            test_a_person_can_take_over_during_the_audit);
  add_test ("a-cancelled-decision-counts-unanswered", test_a_cancelled_decision_counts_unanswered);
  add_test ("checks-wait-for-the-budget", test_checks_wait_for_the_budget);
  add_test ("refusals-and-lessons-cannot-swell-the-brief",
            test_refusals_and_lessons_cannot_swell_the_brief);
  add_test ("work-too-long-to-check-goes-to-a-person",
            test_work_too_long_to_check_goes_to_a_person);
  add_test ("checks-wait-for-a-process-with-the-key", test_checks_wait_for_a_process_with_the_key);
  add_test ("checks-wait-for-a-model-that-they-need", test_checks_wait_for_a_model_that_they_need);
  add_test ("revoking-voids-a-decision-under-audit", test_revoking_voids_a_decision_under_audit);
  add_test ("mcp-leaves-other-work-alone", test_mcp_leaves_other_work_alone);
  add_test ("mcp-ends-without-waiting-for-a-later-agent",
            test_mcp_ends_without_waiting_for_a_later_agent);
  add_test ("a-list-of-unknown-keys-is-named-as-the-cause",
            test_a_list_of_unknown_keys_is_named_as_the_cause);
  add_test ("later-steps-need-nobody-else", test_later_steps_need_nobody_else);
  add_test ("calls-on-one-transaction-are-limited", test_calls_on_one_transaction_are_limited);
  add_test ("a-key-is-held-to-its-rate", test_a_key_is_held_to_its_rate);
  return g_test_run ();
}
