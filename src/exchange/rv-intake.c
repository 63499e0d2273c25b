/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-intake.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-text.h"

static char *
get_name (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);

  return g_filename_display_name (base);
}

GBytes *
rv_import_load (GFile *file, int max_megabytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_STANDARD_TYPE, 0,
                         cancellable, error);
  g_autofree char *name = get_name (file);
  GBytes *bytes = NULL;

  if (info == NULL && error != NULL && g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    rv_text_replace (&(*error)->message, _ ("There is no such file."));
  else if (info != NULL && g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID, _ ("It is not a file."));
  else if (info != NULL && g_file_info_get_size (info) > (goffset) max_megabytes << 20)
    g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("The file is larger than %d MB."),
                 max_megabytes);
  else if (info != NULL)
    bytes = g_file_load_bytes (file, cancellable, NULL, error);

  if (bytes == NULL)
    g_prefix_error (error, "%s: ", name);
  return bytes;
}

static gboolean
is_extraction (GFile *file)
{
  g_autofree char *name = get_name (file);

  return g_regex_match_simple ("\\.json$", name, G_REGEX_CASELESS, 0);
}

static char *
get_stem (GFile *file)
{
  char *stem = g_file_get_basename (file);
  char *dot = strrchr (stem, '.');

  if (dot != NULL)
    *dot = '\0';
  return stem;
}

static gboolean
share_stem (GFile *a, GFile *b)
{
  g_autofree char *left = get_stem (a);
  g_autofree char *right = get_stem (b);

  return g_str_equal (left, right);
}

/* The one beside it. A sandbox shows each chosen file in a folder of its own, so failing that it
 * is the only one of that name among those chosen. */
static GFile *
find_extraction (GFile *pdf, GPtrArray *files)
{
  g_autoptr (GFile) folder = g_file_get_parent (pdf);
  g_autofree char *stem = get_stem (pdf);
  GFile *chosen = NULL;
  int n_namesakes = 0;

  for (const char *const *suffix = (const char *const[]){ ".json", ".JSON", NULL };
       folder != NULL && *suffix != NULL; suffix++)
    {
      g_autofree char *name = g_strconcat (stem, *suffix, NULL);
      g_autoptr (GFile) beside = g_file_get_child (folder, name);

      if (g_file_query_exists (beside, NULL))
        return g_steal_pointer (&beside);
    }

  for (guint i = 0; i < files->len; i++)
    if (share_stem (files->pdata[i], pdf))
      {
        n_namesakes++;
        if (is_extraction (files->pdata[i]))
          chosen = files->pdata[i];
      }
  return chosen != NULL && n_namesakes == 2 ? g_object_ref (chosen) : NULL;
}

static void
arrival_clear (gpointer data)
{
  RvArrival *self = data;

  g_free ((char *) self->name);
  g_free ((char *) self->extraction_name);
  g_clear_pointer (&self->pdf, g_bytes_unref);
  g_clear_pointer (&self->extraction, g_bytes_unref);
}

static gint64
import_group (RvProject *project, GFile **pdfs, GFile **extractions, guint count,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) arrivals = g_array_new (FALSE, TRUE, sizeof (RvArrival));

  g_array_set_clear_func (arrivals, arrival_clear);
  g_array_set_size (arrivals, count);

  for (guint i = 0; i < count; i++)
    {
      RvArrival *arrival = &g_array_index (arrivals, RvArrival, i);

      arrival->name = get_name (pdfs[i]);
      arrival->pdf = rv_import_load (pdfs[i], RV_IMPORT_MAX_PDF_MEGABYTES, cancellable, error);
      if (arrival->pdf == NULL)
        return 0;
      if (extractions[i] == NULL)
        continue;

      arrival->extraction_name = get_name (extractions[i]);
      arrival->extraction =
          rv_import_load (extractions[i], RV_IMPORT_MAX_EXTRACTION_MEGABYTES, cancellable, error);
      if (arrival->extraction == NULL)
        return 0;
    }
  return rv_import_documents (project, (const RvArrival *) (gpointer) arrivals->data, count, error);
}

static void
unref_file (gpointer file)
{
  if (file != NULL)
    g_object_unref (file);
}

static gboolean
is_same_file (gconstpointer a, gconstpointer b)
{
  return a != NULL && g_file_equal ((GFile *) a, (GFile *) b);
}

RvImported *
rv_import_files (RvProject *project, GPtrArray *files, GFile *extraction, gboolean together,
                 GCancellable *cancellable)
{
  RvImported *self = g_new0 (RvImported, 1);
  g_autoptr (GPtrArray) pdfs = g_ptr_array_new ();
  g_autoptr (GPtrArray) extractions = g_ptr_array_new_with_free_func (unref_file);
  guint count;

  self->ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->errors = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < files->len; i++)
    if (!is_extraction (files->pdata[i]))
      {
        g_ptr_array_add (pdfs, files->pdata[i]);
        g_ptr_array_add (extractions, extraction != NULL && extractions->len == 0
                                          ? g_object_ref (extraction)
                                          : find_extraction (files->pdata[i], files));
      }

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = get_name (files->pdata[i]);

      if (is_extraction (files->pdata[i]) &&
          !g_ptr_array_find_with_equal_func (extractions, files->pdata[i], is_same_file, NULL))
        g_ptr_array_add (
            self->errors,
            g_strdup_printf (
                _ ("%s: It is an extraction file, but no PDF of the same name came with it."),
                name));
    }

  count = together ? pdfs->len : 1;
  for (guint i = 0; i < pdfs->len && !g_cancellable_is_cancelled (cancellable); i += count)
    {
      g_autoptr (GError) error = NULL;
      gint64 id = import_group (project, (GFile **) pdfs->pdata + i,
                                (GFile **) extractions->pdata + i, count, cancellable, &error);

      if (id != 0)
        g_array_append_val (self->ids, id);
      else
        g_ptr_array_add (self->errors, g_utf8_make_valid (error->message, -1));
    }
  return self;
}

void
rv_imported_free (RvImported *self)
{
  g_array_unref (self->ids);
  g_ptr_array_unref (self->errors);
  g_free (self);
}
