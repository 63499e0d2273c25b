/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Edits that cannot go into a project's draft yet, because they would make it invalid. They are
 * kept beside the draft until the problem is mended. */

/* @edited is the draft @base with the edits applied. */
gboolean rv_pending_edits_store (RvProject *project, const RvConfig *base, const RvConfig *edited,
                                 GError **error);
gboolean rv_pending_edits_clear (RvProject *project, GError **error);

/* Applies to the settings @edited the changes that lead from @base to @draft. */
void rv_pending_edits_follow_draft (JsonObject *edited, JsonObject *base, JsonObject *draft);

/* Returns the settings of @draft with the pending edits applied, or NULL if there are none. A
 * setting that has since been changed in the draft keeps the draft's value. */
JsonObject *rv_pending_edits_load (RvProject *project, const RvConfig *draft);

G_END_DECLS
