/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-setting.h"
#include "rv-core-fixture.h"

static void
assert_setting (const RvConfig *config, const char *key, const char *expected)
{
  JsonNode *node = rv_json_lookup (config->settings, key);
  g_autofree char *json = node != NULL ? rv_json_print (node, FALSE) : NULL;

  g_assert_cmpstr (json, ==, expected);
}

static void
assert_refused (const RvConfig *config, const char *key, const char *json, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_setting (config, key, json, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_INVALID);
  assert_contains (error->message, part);
}

static void
test_defaults (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  g_assert_cmpstr (config->start->id, ==, "extract");
  assert_setting (config, "steps.agent.enabled", "true");
  assert_setting (config, "steps.agent.runner", "\"built_in\"");
  assert_setting (config, "steps.agent.review_when", "\"issues\"");
  assert_setting (config, "steps.agent.model", "null");
  assert_setting (config, "steps.agent.instructions", "\"\"");
  assert_setting (config, "steps.agent.limits",
                  "{\"turns\":40,\"input_tokens\":400000,\"minutes\":15}");
  assert_setting (config, "steps.agent.exits",
                  "{\"approved\":\"human\",\"rejected\":\"human\",\"failed\":null}");
  assert_setting (config, "steps.agent.decide_within", "60");
  assert_setting (config, "reading.low_confidence", "0.8");
}

static void
test_changes (void)
{
  const char *const changes[][2] = {
    { "steps.agent.enabled", "false" },
    { "steps.agent.runner", "\"page_check\"" },
    { "steps.agent.review_when", "\"errors\"" },
    { "steps.agent.review_when", "\"always\"" },
    { "steps.agent.model", "\"local\"" },
    { "steps.agent.instructions", "\"Say \\\"why\\\".\\nKürzer.\"" },
    { "steps.agent.limits.turns", "1" },
    { "steps.agent.limits.input_tokens", "1000" },
    { "steps.agent.limits.minutes", "60" },
    { "steps.agent.exits.approved", "\"export\"" },
    { "steps.agent.exits.failed", "\"human\"" },
    { "steps.human.spot_checks", "0.1" },
  };
  g_autoptr (RvConfig) original = rv_template_new_invoice ();
  g_autoptr (RvConfig) config = rv_config_ref (original);

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      change_setting (&config, changes[i][0], changes[i][1]);
      assert_setting (config, changes[i][0], changes[i][1]);
    }
  assert_setting (original, "steps.agent.enabled", "true");
}

static void
test_ranges (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  assert_refused (config, "steps.agent.limits.turns", "0", "steps.agent.limits.turns");
  assert_refused (config, "steps.agent.limits.turns", "1001", "from 1 to 1000");
  assert_refused (config, "steps.agent.limits.turns", "2.5", "whole number");
  assert_refused (config, "steps.agent.limits.turns", "\"5\"", "whole number");
  assert_refused (config, "steps.agent.limits.turns", "null", "whole number");
  assert_refused (config, "steps.agent.limits.turns", "18446744073709551621", "whole number");
  assert_refused (config, "steps.agent.enabled", "1", "true or false");
  assert_refused (config, "steps.agent.runner", "\"robot\"", "built_in page_check");
  assert_refused (config, "steps.human.spot_checks", "1.5", "from 0 to 1");
  assert_refused (config, "constants.total_limit", "\"much\"", "numbers by name");
}

static void
test_unknown_keys (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  assert_refused (config, "steps.agent.turns", "5", "no setting steps.agent.turns");
  assert_refused (config, "steps.human.runner", "\"built_in\"", "no setting steps.human.runner");
  assert_refused (config, "steps.agnet.enabled", "true", "steps.agnet");
  assert_refused (config, "", "1", "empty");
  assert_refused (config, "..", "1", "no setting");
}

static void
test_exits (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  assert_refused (config, "steps.agent.exits.approved", "null",
                  "“Agent Review” (agent): the exit “Approved” leads nowhere");
  assert_refused (config, "steps.agent.exits.failed", "\"bin\"", "“Failed” leads to “bin”");
  assert_refused (config, "steps.extract.exits.next", "null", "(extract): the exit “Next”");
  assert_refused (config, "steps.human.send_to.boss", "{}",
                  "(human): the exit “boss” leads nowhere");
  assert_refused (config, "steps.export", "null", "(human): the exit “Approved” leads to “export”");
  assert_refused (config, "start", "\"begin\"", "starts at “begin”");

  change_setting (&config, "steps.human.exits.rejected", "\"agent\"");
  g_assert_cmpstr (rv_step_find_action (rv_config_find_step (config, "human"), "reject")->target,
                   ==, "agent");
}

