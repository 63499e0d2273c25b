/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-models.h"
#include "review/rv-fixes.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"
#include "workflow/rv-workflow.h"

#define ACCEPT RV_DECIDE ("accept", "All is in order.")
#define REJECT RV_DECIDE ("reject", "A person should look.")

/* No language pack has these labels. */
#define WELSH                                                                                      \
  "Invoice number|Rhif anfoneb|Invoice date|Dyddiad|Due date|Talu erbyn|Delivery date|Danfonwyd"
#define WELSH_ANSWERS                                                                              \
  "'invoice_number': 'Rhif anfoneb: HT-1042', 'invoice_date': '4 March 2026', 'due_date': '2026-04-03'"
#define NO_DUE_DATE "'due_date': '2026-04-03', |"
#define WRONG_DATE NO_DUE_DATE "|2026-03-04|2026-02-27"
#define SUMS "Net total\t100.00\n\t\tVAT 19%\t19.00\n\t\tTotal\t119.00"
#define ONLY_TOTAL(value)                                                                          \
  "'net_total': '100.00', 'tax_total': '19.00', 'total': '119.00'|'total': '" value "'"

#define PERMIT                                                                                     \
  "Parking permit\n\nGranted by Marlow Vale Council\nto Ines Okonjo\nat the request of Tobias Wren"
#define PERMIT_CLASS                                                                               \
  "{'title': 'Permit', 'fields': {'holder': {'type': 'text', 'title': 'Holder', "                  \
  "'required': true, 'description': 'Who may park.'}}}"

static void
qualify (const char *name, const char *id, gboolean reads_images)
{
  g_autoptr (RvModel) model = rv_models_get (name, NULL);

  rv_text_replace (&model->id, id);
  model->tested = TRUE;
  model->reads_images = reads_images;
  model->marks[RV_DUTY_WITNESS].qualification = RV_QUALIFICATION_PASSED;
  g_assert_true (rv_models_update (model, NULL, NULL));
}

static RvFixture *
open_qualified (void)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_add_model (fixture);
  g_assert_true (rv_models_set_default ("script", NULL));
  qualify (NULL, "maker/first-3b", FALSE);
  return fixture;
}

static RvScriptServer *
add_witness (RvFixture *fixture, const char *id)
{
  RvScriptServer *server = rv_test_add_model ("witness");

  qualify ("witness", id, FALSE);
  rv_fixture_set (fixture, "steps.agent.blind_reading.model", "'witness'");
  return server;
}

static void
read_as (RvScriptServer *server, const char *members)
{
  g_autofree char *object = g_strdup_printf ("{%s}", members);
  g_autofree char *text = rv_test_requote (object);

  rv_script_server_add_text (server, text);
}

/* The agent makes @change, which is nullable, tries to accept, and hands over if that is refused.
 */
static const char *
review (RvFixture *fixture, const char *change)
{
  g_autofree char *calls = g_strdup_printf ("[%s%s" ACCEPT "]", change != NULL ? change : "",
                                            change != NULL ? ", " : "");

  rv_script_server_add_calls (fixture->server, calls);
  rv_script_server_add_calls (fixture->server, "[" REJECT "]");
  rv_fixture_run (fixture);
  return rv_fixture_get (fixture, 1, "state");
}

static void
test_bears_out_unknown_labels (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_sample_import (fixture, WELSH, NULL);
  read_as (fixture->server, WELSH_ANSWERS);
  g_assert_cmpstr (review (fixture, NULL), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.witnesses.0.kind"), ==,
                   "blind_reading");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.source"), ==, "extraction");

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.runner"), ==, "blind_reading");
  rv_assert_contains (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.0.sentence"),
                      "Read “4 March 2026” for Invoice date.");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.1.runner"), ==, "built_in");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.0.purpose"), ==, "blind_reading");
}

