/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/reports/rv-report-view.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "reports/rv-report-csv.h"
#include "reports/rv-report-periods.h"
#include "reports/rv-report.h"
#include "store/rv-output-file.h"
#include "ui/reports/rv-report-sheet.h"
#include "ui/rv-compat.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

/* Longer titles are shortened, because a drop-down is as wide as its selected item. */
#define MAX_TITLE_LENGTH 40

struct _RvReportView
{
  AdwBin parent_instance;

  GtkDropDown *period;
  GtkDropDown *step;
  GtkWidget *days;
  GtkStack *pages;
  AdwStatusPage *failure;
  GtkScrolledWindow *scroller;
  GtkWidget *sheet;

  RvProjectTasks *tasks;
  JsonArray *steps; /* the steps in the drop-down, after its first item */
  JsonObject *report;
  gboolean is_listing;
};

G_DEFINE_FINAL_TYPE (RvReportView, rv_report_view, ADW_TYPE_BIN)

static gboolean
read_report (RvProject *project, JsonObject *data, GError **error)
{
  JsonArray *steps = rv_report_list_steps (project, error);
  JsonObject *report;

  if (steps == NULL)
    return FALSE;

  json_object_set_array_member (data, "steps", steps);
  report = rv_report_read_period (project, (RvPeriod) rv_json_int (data, "period", 0),
                                  rv_json_string (data, "step"), error);
  if (report != NULL)
    json_object_set_object_member (data, "report", report);
  return report != NULL;
}

static const char *
get_step (RvReportView *self)
{
  guint position = gtk_drop_down_get_selected (self->step);

  return position > 0 && position <= rv_json_length (self->steps)
             ? rv_json_string (rv_json_object_at (self->steps, position - 1), "id")
             : NULL;
}

static void
list_steps (RvReportView *self, JsonArray *steps)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  guint position = 0;

  gtk_string_list_append (titles, _ ("All Steps"));
  for (guint i = 0; i < rv_json_length (steps); i++)
    {
      JsonObject *step = rv_json_object_at (steps, i);
      g_autofree char *name = rv_text_shorten (rv_json_string (step, "title"), MAX_TITLE_LENGTH);
      g_autofree char *title = g_strdup_printf (
          rv_json_boolean (step, "removed", FALSE) ? _ ("%s (removed)") : "%s", name);

      gtk_string_list_append (titles, title);
      if (g_strcmp0 (rv_json_string (step, "id"), get_step (self)) == 0)
        position = i + 1;
    }

  g_clear_pointer (&self->steps, json_array_unref);
  self->steps = json_array_ref (steps);
  self->is_listing = TRUE;
  gtk_drop_down_set_model (self->step, G_LIST_MODEL (titles));
  gtk_drop_down_set_selected (self->step, position);
  self->is_listing = FALSE;
}

static const char *
choose_page (RvReportView *self)
{
  if (!rv_report_is_empty (self->report))
    return "report";
  return rv_json_string (self->report, "since") != NULL &&
                 (gtk_drop_down_get_selected (self->period) != RV_PERIOD_ALL ||
                  get_step (self) != NULL)
             ? "quiet"
             : "empty";
}

static void
on_read (gpointer owner, JsonObject *data, const GError *error)
{
  RvReportView *self = owner;
  JsonObject *report = rv_json_object (data, "report");
  g_autoptr (JsonObject) shown = g_steal_pointer (&self->report);
  g_autofree char *text =
      error != NULL ? g_markup_escape_text (error->message, -1) : rv_report_describe_days (report);

  gtk_widget_action_set_enabled (owner, "report.export",
                                 error == NULL && !rv_report_is_empty (report));
  rv_label_show_text (self->days, error == NULL ? text : NULL);
  if (error != NULL)
    {
      adw_status_page_set_description (self->failure, text);
      gtk_stack_set_visible_child_name (self->pages, "failed");
      return;
    }

  self->report = json_object_ref (report);
  if (self->steps == NULL || !json_array_equal (self->steps, rv_json_array (data, "steps")))
    list_steps (self, rv_json_array (data, "steps"));
  if (rv_json_int (shown, "days", 0) != rv_json_int (report, "days", 0) ||
      g_strcmp0 (rv_json_string (shown, "step"), rv_json_string (report, "step")) != 0)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  if (shown == NULL || !json_object_equal (shown, report))
    rv_report_sheet_fill (self->sheet, report);
  gtk_stack_set_visible_child_name (self->pages, choose_page (self));
}

