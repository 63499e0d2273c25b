/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "core/rv-reviewer-card.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"
#include "workflow/rv-scheduler.h"
#include "workflow/rv-workflow.h"

#define MEND RV_SET ("total", "119.00")
#define FIRST "[" MEND "," RV_DECIDE ("accept", "First.") "]"
#define APPROVE "[" RV_REVIEW ("approve") "]"
#define SEND_BACK "[" RV_REVIEW ("send_back") "]"
#define INVENTED "[" RV_REVIEW_WITH ("approve", "Total 19.00 EUR") "]"

typedef struct
{
  RvFixture *fixture;
  RvScriptServer *reviewer;
} Scene;

static Scene
open_scene (const char *when)
{
  Scene scene = { rv_fixture_new () };

  rv_fixture_add_model (scene.fixture);
  scene.reviewer = rv_test_add_model ("peer");
  rv_fixture_set (scene.fixture, "steps.agent.model", "'script'");
  rv_fixture_set (scene.fixture, "steps.agent.second_review.model", "'peer'");
  rv_fixture_set (scene.fixture, "steps.agent.second_review.when", when);
  rv_sample_import (scene.fixture, NULL, "'119.00'|'118.00'");
  return scene;
}

static void
play (const Scene *scene)
{
  rv_script_server_add_calls (scene->fixture->server, FIRST);
  rv_script_server_add_calls (scene->fixture->server, "[" RV_DECIDE ("accept", "Revised.") "]");
  rv_fixture_run (scene->fixture);
}