static void
test_request_is_the_same_for_any_extraction (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_fixture_set (fixture, "steps.agent.instructions", "'Mind the whisks.'");
  rv_sample_import (fixture, WELSH "|Rhif anfoneb|Invoice number", NO_DUE_DATE);
  rv_sample_import (fixture, WELSH "|Rhif anfoneb|Invoice number", WRONG_DATE);
  for (int i = 0; i < 2; i++)
    {
      read_as (fixture->server, "'invoice_date': ''");
      rv_script_server_add_calls (fixture->server, "[" REJECT "]");
    }
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_script_server_get_body (fixture->server, 0), ==,
                   rv_script_server_get_body (fixture->server, 2));
  rv_assert_contains (rv_script_server_get_body (fixture->server, 0), "Dyddiad: 4 March 2026");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 0), "json_schema");
  rv_assert_lacks (rv_script_server_get_body (fixture->server, 0), "vendor_name");
  rv_assert_lacks (rv_script_server_get_body (fixture->server, 0), "Mind the whisks");
}

static void
test_long_document_is_excerpted (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();
  g_autoptr (GString) edits = g_string_new (WELSH "|IBAN DE|");

  for (int i = 0; i < 120; i++)
    g_string_append_printf (edits, "Clause %d of the terms applies to every delivery of goods.%c",
                            i, i % 30 == 0 ? '\f' : '\n');
  g_string_append (edits, "Signed on 9 June 2025\nIBAN DE");
  rv_sample_import (fixture, edits->str, NULL);
  read_as (fixture->server, WELSH_ANSWERS);
  review (fixture, NULL);

  rv_assert_contains (rv_script_server_get_body (fixture->server, 0), "Signed on 9 June 2025");
  rv_assert_lacks (rv_script_server_get_body (fixture->server, 0), "Clause 60 ");
}

static void
test_difference_goes_to_a_person_with_the_answer_first (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();
  g_autoptr (RvScriptServer) witness = add_witness (fixture, "second-8b");
  g_autoptr (RvReview) opened = NULL;
  g_autoptr (GPtrArray) fixes = NULL;

  rv_sample_import (fixture, WELSH, WRONG_DATE);
  read_as (witness, WELSH_ANSWERS);
  g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.#"), ==, "1");
  rv_assert_contains (rv_fixture_get (fixture, 1, "issues.0.message"), "read “4 March 2026”");

  opened = rv_review_open (fixture->project, 1, NULL);
  g_assert_true (rv_review_read_pages (opened, NULL));
  fixes = rv_fixes_for_issue (opened, rv_fixture_get (fixture, 1, "issues.0.id"));
  g_assert_cmpstr (((RvFix *) fixes->pdata[0])->change.text, ==, "2026-03-04");
}

static void
test_reading_alone_replaces_no_shown_value (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();
  g_autoptr (RvScriptServer) witness = add_witness (fixture, "second-8b");

  rv_sample_import (fixture, WELSH, WRONG_DATE);
  read_as (witness, WELSH_ANSWERS);
  g_assert_cmpstr (review (fixture, RV_SET ("invoice_date", "2026-03-04")), ==,
                   "waiting_for_person");
}

static void
test_answer_must_be_shown (void)
{
  static const char *const answers[] = { "'invoice_date': '2026-03-05'", "'invoice_date': ''",
                                         "'invoice_date': 7", "" };

  for (gsize i = 0; i < G_N_ELEMENTS (answers); i++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();

      rv_sample_import (fixture, WELSH, NO_DUE_DATE "|2026-03-04|2026-03-05");
      read_as (fixture->server, answers[i]);
      g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.witnesses.#"), ==, "0");
    }
}

static void
test_unqualified_model_is_not_asked (void)
{
  static const RvQualification standings[] = { RV_QUALIFICATION_UNEXAMINED, RV_QUALIFICATION_FAILED,
                                               RV_QUALIFICATION_OVERTURNED };

  for (gsize i = 0; i < G_N_ELEMENTS (standings); i++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();
      g_autoptr (RvModel) model = rv_models_get (NULL, NULL);

      model->marks[RV_DUTY_WITNESS].qualification = standings[i];
      g_assert_true (rv_models_update (model, NULL, NULL));
      rv_sample_import (fixture, WELSH, NULL);
      g_assert_cmpstr (review (fixture, RV_SET ("invoice_date", "2026-03-04")), ==,
                       "waiting_for_person");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.#"), ==, "1");
      rv_assert_contains (rv_fixture_get (fixture, 1, "activity"), "is not qualified as a witness");
    }
}

