/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evaluation/rv-cases.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "document/rv-page-reader.h"
#include "evaluation/rv-planting.h"
#include "exchange/rv-demo.h"
#include "exchange/rv-extraction.h"
#include "exchange/rv-intake.h"
#include "store/rv-output-file.h"
#include "store/rv-project-folder.h"
#include "store/rv-transactions.h"
#include "store/rv-trial.h"

#define TRUTH ".truth.json"

static void
case_free (gpointer data)
{
  RvCase *self = data;

  g_free (self->name);
  g_free (self->pdf);
  g_bytes_unref (self->truth);
  g_bytes_unref (self->extraction);
  g_free (self);
}

/* Takes @extraction. */
static void
add_case (GPtrArray *cases, const RvCase *base, const char *kind, GBytes *extraction)
{
  RvCase self = { g_strdup (base->name), g_strdup (base->pdf), g_bytes_ref (base->truth),
                  extraction, kind };

  g_ptr_array_add (cases, g_memdup2 (&self, sizeof self));
}

static GBytes *
print (JsonObject *object)
{
  char *json = rv_json_print_object (object, TRUE);

  return g_bytes_new_take (json, strlen (json));
}

static GBytes *
write_extraction (const RvDocument *document)
{
  g_autoptr (JsonObject) object = rv_extraction_write (document);

  return print (object);
}

/* NULL for a file that cannot be read, whose import will say why. */
static RvEvidence *
read_pages (const char *path, const RvClass *klass, RvConventions conventions)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) pdf = rv_import_load (file, RV_PAGE_READER_MAX_MEGABYTES, NULL, NULL);
  g_autoptr (RvReadResult) read =
      pdf != NULL ? rv_page_reader_read_file (&(RvReadRequest){ pdf }, NULL, NULL) : NULL;
  g_autoptr (RvDocumentText) text = read != NULL ? rv_document_text_load (read->text, NULL) : NULL;

  return text != NULL ? rv_evidence_new (text, klass, conventions) : NULL;
}

static void
add_planted (GPtrArray *cases, const RvCase *base, const RvDocument *document,
             RvConventions conventions, GRand *dice)
{
  g_autoptr (RvEvidence) pages = read_pages (base->pdf, document->klass, conventions);

  for (RvPlant plant = 0; plant < RV_N_PLANTS; plant++)
    {
      g_autoptr (RvDocument) spoilt = rv_plant_apply (plant, document, pages, dice);

      if (spoilt != NULL)
        add_case (cases, base, rv_plant_to_string (plant), write_extraction (spoilt));
    }
}

/* @files maps each file's name in lower case to its real name. */
static char *
find_file (const char *dir, GHashTable *files, const char *stem, const char *suffix)
{
  g_autofree char *name = g_strconcat (stem, suffix, NULL);
  g_autofree char *key = g_ascii_strdown (name, -1);
  const char *found = g_hash_table_lookup (files, key);

  return found != NULL ? g_build_filename (dir, found, NULL) : NULL;
}

static GBytes *
load_json (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return rv_import_load (file, RV_IMPORT_MAX_EXTRACTION_MEGABYTES, NULL, error);
}

static gboolean
read_document (GPtrArray *cases, const char *dir, GHashTable *files, const char *file,
               const RvConfig *config, GRand *dice, GError **error)
{
  g_autofree char *stem = g_strndup (file, strlen (file) - strlen (TRUTH));
  g_autofree char *name = g_filename_display_name (stem);
  g_autofree char *pdf = find_file (dir, files, stem, ".pdf");
  g_autofree char *given = find_file (dir, files, stem, ".json");
  g_autofree char *path = g_build_filename (dir, file, NULL);
  g_autoptr (GBytes) bytes = load_json (path, error);
  g_autoptr (RvTruth) truth = bytes != NULL ? rv_truth_read (bytes, config, error) : NULL;
  RvCase base = { name, pdf, bytes };
  GBytes *extraction;

  if (bytes != NULL && truth == NULL)
    g_prefix_error (error, "%s" TRUTH ": ", name);
  if (truth == NULL)
    return FALSE;
  if (pdf == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("“%s” has known values, but no PDF."), name);

  extraction = given != NULL ? load_json (given, error) : write_extraction (truth->document);
  if (extraction == NULL)
    return FALSE;

  add_case (cases, &base, truth->defective ? "defective" : "as_given", extraction);
  if (dice != NULL && !truth->defective)
    add_planted (cases, &base, truth->document, config->conventions, dice);
  return cases->len <= RV_CASES_MAX ||
         rv_fail (error, RV_ERROR_INVALID, _ ("An evaluation can have %d cases at most."),
                  RV_CASES_MAX);
}

