/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The e-invoices and the results of real extractors in $REVIEWER_CORPUS. */

#include "core/rv-json.h"
#include "support/rv-fixture.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"

typedef struct
{
  const char *result;
  const char *document; /* NULL where none was published */
  const char *number;
  const char *total;
  const char *n_rows;
  guint n_boxes; /* of a picture, as many as OCR surely reads: it misses a logo or a lone 1 */
} Sample;

static const Sample samples[] = {
  { "azure/contoso-v21.json", "azure/contoso-v21.pdf", "INV-100", "110.00", "0", 11 },
  { "azure/custom-model-v21.json", "azure/custom-model-v21.pdf", "9876", NULL, "0", 1 },
  { "documentai/invoice.json", "documentai/invoice.pdf", "NO. 001", "2140.00", "3", 24 },
  { "documentai/invoice-trimmed.json", NULL, "1001", "2140.00", "3" },
  { "documentai/packing-list-snake-case.json", "documentai/packing-list-snake-case.png", NULL, NULL,
    "1", 2 },
  { "textract/invoice.json", "textract/invoice.png", "123PQR456", "6231.09", "4", 18 },
  { "textract/receipt.json", "textract/receipt.jpg", "21772", "1810.46", "4", 14 },
  { "textract/two-pages.json", NULL, "00000135", "5715.00", "8" },
  { "invoice2data/basic.json", NULL, "0999/09/2022", "123.45", "0" },
  { "invoice2data/lines-basic.json", NULL, "007/10/2022", "123.40", "0" },
  { "invoice2data/lines-multiple-patterns.json", NULL, "9999/10/2022", "50.00", "7" },
};

static gboolean
lacks_corpus (void)
{
  const char *corpus = g_getenv ("REVIEWER_CORPUS");

  if (corpus != NULL && g_file_test (corpus, G_FILE_TEST_IS_DIR))
    return FALSE;
  g_test_skip ("REVIEWER_CORPUS names no corpus");
  return TRUE;
}

static GBytes *
load (const char *folder, const char *name)
{
  g_autoptr (GFile) file =
      g_file_new_build_filename (g_getenv ("REVIEWER_CORPUS"), folder, name, NULL);
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, NULL);

  g_assert_nonnull (bytes);
  return bytes;
}

static RvFixture *
open_arrival (const RvArrival *arrival)
{
  RvFixture *fixture = rv_fixture_new ();
  g_autoptr (GError) error = NULL;

  rv_test_import (fixture->project, arrival, 1, &error);
  g_assert_no_error (error);
  rv_fixture_advance (fixture);
  return fixture;
}

/* The characters that @place touches. */
static char *
read_place (const RvLayout *layout, RvPlace place)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < layout->phrases->len; i++)
    {
      const RvPhrase *phrase = layout->phrases->pdata[i];

      for (const char *p = phrase->text; *p != '\0'; p = g_utf8_next_char (p))
        {
          int start = (int) (p - phrase->text);
          int end = (int) (g_utf8_next_char (p) - phrase->text);
          RvPlace mark = rv_phrase_place (phrase, rv_phrase_box (phrase, start, end));

          if (*p != ' ' && rv_place_overlaps (mark, place))
            g_string_append_len (text, p, end - start);
        }
    }
  return g_string_free (text, FALSE);
}

/* A box may graze a sign or a colon beside its words. */
static gboolean
reads_as (const char *words, const RvSlot *slot)
{
  g_autoptr (GArray) currencies = rv_scan_currencies (words);

  if (slot->field->type == RV_TYPE_CURRENCY)
    return currencies->len > 0 || *words == '$';
  return rv_json_names_match (words, slot->value->text);
}

static guint
count_right_boxes (RvFixture *fixture)
{
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  RvDocument *document = rv_review_get_transaction (review)->documents->pdata[0];
  const RvLayout *layout;
  g_autoptr (GArray) slots = rv_document_list_slots (document);
  guint count = 0;

  g_assert_true (rv_review_read_pages (review, NULL));
  layout = rv_evidence_get_layout (rv_review_compare (review, document)->evidence);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autofree char *words =
          slot->value->text != NULL ? read_place (layout, slot->value->given) : NULL;

      if (words != NULL && reads_as (words, slot))
        count++;
      else if (words != NULL)
        g_test_message ("The box of “%s” has “%s”", slot->value->text, words);
    }
  return count;
}

static void
test_result (gconstpointer data)
{
  const Sample *sample = data;
  g_autoptr (GBytes) result = NULL;
  g_autoptr (GBytes) document = NULL;
  g_autoptr (RvFixture) fixture = NULL;

  if (lacks_corpus ())
    return;

  result = load ("extractors", sample->result);
  document = sample->document != NULL ? load ("extractors", sample->document)
                                      : rv_test_pdf_from_lines ("Another document");
  fixture = open_arrival (&(RvArrival){ "document", document, "result", result });

  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_number.value"), ==, sample->number);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, sample->total);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.tables.line_items.#"), ==,
                   sample->n_rows);
  if (sample->document != NULL)
    g_assert_cmpuint (count_right_boxes (fixture), >=, sample->n_boxes);
}

static void
assert_values (RvFixture *fixture, const char *prefix, JsonObject *truth)
{
  g_autoptr (GList) names = json_object_get_members (truth);

  for (const GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *path = g_strdup_printf ("documents.0.%s.%s.value", prefix, (char *) l->data);

      g_assert_cmpstr (rv_fixture_get (fixture, 1, path), ==, rv_json_string (truth, l->data));
    }
}

static void
test_einvoice (gconstpointer data)
{
  g_autofree char *pdf_name = g_strconcat (data, ".pdf", NULL);
  g_autofree char *truth_name = g_strconcat (data, ".truth.json", NULL);
  g_autoptr (GBytes) pdf = NULL;
  g_autoptr (GBytes) json = NULL;
  g_autoptr (JsonNode) truth = NULL;
  g_autoptr (RvFixture) fixture = NULL;
  g_autofree char *n_rows = NULL;
  JsonArray *rows;

  if (lacks_corpus ())
    return;

  pdf = load ("einvoices", pdf_name);
  json = load ("einvoices", truth_name);
  truth = rv_json_parse_file (json, NULL);
  rows = rv_json_array (rv_json_object (json_node_get_object (truth), "tables"), "line_items");
  fixture = open_arrival (&(RvArrival){ pdf_name, pdf });

  assert_values (fixture, "fields", rv_json_object (json_node_get_object (truth), "fields"));
  n_rows = g_strdup_printf ("%u", rv_json_length (rows));
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.tables.line_items.#"), ==, n_rows);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      g_autofree char *prefix = g_strdup_printf ("tables.line_items.%u", i);

      assert_values (fixture, prefix, rv_json_object_at (rows, i));
    }
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
}

int
main (int argc, char **argv)
{
  static const char *const einvoices[] = { "facturx-basic",       "facturx-minimum",
                                           "zugferd-1-comfort",   "zugferd-21-extended",
                                           "zugferd-22-basic-wl", "zugferd-24-xrechnung" };

  rv_test_init (&argc, &argv);

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path =
          g_strconcat ("/result-has-its-values-and-boxes/", samples[i].result, NULL);

      g_test_add_data_func (path, &samples[i], test_result);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (einvoices); i++)
    {
      g_autofree char *path = g_strconcat ("/einvoice-yields-its-true-values/", einvoices[i], NULL);

      g_test_add_data_func (path, einvoices[i], test_einvoice);
    }
  return g_test_run ();
}
