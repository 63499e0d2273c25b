/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The entries that the language packs supply for one list. They are folded away, and shown a
 * language at a time, each with a check button. It is hidden if there are none.
 *
 * Signals:
 *   "changed" (): the user has switched an entry on or off */
#define RV_TYPE_BUILT_IN_LABELS (rv_built_in_labels_get_type ())
G_DECLARE_FINAL_TYPE (RvBuiltInLabels, rv_built_in_labels, RV, BUILT_IN_LABELS, AdwBin)

/* @key is that of the list in the packs, or NULL. The packs' entries that @entries lacks are off.
 */
void rv_built_in_labels_show (RvBuiltInLabels *self, const char *key, GStrv entries);

/* Whether the packs have @entry, be it on or off. */
gboolean rv_built_in_labels_contains (RvBuiltInLabels *self, const char *entry);

/* Appends the entries that are on. */
void rv_built_in_labels_write (RvBuiltInLabels *self, JsonArray *list);

G_END_DECLS
