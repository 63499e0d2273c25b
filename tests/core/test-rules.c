/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-core-fixture.h"

#define INVOICE                                                                                    \
  "vendor_name=Nordlicht GmbH;invoice_number=R-1;invoice_date=2024-02-28;due_date=2024-03-13;"     \
  "iban=DE89370400440532013000;net_total=100.00;tax_total=19.00;total=119.00;"                     \
  "line_items[1].quantity=2;line_items[1].unit_price=15.00;line_items[1].amount=30.00;"            \
  "line_items[2].quantity=3;line_items[2].unit_price=20.00;line_items[2].amount=70.00;"            \
  "line_items[2].description=Paper"

static RvConfig *config;

static RvRule *
new_rule (const char *class_name, const char *expression, const char *message, GError **error)
{
  g_autoptr (JsonObject) settings = json_object_new ();
  RvScope scope = { config->classes, rv_config_find_class (config, class_name),
                    rv_json_object (config->settings, "constants") };

  rv_json_put_string (settings, "expression", expression);
  rv_json_put_string (settings, "message", message);
  return rv_rule_new ("trial", settings, &scope, error);
}

/* The results outlive their rule, so only their outcomes and issues may be read. */
static GArray *
run (RvTransaction *transaction, const char *class_name, const char *expression,
     const char *message, const RvHistory *history)
{
  g_autoptr (GPtrArray) rules = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_rule_free);
  g_autoptr (GError) error = NULL;

  g_ptr_array_add (rules, new_rule (class_name, expression, message, &error));
  g_assert_no_error (error);
  return rv_rules_run (rules, transaction->documents, history);
}

static RvTransaction *
new_invoice (void)
{
  RvTransaction *transaction = rv_transaction_new (config);

  add_document (transaction, "invoice", INVOICE);
  return transaction;
}

/* A letter for each result: passed, failed or unchecked. */
static void
check_on (RvTransaction *transaction, const char *class_name, const char *expression,
          const char *expected)
{
  g_autoptr (GArray) results = run (transaction, class_name, expression, NULL, NULL);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < results->len; i++)
    g_string_append_c (found, "pfu"[g_array_index (results, RvRuleResult, i).outcome]);
  if (!g_str_equal (found->str, expected))
    g_test_fail_printf ("%s gives “%s”, not “%s”", expression, found->str, expected);
}

static void
check (const char *expression, const char *expected)
{
  g_autoptr (RvTransaction) transaction = new_invoice ();

  check_on (transaction, "invoice", expression, expected);
}

