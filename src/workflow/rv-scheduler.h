/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Runs a project's workflow in the background, for a program with a main loop. By itself it makes
 * the deliveries that are due and looks into the watched folder. Once woken, it also tries paused
 * transactions again, and follows changes to the published workflow, the models and the catalogs.
 *
 * Signals, on the main context:
 *   "changed" (gint64 id): the transaction moved, or its run has a new turn
 *   "writing" (gint64 id, const char *text, const char *reasoning): the model's unfinished turn
 *   "noticed" (gint64 id, const char *message): see RvWatcherNotice
 *   "failed" (const char *message): the project itself cannot be worked on */
#define RV_TYPE_SCHEDULER (rv_scheduler_get_type ())

G_DECLARE_FINAL_TYPE (RvScheduler, rv_scheduler, RV, SCHEDULER, GObject)

RvScheduler *rv_scheduler_new (const char *project_dir);

/* Call it at the start, and whenever there may be new work. */
void rv_scheduler_wake (RvScheduler *self);

gboolean rv_scheduler_is_busy (RvScheduler *self);

/* Cancels the work for good, without waiting. Runs go on where they were the next time. The
 * scheduler is finalized once its tasks have returned. */
void rv_scheduler_stop (RvScheduler *self);

G_END_DECLS
