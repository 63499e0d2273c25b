/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "core/rv-template.h"
#include "exchange/rv-export.h"
#include "rv-format-sample.h"
#include "store/rv-catalogs.h"
#include "store/rv-db-private.h"
#include "store/rv-project-private.h"
#include "support/rv-sample.h"

#define FIELDS "classes.invoice.fields"

/* The sample of a format, as it would be after its owner had done what @sql does. */
static RvFixture *
open_changed_version (const char *version, const char *sql)
{
  RvFixture *fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample (version);
  g_autofree char *path = g_build_filename (dir, "project.db", NULL);
  g_autoptr (GError) error = NULL;
  RvDb *db = rv_db_open (path, FALSE, NULL);

  rv_db_script (db, sql, &error);
  g_assert_no_error (error);
  rv_db_close (db);
  open_sample (fixture, dir);
  return fixture;
}

static RvFixture *
open_changed_sample (const char *sql)
{
  return open_changed_version ("2", sql);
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
assert_same (const RvConfig *config, const RvConfig *template, const char *map, const char *name,
             const char *setting)
{
  g_autofree char *key = g_strjoin (".", map, name, setting, NULL);
  g_autofree char *found = print_setting (config, key);
  g_autofree char *expected = print_setting (template, key);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_untouched_settings_become_the_templates (gconstpointer version)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample (version);
  g_autoptr (RvConfig) template = rv_template_new_invoice ();
  g_autoptr (RvConfig) published = NULL;
  g_autofree char *stored = NULL;

  open_sample (fixture, dir);
  published = rv_project_get_config (fixture->project, 0, NULL);
  stored = rv_config_to_json (published);
  rv_assert_lacks (stored, "\"added\"");

  for (guint i = 0; i < template->rules->len; i++)
    assert_same (published, template, "rules", ((RvRule *) template->rules->pdata[i])->name,
                 "expression");
  assert_same (published, template, "rules", "amount_due", "message");
  assert_same (published, template, "classes", "invoice", "other_labels");
  assert_same (published, template, "classes.invoice.tables", "line_items", "subtotal_labels");
  assert_same (published, template, "classes.invoice.tables.line_items.columns", "amount",
               "labels");

  for (guint i = 0; i < ((RvClass *) template->classes->pdata[0])->fields->len; i++)
    {
      static const char *const keys[] = { "type",        "role", "labels",
                                          "weak_labels", "cues", "differs_by" };
      const RvField *field = ((RvClass *) template->classes->pdata[0])->fields->pdata[i];

      for (gsize j = 0; j < G_N_ELEMENTS (keys); j++)
        assert_same (published, template, FIELDS, field->name, keys[j]);
    }
}

static void
test_owners_labels_stay_beside_the_packs (void)
{
  g_autoptr (RvFixture) fixture = open_changed_version (
      "3",
      "UPDATE configs SET settings = json_set(settings, "
      "'$." FIELDS ".total.labels[#]', 'owed to us', "
      "'$." FIELDS ".po_number.type', 'number', '$." FIELDS
      ".po_number.labels', json('[\"job\"]'));"
      "UPDATE configs SET settings = replace(settings, ',\"total? current|new charges\"', '')");
  g_autoptr (RvConfig) published = rv_project_get_config (fixture->project, 0, NULL);
  g_autofree char *labels = print_setting (published, FIELDS ".total.labels");
  g_autofree char *order_labels = print_setting (published, FIELDS ".po_number.labels");

  assert_setting (published, "classes.invoice.vocabulary", "invoice");
  assert_setting (published, FIELDS ".total.role", "total");
  rv_assert_contains (labels, "owed to us");
  rv_assert_contains (labels, "ttc");
  rv_assert_lacks (labels, "current|new charges");
  g_assert_cmpstr (order_labels, ==, "[\"job\"]");
  assert_setting (published, FIELDS ".po_number.role", "null");
}

static void
test_class_without_a_vocabulary_by_choice_gets_none (void)
{
  g_autoptr (RvFixture) fixture = open_changed_version (
      "4",
      "UPDATE configs SET settings = json_set(settings, '$.classes.invoice.vocabulary', NULL)");
  g_autoptr (RvConfig) published = rv_project_get_config (fixture->project, 0, NULL);

  assert_setting (published, "classes.invoice.vocabulary", "null");
  assert_setting (published, FIELDS ".due_date.labels", "[]");
  assert_setting (published, "rules.net_plus_tax.expression", "rounds_to");
}

static void
test_rules_of_format_4_get_their_new_form (void)
{
  g_autoptr (RvFixture) fixture = open_changed_version (
      "4",
      "UPDATE configs SET settings = json_set(settings, "
      "'$.rules.lines_add_up.expression', 'sum(line_items.amount) == net_total', "
      "'$.rules.counted_once', json('{\"expression\": \"1 == 1\"}'), "
      "'$.rules.amount_due_with_nothing_prepaid', json_object('class', 'invoice', 'expression', "
      "'not empty(prepaid_total) or ' || (settings ->> '$.rules.amount_due.expression')))");
  g_autoptr (RvConfig) published = rv_project_get_config (fixture->project, 0, NULL);
  gint64 id = rv_sample_import (
      fixture, "\t\tVAT 19%\t19.00|\t\tVAT 19%\t19.00\n\t\tShipping\t6.90|119.00|125.90",
      "119.00|125.90|'currency'|'charge_total': '6.90', 'currency'");

  rv_fixture_advance (fixture);
  rv_assert_lacks (rv_fixture_get_issues (fixture, id), "net_plus_tax");
  assert_setting (published, "rules.lines_add_up.expression",
                  "\"sum(line_items.amount) == net_total\"");
  assert_setting (published, "rules.counted_once.expression", "1 == 1");
  assert_setting (published, "rules.quantity_times_price.row_may_explain", "true");
  assert_setting (published, "rules.amount_due_with_nothing_prepaid.expression", "or rounds_to");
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
                           "previous_balance,tip\r\n");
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

static void
test_number_with_an_outdated_key_is_a_duplicate (void)
{
  g_autoptr (RvFixture) fixture = open_changed_version (
      "4",
      "UPDATE facts SET key = 'hollowmeretools' WHERE transaction_id = 1 AND field = 'vendor_name';"
      "UPDATE facts SET key = 'ht１０４２', value = 'HT-１０４２', digits = NULL, letters = NULL "
      "WHERE transaction_id = 1 AND field = 'invoice_number'");
  gint64 id = rv_sample_import (fixture, NULL, NULL);

  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_get_issues (fixture, id), "duplicate");
}

