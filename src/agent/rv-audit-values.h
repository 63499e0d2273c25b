/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-agent-work.h"
#include "agent/rv-audit-form.h"

G_BEGIN_DECLS

/* Questions on what the pages give for the values of an agent's work. They are added to @forms, an
 * array of RvAuditForm. A value that no page shows, such as a catalog's, gets none. */

/* For each value that the agent set, confirmed or cleared, and each row that it added or deleted.
 */
void rv_audit_values_ask_changes (const RvAgentWork *work, gboolean with_pictures,
                                  GPtrArray *forms);

/* The same, and for the fields of the issues that it was given. Without any, for the fields that
 * name each document. */
void rv_audit_values_ask_all (const RvAgentWork *work, gboolean with_pictures, GPtrArray *forms);

G_END_DECLS