static void
reload (GtkWidget *widget)
{
  RvReportView *self = RV_REPORT_VIEW (widget);
  JsonObject *data;

  /* If the project is not open yet, this is called again when it is. */
  if (self->tasks == NULL || self->is_listing ||
      !rv_workspace_is_open (rv_project_tasks_get_workspace (self->tasks)))
    return;

  data = json_object_new ();
  json_object_set_int_member (data, "period", gtk_drop_down_get_selected (self->period));
  rv_json_put_string (data, "step", get_step (self));
  rv_project_tasks_read (self->tasks, widget, read_report, data, on_read);
}

static void
show_everything (RvReportView *self)
{
  gtk_drop_down_set_selected (self->step, 0);
  gtk_drop_down_set_selected (self->period, RV_PERIOD_ALL);
}

static gboolean
write_file (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_uri (rv_json_string (data, "uri"));

  return rv_output_file_save (file, RV_OUTPUT_REPORT, rv_json_string (data, "csv"), -1, error);
}

static void
on_written (gpointer owner, JsonObject *data, const GError *error)
{
  g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), rv_json_string (data, "name"));

  rv_widget_show_toast (owner, error == NULL ? text : error->message);
}

void
rv_report_view_export (RvReportView *self, GFile *file)
{
  g_autofree char *csv = NULL;
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *base = g_file_get_basename (file);
  g_autofree char *name = g_filename_display_name (base);
  JsonObject *data;

  g_return_if_fail (RV_IS_REPORT_VIEW (self));

  csv = self->report != NULL ? rv_report_write_csv (self->report) : NULL;
  if (csv == NULL)
    return;

  data = json_object_new ();
  json_object_set_string_member (data, "csv", csv);
  json_object_set_string_member (data, "uri", uri);
  json_object_set_string_member (data, "name", name);
  rv_project_tasks_read (self->tasks, self, write_file, data, on_written);
}

static void
on_file_chosen (GtkWidget *widget, GFile *file)
{
  rv_report_view_export (RV_REPORT_VIEW (widget), file);
}

static void export(GtkWidget *widget, const char *action, GVariant *parameter)
{
  JsonObject *report = RV_REPORT_VIEW (widget)->report;
  g_autofree char *name = g_strdup_printf (
      /* Translators: a file name, with the first and the last day of a period */
      _ ("report-%s-to-%s.csv"), rv_json_string (report, "from"), rv_json_string (report, "to"));

  rv_compat_save_file (widget, _ ("Export CSV"), name, on_file_chosen);
}

static void
rv_report_view_dispose (GObject *object)
{
  RvReportView *self = RV_REPORT_VIEW (object);

  g_clear_object (&self->tasks);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_REPORT_VIEW);
  g_clear_pointer (&self->steps, json_array_unref);
  g_clear_pointer (&self->report, json_object_unref);

  G_OBJECT_CLASS (rv_report_view_parent_class)->dispose (object);
}

static void
rv_report_view_class_init (RvReportViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_report_view_dispose;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/reports/rv-report-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvReportView, period);
  gtk_widget_class_bind_template_child (widget_class, RvReportView, step);
  gtk_widget_class_bind_template_child (widget_class, RvReportView, days);
  gtk_widget_class_bind_template_child (widget_class, RvReportView, pages);
  gtk_widget_class_bind_template_child (widget_class, RvReportView, failure);
  gtk_widget_class_bind_template_child (widget_class, RvReportView, scroller);
  gtk_widget_class_bind_template_child (widget_class, RvReportView, sheet);
  gtk_widget_class_bind_template_callback (widget_class, reload);
  gtk_widget_class_bind_template_callback (widget_class, show_everything);
  gtk_widget_class_install_action (widget_class, "report.export", NULL, export);
}

static void
rv_report_view_init (RvReportView *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));

  for (RvPeriod period = 0; period <= RV_PERIOD_ALL; period++)
    gtk_string_list_append (titles, rv_period_get_title (period));
  gtk_drop_down_set_model (self->period, G_LIST_MODEL (titles));
  gtk_drop_down_set_selected (self->period, RV_PERIOD_30_DAYS);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "report.export", FALSE);
}

GtkWidget *
rv_report_view_new (RvProjectTasks *tasks)
{
  RvReportView *self = g_object_new (RV_TYPE_REPORT_VIEW, NULL);

  self->tasks = g_object_ref (tasks);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
  return GTK_WIDGET (self);
}
