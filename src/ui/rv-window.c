/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/desk/rv-undo-toast.h"
#include "ui/queue/rv-queue-status.h"
#include "ui/rv-compat.h"
#include "ui/rv-stand-in-bar.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (RvWindow, rv_window, ADW_TYPE_APPLICATION_WINDOW)

AdwToast *
rv_window_toast (RvWindow *self, const char *text)
{
  return rv_widget_show_toast (
      rv_widget_find (adw_view_stack_get_visible_child (self->views), ADW_TYPE_TOAST_OVERLAY),
      text);
}

static void
on_refused (RvWindow *self, const char *text)
{
  g_set_weak_pointer (&self->refusal, rv_window_toast (self, text));
}

gboolean
rv_window_is_showing (RvWindow *self, const char *view)
{
  return g_strcmp0 (adw_view_stack_get_visible_child_name (self->views), view) == 0;
}

static void
on_view_changed (RvWindow *self)
{
  gpointer of_review[] = { self->title, self->queue_button, self->comments_button,
                           self->activity_button };

  for (gsize i = 0; i < G_N_ELEMENTS (of_review); i++)
    gtk_widget_set_visible (of_review[i], rv_window_is_showing (self, "review"));
}

static void
update_title (RvWindow *self, const RvSnapshot *snapshot)
{
  const RvSummary *summary = snapshot != NULL ? snapshot->summary : NULL;
  g_autofree char *project = g_filename_display_basename (rv_workspace_get_dir (self->workspace));
  g_autofree char *name = summary != NULL ? rv_summary_format_name (summary) : NULL;
  g_autofree char *amount = summary != NULL ? rv_summary_format_amount (summary) : NULL;

  adw_window_title_set_title (self->title, name != NULL ? name : _ ("Reviewer"));
  adw_window_title_set_subtitle (self->title, name != NULL ? amount : project);
}

static GtkWidget *
choose_content (RvWindow *self)
{
  if (self->welcome != NULL && rv_workspace_has_transactions (self->workspace))
    gtk_stack_remove (self->stack, g_steal_pointer (&self->welcome));

  if (self->shown != 0)
    return GTK_WIDGET (self->desk);
  return self->welcome != NULL && rv_workspace_is_open (self->workspace)
             ? self->welcome
             : GTK_WIDGET (self->status);
}

static void
update_content (RvWindow *self)
{
  gboolean is_open = rv_workspace_is_open (self->workspace);
  gboolean was_welcoming = rv_window_is_welcoming (self);

  if (rv_workspace_get_selected (self->workspace) == 0)
    rv_queue_status_show (self->status, self->workspace, rv_queue_model_get_answer (self->listing));
  gtk_stack_set_visible_child (self->stack, choose_content (self));
  if (was_welcoming != rv_window_is_welcoming (self))
    rv_window_update_panels (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.import", is_open);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.split", self->shown != 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.back-up",
                                 is_open && rv_workspace_get_trial (self->workspace) == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.export",
                                 is_open && rv_workspace_get_trial (self->workspace) == NULL);
}

void
rv_window_select (RvWindow *self, gint64 id)
{
  rv_desk_commit (self->desk);
  self->browsing = FALSE;
  rv_queue_view_set_current (self->queue, id);
  rv_workspace_select (self->workspace, id);
  update_content (self);
}

static gboolean
has_focus_within (RvWindow *self, gpointer widget)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  return focus != NULL && gtk_widget_is_ancestor (focus, widget);
}

static void
on_chosen (RvWindow *self, gint64 id)
{
  rv_window_select (self, id);
  self->browsing =
      gtk_window_get_focus_visible (GTK_WINDOW (self)) && has_focus_within (self, self->queue);
}

static void
on_activated (RvWindow *self)
{
  if (self->is_narrow)
    gtk_toggle_button_set_active (self->queue_button, FALSE);
  self->browsing = FALSE;
  rv_desk_start (self->desk);
}

static void
on_listed (RvWindow *self)
{
  if (rv_workspace_get_selected (self->workspace) == 0)
    on_chosen (self, rv_queue_view_get_neighbor (self->queue, 0));
  else if (rv_workspace_get_selected (self->workspace) == self->shown)
    rv_lookups_preload (rv_workspace_get_lookups (self->workspace),
                        rv_queue_view_get_neighbor (self->queue, 1));
  rv_window_import_arrivals (self);
}

