/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window.h"

#include "store/rv-trial.h"
#include "ui/preferences/rv-outside-page.h"
#include "ui/preferences/rv-preferences.h"
#include "ui/preferences/rv-scans-page.h"
#include "ui/rv-company-bar.h"
#include "ui/rv-compat.h"
#include "ui/rv-shortcuts.h"
#include "ui/rv-stand-in-bar.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"
#include "ui/window/rv-arrival-notifier.h"
#include "ui/window/rv-assistant-pane.h"
#include "ui/window/rv-backup-actions.h"
#include "ui/window/rv-bulk-actions.h"
#include "ui/window/rv-export-actions.h"
#include "ui/window/rv-importer.h"
#include "ui/window/rv-knowledge-sections.h"
#include "ui/window/rv-notice-bar.h"
#include "ui/window/rv-ocr-bar.h"
#include "ui/window/rv-playground-actions.h"
#include "ui/window/rv-project-actions.h"
#include "ui/window/rv-recent-projects.h"
#include "ui/window/rv-report-sections.h"
#include "ui/window/rv-review-view.h"
#include "ui/window/rv-split-actions.h"
#include "ui/window/rv-window-state.h"
#include "ui/workflow/rv-workflow-view.h"

#include <glib/gi18n.h>

/* From the width WIDE on, the record panel has a column of its own. Below the height LOW, the
 * tables shrink. */
#define WIDE 1600
#define LOW 760

/* Under this width the sidebar would leave too little of the page. */
#define NARROW 1150

struct _RvWindow
{
  AdwApplicationWindow parent_instance;

  AdwViewSwitcher *switcher;
  AdwWindowTitle *title;
  GtkSpinner *spinner;
  GtkToggleButton *queue_button;
  GtkToggleButton *comments_button;
  GtkToggleButton *activity_button;
  GtkToggleButton *assistant_button;
  GtkWidget *comment_count;
  GMenu *recent_menu;
  RvNoticeBar *notice_bar;
  RvOcrBar *ocr_bar;
  RvExchangeBars *bars;
  AdwViewStack *views;
  RvReviewView *review;
  RvSections *knowledge;
  RvWorkflowView *workflow;
  RvSections *reports;
  AdwClamp *assistant_holder;

  RvWorkspace *workspace;
  RvProjectTasks *tasks;
  RvServerSwitch *server;
  RvOcrSetup *ocr;
  GSettings *settings;
  GCancellable *cancellable;
  RvImporter *importer;
  RvArrivalNotifier *notifier;
  RvAssistantPane *assistant;

  guint adapt_source;
  gboolean discards_unsaved; /* the user has agreed to close without saving */
};

G_DEFINE_FINAL_TYPE (RvWindow, rv_window, ADW_TYPE_APPLICATION_WINDOW)

/* The sections are made when they are first shown, so that the window opens sooner. */
static void
on_view_changed (RvWindow *self)
{
  gpointer of_review[] = { self->title, self->queue_button, self->comments_button,
                           self->activity_button };

  if (rv_window_is_showing (self, "knowledge") && rv_sections_is_empty (self->knowledge))
    rv_knowledge_sections_fill (self->knowledge, self->tasks, self->settings);
  if (rv_window_is_showing (self, "reports") && rv_sections_is_empty (self->reports))
    rv_report_sections_fill (self->reports, self->tasks);

  rv_assistant_pane_place (self->assistant);
  for (gsize i = 0; i < G_N_ELEMENTS (of_review); i++)
    gtk_widget_set_visible (of_review[i], rv_window_is_showing (self, "review"));
}

/* A trial (the Playground or an evaluation) works on copies of the configuration and knowledge, so
 * its window has only the Review view. */
static void
on_opened (RvWindow *self)
{
  const char *trial = rv_workspace_get_trial (self->workspace);

  rv_notice_bar_show (self->notice_bar, self->workspace);
  if (trial == NULL)
    return;

  gtk_window_set_title (GTK_WINDOW (self), g_str_equal (trial, RV_TRIAL_PLAYGROUND)
                                               ? _ ("Playground")
                                               : _ ("Evaluation"));
  gtk_widget_set_visible (GTK_WIDGET (self->switcher), FALSE);
}