static void
test_catalog_with_other_digits_is_indexed_anew (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample ("4");
  g_autofree char *path = g_build_filename (dir, "catalogs", "1.db", NULL);
  RvDb *db = rv_db_open (path, FALSE, NULL);
  g_autoptr (JsonArray) rows = NULL;
  g_autoptr (RvCatalog) catalog = NULL;

  g_assert_true (rv_db_script (db,
                               "INSERT INTO rows VALUES ('Depot ٤١٧', '');"
                               "INSERT INTO words VALUES ('$٤١٧', '$٧١٤', 1);"
                               "UPDATE about SET n_rows = 2, imported_at = 1000",
                               NULL));
  rv_db_close (db);
  open_sample (fixture, dir);

  rows = rv_catalogs_look_up (fixture->project, "suppliers", "name", "Depot ٤١٧", 5, NULL);
  g_assert_cmpuint (rv_json_length (rows), ==, 1);
  catalog = rv_catalogs_get (fixture->project, "suppliers", NULL);
  g_assert_cmpint (catalog->n_rows, ==, 2);
  g_assert_cmpint (catalog->imported_at, ==, 1000);
}

static void
test_purchase_orders_follow_the_packs_too (void)
{
  g_autoptr (RvFixture) fixture = open_changed_version (
      "3",
      "UPDATE configs SET settings = json_set(settings, '$.classes.purchase_order', json_object("
      "'other_labels', json_array('delivery|required|quote date', 'liefer datum|termin', "
      "'date de? livraison', 'total inc|incl|including vat|tax'), "
      "'fields', json_object('order_date', json_object('type', 'date', 'labels', json_array("
      "'order|po date', 'date of? order', 'bestell|auftrags|order|bestel datum', 'date de? la? commande', "
      "'fecha de|del? pedido', 'data di|dell? ordine')))))");
  g_autoptr (RvConfig) published = rv_project_get_config (fixture->project, 0, NULL);
  g_autoptr (RvConfig) template = rv_template_new ("orders", NULL);

  assert_same (published, template, "classes", "purchase_order", "vocabulary");
  assert_same (published, template, "classes.purchase_order.fields", "order_date", "role");
  assert_same (published, template, "classes.purchase_order.fields", "order_date", "labels");
}

