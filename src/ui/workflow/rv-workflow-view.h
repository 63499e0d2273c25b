/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-workspace.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The view in which a project's draft is edited and published: its steps, classes, rules and own
 * settings. */
#define RV_TYPE_WORKFLOW_VIEW (rv_workflow_view_get_type ())
G_DECLARE_FINAL_TYPE (RvWorkflowView, rv_workflow_view, RV, WORKFLOW_VIEW, AdwBin)

/* Call it once, before the view is shown. */
void rv_workflow_view_set_workspace (RvWorkflowView *self, RvWorkspace *workspace);

/* Opens the settings at a path such as "steps.agent" or "rules.duplicate"; "" is the project. */
void rv_workflow_view_show (RvWorkflowView *self, const char *path);

/* Whether edits could not be written, and closing would lose them. */
gboolean rv_workflow_view_has_unsaved (RvWorkflowView *self);

/* The id of the selected step if that is an Agent Review, or else NULL. */
const char *rv_workflow_view_get_step (RvWorkflowView *self);

G_END_DECLS
