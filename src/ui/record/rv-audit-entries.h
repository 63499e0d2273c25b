/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decision.h"
#include "ui/record/rv-record-pieces.h"

G_BEGIN_DECLS

RvPieceStatus rv_audit_entries_get_status (const RvAuditAttempt *audit);

/* An audited decision as the entries of an RvEntryList: the latest verdict, the issues that the
 * agent was given, then each version of the decision. */
JsonArray *rv_audit_entries_list (const RvDecision *decision);
GtkWidget *rv_audit_entries_build (JsonObject *entry);

G_END_DECLS
