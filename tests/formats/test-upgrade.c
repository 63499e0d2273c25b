/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "core/rv-template.h"
#include "exchange/rv-export.h"
#include "rv-format-sample.h"
#include "store/rv-db-private.h"
#include "store/rv-project-private.h"
#include "support/rv-sample.h"

#define FIELDS "classes.invoice.fields"

/* The sample of format 2, as it would be after its owner had done what @sql does. */
static RvFixture *
open_changed_sample (const char *sql)
{
  RvFixture *fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample ("2");
  g_autofree char *path = g_build_filename (dir, "project.db", NULL);
  g_autoptr (GError) error = NULL;
  RvDb *db = rv_db_open (path, FALSE, NULL);

  rv_db_script (db, sql, &error);
  g_assert_no_error (error);
  rv_db_close (db);
  open_sample (fixture, dir);
  return fixture;
}

static char *
print_setting (const RvConfig *config, const char *key)
{
  JsonNode *node = rv_json_lookup (config->settings, key);

  return node != NULL ? rv_json_print (node, FALSE) : NULL;
}

static void
assert_setting (const RvConfig *config, const char *key, const char *part)
{
  g_autofree char *json = print_setting (config, key);

  rv_assert_contains (json, part);
}

static void
test_untouched_settings_become_the_templates (gconstpointer version)
{
  static const char *const keys[] = {
    "rules.net_plus_tax",     "rules.amount_due",         "rules.deductions",
    FIELDS ".kind",           FIELDS ".total.differs_by", FIELDS ".amount_due.differs_by",
    FIELDS ".withheld_total", FIELDS ".previous_balance",
  };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample (version);
  g_autoptr (RvConfig) template = rv_template_new_invoice ();
  g_autoptr (RvConfig) published = NULL;
  g_autofree char *other_labels = NULL;

  open_sample (fixture, dir);
  published = rv_project_get_config (fixture->project, 0, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    g_assert_true (json_node_equal (rv_json_lookup (published->settings, keys[i]),
                                    rv_json_lookup (template->settings, keys[i])));

  assert_setting (published, FIELDS ".total.labels", "new charges");
  assert_setting (published, FIELDS ".amount_due.labels", "nachzahlung");
  assert_setting (published, FIELDS ".prepaid_total.labels", "erhaltene abschläge");

  other_labels = print_setting (published, "classes.invoice.other_labels");
  rv_assert_lacks (other_labels, "opening balance");
}

static void
test_owners_settings_stay (void)
{
  g_autoptr (RvFixture) fixture = open_changed_sample (
      "UPDATE configs SET settings = json_remove(json_set(settings, "
      "'$.rules.net_plus_tax.expression', 'abs(net_total + tax_total - total) < 0.05', "
      "'$.rules.amount_due.message', 'Ask Sales.', '$.rules.amount_due.severity', 'warning', "
      "'$." FIELDS ".total.labels[#]', 'kaikki', '$." FIELDS
      ".kind', json('{\"title\": \"Goods\"}')"
      "), '$.rules.deductions');"
      "UPDATE properties SET value = json_set(value, '$.constants.total_limit', 77) "
      "WHERE key = 'draft'");
  g_autoptr (RvConfig) published = rv_project_get_config (fixture->project, 0, NULL);
  g_autoptr (RvConfig) draft = rv_project_get_draft (fixture->project, NULL);

  assert_setting (published, "rules.net_plus_tax.expression", "< 0.05");
  assert_setting (published, "rules.amount_due.expression", "previous_balance");
  assert_setting (published, "rules.amount_due.message", "Ask Sales.");
  assert_setting (published, "rules.amount_due.severity", "warning");
  assert_setting (published, FIELDS ".total.labels", "kaikki");
  assert_setting (published, FIELDS ".kind.title", "Goods");
  assert_setting (published, FIELDS ".document_kind.type", "kind");
  assert_setting (published, "constants.total_limit", "null");
  g_assert_null (rv_json_lookup (published->settings, "rules.deductions"));
  assert_setting (draft, "constants.total_limit", "77");
  assert_setting (draft, FIELDS ".kind.type", "kind");
}

static void
test_amount_due_is_checked_beside_an_owners_rule (void)
{
  g_autoptr (RvFixture) fixture = open_changed_sample (
      "UPDATE configs SET settings = json_set(settings, '$.rules.amount_due.expression', "
      "'abs(total - prepaid_total - amount_due) < 1')");
  g_autoptr (RvConfig) published = rv_project_get_config (fixture->project, 0, NULL);
  gint64 id = rv_sample_import (fixture, "Payable|Amount due\t719.00\nPayable",
                                "'currency'|'amount_due': '719.00', 'currency'");

  rv_fixture_advance (fixture);
  assert_setting (published, "rules.amount_due.expression", "< 1");
  rv_assert_contains (rv_fixture_get_issues (fixture, id), "amount_due_with_nothing_prepaid");
}

static void
test_new_columns_come_last (void)
{
  g_autoptr (RvFixture) fixture = open_changed_sample ("");
  g_autofree char *csv =
      rv_export_write_all (fixture->project, (RvExportStyle){ RV_EXPORT_CSV, TRUE }, NULL);

  rv_assert_contains (csv, "transaction,document,file,class,vendor_name,invoice_number,"
                           "invoice_date,due_date,po_number,buyer_name,vendor_vat_id,iban,currency,"
                           "allowance_total,charge_total,net_total,tax_total,total,prepaid_total,"
                           "rounding,amount_due,row,line_items.description,line_items.quantity,"
                           "line_items.unit_price,line_items.amount,decided_by,decider,decided_at,"
                           "settled_by_agent,settled_by_person,kind,withheld_total,"
                           "previous_balance\r\n");
}

static void
test_respelling_of_an_earlier_number_is_a_duplicate (void)
{
  g_autoptr (RvFixture) fixture = open_changed_sample (
      "UPDATE facts SET key = 'hollowmeretools' WHERE transaction_id = 1 AND field = 'vendor_name';"
      "UPDATE facts SET key = 'ht01042', value = 'HT-01042' "
      "WHERE transaction_id = 1 AND field = 'invoice_number'");
  gint64 id = rv_sample_import (fixture, NULL, NULL);

  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_get_issues (fixture, id), "duplicate");
}