static gboolean
on_drop (RvWindow *self, const GValue *value)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  if (rv_knowledge_sections_drop (self->knowledge, g_value_get_boxed (value)))
    return TRUE;

  for (const GSList *l = g_value_get_boxed (value); l != NULL; l = l->next)
    g_ptr_array_add (files, l->data);
  rv_window_import (self, (GFile **) files->pdata, files->len);
  return TRUE;
}

static void
on_models_changed (gpointer workspace)
{
  rv_workspace_open (workspace);
}

/* A trial's window gets no page for outside agents, because none works in a trial. */
static void
show_preferences (RvWindow *self, gboolean starts_at_scans)
{
  GtkWidget *dialog =
      rv_preferences_present (GTK_WIDGET (self), on_models_changed, self->workspace);
  AdwPreferencesPage *scans = rv_scans_page_new (self->ocr);

  rv_compat_preferences_add_page (dialog, scans);
  if (starts_at_scans)
    g_object_set (dialog, "visible-page", scans, NULL);
  if (rv_workspace_get_trial (self->workspace) == NULL)
    rv_compat_preferences_add_page (dialog, rv_outside_page_new (self->tasks, self->server));
}

static void
show_dialog (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (g_str_equal (action, "win.preferences") || g_str_equal (action, "win.set-up-ocr"))
    show_preferences (RV_WINDOW (widget), g_str_equal (action, "win.set-up-ocr"));
  else if (g_str_equal (action, "win.shortcuts"))
    rv_shortcuts_present (widget);
  else
    rv_compat_show_about (widget);
}

static void
reopen (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_workspace_open (RV_WINDOW (widget)->workspace);
}

static void
show_view (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);

  if (gtk_widget_get_visible (GTK_WIDGET (self->switcher)))
    rv_window_show_view (self, g_variant_get_string (parameter, NULL));
}

static void
open_lessons (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);

  rv_window_show_view (self, "knowledge");
  rv_knowledge_sections_show_lessons (self->knowledge, g_variant_get_string (parameter, NULL));
}

static void
open_company (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);

  gtk_widget_activate_action (widget, "win.view", "s", "workflow");
  if (rv_window_is_showing (self, "workflow"))
    rv_workflow_view_show (self->workflow, "");
}

static void
ask_for_review (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);
  const char *step = rv_window_is_showing (self, "workflow")
                         ? rv_workflow_view_get_step (self->workflow)
                         : rv_knowledge_sections_get_step (self->knowledge);
  g_autofree char *question =
      step != NULL ? g_strdup_printf (_ ("Have the work of the step “%s” reviewed."), step)
                   : g_strdup (_ ("Have the work of the Agent Review step reviewed."));

  gtk_widget_activate_action (widget, "win.ask", "s", question);
}

static gboolean
search (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  RvReviewView *review = RV_WINDOW (widget)->review;

  rv_review_panels_show_queue (rv_review_view_get_panels (review), TRUE);
  rv_queue_view_focus_search (rv_review_view_get_queue (review));
  return TRUE;
}

/* Handles Undo when the last decision has emptied the queue, so that no desk is shown to handle
 * it. */
static gboolean
take_back (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  RvWindow *self = RV_WINDOW (widget);

  if (rv_review_view_get_shown (self->review) != 0)
    return FALSE;

  rv_editor_take_back (rv_workspace_get_editor (self->workspace));
  return TRUE;
}

static void
fold_for_width (RvWindow *self, int width)
{
  double scale;
  int dpi;

  /* The thresholds grow with the text scale, because large text needs more room, though the page
   * does not. */
  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-xft-dpi", &dpi, NULL);
  scale = MAX (dpi / (96.0 * 1024), 1);
  adw_view_switcher_set_policy (self->switcher, width < WIDE * scale
                                                    ? ADW_VIEW_SWITCHER_POLICY_NARROW
                                                    : ADW_VIEW_SWITCHER_POLICY_WIDE);
  rv_review_panels_set_narrow (rv_review_view_get_panels (self->review),
                               width < NARROW * (1 + scale) / 2);
}

