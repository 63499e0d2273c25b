/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "evidence/rv-witnesses.h"
#include "store/rv-company-offer.h"
#include "support/rv-sample.h"

#define OURS "{'names': ['Fernwick Bakery Ltd']}"

extern const RvWitness rv_company_witness;

/* What the witness says of @value as @field of the sample, with the page so edited. */
static RvStance
ask (const char *company, const char *page_edits, const char *field, const char *value)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvReview) review = NULL;
  RvHypothesis hypothesis;
  RvTestimony testimony;
  RvSlot slot;

  rv_fixture_set (fixture, "company", company);
  rv_sample_import (fixture, page_edits, NULL);
  rv_fixture_advance (fixture);
  review = rv_review_open (fixture->project, 1, NULL);
  g_assert_true (rv_review_read_pages (review, NULL));
  g_assert_true (rv_document_find_slot (rv_review_get_transaction (review)->documents->pdata[0],
                                        field, &slot, NULL));

  hypothesis = rv_hypothesis_make (rv_review_get_assessor (review), &slot, value);
  testimony = rv_company_witness.testify (&hypothesis);
  g_clear_pointer (&testimony.message, rv_message_unref);
  return testimony.stance;
}

static void
test_shown_buyer_that_is_ours_is_borne_out (void)
{
  g_assert_cmpint (ask (OURS, NULL, "buyer_name", "Fernwick Bakery"), ==, RV_STANCE_FOR);
  g_assert_cmpint (ask (OURS, NULL, "buyer_name", "Hollowmere Tools Ltd"), ==, RV_STANCE_NONE);
  g_assert_cmpint (ask (OURS, "Fernwick|Ashgrove", "buyer_name", "Fernwick Bakery"), ==,
                   RV_STANCE_NONE);
  g_assert_cmpint (ask (OURS, "Bakery|Bakery Supplies", "buyer_name", "Fernwick Bakery Supplies"),
                   ==, RV_STANCE_NONE);
}

static void
test_neither_of_two_own_companies_is_borne_out (void)
{
  g_assert_cmpint (ask ("{'names': ['Fernwick Bakery', 'Ashgrove Mill']}",
                        "Payable|Ashgrove Mill\nPayable", "buyer_name", "Ashgrove Mill"),
                   ==, RV_STANCE_NONE);
}

static void
test_sister_company_may_be_the_vendor (void)
{
  const char *page = "Bakery|Bakery Ltd|Hollowmere Tools Ltd|Fernwick Bakery GmbH";

  g_assert_cmpint (ask (OURS, page, "vendor_name", "Fernwick Bakery GmbH"), ==, RV_STANCE_NONE);
  g_assert_cmpint (ask (OURS, page, "buyer_name", "Fernwick Bakery GmbH"), ==, RV_STANCE_NONE);
  g_assert_cmpint (ask (OURS, page, "vendor_name", "Fernwick Bakery Ltd"), ==, RV_STANCE_AGAINST);
}

static void
test_our_tax_id_and_account_are_not_the_vendors (void)
{
  const char *page = "Payable|VAT ID DE 811 907 980\nPayable";

  g_assert_cmpint (ask ("{'tax_ids': ['811 907 980']}", page, "vendor_vat_id", "DE811907980"), ==,
                   RV_STANCE_AGAINST);
  g_assert_cmpint (ask ("{'tax_ids': ['11907980', '']}", page, "vendor_vat_id", "DE811907980"), ==,
                   RV_STANCE_NONE);
  g_assert_cmpint (
      ask ("{'accounts': ['de89 3704 0044 0532 0130 00']}", NULL, "iban", "DE89370400440532013000"),
      ==, RV_STANCE_AGAINST);
  g_assert_cmpint (ask ("{'accounts': ['532013000']}", NULL, "iban", "DE89370400440532013000"), ==,
                   RV_STANCE_AGAINST);
  g_assert_cmpint (ask ("{'accounts': ['3000']}", NULL, "iban", "DE89370400440532013000"), ==,
                   RV_STANCE_NONE);
}