static void
test_waiting_einvoice_gets_its_kind (void)
{
  g_autoptr (RvFixture) fixture = open_changed_sample (
      "UPDATE extractions SET json = "
      "'<CreditNote xmlns=\"urn:oasis:names:specification:ubl:schema:xsd:CreditNote-2\"/>' "
      "WHERE transaction_id = 2");

  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 2, "kind.value"), ==, "credit_note");
  g_assert_null (rv_fixture_get_field (fixture, 1, "kind.value"));
}

static void
assert_needs (const char *dir, const char *expected)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonArray) rows = NULL;

  open_sample (fixture, dir);
  rows = rv_db_query (
      rv_project_get_db (fixture->project), NULL,
      "SELECT group_concat(transaction_id || ' ' || cause, ', ') AS needs FROM needs JOIN visits ON id = visit",
      "");
  g_assert_cmpstr (rv_json_string (rv_json_object_at (rows, 0), "needs"), ==, expected);
}

static void
test_need_for_a_person_is_worked_out (gconstpointer version)
{
  g_autofree char *dir = copy_sample (version);

  assert_needs (dir, "2 handed_over, 3 handed_over, 4 handed_over");
}

static void
test_damaged_visit_does_not_stop_it (void)
{
  g_autofree char *dir = copy_sample ("3");
  g_autofree char *path = g_build_filename (dir, "project.db", NULL);
  RvDb *db = rv_db_open (path, FALSE, NULL);

  g_assert_true (rv_db_script (db, "UPDATE visits SET content = '{\"person_only\":true'", NULL));
  rv_db_close (db);
  assert_needs (dir, "2 handed_over, 3 handed_over, 4 handed_over, 5 handed_over");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_data_func ("/upgrade/untouched-settings-of-1-become-the-templates", "1",
                        test_untouched_settings_become_the_templates);
  g_test_add_data_func ("/upgrade/untouched-settings-of-2-become-the-templates", "2",
                        test_untouched_settings_become_the_templates);
  g_test_add_func ("/upgrade/owners-settings-stay", test_owners_settings_stay);
  g_test_add_func ("/upgrade/amount-due-is-checked-beside-an-owners-rule",
                   test_amount_due_is_checked_beside_an_owners_rule);
  g_test_add_func ("/upgrade/new-columns-come-last", test_new_columns_come_last);
  g_test_add_func ("/upgrade/respelling-of-an-earlier-number-is-a-duplicate",
                   test_respelling_of_an_earlier_number_is_a_duplicate);
  g_test_add_func ("/upgrade/waiting-einvoice-gets-its-kind", test_waiting_einvoice_gets_its_kind);
  g_test_add_data_func ("/upgrade/need-for-a-person-is-worked-out", "2",
                        test_need_for_a_person_is_worked_out);
  g_test_add_func ("/upgrade/damaged-visit-does-not-stop-it", test_damaged_visit_does_not_stop_it);
  return g_test_run ();
}
