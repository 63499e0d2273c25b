/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-columns.h"

#include "core/rv-json.h"
#include "ui/rv-item.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

/* Saving is delayed because a drag changes a column's width many times. */
#define SAVE_MILLISECONDS 400

typedef struct
{
  char *path;
  RvCellSetup set_up;
} Column;

typedef struct
{
  GtkColumnView *view;
  GSettings *settings;
  char *key;
  guint timeout;
} Saver;

static void
column_free (gpointer data, GClosure *closure)
{
  Column *column = data;

  g_free (column->path);
  g_free (column);
}

static void
show_text (GtkListItem *cell, const char *path, GtkWidget *label)
{
  rv_item_bind (cell, path, label, "label");
  gtk_list_item_set_child (cell, label);
}

static gboolean
on_query_tooltip (GtkLabel *label, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));
  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

void
rv_cell_set_up_line (GtkListItem *cell, const char *path)
{
  GtkWidget *label = rv_ellipsizing_label_new (NULL, NULL);

  gtk_widget_set_has_tooltip (label, TRUE);
  g_signal_connect (label, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  show_text (cell, path, label);
}

void
rv_cell_set_up_prose (GtkListItem *cell, const char *path)
{
  rv_cell_set_up_line (cell, path);
  g_object_set (gtk_list_item_get_child (cell), "single-line-mode", FALSE, "wrap", TRUE,
                "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 2, NULL);
}

void
rv_cell_set_up_number (GtkListItem *cell, const char *path)
{
  show_text (cell, path, rv_ellipsizing_label_new (NULL, "numeric"));
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *cell, const Column *column)
{
  column->set_up (cell, column->path);
}

static const char *
get_path (GtkColumnViewColumn *column)
{
  return g_object_get_data (G_OBJECT (column), "path");
}

GtkColumnViewColumn *
rv_columns_add (GtkColumnView *view, const char *path, const char *title, int width,
                RvCellSetup set_up)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);
  Column cells = { g_strdup (path), set_up };
  int dpi;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (view)), "gtk-xft-dpi", &dpi, NULL);
  width = (int) (width * MAX (dpi / (96.0 * 1024), 1));

  g_signal_connect_data (factory, "setup", G_CALLBACK (on_setup), g_memdup2 (&cells, sizeof cells),
                         column_free, 0);
  g_object_set_data_full (G_OBJECT (column), "path", g_strdup (path), g_free);
  g_object_set (column, "fixed-width", width, "resizable", TRUE, NULL);
  gtk_column_view_append_column (view, column);
  return column;
}

/* An item without JSON comes from find_sorting(), which wants to know the column's @path. */
static int
compare (gconstpointer a, gconstpointer b, gpointer path)
{
  JsonNode *left = rv_json_member (rv_item_get_json ((RvItem *) a), path);
  JsonNode *right = rv_json_member (rv_item_get_json ((RvItem *) b), path);

  if (rv_item_get_json ((RvItem *) a) == NULL)
    {
      g_object_set_data (G_OBJECT (a), "sorted-by", path);
      return GTK_ORDERING_SMALLER;
    }

  if (left == NULL || right == NULL)
    return (left != NULL) - (right != NULL);
  if (rv_json_node_string (left) != NULL)
    {
      g_autofree char *first = g_utf8_casefold (rv_json_node_string (left), -1);
      g_autofree char *second = g_utf8_casefold (rv_json_node_string (right), -1);

      return gtk_ordering_from_cmpfunc (g_utf8_collate (first, second));
    }
  return (json_node_get_int (left) > json_node_get_int (right)) -
         (json_node_get_int (left) < json_node_get_int (right));
}

/* GTK 4.8 does not tell which column sorts, so this compares two dummy items and sees which
 * column's sorter is called. Returns 1 for ascending, -1 for descending and 0 for none. */
static int
find_sorting (GtkColumnView *view, const char **path)
{
  g_autoptr (RvItem) a = rv_item_new (NULL);
  g_autoptr (RvItem) b = rv_item_new (NULL);
  GtkOrdering ordering = gtk_sorter_compare (gtk_column_view_get_sorter (view), a, b);

  *path = g_object_get_data (G_OBJECT (a), "sorted-by");
  return -ordering;
}

static gboolean
save (gpointer data)
{
  Saver *saver = data;
  GListModel *columns = gtk_column_view_get_columns (saver->view);
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sibi)"));
  const char *sorted_by;
  int direction = find_sorting (saver->view, &sorted_by);

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

      g_variant_builder_add (&builder, "(sibi)", get_path (column),
                             gtk_column_view_column_get_fixed_width (column),
                             gtk_column_view_column_get_visible (column),
                             g_strcmp0 (get_path (column), sorted_by) == 0 ? direction : 0);
    }
  g_settings_set_value (saver->settings, saver->key, g_variant_builder_end (&builder));
  saver->timeout = 0;
  return G_SOURCE_REMOVE;
}