static gboolean
adapt (gpointer user_data)
{
  RvWindow *self = user_data;
  int width = gtk_widget_get_width (GTK_WIDGET (self));

  self->adapt_source = 0;
  rv_assistant_pane_place (self->assistant);
  fold_for_width (self, width);
  rv_review_view_set_low (self->review, gtk_widget_get_height (GTK_WIDGET (self)) < LOW);
  rv_review_panels_set_wide (rv_review_view_get_panels (self->review), width >= WIDE);
  return G_SOURCE_REMOVE;
}

static void
rv_window_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  RvWindow *self = RV_WINDOW (widget);

  GTK_WIDGET_CLASS (rv_window_parent_class)->size_allocate (widget, width, height, baseline);

  /* Widgets must not be moved while they are being laid out. */
  if (self->adapt_source == 0)
    self->adapt_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, adapt, self, NULL);
}

static gboolean
close_window (gpointer window)
{
  gtk_window_close (window);
  return G_SOURCE_REMOVE;
}

/* Closing waits for an idle, because a window does not close while it still shows the dialog. */
static void
on_discarded (GtkWidget *widget, const char *subject)
{
  RV_WINDOW (widget)->discards_unsaved = TRUE;
  g_idle_add_full (G_PRIORITY_DEFAULT, close_window, g_object_ref (widget), g_object_unref);
}

/* Returns a sentence for each thing that was typed and is not saved unless the user acts. It also
 * brings the last of those things on screen. */
static GStrv
show_unsaved (RvWindow *self)
{
  g_autoptr (GStrvBuilder) sentences = g_strv_builder_new ();
  gint64 commented = rv_review_view_show_typed_comment (self->review);

  if (commented != 0)
    {
      g_autofree char *sentence = g_strdup_printf (
          _ ("Your comment on transaction %lld has not been added."), (long long) commented);

      g_strv_builder_add (sentences, sentence);
    }
  if (rv_knowledge_sections_has_unsaved (self->knowledge))
    {
      g_strv_builder_add (sentences, _ ("The lesson that you are writing has not been saved."));
      gtk_widget_activate_action (GTK_WIDGET (self), "win.open-lessons", "s", "");
    }
  if (rv_workflow_view_has_unsaved (self->workflow))
    {
      g_strv_builder_add (sentences, _ ("Your last edits of the workflow could not be saved."));
      rv_window_show_view (self, "workflow");
    }
  return g_strv_builder_end (sentences);
}

/* Returns whether closing has to wait for the answer. */
static gboolean
ask_about_unsaved (RvWindow *self)
{
  g_auto (GStrv) sentences = self->discards_unsaved ? NULL : show_unsaved (self);
  g_autofree char *body = NULL;

  if (sentences == NULL || *sentences == NULL)
    return FALSE;

  body = g_strjoinv (" ", sentences);
  rv_compat_confirm (GTK_WIDGET (self), _ ("Discard Your Changes?"), body, _ ("_Discard"), NULL,
                     on_discarded);
  return TRUE;
}

static gboolean
rv_window_close_request (GtkWindow *window)
{
  RvWindow *self = RV_WINDOW (window);

  if (ask_about_unsaved (self))
    return TRUE;

  rv_review_view_commit (self->review);
  rv_window_state_save (window, self->review, self->settings);

  return GTK_WINDOW_CLASS (rv_window_parent_class)->close_request (window);
}

static void
rv_window_dispose (GObject *object)
{
  RvWindow *self = RV_WINDOW (object);

  if (self->workspace != NULL)
    {
      g_cancellable_cancel (self->cancellable);
      g_signal_handlers_disconnect_by_data (self->views, self);
      g_signal_handlers_disconnect_by_data (self->workspace, self);
      g_clear_pointer (&self->assistant, rv_assistant_pane_free);
      g_clear_pointer (&self->notifier, rv_arrival_notifier_free);
      g_clear_pointer (&self->importer, rv_importer_free);
      rv_ocr_setup_stop_download (self->ocr);
      rv_review_view_close (self->review);
      rv_workspace_close (self->workspace);
    }
  g_clear_handle_id (&self->adapt_source, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_WINDOW);
  g_clear_object (&self->server);
  g_clear_object (&self->ocr);
  g_clear_object (&self->tasks);
  g_clear_object (&self->workspace);
  g_clear_object (&self->settings);
  g_clear_object (&self->cancellable);

  G_OBJECT_CLASS (rv_window_parent_class)->dispose (object);
}