/* A PDF without known values is an error, since skipping it would flatter the score. */
static gboolean
check_has_truth (GHashTable *files, const char *pdf, GError **error)
{
  g_autofree char *stem = g_strndup (pdf, strlen (pdf) - strlen (".pdf"));
  g_autofree char *name = g_filename_display_name (stem);
  g_autofree char *truth = find_file (".", files, stem, TRUTH);

  return truth != NULL || rv_fail (error, RV_ERROR_NOT_FOUND,
                                   _ ("“%s.pdf” has no “%s.truth.json” beside it."), name, name);
}

GPtrArray *
rv_cases_read (const char *dir, const RvConfig *config, gboolean plants, GRand *dice,
               GError **error)
{
  g_autoptr (GPtrArray) cases = g_ptr_array_new_with_free_func (case_free);
  g_autoptr (GHashTable) files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GDir) folder = g_dir_open (dir, 0, error);
  g_autofree char *title = g_filename_display_name (dir);
  g_autoptr (GList) keys = NULL;
  const char *file;

  if (folder == NULL)
    return NULL;

  while ((file = g_dir_read_name (folder)) != NULL)
    if (*file != '.')
      g_hash_table_insert (files, g_ascii_strdown (file, -1), g_strdup (file));

  keys = g_list_sort (g_hash_table_get_keys (files), (GCompareFunc) strcmp);
  for (const GList *l = keys; l != NULL; l = l->next)
    if (g_str_has_suffix (l->data, TRUTH) &&
        !read_document (cases, dir, files, g_hash_table_lookup (files, l->data), config,
                        plants ? dice : NULL, error))
      return NULL;

  for (const GList *l = keys; cases->len > 0 && l != NULL; l = l->next)
    if (g_str_has_suffix (l->data, ".pdf") &&
        !check_has_truth (files, g_hash_table_lookup (files, l->data), error))
      return NULL;

  if (cases->len > 0)
    return g_steal_pointer (&cases);
  g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND,
               _ ("“%s” has no known values. Each NAME.pdf needs a NAME.truth.json beside it."),
               title);
  return NULL;
}

void
rv_cases_sample (GPtrArray *cases, guint size, GRand *dice)
{
  while (cases->len > size)
    {
      g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
      const char *commonest = NULL;
      guint most = 0;
      int draw;

      for (guint i = 0; i < cases->len; i++)
        {
          const char *kind = ((RvCase *) cases->pdata[i])->kind;
          guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, kind)) + 1;

          g_hash_table_insert (counts, (gpointer) kind, GUINT_TO_POINTER (count));
          commonest = count > most ? kind : commonest;
          most = MAX (most, count);
        }

      draw = g_rand_int_range (dice, 0, (int) most);
      for (guint i = 0; draw >= 0; i++)
        if (g_strcmp0 (((RvCase *) cases->pdata[i])->kind, commonest) == 0 && draw-- == 0)
          g_ptr_array_remove_index (cases, i);
    }
}

typedef gboolean (*WriteFunc) (const char *path, GBytes *bytes, GError **error);

static gboolean
write_output (const char *path, GBytes *bytes, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return rv_output_file_save (
      file, g_str_has_suffix (path, TRUTH) ? RV_OUTPUT_KNOWN_VALUES : RV_OUTPUT_DOCUMENT,
      g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), error);
}

/* A file that has this content already is left alone, so that a set can be written again. */
static gboolean
save_file (const char *dir, const char *name, const char *suffix, GBytes *bytes,
           WriteFunc write_file, GError **error)
{
  g_autofree char *path = g_strconcat (dir, G_DIR_SEPARATOR_S, name, suffix, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) old = g_file_load_bytes (file, NULL, NULL, NULL);

  return (old != NULL && g_bytes_equal (old, bytes)) || write_file (path, bytes, error);
}

static gboolean
save (const char *dir, const char *name, GBytes *pdf, GBytes *extraction, GBytes *truth,
      WriteFunc write_file, GError **error)
{
  return rv_output_file_make_folder (dir, error) &&
         save_file (dir, name, ".pdf", pdf, write_file, error) &&
         save_file (dir, name, ".json", extraction, write_file, error) &&
         save_file (dir, name, TRUTH, truth, write_file, error);
}

