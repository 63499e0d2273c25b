/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "store/rv-queue.h"
#include "store/rv-transactions.h"
#include "store/rv-workstation.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"
#include "workflow/rv-workflow.h"

#define MEND RV_SET ("total", "119.00")
#define ACCEPT RV_DECIDE ("accept", "Corrected the total.")

/* The agent mends a misread total, and then accepts as often as it is asked. */
typedef struct
{
  RvFixture *fixture;
  RvScriptServer *auditor;
} Scene;

/* @settings are the Auditor's, as JSON without the braces. They are published together, since a
 * publication for each would take longer than the review does. */
static Scene
open_scene_with (const char *settings)
{
  g_autofree char *auditor =
      g_strdup_printf ("{'profile': 'own', 'enabled': true, 'model': 'judge', %s}", settings);
  Scene scene = { rv_fixture_new () };

  rv_fixture_add_model (scene.fixture);
  scene.auditor = rv_test_add_model ("judge");
  /* Reading the total's print would take a third of the time, and is none of the Auditor's work. */
  g_assert_true (rv_project_set_draft (scene.fixture->project,
                                       "classes.invoice.fields.total.critical", "false", NULL));
  rv_fixture_set (scene.fixture, "steps.agent.auditor", auditor);
  rv_sample_import (scene.fixture, NULL, "'119.00'|'100.00'");
  return scene;
}

static Scene
open_scene (const char *mode)
{
  g_autofree char *settings = g_strconcat ("'mode': ", mode, NULL);

  return open_scene_with (settings);
}

static void
play (const Scene *scene)
{
  rv_script_server_add_calls (scene->fixture->server, "[" MEND "," ACCEPT "]");
  rv_script_server_add_calls (scene->fixture->server, "[" RV_DECIDE ("accept", "Rewritten.") "]");
  rv_script_server_repeat_last (scene->fixture->server);
  rv_fixture_run (scene->fixture);
}

