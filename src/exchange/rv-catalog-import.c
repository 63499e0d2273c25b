/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-catalog-import.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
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

/* Reads up to a limit without asking for the size first, since a pipe has none. */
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

/* Goes by the content, since some programs save CSV as .xls, and people rename workbooks to
 * .csv. */
static gboolean
check_not_workbook (GBytes *bytes, GError **error)
{
  static const struct
  {
    const char *start;
    const char *part;
  } kinds[] = {
    { "PK\3\4", "xl/workbook" },
    { "PK\3\4", "opendocument.spreadsheet" },
    { "\xd0\xcf\x11\xe0", "" }, /* .xls, and .xlsx with a password */
    { "<", "urn:schemas-microsoft-com:office:" },
    { "<", "opendocument.spreadsheet" },
    { "<", "<table" },
  };
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (size >= strlen (kinds[i].start) &&
        memcmp (data, kinds[i].start, strlen (kinds[i].start)) == 0 &&
        memmem (data, size, kinds[i].part, strlen (kinds[i].part)) != NULL)
      return rv_fail (error, RV_ERROR_INVALID,
                      _ ("The file is a spreadsheet workbook, such as .xlsx, .xls or .ods, and a "
                         "catalog must be CSV. Open it, save the sheet as “CSV UTF-8”, and import "
                         "that."));
  return TRUE;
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

static gboolean
apply_choice (RvCatalog *catalog, const char *choice, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (choice, "=", 2);
  RvCatalogUse *use = g_strv_length (parts) == 2
                          ? rv_catalog_uses_find (catalog->uses, g_strstrip (parts[0]))
                          : NULL;
  int column = -1;

  if (use == NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” must be name=COLUMN or iban=COLUMN."),
                    choice);
  if (!use->repeats && (use->is_chosen || rv_text_is_blank (parts[1])))
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” takes exactly one column."), use->name);
  if (!rv_text_is_blank (parts[1]) &&
      (column = rv_catalog_find_column (catalog, parts[1], error)) < 0)
    return FALSE;

  rv_catalog_use_choose (use, column);
  return TRUE;
}

/* Carries a person's choice of columns over from the @former catalog. The choice of no column is
 * kept only if the file has the same columns as before. */
static void
keep_choice (RvCatalog *catalog, RvCatalogUse *use, const RvCatalog *former)
{
  const RvCatalogUse *before = rv_catalog_uses_find (former->uses, use->name);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (int));

  if (use->is_chosen || before == NULL || !before->is_chosen)
    return;

  for (guint i = 0; i < before->columns->len; i++)
    {
      int column = rv_catalog_find_column (
          catalog, former->columns[g_array_index (before->columns, int, i)], NULL);

      if (column < 0)
        return;
      g_array_append_val (columns, column);
    }

  for (guint i = 0; i < columns->len; i++)
    rv_catalog_use_choose (use, g_array_index (columns, int, i));
  if (columns->len == 0 &&
      g_strv_equal ((const char *const *) catalog->columns, (const char *const *) former->columns))
    rv_catalog_use_choose (use, -1);
}

static gboolean
match_columns (RvProject *project, RvCatalog *catalog, const char *choices, GError **error)
{
  g_auto (GStrv) each = g_strsplit (choices != NULL ? choices : "", ",", -1);
  g_autoptr (RvCatalog) former = NULL;

  if (g_ascii_strcasecmp (catalog->name, RV_VENDOR_LIST) != 0)
    return choices == NULL ||
           rv_fail (error, RV_ERROR_INVALID, _ ("Only the catalog “%s” has columns to choose."),
                    RV_VENDOR_LIST);

  g_clear_pointer (&catalog->uses, g_ptr_array_unref);
  catalog->uses = rv_catalog_uses_match (catalog->columns, NULL, NULL);
  for (guint i = 0; each[i] != NULL; i++)
    if (!apply_choice (catalog, each[i], error))
      return FALSE;

  former = rv_catalogs_get (project, RV_VENDOR_LIST, NULL);
  for (guint i = 0; former != NULL && i < catalog->uses->len; i++)
    keep_choice (catalog, catalog->uses->pdata[i], former);
  return TRUE;
}

RvCatalog *
rv_catalog_import_with_choices (RvProject *project, const char *name, GFile *file,
                                const char *choices, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (RvCsv) csv = NULL;
  g_autoptr (RvCatalog) catalog = NULL;
  g_autofree char *basename = NULL;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (file != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  bytes = check_name (name, error) ? load (file, cancellable, error) : NULL;
  csv = bytes != NULL && check_not_workbook (bytes, error) ? rv_csv_new (bytes, error) : NULL;
  catalog = g_new0 (RvCatalog, 1);
  basename = g_file_get_basename (file);
  catalog->name = g_strdup (name);
  catalog->source = g_filename_display_name (basename != NULL ? basename : "");

  if (csv == NULL || !name_columns (catalog, csv, error) ||
      !match_columns (project, catalog, choices, error) ||
      !write_rows (project, catalog, csv, cancellable, error))
    return NULL;
  return rv_catalogs_get (project, name, error);
}

RvCatalog *
rv_catalog_import (RvProject *project, const char *name, GFile *file, GCancellable *cancellable,
                   GError **error)
{
  return rv_catalog_import_with_choices (project, name, file, NULL, cancellable, error);
}

/* Takes @config. It is NULL if it could not be read, and is then assumed to mention @name. */
static gboolean
mentions (RvConfig *config, const char *name)
{
  g_autoptr (RvConfig) owned = config;
  g_autofree char *json = owned != NULL ? rv_json_print_object (owned->settings, FALSE) : NULL;
  g_autofree char *pattern = NULL;
  g_autofree char *escaped = g_regex_escape_string (name, -1);

  /* The name must stand between quotes, which JSON escapes inside a rule's expression. */
  pattern = g_strdup_printf ("[\"']%s\\\\?[\"']", escaped);
  return json == NULL || g_regex_match_simple (pattern, json, G_REGEX_CASELESS, 0);
}

RvCatalog *
rv_catalog_use_for_vendors (RvProject *project, const char *name, const char *choices,
                            GError **error)
{
  g_autoptr (RvCatalog) catalog = NULL;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  catalog = rv_catalogs_get (project, name, error);
  if (catalog == NULL)
    return NULL;

  rv_text_replace (&catalog->name, RV_VENDOR_LIST);
  if (!match_columns (project, catalog, choices, error) ||
      !rv_catalog_writer_copy (project, name, catalog, error))
    return NULL;

  if (g_ascii_strcasecmp (name, RV_VENDOR_LIST) != 0 &&
      !mentions (rv_project_get_draft (project, NULL), name) &&
      !mentions (rv_project_get_config (project, 0, NULL), name) &&
      !rv_catalogs_remove (project, name, error))
    return NULL;
  return rv_catalogs_get (project, RV_VENDOR_LIST, error);
}
