/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/queue/rv-sheaf.h"
#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* A list model with a blank item for each transaction of a group. Rows are read on a thread, a page
 * at a time and only when they are looked at, and again whenever the project has changed.
 *
 * Signals:
 *   "updated" (): there is a new sheaf, which answers the present question
 *   "failed" (const char *message) */
#define RV_TYPE_LISTING (rv_listing_get_type ())
G_DECLARE_FINAL_TYPE (RvListing, rv_listing, RV, LISTING, GObject)

RvListing *rv_listing_new (RvWorkspace *workspace);
void rv_listing_close (RvListing *self);

/* The latest answer. Its config is NULL until there is one. */
const RvSheaf *rv_listing_get_sheaf (RvListing *self);

/* The question, for the caller to change at once. An answer to the earlier one is dropped. */
RvSheaf *rv_listing_ask (RvListing *self);

/* NULL until the next "updated", if it has yet to be read. */
JsonObject *rv_listing_get_row (RvListing *self, guint position);

G_END_DECLS
