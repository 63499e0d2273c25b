/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* A visit's decision, as docs/formats.md describes it. Its "standing" is "pending" while an agent's
 * is being checked, "returned" while the agent rewrites it, and in the end "counted" or "void". */

/* An empty object if there is none. */
JsonObject *rv_decisions_get (RvProject *project, gint64 visit, GError **error);
gboolean rv_decisions_put (RvProject *project, gint64 visit, JsonObject *decision, GError **error);
gboolean rv_decisions_remove (RvProject *project, gint64 visit, GError **error);
gboolean rv_decisions_void (RvProject *project, gint64 visit, GError **error);
JsonArray *rv_decisions_list (RvProject *project, gint64 id, GError **error);

gboolean rv_decision_stands_as (JsonObject *decision, const char *standing);

/* For a person to read. @audit is any object with a "verdict". */
const char *rv_verdict_get_title (JsonObject *audit);
const char *rv_review_status_get_title (const char *status);

G_END_DECLS
