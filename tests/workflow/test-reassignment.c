/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>

#include "llm/rv-models.h"
#include "review/rv-route.h"
#include "support/rv-calls.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"
#include "workflow/rv-workflow.h"

#define MISREAD NULL, "'119.00'|'118.00'"
#define WRONG "119.00|130.00", "119.00|130.00"
#define MEND "[" RV_SET ("total", "119.00") "]"
#define ACCEPT "[" RV_DECIDE ("accept", "Done.") "]"

#define assert_shows(fixture, path, text)                                                          \
  g_assert_cmpstr (rv_fixture_get (fixture, 1, path), ==, text)

static void
make_busy (RvScriptServer *server)
{
  rv_script_server_add_raw (server, 503, "Retry-After: 600", "{}");
  rv_script_server_repeat_last (server);
}

/* After a first turn, in which the model mended the total. */
static RvFixture *
open_paused (void)
{
  RvFixture *fixture = rv_sample_open (MISREAD);

  rv_script_server_add_calls (rv_fixture_add_model (fixture), MEND);
  make_busy (fixture->server);
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "paused");
  return fixture;
}

static void
test_page_check_stands_in_and_says_so (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (MISREAD);

  rv_sample_import (fixture, "HT-1042|HT-2|119.00|130.00", "HT-1042|HT-2|119.00|130.00");
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "exported");
  rv_assert_contains (rv_fixture_get (fixture, 1, "activity"), "Page check stands in");
  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.comment"), "no model took part");
  assert_shows (fixture, "runs.0.runner", "page_check");
  assert_shows (fixture, "decisions.0.audit.verdict", "passed");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "waiting_for_person");
}

static void
test_what_was_paused_for_want_of_a_model_goes_on (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (MISREAD);
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);

  g_assert_true (rv_route_pause (review, rv_message_new_text ("No model is set up yet."), NULL));
  rv_project_advance_clock (fixture->project, (gint64) 30 * 24 * 3600);
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "exported");
}

static void
test_first_model_ends_the_standing_in (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (MISREAD);

  rv_script_server_add_calls (rv_fixture_add_model (fixture), MEND);
  rv_script_server_add_calls (fixture->server, ACCEPT);
  rv_fixture_run (fixture);
  assert_shows (fixture, "runs.0.model", "script");
  rv_assert_lacks (rv_fixture_get (fixture, 1, "activity"), "stands in");
}

static void
test_removing_the_only_model_ends_the_run (void)
{
  g_autoptr (RvFixture) fixture = open_paused ();

  g_assert_true (rv_models_remove ("script", NULL));
  rv_sample_import (fixture, "HT-1042|HT-2", "HT-1042|HT-2|'119.00'|'118.00'");
  rv_fixture_run (fixture);
  assert_shows (fixture, "runs.0.ending", "failed");
  for (int id = 1; id <= 2; id++)
    {
      g_assert_cmpstr (rv_fixture_get (fixture, id, "state"), ==, "failed");
      rv_assert_contains (rv_fixture_get (fixture, id, "reason"), "“script” was removed");
    }
}

static void
test_disabling_the_only_model_ends_the_run (void)
{
  g_autoptr (RvFixture) fixture = open_paused ();
  g_autoptr (RvModel) model = rv_models_find (NULL, NULL);

  model->enabled = FALSE;
  g_assert_true (rv_models_update (model, NULL, NULL));
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "failed");
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "“script” is disabled");
}

static void
remove_model (gint64 id, gpointer fixture)
{
  if (rv_script_server_count_requests (((RvFixture *) fixture)->server) > 0)
    rv_models_remove ("script", NULL);
}

static void
test_removed_model_gets_no_further_turn (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (MISREAD);

  rv_script_server_add_calls (rv_fixture_add_model (fixture), MEND);
  rv_script_server_add_calls (fixture->server, ACCEPT);
  g_assert_true (
      rv_workflow_run (fixture->project, &(RvObserver){ remove_model, NULL, fixture }, NULL, NULL));
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "“script”");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 1);
}

