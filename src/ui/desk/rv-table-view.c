/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-table-view.h"

#include "core/rv-balance.h"
#include "ui/desk/rv-table-row.h"
#include "ui/desk/rv-value-note.h"
#include "ui/rv-compat.h"
#include "ui/rv-spelling.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define ROW_HEIGHT 29
#define ROWS_IN_LEAP 10

struct _RvTableView
{
  GtkBox parent_instance;

  GtkWidget *scroller;
  GtkWidget *list;
  GtkWidget *removed;
  GtkWidget *count;
  GtkWidget *buttons;
  GtkWidget *sum;
  GtkWidget *difference;
  GtkStringList *places; /* a blank item for each row, which is looked up by position */
  GPtrArray *bound;      /* of GtkListItem */

  RvConfig *config; /* which keeps the table alive */
  const RvTable *table;
  RvSnapshot *snapshot;
  RvDocument *document;
  GPtrArray *rows;
  guint room;

  /* The cell to go to, once the list has made its row. */
  int wanted_row;
  guint wanted_column;
  gboolean wants_focus;
  guint tick;
  int n_frames;
};

G_DEFINE_FINAL_TYPE (RvTableView, rv_table_view, GTK_TYPE_BOX)

static void
show_item (gpointer item, gpointer user_data)
{
  RvTableView *self = user_data;
  guint position = gtk_list_item_get_position (item);
  GtkWidget *row = gtk_list_item_get_child (item);

  if (position < self->rows->len)
    rv_table_row_show (RV_TABLE_ROW (row), self->snapshot, self->document,
                       self->rows->pdata[position], (int) position + 1);
  if (gtk_widget_get_parent (row) != NULL)
    gtk_widget_set_focusable (gtk_widget_get_parent (row), FALSE);
}

static void
on_setup (RvTableView *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, rv_table_row_new (self->table));
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_selectable (item, FALSE);
}

static void
on_bind (RvTableView *self, GtkListItem *item)
{
  g_ptr_array_add (self->bound, item);
  show_item (item, self);
}

static void
on_unbind (RvTableView *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->bound, item);
}

static void
reach_wanted (RvTableView *self)
{
  if (self->wanted_row < 1 || (guint) self->wanted_row > self->rows->len)
    return;

  rv_compat_scroll_to (GTK_LIST_VIEW (self->list), self->wanted_row - 1);
  for (guint i = 0; self->wants_focus && i < self->bound->len; i++)
    {
      RvTableRow *row = RV_TABLE_ROW (gtk_list_item_get_child (self->bound->pdata[i]));

      if (rv_table_row_get_number (row) == self->wanted_row &&
          gtk_widget_grab_focus (rv_table_row_get_cell (row, self->wanted_column)))
        self->wants_focus = FALSE;
    }
}

/* A list scrolls by the heights of its rows, and learns of a new height only in the next frame. */
static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  RvTableView *self = RV_TABLE_VIEW (widget);

  reach_wanted (self);
  if (++self->n_frames < 3)
    return G_SOURCE_CONTINUE;

  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static RvTableRow *
find_focus (RvTableView *self, guint *column)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  GtkWidget *row = focus != NULL && gtk_widget_is_ancestor (focus, self->list)
                       ? gtk_widget_get_ancestor (focus, RV_TYPE_TABLE_ROW)
                       : NULL;

  for (*column = 0; row != NULL && *column < self->table->columns->len; (*column)++)
    if (gtk_widget_get_parent (focus) == rv_table_row_get_cell (RV_TABLE_ROW (row), *column))
      return RV_TABLE_ROW (row);
  return NULL;
}

static gboolean
step (RvTableView *self, int number, guint column, int offset)
{
  int n_columns = (int) self->table->columns->len;
  int cell = (number - 1) * n_columns + (int) column + offset;

  if (cell < 0 || cell >= (int) self->rows->len * n_columns)
    return FALSE;

  rv_table_view_go_to (self, cell / n_columns + 1, cell % n_columns, TRUE);
  return TRUE;
}

