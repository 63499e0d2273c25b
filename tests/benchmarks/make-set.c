/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* make-set DIR writes the evaluation set of docs/figures.md: the invoices of $REVIEWER_CORPUS
 * without their made-up IBANs, and invented invoices that are wrong in themselves. */

#include "corpus/rv-corpus.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"

/* A name, an edit of the page, and the same edit of the extraction. */
static const char *const defects[][3] = {
  { "total-too-high", "119.00|130.00", "119.00|130.00" },
  { "total-digits-swapped", "119.00|191.00", "119.00|191.00" },
  { "tax-does-not-fit", "\t19.00|\t21.00", "'19.00|'21.00" },
  { "net-is-not-the-rows", "\t100.00|\t110.00|119.00|129.00", "'100.00|'110.00|119.00|129.00" },
  { "row-not-in-the-net", "17.50\t70.00|20.00\t80.00", "17.50|20.00|70.00|80.00" },
  { "row-amount-wrong", "4.00\t20.00|4.00\t25.00", "'20.00|'25.00" },
  { "due-before-its-date", "3 April 2026|3 February 2026", "2026-04-03|2026-02-03" },
  { "iban-check-digits", "DE89 3704|DE98 3704", "DE893704|DE983704" },
};

static void
save (const char *dir, const char *name, GBytes *pdf, JsonObject *truth)
{
  g_autofree char *json = rv_json_print_object (truth, TRUE);
  g_autofree char *pdf_path = g_strdup_printf ("%s/%s.pdf", dir, name);
  g_autofree char *truth_path = g_strdup_printf ("%s/%s.truth.json", dir, name);

  g_assert_true (g_file_set_contents (pdf_path, g_bytes_get_data (pdf, NULL),
                                      (gssize) g_bytes_get_size (pdf), NULL));
  g_assert_true (g_file_set_contents (truth_path, json, -1, NULL));
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) samples = NULL;

  if (argc != 2 || g_getenv ("REVIEWER_CORPUS") == NULL ||
      g_mkdir_with_parents (argv[1], 0777) != 0)
    {
      g_printerr ("Usage: REVIEWER_CORPUS=DIR make-set DIR\n");
      return 2;
    }

  samples = load_samples ();
  for (guint i = 0; samples != NULL && i < samples->len; i++)
    {
      const Sample *sample = samples->pdata[i];

      save (argv[1], sample->name, sample->pdf, sample->truth);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (defects); i++)
    {
      g_autofree char *lines = rv_sample_write_lines (defects[i][1]);
      g_autofree char *quoted = rv_sample_write_extraction (defects[i][2]);
      g_autofree char *json = rv_test_requote (quoted);
      g_autoptr (JsonObject) truth = rv_json_parse_object (json, -1, NULL);
      g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);

      json_object_set_boolean_member (truth, "defective", TRUE);
      save (argv[1], defects[i][0], pdf, truth);
    }
  return 0;
}
