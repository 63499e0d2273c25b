/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-queue-view-private.h"

#include "core/rv-text.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

static void
fill_menus (RvQueueView *self, const RvConfig *config)
{
  g_autoptr (GHashTable) offered = g_hash_table_new (g_str_hash, g_str_equal);

  self->menu_version = config->version;
  g_menu_remove_all (self->step_menu);
  g_menu_remove_all (self->send_menu);
  g_menu_remove_all (self->rerun_menu);
  g_hash_table_add (offered, (gpointer) "accept");
  g_hash_table_add (offered, (gpointer) "reject");
  rv_menu_append_text (self->step_menu, _ ("Any Step"), "queue.step", g_variant_new_string (""));

  for (guint i = 0; i < config->steps->len; i++)
    {
      const RvStep *step = config->steps->pdata[i];

      rv_menu_append_text (self->step_menu, step->title, "queue.step",
                           g_variant_new_string (step->id));
      rv_menu_append_text (self->rerun_menu, step->title, "win.rerun-checked",
                           g_variant_new_string (step->id));

      for (guint j = 0; step->type == RV_STEP_HUMAN && j < step->actions->len; j++)
        {
          const RvAction *action = step->actions->pdata[j];
          g_autofree char *title = g_strdup_printf (_ ("Send to %s"), action->title);

          if (g_hash_table_add (offered, action->id))
            rv_menu_append_text (self->send_menu, title, "win.decide-checked",
                                 g_variant_new_string (action->id));
        }
    }
}

static void
show_filter (RvQueueView *self, const RvQueueQuery *query)
{
  const RvStep *step =
      query->step != NULL ? rv_config_find_step (query->config, query->step) : NULL;
  const char *title = step != NULL ? step->title : query->step;
  g_autofree char *text = NULL;

  if (title != NULL && query->not_passed)
    /* Translators: the title of a step */
    text = g_strdup_printf (_ ("Only not passed, at %s"), title);
  else if (title != NULL)
    /* Translators: the title of a step */
    text = g_strdup_printf (_ ("Only at %s"), title);
  else if (query->not_passed)
    text = g_strdup (_ ("Only not passed"));

  rv_label_show_text (self->filter_label, text);
  gtk_widget_set_visible (self->filter_bar, text != NULL);
}

static void
show_checks (RvQueueView *self)
{
  guint n = g_hash_table_size (self->checked);
  g_autofree char *text = g_strdup_printf (ngettext ("%'u selected", "%'u selected", n), n);

  gtk_label_set_text (GTK_LABEL (self->check_count), text);
  gtk_widget_set_sensitive (self->check_actions, n > 0);
  gtk_widget_set_visible (self->check_bar, gtk_toggle_button_get_active (self->check_button));
  rv_queue_view_show_rows (self);
}

void
rv_queue_view_update_tools (RvQueueView *self)
{
  const RvQueueQuery *query = rv_queue_model_get_answer (self->queue_model);

  if (query->config->version != self->menu_version)
    fill_menus (self, query->config);
  show_filter (self, query);

  if (query->ids == NULL || !gtk_toggle_button_get_active (self->check_button))
    return;
  for (guint i = 0; i < query->ids->len; i++)
    g_hash_table_add (self->checked,
                      g_memdup2 (&g_array_index (query->ids, gint64, i), sizeof (gint64)));
  show_checks (self);
}

void
rv_queue_view_toggle_check (RvQueueView *self, gint64 id)
{
  if (!g_hash_table_remove (self->checked, &id))
    g_hash_table_add (self->checked, g_memdup2 (&id, sizeof id));
  show_checks (self);
}

static void
on_checking_toggled (RvQueueView *self)
{
  g_hash_table_remove_all (self->checked);
  show_checks (self);
}

static void
check (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  rv_queue_view_toggle_check (self, g_variant_get_int64 (parameter));
}

static void
check_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  rv_queue_model_ask (RV_QUEUE_VIEW (self)->queue_model)->wants_ids = TRUE;
}

static void
change_question (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  RvQueueView *self = user_data;
  RvQueueQuery *question = rv_queue_model_ask (self->queue_model);
  const char *name = g_action_get_name (G_ACTION (action));

  g_simple_action_set_state (action, state);
  self->wants_scroll = TRUE;
  if (g_str_equal (name, "not-passed"))
    question->not_passed = g_variant_get_boolean (state);
  else if (g_str_equal (name, "step"))
    rv_text_replace (&question->step, *g_variant_get_string (state, NULL) != '\0'
                                          ? g_variant_get_string (state, NULL)
                                          : NULL);
  else if (!rv_queue_sort_from_string (g_variant_get_string (state, NULL), &question->sort, NULL))
    question->sort = RV_SORT_AGE;
}

static void
show_all (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvQueueView *self = user_data;

  g_action_group_change_action_state (self->actions, "step", g_variant_new_string (""));
  g_action_group_change_action_state (self->actions, "not-passed", g_variant_new_boolean (FALSE));
}

void
rv_queue_view_add_tools (RvQueueView *self)
{
  static const GActionEntry entries[] = {
    { "check", check, "x" },
    { "check-all", check_all },
    { "not-passed", NULL, NULL, "false", change_question },
    { "show-all", show_all },
    { "sort", NULL, "s", "'age'", change_question },
    { "step", NULL, "s", "''", change_question },
  };

  self->actions = G_ACTION_GROUP (g_simple_action_group_new ());
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "queue", self->actions);
  g_signal_connect_swapped (self->check_button, "toggled", G_CALLBACK (on_checking_toggled), self);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

GArray *
rv_queue_view_list_checked (RvQueueView *self)
{
  GHashTableIter iter;
  gpointer id;
  GArray *ids;

  g_return_val_if_fail (RV_IS_QUEUE_VIEW (self), NULL);

  if (!gtk_toggle_button_get_active (self->check_button))
    return NULL;

  ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_hash_table_iter_init (&iter, self->checked);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    g_array_append_vals (ids, id, 1);
  g_array_sort (ids, compare_ids);
  return ids;
}

void
rv_queue_view_stop_checking (RvQueueView *self)
{
  g_return_if_fail (RV_IS_QUEUE_VIEW (self));

  gtk_toggle_button_set_active (self->check_button, FALSE);
}
