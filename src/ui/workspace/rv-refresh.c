/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workspace/rv-refresh.h"

#include "store/rv-queue.h"

RvRefresh *
rv_refresh_new (gint64 id, RvSnapshot *earlier, gint64 stamp)
{
  RvRefresh *self = g_new0 (RvRefresh, 1);

  self->id = id;
  self->earlier = earlier != NULL ? rv_snapshot_ref (earlier) : NULL;
  self->stamp = stamp;
  return self;
}

void
rv_refresh_free (RvRefresh *self)
{
  g_clear_pointer (&self->earlier, rv_snapshot_unref);
  g_clear_pointer (&self->recent, g_ptr_array_unref);
  g_clear_pointer (&self->counts, g_array_unref);
  g_clear_pointer (&self->snapshot, rv_snapshot_unref);
  g_free (self);
}

gboolean
rv_refresh_read_snapshot (RvProject *project, gpointer data, GCancellable *cancellable,
                          GError **error)
{
  RvRefresh *self = data;

  if (self->id == 0)
    return TRUE;

  self->snapshot = rv_snapshot_read (project, self->id, self->earlier, error);
  return self->snapshot != NULL;
}

gboolean
rv_refresh_read_all (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  RvRefresh *self = data;

  self->stamp = rv_project_get_stamp (project);
  self->counts = rv_queue_read_counts (project, error);
  self->recent = self->counts != NULL ? rv_queue_list_recent (project, error) : NULL;
  return self->recent != NULL && rv_refresh_read_snapshot (project, self, cancellable, error);
}

gboolean
rv_refresh_read_if_changed (RvProject *project, gpointer data, GCancellable *cancellable,
                            GError **error)
{
  RvRefresh *self = data;

  return rv_project_get_stamp (project) == self->stamp ||
         rv_refresh_read_all (project, self, cancellable, error);
}
