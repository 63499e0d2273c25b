/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/exchange/rv-deliveries-view.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-outbox.h"
#include "store/rv-sandbox.h"
#include "ui/exchange/rv-file-rows.h"
#include "ui/rv-compat.h"
#include "ui/rv-toasts.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

struct _RvDeliveriesView
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkWidget *list;
  GtkWidget *more_label;

  RvProjectTasks *tasks;
  char *shown; /* what is on screen, as JSON text */
};

G_DEFINE_FINAL_TYPE (RvDeliveriesView, rv_deliveries_view, ADW_TYPE_BIN)

static char *
describe_state (JsonObject *delivery)
{
  const char *next_at = rv_json_string (delivery, "next_at");
  g_autoptr (GDateTime) next =
      next_at != NULL ? g_date_time_new_from_iso8601 (next_at, NULL) : NULL;
  g_autoptr (GDateTime) local = next != NULL ? g_date_time_to_local (next) : NULL;
  g_autofree char *time = local != NULL ? g_date_time_format (local, "%X") : NULL;
  const char *cause = rv_json_string (delivery, "cause");

  if (cause == NULL)
    return g_strdup (_ ("On its way"));
  /* Translators: a cause, and a time of day */
  return time != NULL ? g_strdup_printf (_ ("%s\nNext attempt at %s"), cause, time)
                      : g_strdup_printf (_ ("Failed: %s"), cause);
}

static void
add_row (RvDeliveriesView *self, JsonObject *delivery)
{
  gint64 id = rv_json_int (delivery, "id", 0);
  g_autoptr (RvSummary) summary = rv_summary_from_json (rv_json_object (delivery, "summary"));
  g_autofree char *name = rv_summary_format_name (summary);
  g_autofree char *state = describe_state (delivery);
  g_autofree char *subtitle = g_strdup_printf (
      /* Translators: a folder or an address, and how the delivery stands */
      _ ("To %s\n%s"), rv_sandbox_shorten_path (rv_json_string (delivery, "target")), state);
  AdwActionRow *row = rv_file_row_add (self->list, name, subtitle);

  rv_file_row_add_button (row, _ ("Retry"), NULL, "deliveries.retry", g_variant_new_int64 (id));
  rv_file_row_add_button (row, _ ("Withdraw"), "user-trash-symbolic", "deliveries.withdraw",
                          g_variant_new_int64 (id));
}

static gboolean
read_deliveries (RvProject *project, JsonObject *data, GError **error)
{
  JsonArray *rows = rv_outbox_list (project, FALSE, RV_FILE_ROWS_MAX, error);

  if (rows != NULL)
    json_object_set_array_member (data, "rows", rows);
  return rows != NULL;
}

static void
on_read (gpointer owner, JsonObject *data, const GError *error)
{
  RvDeliveriesView *self = owner;
  JsonArray *rows = rv_json_array (data, "rows");
  g_autofree char *json = rv_json_print_object (data, FALSE);

  if (error != NULL)
    rv_widget_show_toast (self->list, error->message);
  if (error != NULL || g_strcmp0 (json, self->shown) == 0)
    return;

  rv_text_replace (&self->shown, json);
  rv_file_rows_clear (self->list);
  for (guint i = 0; i < rv_json_length (rows); i++)
    add_row (self, rv_json_object_at (rows, i));
  gtk_widget_set_visible (self->more_label, rv_json_length (rows) == RV_FILE_ROWS_MAX);
  gtk_stack_set_visible_child_name (self->stack, rv_json_length (rows) > 0 ? "list" : "empty");
}

static void
reload (GtkWidget *widget)
{
  rv_project_tasks_read (RV_DELIVERIES_VIEW (widget)->tasks, widget, read_deliveries, NULL,
                         on_read);
}

static gboolean
change_delivery (RvProject *project, JsonObject *data, GError **error)
{
  return (rv_json_boolean (data, "retry", FALSE) ? rv_outbox_retry : rv_outbox_withdraw) (
      project, rv_json_int (data, "id", 0), error);
}

static void
change (RvDeliveriesView *self, gint64 id, gboolean retry)
{
  JsonObject *data = json_object_new ();

  json_object_set_int_member (data, "id", id);
  json_object_set_boolean_member (data, "retry", retry);
  rv_project_tasks_write (self->tasks, self->stack, change_delivery, data, NULL);
}

static void
retry (GtkWidget *widget, const char *action, GVariant *parameter)
{
  change (RV_DELIVERIES_VIEW (widget), g_variant_get_int64 (parameter), TRUE);
}

static void
on_withdrawal_confirmed (GtkWidget *widget, const char *id)
{
  change (RV_DELIVERIES_VIEW (widget), g_ascii_strtoll (id, NULL, 10), FALSE);
}

static void
withdraw (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *id = g_variant_print (parameter, FALSE);

  rv_compat_confirm (widget, _ ("Withdraw the Delivery?"),
                     _ ("The transaction stays exported, but is not sent there."), _ ("_Withdraw"),
                     id, on_withdrawal_confirmed);
}

static void
rv_deliveries_view_finalize (GObject *object)
{
  g_object_unref (RV_DELIVERIES_VIEW (object)->tasks);
  g_free (RV_DELIVERIES_VIEW (object)->shown);

  G_OBJECT_CLASS (rv_deliveries_view_parent_class)->finalize (object);
}

static void
rv_deliveries_view_class_init (RvDeliveriesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_deliveries_view_finalize;

  gtk_widget_class_install_action (widget_class, "deliveries.retry", "x", retry);
  gtk_widget_class_install_action (widget_class, "deliveries.withdraw", "x", withdraw);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/exchange/rv-deliveries-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvDeliveriesView, stack);
  gtk_widget_class_bind_template_child (widget_class, RvDeliveriesView, list);
  gtk_widget_class_bind_template_child (widget_class, RvDeliveriesView, more_label);
}

static void
rv_deliveries_view_init (RvDeliveriesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rv_deliveries_view_present (GtkWidget *owner, RvProjectTasks *tasks)
{
  RvDeliveriesView *self = g_object_new (RV_TYPE_DELIVERIES_VIEW, NULL);

  self->tasks = g_object_ref (tasks);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
  rv_compat_show_sized_sheet (owner, _ ("Deliveries"), GTK_WIDGET (self), 640, 560);
}
