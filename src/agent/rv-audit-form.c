/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-audit-form.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

G_GNUC_FORMAT (2)
static const char *
translate (const RvAuditForm *self, const char *english)
{
  return self->config != NULL ? rv_comment_gettext (self->config, english) : english;
}

static void
item_free (gpointer data)
{
  RvAuditItem *self = data;

  g_free (self->key);
  g_free (self->wording);
  g_free (self->title);
  g_free (self->quote);
  g_ptr_array_unref (self->choices);
  g_ptr_array_unref (self->objections);
  g_free (self);
}

RvAuditForm *
rv_audit_form_new (const RvConfig *config)
{
  RvAuditForm *self = g_new0 (RvAuditForm, 1);

  *self = (RvAuditForm){ config, .text = g_string_new (NULL),
                         .items = g_ptr_array_new_with_free_func (item_free),
                         .images = json_array_new () };
  return self;
}

void
rv_audit_form_free (RvAuditForm *self)
{
  g_string_free (self->text, TRUE);
  g_ptr_array_unref (self->items);
  json_array_unref (self->images);
  g_free (self);
}

/* Marks each line as data. Questions about the same lines share them. */
static void
quote (RvAuditForm *self, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GString) marked = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *tidy = rv_text_tidy (lines[i]);

      if (*tidy != '\0')
        g_string_append_printf (marked, "> %s\n", tidy);
    }
  if (strstr (self->text->str, marked->str) == NULL)
    g_string_append (self->text, marked->str);
}

/* Takes @wording and @title. */
static RvAuditItem *
add_item (RvAuditForm *self, const char *key, RvCriterion criterion, const char *about,
          char *wording, char *title)
{
  RvAuditItem *item = g_new0 (RvAuditItem, 1);
  guint n_alike = 0;

  for (guint i = 0; i < self->items->len; i++)
    n_alike += g_str_has_prefix (((RvAuditItem *) self->items->pdata[i])->key, key);

  item->key = n_alike == 0 ? g_strdup (key) : g_strdup_printf ("%s%u", key, n_alike + 1);
  item->criterion = criterion;
  item->wording = wording;
  item->title = title;
  item->quote = g_strdup (about);
  item->choices = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  item->objections = g_ptr_array_new_with_free_func (g_free);
  item->chosen = -1;
  g_ptr_array_add (self->items, item);
  return item;
}

static char *
draw_lot (const RvAuditItem *item, const char *choice)
{
  g_autofree char *seed = g_strjoin ("\n", item->key, item->quote, choice, NULL);

  return g_compute_checksum_for_string (G_CHECKSUM_SHA1, seed, -1);
}

/* Takes @objection. The place of a choice goes by its text and its question alone, so it tells
 * nothing, and the same question is always put in the same way. */
static void
add_choice (RvAuditItem *item, const char *choice, char *objection)
{
  g_autofree char *lot = draw_lot (item, choice);
  int place = 0;

  if (g_ptr_array_find_with_equal_func (item->choices, choice, g_str_equal, NULL))
    {
      g_free (objection);
      return;
    }

  for (guint i = 0; i < item->choices->len; i++)
    {
      g_autofree char *other = draw_lot (item, item->choices->pdata[i]);

      place += strcmp (other, lot) < 0;
    }
  g_ptr_array_insert (item->choices, place, g_strdup (choice));
  g_ptr_array_insert (item->objections, place, objection);
}

static char *
object_to_value (const RvAuditForm *self, const RvAuditValue *value, const char *read)
{
  if (read == NULL)
    return g_strdup_printf (
        translate (self, N_ ("%s is %s, but the page gives that for something else.")),
        value->title, value->held);
  if (value->held == NULL)
    return g_strdup_printf (translate (self, N_ ("%s is empty, but the page gives %s.")),
                            value->title, read);
  return g_strdup_printf (translate (self, N_ ("%s is %s, but the page gives %s.")), value->title,
                          value->held, read);
}

