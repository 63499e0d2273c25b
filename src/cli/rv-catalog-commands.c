/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "cli/rv-arguments.h"
#include "cli/rv-output.h"
#include "core/rv-json.h"
#include "exchange/rv-catalog-import.h"
#include "workflow/rv-recheck.h"

#define SEARCH_ROWS 10
#define BROWSE_ROWS 50
#define MAX_ROWS 10000

static void
print_catalog (const RvCatalog *catalog)
{
  g_autofree char *columns = g_strjoinv (", ", catalog->columns);

  if (catalog->columns[0] == NULL)
    rv_output_line (_ ("%s: damaged; import it again"), catalog->name);
  else
    /* Translators: a catalog's name, its size and its columns */
    rv_output_line (ngettext ("%s: %d row (%s)", "%s: %d rows (%s)", catalog->n_rows),
                    catalog->name, (int) catalog->n_rows, columns);

  for (guint i = 0; catalog->uses != NULL && i < catalog->uses->len; i++)
    {
      const RvCatalogUse *use = catalog->uses->pdata[i];

      for (guint j = 0; j < use->columns->len; j++)
        {
          const char *column = catalog->columns[g_array_index (use->columns, int, j)];

          if (!g_str_equal (column, use->name))
            /* Translators: two names of a column, such as "supplier" and "name" */
            rv_output_line (_ ("  %s serves as %s"), column, use->name);
        }
    }
}

static void
print_row (JsonObject *row)
{
  g_autoptr (GString) line = g_string_new (NULL);
  JsonObjectIter iter;
  const char *column;
  JsonNode *value;

  g_string_printf (line, "%" G_GINT64_FORMAT, rv_json_int (row, "id", 0));
  if (json_object_has_member (row, "likeness"))
    g_string_append_printf (line, " (%.0f%%)", rv_json_double (row, "likeness", 0) * 100);

  json_object_iter_init_ordered (&iter, rv_json_object (row, "values"));
  while (json_object_iter_next_ordered (&iter, &column, &value))
    g_string_append_printf (line, " | %s", json_node_get_string (value));
  rv_output_line ("%s", g_strdelimit (line->str, "\n", ' '));
}

static gboolean
print_rows (const RvInvocation *invocation, JsonArray *rows)
{
  if (rows != NULL && invocation->json)
    rv_output_array (rows);
  for (guint i = 0; !invocation->json && i < rv_json_length (rows); i++)
    print_row (rv_json_object_at (rows, i));
  return rows != NULL;
}

/* Warns of each column that was not recognized, since the checks that need it would otherwise be
 * off silently. */
static void
warn_of_unused_columns (const RvCatalog *catalog)
{
  g_autofree char *offer = NULL;

  for (guint i = 0; catalog->uses != NULL && i < catalog->uses->len; i++)
    {
      const RvCatalogUse *use = catalog->uses->pdata[i];
      g_autofree char *text = g_strdup_printf (
          use->repeats
              ? _ ("No column of “%s” is known to hold the IBAN, so IBANs cannot be checked against "
                   "it. Name the column with “--columns iban=COLUMN”, or say with “--columns iban=” "
                   "that there is none, on “catalog import” or “catalog use”.")
              : _ ("It is not clear which column of “%s” holds the vendor’s name, so nothing can be "
                   "checked against it. Name the column with “--columns name=COLUMN” on “catalog "
                   "import” or “catalog use”."),
          catalog->name);

      if (!rv_catalog_use_is_matched (use))
        rv_output_error (text);
    }

  if (catalog->uses != NULL || !rv_catalog_looks_like_vendors (catalog->name, catalog->likely_uses))
    return;

  offer =
      g_strdup_printf (_ ("Vendors and IBANs are checked only against the catalog “%s”. To make "
                          "“%s” that one, give its name to “reviewer-cli catalog use”."),
                       RV_VENDOR_LIST, catalog->name);
  rv_output_error (offer);
}

/* @catalog is NULL if it could not be stored. */
static gboolean
report_stored (const RvInvocation *invocation, const RvCatalog *catalog, GError **error)
{
  g_autoptr (JsonObject) object = NULL;

  if (catalog == NULL)
    return FALSE;

  object = rv_catalog_to_json (catalog);
  if (invocation->json)
    rv_output_object (object);
  else
    print_catalog (catalog);
  warn_of_unused_columns (catalog);
  return rv_recheck_waiting (invocation->project, NULL, NULL, error);
}

gboolean
rv_command_catalog_import (RvInvocation *invocation, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (invocation->operands[1]);
  g_autoptr (RvCatalog) catalog = rv_catalog_import_with_choices (
      invocation->project, invocation->operands[0], file, invocation->columns, NULL, error);

  return report_stored (invocation, catalog, error);
}

gboolean
rv_command_catalog_use (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvCatalog) catalog = rv_catalog_use_for_vendors (
      invocation->project, invocation->operands[0], invocation->columns, error);

  return report_stored (invocation, catalog, error);
}

gboolean
rv_command_catalog_list (RvInvocation *invocation, GError **error)
{
  g_autoptr (GPtrArray) catalogs = rv_catalogs_list (invocation->project, error);
  g_autoptr (JsonArray) array = json_array_new ();

  if (catalogs == NULL)
    return FALSE;

  for (guint i = 0; i < catalogs->len; i++)
    if (invocation->json)
      json_array_add_object_element (array, rv_catalog_to_json (catalogs->pdata[i]));
    else
      print_catalog (catalogs->pdata[i]);

  if (invocation->json)
    rv_output_array (array);
  return TRUE;
}

gboolean
rv_command_catalog_show (RvInvocation *invocation, GError **error)
{
  guint64 offset = 0, limit = BROWSE_ROWS;
  g_autoptr (JsonArray) rows = NULL;

  if (!rv_arguments_read_number ("--offset", invocation->offset, G_MAXINT, &offset, error) ||
      !rv_arguments_read_number ("--limit", invocation->limit, MAX_ROWS, &limit, error))
    return FALSE;

  rows = rv_catalogs_browse (invocation->project, invocation->operands[0], (gint64) offset, limit,
                             error);
  return print_rows (invocation, rows);
}

gboolean
rv_command_catalog_search (RvInvocation *invocation, GError **error)
{
  guint64 limit = SEARCH_ROWS;
  g_autoptr (JsonArray) rows = NULL;

  if (!rv_arguments_read_number ("--limit", invocation->limit, MAX_ROWS, &limit, error))
    return FALSE;

  rows = rv_catalogs_search_plain (invocation->project, invocation->operands[0], invocation->column,
                                   invocation->operands[1], limit, error);
  return print_rows (invocation, rows);
}

gboolean
rv_command_catalog_look_up (RvInvocation *invocation, GError **error)
{
  char **operands = invocation->operands;
  g_autoptr (JsonArray) rows = rv_catalogs_look_up_plain (
      invocation->project, operands[0], operands[1], operands[2], MAX_ROWS, error);

  return print_rows (invocation, rows);
}

gboolean
rv_command_catalog_remove (RvInvocation *invocation, GError **error)
{
  return rv_catalogs_remove (invocation->project, invocation->operands[0], error) &&
         rv_recheck_waiting (invocation->project, NULL, NULL, error);
}