static void
test_safe_fix_needs_no_reading (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_sample_import (fixture, "Total\t|Cyfanswm\t", "'total': '119.00'|'total': '118.00'");
  g_assert_cmpstr (review (fixture, RV_SET ("total", "119.00")), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.#"), ==, "1");
}

static void
test_swapped_parties_need_no_reading (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_sample_import (fixture, NULL,
                    "'buyer_name': 'Fernwick Bakery'|'buyer_name': 'Hollowmere Tools Ltd'|"
                    "'vendor_name': 'Hollowmere Tools Ltd'|'vendor_name': 'Fernwick Bakery'");
  g_assert_cmpstr (review (fixture, RV_SET ("vendor_name", "Hollowmere Tools Ltd") ", " RV_SET (
                                        "buyer_name", "Fernwick Bakery")),
                   ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.#"), ==, "1");
}

static void
test_bears_out_no_brand_over_its_firm (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_fixture_import_lines (
      fixture,
      "Handy Corner\nKenari Hardware Sdn Bhd\n12 Jalan Kenari, 47100 Puchong\n"
      "24/06/2026 16:37\nHammer\t8.35\nTotal\tRM 8.35\nCash\t10.00\nChange\t1.65",
      "{'class': 'receipt', 'fields': {'vendor_name': 'Handy Corner', "
      "'invoice_date': '2026-06-24', 'currency': 'MYR', 'total': '8.35'}}");
  read_as (fixture->server, "'vendor_name': 'Handy Corner'");
  g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.runner"), ==, "blind_reading");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.#"), ==, "1");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.0.id"), ==, "vendor_name.unsupported");
}

/* The extraction misread the delivery date, and took it for the invoice's. */
static void
test_fix_that_only_resembles_is_read (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_sample_import (fixture, "Invoice date|Dyddiad|Delivery date|Danfonwyd",
                    "2026-03-04|2026-02-21");
  read_as (fixture->server, "'invoice_date': '4 March 2026'");
  g_assert_cmpstr (review (fixture, RV_SET ("invoice_date", "2026-02-27")), ==,
                   "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.runner"), ==, "blind_reading");
}

static void
test_name_in_a_new_class (void)
{
  static const char *const cases[][4] = {
    /* the extraction, the witness's id if it is not the agent, the agent's change, the state */
    { "Ines Okonjo", NULL, NULL, "exported" },
    { "Tobias Wren", NULL, NULL, "waiting_for_person" },
    { "", NULL, RV_SET ("holder", "Ines Okonjo"), "waiting_for_person" },
    { "", "First-3B:latest", RV_SET ("holder", "Ines Okonjo"), "waiting_for_person" },
    { "", "First-3B-Q4_K_M.gguf", RV_SET ("holder", "Ines Okonjo"), "waiting_for_person" },
    { "", "first:3b-fp16", RV_SET ("holder", "Ines Okonjo"), "waiting_for_person" },
    { "", "first-3b-2026-01-15", RV_SET ("holder", "Ines Okonjo"), "waiting_for_person" },
    { "", "second-8b", RV_SET ("holder", "Ines Okonjo"), "exported" },
    { "", "second-8b", RV_SET ("holder", "Tobias Wren"), "waiting_for_person" },
    { "Maud Ferrier", "second-8b", RV_SET ("holder", "Ines Okonjo"), "exported" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();
      g_autoptr (RvScriptServer) witness =
          cases[i][1] != NULL ? add_witness (fixture, cases[i][1]) : NULL;
      g_autofree char *extraction =
          g_strdup_printf ("{'class': 'permit', 'fields': {'holder': '%s'}}", cases[i][0]);

      g_test_message ("Case %" G_GSIZE_FORMAT, i);
      rv_fixture_set (fixture, "classes.permit", PERMIT_CLASS);
      rv_fixture_import_lines (fixture, PERMIT, extraction);
      read_as (witness != NULL ? witness : fixture->server, "'holder': 'Ines Okonjo'");
      g_assert_cmpstr (review (fixture, cases[i][2]), ==, cases[i][3]);
    }
}

static void
test_wrong_or_missing_vendor_needs_a_second_model (void)
{
  static const char *const vendors[] = { "Hollowmere Tools Ltd|",
                                         "Hollowmere Tools Ltd|Brackish Supplies" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (vendors); i++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();
      g_autoptr (RvScriptServer) witness = i % 2 ? add_witness (fixture, "second-8b") : NULL;

      g_test_message ("Case %" G_GSIZE_FORMAT, i);
      rv_sample_import (
          fixture,
          "Hollowmere Tools Ltd\n||Payable in|With thanks from Hollowmere Tools for your order.\nPayable in",
          vendors[i / 2]);
      read_as (witness != NULL ? witness : fixture->server, "'vendor_name': 'Hollowmere Tools'");
      g_assert_cmpstr (review (fixture, RV_SET ("vendor_name", "Hollowmere Tools")), ==,
                       witness != NULL ? "exported" : "waiting_for_person");
    }
}

static void
test_unknown_headings (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_sample_import (
      fixture,
      WELSH
      "|Description\tQty\tUnit price\tAmount|Disgrifiad\tNifer\tPris\tSwm|Net total|Isgyfanswm|Total\t|Cyfanswm\t",
      "'amount': '20.00'|'amount': '28.00'");
  read_as (fixture->server, WELSH_ANSWERS);
  g_assert_cmpstr (review (fixture, RV_SET ("line_items[2].amount", "20.00")), ==, "exported");
}

static void
test_does_not_bear_out_its_own_extraction (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_fixture_set (fixture, "rules", "{}");
  rv_fixture_set (fixture, "classes", "{'permit': " PERMIT_CLASS "}");
  rv_fixture_import_lines (fixture, PERMIT, NULL);
  rv_script_server_add_calls (
      fixture->server, "[" RV_CALL ("submit_fields", "'values': {'holder': 'Ines Okonjo'}") "]");
  g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "holder.value"), ==, "Ines Okonjo");
  rv_assert_lacks (rv_fixture_get (fixture, 1, "runs"), "blind_reading");
}

