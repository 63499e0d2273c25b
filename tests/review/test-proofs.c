/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-sample.h"

#define SCRAPER                                                                                    \
  "{'description': 'Dough scraper', 'quantity': '5', 'unit_price': '4.00', 'amount': '20.00'}"
#define UNLABELLED_DATES "Due date|Gjalddagi|Delivery date\t27 February|Afhending\t7 April"
#define ACCEPT "{'action': 'accept', 'comment': 'It matches the page.'}"

typedef struct
{
  const char *page;
  const char *extraction;
  const char *tool;
  const char *arguments;
  const char *answer;
} Case;

static RvFixture *
open_for_agent (const char *page, const char *extraction)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.review_when", "'always'");
  rv_fixture_set (fixture, "steps.agent.accept_policy", "'nothing'");
  rv_sample_import (fixture, page, extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

static void
play (const Case *cases, gsize n_cases, gboolean accepted)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_autoptr (RvFixture) fixture = open_for_agent (cases[i].page, cases[i].extraction);

      g_test_message ("%s %s", cases[i].tool, cases[i].arguments);
      rv_assert_contains (rv_fixture_call (fixture, 1, cases[i].tool, cases[i].arguments),
                          cases[i].answer);
      rv_assert_contains (rv_fixture_call (fixture, 1, "decide", ACCEPT),
                          accepted ? "recorded" : "Refused");
    }
}

/* clang-format off */
static const Case proven[] = {
  { NULL, "'119.00'|'118.00'", "set_field", "{'field': 'total', 'value': '119'}", "proves it" },
  { NULL, "'119.00'|{'value': '119.00', 'confidence': 0.4}", "set_field",
    "{'field': 'total', 'value': '119.00'}", "Confirmed" },
  { NULL, "'70.00'|'78.00'", "set_field",
    "{'field': 'line_items[3].amount', 'value': '70.00'}", "proves it" },
  { NULL, "Hollowmere|Holl0wmere", "set_field",
    "{'field': 'vendor_name', 'value': 'Hollowmere Tools Ltd'}", "proves it" },
  { NULL, "'currency'|'po_number': 'PO-9', 'currency'", "clear_field", "{'field': 'po_number'}",
    "proves it" },
  { NULL, SCRAPER ", |", "insert_row", "{'table': 'line_items', 'values': " SCRAPER "}",
    "Added row 2" },
  { NULL, SCRAPER "|" SCRAPER ", " SCRAPER, "delete_row", "{'table': 'line_items', 'row': 3}",
    "proves it" },
  { "Proving|Subtotal\t\t\t30.00\nProving",
    SCRAPER "|" SCRAPER ", {'description': 'Subtotal', 'amount': '30.00'}", "delete_row",
    "{'table': 'line_items', 'row': 3}", "proves it" },
  { NULL, SCRAPER "|" SCRAPER ", {'description': 'Gold spoon', 'amount': '44.00'}", "delete_row",
    "{'table': 'line_items', 'row': 3}", "proves it" },
  { "VAT 19%\t19.00|VAT 7%\t7.00\n\t\tVAT 12%\t12.00\n\t\tVAT\t19.00", "'19.00'|'7.00'",
    "set_field", "{'field': 'tax_total', 'value': '19.00'}", "proves it" },
};

static const Case unproven[] = {
  { NULL, "'19.00'|'18.00'", "set_field", "{'field': 'tax_total', 'value': '30'}",
    "is from elsewhere" },
  { NULL, NULL, "set_field", "{'field': 'vendor_name', 'value': 'Fernwick Bakery'}", "not proven" },
  { NULL, "Hollowmere Tools|Quill", "set_field",
    "{'field': 'vendor_name', 'value': 'Fernwick Bakery'}", "for another party" },
  { NULL, NULL, "set_field", "{'field': 'line_items[1].amount', 'value': '20.00'}",
    "not in that column" },
  { UNLABELLED_DATES, "'2026-04-03'|{'value': '2026-04-03', 'confidence': 0.4}",
    "confirm_field", "{'field': 'due_date'}", "not proven" },
  { NULL, "Steel whisk|Steel wh1sk", "set_field",
    "{'field': 'line_items[1].description', 'value': 'whisk'}", "not a respelling" },
  { "\t\tVAT 19%\t19.00\n|\t\tTotal\t140.40\n", "'19.00'|null|'119.00'|'118.00'", "set_field",
    "{'field': 'total', 'value': '140.40'}", "several values" },
  { NULL, NULL, "clear_field", "{'field': 'due_date'}", "the page has a value" },
  { "IBAN DE89 3704 0044 0532 0130 00|", NULL, "clear_field", "{'field': 'iban'}", "critical" },
  { "\t\tVAT 19%\t19.00|", "'19.00'|'18.00'", "clear_field", "{'field': 'tax_total'}",
    "can no longer be checked" },
  { NULL, NULL, "insert_row", "{'table': 'line_items', 'values': " SCRAPER "}", "no such row" },
  { NULL, NULL, "delete_row", "{'table': 'line_items', 'row': 2}", "now lacks" },
};

