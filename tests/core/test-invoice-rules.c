/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-core-fixture.h"

#include <libintl.h>
#include <locale.h>

#define LINES "line_items[1].amount=30.00;line_items[2].amount=70.00;"
#define TOTALS "net_total=100.00;tax_total=19.00;total=119.00"
#define KNOWN_IBAN "DE89370400440532013000"

static RvConfig *config;

/* Invoice R-1 was exported, and paid into the known IBAN. */
static char *
ask (const RvHistoryQuery *query, gpointer user_data)
{
  const char *const known[] = { "Nordlicht", "R-1", KNOWN_IBAN, NULL };

  for (guint i = 0; i < query->keys->len; i++)
    if (!g_strv_contains (known, g_array_index (query->keys, RvSlot, i).value->value))
      return NULL;
  return g_strdup (KNOWN_IBAN);
}

static GArray *
run (RvConfig *with, const char *values)
{
  g_autoptr (RvTransaction) transaction = rv_transaction_new (with);

  add_document (transaction, "invoice", values);
  return rv_rules_run (with->rules, transaction->documents, &(RvHistory){ ask });
}

/* @expected names the rules that fail, with a star on those that only a person can settle. */
static void
check_with (RvConfig *with, const char *values, const char *expected)
{
  g_autoptr (GArray) results = run (with, values);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_FAILED)
        g_string_append_printf (found, "%s%s%s", found->len > 0 ? " " : "", result->issue->id,
                                result->issue->person_only ? "*" : "");
    }
  if (!g_str_equal (found->str, expected))
    g_test_fail_printf ("%s fails “%s”, not “%s”", values, found->str, expected);
}

static void
check (const char *values, const char *expected)
{
  check_with (config, values, expected);
}

static void
check_outcome (const char *values, const char *rule, RvOutcome expected)
{
  g_autoptr (GArray) results = run (config, values);

  g_assert_cmpint (rv_rule_results_find (results, rule), ==, expected);
}

static void
test_sums (void)
{
  g_autoptr (GArray) results = run (config, "net_total=100.00;tax_total=19.00;total=130.00");

  check (LINES TOTALS, "");
  check (LINES "net_total=100.00;tax_total=19.00;total=119.02", "net_plus_tax");
  check ("line_items[1].amount=99.98;" TOTALS, "lines_add_up");
  check (LINES "tax_total=19.00;total=119.00", "");
  check (LINES "tax_total=19.00;total=120.00", "lines_add_up");
  g_assert_cmpstr (rv_message_get_text (g_array_index (results, RvRuleResult, 0).issue->message),
                   ==, "Net 100.00 plus tax 19.00 is 119.00, but the total is 130.00.");
}

static void
test_allowances (void)
{
  check (LINES "allowance_total=15.00;charge_total=5.00;net_total=90.00;tax_total=9.00;total=99.00",
         "");
  check (LINES "allowance_total=15.00;" TOTALS, "lines_add_up");
  check (LINES "allowance_total=-10.00;net_total=110.00;tax_total=0.00;total=110.00", "deductions");
}

static void
test_terms_after_the_subtotal (void)
{
  check (LINES "net_total=100.00;allowance_total=10.00;tax_total=18.00;total=108.00", "");
  check (LINES "net_total=100.00;charge_total=12.95;tax_total=7.50;total=120.45", "");
  check (LINES
         "allowance_total=10.00;net_total=90.00;tax_total=9.00;charge_total=15.00;total=114.00",
         "");
  check (LINES "net_total=100.00;charge_total=12.95;total=112.95", "");
  check (LINES "net_total=100.00;tax_total=19.00;previous_balance=40.00;total=159.00", "");
  check (LINES "net_total=100.00;charge_total=12.95;tax_total=7.50;total=121.45",
         "net_plus_tax lines_add_up");
  check (LINES "charge_total=5.00;net_total=105.00;tax_total=21.00;total=131.00", "counted_once");
}