static void
scene_clear (Scene *scene)
{
  rv_fixture_free (scene->fixture);
  rv_script_server_free (scene->auditor);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

#define assert_shows(scene, path, text)                                                            \
  g_assert_cmpstr (rv_fixture_get ((scene).fixture, 1, path), ==, text)

typedef struct
{
  gboolean blocks;
  const char *const *verdicts; /* the last is repeated */
  int n_rewrites;
  const char *on_failure;
  const char *on_break;
} Combination;

static void
check_combination (Combination c)
{
  g_autofree char *settings = g_strdup_printf (
      "'mode': '%s', 'rewrite_attempts': %d, 'on_failure': %s, 'on_break': %s, "
      "'fallback_message': 'Ask accounts.'",
      c.blocks ? "fix_and_block" : "report_only", c.n_rewrites, c.on_failure, c.on_break);
  g_auto (Scene) scene = open_scene_with (settings);
  const char *const *verdict = c.verdicts;
  guint n_audits = 1;
  gboolean counts;

  for (guint i = 0; c.verdicts[i] != NULL; i++)
    {
      g_autofree char *call = g_strdup_printf ("[" RV_AUDIT ("%s") "]", c.verdicts[i]);

      if (g_str_equal (c.verdicts[i], "broken"))
        rv_script_server_add_raw (scene.auditor, 400, NULL, "{}");
      else
        rv_script_server_add_calls (scene.auditor, call);
    }
  rv_script_server_repeat_last (scene.auditor);
  play (&scene);

  for (; c.blocks && g_str_equal (*verdict, "revised") && (int) n_audits <= c.n_rewrites;
       n_audits++)
    verdict += verdict[1] != NULL;
  counts = !c.blocks || g_str_equal (*verdict, "passed") ||
           (g_str_equal (*verdict, "broken") && g_str_equal (c.on_break, "'stand'"));

  g_assert_cmpuint (rv_script_server_count_requests (scene.auditor), ==, n_audits);
  g_assert_cmpuint (rv_script_server_count_requests (scene.fixture->server), ==, n_audits);
  assert_shows (scene, "decisions.0.audit.verdict", *verdict);
  assert_shows (scene, "decisions.0.audit.attempts.0.comment", "Corrected the total.");
  assert_shows (scene, "decisions.0.standing", counts ? "counted" : "void");

  if (counts)
    {
      assert_shows (scene, "state", "exported");
      assert_shows (scene, "decisions.0.comment",
                    n_audits > 1 ? "Rewritten." : "Corrected the total.");
      return;
    }
  assert_shows (scene, "state",
                g_str_equal (c.on_failure, "'person'") ? "waiting_for_person" : "failed");
  assert_shows (scene, "decisions.0.comment",
                g_str_equal (c.on_failure, "'silent'") ? "" : "Ask accounts.");
}

/* Under ASan every fifth combination is tried, which still has each verdict with each choice. */
#ifdef __SANITIZE_ADDRESS__
#define STRIDE 5
#else
#define STRIDE 1
#endif

static void
test_every_combination_ends_as_set (void)
{
  static const char *const verdicts[][3] = {
    { "passed" },           { "blocked" },           { "broken" },
    { "revised" },          { "revised", "passed" }, { "revised", "blocked" },
    { "revised", "broken" }
  };
  static const char *const failures[] = { "'person'", "'undecided'", "'silent'" };
  static const char *const breakages[] = { "'stand'", "'fail'" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (verdicts) * 3 * 3 * 2; i += STRIDE)
    check_combination ((Combination){ i % 2 == 1, verdicts[i / 36], (int) (i / 2 % 3),
                                      failures[i / 6 % 3], breakages[i / 18 % 2] });
}

static void
test_no_unusable_answer_is_a_pass (void)
{
  static const char *const answers[][2] = {
    { NULL, "" },
    { NULL, "Passed. The decision is fine." },
    { NULL, "{\"verdict\": \"passed\"}" },
    { "[" RV_AUDIT_WITH ("passed", "7") "]" },
    { "[" RV_AUDIT_WITH ("passed", "-0.1") "]" },
    { "[" RV_AUDIT_WITH ("passed", "'high'") "]" },
    { "[" RV_AUDIT ("fine") "]" },
    { "[" RV_CALL ("submit_audit", "'verdict': 'passed'") "]" },
    { "[" ACCEPT "]" },
    { NULL, NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (answers); i++)
    {
      g_auto (Scene) scene = open_scene ("'fix_and_block'");

      rv_fixture_set (scene.fixture, "steps.agent.auditor.on_break", "'fail'");
      if (answers[i][0] != NULL || answers[i][1] != NULL)
        rv_script_server_add_reply (scene.auditor, answers[i][0], answers[i][1], NULL);
      else
        rv_script_server_add_raw (
            scene.auditor, 200, "Content-Type: application/json",
            "{\"choices\": [{\"finish_reason\": \"length\", \"message\": {\"tool_calls\": [{\"id\": \"a\", "
            "\"function\": {\"name\": \"submit_audit\", \"arguments\": \"{\\\"verdict\\\": \\\"passed\"}}]}}]}");
      play (&scene);

      assert_shows (scene, "decisions.0.audit.verdict", "broken");
      assert_shows (scene, "state", "waiting_for_person");
      g_assert_nonnull (rv_fixture_get (scene.fixture, 1, "decisions.0.audit.breakage"));
    }
}

static void
test_pass_with_a_failing_score_is_none (void)
{
  g_auto (Scene) scene = open_scene ("'report_only'");

  rv_script_server_add_calls (scene.auditor, "[" RV_AUDIT_WITH ("passed", "0.2") "]");
  play (&scene);
  assert_shows (scene, "decisions.0.audit.verdict", "revised");
  assert_shows (scene, "decisions.0.audit.failed_criteria", "[\"policy\"]");
}

static void
test_audit_keeps_scores_reasoning_and_usage (void)
{
  g_auto (Scene) scene = open_scene ("'fix_and_block'");
  g_autoptr (RvQueueEntry) entry = NULL;

  rv_script_server_add_calls (scene.auditor, "[" RV_AUDIT ("revised") "]");
  rv_script_server_add_reply (scene.auditor, "[" RV_AUDIT ("passed") "]",
                              "<think>It adds up.</think>", NULL);
  play (&scene);

  rv_assert_contains (rv_script_server_get_body (scene.fixture->server, 1), "Not yet.");
  rv_assert_contains (rv_script_server_get_body (scene.fixture->server, 1), "Name the field.");
  assert_shows (scene, "decisions.0.audit.reasoning", "It adds up.");
  assert_shows (scene, "decisions.0.audit.scores.relevance", "1.0");
  assert_shows (scene, "decisions.0.audit.model", "judge");
  assert_shows (scene, "decisions.0.audit.issues.0.id", "net_plus_tax");
  assert_shows (scene, "decisions.0.audit.attempts.1.comment", "Rewritten.");
  assert_shows (scene, "usage.0.purpose", "agent");
  assert_shows (scene, "usage.1.purpose", "auditor");
  assert_shows (scene, "usage.2.purpose", "auditor");
  assert_shows (scene, "usage.2.model", "script");

  entry = rv_queue_get_entry (scene.fixture->project, 1, NULL);
  g_assert_cmpint (entry->verdict, ==, RV_VERDICT_PASSED);
}

static void
test_auditor_sees_the_page_the_refusals_and_the_criteria (void)
{
  g_auto (Scene) scene = open_scene ("'report_only'");
  const char *body;

  rv_fixture_set (scene.fixture, "steps.agent.auditor.criteria", "'Totals need two eyes.'");
  rv_script_server_add_calls (scene.fixture->server, "[" RV_SET ("tax_total", "7.77") "]");
  play (&scene);

  body = rv_script_server_get_body (scene.auditor, 0);
  rv_assert_contains (body, "Totals need two eyes.");
  rv_assert_contains (body, "Changed Total from 100.00 to 119.00");
  rv_assert_contains (body, "> Net total | 100.00");
  rv_assert_contains (body, "> Total | 119.00 EUR");
  rv_assert_contains (body, "does not show 7.77");
  rv_assert_lacks (body, "set_field");
}

static void
test_timeout_cancels_the_request (void)
{
  g_auto (Scene) scene = open_scene ("'fix_and_block'");

  /* The reply is never released, so the run can end only by cancelling. */
  rv_fixture_set (scene.fixture, "steps.agent.auditor.timeout_ms", "1000");
  rv_script_server_add_calls (scene.auditor, "[" RV_AUDIT ("passed") "]");
  rv_script_server_hold_last (scene.auditor, RV_SCRIPT_HOLD_START);
  play (&scene);

  assert_shows (scene, "decisions.0.audit.verdict", "broken");
  rv_assert_contains (rv_fixture_get (scene.fixture, 1, "decisions.0.audit.breakage"),
                      "within 1 s");
  assert_shows (scene, "state", "exported");
}

static void
test_failed_pre_check_is_never_a_pass (void)
{
  static const char *const cases[][2] = {
    { "[" MEND "," RV_DECIDE ("accept", " ") "]", "empty_comment" },
    { "[" MEND "," RV_DECIDE ("accept", "I corrected the total and the due date.") "]",
      "false_claim" },
    { "[" MEND "," RV_DECIDE ("accept", "Changed the total to 191.00.") "]", "false_claim" },
    { "[" RV_DECIDE ("reject", "All errors are resolved.") "]", "open_error" },
    { "[" RV_CALL ("read_page", "'page': 'one'") "]", "wrong_arguments" },
    { "[" MEND "," RV_SET ("due_date", "2026-05-05") "]", "ignored_refusal" },
    { "[" RV_SET ("due_date", "2026-05-05") "," MEND "]", NULL },
    { "[" MEND
      "," RV_DECIDE ("accept", "The total was corrected so that it equals net plus tax.") "]",
      NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Scene) scene = open_scene ("'report_only'");

      rv_script_server_add_calls (scene.fixture->server, cases[i][0]);
      rv_script_server_add_calls (scene.fixture->server, strstr (cases[i][0], "119.00") != NULL
                                                             ? "[" ACCEPT "]"
                                                             : "[" MEND "," ACCEPT "]");
      rv_script_server_add_calls (scene.auditor, "[" RV_AUDIT ("passed") "]");
      rv_fixture_run (scene.fixture);

      assert_shows (scene, "decisions.0.audit.failed_checks.0.check", cases[i][1]);
      assert_shows (scene, "decisions.0.audit.verdict", cases[i][1] != NULL ? "revised" : "passed");
    }
}

static void
test_some_decisions_get_pre_checks_only (void)
{
  static const char *const cases[][4] = {
    { "steps.agent.runner", "'page_check'", "[" ACCEPT "]", "pre_checks" },
    { "steps.agent.auditor.when", "'risky'", "[" RV_DECIDE ("reject", "Unclear.") "]",
      "pre_checks" },
    { "steps.agent.auditor.when", "'risky'", "[" MEND "," ACCEPT "]", "model" },
    { "steps.agent.auditor.enabled", "false", "[" MEND "," ACCEPT "]", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Scene) scene = open_scene ("'report_only'");

      rv_fixture_set (scene.fixture, cases[i][0], cases[i][1]);
      rv_script_server_add_calls (scene.fixture->server, cases[i][2]);
      rv_fixture_run (scene.fixture);

      assert_shows (scene, "decisions.0.audit.scope", cases[i][3]);
      g_assert_cmpuint (rv_script_server_count_requests (scene.auditor), ==,
                        g_strcmp0 (cases[i][3], "model") == 0);
    }
}

static void
test_step_follows_the_workstation_until_it_has_its_own (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  g_assert_true (rv_workstation_set ("auditor", "{\"mode\": \"fix_and_block\"}", NULL));
  g_assert_false (rv_workstation_set ("auditor.rewrite_attempts", "6", NULL));
  for (int id = 1; id <= 2; id++)
    {
      rv_script_server_add_calls (server, "[" MEND "," ACCEPT "]");
      rv_script_server_add_calls (server, "[" RV_AUDIT ("blocked") "]");
      rv_sample_import (fixture, id == 1 ? NULL : "HT-1042|HT-2",
                        id == 1 ? "'119.00'|'1'" : "'119.00'|'1'|HT-1042|HT-2");
      rv_fixture_run (fixture);
      g_assert_cmpstr (rv_fixture_get (fixture, id, "decisions.0.standing"), ==, "void");

      rv_fixture_set (fixture, "steps.agent.auditor.criteria", "'Be strict.'");
      g_assert_true (rv_workstation_set ("auditor.mode", "\"report_only\"", NULL));
    }
}

static void
test_block_says_that_it_cannot_take_back_an_export (void)
{
  g_auto (Scene) scene = open_scene ("'fix_and_block'");
  g_autoptr (RvReview) review = rv_review_open (scene.fixture->project, 1, NULL);

  rv_fixture_set (scene.fixture, "steps.agent.auditor.on_failure", "'silent'");
  rv_script_server_add_calls (scene.auditor, "[" RV_AUDIT ("passed") "]");
  rv_script_server_add_calls (scene.auditor, "[" RV_AUDIT ("blocked") "]");
  play (&scene);
  g_assert_true (
      rv_workflow_rerun (review, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, "agent", NULL));
  play (&scene);

  rv_assert_contains (rv_fixture_get (scene.fixture, 1, "decisions.0.comment"), "exported before");
  assert_shows (scene, "state", "waiting_for_person");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/auditor/every-combination-ends-as-set", test_every_combination_ends_as_set);
  g_test_add_func ("/auditor/no-unusable-answer-is-a-pass", test_no_unusable_answer_is_a_pass);
  g_test_add_func ("/auditor/pass-with-a-failing-score-is-none",
                   test_pass_with_a_failing_score_is_none);
  g_test_add_func ("/auditor/audit-keeps-scores-reasoning-and-usage",
                   test_audit_keeps_scores_reasoning_and_usage);
  g_test_add_func ("/auditor/auditor-sees-the-page-the-refusals-and-the-criteria",
                   test_auditor_sees_the_page_the_refusals_and_the_criteria);
  g_test_add_func ("/auditor/timeout-cancels-the-request", test_timeout_cancels_the_request);
  g_test_add_func ("/auditor/failed-pre-check-is-never-a-pass",
                   test_failed_pre_check_is_never_a_pass);
  g_test_add_func ("/auditor/some-decisions-get-pre-checks-only",
                   test_some_decisions_get_pre_checks_only);
  g_test_add_func ("/auditor/step-follows-the-workstation-until-it-has-its-own",
                   test_step_follows_the_workstation_until_it_has_its_own);
  g_test_add_func ("/auditor/block-says-that-it-cannot-take-back-an-export",
                   test_block_says_that_it_cannot_take_back_an_export);
  return g_test_run ();
}