static void
test_publishing_page_check_ends_a_pause (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (MISREAD);

  make_busy (rv_fixture_add_model (fixture));
  rv_fixture_run (fixture);
  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "exported");
  assert_shows (fixture, "runs.0.ending", "taken_over");
  assert_shows (fixture, "runs.1.runner", "page_check");
}

static void
test_publishing_page_check_ends_the_wait_for_an_outside_agent (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *report = g_strdup_printf ("--project %s report --step agent --json",
                                             rv_project_get_dir (fixture->project));
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;

  rv_fixture_set (fixture, "steps.agent.runner", "'external'");
  rv_sample_import (fixture, MISREAD);
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "waiting_for_agent");

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "exported");

  g_assert_cmpint (rv_program_run (report, &out, &err), ==, 0);
  rv_assert_contains (out, "\"visits\" : 1");
  rv_assert_lacks (out, "\"visits\" : 2");
}

static void
test_publishing_another_model_lets_the_run_go_on (void)
{
  g_autoptr (RvFixture) fixture = open_paused ();
  g_autoptr (RvScriptServer) other = rv_test_add_model ("other");

  rv_script_server_add_calls (other, ACCEPT);
  rv_fixture_set (fixture, "steps.agent.model", "'other'");
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "exported");
  assert_shows (fixture, "runs.#", "1");
}

static void
test_paused_work_gets_the_auditors_new_model (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvScriptServer) judge = rv_test_add_model ("judge");

  rv_fixture_set (fixture, "steps.agent.auditor.model", "'gone'");
  rv_script_server_add_calls (judge, MEND);
  make_busy (judge);
  rv_sample_import (fixture, MISREAD);
  rv_fixture_run (fixture);

  rv_fixture_set (fixture, "steps.agent.auditor.model", "'judge'");
  rv_script_server_add_calls (judge, ACCEPT);
  rv_script_server_add_calls (judge, "[" RV_AUDIT ("passed") "]");
  rv_fixture_run (fixture);
  assert_shows (fixture, "decisions.0.audit.verdict", "passed");
}

static void
test_switching_the_step_off_passes_on_what_was_paused (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (WRONG);

  make_busy (rv_fixture_add_model (fixture));
  rv_fixture_run (fixture);
  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "waiting_for_person");
}

static void
test_person_gets_what_was_paused_at_a_deleted_step (void)
{
  g_autoptr (RvFixture) fixture = open_paused ();

  rv_fixture_set (fixture, "steps.validate.exits.next", "'human'");
  rv_fixture_set (fixture, "steps.agent", "null");
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "waiting_for_person");
}

static void
test_other_settings_wait_for_the_next_step (void)
{
  g_autoptr (RvFixture) fixture = open_paused ();

  rv_fixture_set (fixture, "steps.agent.limits.turns", "1");
  rv_script_server_add_calls (fixture->server, ACCEPT);
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "exported");
}

static void
test_rejection_that_awaits_its_audit_is_not_dropped (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_script_server_add_calls (rv_fixture_add_model (fixture),
                              "[" RV_DECIDE ("reject", "It is a forgery.") "]");
  rv_fixture_set (fixture, "steps.agent.auditor.enabled", "true");
  rv_fixture_set (fixture, "steps.agent.review_when", "'always'");
  rv_fixture_set (fixture, "budget.tokens", "1");
  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_run (fixture);
  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "paused");
  assert_shows (fixture, "decisions.0.action", "reject");
}

static void
test_scheduler_notices_a_publication (void)
{
  g_autoptr (RvFixture) fixture = open_paused ();
  RvScheduler *scheduler = rv_scheduler_new (rv_project_get_dir (fixture->project));

  rv_scheduler_wake (scheduler);
  while (rv_scheduler_is_busy (scheduler))
    g_main_context_iteration (NULL, TRUE);

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  while (!g_str_equal (rv_fixture_get (fixture, 1, "state"), "exported"))
    g_main_context_iteration (NULL, TRUE);
  rv_test_stop_scheduler (scheduler);
}

