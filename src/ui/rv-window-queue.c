/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/rv-compat.h"
#include "ui/rv-transfer.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

#define MAX_REFUSALS_SHOWN 100

static const RvQueueQuery *
get_query (RvWindow *self)
{
  return rv_queue_model_get_answer (self->listing);
}

/* The checked transactions, or else the one that is open. */
static GArray *
list_targets (RvWindow *self)
{
  GArray *ids = rv_queue_view_list_checked (self->queue);

  if (ids != NULL)
    return ids;
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (gint64)), &self->shown,
                              self->shown != 0);
}

static char *
describe_outcome (RvBulkKind kind, guint n)
{
  switch (kind)
    {
    case RV_BULK_DECIDE:
      return g_strdup_printf (
          ngettext ("%'u transaction was decided.", "%'u transactions were decided.", n), n);
    case RV_BULK_RERUN:
      return g_strdup_printf (
          ngettext ("%'u transaction runs again.", "%'u transactions run again.", n), n);
    case RV_BULK_HOLD:
      return g_strdup_printf (
          ngettext ("%'u transaction was put on hold.", "%'u transactions were put on hold.", n),
          n);
    case RV_BULK_DELETE:
      return g_strdup_printf (
          ngettext ("%'u transaction was deleted.", "%'u transactions were deleted.", n), n);
    default:
      return g_strdup_printf (
          ngettext ("%'u transaction was released.", "%'u transactions were released.", n), n);
    }
}

static void
report_refusals (RvWindow *self, GPtrArray *refused, const char *outcome)
{
  guint n = refused->len;
  g_autofree char *heading = g_strdup_printf (
      ngettext ("%'u Transaction Was Refused", "%'u Transactions Were Refused", n), n);
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3);

  for (guint i = 0; i < MIN (n, MAX_REFUSALS_SHOWN); i++)
    {
      const RvBulkRefusal *refusal = refused->pdata[i];
      g_autofree char *name =
          refusal->entry != NULL ? rv_summary_format_name (refusal->entry->summary) : NULL;
      GtkWidget *label = rv_wrapping_label_new (name, "heading");

      gtk_widget_set_margin_top (label, i > 0 ? 9 : 0);
      gtk_box_append (GTK_BOX (list), label);
      gtk_box_append (GTK_BOX (list), rv_wrapping_label_new (refusal->message, NULL));
    }

  rv_compat_alert_with_details (
      GTK_WIDGET (self), heading, outcome,
      n <= 2 ? list
             : g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                             "min-content-height", 240, "child", list, NULL));
}

static void
on_applied (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  RvBulkKind kind;
  guint n_done;
  g_autoptr (GPtrArray) refused = rv_transfer_apply_finish (result, &kind, &n_done, &error);
  g_autofree char *outcome = describe_outcome (kind, n_done);
  RvWindow *self = user_data;

  g_application_release (g_application_get_default ());
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (refused == NULL)
    rv_window_toast (self, error->message);
  else if (refused->len > 0)
    report_refusals (self, refused, outcome);
  else
    rv_window_toast (self, outcome);

  /* The queue stays on the group that the user was working through. */
  if (self->shown_is_target && kind != RV_BULK_RELEASE)
    {
      gint64 next = rv_queue_view_pass_on (self->queue);

      if (self->target_group == RV_QUEUE_TO_REVIEW && next != 0 && refused != NULL &&
          n_done + refused->len == 1)
        rv_window_select (self, n_done > 0 ? next : self->shown);
      else
        rv_queue_view_choose_group (self->queue, self->target_group);
    }
  rv_workspace_wake (self->workspace);
}

static void
apply_to (RvWindow *self, GArray *ids, RvBulkKind kind, const char *argument)
{
  self->target_group = get_query (self)->group;
  self->shown_is_target = FALSE;
  for (guint i = 0; i < ids->len; i++)
    self->shown_is_target |= g_array_index (ids, gint64, i) == self->shown;

  rv_desk_commit (self->desk);
  rv_queue_view_stop_checking (self->queue);
  g_application_hold (g_application_get_default ());
  rv_transfer_apply_async (rv_workspace_get_dir (self->workspace), ids, kind, argument,
                           self->cancellable, on_applied, self);
}

static void
apply (RvWindow *self, RvBulkKind kind, const char *argument)
{
  g_autoptr (GArray) ids = list_targets (self);

  apply_to (self, ids, kind, argument);
}

static void
on_decision_confirmed (GtkWidget *widget, const char *action)
{
  apply (RV_WINDOW (widget), RV_BULK_DECIDE, action);
}

static void
decide_checked (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GArray) ids = list_targets (RV_WINDOW (widget));
  const char *action = g_variant_get_string (parameter, NULL);
  guint n = ids->len;
  g_autofree char *heading = NULL;
  const char *verb;

  if (g_str_equal (action, "accept"))
    {
      heading =
          g_strdup_printf (ngettext ("Accept %'u Transaction?", "Accept %'u Transactions?", n), n);
      verb = _ ("_Accept");
    }
  else if (g_str_equal (action, "reject"))
    {
      heading =
          g_strdup_printf (ngettext ("Reject %'u Transaction?", "Reject %'u Transactions?", n), n);
      verb = _ ("_Reject");
    }
  else
    {
      heading = g_strdup_printf (
          ngettext ("Send %'u Transaction On?", "Send %'u Transactions On?", n), n);
      verb = _ ("_Send");
    }

  rv_compat_confirm (widget, heading,
                     _ ("Each is checked as if you had opened it. This cannot be undone."), verb,
                     action, on_decision_confirmed);
}

