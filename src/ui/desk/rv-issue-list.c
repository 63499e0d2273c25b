/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-issue-list.h"

#include "core/rv-json.h"
#include "ui/desk/rv-fix-list.h"
#include "ui/rv-spelling.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

#define MAX_CARDS_HEIGHT 340
#define PADDING 6

struct _RvIssueList
{
  AdwBin parent_instance;

  GtkWidget *heading;
  GtkWidget *reason;
  GtkWidget *frame; /* around the scrolled cards */
  GtkWidget *card_box;
  GtkWidget *unchecked;
  GtkWidget *unchecked_box;
  GtkWidget *actions; /* moves into the current card */
  GtkWidget *fix_box;
  GtkWidget *confirm;
  GtkAdjustment *scroll;

  RvSnapshot *snapshot;
  GPtrArray *cards;
  guint current;
  guint tick;
  int n_frames;
};

G_DEFINE_FINAL_TYPE (RvIssueList, rv_issue_list, ADW_TYPE_BIN)

static void
take_out_actions (RvIssueList *self)
{
  GtkWidget *card = gtk_widget_get_parent (self->actions);

  if (card == NULL)
    return;

  gtk_widget_remove_css_class (card, "current");
  gtk_box_remove (GTK_BOX (card), self->actions);
}

/* A scrolled window asks for the height that its text would have at its narrowest. The frame asks
 * for the height at the width that it gets. */
static GtkSizeRequestMode
get_frame_mode (GtkWidget *frame)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure_frame (GtkWidget *frame, GtkOrientation orientation, int for_size, int *minimum,
               int *natural, int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *scroller = gtk_widget_get_first_child (frame);
  GtkWidget *viewport = gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (scroller));
  int height;

  gtk_widget_measure (scroller, orientation, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;

  gtk_widget_measure (viewport, orientation, for_size, NULL, &height, NULL, NULL);
  *natural = MAX (*minimum, MIN (height, MAX_CARDS_HEIGHT));
}

static void
allocate_frame (GtkWidget *frame, int width, int height, int baseline)
{
  gtk_widget_allocate (gtk_widget_get_first_child (frame), width, height, baseline, NULL);
}

static void
rv_issue_list_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), RV_TYPE_ISSUE_LIST);

  G_OBJECT_CLASS (rv_issue_list_parent_class)->dispose (object);
}

static void
rv_issue_list_finalize (GObject *object)
{
  RvIssueList *self = RV_ISSUE_LIST (object);

  g_ptr_array_unref (self->cards);
  g_clear_pointer (&self->snapshot, rv_snapshot_unref);

  G_OBJECT_CLASS (rv_issue_list_parent_class)->finalize (object);
}

static void
rv_issue_list_class_init (RvIssueListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = rv_issue_list_dispose;
  object_class->finalize = rv_issue_list_finalize;

  gtk_widget_class_set_css_name (widget_class, "issues");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/desk/rv-issue-list.ui");
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, heading);
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, reason);
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, frame);
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, card_box);
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, unchecked);
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, unchecked_box);
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, actions);
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, fix_box);
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, confirm);
  gtk_widget_class_bind_template_child (widget_class, RvIssueList, scroll);
}

static void
rv_issue_list_init (RvIssueList *self)
{
  self->cards = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (
      self->frame, gtk_custom_layout_new (get_frame_mode, measure_frame, allocate_frame));
}

static char *
describe_kind (const RvTransaction *transaction, const RvIssue *issue)
{
  GString *text = g_string_new (rv_issue_kind_get_title (issue->kind));
  const RvDocument *document = rv_transaction_get_document (transaction, issue->document, NULL);

  if (issue->person_only)
    g_string_append_printf (text, " · %s", _ ("Only a person can settle this"));
  if (document != NULL && transaction->documents->len > 1)
    g_string_append_printf (text, " · %s", document->file_name);
  return g_string_free (text, FALSE);
}

