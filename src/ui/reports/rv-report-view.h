/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The view that shows the report for a period and a step. It needs a toast overlay around it, and
 * offers "win.import" while the project is empty. */
#define RV_TYPE_REPORT_VIEW (rv_report_view_get_type ())
G_DECLARE_FINAL_TYPE (RvReportView, rv_report_view, RV, REPORT_VIEW, AdwBin)

GtkWidget *rv_report_view_new (RvProjectTasks *tasks);

/* Writes the report that is shown as CSV. */
void rv_report_view_export (RvReportView *self, GFile *file);

G_END_DECLS
