/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "store/rv-lessons.h"
#include "store/rv-project-private.h"
#include "support/rv-sample.h"

static const RvLessonEditor clerk = { { RV_SOURCE_PERSON, "clerk" } };

/* A project with an agent at work on a transaction. */
typedef struct
{
  RvFixture *fixture;
  RvProject *project;
  RvReview *review;
  RvLessonEditor agent;
} Scene;

static Scene
open_scene (void)
{
  Scene scene = { rv_sample_open (NULL, "'119.00'|'118.00'") };

  scene.project = scene.fixture->project;
  scene.review = rv_review_open (scene.project, 1, NULL);
  scene.agent = (RvLessonEditor){ { RV_SOURCE_AGENT, "Agent Review" },
                                  rv_review_get_transaction (scene.review) };
  return scene;
}

static void
scene_clear (Scene *scene)
{
  rv_review_free (scene->review);
  rv_fixture_free (scene->fixture);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

static void
begin_next_run (const Scene *scene)
{
  rv_review_get_transaction (scene->review)->visit++;
}

static gboolean
teach (RvProject *project, const RvLessonEditor *editor, const char *name, const char *topic,
       const char *line)
{
  g_autoptr (JsonObject) parts = json_object_new ();

  json_object_set_string_member (parts, "topic", topic);
  json_object_set_string_member (parts, "line", line);
  json_object_set_string_member (parts, "text", line);
  return rv_lessons_write (project, "agent", name, parts, editor, NULL);
}

static void
assert_lesson (RvProject *project, const char *name, const char *path, const char *expected)
{
  g_autoptr (JsonObject) lesson = rv_lessons_get (project, "agent", name, NULL);
  JsonNode *node = rv_json_lookup (lesson, path);
  g_autofree char *text = node == NULL                         ? NULL
                          : rv_json_node_string (node) != NULL ? json_node_dup_string (node)
                                                               : rv_json_print (node, FALSE);

  g_assert_cmpstr (text, ==, expected);
}

static void
count (RvProject *project, const char *name, const char *kind, int times)
{
  for (int i = 1; i <= times; i++)
    g_assert_true (rv_lessons_count (project, "agent", name, kind, i, 100 + i, NULL));
}

static void
test_helpful_lessons_and_their_topics_lead (void)
{
  g_auto (Scene) scene = open_scene ();
  g_autoptr (JsonArray) lessons = NULL;
  g_autoptr (JsonArray) of_other_step = NULL;
  g_autoptr (GString) order = g_string_new (NULL);

  for (const char *name = "abcd"; *name != '\0'; name++)
    teach (scene.project, &scene.agent, (char[]){ *name, '\0' }, *name <= 'b' ? "Dates" : "Totals",
           "Look.");
  count (scene.project, "b", "helped", 2);
  count (scene.project, "d", "helped", 3);
  count (scene.project, "a", "used", 10);
  count (scene.project, "c", "used", 9);
  count (scene.project, "c", "used", 9);

  lessons = rv_lessons_list (scene.project, "agent", NULL);
  for (guint i = 0; i < rv_json_length (lessons); i++)
    g_string_append (order, rv_json_string (rv_json_object_at (lessons, i), "name"));
  g_assert_cmpstr (order->str, ==, "dcba");
  assert_lesson (scene.project, "a", "never_helped", "true");
  assert_lesson (scene.project, "c", "never_helped", "false");
  assert_lesson (scene.project, "c", "transactions", "[1]");

  of_other_step = rv_lessons_list (scene.project, "other", NULL);
  g_assert_cmpuint (rv_json_length (of_other_step), ==, 0);
}

static void
test_limits_refuse_an_addition (void)
{
  static const int lengths[][2] = { { 10, 150 }, { 400, 61 } };

  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_auto (Scene) scene = open_scene ();
      g_autofree char *line = g_strnfill (lengths[i][0], 'x');
      int n_taught = 0;

      for (char name[8]; n_taught < 200 && g_snprintf (name, sizeof name, "n%d", n_taught) &&
                         teach (scene.project, &scene.agent, name, "T", line);)
        n_taught++;
      g_assert_cmpint (n_taught, ==, lengths[i][1]);
      g_assert_true (teach (scene.project, &scene.agent, "n0", "T", "Shorter."));
    }
}

