/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/lessons/rv-lesson-pages.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-lessons.h"
#include "ui/record/rv-record-pieces.h"
#include "ui/rv-widgets.h"
#include "ui/rv-word-diff.h"

#include <glib/gi18n.h>

static GtkWidget *
add_card (GtkWidget *column, const char *title)
{
  GtkWidget *card = rv_piece_column (6);

  gtk_widget_set_css_classes (card, (const char *[]){ "card", "padded", "vertical", NULL });
  rv_piece_add_text (card, title, "heading");
  gtk_box_append (GTK_BOX (column), card);
  return card;
}

static void
add_author (GtkWidget *card, JsonObject *version, gboolean is_latest)
{
  g_autofree char *author = rv_piece_name_author (version);
  g_autofree char *text = NULL;

  if (author == NULL)
    return;

  text =
      g_strdup_printf (is_latest ? _ ("Last changed by %s") : _ ("Previous version by %s"), author);
  rv_piece_add_headline (card, text, "caption dim-label", rv_json_string (version, "at"));
}

static void
add_fact (GtkWidget *card, GtkSizeGroup *names, const char *name, const char *value)
{
  if (!rv_text_is_blank (value))
    rv_piece_add_fact (card, names, name, value);
}

static void
add_text (GtkWidget *column, JsonObject *lesson)
{
  GtkWidget *card = add_card (column, rv_json_string (lesson, "line"));
  g_autoptr (GtkSizeGroup) names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  const char *change = rv_json_string (lesson, "recommended_change");

  if (rv_piece_add_prose (card, rv_json_string (lesson, "text"), NULL) == NULL)
    rv_piece_add_text (card, _ ("The agent writes the overview as it learns."), "dim-label");
  add_fact (card, names, _ ("Topic"), rv_json_string (lesson, "topic"));
  add_fact (card, names, _ ("Where it applies"), rv_json_string (lesson, "applies_to"));
  add_fact (card, names, _ ("How it ended"), rv_json_string (lesson, "outcome"));
  add_author (card, lesson, TRUE);

  if (!rv_text_is_blank (change))
    rv_piece_add_prose (add_card (column, _ ("Recommended Change")), change, NULL);
}

static void
add_count (GtkWidget *card, GtkSizeGroup *names, const char *name, gint64 now, gint64 ever)
{
  /* Translators: how often this version of a lesson was used, or helped, and all its versions */
  g_autofree char *text = g_strdup_printf (_ ("%d (%d over all versions)"), (int) now, (int) ever);

  rv_piece_add_fact (card, names, name, text);
}

static void
add_counts (GtkWidget *column, JsonObject *lesson)
{
  GtkWidget *card = add_card (column, _ ("Counts"));
  g_autoptr (GtkSizeGroup) names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autofree char *overturned = g_strdup_printf ("%d", (int) rv_json_int (lesson, "overturned", 0));

  add_count (card, names, _ ("Used"), rv_json_int (lesson, "used", 0),
             rv_json_int (lesson, "used_ever", 0));
  add_count (card, names, _ ("Helped"), rv_json_int (lesson, "helped", 0),
             rv_json_int (lesson, "helped_ever", 0));
  rv_piece_add_fact (card, names, _ ("Overturned"), overturned);
  rv_piece_add_text (
      card,
      _ ("Runs that read it, reviews in which it settled an issue, and reviews in which a person then changed the value."),
      "caption dim-label");
  if (rv_json_boolean (lesson, "never_helped", FALSE))
    rv_piece_add_text (rv_piece_add_bullet (card, "dialog-warning-symbolic", "warning"),
                       _ ("Never helped. Consider rewriting or deleting it."), NULL);
}

GtkWidget *
rv_transaction_link_new (JsonObject *link)
{
  const char *name = rv_json_string (link, "name");
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "child", rv_ellipsizing_label_new (name, NULL), "halign",
                    GTK_ALIGN_START, "tooltip-text", _ ("Open the Transaction"), NULL);

  gtk_widget_set_css_classes (button, (const char *[]){ "link", "transaction", NULL });
  rv_widget_set_label (button, name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "x", rv_json_int (link, "id", 0));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.show");
  return button;
}

