/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"
#include "ui/preferences/rv-setting-values.h"
#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* A project's draft, for the main thread. An edit shows at once and is stored soon after, unless it
 * leaves a problem: then it is held beside the draft until that is mended, also after the window
 * has closed. Its values signal each change.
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

/* Whether edits exist only here, because writing them failed. */
gboolean rv_draft_store_has_failed (RvDraftStore *self);

/* Takes up what was changed elsewhere, and keeps the edits that are yet to be stored. */
void rv_draft_store_load (RvDraftStore *self);

/* To edit, change a copy of the settings and hand it back. */
JsonObject *rv_draft_store_copy (RvDraftStore *self);
void rv_draft_store_replace (RvDraftStore *self, JsonObject *settings);

void rv_draft_store_publish (RvDraftStore *self);
void rv_draft_store_discard (RvDraftStore *self);

G_END_DECLS