/* As if another user, who has never had a model, took the project up. */
static void
forget_models (void)
{
  g_autofree char *path =
      g_build_filename (g_get_user_config_dir (), "reviewer", "models.json", NULL);

  g_assert_no_errno (g_unlink (path));
}

static void
test_page_check_leaves_a_models_work_alone (void)
{
  g_autoptr (RvFixture) fixture = open_paused ();
  g_autoptr (RvReview) begun = rv_review_open (fixture->project, 1, NULL);
  g_autoptr (RvReview) waiting = NULL;

  rv_sample_import (fixture, "HT-1042|HT-2", "HT-1042|HT-2|'119.00'|'118.00'");
  rv_fixture_advance (fixture);
  waiting = rv_review_open (fixture->project, 2, NULL);
  g_assert_true (rv_route_pause (waiting, rv_message_new_text ("The budget is used up."), NULL));
  forget_models ();
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "paused");
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "script");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "reason"), ==, "The budget is used up.");

  /* A run that was killed is not paused. */
  g_assert_true (rv_review_reload (begun, NULL) && rv_route_resume (begun, NULL));
  rv_fixture_run (fixture);
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "A model began this review");
  assert_shows (fixture, "runs.#", "1");
  assert_shows (fixture, "runs.0.ending", NULL);
}

static void
test_person_gets_what_needs_a_second_review (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.second_review.when", "'always'");
  rv_sample_import (fixture, MISREAD);
  rv_fixture_run (fixture);
  assert_shows (fixture, "state", "waiting_for_person");
  rv_assert_contains (rv_fixture_get (fixture, 1, "activity"), "asks for a second review");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/reassignment/page-check-stands-in-and-says-so",
                   test_page_check_stands_in_and_says_so);
  g_test_add_func ("/reassignment/what-was-paused-for-want-of-a-model-goes-on",
                   test_what_was_paused_for_want_of_a_model_goes_on);
  g_test_add_func ("/reassignment/first-model-ends-the-standing-in",
                   test_first_model_ends_the_standing_in);
  g_test_add_func ("/reassignment/removing-the-only-model-ends-the-run",
                   test_removing_the_only_model_ends_the_run);
  g_test_add_func ("/reassignment/disabling-the-only-model-ends-the-run",
                   test_disabling_the_only_model_ends_the_run);
  g_test_add_func ("/reassignment/removed-model-gets-no-further-turn",
                   test_removed_model_gets_no_further_turn);
  g_test_add_func ("/reassignment/publishing-page-check-ends-a-pause",
                   test_publishing_page_check_ends_a_pause);
  g_test_add_func ("/reassignment/publishing-page-check-ends-the-wait-for-an-outside-agent",
                   test_publishing_page_check_ends_the_wait_for_an_outside_agent);
  g_test_add_func ("/reassignment/publishing-another-model-lets-the-run-go-on",
                   test_publishing_another_model_lets_the_run_go_on);
  g_test_add_func ("/reassignment/paused-work-gets-the-auditors-new-model",
                   test_paused_work_gets_the_auditors_new_model);
  g_test_add_func ("/reassignment/switching-the-step-off-passes-on-what-was-paused",
                   test_switching_the_step_off_passes_on_what_was_paused);
  g_test_add_func ("/reassignment/person-gets-what-was-paused-at-a-deleted-step",
                   test_person_gets_what_was_paused_at_a_deleted_step);
  g_test_add_func ("/reassignment/other-settings-wait-for-the-next-step",
                   test_other_settings_wait_for_the_next_step);
  g_test_add_func ("/reassignment/rejection-that-awaits-its-audit-is-not-dropped",
                   test_rejection_that_awaits_its_audit_is_not_dropped);
  g_test_add_func ("/reassignment/scheduler-notices-a-publication",
                   test_scheduler_notices_a_publication);
  g_test_add_func ("/reassignment/page-check-leaves-a-models-work-alone",
                   test_page_check_leaves_a_models_work_alone);
  g_test_add_func ("/reassignment/person-gets-what-needs-a-second-review",
                   test_person_gets_what_needs_a_second_review);
  return g_test_run ();
}
