/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-fixes.h"

G_BEGIN_DECLS

/* What is looked up on the pages of a workspace's transactions while the user reviews.
 *
 * Signals:
 *   "suggested" (GPtrArray *fixes): the answer to the latest rv_lookups_suggest()
 *   "found" (GArray *places): the answer to rv_lookups_find()
 *   "preloaded" (const RvSnapshot *snapshot): its originals are those that selecting it will give
 */
#define RV_TYPE_LOOKUPS (rv_lookups_get_type ())
G_DECLARE_FINAL_TYPE (RvLookups, rv_lookups, RV, LOOKUPS, GObject)

/* Asks for the fixes of @issue or, if that is NULL, of a value of the transaction that is shown. */
void rv_lookups_suggest (RvLookups *self, const char *issue, int document, const char *name);
void rv_lookups_cancel_suggestion (RvLookups *self);

/* On the pages of a document of the selected transaction. */
void rv_lookups_find (RvLookups *self, int document, const char *text);

/* Reads the transaction that is likely to be selected next. */
void rv_lookups_preload (RvLookups *self, gint64 id);

G_END_DECLS
