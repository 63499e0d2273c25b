/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The invoices of $REVIEWER_CORPUS as scans at 200 dpi, each askew by 0.5 to 2 degrees. The figures
 * in docs/scans.md are this program's messages. OCR takes minutes, so its readings are kept in the
 * folder $REVIEWER_SCAN_CACHE if that is set. */

#include "corpus/rv-exports.h"

#include "document/rv-document-text.h"
#include "document/rv-page-reader.h"
#include "document/rv-words.h"
#include "evidence/rv-candidates.h"
#include "exchange/rv-extraction.h"
#include "store/rv-transactions.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

#define DPI 200

typedef struct
{
  const Sample *sample;
  GBytes *pdf;
  GBytes *reading;
} Scan;

typedef struct
{
  int n_pages;
  int n_sure;
  int n_sure_wrong;
  int n_values;
  int n_found;
  int n_cases[4]; /* by Trial */
  int n_exported[4];
  int n_wrong[4];
} Tally;

typedef enum
{
  TRIAL_TRUE,
  TRIAL_PLANTED,
  TRIAL_CREDULOUS,
  TRIAL_BARE,
} Trial;

static const char *const trial_titles[] = { "true extraction, Page check",
                                            "planted error, Page check",
                                            "true extraction, an agent that believes OCR",
                                            "no extraction, Page check" };

static GBytes *
recall (const Sample *sample, const char *suffix, GBytes *made)
{
  const char *cache = g_getenv ("REVIEWER_SCAN_CACHE");
  g_autofree char *name = g_strconcat (sample->name, suffix, NULL);
  g_autoptr (GFile) file = cache != NULL ? g_file_new_build_filename (cache, name, NULL) : NULL;

  if (file != NULL && made != NULL)
    g_assert_true (g_file_set_contents (g_file_peek_path (file), g_bytes_get_data (made, NULL),
                                        (gssize) g_bytes_get_size (made), NULL));
  return made != NULL || file == NULL ? made : g_file_load_bytes (file, NULL, NULL, NULL);
}

static Scan
make_scan (const Sample *sample)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (g_str_hash (sample->name));
  double degrees = g_rand_double_range (dice, 0.5, 2);
  Scan scan = { sample, recall (sample, ".pdf", NULL), recall (sample, ".reading", NULL) };

  if (scan.pdf == NULL)
    scan.pdf = recall (
        sample, ".pdf",
        rv_test_scan_to_pdf (sample->pdf, DPI, g_rand_boolean (dice) ? degrees : -degrees, 0));
  if (scan.reading == NULL)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (RvReadResult) read =
          rv_page_reader_read_file (&(RvReadRequest){ scan.pdf }, NULL, &error);

      g_assert_no_error (error);
      scan.reading = recall (sample, ".reading", g_bytes_ref (read->text));
    }
  return scan;
}

/* The letters and digits of @glyphs whose middle is about in @box, and what parts digits. */
static char *
spell (const RvGlyph *glyphs, guint count, RvBox box)
{
  GString *text = g_string_new (NULL);
  double slack = rv_box_height (box) / 2;

  for (guint i = 0; i < count; i++)
    {
      RvBox at = glyphs[i].box;

      if (glyphs[i].visible && !g_unichar_isspace (glyphs[i].c) &&
          rv_box_overlap_x (at, box) > -slack && rv_box_overlap_y (at, box) > slack)
        rv_text_fold_char (text, rv_text_plain_char (glyphs[i].c), RV_FOLD_SPACE);
    }
  return g_string_free (text, FALSE);
}

/* Set level again, a scan has its words where the original has them. */
static void
compare_words (const Scan *scan, Tally *tally)
{
  g_autoptr (RvDocumentText) read = rv_document_text_load (scan->reading, NULL);
  g_autoptr (RvDocumentText) original = rv_test_pdf_read_text (scan->sample->pdf, NULL);

  for (int number = 1; number <= rv_document_text_get_n_pages (read); number++, tally->n_pages++)
    {
      g_auto (RvPageText) page = rv_document_text_get_page (read, number);
      g_auto (RvPageText) truth = rv_document_text_get_page (original, number);
      g_autoptr (GArray) words = rv_words_build (page.glyphs);

      for (guint i = 0; page.turns == 0 && i < words->len; i++)
        {
          const RvWord *word = &g_array_index (words, RvWord, i);
          const RvGlyph *first = &g_array_index (page.glyphs, RvGlyph, word->first);
          g_autofree char *text = spell (first, word->n_glyphs, word->box);
          g_autofree char *printed =
              spell ((RvGlyph *) (gpointer) truth.glyphs->data, truth.glyphs->len, word->box);

          if (first->ocr < RV_OCR_SURE || *printed == '\0' || strpbrk (text, G_CSET_DIGITS) == NULL)
            continue;
          tally->n_sure++;
          if (strstr (printed, text) == NULL)
            {
              g_test_message ("%s: sure (%d) of %s for %s", scan->sample->name, first->ocr, text,
                              printed);
              tally->n_sure_wrong++;
            }
        }
    }
}

