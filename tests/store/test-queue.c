/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "store/rv-decisions.h"
#include "store/rv-queue.h"
#include "store/rv-transactions.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"

#define MISREAD "'total': '119.00'|'total': "

/* Three that wait for a person, and a fourth that was rejected. */
static RvFixture *
open_queue (void)
{
  RvFixture *f = rv_fixture_new ();

  rv_fixture_set (f, "steps.agent.enabled", "false");
  rv_sample_import (f, NULL, MISREAD "'99.00'");
  rv_sample_import (f, NULL, "HT-1042|HT-2077|" MISREAD "'1.500,00'");
  rv_sample_import (f, NULL, "Hollowmere Tools Ltd|Bäckerei Öhrn|" MISREAD "'118.00'");
  rv_sample_import (f, NULL, "HT-1042|HT-9|" MISREAD "'7.00'");
  rv_fixture_run (f);
  g_assert_null (rv_fixture_decide (f, 4, "reject"));
  return f;
}

/* The ids listed. The count and each position must agree with them. */
static const char *
list_ids (RvFixture *f, RvQueueFilter query)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) entries = rv_queue_list (f->project, &query, 0, -1, &error);
  g_autoptr (GString) ids = g_string_new (NULL);

  g_assert_no_error (error);
  g_assert_cmpint (rv_queue_count (f->project, &query, NULL), ==, entries->len);
  for (guint i = 0; i < entries->len; i++)
    {
      gint64 id = ((RvQueueEntry *) entries->pdata[i])->id;
      g_autoptr (GPtrArray) page = rv_queue_list (f->project, &query, i, 1, NULL);

      g_assert_cmpint (((RvQueueEntry *) page->pdata[0])->id, ==, id);
      g_assert_cmpint (rv_queue_locate (f->project, &query, id, NULL), ==, i);
      g_string_append_printf (ids, "%d", (int) id);
    }
  return g_string_chunk_insert (f->texts, ids->str);
}

#define assert_lists(f, ids, ...)                                                                  \
  g_assert_cmpstr (list_ids (f, (RvQueueFilter){ __VA_ARGS__ }), ==, ids)

static void
set (RvFixture *f, gint64 id, const char *field, const char *text)
{
  g_assert_null (rv_fixture_change (f, id, (RvChange){ RV_CHANGE_SET, 1, field, text }));
}

static void
test_filters (void)
{
  g_autoptr (RvFixture) f = open_queue ();

  assert_lists (f, "1234", 0);
  assert_lists (f, "123", .state = "to_review");
  assert_lists (f, "123", .state = "waiting_for_person", .step = "human");
  assert_lists (f, "4", .state = "done");
  assert_lists (f, "", .state = "exported");
  assert_lists (f, "", .step = "agent");
  g_assert_cmpint (rv_queue_locate (f->project, &(RvQueueFilter){ "done" }, 1, NULL), ==, -1);
}

static void
test_sorts (void)
{
  g_autoptr (RvFixture) f = open_queue ();

  set (f, 1, "due_date", "2031-01-05");
  set (f, 3, "due_date", "24 December 2030");
  set (f, 2, "due_date", "soon");
  assert_lists (f, "312", .state = "to_review", .sort = RV_SORT_DUE);
  assert_lists (f, "2314", .sort = RV_SORT_AMOUNT);
  assert_lists (f, "4321", .sort = RV_SORT_NEWEST);
  assert_lists (f, "214", .search = "hollow", .sort = RV_SORT_AMOUNT);
}

