/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/queue/rv-queue-view.h"
#include "ui/record/rv-record-panel.h"

G_BEGIN_DECLS

/* Decides whether and where the queue and the record panel (comments and the Activity Log) are
 * shown, and keeps their toggle buttons in step. */
typedef struct _RvReviewPanels RvReviewPanels;

/* These widgets must outlive the RvReviewPanels. */
typedef struct
{
  GtkPaned *sidebar; /* the queue and, unless the window is wide, the record under it */
  GtkPaned *main_pane;
  RvQueueView *queue;
  RvRecordPanel *record;
  GtkToggleButton *queue_button;
  GtkToggleButton *comments_button;
  GtkToggleButton *activity_button;
} RvReviewPanelWidgets;

RvReviewPanels *rv_review_panels_new (const RvReviewPanelWidgets *widgets);
void rv_review_panels_free (RvReviewPanels *self);

/* The record panel is shown only with a transaction, and the queue is not shown on the first-run
 * page. */
void rv_review_panels_set_content (RvReviewPanels *self, gboolean has_transaction,
                                   gboolean is_welcoming);

void rv_review_panels_open_record (RvReviewPanels *self, RvRecordView view);
void rv_review_panels_show_queue (RvReviewPanels *self, gboolean visible);

/* Whether the user has chosen to show the queue, even while a narrow window folds it away. */
gboolean rv_review_panels_wants_queue (RvReviewPanels *self);

/* Becoming narrow folds both panels away. In a wide window the record has a column of its own. */
void rv_review_panels_set_narrow (RvReviewPanels *self, gboolean narrow);
gboolean rv_review_panels_is_narrow (RvReviewPanels *self);
void rv_review_panels_set_wide (RvReviewPanels *self, gboolean wide);

G_END_DECLS
