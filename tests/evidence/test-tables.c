/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The headings and labels of these documents are of no language, unless a test is about them. */

#include "config.h"

#include "evidence/rv-candidates.h"
#include "evidence/rv-evidence-fixture.h"

#define HEAD "Zorvak\tMeb\tPlisk\tOrtum\n"
#define ITEMS "Steel whisk\t2\t5.00\t10.00\nCopper bowl\t3\t30.00\t90.00\n"
#define ITEMS_READ "Steel whisk,2,5,10;Copper bowl,3,30,90;"
#define TOTALS "\t\tGrelt\t100.00\n\t\tFump 20%\t20.00\n\t\tDravo\t120.00\n"

#define assert_items(lines, expected)                                                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *items = describe_items (lines);                                               \
    g_assert_cmpstr (items, ==, expected);                                                         \
  }                                                                                                \
  G_STMT_END

/* Writes lines @pitch points apart, in which a bar leads to the next of eight columns. */
static GBytes *
write_grid (const char *lines, double pitch)
{
  g_auto (GStrv) rows = g_strsplit (lines, "\n", -1);
  RvTestPdf *pdf = rv_test_pdf_new ();

  rv_test_pdf_add_page (pdf, 0, 0);
  for (guint i = 0; rows[i] != NULL; i++)
    {
      g_auto (GStrv) cells = g_strsplit (rows[i], "|", -1);

      for (guint j = 0; cells[j] != NULL; j++)
        if (*cells[j] != '\0')
          rv_test_pdf_write (pdf, j == 0 ? 40 : 130 + 56 * j, 80 + pitch * i, RV_TEST_INK_BLACK,
                             cells[j]);
    }
  return rv_test_pdf_finish (pdf);
}

static char *
describe_rows (const Fixture *fixture)
{
  RvEvidence *evidence = rv_assessor_compare (fixture->assessor, fixture->document)->evidence;
  GPtrArray *rows = rv_evidence_get_rows (evidence, fixture->document->klass->tables->pdata[0]);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const RvPrintedRow *row = rows->pdata[i];

      for (guint j = 0; row->is_item && j < row->cells->len; j++)
        {
          GPtrArray *cell = row->cells->pdata[j];

          g_string_append (text, cell->len > 0 ? ((RvSpan *) cell->pdata[0])->match.value : "");
          g_string_append_c (text, j + 1 < row->cells->len ? ',' : ';');
        }
    }
  return g_string_free (text, FALSE);
}

static char *
describe_items (const char *lines)
{
  g_autoptr (Fixture) fixture = fixture_new_from_pdf (
      strchr (lines, '|') != NULL ? write_grid (lines, 16) : rv_test_pdf_from_lines (lines),
      "{'fields': {}}");

  return describe_rows (fixture);
}

static void
test_products_show_the_table (void)
{
  assert_items (HEAD ITEMS TOTALS, ITEMS_READ);
  assert_items (ITEMS, ITEMS_READ);
  assert_items (HEAD "Steel whisk\t5.00\t2\t10.00\nCopper bowl\t30.00\t3\t90.00\n" TOTALS,
                ITEMS_READ);
}

static void
test_one_row_is_a_table (void)
{
  assert_items (HEAD "Web hosting\t1\t100.00\t100.00\n" TOTALS, "Web hosting,1,100,100;");
  assert_items ("Zorvak\t\t\tOrtum\nWeb hosting\t\t\t100.00\n" TOTALS, "Web hosting,,,100;");
}

static void
test_a_sum_shows_the_table (void)
{
  assert_items ("Line rental\t\t\t25.00\nExtra card\t\t\t25.00\nCalls abroad\t\t\t50.00\n" TOTALS,
                "Line rental,,,25;Extra card,,,25;Calls abroad,,,50;");
  assert_items ("Line rental\t\t\t25.00\nCalls abroad\t\t\t50.00\n", "");
}

static void
test_tax_under_the_items_is_no_item (void)
{
  assert_items (
      "Line rental\t\t\t30.00\nCalls abroad\t\t\t70.00\nFump 20%\t\t\t20.00\nDravo\t\t\t120.00",
      "Line rental,,,30;Calls abroad,,,70;");
}

static void
test_discounts_and_base_quantities_multiply (void)
{
  assert_items (
      "Zorvak|Meb|Plisk|Nar|Ortum\nSteel whisk|2|5.00|10%|9.00\nWood screws|300|4.00|100|12.00",
      "Steel whisk,2,5,9;Wood screws,300,4,12;");
}