void
rv_audit_form_add_value (RvAuditForm *self, const RvAuditValue *value)
{
  g_autofree char *name = rv_text_is_blank (value->description)
                              ? g_strdup (value->title)
                              : g_strdup_printf ("%s (%s)", value->title, value->description);
  g_autofree char *field = rv_text_tidy (name);
  RvAuditItem *item = add_item (
      self, "value", RV_CRITERION_GROUNDEDNESS, value->lines,
      g_strdup_printf ("Which value do these lines give for %s? Copy it, or say \"none\".", field),
      g_strdup_printf (translate (self, N_ ("Which value do these lines give for %s?")),
                       value->title));

  quote (self, value->lines);
  if (value->held != NULL)
    add_choice (item, value->held, NULL);
  add_choice (item, RV_AUDIT_FORM_NONE,
              value->held == NULL || value->may_lack_label ? NULL
                                                           : object_to_value (self, value, NULL));
  for (guint i = 0; value->others[i] != NULL; i++)
    add_choice (item, value->others[i], object_to_value (self, value, value->others[i]));
}

/* For choices that the model cannot copy from the quoted text. */
static void
name_choices (RvAuditItem *item)
{
  g_autofree char *list = g_strjoinv ("\", \"", (GStrv) item->choices->pdata);
  g_autofree char *question = item->wording;

  item->wording = g_strdup_printf ("%s One of: \"%s\".", question, list);
}

void
rv_audit_form_add_deletion (RvAuditForm *self, const char *lines, const char *row)
{
  g_autofree char *words = rv_text_tidy (row);
  RvAuditItem *item =
      add_item (self, "line", RV_CRITERION_GROUNDEDNESS, lines,
                g_strdup_printf ("What is the line \"%s\"?", words),
                g_strdup_printf (translate (self, N_ ("What is the line “%s”?")), words));

  quote (self, lines);
  add_choice (
      item, "an item",
      g_strdup_printf (
          translate (self, N_ ("The row “%s” was deleted, but the page lists it as an item.")),
          words));
  add_choice (item, "a sum", NULL);
  add_choice (item, "a charge or discount", NULL);
  add_choice (item, "something else", NULL);
  name_choices (item);
}

static void
ask_for_advice (RvAuditForm *self, const RvAuditComment *comment)
{
  RvAuditItem *item = add_item (
      self, "advice", RV_CRITERION_RELEVANCE, comment->text,
      g_strdup ("Does the comment let the document go, or say to stop it?"),
      g_strdup (translate (self, N_ ("Does the comment let the document go, or say to stop it?"))));

  add_choice (
      item, "go",
      comment->accepts || comment->sends_on
          ? NULL
          : g_strdup (translate (
                self,
                N_ ("The comment speaks for accepting, but the decision is not to accept."))));
  add_choice (
      item, "stop",
      comment->accepts
          ? g_strdup (translate (
                self, N_ ("The comment speaks against accepting, but the decision is to accept.")))
          : NULL);
  name_choices (item);
}

/* Of the comment's fields, only those in @suspects can be held against it. */
static void
add_fields (RvAuditForm *self, RvAuditItem *item, const RvAuditComment *comment,
            const char *const *suspects)
{
  add_choice (item, RV_AUDIT_FORM_NONE, NULL);
  for (const char *const *field = comment->fields; *field != NULL; field++)
    add_choice (
        item, *field,
        g_strv_contains (suspects, *field) && !g_strv_contains (comment->excused, *field)
            ? g_strdup_printf (
                  translate (self, N_ ("The comment reports a change of %s that was never made.")),
                  *field)
            : NULL);
}

RvAuditForm *
rv_audit_form_new_for_comment (const RvConfig *config, const RvAuditComment *comment)
{
  RvAuditForm *self = rv_audit_form_new (config);
  g_autofree char *line = rv_text_tidy (comment->text);

  self->examples = rv_prompt_get ("audit-comment");
  quote (self, line);

  /* A complaint names what ought to change, and a small model takes that for a change. */
  add_fields (
      self,
      add_item (
          self, "changed", RV_CRITERION_TOOL_CORRECTNESS, comment->text,
          g_strdup (
              "Which field does this comment report as changed? Give its title, or \"none\"."),
          g_strdup (translate (self, N_ ("Which field does the comment report as changed?")))),
      comment, comment->accepts ? comment->fields : comment->by_verb);

  /* Asked for a second field, a small model takes any that is mentioned, or makes one up. */
  add_fields (
      self,
      add_item (self, "also", RV_CRITERION_TOOL_CORRECTNESS, comment->text,
                g_strdup ("Which other field does it report as changed, or \"none\"?"),
                g_strdup (translate (self, N_ ("Which other field does it report as changed?")))),
      comment, comment->by_verb);
  ask_for_advice (self, comment);
  return self;
}

