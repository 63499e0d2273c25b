/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-candidates.h"
#include "support/rv-sample.h"

#define UNSURE_TOTAL(confidence) "'119.00'|{'value': '119.00', 'confidence': " confidence "}"

static void
test_pages_and_rules_raise_issues (void)
{
  static const struct
  {
    const char *page;
    const char *extraction;
    const char *issues;
  } cases[] = {
    { NULL, NULL, "" },
    { NULL, "'119.00'|'119,00 €'|2026-03-04|4. März 2026", "" },
    { NULL, "'119.00'|'118.00'", "net_plus_tax total.not_shown" },
    { NULL, "'119.00'|'100.00'", "net_plus_tax total.misplaced" },
    { NULL, "2026-03-04|2026-02-27", "invoice_date.misplaced" },
    { NULL, "2026-03-04|soon", "invoice_date.unreadable" },
    { NULL, "Fernwick|Farnwick", "buyer_name.not_shown" },
    { NULL, "'HT-1042'|null", "invoice_number.required" },
    { NULL, "'70.00'|null", "lines_add_up line_items#3.amount.omitted" },
    { "Payable|We also take USD. Payable", "'EUR'|'USD'", "currency.misplaced" },
    { "VAT 19%\t19.00||119.00|130.00", "119.00|130.00|'19.00'|'30'", "tax_total.unsupported" },
    { NULL, "'19.00'|null", "" },
    { NULL, "'EUR'|'GBP'", "currency.not_shown" },
    { NULL, "'quantity': '2'|'quantity': '4'", "line_items#1.quantity.misplaced" },
    { NULL, UNSURE_TOTAL ("0.79"), "total.low_confidence" },
    { NULL, UNSURE_TOTAL ("0.8"), "" },
    { "119.00|130.00", "119.00|130.00", "net_plus_tax" },
    { "\tTotal|\tKaikki", NULL, "" },
    { "\tTotal|\tKaikki", "'19.00'|null", "" },
    { "\tTotal|\tKaikki|\t\tVAT 19%\t19.00\n|", "'19.00'|null", "total.unsupported" },
    { "Dough scraper|Oven glove\t1\t0.50\t0.50\nDough scraper", NULL, "line_items@2.missing_row" },
    { "4 March 2026|7/10/14|3 April 2026|-|IBAN DE89 3704 0044 0532 0130 00|| EUR||VAT|Tax",
      "2026-03-04|7/10/14|'2026-04-03'|null|'DE89370400440532013000'|null|'EUR'|null",
      "invoice_date.ambiguous" },
    { "4 March 2026|7/10/14|3 April 2026|7/25/14", "2026-03-04|7/10/14|2026-04-03|7/25/14", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_sample_open (cases[i].page, cases[i].extraction);

      if (!g_str_equal (rv_fixture_get_issues (fixture, 1), cases[i].issues))
        g_test_fail_printf ("case %d raises “%s”", (int) i, rv_fixture_get_issues (fixture, 1));
    }
}

static void
test_issue_names_its_figures_fields_and_pages (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open ("119.00|130.00", "119.00|130,00");

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.0.kind"), ==, "error");
  rv_assert_contains (rv_fixture_get (fixture, 1, "issues.0.message"),
                      "119.00, but the total is 130.00");
  rv_assert_contains (rv_fixture_get (fixture, 1, "issues.0.fields"), "\"tax_total\",\"total\"");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.0.pages"), ==, "[1]");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.text"), ==, "130,00");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "unchecked.0.id"), ==, "amount_due");
}