static void
scene_clear (Scene *scene)
{
  rv_fixture_free (scene->fixture);
  rv_script_server_free (scene->reviewer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

#define assert_shows(scene, path, text)                                                            \
  g_assert_cmpstr (rv_fixture_get ((scene).fixture, 1, path), ==, text)

static void
test_every_path_ends_with_its_mark (void)
{
  static const struct
  {
    const char *rounds[2];
    const char *halt;
    const char *status;
    const char *comment;
    const char *state;
  } paths[] = {
    { { APPROVE }, "true", "reviewed", "First.", "exported" },
    { { INVENTED }, "true", "not_reviewed", "Not reviewed: First.", "exported" },
    { { SEND_BACK, APPROVE }, "true", "reviewed", "Revised.", "exported" },
    { { SEND_BACK, SEND_BACK },
      "true",
      "sent_back",
      "Sent back by its reviewer: Revised.",
      "failed" },
    { { SEND_BACK, INVENTED },
      "true",
      "sent_back",
      "Sent back by its reviewer: Revised.",
      "failed" },
    { { SEND_BACK, SEND_BACK },
      "false",
      "sent_back",
      "Sent back by its reviewer: Revised.",
      "exported" },
    { { SEND_BACK, INVENTED },
      "false",
      "sent_back",
      "Sent back by its reviewer: Revised.",
      "exported" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_auto (Scene) scene = open_scene ("'always'");
      guint n_rounds = paths[i].rounds[1] != NULL ? 2 : 1;

      rv_fixture_set (scene.fixture, "second_review.halt", paths[i].halt);
      for (guint j = 0; j < n_rounds; j++)
        rv_script_server_add_calls (scene.reviewer, paths[i].rounds[j]);
      rv_script_server_repeat_last (scene.reviewer);
      play (&scene);

      assert_shows (scene, "decisions.0.second_review.status", paths[i].status);
      assert_shows (scene, "decisions.0.second_review.rounds.#", n_rounds == 2 ? "2" : "1");
      assert_shows (scene, "decisions.0.comment", paths[i].comment);
      assert_shows (scene, "state", paths[i].state);
      assert_shows (scene, "documents.0.fields.total.value", "119.00");
      g_assert_cmpuint (rv_script_server_count_requests (scene.fixture->server), ==, n_rounds);
      if (n_rounds == 2)
        rv_assert_contains (rv_script_server_get_body (scene.fixture->server, 1), "See the total.");
    }
}

static void
test_no_unusable_answer_is_an_approval (void)
{
  static const char *const answers[][3] = {
    { NULL, "", "without deciding" },
    { NULL, "I approve.", "without deciding" },
    { INVENTED, NULL, "do not show “Total 19.00 EUR”" },
    { "[" RV_REVIEW_WITH ("approve", "") "]", NULL, "do not show" },
    { "[" RV_REVIEW_WITH ("approve", "2") "]", NULL, "do not show" },
    { "[" RV_REVIEW ("maybe") "]", NULL, "“verdict” must be" },
    { "[" RV_CALL ("submit_review", "'verdict': 'approve', 'reason': 'r', 'evidence': []") "]",
      NULL, "at least one quote" },
    { "[{'name': 'submit_review', 'arguments': '{\"verdict\": \"appr'}]", NULL,
      "without deciding" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (answers); i++)
    {
      g_auto (Scene) scene = open_scene ("'always'");

      rv_script_server_add_reply (scene.reviewer, answers[i][0], answers[i][1], NULL);
      rv_script_server_repeat_last (scene.reviewer);
      play (&scene);

      assert_shows (scene, "decisions.0.second_review.status", "not_reviewed");
      assert_shows (scene, "decisions.0.second_review.rounds.0.verdict", NULL);
      rv_assert_contains (rv_fixture_get (scene.fixture, 1, "activity"), answers[i][2]);
    }
}

static void
test_reviewer_only_reads_and_its_quotes_have_places (void)
{
  g_auto (Scene) scene = open_scene ("'always'");

  g_assert_false (rv_project_set_draft (
      scene.fixture->project, "steps.agent.second_review.card.tools", "[\"set_field\"]", NULL));
  rv_fixture_set (scene.fixture, "steps.agent.second_review.card.tools", "['read_page']");
  rv_fixture_set (scene.fixture, "steps.agent.second_review.card.instructions", "'Doubt it.'");
  rv_script_server_add_calls (
      scene.reviewer,
      "[" RV_SET ("total", "100.00") "," RV_DECIDE ("reject", "No.") "," RV_CALL (
          "search_text", "'query': 'x'") "," RV_CALL ("read_page", "'page': 1") "]");
  rv_script_server_add_calls (scene.reviewer, APPROVE);
  play (&scene);

  g_assert_cmpuint (
      rv_json_length (rv_json_array (rv_script_server_get_request (scene.reviewer, 0), "tools")),
      ==, 2);
  rv_assert_contains (rv_script_server_get_body (scene.reviewer, 0), "Doubt it.");
  assert_shows (scene, "decisions.0.second_review.rounds.0.run.turns.0.actions.2.refused", "true");
  assert_shows (scene, "decisions.0.second_review.rounds.0.run.turns.0.actions.3.refused", "false");
  assert_shows (scene, "decisions.0.second_review.rounds.0.evidence.0.page", "1");
  assert_shows (scene, "documents.0.fields.total.value", "119.00");
  assert_shows (scene, "usage.1.purpose", "second_review");
  assert_shows (scene, "state", "exported");
}

static void
test_agent_cannot_review_itself (void)
{
  g_auto (Scene) scene = open_scene ("'always'");

  rv_script_server_add_calls (scene.fixture->server,
                              "[" RV_REVIEW ("approve") "," RV_AUDIT ("passed") "]");
  play (&scene);

  rv_assert_contains (rv_fixture_get (scene.fixture, 1, "runs.0.turns.0.actions.0.result"),
                      "no such tool");
  rv_assert_contains (rv_fixture_get (scene.fixture, 1, "runs.0.turns.0.actions.1.result"),
                      "no such tool");
  assert_shows (scene, "decisions.0.second_review.status", "not_reviewed");
}

static void
test_approval_grants_nothing (void)
{
  g_auto (Scene) scene = open_scene ("'always'");

  rv_script_server_add_calls (scene.fixture->server, "[" RV_DECIDE ("reject", "Unclear.") "]");
  rv_script_server_add_calls (scene.reviewer, APPROVE);
  play (&scene);

  assert_shows (scene, "decisions.0.second_review.status", "reviewed");
  assert_shows (scene, "state", "waiting_for_person");
}

static void
test_unsure_work_alone_is_reviewed (void)
{
  static const char *const cases[][3] = {
    { FIRST, NULL, NULL },
    { "[" MEND "," RV_CALL ("decide", "'action': 'accept', 'comment': 'Hm.', 'unsure': true") "]",
      NULL, "reviewed" },
    { "[" RV_DECIDE ("accept", "Fine.") "]", NULL, "reviewed" },
    { NULL, "Let me think.", "reviewed" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Scene) scene = open_scene ("'unsure'");

      rv_script_server_add_reply (scene.fixture->server, cases[i][0], cases[i][1], NULL);
      rv_script_server_add_calls (scene.reviewer, APPROVE);
      play (&scene);
      assert_shows (scene, "decisions.0.second_review.status", cases[i][2]);
    }
}

static void
assert_card (RvFixture *fixture, const char *title, const char *when)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (fixture->project, NULL);
  const RvStep *step = rv_config_find_step (draft, "agent");

  g_assert_cmpstr (rv_json_string (rv_reviewer_card_get (step), "title"), ==, title);
  g_assert_cmpstr (rv_reviewer_card_get_when (draft, step), ==, when);
}

static void
test_card_comes_and_goes_with_the_setting (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GError) error = NULL;

  assert_card (fixture, NULL, "off");
  rv_fixture_set (fixture, "steps.agent.second_review.when", "'unsure'");
  assert_card (fixture, "Reviews Agent Review", "unsure");
  rv_fixture_set (fixture, "steps.agent.second_review.when", "'inherit'");
  assert_card (fixture, NULL, "off");

  g_assert_true (rv_project_set_draft (fixture->project, "second_review.when", "\"always\"", NULL));
  g_assert_false (rv_project_publish (fixture->project, &error));
  rv_assert_contains (error->message, "“Agent Review” (agent) needs a second review");

  rv_fixture_set (fixture, "steps.agent.second_review.when", "'inherit'");
  assert_card (fixture, "Reviews Agent Review", "always");
  rv_fixture_set (fixture, "steps.agent.second_review.card", "null");
  assert_card (fixture, NULL, "off");
}

static void
test_long_work_and_reruns_are_reviewed_whole (void)
{
  g_auto (Scene) scene = open_scene ("'always'");
  g_autoptr (RvReview) review = rv_review_open (scene.fixture->project, 1, NULL);
  g_autoptr (GString) calls = g_string_new ("[" RV_SET ("total", "70.00"));

  rv_script_server_add_calls (scene.reviewer, APPROVE);
  rv_script_server_repeat_last (scene.reviewer);
  rv_script_server_add_calls (scene.fixture->server, FIRST);
  rv_fixture_run (scene.fixture);

  for (int i = 0; i < 60; i++)
    g_string_append (calls, "," RV_SET ("net_total", "100.00"));
  rv_script_server_add_calls (scene.fixture->server, g_string_append (calls, "]")->str);
  g_assert_true (
      rv_workflow_rerun (review, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, "agent", NULL));
  play (&scene);

  rv_assert_contains (rv_script_server_get_body (scene.reviewer, 1), "from 118.00 to 70.00");
  rv_assert_contains (rv_script_server_get_body (scene.reviewer, 1), "from 70.00 to 119.00");
}

static void
test_interrupted_review_is_taken_up_without_the_agent (void)
{
  g_auto (Scene) scene = open_scene ("'always'");
  RvScheduler *scheduler = rv_scheduler_new (rv_project_get_dir (scene.fixture->project));

  rv_script_server_add_calls (scene.fixture->server, FIRST);
  rv_script_server_add_calls (scene.reviewer, SEND_BACK);
  rv_script_server_hold_last (scene.reviewer, RV_SCRIPT_HOLD_START);
  rv_scheduler_wake (scheduler);
  while (g_strcmp0 (rv_fixture_get (scene.fixture, 1, "decisions.0.second_review.status"),
                    "under_review") != 0)
    g_main_context_iteration (NULL, TRUE);
  rv_script_server_wait_for_requests (scene.reviewer, 1);
  rv_test_stop_scheduler (scheduler);
  assert_shows (scene, "decisions.0.standing", "pending");

  rv_script_server_add_calls (scene.reviewer, APPROVE);
  rv_fixture_run (scene.fixture);
  assert_shows (scene, "state", "exported");
  g_assert_cmpuint (rv_script_server_count_requests (scene.fixture->server), ==, 1);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/second-review/every-path-ends-with-its-mark",
                   test_every_path_ends_with_its_mark);
  g_test_add_func ("/second-review/no-unusable-answer-is-an-approval",
                   test_no_unusable_answer_is_an_approval);
  g_test_add_func ("/second-review/reviewer-only-reads-and-its-quotes-have-places",
                   test_reviewer_only_reads_and_its_quotes_have_places);
  g_test_add_func ("/second-review/agent-cannot-review-itself", test_agent_cannot_review_itself);
  g_test_add_func ("/second-review/approval-grants-nothing", test_approval_grants_nothing);
  g_test_add_func ("/second-review/unsure-work-alone-is-reviewed",
                   test_unsure_work_alone_is_reviewed);
  g_test_add_func ("/second-review/card-comes-and-goes-with-the-setting",
                   test_card_comes_and_goes_with_the_setting);
  g_test_add_func ("/second-review/long-work-and-reruns-are-reviewed-whole",
                   test_long_work_and_reruns_are_reviewed_whole);
  g_test_add_func ("/second-review/interrupted-review-is-taken-up-without-the-agent",
                   test_interrupted_review_is_taken_up_without_the_agent);
  return g_test_run ();
}
