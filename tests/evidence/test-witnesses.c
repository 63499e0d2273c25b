/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-arithmetic.h"
#include "evidence/rv-evidence-fixture.h"

/* The witnesses that were heard, as in "+label +arithmetic -print". */
static void
assert_weighed (const Fixture *fixture, const RvAssessment *assessment, const char *name,
                RvStanding standing, const char *witnesses)
{
  const RvValueAssessment *value = rv_assessment_get (assessment, get_slot (fixture, name).value);
  g_autoptr (GString) heard = g_string_new (NULL);

  for (guint i = 0; value->testimonies != NULL && i < value->testimonies->len; i++)
    {
      const RvTestimony *testimony = &g_array_index (value->testimonies, RvTestimony, i);

      g_string_append_printf (heard, "%s%c%s", i > 0 ? " " : "",
                              testimony->stance == RV_STANCE_FOR ? '+' : '-', testimony->kind);
    }
  g_assert_cmpstr (heard->str, ==, witnesses);
  g_assert_cmpint (value->standing, ==, standing);
}

static JsonArray *
parse_array (const char *text)
{
  g_autofree char *json = rv_test_requote (text);
  g_autoptr (JsonNode) node = rv_json_parse (json, -1, NULL);

  return json_node_dup_array (node);
}

static void
test_label_and_print_speak_for_a_total (void)
{
  g_autoptr (Fixture) fixture = fixture_new (INVOICE, EXTRACTION (AMOUNTS ("120.00")));
  g_autoptr (RvAssessment) assessment = assess (fixture);

  assert_weighed (fixture, assessment, "total", RV_STANDING_BORNE_OUT, "+label +arithmetic +print");
  assert_weighed (fixture, assessment, "net_total", RV_STANDING_BORNE_OUT, "+label +arithmetic");
  assert_weighed (fixture, assessment, "due_date", RV_STANDING_UNWEIGHED, "");
}

static void
test_rival_by_the_label_speaks_against (void)
{
  g_autoptr (Fixture) fixture = fixture_new (INVOICE, EXTRACTION (AMOUNTS ("100.00")));
  g_autoptr (RvAssessment) assessment = assess (fixture);
  const RvIssue *issue = get_issue (assessment, "total.misplaced");
  const RvPlacement *total =
      &rv_assessment_get (assessment, get_slot (fixture, "total").value)->placement;

  assert_weighed (fixture, assessment, "total", RV_STANDING_CONTRADICTED, "-label +print");
  g_assert_cmpint (rv_message_get_code (issue->message), ==, RV_MESSAGE_MISPLACED);
  g_assert_cmpstr (total->rival->words, ==, "120.00");
  g_assert_true (rv_place_overlaps (issue->place, rv_span_place (total->rival)));
}

static void
test_sum_corroborates_a_total_without_label (void)
{
  g_autoptr (Fixture) summed = fixture_new (
      INVOICE_HEAD "Net total\t100.00\nVAT\t20.00\nZork\t120.00", EXTRACTION (AMOUNTS ("120.00")));
  g_autoptr (Fixture) alone = fixture_new (INVOICE_HEAD "Net total\t100.00\nZork\t120.00",
                                           EXTRACTION ("'total': '120.00'"));
  g_autoptr (RvAssessment) of_summed = assess (summed);
  g_autoptr (RvAssessment) of_alone = assess (alone);

  assert_weighed (summed, of_summed, "total", RV_STANDING_BORNE_OUT, "+arithmetic +print");
  g_assert_cmpuint (of_summed->issues->len, ==, 0);
  assert_weighed (alone, of_alone, "total", RV_STANDING_SHOWN, "+print");
  get_issue (of_alone, "total.unsupported");
}

static void
test_other_print_is_for_a_person (void)
{
  g_autoptr (Fixture) fixture = fixture_new (INVOICE, EXTRACTION (AMOUNTS ("120.00")));
  g_autoptr (RvAssessment) assessment =
      assess_with_print (fixture, (RvPrint){ RV_PRINT_DIFFERS, "720.00" });
  const RvIssue *issue = get_issue (assessment, "total.misread");

  assert_weighed (fixture, assessment, "total", RV_STANDING_BORNE_OUT, "+label +arithmetic -print");
  g_assert_true (issue->person_only);
  g_assert_true (rv_message_has_code (issue->message, RV_MESSAGE_PRINT_DIFFERS));
}

static void
test_hidden_text_speaks_against (void)
{
  RvTestPdf *pdf = rv_test_pdf_new ();
  g_autoptr (Fixture) fixture = NULL;
  g_autoptr (RvAssessment) assessment = NULL;

  rv_test_pdf_add_page (pdf, 0, 0);
  rv_test_pdf_write_lines (pdf, INVOICE);
  rv_test_pdf_write (pdf, 60, 500, RV_TEST_INK_WHITE, "PO-99871");
  fixture = fixture_new_from_pdf (rv_test_pdf_finish (pdf),
                                  EXTRACTION (AMOUNTS ("120.00") ", 'po_number': 'PO-99871'"));
  assessment = assess (fixture);

  assert_weighed (fixture, assessment, "po_number", RV_STANDING_CONTRADICTED, "-hidden_text");
  g_assert_true (get_issue (assessment, "po_number.hidden_text")->person_only);
}