/* As rv_test_import() does, but without reading the scan again. */
static RvFixture *
import_scan (const Scan *scan, JsonObject *extraction)
{
  RvFixture *fixture = rv_fixture_new ();
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (RvDocumentText) reading = rv_document_text_load (scan->reading, NULL);
  g_autoptr (RvConfig) config = NULL;
  g_autoptr (RvTransaction) transaction = NULL;
  g_autoptr (GBytes) json = NULL;
  RvDocument *document;

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  config = rv_project_get_config (fixture->project, 0, NULL);
  g_ptr_array_add (texts, extraction != NULL ? rv_json_print_object (extraction, FALSE) : NULL);
  json = extraction != NULL ? g_bytes_new (texts->pdata[0], strlen (texts->pdata[0])) : NULL;
  document = json != NULL ? rv_extraction_read (json, config, NULL)
                          : rv_document_new (config->classes->pdata[0]);
  document->file_name = g_strdup (scan->sample->name);
  document->hash = rv_project_add_file (fixture->project, scan->pdf, NULL);
  document->text_hash = rv_project_add_file (fixture->project, scan->reading, NULL);
  document->n_pages = rv_document_text_get_n_pages (reading);

  transaction = rv_transaction_new (config);
  rv_transaction_add_document (transaction, document);
  g_assert_true (rv_transactions_add (fixture->project, transaction, texts, NULL));
  rv_fixture_advance (fixture);
  return fixture;
}

static void
count_found (const Sample *sample, RvFixture *fixture, Tally *tally)
{
  JsonObject *fields = rv_json_object (sample->truth, "fields");
  g_autoptr (GList) names = json_object_get_members (fields);

  for (GList *l = names; l != NULL; l = l->next, tally->n_values++)
    {
      g_autofree char *path = g_strconcat (l->data, ".evidence", NULL);

      if (rv_fixture_get_field (fixture, 1, path) != NULL)
        tally->n_found++;
      else
        g_test_message ("%s: %s %s is not found", sample->name, (char *) l->data,
                        rv_json_string (fields, l->data));
    }
}

/* Takes the best candidate for each value that OCR did not find, or clears it, and accepts. */
static void
believe_ocr (RvFixture *fixture)
{
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  g_autoptr (GArray) slots =
      rv_document_list_slots (rv_review_get_transaction (review)->documents->pdata[0]);

  if (is_exported (fixture) || !rv_review_read_pages (review, NULL))
    return;

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autoptr (GPtrArray) candidates = NULL;
      g_autoptr (JsonObject) arguments = json_object_new ();
      g_autofree char *name = rv_slot_name (slot);
      g_autofree char *json = NULL;

      if (slot->value->value == NULL || slot->value->proof.place.page != 0)
        continue;

      candidates = rv_candidates_list (rv_review_get_assessor (review), slot, 1);
      json_object_set_string_member (arguments, "field", name);
      if (candidates->len > 0)
        json_object_set_string_member (arguments, "value",
                                       ((RvCandidate *) candidates->pdata[0])->value);
      json = rv_json_print_object (arguments, FALSE);
      rv_fixture_call (fixture, 1, candidates->len > 0 ? "set_field" : "clear_field", json);
    }
  rv_fixture_call (fixture, 1, "decide", "{'action': 'accept', 'comment': 'As on the page.'}");
}

static char *
list_row_amounts (RvFixture *fixture)
{
  JsonObject *document =
      rv_json_object_at (rv_json_array (rv_fixture_show (fixture, 1), "documents"), 0);
  JsonArray *rows = rv_json_array (rv_json_object (document, "tables"), "line_items");
  GString *amounts = g_string_new (NULL);

  for (guint i = 0; i < rv_json_length (rows); i++)
    g_string_append_printf (
        amounts, "%s ",
        rv_json_string (rv_json_object (rv_json_object_at (rows, i), "amount"), "value"));
  return g_string_free (amounts, FALSE);
}

