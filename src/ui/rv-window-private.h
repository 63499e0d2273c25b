/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/desk/rv-desk.h"
#include "ui/exchange/rv-exchange-bars.h"
#include "ui/exchange/rv-import-request.h"
#include "ui/preferences/rv-server-switch.h"
#include "ui/queue/rv-queue-view.h"
#include "ui/record/rv-record-panel.h"
#include "ui/rv-project-tasks.h"
#include "ui/rv-window.h"
#include "ui/workflow/rv-workflow-view.h"

G_BEGIN_DECLS

struct _RvWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkWidget *spinner;
  GtkToggleButton *queue_button;
  GtkToggleButton *comments_button;
  GtkToggleButton *activity_button;
  GtkWidget *comment_count;
  GtkWidget *demo_bar;
  GtkWidget *demo_label;
  GtkWidget *demo_button;
  RvExchangeBars *bars;
  GtkPaned *sidebar; /* the queue, and in a narrow window the record under it */
  GtkPaned *main_pane;
  RvQueueView *queue;
  GtkStack *stack;
  AdwStatusPage *status;
  GtkWidget *welcome; /* nullable: in the stack until the project has a transaction */
  RvDesk *desk;
  RvRecordPanel *record;
  AdwViewStack *views;
  RvWorkflowView *workflow;
  GtkStack *knowledge;
  GtkStack *knowledge_tools;
  GtkStack *reports;
  GtkStack *reports_tools;
  GtkWidget *switcher;
  GtkToggleButton *assistant_button;
  AdwClamp *assistant_holder;

  GMenu *recent_menu;

  RvWorkspace *workspace;
  RvProjectTasks *tasks;
  RvServerSwitch *server;
  RvQueueModel *listing;
  GSettings *settings;
  GCancellable *cancellable;
  GQueue orders;         /* of RvImportRequest */
  guint progress_source; /* while the first is being carried out */
  GHashTable *locked;    /* orders that wait for a password, by a key of their dialog */
  GArray *known;         /* nullable: of RvKnown, the files that were last skipped */

  gint64 shown; /* the transaction, and its state */
  RvState shown_state;
  AdwToast *refusal; /* weak: it concerns the one shown */
  gboolean wants_record;
  gboolean browsing; /* the keyboard is to stay in the queue */
  gboolean syncing;
  guint adapt_source;
  gboolean is_narrow;
  gboolean had_queue;        /* before the window became narrow */
  gboolean discards_unsaved; /* the user has agreed to that for closing */

  gint64 last_arrival; /* a visit, or -1 until the queue is first read */
  gboolean has_notified;
  gboolean shown_is_target; /* of what is being done to the checked transactions */
  RvQueueGroup target_group;
  GArray *doomed; /* the ids that the last question about deleting named */
};

AdwToast *rv_window_toast (RvWindow *self, const char *text);
gboolean rv_window_is_showing (RvWindow *self, const char *view);
void rv_window_select (RvWindow *self, gint64 id);

/* In rv-window-actions.c */
void rv_window_install_actions (GtkWidgetClass *widget_class);

/* In rv-window-layout.c */
void rv_window_install_layout (GtkWidgetClass *widget_class);
gboolean rv_window_is_welcoming (RvWindow *self);
void rv_window_update_panels (RvWindow *self);
void rv_window_open_record (RvWindow *self, RvRecordView view);
void rv_window_fold_for_width (RvWindow *self, int width);

/* In rv-window-queue.c */
void rv_window_install_queue_actions (GtkWidgetClass *widget_class);
void rv_window_open_queue (RvWindow *self);
void rv_window_close_queue (RvWindow *self);

/* In rv-window-projects.c */
void rv_window_install_project_actions (GtkWidgetClass *widget_class);
void rv_window_track_projects (RvWindow *self);

/* In rv-window-backup.c */
void rv_window_install_backup_actions (GtkWidgetClass *widget_class);

/* In rv-window-state.c */
void rv_window_restore_state (RvWindow *self);
void rv_window_save_state (RvWindow *self);

/* In rv-window-closing.c */
gboolean rv_window_ask_about_unsaved (RvWindow *self); /* TRUE if closing has to wait */

/* In rv-window-files.c */
void rv_window_install_file_actions (GtkWidgetClass *widget_class);
void rv_window_open_intake (RvWindow *self);
void rv_window_close_intake (RvWindow *self);
GtkFileFilter *rv_window_new_file_filter (gboolean with_extractions);
void rv_window_order_import (RvWindow *self, RvImportRequest order);
void rv_window_import_arrivals (RvWindow *self);

/* In rv-window-split.c */
void rv_window_install_split_actions (GtkWidgetClass *widget_class);
void rv_window_split_file (RvWindow *self, RvImportRequest *previewed);

/* In rv-window-export.c */
void rv_window_install_export_actions (GtkWidgetClass *widget_class);

/* In rv-window-knowledge.c. Dropping does nothing unless the catalogs are on screen. */
void rv_window_install_knowledge_actions (GtkWidgetClass *widget_class);
void rv_window_add_knowledge (RvWindow *self);
gboolean rv_window_has_unsaved_lesson (RvWindow *self);
void rv_window_place_assistant (RvWindow *self);
gboolean rv_window_drop_catalogs (RvWindow *self, const GSList *files);

/* In rv-window-trials.c */
void rv_window_install_trial_actions (GtkWidgetClass *widget_class);
void rv_window_add_reports (RvWindow *self);

G_END_DECLS