static void
test_persons_version_is_theirs_and_counts_anew (void)
{
  g_auto (Scene) scene = open_scene ();

  teach (scene.project, &scene.agent, "net", "T", "First.");
  count (scene.project, "net", "used", 3);
  begin_next_run (&scene);
  g_assert_true (teach (scene.project, &scene.agent, "NET", "T", "Second."));
  assert_lesson (scene.project, "net", "used", "3");

  g_assert_true (teach (scene.project, &clerk, "net", "T", "Mine."));
  assert_lesson (scene.project, "net", "used", "0");
  assert_lesson (scene.project, "net", "used_ever", "3");
  assert_lesson (scene.project, "net", "author", "clerk");
  g_assert_false (teach (scene.project, &scene.agent, "net", "T", "No."));
  g_assert_false (rv_lessons_delete (scene.project, "agent", "net", &scene.agent, NULL));

  g_assert_true (rv_lessons_restore_previous (scene.project, "agent", "net", &clerk.actor, NULL));
  assert_lesson (scene.project, "net", "line", "Second.");
  assert_lesson (scene.project, "net", "source", "person");
  g_assert_true (rv_lessons_restore_previous (scene.project, "agent", "net", &clerk.actor, NULL));
  assert_lesson (scene.project, "net", "line", "Mine.");
}

static void
test_pinned_lesson_keeps_its_text_and_author (void)
{
  g_auto (Scene) scene = open_scene ();

  teach (scene.project, &scene.agent, "net", "T", "First.");
  g_assert_true (rv_lessons_set_pinned (scene.project, "agent", "net", TRUE, NULL));
  assert_lesson (scene.project, "net", "source", "agent");
  g_assert_false (teach (scene.project, &scene.agent, "net", "T", "No."));
  g_assert_false (rv_lessons_delete (scene.project, "agent", "net", &scene.agent, NULL));
  g_assert_false (rv_lessons_delete (scene.project, "agent", "net", &clerk, NULL));

  g_assert_true (rv_lessons_set_pinned (scene.project, "agent", "net", FALSE, NULL));
  g_assert_true (rv_lessons_delete (scene.project, "agent", "net", &clerk, NULL));
}

static void
test_persons_overview_stays_until_saved_empty (void)
{
  g_auto (Scene) scene = open_scene ();

  assert_lesson (scene.project, RV_LESSON_OVERVIEW, "text", "");
  g_assert_true (teach (scene.project, &scene.agent, RV_LESSON_OVERVIEW, "", "Totals slip."));
  g_assert_true (teach (scene.project, &clerk, RV_LESSON_OVERVIEW, "", "Mine."));
  g_assert_false (teach (scene.project, &scene.agent, RV_LESSON_OVERVIEW, "", "No."));
  g_assert_true (
      rv_lessons_restore_previous (scene.project, "agent", RV_LESSON_OVERVIEW, &clerk.actor, NULL));
  assert_lesson (scene.project, RV_LESSON_OVERVIEW, "text", "Totals slip.");

  g_assert_true (teach (scene.project, &clerk, RV_LESSON_OVERVIEW, "", ""));
  g_assert_true (teach (scene.project, &scene.agent, RV_LESSON_OVERVIEW, "", "Again."));
}

