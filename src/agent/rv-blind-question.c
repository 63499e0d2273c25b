/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-blind-question.h"

#include <glib/gi18n.h>

#include "agent/rv-brief.h"
#include "evidence/rv-excerpt.h"

/* A computer without a GPU needs about half a minute for the first. */
#define LOCAL_BYTES 1300
#define HOSTED_BYTES 12000
#define MAX_PICTURES 3

static void
quote_lines (GString *text, GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    {
      const RvLine *line = lines->pdata[i];

      if (i > 0 && line->index != ((RvLine *) lines->pdata[i - 1])->index + 1)
        g_string_append (text, "…\n");
      rv_brief_quote_line (text, line);
    }
}

/* Of many pages it shows the first ones and the last, which has the totals. */
static void
add_pictures (RvQuestion *question, const RvBlindSubject *subject, GPtrArray *lines)
{
  int last = lines->len > 0 ? ((RvLine *) lines->pdata[lines->len - 1])->page : 0;
  int shown = 0;

  for (guint i = 0, n_shown = 0; i < lines->len; i++)
    {
      int page = ((RvLine *) lines->pdata[i])->page;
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
  g_autoptr (GPtrArray) lines = rv_excerpt_choose (
      subject->evidence, subject->fields, rv_model_is_local (model) ? LOCAL_BYTES : HOSTED_BYTES);
  RvQuestion *question = rv_question_new_form (
      "blind reading", _ ("Asked to read the fields in doubt, without being told their values."),
      "submit_reading", "values");

  g_string_append_printf (question->text, "Document: %s\n",
                          rv_evidence_get_class (subject->evidence)->title);
  if (!subject->from_pictures)
    quote_lines (question->text, lines);
  if (model->reads_images)
    add_pictures (question, subject, lines);

  g_string_append (question->text, "\nRead these fields:\n");
  for (guint i = 0; i < subject->fields->len; i++)
    {
      const RvField *field = subject->fields->pdata[i];

      describe_field (question->text, field);
      rv_question_add_member (question, field->name, NULL);
    }
  return question;
}
