/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-catalog-import.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-text.h"
#include "exchange/rv-csv.h"
#include "store/rv-catalog-writer.h"

#define MAX_MEGABYTES 500
#define MAX_ROWS 5000000
#define MAX_NAME_CHARACTERS 64

static gboolean
check_name (const char *name, GError **error)
{
  g_autofree char *tidy = rv_text_tidy (name);

  if (*tidy == '\0' || !g_str_equal (tidy, name) || g_utf8_strlen (tidy, -1) > MAX_NAME_CHARACTERS)
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("A catalog’s name must be one line of at most %d characters, with no spaces "
                       "to spare."),
                    MAX_NAME_CHARACTERS);
  return TRUE;
}

/* A pipe has no size to ask for. */
static GBytes *
load (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  g_autoptr (GByteArray) content = g_byte_array_new ();
  guint8 buffer[65536];
  gssize size = -1;

  while (stream != NULL && (size = g_input_stream_read (G_INPUT_STREAM (stream), buffer,
                                                        sizeof buffer, cancellable, error)) > 0)
    {
      if (content->len + size > (gssize) MAX_MEGABYTES * 1000 * 1000)
        {
          g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("The file is larger than %d MB."),
                       MAX_MEGABYTES);
          return NULL;
        }
      g_byte_array_append (content, buffer, size);
    }
  return size == 0 ? g_byte_array_free_to_bytes (g_steal_pointer (&content)) : NULL;
}

static gboolean
name_columns (RvCatalog *catalog, RvCsv *csv, GError **error)
{
  const char *const *titles = rv_csv_get_titles (csv);
  guint n_columns = g_strv_length ((GStrv) titles);

  catalog->titles = g_new0 (char *, n_columns + 1);
  catalog->columns = g_new0 (char *, n_columns + 1);

  for (guint i = 0; i < n_columns; i++)
    {
      g_autofree char *name = rv_catalog_name_column (titles[i]);

      catalog->titles[i] = rv_text_tidy (titles[i]);
      catalog->columns[i] =
          *name != '\0' ? g_steal_pointer (&name) : g_strdup_printf ("column_%u", i + 1);

      for (guint j = 0; j < i; j++)
        if (g_str_equal (catalog->columns[j], catalog->columns[i]))
          return rv_fail (error, RV_ERROR_INVALID,
                          _ ("The header in line %u has the same column twice: “%s” and “%s”."),
                          rv_csv_get_line (csv), catalog->titles[j], catalog->titles[i]);
    }
  return TRUE;
}

static gboolean
write_rows (RvProject *project, const RvCatalog *catalog, RvCsv *csv, GCancellable *cancellable,
            GError **error)
{
  g_autoptr (RvCatalogWriter) writer = rv_catalog_writer_new (project, catalog, cancellable, error);
  g_autoptr (GError) cause = NULL;
  const char *const *cells;
  int n_rows = 0;

  if (writer == NULL)
    return FALSE;

  while ((cells = rv_csv_read (csv, &cause)) != NULL)
    {
      if (++n_rows > MAX_ROWS)
        return rv_fail (error, RV_ERROR_INVALID, _ ("The file has more than %d rows."), MAX_ROWS);
      if (!rv_catalog_writer_add (writer, cells, error))
        return FALSE;
    }

  if (cause != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  /* An export that went wrong must not empty the list of vendors. */
  if (n_rows == 0)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The file has no rows below its header."));
  return rv_catalog_writer_commit (writer, error);
}

RvCatalog *
rv_catalog_import (RvProject *project, const char *name, GFile *file, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (GBytes) bytes = check_name (name, error) ? load (file, cancellable, error) : NULL;
  g_autoptr (RvCsv) csv = bytes != NULL ? rv_csv_new (bytes, error) : NULL;
  g_autoptr (RvCatalog) catalog = g_new0 (RvCatalog, 1);
  g_autofree char *basename = g_file_get_basename (file);

  catalog->name = g_strdup (name);
  catalog->source = g_filename_display_name (basename != NULL ? basename : "");

  if (csv == NULL || !name_columns (catalog, csv, error) ||
      !write_rows (project, catalog, csv, cancellable, error))
    return NULL;
  return rv_catalogs_get (project, name, error);
}
