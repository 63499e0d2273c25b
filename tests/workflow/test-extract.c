/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-template.h"
#include "corpus/rv-extract-tally.h"
#include "llm/rv-models.h"
#include "support/rv-sample.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"
#include "workflow/rv-workflow.h"

#define NEXT_INVOICE "HT-1042|HT-1043"
#define FIELDS(more)                                                                               \
  "[{'name': 'submit_fields', 'arguments': {'values': {'vendor_name': 'Hollowmere Tools Ltd', "    \
  "'invoice_number': 'HT-1042'" more "}}}]"
#define ROWS(rows) "[{'name': 'submit_rows', 'arguments': {'rows': [" rows "]}}]"
#define WHISK "{'description': 'Steel whisk', 'quantity': 2, 'amount': '10.00'}"
#define SCRAPER "{'description': 'Dough scraper', 'amount': '20.00'}"
#define BASKET "{'description': 'Proving basket', 'amount': '70.00'}"

static const char order[] = "Fernwick Bakery Ltd\n"
                            "Supplier: Hollowmere Tools Ltd\n"
                            "\n"
                            "Purchase order number\tPO-77\n"
                            "Order date\t2 March 2026\n"
                            "Order value\t100.00 EUR\n";

static gint64
import_lines (RvFixture *fixture, const char *lines)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);

  return rv_test_import (fixture->project, &(RvArrival){ "test.pdf", pdf }, 1, NULL);
}

static void
extract (RvFixture *fixture, const char *page_edits)
{
  g_autofree char *lines = rv_sample_write_lines (page_edits);

  import_lines (fixture, lines);
  rv_fixture_run (fixture);
}

static RvFixture *
open_fixture (void)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  return fixture;
}

static RvFixture *
open_with_orders (void)
{
  RvFixture *fixture = open_fixture ();
  g_autoptr (RvConfig) orders = rv_template_new ("orders", NULL);
  g_autofree char *json =
      rv_json_print (rv_json_lookup (orders->settings, "classes.purchase_order"), FALSE);

  rv_fixture_set (fixture, "classes.purchase_order", json);
  return fixture;
}

/* Pairs of a field and its value, separated by "|". */
static void
assert_values (RvFixture *fixture, gint64 id, const char *expected)
{
  g_auto (GStrv) parts = g_strsplit (expected, "|", -1);

  for (guint i = 0; parts[i] != NULL; i += 2)
    {
      g_autofree char *path = g_strconcat (parts[i], ".value", NULL);

      g_assert_cmpstr (rv_fixture_get_field (fixture, id, path), ==,
                       *parts[i + 1] != '\0' ? parts[i + 1] : NULL);
    }
}

static void
test_labels_fill_the_fields_and_rows (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  extract (fixture, NULL);
  assert_values (
      fixture, 1,
      "vendor_name|Hollowmere Tools Ltd|buyer_name|Fernwick Bakery|invoice_number|HT-1042|"
      "invoice_date|2026-03-04|due_date|2026-04-03|currency|EUR|net_total|100.00|"
      "tax_total|19.00|total|119.00|iban|DE89370400440532013000|charge_total|");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.tables.line_items.#"), ==, "3");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.tables.line_items.2.unit_price.value"),
                   ==, "17.50");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.source"), ==, "extraction");
}

