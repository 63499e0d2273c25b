/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"
#include "ui/preferences/rv-setting-values.h"
#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* A project's draft, for the main thread. An edit shows at once and is stored soon after. Edits
 * that leave a problem cannot go into the draft: they are stored as pending edits until the problem
 * is mended, and so survive closing the window. The store's RvSettingValues signal each change.
 *
 * Signals: "message" (const char *text), "published" (), and "edited" () before each edit. */
#define RV_TYPE_DRAFT_STORE (rv_draft_store_get_type ())
G_DECLARE_FINAL_TYPE (RvDraftStore, rv_draft_store, RV, DRAFT_STORE, GObject)

RvDraftStore *rv_draft_store_new (RvWorkspace *workspace);
RvWorkspace *rv_draft_store_get_workspace (RvDraftStore *self);
RvSettingValues *rv_draft_store_get_values (RvDraftStore *self);

/* These are NULL until the first load has ended. The draft is from rv_draft_survey(). */
RvConfig *rv_draft_store_get_draft (RvDraftStore *self);
RvConfig *rv_draft_store_get_published (RvDraftStore *self);
JsonObject *rv_draft_store_get_problems (RvDraftStore *self);
gboolean rv_draft_store_has_pending_edits (RvDraftStore *self);

/* Whether some edits exist only in memory, because writing them failed. */
gboolean rv_draft_store_has_failed (RvDraftStore *self);

/* Loads what was changed elsewhere, and keeps the edits that are yet to be stored. */
void rv_draft_store_load (RvDraftStore *self);

/* To edit the draft, change a copy of its settings and pass that to rv_draft_store_replace(). */
JsonObject *rv_draft_store_copy (RvDraftStore *self);
void rv_draft_store_replace (RvDraftStore *self, JsonObject *settings);

void rv_draft_store_publish (RvDraftStore *self);
void rv_draft_store_discard (RvDraftStore *self);

G_END_DECLS
