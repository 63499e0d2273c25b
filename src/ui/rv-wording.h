/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"

G_BEGIN_DECLS

/* How every screen names issues, authors, transactions and changes. */

/* Each kind has an icon of its own shape, so that none is told by colour alone. */
const char *rv_issue_kind_get_icon (RvIssueKind kind);
const char *rv_issue_kind_get_title (RvIssueKind kind);

/* A person's name, or "Agent Review (agent)". */
char *rv_describe_author (RvSource source, const char *author);

/* Of a transaction's summary: "Acme Ltd, R-1001" and "130.00 EUR". */
char *rv_summary_format_name (const RvSummary *summary);
char *rv_summary_format_amount (const RvSummary *summary);

/* With amounts and dates in the user's spelling. @member is "old", "new" or "sentence". */
char *rv_change_format (JsonObject *change, const char *member);

G_END_DECLS
