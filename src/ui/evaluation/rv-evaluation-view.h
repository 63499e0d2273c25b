/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The view that starts the project's evaluations, and shows one of them or two side by side. */
#define RV_TYPE_EVALUATION_VIEW (rv_evaluation_view_get_type ())
G_DECLARE_FINAL_TYPE (RvEvaluationView, rv_evaluation_view, RV, EVALUATION_VIEW, AdwBin)

GtkWidget *rv_evaluation_view_new (RvProjectTasks *tasks);

/* Its buttons, for the bar above it. */
GtkWidget *rv_evaluation_view_get_tools (RvEvaluationView *self);

G_END_DECLS
