/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evaluation/rv-evaluation.h"
#include "ui/rv-worker.h"

G_BEGIN_DECLS

/* An evaluation that the user has asked for. */
typedef struct
{
  gint64 id; /* of an evaluation to resume, or 0 for a new one as described below */

  char *set_uri;         /* NULL for the demo's documents */
  char *model;           /* nullable */
  RvEvaluationPlan plan; /* without the set and the model; its strings are static */
} RvEvaluationRequest;

RvEvaluationRequest *rv_evaluation_request_new (gint64 id);
void rv_evaluation_request_free (RvEvaluationRequest *self);

/* An RvWorkFunc on an RvEvaluationRequest. */
gboolean rv_evaluation_request_run (RvProject *project, gpointer data, GCancellable *cancellable,
                                    GError **error);

G_END_DECLS
