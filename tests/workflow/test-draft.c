/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "support/rv-sample.h"
#include "workflow/rv-draft.h"
#include "workflow/rv-outline.h"
#include "workflow/rv-settings-diff.h"

static JsonObject *
copy_draft (RvFixture *fixture)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (fixture->project, NULL);

  return rv_json_copy_object (draft->settings);
}

static const char *
get (JsonObject *settings, const char *key)
{
  return rv_json_node_string (rv_json_lookup (settings, key));
}

static void
set (JsonObject *settings, const char *key, const char *quoted)
{
  g_autofree char *json = rv_test_requote (quoted);
  g_autoptr (JsonNode) value = rv_json_parse (json, -1, NULL);

  rv_draft_set (settings, key, value, NULL);
}

/* Completes the settings, and returns their problems. */
static JsonObject *
survey (JsonObject **settings, gboolean *can_be_stored)
{
  g_autoptr (GError) error = NULL;
  JsonObject *problems = json_object_new ();
  g_autoptr (RvConfig) config = rv_draft_survey (*settings, problems, can_be_stored, &error);

  g_assert_no_error (error);
  json_object_unref (*settings);
  *settings = rv_json_copy_object (config->settings);
  return problems;
}

static char *
explain (JsonObject *settings, const char *step, const char *title)
{
  g_autoptr (JsonArray) ways = rv_outline_explain (settings, step);

  for (guint i = 0; i < rv_json_length (ways); i++)
    if (g_str_equal (rv_json_string (rv_json_object_at (ways, i), "title"), title))
      return g_strdup (rv_json_string (rv_json_object_at (ways, i), "text"));
  return NULL;
}

/* Page check approves the first after a change, rejects the second, and is not needed for the
 * third. */
static void
test_what_happens_next_is_what_happens (void)
{
  static const char *const ways[][3] = {
    { "Approved", NULL, "'119.00'|'100.00'" },
    { "Rejected", "119.00|130.00", "'119.00'|'130.00'" },
    { "No review required", NULL, NULL },
  };
  static const char *const choices[][2] = {
    { "steps.human.after_agent", "'let_through'" },
    { "steps.human.after_agent", "'changed'" },
    { "steps.human.after_agent", "'everything'" },
    { "steps.human.review_when", "'always'" },
    { "steps.human.enabled", "false" },
    { "steps.human.spot_checks", "1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ways) * G_N_ELEMENTS (choices); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();
      const char *const *way = ways[i % G_N_ELEMENTS (ways)];
      const char *const *choice = choices[i / G_N_ELEMENTS (ways)];
      g_autoptr (JsonObject) settings = NULL;
      g_autofree char *text = NULL;
      gboolean is_seen;

      rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
      rv_fixture_set (fixture, choice[0], choice[1]);
      rv_sample_import (fixture, way[1], way[2]);
      rv_fixture_run (fixture);

      settings = copy_draft (fixture);
      text = explain (settings, "agent", way[0]);
      is_seen = strstr (text, "always sees it") != NULL ||
                strstr (text, "if the agent changed it") != NULL;
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==,
                       is_seen ? "waiting_for_person" : "exported");
      if (!is_seen)
        rv_assert_contains (text, "exported unseen");
    }
}

static void
test_deleting_a_step_sends_no_rejection_to_export (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonObject) settings = copy_draft (fixture);
  g_autoptr (JsonObject) problems = NULL;
  gboolean can_be_stored;

  rv_draft_remove (settings, "steps.extract");
  rv_draft_remove (settings, "steps.human");
  problems = survey (&settings, &can_be_stored);

  g_assert_cmpstr (get (settings, "start"), ==, "validate");
  g_assert_cmpstr (get (settings, "steps.agent.exits.approved"), ==, "export");
  g_assert_null (get (settings, "steps.agent.exits.rejected"));
  g_assert_false (can_be_stored);
  g_assert_cmpuint (json_object_get_size (problems), ==, 1);
  rv_assert_contains (rv_json_string (problems, "steps.agent"), "It needs Reject or a Send To");
}

static void
test_a_missing_card_only_stops_publishing (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonObject) settings = copy_draft (fixture);
  g_autoptr (JsonObject) problems = NULL;
  g_autofree char *added = NULL;
  gboolean can_be_stored;

  set (settings, "second_review.when", "'always'");
  added = rv_draft_add_step (settings, "agent", "agent");
  problems = survey (&settings, &can_be_stored);

  g_assert_true (can_be_stored);
  rv_assert_contains (rv_json_string (problems, "steps.agent"), "no reviewer card");
  g_assert_null (rv_json_string (problems, added));
}

static void
test_names_come_from_titles (void)
{
  static const char *const cases[][2] = {
    { "Größe (m2)", "grosse_m2" },
    { "2nd total", "nd_total" },
    { "Total", "total_2" },
    { "not", "not_2" },
    { "納期", "item" },
  };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonObject) settings = copy_draft (fixture);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = rv_draft_add (settings, "classes.invoice.fields", cases[i][0]);

      g_assert_cmpstr (rv_path_get_name (path), ==, cases[i][1]);
      g_assert_cmpstr (rv_path_get_title (settings, path), ==, cases[i][0]);
    }
}

