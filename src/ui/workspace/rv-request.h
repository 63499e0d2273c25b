/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/workspace/rv-refresh.h"
#include "ui/workspace/rv-review-cache.h"

G_BEGIN_DECLS

typedef gboolean (*RvRequestFunc) (RvProject *project, RvReviewCache *reviews, gpointer task_data,
                                   GError **error);

/* A task of a workspace's editor or lookups, together with the refresh that the workspace does
 * after it. */
typedef struct
{
  GTask *task;
  RvRequestFunc func;
  RvReviewCache *reviews;
  RvRefresh *refresh; /* NULL if the task only reads */
} RvRequest;

/* Takes @refresh. */
RvRequest *rv_request_new (GTask *task, RvRequestFunc func, RvReviewCache *reviews,
                           RvRefresh *refresh);
void rv_request_free (gpointer data);

/* An RvWorkFunc on an RvRequest. */
gboolean rv_request_run (RvProject *project, gpointer data, GCancellable *cancellable,
                         GError **error);

/* Call it from the worker's callback. It passes @result on to the request's own task, and any error
 * to @error too. If the workspace @is_closed, that task is told that it was cancelled. */
void rv_request_finish (GAsyncResult *result, gboolean is_closed, GError **error);

G_END_DECLS
