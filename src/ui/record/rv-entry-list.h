/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A scrolling column with a widget for each object of an array. An update keeps the widgets of
 * objects that are unchanged, and with them the scroll position, the focus and any selection.
 * Nothing is built while the list is out of sight. */
#define RV_TYPE_ENTRY_LIST (rv_entry_list_get_type ())
G_DECLARE_FINAL_TYPE (RvEntryList, rv_entry_list, RV, ENTRY_LIST, AdwBin)

typedef GtkWidget *(*RvEntryBuilder) (JsonObject *entry);

typedef enum
{
  RV_SCROLL_KEEP,
  RV_SCROLL_FOLLOW, /* stay at the end, if that is where the reader is */
  RV_SCROLL_START,
  RV_SCROLL_LAST_ENTRY,
  RV_SCROLL_END,
} RvScroll;

void rv_entry_list_set_entries (RvEntryList *self, JsonArray *entries, RvEntryBuilder build);

/* Takes effect once what was just changed has its size. */
void rv_entry_list_scroll (RvEntryList *self, RvScroll scroll);

G_END_DECLS