static void
test_bears_out_what_extract_guessed (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_fixture_set (fixture, "steps.extract.runner", "'labels'");
  rv_fixture_import_lines (
      fixture,
      "Hollowmere Tools Ltd\nwww.hollowmere-tools.example\nBill to: Fernwick Bakery\n\n"
      "Invoice number\tHT-1042\nDyddiad\t4 March 2026\nDanfonwyd\t27 February 2026\n\n"
      "Description\tQty\tUnit price\tAmount\nSteel whisk\t20\t5.00\t100.00\n\n"
      "\t\tNet total\t100.00\n\t\tVAT 19%\t19.00\n\t\tTotal\t119.00 EUR",
      NULL);
  read_as (fixture->server, WELSH_ANSWERS);
  g_assert_cmpstr (review (fixture, NULL), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.witnesses.0.kind"), ==,
                   "blind_reading");
}

static void
import_scan (RvFixture *fixture)
{
  g_autofree char *lines = rv_sample_write_lines (WELSH);
  g_autofree char *extraction = rv_sample_write_extraction (NULL);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);

  rv_fixture_import (fixture, rv_test_scan_to_pdf (pdf, 200, 0, 0), extraction);
}

static void
test_scan (void)
{
  for (int reads_images = FALSE; reads_images <= TRUE; reads_images++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();
      const char *request;

      qualify (NULL, "first-3b", reads_images);
      import_scan (fixture);
      read_as (fixture->server, WELSH_ANSWERS);
      g_assert_cmpstr (review (fixture, NULL), ==, "exported");

      /* A model that reads images must not see what OCR has read. */
      request = rv_script_server_get_body (fixture->server, 0);
      g_assert_cmpint (strstr (request, "image/png") != NULL, ==, reads_images);
      g_assert_cmpint (strstr (request, "HT-1042") == NULL, ==, reads_images);
    }
}

static void
test_pause_and_useless_answer (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_sample_import (fixture, WELSH, NULL);
  rv_script_server_add_raw (fixture->server, 429, "Retry-After: 600", "{}");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "paused");

  rv_script_server_add_text (fixture->server, "I would rather not.");
  g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.#"), ==, "2");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.1.ending"), ==, "decided");
}

static void
test_refusing_witness_stops_nothing (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();
  g_autoptr (RvScriptServer) witness = add_witness (fixture, "second-8b");

  rv_sample_import (fixture, WELSH, NULL);
  rv_script_server_add_raw (witness, 401, NULL, "{}");
  g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "failed");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.1.ending"), ==, "decided");
}

