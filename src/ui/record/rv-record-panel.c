/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-record-panel.h"

#include "core/rv-json.h"
#include "core/rv-message.h"
#include "core/rv-text.h"
#include "store/rv-output-file.h"
#include "ui/record/rv-activity-entry.h"
#include "ui/record/rv-audit-entries.h"
#include "ui/record/rv-comments-view.h"
#include "ui/record/rv-entry-list.h"
#include "ui/record/rv-run-view.h"
#include "ui/record/rv-second-review-entries.h"
#include "ui/rv-compat.h"
#include "ui/rv-worker.h"

#include <glib/gi18n.h>

struct _RvRecordPanel
{
  AdwBin parent_instance;

  GtkStack *stack;
  RvCommentsView *comments;
  RvEntryList *activity;
  RvRunView *run;
  GtkWidget *check_page;
  GtkWidget *back_button;
  GtkLabel *check_title;
  RvEntryList *check;

  JsonObject *record;
  char *checked_step; /* whose decision the check page shows */
  gboolean shows_audit;
};

G_DEFINE_FINAL_TYPE (RvRecordPanel, rv_record_panel, ADW_TYPE_BIN)

enum
{
  COMMENT_ADDED,
  PLACE_ACTIVATED,
  MESSAGE,
  VIEW_CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static const char *const view_names[] = { "comments", "activity", "run" };

static void
on_comment_added (RvRecordPanel *self, const char *text)
{
  g_signal_emit (self, signals[COMMENT_ADDED], 0, text);
}

static void
on_view_changed (RvRecordPanel *self)
{
  g_signal_emit (self, signals[VIEW_CHANGED], 0);
}

static void
show_place (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RvPlace place;
  int document;

  g_variant_get (parameter, "(iidddd)", &document, &place.page, &place.box.left, &place.box.top,
                 &place.box.right, &place.box.bottom);
  g_signal_emit (widget, signals[PLACE_ACTIVATED], 0, document, &place);
}

static void
show_run (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rv_record_panel_show_run (RV_RECORD_PANEL (widget), g_variant_get_int64 (parameter));
}

/* The decision that the check page shows, or NULL if it is gone. */
static RvDecision *
read_checked_decision (RvRecordPanel *self)
{
  JsonArray *decisions = rv_json_array (self->record, "decisions");

  for (guint i = rv_json_length (decisions); self->checked_step != NULL && i-- > 0;)
    {
      g_autoptr (RvDecision) decision = rv_decision_from_json (rv_json_object_at (decisions, i));

      if (g_strcmp0 (decision->step, self->checked_step) == 0 &&
          (self->shows_audit ? decision->audit != NULL : decision->second_review != NULL))
        return g_steal_pointer (&decision);
    }
  return NULL;
}

static void
close_check (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RvRecordPanel *self = RV_RECORD_PANEL (widget);

  if (gtk_stack_get_visible_child (self->stack) == self->check_page)
    rv_record_panel_set_view (self, RV_RECORD_VIEW_COMMENTS);
}

static void
update_check (RvRecordPanel *self)
{
  g_autoptr (RvDecision) decision = read_checked_decision (self);
  g_autoptr (JsonArray) entries = NULL;

  if (decision == NULL)
    close_check (GTK_WIDGET (self), NULL, NULL);
  else if (self->shows_audit)
    entries = rv_audit_entries_list (decision);
  else
    entries = rv_second_review_entries_list (decision->second_review);

  rv_entry_list_set_entries (self->check, entries,
                             self->shows_audit ? rv_audit_entries_build
                                               : rv_second_review_entries_build);
}

static void
show_check (GtkWidget *widget, const char *name, GVariant *step)
{
  RvRecordPanel *self = RV_RECORD_PANEL (widget);

  rv_text_replace (&self->checked_step, g_variant_get_string (step, NULL));
  self->shows_audit = g_str_equal (name, "record.show-audit");
  gtk_label_set_text (self->check_title, self->shows_audit ? _ ("Audit") : _ ("Second Review"));
  gtk_stack_set_visible_child (self->stack, self->check_page);
  gtk_widget_grab_focus (self->back_button);
  update_check (self);
  rv_entry_list_scroll (self->check, RV_SCROLL_START);
}

typedef struct
{
  GFile *file;
  char *json;
} Download;

static void
download_free (gpointer data)
{
  Download *download = data;

  g_object_unref (download->file);
  g_free (download->json);
  g_free (download);
}

static gboolean
write_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  const Download *download = data;

