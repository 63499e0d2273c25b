/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-queue-view.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "ui/queue/rv-queue-row.h"
#include "ui/rv-compat.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

struct _RvQueueView
{
  AdwBin parent_instance;

  GtkWidget *tab_box;
  GtkWidget *search;
  GtkWidget *placeholder;
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkWidget *tabs[RV_N_QUEUE_GROUPS];
  GtkWidget *counters[RV_N_QUEUE_GROUPS];

  /* The model holds a blank item for each place in @listed. Rows are refreshed where they stand,
   * so that the focus and the scroll position outlast every update. */
  GtkStringList *places;
  GPtrArray *bound;  /* of GtkListItem */
  GPtrArray *listed; /* of JsonObject, from @rows */

  JsonArray *rows;
  guint counts[RV_N_QUEUE_GROUPS];
  RvQueueGroup group;
  gint64 current;
  gboolean updating;
};

enum
{
  CHOSEN,
  ACTIVATED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

/* clang-format off */
static const char *const group_titles[] = {
  N_("To Review"), N_("On Hold"), N_("With Agent"), N_("Failed"), N_("Done"),
};
/* clang-format on */

G_DEFINE_FINAL_TYPE (RvQueueView, rv_queue_view, ADW_TYPE_BIN)

static gboolean
matches (JsonObject *row, const char *query)
{
  static const char *const keys[] = { "title", "reference", "amount", "file" };

  for (gsize i = 0; *query != '\0' && i < G_N_ELEMENTS (keys); i++)
    {
      const char *text = rv_json_string (row, keys[i]);
      g_autofree char *folded = rv_text_fold (text != NULL ? text : "", RV_FOLD_ACCENTS);

      if (strstr (folded, query) != NULL)
        return TRUE;
    }
  return *query == '\0';
}

static gint64
id_at (RvQueueView *self, guint position)
{
  return position < self->listed->len ? rv_json_int (self->listed->pdata[position], "id", 0) : 0;
}

static guint
find_current (RvQueueView *self)
{
  for (guint i = 0; i < self->listed->len; i++)
    if (id_at (self, i) == self->current)
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static void
show_item (gpointer item, gpointer user_data)
{
  RvQueueView *self = user_data;
  guint position = gtk_list_item_get_position (item);
  GtkWidget *row = gtk_list_item_get_child (item);
  g_autofree char *name = NULL;

  if (position >= self->listed->len)
    return;

  name = rv_summary_format_name (self->listed->pdata[position]);
  rv_queue_row_show (RV_QUEUE_ROW (row), self->listed->pdata[position]);
  if (gtk_widget_get_parent (row) != NULL)
    rv_widget_set_label (gtk_widget_get_parent (row), name);
}

static void
update_tabs (RvQueueView *self)
{
  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    {
      g_autofree char *count = g_strdup_printf ("%u", self->counts[group]);
      /* Translators: a group of the queue, and how many it holds */
      g_autofree char *name =
          g_strdup_printf (C_ ("count", "%s: %s"), _ (group_titles[group]), count);

      gtk_label_set_text (GTK_LABEL (self->counters[group]), count);
      rv_widget_set_class (self->counters[group], "dim-label", self->counts[group] == 0);
      rv_widget_set_class (self->counters[group], "error",
                           group == RV_QUEUE_FAILED && self->counts[group] > 0);
      rv_widget_set_label (self->tabs[group], name);
    }
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->tabs[self->group]), TRUE);
}

static void
update (RvQueueView *self)
{
  g_autofree char *query =
      rv_text_fold (gtk_editable_get_text (GTK_EDITABLE (self->search)), RV_FOLD_ACCENTS);
  guint n_rows = rv_json_length (self->rows);

  for (guint i = 0; i < n_rows; i++)
    if (rv_json_int (rv_json_object_at (self->rows, i), "id", 0) == self->current)
      self->group = rv_queue_group_of (rv_json_object_at (self->rows, i));

  memset (self->counts, 0, sizeof self->counts);
  g_ptr_array_set_size (self->listed, 0);
  for (guint i = 0; i < n_rows; i++)
    {
      /* Work is taken oldest first, and looked up newest first. */
      JsonObject *row =
          rv_json_object_at (self->rows, self->group == RV_QUEUE_DONE ? n_rows - 1 - i : i);

      self->counts[rv_queue_group_of (row)]++;
      if (rv_queue_group_of (row) == self->group && matches (row, query))
        g_ptr_array_add (self->listed, row);
    }

  self->updating = TRUE;
  rv_places_resize (self->places, self->listed->len);
  g_ptr_array_foreach (self->bound, show_item, self);
  gtk_single_selection_set_selected (self->selection, find_current (self));
  update_tabs (self);
  rv_label_show_text (self->placeholder, self->listed->len > 0 ? NULL
                                         : *query != '\0'      ? _ ("No results")
                                                               : _ ("Nothing here"));
  self->updating = FALSE;
}

