/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-review-view.h"

#include "ui/desk/rv-desk.h"
#include "ui/desk/rv-undo-toast.h"
#include "ui/queue/rv-queue-status.h"
#include "ui/rv-compat.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"
#include "ui/rv-window.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

struct _RvReviewView
{
  AdwBin parent_instance;

  GtkPaned *sidebar;
  GtkPaned *main_pane;
  RvQueueView *queue;
  GtkStack *stack;
  AdwStatusPage *status;
  GtkWidget *welcome; /* nullable: in the stack until the project has a transaction */
  GtkPicture *first_page;
  RvDesk *desk;
  RvRecordPanel *record;
  RvReviewControls controls;

  RvWorkspace *workspace;
  RvQueueModel *queue_model;
  RvReviewPanels *panels;

  gint64 shown; /* the transaction on screen */
  RvState shown_state;
  AdwToast *refusal;    /* weak: a toast about the transaction on screen */
  gboolean is_browsing; /* the focus is to stay in the queue */
};

G_DEFINE_FINAL_TYPE (RvReviewView, rv_review_view, ADW_TYPE_BIN)

static GtkWindow *
get_window (RvReviewView *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

static AdwToast *
show_toast (RvReviewView *self, const char *text)
{
  return rv_window_toast (RV_WINDOW (get_window (self)), text);
}

static void
on_refused (RvReviewView *self, const char *text)
{
  g_set_weak_pointer (&self->refusal, show_toast (self, text));
}

static void
update_title (RvReviewView *self, const RvSnapshot *snapshot)
{
  const RvSummary *summary = snapshot != NULL ? snapshot->summary : NULL;
  g_autofree char *project = g_filename_display_basename (rv_workspace_get_dir (self->workspace));
  g_autofree char *name = summary != NULL ? rv_summary_format_name (summary) : NULL;
  g_autofree char *amount = summary != NULL ? rv_summary_format_amount (summary) : NULL;

  adw_window_title_set_title (self->controls.title, name != NULL ? name : _ ("Reviewer"));
  adw_window_title_set_subtitle (self->controls.title, name != NULL ? amount : project);
}

static GtkWidget *
choose_content (RvReviewView *self)
{
  if (self->welcome != NULL && rv_workspace_has_transactions (self->workspace))
    gtk_stack_remove (self->stack, g_steal_pointer (&self->welcome));

  if (self->shown != 0)
    return GTK_WIDGET (self->desk);
  if (gtk_picture_get_paintable (self->first_page) != NULL)
    return GTK_WIDGET (self->first_page);
  return self->welcome != NULL && rv_workspace_is_open (self->workspace)
             ? self->welcome
             : GTK_WIDGET (self->status);
}

static void
update_content (RvReviewView *self)
{
  GtkWidget *content;

  if (rv_workspace_get_selected (self->workspace) == 0)
    rv_queue_status_show (self->status, self->workspace,
                          rv_queue_model_get_answer (self->queue_model));

  content = choose_content (self);
  gtk_stack_set_visible_child (self->stack, content);
  rv_review_panels_set_content (self->panels, self->shown != 0, content == self->welcome);
}

static gboolean
has_focus_within (RvReviewView *self, gpointer widget)
{
  GtkWidget *focus = gtk_window_get_focus (get_window (self));

  return focus != NULL && gtk_widget_is_ancestor (focus, widget);
}

static void
on_chosen (RvReviewView *self, gint64 id)
{
  rv_review_view_select (self, id);
  self->is_browsing =
      gtk_window_get_focus_visible (get_window (self)) && has_focus_within (self, self->queue);
}

static void
on_activated (RvReviewView *self)
{
  if (rv_review_panels_is_narrow (self->panels))
    rv_review_panels_show_queue (self->panels, FALSE);
  self->is_browsing = FALSE;
  rv_desk_start (self->desk);
}

static void
on_listed (RvReviewView *self)
{
  if (rv_workspace_get_selected (self->workspace) == 0)
    on_chosen (self, rv_queue_view_get_neighbor (self->queue, 0));
  else if (rv_workspace_get_selected (self->workspace) == self->shown)
    rv_lookups_preload (rv_workspace_get_lookups (self->workspace),
                        rv_queue_view_get_neighbor (self->queue, 1));
}

static void
show_record (RvReviewView *self, const RvSnapshot *snapshot, gboolean is_news)
{
  const RvDecision *decision = snapshot != NULL ? rv_snapshot_find_last_decision (snapshot) : NULL;
  g_autofree char *count = NULL;

  rv_record_panel_set_record (self->record, snapshot != NULL ? snapshot->record : NULL);
  if (rv_record_panel_count_comments (self->record) > 0)
    count = g_strdup_printf ("%u", rv_record_panel_count_comments (self->record));
  rv_label_show_text (self->controls.comment_count, count);

  if (is_news && self->shown_state == RV_STATE_WAITING_FOR_PERSON && decision != NULL &&
      decision->source == RV_SOURCE_AGENT)
    rv_review_panels_open_record (self->panels, RV_RECORD_VIEW_COMMENTS);
  else if (is_news && self->shown_state == RV_STATE_WAITING_FOR_AGENT)
    rv_review_panels_open_record (
        self->panels,
        snapshot != NULL && rv_step_is (snapshot->transaction->step, "runner", "external")
            ? RV_RECORD_VIEW_ACTIVITY
            : RV_RECORD_VIEW_RUN);
}

static void
on_changed (RvReviewView *self)
{
  const RvSnapshot *snapshot = rv_workspace_get_snapshot (self->workspace);
  const RvTransaction *transaction = snapshot != NULL ? snapshot->transaction : NULL;
  gboolean is_other = transaction != NULL && transaction->id != self->shown;
  gboolean is_news = is_other || (transaction != NULL && transaction->state != self->shown_state);
  gboolean is_busy = (self->is_browsing && has_focus_within (self, self->queue)) ||
                     (!is_other && has_focus_within (self, self->record)) ||
                     rv_compat_has_dialog (GTK_WIDGET (self)) ||
                     !rv_window_is_showing (RV_WINDOW (get_window (self)), "review");

  if (transaction == NULL &&
      (has_focus_within (self, self->desk) || has_focus_within (self, self->record)))
    gtk_window_set_focus (get_window (self), NULL);

  if (is_other && self->shown != 0)
    rv_widget_withdraw_toast (GTK_WIDGET (self->stack), self->refusal);

  self->shown = transaction != NULL ? transaction->id : 0;
  if (transaction != NULL)
    self->shown_state = transaction->state;

  update_title (self, snapshot);
  update_content (self);
  show_record (self, snapshot, is_news && !rv_review_panels_is_narrow (self->panels));
  rv_desk_update (self->desk, !is_busy);
  rv_lookups_preload (rv_workspace_get_lookups (self->workspace),
                      rv_queue_view_get_neighbor (self->queue, 1));
}

static void
on_decided (RvReviewView *self, gint64 id, const char *action, const char *action_title)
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

  rv_review_view_select (self, rv_queue_view_pass_on (self->queue));
}

