/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-claims.h"

G_BEGIN_DECLS

/* An outside agent leaves no run, yet the checks of its decision must know what it tried. So its
 * calls are kept, in the form of a turn's actions, for as long as the visit lasts. */

/* RV_ERROR_REFUSED once the holder has made too many. Claiming again does not start anew. */
gboolean rv_outside_calls_check_room (RvProject *project, const RvClaim *claim, GError **error);
gboolean rv_outside_calls_add (RvProject *project, const RvClaim *claim, JsonObject *action,
                               GError **error);

/* As turns of one action each. Of other keys than the last to call, the refusals are left out: they
 * did nothing, and are not its fault. */
JsonArray *rv_outside_calls_read (RvProject *project, gint64 visit, GError **error);

G_END_DECLS
