/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decision.h"
#include "core/rv-transaction.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* A visit has one decision at most. Where it has none, this gives one with RV_DECISION_NONE. */
RvDecision *rv_decisions_get (RvProject *project, gint64 visit, GError **error);

/* Stores it for the present visit. That raises the revision of @transaction, so that other windows
 * show it. */
gboolean rv_decisions_put (RvProject *project, RvTransaction *transaction,
                           const RvDecision *decision, GError **error);

/* These leave the revision alone, so the caller saves the transaction in the same batch. The second
 * only affects a decision that is pending or returned. */
gboolean rv_decisions_remove (RvProject *project, gint64 visit, GError **error);
gboolean rv_decisions_void (RvProject *project, gint64 visit, GError **error);

/* The RvDecision of transaction @id, oldest first. An agent's is left out once a later decision at
 * the same step has replaced it. */
GPtrArray *rv_decisions_list (RvProject *project, gint64 id, GError **error);

G_END_DECLS
