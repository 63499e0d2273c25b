/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/catalogs/rv-catalog-table.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-catalogs.h"
#include "ui/catalogs/rv-catalog-rows.h"
#include "ui/rv-columns.h"
#include "ui/rv-item.h"

#include <glib/gi18n.h>

#define MAX_MATCHES 50

struct _RvCatalogTable
{
  AdwBin parent_instance;

  JsonObject *catalog;
  char *query;
  gint64 serial; /* counts the searches, to recognize an outdated result */
};

G_DEFINE_FINAL_TYPE (RvCatalogTable, rv_catalog_table, ADW_TYPE_BIN)

static void
show_status (RvCatalogTable *self, const char *icon, const char *title, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_bin_set_child (ADW_BIN (self), g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", icon, "title",
                                                   title, "description", markup, NULL));
}

static void
show_failure (RvCatalogTable *self, const char *message)
{
  show_status (self, "dialog-error-symbolic", _ ("Could Not Read the Catalog"), message);
}

/* Takes @rows. */
static void
show_rows (RvCatalogTable *self, GListModel *rows, gboolean are_matches)
{
  g_auto (GStrv) columns = rv_json_strings (self->catalog, "columns");
  g_auto (GStrv) titles = rv_json_strings (self->catalog, "titles");
  JsonArray *lengths = rv_json_array (self->catalog, "lengths");
  g_autoptr (GtkNoSelection) selection = gtk_no_selection_new (rows);
  GtkColumnView *view = g_object_new (GTK_TYPE_COLUMN_VIEW, "show-row-separators", TRUE,
                                      "show-column-separators", TRUE, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (view), "data-table");
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  rv_json_string (self->catalog, "name"), -1);
  rv_columns_add (view, "id", _ ("Row"), 80, rv_cell_set_up_number);
  if (are_matches)
    rv_columns_add (view, "percent", _ ("Likeness"), 80, rv_cell_set_up_number);
  for (guint i = 0; columns[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat ("values.", columns[i], NULL);
      int length = (int) json_array_get_int_element (lengths, i);

      gtk_column_view_column_set_expand (rv_columns_add (view, path, titles[i],
                                                         CLAMP (length, 6, 40) * 9 + 16,
                                                         rv_cell_set_up_line),
                                         TRUE);
    }

  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (selection));
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL));
}

static gboolean
search (RvProject *project, JsonObject *data, GError **error)
{
  JsonArray *rows = rv_catalogs_search_plain (project, rv_json_string (data, "name"), NULL,
                                              rv_json_string (data, "query"), MAX_MATCHES, error);

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      /* Translators: a percentage */
      g_autofree char *text =
          g_strdup_printf (_ ("%.0f%%"), 100 * rv_json_double (row, "likeness", 0));

      json_object_set_string_member (row, "percent", text);
    }
  if (rows != NULL)
    json_object_set_array_member (data, "rows", rows);
  return rows != NULL;
}

static void
on_found (gpointer owner, JsonObject *data, const GError *error)
{
  RvCatalogTable *self = owner;
  JsonArray *rows = rv_json_array (data, "rows");

  if (rv_json_int (data, "serial", 0) != self->serial)
    return;

  if (error != NULL)
    show_failure (self, error->message);
  else if (rv_json_length (rows) == 0)
    show_status (self, "edit-find-symbolic", _ ("No Results Found"), _ ("Try other words."));
  else
    {
      GListStore *store = g_list_store_new (RV_TYPE_ITEM);

      rv_items_update (store, rows);
      show_rows (self, G_LIST_MODEL (store), TRUE);
    }
}

void
rv_catalog_table_show (RvCatalogTable *self, RvProjectTasks *tasks, JsonObject *catalog,
                       const char *query)
{
  const char *name = rv_json_string (catalog, "name");

  g_return_if_fail (RV_IS_CATALOG_TABLE (self));

  if (catalog != NULL && self->catalog != NULL && json_object_equal (catalog, self->catalog) &&
      g_str_equal (query, self->query))
    return;

  g_clear_pointer (&self->catalog, json_object_unref);
  self->catalog = catalog != NULL ? json_object_ref (catalog) : NULL;
  rv_text_replace (&self->query, query);
  self->serial++;

  if (catalog == NULL)
    adw_bin_set_child (ADW_BIN (self), NULL);
  else if (rv_json_length (rv_json_array (catalog, "columns")) == 0)
    show_failure (self, _ ("Its file is damaged. Replace it, or remove it."));
  else if (rv_text_is_blank (query))
    {
      GListModel *rows =
          rv_catalog_rows_new (tasks, name, (guint) rv_json_int (catalog, "n_rows", 0));

      g_signal_connect_object (rows, "failed", G_CALLBACK (show_failure), self, G_CONNECT_SWAPPED);
      show_rows (self, rows, FALSE);
    }
  else
    {
      JsonObject *data = json_object_new ();

      json_object_set_string_member (data, "name", name);
      json_object_set_string_member (data, "query", query);
      json_object_set_int_member (data, "serial", self->serial);
      rv_project_tasks_read (tasks, self, search, data, on_found);
    }
}

static void
rv_catalog_table_finalize (GObject *object)
{
  RvCatalogTable *self = RV_CATALOG_TABLE (object);

  g_clear_pointer (&self->catalog, json_object_unref);
  g_free (self->query);

  G_OBJECT_CLASS (rv_catalog_table_parent_class)->finalize (object);
}

static void
rv_catalog_table_class_init (RvCatalogTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_catalog_table_finalize;
}

static void
rv_catalog_table_init (RvCatalogTable *self)
{
}