static void
add_shortcuts (GtkWidgetClass *widget_class)
{
  static const char *const keys[][2] = {
    { "<Alt>Down", "win.step(1)" },           { "<Alt>Up", "win.step(-1)" },
    { "<Control>o", "win.import" },           { "<Control><Shift>o", "win.open-project" },
    { "<Control>e", "win.export" },           { "<Control>h", "win.hold" },
    { "<Control><Shift>h", "win.release" },   { "<Control>comma", "win.preferences" },
    { "<Control>question", "win.shortcuts" }, { "<Control>w", "window.close" },
    { "<Control>1", "win.view::review" },     { "<Control>2", "win.view::knowledge" },
    { "<Control>3", "win.view::workflow" },   { "<Control>4", "win.view::reports" },
  };

  gtk_widget_class_add_binding (widget_class, GDK_KEY_k, GDK_CONTROL_MASK, search, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, take_back, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GtkShortcut) shortcut = rv_shortcut_new (keys[i][0], keys[i][1]);

      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }
}

static void
rv_window_class_init (RvWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_window_dispose;
  widget_class->size_allocate = rv_window_size_allocate;
  GTK_WINDOW_CLASS (klass)->close_request = rv_window_close_request;

  g_type_ensure (RV_TYPE_EXCHANGE_BARS);
  g_type_ensure (RV_TYPE_NOTICE_BAR);
  g_type_ensure (RV_TYPE_OCR_BAR);
  g_type_ensure (RV_TYPE_REVIEW_VIEW);
  g_type_ensure (RV_TYPE_SECTIONS);
  g_type_ensure (RV_TYPE_WORKFLOW_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/rv-window.ui");
  gtk_widget_class_bind_template_child (widget_class, RvWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, title);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, queue_button);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, comments_button);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, activity_button);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, assistant_button);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, comment_count);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, notice_bar);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, ocr_bar);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, bars);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, views);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, review);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, knowledge);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, workflow);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, reports);
  gtk_widget_class_bind_template_child (widget_class, RvWindow, assistant_holder);

  gtk_widget_class_install_action (widget_class, "win.about", NULL, show_dialog);
  gtk_widget_class_install_action (widget_class, "win.preferences", NULL, show_dialog);
  gtk_widget_class_install_action (widget_class, "win.set-up-ocr", NULL, show_dialog);
  gtk_widget_class_install_action (widget_class, "win.shortcuts", NULL, show_dialog);
  gtk_widget_class_install_action (widget_class, "win.reopen", NULL, reopen);
  gtk_widget_class_install_action (widget_class, "win.view", "s", show_view);
  gtk_widget_class_install_action (widget_class, "win.open-lessons", "s", open_lessons);
  gtk_widget_class_install_action (widget_class, "win.our-company", NULL, open_company);
  gtk_widget_class_install_action (widget_class, "win.ask-for-review", NULL, ask_for_review);
  add_shortcuts (widget_class);
}

