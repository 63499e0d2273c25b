/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/evaluation/rv-evaluation-view.h"

#include "core/rv-json.h"
#include "evaluation/rv-cases.h"
#include "evaluation/rv-evaluation.h"
#include "llm/rv-models.h"
#include "ui/evaluation/rv-evaluation-form.h"
#include "ui/evaluation/rv-evaluation-request.h"
#include "ui/evaluation/rv-scorecard.h"
#include "ui/rv-compat.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define POLL_SECONDS 1

struct _RvEvaluationView
{
  AdwBin parent_instance;

  GtkWidget *tools;
  GtkWidget *new_button;
  GtkWidget *busy_bar;
  GtkProgressBar *progress;
  GtkStack *pages;
  GtkListBox *list;
  GtkWidget *title;
  GtkWidget *summary;
  GtkWidget *pause;
  GtkWidget *resume_button;
  GtkWidget *remove_button;
  GtkDropDown *comparison; /* offers "none", then the listed evaluations */
  GtkStringList *others;
  GtkGrid *figures;
  GtkLabel *misses_title;
  GtkListBox *misses;

  RvProjectTasks *tasks;
  JsonObject *state; /* as read_state() left it */
  gint64 selected;   /* 0 for the newest */
  gint64 compared;
  GCancellable *running; /* NULL unless an evaluation is running */
  guint poll;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (RvEvaluationView, rv_evaluation_view, ADW_TYPE_BIN)

static JsonObject *
get_listed (RvEvaluationView *self, guint index)
{
  return rv_json_object_at (rv_json_array (self->state, "all"), index);
}

/* Returns the index of the evaluation @id, or -1. */
static int
find_listed (JsonArray *all, gint64 id)
{
  int index = (int) rv_json_length (all) - 1;

  while (index >= 0 && rv_json_int (rv_json_object_at (all, index), "id", 0) != id)
    index--;
  return index;
}

static gboolean
read_state (RvProject *project, JsonObject *data, GError **error)
{
  JsonArray *all = rv_evaluations_list (project);
  gint64 id = rv_json_int (
      rv_json_object_at (all, MAX (find_listed (all, rv_json_int (data, "selected", 0)), 0)), "id",
      0);
  JsonObject *report = id != 0 ? rv_evaluation_read (project, id, error) : NULL;
  g_autofree char *dir = rv_evaluation_get_dir (project, id);
  g_autofree char *uri = g_filename_to_uri (dir, NULL, NULL);

  json_object_set_array_member (data, "all", all);
  if (report != NULL)
    json_object_set_object_member (data, "report", report);
  rv_json_put_string (data, "uri", uri);
  return id == 0 || report != NULL;
}

static void
show_list (RvEvaluationView *self)
{
  guint length = rv_json_length (rv_json_array (self->state, "all"));

  while (gtk_list_box_get_row_at_index (self->list, 0) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
  gtk_string_list_splice (self->others, 1,
                          g_list_model_get_n_items (G_LIST_MODEL (self->others)) - 1, NULL);

  for (guint i = 0; i < length; i++)
    {
      g_autofree char *title = rv_evaluation_get_title (get_listed (self, i), 0);
      g_autofree char *summary = rv_evaluation_summarize (get_listed (self, i));
      GtkWidget *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                       "margin-top", 6, "margin-bottom", 6, NULL);

      gtk_box_append (GTK_BOX (lines), rv_ellipsizing_label_new (title, "heading"));
      gtk_box_append (GTK_BOX (lines), rv_ellipsizing_label_new (summary, "caption dim-label"));
      gtk_list_box_append (self->list, lines);
      gtk_string_list_append (self->others, title);
    }
}

static void
show_figures (RvEvaluationView *self)
{
  int index = find_listed (rv_json_array (self->state, "all"), self->compared);

  gtk_drop_down_set_selected (self->comparison, index + 1);
  rv_scorecard_show_figures (self->figures, rv_json_object (self->state, "report"),
                             index >= 0 ? get_listed (self, index) : NULL);
}

static void
show_report (RvEvaluationView *self, JsonObject *report)
{
  g_autofree char *title = rv_evaluation_get_title (report, 0);
  g_autofree char *summary = rv_evaluation_summarize (report);
  g_autofree char *dir = g_filename_from_uri (rv_json_string (self->state, "uri"), NULL, NULL);
  guint n_misses = rv_scorecard_show_misses (self->misses, report, dir);
  g_autofree char *heading =
      g_strdup_printf (ngettext ("%u Miss", "%u Misses", n_misses), n_misses);

  rv_label_show_text (self->title, title);
  rv_label_show_text (self->summary, summary);
  rv_label_show_text (self->pause, rv_json_string (report, "pause"));
  gtk_label_set_text (self->misses_title, heading);
  gtk_widget_set_visible (GTK_WIDGET (self->misses), n_misses > 0);
}

static void
show_progress (RvEvaluationView *self)
{
  JsonObject *report = rv_json_object (self->state, "report");
  JsonObject *totals = rv_json_object (report, "totals");
  gboolean is_open = report != NULL && !rv_json_boolean (report, "finished", FALSE);

  gtk_widget_set_visible (self->busy_bar, self->running != NULL);
  gtk_widget_set_sensitive (self->new_button, self->running == NULL);
  gtk_widget_set_sensitive (self->remove_button, self->running == NULL);
  gtk_widget_set_visible (self->resume_button, is_open && self->running == NULL);
  if (is_open)
    gtk_progress_bar_set_fraction (self->progress, rv_json_double (totals, "finished", 0) /
                                                       rv_json_double (totals, "cases", 1));
  else
    gtk_progress_bar_pulse (self->progress);
}

static gboolean
differs (JsonObject *before, JsonObject *after, const char *name)
{
  return rv_json_member (before, name) == NULL || rv_json_member (after, name) == NULL ||
         !json_node_equal (rv_json_member (before, name), rv_json_member (after, name));
}

/* Only what has changed is built again, so that the keyboard focus stays where it is. */
static void
on_state_read (gpointer owner, JsonObject *data, const GError *error)
{
  RvEvaluationView *self = owner;
  g_autoptr (JsonObject) before = self->state;
  JsonObject *report = rv_json_object (data, "report");

  self->state = json_object_ref (data);
  if (error != NULL)
    rv_widget_show_toast (owner, error->message);

  self->updating = TRUE;
  if (differs (before, data, "all"))
    show_list (self);
  if (report != NULL && differs (before, data, "report"))
    show_report (self, report);
  gtk_list_box_select_row (
      self->list,
      gtk_list_box_get_row_at_index (
          self->list, find_listed (rv_json_array (data, "all"), rv_json_int (report, "id", 0))));
  show_figures (self);
  show_progress (self);
  gtk_stack_set_visible_child_name (self->pages, report != NULL ? "evaluations" : "empty");
  self->updating = FALSE;
}

static void
reload (GtkWidget *widget)
{
  RvEvaluationView *self = RV_EVALUATION_VIEW (widget);
  JsonObject *data = json_object_new ();

  json_object_set_int_member (data, "selected", self->selected);
  rv_project_tasks_read (self->tasks, self, read_state, data, on_state_read);
}

static gboolean
on_poll (gpointer widget)
{
  if (gtk_widget_get_mapped (widget))
    reload (widget);
  return G_SOURCE_CONTINUE;
}

static void
on_finished (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvEvaluationView *self = RV_EVALUATION_VIEW (source);
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  g_clear_object (&self->running);
  g_clear_handle_id (&self->poll, g_source_remove);
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rv_compat_alert (GTK_WIDGET (self), _ ("Could Not Evaluate"), error->message);
  reload (GTK_WIDGET (self));
}

/* Takes @request. */
static void
run (RvEvaluationView *self, RvEvaluationRequest *request)
{
  g_autoptr (GTask) task = NULL;

  self->selected = request->id;
  self->running = g_cancellable_new ();
  self->poll = g_timeout_add_seconds (POLL_SECONDS, on_poll, self);
  g_application_hold (g_application_get_default ());

  task = g_task_new (self, self->running, on_finished, NULL);
  g_task_set_task_data (task, request, (GDestroyNotify) rv_evaluation_request_free);
  rv_worker_run_alone (rv_workspace_get_dir (rv_project_tasks_get_workspace (self->tasks)), task,
                       rv_evaluation_request_run);
  show_progress (self);
}

static void
stop (RvEvaluationView *self)
{
  g_cancellable_cancel (self->running);
}

static gint64
get_shown (RvEvaluationView *self)
{
  return rv_json_int (rv_json_object (self->state, "report"), "id", 0);
}

static JsonObject *
name_shown (RvEvaluationView *self)
{
  JsonObject *data = json_object_new ();

  json_object_set_int_member (data, "id", get_shown (self));
  return data;
}

static void
resume (RvEvaluationView *self)
{
  run (self, rv_evaluation_request_new (get_shown (self)));
}

static void
on_started (RvEvaluationView *self, RvEvaluationForm *form)
{
  if (self->running == NULL)
    run (self, rv_evaluation_form_read (form));
  rv_compat_close_dialog (g_object_get_data (G_OBJECT (form), "dialog"));
}

static gboolean
read_models (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (GPtrArray) models = rv_models_list (NULL);
  JsonArray *names = rv_json_add_array (data, "models");

  for (guint i = 0; models != NULL && i < models->len; i++)
    if (((RvModel *) models->pdata[i])->enabled)
      json_array_add_string_element (names, ((RvModel *) models->pdata[i])->name);
  return TRUE;
}

static void
show_form (gpointer owner, JsonObject *data, const GError *error)
{
  g_auto (GStrv) models = rv_json_strings (data, "models");
  GtkWidget *form = rv_evaluation_form_new ((const char *const *) models);

  g_signal_connect_object (form, "started", G_CALLBACK (on_started), owner, G_CONNECT_SWAPPED);
  g_object_set_data (G_OBJECT (form), "dialog",
                     rv_compat_show_sheet (owner, _ ("New Evaluation"), form));
}

static void
ask_for_new (RvEvaluationView *self)
{
  rv_project_tasks_read (self->tasks, self, read_models, NULL, show_form);
}

static gboolean
remove_evaluation (RvProject *project, JsonObject *data, GError **error)
{
  return rv_evaluation_remove (project, rv_json_int (data, "id", 0), error);
}

static void
on_removal_confirmed (GtkWidget *widget, const char *subject)
{
  RvEvaluationView *self = RV_EVALUATION_VIEW (widget);

  rv_project_tasks_write (self->tasks, self, remove_evaluation, name_shown (self), NULL);
}

static void
ask_to_remove (GtkWidget *widget)
{
  rv_compat_confirm (widget, _ ("Delete This Evaluation?"),
                     _ ("Its figures and runs are lost. The documents stay in their folder."),
                     _ ("_Delete"), NULL, on_removal_confirmed);
}

static gboolean
collect (RvProject *project, JsonObject *data, GError **error)
{
  g_autofree char *dir = g_filename_from_uri (rv_json_string (data, "uri"), NULL, error);

  json_object_set_int_member (data, "count",
                              dir != NULL ? rv_cases_collect (project, dir, error) : -1);
  return rv_json_int (data, "count", -1) >= 0;
}

static void
on_collected (gpointer owner, JsonObject *data, const GError *error)
{
  g_autofree char *text = rv_cases_describe_saved ((int) rv_json_int (data, "count", 0));

  rv_widget_show_toast (owner, error != NULL ? error->message : text);
}

static void
on_destination_chosen (GtkWidget *widget, GFile *folder)
{
  RvEvaluationView *self = RV_EVALUATION_VIEW (widget);
  g_autofree char *uri = g_file_get_uri (folder);
  JsonObject *data = json_object_new ();

  json_object_set_string_member (data, "uri", uri);
  rv_project_tasks_read (self->tasks, self, collect, data, on_collected);
}

static void
ask_to_collect (GtkWidget *widget)
{
  rv_compat_choose_folder (widget, _ ("Choose a Folder for the Set"), on_destination_chosen);
}

static void
on_row_selected (RvEvaluationView *self, GtkListBoxRow *row)
{
  if (self->updating || row == NULL)
    return;

  self->selected = rv_json_int (get_listed (self, gtk_list_box_row_get_index (row)), "id", 0);
  reload (GTK_WIDGET (self));
}

static void
on_comparison_chosen (RvEvaluationView *self)
{
  if (self->updating || self->state == NULL)
    return;

  self->compared =
      rv_json_int (get_listed (self, gtk_drop_down_get_selected (self->comparison) - 1), "id", 0);
  show_figures (self);
}

static void
rv_evaluation_view_unroot (GtkWidget *widget)
{
  stop (RV_EVALUATION_VIEW (widget));

  GTK_WIDGET_CLASS (rv_evaluation_view_parent_class)->unroot (widget);
}

static void
rv_evaluation_view_dispose (GObject *object)
{
  RvEvaluationView *self = RV_EVALUATION_VIEW (object);

  self->updating = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_EVALUATION_VIEW);
  g_clear_object (&self->tasks);
  g_clear_pointer (&self->state, json_object_unref);