static void
on_tab_toggled (RvQueueView *self, GtkToggleButton *tab)
{
  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    if (!self->updating && self->tabs[group] == GTK_WIDGET (tab) &&
        gtk_toggle_button_get_active (tab))
      rv_queue_view_choose_group (self, group);
}

static void
on_selected (RvQueueView *self)
{
  gint64 id = id_at (self, gtk_single_selection_get_selected (self->selection));

  if (!self->updating && id != 0)
    g_signal_emit (self, signals[CHOSEN], 0, id);
}

static void
on_activate (RvQueueView *self, guint position)
{
  g_signal_emit (self, signals[CHOSEN], 0, id_at (self, position));
  g_signal_emit (self, signals[ACTIVATED], 0);
}

static void
on_search_activate (RvQueueView *self)
{
  update (self);
  if (self->listed->len > 0)
    on_activate (self, 0);
}

static void
on_stop_search (RvQueueView *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  g_signal_emit (self, signals[ACTIVATED], 0);
}

static void
on_setup (RvQueueView *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (RV_TYPE_QUEUE_ROW, NULL));
}

static void
on_bind (RvQueueView *self, GtkListItem *item)
{
  g_ptr_array_add (self->bound, item);
  show_item (item, self);
}

static void
on_unbind (RvQueueView *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->bound, item);
}

static void
rv_queue_view_dispose (GObject *object)
{
  RvQueueView *self = RV_QUEUE_VIEW (object);

  self->updating = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_QUEUE_VIEW);

  G_OBJECT_CLASS (rv_queue_view_parent_class)->dispose (object);
}

static void
rv_queue_view_finalize (GObject *object)
{
  RvQueueView *self = RV_QUEUE_VIEW (object);

  g_ptr_array_unref (self->bound);
  g_ptr_array_unref (self->listed);
  g_clear_pointer (&self->rows, json_array_unref);

  G_OBJECT_CLASS (rv_queue_view_parent_class)->finalize (object);
}

static void
rv_queue_view_class_init (RvQueueViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = rv_queue_view_dispose;
  object_class->finalize = rv_queue_view_finalize;

  signals[CHOSEN] = g_signal_new ("chosen", RV_TYPE_QUEUE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_INT64);
  signals[ACTIVATED] = g_signal_new ("activated", RV_TYPE_QUEUE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "queue");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/queue/rv-queue-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, tab_box);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, search);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, placeholder);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, list);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, selection);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, places);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
add_tab (RvQueueView *self, RvQueueGroup group)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *title = rv_ellipsizing_label_new (_ (group_titles[group]), "caption");

  self->counters[group] = gtk_label_new (NULL);
  gtk_widget_add_css_class (self->counters[group], "title-4");
  gtk_widget_set_halign (title, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (box), self->counters[group]);
  gtk_box_append (GTK_BOX (box), title);

  self->tabs[group] = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE,
                                    "hexpand", TRUE, "group", self->tabs[0], NULL);
  g_signal_connect_swapped (self->tabs[group], "toggled", G_CALLBACK (on_tab_toggled), self);
  gtk_box_append (GTK_BOX (self->tab_box), self->tabs[group]);
}

static void
rv_queue_view_init (RvQueueView *self)
{
  self->bound = g_ptr_array_new ();
  self->listed = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    add_tab (self, group);
  update (self);
}

void
rv_queue_view_set_rows (RvQueueView *self, JsonArray *rows)
{
  g_autoptr (JsonArray) earlier = self->rows;

  self->rows = json_array_ref (rows);
  update (self);
}

void
rv_queue_view_set_current (RvQueueView *self, gint64 id)
{
  self->current = id;
  update (self);
  if (find_current (self) != GTK_INVALID_LIST_POSITION)
    rv_compat_scroll_to (self->list, find_current (self));
}

RvQueueGroup
rv_queue_view_get_group (RvQueueView *self)
{
  return self->group;
}

void
rv_queue_view_choose_group (RvQueueView *self, RvQueueGroup group)
{
  self->group = group;
  rv_queue_view_set_current (self, 0);
  g_signal_emit (self, signals[CHOSEN], 0, id_at (self, 0));
}

guint
rv_queue_view_count (RvQueueView *self, RvQueueGroup group)
{
  return self->counts[group];
}

gint64
rv_queue_view_get_neighbor (RvQueueView *self, int offset)
{
  guint position = find_current (self);

  return id_at (self, position != GTK_INVALID_LIST_POSITION ? position + offset : 0);
}

void
rv_queue_view_focus_search (RvQueueView *self)
{
  gtk_widget_grab_focus (self->search);
}
