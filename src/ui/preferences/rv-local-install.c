/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-local-install.h"

#include "agent/rv-exam.h"
#include "llm/rv-hub.h"
#include "llm/rv-local.h"

void
rv_local_install_free (RvLocalInstall *self)
{
  g_free (self->path);
  rv_model_free (self->model);
  g_free (self);
}

static void
on_progress (goffset done, goffset total, gpointer data)
{
  RvLocalInstall *self = data;

  g_atomic_int_set (&self->kilobytes, (int) MIN (total / 1000, G_MAXINT));
  g_atomic_int_set (&self->kilobytes_done, (int) MIN (done / 1000, G_MAXINT));
}

gboolean
rv_local_install_run (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  RvLocalInstall *self = data;
  g_autoptr (RvModel) stored = NULL;

  if (self->download != NULL)
    self->path = rv_hub_fetch (self->download, on_progress, self, cancellable, error);
  on_progress (0, 0, self);

  if (self->path != NULL)
    self->model = rv_local_open_file (self->path, error);
  if (self->model != NULL)
    stored = rv_exam_set_up_local (self->model, NULL, NULL, cancellable, error);
  return stored != NULL;
}