static void
save_soon (GtkColumnView *view)
{
  Saver *saver = g_object_get_data (G_OBJECT (view), "saver");

  if (saver->timeout == 0 && gtk_widget_get_mapped (GTK_WIDGET (view)))
    saver->timeout = g_timeout_add (SAVE_MILLISECONDS, save, saver);
}

static void
save_now (Saver *saver)
{
  if (saver->timeout == 0)
    return;

  g_source_remove (saver->timeout);
  save (saver);
}

static void
saver_free (gpointer data)
{
  Saver *saver = data;

  g_object_unref (saver->settings);
  g_free (saver->key);
  g_free (saver);
}

static GtkColumnViewColumn *
find_column (GtkColumnView *view, const char *path, guint from)
{
  GListModel *columns = gtk_column_view_get_columns (view);

  for (guint i = from; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

      if (g_str_equal (get_path (column), path))
        return column;
    }
  return NULL;
}

static void
load (const Saver *saver, GActionGroup *hiders)
{
  g_autoptr (GVariantIter) iter = NULL;
  guint position = 0;
  const char *path;
  int width;
  gboolean visible;
  int direction;

  g_settings_get (saver->settings, saver->key, "a(sibi)", &iter);
  while (g_variant_iter_next (iter, "(&sibi)", &path, &width, &visible, &direction))
    {
      GtkColumnViewColumn *column = find_column (saver->view, path, position);

      if (column == NULL)
        continue;

      gtk_column_view_insert_column (saver->view, position++, column);
      g_object_set (column, "fixed-width", MAX (width, -1), "visible",
                    visible || !g_action_group_has_action (hiders, path), NULL);
      if (direction != 0)
        gtk_column_view_sort_by_column (saver->view, column,
                                        direction > 0 ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING);
    }
}

static void
offer_hiding (GtkColumnViewColumn *column, GActionMap *actions, GMenu *menu)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (get_path (column), column, "visible");
  g_autofree char *name = g_strconcat ("columns.", get_path (column), NULL);
  g_autoptr (GMenuItem) item = g_menu_item_new (gtk_column_view_column_get_title (column), NULL);

  g_action_map_add_action (actions, G_ACTION (action));
  g_menu_item_set_action_and_target_value (item, name, NULL);
  g_menu_append_item (menu, item);
}

/* Does what a click on the column's title does, because the keyboard cannot reach the title. */
static void
sort_by (GtkColumnView *view, GVariant *path)
{
  const char *sorted_by;
  gboolean reverses = find_sorting (view, &sorted_by) > 0 &&
                      g_strcmp0 (sorted_by, g_variant_get_string (path, NULL)) == 0;

  gtk_column_view_sort_by_column (view, find_column (view, g_variant_get_string (path, NULL), 0),
                                  reverses ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

GActionGroup *
rv_columns_make_adjustable (GtkColumnView *view, GSettings *settings, const char *key, GMenu *menu)
{
  GListModel *columns = gtk_column_view_get_columns (view);
  GSimpleActionGroup *actions = g_simple_action_group_new ();
  g_autoptr (GSimpleAction) sort = g_simple_action_new ("sort-by", G_VARIANT_TYPE_STRING);
  g_autoptr (GMenu) orders = g_menu_new ();
  Saver *saver = g_new0 (Saver, 1);

  *saver = (Saver){ view, g_object_ref (settings), g_strdup (key) };
  g_object_set_data_full (G_OBJECT (view), "saver", saver, saver_free);

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);
      g_autoptr (GtkCustomSorter) sorter =
          gtk_custom_sorter_new (compare, g_strdup (get_path (column)), g_free);

      g_object_set (column, "sorter", sorter, "header-menu", menu, NULL);
      g_signal_connect_object (column, "notify", G_CALLBACK (save_soon), view, G_CONNECT_SWAPPED);
      rv_menu_append_text (orders, gtk_column_view_column_get_title (column), "columns.sort-by",
                           g_variant_new_string (get_path (column)));
      if (i > 0)
        offer_hiding (column, G_ACTION_MAP (actions), menu);
    }

  g_signal_connect_object (sort, "activate", G_CALLBACK (sort_by), view, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (sort));
  g_menu_prepend_submenu (menu, _ ("_Sort By"), G_MENU_MODEL (orders));

  load (saver, G_ACTION_GROUP (actions));
  g_signal_connect_object (columns, "items-changed", G_CALLBACK (save_soon), view,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (view), "changed", G_CALLBACK (save_soon),
                           view, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (view, "unmap", G_CALLBACK (save_now), saver);
  return G_ACTION_GROUP (actions);
}