static void
test_position_numbers_are_no_part_of_a_description (void)
{
  static const char *const cases[][2] = {
    { "Descr|Pos. Descr|Steel|1 Steel|Dough|2 Dough|Proving|3 Proving", "Dough scraper" },
    { "Steel|1 Steel|Dough|2 Dough|Proving|3 Proving", "2 Dough scraper" },
    { "Descr|Pos. Descr|Steel|1 Steel|Dough|2 Dough", "2 Dough scraper" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_fixture ();

      extract (fixture, cases[i][0]);
      g_assert_cmpstr (
          rv_fixture_get (fixture, 1, "documents.0.tables.line_items.1.description.value"), ==,
          cases[i][1]);
    }
}

static void
test_a_first_invoice_that_is_borne_out_goes_through (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  extract (fixture, NULL);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

static void
test_page_check_confirms_no_guess (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  extract (fixture, "Invoice date\t4|Dagsetning\t4|Due date|Gjalddagi");
  assert_values (fixture, 1, "invoice_date|2026-03-04");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "invoice_date");
  rv_assert_lacks (rv_fixture_get_issues (fixture, 1), "total");
}

static void
test_a_reviewed_vendor_goes_through (void)
{
  static const char *const cases[][3] = {
    { NEXT_INVOICE, "exported", "invoice_number|HT-1043" },
    { NEXT_INVOICE "|Due date\t3 April 2026|Thank you", "waiting_for_person", "due_date|" },
    { NEXT_INVOICE "|119.00|130.00", "waiting_for_person", "total|130.00" },
    { NEXT_INVOICE "|119.00 EUR|119.00\nWe also take CHF.", "waiting_for_person", "" },
    { NEXT_INVOICE "|VAT 19%|Insurance", "waiting_for_person", "tax_total|" },
    { NEXT_INVOICE "|119.00 EUR|119.00 EUR\n\t\tRetainer\t50.00", "waiting_for_person", "" },
    { NEXT_INVOICE "|Description|Pro forma\nDescription", "waiting_for_person", "kind|pro_forma" },

    /* The names are those of the page, and not the remembered ones. */
    { NEXT_INVOICE "|Fernwick Bakery|Fernwick Mill", "exported", "buyer_name|Fernwick Mill" },
    { NEXT_INVOICE "|Fernwick Bakery|Fernwick Bakery Holdings", "exported",
      "buyer_name|Fernwick Bakery Holdings" },
    { NEXT_INVOICE "|Tools Ltd|Tools Ltd Ireland", "exported",
      "vendor_name|Hollowmere Tools Ltd Ireland" },
    { NEXT_INVOICE
      "|Hollowmere Tools Ltd|Quillon Freight Ltd|Reminders|Hollowmere Tools Ltd reminders",
      "exported", "vendor_name|Quillon Freight Ltd" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_fixture ();

      g_test_message ("%s", cases[i][0]);
      rv_fixture_set (fixture, "steps.human.review_when", "'always'");
      extract (fixture, NULL);
      g_assert_null (rv_fixture_decide (fixture, 1, "accept"));
      rv_fixture_set (fixture, "steps.human.review_when", "'issues'");
      rv_fixture_run (fixture);
      extract (fixture, cases[i][0]);
      g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, cases[i][1]);
      assert_values (fixture, 2, cases[i][2]);
    }
}

static void
test_rules_choose_among_values (void)
{
  static const char *const cases[][2] = {
    { "VAT 19%\t19.00|VAT 7%\t7.00\n\t\tVAT 12%\t12.00", "tax_total|19.00" },
    { "\t\tTotal\t119.00|\t\tTotal\t110.00\n\t\tTotal\t119.00", "total|119.00" },
    { "Net total|Goods", "net_total|100.00" },
    { "119.00 EUR|119.10\n\t\tRounding\t-0.10\n\t\tAmount due\t119.00 EUR|\t\tNet total\t100.00|\t\tShipping\t0.08\n\t\tNet total\t100.08|19%\t19.00|19%\t19.02",
      "total|119.10|amount_due|119.00" },
    /* A wrong document stays wrong. */
    { "119.00|130.00", "total|130.00|tax_total|19.00|net_total|100.00" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_fixture ();

      extract (fixture, cases[i][0]);
      assert_values (fixture, 1, cases[i][1]);
    }
}

static void
test_a_value_that_breaks_a_users_rule_stays (void)
{
  g_autoptr (RvFixture) fixture = open_with_orders ();
  g_autofree char *invoice_lines = rv_sample_write_lines ("\t\tVAT|\t\tNet total\t90.00\n\t\tVAT");
  g_autoptr (GString) order_lines = g_string_new (order);
  g_autoptr (GBytes) invoice_pdf = rv_test_pdf_from_lines (invoice_lines);
  g_autoptr (GBytes) order_pdf = NULL;

  g_string_replace (order_lines, "100.00", "20.00", 1);
  order_pdf = rv_test_pdf_from_lines (order_lines->str);
  rv_fixture_set (fixture, "rules.within_order",
                  "{'expression': 'sum(invoice.net_total) <= sum(purchase_order.net_total)'}");
  rv_fixture_set (fixture, "rules.small", "{'class': 'invoice', 'expression': 'net_total < 50'}");
  rv_test_import (fixture->project,
                  (RvArrival[]){ { "a.pdf", invoice_pdf }, { "b.pdf", order_pdf } }, 2, NULL);
  rv_fixture_run (fixture);

  assert_values (fixture, 1, "net_total|100.00");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "small");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "within_order");
}

