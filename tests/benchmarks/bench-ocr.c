/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Reads every Nth of the receipts in $REVIEWER_CORPUS with the neural engine, imports and checks
 * them with both engines, and reads them with RapidOCR. The argument is the script that calls
 * RapidOCR, for the Python in $REVIEWER_RAPIDOCR_PYTHON. */

#include <glob.h>

#include "benchmarks/rv-processes.h"
#include "corpus/rv-corpus.h"
#include "document/rv-page-reader.h"
#include "support/rv-fixture.h"
#include "support/rv-program.h"

#define EVERY 4

static const char *script;

/* What a program has read. */
typedef struct
{
  GPtrArray *texts;
  double seconds;
  gint64 megabytes;
} Run;

static void
run_clear (Run *self)
{
  g_clear_pointer (&self->texts, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static GPtrArray *
list_files (const char *pattern)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  glob_t found = { 0 };

  glob (pattern, 0, NULL, &found);
  for (gsize i = 0; i < found.gl_pathc; i += EVERY)
    g_ptr_array_add (paths, g_strdup (found.gl_pathv[i]));
  globfree (&found);
  return paths;
}

static char *
read_image (const char *path)
{
  g_autoptr (GBytes) file = load (path, "", "");
  g_autoptr (RvReadResult) read = rv_page_reader_read_file (&(RvReadRequest){ file }, NULL, NULL);
  g_autoptr (RvDocumentText) text = rv_document_text_load (read->text, NULL);
  g_auto (RvPageText) page = rv_document_text_get_page (text, 1);
  GString *characters = g_string_new (NULL);

  for (guint i = 0; i < page.glyphs->len; i++)
    {
      g_assert_cmpint (g_array_index (page.glyphs, RvGlyph, i).readers, ==, RV_READER_NEURAL);
      g_string_append_unichar (characters, g_array_index (page.glyphs, RvGlyph, i).c);
    }
  return g_string_free (characters, FALSE);
}

/* One image after another, as RapidOCR takes them. */
static Run
run_neural_engine (GPtrArray *images)
{
  Run run = { g_ptr_array_new_with_free_func (g_free) };

  g_test_timer_start ();
  for (guint i = 0; i < images->len; i++)
    g_ptr_array_add (run.texts, read_image (images->pdata[i]));
  run.seconds = g_test_timer_elapsed ();
  run.megabytes = (gint64) rv_processes_get_peak_of_children ();
  return run;
}

static Run
run_rapidocr (const char *python, GPtrArray *images)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) arguments = NULL;
  g_autofree char *output = NULL;
  g_autoptr (JsonObject) result = NULL;
  g_auto (GStrv) texts = NULL;
  Run run = { g_ptr_array_new_with_free_func (g_free) };

  g_strv_builder_add_many (builder, python, script, NULL);
  for (guint i = 0; i < images->len; i++)
    g_strv_builder_add (builder, images->pdata[i]);
  arguments = g_strv_builder_end (builder);
  g_assert_true (g_spawn_sync (NULL, arguments, NULL, 0, NULL, NULL, &output, NULL, NULL, NULL));

  result = rv_json_parse_object (output, -1, NULL);
  texts = rv_json_strings (result, "texts");
  g_assert_cmpuint (g_strv_length (texts), ==, images->len);
  for (guint i = 0; i < images->len; i++)
    g_ptr_array_add (run.texts, g_strdup (texts[i]));
  run.seconds = (double) json_object_get_int_member (result, "milliseconds") / 1000;
  run.megabytes = json_object_get_int_member (result, "megabytes");
  return run;
}

static void
run_cli (const char *arguments)
{
  g_autofree char *line = g_strconcat ("--project project ", arguments, NULL);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;

  g_assert_cmpint (rv_program_run (line, &out, &err), ==, 0);
}