static void
test_the_difference_is_in_words (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonObject) before = copy_draft (fixture);
  g_autoptr (JsonObject) after = copy_draft (fixture);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (JsonArray) changes = NULL;

  set (after, "steps.agent.exits.failed", "'human'");
  set (after, "steps.human.spot_checks", "0.05");
  set (after, "constants.total_limit", "'5000'");
  set (after, "classes.invoice.fields.currency.labels", "['priced in']");
  rv_draft_remove (after, "rules.date_order");
  changes = rv_settings_diff_list (before, after);
  for (guint i = 0; i < rv_json_length (changes); i++)
    g_string_append_printf (text, "%s | %s\n",
                            rv_json_string (rv_json_object_at (changes, i), "title"),
                            rv_json_string (rv_json_object_at (changes, i), "text"));

  rv_assert_contains (text->str, "Agent Review | Exits › Failed: Off → Human Review\n");
  rv_assert_contains (text->str, "Human Review | Spot checks: 0% → 5%\n");
  rv_assert_contains (text->str, "Project | total_limit: None → 5000\n");
  rv_assert_contains (text->str, "Invoice › Currency | Labels: added “priced in”\n");
  rv_assert_contains (text->str,
                      "Project | Rules: removed “The due date follows the invoice date”\n");
}

static void
test_a_draft_does_not_overwrite_a_newer_one (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvConfig) base = rv_project_get_draft (fixture->project, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (rv_project_set_draft (fixture->project, "steps.agent.limits.turns", "3", NULL));
  g_assert_false (rv_project_replace_draft (fixture->project, base, base, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_REFUSED);

  g_assert_true (rv_project_discard_draft (fixture->project, NULL));
  g_assert_true (rv_project_replace_draft (fixture->project, base, base, NULL));
}

static void
edit_at_random (JsonObject *settings, GRand *rand)
{
  static const char *const types[] = { "extract", "validate", "agent", "human", "if", "export" };
  guint n_reached;
  g_autoptr (GPtrArray) ids = rv_outline_order_steps (settings, &n_reached);
  const char *id = ids->len > 0 ? ids->pdata[g_rand_int_range (rand, 0, (int) ids->len)] : NULL;
  int kind = id != NULL ? g_rand_int_range (rand, 0, 3) : 0;
  g_autofree char *path = id != NULL ? rv_path_join ("steps", id) : NULL;
  g_autoptr (GArray) exits = id != NULL ? rv_outline_list_exits (settings, id, TRUE) : NULL;

  if (kind == 0)
    g_free (
        rv_draft_add_step (settings, types[g_rand_int_range (rand, 0, G_N_ELEMENTS (types))], id));
  else if (kind == 1)
    rv_draft_remove (settings, path);
  else if (exits->len > 0)
    {
      const RvExit *exit =
          &g_array_index (exits, RvExit, g_rand_int_range (rand, 0, (int) exits->len));
      g_autofree char *key = rv_path_join (exit->path, exit->setting->key);
      g_autofree char *target =
          g_strdup_printf ("'%s'", (char *) ids->pdata[g_rand_int_range (rand, 0, (int) ids->len)]);

      set (settings, key, target);
    }
}

static void
test_any_edits_can_be_described (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonObject) first = copy_draft (fixture);
  g_autoptr (JsonObject) settings = copy_draft (fixture);
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  for (int i = 0; i < 150; i++)
    {
      g_autoptr (GPtrArray) order = NULL;
      g_autoptr (JsonArray) changes = NULL;
      g_autoptr (RvConfig) strict = NULL;
      g_autofree char *json = NULL;
      gboolean can_be_stored;
      guint n_reached;

      edit_at_random (settings, rand);
      json_object_unref (survey (&settings, &can_be_stored));
      json = rv_json_print_object (settings, FALSE);
      strict = rv_config_new (json, NULL);
      g_assert_cmpint (can_be_stored, ==, strict != NULL);

      changes = rv_settings_diff_list (first, settings);
      g_assert_cmpint (rv_json_length (changes) == 0, ==, json_object_equal (first, settings));

      order = rv_outline_order_steps (settings, &n_reached);
      g_assert_cmpuint (order->len, ==, json_object_get_size (rv_json_object (settings, "steps")));
      for (guint j = 0; j < order->len; j++)
        {
          g_autoptr (JsonArray) ways = rv_outline_explain (settings, order->pdata[j]);

          g_assert_cmpstr (rv_json_string (rv_json_object_at (ways, 0), "text"), >, "");
        }
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/draft/what-happens-next-is-what-happens",
                   test_what_happens_next_is_what_happens);
  g_test_add_func ("/draft/deleting-a-step-sends-no-rejection-to-export",
                   test_deleting_a_step_sends_no_rejection_to_export);
  g_test_add_func ("/draft/a-missing-card-only-stops-publishing",
                   test_a_missing_card_only_stops_publishing);
  g_test_add_func ("/draft/names-come-from-titles", test_names_come_from_titles);
  g_test_add_func ("/draft/the-difference-is-in-words", test_the_difference_is_in_words);
  g_test_add_func ("/draft/a-draft-does-not-overwrite-a-newer-one",
                   test_a_draft_does_not_overwrite_a_newer_one);
  g_test_add_func ("/draft/any-edits-can-be-described", test_any_edits_can_be_described);

  return g_test_run ();
}