static void
test_a_class_without_kinds_is_a_guess_under_another_title (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  rv_fixture_set (fixture, "classes.invoice.fields.kind", "null");
  extract (fixture, "Bakery\n\n|Bakery\nCredit note\n\n");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "class.unfound");
}

static void
test_labels_tell_the_class (void)
{
  g_autoptr (RvFixture) fixture = open_with_orders ();

  import_lines (fixture, order);
  extract (fixture, NULL);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.class"), ==, "purchase_order");
  assert_values (fixture, 1,
                 "order_number|PO-77|vendor_name|Hollowmere Tools Ltd|net_total|100.00");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "documents.0.class"), ==, "invoice");
  rv_assert_lacks (rv_fixture_get_issues (fixture, 2), "class");
}

static void
test_a_given_extraction_is_left_alone (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  g_autofree char *lines = rv_sample_write_lines (NULL);

  rv_fixture_add_model (fixture);
  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_fixture_import_lines (fixture, lines, "{'fields': {}}");
  rv_fixture_run (fixture);
  assert_values (fixture, 1, "total|");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 0);
}

static void
test_a_model_reads_fields_and_rows_page_by_page (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  rv_fixture_set (fixture, "classes.invoice.fields.po_number.guideline", "'Never the quote.'");
  rv_script_server_add_calls (server, FIELDS (", 'po_number': 'Q7'"));
  rv_script_server_add_calls (server, ROWS (WHISK ", " SCRAPER));
  rv_script_server_add_calls (server, ROWS (BASKET));
  extract (
      fixture,
      "Proving|\fProving|Payable|Job Q7. Payable|0130 00|0130 00\n\fTerms apply.|Invoice date\t4|Dagsetning\t4|Due date|Gjalddagi");

  g_assert_cmpuint (rv_script_server_count_requests (server), ==, 3);
  rv_assert_contains (rv_script_server_get_body (server, 0), "Never the quote.");
  rv_assert_lacks (rv_script_server_get_body (server, 1), "Proving basket");
  rv_assert_lacks (rv_script_server_get_body (server, 2), "Steel whisk");

  /* Its silence takes back a guess, but not what stands by its label. */
  assert_values (fixture, 1, "po_number|Q7|invoice_date||total|119.00");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.tables.line_items.#"), ==, "3");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.tables.line_items.2.amount.value"), ==,
                   "70.00");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "po_number");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "extracted");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.0.purpose"), ==, "extract");
}

static void
test_an_invented_value_is_never_exported (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  rv_script_server_add_calls (server,
                              FIELDS (", 'total': '999.00', 'po_number': 'PO-1', 'confidence': 1"));
  rv_script_server_add_calls (server, ROWS (WHISK ", " SCRAPER ", " BASKET));
  extract (fixture, NULL);

  assert_values (fixture, 1, "total|119.00|po_number|PO-1");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "not_shown");
}

static void
test_a_model_names_the_class (void)
{
  g_autoptr (RvFixture) fixture = open_with_orders ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  rv_script_server_add_calls (
      server, "[{'name': 'submit_class', 'arguments': {'class': 'purchase_order'}}]");
  rv_script_server_add_calls (server, FIELDS (""));
  extract (fixture, NULL);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.class"), ==, "purchase_order");
  rv_assert_contains (rv_script_server_get_body (server, 1), "order_number");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "class");
}

static void
test_a_guided_model_chooses_where_labels_cannot (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  RvScriptServer *server = rv_fixture_add_model (fixture);
  g_autoptr (RvModel) model = rv_models_get (NULL, NULL);

  model->guided = TRUE;
  g_assert_true (rv_models_update (model, NULL, NULL));
  rv_script_server_add_text (server, "{\"answer\": \"DE136695976\"}");
  extract (fixture,
           "Payable|VAT ID DE811569869\nVAT ID DE136695976\nPayable|Bill to: Fernwick Bakery\n|");

  g_assert_cmpuint (rv_script_server_count_requests (server), ==, 1);
  assert_values (fixture, 1, "vendor_vat_id|DE136695976");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "vendor_vat_id");
}

static void
test_it_goes_on_when_the_model_fails (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  rv_script_server_add_text (server, "It is an invoice.");
  rv_script_server_repeat_last (server);
  extract (fixture, NULL);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "failed");
  assert_values (fixture, 1, "total|119.00");
}

