/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-desk-private.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "ui/desk/rv-fix-list.h"
#include "ui/desk/rv-undo-toast.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#define TABLE_ROWS 5
#define TABLE_ROWS_LOW 2

G_DEFINE_FINAL_TYPE (RvDesk, rv_desk, ADW_TYPE_BIN)

RvTableView *
rv_desk_find_table (RvDesk *self, const RvTable *table)
{
  GtkWidget *view = gtk_widget_get_first_child (self->tables);

  while (view != NULL && rv_table_view_get_table (RV_TABLE_VIEW (view)) != table)
    view = gtk_widget_get_next_sibling (view);
  return (RvTableView *) view;
}

static void
show_tables (RvDesk *self)
{
  GPtrArray *tables = self->document->klass->tables;

  if (tables->len == 0 || rv_desk_find_table (self, tables->pdata[0]) == NULL)
    {
      rv_widget_remove_children (self->tables);
      for (guint i = 0; i < tables->len; i++)
        gtk_box_append (GTK_BOX (self->tables),
                        rv_table_view_new (self->snapshot->transaction->config, tables->pdata[i]));
    }

  for (guint i = 0; i < tables->len; i++)
    rv_table_view_show (rv_desk_find_table (self, tables->pdata[i]), self->snapshot,
                        self->document);
  gtk_widget_set_visible (self->tables, tables->len > 0);
  rv_desk_set_low (self, self->low);
}

static void
show_document (RvDesk *self, int number)
{
  self->updating = TRUE;
  self->document = self->snapshot->transaction->documents->pdata[number - 1];
  g_clear_pointer (&self->slots, g_array_unref);
  self->slots = rv_document_list_slots (self->document);

  rv_form_show (self->form, self->snapshot, self->document);
  show_tables (self);
  rv_desk_show_pages (self);
  self->updating = FALSE;
}

static void
turn_to_document (RvDesk *self, int number)
{
  if (number == self->document->number ||
      rv_transaction_get_document (self->snapshot->transaction, number, NULL) == NULL)
    return;

  rv_desk_commit (self);
  show_document (self, number);
}

static gboolean
find_focused_slot (RvDesk *self, RvSlot *slot)
{
  return self->entry != NULL && self->snapshot != NULL &&
         rv_snapshot_find_slot (self->snapshot, self->document->number,
                                rv_value_entry_get_name (self->entry), slot);
}

gboolean
rv_desk_is_on_issue (RvDesk *self)
{
  const RvIssue *issue = rv_issue_list_get_current (self->issues);

  return issue != NULL && self->entry != NULL &&
         rv_issue_names (issue, self->document->number, rv_value_entry_get_name (self->entry));
}

/* What only a person can settle, such as a duplicate or a new IBAN, is too grave for a key that is
 * pressed all day. It takes a correction or a reason. */
gboolean
rv_desk_find_confirmable (RvDesk *self, RvSlot *slot)
{
  return rv_desk_is_on_issue (self) && !rv_issue_list_get_current (self->issues)->person_only &&
         find_focused_slot (self, slot) && rv_snapshot_is_editable (self->snapshot) &&
         slot->value->value != NULL;
}

static void
offer_confirm (RvDesk *self)
{
  RvSlot slot;
  g_autofree char *title = rv_desk_find_confirmable (self, &slot) ? rv_slot_title (&slot) : NULL;

  rv_issue_list_offer_confirm (self->issues, title);
}

void
rv_desk_request_fixes (RvDesk *self)
{
  const RvIssue *issue = rv_issue_list_get_current (self->issues);
  gboolean editable = self->snapshot != NULL && rv_snapshot_is_editable (self->snapshot);

  g_clear_pointer (&self->fixes, g_ptr_array_unref);
  if (editable && gtk_widget_get_visible (self->candidates) && self->entry != NULL)
    rv_lookups_suggest (rv_workspace_get_lookups (self->workspace), NULL, self->document->number,
                        rv_value_entry_get_name (self->entry));
  else
    rv_lookups_suggest (rv_workspace_get_lookups (self->workspace),
                        editable && issue != NULL ? issue->id : NULL, 0, NULL);
}

/* A row says more than the sum that it upsets, and a candidate more than nothing. */
static gboolean
deserves_light (RvDesk *self, const RvFix *fix)
{
  if (fix->change.document != self->document->number)
    return FALSE;
  if (fix->change.kind != RV_CHANGE_SET)
    return self->lights_fix;
  return rv_page_view_get_lit (self->pages).page == 0 && rv_desk_is_on_issue (self);
}

