/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"
#include "ui/window/rv-sections.h"

G_BEGIN_DECLS

/* Fills @sections with those of the Reports view: Reporting and Evaluation. */
void rv_report_sections_fill (RvSections *sections, RvProjectTasks *tasks);

G_END_DECLS