static void
on_rerun_confirmed (GtkWidget *widget, const char *step)
{
  apply (RV_WINDOW (widget), RV_BULK_RERUN, step);
}

static void
rerun_checked (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GArray) ids = list_targets (RV_WINDOW (widget));
  g_autofree char *heading = g_strdup_printf (
      ngettext ("Run %'u Transaction Again?", "Run %'u Transactions Again?", ids->len), ids->len);

  rv_compat_confirm (widget, heading,
                     _ ("The corrections, findings and decisions from that step on are removed."),
                     _ ("_Run Again"), g_variant_get_string (parameter, NULL), on_rerun_confirmed);
}

static void
on_note_entered (GtkWidget *widget, const char *note, const char *subject)
{
  apply (RV_WINDOW (widget), RV_BULK_HOLD, note);
}

static void
hold (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GArray) ids = list_targets (RV_WINDOW (widget));

  if (ids->len > 0)
    rv_compat_ask_text (widget, _ ("Put on Hold"),
                        _ ("What is on hold is set apart until it is released or decided."),
                        _ ("What it is waiting for"), _ ("_Hold"), NULL, on_note_entered);
}

static void
release (GtkWidget *widget, const char *name, GVariant *parameter)
{
  apply (RV_WINDOW (widget), RV_BULK_RELEASE, NULL);
}

static void
on_deletion_confirmed (GtkWidget *widget, const char *subject)
{
  RvWindow *self = RV_WINDOW (widget);
  g_autoptr (GArray) asked = g_steal_pointer (&self->doomed);

  apply_to (self, asked, RV_BULK_DELETE, NULL);
}

/* It is meant to leave nothing behind, so there is no Undo. The queue may move on while the
 * question is open, which must not change what is deleted. */
static void
delete_targets (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);
  g_autoptr (GArray) ids = list_targets (self);
  g_autofree char *heading = g_strdup_printf (
      ngettext ("Delete %'u Transaction?", "Delete %'u Transactions?", ids->len), ids->len);

  if (ids->len == 0)
    return;

  g_clear_pointer (&self->doomed, g_array_unref);
  self->doomed = g_array_ref (ids);
  rv_compat_confirm (widget, heading,
                     _ ("The documents, values and record are deleted for good. They no longer "
                        "count in reports, and a later duplicate is not noticed."),
                     _ ("_Delete"), NULL, on_deletion_confirmed);
}

static void
withdraw_notification (RvWindow *self)
{
  if (self->has_notified)
    g_application_withdraw_notification (g_application_get_default (),
                                         rv_workspace_get_dir (self->workspace));
  self->has_notified = FALSE;
}

/* Some servers take a body for markup, so a document's text goes in the title alone. */
static void
notify (RvWindow *self, const RvQueueEntry *entry, guint n_waiting)
{
  GApplication *application = g_application_get_default ();
  const char *dir = rv_workspace_get_dir (self->workspace);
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
  g_notification_set_default_action_and_target (notification, "app.show", "(^ayx)", dir, entry->id);
  g_application_send_notification (application, dir, notification);
  self->has_notified = TRUE;
}

static void
on_updated (RvWindow *self)
{
  const RvQueueQuery *query = get_query (self);
  gint64 arrival = query->last_arrival != NULL ? query->last_arrival->visit : 0;
  guint n_waiting = query->sizes[RV_QUEUE_TO_REVIEW];

  if (n_waiting == 0)
    withdraw_notification (self);
  else if (self->last_arrival >= 0 && arrival > self->last_arrival &&
           !gtk_window_is_active (GTK_WINDOW (self)))
    notify (self, query->last_arrival, n_waiting);
  self->last_arrival = MAX (self->last_arrival, arrival);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.delete", query->sizes[query->group] > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.hold", query->group == RV_QUEUE_TO_REVIEW);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.release",
                                 query->group == RV_QUEUE_ON_HOLD &&
                                     query->sizes[query->group] > 0);
}

static void
on_active_changed (RvWindow *self)
{
  if (self->listing != NULL && gtk_window_is_active (GTK_WINDOW (self)))
    withdraw_notification (self);
}

void
rv_window_open_queue (RvWindow *self)
{
  self->last_arrival = -1;
  self->listing = rv_queue_model_new (self->workspace);
  rv_queue_view_set_listing (self->queue, self->listing);
  g_signal_connect_swapped (self->listing, "updated", G_CALLBACK (on_updated), self);
  g_signal_connect_swapped (self->listing, "failed", G_CALLBACK (rv_window_toast), self);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
}

void
rv_window_close_queue (RvWindow *self)
{
  withdraw_notification (self);
  g_signal_handlers_disconnect_by_data (self->listing, self);
  rv_queue_model_close (self->listing);
  g_clear_object (&self->listing);
  g_clear_pointer (&self->doomed, g_array_unref);
}

void
rv_window_install_queue_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.decide-checked", "s", decide_checked);
  gtk_widget_class_install_action (widget_class, "win.rerun-checked", "s", rerun_checked);
  gtk_widget_class_install_action (widget_class, "win.delete", NULL, delete_targets);
  gtk_widget_class_install_action (widget_class, "win.hold", NULL, hold);
  gtk_widget_class_install_action (widget_class, "win.release", NULL, release);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_h, GDK_CONTROL_MASK, "win.hold", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_h, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.release", NULL);
}
