/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-queue-view-private.h"

#include "core/rv-text.h"
#include "ui/queue/rv-queue-row.h"
#include "ui/rv-compat.h"
#include "ui/rv-spelling.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

enum
{
  CHOSEN,
  ACTIVATED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

/* clang-format off */
static const char *const group_titles[] = {
  NC_("queue tab", "To Review"), NC_("queue tab", "On Hold"), NC_("queue tab", "With Agent"),
  NC_("queue tab", "Failed"), NC_("queue tab", "Done"),
};
/* clang-format on */

G_DEFINE_FINAL_TYPE (RvQueueView, rv_queue_view, ADW_TYPE_BIN)

static const char *
get_group_title (guint group)
{
  return g_dpgettext2 (NULL, "queue tab", group_titles[group]);
}

static const RvQueueQuery *
get_query (RvQueueView *self)
{
  return rv_queue_model_get_answer (self->queue_model);
}

static gint64
id_at (RvQueueView *self, gint64 position)
{
  const RvQueueEntry *entry = rv_queue_query_get_entry (get_query (self), position);

  return entry != NULL ? entry->id : 0;
}

static void
show_item (gpointer item, gpointer user_data)
{
  RvQueueView *self = user_data;
  const RvQueueEntry *entry =
      rv_queue_model_get_entry (self->queue_model, gtk_list_item_get_position (item));
  RvQueueRow *widget = RV_QUEUE_ROW (gtk_list_item_get_child (item));
  gint64 id = entry != NULL ? entry->id : 0;

  rv_queue_row_show (widget, entry, get_query (self)->sort);
  rv_queue_row_show_check (widget, gtk_toggle_button_get_active (self->check_button),
                           g_hash_table_contains (self->checked, &id));
}

void
rv_queue_view_show_rows (RvQueueView *self)
{
  g_ptr_array_foreach (self->bound, show_item, self);
}

static void
show_tabs (RvQueueView *self, const RvQueueQuery *query)
{
  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    {
      guint n = query->counts[group];
      g_autofree char *count = g_strdup_printf (
          "%'u%s", n,
          !rv_text_is_blank (query->search) && n == RV_QUEUE_QUERY_MAX_MATCHES ? "+" : "");
      g_autofree char *name =
          /* Translators: a group of the queue, and how many it holds */
          g_strdup_printf (C_ ("count", "%s: %s"), get_group_title (group), count);

      gtk_label_set_text (GTK_LABEL (self->counters[group]), count);
      rv_widget_set_class (self->counters[group], "dim-label", n == 0);
      rv_widget_set_class (self->counters[group], "error", group == RV_QUEUE_FAILED && n > 0);
      rv_widget_set_label (self->tabs[group], name);
      gtk_widget_set_visible (self->tabs[group],
                              query->sizes[group] > 0 || group == query->group ||
                                  (group != RV_QUEUE_ON_HOLD && group != RV_QUEUE_FAILED));
    }
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->tabs[query->group]), TRUE);
}

static void
show_current (RvQueueView *self)
{
  const RvQueueQuery *query = get_query (self);
  gint64 position = rv_queue_query_find (query, self->current);

  self->updating = TRUE;
  gtk_single_selection_set_selected (self->selection,
                                     position >= 0 ? (guint) position : GTK_INVALID_LIST_POSITION);
  self->updating = FALSE;

  if (self->wants_scroll && query->counts[query->group] > 0)
    rv_compat_scroll_to (self->list, (guint) MAX (position, 0));

  if (query->group == RV_QUEUE_TO_REVIEW)
    self->successor = id_at (self, position + 1) != 0 ? id_at (self, position + 1)
                      : position != 0                 ? id_at (self, 0)
                                                      : 0;
}

static void
on_updated (RvQueueView *self)
{
  const RvQueueQuery *query = get_query (self);
  gboolean wants_activation = self->wants_activation && id_at (self, 0) != 0;
  gboolean wants_first = self->wants_first || wants_activation;

  self->updating = TRUE;
  show_tabs (self, query);
  self->updating = FALSE;
  rv_queue_view_update_tools (self);
  rv_queue_view_show_rows (self);
  show_current (self);
  rv_label_show_text (self->placeholder, query->counts[query->group] > 0  ? NULL
                                         : query->sizes[query->group] > 0 ? _ ("No results")
                                                                          : _ ("Nothing here"));

  self->wants_scroll = self->wants_first = self->wants_activation = FALSE;
  if (wants_first)
    g_signal_emit (self, signals[CHOSEN], 0, id_at (self, 0));
  if (wants_activation)
    g_signal_emit (self, signals[ACTIVATED], 0);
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
  guint position = gtk_single_selection_get_selected (self->selection);

  if (!self->updating && self->queue_model != NULL && id_at (self, position) != 0)
    g_signal_emit (self, signals[CHOSEN], 0, id_at (self, position));
}