static void
test_two_readings_are_named_or_settled_by_the_project (void)
{
  static const char lines[] = "Quill Inc\nInvoice no. 7\nDate 03/04/2026\nTotal 1,234";
  static const char extraction[] = "{'fields': {'vendor_name': 'Quill Inc', 'invoice_number': '7', "
                                   "'invoice_date': '03/04/2026', 'total': '1,234'}}";
  g_autoptr (RvFixture) undecided = rv_fixture_new ();
  g_autoptr (RvFixture) decided = rv_fixture_new ();

  rv_fixture_import_lines (undecided, lines, extraction);
  rv_fixture_advance (undecided);
  rv_assert_contains (rv_fixture_get (undecided, 1, "issues.0.message"),
                      "2026-04-03 or as 2026-03-04");
  rv_assert_contains (rv_fixture_get (undecided, 1, "issues.1.message"), "1234.00 or as 1.234");

  /* The page shows both readings, so it proves neither. */
  rv_assert_contains (
      rv_fixture_call (undecided, 1, "set_field", "{'field': 'total', 'value': '1234.00'}"),
      "not proven");

  rv_fixture_set (decided, "reading.date_order", "'month_first'");
  rv_fixture_set (decided, "reading.decimal_mark", "'dot'");
  rv_fixture_import_lines (decided, lines, extraction);
  rv_fixture_advance (decided);
  g_assert_cmpstr (rv_fixture_get (decided, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_field (decided, 1, "invoice_date.value"), ==, "2026-03-04");
  g_assert_cmpstr (rv_fixture_get_field (decided, 1, "total.value"), ==, "1234.00");
}

static void
test_field_settings_change_what_is_raised (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "classes.invoice.fields.buyer_name.derived", "true");
  rv_fixture_set (fixture, "classes.invoice.fields.total.low_confidence", "0.95");
  rv_sample_import (fixture, NULL, "Fernwick Bakery|Head office|" UNSURE_TOTAL ("0.9"));
  rv_fixture_advance (fixture);

  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "total.low_confidence");
}

static RvFixture *
open_for_person (const char *page, const char *extraction)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_sample_import (fixture, page, extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

static void
test_every_change_is_normalized_and_checked (void)
{
  g_autoptr (RvFixture) fixture = open_for_person (NULL, "'119.00'|'118.00'");

  g_assert_null (rv_fixture_change (fixture, 1,
                                    (RvChange){ RV_CHANGE_SET, .field = "total", .text = "lots" }));
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "total.unreadable");
  rv_assert_contains (rv_fixture_decide (fixture, 1, "accept"), "cannot be accepted");

  g_assert_null (rv_fixture_change (
      fixture, 1, (RvChange){ RV_CHANGE_SET, .field = "total", .text = "119,00 €" }));
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.source"), ==, "person");

  g_assert_null (rv_fixture_change (
      fixture, 1, (RvChange){ RV_CHANGE_DELETE_ROW, .table = "line_items", .row = 1 }));
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "lines_add_up");
}

static void
test_settling_needs_a_reason_and_lapses_with_the_figures (void)
{
  g_autoptr (RvFixture) fixture = open_for_person ("119.00|130.00", "119.00|130.00");

  rv_assert_contains (
      rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_SETTLE, .issue = "net_plus_tax" }),
      "needs a reason");
  g_assert_null (rv_fixture_change (
      fixture, 1,
      (RvChange){ RV_CHANGE_SETTLE, .issue = "net_plus_tax", .reason = "Includes a fee" }));
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "activity.-1.change.reason"), ==, "Includes a fee");

  g_assert_null (rv_fixture_change (fixture, 1,
                                    (RvChange){ RV_CHANGE_SET, .field = "total", .text = "1300" }));
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "net_plus_tax");
}

static void
test_duplicate_outlasts_the_agents_edits (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, NULL);

  rv_fixture_set (fixture, "steps.agent.accept_policy", "'nothing'");
  rv_fixture_set (fixture, "steps.agent.trust_unproven", "true");
  rv_sample_import (fixture, "HT-1042|HT-1043", NULL);
  rv_fixture_advance (fixture);

  rv_assert_contains (
      rv_fixture_call (fixture, 2, "set_field", "{'field': 'invoice_number', 'value': 'HT-1043'}"),
      "proves it");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 2), ==, "duplicate");
  rv_assert_contains (
      rv_fixture_call (fixture, 2, "decide", "{'action': 'accept', 'comment': 'New.'}"),
      "Only a person");

  rv_fixture_call (fixture, 2, "decide", "{'action': 'reject', 'comment': 'A twin?'}");
  rv_fixture_advance (fixture);
  g_assert_null (
      rv_fixture_change (fixture, 2, (RvChange){ RV_CHANGE_CONFIRM, .field = "invoice_number" }));
  g_assert_null (rv_fixture_decide (fixture, 2, "accept"));
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");
}

