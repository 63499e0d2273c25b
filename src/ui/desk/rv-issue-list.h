/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-snapshot.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Shows why a transaction is where it is: its state, its open issues, and the rules that could not
 * be checked. The current issue is expanded to show the ways of settling it. */
#define RV_TYPE_ISSUE_LIST (rv_issue_list_get_type ())
G_DECLARE_FINAL_TYPE (RvIssueList, rv_issue_list, RV, ISSUE_LIST, AdwBin)

/* If the current issue is gone, the one that took its place becomes current. */
void rv_issue_list_show (RvIssueList *self, RvSnapshot *snapshot);

/* NULL only if there is no issue. */
const RvIssue *rv_issue_list_get_current (RvIssueList *self);
const RvIssue *rv_issue_list_get_neighbor (RvIssueList *self, int offset);
void rv_issue_list_set_current (RvIssueList *self, const RvIssue *issue);
void rv_issue_list_focus_current (RvIssueList *self);

/* These offer ways to settle the current issue. @fixes and @title may be NULL. */
void rv_issue_list_offer_fixes (RvIssueList *self, GPtrArray *fixes);
void rv_issue_list_offer_confirm (RvIssueList *self, const char *title);

G_END_DECLS
