/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-desk-private.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "ui/desk/rv-fix-list.h"
#include "ui/desk/rv-undo-toast.h"
#include "ui/rv-compat.h"
#include "ui/rv-spelling.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

static void
submit (RvDesk *self, const RvChange *change)
{
  rv_editor_change (rv_workspace_get_editor (self->workspace), self->snapshot->transaction->id,
                    change);

  /* They were worked out for the values as they stood. */
  g_clear_pointer (&self->fixes, g_ptr_array_unref);
  rv_lookups_cancel_suggestion (rv_workspace_get_lookups (self->workspace));
}

static gboolean
save_edit (RvDesk *self)
{
  const char *text =
      self->entry != NULL && self->snapshot != NULL ? rv_value_entry_take_edit (self->entry) : NULL;

  if (text != NULL)
    submit (self, &(RvChange){ RV_CHANGE_SET, self->document->number,
                               rv_value_entry_get_name (self->entry), text,
                               .typist = rv_spelling_get_conventions () });
  return text != NULL;
}

void
rv_desk_commit (RvDesk *self)
{
  save_edit (self);
}

void
rv_desk_apply (RvDesk *self, const RvChange *change, RvNextFocus then, const char *name)
{
  save_edit (self);
  submit (self, change);
  self->then = then;
  rv_text_replace (&self->then_name, name);
}

static char *
name_first_cell (const RvTable *table, int number)
{
  return g_strdup_printf ("%s[%d].%s", table->name, number,
                          ((RvField *) table->columns->pdata[0])->name);
}

static void
confirm (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  gboolean moves_on = self->entry == NULL || rv_desk_is_on_issue (self);
  RvSlot slot;

  if (save_edit (self))
    {
      self->then = moves_on ? RV_NEXT_FOCUS_NEXT_ISSUE : RV_NEXT_FOCUS_CURRENT_ISSUE;
      rv_text_replace (&self->then_name, NULL);
    }
  else if (self->then != RV_NEXT_FOCUS_STAY)
    return;
  else if (rv_desk_find_confirmable (self, &slot))
    rv_desk_apply (self,
                   &(RvChange){ RV_CHANGE_CONFIRM, self->document->number,
                                rv_value_entry_get_name (self->entry) },
                   RV_NEXT_FOCUS_NEXT_ISSUE, NULL);
  else
    rv_desk_go_to_issue (self, rv_issue_list_get_neighbor (self->issues, moves_on), TRUE);
}

static void
step_issue (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);

  rv_desk_go_to_issue (
      self, rv_issue_list_get_neighbor (self->issues, g_variant_get_int32 (parameter)), TRUE);
}

static void
show_issue (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);

  rv_desk_go_to_issue (
      self,
      rv_issues_find (self->snapshot->transaction->issues, g_variant_get_string (parameter, NULL)),
      TRUE);
}

static void
take_fix (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  g_autoptr (GPtrArray) fixes = self->fixes != NULL ? g_ptr_array_ref (self->fixes) : NULL;
  gboolean is_for_value = gtk_widget_get_visible (self->candidates);
  guint index = g_variant_get_uint32 (parameter);
  const RvFix *fix = fixes != NULL && index < fixes->len ? fixes->pdata[index] : NULL;

  if (fix == NULL)
    return;

  gtk_popover_popdown (GTK_POPOVER (self->candidates));
  rv_desk_light (self, fix->change.document, fix->place);
  rv_desk_apply (self, &fix->change,
                 is_for_value ? RV_NEXT_FOCUS_VALUE : RV_NEXT_FOCUS_CURRENT_ISSUE,
                 fix->change.field);
}

static void
list_candidates (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  graphene_rect_t bounds;

  if (self->entry == NULL || !gtk_widget_compute_bounds (GTK_WIDGET (self->entry), widget, &bounds))
    return;

  save_edit (self);
  rv_fix_list_fill (self->candidate_box, NULL);
  gtk_widget_set_visible (self->no_candidates, FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->candidates),
                               &(GdkRectangle){ (int) bounds.origin.x, (int) bounds.origin.y,
                                                (int) bounds.size.width,
                                                (int) bounds.size.height });
  gtk_popover_popup (GTK_POPOVER (self->candidates));
  rv_desk_request_fixes (self);
}

