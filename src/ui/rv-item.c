/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-item.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "ui/rv-widgets.h"

struct _RvItem
{
  GObject parent_instance;

  JsonObject *json;
};

static GParamSpec *json_property;

G_DEFINE_FINAL_TYPE (RvItem, rv_item, G_TYPE_OBJECT)

static void
rv_item_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boxed (value, RV_ITEM (object)->json);
}

static void
rv_item_finalize (GObject *object)
{
  g_clear_pointer (&RV_ITEM (object)->json, json_object_unref);

  G_OBJECT_CLASS (rv_item_parent_class)->finalize (object);
}

static void
rv_item_class_init (RvItemClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = rv_item_get_property;
  G_OBJECT_CLASS (klass)->finalize = rv_item_finalize;

  json_property = g_param_spec_boxed ("json", NULL, NULL, JSON_TYPE_OBJECT,
                                      G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, json_property);
}

static void
rv_item_init (RvItem *self)
{
}

RvItem *
rv_item_new (JsonObject *json)
{
  RvItem *self = g_object_new (RV_TYPE_ITEM, NULL);

  self->json = json != NULL ? json_object_ref (json) : NULL;
  return self;
}

JsonObject *
rv_item_get_json (RvItem *self)
{
  return self != NULL ? self->json : NULL;
}

void
rv_item_set_json (RvItem *self, JsonObject *json)
{
  g_return_if_fail (RV_IS_ITEM (self));

  json_object_ref (json);
  g_clear_pointer (&self->json, json_object_unref);
  self->json = json;
  g_object_notify_by_pspec (G_OBJECT (self), json_property);
}

static char *
get_id (JsonObject *object)
{
  return rv_json_print (rv_json_member (object, "id"), FALSE);
}

void
rv_items_update (GListStore *store, JsonArray *objects)
{
  guint n_known = g_list_model_get_n_items (G_LIST_MODEL (store));
  g_autoptr (GHashTable) known =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < n_known; i++)
    {
      RvItem *item = g_list_model_get_item (G_LIST_MODEL (store), i);

      g_hash_table_insert (known, get_id (item->json), item);
    }

  for (guint i = 0; i < rv_json_length (objects); i++)
    {
      JsonObject *object = rv_json_object_at (objects, i);
      g_autofree char *id = get_id (object);
      RvItem *item = g_hash_table_lookup (known, id);

      if (item != NULL)
        rv_item_set_json (item, object);
      g_ptr_array_add (items, item != NULL ? g_object_ref (item) : rv_item_new (object));
    }
  g_list_store_splice (store, 0, n_known, items->pdata, items->len);
}

static char *
read_text (GObject *list_item, JsonObject *json, const char *path)
{
  JsonNode *node = json != NULL ? rv_json_lookup (json, path) : NULL;

  return node != NULL ? rv_json_node_text (node) : NULL;
}

static gboolean
read_flag (GObject *list_item, JsonObject *json, const char *path)
{
  return rv_json_boolean (json, path, FALSE);
}

static void
free_path (gpointer path, GClosure *closure)
{
  g_free (path);
}

void
rv_item_bind (GtkListItem *list_item, const char *path, GtkWidget *widget, const char *property)
{
  GType type = g_object_class_find_property (G_OBJECT_GET_CLASS (widget), property)->value_type;
  GtkExpression *json = gtk_property_expression_new (
      RV_TYPE_ITEM, gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item"), "json");
  GCallback read = type == G_TYPE_BOOLEAN ? G_CALLBACK (read_flag) : G_CALLBACK (read_text);

  gtk_expression_bind (
      gtk_cclosure_expression_new (type, NULL, 1, &json, read, g_strdup (path), free_path), widget,
      property, list_item);
}

static void
set_up_sidebar_row (GtkListItemFactory *factory, GtkListItem *row)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                 "margin-top", 6, "margin-bottom", 6, NULL);
  GtkWidget *name = rv_ellipsizing_label_new (NULL, NULL);
  GtkWidget *caption = rv_ellipsizing_label_new (NULL, "caption dim-label");

  rv_item_bind (row, "name", name, "label");
  rv_item_bind (row, "caption", caption, "label");
  gtk_box_append (GTK_BOX (box), name);
  gtk_box_append (GTK_BOX (box), caption);
  gtk_list_item_set_child (row, box);
}

void
rv_sidebar_set_up (GtkListView *list, GtkSelectionModel *model)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_sidebar_row), NULL);
  g_object_set (list, "factory", factory, "model", model, NULL);
}

static gboolean
has_words (gpointer item, gpointer query)
{
  g_autofree char *text =
      rv_text_fold (rv_json_string (RV_ITEM (item)->json, "words"), RV_FOLD_ACCENTS);

  for (char **word = query; *word != NULL; word++)
    if (strstr (text, *word) == NULL)
      return FALSE;
  return TRUE;
}

static void
on_query_changed (GtkEditable *entry, GtkCustomFilter *filter)
{
  GStrv words = g_strsplit (gtk_editable_get_text (entry), " ", -1);

  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *typed = *word;

      *word = rv_text_fold (typed, RV_FOLD_ACCENTS);
    }
  gtk_custom_filter_set_filter_func (filter, has_words, words, (GDestroyNotify) g_strfreev);
}

GtkFilter *
rv_item_filter_new (GtkEditable *entry)
{
  GtkCustomFilter *filter = gtk_custom_filter_new (NULL, NULL, NULL);

  g_signal_connect_object (entry, "changed", G_CALLBACK (on_query_changed), filter, 0);
  return GTK_FILTER (filter);
}
