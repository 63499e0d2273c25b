/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-sample.h"
#include "workflow/rv-workflow.h"

#define CLEAN NULL, NULL
#define MISREAD NULL, "'119.00'|'118.00'"
#define UNSURE NULL, "'119.00'|{'value': '119.00', 'confidence': 0.5}"
#define WRONG "119.00|130.00", "119.00|130.00"
#define DECIDE(action) "{'action': '" action "', 'comment': 'I read the page.'}"

static const RvActor clerk = { RV_SOURCE_PERSON, "clerk" };

/* @settings are pairs of key and JSON under "steps", separated by spaces. */
static RvFixture *
open_with (const char *settings, const char *page, const char *extraction)
{
  g_auto (GStrv) words = g_strsplit (settings, " ", -1);
  RvFixture *fixture = rv_fixture_new ();

  for (guint i = 0; words[i] != NULL; i += 2)
    {
      g_autofree char *key = g_strconcat ("steps.", words[i], NULL);

      rv_fixture_set (fixture, key, words[i + 1]);
    }
  rv_sample_import (fixture, page, extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

#define CHECK "agent.runner 'page_check'"

static void
test_settings_decide_who_sees_a_transaction (void)
{
  /* clang-format off */
  static const struct
  {
    const char *settings;
    const char *page;
    const char *extraction;
    const char *state;
    const char *n_decisions;
  } cases[] = {
    { "", CLEAN, "exported", "0" },
    { "", MISREAD, "exported", "1" },
    { CHECK, MISREAD, "exported", "1" },
    { CHECK, WRONG, "waiting_for_person", "1" },
    { CHECK " agent.review_when 'always'", CLEAN, "exported", "1" },
    { CHECK " agent.review_when 'errors'", UNSURE, "waiting_for_person", "0" },
    { CHECK " agent.review_when 'errors' human.review_when 'errors'", UNSURE, "exported", "0" },
    { CHECK " human.review_when 'always'", CLEAN, "waiting_for_person", "0" },
    { CHECK " human.review_when 'always'", MISREAD, "exported", "1" },
    { CHECK " human.after_agent 'changed'", MISREAD, "waiting_for_person", "1" },
    { CHECK " human.after_agent 'changed'", UNSURE, "exported", "1" },
    { CHECK " human.after_agent 'everything'", UNSURE, "waiting_for_person", "1" },
    { CHECK " human.spot_checks 1", CLEAN, "waiting_for_person", "0" },
    { CHECK " human.enabled false", WRONG, "waiting_for_person", "1" },
    { "agent.enabled false", CLEAN, "exported", "0" },
    { "agent.enabled false", MISREAD, "waiting_for_person", "0" },
    { "agent.enabled false human.enabled false", MISREAD, "exported", "0" },
    { "agent.runner 'external'", MISREAD, "waiting_for_agent", "0" },
    { "agent.model 'gone'", MISREAD, "failed", "0" },
    { CHECK " agent.exits.rejected 'export'", WRONG, "failed", "1" },
    { "agent.model 'gone' agent.exits.failed 'export'", MISREAD, "failed", "0" },
    { CHECK " agent.exits.rejected 'export'", NULL, "Fernwick|Quill", "failed", "1" },
    { "agent.model 'gone' agent.review_when 'always' agent.exits.failed 'human'", CLEAN,
      "waiting_for_person", "0" },
  };
  /* clang-format on */

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture =
          open_with (cases[i].settings, cases[i].page, cases[i].extraction);

      g_test_message ("%s", cases[i].settings);
      rv_fixture_run (fixture);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, cases[i].state);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.#"), ==, cases[i].n_decisions);
    }
}

static void
test_spot_checks_take_their_share (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  int n_checked = 0;

  rv_fixture_set (fixture, "steps.human.spot_checks", "0.25");
  for (int i = 1; i <= 20; i++)
    {
      g_autofree char *edit = g_strdup_printf ("HT-1042|HT-%d", i);

      rv_sample_import (fixture, edit, edit);
      rv_fixture_advance (fixture);
      n_checked += g_str_equal (rv_fixture_get (fixture, i, "state"), "waiting_for_person");
    }
  g_assert_cmpint (ABS (n_checked - 5), <=, 1);
}

static void
test_rejection_stops_at_every_human_review (void)
{
  g_autoptr (RvFixture) fixture =
      open_with ("agent.review_when 'always' "
                 "second {'type':'human','exits':{'approved':'export'}} "
                 "human.exits.approved 'second'",
                 CLEAN);

  rv_fixture_call (fixture, 1, "decide", DECIDE ("reject"));
  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "step"), ==, "human");

  g_assert_null (rv_fixture_decide (fixture, 1, "accept"));
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "step"), ==, "second");
  g_assert_null (rv_fixture_decide (fixture, 1, "reject"));
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "rejected");
}