static void
test_handing_over (void)
{
  const char *lack = "(agent): it needs Reject or a Send To";
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  assert_refused (config, "steps.agent.allow_reject", "false", lack);
  assert_refused (config, "steps.agent.exits.rejected", "null", lack);
  assert_refused (config, "steps.agent.send_to.accept", "{\"step\": \"human\"}", "cannot be named");

  change_setting (&config, "steps.agent.send_to.ask", "{\"step\": \"human\"}");
  change_setting (&config, "steps.agent.allow_reject", "false");
  g_assert_null (rv_step_find_action (rv_config_find_step (config, "agent"), "reject"));
  assert_refused (config, "steps.agent.send_to.ask.enabled", "false", lack);
  assert_refused (config, "steps.agent.send_to.ask", "null", lack);
}

static void
test_decide_within (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  assert_refused (config, "steps.agent.decide_within", "14", "(agent): “Decide within”");
  assert_refused (config, "steps.agent.limits.minutes", "61", "(agent): “Decide within”");
  change_setting (&config, "steps.agent.decide_within", "15");
}

static void
test_classes (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  assert_refused (config, "classes", "{}", "at least one class");
  assert_refused (config, "classes.invoice.fields.due_date", "null", "The rule “date_order”");
  assert_refused (config, "classes.invoice.fields.cost-centre", "{}", "only letters, digits");
  assert_refused (config, "classes.invoice.fields.kind", "{\"type\": \"choice\"}", "no choices");
  assert_refused (config, "classes.invoice.fields.total.stand_ins", "[\"iban\"]", "same type");
  assert_refused (config, "classes.invoice.fields.total.sum_of", "[\"net_total\"]", "two fields");
  assert_refused (config, "rules.duplicate.class", "\"memo\"", "not a class");
  assert_refused (config, "rules.duplicate.expression", "\"total >\"", "at position 8");
}

static void
test_reading (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  const RvClass *invoice;

  g_assert_cmpint (config->conventions.decimal_mark, ==, '\0');
  g_assert_cmpint (config->conventions.date_order, ==, RV_DATE_ORDER_UNKNOWN);

  change_setting (&config, "reading",
                  "{\"decimal_mark\": \"comma\", \"date_order\": \"month_first\", "
                  "\"low_confidence\": 0.5}");
  change_setting (&config, "classes.invoice.fields.total.low_confidence", "0.95");
  invoice = rv_config_find_class (config, "invoice");
  g_assert_cmpint (config->conventions.decimal_mark, ==, ',');
  g_assert_cmpint (config->conventions.date_order, ==, RV_DATE_ORDER_MONTH_FIRST);
  g_assert_cmpfloat (rv_class_find_field (invoice, "total")->low_confidence, ==, 0.95);
  g_assert_cmpfloat (rv_class_find_field (invoice, "iban")->low_confidence, ==, 0.5);
}

static void
test_accept_policy (void)
{
  static const struct
  {
    const char *policy;
    RvIssueKind kind;
    RvCause cause;
    gboolean person_only;
    gboolean blocks_agent;
    gboolean blocks_person;
  } cases[] = {
    { "\"errors\"", RV_ISSUE_ERROR, RV_CAUSE_RULE, FALSE, TRUE, TRUE },
    { "\"errors\"", RV_ISSUE_WARNING, RV_CAUSE_RULE, FALSE, FALSE, FALSE },
    { "\"issues\"", RV_ISSUE_WARNING, RV_CAUSE_RULE, FALSE, TRUE, TRUE },
    { "\"nothing\"", RV_ISSUE_ERROR, RV_CAUSE_RULE, FALSE, FALSE, FALSE },
    { "\"nothing\"", RV_ISSUE_ERROR, RV_CAUSE_RULE, TRUE, TRUE, FALSE },
    { "\"nothing\"", RV_ISSUE_WARNING, RV_CAUSE_NOT_SHOWN, FALSE, TRUE, FALSE },
  };
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      RvIssue *issue =
          rv_issue_new (cases[i].kind, cases[i].cause, 1, "total", rv_message_new_text ("Wrong"));
      g_autoptr (RvTransaction) transaction = NULL;

      change_setting (&config, "steps.agent.accept_policy", cases[i].policy);
      transaction = rv_transaction_new (config);
      transaction->step = rv_config_find_step (config, "agent");
      issue->person_only = cases[i].person_only;
      g_ptr_array_add (transaction->issues, issue);

      g_assert_cmpint (rv_transaction_find_blocker (transaction, RV_SOURCE_AGENT) != NULL, ==,
                       cases[i].blocks_agent);
      g_assert_cmpint (rv_transaction_find_blocker (transaction, RV_SOURCE_PERSON) != NULL, ==,
                       cases[i].blocks_person);
    }
}

