/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-balance.h"
#include "core/rv-json.h"
#include "review/rv-gate.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"
#include "workflow/rv-workflow.h"

#define MISREAD_TOTAL "'total': '119.00'|'total': '118.00'"
#define ROWS "documents.0.tables.line_items."

#define change(f, ...)                                                                             \
  g_assert_cmpstr (rv_fixture_change (f, 1, (RvChange){ __VA_ARGS__ }), ==, NULL)
#define assert_refused(f, why, ...)                                                                \
  rv_assert_contains (rv_fixture_change (f, 1, (RvChange){ __VA_ARGS__ }), why)
#define assert_shows(f, path, text) g_assert_cmpstr (rv_fixture_get (f, 1, path), ==, text)

static RvFixture *
fixture_new (void)
{
  RvFixture *f = rv_fixture_new ();

  rv_fixture_set (f, "steps.agent.enabled", "false");
  rv_fixture_set (f, "steps.human.review_when", "'always'");
  return f;
}

static RvFixture *
open_sample (const char *extraction_edits)
{
  RvFixture *f = fixture_new ();

  rv_sample_import (f, NULL, extraction_edits);
  rv_fixture_advance (f);
  return f;
}

static char *
read_state (RvFixture *f)
{
  g_autofree char *documents =
      rv_json_print_array (rv_json_array (rv_fixture_show (f, 1), "documents"), FALSE);

  return g_strconcat (documents, rv_fixture_get_issues (f, 1), NULL);
}

static void
test_undo_restores_every_state (void)
{
  static const RvChange changes[] = {
    { RV_CHANGE_SETTLE, .issue = "total.not_shown", .reason = "Agreed by phone" },
    { RV_CHANGE_CONFIRM, 1, "net_total" },
    { RV_CHANGE_SET, 1, "total", "119.00" },
    { RV_CHANGE_CLEAR, 1, "due_date" },
    { RV_CHANGE_INSERT_ROW, 1, .table = "line_items", .row = 2 },
    { RV_CHANGE_PASTE, 1, "line_items[4].description", "Sieve\t1\t2.00\t2.00\nPeel\t1\t3\t3\n" },
    { RV_CHANGE_SPLIT_ROW, 1, "line_items[1].description", "Steel whisk", .offset = 5 },
    { RV_CHANGE_MERGE_ROWS, 1, "line_items[4].amount" },
    { RV_CHANGE_DELETE_ROW, 1, .table = "line_items", .row = 1 },
    { RV_CHANGE_CLASS, 1, .text = "note" },
  };
  g_autoptr (RvFixture) f = fixture_new ();
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);

  rv_fixture_set (f, "classes.note", "{'title': 'Note', 'fields': {'total': {'type': 'amount'}}}");
  rv_sample_import (f, NULL, MISREAD_TOTAL);
  rv_fixture_advance (f);
  g_ptr_array_add (states, read_state (f));
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_assert_cmpstr (rv_fixture_change (f, 1, changes[i]), ==, NULL);
      g_ptr_array_add (states, read_state (f));
    }

  for (int round = 0; round < 3; round++)
    {
      RvChangeKind kind = round == 1 ? RV_CHANGE_REDO : RV_CHANGE_UNDO;

      for (guint i = 1; i < states->len; i++)
        {
          g_autofree char *state = NULL;

          change (f, kind);
          state = read_state (f);
          g_assert_cmpstr (state, ==, states->pdata[round == 1 ? i : states->len - 1 - i]);
        }
      assert_refused (f, "There is nothing to", kind);
    }
  rv_assert_contains (rv_fixture_get (f, 1, "activity.-1.text"), "Undone: Settled");
}

static void
test_undone_change_is_no_finding (void)
{
  g_autoptr (RvFixture) f = open_sample (NULL);

  change (f, RV_CHANGE_SET, 1, "total", "5.00");
  change (f, RV_CHANGE_UNDO);
  change (f, RV_CHANGE_SET, 1, "buyer_name", "Fernwick");
  assert_refused (f, "nothing to redo", RV_CHANGE_REDO);

  g_assert_null (rv_fixture_decide (f, 1, "accept"));
  assert_shows (f, "decisions.-1.findings.#", "1");
  assert_shows (f, "documents.0.fields.total.source", "extraction");
}