/* Left and Right move the cursor in a text that is being edited. Only at either end of the text do
 * they move to the next cell. */
static gboolean
leaves_cell (GtkEditable *cell, gboolean forward)
{
  int length = (int) g_utf8_strlen (gtk_editable_get_text (cell), -1);
  int start;
  int end;

  if (gtk_editable_get_selection_bounds (cell, &start, &end))
    return ABS (end - start) == length;
  return gtk_editable_get_position (cell) == (forward ? length : 0);
}

static gboolean
move (RvTableView *self, RvTableRow *row, guint column, guint key)
{
  GtkEditable *cell = GTK_EDITABLE (rv_table_row_get_cell (row, column));
  int number = rv_table_row_get_number (row);

  if (key == GDK_KEY_F2)
    {
      gtk_editable_set_position (cell, -1);
      return TRUE;
    }

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    number += key == GDK_KEY_Up ? -1 : 1;
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    number += key == GDK_KEY_Page_Up ? -ROWS_IN_LEAP : ROWS_IN_LEAP;
  else if (key == GDK_KEY_Left && column > 0 && leaves_cell (cell, FALSE))
    column--;
  else if (key == GDK_KEY_Right && column + 1 < self->table->columns->len &&
           leaves_cell (cell, TRUE))
    column++;
  else
    return FALSE;

  rv_table_view_go_to (self, CLAMP (number, 1, (int) self->rows->len), column, TRUE);
  return TRUE;
}

static gboolean
on_key_pressed (RvTableView *self, guint key, guint code, GdkModifierType state)
{
  GdkModifierType modifiers = state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SHIFT_MASK);
  int n_columns = (int) self->table->columns->len;
  guint column;
  RvTableRow *row = find_focus (self, &column);
  int number = row != NULL ? rv_table_row_get_number (row) : 0;

  if (row == NULL)
    return FALSE;

  if (modifiers == 0 && move (self, row, column, key))
    return TRUE;
  if (modifiers == GDK_ALT_MASK && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    return gtk_widget_activate_action (GTK_WIDGET (self), "desk.split-row", NULL);
  if (modifiers == GDK_CONTROL_MASK && gdk_keyval_to_lower (key) == GDK_KEY_j)
    return gtk_widget_activate_action (GTK_WIDGET (self), "desk.merge-rows", NULL);
  if ((modifiers & ~GDK_SHIFT_MASK) == 0 && (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab))
    {
      /* From the last cell, Tab visits the buttons of the row's notes before the next row. */
      if (modifiers == 0 && (int) column == n_columns - 1 &&
          gtk_widget_child_focus (GTK_WIDGET (row), GTK_DIR_TAB_FORWARD))
        return TRUE;
      return step (self, number, column, modifiers == 0 ? 1 : -1);
    }
  if (modifiers == GDK_ALT_MASK && key == GDK_KEY_Insert)
    return gtk_widget_activate_action (GTK_WIDGET (self), "desk.insert-row", "s",
                                       self->table->name);
  if (modifiers == GDK_ALT_MASK && key == GDK_KEY_Delete)
    return gtk_widget_activate_action (GTK_WIDGET (self), "desk.delete-row", "(si)",
                                       self->table->name, number);
  return FALSE;
}

static void
rv_table_view_finalize (GObject *object)
{
  RvTableView *self = RV_TABLE_VIEW (object);

  g_ptr_array_unref (self->bound);
  g_ptr_array_unref (self->rows);
  g_clear_pointer (&self->snapshot, rv_snapshot_unref);
  rv_config_unref (self->config);

  G_OBJECT_CLASS (rv_table_view_parent_class)->finalize (object);
}

static void
rv_table_view_class_init (RvTableViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_table_view_finalize;

  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "tableview");
}

