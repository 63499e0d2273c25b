/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/evaluation/rv-evaluation-request.h"

#include "evaluation/rv-cases.h"

RvEvaluationRequest *
rv_evaluation_request_new (gint64 id)
{
  RvEvaluationRequest *self = g_new0 (RvEvaluationRequest, 1);

  self->id = id;
  self->plan.seed = 1;
  return self;
}

void
rv_evaluation_request_free (RvEvaluationRequest *self)
{
  g_free (self->set_uri);
  g_free (self->model);
  g_free (self);
}

static gint64
prepare (const RvEvaluationRequest *self, RvProject *project, GCancellable *cancellable,
         GError **error)
{
  g_autofree char *set = self->set_uri != NULL ? g_filename_from_uri (self->set_uri, NULL, error)
                                               : rv_cases_keep_demo (project, error);
  RvEvaluationPlan plan = self->plan;

  if (set == NULL)
    return 0;

  plan.set = set;
  plan.model = self->model;
  return rv_evaluation_prepare (project, &plan, cancellable, error);
}

gboolean
rv_evaluation_request_run (RvProject *project, gpointer data, GCancellable *cancellable,
                           GError **error)
{
  const RvEvaluationRequest *self = data;
  gint64 id = self->id != 0 ? self->id : prepare (self, project, cancellable, error);

  return id != 0 && rv_evaluation_run (project, id, NULL, cancellable, error);
}