  return rv_output_file_save (download->file, RV_OUTPUT_RECORD, download->json, -1, error);
}

static void
on_written (GObject *self, GAsyncResult *result, gpointer data)
{
  const Download *download = g_task_get_task_data (G_TASK (result));
  g_autofree char *basename = g_file_get_basename (download->file);
  g_autofree char *name = g_filename_display_name (basename);
  g_autoptr (GError) error = NULL;
  g_autofree char *message = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    message = g_strdup_printf (_ ("Saved “%s”"), name);
  else
    message = g_strdup (error->message);
  g_signal_emit (self, signals[MESSAGE], 0, message);
}

static void
on_file_chosen (GtkWidget *owner, GFile *file)
{
  rv_record_panel_download (RV_RECORD_PANEL (owner), file);
}

static void
ask_for_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *name =
      /* Translators: a file name, with the number of a transaction */
      g_strdup_printf (_ ("transaction-%d-runs.json"),
                       (int) rv_json_int (RV_RECORD_PANEL (widget)->record, "id", 0));

  rv_compat_save_file (widget, _ ("Download JSON"), name, on_file_chosen);
}

static void
rv_record_panel_finalize (GObject *object)
{
  g_clear_pointer (&RV_RECORD_PANEL (object)->record, json_object_unref);
  g_free (RV_RECORD_PANEL (object)->checked_step);

  G_OBJECT_CLASS (rv_record_panel_parent_class)->finalize (object);
}

static void
rv_record_panel_class_init (RvRecordPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_record_panel_finalize;

  signals[COMMENT_ADDED] = g_signal_new ("comment-added", RV_TYPE_RECORD_PANEL, G_SIGNAL_RUN_LAST,
                                         0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[PLACE_ACTIVATED] =
      g_signal_new ("place-activated", RV_TYPE_RECORD_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_POINTER);
  signals[MESSAGE] = g_signal_new ("message", RV_TYPE_RECORD_PANEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[VIEW_CHANGED] = g_signal_new ("view-changed", RV_TYPE_RECORD_PANEL, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "record.show-place", "(iidddd)", show_place);
  gtk_widget_class_install_action (widget_class, "record.show-run", "x", show_run);
  gtk_widget_class_install_action (widget_class, "record.show-audit", "s", show_check);
  gtk_widget_class_install_action (widget_class, "record.show-second-review", "s", show_check);
  gtk_widget_class_install_action (widget_class, "record.close-check", NULL, close_check);
  gtk_widget_class_install_action (widget_class, "record.download", NULL, ask_for_file);

  g_type_ensure (RV_TYPE_COMMENTS_VIEW);
  g_type_ensure (RV_TYPE_ENTRY_LIST);
  g_type_ensure (RV_TYPE_RUN_VIEW);
  gtk_widget_class_set_css_name (widget_class, "recordpanel");
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/record/rv-record-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, RvRecordPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, RvRecordPanel, comments);
  gtk_widget_class_bind_template_child (widget_class, RvRecordPanel, activity);
  gtk_widget_class_bind_template_child (widget_class, RvRecordPanel, run);
  gtk_widget_class_bind_template_child (widget_class, RvRecordPanel, check_page);
  gtk_widget_class_bind_template_child (widget_class, RvRecordPanel, back_button);
  gtk_widget_class_bind_template_child (widget_class, RvRecordPanel, check_title);
  gtk_widget_class_bind_template_child (widget_class, RvRecordPanel, check);
  gtk_widget_class_bind_template_callback (widget_class, on_comment_added);
  gtk_widget_class_bind_template_callback (widget_class, on_view_changed);
}

static void
rv_record_panel_init (RvRecordPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rv_record_panel_new (void)
{
  return g_object_new (RV_TYPE_RECORD_PANEL, NULL);
}

void
rv_record_panel_set_record (RvRecordPanel *self, JsonObject *record)
{
  g_autoptr (JsonObject) before = NULL;
  JsonArray *activity = rv_json_array (record, "activity");

  g_return_if_fail (RV_IS_RECORD_PANEL (self));

  before = self->record;
  self->record = record != NULL ? json_object_ref (record) : NULL;

  if (rv_json_int (before, "id", 0) != rv_json_int (record, "id", 0))
    {
      g_clear_pointer (&self->checked_step, g_free);
      rv_entry_list_scroll (self->activity, RV_SCROLL_END);
    }
  else if (rv_json_length (activity) > rv_json_length (rv_json_array (before, "activity")))
    rv_entry_list_scroll (self->activity, RV_SCROLL_FOLLOW);

  rv_entry_list_set_entries (self->activity, activity, rv_activity_entry_new);
  rv_comments_view_set_record (self->comments, record);
  rv_run_view_set_record (self->run, record);
  update_check (self);
}

void
rv_record_panel_set_live_turn (RvRecordPanel *self, const char *text, const char *reasoning)
{
  g_return_if_fail (RV_IS_RECORD_PANEL (self));

  rv_run_view_set_live_turn (self->run, text, reasoning);
}

RvRecordView
rv_record_panel_get_view (RvRecordPanel *self)
{
  g_return_val_if_fail (RV_IS_RECORD_PANEL (self), RV_RECORD_VIEW_COMMENTS);

  for (gsize i = 0; i < G_N_ELEMENTS (view_names); i++)
    if (g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), view_names[i]) == 0)
      return (RvRecordView) i;
  return RV_RECORD_VIEW_COMMENTS;
}