static void
test_it_pauses_at_a_budget_and_goes_on_where_it_was (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  rv_fixture_set (fixture, "budget.tokens", "1");
  rv_script_server_add_calls (server, FIELDS (""));
  rv_script_server_add_calls (server, ROWS (WHISK));
  extract (fixture, NULL);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "paused");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "step"), ==, "extract");

  rv_fixture_set (fixture, "budget.tokens", "null");
  rv_fixture_run (fixture);
  g_assert_cmpuint (rv_script_server_count_requests (server), ==, 2);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "extracted");
}

static void
test_no_model_gets_what_the_step_keeps_from_it (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  /* As in a project that is older than the setting. */
  rv_fixture_set (fixture, "steps.extract", "{'type': 'extract', 'exits': {'next': 'validate'}}");
  extract (fixture, NULL);
  assert_values (fixture, 1, "total|119.00");
  g_assert_cmpuint (rv_script_server_count_requests (server), ==, 0);
}

static void
test_most_of_the_corpus_is_right_and_the_rest_flagged (void)
{
  g_autoptr (GPtrArray) samples = load_samples ();
  g_autoptr (RvFixture) fixture = open_fixture ();
  ExtractTally tally = { 0 };

  if (samples == NULL)
    return;

  rv_fixture_set (fixture, "rules.duplicate.expression", "'1 == 1'");
  for (guint i = 0; i < samples->len; i++)
    {
      const Sample *sample = samples->pdata[i];
      int n_wrong = tally.n_wrong;
      gint64 id =
          rv_test_import (fixture->project, &(RvArrival){ sample->name, sample->pdf }, 1, NULL);

      rv_fixture_run (fixture);
      tally_extract (&tally, sample, fixture->project, id);
      if (tally.n_wrong > n_wrong)
        g_assert_cmpstr (rv_fixture_get (fixture, id, "state"), ==, "waiting_for_person");
    }

  report_extract (&tally);
  g_assert_cmpfloat (tally.n_right, >=, 0.75 * tally.n_values);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/extract/labels-fill-the-fields-and-rows",
                   test_labels_fill_the_fields_and_rows);
  g_test_add_func ("/extract/a-first-invoice-that-is-borne-out-goes-through",
                   test_a_first_invoice_that_is_borne_out_goes_through);
  g_test_add_func ("/extract/page-check-confirms-no-guess", test_page_check_confirms_no_guess);
  g_test_add_func ("/extract/a-reviewed-vendor-goes-through", test_a_reviewed_vendor_goes_through);
  g_test_add_func ("/extract/rules-choose-among-values", test_rules_choose_among_values);
  g_test_add_func ("/extract/a-value-that-breaks-a-users-rule-stays",
                   test_a_value_that_breaks_a_users_rule_stays);
  g_test_add_func ("/extract/a-class-without-kinds-is-a-guess-under-another-title",
                   test_a_class_without_kinds_is_a_guess_under_another_title);
  g_test_add_func ("/extract/labels-tell-the-class", test_labels_tell_the_class);
  g_test_add_func ("/extract/a-given-extraction-is-left-alone",
                   test_a_given_extraction_is_left_alone);
  g_test_add_func ("/extract/a-model-reads-fields-and-rows-page-by-page",
                   test_a_model_reads_fields_and_rows_page_by_page);
  g_test_add_func ("/extract/an-invented-value-is-never-exported",
                   test_an_invented_value_is_never_exported);
  g_test_add_func ("/extract/a-model-names-the-class", test_a_model_names_the_class);
  g_test_add_func ("/extract/a-guided-model-chooses-where-labels-cannot",
                   test_a_guided_model_chooses_where_labels_cannot);
  g_test_add_func ("/extract/it-goes-on-when-the-model-fails",
                   test_it_goes_on_when_the_model_fails);
  g_test_add_func ("/extract/it-pauses-at-a-budget-and-goes-on-where-it-was",
                   test_it_pauses_at_a_budget_and_goes_on_where_it_was);
  g_test_add_func ("/extract/no-model-gets-what-the-step-keeps-from-it",
                   test_no_model_gets_what_the_step_keeps_from_it);
  g_test_add_func ("/extract/most-of-the-corpus-is-right-and-the-rest-flagged",
                   test_most_of_the_corpus_is_right_and_the_rest_flagged);
  g_test_add_func ("/extract/position-numbers-are-no-part-of-a-description",
                   test_position_numbers_are_no_part_of_a_description);
  return g_test_run ();
}
