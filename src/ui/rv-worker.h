/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Runs the interface's blocking work off the main thread. The caller makes a GTask with the work's
 * arguments as its data, and hands it to a worker. The task then returns a boolean, and any other
 * result is left in its data. The task and its source object are only ever released on the main
 * thread.
 *
 * A worker is one thread with its own database connection, and runs its tasks in the order
 * given. */
#define RV_TYPE_WORKER (rv_worker_get_type ())
G_DECLARE_FINAL_TYPE (RvWorker, rv_worker, RV, WORKER, GObject)

/* Runs on the thread, with the task's data and cancellable. It is not called if the project cannot
 * be opened. @project is NULL where no folder was given. */
typedef gboolean (*RvWorkFunc) (RvProject *project, gpointer data, GCancellable *cancellable,
                                GError **error);

/* @project_dir may be NULL. The project is opened by the first task that can do so. */
RvWorker *rv_worker_new (const char *project_dir, RvProjectMode mode);
void rv_worker_run (RvWorker *self, GTask *task, RvWorkFunc work);

/* Closes the connection on the thread, after the tasks given so far. Just before that, it calls
 * @clear, which may be NULL, with the task's data. */
void rv_worker_close (RvWorker *self, GTask *task, GDestroyNotify clear);

/* Runs long work on a thread and a connection of its own, so that it delays no other task.
 * @project_dir may be NULL. */
void rv_worker_run_alone (const char *project_dir, GTask *task, RvWorkFunc work);

G_END_DECLS
