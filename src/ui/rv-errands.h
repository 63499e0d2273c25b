/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"
#include "ui/rv-workspace.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Reads and writes a workspace's project for the screens beside the desk, in order, on a thread and
 * a connection of their own. */
#define RV_TYPE_ERRANDS (rv_errands_get_type ())
G_DECLARE_FINAL_TYPE (RvErrands, rv_errands, RV, ERRANDS, GObject)

/* Runs on the thread. It finds its arguments in @data, and adds its results. */
typedef gboolean (*RvErrandFunc) (RvProject *project, JsonObject *data, GError **error);

/* Runs on the main context, unless @owner has left its window. */
typedef void (*RvErrandDone) (gpointer owner, JsonObject *data, const GError *error);

RvErrands *rv_errands_new (RvWorkspace *workspace);
RvWorkspace *rv_errands_get_workspace (RvErrands *self);

/* These take @data, which may be NULL and must share nothing with other JSON. Without @done, an
 * error is shown in a toast. */
void rv_errands_read (RvErrands *self, gpointer owner, RvErrandFunc func, JsonObject *data,
                      RvErrandDone done);
void rv_errands_write (RvErrands *self, gpointer owner, RvErrandFunc func, JsonObject *data,
                       RvErrandDone done);

/* Calls @reload when @widget comes on screen, and while it is there, after anyone has written. */
void rv_errands_watch (RvErrands *self, GtkWidget *widget, void (*reload) (GtkWidget *widget));

G_END_DECLS
