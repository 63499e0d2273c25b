/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The view that shows the lessons of one Agent Review step at a time. It needs a toast overlay
 * around it, and uses the actions "win.show" and "win.ask". */
#define RV_TYPE_LESSONS_VIEW (rv_lessons_view_get_type ())
G_DECLARE_FINAL_TYPE (RvLessonsView, rv_lessons_view, RV, LESSONS_VIEW, AdwBin)

GtkWidget *rv_lessons_view_new (RvProjectTasks *tasks, GSettings *settings);

/* Its search entry and buttons, for a toolbar. */
GtkWidget *rv_lessons_view_get_tools (RvLessonsView *self);

/* A step is given by its id. The getter returns NULL until a step is shown. */
void rv_lessons_view_show_step (RvLessonsView *self, const char *step);
const char *rv_lessons_view_get_step (RvLessonsView *self);

/* Whether a lesson is being written, and closing would lose some of it. */
gboolean rv_lessons_view_has_unsaved (RvLessonsView *self);

G_END_DECLS
