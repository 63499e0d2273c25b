/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-sample.h"

#define VENDORS                                                                                    \
  "ID,Name,IBAN,Limit\n"                                                                           \
  "V-7,HOLLOWMERE TOOLS LIMITED,DE89 3704 0044 0532 0130 00,100\n"                                 \
  "V-8,Quillon Paper Ltd,NL91ABNA0417164300,900\n"
#define OTHER_IBAN                                                                                 \
  "DE89 3704 0044 0532 0130 00|NL91 ABNA 0417 1643 00", "DE89370400440532013000|NL91ABNA0417164300"
#define SEARCH(query) "{'catalog': 'vendors', 'query': '" query "'}"
#define SET_ID(id) "{'field': 'vendor_id', 'value': '" id "'}"

static RvFixture *
open_with_vendors (const char *csv)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_add_catalog (fixture, "vendors", csv);
  rv_fixture_add_catalog (fixture, "salaries", "Name,Pay\nHollowmere,1\n");
  rv_fixture_set (fixture, "steps.agent.catalogs", "['vendors']");
  rv_fixture_set (
      fixture, "classes.invoice.fields.vendor_id",
      "{'catalog': {'name': 'vendors', 'column': 'id', 'key_column': 'name', 'key_field': 'vendor_name'}}");
  return fixture;
}

static void
test_template_matches_vendors_and_their_accounts (void)
{
  static const char *const cases[][4] = {
    { VENDORS, NULL, NULL, "" },
    { VENDORS, "Hollowmere|Marlpit", "Hollowmere|Marlpit", "listed_vendor" },
    { VENDORS, OTHER_IBAN, "listed_iban" },
    { VENDORS "V-9,HOLLOWMERE TOOLS LIMITED,NL91ABNA0417164300,1\n", OTHER_IBAN, "" },
    { "Name,Town\nHollowmere Tools Ltd,Leeds\n", OTHER_IBAN, "" },
    { "Ref,Town\nQuillon,Leeds\n", NULL, NULL, "vendors.name.missing_column" },
    { VENDORS, NULL, "'currency'|'vendor_id': 'V-7', 'currency'", "" },
    { VENDORS, NULL, "'currency'|'vendor_id': 'V-8', 'currency'", "vendor_id.not_shown" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_with_vendors (cases[i][0]);

      rv_sample_import (fixture, cases[i][1], cases[i][2]);
      rv_fixture_advance (fixture);
      g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, cases[i][3]);
    }
}

static void
test_a_check_without_its_column_says_so (void)
{
  g_autoptr (RvFixture) fixture = open_with_vendors ("Name,Town\nHollowmere Tools Ltd,Leeds\n");

  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_get (fixture, 1, "unchecked.-1.message"), "no column for “iban”");
}

static void
test_changed_account_needs_a_person (void)
{
  g_autoptr (RvFixture) fixture = open_with_vendors (VENDORS);

  rv_sample_import (fixture, OTHER_IBAN);
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_get (fixture, 1, "issues.0.message"), "the catalog has DE89");

  rv_fixture_call (fixture, 1, "search_catalog", SEARCH ("Hollowmere"));
  rv_assert_contains (rv_fixture_call (fixture, 1, "set_field",
                                       "{'field': 'iban', 'value': 'DE89370400440532013000'}"),
                      "does not show");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "decide", "{'action': 'accept', 'comment': 'Fine.'}"),
      "Only a person");
}

static void
test_rule_reads_a_number_from_a_catalog (void)
{
  g_autoptr (RvFixture) fixture = open_with_vendors (VENDORS);

  rv_fixture_set (fixture, "rules.credit",
                  "{\"class\": \"invoice\", \"expression\": "
                  "\"total <= number(from_catalog('vendors', 'limit', 'name', vendor_name))\"}");
  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "credit");
}

static void
test_value_may_come_from_a_row_that_was_looked_up (void)
{
  g_autoptr (RvFixture) fixture = open_with_vendors (VENDORS);

  rv_fixture_set (fixture, "classes.invoice.fields.vendor_id.required", "true");
  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_advance (fixture);

  rv_assert_contains (rv_fixture_call (fixture, 1, "set_field", SET_ID ("V-7")), "Refused");
  rv_assert_contains (rv_fixture_call (fixture, 1, "search_catalog", SEARCH ("Quillon Paper")),
                      "V-8");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'po_number', 'value': 'V-8'}"),
      "Refused");
  rv_assert_contains (rv_fixture_call (fixture, 1, "set_field", SET_ID ("V-8")),
                      "does not match the document");
  rv_assert_contains (rv_fixture_call (fixture, 1, "set_field",
                                       "{'field': 'vendor_name', 'value': 'Quillon Paper Ltd'}"),
                      "not proven");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "decide", "{'action': 'accept', 'comment': 'Fine.'}"),
      "Refused");

  rv_assert_contains (rv_fixture_call (fixture, 1, "search_catalog", SEARCH ("Holowmere Tools")),
                      "V-7");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field",
                       "{'field': 'vendor_name', 'value': 'HOLLOWMERE TOOLS LIMITED'}"),
      "proves it");
  rv_assert_contains (rv_fixture_call (fixture, 1, "set_field", SET_ID ("V-7")), "proves it");

  /* The detour by another vendor raised what only a person can settle, and that stays. */
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "listed_iban");
}

static void
test_agent_reaches_only_the_steps_catalogs (void)
{
  g_autoptr (RvFixture) fixture = open_with_vendors (VENDORS);
  g_autoptr (RvFixture) plain = rv_sample_open (NULL, "'119.00'|'118.00'");

  rv_sample_import (fixture, NULL, "'119.00'|'118.00'");
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_call (fixture, 1, "get_review", "{}"), "# Catalogs\nvendors\n");
  rv_assert_contains (rv_fixture_call (fixture, 1, "search_catalog",
                                       "{'catalog': 'salaries', 'query': 'Hollowmere'}"),
                      "no such catalog");
  rv_assert_contains (rv_fixture_call (plain, 1, "search_catalog", SEARCH ("x")), "no such tool");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/origins/template-matches-vendors-and-their-accounts",
                   test_template_matches_vendors_and_their_accounts);
  g_test_add_func ("/origins/changed-account-needs-a-person", test_changed_account_needs_a_person);
  g_test_add_func ("/origins/rule-reads-a-number-from-a-catalog",
                   test_rule_reads_a_number_from_a_catalog);
  g_test_add_func ("/origins/value-may-come-from-a-row-that-was-looked-up",
                   test_value_may_come_from_a_row_that_was_looked_up);
  g_test_add_func ("/origins/agent-reaches-only-the-steps-catalogs",
                   test_agent_reaches_only_the_steps_catalogs);
  g_test_add_func ("/origins/a-check-without-its-column-says-so",
                   test_a_check_without_its_column_says_so);
  return g_test_run ();
}