static void
test_people_overturn_the_witness (void)
{
  for (int changes = FALSE; changes <= TRUE; changes++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();
      g_autoptr (RvModel) model = NULL;

      for (int i = 0; i < 4; i++)
        rv_models_note_judgement ("script", RV_DUTY_WITNESS, TRUE);
      rv_fixture_set (fixture, "steps.human.after_agent", "'everything'");
      rv_sample_import (fixture, WELSH, WRONG_DATE);
      read_as (fixture->server, "'invoice_number': 'HT-1042', 'invoice_date': '27 February 2026'");
      g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
      g_assert_null (rv_fixture_change (fixture, 1,
                                        (RvChange){ changes ? RV_CHANGE_SET : RV_CHANGE_CONFIRM, 1,
                                                    "invoice_date", "2026-03-04" }));
      g_assert_null (rv_fixture_decide (fixture, 1, "accept"));

      model = rv_models_get ("script", NULL);
      g_assert_cmpint (rv_model_is_qualified (model, RV_DUTY_WITNESS), ==, !changes);
      g_assert_cmpint (strstr (rv_fixture_get (fixture, 1, "activity"), "no longer qualified") !=
                           NULL,
                       ==, changes);
    }
}

static void
test_remarks_tell_names_apart (void)
{
  static const char *const cases[][2] = { { "Ines Okonjo Ltd", "exported" },
                                          { "Ines Okonjo Ltd (North)", "exported" },
                                          { "Ines Okonjo Ltd (South)", "waiting_for_person" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();
      g_autofree char *extraction =
          g_strdup_printf ("{'class': 'permit', 'fields': {'holder': '%s'}}", cases[i][0]);

      rv_fixture_set (fixture, "classes.permit", PERMIT_CLASS);
      rv_fixture_import_lines (fixture,
                               "Parking permit\n\nGranted to Ines Okonjo Ltd (North)\n"
                               "at the request of Ines Okonjo Ltd (South)",
                               extraction);
      read_as (fixture->server, "'holder': 'Ines Okonjo Ltd (North)'");
      g_assert_cmpstr (review (fixture, NULL), ==, cases[i][1]);
    }
}

static void
test_what_was_read_cannot_be_cleared (void)
{
  for (int is_read = FALSE; is_read <= TRUE; is_read++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();

      rv_sample_import (fixture, "Due date|Talu erbyn", "2026-04-03|2027-11-19");
      read_as (fixture->server, is_read ? "'due_date': '3 April 2026'" : "'due_date': ''");
      g_assert_cmpstr (
          review (fixture, RV_CALL ("clear_field", "'field': 'due_date', 'reason': 'Not there.'")),
          ==, is_read ? "waiting_for_person" : "exported");
    }
}

static void
test_bears_out_no_deposit (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_sample_import (fixture, "Payable in|Blaendal i'w dalu\t35.00\nPayable in",
                    "'net_total'|'prepaid_total': '35.00', 'net_total'");
  read_as (fixture->server, "'prepaid_total': '35.00'");
  g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.runner"), ==, "blind_reading");
}

/* The first model sets a total, and the second step has that model as its witness. */
static void
test_does_not_bear_out_what_it_set_at_another_step (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();
  g_autoptr (RvScriptServer) second = rv_test_add_model ("second");

  rv_fixture_set (fixture, "classes.permit",
                  "{'title': 'Permit', 'fields': {'fee': {'type': 'amount', 'title': 'Fee', "
                  "'required': true, 'critical': true}}}");
  rv_fixture_set (fixture, "steps.again",
                  "{'type': 'agent', 'title': 'Check', 'model': 'second', 'auditor': {'enabled': "
                  "false}, 'blind_reading': {'model': 'script'}, 'exits': {'approved': 'human', "
                  "'rejected': 'human'}}");
  rv_fixture_set (fixture, "steps.agent.title", "'Check'");
  rv_fixture_set (fixture, "steps.agent.blind_reading.enabled", "false");
  rv_fixture_set (fixture, "steps.agent.exits.rejected", "'again'");
  rv_fixture_import_lines (fixture, "Parking permit\n\nTal\t40.00\nDirwy\t75.00",
                           "{'class': 'permit', 'fields': {}}");

  rv_script_server_add_calls (fixture->server, "[" RV_SET ("fee", "75.00") ", " REJECT "]");
  read_as (fixture->server, "'fee': '75.00'");
  rv_script_server_add_calls (second, "[" ACCEPT "]");
  rv_script_server_add_calls (second, "[" REJECT "]");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.1.action"), ==, "reject");
}

static void
test_does_not_bear_out_what_it_extracted_before_a_pause (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();
  g_autoptr (RvScriptServer) other = rv_test_add_model ("other");

  rv_fixture_set (fixture, "rules", "{}");
  rv_fixture_set (fixture, "classes", "{'permit': " PERMIT_CLASS "}");
  rv_fixture_set (fixture, "classes.permit.tables.cars", "{'columns': {'plate': {}}}");
  rv_fixture_set (fixture, "steps.agent.model", "'script'");
  rv_fixture_import_lines (fixture, PERMIT "\n\nPlate\tFee\nKX 41\t40.00\nKX 42\t75.00", NULL);
  rv_script_server_add_calls (
      fixture->server, "[" RV_CALL ("submit_fields", "'values': {'holder': 'Ines Okonjo'}") "]");
  rv_script_server_add_raw (fixture->server, 429, "Retry-After: 600", "{}");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "paused");

  g_assert_true (rv_models_set_default ("other", NULL));
  rv_script_server_add_calls (other, "[" RV_CALL ("submit_rows", "'rows': []") "]");
  review (fixture, NULL);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "holder.value"), ==, "Ines Okonjo");
  rv_assert_lacks (rv_fixture_get (fixture, 1, "runs"), "blind_reading");
}