/* @subject is the transaction's id, a space, and the issue's. */
static void
on_reason_entered (GtkWidget *widget, const char *reason, const char *subject)
{
  RvDesk *self = RV_DESK (widget);
  char *end;
  gint64 id = g_ascii_strtoll (subject, &end, 10);
  RvChange change = { RV_CHANGE_SETTLE, .issue = end + 1, .reason = reason };

  if (self->snapshot != NULL && self->snapshot->transaction->id == id)
    rv_desk_apply (self, &change, RV_NEXT_FOCUS_CURRENT_ISSUE, NULL);
  else
    rv_editor_change (rv_workspace_get_editor (self->workspace), id, &change);
}

static void
settle (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  const RvIssue *issue = rv_issue_list_get_current (self->issues);
  g_autofree char *subject = NULL;

  if (issue == NULL)
    return;

  subject = g_strdup_printf ("%" G_GINT64_FORMAT " %s", self->snapshot->transaction->id, issue->id);
  rv_compat_ask_text (widget, _ ("Settle with a Reason"), rv_message_get_text (issue->message),
                      _ ("Why it can stay as it is"), _ ("_Settle"), subject, on_reason_entered);
}

static void
insert_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  const RvTable *table =
      rv_class_find_table (self->document->klass, g_variant_get_string (parameter, NULL));
  g_autoptr (GPtrArray) rows = rv_document_list_rows (self->document, table);
  int above = rv_table_view_get_focus_row (rv_desk_find_table (self, table));
  int number = (above > 0 ? above : (int) rows->len) + 1;
  g_autofree char *name = name_first_cell (table, number);

  rv_desk_apply (self,
                 &(RvChange){ RV_CHANGE_INSERT_ROW, self->document->number, .table = table->name,
                              .row = number },
                 RV_NEXT_FOCUS_VALUE, name);
}

static void
undo (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  gboolean redo = g_str_equal (action, "desk.redo");

  /* What is being typed is the latest edit. */
  save_edit (self);
  if (!redo && rv_editor_is_decision_last (rv_workspace_get_editor (self->workspace)))
    rv_editor_take_back (rv_workspace_get_editor (self->workspace));
  else if (rv_snapshot_is_editable (self->snapshot))
    submit (self, &(RvChange){ redo ? RV_CHANGE_REDO : RV_CHANGE_UNDO });
}

static void
remove_row (RvDesk *self, const RvRow *row)
{
  int number = rv_document_row_number (self->document, row);
  gboolean is_last = rv_document_find_row (self->document, row->table, number + 1) == NULL;
  g_autofree char *name = name_first_cell (row->table, number - is_last);
  g_autofree char *text = g_strdup_printf (_ ("Row %d deleted"), number);
  RvChange change = { RV_CHANGE_DELETE_ROW, self->document->number, .table = row->table->name,
                      .row = number };

  rv_desk_apply (self, &change, RV_NEXT_FOCUS_VALUE, name);
  rv_undo_toast_show (GTK_WIDGET (self), self->workspace, text);
}

static void
reshape_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  GtkEditable *cell = GTK_EDITABLE (self->entry);
  RvChange change = { RV_CHANGE_MERGE_ROWS, self->document->number };

  if (cell == NULL || self->then != RV_NEXT_FOCUS_STAY)
    return;

  change.field = rv_value_entry_get_name (self->entry);
  if (g_str_equal (action, "desk.split-row"))
    {
      change.kind = RV_CHANGE_SPLIT_ROW;
      change.text = gtk_editable_get_text (cell);
      change.offset = gtk_editable_get_position (cell);
    }
  rv_desk_apply (self, &change, RV_NEXT_FOCUS_VALUE, change.field);
}

