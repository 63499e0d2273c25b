/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "core/rv-template.h"
#include "exchange/rv-extraction.h"
#include "fuzz/rv-fuzz.h"

static const char invoice[] =
    "{'class': 'invoice', 'fields': {'vendor_name': 'Hollowmere Tools', 'invoice_number': '42',"
    " 'invoice_date': '2026-03-04', 'due_date': '2026-04-03', 'iban': 'DE89370400440532013000',"
    " 'net_total': '100.00', 'tax_total': '0', 'total': '9999999999999999999999.99'},"
    " 'tables': {'line_items': [{'quantity': '0.000000000001', 'amount': '-10.00'},"
    " {'description': 'Whisk', 'quantity': '4', 'unit_price': '17.50', 'amount': '70.00'}]}}";

static RvConfig *config;
static GPtrArray *documents;
static JsonArray *catalog_rows;

static char *
ask (const RvHistoryQuery *query, gpointer user_data)
{
  return g_strdup (rv_document_get (documents->pdata[0], query->wanted)->value);
}

static JsonArray *
match (const char *catalog, const char *column, const char *value, gpointer user_data)
{
  return *catalog == 'v' ? catalog_rows : NULL;
}

static void
prepare (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (invoice, strlen (invoice));

  config = rv_template_new ("orders", NULL);
  documents = g_ptr_array_new ();
  g_ptr_array_add (documents, rv_extraction_read (bytes, config, NULL));
  g_ptr_array_add (documents, rv_document_new (rv_config_find_class (config, "purchase_order")));
  for (guint i = 0; i < documents->len; i++)
    ((RvDocument *) documents->pdata[i])->number = (int) i + 1;

  catalog_rows = json_array_new ();
  json_object_set_string_member (rv_json_append_object (catalog_rows), "iban", "DE89 3704");
}

/* @class_name is nullable. */
static gboolean
try_rule (const char *expression, const char *message, const char *class_name)
{
  RvScope scope = { config->classes,
                    class_name != NULL ? rv_config_find_class (config, class_name) : NULL,
                    rv_json_object (config->settings, "constants") };
  g_autoptr (JsonObject) settings = json_object_new ();
  g_autoptr (GPtrArray) rules = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_rule_free);
  g_autoptr (GArray) results = NULL;
  g_autoptr (GError) error = NULL;
  RvRule *rule;

  rv_json_put_string (settings, "class", class_name);
  rv_json_put_string (settings, "expression", expression);
  rv_json_put_string (settings, "message", message);
  rule = rv_rule_new ("rule", settings, &scope, &error);
  if (rule == NULL)
    {
      rv_assert_text (error->message);
      return FALSE;
    }

  g_assert_no_error (error);
  g_ptr_array_add (rules, rule);
  results = rv_rules_run (rules, documents, &(RvHistory){ ask, NULL, match });
  for (guint i = 0; i < results->len; i++)
    rv_assert_text (rv_message_get_text (g_array_index (results, RvRuleResult, i).issue->message));
  return TRUE;
}

/* The first line is the expression, and the rest is its message. */
gboolean
rv_fuzz_rules (GBytes *input)
{
  g_autofree char *text = rv_fuzz_dup_text (input);
  char *message = strchr (text, '\n');
  gboolean parsed;

  if (config == NULL)
    prepare ();
  if (message != NULL)
    *message++ = '\0';

  parsed = try_rule (text, message, "invoice");
  return try_rule (text, message, NULL) || parsed;
}
