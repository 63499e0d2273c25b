/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* A thread that owns a connection to a project, and runs jobs on it in the order given. */
typedef struct _RvWorker RvWorker;

typedef void (*RvWorkFunc) (RvWorker *worker, gpointer job);

RvWorker *rv_worker_new (const char *project_dir);

/* It must have no job left. */
void rv_worker_free (RvWorker *self);

/* Calls @work on the thread, and then @done on the main context. */
void rv_worker_push (RvWorker *self, RvWorkFunc work, GSourceFunc done, gpointer job);

/* For jobs only. The worker owns the results, and keeps the last few reviews with their pages. */
RvProject *rv_worker_get_project (RvWorker *self, GError **error);
RvReview *rv_worker_get_review (RvWorker *self, gint64 id, GError **error);

/* As it was last left, for a job that reloads it anyway. */
RvReview *rv_worker_get_kept_review (RvWorker *self, gint64 id, GError **error);

void rv_worker_close_project (RvWorker *self);

G_END_DECLS
