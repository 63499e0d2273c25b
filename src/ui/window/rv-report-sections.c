/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-report-sections.h"

#include "ui/evaluation/rv-evaluation-view.h"
#include "ui/reports/rv-report-view.h"

#include <glib/gi18n.h>

void
rv_report_sections_fill (RvSections *sections, RvProjectTasks *tasks)
{
  /* A long report must not delay the other screens, so it gets an RvProjectTasks of its own. */
  g_autoptr (RvProjectTasks) report_tasks =
      rv_project_tasks_new (rv_project_tasks_get_workspace (tasks));
  GtkWidget *evaluation = rv_evaluation_view_new (tasks);

  rv_sections_add (sections, "reporting", _ ("Reporting"), rv_report_view_new (report_tasks),
                   adw_bin_new ());
  rv_sections_add (sections, "evaluation", _ ("Evaluation"), evaluation,
                   rv_evaluation_view_get_tools (RV_EVALUATION_VIEW (evaluation)));
}
