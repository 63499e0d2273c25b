/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-downloads.h"
#include "llm/rv-models.h"

G_BEGIN_DECLS

/* The steps of setting up a local model, each of which blocks, for the main thread. */
typedef enum
{
  RV_LOCAL_JOB_LIST_RUNNING,
  RV_LOCAL_JOB_MEASURE, /* fails too if no installed server could run the download */
  RV_LOCAL_JOB_SET_UP,  /* of the one among @download, @path and @model that is set */
} RvLocalJobKind;

/* A request, and below it the answer. */
typedef struct
{
  RvLocalJobKind kind;
  const RvDownload *download;
  char *path;
  RvModel *model; /* afterwards, as it is stored */

  /* These two are atomic, and can be read while it runs. */
  int kilobytes_done;
  int kilobytes;

  GPtrArray *running;
  goffset size;
  GError *error;
} RvLocalJob;

typedef void (*RvLocalJobDone) (const RvLocalJob *job, gpointer user_data);

/* Takes what @request holds. Once @cancellable is cancelled, @done is not called; until then or
 * until it has been, the job that is returned stays valid. */
const RvLocalJob *rv_local_job_run (RvLocalJob request, GCancellable *cancellable,
                                    RvLocalJobDone done, gpointer user_data);

G_END_DECLS