static void
test_duplicate_that_appears_by_a_correction_is_caught (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_sample_import (fixture, NULL, "HT-1042|HT-1047");
  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "duplicate");
}

static void
test_name_without_its_legal_form_is_the_same_vendor (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, NULL);

  rv_sample_import (fixture, NULL, "Tools Ltd|Tools");
  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 2), ==, "duplicate");
}

static void
test_changed_iban_stops_for_a_person (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, NULL);

  rv_fixture_set (fixture, "steps.agent.review_when", "'errors'");
  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_fixture_set (fixture, "steps.human.enabled", "false");
  rv_sample_import (fixture, "HT-1042|HT-1050|DE89 3704 0044 0532 0130 00|NL91 ABNA 0417 1643 00",
                    "HT-1042|HT-1050|DE89370400440532013000|NL91ABNA0417164300");
  rv_fixture_advance (fixture);

  g_assert_cmpstr (rv_fixture_get_issues (fixture, 2), ==, "known_iban");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "waiting_for_person");
}

static void
test_candidates_come_anchored_first_with_their_effects (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, "'100.00'|'109.00'");
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  RvDocument *document = rv_review_get_transaction (review)->documents->pdata[0];
  g_autoptr (GPtrArray) for_net = NULL;
  g_autoptr (GPtrArray) for_date = NULL;
  const RvCandidate *best;
  RvSlot slot;

  g_assert_true (rv_review_read_pages (review, NULL));
  g_assert_true (rv_document_find_slot (document, "net_total", &slot, NULL));
  for_net = rv_candidates_list (rv_review_get_assessor (review), &slot, 3);
  best = for_net->pdata[0];
  g_assert_cmpuint (for_net->len, ==, 3);
  g_assert_cmpstr (best->value, ==, "100.00");
  g_assert_cmpstr (best->proof.label, ==, "Net total");
  g_assert_cmpuint (best->mends->len, ==, 1);
  g_assert_false (((RvCandidate *) for_net->pdata[1])->proof.anchored);

  g_assert_true (rv_document_find_slot (document, "due_date", &slot, NULL));
  for_date = rv_candidates_list (rv_review_get_assessor (review), &slot, 9);
  g_assert_cmpuint (for_date->len, ==, 3);
  g_assert_cmpstr (((RvCandidate *) for_date->pdata[2])->value, ==, "2026-02-27");
  g_assert_cmpuint (((RvCandidate *) for_date->pdata[2])->breaks->len, ==, 1);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/issues/pages-and-rules-raise-issues", test_pages_and_rules_raise_issues);
  g_test_add_func ("/issues/issue-names-its-figures-fields-and-pages",
                   test_issue_names_its_figures_fields_and_pages);
  g_test_add_func ("/issues/two-readings-are-named-or-settled-by-the-project",
                   test_two_readings_are_named_or_settled_by_the_project);
  g_test_add_func ("/issues/field-settings-change-what-is-raised",
                   test_field_settings_change_what_is_raised);
  g_test_add_func ("/issues/every-change-is-normalized-and-checked",
                   test_every_change_is_normalized_and_checked);
  g_test_add_func ("/issues/settling-needs-a-reason-and-lapses-with-the-figures",
                   test_settling_needs_a_reason_and_lapses_with_the_figures);
  g_test_add_func ("/issues/duplicate-outlasts-the-agents-edits",
                   test_duplicate_outlasts_the_agents_edits);
  g_test_add_func ("/issues/twin-that-appears-by-a-correction-is-caught",
                   test_duplicate_that_appears_by_a_correction_is_caught);
  g_test_add_func ("/issues/changed-iban-stops-for-a-person", test_changed_iban_stops_for_a_person);
  g_test_add_func ("/issues/candidates-come-anchored-first-with-their-effects",
                   test_candidates_come_anchored_first_with_their_effects);
  g_test_add_func ("/issues/name-without-its-legal-form-is-the-same-vendor",
                   test_name_without_its_legal_form_is_the_same_vendor);
  return g_test_run ();
}
