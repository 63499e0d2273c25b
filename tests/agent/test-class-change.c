/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "core/rv-template.h"
#include "support/rv-sample.h"

#define MEMO "{'title': 'Memo', 'fields': {'subject': {'title': 'Subject'}}}"
#define DELIVERY_NOTE                                                                              \
  "{'title': 'Delivery note', 'fields': {'note': {'title': 'Note number', 'required': true}, "     \
  "'carrier': {'title': 'Carrier'}}}"
#define DELIVERED "Delivery note\n\nNote number\tDN-77\nCarrier\tSwiftly Freight\n"
#define WRONG_SUM "119.00|130.00"
#define UNPROVEN "class.unproven_class"

static RvFixture *
open_with_classes (void)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "classes.memo", MEMO);
  rv_fixture_set (fixture, "classes.delivery_note", DELIVERY_NOTE);
  return fixture;
}

static RvFixture *
open_wrong_invoice (const char *page_edits)
{
  RvFixture *fixture = open_with_classes ();

  rv_fixture_set (fixture, "steps.agent.trust_unproven", "true");
  rv_fixture_set (fixture, "steps.agent.accept_policy", "'nothing'");
  rv_sample_import (fixture, page_edits, WRONG_SUM);
  rv_fixture_advance (fixture);
  return fixture;
}

static const char *
change_class (RvFixture *fixture, const char *name)
{
  g_autofree char *arguments =
      g_strdup_printf ("{'class': '%s', 'reason': 'See its title.'}", name);

  return rv_fixture_call (fixture, 1, "change_class", arguments);
}

static const char *
decide (RvFixture *fixture, const char *action)
{
  g_autofree char *arguments =
      g_strdup_printf ("{'action': '%s', 'comment': 'I looked at its class.'}", action);

  return rv_fixture_call (fixture, 1, "decide", arguments);
}

static void
test_the_pages_prove_it (void)
{
  g_autoptr (RvFixture) fixture = open_with_classes ();

  rv_fixture_import_lines (fixture, DELIVERED, "{'class': 'invoice', 'fields': {}}");
  rv_fixture_advance (fixture);

  rv_assert_contains (change_class (fixture, "delivery_note"), "The page proves it");
  rv_fixture_call (fixture, 1, "set_field",
                   "{'field': 'note', 'value': 'DN-77', 'reason': 'Printed.'}");
  g_assert_cmpstr (decide (fixture, "accept"), ==, RV_TOOLS_DECIDED);
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.class"), ==, "delivery_note");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.findings.0.changes.0.new"), ==,
                   "Delivery note");
}

static void
test_a_receipt_is_told_by_its_signs (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_import_lines (
      fixture,
      "Corner Cafe\nReceipt\n04/03/2026 12:41\nCashier: Ann\nTable 4\nCoffee\t3.00\nCake\t4.00\nTotal\t7.00\nCash\t10.00\nChange\t3.00\n",
      "{'class': 'invoice', 'fields': {'total': '7.00'}}");
  rv_fixture_advance (fixture);

  rv_assert_contains (change_class (fixture, "receipt"), "The page proves it");
}

static void
test_no_rule_is_escaped (void)
{
  static const char *const cases[][2] = {
    { WRONG_SUM, "memo" },
    { WRONG_SUM, "receipt" },
    /* It has all the labels of the other class, but also a total. */
    { WRONG_SUM
      "|Invoice number|Note number|Invoice date|Dispatch|Due date|Carrier|Bill to|Delivery note\nBill to",
      "delivery_note" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_wrong_invoice (cases[i][0]);

      rv_assert_contains (change_class (fixture, cases[i][1]), "It is not proven");
      rv_assert_contains (rv_fixture_get_issues (fixture, 1), UNPROVEN);
      rv_assert_contains (decide (fixture, "accept"), "Refused");
    }
}

static void
test_unknown_labels_prove_no_class (void)
{
  g_autoptr (RvFixture) fixture = open_with_classes ();

  rv_fixture_import_lines (fixture, "Qzx\t4711\nWvk\t130.00\n",
                           "{'class': 'invoice', 'fields': {}}");
  rv_fixture_advance (fixture);

  rv_assert_contains (change_class (fixture, "memo"), "It is not proven");
}

static void
test_going_back_brings_the_issues_back (void)
{
  g_autoptr (RvFixture) fixture = open_wrong_invoice (WRONG_SUM);
  const char *before = rv_fixture_get_issues (fixture, 1);

  change_class (fixture, "memo");
  rv_assert_contains (change_class (fixture, "delivery_note"), "It is not proven");
  change_class (fixture, "invoice");

  rv_assert_contains (before, "net_plus_tax");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, before);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "130.00");
}

static void
test_what_needs_a_person_outlasts_it (void)
{
  g_autoptr (RvFixture) fixture = open_with_classes ();

  rv_fixture_set (
      fixture, "rules.hold",
      "{'class': 'invoice', 'expression': '1 == 2', 'message': 'Hold.', 'person_only': true}");
  rv_fixture_import_lines (fixture, DELIVERED, "{'class': 'invoice', 'fields': {}}");
  rv_fixture_advance (fixture);

  rv_assert_contains (change_class (fixture, "delivery_note"), "The page proves it");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "hold");
}

static void
test_a_person_settles_an_unproven_one (void)
{
  g_autoptr (RvFixture) fixture = open_wrong_invoice (WRONG_SUM);

  change_class (fixture, "memo");
  decide (fixture, "reject");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, UNPROVEN);

  g_assert_null (
      rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_CLASS, 1, .text = "receipt" }));
  rv_assert_lacks (rv_fixture_get_issues (fixture, 1), UNPROVEN);
  g_assert_null (rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_UNDO }));
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), UNPROVEN);
}

static void
test_the_tool_names_the_classes (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  g_autoptr (JsonObject) schema =
      rv_tool_describe_input (rv_tools_find (RV_TOOL_ROLE_OUTSIDE_AGENT, "change_class"), config);
  g_autofree char *json = rv_json_print_object (schema, FALSE);

  rv_assert_contains (json, "\"enum\":[\"invoice\",\"receipt\"]");
  g_assert_null (rv_tools_find (RV_TOOL_ROLE_REVIEWER, "change_class"));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/class-change/the-pages-prove-it", test_the_pages_prove_it);
  g_test_add_func ("/class-change/a-receipt-is-told-by-its-signs",
                   test_a_receipt_is_told_by_its_signs);
  g_test_add_func ("/class-change/no-rule-is-escaped", test_no_rule_is_escaped);
  g_test_add_func ("/class-change/unknown-labels-prove-no-class",
                   test_unknown_labels_prove_no_class);
  g_test_add_func ("/class-change/going-back-brings-the-issues-back",
                   test_going_back_brings_the_issues_back);
  g_test_add_func ("/class-change/what-needs-a-person-outlasts-it",
                   test_what_needs_a_person_outlasts_it);
  g_test_add_func ("/class-change/a-person-settles-an-unproven-one",
                   test_a_person_settles_an_unproven_one);
  rv_test_add_func ("/class-change/the-tool-names-the-classes", test_the_tool_names_the_classes);
  return g_test_run ();
}
