/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-sample.h"
#include "workflow/rv-scheduler.h"
#include "workflow/rv-workflow.h"

#define MEND_AND_ACCEPT                                                                            \
  "[{'name': 'set_field', 'arguments': {'field': 'total', 'value': '119.00', 'reason': 'r'}},"     \
  " {'name': 'decide', 'arguments': {'action': 'accept', 'comment': 'Mended.'}}]"

static void
keep_text (RvScheduler *scheduler, gint64 id, const char *text, const char *reasoning,
           GString *seen)
{
  g_string_assign (seen, text != NULL ? text : "");
}

/* Returns once the model has begun a reply that it does not finish. */
static RvScheduler *
start_and_stall (RvFixture *fixture)
{
  RvScheduler *scheduler = rv_scheduler_new (rv_project_get_dir (fixture->project));
  g_autoptr (GString) seen = g_string_new (NULL);
  gulong handler = g_signal_connect (scheduler, "writing", G_CALLBACK (keep_text), seen);

  rv_script_server_add_reply (rv_fixture_add_model (fixture), MEND_AND_ACCEPT, "Looking", NULL);
  rv_script_server_hold_last (fixture->server, RV_SCRIPT_HOLD_END);
  rv_sample_import (fixture, NULL, "'119.00'|'118.00'");
  rv_scheduler_wake (scheduler);
  while (!g_str_equal (seen->str, "Looking"))
    g_main_context_iteration (NULL, TRUE);

  g_signal_handler_disconnect (scheduler, handler);
  return scheduler;
}

static void
wait_for_state (RvFixture *fixture, gint64 id, const char *state)
{
  while (!g_str_equal (rv_fixture_get (fixture, id, "state"), state))
    g_main_context_iteration (NULL, TRUE);
}

static void
test_nothing_waits_behind_a_slow_model (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScheduler *scheduler = start_and_stall (fixture);

  rv_sample_import (fixture, "HT-1042|HT-2", "HT-1042|HT-2");
  rv_scheduler_wake (scheduler);
  wait_for_state (fixture, 2, "exported");

  /* Nor does a second worker take the transaction that is in hand. */
  rv_fixture_run (fixture);
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 1);

  rv_script_server_release (fixture->server);
  wait_for_state (fixture, 1, "exported");
  rv_test_stop_scheduler (scheduler);
}

static void
test_stopping_cancels_the_request_and_loses_nothing (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_test_stop_scheduler (start_and_stall (fixture));
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_agent");

  rv_script_server_add_calls (fixture->server, MEND_AND_ACCEPT);
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.#"), ==, "1");
}

static void
test_late_reply_does_not_touch_what_a_person_took_over (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScheduler *scheduler = start_and_stall (fixture);
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);

  g_assert_true (rv_workflow_take_over (review, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, NULL));
  rv_script_server_release (fixture->server);
  while (g_str_equal (rv_fixture_get (fixture, 1, "usage.#"), "0"))
    g_main_context_iteration (NULL, TRUE);
  rv_test_stop_scheduler (scheduler);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "taken_over");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "118.00");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/scheduler/nothing-waits-behind-a-slow-model",
                   test_nothing_waits_behind_a_slow_model);
  g_test_add_func ("/scheduler/stopping-cancels-the-request-and-loses-nothing",
                   test_stopping_cancels_the_request_and_loses_nothing);
  g_test_add_func ("/scheduler/late-reply-does-not-touch-what-a-person-took-over",
                   test_late_reply_does_not_touch_what_a_person_took_over);
  return g_test_run ();
}