static void
test_absent_witness_holds_up_no_other_document (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();
  g_autoptr (RvScriptServer) witness = add_witness (fixture, "second-8b");
  g_autoptr (RvModel) agent = rv_models_get ("script", NULL);

  agent->max_runs = 1;
  g_assert_true (rv_models_update (agent, NULL, NULL));
  rv_sample_import (fixture, WELSH, NULL);
  rv_sample_import (fixture, "HT-1042|HT-2077", "HT-1042|HT-2077|119.00|118.00");
  rv_script_server_add_raw (witness, 429, "Retry-After: 600", "{}");
  g_assert_cmpstr (review (fixture, RV_SET ("total", "119.00")), ==, "paused");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");
}

static void
test_people_overturn_what_the_witness_proved (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();
  g_autoptr (RvScriptServer) witness = add_witness (fixture, "second-8b");

  for (int i = 0; i < 4; i++)
    rv_models_note_judgement ("witness", RV_DUTY_WITNESS, TRUE);
  rv_fixture_set (fixture, "steps.human.after_agent", "'everything'");
  rv_fixture_set (fixture, "classes.permit", PERMIT_CLASS);
  rv_fixture_import_lines (fixture, PERMIT, "{'class': 'permit', 'fields': {}}");
  read_as (witness, "'holder': 'Tobias Wren'");
  review (fixture, RV_SET ("holder", "Tobias Wren"));
  g_assert_null (
      rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_SET, 1, "holder", "Ines Okonjo" }));
  g_assert_null (rv_fixture_decide (fixture, 1, "accept"));
  rv_assert_contains (rv_fixture_get (fixture, 1, "activity"), "no longer qualified");
}

/* The model repeats what the extraction has wrong, or what only a person can vouch for. */
static void
test_agreeing_lifts_no_other_doubt (void)
{
  static const char *const cases[][4] = {
    /* the pages, the extraction, the answer, the issue that stays */
    { "Invoice date\t4 March 2026|Dyddiad\t04/03/2026|3 April 2026|03/05/2026|"
      "27 February 2026|02/03/2026|IBAN DE89 3704 0044 0532 0130 00|",
      NO_DUE_DATE "|2026-03-04|2026-04-03|'iban': 'DE89370400440532013000', |",
      "'invoice_date': '2026-04-03'", "invoice_date.ambiguous" },
    { "Invoice date|Dyddiad", WRONG_DATE, "'invoice_date': '27 February 2026'",
      "invoice_date.misplaced" },
    { "Invoice number|Rhif anfoneb", "HT-1042|1042", "'invoice_number': '1042'",
      "invoice_number.not_shown" },
    { SUMS "|Cyfanswm\t-119.00", ONLY_TOTAL ("119.00"), "'total': '119.00'", "total.not_shown" },
    { SUMS "|Total\t100.00\n\t\tTotal\t119.00", ONLY_TOTAL ("100.00"), "'total': '100.00'",
      "total.unsupported" },
    { SUMS "|Isgyfanswm\t100.00\n\t\tTAW\t19.00\n\t\tCyfanswm\t119.00", ONLY_TOTAL ("100.00"),
      "'total': '100.00'", "total.unsupported" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();

      rv_sample_import (fixture, cases[i][0], cases[i][1]);
      read_as (fixture->server, cases[i][2]);
      g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "read");
      g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, cases[i][3]);
    }
}

