/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-candidates.h"
#include "evidence/rv-evidence-fixture.h"
#include "evidence/rv-what-if.h"

#define ROWS                                                                                       \
  "Description\tQuantity\tUnit price\tAmount\nHammer\t2\t20.00\t40.00\nChisel\t3\t20.00\t60.00\n"
#define WITH_ROWS                                                                                  \
  INVOICE_HEAD ROWS                                                                                \
      "Net total\t100.00\nVAT\t20.00\nTotal\t120.00\nDeposit\t20.00\nAmount due\t100.00"
#define TABLE(amount)                                                                                                  \
  ", 'tables': {'line_items': [{'description': 'Hammer', 'quantity': '2', 'unit_price': '20.00', 'amount': '40.00'}, " \
  "{'description': 'Chisel', 'quantity': '3', 'unit_price': '20.00', 'amount': '" amount "'}]}"

static char *
print_document (const Fixture *fixture)
{
  g_autoptr (JsonObject) object = rv_document_to_json (fixture->document);

  return rv_json_print_object (object, FALSE);
}

static void
test_true_extraction_has_no_issue (void)
{
  g_autoptr (Fixture) fixture = fixture_new (INVOICE, EXTRACTION (AMOUNTS ("120.00")));
  g_autoptr (RvAssessment) assessment = assess (fixture);

  g_assert_cmpuint (assessment->issues->len, ==, 0);
}

static const char *watched_text;

/* Rules ask the history in the middle of every test, when a value that is being tried would show.
 */
static char *
assert_unchanged (const RvHistoryQuery *query, gpointer user_data)
{
  g_autofree char *now = print_document (user_data);

  g_assert_cmpstr (now, ==, watched_text);
  return NULL;
}

static void
test_document_is_never_altered (void)
{
  g_autoptr (Fixture) fixture =
      fixture_new (WITH_ROWS, EXTRACTION_WITH (AMOUNTS ("170.00"), TABLE ("99.00")));
  RvDocument *document = fixture->document;
  RvValue *tax = get_slot (fixture, "tax_total").value;
  g_autoptr (RvAssessment) assessment = NULL;
  g_autoptr (GArray) slots = NULL;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  guint n_candidates = 0;

  tax->source = RV_SOURCE_AGENT;
  tax->original = g_steal_pointer (&tax->text);
  g_ptr_array_add (document->removed, rv_document_steal_row (document, document->rows->pdata[0]));
  rv_assessor_update (fixture->assessor);

  watched_text = before = print_document (fixture);
  fixture->knowledge.history.ask = assert_unchanged;

  assessment = assess (fixture);
  get_issue (assessment, "tax_total.unproven");
  get_issue (assessment, "line_items#1.unproven");

  slots = rv_document_list_slots (document);
  for (guint i = 0; i < slots->len; i++)
    {
      g_autoptr (GPtrArray) candidates =
          rv_candidates_list (fixture->assessor, &g_array_index (slots, RvSlot, i), 3);

      n_candidates += candidates->len;
    }
  g_array_unref (rv_candidates_find_omissions (fixture->assessor, document));
  g_assert_cmpuint (n_candidates, >, 10);

  after = print_document (fixture);
  g_assert_cmpstr (after, ==, before);
}

static guint
count_failures (const RvWhatIf *what_if)
{
  g_autoptr (GArray) results = rv_what_if_test (what_if);

  return rv_rule_results_count (results, RV_OUTCOME_FAILED);
}

static void
test_what_if_sees_other_cells_and_rows (void)
{
  g_autoptr (Fixture) fixture =
      fixture_new (WITH_ROWS, EXTRACTION_WITH (AMOUNTS ("120.00"), TABLE ("99.00")));
  g_autoptr (RvWhatIf) what_if = rv_what_if_new (fixture->assessor, fixture->document);
  RvSlot cell = get_slot (fixture, "line_items[2].amount");

  g_assert_cmpuint (count_failures (what_if), ==, 1);
  rv_what_if_set (what_if, &cell, "60.00");
  g_assert_cmpuint (count_failures (what_if), ==, 0);
  rv_what_if_remove_row (what_if, cell.row);
  g_assert_cmpuint (count_failures (what_if), ==, 1);

  g_assert_cmpstr (cell.value->value, ==, "99.00");
  g_assert_cmpuint (fixture->document->rows->len, ==, 2);
}

static void
test_print_is_wanted_once_and_counts_against_until_then (void)
{
  g_autoptr (Fixture) fixture = fixture_new (INVOICE, EXTRACTION (AMOUNTS ("120.00")));
  RvObservations *observations = rv_assessor_get_observations (fixture->assessor);
  g_autoptr (RvAssessment) provisional = rv_assess (fixture->assessor);
  g_autoptr (RvAssessment) again = rv_assess (fixture->assessor);
  g_autoptr (RvAssessment) final = NULL;
  RvPrintRequest request = *rv_observations_peek_wanted (observations);

  g_assert_true (get_issue (provisional, "total.misread")->person_only);
  g_assert_cmpuint (again->issues->len, ==, 1);
  g_assert_cmpstr (request.span->words, ==, "120.00");

  rv_observations_add_print (observations, request, (RvPrint){ RV_PRINT_AGREES });
  final = rv_assess (fixture->assessor);
  g_assert_null (rv_observations_peek_wanted (observations));
  g_assert_cmpuint (final->issues->len, ==, 0);
}

static void
test_failed_print_is_wanted_again_when_forgotten (void)
{
  g_autoptr (Fixture) fixture = fixture_new (INVOICE, EXTRACTION (AMOUNTS ("120.00")));
  RvObservations *observations = rv_assessor_get_observations (fixture->assessor);
  g_autoptr (RvAssessment) failed =
      assess_with_print (fixture, (RvPrint){ RV_PRINT_FAILED, "No reader." });
  g_autoptr (RvAssessment) read = NULL;

  g_assert_true (rv_message_has_code (get_issue (failed, "total.misread")->message,
                                      RV_MESSAGE_PRINT_NOT_READ));
  g_assert_null (rv_observations_peek_wanted (observations));
  g_assert_cmpuint (g_hash_table_size (rv_observations_get_prints (observations)), ==, 0);

  rv_observations_forget_failures (observations);
  read = assess (fixture);
  g_assert_cmpuint (read->issues->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/assess/true-extraction-has-no-issue", test_true_extraction_has_no_issue);
  g_test_add_func ("/assess/document-is-never-altered", test_document_is_never_altered);
  g_test_add_func ("/assess/what-if-sees-other-cells-and-rows",
                   test_what_if_sees_other_cells_and_rows);
  g_test_add_func ("/assess/print-is-wanted-once-and-counts-against-until-then",
                   test_print_is_wanted_once_and_counts_against_until_then);
  g_test_add_func ("/assess/failed-print-is-wanted-again-when-forgotten",
                   test_failed_print_is_wanted_again_when_forgotten);

  return g_test_run ();
}