static void
rv_table_view_init (RvTableView *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->bound = g_ptr_array_new ();
  self->rows = g_ptr_array_new ();
  self->places = gtk_string_list_new (NULL);
  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);

  self->list = gtk_list_view_new (
      GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->places))), factory);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "vexpand", TRUE, "child", self->list, NULL);
  self->removed = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

static void
add_button (RvTableView *self, const char *label, const char *tooltip, const char *action,
            GVariant *target)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip,
                                    "has-frame", FALSE, "focus-on-click", FALSE, NULL);

  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_widget_add_css_class (button, "small");
  gtk_box_append (GTK_BOX (self->buttons), button);
}

static GtkWidget *
footer_new (RvTableView *self)
{
  GtkWidget *footer = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);

  self->count = rv_ellipsizing_label_new (NULL, "caption dim-label");
  self->buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->difference = rv_ellipsizing_label_new (NULL, "numeric");
  self->sum = rv_ellipsizing_label_new (NULL, "heading numeric");
  g_object_set (self->difference, "hexpand", TRUE, "xalign", 1.0, NULL);
  add_button (self, _ ("Add Row"), _ ("Add a row below (Alt+Insert)"), "desk.insert-row",
              g_variant_new_string (self->table->name));
  add_button (self, C_ ("table row", "Split"),
              _ ("Move the text after the cursor to a new row (Alt+Enter)"), "desk.split-row",
              NULL);
  add_button (self, C_ ("table row", "Merge"), _ ("Merge this row with the next (Ctrl+J)"),
              "desk.merge-rows", NULL);

  gtk_widget_add_css_class (footer, "footer");
  gtk_box_append (GTK_BOX (footer), self->count);
  gtk_box_append (GTK_BOX (footer), self->buttons);
  gtk_box_append (GTK_BOX (footer), self->difference);
  gtk_box_append (GTK_BOX (footer), self->sum);
  return footer;
}