static void
test_search (void)
{
  g_autoptr (RvFixture) f = open_queue ();
  RvActor person = rv_actor_person ();

  assert_lists (f, "3", .search = "backerei OHR");
  assert_lists (f, "2", .search = "ht-207");
  assert_lists (f, "2", .search = "1500.00");
  assert_lists (f, "2", .search = "1.500,00");
  assert_lists (f, "1234", .search = "pdf");
  assert_lists (f, "34", .search = "pdf", .max_matches = 2);
  assert_lists (f, "4", .search = "hollowmere", .state = "done");
  assert_lists (f, "", .search = "hollowmere", .state = "failed");

  g_assert_true (rv_record_comment (f->project, 2, &person, "Ask Zenobia.", NULL));
  set (f, 3, "vendor_name", "Quillon Ltd");
  assert_lists (f, "2", .search = "zenobia hollowmere");
  assert_lists (f, "3", .search = "quillon");
  assert_lists (f, "", .search = "backerei");
}

static void
test_search_is_text (void)
{
  static const char *const texts[] = {
    "hollowmere OR öhrn",     "NOT x", "lane:1", "NEAR(ht 1042)", "\") OR (\"ht", "\xff zz",
    "'; DROP TABLE queue --",
  };
  g_autoptr (RvFixture) f = open_queue ();

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_lists (f, "", .search = texts[i]);
  assert_lists (f, "2", .search = "\"HT-2077\" *");
  assert_lists (f, "1234", .search = "  ");
}

static void
test_not_passed (void)
{
  static const char *const checks[] = {
    "'audit': {'verdict': 'passed'}, 'second_review': {'status': 'reviewed'}",
    "'audit': {'verdict': 'blocked'}",
    "'audit': {'verdict': 'passed'}, 'second_review': {'status': 'not_reviewed'}",
  };
  g_autoptr (RvFixture) f = open_queue ();

  for (gsize i = 0; i < G_N_ELEMENTS (checks); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{'source': 'agent', 'action': 'accept', 'standing': 'void', %s}", checks[i]);
      g_autofree char *json = rv_test_requote (text);
      g_autoptr (JsonObject) object = rv_json_parse_object (json, -1, NULL);
      g_autoptr (RvDecision) decision = rv_decision_from_json (object);
      g_autoptr (RvTransaction) transaction =
          rv_transactions_load (f->project, (gint64) i + 1, NULL);

      g_assert_true (rv_decisions_put (f->project, transaction, decision, NULL));
    }
  assert_lists (f, "23", .not_passed = TRUE);
  assert_lists (f, "2", .not_passed = TRUE, .search = "hollowmere");
}

static void
test_hold (void)
{
  g_autoptr (RvFixture) f = open_queue ();
  RvActor person = rv_actor_person ();

  g_assert_false (rv_queue_hold (f->project, 1, &person, " ", NULL));
  g_assert_false (rv_queue_hold (f->project, 4, &person, "Too late", NULL));
  g_assert_false (rv_queue_release (f->project, 1, &person, NULL));

  g_assert_true (rv_queue_hold (f->project, 1, &person, "Vendor asked", NULL));
  g_assert_true (rv_queue_hold (f->project, 2, &person, "Waiting", NULL));
  g_assert_cmpstr (rv_fixture_get (f, 1, "activity.-1.text"), ==, "Put on hold: Vendor asked");
  set (f, 1, "buyer_name", "Someone");
  assert_lists (f, "12", .state = "on_hold");
  assert_lists (f, "1", .search = "asked");

  g_assert_true (rv_queue_release (f->project, 1, &person, NULL));
  g_assert_null (rv_fixture_decide (f, 2, "reject"));
  assert_lists (f, "13", .state = "to_review");
  g_assert_false (rv_queue_release (f->project, 2, &person, NULL));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/queue/filters-by-state-and-step", test_filters);
  g_test_add_func ("/queue/sorts-with-empty-values-last", test_sorts);
  g_test_add_func ("/queue/finds-values-files-and-comments", test_search);
  g_test_add_func ("/queue/search-stays-text", test_search_is_text);
  g_test_add_func ("/queue/filters-what-was-not-passed", test_not_passed);
  g_test_add_func ("/queue/hold-lasts-until-release-or-decision", test_hold);
  return g_test_run ();
}