static void
show_record (RvWindow *self, const RvSnapshot *snapshot, gboolean is_news)
{
  JsonObject *decision = snapshot != NULL ? rv_snapshot_get_last_decision (snapshot) : NULL;
  g_autofree char *count = NULL;

  rv_record_panel_set_record (self->record, snapshot != NULL ? snapshot->record : NULL);
  if (rv_record_panel_count_comments (self->record) > 0)
    count = g_strdup_printf ("%u", rv_record_panel_count_comments (self->record));
  rv_label_show_text (self->comment_count, count);

  if (is_news && self->shown_state == RV_STATE_WAITING_FOR_PERSON && decision != NULL &&
      rv_source_read (decision) == RV_SOURCE_AGENT)
    rv_window_open_record (self, RV_RECORD_VIEW_COMMENTS);
  else if (is_news && self->shown_state == RV_STATE_WAITING_FOR_AGENT)
    rv_window_open_record (
        self, snapshot != NULL && rv_step_is (snapshot->transaction->step, "runner", "external")
                  ? RV_RECORD_VIEW_ACTIVITY
                  : RV_RECORD_VIEW_RUN);
  rv_window_update_panels (self);
}

static void
on_changed (RvWindow *self)
{
  const RvSnapshot *snapshot = rv_workspace_get_snapshot (self->workspace);
  const RvTransaction *transaction = snapshot != NULL ? snapshot->transaction : NULL;
  gboolean is_other = transaction != NULL && transaction->id != self->shown;
  gboolean is_news = is_other || (transaction != NULL && transaction->state != self->shown_state);
  gboolean is_busy = (self->browsing && has_focus_within (self, self->queue)) ||
                     (!is_other && has_focus_within (self, self->record)) ||
                     rv_compat_has_dialog (GTK_WIDGET (self)) ||
                     !rv_window_is_showing (self, "review");

  if (transaction == NULL &&
      (has_focus_within (self, self->desk) || has_focus_within (self, self->record)))
    gtk_window_set_focus (GTK_WINDOW (self), NULL);

  if (is_other && self->shown != 0)
    rv_widget_withdraw_toast (GTK_WIDGET (self->stack), self->refusal);

  self->shown = transaction != NULL ? transaction->id : 0;
  if (transaction != NULL)
    self->shown_state = transaction->state;

  update_title (self, snapshot);
  update_content (self);
  show_record (self, snapshot, is_news && !self->is_narrow);
  rv_desk_update (self->desk, !is_busy);
  rv_lookups_preload (rv_workspace_get_lookups (self->workspace),
                      rv_queue_view_get_neighbor (self->queue, 1));
}

static void
on_decided (RvWindow *self, gint64 id, const char *action, const char *action_title)
{
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  if (id != self->shown || id != rv_workspace_get_selected (self->workspace))
    return;

  name = rv_summary_format_name (rv_workspace_get_snapshot (self->workspace)->summary);
  if (g_str_equal (action, "accept"))
    /* Translators: a transaction */
    text = g_strdup_printf (_ ("Accepted %s"), name);
  else if (g_str_equal (action, "reject"))
    /* Translators: a transaction */
    text = g_strdup_printf (_ ("Rejected %s"), name);
  else
    /* Translators: a transaction, and the title of a Send To action */
    text = g_strdup_printf (_ ("Sent %s to %s"), name, action_title);

  rv_record_panel_commit_comment (self->record);
  rv_undo_toast_show (GTK_WIDGET (self->stack), self->workspace, text);

  rv_window_select (self, rv_queue_view_pass_on (self->queue));
}

static void
on_opened (RvWindow *self)
{
  const char *model = rv_workspace_get_demo_model (self->workspace);
  g_autofree char *text =
      model != NULL
          ? g_strdup_printf (_ ("Demo with invented documents. The agent runs on %s."), model)
          : g_strdup (_ ("Demo with invented documents. It runs on Page check, with no model."));

  rv_label_show_text (self->demo_label, text);
  gtk_widget_set_visible (self->demo_button, model == NULL);
  gtk_widget_set_visible (self->demo_bar, rv_workspace_is_demo (self->workspace) &&
                                              rv_workspace_get_error (self->workspace) == NULL);
  update_content (self);
}

static void
on_comment_added (RvWindow *self, const char *text)
{
  if (self->shown != 0)
    rv_editor_comment (rv_workspace_get_editor (self->workspace), self->shown, text);
}

static void
on_place_activated (RvWindow *self, int document, const RvPlace *place)
{
  rv_desk_light (self->desk, document, *place);
}

/* Whoever presses Ctrl+Enter while writing a comment does not mean to decide. */
static gboolean
on_record_key_pressed (RvWindow *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) || (state & GDK_CONTROL_MASK) == 0 ||
      !GTK_IS_TEXT (focus))
    return FALSE;

  g_signal_emit_by_name (focus, "activate");
  return TRUE;
}

static gboolean
rv_window_close_request (GtkWindow *window)
{
  RvWindow *self = RV_WINDOW (window);

  if (rv_window_ask_about_unsaved (self))
    return TRUE;

  rv_desk_commit (self->desk);
  rv_window_save_state (self);

  return GTK_WINDOW_CLASS (rv_window_parent_class)->close_request (window);
}