static void
on_suggested (RvDesk *self, GPtrArray *fixes)
{
  g_clear_pointer (&self->fixes, g_ptr_array_unref);
  self->fixes = g_ptr_array_ref (fixes);
  rv_desk_mark_places (self);

  if (!gtk_widget_get_visible (self->candidates))
    {
      rv_issue_list_offer_fixes (self->issues, fixes);
      if (fixes->len > 0 && deserves_light (self, fixes->pdata[0]))
        rv_page_view_light (self->pages, ((RvFix *) fixes->pdata[0])->place);
      self->lights_fix = FALSE;
      return;
    }

  rv_fix_list_fill (self->candidate_box, fixes);
  gtk_widget_set_visible (self->no_candidates, fixes->len == 0);
  gtk_widget_child_focus (self->candidate_box, GTK_DIR_TAB_FORWARD);
}

static void
make_current (RvDesk *self, const RvIssue *issue)
{
  if (issue == NULL || issue == rv_issue_list_get_current (self->issues))
    return;

  rv_issue_list_set_current (self->issues, issue);
  rv_desk_request_fixes (self);
}

static void
light_slot (RvDesk *self, const RvSlot *slot)
{
  rv_page_view_light (self->pages, rv_snapshot_find_place (self->snapshot, slot));
  rv_desk_light_duplicate (self, slot);
  self->lights_fix = FALSE;
}

void
rv_desk_go_to_slot (RvDesk *self, const RvSlot *slot, gboolean focus)
{
  turn_to_document (self, slot->document->number);
  if (slot->row == NULL)
    rv_form_go_to (self->form, slot->field, focus);
  else
    rv_table_view_go_to (rv_desk_find_table (self, slot->row->table),
                         rv_document_row_number (slot->document, slot->row), slot->field->index,
                         focus);
  light_slot (self, slot);
}

/* The value of an issue to look at first: not one that a person has vouched for, rather one that
 * the pages do not bear out, rather a field than a cell. Of equals it takes a sum's result, which
 * comes first after a column's cells, and otherwise last. */
static gboolean
choose_slot (RvDesk *self, const RvIssue *issue, RvSlot *chosen)
{
  gboolean has_cells = FALSE;
  int best = -1;

  for (guint i = 0; i < issue->fields->len; i++)
    {
      const RvFieldRef *field = &g_array_index (issue->fields, RvFieldRef, i);
      RvSlot slot;
      int merit;

      if (!rv_snapshot_find_slot (self->snapshot, field->document, field->name, &slot))
        continue;

      merit = 8 * (rv_value_display (slot.value) != NULL) +
              4 * (slot.value->source != RV_SOURCE_PERSON || !slot.value->confirmed) +
              2 * (slot.value->proof.place.page == 0) + (slot.row == NULL);
      has_cells |= slot.row != NULL;
      if (merit > best || (merit == best && !has_cells))
        {
          best = merit;
          *chosen = slot;
        }
    }
  return best >= 0;
}

void
rv_desk_go_to_issue (RvDesk *self, const RvIssue *issue, gboolean focus)
{
  RvSlot slot;

  if (issue == NULL)
    return;

  make_current (self, issue);
  turn_to_document (self, issue->document);
  if (choose_slot (self, issue, &slot))
    rv_desk_go_to_slot (self, &slot, focus);
  else if (focus)
    rv_issue_list_focus_current (self->issues);

  if (issue->place.page != 0)
    rv_page_view_light (self->pages, issue->place);
  self->lights_fix = self->fixes == NULL;
  offer_confirm (self);
}

/* With no issue there is the agent's work to see, or else the first field. */
static void
go_to_start (RvDesk *self, gboolean focus)
{
  const RvIssue *issue = rv_issue_list_get_current (self->issues);

  if (issue != NULL)
    {
      rv_desk_go_to_issue (self, issue, focus);
      return;
    }

  for (guint i = 0; i < self->slots->len; i++)
    if (g_array_index (self->slots, RvSlot, i).value->source == RV_SOURCE_AGENT)
      {
        rv_desk_go_to_slot (self, &g_array_index (self->slots, RvSlot, i), focus);
        return;
      }
  if (self->slots->len > 0)
    rv_desk_go_to_slot (self, &g_array_index (self->slots, RvSlot, 0), focus);
}