static void
test_grid (void)
{
  g_autoptr (RvFixture) f = open_sample (NULL);

  change (f, RV_CHANGE_MERGE_ROWS, 1, "line_items[1].quantity");
  assert_shows (f, ROWS "0.description.value", "Steel whisk Dough scraper");
  assert_shows (f, ROWS "0.amount.value", "30.00");
  assert_refused (f, "no row below", RV_CHANGE_MERGE_ROWS, 1, "line_items[2].amount");

  change (f, RV_CHANGE_SPLIT_ROW, 1, "line_items[1].description", "Steel whisk Dough scraper",
          .offset = 11);
  assert_shows (f, ROWS "1.description.value", "Dough scraper");

  change (f, RV_CHANGE_PASTE, 1, "line_items[3].description",
          "\"A \"\"big\"\"\nbowl\"\t\t\t7.50\r\n\"12\" pan\t1\r\n");
  assert_shows (f, ROWS "2.description.value", "A \"big\" bowl");
  assert_shows (f, ROWS "2.quantity.value", NULL);
  assert_shows (f, ROWS "3.description.value", "\"12\" pan");
  assert_refused (f, "more columns", RV_CHANGE_PASTE, 1, "line_items[1].amount", "1\t2\t3\t4\t5");
  assert_shows (f, ROWS "0.amount.value", "30.00");
  assert_shows (f, ROWS "#", "4");
}

static void
test_balance (void)
{
  g_autoptr (RvFixture) f = open_sample ("'70.00'|'67.50'");
  g_autoptr (RvReview) review = rv_review_open (f->project, 1, NULL);
  const RvTransaction *transaction = rv_review_get_transaction (review);
  RvDocument *document = transaction->documents->pdata[0];
  RvBalance balance = rv_balance_read (transaction->config, transaction->documents, document,
                                       document->klass->tables->pdata[0]);
  g_autofree char *excess = rv_decimal_format (balance.excess, 2);

  g_assert_cmpstr (excess, ==, "-2.50");
}

static void
test_class_loses_nothing (void)
{
  g_autoptr (RvFixture) f = fixture_new ();
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  rv_fixture_set (f, "classes.note", "{'title': 'Note', 'fields': {'total': {'type': 'amount'}}}");
  rv_fixture_set (f, "classes.slip",
                  "{'title': 'Slip', 'fields': {'iban': {'type': 'iban'}}, "
                  "'tables': {'line_items': {'columns': {'amount': {'type': 'amount'}}}}}");
  rv_sample_import (f, NULL, NULL);
  rv_fixture_advance (f);
  before = read_state (f);

  change (f, RV_CHANGE_CLASS, 1, .text = "slip");
  assert_shows (f, ROWS "2.amount.value", "70.00");
  change (f, RV_CHANGE_CLASS, 1, .text = "note");
  assert_shows (f, "documents.0.fields.total.value", "119.00");
  assert_shows (f, "documents.0.fields.iban.value", NULL);
  change (f, RV_CHANGE_CLASS, 1, .text = "invoice");
  after = read_state (f);
  g_assert_cmpstr (after, ==, before);
}

static void
test_pick_takes_visible_words (void)
{
  g_autoptr (RvFixture) f = fixture_new ();
  RvTestPdf *pdf = rv_test_pdf_new ();
  RvPlace click = { 1, { 0.105, 0.115, 0.105, 0.115 } };

  rv_test_pdf_add_page (pdf, 0, 0);
  rv_test_pdf_write (pdf, 60, 100, RV_TEST_INK_BLACK, "4 March 2026");
  rv_test_pdf_write (pdf, 60, 200, RV_TEST_INK_BLACK, "Fernwick Bakery");
  rv_test_pdf_write (pdf, 60, 230, RV_TEST_INK_WHITE, "Nightjar Holdings");
  rv_fixture_import (f, rv_test_pdf_finish (pdf), "{'class': 'invoice', 'fields': {'total': '1'}}");
  rv_fixture_advance (f);

  change (f, RV_CHANGE_PICK, 1, "due_date", .place = click);
  assert_shows (f, "documents.0.fields.due_date.value", "2026-03-04");
  change (f, RV_CHANGE_PICK, 1, "buyer_name", .place = { 1, { 0, 0.2, 1, 0.4 } });
  assert_shows (f, "documents.0.fields.buyer_name.value", "Fernwick Bakery");
  assert_refused (f, "no text there", RV_CHANGE_PICK, 1, "buyer_name",
                  .place = { 1, { 0, 0.255, 1, 0.4 } });
  assert_refused (f, "is not", RV_CHANGE_PICK, 1, "total", .place = { 1, { 0, 0.2, 1, 0.4 } });
}

