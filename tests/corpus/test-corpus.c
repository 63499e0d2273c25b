/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Page check on public invoices with known values: NAME.pdf and NAME.truth.json in the folder
 * "invoices" of $REVIEWER_CORPUS. Each is judged alone, without the values that it does not print.
 * The figures in docs/figures.md are this program's messages. */

#include "rv-exports.h"

static RvFixture *
import_alone (const Sample *sample, JsonObject *extraction)
{
  g_autofree char *json = extraction != NULL ? rv_json_print_object (extraction, FALSE) : NULL;
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_import (fixture, g_bytes_ref (sample->pdf), json);
  rv_fixture_advance (fixture);
  return fixture;
}

static void
report_issues (const Sample *sample, RvFixture *fixture)
{
  JsonArray *issues = rv_json_array (rv_fixture_show (fixture, 1), "issues");

  for (guint i = 0; i < rv_json_length (issues); i++)
    g_test_message ("%s: %s", sample->name,
                    rv_json_string (rv_json_object_at (issues, i), "message"));
}

static void
count_anchored (const Sample *sample, RvFixture *fixture, guint *n_anchored, guint *n_values)
{
  static const char *const names[] = {
    "invoice_number",  "invoice_date",  "due_date",  "po_number",
    "allowance_total", "charge_total",  "net_total", "tax_total",
    "total",           "prepaid_total", "rounding",  "amount_due"
  };

  for (gsize j = 0; j < G_N_ELEMENTS (names); j++)
    {
      g_autofree char *path = g_strconcat (names[j], ".evidence.anchored", NULL);
      const char *value = rv_json_string (rv_json_object (sample->truth, "fields"), names[j]);

      *n_values += value != NULL;
      if (value != NULL && g_strcmp0 (rv_fixture_get_field (fixture, 1, path), "true") == 0)
        (*n_anchored)++;
      else if (value != NULL)
        g_test_message ("%s: %s %s is not anchored", sample->name, names[j], value);
    }
}

static void
test_true_extractions_are_anchored_and_leave (void)
{
  g_autoptr (GPtrArray) samples = load_samples ();
  guint n_clean = 0;
  guint n_completed = 0;
  guint n_alarms = 0;
  guint n_anchored = 0;
  guint n_values = 0;
  guint n_wrong = 0;

  if (samples == NULL)
    return;

  for (guint i = 0; i < samples->len; i++)
    {
      const Sample *sample = samples->pdata[i];
      g_autoptr (RvFixture) fixture = import_alone (sample, sample->truth);
      /* The known values include no deposits, which Page check must then take from the page. */
      gboolean lacks_deposit =
          g_str_equal (rv_fixture_get_issues (fixture, 1), "amount_due prepaid_total.omitted");

      n_clean += is_exported (fixture);
      n_alarms += strstr (rv_fixture_get_issues (fixture, 1), ".misread") != NULL;
      count_anchored (sample, fixture, &n_anchored, &n_values);
      report_issues (sample, fixture);
      rv_fixture_run (fixture);
      n_completed += lacks_deposit && is_exported (fixture);
      n_wrong += is_wrongly_exported (sample, fixture);
    }

  g_test_message ("FIGURE settled by adding a deposit: %u", n_completed);
  g_test_message ("FIGURE no issue: %u of %u; wrong exports: %u", n_clean, samples->len, n_wrong);
  g_test_message ("FIGURE false alarms of the second reading: %u", n_alarms);

  g_test_message ("FIGURE anchored: %u of %u", n_anchored, n_values);
  g_assert_cmpfloat (n_anchored, >=, 0.95 * n_values);
  g_assert_cmpuint (n_wrong, ==, 0);
  g_assert_cmpuint (n_alarms, <=, 1);
  /* The aim is 85%. docs/figures.md says why the rest of these samples must raise an issue. */
  g_assert_cmpfloat (n_clean + n_completed, >=, 0.7 * samples->len);
}

static void
test_planted_errors_are_mended (void)
{
  g_autoptr (GPtrArray) samples = load_samples ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  int n_rounds = g_test_thorough () ? 10 : 1;
  guint n_planted[N_HEADER_PLANTS] = { 0 };
  guint n_mended[N_HEADER_PLANTS] = { 0 };
  guint n_all_planted = 0;
  guint n_all_mended = 0;
  guint n_wrong = 0;

  if (samples == NULL)
    return;

  for (guint i = 0; i < samples->len * N_HEADER_PLANTS * n_rounds; i++)
    {
      const Sample *sample = samples->pdata[i / N_HEADER_PLANTS % samples->len];
      RvPlant plant = i % N_HEADER_PLANTS;
      g_autofree char *field = NULL;
      g_autoptr (JsonObject) extraction = plant_error (sample, plant, dice, &field);
      g_autoptr (RvFixture) fixture = NULL;

      if (extraction == NULL)
        continue;

      fixture = import_alone (sample, extraction);
      rv_fixture_run (fixture);

      n_planted[plant]++;
      if (is_wrongly_exported (sample, fixture))
        n_wrong++;
      else if (is_exported (fixture))
        n_mended[plant]++;
      else
        g_test_message ("%s: %s as %s leaves %s", sample->name, field,
                        rv_json_string (rv_json_object (extraction, "fields"), field),
                        rv_fixture_get_issues (fixture, 1));
    }

  for (RvPlant plant = 0; plant < N_HEADER_PLANTS; plant++)
    {
      g_test_message ("FIGURE %s: %u of %u", rv_plant_to_string (plant), n_mended[plant],
                      n_planted[plant]);
      g_assert_cmpfloat (n_planted[plant], >=, 0.75 * samples->len * n_rounds);
      n_all_planted += n_planted[plant];
      n_all_mended += n_mended[plant];
    }
  g_test_message ("FIGURE mended and exported: %u of %u; wrong exports: %u", n_all_mended,
                  n_all_planted, n_wrong);
  g_assert_cmpuint (n_wrong, ==, 0);
  g_assert_cmpfloat (n_all_mended, >=, 0.7 * n_all_planted);
}

static void
test_einvoices_yield_their_values (void)
{
  g_autoptr (GPtrArray) samples = load_folder ("einvoices", FALSE);
  guint n_clean = 0;

  for (guint i = 0; samples != NULL && i < samples->len; i++)
    {
      const Sample *sample = samples->pdata[i];
      g_autoptr (RvFixture) fixture = import_alone (sample, NULL);

      g_assert_false (has_wrong_values (sample, fixture));
      rv_assert_contains (rv_fixture_get (fixture, 1, "activity.0.text"),
                          "with the e-invoice in it");
      rv_assert_lacks (rv_fixture_get_issues (fixture, 1), ".misread");
      n_clean += is_exported (fixture);
      report_issues (sample, fixture);
    }
  if (samples != NULL)
    g_test_message ("FIGURE e-invoices without an issue: %u of %u", n_clean, samples->len);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_set_nonfatal_assertions ();

  g_test_add_func ("/corpus/true-extractions-are-anchored-and-leave",
                   test_true_extractions_are_anchored_and_leave);
  g_test_add_func ("/corpus/planted-errors-are-mended", test_planted_errors_are_mended);
  g_test_add_func ("/corpus/einvoices-yield-their-values", test_einvoices_yield_their_values);
  return g_test_run ();
}