static void
add_origins (GtkWidget *column, JsonObject *lesson)
{
  JsonArray *links = rv_json_array (lesson, "links");
  guint n_left = rv_json_length (rv_json_array (lesson, "transactions")) - rv_json_length (links);
  g_autofree char *more =
      g_strdup_printf (ngettext ("and %u earlier", "and %u earlier", n_left), n_left);
  GtkWidget *card;

  if (rv_json_length (links) == 0)
    return;

  card = add_card (column, _ ("Learned On"));
  for (guint i = 0; i < rv_json_length (links); i++)
    gtk_box_append (GTK_BOX (card), rv_transaction_link_new (rv_json_object_at (links, i)));
  if (n_left > 0)
    rv_piece_add_text (card, more, "dim-label");
}

static GtkWidget *
button_new (const char *label, const char *action, GVariant *target)
{
  return g_object_new (GTK_TYPE_BUTTON, "label", label, "action-target", target, "action-name",
                       action, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
}

static void
add_previous (GtkWidget *column, JsonObject *lesson, JsonObject *previous)
{
  GtkWidget *card = add_card (column, _ ("Changes Since the Previous Version"));
  gboolean differs = FALSE;

  for (const RvLessonPart *part = rv_lesson_parts (); part->name != NULL; part++)
    {
      const char *before = rv_json_string (previous, part->name);
      const char *after = rv_json_string (lesson, part->name);

      if (g_strcmp0 (before, after) == 0)
        continue;
      differs = TRUE;
      rv_piece_add_text (card, _ (part->title), "caption-heading dim-label");
      gtk_box_append (GTK_BOX (card), rv_word_diff_new (before, after));
    }

  if (differs)
    gtk_box_append (GTK_BOX (card), rv_word_diff_legend_new ());
  else
    rv_piece_add_text (card, _ ("The words are the same."), NULL);
  add_author (card, previous, FALSE);
  gtk_box_append (GTK_BOX (card),
                  button_new (_ ("Restore Previous Version"), "lessons.restore-previous",
                              g_variant_new_string (rv_json_string (lesson, "name"))));
}

void
rv_lesson_page_fill (GtkWidget *column, JsonObject *lesson)
{
  rv_widget_remove_children (column);
  add_text (column, lesson);
  if (rv_json_object (lesson, "previous") != NULL)
    add_previous (column, lesson, rv_json_object (lesson, "previous"));
  if (!rv_piece_is (lesson, "name", RV_LESSON_OVERVIEW))
    add_counts (column, lesson);
  add_origins (column, lesson);
}

void
rv_lesson_page_fill_deleted (GtkWidget *column, JsonArray *lessons)
{
  g_autofree char *note = g_strdup_printf (
      _ ("The last %d deleted lessons are kept. One that you restore is yours: the agent only reads it."),
      RV_LESSONS_DELETED_KEPT);

  rv_widget_remove_children (column);
  rv_piece_add_text (
      column, rv_json_length (lessons) > 0 ? note : _ ("No lesson has been deleted."), "dim-label");

  for (guint i = 0; i < rv_json_length (lessons); i++)
    {
      JsonObject *lesson = rv_json_object_at (lessons, i);
      GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
      GtkWidget *words = rv_piece_column (2);

      rv_piece_add_text (words, rv_json_string (lesson, "name"), "heading");
      rv_piece_add_text (words, rv_json_string (lesson, "line"), NULL);
      gtk_box_append (GTK_BOX (row), words);
      gtk_box_append (GTK_BOX (row),
                      button_new (_ ("Restore"), "lessons.restore",
                                  g_variant_new_int64 (rv_json_int (lesson, "id", 0))));
      gtk_box_append (GTK_BOX (add_card (column, NULL)), row);
    }
}