static const Case refused[] = {
  { NULL, "'119.00'|'118.00'", "set_field", "{'field': 'total', 'value': '120.00'}",
    "does not show 120.00. The nearest candidates for “Total” are: 119.00 (Total)" },
  { NULL, "'119.00'|'118.00'", "confirm_field", "{'field': 'total'}", "does not show 118.00" },
  { NULL, SCRAPER ", |", "insert_row",
    "{'table': 'line_items', 'values': {'description': 'Fee', 'amount': '20.00'}}",
    "does not show Fee" },
  { NULL, "'119.00'|'118.00'", "record_finding",
    "{'issue': 'total.not_shown', 'outcome': 'confirmed'}", "still open" },
};

/* Not refused, but no settlement either. */
static const Case noted[] = {
  { NULL, "'119.00'|{'value': '119.00', 'confidence': 0.4}", "record_finding",
    "{'issue': 'total.low_confidence', 'outcome': 'noted'}", "Recorded" },
  { NULL, "Fernwick|Farnwick", "record_finding",
    "{'issue': 'buyer_name.not_shown', 'outcome': 'noted'}", "Recorded" },
};
/* clang-format on */

static void
test_proven_changes_can_be_accepted (void)
{
  play (proven, G_N_ELEMENTS (proven), TRUE);
}

static void
test_unproven_changes_block_any_policy (void)
{
  play (unproven, G_N_ELEMENTS (unproven), FALSE);
}

static void
test_values_that_are_not_shown_are_refused (void)
{
  play (refused, G_N_ELEMENTS (refused), FALSE);
}

static void
test_noting_settles_nothing (void)
{
  play (noted, G_N_ELEMENTS (noted), FALSE);
}

static void
test_trust_covers_unproven_but_never_unshown (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.trust_unproven", "true");
  rv_sample_import (fixture, UNLABELLED_DATES, "2026-04-03|2026-04-08");
  rv_fixture_advance (fixture);

  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'due_date', 'value': '2026-04-09'}"),
      "Refused");
  rv_assert_contains (rv_fixture_call (fixture, 1, "decide", ACCEPT), "Refused");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'due_date', 'value': '2026-04-03'}"),
      "not proven");
  rv_assert_contains (rv_fixture_call (fixture, 1, "decide", ACCEPT), "recorded");
  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "due_date.unproven"), ==, "true");
}

static void
test_change_keeps_its_evidence_and_source (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.title", "'Invoice check'");
  rv_sample_import (fixture, NULL, "2026-03-04|2026-03-09");
  rv_fixture_advance (fixture);
  rv_fixture_call (fixture, 1, "set_field", "{'field': 'invoice_date', 'value': '2026-03-04'}");

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "activity.-1.change.evidence.page"), ==, "1");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "activity.-1.change.evidence.box.#"), ==, "4");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "activity.-1.change.evidence.words"), ==,
                   "4 March 2026");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "activity.-1.change.evidence.label"), ==,
                   "Invoice date");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.source"), ==, "agent");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.author"), ==, "Invoice check");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.original"), ==, "2026-03-09");
}

static void
test_answer_lists_what_was_settled_and_caused (void)
{
  g_autoptr (RvFixture) fixture = open_for_agent (NULL, "'119.00'|'118.00'");

  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'total', 'value': '119.00'}"),
      "Settled: [net_plus_tax]");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'net_total', 'value': '70.00'}"),
      "suspect: [net_plus_tax]");
}

static void
test_taking_a_change_back_clears_its_mark (void)
{
  g_autoptr (RvFixture) fixture = open_for_agent (NULL, NULL);

  rv_fixture_call (fixture, 1, "set_field", "{'field': 'total', 'value': '100.00'}");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "total.unproven");
  rv_fixture_call (fixture, 1, "set_field", "{'field': 'total', 'value': '119.00'}");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/proofs/proven-changes-can-be-accepted", test_proven_changes_can_be_accepted);
  g_test_add_func ("/proofs/unproven-changes-block-any-policy",
                   test_unproven_changes_block_any_policy);
  g_test_add_func ("/proofs/values-that-are-not-shown-are-refused",
                   test_values_that_are_not_shown_are_refused);
  g_test_add_func ("/proofs/noting-settles-nothing", test_noting_settles_nothing);
  g_test_add_func ("/proofs/trust-covers-unproven-but-never-unshown",
                   test_trust_covers_unproven_but_never_unshown);
  g_test_add_func ("/proofs/change-keeps-its-evidence-and-source",
                   test_change_keeps_its_evidence_and_source);
  g_test_add_func ("/proofs/answer-lists-what-was-settled-and-caused",
                   test_answer_lists_what_was_settled_and_caused);
  g_test_add_func ("/proofs/taking-a-change-back-clears-its-mark",
                   test_taking_a_change_back_clears_its_mark);
  return g_test_run ();
}