static void
test_cash_rounding (void)
{
  check ("net_total=1236.00;tax_total=100.12;total=1336.10", "");
  check ("net_total=1236.00;tax_total=100.12;total=1336.00", "");
  check ("net_total=-1236.00;tax_total=-100.12;total=-1336.10", "");
  check ("net_total=1236.00;tax_total=100.12;total=1336.15", "net_plus_tax");
  check ("net_total=1236.00;tax_total=100.12;total=1336.14", "net_plus_tax");
  check ("net_total=1236.00;tax_total=100.12;total=1337.00", "net_plus_tax");
  check ("net_total=1236.00;tax_total=100.12;rounding=0.88;total=1337.00", "");
  check ("total=1336.12;amount_due=1336.10", "");
  check ("total=1336.12;amount_due=1336.13", "amount_due");
  check ("line_items[1].amount=1336.12;net_total=1236.00;tax_total=100.12;total=1336.10", "");
}

static gboolean
is_sum_approximate (const char *values)
{
  g_autoptr (GArray) results = run (config, values);

  g_assert_cmpint (g_array_index (results, RvRuleResult, 0).outcome, ==, RV_OUTCOME_PASSED);
  return g_array_index (results, RvRuleResult, 0).is_approximate;
}

static void
test_cent_of_difference (void)
{
  check ("line_items[1].amount=30.01;line_items[2].amount=70.01;" TOTALS, "");
  check ("line_items[1].amount=30.01;line_items[2].amount=70.02;" TOTALS, "lines_add_up");
  g_assert_true (is_sum_approximate ("net_total=100.00;tax_total=19.00;total=119.01"));
  g_assert_false (is_sum_approximate (TOTALS));
}

static void
test_amount_due (void)
{
  check (TOTALS ";prepaid_total=50.00;amount_due=69.00", "");
  check (TOTALS ";prepaid_total=50.00;amount_due=119.00", "amount_due");
  check (TOTALS ";amount_due=119.00", "");
  check (TOTALS ";amount_due=719.00", "amount_due");
  check ("total=119.00;amount_due=69.00", "amount_due");
  check (TOTALS ";previous_balance=600.00;amount_due=719.00", "");
  check (TOTALS ";withheld_total=15.00;amount_due=104.00", "");
  check ("net_total=100.00;tax_total=19.00;withheld_total=15.00;total=104.00;amount_due=104.00",
         "");
  check (TOTALS ";withheld_total=-15.00;amount_due=134.00", "deductions");
  check (TOTALS ";prepaid_total=50.02;rounding=0.02;amount_due=69.00", "");
  check ("net_total=100.00;tax_total=7.72;rounding=-0.02;total=107.70;prepaid_total=0.00;"
         "amount_due=107.70",
         "");
}

static void
test_lines_with_tax (void)
{
  check ("line_items[1].amount=119.00;" TOTALS, "");
  check ("line_items[1].amount=114.00;charge_total=5.00;" TOTALS, "");
}

static void
test_credit_notes (void)
{
  check ("line_items[1].amount=-110.00;allowance_total=-10.00;net_total=-100.00;tax_total=-19.00;"
         "total=-119.00;prepaid_total=-19.00;amount_due=-100.00",
         "");
  check ("net_total=-100.00;tax_total=19.00;total=-119.00", "net_plus_tax");
}

static void
test_empty_values (void)
{
  check ("", "");
  check_outcome (LINES TOTALS, "lines_add_up", RV_OUTCOME_PASSED);
  check_outcome (TOTALS, "lines_add_up", RV_OUTCOME_UNCHECKED);
  check_outcome (LINES "line_items[3].quantity=1;" TOTALS, "lines_add_up", RV_OUTCOME_PASSED);
  check ("line_items[1].amount=30.00;line_items[2].description=Tools;" TOTALS, "lines_add_up");
  check_outcome ("net_total=100.00;total=119.00", "net_plus_tax", RV_OUTCOME_UNCHECKED);
}

static void
test_date_order (void)
{
  check ("invoice_date=2026-03-04;due_date=2026-03-04", "");
  check ("invoice_date=2026-03-04;due_date=2026-03-03", "date_order");
}

static void
test_ibans (void)
{
  check ("vendor_name=Nordlicht;iban=" KNOWN_IBAN, "");
  check ("vendor_name=Nordlicht;iban=DE89370400440532013001", "iban_check_digits");
  check ("vendor_name=Nordlicht;iban=NL91ABNA0417164300", "known_iban*");
  check ("vendor_name=Acme;iban=NL91ABNA0417164300", "");
}

