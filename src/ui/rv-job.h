/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-fixes.h"
#include "ui/rv-snapshot.h"
#include "ui/rv-worker.h"

G_BEGIN_DECLS

typedef enum
{
  RV_JOB_OPEN,
  RV_JOB_CLOSE,
  RV_JOB_LOOK, /* reads only if another connection has written */
  RV_JOB_SELECT,
  RV_JOB_SUGGEST,
  RV_JOB_FIND,
  RV_JOB_PRELOAD,
  RV_JOB_RELEASE, /* moves @held on, which is not what the user is editing */

  /* These write. */
  RV_JOB_CHANGE,
  RV_JOB_COMMENT,
  RV_JOB_DECIDE,
  RV_JOB_TAKE_BACK,
  RV_JOB_RERUN,
  RV_JOB_TAKE_OVER,
} RvJobKind;

/* A request of a workspace, and below it the answer. */
typedef struct
{
  gpointer workspace;
  RvJobKind kind;
  gint64 id;
  gint64 held;
  RvChange change;
  char *text;
  char *title;
  gboolean is_demo;
  int suggestion;
  const int *latest_suggestion; /* atomic; a request that it has passed is dropped */
  RvSnapshot *earlier;
  gint64 stamp;

  GError *error;
  GPtrArray *rows;
  GArray *counts;
  RvSnapshot *snapshot;
  GPtrArray *fixes;
  GArray *matches;
  JsonObject *logged; /* the change */
} RvJob;

void rv_job_free (RvJob *job);

/* An RvWorkFunc. */
void rv_job_run (RvWorker *worker, gpointer data);

G_END_DECLS
