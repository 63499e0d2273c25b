/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-bulk-actions.h"

#include "ui/rv-compat.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"
#include "ui/rv-worker.h"
#include "ui/window/rv-review-view.h"
#include "workflow/rv-bulk.h"

#include <glib/gi18n.h>

#define MAX_REFUSALS_SHOWN 100

typedef struct
{
  GArray *ids;
  RvBulkKind kind;
  char *argument;
  RvQueueGroup group; /* the group that the queue showed */
  gboolean includes_shown;

  GPtrArray *refused;
} Bulk;

static const RvQueueQuery *
get_query (RvWindow *window)
{
  return rv_queue_model_get_answer (
      rv_review_view_get_queue_model (rv_window_get_review_view (window)));
}

/* The checked transactions, or else the one that is shown. */
static GArray *
list_targets (RvWindow *window)
{
  RvReviewView *review = rv_window_get_review_view (window);
  GArray *ids = rv_queue_view_list_checked (rv_review_view_get_queue (review));
  gint64 shown = rv_review_view_get_shown (review);

  if (ids != NULL)
    return ids;
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (gint64)), &shown, shown != 0);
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
report_refusals (RvWindow *window, GPtrArray *refused, const char *outcome)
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
      GTK_WIDGET (window), heading, outcome,
      n <= 2 ? list
             : g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                             "min-content-height", 240, "child", list, NULL));
}

static void
bulk_free (gpointer data)
{
  Bulk *bulk = data;

  g_array_unref (bulk->ids);
  g_free (bulk->argument);
  g_clear_pointer (&bulk->refused, g_ptr_array_unref);
  g_free (bulk);
}

static gboolean
apply_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  Bulk *bulk = data;

  bulk->refused = rv_bulk_apply (project, bulk->ids, bulk->kind, bulk->argument, cancellable);
  return TRUE;
}

/* The queue stays on the group that the user was working through. */
static void
move_on (RvReviewView *review, const Bulk *bulk)
{
  RvQueueView *queue = rv_review_view_get_queue (review);
  gint64 next = rv_queue_view_pass_on (queue);

  if (bulk->group == RV_QUEUE_TO_REVIEW && next != 0 && bulk->refused != NULL &&
      bulk->ids->len == 1)
    rv_review_view_select (review,
                           bulk->refused->len == 0 ? next : rv_review_view_get_shown (review));
  else
    rv_queue_view_choose_group (queue, bulk->group);
}

static void
report (RvWindow *window, const Bulk *bulk)
{
  g_autofree char *outcome = describe_outcome (bulk->kind, bulk->ids->len - bulk->refused->len);

  if (bulk->refused->len > 0)
    report_refusals (window, bulk->refused, outcome);
  else
    rv_window_toast (window, outcome);
}

static void
on_applied (GObject *source, GAsyncResult *result, gpointer window)
{
  const Bulk *bulk = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (g_task_propagate_boolean (G_TASK (result), &error))
    report (window, bulk);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  else
    rv_window_toast (window, error->message);

  if (bulk->includes_shown && bulk->kind != RV_BULK_RELEASE)
    move_on (rv_window_get_review_view (window), bulk);
  rv_workspace_wake (rv_window_get_workspace (window));
}

static void
apply_to (RvWindow *window, GArray *ids, RvBulkKind kind, const char *argument)
{
  RvReviewView *review = rv_window_get_review_view (window);
  g_autoptr (GTask) task =
      g_task_new (NULL, rv_window_get_cancellable (window), on_applied, window);
  Bulk bulk = { g_array_ref (ids), kind, g_strdup (argument), get_query (window)->group };

  for (guint i = 0; i < ids->len; i++)
    bulk.includes_shown |= g_array_index (ids, gint64, i) == rv_review_view_get_shown (review);

  rv_review_view_commit (review);
  rv_queue_view_stop_checking (rv_review_view_get_queue (review));
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, g_memdup2 (&bulk, sizeof bulk), bulk_free);
  rv_worker_run_alone (rv_workspace_get_dir (rv_window_get_workspace (window)), task,
                       apply_in_thread);
}

