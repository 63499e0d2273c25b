/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-queue-row.h"

#include "core/rv-json.h"
#include "store/rv-decisions.h"
#include "ui/rv-spelling.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

struct _RvQueueRow
{
  GtkBox parent_instance;

  GtkWidget *check; /* made when it is first needed */
  GtkWidget *title;
  GtkWidget *status;
  GtkWidget *reference;
  GtkWidget *amount;
  GtkWidget *notes;

  gint64 id; /* these three say what is shown */
  gint64 revision;
  RvQueueSort sort;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (RvQueueRow, rv_queue_row, GTK_TYPE_BOX)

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
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  /* Blank, but as high as it will be, for the list to estimate its length by. */
  self->title = rv_ellipsizing_label_new (" ", "heading");
  self->reference = rv_ellipsizing_label_new (" ", "caption dim-label");
  self->amount = rv_ellipsizing_label_new (NULL, "caption numeric");
  self->notes = rv_ellipsizing_label_new (NULL, "caption");
  self->status = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, "visible", FALSE, NULL);
  gtk_widget_add_css_class (self->status, "tag");
  gtk_widget_set_visible (self->notes, FALSE);

  gtk_box_append (GTK_BOX (lines), line_new (self->title, self->status));
  gtk_box_append (GTK_BOX (lines), line_new (self->reference, self->amount));
  gtk_box_append (GTK_BOX (lines), self->notes);
  gtk_box_append (GTK_BOX (self), lines);
  gtk_box_set_spacing (GTK_BOX (self), 6);
}

static void
add_note (GString *notes, const char *separator, const char *text)
{
  g_autofree char *line = g_strdelimit (g_strdup (text), "\r\n", ' ');

  g_string_append_printf (notes, "%s%s", notes->len > 0 ? separator : "", line);
}

static char *
write_notes (JsonObject *row, RvQueueSort sort)
{
  const char *verdict = rv_json_string (row, "verdict");
  GString *notes = g_string_new (NULL);

  if (verdict != NULL && !g_str_equal (verdict, "passed"))
    {
      g_autofree char *text = g_strdup_printf (_ ("Auditor: %s"), rv_verdict_get_title (row));

      add_note (notes, "", text);
    }
  if (rv_json_string (row, "review_status") != NULL)
    add_note (notes, " · ", rv_review_status_get_title (rv_json_string (row, "review_status")));

  if (sort == RV_SORT_DUE && rv_json_string (row, "due") != NULL)
    {
      g_autofree char *day = rv_spell (RV_TYPE_DATE, rv_json_string (row, "due"));
      /* Translators: the day by which an invoice is to be paid */
      g_autofree char *text = g_strdup_printf (_ ("Due %s"), day);

      add_note (notes, "\n", text);
    }
  if (rv_json_string (row, "claimed_by") != NULL)
    {
      g_autofree char *text =
          g_strdup_printf (_ ("Claimed by “%s”"), rv_json_string (row, "claimed_by"));

      add_note (notes, "\n", text);
    }
  if (rv_json_string (row, "hold") != NULL)
    add_note (notes, "\n", rv_json_string (row, "hold"));
  if (rv_queue_group_of (row) == RV_QUEUE_FAILED && rv_json_string (row, "reason") != NULL)
    add_note (notes, "\n", rv_json_string (row, "reason"));
  return g_string_free (notes, FALSE);
}

static void
show_status (RvQueueRow *self, JsonObject *row)
{
  RvState state = rv_state_from_string (rv_json_string (row, "state"));
  gboolean to_review = rv_queue_group_of (row) == RV_QUEUE_TO_REVIEW;
  guint n_issues = (guint) rv_json_int (row, "open_issues", 0);
  g_autofree char *status = NULL;

  if (rv_json_boolean (row, "decided", FALSE))
    status = g_strdup (_ ("Decided"));
  else if (state != RV_STATE_WAITING_FOR_PERSON)
    status = g_strdup (rv_state_get_title (state));
  else if (!to_review)
    status = g_strdup (_ ("On hold"));
  else if (n_issues > 0)
    status = g_strdup_printf (ngettext ("%u issue", "%u issues", n_issues), n_issues);
  else
    status = g_strdup (_ ("No issues"));

  rv_label_show_text (self->status, status);
  rv_widget_set_class (self->status, "warning",
                       state == RV_STATE_PAUSED || (to_review && n_issues > 0));
  rv_widget_set_class (self->status, "error",
                       state == RV_STATE_FAILED || state == RV_STATE_REJECTED);
  rv_widget_set_class (self->status, "success", state == RV_STATE_EXPORTED);
}

void
rv_queue_row_show (RvQueueRow *self, JsonObject *row, RvQueueSort sort)
{
  const char *reference = rv_json_string (row, "reference");
  GtkWidget *item = gtk_widget_get_parent (GTK_WIDGET (self));
  g_autofree char *amount = NULL;
  g_autofree char *notes = NULL;
  g_autofree char *name = NULL;

  /* A row that waits keeps its height. */
  gtk_widget_set_opacity (GTK_WIDGET (self), row != NULL ? 1 : 0);
  if (row == NULL)
    self->id = 0;
  if (row == NULL || (self->id == rv_json_int (row, "id", 0) && self->sort == sort &&
                      self->revision == rv_json_int (row, "revision", 0)))
    return;

  self->id = rv_json_int (row, "id", 0);
  self->revision = rv_json_int (row, "revision", 0);
  self->sort = sort;

  amount = rv_summary_format_amount (row);
  notes = write_notes (row, sort);
  rv_label_show_text (self->title, rv_json_string (row, "title"));
  rv_label_show_text (self->reference,
                      reference != NULL ? reference : rv_json_string (row, "file"));
  rv_label_show_text (self->amount, amount);
  rv_label_show_text (self->notes, notes);
  show_status (self, row);
  rv_widget_set_tooltip (self->notes, *notes != '\0' ? notes : NULL);

  name = rv_summary_format_name (row);
  if (item != NULL)
    {
      g_autofree char *description =
          g_strjoin ("\n", gtk_label_get_text (GTK_LABEL (self->status)), notes, amount, NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (item), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
    }
}

static void
on_toggled (RvQueueRow *self)
{
  if (!self->updating && self->id != 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "queue.check", "x", self->id);
}

void
rv_queue_row_show_check (RvQueueRow *self, gboolean visible, gboolean checked)
{
  if (self->check == NULL && !visible)
    return;

  if (self->check == NULL)
    {
      self->check = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
      gtk_accessible_update_relation (GTK_ACCESSIBLE (self->check),
                                      GTK_ACCESSIBLE_RELATION_LABELLED_BY, self->title,
                                      self->reference, NULL, -1);
      g_signal_connect_swapped (self->check, "toggled", G_CALLBACK (on_toggled), self);
      gtk_box_prepend (GTK_BOX (self), self->check);
    }

  self->updating = TRUE;
  gtk_widget_set_visible (self->check, visible);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->check), checked);
  self->updating = FALSE;
}