static void
on_comment_added (RvReviewView *self, const char *text)
{
  if (self->shown != 0)
    rv_editor_comment (rv_workspace_get_editor (self->workspace), self->shown, text);
}

static void
on_place_activated (RvReviewView *self, int document, const RvPlace *place)
{
  rv_desk_light (self->desk, document, *place);
}

/* Ctrl+Enter in the record panel must not reach the desk, because a user who is writing a comment
 * does not mean to decide. */
static gboolean
on_record_key_pressed (RvReviewView *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *focus = gtk_window_get_focus (get_window (self));

  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) || (state & GDK_CONTROL_MASK) == 0 ||
      !GTK_IS_TEXT (focus))
    return FALSE;

  g_signal_emit_by_name (focus, "activate");
  return TRUE;
}

static void
show_transaction (RvReviewView *self, gint64 id)
{
  rv_window_show_view (RV_WINDOW (get_window (self)), "review");
  rv_review_view_select (self, id);
}

static void
show (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  show_transaction (user_data, g_variant_get_int64 (parameter));
}

static void
take_over (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvReviewView *self = user_data;

  rv_editor_take_over (rv_workspace_get_editor (self->workspace), g_variant_get_int64 (parameter));
  show_transaction (self, g_variant_get_int64 (parameter));
}