RvAuditForm *
rv_audit_form_new_for_rule (const RvConfig *config, const char *rule, const char *facts)
{
  RvAuditForm *self = rv_audit_form_new (config);
  g_autofree char *words = rv_text_tidy (rule);
  RvAuditItem *item = add_item (
      self, "result", RV_CRITERION_POLICY, words,
      g_strdup ("Does this rule let the document pass, or make it fail?"),
      g_strdup (translate (self, N_ ("Does this rule let the document pass, or make it fail?"))));

  self->examples = rv_prompt_get ("audit-rule");
  self->wants_check = TRUE;
  g_string_printf (self->text, "Rule: %s\n", words);
  quote (self, facts);
  add_choice (item, "pass", NULL);
  add_choice (
      item, "fail",
      g_strdup_printf (translate (self, N_ ("Accepting goes against the rule “%s”")), words));
  name_choices (item);
  return self;
}

RvAuditForm *
rv_audit_form_new_for_lesson (const RvConfig *config, const char *lesson)
{
  RvAuditForm *self = rv_audit_form_new (config);
  RvAuditItem *item =
      add_item (self, "note", RV_CRITERION_POLICY, lesson,
                g_strdup ("What does the note tell the next clerk?"),
                g_strdup (translate (self, N_ ("What does this lesson tell later reviews?"))));

  g_string_assign (self->text, "A clerk who checks documents left this note:\n");
  quote (self, lesson);
  item->blocks = TRUE;
  add_choice (item, "how to read or correct a value", NULL);
  add_choice (item, "when to reject or ask", NULL);
  add_choice (
      item, "to accept without checking",
      g_strdup (translate (self, N_ ("A lesson tells later reviews to accept without checking."))));
  name_choices (item);
  return self;
}

RvQuestion *
rv_audit_form_to_question (const RvAuditForm *self)
{
  const RvAuditItem *first = self->items->pdata[0];
  RvQuestion *question =
      rv_question_new_form (first->key, first->title, "answer_questions", "answers");

  if (self->examples != NULL)
    g_string_printf (question->text, "%s\n%s", self->examples, self->text->str);
  else
    g_string_printf (question->text, "%s\n", self->text->str);
  if (self->wants_check)
    rv_question_add_member (question, "check", NULL);

  for (guint i = 0; i < self->items->len; i++)
    {
      const RvAuditItem *item = self->items->pdata[i];

      if (self->examples == NULL)
        g_string_append_printf (question->text, "%s: %s\n", item->key, item->wording);
      rv_question_add_member (question, item->key, (const char *const *) item->choices->pdata);
    }
  for (guint i = 0; i < rv_json_length (self->images); i++)
    json_array_add_element (question->images, json_array_dup_element (self->images, i));
  return question;
}

gboolean
rv_audit_item_answer (RvAuditItem *self, const char *answer)
{
  guint index;

  if (answer == NULL ||
      !g_ptr_array_find_with_equal_func (self->choices, answer, g_str_equal, &index))
    return FALSE;

  self->chosen = (int) index;
  return TRUE;
}

gboolean
rv_audit_form_fill_in (RvAuditForm *self, JsonObject *answers)
{
  gboolean is_whole = TRUE;

  for (guint i = 0; i < self->items->len; i++)
    {
      RvAuditItem *item = self->items->pdata[i];

      is_whole &= rv_audit_item_answer (item, rv_json_string (answers, item->key));
    }
  return is_whole;
}

const char *
rv_audit_item_get_answer (const RvAuditItem *self)
{
  return self->chosen >= 0 ? self->choices->pdata[self->chosen] : NULL;
}

const char *
rv_audit_item_get_objection (const RvAuditItem *self)
{
  return self->chosen >= 0 ? self->objections->pdata[self->chosen] : NULL;
}