static void
on_focus_changed (RvDesk *self, GParamSpec *pspec, GtkRoot *root)
{
  GtkWidget *focus = gtk_root_get_focus (root);
  GtkWidget *entry = focus != NULL ? gtk_widget_get_ancestor (focus, RV_TYPE_VALUE_ENTRY) : NULL;
  RvSlot slot;

  if (entry == (GtkWidget *) self->entry || gtk_widget_get_visible (self->candidates) ||
      (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->find_bar))) ||
      (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->issues)) &&
       rv_desk_is_on_issue (self)))
    return;

  if (!self->updating)
    rv_desk_commit (self);
  g_set_weak_pointer (&self->entry, (RvValueEntry *) entry);
  rv_desk_enable_actions (self);
  if (self->updating || self->snapshot == NULL)
    return;

  if (find_focused_slot (self, &slot))
    {
      if (!rv_desk_is_on_issue (self))
        make_current (self, rv_snapshot_find_issue (self->snapshot, self->document->number,
                                                    rv_value_entry_get_name (self->entry)));
      rv_desk_go_to_slot (self, &slot, FALSE);
    }
  offer_confirm (self);
}

/* A stray click must not go unnoticed. After an undo the keyboard goes to what was put back. */
static void
on_edited (RvDesk *self, RvChangeKind kind, JsonObject *change)
{
  const char *name = rv_json_string (change, "field");
  g_autofree char *sentence = rv_change_format (change, "sentence");

  if (kind == RV_CHANGE_PICK || kind == RV_CHANGE_PASTE || kind == RV_CHANGE_CLASS)
    rv_undo_toast_show (GTK_WIDGET (self), self->workspace, sentence);
  if (kind != RV_CHANGE_UNDO && kind != RV_CHANGE_REDO)
    return;

  rv_widget_show_toast (GTK_WIDGET (self), sentence);
  self->then = name != NULL ? RV_NEXT_FOCUS_VALUE : RV_NEXT_FOCUS_CURRENT_ISSUE;
  self->then_document = (int) rv_json_int (change, "document", 0);
  rv_text_replace (&self->then_name, name);
}

static void
on_document_selected (RvDesk *self)
{
  if (!self->updating && self->snapshot != NULL)
    turn_to_document (self, (int) gtk_drop_down_get_selected (self->documents) + 1);
}

static void
rv_desk_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (rv_desk_parent_class)->root (widget);

  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::focus-widget",
                            G_CALLBACK (on_focus_changed), widget);
  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::is-active",
                            G_CALLBACK (rv_desk_commit), widget);
}

static void
rv_desk_unroot (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (gtk_widget_get_root (widget), widget);

  GTK_WIDGET_CLASS (rv_desk_parent_class)->unroot (widget);
}

static void
rv_desk_dispose (GObject *object)
{
  RvDesk *self = RV_DESK (object);

  g_clear_weak_pointer (&self->entry);
  g_clear_pointer (&self->slots, g_array_unref);
  g_clear_pointer (&self->fixes, g_ptr_array_unref);
  g_clear_pointer (&self->snapshot, rv_snapshot_unref);
  g_clear_pointer (&self->then_name, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_DESK);
  g_clear_object (&self->workspace);

  G_OBJECT_CLASS (rv_desk_parent_class)->dispose (object);
}

static void
rv_desk_class_init (RvDeskClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_desk_dispose;
  widget_class->root = rv_desk_root;
  widget_class->unroot = rv_desk_unroot;

  g_type_ensure (RV_TYPE_DECISION_BAR);
  g_type_ensure (RV_TYPE_FIND_BAR);
  g_type_ensure (RV_TYPE_FORM);
  g_type_ensure (RV_TYPE_ISSUE_LIST);
  g_type_ensure (RV_TYPE_PAGE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/desk/rv-desk.ui");
  gtk_widget_class_bind_template_child (widget_class, RvDesk, documents);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, pages);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, file_label);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, class_button);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, find_bar);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, duplicate_button);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, duplicate);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, duplicate_label);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, duplicate_pages);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, issues);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, form);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, tables);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, decisions);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, candidates);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, candidate_box);
  gtk_widget_class_bind_template_child (widget_class, RvDesk, no_candidates);
  gtk_widget_class_bind_template_callback (widget_class, on_document_selected);
  gtk_widget_class_bind_template_callback (widget_class, rv_desk_request_fixes);
  rv_desk_install_actions (widget_class);
}