static void
show_group (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvReviewView *self = user_data;

  rv_queue_view_choose_group (self->queue, g_variant_get_int32 (parameter));
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvReviewView *self = user_data;
  gint64 id = rv_queue_view_get_neighbor (self->queue, g_variant_get_int32 (parameter));

  if (id != 0)
    rv_review_view_select (self, id);
}

static void
rv_review_view_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), RV_TYPE_REVIEW_VIEW);

  G_OBJECT_CLASS (rv_review_view_parent_class)->dispose (object);
}

static void
rv_review_view_class_init (RvReviewViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_review_view_dispose;

  g_type_ensure (RV_TYPE_DESK);
  g_type_ensure (RV_TYPE_QUEUE_VIEW);
  g_type_ensure (RV_TYPE_RECORD_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/window/rv-review-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvReviewView, sidebar);
  gtk_widget_class_bind_template_child (widget_class, RvReviewView, main_pane);
  gtk_widget_class_bind_template_child (widget_class, RvReviewView, queue);
  gtk_widget_class_bind_template_child (widget_class, RvReviewView, stack);
  gtk_widget_class_bind_template_child (widget_class, RvReviewView, status);
  gtk_widget_class_bind_template_child (widget_class, RvReviewView, first_page);
  gtk_widget_class_bind_template_child (widget_class, RvReviewView, desk);
  gtk_widget_class_bind_template_child (widget_class, RvReviewView, record);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_comment_added);
  gtk_widget_class_bind_template_callback (widget_class, on_place_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_record_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, show_toast);
}

