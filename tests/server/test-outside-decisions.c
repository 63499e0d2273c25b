/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* How the Auditor and the second review check an outside agent's decisions. */

#include "llm/rv-models.h"
#include "rv-claims-fixture.h"

static void
add_checker (Fixture *f, const char *mode)
{
  f->checker = rv_test_add_model ("checker");
  rv_fixture_set (f->project, "steps.agent.auditor.mode", mode);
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

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("/outside-decisions/claiming-again-hides-nothing-from-the-pre-checks",
            test_claiming_again_hides_nothing_from_the_pre_checks);
  add_test ("/outside-decisions/the-audit-answers-decide", test_the_audit_answers_decide);
  add_test ("/outside-decisions/a-block-spares-no-earlier-holder",
            test_a_block_spares_no_earlier_holder);
  add_test ("/outside-decisions/the-second-review-answers-decide",
            test_the_second_review_answers_decide);
  add_test ("/outside-decisions/nothing-changes-or-lapses-under-a-slow-audit",
            test_nothing_changes_or_lapses_under_a_slow_audit);
  add_test ("/outside-decisions/a-person-can-take-over-during-the-audit",
            test_a_person_can_take_over_during_the_audit);
  add_test ("/outside-decisions/a-cancelled-decision-counts-unanswered",
            test_a_cancelled_decision_counts_unanswered);
  add_test ("/outside-decisions/checks-wait-for-the-budget", test_checks_wait_for_the_budget);
  add_test ("/outside-decisions/refusals-and-lessons-cannot-swell-the-brief",
            test_refusals_and_lessons_cannot_swell_the_brief);
  add_test ("/outside-decisions/work-too-long-to-check-goes-to-a-person",
            test_work_too_long_to_check_goes_to_a_person);
  add_test ("/outside-decisions/checks-wait-for-a-process-with-the-key",
            test_checks_wait_for_a_process_with_the_key);
  add_test ("/outside-decisions/checks-wait-for-a-model-that-they-need",
            test_checks_wait_for_a_model_that_they_need);
  add_test ("/outside-decisions/revoking-voids-a-decision-under-audit",
            test_revoking_voids_a_decision_under_audit);
  return g_test_run ();
}
