/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-table-row.h"

#include "ui/desk/rv-value-entry.h"
#include "ui/desk/rv-value-note.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define NUMBER_WIDTH 32
#define CELL_WIDTH 116
#define BUTTON_WIDTH 32

struct _RvTableRow
{
  GtkBox parent_instance;

  GtkWidget *label;
  GtkWidget *delete_button;
  GPtrArray *cells;
  GPtrArray *notes; /* one for each column; NULL until the cell needs a note */
  int number;
};

G_DEFINE_FINAL_TYPE (RvTableRow, rv_table_row, GTK_TYPE_BOX)

static void
rv_table_row_finalize (GObject *object)
{
  RvTableRow *self = RV_TABLE_ROW (object);

  g_ptr_array_unref (self->cells);
  g_ptr_array_unref (self->notes);

  G_OBJECT_CLASS (rv_table_row_parent_class)->finalize (object);
}

static void
rv_table_row_class_init (RvTableRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_table_row_finalize;
}

static void
rv_table_row_init (RvTableRow *self)
{
  self->cells = g_ptr_array_new ();
  self->notes = g_ptr_array_new ();
}

static void
append_sized (GtkWidget *line, GtkWidget *child, int width)
{
  gtk_widget_set_size_request (child, width, -1);
  gtk_box_append (GTK_BOX (line), child);
}

static void
append_cell (GtkWidget *line, GtkWidget *cell, const RvField *column)
{
  g_object_set (cell, "hexpand", column->type == RV_TYPE_TEXT, "xalign",
                rv_type_is_numeric (column->type) ? 1.0 : 0.0, NULL);
  append_sized (line, cell, CELL_WIDTH);
}

GtkWidget *
rv_table_heading_new (const RvTable *table)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_add_css_class (line, "columns");
  append_sized (line, adw_bin_new (), NUMBER_WIDTH);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const RvField *column = table->columns->pdata[i];
      GtkWidget *title = rv_ellipsizing_label_new (column->title, "caption-heading dim-label");

      gtk_label_set_max_width_chars (GTK_LABEL (title), 1);
      append_cell (line, title, column);
    }
  append_sized (line, adw_bin_new (), BUTTON_WIDTH);
  return line;
}

GtkWidget *
rv_table_row_new (const RvTable *table)
{
  RvTableRow *self =
      g_object_new (RV_TYPE_TABLE_ROW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *end = adw_bin_new ();

  self->label = gtk_label_new (NULL);
  gtk_widget_add_css_class (self->label, "caption");
  gtk_widget_add_css_class (self->label, "dim-label");
  append_sized (line, self->label, NUMBER_WIDTH);

  for (guint i = 0; i < table->columns->len; i++)
    {
      g_ptr_array_add (self->cells, g_object_new (RV_TYPE_VALUE_ENTRY, NULL));
      g_ptr_array_add (self->notes, NULL);
      append_cell (line, self->cells->pdata[i], table->columns->pdata[i]);
    }

  /* The button takes no focus, so that Tab goes from cell to cell. Alt+Delete does the same from
   * the keyboard. */
  self->delete_button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE,
                    "focusable", FALSE, "tooltip-text", _ ("Delete Row"), NULL);
  gtk_widget_add_css_class (self->delete_button, "delete-row");
  adw_bin_set_child (ADW_BIN (end), self->delete_button);
  append_sized (line, end, BUTTON_WIDTH);

  gtk_box_append (GTK_BOX (self), line);
  return GTK_WIDGET (self);
}

void
rv_table_row_show (RvTableRow *self, const RvSnapshot *snapshot, RvDocument *document, RvRow *row,
                   int number)
{
  g_autofree char *label = g_strdup_printf ("%d", number);
  g_autofree char *name = g_strdup_printf (_ ("Delete Row %d"), number);

  g_return_if_fail (RV_IS_TABLE_ROW (self));

  self->number = number;
  gtk_label_set_text (GTK_LABEL (self->label), label);
  rv_widget_set_label (self->delete_button, name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->delete_button), "(si)", row->table->name,
                                    number);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->delete_button), "desk.delete-row");
  gtk_widget_set_visible (self->delete_button, rv_snapshot_is_editable (snapshot));

  for (guint i = 0; i < self->cells->len; i++)
    {
      RvSlot slot = { document, row->table->columns->pdata[i], row, row->cells->pdata[i] };

      rv_value_entry_show (self->cells->pdata[i], snapshot, &slot);
      if (self->notes->pdata[i] == NULL && rv_value_note_is_due (snapshot, &slot))
        {
          self->notes->pdata[i] = g_object_new (RV_TYPE_VALUE_NOTE, NULL);
          gtk_box_append (GTK_BOX (self), self->notes->pdata[i]);
        }
      if (self->notes->pdata[i] != NULL)
        rv_value_note_show (self->notes->pdata[i], snapshot, &slot);
    }
}

int
rv_table_row_get_number (RvTableRow *self)
{
  g_return_val_if_fail (RV_IS_TABLE_ROW (self), 0);

  return self->number;
}

GtkWidget *
rv_table_row_get_cell (RvTableRow *self, guint column)
{
  g_return_val_if_fail (RV_IS_TABLE_ROW (self), NULL);

  return column < self->cells->len ? self->cells->pdata[column] : NULL;
}