GtkWidget *
rv_table_view_new (RvConfig *config, const RvTable *table)
{
  RvTableView *self =
      g_object_new (RV_TYPE_TABLE_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->config = rv_config_ref (config);
  self->table = table;
  rv_widget_set_label (self->list, table->title);

  gtk_box_append (GTK_BOX (self), rv_table_heading_new (table));
  gtk_box_append (GTK_BOX (self), self->scroller);
  gtk_box_append (GTK_BOX (self), self->removed);
  gtk_box_append (GTK_BOX (self), footer_new (self));
  return GTK_WIDGET (self);
}

const RvTable *
rv_table_view_get_table (RvTableView *self)
{
  g_return_val_if_fail (RV_IS_TABLE_VIEW (self), NULL);

  return self->table;
}

static char *
describe_difference (const RvBalance *balance)
{
  g_autofree char *amount = rv_spell_amount (rv_decimal_abs (balance->excess));

  if (balance->rule == NULL)
    return g_strdup ("");
  if (balance->excess.units == 0)
    return g_strdup (_ ("No difference"));
  /* Translators: the amount by which the rows add up to more than the total */
  return balance->excess.units > 0 ? g_strdup_printf (_ ("%s too much"), amount)
                                   : g_strdup_printf (_ ("%s short"), amount);
}

static void
show_balance (RvTableView *self)
{
  const RvTransaction *transaction = self->snapshot->transaction;
  gboolean has_sum = self->table->amount != NULL && self->rows->len > 0;
  RvBalance balance = has_sum ? rv_balance_read (transaction->config, transaction->documents,
                                                 self->document, self->table)
                              : (RvBalance){ 0 };
  g_autofree char *figure = rv_spell_amount (balance.sum);
  /* Translators: the amount that the rows add up to */
  g_autofree char *sum = balance.is_complete ? g_strdup_printf (_ ("Sum %s"), figure)
                                             : g_strdup_printf (_ ("Sum so far %s"), figure);
  g_autofree char *difference = describe_difference (&balance);
  gboolean is_off = balance.excess.units != 0 && !balance.is_tolerated;

  rv_label_show_text (self->sum, has_sum ? sum : NULL);
  gtk_label_set_text (GTK_LABEL (self->difference), difference);
  rv_widget_set_tooltip (self->difference, balance.rule != NULL ? balance.rule->title : NULL);
  rv_widget_set_class (self->difference, "error", is_off);
  rv_widget_set_class (self->difference, "dim-label", !is_off);
}

static gboolean
is_restored (RvTableView *self, const RvRow *removed)
{
  g_autofree char *text = rv_row_describe (removed);

  for (guint i = 0; i < self->rows->len; i++)
    {
      const RvRow *row = self->rows->pdata[i];
      g_autofree char *other = row->source == RV_SOURCE_PERSON ? rv_row_describe (row) : NULL;

      if (g_strcmp0 (text, other) == 0)
        return TRUE;
    }
  return FALSE;
}

static void
show_removed (RvTableView *self)
{
  rv_widget_remove_children (self->removed);
  for (guint i = 0; i < self->document->removed->len; i++)
    {
      const RvRow *row = self->document->removed->pdata[i];
      RvValueNote *note;

      if (row->table != self->table || is_restored (self, row))
        continue;

      note = g_object_new (RV_TYPE_VALUE_NOTE, NULL);
      gtk_box_append (GTK_BOX (self->removed), GTK_WIDGET (note));
      rv_value_note_show_removed (note, self->snapshot, self->document, i);
    }
}

void
rv_table_view_show (RvTableView *self, RvSnapshot *snapshot, RvDocument *document)
{
  g_autoptr (RvSnapshot) earlier = NULL;
  gboolean is_same;
  g_autofree char *count = NULL;

  g_return_if_fail (RV_IS_TABLE_VIEW (self));

  earlier = self->snapshot;
  is_same = earlier != NULL && earlier->transaction->id == snapshot->transaction->id &&
            self->document->number == document->number;

  self->snapshot = rv_snapshot_ref (snapshot);
  self->document = document;
  g_ptr_array_unref (self->rows);
  self->rows = rv_document_list_rows (document, self->table);

  g_ptr_array_foreach (self->bound, show_item, self);
  rv_places_resize (self->places, self->rows->len);
  show_removed (self);
  rv_table_view_set_room (self, self->room);
  if (!is_same)
    rv_table_view_go_to (self, 1, 0, FALSE);

  /* Translators: the title of a table, and its length */
  count = g_strdup_printf (ngettext ("%s: %u row", "%s: %u rows", self->rows->len),
                           self->table->title, self->rows->len);
  rv_label_show_text (self->count, count);
  show_balance (self);
  gtk_widget_set_visible (self->buttons, rv_snapshot_is_editable (snapshot));
}

void
rv_table_view_go_to (RvTableView *self, int number, guint column, gboolean focus)
{
  g_return_if_fail (RV_IS_TABLE_VIEW (self));

  self->wanted_row = number;
  self->wanted_column = column;
  self->wants_focus = focus;
  self->n_frames = 0;
  if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
  reach_wanted (self);
}

int
rv_table_view_get_focus_row (RvTableView *self)
{
  guint column;
  RvTableRow *row;

  g_return_val_if_fail (RV_IS_TABLE_VIEW (self), 0);

  row = find_focus (self, &column);
  return row != NULL ? rv_table_row_get_number (row) : 0;
}

void
rv_table_view_set_room (RvTableView *self, guint n_rows)
{
  g_return_if_fail (RV_IS_TABLE_VIEW (self));

  self->room = n_rows;
  gtk_scrolled_window_set_min_content_height (GTK_SCROLLED_WINDOW (self->scroller),
                                              ROW_HEIGHT * (int) MIN (self->rows->len, n_rows));
}
