/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"
#include "ui/rv-workspace.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Runs the database work of the screens other than the desk. The tasks read and write a workspace's
 * project in order, on their own thread and connection. */
#define RV_TYPE_PROJECT_TASKS (rv_project_tasks_get_type ())
G_DECLARE_FINAL_TYPE (RvProjectTasks, rv_project_tasks, RV, PROJECT_TASKS, GObject)

/* Runs on the thread. It finds its arguments in @data, and adds its results. */
typedef gboolean (*RvProjectTaskFunc) (RvProject *project, JsonObject *data, GError **error);

/* Runs on the main context, unless @owner has left its window. */
typedef void (*RvProjectTaskDone) (gpointer owner, JsonObject *data, const GError *error);

RvProjectTasks *rv_project_tasks_new (RvWorkspace *workspace);
RvWorkspace *rv_project_tasks_get_workspace (RvProjectTasks *self);

/* These take ownership of @data, which may be NULL and must share nothing with other JSON. If @done
 * is NULL, an error is shown in a toast. */
void rv_project_tasks_read (RvProjectTasks *self, gpointer owner, RvProjectTaskFunc func,
                            JsonObject *data, RvProjectTaskDone done);
void rv_project_tasks_write (RvProjectTasks *self, gpointer owner, RvProjectTaskFunc func,
                             JsonObject *data, RvProjectTaskDone done);

/* Calls @reload when @widget is mapped and, while it stays mapped, after each write to the project
 * by anyone. */
void rv_project_tasks_watch (RvProjectTasks *self, GtkWidget *widget,
                             void (*reload) (GtkWidget *widget));

G_END_DECLS