static void
test_duplicates (void)
{
  check ("vendor_name=Nordlicht;invoice_number=R-1", "duplicate*");
  check ("vendor_name=Nordlicht;invoice_number=R-2", "");
  check ("vendor_name=Acme;invoice_number=R-1", "");
}

static void
test_limit (void)
{
  g_autoptr (RvConfig) limited = try_setting (config, "constants.total_limit", "999.99", NULL);

  check ("total=1000000000.00", "");
  check_with (limited, "total=999.99", "");
  check_with (limited, "total=1000.00", "total_limit*");
  check_with (limited, "total=-1000.00", "total_limit*");
}

static const char *
message_of (RvConfig *of, const char *rule)
{
  return rv_json_string (rv_json_object (rv_json_object (of->settings, "rules"), rule), "message");
}

static void
test_translations (void)
{
  const char *dir = scratch_dir ();
  g_autofree char *folder = g_build_filename (dir, "de", "LC_MESSAGES", NULL);
  g_autofree char *source = g_build_filename (folder, "trial.po", NULL);
  g_autofree char *catalog = g_build_filename (folder, "trial.mo", NULL);
  g_autofree char *entries = g_strdup_printf (
      "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n"
      "msgid \"%s\"\nmsgstr \"Zu viel: {total}\"\nmsgid \"%s\"\nmsgstr \"Falsch: {Kontonummer}\"\n",
      message_of (config, "total_limit"), message_of (config, "iban_check_digits"));
  g_autofree char *locale = g_build_filename (dir, "de_DE", NULL);
  g_autoptr (RvConfig) translated = NULL;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (source, entries, -1, NULL));
  g_assert_true (run_program ((const char *[]){ "msgfmt", "-o", catalog, source, NULL }));
  if (!run_program (
          (const char *[]){ "localedef", "-i", "de_DE", "-f", "ISO-8859-1", locale, NULL }))
    {
      g_test_skip ("localedef cannot build de_DE");
      return;
    }

  g_setenv ("LOCPATH", dir, TRUE);
  g_unsetenv ("LANGUAGE");
  g_assert_nonnull (setlocale (LC_MESSAGES, "de_DE"));
  bindtextdomain ("trial", dir);
  textdomain ("trial");
  translated = rv_template_new_invoice ();
  g_assert_nonnull (setlocale (LC_MESSAGES, "C"));

  g_assert_cmpstr (message_of (translated, "total_limit"), ==, "Zu viel: {total}");
  g_assert_cmpstr (message_of (translated, "iban_check_digits"), ==,
                   message_of (config, "iban_check_digits"));
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  config = rv_template_new_invoice ();

  g_test_add_func ("/invoice/totals-add-up", test_sums);
  g_test_add_func ("/invoice/a-discount-shipping-or-a-tip-may-follow-the-subtotal",
                   test_terms_after_the_subtotal);
  g_test_add_func ("/invoice/a-total-may-be-rounded-to-the-nearest-coin", test_cash_rounding);
  g_test_add_func ("/invoice/a-cent-from-rounding-passes-as-approximate", test_cent_of_difference);
  g_test_add_func ("/invoice/allowances-and-charges-count", test_allowances);
  g_test_add_func ("/invoice/prepaid-and-rounding-give-the-amount-due", test_amount_due);
  g_test_add_func ("/invoice/lines-may-include-tax", test_lines_with_tax);
  g_test_add_func ("/invoice/a-credit-note-is-no-error", test_credit_notes);
  g_test_add_func ("/invoice/empty-tax-is-unknown-and-an-empty-cell-is-passed-over",
                   test_empty_values);
  g_test_add_func ("/invoice/is-not-due-before-it-is-issued", test_date_order);
  g_test_add_func ("/invoice/a-changed-iban-needs-a-person", test_ibans);
  g_test_add_func ("/invoice/a-duplicate-needs-a-person", test_duplicates);
  g_test_add_func ("/invoice/a-total-above-the-limit-needs-a-person", test_limit);
  g_test_add_func ("/invoice/a-broken-translation-stays-english", test_translations);

  status = g_test_run ();
  rv_config_unref (config);
  return status;
}
