/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-comments-view.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "ui/record/rv-decision-entry.h"
#include "ui/record/rv-entry-list.h"
#include "ui/record/rv-record-pieces.h"

struct _RvCommentsView
{
  AdwBin parent_instance;

  RvEntryList *list;
  GtkWidget *composer;
  GtkEditable *entry;

  gint64 id;
  guint count;
  GHashTable *drafts; /* by transaction, so that looking at another one loses nothing */
};

G_DEFINE_FINAL_TYPE (RvCommentsView, rv_comments_view, ADW_TYPE_BIN)

static guint added_signal;

/* Times are in whole seconds, so the log settles the order within one. */
static gboolean
comes_before (JsonObject *decision, JsonObject *activity)
{
  int order = g_strcmp0 (rv_json_string (decision, "at"), rv_json_string (activity, "at"));

  return order < 0 || (order == 0 && rv_piece_is (activity, "kind", "decision") &&
                       rv_piece_is (activity, "author", rv_json_string (decision, "author")));
}

static JsonArray *
list_entries (JsonObject *record)
{
  JsonArray *decisions = rv_json_array (record, "decisions");
  JsonArray *activity = rv_json_array (record, "activity");
  JsonArray *entries = json_array_new ();
  guint next = 0;

  for (guint i = 0; i <= rv_json_length (activity); i++)
    {
      JsonObject *entry = rv_json_object_at (activity, i);

      while (next < rv_json_length (decisions) &&
             (entry == NULL || comes_before (rv_json_object_at (decisions, next), entry)))
        json_array_add_object_element (entries,
                                       json_object_ref (rv_json_object_at (decisions, next++)));
      if (rv_piece_is (entry, "kind", "comment"))
        json_array_add_object_element (entries, json_object_ref (entry));
    }
  return entries;
}

static GtkWidget *
build_entry (JsonObject *entry)
{
  g_autofree char *author = rv_piece_name_author (entry);
  gboolean by_agent = rv_piece_is (entry, "source", "agent");
  gint64 run = rv_json_int (entry, "run", 0);
  GtkWidget *card = rv_piece_column (8);

  gtk_widget_add_css_class (card, "card");
  rv_piece_add_headline (
      rv_piece_add_bullet (card, by_agent ? "system-run-symbolic" : "avatar-default-symbolic",
                           NULL),
      author, NULL, rv_json_string (entry, "at"));

  if (rv_piece_is (entry, "kind", "comment"))
    rv_piece_add_prose (card, rv_json_string (entry, "text"), NULL);
  else
    {
      g_autoptr (RvDecision) decision = rv_decision_from_json (entry);

      rv_decision_entry_add_to (card, decision);
    }

  if (run != 0)
    rv_piece_add_run_link (card, run);
  return card;
}

static void
on_text_changed (RvCommentsView *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "comments.add",
                                 !rv_text_is_blank (gtk_editable_get_text (self->entry)));
}

static void
add_comment (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RvCommentsView *self = RV_COMMENTS_VIEW (widget);
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));

  gtk_editable_set_text (self->entry, "");
  rv_entry_list_scroll (self->list, RV_SCROLL_END);
  g_signal_emit (self, added_signal, 0, text);
}

static void
rv_comments_view_finalize (GObject *object)
{
  g_hash_table_unref (RV_COMMENTS_VIEW (object)->drafts);

  G_OBJECT_CLASS (rv_comments_view_parent_class)->finalize (object);
}

static void
rv_comments_view_class_init (RvCommentsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_comments_view_finalize;

  added_signal = g_signal_new ("comment-added", RV_TYPE_COMMENTS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_install_action (widget_class, "comments.add", NULL, add_comment);

  g_type_ensure (RV_TYPE_ENTRY_LIST);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/record/rv-comments-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvCommentsView, list);
  gtk_widget_class_bind_template_child (widget_class, RvCommentsView, composer);
  gtk_widget_class_bind_template_child (widget_class, RvCommentsView, entry);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, rv_comments_view_commit);
}

static void
rv_comments_view_init (RvCommentsView *self)
{
  self->drafts = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  on_text_changed (self);
}

static void
swap_draft (RvCommentsView *self, gint64 id)
{
  const char *typed = gtk_editable_get_text (self->entry);
  const char *draft = g_hash_table_lookup (self->drafts, &id);

  if (!rv_text_is_blank (typed))
    g_hash_table_insert (self->drafts, g_memdup2 (&self->id, sizeof self->id), g_strdup (typed));
  gtk_editable_set_text (self->entry, draft != NULL ? draft : "");
  g_hash_table_remove (self->drafts, &id);
}

void
rv_comments_view_set_record (RvCommentsView *self, JsonObject *record)
{
  g_autoptr (JsonArray) entries = list_entries (record);
  gint64 id = rv_json_int (record, "id", 0);

  if (id != self->id)
    {
      swap_draft (self, id);
      rv_entry_list_scroll (self->list, RV_SCROLL_LAST_ENTRY);
    }
  else if (json_array_get_length (entries) > self->count)
    rv_entry_list_scroll (self->list, self->count == 0 ? RV_SCROLL_LAST_ENTRY : RV_SCROLL_FOLLOW);

  self->id = id;
  self->count = json_array_get_length (entries);
  rv_entry_list_set_entries (self->list, entries, build_entry);
  gtk_widget_set_sensitive (self->composer, record != NULL);
}

/* Adds the comment that is typed, if there is one. */
void
rv_comments_view_commit (RvCommentsView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "comments.add", NULL);
}

/* The id of a transaction for which a comment is typed and not added, or 0. */
gint64
rv_comments_view_find_draft (RvCommentsView *self)
{
  g_autoptr (GList) ids = g_hash_table_get_keys (self->drafts);

  if (!rv_text_is_blank (gtk_editable_get_text (self->entry)))
    return self->id;
  return ids != NULL ? *(gint64 *) ids->data : 0;
}

guint
rv_comments_view_count (RvCommentsView *self)
{
  return self->count;
}
