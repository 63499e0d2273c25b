/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The results of Textract's jobs, which may come in parts or lack pages. */

#include "support/rv-fixture.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"

#define FIELD(page, type, text)                                                                    \
  "{'PageNumber': " #page ", 'Type': {'Text': '" type "'}, 'ValueDetection': {'Text': '" text "'}}"
#define PAGE_1                                                                                     \
  "{'ExpenseIndex': 1, 'SummaryFields': [" FIELD (1, "VENDOR_NAME", "Acme Tools Ltd") "," FIELD (  \
      1, "INVOICE_RECEIPT_ID", "A-17") "," FIELD (1, "INVOICE_RECEIPT_DATE", "2026-03-04") "]}"
#define TOTAL_ON(page)                                                                             \
  "{'ExpenseIndex': " #page ", 'SummaryFields': [" FIELD (page, "TOTAL", "9.00") "]}"
#define ANSWER(status, expenses, more)                                                             \
  "{'JobStatus': '" status "', 'ExpenseDocuments': [" expenses "]" more "}"
#define DONE(expenses, more) ANSWER ("SUCCEEDED", expenses, more)
#define GOES_ON ", 'NextToken': 'abc'"
#define UNREAD(pages) ", 'Warnings': [{'ErrorCode': 'INTERNAL_SERVER_ERROR', 'Pages': [" pages "]}]"

/* NULL, or why it was refused. */
static char *
import (RvFixture *fixture, const char *result)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (
      "Acme Tools Ltd\nInvoice number\tA-17\nInvoice date\t2026-03-04\n\fTotal\t9.00\n\fThank you\n");
  char *json = rv_test_requote (result);
  g_autoptr (GBytes) bytes = g_bytes_new_take (json, strlen (json));
  g_autoptr (GError) error = NULL;

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_test_import (fixture->project, &(RvArrival){ "a.pdf", pdf, "a.json", bytes }, 1, &error);
  rv_fixture_run (fixture);
  return error != NULL ? g_strdup (error->message) : NULL;
}

static void
assert_imported (RvFixture *fixture, const char *result, const char *state)
{
  g_autofree char *refusal = import (fixture, result);

  g_assert_cmpstr (refusal, ==, NULL);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_number.value"), ==, "A-17");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "9.00");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, state);
}

static void
test_the_parts_of_a_result_are_joined (void)
{
  static const char *const results[] = {
    "[" DONE (PAGE_1, GOES_ON) "," DONE (TOTAL_ON (2), ", 'Warnings': []") "]",
    "[" DONE (PAGE_1, GOES_ON) "," DONE (TOTAL_ON (2), GOES_ON) "," DONE ("", "") "]",
    "[" DONE (PAGE_1, ", 'NextToken': null") "," DONE (TOTAL_ON (2), "") "]",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();

      assert_imported (fixture, results[i], "exported");
    }
}

static void
test_pages_that_were_not_read_stop_for_a_person (void)
{
  static const char *const cases[][2] = {
    { ANSWER ("PARTIAL_SUCCESS", PAGE_1 "," TOTAL_ON (2), UNREAD ("3")), "not read page 3," },
    { ANSWER ("PARTIAL_SUCCESS", PAGE_1 "," TOTAL_ON (2), ""), "not read every page" },
    { "[" ANSWER ("PARTIAL_SUCCESS", PAGE_1,
                  GOES_ON UNREAD ("3, '4', null")) "," DONE (TOTAL_ON (2), UNREAD ("3")) "]",
      "not read pages 3, 4, so" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();

      assert_imported (fixture, cases[i][0], "waiting_for_person");
      rv_assert_contains (rv_fixture_get (fixture, 1, "issues.0.message"), cases[i][1]);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.0.person_only"), ==, "true");
    }
}

static void
test_what_is_not_one_whole_result_is_refused (void)
{
  static const char *const cases[][2] = {
    { "[" DONE (PAGE_1, GOES_ON) "," DONE (TOTAL_ON (2), GOES_ON) "]", "only one part" },
    { "[" DONE (PAGE_1, GOES_ON) "," DONE (TOTAL_ON (3), "") "]", "only one part" },
    { DONE (TOTAL_ON (2), ""), "only one part" },
    { "[" DONE (PAGE_1, "") "," DONE (PAGE_1, "") "]", "2 documents" },
    { "[" DONE (PAGE_1, GOES_ON) ", 7]", "2 documents" },
    { "[" DONE (PAGE_1, GOES_ON) "," ANSWER ("IN_PROGRESS", "", "") "]", "had not finished" },
    { "{'JobStatus': 'FAILED', 'StatusMessage': 'INVALID_IMAGE_TYPE'}",
      "failed on this document: “INVALID_IMAGE_TYPE”" },
  };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *refusal = import (fixture, cases[i][0]);

      rv_assert_contains (refusal, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/textract/the-parts-of-a-result-are-joined",
                   test_the_parts_of_a_result_are_joined);
  g_test_add_func ("/textract/pages-that-were-not-read-stop-for-a-person",
                   test_pages_that_were_not_read_stop_for_a_person);
  g_test_add_func ("/textract/what-is-not-one-whole-result-is-refused",
                   test_what_is_not_one_whole_result_is_refused);

  return g_test_run ();
}