static void
test_the_net_column_is_taken (void)
{
  assert_items ("Zorvak|Meb|Plisk|Ortum|Fump|Fumpa|Dravo\n"
                "Steel whisk|2|5.00|10.00|20%|2.00|12.00\n"
                "Copper bowl|3|30.00|90.00|20%|18.00|108.00\n"
                "||Grelt|100.00||20.00|120.00",
                ITEMS_READ);
  assert_items ("Zorvak|Ortum|Fump|Fumpa|Dravo\n"
                "Steel whisk|10.00|20%|2.00|12.00\n"
                "Copper bowl|90.00|20%|18.00|108.00\n"
                "Grelt|100.00||20.00|120.00",
                "Steel whisk,,,10;Copper bowl,,,90;");
}

static void
test_totals_and_taxes_alone_are_no_table (void)
{
  assert_items (TOTALS, "");
  assert_items ("Grelt\t\t\t100.00\nFump 20%\t\t\t20.00\nDravo\t\t\t120.00", "");
  assert_items ("Fump\tGrelt\tFumpa\tDravo\n7%\t200.00\t14.00\t214.00\n20%\t100.00\t20.00\t120.00\n"
                "\t300.00\t34.00\t334.00",
                "");
}

static void
test_totals_keep_their_labels (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      HEAD "Total care\t2\t50.00\t100.00\n\t\tNet total\t100.00\n\t\tVAT\t20.00\n\t\tTotal\t120.00",
      EXTRACTION (AMOUNTS ("120.00")));
  const RvComparison *comparison = rv_assessor_compare (fixture->assessor, fixture->document);
  RvSlot net = get_slot (fixture, "net_total");
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, &net);

  g_assert_cmpuint (anchored->len, ==, 1);
  g_assert_cmpuint (((RvSpan *) anchored->pdata[0])->phrase->line->index, ==, 2);
}

static void
test_subtotals_and_carried_sums_are_no_items (void)
{
  assert_items (HEAD "Steel whisk\t2\t5.00\t10.00\nSkrell\t\t\t10.00\f" HEAD
                     "Skrell\t\t\t10.00\nCopper bowl\t3\t30.00\t90.00\n" TOTALS,
                ITEMS_READ);
  assert_items (HEAD "Steel whisk\t2\t5.00\t10.00\nSkrell\t\t\t10.00\n"
                     "Copper bowl\t3\t30.00\t90.00\nSkrell\t\t\t90.00\n" TOTALS,
                ITEMS_READ);
}

static void
test_a_copy_is_not_read_twice (void)
{
  assert_items (HEAD ITEMS "\t\tDravo\t100.00\f" HEAD ITEMS "\t\tDravo\t100.00", ITEMS_READ);
}

static void
test_an_amount_outside_the_sum_is_no_item (void)
{
  assert_items (HEAD
                "Steel whisk\t2\t5.00\t10.00\n\t\t\t0.40\nCopper bowl\t3\t30.00\t90.00\n" TOTALS,
                ITEMS_READ);
}

static void
test_totals_may_stand_above_the_items (void)
{
  assert_items (TOTALS "\nZorvak\t\t\tOrtum\nLine rental\t\t\t30.00\nCalls abroad\t\t\t70.00",
                "Line rental,,,30;Calls abroad,,,70;");
}

static void
test_tax_bases_confirm_the_items (void)
{
  assert_items (
      "Line rental\t\t\t30.00\nPhone book\t\t\t70.00\n\n\t20%\t30.00\t6.00\n\t7%\t70.00\t4.90",
      "Line rental,,,30;Phone book,,,70;");
}

static void
test_a_description_may_stand_above_its_figures (void)
{
  assert_items ("Steel whisk\n2 x 5.00\t10.00\nCopper bowl\n3 x 30.00\t90.00\nDravo\t100.00",
                ITEMS_READ);
}

static void
test_a_code_that_runs_into_the_description_is_left_out (void)
{
  assert_items ("Item code|Description||Qty|Price|Amount\nW1|Steel whisk||2|5.00|10.00\n"
                "B00000000000000000000001 Copper bowl|||3|30.00|90.00",
                ITEMS_READ);
}

static void
test_a_free_item_is_a_row (void)
{
  assert_items ("Description\tQty\tPrice\tAmount\nSteel whisk\t2\t5.00\n\t\t\t10.00\n\n"
                "Sample\t1\t0.00\n\t\t\t0.00",
                "Steel whisk,2,5,10;Sample,1,0,0;");
}

static void
test_a_column_of_codes_is_no_description (void)
{
  assert_items (
      "Item|Description||Qty|Price|Amount\nW1|Steel whisk||2|5.00|10.00\nB2|Copper bowl||3|30.00|90.00",
      ITEMS_READ);
}

static void
test_description_wraps_at_the_pitch_of_the_rows (void)
{
  g_autoptr (Fixture) fixture = fixture_new_from_pdf (
      write_grid ("Description|Qty|Price|Amount\nSteel whisk|2|5.00|10.00\nwith a hook\n"
                  "Copper bowl|3|30.00|90.00\nwith a lid\n\n||Total|100.00",
                  26),
      "{'fields': {}}");
  g_autofree char *items = describe_rows (fixture);

  g_assert_cmpstr (items, ==, "Steel whisk with a hook,2,5,10;Copper bowl with a lid,3,30,90;");
}