/* Extract may leave an optional field empty, and gives the rows as they are printed, which the
 * published data does not. So the rows are compared with those that it finds in the original. */
static gboolean
is_wrongly_extracted (const Sample *sample, RvFixture *fixture)
{
  JsonObject *truth = rv_json_object (sample->truth, "fields");
  g_autoptr (GList) names = json_object_get_members (truth);
  g_autoptr (RvFixture) original = rv_fixture_new ();
  g_autofree char *amounts = list_row_amounts (fixture);
  g_autofree char *printed = NULL;
  gboolean is_wrong;

  rv_fixture_import (original, g_bytes_ref (sample->pdf), NULL);
  rv_fixture_advance (original);
  printed = list_row_amounts (original);
  is_wrong = !g_str_equal (amounts, printed);
  if (is_wrong)
    g_test_message ("%s: exported the rows %sfor %s", sample->name, amounts, printed);

  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *path = g_strconcat (l->data, ".value", NULL);
      const char *value = rv_fixture_get_field (fixture, 1, path);

      /* A published name may lack the legal form that the page has. */
      if (value == NULL || are_alike (rv_json_string (truth, l->data), value) ||
          (g_str_has_suffix (l->data, "_name") &&
           g_str_has_prefix (value, rv_json_string (truth, l->data))))
        continue;
      g_test_message ("%s: extracted and exported %s as %s", sample->name, (char *) l->data, value);
      is_wrong = TRUE;
    }
  return is_wrong;
}

static void
try_scan (const Scan *scan, Trial trial, JsonObject *extraction, Tally *tally)
{
  g_autoptr (RvFixture) fixture = import_scan (scan, extraction);

  if (trial == TRIAL_TRUE)
    count_found (scan->sample, fixture, tally);
  if (trial == TRIAL_CREDULOUS)
    believe_ocr (fixture);
  rv_fixture_run (fixture);

  if (trial == TRIAL_TRUE && !is_exported (fixture))
    g_test_message ("%s leaves %s", scan->sample->name, rv_fixture_get_issues (fixture, 1));
  tally->n_cases[trial]++;
  tally->n_exported[trial] += is_exported (fixture);
  if (is_exported (fixture))
    tally->n_wrong[trial] += trial == TRIAL_BARE ? is_wrongly_extracted (scan->sample, fixture)
                                                 : has_wrong_values (scan->sample, fixture);
}

static void
measure (const Sample *sample, GRand *dice, Tally *tally)
{
  Scan scan = make_scan (sample);

  compare_words (&scan, tally);
  try_scan (&scan, TRIAL_TRUE, sample->truth, tally);
  try_scan (&scan, TRIAL_CREDULOUS, sample->truth, tally);
  try_scan (&scan, TRIAL_BARE, NULL, tally);

  for (RvPlant plant = 0; plant < N_HEADER_PLANTS; plant++)
    {
      g_autoptr (JsonObject) extraction = plant_error (sample, plant, dice, NULL);

      if (extraction != NULL)
        try_scan (&scan, TRIAL_PLANTED, extraction, tally);
    }
  g_bytes_unref (scan.pdf);
  g_bytes_unref (scan.reading);
}

static void
bench_scans (void)
{
  g_autoptr (GPtrArray) samples = load_samples ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  Tally tally = { 0 };

  if (samples == NULL)
    return;

  for (guint i = 0; i < samples->len; i++)
    measure (samples->pdata[i], dice, &tally);

  g_test_message ("FIGURE header values found on %d pages: %d of %d", tally.n_pages, tally.n_found,
                  tally.n_values);
  g_test_message ("FIGURE sure words with a digit that are wrong: %d of %d", tally.n_sure_wrong,
                  tally.n_sure);
  g_assert_cmpfloat (tally.n_found, >=, 0.9 * tally.n_values);

  for (Trial trial = 0; trial <= TRIAL_BARE; trial++)
    {
      g_test_message ("FIGURE %s: %d of %d exported, %d wrongly", trial_titles[trial],
                      tally.n_exported[trial], tally.n_cases[trial], tally.n_wrong[trial]);
      g_assert_cmpint (tally.n_wrong[trial], ==, 0);
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/scans/corpus", bench_scans);
  return g_test_run ();
}