static void
apply (RvWindow *window, RvBulkKind kind, const char *argument)
{
  g_autoptr (GArray) ids = list_targets (window);

  apply_to (window, ids, kind, argument);
}

static void
on_decision_confirmed (GtkWidget *widget, const char *action)
{
  apply (RV_WINDOW (widget), RV_BULK_DECIDE, action);
}

static void
decide_checked (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GArray) ids = list_targets (window);
  const char *decision = g_variant_get_string (parameter, NULL);
  guint n = ids->len;
  g_autofree char *heading = NULL;
  const char *verb;

  if (g_str_equal (decision, "accept"))
    {
      heading =
          g_strdup_printf (ngettext ("Accept %'u Transaction?", "Accept %'u Transactions?", n), n);
      verb = _ ("_Accept");
    }
  else if (g_str_equal (decision, "reject"))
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

  rv_compat_confirm (window, heading,
                     _ ("Each is checked as if you had opened it. This cannot be undone."), verb,
                     decision, on_decision_confirmed);
}

static void
on_rerun_confirmed (GtkWidget *widget, const char *step)
{
  apply (RV_WINDOW (widget), RV_BULK_RERUN, step);
}

static void
rerun_checked (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GArray) ids = list_targets (window);
  g_autofree char *heading = g_strdup_printf (
      ngettext ("Run %'u Transaction Again?", "Run %'u Transactions Again?", ids->len), ids->len);

  rv_compat_confirm (window, heading,
                     _ ("The corrections, findings and decisions from that step on are removed."),
                     _ ("_Run Again"), g_variant_get_string (parameter, NULL), on_rerun_confirmed);
}

static void
on_note_entered (GtkWidget *widget, const char *note, const char *subject)
{
  apply (RV_WINDOW (widget), RV_BULK_HOLD, note);
}

static void
hold (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GArray) ids = list_targets (window);

  if (ids->len > 0)
    rv_compat_ask_text (window, _ ("Put on Hold"),
                        _ ("What is on hold is set apart until it is released or decided."),
                        _ ("What it is waiting for"), _ ("_Hold"), NULL, on_note_entered);
}

static void
release (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  apply (window, RV_BULK_RELEASE, NULL);
}

static void
on_deletion_confirmed (GtkWidget *widget, const char *subject)
{
  g_autoptr (GArray) ids = g_object_steal_data (G_OBJECT (widget), "ids-to-delete");

  apply_to (RV_WINDOW (widget), ids, RV_BULK_DELETE, NULL);
}

/* Deleting is meant to leave nothing behind, so there is no Undo. The targets are fixed before the
 * user is asked, because the queue may change while the dialog is open. */
static void
delete_targets (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GArray) ids = list_targets (window);
  g_autofree char *heading = g_strdup_printf (
      ngettext ("Delete %'u Transaction?", "Delete %'u Transactions?", ids->len), ids->len);

  if (ids->len == 0)
    return;

  g_object_set_data_full (window, "ids-to-delete", g_array_ref (ids),
                          (GDestroyNotify) g_array_unref);
  rv_compat_confirm (window, heading,
                     _ ("The documents, values and record are deleted for good. They no longer "
                        "count in reports, and a later duplicate is not noticed."),
                     _ ("_Delete"), NULL, on_deletion_confirmed);
}

static void
update_actions (RvWindow *window)
{
  const RvQueueQuery *query = get_query (window);
  gboolean has_any = query->sizes[query->group] > 0;

  rv_window_enable_action (window, "delete", has_any);
  rv_window_enable_action (window, "hold", query->group == RV_QUEUE_TO_REVIEW);
  rv_window_enable_action (window, "release", query->group == RV_QUEUE_ON_HOLD && has_any);
}

void
rv_bulk_actions_install (RvWindow *window)
{
  static const GActionEntry actions[] = {
    { "decide-checked", decide_checked, "s" },
    { "rerun-checked", rerun_checked, "s" },
    { "delete", delete_targets },
    { "hold", hold },
    { "release", release },
  };

  g_return_if_fail (RV_IS_WINDOW (window));

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect_object (rv_review_view_get_queue_model (rv_window_get_review_view (window)),
                           "updated", G_CALLBACK (update_actions), window, G_CONNECT_SWAPPED);
}