static GtkWidget *
card_new (const RvTransaction *transaction, const RvIssue *issue)
{
  g_autofree char *kind = describe_kind (transaction, issue);
  g_autofree char *message = rv_spell_message (issue->message);
  g_autofree char *name = g_strdup_printf ("%s: %s", kind, message);
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 9, NULL);
  GtkWidget *icon =
      g_object_new (GTK_TYPE_IMAGE, "icon-name", rv_issue_kind_get_icon (issue->kind), "valign",
                    GTK_ALIGN_START, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", grid, "has-frame", FALSE, NULL);

  gtk_widget_add_css_class (icon, issue->kind == RV_ISSUE_ERROR ? "error" : "warning");
  gtk_grid_attach (GTK_GRID (grid), icon, 0, 0, 1, 2);
  gtk_grid_attach (GTK_GRID (grid), rv_wrapping_label_new (message, NULL), 1, 0, 1, 1);
  gtk_grid_attach (
      GTK_GRID (grid),
      rv_wrapping_label_new (kind, issue->person_only ? "caption-heading" : "caption dim-label"), 1,
      1, 1, 1);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", issue->id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "desk.show-issue");
  rv_widget_set_label (button, name);
  rv_widget_add_key (button, "Return|KP_Enter", "desk.confirm");

  gtk_widget_add_css_class (card, "issue");
  rv_widget_set_class (card, "person-only", issue->person_only);
  gtk_box_append (GTK_BOX (card), button);
  return card;
}

static gboolean
was_just_settled (const RvSnapshot *snapshot)
{
  JsonArray *activity = rv_json_array (snapshot->record, "activity");

  for (guint i = rv_json_length (activity); snapshot->transaction->issues->len == 0 && i-- > 0;)
    {
      const char *kind = rv_json_string (rv_json_object_at (activity, i), "kind");

      if (!g_str_equal (kind, "comment"))
        return g_str_equal (kind, "change") && rv_snapshot_is_editable (snapshot);
    }
  return FALSE;
}

static void
show_state (RvIssueList *self)
{
  const RvTransaction *transaction = self->snapshot->transaction;
  guint n_issues = transaction->issues->len;
  g_autofree char *heading = NULL;

  if (!rv_snapshot_is_editable (self->snapshot))
    heading = g_strdup (rv_state_get_title (transaction->state));
  else if (n_issues > 0)
    heading = g_strdup_printf (ngettext ("%u Open Issue", "%u Open Issues", n_issues), n_issues);
  else
    heading = g_strdup (_ ("No Open Issues"));

  rv_label_show_text (self->heading, heading);
  rv_label_show_text (self->reason, was_just_settled (self->snapshot)
                                        ? _ ("Ctrl+Enter accepts it and opens the next.")
                                        : rv_message_get_text (transaction->reason));
  rv_widget_set_class (self->heading, "error", transaction->state == RV_STATE_FAILED);
  rv_widget_set_class (self->reason, "dim-label", rv_snapshot_is_editable (self->snapshot));
}

static void
show_unchecked (RvIssueList *self)
{
  GPtrArray *rules = self->snapshot->transaction->unchecked;
  g_autofree char *label = g_strdup_printf (
      ngettext ("%u rule could not be checked", "%u rules could not be checked", rules->len),
      rules->len);

  gtk_expander_set_label (GTK_EXPANDER (self->unchecked), label);
  gtk_widget_set_visible (self->unchecked, rules->len > 0);
  rv_widget_remove_children (self->unchecked_box);
  for (guint i = 0; i < rules->len; i++)
    gtk_box_append (
        GTK_BOX (self->unchecked_box),
        rv_wrapping_label_new (rv_message_get_text (((RvIssue *) rules->pdata[i])->message), NULL));
}

static gboolean
have_same_issues (const RvTransaction *a, const RvTransaction *b)
{
  if (a->id != b->id || a->issues->len != b->issues->len)
    return FALSE;

  for (guint i = 0; i < a->issues->len; i++)
    {
      const RvIssue *left = a->issues->pdata[i];
      const RvIssue *right = b->issues->pdata[i];

      if (!g_str_equal (left->id, right->id) || !g_str_equal (left->message, right->message))
        return FALSE;
    }
  return TRUE;
}

