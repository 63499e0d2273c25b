/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/lessons/rv-lesson-table.h"

#include "core/rv-json.h"
#include "store/rv-lessons.h"
#include "ui/rv-columns.h"
#include "ui/rv-item.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

static void
set_up_name (GtkListItem *cell, const char *path)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *top = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *name = rv_ellipsizing_label_new (NULL, "heading");
  GtkWidget *mark = gtk_label_new (_ ("Never helped"));
  GtkWidget *line = rv_ellipsizing_label_new (NULL, NULL);

  gtk_widget_set_css_classes (mark, (const char *[]){ "tag", "warning", NULL });
  gtk_widget_set_valign (mark, GTK_ALIGN_CENTER);
  rv_item_bind (cell, path, name, "label");
  rv_item_bind (cell, "never_helped", mark, "visible");
  rv_item_bind (cell, "line", line, "label");
  rv_item_bind (cell, "line", line, "tooltip-text");

  gtk_box_append (GTK_BOX (top), name);
  gtk_box_append (GTK_BOX (top), mark);
  gtk_box_append (GTK_BOX (box), top);
  gtk_box_append (GTK_BOX (box), line);
  gtk_list_item_set_child (cell, box);
}

static void
set_up_pin (GtkListItem *cell, const char *path)
{
  GtkWidget *icon = gtk_image_new_from_icon_name ("view-pin-symbolic");

  gtk_widget_set_halign (icon, GTK_ALIGN_START);
  rv_widget_set_label (icon, _ ("Pinned"));
  rv_item_bind (cell, path, icon, "visible");
  gtk_list_item_set_child (cell, icon);
}

static void
set_up_origin (GtkListItem *cell, const char *path)
{
  rv_cell_set_up_prose (cell, "origin");
}

GActionGroup *
rv_lesson_table_set_up (GtkColumnView *view, GListStore *store, GtkEditable *search,
                        GSettings *settings, GMenu *menu)
{
  GtkFilterListModel *found =
      gtk_filter_list_model_new (G_LIST_MODEL (g_object_ref (store)), rv_item_filter_new (search));
  GtkSortListModel *sorted = gtk_sort_list_model_new (
      G_LIST_MODEL (found), g_object_ref (gtk_column_view_get_sorter (view)));
  g_autoptr (GtkNoSelection) rows = gtk_no_selection_new (G_LIST_MODEL (sorted));

  gtk_column_view_column_set_expand (rv_columns_add (view, "name", _ ("Lesson"), 270, set_up_name),
                                     TRUE);
  rv_columns_add (view, "topic", _ ("Topic"), 105, rv_cell_set_up_prose);
  rv_columns_add (view, "applies_to", _ ("Where It Applies"), 140, rv_cell_set_up_prose);
  rv_columns_add (view, "outcome", _ ("How It Ended"), 135, rv_cell_set_up_prose);
  rv_columns_add (view, "used", _ ("Used"), 64, rv_cell_set_up_number);
  rv_columns_add (view, "helped", _ ("Helped"), 76, rv_cell_set_up_number);
  rv_columns_add (view, "pinned", _ ("Pinned"), 74, set_up_pin);
  rv_columns_add (view, "n_transactions", _ ("Learned On"), 145, set_up_origin);
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (rows));
  return rv_columns_make_adjustable (view, settings, "lesson-columns", menu);
}

static char *
describe_origin (JsonObject *lesson)
{
  guint n = rv_json_length (rv_json_array (lesson, "transactions"));

  if (n == 1)
    return g_strdup (
        rv_json_string (rv_json_object_at (rv_json_array (lesson, "links"), 0), "name"));
  return n > 0 ? g_strdup_printf (ngettext ("%u transaction", "%u transactions", n), n) : NULL;
}

void
rv_lesson_table_fill (GListStore *store, JsonArray *lessons)
{
  for (guint i = 0; i < rv_json_length (lessons); i++)
    {
      JsonObject *lesson = rv_json_object_at (lessons, i);
      JsonArray *transactions = rv_json_array (lesson, "transactions");
      g_autofree char *origin = describe_origin (lesson);
      g_autoptr (GString) words = g_string_new (rv_json_string (lesson, "name"));

      for (const RvLessonPart *part = rv_lesson_parts (); part->name != NULL; part++)
        if (rv_json_string (lesson, part->name) != NULL)
          g_string_append (words, rv_json_string (lesson, part->name));

      json_object_set_string_member (lesson, "words", words->str);
      json_object_set_int_member (lesson, "n_transactions", rv_json_length (transactions));
      rv_json_put_string (lesson, "origin", origin);
    }
  rv_items_update (store, lessons);
}
