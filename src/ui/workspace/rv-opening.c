/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workspace/rv-opening.h"

#include "exchange/rv-demo.h"
#include "store/rv-trial.h"

RvOpening *
rv_opening_new (gboolean is_demo, RvRefresh *refresh)
{
  return g_memdup2 (&(RvOpening){ is_demo, refresh }, sizeof (RvOpening));
}

void
rv_opening_free (gpointer data)
{
  RvOpening *self = data;

  rv_refresh_free (self->refresh);
  g_free (self->demo_model);
  g_free (self->trial);
  g_free (self);
}

gboolean
rv_opening_run (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  RvOpening *self = data;

  if (self->is_demo && !rv_demo_prepare (project, &self->demo_model, error))
    return FALSE;

  self->trial = rv_trial_get_name (project);
  return rv_refresh_read_all (project, self->refresh, cancellable, error);
}
