/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/catalogs/rv-catalog-rows.h"

#include "core/rv-json.h"
#include "store/rv-catalogs.h"
#include "ui/rv-item.h"

#define PAGE_ROWS 128

struct _RvCatalogRows
{
  GObject parent_instance;

  RvProjectTasks *tasks;
  char *name;
  guint n_rows;
  GHashTable *items; /* by position; an item is removed when it is finalized */
  gboolean is_loading;
};

static void rv_catalog_rows_list_model_init (GListModelInterface *iface);

static guint failed_signal;

G_DEFINE_FINAL_TYPE_WITH_CODE (RvCatalogRows, rv_catalog_rows, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL,
                                                      rv_catalog_rows_list_model_init))

static void read_page_of (RvCatalogRows *self, guint position);

static gboolean
browse (RvProject *project, JsonObject *data, GError **error)
{
  JsonArray *rows = rv_catalogs_browse (project, rv_json_string (data, "name"),
                                        rv_json_int (data, "offset", 0), PAGE_ROWS, error);

  if (rows != NULL)
    json_object_set_array_member (data, "rows", rows);
  return rows != NULL;
}

/* Only one page of rows is read at a time, so rows that were scrolled past meanwhile are never
 * read. */
static void
on_read (gpointer owner, JsonObject *data, const GError *error)
{
  RvCatalogRows *self = owner;
  g_autoptr (JsonObject) blank = json_object_new ();
  guint offset = (guint) rv_json_int (data, "offset", 0);
  GHashTableIter iter;
  gpointer position;
  gpointer item;

  if (error != NULL)
    {
      g_signal_emit (self, failed_signal, 0, error->message);
      return;
    }

  for (guint i = 0; i < PAGE_ROWS; i++)
    {
      JsonObject *row = rv_json_object_at (rv_json_array (data, "rows"), i);

      item = g_hash_table_lookup (self->items, GUINT_TO_POINTER (offset + i));
      if (item != NULL)
        rv_item_set_json (item, row != NULL ? row : blank);
    }

  self->is_loading = FALSE;
  g_hash_table_iter_init (&iter, self->items);
  while (!self->is_loading && g_hash_table_iter_next (&iter, &position, &item))
    if (rv_item_get_json (item) == NULL)
      read_page_of (self, GPOINTER_TO_UINT (position));
}

static void
read_page_of (RvCatalogRows *self, guint position)
{
  JsonObject *data = json_object_new ();

  self->is_loading = TRUE;
  json_object_set_string_member (data, "name", self->name);
  json_object_set_int_member (data, "offset", position - position % PAGE_ROWS);
  rv_project_tasks_read (self->tasks, self, browse, data, on_read);
}

static gboolean
is_item (gpointer position, gpointer item, gpointer wanted)
{
  return item == wanted;
}

static void
on_item_gone (gpointer data, GObject *item)
{
  g_hash_table_foreach_remove (RV_CATALOG_ROWS (data)->items, is_item, item);
}

static GType
get_item_type (GListModel *model)
{
  return RV_TYPE_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return RV_CATALOG_ROWS (model)->n_rows;
}

static gpointer
get_item (GListModel *model, guint position)
{
  RvCatalogRows *self = RV_CATALOG_ROWS (model);
  RvItem *item = g_hash_table_lookup (self->items, GUINT_TO_POINTER (position));

  if (item != NULL)
    return g_object_ref (item);
  if (position >= self->n_rows)
    return NULL;

  item = rv_item_new (NULL);
  g_object_weak_ref (G_OBJECT (item), on_item_gone, self);
  g_hash_table_insert (self->items, GUINT_TO_POINTER (position), item);
  if (!self->is_loading)
    read_page_of (self, position);
  return item;
}

static void
rv_catalog_rows_list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
unwatch_item (gpointer position, gpointer item, gpointer self)
{
  g_object_weak_unref (item, on_item_gone, self);
}

static void
rv_catalog_rows_finalize (GObject *object)
{
  RvCatalogRows *self = RV_CATALOG_ROWS (object);

  g_hash_table_foreach (self->items, unwatch_item, self);
  g_hash_table_unref (self->items);
  g_object_unref (self->tasks);
  g_free (self->name);

  G_OBJECT_CLASS (rv_catalog_rows_parent_class)->finalize (object);
}

static void
rv_catalog_rows_class_init (RvCatalogRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_catalog_rows_finalize;

  failed_signal = g_signal_new ("failed", RV_TYPE_CATALOG_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rv_catalog_rows_init (RvCatalogRows *self)
{
  self->items = g_hash_table_new (NULL, NULL);
}

GListModel *
rv_catalog_rows_new (RvProjectTasks *tasks, const char *name, guint n_rows)
{
  RvCatalogRows *self = g_object_new (RV_TYPE_CATALOG_ROWS, NULL);

  self->tasks = g_object_ref (tasks);
  self->name = g_strdup (name);
  self->n_rows = n_rows;
  return G_LIST_MODEL (self);
}

guint
rv_catalog_rows_count_loaded (RvCatalogRows *self)
{
  g_return_val_if_fail (RV_IS_CATALOG_ROWS (self), 0);

  return g_hash_table_size (self->items);
}
