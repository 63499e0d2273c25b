/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/queue/rv-queue-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Sends a notification when a transaction comes to be reviewed while the window is not active. */
typedef struct _RvArrivalNotifier RvArrivalNotifier;

/* @window and @queue must outlive the notifier. */
RvArrivalNotifier *rv_arrival_notifier_new (GtkWindow *window, RvQueueModel *queue,
                                            const char *project_dir);

/* Freeing the notifier also withdraws its notification. */
void rv_arrival_notifier_free (RvArrivalNotifier *self);

G_END_DECLS