static void
rv_window_dispose (GObject *object)
{
  RvWindow *self = RV_WINDOW (object);

  if (self->workspace != NULL)
    {
      g_cancellable_cancel (self->cancellable);
      g_signal_handlers_disconnect_by_data (self->record, self);
      g_signal_handlers_disconnect_by_data (self->views, self);
      g_signal_handlers_disconnect_by_data (self->workspace, self);
      g_signal_handlers_disconnect_by_data (rv_workspace_get_editor (self->workspace), self);
      rv_window_close_queue (self);
      rv_workspace_close (self->workspace);
    }
  rv_window_close_intake (self);
  g_clear_handle_id (&self->adapt_source, g_source_remove);
  g_clear_weak_pointer (&self->refusal);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_WINDOW);
  g_clear_object (&self->server);
  g_clear_object (&self->tasks);
  g_clear_object (&self->workspace);
  g_clear_object (&self->settings);
  g_clear_object (&self->cancellable);

  G_OBJECT_CLASS (rv_window_parent_class)->dispose (object);
}

static void
rv_window_class_init (RvWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = rv_window_close_request;

  g_type_ensure (RV_TYPE_DESK);
  g_type_ensure (RV_TYPE_EXCHANGE_BARS);
  g_type_ensure (RV_TYPE_QUEUE_VIEW);
  g_type_ensure (RV_TYPE_RECORD_PANEL);
  g_type_ensure (RV_TYPE_WORKFLOW_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/rv-window.ui");
  gtk_widget_class_bind_template_child (widget_class, RvWindow, title);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, queue_button);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, comments_button);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, activity_button);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, comment_count);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, demo_bar);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, demo_label);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, demo_button);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, bars);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, main_pane);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, queue);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, status);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, desk);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, record);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, views);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, workflow);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, knowledge);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, knowledge_tools);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, reports);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, reports_tools);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, assistant_button);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, assistant_holder);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_comment_added);
  gtk_widget_class_bind_template_callback (widget_class, on_place_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_record_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, rv_window_toast);
  rv_window_install_layout (widget_class);
  rv_window_install_actions (widget_class);
}

static void
rv_window_init (RvWindow *self)
{
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  rv_window_open_intake (self);
}

RvWindow *
rv_window_new (GtkApplication *application, RvWorkspace *workspace, GSettings *settings)
{
  RvWindow *self = g_object_new (RV_TYPE_WINDOW, "application", application, NULL);

  self->workspace = g_object_ref (workspace);
  self->tasks = rv_project_tasks_new (workspace);
  self->settings = g_object_ref (settings);
  self->server = rv_server_switch_new (workspace, settings);
  g_signal_connect_swapped (self->server, "failed", G_CALLBACK (rv_window_toast), self);
  rv_window_restore_state (self);
  rv_window_open_queue (self);
  rv_window_track_projects (self);

  gtk_widget_insert_after (rv_stand_in_bar_new (self->tasks),
                           gtk_widget_get_parent (self->demo_bar), self->demo_bar);
  rv_exchange_bars_set_tasks (self->bars, self->tasks);
  rv_desk_set_workspace (self->desk, workspace);
  rv_workflow_view_set_workspace (self->workflow, workspace);
  rv_window_add_knowledge (self);
  rv_window_add_reports (self);
  g_signal_connect_swapped (self->views, "notify::visible-child", G_CALLBACK (on_view_changed),
                            self);
  g_signal_connect_swapped (workspace, "opened", G_CALLBACK (on_opened), self);
  g_signal_connect_swapped (self->listing, "updated", G_CALLBACK (on_listed), self);
  g_signal_connect_swapped (workspace, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (rv_workspace_get_editor (workspace), "decided", G_CALLBACK (on_decided),
                            self);
  g_signal_connect_swapped (rv_workspace_get_editor (workspace), "taken-back",
                            G_CALLBACK (rv_window_select), self);
  g_signal_connect_swapped (workspace, "refused", G_CALLBACK (on_refused), self);
  g_signal_connect_object (rv_workspace_get_live_turn (workspace), "changed",
                           G_CALLBACK (rv_record_panel_set_live_turn), self->record,
                           G_CONNECT_SWAPPED);

  on_changed (self);
  rv_workspace_open (workspace);
  return self;
}

void
rv_window_welcome (RvWindow *self)
{
  g_autoptr (GtkBuilder) builder = NULL;

  if (self->welcome != NULL)
    return;

  builder = gtk_builder_new_from_resource ("/org/example/Reviewer/ui/rv-welcome.ui");
  self->welcome = GTK_WIDGET (gtk_builder_get_object (builder, "welcome"));
  gtk_stack_add_child (self->stack, self->welcome);
  update_content (self);
}

RvWorkspace *
rv_window_get_workspace (RvWindow *self)
{
  return self->workspace;
}