static void
test_new_decision_replaces_the_old (void)
{
  g_autoptr (RvFixture) fixture =
      open_with ("agent.review_when 'always' human.send_to.back {'step':'agent'}", CLEAN);

  rv_fixture_call (fixture, 1, "decide", DECIDE ("reject"));
  rv_fixture_advance (fixture);
  g_assert_null (rv_fixture_decide (fixture, 1, "back"));
  rv_fixture_call (fixture, 1, "decide", DECIDE ("accept"));
  rv_fixture_advance (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.#"), ==, "2");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.1.action"), ==, "accept");
}

static void
test_step_offers_its_own_actions (void)
{
  g_autoptr (RvFixture) fixture =
      open_with ("agent.send_to.buyer {'step':'human','use_when':'Overcharged'} "
                 "agent.allow_reject false",
                 WRONG);

  rv_assert_contains (rv_fixture_call (fixture, 1, "get_review", "{}"), "buyer: Overcharged");
  rv_assert_contains (rv_fixture_call (fixture, 1, "decide", DECIDE ("reject")),
                      "which has: accept, buyer");
  rv_assert_contains (rv_fixture_call (fixture, 1, "decide", DECIDE ("buyer")), "recorded");
  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
}

static void
test_accept_policy_holds_for_agents_and_people (void)
{
  g_autoptr (RvFixture) lax = open_with ("agent.accept_policy 'nothing'", WRONG);
  g_autoptr (RvFixture) usual = open_with ("agent.enabled false", UNSURE);
  g_autoptr (RvFixture) strict =
      open_with ("agent.enabled false human.accept_policy 'issues'", UNSURE);

  rv_assert_contains (rv_fixture_call (lax, 1, "decide", DECIDE ("accept")), "recorded");
  g_assert_null (rv_fixture_decide (usual, 1, "accept"));
  rv_assert_contains (rv_fixture_decide (strict, 1, "accept"), "cannot be accepted");
}

static void
test_only_the_awaited_reviewer_acts (void)
{
  g_autoptr (RvFixture) fixture = open_with ("", MISREAD);

  rv_assert_contains (rv_fixture_decide (fixture, 1, "reject"), "not waiting for a person");
  rv_fixture_call (fixture, 1, "decide", DECIDE ("reject"));
  rv_fixture_advance (fixture);
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'total', 'value': '119.00'}"),
      "no longer with the agent");
  rv_assert_contains (rv_fixture_call (fixture, 1, "decide", DECIDE ("reject")),
                      "no longer with the agent");
}

static void
test_decide_within_bounds_only_an_outside_agent (void)
{
  g_autoptr (RvFixture) outside = open_with ("agent.runner 'external'", MISREAD);
  g_autoptr (RvFixture) in_line = open_with (CHECK, MISREAD);

  rv_project_advance_clock (outside->project, 3700);
  rv_fixture_run (outside);
  rv_assert_contains (rv_fixture_get (outside, 1, "reason"), "within 60 minutes");

  rv_project_advance_clock (in_line->project, 3700);
  rv_fixture_run (in_line);
  g_assert_cmpstr (rv_fixture_get (in_line, 1, "state"), ==, "exported");
}

static void
test_circling_is_stopped_and_ten_runs_are_kept (void)
{
  g_autoptr (RvFixture) fixture = open_with (CHECK " agent.exits.rejected 'validate'", WRONG);

  rv_fixture_run (fixture);
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "circling");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.#"), ==, "10");
}

static void
test_draft_counts_once_published (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  g_assert_true (
      rv_project_set_draft (fixture->project, "steps.human.review_when", "\"always\"", NULL));
  rv_sample_import (fixture, CLEAN);
  rv_fixture_advance (fixture);
  rv_sample_import (fixture, "HT-1042|HT-2", "HT-1042|HT-2");
  g_assert_true (rv_project_publish (fixture->project, NULL));
  rv_fixture_advance (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "waiting_for_person");
}

static void
test_failed_transaction_can_be_reviewed_by_hand (void)
{
  g_autoptr (RvFixture) fixture = open_with ("agent.model 'gone'", UNSURE);
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);

  rv_fixture_run (fixture);
  g_assert_true (rv_workflow_take_over (review, &clerk, NULL));
  g_assert_null (rv_fixture_decide (fixture, 1, "accept"));
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

static void
test_running_again_removes_the_work_but_not_the_log (void)
{
  g_autoptr (RvFixture) fixture = open_with (CHECK, MISREAD);
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);

  rv_fixture_run (fixture);
  g_assert_true (rv_workflow_rerun (review, &clerk, "validate", NULL));

  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "118.00");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.#"), ==, "0");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.#"), ==, "0");
  rv_assert_contains (rv_fixture_get (fixture, 1, "activity"), "Changed Total");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/routing/settings-decide-who-sees-a-transaction",
                   test_settings_decide_who_sees_a_transaction);
  g_test_add_func ("/routing/spot-checks-take-their-share", test_spot_checks_take_their_share);
  g_test_add_func ("/routing/rejection-stops-at-every-human-review",
                   test_rejection_stops_at_every_human_review);
  g_test_add_func ("/routing/new-decision-replaces-the-old", test_new_decision_replaces_the_old);
  g_test_add_func ("/routing/step-offers-its-own-actions", test_step_offers_its_own_actions);
  g_test_add_func ("/routing/accept-policy-holds-for-agents-and-people",
                   test_accept_policy_holds_for_agents_and_people);
  g_test_add_func ("/routing/only-the-awaited-reviewer-acts", test_only_the_awaited_reviewer_acts);
  g_test_add_func ("/routing/decide-within-bounds-only-an-outside-agent",
                   test_decide_within_bounds_only_an_outside_agent);
  g_test_add_func ("/routing/circling-is-stopped-and-ten-runs-are-kept",
                   test_circling_is_stopped_and_ten_runs_are_kept);
  g_test_add_func ("/routing/draft-counts-once-published", test_draft_counts_once_published);
  g_test_add_func ("/routing/failed-transaction-can-be-reviewed-by-hand",
                   test_failed_transaction_can_be_reviewed_by_hand);
  g_test_add_func ("/routing/running-again-removes-the-work-but-not-the-log",
                   test_running_again_removes_the_work_but_not_the_log);
  return g_test_run ();
}
