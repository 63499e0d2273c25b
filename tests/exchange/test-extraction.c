/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-template.h"
#include "exchange/rv-extraction.h"
#include "support/rv-sample.h"

static void
test_any_spelling_gives_the_same_result (void)
{
  static const char *const edits[] = {
    "{'class'|\xef\xbb\xbf{'class'",
    "'invoice'|'Invoice'|'fields'|'Fields'|'net_total'|'NET_TOTAL'|'line_items'|'Line_Items'",
    "'119.00'|'119.00\\u0000\\u0000'",
    "'class': 'invoice'|'source': {'tool': 3}",
    "'119.00'|119|'100.00'|100.0|'quantity': '2'|'quantity': 2",
    "'119.00'|' EUR 119,00 '|2026-03-04|04.03.2026|2026-04-03|2026-04-03T00:00:00Z",
    "DE89370400440532013000|de89 3704 0044 0532 0130 00|'EUR'|'€'",
    "'119.00'|{'value': '119.00', 'confidence': null, 'page': 1, 'box': [0.7, 0.3, 0.9, 0.4]}",
    "'currency'|'po_number': '', 'rounding': null, 'amount_due': {'value': null}, 'currency'",
    "'line_items': [|'line_items': [{}, null, {'description': ' '}, ",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autoptr (RvFixture) fixture = rv_sample_open (NULL, edits[i]);

      g_test_message ("%s", edits[i]);
      g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.value"), ==, "2026-03-04");
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "currency.value"), ==, "EUR");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.tables.line_items.#"), ==, "3");
    }
}

static void
test_bad_file_names_the_cause (void)
{
  static const char *const cases[][2] = {
    { "", "not valid JSON" },
    { "{'fields': {'total': '1'", "not valid JSON" },
    { "[]", "no document" },
    { "[{'fields': {}}, {'fields': {}}]", "2 documents" },
    { "{'total': '1'}", "neither “fields” nor “tables”" },
    { "{'class': 'memo', 'fields': {}}", "Unknown class “memo”" },
    { "{'fields': {'totl': '1'}}", "Unknown field “totl”" },
    { "{'fields': {'total': '1', 'Total': '2'}}", "given twice" },
    { "{'fields': {'total': ['1']}}", "total: The value must be" },
    { "{'fields': {'total': {'text': '1'}}}", "no “value”" },
    { "{'fields': {'total': {'value': '1', 'confidence': 62}}}", "confidence" },
    { "{'fields': {'total': {'value': '1', 'page': 1, 'box': [10, 20, 30, 40]}}}", "fractions" },
    { "{'tables': {'rows': []}}", "Unknown table “rows”" },
    { "{'tables': {'line_items': [{}, {'price': '1'}]}}", "line_items[2]: Unknown field “price”" },
  };
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *json = rv_test_requote (cases[i][0]);
      g_autoptr (GBytes) bytes = g_bytes_new (json, strlen (json));
      g_autoptr (GError) error = NULL;

      g_assert_null (rv_extraction_read (bytes, config, &error));
      rv_assert_contains (error->message, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/extraction/any-spelling-gives-the-same-result",
                   test_any_spelling_gives_the_same_result);
  g_test_add_func ("/extraction/bad-file-names-the-cause", test_bad_file_names_the_cause);
  return g_test_run ();
}