static void
test_receipts_get_the_owners_fields_and_rules (void)
{
  g_autoptr (RvFixture) fixture = open_changed_version (
      "5",
      "UPDATE configs SET settings = json_remove(json_set(settings, "
      "'$." FIELDS ".cost_centre', json('{\"required\": true}'), "
      "'$.rules.small', json('{\"class\": \"invoice\", \"expression\": \"total < 500\"}'), "
      "'$.rules.ordered', json('{\"class\": \"invoice\", \"expression\": \"not empty(po_number)\"}')), "
      "'$.rules.duplicate')");
  g_autoptr (RvConfig) published = rv_project_get_config (fixture->project, 0, NULL);

  assert_setting (published, "classes.receipt.fields.cost_centre.required", "true");
  assert_setting (published, "rules.receipt_small.class", "receipt");
  assert_setting (published, "rules.small.class", "invoice");
  assert_setting (published, "rules.receipt_total_limit.person_only", "true");
  g_assert_null (rv_json_lookup (published->settings, "rules.receipt_ordered"));
  g_assert_null (rv_json_lookup (published->settings, "rules.receipt_duplicate"));
}

static void
test_owners_class_of_receipts_stays (void)
{
  g_autoptr (RvFixture) fixture = open_changed_version (
      "5", "UPDATE configs SET settings = json_set(settings, '$.classes.receipt', "
           "json('{\"fields\": {\"shop\": {}}}'))");
  g_autoptr (RvConfig) published = rv_project_get_config (fixture->project, 0, NULL);

  g_assert_cmpuint (rv_config_find_class (published, "receipt")->fields->len, ==, 1);
  g_assert_null (rv_json_lookup (published->settings, "rules.receipt_sum"));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_data_func ("/upgrade/untouched-settings-of-1-become-the-templates", "1",
                        test_untouched_settings_become_the_templates);
  g_test_add_data_func ("/upgrade/untouched-settings-of-2-become-the-templates", "2",
                        test_untouched_settings_become_the_templates);
  g_test_add_data_func ("/upgrade/untouched-settings-of-3-become-the-templates", "3",
                        test_untouched_settings_become_the_templates);
  g_test_add_func ("/upgrade/owners-labels-stay-beside-the-packs",
                   test_owners_labels_stay_beside_the_packs);
  g_test_add_func ("/upgrade/class-without-a-vocabulary-by-choice-gets-none",
                   test_class_without_a_vocabulary_by_choice_gets_none);
  g_test_add_func ("/upgrade/rules-of-format-4-get-their-new-form",
                   test_rules_of_format_4_get_their_new_form);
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
  g_test_add_func ("/upgrade/number-with-an-outdated-key-is-a-duplicate",
                   test_number_with_an_outdated_key_is_a_duplicate);
  g_test_add_func ("/upgrade/catalog-with-other-digits-is-indexed-anew",
                   test_catalog_with_other_digits_is_indexed_anew);
  g_test_add_func ("/upgrade/purchase-orders-follow-the-packs-too",
                   test_purchase_orders_follow_the_packs_too);
  g_test_add_func ("/upgrade/receipts-get-the-owners-fields-and-rules",
                   test_receipts_get_the_owners_fields_and_rules);
  g_test_add_func ("/upgrade/owners-class-of-receipts-stays", test_owners_class_of_receipts_stays);
  return g_test_run ();
}