/* With no extraction, the most values need the second engine. */
static double
time_import (GPtrArray *images)
{
  g_autoptr (GString) import = g_string_new ("import");

  for (guint i = 0; i < images->len; i++)
    {
      g_autoptr (GBytes) file = load (images->pdata[i], "", "");
      g_autofree char *name = g_path_get_basename (images->pdata[i]);

      rv_program_write_file (name, "", g_bytes_get_data (file, NULL),
                             (gssize) g_bytes_get_size (file));
      g_string_append_printf (import, " %s", name);
    }

  run_cli ("init");
  run_cli ("config set steps.agent.runner '\"page_check\"'");
  run_cli ("config publish");
  g_test_timer_start ();
  run_cli (import->str);
  run_cli ("run");
  return g_test_timer_elapsed ();
}

static int
count_matches (const char *pattern, const char *text)
{
  g_auto (GStrv) parts = g_regex_split_simple (pattern, text, 0, 0);

  return MAX ((int) g_strv_length (parts) - 1, 0);
}

static int
count_published (const char *image, const char *text, int *n_published)
{
  static const char *const names[] = { "net_total", "tax_total", "total" };
  g_autofree char *stem = g_strndup (image, strrchr (image, '.') - image);
  g_autofree char *path = g_strconcat (stem, ".truth.json", NULL);
  g_autoptr (GBytes) file = load (path, "", "");
  g_autoptr (JsonObject) truth =
      rv_json_parse_object (g_bytes_get_data (file, NULL), (gssize) g_bytes_get_size (file), NULL);
  int count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const char *value = rv_json_string (rv_json_object (truth, "fields"), names[i]);
      g_autoptr (GString) pattern = g_string_new (value);

      if (value == NULL)
        continue;
      g_string_replace (pattern, ".", "[.,] ?", 1);
      g_string_append (g_string_prepend (pattern, "(?<!\\d)"), "(?!\\d)");
      count += count_matches (pattern->str, text) > 0;
      ++*n_published;
    }
  return count;
}

static void
report (const char *title, const Run *run, GPtrArray *images)
{
  int n_published = 0;
  int n_found = 0;
  int n_amounts = 0;
  int n_numbers = 0;

  for (guint i = 0; i < images->len; i++)
    {
      n_found += count_published (images->pdata[i], run->texts->pdata[i], &n_published);
      n_amounts += count_matches ("\\d[.,] ?\\d\\d(?![\\d.,])", run->texts->pdata[i]);
      n_numbers += count_matches ("\\d+(?:[.,:/-]\\d+)*", run->texts->pdata[i]);
    }
  g_test_message ("FIGURE %s: %.1f s, %d MB, %d of %d published amounts, %d amounts, %d numbers",
                  title, run->seconds, (int) run->megabytes, n_found, n_published, n_amounts,
                  n_numbers);
}

static void
compare (void)
{
  const char *corpus = g_getenv ("REVIEWER_CORPUS");
  const char *python = g_getenv ("REVIEWER_RAPIDOCR_PYTHON");
  g_autofree char *pattern = NULL;
  g_autoptr (GPtrArray) images = NULL;
  g_auto (Run) ours = { 0 };
  g_auto (Run) theirs = { 0 };

  if (corpus == NULL)
    {
      g_test_skip ("REVIEWER_CORPUS names no corpus");
      return;
    }

  pattern = g_build_filename (corpus, "real", "*-receipts", "*.jpg", NULL);
  images = list_files (pattern);
  g_test_message ("FIGURE %u images on %u cores", images->len, g_get_num_processors ());
  ours = run_neural_engine (images);
  report ("neural engine", &ours, images);
  g_test_message ("FIGURE import, Extract and Page check with both engines: %.1f s",
                  time_import (images));

  if (python == NULL)
    return;
  theirs = run_rapidocr (python, images);
  report ("RapidOCR", &theirs, images);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  script = argv[1];
  g_test_add_func ("/ocr/receipts", compare);
  return g_test_run ();
}