static void
test_a_description_that_is_cut_short_is_an_issue (void)
{
  static const struct
  {
    const char *printed;
    const char *extracted;
    gboolean is_cut;
  } cases[] = {
    { "Torque wrench\t2\t50.00\t100.00", "Torque", TRUE },
    { "Torque wrench\t2\t50.00\t100.00", "Torque wrench", FALSE },
    { "Torque wrench TWQX-200\t2\t50.00\t100.00", "Torque wrench", FALSE },
    { "A-17 Torque wrench\t2\t50.00\t100.00", "Torque wrench", FALSE },
    { "Torque wrench (in stock)\t2\t50.00\t100.00", "Torque wrench", FALSE },
    { "Torque wrench\t2\t50.00\t100.00\nleft at the gate", "Torque wrench", FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *page = g_strconcat (HEAD, cases[i].printed, "\n" TOTALS, NULL);
      g_autofree char *extraction = g_strdup_printf (
          "{'fields': {}, 'tables': {'line_items': [{'description': '%s', 'amount': '100.00'}]}}",
          cases[i].extracted);
      g_autoptr (Fixture) fixture = fixture_new (page, extraction);
      g_autoptr (RvAssessment) assessment = assess (fixture);
      RvSlot slot = get_slot (fixture, "line_items[1].description");
      g_autoptr (GPtrArray) candidates = rv_candidates_list (fixture->assessor, &slot, 1);

      g_assert_cmpint (rv_assessment_get (assessment, slot.value)->standing, ==,
                       cases[i].is_cut ? RV_STANDING_CONTRADICTED : RV_STANDING_BORNE_OUT);
      if (cases[i].is_cut)
        g_assert_cmpstr (((RvCandidate *) candidates->pdata[0])->value, ==, "Torque wrench");
    }
}

static void
test_totals_under_their_own_headings_are_no_item (void)
{
  assert_items (
      "Description||Qty|Price|Disc.|Amount\nSteel whisk||2|5.00|0|10.00\nCopper bowl||3|30.00|0|90.00\n\n"
      "VAT rate||Net total|VAT|Invoice total\n7.00||10.00|0.70||118.70\n20.00||90.00|18.00",
      ITEMS_READ);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/tables/products-show-the-table", test_products_show_the_table);
  g_test_add_func ("/tables/one-row-is-a-table", test_one_row_is_a_table);
  g_test_add_func ("/tables/a-sum-shows-the-table", test_a_sum_shows_the_table);
  g_test_add_func ("/tables/tax-under-the-items-is-no-item", test_tax_under_the_items_is_no_item);
  g_test_add_func ("/tables/discounts-and-base-quantities-multiply",
                   test_discounts_and_base_quantities_multiply);
  g_test_add_func ("/tables/the-net-column-is-taken", test_the_net_column_is_taken);
  g_test_add_func ("/tables/totals-and-taxes-alone-are-no-table",
                   test_totals_and_taxes_alone_are_no_table);
  g_test_add_func ("/tables/totals-keep-their-labels", test_totals_keep_their_labels);
  g_test_add_func ("/tables/subtotals-and-carried-sums-are-no-items",
                   test_subtotals_and_carried_sums_are_no_items);
  g_test_add_func ("/tables/a-copy-is-not-read-twice", test_a_copy_is_not_read_twice);
  g_test_add_func ("/tables/an-amount-outside-the-sum-is-no-item",
                   test_an_amount_outside_the_sum_is_no_item);
  g_test_add_func ("/tables/totals-may-stand-above-the-items",
                   test_totals_may_stand_above_the_items);
  g_test_add_func ("/tables/tax-bases-confirm-the-items", test_tax_bases_confirm_the_items);
  g_test_add_func ("/tables/a-description-may-stand-above-its-figures",
                   test_a_description_may_stand_above_its_figures);
  g_test_add_func ("/tables/a-code-that-runs-into-the-description-is-left-out",
                   test_a_code_that_runs_into_the_description_is_left_out);
  g_test_add_func ("/tables/a-free-item-is-a-row", test_a_free_item_is_a_row);
  g_test_add_func ("/tables/a-column-of-codes-is-no-description",
                   test_a_column_of_codes_is_no_description);
  g_test_add_func ("/tables/description-wraps-at-the-pitch-of-the-rows",
                   test_description_wraps_at_the_pitch_of_the_rows);
  g_test_add_func ("/tables/a-description-that-is-cut-short-is-an-issue",
                   test_a_description_that_is_cut_short_is_an_issue);
  g_test_add_func ("/tables/totals-under-their-own-headings-are-no-item",
                   test_totals_under_their_own_headings_are_no_item);
  return g_test_run ();
}
