/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/queue/rv-queue-view.h"

G_BEGIN_DECLS

/* What the source files of RvQueueView share. */

struct _RvQueueView
{
  AdwBin parent_instance;

  GtkWidget *tab_box;
  GtkWidget *search;
  GtkToggleButton *check_button;
  GtkWidget *filter_bar;
  GtkWidget *filter_label;
  GtkWidget *placeholder;
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkWidget *check_bar;
  GtkWidget *check_count;
  GtkWidget *check_actions;
  GMenu *step_menu;
  GMenu *send_menu;
  GMenu *rerun_menu;
  GtkWidget *tabs[RV_N_QUEUE_GROUPS];
  GtkWidget *counters[RV_N_QUEUE_GROUPS];

  RvQueueModel *queue_model;
  GActionGroup *actions;
  gint64 menu_version; /* the version of the configuration that the menus show */
  GPtrArray *bound;    /* of GtkListItem */
  GHashTable *checked; /* a set of gint64 */

  gint64 current;
  gint64 successor;
  gboolean updating;

  /* What to do once the rows have been read. */
  gboolean wants_scroll;
  gboolean wants_first;
  gboolean wants_activation;
};

void rv_queue_view_show_rows (RvQueueView *self);

/* In rv-queue-tools.c: filtering, sorting and selecting several transactions with check buttons. */
void rv_queue_view_add_tools (RvQueueView *self);
void rv_queue_view_update_tools (RvQueueView *self);
void rv_queue_view_toggle_check (RvQueueView *self, gint64 id);

G_END_DECLS