static void
test_printed_parts_supply_their_sum (void)
{
  const char *lines = INVOICE_HEAD "Shipping\t13.00\nShipping\t7.00\nTotal\t120.00";
  g_autoptr (Fixture) sum = fixture_new (lines, EXTRACTION ("'charge_total': '20.00'"));
  g_autoptr (Fixture) other = fixture_new (lines, EXTRACTION ("'charge_total': '21.00'"));
  g_autoptr (RvAssessment) of_sum = assess (sum);
  g_autoptr (RvAssessment) of_other = assess (other);

  assert_weighed (sum, of_sum, "charge_total", RV_STANDING_SUPPLIED, "+printed_parts");
  assert_weighed (other, of_other, "charge_total", RV_STANDING_CONTRADICTED, "-label");
}

static void
test_catalog_supplies_what_no_page_shows (void)
{
  g_autoptr (Fixture) fixture =
      fixture_new (INVOICE, EXTRACTION (AMOUNTS ("120.00") ", 'po_number': 'PO-7'"));
  RvField *field = (RvField *) get_slot (fixture, "po_number").field;
  g_autoptr (RvAssessment) unlisted = NULL;
  g_autoptr (RvAssessment) listed = NULL;

  rv_text_replace (&field->origin.catalog, "contracts");
  rv_text_replace (&field->origin.column, "order");
  rv_text_replace (&field->origin.key_field, "vendor_name");
  rv_text_replace (&field->origin.key_column, "name");

  fixture->catalog_rows = parse_array ("[{'order': 'PO-8'}]");
  unlisted = assess (fixture);
  assert_weighed (fixture, unlisted, "po_number", RV_STANDING_NOT_SHOWN, "");

  json_object_set_string_member (rv_json_object_at (fixture->catalog_rows, 0), "order", "PO-7");
  listed = assess (fixture);
  assert_weighed (fixture, listed, "po_number", RV_STANDING_SUPPLIED, "+catalog");
}

static void
test_memory_proves_an_agents_name (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "Invoice number\tHT-72\nInvoice date\t4 March 2026\nTotal\t120.00\n\nQuill Ltd\t\tHollowmere Tools Ltd",
      EXTRACTION ("'total': '120.00'"));
  RvValue *vendor = get_slot (fixture, "vendor_name").value;
  g_autoptr (RvAssessment) unknown = NULL;
  g_autoptr (RvAssessment) known = NULL;
  JsonObject *hint;

  vendor->source = RV_SOURCE_AGENT;
  unknown = assess (fixture);
  g_assert_true (rv_assessment_get (unknown, vendor)->unproven);
  g_assert_true (rv_message_has_code (get_issue (unknown, "vendor_name.unproven")->message,
                                      RV_MESSAGE_DOUBT_NO_LABEL));

  json_array_unref (fixture->hints);
  fixture->hints = parse_array ("[{'field': 'vendor_name', 'vendor': 'Hollowmere Tools Ltd'}]");
  hint = rv_json_object_at (fixture->hints, 0);
  rv_place_write (rv_placement_get_place (&rv_assessment_get (unknown, vendor)->placement), hint);
  rv_assessor_update (fixture->assessor);

  known = assess (fixture);
  g_assert_cmpuint (known->issues->len, ==, 0);
}

static gboolean
receipt_bears_out_digits (const char *payment)
{
  g_autofree char *lines = g_strconcat ("Marlow Diner\nTotal\t21.90\n", payment, NULL);
  g_autoptr (Fixture) fixture =
      fixture_new (lines, "{'class': 'receipt', 'fields': {'total': '21.90'}}");
  RvSlot total = get_slot (fixture, "total");

  return rv_arithmetic_bears_out (fixture->assessor, &total, "21.90");
}

/* OCR may misread the same figure twice in the same way. */
static void
test_cash_less_change_bears_out_digits (void)
{
  g_assert_true (receipt_bears_out_digits ("Cash\t50.00\nChange\t28.10"));
  g_assert_false (receipt_bears_out_digits ("Cash\t50.00\nChange\t28.11"));
  g_assert_false (receipt_bears_out_digits ("Visa\t21.90"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/witnesses/label-and-print-speak-for-a-total",
                   test_label_and_print_speak_for_a_total);
  g_test_add_func ("/witnesses/rival-by-the-label-speaks-against",
                   test_rival_by_the_label_speaks_against);
  g_test_add_func ("/witnesses/sum-corroborates-a-total-without-label",
                   test_sum_corroborates_a_total_without_label);
  g_test_add_func ("/witnesses/other-print-is-for-a-person", test_other_print_is_for_a_person);
  g_test_add_func ("/witnesses/hidden-text-speaks-against", test_hidden_text_speaks_against);
  g_test_add_func ("/witnesses/printed-parts-supply-their-sum",
                   test_printed_parts_supply_their_sum);
  g_test_add_func ("/witnesses/catalog-supplies-what-no-page-shows",
                   test_catalog_supplies_what_no_page_shows);
  g_test_add_func ("/witnesses/memory-proves-an-agents-name", test_memory_proves_an_agents_name);

  g_test_add_func ("/witnesses/cash-less-change-bears-out-digits",
                   test_cash_less_change_bears_out_digits);
  return g_test_run ();
}