static void
test_last_thirty_deleted_can_be_restored (void)
{
  g_auto (Scene) scene = open_scene ();
  g_autoptr (JsonArray) deleted = NULL;

  for (int i = 0; i < 32; i++)
    {
      g_autofree char *name = g_strdup_printf ("n%d", i);

      teach (scene.project, &scene.agent, name, "T", "Look.");
      g_assert_true (rv_lessons_delete (scene.project, "agent", name, &clerk, NULL));
    }
  deleted = rv_lessons_list_deleted (scene.project, "agent", NULL);
  g_assert_cmpuint (rv_json_length (deleted), ==, 30);

  g_assert_true (rv_lessons_restore (
      scene.project, rv_json_int (rv_json_object_at (deleted, 0), "id", 0), &clerk.actor, NULL));
  assert_lesson (scene.project, "n31", "source", "person");
  teach (scene.project, &scene.agent, "n30", "T", "A namesake.");
  g_assert_false (rv_lessons_restore (
      scene.project, rv_json_int (rv_json_object_at (deleted, 1), "id", 0), &clerk.actor, NULL));
}

static void
test_undo_takes_back_one_run_only (void)
{
  g_auto (Scene) scene = open_scene ();

  teach (scene.project, &scene.agent, "edited", "T", "Good.");
  teach (scene.project, &scene.agent, "deleted", "T", "Good.");
  begin_next_run (&scene);
  for (int i = 0; i < 60; i++)
    teach (scene.project, &scene.agent, "edited", "T", "Bad.");
  teach (scene.project, &scene.agent, "added", "T", "Bad.");
  teach (scene.project, &scene.agent, RV_LESSON_OVERVIEW, "", "Bad.");
  rv_lessons_delete (scene.project, "agent", "deleted", &scene.agent, NULL);

  g_assert_true (rv_lessons_undo (scene.project, scene.agent.transaction, NULL));
  assert_lesson (scene.project, "edited", "line", "Good.");
  assert_lesson (scene.project, "deleted", "source", "agent");
  assert_lesson (scene.project, "added", "line", NULL);
  assert_lesson (scene.project, RV_LESSON_OVERVIEW, "text", "");
}

typedef struct
{
  const char *dir;
  gint64 first_visit;
} Racer;

static gpointer
race (gpointer data)
{
  const Racer *racer = data;
  g_autoptr (RvProject) project = rv_project_open (racer->dir, RV_PROJECT_EXISTING, NULL);
  g_autoptr (RvReview) review = rv_review_open (project, 1, NULL);
  RvTransaction *transaction = rv_review_get_transaction (review);

  for (transaction->visit = racer->first_visit; transaction->visit < racer->first_visit + 20;
       transaction->visit++)
    g_assert_true (teach (project,
                          &(RvLessonEditor){ { RV_SOURCE_AGENT, "Agent Review" }, transaction },
                          "shared", "T", "Look."));
  return NULL;
}

static void
test_simultaneous_edits_lose_no_version (void)
{
  g_auto (Scene) scene = open_scene ();
  Racer racers[] = { { rv_project_get_dir (scene.project), 100 },
                     { rv_project_get_dir (scene.project), 200 } };
  GThread *other = g_thread_new ("racer", race, &racers[0]);
  g_autoptr (JsonArray) rows = NULL;

  race (&racers[1]);
  g_thread_join (other);

  rows = rv_db_query (rv_project_get_db (scene.project), NULL,
                      "SELECT count(*) AS count FROM lesson_versions GROUP BY lesson", "");
  g_assert_cmpuint (rv_json_length (rows), ==, 1);
  g_assert_cmpint (rv_json_int (rv_json_object_at (rows, 0), "count", 0), ==, 40);
}

