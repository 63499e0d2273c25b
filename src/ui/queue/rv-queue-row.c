/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-queue-row.h"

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

  gint64 id; /* this and the next two identify what is shown */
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

  /* The labels start with a space, so that a blank row has its final height. The list estimates its
   * length from that. */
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
write_notes (const RvQueueEntry *entry, RvQueueSort sort)
{
  GString *notes = g_string_new (NULL);

  if (entry->verdict != RV_VERDICT_NONE && entry->verdict != RV_VERDICT_PASSED)
    {
      g_autofree char *text =
          g_strdup_printf (_ ("Auditor: %s"), rv_verdict_to_title (entry->verdict));

      add_note (notes, "", text);
    }
  if (entry->review_status != RV_REVIEW_STATUS_NONE)
    add_note (notes, " · ", rv_review_status_to_title (entry->review_status));

  if (sort == RV_SORT_DUE && entry->summary->due != NULL)
    {
      g_autofree char *day = rv_spell (RV_TYPE_DATE, entry->summary->due);
      /* Translators: the day by which an invoice is to be paid */
      g_autofree char *text = g_strdup_printf (_ ("Due %s"), day);

      add_note (notes, "\n", text);
    }
  if (entry->claimed_by != NULL)
    {
      g_autofree char *text = g_strdup_printf (_ ("Claimed by “%s”"), entry->claimed_by);

      add_note (notes, "\n", text);
    }
  if (entry->hold != NULL)
    add_note (notes, "\n", entry->hold);
  if (entry->group == RV_QUEUE_FAILED && entry->reason != NULL)
    add_note (notes, "\n", rv_message_get_text (entry->reason));
  return g_string_free (notes, FALSE);
}

static void
show_status (RvQueueRow *self, const RvQueueEntry *entry)
{
  RvState state = entry->state;
  gboolean to_review = entry->group == RV_QUEUE_TO_REVIEW;
  guint n_issues = entry->summary->n_open_issues;
  g_autofree char *status = NULL;

  if (entry->is_decided)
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
rv_queue_row_show (RvQueueRow *self, const RvQueueEntry *entry, RvQueueSort sort)
{
  GtkWidget *item;
  g_autofree char *amount = NULL;
  g_autofree char *notes = NULL;
  g_autofree char *name = NULL;

  g_return_if_fail (RV_IS_QUEUE_ROW (self));

  item = gtk_widget_get_parent (GTK_WIDGET (self));

  /* A row whose entry is still being read is made transparent, not hidden, so that it keeps its
   * height. */
  gtk_widget_set_opacity (GTK_WIDGET (self), entry != NULL ? 1 : 0);
  if (entry == NULL)
    self->id = 0;
  if (entry == NULL ||
      (self->id == entry->id && self->sort == sort && self->revision == entry->revision))
    return;

  self->id = entry->id;
  self->revision = entry->revision;
  self->sort = sort;

  amount = rv_summary_format_amount (entry->summary);
  notes = write_notes (entry, sort);
  rv_label_show_text (self->title, entry->summary->title);
  rv_label_show_text (self->reference, entry->summary->reference != NULL ? entry->summary->reference
                                                                         : entry->summary->file);
  rv_label_show_text (self->amount, amount);
  rv_label_show_text (self->notes, notes);
  show_status (self, entry);
  rv_widget_set_tooltip (self->notes, *notes != '\0' ? notes : NULL);

  name = rv_summary_format_name (entry->summary);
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
  g_return_if_fail (RV_IS_QUEUE_ROW (self));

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
