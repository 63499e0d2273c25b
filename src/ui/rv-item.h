/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A JSON object in a list model. It is NULL while it is being read. */
#define RV_TYPE_ITEM (rv_item_get_type ())
G_DECLARE_FINAL_TYPE (RvItem, rv_item, RV, ITEM, GObject)

RvItem *rv_item_new (JsonObject *json);
JsonObject *rv_item_get_json (RvItem *self);
void rv_item_set_json (RvItem *self, JsonObject *json);

/* Makes @store hold @objects. An object with a known "id" keeps its item, so that a list keeps its
 * place and its selection. */
void rv_items_update (GListStore *store, JsonArray *objects);

/* Keeps a string or boolean property of @widget equal to what a dotted @path leads to in the item
 * of @list_item. */
void rv_item_bind (GtkListItem *list_item, const char *path, GtkWidget *widget,
                   const char *property);

/* Makes @list show the "name" and the "caption" of each item of @model. */
void rv_sidebar_set_up (GtkListView *list, GtkSelectionModel *model);

/* Lets through the items whose "words" have every word of what @entry holds. */
GtkFilter *rv_item_filter_new (GtkEditable *entry);

G_END_DECLS