void
rv_record_panel_set_view (RvRecordPanel *self, RvRecordView view)
{
  g_return_if_fail (RV_IS_RECORD_PANEL (self));
  g_return_if_fail (view < G_N_ELEMENTS (view_names));

  gtk_stack_set_visible_child_name (self->stack, view_names[view]);
}

void
rv_record_panel_show_run (RvRecordPanel *self, gint64 run)
{
  g_return_if_fail (RV_IS_RECORD_PANEL (self));

  if (rv_run_view_choose (self->run, run))
    rv_record_panel_set_view (self, RV_RECORD_VIEW_RUN);
  else
    g_signal_emit (self, signals[MESSAGE], 0, _ ("That run is no longer kept"));
}

void
rv_record_panel_commit_comment (RvRecordPanel *self)
{
  g_return_if_fail (RV_IS_RECORD_PANEL (self));

  rv_comments_view_commit (self->comments);
}

gint64
rv_record_panel_find_typed_comment (RvRecordPanel *self)
{
  g_return_val_if_fail (RV_IS_RECORD_PANEL (self), 0);

  return rv_comments_view_find_draft (self->comments);
}

guint
rv_record_panel_count_comments (RvRecordPanel *self)
{
  g_return_val_if_fail (RV_IS_RECORD_PANEL (self), 0);

  return rv_comments_view_count (self->comments);
}

void
rv_record_panel_download (RvRecordPanel *self, GFile *file)
{
  g_autoptr (JsonObject) record = NULL;
  g_autoptr (GTask) task = NULL;
  Download *download;

  g_return_if_fail (RV_IS_RECORD_PANEL (self));

  if (self->record == NULL)
    return;

  download = g_new (Download, 1);
  download->file = g_object_ref (file);
  record = rv_json_copy_object (self->record);
  rv_message_finish_object (record);
  download->json = rv_json_print_object (record, TRUE);
  task = g_task_new (self, NULL, on_written, NULL);
  g_task_set_task_data (task, download, download_free);
  rv_worker_run_alone (NULL, task, write_in_thread);
}