static void
on_activate (RvQueueView *self, guint position)
{
  gint64 id = id_at (self, position);

  if (id != 0 && gtk_toggle_button_get_active (self->check_button))
    {
      rv_queue_view_toggle_check (self, id);
    }
  else if (id != 0)
    {
      g_signal_emit (self, signals[CHOSEN], 0, id);
      g_signal_emit (self, signals[ACTIVATED], 0);
    }
}

static void
on_search_changed (RvQueueView *self)
{
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->search));
  g_autofree char *value = rv_spelling_recognize (typed);

  if (self->queue_model == NULL)
    return;

  rv_text_replace (&rv_queue_model_ask (self->queue_model)->search, value != NULL ? value : typed);
  self->wants_scroll = TRUE;
}

static void
on_search_activate (RvQueueView *self)
{
  on_search_changed (self);
  self->wants_activation = TRUE;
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
  if (self->queue_model != NULL)
    g_signal_handlers_disconnect_by_data (self->queue_model, self);
  g_clear_object (&self->queue_model);
  g_clear_object (&self->actions);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_QUEUE_VIEW);

  G_OBJECT_CLASS (rv_queue_view_parent_class)->dispose (object);
}

static void
rv_queue_view_finalize (GObject *object)
{
  RvQueueView *self = RV_QUEUE_VIEW (object);

  g_ptr_array_unref (self->bound);
  g_hash_table_unref (self->checked);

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
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, check_button);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, filter_bar);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, filter_label);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, placeholder);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, list);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, selection);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, check_bar);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, check_count);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, check_actions);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, step_menu);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, send_menu);
  gtk_widget_class_bind_template_child (widget_class, RvQueueView, rerun_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
}

static void
add_tab (RvQueueView *self, RvQueueGroup group)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *title = rv_ellipsizing_label_new (get_group_title (group), "caption");

  self->counters[group] = gtk_label_new (NULL);
  gtk_widget_add_css_class (self->counters[group], "title-4");
  gtk_widget_set_halign (title, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (box), self->counters[group]);
  gtk_box_append (GTK_BOX (box), title);

  self->tabs[group] =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE, "hexpand", TRUE,
                    "group", self->tabs[0], "tooltip-text", get_group_title (group), NULL);
  g_signal_connect_swapped (self->tabs[group], "toggled", G_CALLBACK (on_tab_toggled), self);
  gtk_box_append (GTK_BOX (self->tab_box), self->tabs[group]);
}

static void
rv_queue_view_init (RvQueueView *self)
{
  self->bound = g_ptr_array_new ();
  self->checked = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  rv_queue_view_add_tools (self);

  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    add_tab (self, group);
}

void
rv_queue_view_set_model (RvQueueView *self, RvQueueModel *queue_model)
{
  g_return_if_fail (RV_IS_QUEUE_VIEW (self));

  self->queue_model = g_object_ref (queue_model);
  g_signal_connect_swapped (queue_model, "updated", G_CALLBACK (on_updated), self);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (queue_model));

  self->updating = TRUE;
  show_tabs (self, get_query (self));
  self->updating = FALSE;
}

void
rv_queue_view_set_current (RvQueueView *self, gint64 id)
{
  g_return_if_fail (RV_IS_QUEUE_VIEW (self));

  if (self->current == id)
    return;

  self->current = rv_queue_model_ask (self->queue_model)->current = id;
  self->successor = 0;
  self->wants_first = FALSE;
  self->wants_scroll = id != 0;
  show_current (self);
}

/* "chosen" is emitted only when the group's rows have been read, so the current transaction stays
 * open until its replacement is known. */
void
rv_queue_view_choose_group (RvQueueView *self, RvQueueGroup group)
{
  g_return_if_fail (RV_IS_QUEUE_VIEW (self));

  rv_queue_view_set_current (self, 0);
  rv_queue_view_stop_checking (self);
  rv_queue_model_ask (self->queue_model)->group = group;
  self->wants_first = self->wants_scroll = TRUE;
}

gint64
rv_queue_view_get_neighbor (RvQueueView *self, int offset)
{
  gint64 position;

  g_return_val_if_fail (RV_IS_QUEUE_VIEW (self), 0);

  position = rv_queue_query_find (get_query (self), self->current);
  return id_at (self, position >= 0 ? position + offset : 0);
}

gint64
rv_queue_view_pass_on (RvQueueView *self)
{
  g_return_val_if_fail (RV_IS_QUEUE_VIEW (self), 0);

  rv_queue_model_ask (self->queue_model)->group = RV_QUEUE_TO_REVIEW;
  return self->successor;
}

void
rv_queue_view_focus_search (RvQueueView *self)
{
  g_return_if_fail (RV_IS_QUEUE_VIEW (self));

  gtk_widget_grab_focus (self->search);
}
