/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-queue-row.h"

#include "core/rv-json.h"
#include "core/rv-transaction.h"
#include "store/rv-decisions.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

struct _RvQueueRow
{
  GtkGrid parent_instance;

  GtkWidget *title;
  GtkWidget *status;
  GtkWidget *reference;
  GtkWidget *amount;
  GtkWidget *reason;
};

G_DEFINE_FINAL_TYPE (RvQueueRow, rv_queue_row, GTK_TYPE_GRID)

static void
rv_queue_row_class_init (RvQueueRowClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "queuerow");
}

static GtkWidget *
line_new (GtkWidget *start, GtkWidget *end)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);

  gtk_widget_set_hexpand (start, TRUE);
  gtk_box_append (GTK_BOX (line), start);
  gtk_box_append (GTK_BOX (line), end);
  return line;
}

static void
rv_queue_row_init (RvQueueRow *self)
{
  self->title = rv_ellipsizing_label_new (NULL, "heading");
  self->reference = rv_ellipsizing_label_new (NULL, "caption dim-label");
  self->amount = rv_ellipsizing_label_new (NULL, "caption numeric");
  self->reason = rv_ellipsizing_label_new (NULL, "caption");
  self->status = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (self->status, "tag");

  gtk_grid_set_row_spacing (GTK_GRID (self), 2);
  gtk_grid_attach (GTK_GRID (self), line_new (self->title, self->status), 0, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (self), line_new (self->reference, self->amount), 0, 1, 1, 1);
  gtk_grid_attach (GTK_GRID (self), self->reason, 0, 2, 1, 1);
}

void
rv_queue_row_show (RvQueueRow *self, JsonObject *summary)
{
  RvState state = rv_state_from_string (rv_json_string (summary, "state"));
  guint n_issues = (guint) rv_json_int (summary, "open_issues", 0);
  const char *reference = rv_json_string (summary, "reference");
  const char *reason = state == RV_STATE_FAILED ? rv_json_string (summary, "reason") : NULL;
  g_autofree char *amount = rv_summary_format_amount (summary);
  g_autofree char *status = NULL;

  if (reason == NULL && rv_json_string (summary, "review_status") != NULL)
    reason = rv_review_status_get_title (rv_json_string (summary, "review_status"));

  if (state != RV_STATE_WAITING_FOR_PERSON)
    status = g_strdup (rv_state_get_title (state));
  else if (n_issues > 0)
    status = g_strdup_printf (ngettext ("%u issue", "%u issues", n_issues), n_issues);
  else
    status = g_strdup (_ ("No issues"));

  rv_label_show_text (self->title, rv_json_string (summary, "title"));
  rv_label_show_text (self->reference,
                      reference != NULL ? reference : rv_json_string (summary, "file"));
  rv_label_show_text (self->amount, amount);
  rv_label_show_text (self->reason, reason);
  rv_label_show_text (self->status, status);
  rv_widget_set_class (self->status, "warning",
                       state == RV_STATE_PAUSED ||
                           (state == RV_STATE_WAITING_FOR_PERSON && n_issues > 0));
  rv_widget_set_class (self->status, "error",
                       state == RV_STATE_FAILED || state == RV_STATE_REJECTED);
  rv_widget_set_class (self->status, "success", state == RV_STATE_EXPORTED);
}