void
rv_issue_list_show (RvIssueList *self, RvSnapshot *snapshot)
{
  const RvIssue *current = rv_issue_list_get_current (self);
  g_autoptr (RvSnapshot) earlier = self->snapshot;
  const RvTransaction *transaction = snapshot->transaction;
  gboolean is_same;

  self->snapshot = rv_snapshot_ref (snapshot);
  show_state (self);
  show_unchecked (self);
  gtk_widget_set_visible (self->actions, rv_snapshot_is_editable (snapshot));
  if (earlier != NULL && have_same_issues (earlier->transaction, transaction))
    return;

  is_same = earlier != NULL && earlier->transaction->id == transaction->id && current != NULL;
  if (is_same)
    g_ptr_array_find (transaction->issues, rv_issues_find (transaction->issues, current->id),
                      &self->current);
  if (!is_same || self->current >= transaction->issues->len)
    self->current = 0;

  take_out_actions (self);
  g_ptr_array_set_size (self->cards, 0);
  rv_widget_remove_children (self->card_box);
  for (guint i = 0; i < transaction->issues->len; i++)
    {
      g_ptr_array_add (self->cards, card_new (transaction, transaction->issues->pdata[i]));
      gtk_box_append (GTK_BOX (self->card_box), self->cards->pdata[i]);
    }
  gtk_widget_set_visible (self->card_box, self->cards->len > 0);
  rv_issue_list_set_current (self, rv_issue_list_get_current (self));
}

const RvIssue *
rv_issue_list_get_current (RvIssueList *self)
{
  return rv_issue_list_get_neighbor (self, 0);
}

const RvIssue *
rv_issue_list_get_neighbor (RvIssueList *self, int offset)
{
  GPtrArray *issues = self->snapshot != NULL ? self->snapshot->transaction->issues : NULL;

  return issues != NULL && issues->len > 0
             ? issues->pdata[(self->current + issues->len + offset) % issues->len]
             : NULL;
}

/* The card has its place only once a frame has been laid out. */
static gboolean
scroll_to_current (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  RvIssueList *self = RV_ISSUE_LIST (widget);
  graphene_rect_t bounds;

  if (self->n_frames++ == 0)
    return G_SOURCE_CONTINUE;

  if (self->current < self->cards->len &&
      gtk_widget_compute_bounds (self->cards->pdata[self->current],
                                 gtk_widget_get_parent (self->card_box), &bounds))
    rv_adjustment_reveal (self->scroll, bounds.origin.y, bounds.size.height + 2 * PADDING);
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void
scroll_soon (RvIssueList *self)
{
  self->n_frames = 0;
  if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_current, NULL, NULL);
}

void
rv_issue_list_set_current (RvIssueList *self, const RvIssue *issue)
{
  if (!g_ptr_array_find (self->snapshot->transaction->issues, issue, &self->current) ||
      gtk_widget_get_parent (self->actions) == self->cards->pdata[self->current])
    return;

  take_out_actions (self);
  gtk_widget_add_css_class (self->cards->pdata[self->current], "current");
  gtk_box_append (self->cards->pdata[self->current], self->actions);
  rv_issue_list_offer_fixes (self, NULL);
}

void
rv_issue_list_focus_current (RvIssueList *self)
{
  if (self->current < self->cards->len)
    gtk_widget_grab_focus (gtk_widget_get_first_child (self->cards->pdata[self->current]));
}

void
rv_issue_list_offer_fixes (RvIssueList *self, GPtrArray *fixes)
{
  rv_fix_list_fill (self->fix_box, fixes);
  scroll_soon (self);
}

void
rv_issue_list_offer_confirm (RvIssueList *self, const char *title)
{
  /* Translators: the title of a field */
  g_autofree char *label = title != NULL ? g_strdup_printf (_ ("Confirm %s"), title) : NULL;

  if (label != NULL)
    {
      rv_label_show_text (gtk_button_get_child (GTK_BUTTON (self->confirm)), label);
      rv_widget_set_label (self->confirm, label);
    }
  gtk_widget_set_visible (self->confirm, label != NULL);
}
