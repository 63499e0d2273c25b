/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/window/rv-review-panels.h"

G_BEGIN_DECLS

/* The Review view of an RvWindow: the queue, the desk (the pages beside the fields) and the record
 * panel, which all show the selected transaction. It adds win.show, win.show-group, win.step and
 * win.take-over. */
#define RV_TYPE_REVIEW_VIEW (rv_review_view_get_type ())
G_DECLARE_FINAL_TYPE (RvReviewView, rv_review_view, RV, REVIEW_VIEW, AdwBin)

/* The view's widgets in the window's header bar. */
typedef struct
{
  AdwWindowTitle *title;
  GtkToggleButton *queue_button;
  GtkToggleButton *comments_button;
  GtkToggleButton *activity_button;
  GtkWidget *comment_count;
} RvReviewControls;

/* The functions further down may be called only after opening and before closing. */
void rv_review_view_open (RvReviewView *self, RvWorkspace *workspace,
                          const RvReviewControls *controls);
void rv_review_view_close (RvReviewView *self);

RvQueueView *rv_review_view_get_queue (RvReviewView *self);
RvQueueModel *rv_review_view_get_queue_model (RvReviewView *self);
RvReviewPanels *rv_review_view_get_panels (RvReviewView *self);

/* In both, 0 stands for no transaction. The selected transaction is shown once it has been read. */
void rv_review_view_select (RvReviewView *self, gint64 id);
gint64 rv_review_view_get_shown (RvReviewView *self);

/* Saves the value that is being typed. */
void rv_review_view_commit (RvReviewView *self);

/* Shows a comment that was typed and not added. Returns its transaction, or 0 if there is none. */
gint64 rv_review_view_show_typed_comment (RvReviewView *self);

/* Shows the first-run page for as long as the project is empty. */
void rv_review_view_welcome (RvReviewView *self);

/* Shows a page of the scan that is being imported, for as long as no transaction is shown. @page is
 * nullable. */
void rv_review_view_show_first_page (RvReviewView *self, GdkPaintable *page);

/* Shrinks the tables, for a low window. */
void rv_review_view_set_low (RvReviewView *self, gboolean low);

G_END_DECLS
