/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "store/rv-memory.h"
#include "support/rv-sample.h"

/* In labels that the template does not know, with a date that has none, and with no rate that
 * would tell the amounts apart. */
static gint64
import_icelandic (RvFixture *fixture, const char *vendor, int number, int net, int tax,
                  const char *edit)
{
  g_autofree char *lines =
      g_strdup_printf ("%s\t\t\t%d.3.2026\n\nReikningsnúmer\tK-%d\n\n"
                       "\t\tÁn vsk\t%d,00\n\t\tVSK\t%d,00\n\tSamtals til greiðslu\t\t%d,00 €\n",
                       vendor, 12 + number, 500 + number, net, tax, net + tax);
  g_autofree char *json = g_strdup_printf (
      "{'fields': {'vendor_name': '%s', 'invoice_number': 'K-%d', 'invoice_date': '2026-03-%d', "
      "'net_total': '%d.00', 'tax_total': '%d.00', 'total': '%d.00'}}",
      vendor, 500 + number, 12 + number, net, tax, net + tax);
  g_auto (GStrv) parts = g_strsplit (edit != NULL ? edit : "'|'", "|", 2);
  g_autoptr (GString) extraction = g_string_new (json);
  gint64 id;

  g_assert_cmpuint (g_string_replace (extraction, parts[0], parts[1], 1), ==, 1);
  id = rv_fixture_import_lines (fixture, lines, extraction->str);
  rv_fixture_run (fixture);
  return id;
}

static RvFixture *
open_after_review (const char *collects)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_set (fixture, "memory.collects", collects);
  import_icelandic (fixture, "Kuusikko Oy", 1, 100, 24, "124.00|724.00");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
  g_assert_null (rv_fixture_change (
      fixture, 1, (RvChange){ RV_CHANGE_SET, .field = "total", .text = "124,00" }));
  g_assert_null (rv_fixture_decide (fixture, 1, "accept"));
  return fixture;
}

static void
test_second_invoice_is_mended_alone (void)
{
  static const char *const cases[][3] = {
    { "248.00|913.00", "total.value", "248.00" },
    { "K-503|K-508", "invoice_number.value", "K-503" },
    { "03-16|08-16", "invoice_date.value", "2026-03-16" },
    { "'48.00|'43.00", "tax_total.evidence.label", "VSK" },
  };
  g_autoptr (RvFixture) fixture = open_after_review ("'people'");

  for (int i = 0; i < (int) G_N_ELEMENTS (cases); i++)
    {
      gint64 id = import_icelandic (fixture, i == 0 ? "KUUSIKKO OY" : "Kuusikko Oy", i + 2, 200, 48,
                                    cases[i][0]);

      g_assert_cmpstr (rv_fixture_get_field (fixture, id, cases[i][1]), ==, cases[i][2]);
      g_assert_cmpstr (rv_fixture_get (fixture, id, "state"), ==, "exported");
    }
}

static void
test_other_vendors_gain_nothing (void)
{
  g_autoptr (RvFixture) fixture = open_after_review ("'people'");

  import_icelandic (fixture, "Koivikko Oy", 2, 200, 48, "248.00|913.00");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "waiting_for_person");
}

static void
test_forgotten_entry_anchors_nothing (void)
{
  g_autoptr (RvFixture) fixture = open_after_review ("'people'");
  g_autoptr (JsonArray) entries = rv_memory_list (fixture->project, NULL);
  JsonObject *number = NULL;

  for (guint i = 0; i < rv_json_length (entries); i++)
    if (g_str_equal (rv_json_string (rv_json_object_at (entries, i), "field"), "invoice_number"))
      number = rv_json_object_at (entries, i);

  g_assert_cmpstr (rv_json_string (number, "label"), ==, "Reikningsnúmer");
  g_assert_cmpint (rv_place_read (number).page, ==, 1);
  g_assert_true (rv_memory_forget (fixture->project, rv_json_int (number, "id", 0), NULL));

  import_icelandic (fixture, "Kuusikko Oy", 2, 200, 48, NULL);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 2), ==, "invoice_number.unsupported");
}

static void
test_chance_likeness_teaches_no_wrong_label (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  import_icelandic (fixture, "Kuusikko Oy", 1, 100, 0,
                    "'tax_total': '0.00', 'total': '100|'total': '700");
  g_assert_null (rv_fixture_change (
      fixture, 1, (RvChange){ RV_CHANGE_SET, .field = "total", .text = "100,00" }));
  g_assert_null (rv_fixture_decide (fixture, 1, "accept"));

  import_icelandic (fixture, "Kuusikko Oy", 2, 200, 48,
                    "'tax_total': '48.00', 'total': '248|'total': '208");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "waiting_for_person");
}

static void
test_settings_say_who_teaches (void)
{
  static const char *const cases[][3] = {
    { "'people'", "true", NULL },
    { "'nothing'", "true", NULL },
    { "'agents'", "false", NULL },
    { "'agents'", "true", "agent" },
  };
  g_autoptr (RvFixture) unteachable = open_after_review ("'nothing'");
  g_autoptr (JsonArray) none = rv_memory_list (unteachable->project, NULL);

  g_assert_cmpuint (rv_json_length (none), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();
      g_autoptr (JsonArray) entries = NULL;

      rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
      rv_fixture_set (fixture, "memory.collects", cases[i][0]);
      rv_fixture_set (fixture, "steps.agent.teaches_memory", cases[i][1]);
      rv_sample_import (fixture, NULL, "'119.00'|'118.00'");
      rv_fixture_run (fixture);

      entries = rv_memory_list (fixture->project, NULL);
      g_assert_cmpstr (rv_json_string (rv_json_object_at (entries, 0), "source"), ==, cases[i][2]);
    }
}

static void
test_remembered_name_proves_a_change (void)
{
  g_autoptr (RvFixture) fixture = open_after_review ("'people'");

  rv_fixture_set (fixture, "steps.agent.runner", "'external'");
  import_icelandic (fixture, "Kuusikko Oy", 2, 200, 48, "Kuusikko Oy|Unknown");
  rv_assert_contains (
      rv_fixture_call (fixture, 2, "set_field", "{'field': 'vendor_name', 'value': 'Kuusikko Oy'}"),
      "proves it");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/memory/second-invoice-is-mended-alone", test_second_invoice_is_mended_alone);
  g_test_add_func ("/memory/other-vendors-gain-nothing", test_other_vendors_gain_nothing);
  g_test_add_func ("/memory/forgotten-entry-anchors-nothing", test_forgotten_entry_anchors_nothing);
  g_test_add_func ("/memory/chance-likeness-teaches-no-wrong-label",
                   test_chance_likeness_teaches_no_wrong_label);
  g_test_add_func ("/memory/settings-say-who-teaches", test_settings_say_who_teaches);
  g_test_add_func ("/memory/remembered-name-proves-a-change", test_remembered_name_proves_a_change);
  return g_test_run ();
}