static void
test_any_value (void)
{
  const char *const values[] = {
    "null", "true", "-1", "0.5", "\"\"", "[]", "[null]", "{\"a\":{}}"
  };
  const struct
  {
    RvGroup group;
    const char *path;
  } places[] = {
    { RV_GROUP_PROJECT, "" },
    { RV_GROUP_AGENT_STEP, "steps.agent." },
    { RV_GROUP_HUMAN_STEP, "steps.human." },
    { RV_GROUP_CLASS, "classes.memo." },
    { RV_GROUP_FIELD, "classes.memo.fields.note." },
    { RV_GROUP_TABLE, "classes.memo.tables.rows." },
    { RV_GROUP_RULE, "rules.always." },
  };
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  gsize n_settings;
  const RvSetting *settings = rv_settings_list (&n_settings);

  change_setting (&config, "rules", "{\"always\": {\"expression\": \"true\"}}");
  change_setting (&config, "classes", "{\"memo\": {\"tables\": {\"rows\": {\"columns\": {}}}}}");

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    for (gsize j = 0; j < n_settings; j++)
      for (gsize k = 0; (settings[j].groups & places[i].group) && k < G_N_ELEMENTS (values); k++)
        {
          g_autofree char *key = g_strconcat (places[i].path, settings[j].key, NULL);
          g_autoptr (GError) error = NULL;
          g_autoptr (RvConfig) changed = try_setting (config, key, values[k], &error);

          if (changed == NULL)
            g_assert_error (error, RV_ERROR, RV_ERROR_INVALID);
          else
            g_assert_no_error (error);
        }
}

static void
test_removed_label_stays_removed_when_reworded (void)
{
  g_autoptr (RvConfig) template = rv_template_new_invoice ();
  GStrv all = rv_class_get_total (template->classes->pdata[0])->labels;
  g_autofree char *change =
      g_strdup_printf ("{\"added\": [], \"removed\": [\"formerly? %s\"]}", all[0]);
  g_autoptr (RvConfig) config =
      try_setting (template, "classes.invoice.fields.total.labels", change, NULL);
  GStrv left = rv_class_get_total (config->classes->pdata[0])->labels;

  g_assert_false (g_strv_contains ((const char *const *) left, all[0]));
  g_assert_cmpuint (g_strv_length (left), >, g_strv_length (all) / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/config/a-removed-label-stays-removed-when-the-packs-reword-it",
                   test_removed_label_stays_removed_when_reworded);
  g_test_add_func ("/config/has-the-documented-defaults", test_defaults);
  g_test_add_func ("/config/a-change-makes-a-copy", test_changes);
  g_test_add_func ("/config/values-out-of-range-are-refused", test_ranges);
  g_test_add_func ("/config/unknown-keys-are-refused", test_unknown_keys);
  g_test_add_func ("/config/exits-must-lead-somewhere", test_exits);
  g_test_add_func ("/config/an-agent-must-be-able-to-hand-over", test_handing_over);
  g_test_add_func ("/config/decide-within-covers-a-run", test_decide_within);
  g_test_add_func ("/config/classes-and-rules-must-agree", test_classes);
  g_test_add_func ("/config/reading-settings-reach-the-fields", test_reading);
  g_test_add_func ("/config/the-accept-policy-says-what-blocks", test_accept_policy);
  g_test_add_func ("/config/any-value-is-taken-or-explained", test_any_value);
  return g_test_run ();
}
