/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-setting-words.h"
#include "rv-core-fixture.h"

#define FIELDS "classes.invoice.fields."

static const RvField *
find (const RvClass *klass, const char *name)
{
  return rv_class_find_field (klass, name);
}

static void
test_every_role_has_a_name (void)
{
  g_assert_cmpint (rv_field_role_from_string ("issuer"), ==, RV_FIELD_ROLE_ISSUER);
  g_assert_cmpint (rv_field_role_from_string ("total"), ==, RV_FIELD_ROLE_TOTAL);
  g_assert_cmpint (rv_field_role_from_string ("other"), ==, RV_N_FIELD_ROLES - 1);
}

static void
test_declared_roles_do_not_follow_the_queue (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  const RvClass *klass;

  change_setting (
      &config, "classes.invoice.summary",
      "{\"title\": \"buyer_name\", \"reference\": \"po_number\", \"amount\": \"amount_due\"}");
  change_setting (&config, FIELDS "vendor_name.labels", "[\"sold by\"]");
  change_setting (&config, FIELDS "po_number.labels", "[]");
  change_setting (&config, FIELDS "po_number.weak_labels", "[]");
  klass = config->classes->pdata[0];

  g_assert_true (rv_class_get_issuer (klass) == find (klass, "vendor_name"));
  g_assert_true (rv_class_get_number (klass) == find (klass, "invoice_number"));
  g_assert_true (rv_class_get_total (klass) == find (klass, "total"));
  g_assert_true (rv_field_is_party_name (find (klass, "vendor_name")));
  g_assert_true (rv_field_is_identifier (find (klass, "po_number")));
}

static void
test_undeclared_roles_are_inferred (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  const RvClass *klass;

  change_setting (
      &config, "classes.note",
      "{\"summary\": {\"title\": \"shop\", \"reference\": \"code\", \"amount\": \"sum\"},"
      " \"fields\": {\"shop\": {}, \"code\": {\"labels\": [\"code\"]},"
      "   \"sum\": {\"type\": \"amount\"}, \"remark\": {\"role\": \"other\"}},"
      " \"tables\": {\"rows\": {\"columns\": {\"price\": {\"type\": \"amount\"},"
      "   \"value\": {\"type\": \"amount\"}}}}}");
  klass = rv_config_find_class (config, "note");

  g_assert_true (rv_class_get_issuer (klass) == find (klass, "shop"));
  g_assert_true (rv_class_get_number (klass) == find (klass, "code"));
  g_assert_true (rv_class_get_total (klass) == find (klass, "sum"));
  g_assert_true (rv_field_is_party_name (find (klass, "shop")));
  g_assert_true (rv_field_is_identifier (find (klass, "code")));
  g_assert_false (rv_field_is_of_party (find (klass, "remark")));
  g_assert_cmpstr (rv_class_find_table (klass, "rows")->amount->name, ==, "value");
}

static void
test_role_must_fit_the_type (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  g_autoptr (JsonObject) offered = rv_setting_list_options (
      rv_settings_find (RV_GROUP_FIELD, "role"), config->settings, FIELDS "total");

  g_assert_true (json_object_has_member (offered, "amount_due"));
  g_assert_false (json_object_has_member (offered, "issuer"));
  g_assert_false (json_object_has_member (offered, "line_amount"));

  change_setting (&config, FIELDS "due_date.role", "\"recipient\"");
  g_assert_false (rv_field_is_party_name (find (config->classes->pdata[0], "due_date")));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/roles/every-role-has-a-name", test_every_role_has_a_name);
  g_test_add_func ("/roles/declared-roles-do-not-follow-the-queue",
                   test_declared_roles_do_not_follow_the_queue);
  g_test_add_func ("/roles/undeclared-roles-are-inferred", test_undeclared_roles_are_inferred);
  g_test_add_func ("/roles/role-must-fit-the-type", test_role_must_fit_the_type);
  return g_test_run ();
}