/* The lessons that the agent may not touch. Asserts the limits on the way. */
static char *
describe_protected (RvProject *project)
{
  g_autoptr (JsonArray) lessons = rv_lessons_list (project, "agent", NULL);
  GString *text = g_string_new (NULL);
  gsize n_bytes = 0;

  for (guint i = 0; i < rv_json_length (lessons); i++)
    {
      JsonObject *lesson = rv_json_object_at (lessons, i);

      n_bytes += strlen (rv_json_string (lesson, "line"));
      if (rv_json_boolean (lesson, "pinned", FALSE) || rv_source_read (lesson) == RV_SOURCE_PERSON)
        g_string_append_printf (text, "%s %s %s\n", rv_json_string (lesson, "name"),
                                rv_json_string (lesson, "author"), rv_json_string (lesson, "line"));
    }

  g_assert_cmpuint (rv_json_length (lessons), <=, RV_LESSONS_MAX);
  g_assert_cmpuint (n_bytes, <=, RV_LESSONS_MAX_LINE_BYTES);
  return g_string_free (text, FALSE);
}

static gboolean
edit_at_random (const Scene *scene, GRand *dice, gboolean by_agent, int longest)
{
  const RvLessonEditor *editor = by_agent ? &scene->agent : &clerk;
  g_autofree char *name = g_strdup_printf ("n%d", g_rand_int_range (dice, 0, 200));
  g_autofree char *line = g_strnfill (g_rand_int_range (dice, 1, longest), by_agent ? 'a' : 'p');
  int roll = g_rand_int_range (dice, 0, 20);

  if (roll < 12)
    return teach (scene->project, editor, name, "T", line);
  if (roll < 14)
    return rv_lessons_delete (scene->project, "agent", name, editor, NULL);
  if (by_agent && roll == 14)
    return rv_lessons_undo (scene->project, editor->transaction, NULL);
  if (by_agent)
    begin_next_run (scene);
  else if (roll < 18)
    return rv_lessons_set_pinned (scene->project, "agent", name, roll < 17, NULL);
  else if (roll == 18)
    return rv_lessons_restore (scene->project, g_rand_int_range (dice, 1, 200), &clerk.actor, NULL);
  else
    return rv_lessons_restore_previous (scene->project, "agent", name, &clerk.actor, NULL);
  return TRUE;
}

static void
test_random_edits_keep_limits_and_owners (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (4);

  for (int longest = 20; longest <= 400; longest += 380)
    {
      g_auto (Scene) scene = open_scene ();
      g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (scene.project), NULL);
      g_autofree char *before = g_strdup ("");
      int n_done = 0;

      for (int i = 0; i < 700; i++)
        {
          gboolean by_agent = g_rand_int_range (dice, 0, 3) > 0;
          char *after;

          n_done += edit_at_random (&scene, dice, by_agent, longest);
          after = describe_protected (scene.project);
          if (by_agent)
            g_assert_cmpstr (after, ==, before);
          g_free (before);
          before = after;
        }
      g_assert_cmpint (n_done, >, 300);
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/lessons/helpful-lessons-and-their-topics-lead",
                   test_helpful_lessons_and_their_topics_lead);
  g_test_add_func ("/lessons/limits-refuse-an-addition", test_limits_refuse_an_addition);
  g_test_add_func ("/lessons/persons-version-is-theirs-and-counts-anew",
                   test_persons_version_is_theirs_and_counts_anew);
  g_test_add_func ("/lessons/pinned-lesson-keeps-its-text-and-author",
                   test_pinned_lesson_keeps_its_text_and_author);
  g_test_add_func ("/lessons/persons-overview-stays-until-saved-empty",
                   test_persons_overview_stays_until_saved_empty);
  g_test_add_func ("/lessons/last-thirty-deleted-can-be-restored",
                   test_last_thirty_deleted_can_be_restored);
  g_test_add_func ("/lessons/undo-takes-back-one-run-only", test_undo_takes_back_one_run_only);
  g_test_add_func ("/lessons/simultaneous-edits-lose-no-version",
                   test_simultaneous_edits_lose_no_version);
  g_test_add_func ("/lessons/random-edits-keep-limits-and-owners",
                   test_random_edits_keep_limits_and_owners);
  return g_test_run ();
}
