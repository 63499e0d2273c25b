/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A JSON object as an item of a list model. The JSON is NULL while it is still being read. */
#define RV_TYPE_ITEM (rv_item_get_type ())
G_DECLARE_FINAL_TYPE (RvItem, rv_item, RV, ITEM, GObject)

RvItem *rv_item_new (JsonObject *json);
JsonObject *rv_item_get_json (RvItem *self);
void rv_item_set_json (RvItem *self, JsonObject *json);

/* Makes @store contain an item for each of @objects. An object whose "id" is in the store already
 * keeps its item, so that a list keeps its scroll position and its selection. */
void rv_items_update (GListStore *store, JsonArray *objects);

/* Binds a string or boolean @property of @widget to the JSON member at the dotted @path in the item
 * of @list_item. */
void rv_item_bind (GtkListItem *list_item, const char *path, GtkWidget *widget,
                   const char *property);

/* Makes @list show the "name" and the "caption" of each item of @model. */
void rv_sidebar_set_up (GtkListView *list, GtkSelectionModel *model);

/* A filter that matches the items whose "words" contain every word typed into @entry. */
GtkFilter *rv_item_filter_new (GtkEditable *entry);

G_END_DECLS
