/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-page-reader.h"

G_BEGIN_DECLS

/* A file that is being read on a reader thread, so that several can be read at once. */
typedef struct _RvReadJob RvReadJob;

/* It copies what it needs of @request. */
RvReadJob *rv_read_job_start (const RvReadRequest *request, GCancellable *cancellable);

/* Waits for the result. The request's callbacks are called only during this call and in this
 * thread, first with what has happened so far. Call it at most once. */
RvReadResult *rv_read_job_finish (RvReadJob *self, GError **error);

/* Stops the reading if it has not ended, and does not wait. */
void rv_read_job_free (RvReadJob *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReadJob, rv_read_job_free)

G_END_DECLS
