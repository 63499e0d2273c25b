/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-arrival-notifier.h"

#include "ui/rv-wording.h"

#include <glib/gi18n.h>

struct _RvArrivalNotifier
{
  GtkWindow *window;
  RvQueueModel *queue;
  char *dir; /* of the project, which is also the notification's id */

  gint64 last_arrival; /* the newest arrival's visit id, or -1 until the queue is read */
  gboolean has_notified;
};

static void
withdraw_notification (RvArrivalNotifier *self)
{
  if (self->has_notified)
    g_application_withdraw_notification (g_application_get_default (), self->dir);
  self->has_notified = FALSE;
}

/* Some notification servers parse the body as markup, so text from a document goes only in the
 * title. */
static void
notify (RvArrivalNotifier *self, const RvQueueEntry *entry, guint n_waiting)
{
  GApplication *application = g_application_get_default ();
  g_autofree char *name = rv_summary_format_name (entry->summary);
  g_autofree char *title = g_strdup_printf (_ ("To review: %s"), name);
  g_autofree char *body =
      g_strdup_printf (ngettext ("%'u transaction is waiting for you.",
                                 "%'u transactions are waiting for you.", n_waiting),
                       n_waiting);
  g_autoptr (GNotification) notification = g_notification_new (title);

  if (g_application_get_dbus_connection (application) == NULL)
    return;

  g_notification_set_body (notification, body);
  g_notification_set_default_action_and_target (notification, "app.show", "(^ayx)", self->dir,
                                                entry->id);
  g_application_send_notification (application, self->dir, notification);
  self->has_notified = TRUE;
}

static void
on_updated (RvArrivalNotifier *self)
{
  const RvQueueQuery *query = rv_queue_model_get_answer (self->queue);
  gint64 arrival = query->last_arrival != NULL ? query->last_arrival->visit : 0;
  guint n_waiting = query->sizes[RV_QUEUE_TO_REVIEW];

  if (n_waiting == 0)
    withdraw_notification (self);
  else if (self->last_arrival >= 0 && arrival > self->last_arrival &&
           !gtk_window_is_active (self->window))
    notify (self, query->last_arrival, n_waiting);
  self->last_arrival = MAX (self->last_arrival, arrival);
}

static void
on_active_changed (RvArrivalNotifier *self)
{
  if (gtk_window_is_active (self->window))
    withdraw_notification (self);
}

RvArrivalNotifier *
rv_arrival_notifier_new (GtkWindow *window, RvQueueModel *queue, const char *project_dir)
{
  RvArrivalNotifier *self = g_new0 (RvArrivalNotifier, 1);

  self->window = window;
  self->queue = queue;
  self->dir = g_strdup (project_dir);
  self->last_arrival = -1;
  g_signal_connect_swapped (queue, "updated", G_CALLBACK (on_updated), self);
  g_signal_connect_swapped (window, "notify::is-active", G_CALLBACK (on_active_changed), self);
  return self;
}

void
rv_arrival_notifier_free (RvArrivalNotifier *self)
{
  withdraw_notification (self);
  g_signal_handlers_disconnect_by_data (self->queue, self);
  g_signal_handlers_disconnect_by_data (self->window, self);
  g_free (self->dir);
  g_free (self);
}
