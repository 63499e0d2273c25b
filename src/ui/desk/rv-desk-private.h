/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/desk/rv-decision-bar.h"
#include "ui/desk/rv-desk.h"
#include "ui/desk/rv-find-bar.h"
#include "ui/desk/rv-form.h"
#include "ui/desk/rv-issue-list.h"
#include "ui/desk/rv-table-view.h"
#include "ui/desk/rv-value-entry.h"

G_BEGIN_DECLS

/* What the source files of RvDesk share. */

/* Where the keyboard goes once the changes under way are saved. */
typedef enum
{
  RV_NEXT_FOCUS_STAY,
  RV_NEXT_FOCUS_CURRENT_ISSUE,
  RV_NEXT_FOCUS_NEXT_ISSUE, /* stays if another issue has just replaced the current one */
  RV_NEXT_FOCUS_VALUE,      /* the one named by @then_name */
} RvNextFocus;

struct _RvDesk
{
  AdwBin parent_instance;

  GtkDropDown *documents;
  GtkWidget *file_label;
  GtkMenuButton *class_button;
  RvFindBar *find_bar;
  RvPageView *pages;
  GtkWidget *duplicate_button;
  GtkWidget *duplicate;
  GtkLabel *duplicate_label;
  RvPageView *duplicate_pages;
  RvIssueList *issues;
  RvForm *form;
  GtkWidget *tables;
  RvDecisionBar *decisions;
  GtkWidget *candidates; /* a popover */
  GtkWidget *candidate_box;
  GtkWidget *no_candidates;

  RvWorkspace *workspace;
  RvSnapshot *snapshot;
  RvDocument *document; /* the one shown */
  GArray *slots;        /* the document's values, in the order of the marks on the pages */
  RvValueEntry *entry;  /* weak: the value that has the focus */
  GPtrArray *fixes;     /* those on offer; NULL once they may be out of date */

  RvNextFocus then;
  char *then_name;
  int then_document;   /* the document of @then_name, or 0 for the one shown */
  gboolean lights_fix; /* whether the first fix may be lit when the fixes arrive */
  gboolean low;
  gboolean updating;
};

void rv_desk_install_actions (GtkWidgetClass *widget_class);
void rv_desk_add_keys (RvDesk *self);
void rv_desk_enable_actions (RvDesk *self);

void rv_desk_connect_pages (RvDesk *self);
void rv_desk_show_pages (RvDesk *self);
void rv_desk_arrange_duplicate (RvDesk *self);
void rv_desk_light_duplicate (RvDesk *self, const RvSlot *slot);
void rv_desk_mark_places (RvDesk *self);

/* Applies @change, and then moves the focus as @then says. @name is the value to go to. With
 * RV_NEXT_FOCUS_CURRENT_ISSUE it is used only if no issue is left. */
void rv_desk_apply (RvDesk *self, const RvChange *change, RvNextFocus then, const char *name);

void rv_desk_go_to_slot (RvDesk *self, const RvSlot *slot, gboolean focus);
void rv_desk_go_to_issue (RvDesk *self, const RvIssue *issue, gboolean focus);
void rv_desk_request_fixes (RvDesk *self);
RvTableView *rv_desk_find_table (RvDesk *self, const RvTable *table);

/* Whether the value with the focus is one that the current issue names, and may be confirmed. */
gboolean rv_desk_is_on_issue (RvDesk *self);
gboolean rv_desk_find_confirmable (RvDesk *self, RvSlot *slot);

G_END_DECLS