static void
test_bears_out_the_last_of_unlabelled_sums (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_sample_import (fixture, SUMS "|Isgyfanswm\t100.00\n\t\tTAW\t19.00\n\t\tCyfanswm\t119.00",
                    ONLY_TOTAL ("119.00"));
  read_as (fixture->server, "'total': '119.00'");
  g_assert_cmpstr (review (fixture, NULL), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.witnesses.0.kind"), ==,
                   "blind_reading");
}

static void
test_counts_toward_the_budget_and_is_not_repeated (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_fixture_set (fixture, "budget.tokens", "1");
  rv_sample_import (fixture, WELSH, NULL);
  read_as (fixture->server, WELSH_ANSWERS);
  g_assert_cmpstr (review (fixture, NULL), ==, "paused");

  rv_fixture_set (fixture, "budget.tokens", "null");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 2);
}

static void
test_late_answer_does_not_touch_what_a_person_took_over (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();
  RvScheduler *scheduler = rv_scheduler_new (rv_project_get_dir (fixture->project));
  g_autoptr (RvReview) opened = NULL;

  rv_sample_import (fixture, WELSH, NULL);
  read_as (fixture->server, WELSH_ANSWERS);
  rv_script_server_hold_last (fixture->server, RV_SCRIPT_HOLD_START);
  rv_scheduler_wake (scheduler);
  while (rv_fixture_get (fixture, 1, "runs.0.runner") == NULL)
    g_main_context_iteration (NULL, TRUE);
  rv_script_server_wait_for_requests (fixture->server, 1);

  opened = rv_review_open (fixture->project, 1, NULL);
  g_assert_true (rv_workflow_take_over (opened, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, NULL));
  rv_script_server_release (fixture->server);
  while (g_str_equal (rv_fixture_get (fixture, 1, "usage.#"), "0"))
    g_main_context_iteration (NULL, TRUE);
  rv_test_stop_scheduler (scheduler);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.#"), ==, "1");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "taken_over");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.witnesses.#"), ==, "0");
}

static void
test_part_of_a_name_or_number_is_not_borne_out (void)
{
  static const char *const cases[][3] = {
    /* the field, what the page has, and what both the extraction and the model give */
    { "holder", "to Ines Okonjo", "Okonjo" },
    { "holder", "to Ines Okonjo Bright", "Ines Okonjo" },
    { "permit_number", "to P 1042 77", "P 1042" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_qualified ();
      g_autofree char *klass =
          g_strdup_printf ("{'fields': {'%s': {'type': 'text'}}}", cases[i][0]);
      g_autofree char *lines = g_strconcat ("Granted by the council\n", cases[i][1], NULL);
      g_autofree char *answer = g_strdup_printf ("'%s': '%s'", cases[i][0], cases[i][2]);
      g_autofree char *extraction = g_strdup_printf ("{'class': 'permit', 'fields': {%s}}", answer);

      rv_fixture_set (fixture, "classes.permit", klass);
      rv_fixture_import_lines (fixture, lines, extraction);
      read_as (fixture->server, answer);
      g_assert_cmpstr (review (fixture, NULL), ==, "waiting_for_person");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "read");
    }
}

