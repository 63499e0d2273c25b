/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Edits that cannot go into a project's draft, since they leave a problem. They are kept beside it
 * until that is mended. */

/* @edited is what they made of the draft @base. */
gboolean rv_pending_edits_store (RvProject *project, const RvConfig *base, const RvConfig *edited,
                                 GError **error);
gboolean rv_pending_edits_clear (RvProject *project, GError **error);

/* Makes in the settings @edited the changes that lead from @base to @draft. */
void rv_pending_edits_follow_draft (JsonObject *edited, JsonObject *base, JsonObject *draft);

/* The settings of @draft with the edits, or NULL if none are held. A setting that has been changed
 * in the draft since keeps that value. */
JsonObject *rv_pending_edits_load (RvProject *project, const RvConfig *draft);

G_END_DECLS
