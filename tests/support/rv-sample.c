/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-sample.h"

static const char lines[] = "Hollowmere Tools Ltd\n"
                            "Bill to: Fernwick Bakery\n"
                            "\n"
                            "Invoice number\tHT-1042\n"
                            "Invoice date\t4 March 2026\n"
                            "Due date\t3 April 2026\n"
                            "Delivery date\t27 February 2026\n"
                            "\n"
                            "Description\tQty\tUnit price\tAmount\n"
                            "Steel whisk\t2\t5.00\t10.00\n"
                            "Dough scraper\t5\t4.00\t20.00\n"
                            "Proving basket\t4\t17.50\t70.00\n"
                            "\n"
                            "\t\tNet total\t100.00\n"
                            "\t\tVAT 19%\t19.00\n"
                            "\t\tTotal\t119.00 EUR\n"
                            "\n"
                            "Payable in 30 days. Reminders cost 11.00.\n"
                            "IBAN DE89 3704 0044 0532 0130 00\n";

static const char extraction[] =
    "{'class': 'invoice', 'fields': {'vendor_name': 'Hollowmere Tools Ltd', "
    "'buyer_name': 'Fernwick Bakery', 'invoice_number': 'HT-1042', "
    "'invoice_date': '2026-03-04', 'due_date': '2026-04-03', 'currency': 'EUR', "
    "'iban': 'DE89370400440532013000', "
    "'net_total': '100.00', 'tax_total': '19.00', 'total': '119.00'}, 'tables': {'line_items': ["
    "{'description': 'Steel whisk', 'quantity': '2', 'unit_price': '5.00', 'amount': '10.00'}, "
    "{'description': 'Dough scraper', 'quantity': '5', 'unit_price': '4.00', 'amount': '20.00'}, "
    "{'description': 'Proving basket', 'quantity': '4', 'unit_price': '17.50', 'amount': '70.00'}"
    "]}}";

static char *
vary (const char *original, const char *edits)
{
  g_auto (GStrv) parts = g_strsplit (edits != NULL ? edits : "", "|", -1);
  GString *text = g_string_new (original);

  g_assert_cmpuint (g_strv_length (parts) % 2, ==, 0);
  for (guint i = 0; parts[i] != NULL; i += 2)
    {
      rv_assert_contains (text->str, parts[i]);
      g_string_replace (text, parts[i], parts[i + 1], 1);
    }
  return g_string_free (text, FALSE);
}

char *
rv_sample_write_lines (const char *edits)
{
  return vary (lines, edits);
}

char *
rv_sample_write_extraction (const char *edits)
{
  return vary (extraction, edits);
}

gint64
rv_sample_import (RvFixture *fixture, const char *page_edits, const char *extraction_edits)
{
  g_autofree char *page = rv_sample_write_lines (page_edits);
  g_autofree char *json = rv_sample_write_extraction (extraction_edits);

  return rv_fixture_import_lines (fixture, page, json);
}

RvFixture *
rv_sample_open (const char *page_edits, const char *extraction_edits)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_sample_import (fixture, page_edits, extraction_edits);
  rv_fixture_advance (fixture);
  return fixture;
}
