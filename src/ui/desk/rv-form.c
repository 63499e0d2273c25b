/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-form.h"

#include "ui/desk/rv-value-entry.h"
#include "ui/desk/rv-value-note.h"
#include "ui/pages/rv-page-snippet.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define PADDING 9
#define SNIPPET_WIDTH 96
#define SNIPPET_HEIGHT 18

/* The number of characters that fit into an entry with both its icons when a snippet is beside
 * it. */
#define SHORT_TEXT 12

typedef struct
{
  GtkWidget *box;
  GtkWidget *entry;
  GtkWidget *note;
  GtkWidget *snippet;
} Line;

struct _RvForm
{
  AdwBin parent_instance;

  GtkWidget *column;
  GtkWidget *fields;
  GtkWidget *more;
  GtkAdjustment *scroll;
  GArray *lines;
  RvPageView *pages;

  RvConfig *config; /* which keeps the class alive */
  const RvClass *klass;
  gint64 transaction;
  int document;
  guint wanted; /* the index of the line to scroll to */
  guint tick;
  int n_frames;
};

G_DEFINE_FINAL_TYPE (RvForm, rv_form, ADW_TYPE_BIN)

static void
update_more (RvForm *self)
{
  g_autofree char *label = NULL;
  guint n_hidden = 0;

  for (guint i = 0; i < self->lines->len; i++)
    n_hidden += !gtk_widget_get_visible (g_array_index (self->lines, Line, i).box);

  label = g_strdup_printf (ngettext ("Show %u Empty Field", "Show %u Empty Fields", n_hidden),
                           n_hidden);
  gtk_button_set_label (GTK_BUTTON (self->more), label);
  gtk_widget_set_visible (self->more, n_hidden > 0);
}

static void
show_empty_fields (RvForm *self)
{
  for (guint i = self->lines->len; i-- > 0;)
    if (!gtk_widget_get_visible (g_array_index (self->lines, Line, i).box))
      rv_form_go_to (self, self->klass->fields->pdata[i], TRUE);
}

/* Scrolls in two successive frames. The line has a position only once a frame has been laid out,
 * and the list of issues above it may grow in the next frame. */
static gboolean
scroll_to_wanted (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  RvForm *self = RV_FORM (widget);
  graphene_rect_t bounds;

  if (self->n_frames++ > 0 && self->wanted < self->lines->len &&
      gtk_widget_compute_bounds (g_array_index (self->lines, Line, self->wanted).box, self->column,
                                 &bounds))
    rv_adjustment_reveal (self->scroll, bounds.origin.y, bounds.size.height + 2 * PADDING);
  if (self->n_frames < 3)
    return G_SOURCE_CONTINUE;

  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void
scroll_soon (RvForm *self)
{
  self->n_frames = 0;
  if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_wanted, NULL, NULL);
}

static void
rv_form_finalize (GObject *object)
{
  RvForm *self = RV_FORM (object);

  g_array_unref (self->lines);
  g_clear_pointer (&self->config, rv_config_unref);

  G_OBJECT_CLASS (rv_form_parent_class)->finalize (object);
}

static void
rv_form_class_init (RvFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_form_finalize;

  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "form");
}

static void
rv_form_init (RvForm *self)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "min-content-height", 110, NULL);

  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  self->fields = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  self->more = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "halign", GTK_ALIGN_CENTER, NULL);
  self->scroll = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  gtk_widget_add_css_class (self->column, "fields");
  gtk_widget_add_css_class (self->more, "small");
  g_signal_connect_swapped (self->more, "clicked", G_CALLBACK (show_empty_fields), self);
  g_signal_connect_object (self->scroll, "notify::page-size", G_CALLBACK (scroll_soon), self,
                           G_CONNECT_SWAPPED);

  gtk_box_append (GTK_BOX (self->column), self->fields);
  gtk_box_append (GTK_BOX (self->column), self->more);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), self->column);
  adw_bin_set_child (ADW_BIN (self), scroller);
}

