/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/lessons/rv-lesson-form.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-lessons.h"
#include "ui/record/rv-record-pieces.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

/* A part of a lesson that may be longer than this gets an input with several lines. */
#define LONGEST_LINE 400

struct _RvLessonForm
{
  GtkBox parent_instance;

  JsonObject *lesson;
  GHashTable *inputs; /* a GtkEntry or GtkTextView, by the name of its part */
};

G_DEFINE_FINAL_TYPE (RvLessonForm, rv_lesson_form, GTK_TYPE_BOX)

static void
add_input (RvLessonForm *self, const RvLessonPart *part, const char *title)
{
  const char *text = rv_json_string (self->lesson, part->name);
  /* Translators: the title of an entry */
  g_autofree char *optional = g_strdup_printf (_ ("%s (optional)"), title);
  GtkWidget *group = rv_piece_column (4);
  GtkWidget *input;

  rv_piece_add_text (group, part->required ? title : optional, "caption-heading");
  if (part->max_length > LONGEST_LINE)
    {
      input = g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab",
                            FALSE, "top-margin", 8, "bottom-margin", 8, "left-margin", 8,
                            "right-margin", 8, NULL);
      gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (input)),
                                text != NULL ? text : "", -1);
      gtk_box_append (GTK_BOX (group),
                      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", input, "css-classes",
                                    (const char *[]){ "prose-entry", NULL }, "overflow",
                                    GTK_OVERFLOW_HIDDEN, "min-content-height",
                                    part->required ? 160 : 72, NULL));
    }
  else
    {
      input = g_object_new (GTK_TYPE_ENTRY, "text", text != NULL ? text : "", NULL);
      gtk_box_append (GTK_BOX (group), input);
    }

  rv_widget_set_label (input, title);
  gtk_box_append (GTK_BOX (self), group);
  g_hash_table_insert (self->inputs, (gpointer) part->name, input);
  if (g_hash_table_size (self->inputs) == 1)
    gtk_widget_grab_focus (input);
}

void
rv_lesson_form_start (RvLessonForm *self, JsonObject *lesson)
{
  static const RvLessonPart name = { "name", .required = TRUE };
  gboolean is_overview = rv_piece_is (lesson, "name", RV_LESSON_OVERVIEW);

  g_return_if_fail (RV_IS_LESSON_FORM (self));

  g_clear_pointer (&self->lesson, json_object_unref);
  self->lesson = lesson != NULL ? json_object_ref (lesson) : NULL;
  g_hash_table_remove_all (self->inputs);
  rv_widget_remove_children (GTK_WIDGET (self));

  rv_piece_add_text (
      GTK_WIDGET (self),
      is_overview
          ? _ ("Your overview stays until you save it empty. Then the agent writes it again.")
          : _ ("A lesson that you save is yours: the agent only reads it, and Used and Helped start at zero."),
      "dim-label");
  if (lesson == NULL)
    add_input (self, &name, _ ("Name"));
  for (const RvLessonPart *part = rv_lesson_parts (); part->name != NULL; part++)
    if (!is_overview || g_str_equal (part->name, "text"))
      add_input (self, part, is_overview ? _ ("Overview") : _ (part->title));
}

static char *
read_input (GtkWidget *input)
{
  char *text;

  g_object_get (GTK_IS_TEXT_VIEW (input)
                    ? (gpointer) gtk_text_view_get_buffer (GTK_TEXT_VIEW (input))
                    : (gpointer) input,
                "text", &text, NULL);
  return text;
}

gboolean
rv_lesson_form_read (RvLessonForm *self, JsonObject *data)
{
  gboolean changed;
  GHashTableIter iter;
  gpointer name;
  gpointer input;

  g_return_val_if_fail (RV_IS_LESSON_FORM (self), FALSE);

  changed = self->lesson == NULL;
  rv_json_put_string (data, "name", rv_json_string (self->lesson, "name"));
  rv_json_put_flag (data, "is_new", self->lesson == NULL);

  g_hash_table_iter_init (&iter, self->inputs);
  while (g_hash_table_iter_next (&iter, &name, &input))
    {
      g_autofree char *text = read_input (input);

      /* Only the edited parts are saved, because somebody else may have changed the others
       * meanwhile. */
      if (rv_piece_is (self->lesson, name, text))
        continue;
      json_object_set_string_member (data, name, text);
      changed = TRUE;
    }
  return changed;
}

gboolean
rv_lesson_form_is_blank (RvLessonForm *self)
{
  GHashTableIter iter;
  gpointer input;

  g_return_val_if_fail (RV_IS_LESSON_FORM (self), FALSE);

  g_hash_table_iter_init (&iter, self->inputs);
  while (g_hash_table_iter_next (&iter, NULL, &input))
    {
      g_autofree char *text = read_input (input);

      if (!rv_text_is_blank (text))
        return FALSE;
    }
  return TRUE;
}

static void
rv_lesson_form_finalize (GObject *object)
{
  RvLessonForm *self = RV_LESSON_FORM (object);

  g_clear_pointer (&self->lesson, json_object_unref);
  g_hash_table_unref (self->inputs);

  G_OBJECT_CLASS (rv_lesson_form_parent_class)->finalize (object);
}

static void
rv_lesson_form_class_init (RvLessonFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_lesson_form_finalize;
}

static void
rv_lesson_form_init (RvLessonForm *self)
{
  self->inputs = g_hash_table_new (g_str_hash, g_str_equal);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
}