static void
rv_review_view_init (RvReviewView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rv_review_view_open (RvReviewView *self, RvWorkspace *workspace, const RvReviewControls *controls)
{
  static const GActionEntry actions[] = {
    { "show", show, "x" },
    { "show-group", show_group, "i" },
    { "step", step, "i" },
    { "take-over", take_over, "x" },
  };
  RvEditor *editor = rv_workspace_get_editor (workspace);

  g_return_if_fail (RV_IS_REVIEW_VIEW (self));

  self->workspace = g_object_ref (workspace);
  self->controls = *controls;
  self->queue_model = rv_queue_model_new (workspace);
  self->panels = rv_review_panels_new (&(RvReviewPanelWidgets){
      .sidebar = self->sidebar,
      .main_pane = self->main_pane,
      .queue = self->queue,
      .record = self->record,
      .queue_button = controls->queue_button,
      .comments_button = controls->comments_button,
      .activity_button = controls->activity_button,
  });
  rv_queue_view_set_model (self->queue, self->queue_model);
  rv_desk_set_workspace (self->desk, workspace);
  g_action_map_add_action_entries (G_ACTION_MAP (get_window (self)), actions,
                                   G_N_ELEMENTS (actions), self);

  g_signal_connect_swapped (self->queue_model, "updated", G_CALLBACK (on_listed), self);
  g_signal_connect_swapped (self->queue_model, "failed", G_CALLBACK (show_toast), self);
  g_signal_connect_swapped (workspace, "opened", G_CALLBACK (update_content), self);
  g_signal_connect_swapped (workspace, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (workspace, "refused", G_CALLBACK (on_refused), self);
  g_signal_connect_swapped (editor, "decided", G_CALLBACK (on_decided), self);
  g_signal_connect_swapped (editor, "taken-back", G_CALLBACK (rv_review_view_select), self);
  g_signal_connect_object (rv_workspace_get_live_turn (workspace), "changed",
                           G_CALLBACK (rv_record_panel_set_live_turn), self->record,
                           G_CONNECT_SWAPPED);
  on_changed (self);
}

void
rv_review_view_close (RvReviewView *self)
{
  g_return_if_fail (RV_IS_REVIEW_VIEW (self));

  g_signal_handlers_disconnect_by_data (self->queue, self);
  g_signal_handlers_disconnect_by_data (self->record, self);
  g_signal_handlers_disconnect_by_data (self->queue_model, self);
  g_signal_handlers_disconnect_by_data (self->workspace, self);
  g_signal_handlers_disconnect_by_data (rv_workspace_get_editor (self->workspace), self);

  rv_queue_model_close (self->queue_model);
  g_clear_object (&self->queue_model);
  g_clear_pointer (&self->panels, rv_review_panels_free);
  g_clear_weak_pointer (&self->refusal);
  g_clear_object (&self->workspace);
}

RvQueueView *
rv_review_view_get_queue (RvReviewView *self)
{
  g_return_val_if_fail (RV_IS_REVIEW_VIEW (self), NULL);

  return self->queue;
}

RvQueueModel *
rv_review_view_get_queue_model (RvReviewView *self)
{
  g_return_val_if_fail (RV_IS_REVIEW_VIEW (self), NULL);

  return self->queue_model;
}

RvReviewPanels *
rv_review_view_get_panels (RvReviewView *self)
{
  g_return_val_if_fail (RV_IS_REVIEW_VIEW (self), NULL);

  return self->panels;
}

gint64
rv_review_view_get_shown (RvReviewView *self)
{
  g_return_val_if_fail (RV_IS_REVIEW_VIEW (self), 0);

  return self->shown;
}

void
rv_review_view_select (RvReviewView *self, gint64 id)
{
  g_return_if_fail (RV_IS_REVIEW_VIEW (self));

  rv_desk_commit (self->desk);
  self->is_browsing = FALSE;
  rv_queue_view_set_current (self->queue, id);
  rv_workspace_select (self->workspace, id);
  update_content (self);
}

void
rv_review_view_commit (RvReviewView *self)
{
  g_return_if_fail (RV_IS_REVIEW_VIEW (self));

  rv_desk_commit (self->desk);
}

gint64
rv_review_view_show_typed_comment (RvReviewView *self)
{
  gint64 id;

  g_return_val_if_fail (RV_IS_REVIEW_VIEW (self), 0);

  id = rv_record_panel_find_typed_comment (self->record);
  if (id != 0)
    {
      show_transaction (self, id);
      rv_review_panels_open_record (self->panels, RV_RECORD_VIEW_COMMENTS);
    }
  return id;
}

void
rv_review_view_welcome (RvReviewView *self)
{
  g_autoptr (GtkBuilder) builder = NULL;

  g_return_if_fail (RV_IS_REVIEW_VIEW (self));

  if (self->welcome != NULL)
    return;

  builder = gtk_builder_new_from_resource ("/org/example/Reviewer/ui/window/rv-welcome.ui");
  self->welcome = GTK_WIDGET (gtk_builder_get_object (builder, "welcome"));
  gtk_stack_add_child (self->stack, self->welcome);
  update_content (self);
}

void
rv_review_view_show_first_page (RvReviewView *self, GdkPaintable *page)
{
  g_return_if_fail (RV_IS_REVIEW_VIEW (self));

  gtk_picture_set_paintable (self->first_page, page);
  update_content (self);
}

void
rv_review_view_set_low (RvReviewView *self, gboolean low)
{
  g_return_if_fail (RV_IS_REVIEW_VIEW (self));

  rv_desk_set_low (self->desk, low);
}
