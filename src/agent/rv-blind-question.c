/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-blind-question.h"

#include <glib/gi18n.h>
#include <string.h>

#include "evidence/rv-excerpt.h"

/* A small model reads about 60 bytes a second, and reads worse for each line that does not matter.
 */
#define LOCAL_BYTES 1300
#define HOSTED_BYTES 12000
#define MAX_PICTURES 3

static const RvLine *
get_line (GPtrArray *phrases, guint index)
{
  return index < phrases->len ? ((RvPhrase *) phrases->pdata[index])->line : NULL;
}

static gboolean
has_digit (const RvPhrase *phrase)
{
  return rv_text_count_digits (phrase->text, 0, phrase->length) > 0;
}

/* What goes before the phrase at @index. A small model takes words for the label of a figure more
 * readily with a colon. */
static const char *
choose_lead (GPtrArray *phrases, guint index)
{
  const RvLine *line = get_line (phrases, index);
  const RvPhrase *before =
      index > 0 && get_line (phrases, index - 1) == line ? phrases->pdata[index - 1] : NULL;

  if (before == NULL)
    return "> ";
  if (has_digit (before) || !has_digit (phrases->pdata[index]) ||
      get_line (phrases, index + 1) == line || (index > 1 && get_line (phrases, index - 2) == line))
    return " | ";
  return g_str_has_suffix (before->text, ":") ? " " : ": ";
}

/* A letterhead may run into the label of a name. An amount's title is left as it is, since the
 * words before it may change its meaning. */
static char *
set_label_apart (const RvPhrase *phrase, GPtrArray *fields)
{
  g_autofree char *words = rv_phrase_get_text (phrase);

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];
      g_autofree char *label = g_strconcat (" ", field->title, NULL);
      int length = (int) strlen (words) - (int) strlen (label);

      if (field->type == RV_TYPE_TEXT && !rv_field_is_identifier (field) &&
          g_str_has_suffix (words, label) && strchr (words, ' ') < words + length)
        return g_strdup_printf ("%.*s\n>%s", length, words, label);
    }
  return g_steal_pointer (&words);
}

static void
quote (GString *text, GPtrArray *phrases, GPtrArray *fields)
{
  for (guint i = 0; i < phrases->len; i++)
    {
      g_autofree char *words = set_label_apart (phrases->pdata[i], fields);

      g_string_append_printf (text, "%s%s%s", choose_lead (phrases, i), words,
                              get_line (phrases, i + 1) == get_line (phrases, i) ? "" : "\n");
    }
}

/* Of many pages it shows the first ones and the last, which has the totals. */
static void
add_pictures (RvQuestion *question, const RvBlindSubject *subject, GPtrArray *phrases)
{
  int last = phrases->len > 0 ? get_line (phrases, phrases->len - 1)->page : 0;
  int shown = 0;

  for (guint i = 0, n_shown = 0; i < phrases->len; i++)
    {
      int page = get_line (phrases, i)->page;
      g_autofree char *caption = NULL;
      g_autoptr (GBytes) png = NULL;

      if (page == shown || (n_shown == MAX_PICTURES - 1 && page != last))
        continue;

      shown = page;
      n_shown++;
      caption = g_strdup_printf ("A picture of page %d:", page);
      png = subject->draw_page (page, subject->user_data);
      if (png != NULL)
        rv_messages_add_image (question->images, caption, png);
    }
}

static void
describe_field (GString *text, const RvField *field)
{
  g_autofree char *choices = g_strjoinv (", ", field->choices);

  g_string_append_printf (text, "%s: %s", field->name, field->title);
  if (field->type == RV_TYPE_CHOICE)
    g_string_append_printf (text, " (one of %s)", choices);
  else if (field->type != RV_TYPE_TEXT)
    g_string_append_printf (text, " (%s)", rv_type_to_string (field->type));
  if (!rv_text_is_blank (field->description))
    g_string_append_printf (text, ". %s", field->description);
  if (!rv_text_is_blank (field->guideline))
    g_string_append_printf (text, " %s", field->guideline);
  g_string_append_c (text, '\n');
}

RvQuestion *
rv_blind_question_new (const RvBlindSubject *subject, const RvModel *model)
{
  gboolean is_sparing = rv_model_is_local (model) && !subject->from_pictures;
  g_autoptr (GPtrArray) phrases = rv_excerpt_choose (
      subject->evidence, subject->fields, is_sparing ? LOCAL_BYTES : HOSTED_BYTES, is_sparing);
  RvQuestion *question = rv_question_new_form (
      "blind reading", _ ("Asked to read the fields in doubt, without being told their values."),
      "submit_reading", "values");

  g_string_append_printf (question->text, "Document: %s\n",
                          rv_evidence_get_class (subject->evidence)->title);
  if (!subject->from_pictures)
    quote (question->text, phrases, subject->fields);
  if (model->reads_images)
    add_pictures (question, subject, phrases);

  g_string_append (question->text, "\nRead these fields:\n");
  for (guint i = 0; i < subject->fields->len; i++)
    {
      const RvField *field = subject->fields->pdata[i];

      describe_field (question->text, field);
      rv_question_add_member (question, field->name, NULL);
    }
  return question;
}