static void
paste (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  const char *name = self->entry != NULL ? rv_value_entry_get_name (self->entry) : NULL;

  if (name != NULL)
    rv_desk_apply (self,
                   &(RvChange){ RV_CHANGE_PASTE, self->document->number, name,
                                g_variant_get_string (parameter, NULL),
                                .typist = rv_spelling_get_conventions () },
                   RV_NEXT_FOCUS_VALUE, name);
}

static void
set_class (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);

  rv_desk_apply (self,
                 &(RvChange){ RV_CHANGE_CLASS, self->document->number,
                              .text = g_variant_get_string (parameter, NULL) },
                 RV_NEXT_FOCUS_CURRENT_ISSUE, NULL);
}

static void
find (GtkWidget *widget, const char *action, GVariant *parameter)
{
  save_edit (RV_DESK (widget));
  rv_find_bar_open (RV_DESK (widget)->find_bar);
}

static void
delete_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  const char *table;
  const RvRow *row;
  int number;

  g_variant_get (parameter, "(&si)", &table, &number);
  row = rv_document_find_row (self->document, rv_class_find_table (self->document->klass, table),
                              number);

  /* Until the last such change is saved, the numbers on the screen are not the project's. */
  if (row != NULL && self->then == RV_NEXT_FOCUS_STAY)
    remove_row (self, row);
}

static void
restore_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  const RvRow *row = self->document->removed->pdata[g_variant_get_uint32 (parameter)];
  g_autoptr (JsonObject) cells = rv_values_list_texts (row->cells, row->table->columns);

  if (self->then == RV_NEXT_FOCUS_STAY)
    rv_desk_apply (self,
                   &(RvChange){ RV_CHANGE_INSERT_ROW, self->document->number,
                                .table = row->table->name, .cells = cells },
                   RV_NEXT_FOCUS_CURRENT_ISSUE, NULL);
}

/* An empty name stands for the value that has the focus. */
static void
revert (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  const char *name = g_variant_get_string (parameter, NULL);
  RvSlot slot;

  if (*name == '\0' && self->entry != NULL)
    name = rv_value_entry_get_name (self->entry);
  if (self->then != RV_NEXT_FOCUS_STAY ||
      !rv_snapshot_find_slot (self->snapshot, self->document->number, name, &slot))
    return;

  if (slot.row != NULL && slot.row->source == RV_SOURCE_AGENT)
    remove_row (self, slot.row);
  else if (slot.value->source == RV_SOURCE_AGENT && !slot.value->confirmed)
    rv_desk_apply (self,
                   &(RvChange){ RV_CHANGE_SET, self->document->number, name, slot.value->original,
                                .reason = _ ("Reverted the agent’s change") },
                   RV_NEXT_FOCUS_VALUE, name);
}

static void
decide (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);
  const RvTransaction *transaction = self->snapshot->transaction;
  const RvAction *chosen =
      rv_step_find_action (transaction->step, g_variant_get_string (parameter, NULL));

  if (chosen == NULL)
    return;

  /* If it is refused, the keyboard goes to what stands in the way. */
  save_edit (self);
  rv_editor_decide (rv_workspace_get_editor (self->workspace), transaction->id, chosen);
  self->then = RV_NEXT_FOCUS_CURRENT_ISSUE;
  rv_text_replace (&self->then_name, NULL);
}

static void
rerun (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);

  rv_editor_rerun (rv_workspace_get_editor (self->workspace), self->snapshot->transaction->id,
                   self->snapshot->transaction->step->id);
}

static void
take_over (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);

  rv_editor_take_over (rv_workspace_get_editor (self->workspace), self->snapshot->transaction->id);
}

static void
step_document (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvDesk *self = RV_DESK (widget);

  rv_desk_light (self, self->document->number + g_variant_get_int32 (parameter), (RvPlace){ 0 });
}

static void
steer_pages (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (GTK_WIDGET (RV_DESK (widget)->pages),
                              g_variant_get_string (parameter, NULL), NULL);
}