static void
check_refused (const char *expression, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (new_rule ("invoice", expression, NULL, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_INVALID);
  assert_contains (error->message, part);
}

static char *
repeat (const char *before, const char *middle, const char *after, int times)
{
  GString *text = g_string_new (middle);

  for (int i = 0; i < times; i++)
    g_string_append (g_string_prepend (text, before), after);
  return g_string_free (text, FALSE);
}

static void
test_precedence (void)
{
  check ("1 + 2 * 3 == 7 and (1 + 2) * 3 == 9", "p");
  check ("10 - 3 - 2 == 5 and 12 / 3 / 2 == 2", "p");
  check ("-2 + 5 == 3 and 2 - -2 == 4 and -2 * -3 == 6", "p");
  check ("true or true and false", "p");
  check ("not false and false", "f");
  check ("not 1 == 2", "p");
  check ("NOT false AND\n\tTRUE", "p");
}

static void
test_comparisons (void)
{
  check ("0.1 + 0.2 == 0.3 and total == 119", "p");
  check ("total >= 119 and total <= 119 and total > 118.99 and total < 119.01 and total != 0", "p");
  check ("total > 119 or total < 119 or total != 119 or total >= 120 or total <= 118", "f");
  check ("vendor_name == 'NORDLICHT  gmbh' and vendor_name != \"Nordlicht\"", "p");
}

static void
test_dates (void)
{
  check ("due_date - invoice_date == 14", "p");
  check ("invoice_date + 2 == date('2024-03-01') and due_date - 14 == invoice_date", "p");
  check ("today() > date('2020-01-01') and today() - today() <= 1", "p");
  check ("date(invoice_number) == invoice_date", "u");
}

static void
test_functions (void)
{
  check ("abs(-total) == total and abs(total) == total", "p");
  check ("round(2.675) == 2.68 and round(2.5, 0) == 3 and round(1 / 3, 4) == 0.3333", "p");
  check ("default(rounding, prepaid_total, 5) == 5 and default(total, 5) == 119", "p");
  check ("empty(rounding) and not empty(total) and empty(total_limit)", "p");
  check ("contains(vendor_name, 'LICHT') and not contains(vendor_name, 'AG')", "p");
  check ("starts_with(iban, 'DE') and not starts_with(iban, '89')", "p");
  check ("valid_iban(iban) and not valid_iban(vendor_name)", "p");
}

static void
test_aggregates (void)
{
  g_autoptr (RvTransaction) rowless = rv_transaction_new (config);

  check ("sum(line_items.amount) == net_total", "p");
  check ("sum(line_items.quantity * line_items.unit_price) == 90", "p");
  check ("min(line_items.amount) == 30 and max(line_items.amount) == 70", "p");
  check ("count(line_items) == 2 and count(line_items.description) == 1", "p");
  check ("count(line_items.amount > 50) == 1", "p");
  check ("any(line_items.amount > 50) and not all(line_items.amount > 50)", "p");
  check ("all(line_items.amount < sum(line_items.amount))", "p");

  add_document (rowless, "invoice", "total=1.00");
  check_on (rowless, "invoice", "count(line_items) == 0", "p");
  check_on (rowless, "invoice", "sum(line_items.amount) == 0", "u");
  check_on (rowless, "invoice", "line_items.amount > 0", "");
}

static void
test_unchecked (void)
{
  check ("total - prepaid_total == 119", "u");
  check ("not (rounding == 0)", "u");
  check ("rounding == 0 or true", "p");
  check ("rounding == 0 or false", "u");
  check ("rounding == 0 and false", "f");
  check ("rounding == 0 and true", "u");
  check ("total / 0 == 1", "u");
  check ("total <= total_limit", "u");
  check ("min(line_items.description) == 'Paper'", "p");
  check ("line_items.description == 'Paper'", "up");
}

static void
test_rows (void)
{
  g_autoptr (RvTransaction) transaction = new_invoice ();
  g_autoptr (GArray) results = run (
      transaction, "invoice", "line_items.quantity * line_items.unit_price == line_items.amount",
      "{line_items.quantity} at {line_items.unit_price} is not {line_items.amount}.", NULL);
  const RvIssue *issue = g_array_index (results, RvRuleResult, 1).issue;

  g_assert_cmpint (rv_rule_results_find (results, "trial#1"), ==, RV_OUTCOME_PASSED);
  g_assert_cmpint (rv_rule_results_find (results, "trial#2"), ==, RV_OUTCOME_FAILED);
  g_assert_cmpstr (rv_message_get_text (issue->message), ==, "3 at 20.00 is not 70.00.");
  g_assert_cmpuint (issue->fields->len, ==, 3);
  g_assert_true (rv_issue_names (issue, 1, "line_items[2].amount"));
}

static void
check_message (const char *expression, const char *message, const char *expected)
{
  g_autoptr (RvTransaction) transaction = new_invoice ();
  g_autoptr (GArray) results = run (transaction, "invoice", expression, message, NULL);

  g_assert_cmpstr (rv_message_get_text (g_array_index (results, RvRuleResult, 0).issue->message),
                   ==, expected);
}

static void
test_messages (void)
{
  g_autoptr (GError) error = NULL;

  check_message ("false", "{total + 1}, {due_date + 1}, {rounding}, 5%s",
                 "120.00, 2024-03-14, empty, 5%s");
  check_message ("total < net_total or total < 0", "Too much",
                 "Too much (Total: 119.00; Net total: 100.00)");
  check_message ("'{a}' == 'b'", NULL, "'{a}' == 'b'");
  check_message ("rounding == 0", "No",
                 "“rounding == 0” could not be checked, because a value is empty.");

  g_assert_null (new_rule ("invoice", "true", "It is {totl}", &error));
  assert_contains (error->message, "in {totl} of its message, at position 1");
}

static void
test_errors (void)
{
  check_refused ("", "at position 1: a value is missing");
  check_refused ("total == ", "at position 10: a value is missing");
  check_refused ("total = 5", "at position 7: write “==”");
  check_refused ("total == 1,5", "at position 11: an operator is missing");
  check_refused ("(total == 5", "at position 12: “)” is missing");
  check_refused ("'äöü' == totl", "at position 10: there is no field “totl”");
  check_refused ("line_items.price > 0", "there is no field “line_items.price”");
  check_refused ("iban == 'DE", "at position 9: this quotation");
  check_refused ("1 < avg(total)", "at position 5: there is no function “avg”");
  check_refused ("round(1 2) == 1", "at position 9: a comma");
  check_refused ("total == vendor_name", "at position 7: “==” does not work");
  check_refused ("due_date + due_date > today()", "at position 10: “+” does not work");
  check_refused ("default(total) == 1", "“default” does not work");
  check_refused ("seen_before('a')", "“seen_before” does not work");
  check_refused ("sum(total) == 1", "needs a column");
  check_refused ("due_date > date('4.3.2026')", "at position 12: a date is written");
  check_refused ("total + 1", "true or false");
}

static void
test_limits (void)
{
  g_autofree char *deep = repeat ("(", "true", ")", 60);
  g_autofree char *too_deep = repeat ("(", "true", ")", 1900);
  g_autofree char *negations = repeat ("-", "1 == 1", "", 3000);
  g_autofree char *chain = repeat ("1+", "0 == 1990", "", 1990);
  g_autofree char *too_long = repeat ("1+", "0 == 1", "", 2000);

  check (deep, "p");
  check (chain, "p");
  check_refused (too_deep, "nested too deeply");
  check_refused (negations, "nested too deeply");
  check_refused (too_long, "longer than 4000");
  check_refused ("all(line_items.amount < sum(line_items.amount * sum(line_items.amount)))",
                 "nested too deeply");
}

static void
test_whole_transaction (void)
{
  g_autoptr (RvTransaction) transaction = new_invoice ();
  g_autoptr (GArray) results = NULL;
  g_autoptr (GError) error = NULL;
  const RvIssue *issue;

  check_on (transaction, NULL, "count(order) == 1", "f");
  check_on (transaction, NULL, "invoice.total <= order.total", "u");

  add_document (transaction, "order", "total=150.00");
  add_document (transaction, "invoice", "total=160.00;line_items[1].amount=5.00");
  check_on (transaction, NULL, "count(order) == 1 and count(invoice) == 2", "p");
  check_on (transaction, NULL, "invoice.total <= order.total", "pf");
  check_on (transaction, NULL, "sum(invoice.line_items.amount) == 105", "p");
  check_on (transaction, "invoice", "total < 150", "pf");

  results = run (transaction, NULL, "sum(invoice.total) <= sum(order.total)", NULL, NULL);
  issue = g_array_index (results, RvRuleResult, 0).issue;
  g_assert_cmpint (issue->document, ==, 0);
  g_assert_true (rv_issue_names (issue, 2, "total") && rv_issue_names (issue, 3, "total"));

  g_assert_null (new_rule (NULL, "total > 0", NULL, &error));
  assert_contains (error->message, "as in invoice.total");
}

static char *
answer_from_exports (const RvHistoryQuery *query, gpointer user_data)
{
  g_assert_cmpstr (query->klass->name, ==, "invoice");
  g_assert_cmpstr (g_array_index (query->keys, RvSlot, 0).value->value, ==, "Nordlicht GmbH");
  return query->exported_only ? g_strdup ("80.00") : NULL;
}

static void
test_history (void)
{
  const RvHistory history = { answer_from_exports };
  g_autoptr (RvTransaction) transaction = new_invoice ();
  g_autoptr (GArray) results = run (transaction, "invoice",
                                    "not seen_before(vendor_name) and exported_before(vendor_name) "
                                    "and last_exported(total, vendor_name) == 80",
                                    NULL, &history);

  g_assert_cmpint (g_array_index (results, RvRuleResult, 0).outcome, ==, RV_OUTCOME_PASSED);
  check ("seen_before(vendor_name, po_number)", "u");
  check ("last_exported(total, vendor_name) > 0", "u");
}

static void
test_jumbles (void)
{
  const char *const pieces[] = {
    "total",
    "due_date",
    "iban",
    "line_items.amount",
    "line_items",
    "invoice",
    "invoice.total",
    "invoice.line_items.amount",
    "order.total",
    "0",
    "999999999999999999999999",
    "0.000000000001",
    "'ä'",
    "'",
    "true",
    " + ",
    " - ",
    " * ",
    " / ",
    " == ",
    " < ",
    " or ",
    "not ",
    "(",
    ")",
    ")",
    ", ",
    ".",
    "sum(",
    "count(",
    "all(",
    "max(",
    "round(",
    "default(",
    "date(",
    "seen_before(",
    "last_exported(",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autoptr (RvTransaction) transaction = new_invoice ();
  int n_parsed = 0;

  add_document (transaction, "order", "");
  for (int i = 0; i < 100000; i++)
    {
      const char *class_name = i % 2 ? "invoice" : NULL;
      g_autofree char *text = jumble (rand, pieces, G_N_ELEMENTS (pieces), 6);
      g_autofree char *expression = g_strdup_printf ("empty(%s) != empty(%s)", text, text);
      g_autofree char *message = g_strdup_printf ("{%s}", text);
      g_autoptr (GArray) results = NULL;
      g_autoptr (GError) error = NULL;
      RvRule *rule = new_rule (class_name, expression, message, &error);

      if (rule == NULL)
        {
          assert_contains (error->message, "at position");
          continue;
        }

      n_parsed++;
      rv_rule_free (rule);
      results = run (transaction, class_name, expression, message, NULL);
      for (guint j = 0; j < results->len; j++)
        g_assert_cmpint (g_array_index (results, RvRuleResult, j).outcome, ==, RV_OUTCOME_FAILED);
    }
  g_assert_cmpint (n_parsed, >, 1000);
}

static void
test_near_sums (void)
{
  check ("near(total, 119.02, 0.02)", "p");
  check ("near(total, 119.03, 0.02)", "f");
  check ("near(amount_due, 1, 1)", "u");
  check ("rounds_to(total + 0.02, 119) and rounds_to(total + 0.03, 119.05)", "p");
  check ("rounds_to(total + 0.02, 119.05)", "f");
  check ("near(total - (optional(tax_total) - optional(5)), 124, 0)", "p");
  check ("near(total - optional(tax_total), 138, 0)", "f");
  check ("total - optional(tax_total) + optional(rounding) == 100", "p");
  check ("min(total, net_total, 200) == 100 and max(invoice_date, due_date) == due_date", "p");
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  config = rv_template_new_invoice ();
  change_setting (&config, "classes.order", "{\"fields\": {\"total\": {\"type\": \"amount\"}}}");

  g_test_add_func ("/rules/operators-bind-as-in-arithmetic", test_precedence);
  g_test_add_func ("/rules/comparisons-are-exact", test_comparisons);
  g_test_add_func ("/rules/dates-count-in-days", test_dates);
  g_test_add_func ("/rules/functions-of-values", test_functions);
  g_test_add_func ("/rules/functions-of-columns", test_aggregates);
  g_test_add_func ("/rules/an-empty-value-cannot-be-checked", test_unchecked);
  g_test_add_func ("/rules/a-bare-column-checks-each-row", test_rows);
  g_test_add_func ("/rules/messages-show-the-figures", test_messages);
  g_test_add_func ("/rules/errors-give-the-position", test_errors);
  g_test_add_func ("/rules/nesting-and-length-are-limited", test_limits);
  g_test_add_func ("/rules/may-span-a-transaction", test_whole_transaction);
  g_test_add_func ("/rules/may-ask-earlier-transactions", test_history);
  g_test_add_func ("/rules/a-jumble-runs-or-is-refused", test_jumbles);
  g_test_add_func ("/rules/sums-may-be-near-rounded-or-have-optional-terms", test_near_sums);

  status = g_test_run ();
  rv_config_unref (config);
  return status;
}