  G_OBJECT_CLASS (rv_evaluation_view_parent_class)->dispose (object);
}

static void
rv_evaluation_view_class_init (RvEvaluationViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_evaluation_view_dispose;
  widget_class->unroot = rv_evaluation_view_unroot;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/evaluation/rv-evaluation-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, tools);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, new_button);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, busy_bar);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, progress);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, pages);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, list);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, title);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, summary);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, pause);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, resume_button);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, remove_button);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, comparison);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, others);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, figures);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, misses_title);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationView, misses);
  gtk_widget_class_bind_template_callback (widget_class, ask_for_new);
  gtk_widget_class_bind_template_callback (widget_class, ask_to_collect);
  gtk_widget_class_bind_template_callback (widget_class, ask_to_remove);
  gtk_widget_class_bind_template_callback (widget_class, on_comparison_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, resume);
  gtk_widget_class_bind_template_callback (widget_class, stop);
}

static void
rv_evaluation_view_init (RvEvaluationView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rv_evaluation_view_new (RvProjectTasks *tasks)
{
  RvEvaluationView *self = g_object_new (RV_TYPE_EVALUATION_VIEW, NULL);

  self->tasks = g_object_ref (tasks);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
  return GTK_WIDGET (self);
}

GtkWidget *
rv_evaluation_view_get_tools (RvEvaluationView *self)
{
  g_return_val_if_fail (RV_IS_EVALUATION_VIEW (self), NULL);

  return self->tools;
}