static GBytes *
write_truth (const RvTransaction *transaction)
{
  const RvDocument *document = transaction->documents->pdata[0];
  g_autoptr (JsonObject) truth = rv_extraction_write (document);
  JsonArray *empty = rv_json_add_array (truth, "empty");

  for (guint i = 0; i < document->fields->len; i++)
    if (((RvValue *) document->fields->pdata[i])->text == NULL &&
        !rv_value_is_unused (document->fields->pdata[i]))
      json_array_add_string_element (empty, ((RvField *) document->klass->fields->pdata[i])->name);
  rv_json_put_flag (truth, "defective", transaction->state == RV_STATE_REJECTED);
  return print (truth);
}

/* A document that came without an extraction file gets one without values. */
static GBytes *
write_given_extraction (const RvDecidedTransaction *decided, const RvDocument *document)
{
  g_autoptr (JsonObject) empty = json_object_new ();
  char *text;

  json_object_set_string_member (empty, "class", document->klass->name);
  rv_json_add_object (empty, "fields");
  text = decided->extraction != NULL ? g_strdup (decided->extraction)
                                     : rv_json_print_object (empty, FALSE);
  return g_bytes_new_take (text, strlen (text));
}

static gboolean
collect (RvProject *project, const RvDecidedTransaction *decided, const char *dir, GError **error)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (project, decided->id, error);
  g_autofree char *name = g_strdup_printf ("transaction-%06" G_GINT64_FORMAT, decided->id);
  g_autoptr (GBytes) extraction = NULL;
  g_autoptr (GBytes) truth = NULL;
  g_autoptr (GBytes) pdf = NULL;
  const RvDocument *document;

  if (transaction == NULL)
    return FALSE;

  document = transaction->documents->pdata[0];
  extraction = write_given_extraction (decided, document);
  truth = write_truth (transaction);
  pdf = rv_project_read_file (project, rv_document_get_pdf_hash (document), error);
  return pdf != NULL && save (dir, name, pdf, extraction, truth, write_output, error);
}

/* A case is judged alone, so its review cannot find that it is a duplicate of another. That is why
 * rejections for an issue that only a person can settle are left out. */
int
rv_cases_collect (RvProject *project, const char *dir, GError **error)
{
  g_autoptr (GArray) decided = NULL;

  g_return_val_if_fail (project != NULL, -1);
  g_return_val_if_fail (dir != NULL, -1);

  decided = rv_transactions_list_decided (project, RV_CASES_MAX, error);
  if (decided == NULL)
    return -1;

  for (guint i = 0; i < decided->len; i++)
    if (!collect (project, &g_array_index (decided, RvDecidedTransaction, i), dir, error))
      return -1;
  return (int) decided->len;
}

static int
save_demo (const char *dir, WriteFunc write_file, GError **error)
{
  g_autoptr (GBytes) bytes = rv_demo_read_file ("expected", ".json");
  g_autoptr (JsonObject) expected = rv_json_parse_object (g_bytes_get_data (bytes, NULL), -1, NULL);
  g_autoptr (GList) names = json_object_get_members (expected);

  for (const GList *l = names; l != NULL; l = l->next)
    {
      g_autoptr (GBytes) pdf = rv_demo_read_file (l->data, ".pdf");
      g_autoptr (GBytes) extraction = rv_demo_read_file (l->data, ".json");
      g_autoptr (GBytes) truth = print (rv_json_object (expected, l->data));

      if (!save (dir, l->data, pdf, extraction, truth, write_file, error))
        return -1;
    }
  return (int) json_object_get_size (expected);
}

int
rv_cases_write_demo (const char *dir, GError **error)
{
  g_return_val_if_fail (dir != NULL, -1);
  g_return_val_if_fail (error == NULL || *error == NULL, -1);

  return save_demo (dir, write_output, error);
}

char *
rv_cases_keep_demo (RvProject *project, GError **error)
{
  g_autofree char *dir = rv_trial_make_dir (project, "demo");

  return save_demo (dir, rv_project_folder_write_file, error) >= 0 ? g_steal_pointer (&dir) : NULL;
}

char *
rv_cases_describe_saved (int count)
{
  if (count == 0)
    return g_strdup (
        _ ("Nothing was saved: no person has accepted a document, or rejected a wrong one."));
  return g_strdup_printf (ngettext ("Saved %d document with its known values.",
                                    "Saved %d documents with their known values.", count),
                          count);
}
