/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-template.h"
#include "evidence/rv-evidence.h"
#include "support/rv-test-pdf.h"

/* What is still shown, and still a label, where OCR has slipped. */

#define SURE 99
#define UNSURE 70

/* Makes it as if OCR had read @lines with @confidence, or they were the file's own text for 0. */
static RvEvidence *
read_scan (const RvClass *klass, const char *lines, int confidence)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);
  g_autoptr (RvDocumentText) printed = rv_test_pdf_read_text (pdf, NULL);
  g_autoptr (RvDocumentText) text = rv_document_text_new ();
  g_auto (RvPageText) page = rv_document_text_get_page (printed, 1);

  page.is_scan = confidence > 0;
  for (guint i = 0; i < page.glyphs->len && page.is_scan; i++)
    {
      g_array_index (page.glyphs, RvGlyph, i).ocr = confidence;
      g_array_index (page.glyphs, RvGlyph, i).readers = RV_READER_NEURAL;
    }
  rv_document_text_add_page (text, &page);
  return rv_evidence_new (text, klass, (RvConventions){ 0 });
}

static gboolean
shows (const char *lines, int confidence, const char *name, const char *value)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  const RvClass *klass = config->classes->pdata[0];
  const RvField *field = rv_class_find_field (klass, name);
  g_autoptr (RvEvidence) evidence = read_scan (klass, lines, confidence);
  g_autoptr (GPtrArray) spans = rv_evidence_find (
      evidence, field != NULL ? field : rv_table_find_column (klass->tables->pdata[0], name),
      value);

  return spans->len > 0;
}

static gboolean
anchors (const char *class_name, const char *lines, int confidence, const char *name)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  const RvClass *klass = rv_config_find_class (config, class_name);
  g_autoptr (RvEvidence) evidence = read_scan (klass, lines, confidence);

  return rv_anchors_get (rv_evidence_get_anchors (evidence), rv_class_find_field (klass, name))
             ->len > 0;
}

static void
test_name_may_have_lookalikes (void)
{
  g_assert_true (shows ("Ho1lowmere Tocls Ltd", SURE, "vendor_name", "Hollowmere Tools Ltd"));
  g_assert_false (shows ("Ho1lowmere Tocls Ltd", 0, "vendor_name", "Hollowmere Tools Ltd"));
}

static void
test_another_name_is_no_slip (void)
{
  g_assert_false (shows ("Hallowware Tools Ltd", SURE, "vendor_name", "Hollowmere Tools Ltd"));
  g_assert_false (shows ("Brown Tools Ltd", SURE, "vendor_name", "Crown Tools Ltd"));
  g_assert_false (shows ("Hollowmere Foods Ltd", UNSURE, "vendor_name", "Hollowmere Tools Ltd"));
  g_assert_false (shows ("Hollowmere Toolshed", SURE, "vendor_name", "Hollowmere Tools"));
}

static void
test_unsure_or_long_text_may_lose_a_letter (void)
{
  g_assert_true (shows ("Hollowmre Tools Ltd", UNSURE, "vendor_name", "Hollowmere Tools Ltd"));
  g_assert_false (shows ("Hollowmre Tools Ltd", SURE, "vendor_name", "Hollowmere Tools Ltd"));
  g_assert_true (shows ("Proving basket of ratan with\na linen cover", SURE, "description",
                        "Proving basket of rattan with a linen cover"));
}

static void
test_figures_and_sizes_in_a_text_are_exact (void)
{
  g_assert_false (shows ("Proving basket of rattan, 28 cm", UNSURE, "description",
                         "Proving basket of rattan, 23 cm"));
  g_assert_false (shows ("Proving basket of rattan, 230 cm", UNSURE, "description",
                         "Proving basket of rattan, 23 cm"));
  g_assert_false (shows ("Proving basket of rattan, type C", UNSURE, "description",
                         "Proving basket of rattan, type A"));
}

static void
test_code_is_exact (void)
{
  g_assert_false (shows ("Invoice number HT-1O42-2026", UNSURE, "invoice_number", "HT-1042-2026"));
}

static void
test_label_may_have_one_lookalike (void)
{
  g_assert_true (anchors ("invoice", "Involce number\tHT-72", SURE, "invoice_number"));
  g_assert_true (anchors ("invoice", "Grand Tatal\t120.00", SURE, "total"));
  g_assert_true (anchors ("receipt", "Totel\t120.00", SURE, "total"));
  g_assert_false (anchors ("invoice", "Grand Tatal\t120.00", 0, "total"));
  g_assert_false (anchors ("invoice", "Grand Tatel\t120.00", SURE, "total"));
  g_assert_false (anchors ("invoice", "Service change\t12.00", SURE, "charge_total"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/slips/name-may-have-lookalikes", test_name_may_have_lookalikes);
  g_test_add_func ("/slips/another-name-is-no-slip", test_another_name_is_no_slip);
  g_test_add_func ("/slips/unsure-or-long-text-may-lose-a-letter",
                   test_unsure_or_long_text_may_lose_a_letter);
  g_test_add_func ("/slips/figures-and-sizes-in-a-text-are-exact",
                   test_figures_and_sizes_in_a_text_are_exact);
  g_test_add_func ("/slips/code-is-exact", test_code_is_exact);
  g_test_add_func ("/slips/label-may-have-one-lookalike", test_label_may_have_one_lookalike);
  return g_test_run ();
}