static void
rv_desk_init (RvDesk *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rv_desk_add_keys (self);
  rv_desk_enable_actions (self);
}

void
rv_desk_set_workspace (RvDesk *self, RvWorkspace *workspace)
{
  self->workspace = g_object_ref (workspace);
  g_signal_connect_object (rv_workspace_get_lookups (workspace), "suggested",
                           G_CALLBACK (on_suggested), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rv_workspace_get_editor (workspace), "edited", G_CALLBACK (on_edited),
                           self, G_CONNECT_SWAPPED);
  rv_desk_connect_pages (self);
}

/* @issue is the one that was current before the update. */
static void
go_on (RvDesk *self, RvNextFocus then, const RvIssue *issue)
{
  const RvIssue *current = rv_issue_list_get_current (self->issues);
  gboolean remains = issue != NULL && current != NULL && g_str_equal (issue->id, current->id);
  RvSlot slot;

  if (then != RV_NEXT_FOCUS_STAY && then != RV_NEXT_FOCUS_VALUE && current != NULL)
    rv_desk_go_to_issue (
        self,
        rv_issue_list_get_neighbor (self->issues, then == RV_NEXT_FOCUS_NEXT_ISSUE && remains),
        TRUE);
  else if (then != RV_NEXT_FOCUS_STAY &&
           rv_snapshot_find_slot (self->snapshot, self->document->number, self->then_name, &slot))
    rv_desk_go_to_slot (self, &slot, TRUE);
  else if (then != RV_NEXT_FOCUS_STAY && self->entry == NULL)
    go_to_start (self, TRUE);
  else if (then != RV_NEXT_FOCUS_STAY && find_focused_slot (self, &slot))
    light_slot (self, &slot);
  offer_confirm (self);
}

static int
find_first_document (RvDesk *self)
{
  const RvIssue *issue = rv_issue_list_get_current (self->issues);

  return issue != NULL ? MAX (issue->document, 1) : 1;
}

void
rv_desk_update (RvDesk *self, gboolean focus)
{
  RvSnapshot *snapshot = rv_workspace_get_snapshot (self->workspace);
  const RvIssue *issue = rv_issue_list_get_current (self->issues);
  g_autoptr (RvSnapshot) earlier = self->snapshot;
  gboolean is_same =
      earlier != NULL && snapshot != NULL && earlier->transaction->id == snapshot->transaction->id;
  RvNextFocus then = self->then;

  if (!is_same)
    {
      rv_desk_commit (self);
      gtk_popover_popdown (GTK_POPOVER (self->candidates));
      gtk_menu_button_popdown (self->class_button);
      gtk_widget_set_visible (GTK_WIDGET (self->find_bar), FALSE);
    }
  self->then = RV_NEXT_FOCUS_STAY;
  self->snapshot = snapshot != NULL ? rv_snapshot_ref (snapshot) : NULL;
  g_clear_pointer (&self->fixes, g_ptr_array_unref);
  rv_desk_enable_actions (self);
  if (snapshot == NULL)
    {
      self->document = NULL;
      g_clear_pointer (&self->slots, g_array_unref);
      g_clear_weak_pointer (&self->entry);
      return;
    }

  self->updating = TRUE;
  rv_issue_list_show (self->issues, snapshot);
  rv_decision_bar_show (self->decisions, snapshot);
  if (is_same)
    show_document (self, self->then_document > 0 ? self->then_document : self->document->number);
  else
    show_document (self, find_first_document (self));
  self->then_document = 0;
  rv_desk_request_fixes (self);

  if (!is_same || earlier->transaction->state != snapshot->transaction->state)
    go_to_start (self, focus);
  else
    go_on (self, then, issue);
}

void
rv_desk_start (RvDesk *self)
{
  if (self->snapshot != NULL)
    go_to_start (self, TRUE);
}

void
rv_desk_light (RvDesk *self, int document, RvPlace place)
{
  if (self->snapshot == NULL)
    return;

  turn_to_document (self, document);
  rv_page_view_light (self->pages, place);
}

void
rv_desk_set_low (RvDesk *self, gboolean low)
{
  self->low = low;
  rv_desk_arrange_duplicate (self);
  for (GtkWidget *view = gtk_widget_get_first_child (self->tables); view != NULL;
       view = gtk_widget_get_next_sibling (view))
    rv_table_view_set_room (RV_TABLE_VIEW (view), low ? TABLE_ROWS_LOW : TABLE_ROWS);
}