static void
rv_window_init (RvWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->cancellable = g_cancellable_new ();
  self->ocr = rv_ocr_setup_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  /* The window handles a drop before its entries do, because they would insert the files' names as
   * text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

static void
add_parts (RvWindow *self)
{
  RvReviewControls controls = { self->title, self->queue_button, self->comments_button,
                                self->activity_button, self->comment_count };
  GtkWidget *notice_bar = GTK_WIDGET (self->notice_bar);

  rv_review_view_open (self->review, self->workspace, &controls);
  rv_workflow_view_set_workspace (self->workflow, self->workspace);
  rv_exchange_bars_set_tasks (self->bars, self->tasks);
  rv_ocr_bar_watch (self->ocr_bar, self->tasks, self->ocr);
  gtk_widget_insert_after (rv_company_bar_new (self->tasks), gtk_widget_get_parent (notice_bar),
                           notice_bar);
  gtk_widget_insert_after (rv_stand_in_bar_new (self->tasks), gtk_widget_get_parent (notice_bar),
                           notice_bar);
  rv_recent_projects_track (self->settings, self->workspace, self->recent_menu);

  self->importer = rv_importer_new (self, self->spinner, self->bars, self->ocr_bar);
  self->notifier =
      rv_arrival_notifier_new (GTK_WINDOW (self), rv_review_view_get_queue_model (self->review),
                               rv_workspace_get_dir (self->workspace));
  self->assistant =
      rv_assistant_pane_new (self, self->views, self->assistant_button, self->assistant_holder);

  rv_backup_actions_install (self);
  rv_bulk_actions_install (self);
  rv_export_actions_install (self);
  rv_playground_actions_install (self);
  rv_project_actions_install (self);
  rv_split_actions_install (self);
}

RvWindow *
rv_window_new (GtkApplication *application, RvWorkspace *workspace, GSettings *settings)
{
  RvWindow *self;

  g_return_val_if_fail (RV_IS_WORKSPACE (workspace) && G_IS_SETTINGS (settings), NULL);

  self = g_object_new (RV_TYPE_WINDOW, "application", application, NULL);
  self->workspace = g_object_ref (workspace);
  self->tasks = rv_project_tasks_new (workspace);
  self->settings = g_object_ref (settings);
  self->server = rv_server_switch_new (workspace, settings);
  add_parts (self);

  /* A narrow window folds its sidebar away before the first layout, or the sidebar would widen the
   * window. */
  fold_for_width (self, rv_window_state_restore (GTK_WINDOW (self), self->review, settings));

  g_signal_connect_swapped (self->server, "failed", G_CALLBACK (rv_window_toast), self);
  g_signal_connect_swapped (self->views, "notify::visible-child", G_CALLBACK (on_view_changed),
                            self);
  g_signal_connect_swapped (workspace, "opened", G_CALLBACK (on_opened), self);
  rv_workspace_open (workspace);
  return self;
}

RvWorkspace *
rv_window_get_workspace (RvWindow *self)
{
  g_return_val_if_fail (RV_IS_WINDOW (self), NULL);

  return self->workspace;
}

RvProjectTasks *
rv_window_get_tasks (RvWindow *self)
{
  g_return_val_if_fail (RV_IS_WINDOW (self), NULL);

  return self->tasks;
}

GSettings *
rv_window_get_settings (RvWindow *self)
{
  g_return_val_if_fail (RV_IS_WINDOW (self), NULL);

  return self->settings;
}

RvImporter *
rv_window_get_importer (RvWindow *self)
{
  g_return_val_if_fail (RV_IS_WINDOW (self), NULL);

  return self->importer;
}

RvReviewView *
rv_window_get_review_view (RvWindow *self)
{
  g_return_val_if_fail (RV_IS_WINDOW (self), NULL);

  return self->review;
}

GCancellable *
rv_window_get_cancellable (RvWindow *self)
{
  g_return_val_if_fail (RV_IS_WINDOW (self), NULL);

  return self->cancellable;
}

void
rv_window_show_view (RvWindow *self, const char *view)
{
  g_return_if_fail (RV_IS_WINDOW (self));

  adw_view_stack_set_visible_child_name (self->views, view);
}

gboolean
rv_window_is_showing (RvWindow *self, const char *view)
{
  g_return_val_if_fail (RV_IS_WINDOW (self), FALSE);

  return g_strcmp0 (adw_view_stack_get_visible_child_name (self->views), view) == 0;
}

AdwToast *
rv_window_toast (RvWindow *self, const char *text)
{
  g_return_val_if_fail (RV_IS_WINDOW (self), NULL);

  return rv_widget_show_toast (
      rv_widget_find (adw_view_stack_get_visible_child (self->views), ADW_TYPE_TOAST_OVERLAY),
      text);
}

void
rv_window_enable_action (RvWindow *self, const char *name, gboolean enabled)
{
  g_return_if_fail (RV_IS_WINDOW (self));

  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

void
rv_window_welcome (RvWindow *self)
{
  g_return_if_fail (RV_IS_WINDOW (self));

  rv_review_view_welcome (self->review);
}

void
rv_window_import (RvWindow *self, GFile *const *files, guint n_files)
{
  g_return_if_fail (RV_IS_WINDOW (self));

  rv_importer_add_files (self->importer, files, n_files);
}
