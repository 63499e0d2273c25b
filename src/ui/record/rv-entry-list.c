/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-entry-list.h"

#include "core/rv-json.h"

/* Earlier entries wait behind a button, so that a long record opens as fast as a short one. */
#define N_SHOWN_AT_ONCE 100

struct _RvEntryList
{
  AdwBin parent_instance;

  GtkAdjustment *adjustment;
  GtkWidget *column;
  GtkWidget *earlier_button;
  GtkBox *rows;
  AdwBin *footer;
  AdwBin *placeholder;

  JsonArray *entries;
  RvEntryBuilder build;
  guint first;

  RvScroll scroll;
  guint tick;
  int frames_left;
};

G_DEFINE_FINAL_TYPE (RvEntryList, rv_entry_list, ADW_TYPE_BIN)

enum
{
  PROP_FOOTER = 1,
  PROP_PLACEHOLDER,
};

static GtkWidget *
build_row (RvEntryList *self, guint index)
{
  JsonObject *entry = rv_json_object_at (self->entries, index);
  GtkWidget *row = self->build (entry);

  g_object_set_data_full (G_OBJECT (row), "entry", json_object_ref (entry),
                          (GDestroyNotify) json_object_unref);
  return row;
}

static gboolean
shows (GtkWidget *row, JsonArray *entries, guint index)
{
  return json_object_equal (g_object_get_data (G_OBJECT (row), "entry"),
                            rv_json_object_at (entries, index));
}

static void
sync_rows (RvEntryList *self)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows));
  GtkWidget *previous = NULL;
  guint length = rv_json_length (self->entries);

  /* An array that has only grown starts where it did. */
  if (row == NULL || self->first >= length || !shows (row, self->entries, self->first))
    self->first = length - MIN (length, N_SHOWN_AT_ONCE);

  for (guint i = self->first; i < length || row != NULL; i++)
    {
      GtkWidget *next = row != NULL ? gtk_widget_get_next_sibling (row) : NULL;

      if (row != NULL && (i >= length || !shows (row, self->entries, i)))
        gtk_box_remove (self->rows, g_steal_pointer (&row));

      if (row == NULL && i < length)
        {
          row = build_row (self, i);
          gtk_box_insert_child_after (self->rows, row, previous);
        }
      previous = row;
      row = next;
    }

  gtk_widget_set_visible (self->earlier_button, self->first > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), length == 0);
}

static void
on_earlier_clicked (RvEntryList *self)
{
  for (guint i = 0; i < N_SHOWN_AT_ONCE && self->first > 0; i++)
    gtk_box_prepend (self->rows, build_row (self, --self->first));
  gtk_widget_set_visible (self->earlier_button, self->first > 0);
}

static double
find_target (RvEntryList *self)
{
  GtkWidget *last = gtk_widget_get_last_child (GTK_WIDGET (self->rows));
  graphene_rect_t bounds;

  if (self->scroll == RV_SCROLL_END)
    return gtk_adjustment_get_upper (self->adjustment);
  if (self->scroll == RV_SCROLL_LAST_ENTRY && last != NULL &&
      gtk_widget_compute_bounds (last, self->column, &bounds))
    return bounds.origin.y;
  return 0;
}

static gboolean
is_at_end (RvEntryList *self)
{
  return gtk_adjustment_get_value (self->adjustment) >=
         gtk_adjustment_get_upper (self->adjustment) -
             gtk_adjustment_get_page_size (self->adjustment) - 1;
}

/* The reader's own scrolling wins. */
static void
on_scrolled (RvEntryList *self)
{
  if (self->scroll == RV_SCROLL_END && !is_at_end (self))
    self->scroll = RV_SCROLL_KEEP;
}

/* A frame ticks before it is laid out, so new sizes are known only in the second. */
static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  RvEntryList *self = RV_ENTRY_LIST (widget);

  if (self->scroll != RV_SCROLL_KEEP)
    gtk_adjustment_set_value (self->adjustment, find_target (self));

  if (--self->frames_left > 0)
    return G_SOURCE_CONTINUE;

  self->scroll = RV_SCROLL_KEEP;
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void
start_scrolling (RvEntryList *self)
{
  if (self->scroll == RV_SCROLL_KEEP || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  self->frames_left = 2;
  if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
}

static void
rv_entry_list_map (GtkWidget *widget)
{
  sync_rows (RV_ENTRY_LIST (widget));
  GTK_WIDGET_CLASS (rv_entry_list_parent_class)->map (widget);
  start_scrolling (RV_ENTRY_LIST (widget));
}

static void
rv_entry_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  RvEntryList *self = RV_ENTRY_LIST (object);

  adw_bin_set_child (id == PROP_FOOTER ? self->footer : self->placeholder,
                     g_value_get_object (value));
}

static void
rv_entry_list_finalize (GObject *object)
{
  g_clear_pointer (&RV_ENTRY_LIST (object)->entries, json_array_unref);

  G_OBJECT_CLASS (rv_entry_list_parent_class)->finalize (object);
}

static void
rv_entry_list_class_init (RvEntryListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = rv_entry_list_set_property;
  object_class->finalize = rv_entry_list_finalize;
  widget_class->map = rv_entry_list_map;

  g_object_class_install_property (object_class, PROP_FOOTER,
                                   g_param_spec_object ("footer", NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (object_class, PROP_PLACEHOLDER,
                                   g_param_spec_object ("placeholder", NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/record/rv-entry-list.ui");
  gtk_widget_class_bind_template_child (widget_class, RvEntryList, adjustment);
  gtk_widget_class_bind_template_child (widget_class, RvEntryList, column);
  gtk_widget_class_bind_template_child (widget_class, RvEntryList, earlier_button);
  gtk_widget_class_bind_template_child (widget_class, RvEntryList, rows);
  gtk_widget_class_bind_template_child (widget_class, RvEntryList, footer);
  gtk_widget_class_bind_template_child (widget_class, RvEntryList, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, on_earlier_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);
}

static void
rv_entry_list_init (RvEntryList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rv_entry_list_set_entries (RvEntryList *self, JsonArray *entries, RvEntryBuilder build)
{
  g_clear_pointer (&self->entries, json_array_unref);
  self->entries = entries != NULL ? json_array_ref (entries) : NULL;
  self->build = build;

  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    sync_rows (self);
}

void
rv_entry_list_scroll (RvEntryList *self, RvScroll scroll)
{
  if (scroll == RV_SCROLL_FOLLOW && self->scroll == RV_SCROLL_KEEP && is_at_end (self))
    self->scroll = RV_SCROLL_END;
  else if (scroll != RV_SCROLL_FOLLOW && scroll != RV_SCROLL_KEEP)
    self->scroll = scroll;
  start_scrolling (self);
}