static void
test_label_is_no_answer (void)
{
  g_autoptr (RvFixture) fixture = open_qualified ();

  rv_fixture_set (fixture, "classes.permit", PERMIT_CLASS);
  rv_fixture_import_lines (fixture, "Write to Marlow Vale Council Holder\tInes Okonjo",
                           "{'class': 'permit', 'fields': {'holder': 'Ines Okonjo'}}");
  read_as (fixture->server, "'holder': 'Marlow Vale Council Holder'");
  review (fixture, NULL);

  rv_assert_contains (rv_script_server_get_body (fixture->server, 0), "> Holder | Ines Okonjo");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "holder.witnesses.#"), ==, "0");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/blind-reading/bears-out-unknown-labels", test_bears_out_unknown_labels);
  g_test_add_func ("/blind-reading/request-is-the-same-for-any-extraction",
                   test_request_is_the_same_for_any_extraction);
  g_test_add_func ("/blind-reading/long-document-is-excerpted", test_long_document_is_excerpted);
  g_test_add_func ("/blind-reading/difference-goes-to-a-person-with-the-answer-first",
                   test_difference_goes_to_a_person_with_the_answer_first);
  g_test_add_func ("/blind-reading/reading-alone-replaces-no-shown-value",
                   test_reading_alone_replaces_no_shown_value);
  g_test_add_func ("/blind-reading/answer-must-be-shown", test_answer_must_be_shown);
  g_test_add_func ("/blind-reading/unqualified-model-is-not-asked",
                   test_unqualified_model_is_not_asked);
  g_test_add_func ("/blind-reading/safe-fix-needs-no-reading", test_safe_fix_needs_no_reading);
  g_test_add_func ("/blind-reading/swapped-parties-need-no-reading",
                   test_swapped_parties_need_no_reading);
  g_test_add_func ("/blind-reading/bears-out-no-brand-over-its-firm",
                   test_bears_out_no_brand_over_its_firm);
  g_test_add_func ("/blind-reading/fix-that-only-resembles-is-read",
                   test_fix_that_only_resembles_is_read);
  g_test_add_func ("/blind-reading/name-in-a-new-class", test_name_in_a_new_class);
  g_test_add_func ("/blind-reading/wrong-or-missing-vendor-needs-a-second-model",
                   test_wrong_or_missing_vendor_needs_a_second_model);
  g_test_add_func ("/blind-reading/unknown-headings", test_unknown_headings);
  g_test_add_func ("/blind-reading/does-not-bear-out-its-own-extraction",
                   test_does_not_bear_out_its_own_extraction);
  g_test_add_func ("/blind-reading/bears-out-what-extract-guessed",
                   test_bears_out_what_extract_guessed);
  g_test_add_func ("/blind-reading/scan", test_scan);
  g_test_add_func ("/blind-reading/pause-and-useless-answer", test_pause_and_useless_answer);
  g_test_add_func ("/blind-reading/refusing-witness-stops-nothing",
                   test_refusing_witness_stops_nothing);
  g_test_add_func ("/blind-reading/people-overturn-the-witness", test_people_overturn_the_witness);
  g_test_add_func ("/blind-reading/remarks-tell-names-apart", test_remarks_tell_names_apart);
  g_test_add_func ("/blind-reading/what-was-read-cannot-be-cleared",
                   test_what_was_read_cannot_be_cleared);
  g_test_add_func ("/blind-reading/bears-out-no-deposit", test_bears_out_no_deposit);
  g_test_add_func ("/blind-reading/does-not-bear-out-what-it-set-at-another-step",
                   test_does_not_bear_out_what_it_set_at_another_step);
  g_test_add_func ("/blind-reading/does-not-bear-out-what-it-extracted-before-a-pause",
                   test_does_not_bear_out_what_it_extracted_before_a_pause);
  g_test_add_func ("/blind-reading/absent-witness-holds-up-no-other-document",
                   test_absent_witness_holds_up_no_other_document);
  g_test_add_func ("/blind-reading/people-overturn-what-the-witness-proved",
                   test_people_overturn_what_the_witness_proved);
  g_test_add_func ("/blind-reading/agreeing-lifts-no-other-doubt",
                   test_agreeing_lifts_no_other_doubt);
  g_test_add_func ("/blind-reading/bears-out-the-last-of-unlabelled-sums",
                   test_bears_out_the_last_of_unlabelled_sums);
  g_test_add_func ("/blind-reading/counts-toward-the-budget-and-is-not-repeated",
                   test_counts_toward_the_budget_and_is_not_repeated);
  g_test_add_func ("/blind-reading/late-answer-does-not-touch-what-a-person-took-over",
                   test_late_answer_does_not_touch_what_a_person_took_over);
  g_test_add_func ("/blind-reading/part-of-a-name-or-number-is-not-borne-out",
                   test_part_of_a_name_or_number_is_not_borne_out);
  g_test_add_func ("/blind-reading/label-is-no-answer", test_label_is_no_answer);
  return g_test_run ();
}
