/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-snapshot.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* What a workspace reads to bring the window up to date. */
typedef struct
{
  gint64 id;           /* of the transaction to read, or 0 */
  RvSnapshot *earlier; /* nullable: a snapshot whose original files can be reused */
  gint64 stamp;        /* from rv_project_get_stamp(), when the lists were last read */

  /* Each is NULL if it was not read. */
  GPtrArray *recent;
  GArray *counts;
  RvSnapshot *snapshot;
} RvRefresh;

RvRefresh *rv_refresh_new (gint64 id, RvSnapshot *earlier, gint64 stamp);
void rv_refresh_free (RvRefresh *self);

/* Each is an RvWorkFunc on an RvRefresh. The last does nothing unless another connection has
 * written since @stamp was taken. */
gboolean rv_refresh_read_snapshot (RvProject *project, gpointer data, GCancellable *cancellable,
                                   GError **error);
gboolean rv_refresh_read_all (RvProject *project, gpointer data, GCancellable *cancellable,
                              GError **error);
gboolean rv_refresh_read_if_changed (RvProject *project, gpointer data, GCancellable *cancellable,
                                     GError **error);

G_END_DECLS