static void
test_invoice_in_our_name_is_not_exported (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_set (fixture, "company.names", "['Hollowmere Tools']");
  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
}

static void
test_self_billed_invoice_leaves_the_parties_to_a_person (void)
{
  const char *page = "Invoice number|Self-billing invoice\n\nInvoice number";
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "company.names", "['Hollowmere Tools']");
  rv_sample_import (fixture, page, NULL);
  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.0.person_only"), ==, "true");
  g_assert_cmpint (ask (OURS, page, "buyer_name", "Fernwick Bakery"), ==, RV_STANCE_NONE);
}

static void
export_from (RvFixture *fixture, const char *vendor, int number)
{
  g_autofree char *edits = g_strdup_printf ("Hollowmere|%s|HT-1042|HT-%d", vendor, number);
  gint64 id = rv_sample_import (fixture, edits, edits);

  rv_fixture_run (fixture);
  g_assert_null (rv_fixture_decide (fixture, id, "accept"));
}

static RvFixture *
open_with_two_vendors (void)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_fixture_set (fixture, "steps.human.review_when", "'always'");
  export_from (fixture, "Alder", 1100);
  export_from (fixture, "Alder", 1200);
  export_from (fixture, "Birch", 1300);
  return fixture;
}

static void
test_buyer_of_three_vendors_is_offered (void)
{
  g_autoptr (RvFixture) fixture = open_with_two_vendors ();
  g_autofree char *name = NULL;

  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_run (fixture);
  g_assert_null (rv_company_offer_find (fixture->project));

  export_from (fixture, "Cedar", 1400);
  name = rv_company_offer_find (fixture->project);
  g_assert_cmpstr (name, ==, "Fernwick Bakery");

  g_assert_true (rv_project_set_draft (fixture->project, "company.names", "[\"Other\"]", NULL));
  g_assert_null (rv_company_offer_find (fixture->project));
}

static void
test_accepting_publishes_only_the_name (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvConfig) published = NULL;
  g_autoptr (RvConfig) draft = NULL;

  g_assert_true (rv_project_set_draft (fixture->project, "local_models_only", "true", NULL));
  g_assert_true (rv_company_offer_accept (fixture->project, "Fernwick Bakery", NULL));

  published = rv_project_get_config (fixture->project, 0, NULL);
  draft = rv_project_get_draft (fixture->project, NULL);
  g_assert_cmpstr (published->company.names[0], ==, "Fernwick Bakery");
  g_assert_cmpstr (draft->company.names[0], ==, "Fernwick Bakery");
  g_assert_false (rv_json_boolean (published->settings, "local_models_only", TRUE));
  g_assert_true (rv_json_boolean (draft->settings, "local_models_only", FALSE));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/company/shown-buyer-that-is-ours-is-borne-out",
                   test_shown_buyer_that_is_ours_is_borne_out);
  g_test_add_func ("/company/neither-of-two-own-companies-is-borne-out",
                   test_neither_of_two_own_companies_is_borne_out);
  g_test_add_func ("/company/sister-company-may-be-the-vendor",
                   test_sister_company_may_be_the_vendor);
  g_test_add_func ("/company/our-tax-id-and-account-are-not-the-vendors",
                   test_our_tax_id_and_account_are_not_the_vendors);
  g_test_add_func ("/company/invoice-in-our-name-is-not-exported",
                   test_invoice_in_our_name_is_not_exported);
  g_test_add_func ("/company/self-billed-invoice-leaves-the-parties-to-a-person",
                   test_self_billed_invoice_leaves_the_parties_to_a_person);
  g_test_add_func ("/company/buyer-of-three-vendors-is-offered",
                   test_buyer_of_three_vendors_is_offered);
  g_test_add_func ("/company/accepting-publishes-only-the-name",
                   test_accepting_publishes_only_the_name);
  return g_test_run ();
}