static void
test_held_decision (void)
{
  g_autoptr (RvFixture) f = open_sample (NULL);
  g_autoptr (RvProject) window = rv_project_open_again (f->project, NULL);
  g_autoptr (RvReview) review = rv_review_open (window, 1, NULL);
  RvActor person = rv_actor_person ();

  g_assert_true (rv_gate_defer (review, &person, "reject", NULL));
  rv_fixture_run (f);
  assert_shows (f, "decisions.-1.standing", "pending");
  assert_refused (f, "not waiting for a person", RV_CHANGE_CLEAR, 1, "total");

  g_assert_true (rv_gate_take_back (review, &person, NULL));
  assert_shows (f, "state", "waiting_for_person");
  assert_shows (f, "decisions.#", "0");

  g_assert_true (rv_gate_defer (review, &person, "accept", NULL));
  g_clear_pointer (&review, rv_review_free);
  g_clear_pointer (&window, rv_project_close);
  rv_fixture_run (f);
  assert_shows (f, "state", "exported");
  assert_shows (f, "decisions.-1.standing", "counted");

  review = rv_review_open (f->project, 1, NULL);
  g_assert_false (rv_gate_take_back (review, &person, NULL));
}

static void
test_locale_against_project (void)
{
  const RvConventions american = { '.', RV_DATE_ORDER_MONTH_FIRST };
  g_autoptr (RvFixture) f = fixture_new ();

  rv_fixture_set (f, "reading.date_order", "'day_first'");
  rv_sample_import (f, NULL, NULL);
  rv_fixture_advance (f);

  change (f, RV_CHANGE_SET, 1, "due_date", "05/06/2026", .typist = american);
  assert_shows (f, "issues.#", "1");
  rv_assert_contains (rv_fixture_get (f, 1, "issues.0.message"), "2026-05-06");
  rv_assert_contains (rv_fixture_get (f, 1, "issues.0.message"), "2026-06-05");
  assert_refused (f, "can be read as", RV_CHANGE_CONFIRM, 1, "due_date");

  change (f, RV_CHANGE_SET, 1, "due_date", "May 6, 2026", .typist = american);
  assert_shows (f, "documents.0.fields.due_date.value", "2026-05-06");
  change (f, RV_CHANGE_SET, 1, "due_date", "05/06/2026");
  assert_shows (f, "documents.0.fields.due_date.value", "2026-06-05");
}

/* The page spells its figures with a point. */
static void
test_locale_against_document (void)
{
  const RvConventions german = { ',', RV_DATE_ORDER_DAY_FIRST };
  g_autoptr (RvFixture) f = open_sample ("'quantity': '2'|'quantity': '1.1250'");

  change (f, RV_CHANGE_SET, 1, "line_items[1].quantity", "1,125", .typist = german);
  assert_shows (f, ROWS "0.quantity.value", "1.125");
  g_assert_null (strstr (rv_fixture_get_issues (f, 1), "ambiguous"));

  change (f, RV_CHANGE_SET, 1, "line_items[1].quantity", "1,375", .typist = german);
  rv_assert_contains (rv_fixture_get_issues (f, 1), "ambiguous");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/editing/undo-and-redo-restore-every-state", test_undo_restores_every_state);
  g_test_add_func ("/editing/undone-change-is-no-finding", test_undone_change_is_no_finding);
  g_test_add_func ("/editing/merge-split-paste", test_grid);
  g_test_add_func ("/editing/sum-knows-its-difference", test_balance);
  g_test_add_func ("/editing/class-change-loses-nothing", test_class_loses_nothing);
  g_test_add_func ("/editing/pick-takes-visible-words", test_pick_takes_visible_words);
  g_test_add_func ("/editing/locale-does-not-overrule-the-project", test_locale_against_project);
  g_test_add_func ("/editing/locale-keeps-only-what-it-displayed", test_locale_against_document);
  g_test_add_func ("/editing/held-decision-lapses-with-its-holder", test_held_decision);
  return g_test_run ();
}
