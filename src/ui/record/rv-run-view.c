/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-run-view.h"

#include "core/rv-json.h"
#include "ui/record/rv-entry-list.h"
#include "ui/record/rv-run-entries.h"

#include <glib/gi18n.h>

/* Of the turn under way, which is laid out again for every few words. */
#define MAX_LIVE_BYTES 600

struct _RvRunView
{
  AdwBin parent_instance;

  RvEntryList *list;
  GtkWidget *toolbar;
  GtkWidget *pager;
  GtkLabel *position_label;
  GtkWidget *live;
  GtkLabel *live_title;
  GtkWidget *live_account;
  GtkLabel *live_reasoning;
  GtkLabel *live_text;

  JsonObject *record;
  gint64 chosen; /* 0 for the newest */
  gint64 shown;
  gboolean writing;
};

G_DEFINE_FINAL_TYPE (RvRunView, rv_run_view, ADW_TYPE_BIN)

static JsonArray *
get_runs (RvRunView *self)
{
  return rv_json_array (self->record, "runs");
}

static JsonObject *
get_newest (JsonObject *record)
{
  JsonArray *runs = rv_json_array (record, "runs");

  return rv_json_length (runs) > 0 ? rv_json_object_at (runs, rv_json_length (runs) - 1) : NULL;
}

/* Its index, or -1. */
static int
find_run (RvRunView *self, gint64 id)
{
  int index = (int) rv_json_length (get_runs (self)) - 1;

  while (index >= 0 && id != 0 &&
         rv_json_int (rv_json_object_at (get_runs (self), index), "id", 0) != id)
    index--;
  return index;
}

static gboolean
is_open (JsonObject *run)
{
  return run != NULL && rv_json_string (run, "ending") == NULL;
}

/* A paused run counts as paused until its next turn is complete, but the model may be writing. */
static void
update_live (RvRunView *self)
{
  JsonObject *run = get_newest (self->record);
  g_autofree char *title = g_strdup_printf (_ ("Turn %d"), rv_run_entries_count_turns (run) + 1);

  gtk_label_set_text (self->live_title, title);
  gtk_widget_set_visible (self->live_account, self->writing);
  gtk_widget_set_visible (self->live, is_open (run) && rv_json_int (run, "id", 0) == self->shown &&
                                          (self->writing || !rv_run_entries_is_paused (run)));
}

static void
update (RvRunView *self)
{
  int count = (int) rv_json_length (get_runs (self));
  int index = find_run (self, self->chosen);
  JsonObject *run = index >= 0 ? rv_json_object_at (get_runs (self), index) : NULL;
  g_autoptr (JsonArray) entries = run != NULL ? rv_run_entries_list (run) : NULL;
  g_autofree char *position = g_strdup_printf ("%d/%d", index + 1, count);
  g_autofree char *position_in_words = g_strdup_printf (_ ("Run %d of %d"), index + 1, count);

  if (rv_json_int (run, "id", 0) != self->shown)
    rv_entry_list_scroll (self->list, is_open (run) ? RV_SCROLL_END : RV_SCROLL_START);
  else if (gtk_widget_get_visible (self->live))
    rv_entry_list_scroll (self->list, RV_SCROLL_FOLLOW);

  self->shown = rv_json_int (run, "id", 0);
  rv_entry_list_set_entries (self->list, entries, rv_run_entries_build);
  update_live (self);

  gtk_label_set_text (self->position_label, position);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->position_label), position_in_words);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->position_label),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, position_in_words, -1);
  gtk_widget_set_visible (self->toolbar, count > 0);
  gtk_widget_set_visible (self->pager, count > 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "run.earlier", index > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "run.later", index < count - 1);
}

static void
step (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RvRunView *self = RV_RUN_VIEW (widget);
  int index = find_run (self, self->shown) + (g_str_equal (name, "run.later") ? 1 : -1);

  rv_run_view_choose (self, rv_json_int (rv_json_object_at (get_runs (self), index), "id", 0));
}

static void
rv_run_view_finalize (GObject *object)
{
  g_clear_pointer (&RV_RUN_VIEW (object)->record, json_object_unref);

  G_OBJECT_CLASS (rv_run_view_parent_class)->finalize (object);
}

static void
rv_run_view_class_init (RvRunViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_run_view_finalize;

  gtk_widget_class_install_action (widget_class, "run.earlier", NULL, step);
  gtk_widget_class_install_action (widget_class, "run.later", NULL, step);

  g_type_ensure (RV_TYPE_ENTRY_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/record/rv-run-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvRunView, list);
  gtk_widget_class_bind_template_child (widget_class, RvRunView, toolbar);
  gtk_widget_class_bind_template_child (widget_class, RvRunView, pager);
  gtk_widget_class_bind_template_child (widget_class, RvRunView, position_label);
  gtk_widget_class_bind_template_child (widget_class, RvRunView, live);
  gtk_widget_class_bind_template_child (widget_class, RvRunView, live_title);
  gtk_widget_class_bind_template_child (widget_class, RvRunView, live_account);
  gtk_widget_class_bind_template_child (widget_class, RvRunView, live_reasoning);
  gtk_widget_class_bind_template_child (widget_class, RvRunView, live_text);
}

static void
rv_run_view_init (RvRunView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  update (self);
}

/* Whether the turn that was under way in @before still is in @after. */
static gboolean
is_same_turn (JsonObject *before, JsonObject *after)
{
  return is_open (after) && rv_json_int (before, "id", 0) == rv_json_int (after, "id", 0) &&
         rv_json_length (rv_json_array (before, "turns")) ==
             rv_json_length (rv_json_array (after, "turns"));
}

void
rv_run_view_set_record (RvRunView *self, JsonObject *record)
{
  g_autoptr (JsonObject) before = self->record;
  gboolean is_other = rv_json_int (before, "id", 0) != rv_json_int (record, "id", 0);

  self->record = record != NULL ? json_object_ref (record) : NULL;

  /* The first words can arrive before the record that opens their run. */
  if (is_other || !is_open (get_newest (record)) ||
      (is_open (get_newest (before)) && !is_same_turn (get_newest (before), get_newest (record))))
    self->writing = FALSE;
  if (is_other || find_run (self, self->chosen) < 0)
    self->chosen = 0;
  update (self);
}

static void
show_tail (GtkLabel *label, const char *text)
{
  gsize length = text != NULL ? strlen (text) : 0;
  const char *start =
      length > MAX_LIVE_BYTES ? g_utf8_find_next_char (text + length - MAX_LIVE_BYTES, NULL) : text;
  g_autofree char *tail = g_utf8_make_valid (start != NULL ? start : "", -1);
  g_autofree char *shown = g_strconcat (start != text ? "…" : "", g_strstrip (tail), NULL);

  gtk_label_set_text (label, shown);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (label)), *tail != '\0');
}

void
rv_run_view_set_live_turn (RvRunView *self, const char *text, const char *reasoning)
{
  self->writing = (text != NULL && *text != '\0') || (reasoning != NULL && *reasoning != '\0');
  show_tail (self->live_text, text);
  show_tail (self->live_reasoning, reasoning);
  update_live (self);

  if (gtk_widget_get_visible (self->live))
    rv_entry_list_scroll (self->list, RV_SCROLL_FOLLOW);
}

gboolean
rv_run_view_choose (RvRunView *self, gint64 run)
{
  if (run != 0 && find_run (self, run) < 0)
    return FALSE;

  self->chosen = run != rv_json_int (get_newest (self->record), "id", 0) ? run : 0;
  update (self);
  return TRUE;
}