static void
add_line (RvForm *self, const RvField *field, GtkSizeGroup *titles)
{
  GtkWidget *pair = g_object_new (GTK_TYPE_GRID, "column-spacing", 9, "row-spacing", 2, NULL);
  GtkWidget *title = rv_ellipsizing_label_new (field->title, "dim-label");
  Line line = { gtk_box_new (GTK_ORIENTATION_VERTICAL, 3),
                g_object_new (RV_TYPE_VALUE_ENTRY, "hexpand", TRUE, NULL),
                g_object_new (RV_TYPE_VALUE_NOTE, NULL),
                rv_page_snippet_new (self->pages, SNIPPET_WIDTH, SNIPPET_HEIGHT) };

  gtk_label_set_max_width_chars (GTK_LABEL (title), 13);
  gtk_widget_set_tooltip_text (title, field->description);
  gtk_size_group_add_widget (titles, title);

  gtk_grid_attach (GTK_GRID (pair), title, 0, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (pair), line.entry, 1, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (pair), line.snippet, 2, 0, 1, 1);
  gtk_box_append (GTK_BOX (line.box), pair);
  gtk_box_append (GTK_BOX (line.box), line.note);
  gtk_box_append (GTK_BOX (self->fields), line.box);
  g_array_append_val (self->lines, line);
}

static void
build (RvForm *self, RvConfig *config, const RvClass *klass)
{
  g_autoptr (GtkSizeGroup) titles = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  g_clear_pointer (&self->config, rv_config_unref);
  self->config = rv_config_ref (config);
  self->klass = klass;

  g_array_set_size (self->lines, 0);
  rv_widget_remove_children (self->fields);
  for (guint i = 0; i < klass->fields->len; i++)
    add_line (self, klass->fields->pdata[i], titles);
}

static gboolean
needs_showing (const RvSnapshot *snapshot, const RvSlot *slot)
{
  const RvIssue *issue =
      rv_snapshot_find_issue (snapshot, slot->document->number, slot->field->name);

  return rv_value_display (slot->value) != NULL || slot->field->required ||
         rv_value_note_is_due (snapshot, slot) || (issue != NULL && issue->cause != RV_CAUSE_RULE);
}

/* A long value needs the whole line, so its snippet goes under it instead of beside it. */
static void
show_snippet (const Line *line, const RvSlot *slot, RvPlace place)
{
  GtkLayoutManager *grid = gtk_widget_get_layout_manager (gtk_widget_get_parent (line->snippet));
  const char *text = rv_value_display (slot->value);
  gboolean is_long = text != NULL && g_utf8_strlen (text, -1) > SHORT_TEXT;

  g_object_set (gtk_layout_manager_get_layout_child (grid, line->snippet), "column",
                is_long ? 1 : 2, "row", is_long ? 1 : 0, NULL);
  gtk_widget_set_visible (line->snippet, !is_long || place.page != 0);
  rv_page_snippet_set_place (RV_PAGE_SNIPPET (line->snippet), place);
}

void
rv_form_set_pages (RvForm *self, RvPageView *pages)
{
  g_return_if_fail (RV_IS_FORM (self));

  self->pages = pages;
}

void
rv_form_show (RvForm *self, const RvSnapshot *snapshot, RvDocument *document)
{
  gboolean is_same;

  g_return_if_fail (RV_IS_FORM (self));

  is_same = self->klass == document->klass && self->transaction == snapshot->transaction->id &&
            self->document == document->number;

  if (self->klass != document->klass)
    build (self, snapshot->transaction->config, document->klass);
  self->transaction = snapshot->transaction->id;
  self->document = document->number;

  for (guint i = 0; i < self->lines->len; i++)
    {
      const Line *line = &g_array_index (self->lines, Line, i);
      RvSlot slot = { document, self->klass->fields->pdata[i], NULL, document->fields->pdata[i] };

      rv_value_entry_show (RV_VALUE_ENTRY (line->entry), snapshot, &slot);
      show_snippet (line, &slot, rv_snapshot_find_place (snapshot, &slot));
      rv_value_note_show (RV_VALUE_NOTE (line->note), snapshot, &slot);
      gtk_widget_set_visible (line->box, needs_showing (snapshot, &slot) ||
                                             (is_same && gtk_widget_get_visible (line->box)));
    }

  update_more (self);
  if (!is_same)
    {
      self->wanted = G_MAXUINT;
      gtk_adjustment_set_value (self->scroll, 0);
    }
}

void
rv_form_go_to (RvForm *self, const RvField *field, gboolean focus)
{
  const Line *line;

  g_return_if_fail (RV_IS_FORM (self));

  line = &g_array_index (self->lines, Line, field->index);
  gtk_widget_set_visible (line->box, TRUE);
  if (focus)
    gtk_widget_grab_focus (line->entry);
  update_more (self);
  self->wanted = field->index;
  scroll_soon (self);
}