static const struct
{
  const char *name;
  const char *parameter;
  GtkWidgetActionActivateFunc activate;
  gboolean edits;
} actions[] = {
  { "desk.confirm", NULL, confirm, FALSE },
  { "desk.decide", "s", decide, TRUE },
  { "desk.delete-row", "(si)", delete_row, TRUE },
  { "desk.find", NULL, find, FALSE },
  { "desk.insert-row", "s", insert_row, TRUE },
  { "desk.list-candidates", NULL, list_candidates, TRUE },
  { "desk.merge-rows", NULL, reshape_row, TRUE },
  { "desk.pages", "s", steer_pages, FALSE },
  { "desk.paste", "s", paste, TRUE },
  { "desk.redo", NULL, undo, TRUE },
  { "desk.rerun", NULL, rerun, FALSE },
  { "desk.restore-row", "u", restore_row, TRUE },
  { "desk.revert", "s", revert, TRUE },
  { "desk.set-class", "s", set_class, TRUE },
  { "desk.settle", NULL, settle, TRUE },
  { "desk.show-issue", "s", show_issue, FALSE },
  { "desk.split-row", NULL, reshape_row, TRUE },
  { "desk.step-document", "i", step_document, FALSE },
  { "desk.step-issue", "i", step_issue, FALSE },
  { "desk.take-fix", "u", take_fix, TRUE },
  { "desk.take-over", NULL, take_over, FALSE },
  { "desk.undo", NULL, undo, FALSE },
};

void
rv_desk_install_actions (GtkWidgetClass *widget_class)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, actions[i].parameter,
                                     actions[i].activate);
}

void
rv_desk_enable_actions (RvDesk *self)
{
  gboolean is_in_cell =
      self->entry != NULL && gtk_widget_is_ancestor (GTK_WIDGET (self->entry), self->tables);

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_action_set_enabled (
        GTK_WIDGET (self), actions[i].name,
        self->snapshot != NULL && (actions[i].activate != reshape_row || is_in_cell) &&
            (!actions[i].edits || rv_snapshot_is_editable (self->snapshot)));
}

/* They work wherever the focus is, unless the widget that has it wants the key itself. */
void
rv_desk_add_keys (RvDesk *self)
{
  static const char *const keys[][2] = {
    { "<Control>Return|<Control>KP_Enter", "desk.decide::accept" },
    { "<Control><Shift>Return|<Control><Shift>KP_Enter", "desk.decide::reject" },
    { "<Shift>Return|<Shift>KP_Enter", "desk.step-issue(-1)" },
    { "F8", "desk.step-issue(1)" },
    { "<Control>space", "desk.list-candidates" },
    { "<Alt>BackSpace", "desk.revert('')" },
    { "<Alt>Page_Down", "desk.step-document(1)" },
    { "<Alt>Page_Up", "desk.step-document(-1)" },
    { "<Control>plus|<Control>equal|<Control>KP_Add", "desk.pages::pages.zoom-in" },
    { "<Control>minus|<Control>KP_Subtract", "desk.pages::pages.zoom-out" },
    { "<Control>0|<Control>KP_0", "desk.pages::pages.fit-width" },
    { "<Control>t", "desk.pages::pages.thumbnails" },
    { "<Control>f", "desk.find" },
    { "<Control>z", "desk.undo" },
    { "<Control><Shift>z", "desk.redo" },
    { "<Control>r", "desk.pages::pages.rotate" },
  };
  GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (controller, rv_shortcut_new (keys[i][0], keys[i][1]));
  for (guint i = 0; i < RV_MAX_FIXES; i++)
    gtk_shortcut_controller_add_shortcut (
        controller,
        gtk_shortcut_new_with_arguments (gtk_keyval_trigger_new (GDK_KEY_1 + i, GDK_ALT_MASK),
                                         gtk_named_action_new ("desk.take-fix"), "u", i));

  gtk_shortcut_controller_set_scope (controller, GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (controller));
}
