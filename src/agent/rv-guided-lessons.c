/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-guided-lessons.h"

#include <glib/gi18n.h>

#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define MAX_SHOWN 2
#define MAX_LINE 200
#define MAX_OVERVIEW 240
#define MAX_NAME_PART 38
#define MAX_OVERVIEW_LINES 6
#define MIN_OVERTURNED 2

static gboolean
contains (const char *text, const char *part)
{
  g_autofree char *folded = text != NULL ? rv_text_fold (text, RV_FOLD_ACCENTS) : NULL;
  g_autofree char *wanted = part != NULL ? rv_text_fold (part, RV_FOLD_ACCENTS) : NULL;

  return folded != NULL && wanted != NULL && *wanted != '\0' && strstr (folded, wanted) != NULL;
}

static gboolean
mentions (JsonObject *lesson, const char *words)
{
  static const char *const parts[] = { "name", "topic", "line", "text", "applies_to" };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (contains (rv_json_string (lesson, parts[i]), words))
      return TRUE;
  return FALSE;
}

/* NULL in a class without an issuer. No lesson is written there, since what held for one sender
 * would mislead on all the others. */
static const char *
get_issuer (const RvDocument *document)
{
  const RvField *field = rv_class_get_issuer (document->klass);

  return field != NULL ? rv_document_get (document, field)->value : NULL;
}

static gboolean
is_agents (JsonObject *lesson)
{
  return rv_source_read (lesson) == RV_SOURCE_AGENT && !rv_json_boolean (lesson, "pinned", FALSE);
}

/* Where a person's lesson applies can be anything, so the model is left to judge that. */
static gboolean
is_general (JsonObject *lesson)
{
  return rv_source_read (lesson) == RV_SOURCE_PERSON ||
         rv_text_is_blank (rv_json_string (lesson, "applies_to"));
}

/* One firm's name may be a part of another's, so an agent's lesson must name just this one. */
static gboolean
is_about_issuer (JsonObject *lesson, const RvDocument *document)
{
  const char *issuer = get_issuer (document);
  g_autofree char *written = issuer != NULL ? rv_guide_shorten (issuer) : NULL;

  return is_general (lesson) ? mentions (lesson, issuer)
                             : rv_text_are_alike (rv_json_string (lesson, "applies_to"), written);
}

GPtrArray *
rv_guided_lessons_find (const RvGuide *guide, const RvDocument *document, const char *topic)
{
  GPtrArray *found = g_ptr_array_new ();
  int n_of_issuer = 0;

  for (guint i = 0; i < rv_json_length (guide->lessons); i++)
    {
      JsonObject *lesson = rv_json_object_at (guide->lessons, i);

      if (!mentions (lesson, topic))
        continue;
      if (is_about_issuer (lesson, document))
        g_ptr_array_insert (found, n_of_issuer++, lesson);
      else if (is_general (lesson))
        g_ptr_array_add (found, lesson);
    }

  g_ptr_array_set_size (found, (int) MIN (found->len, MAX_SHOWN));
  return found;
}

static void
write_part (GString *text, const char *before, JsonObject *lesson, const char *name)
{
  g_autofree char *part = rv_guide_shorten (rv_json_string (lesson, name));

  g_string_append_printf (text, "%s%s", before, part);
}

void
rv_guided_lessons_read (RvQuestion *question, GPtrArray *lessons)
{
  for (guint i = 0; i < lessons->len; i++)
    {
      JsonObject *lesson = lessons->pdata[i];

      json_object_set_string_member (rv_question_prepare (question, NULL, "read_lesson"), "name",
                                     rv_json_string (lesson, "name"));
      write_part (question->text, "Lesson: ", lesson, "text");
      write_part (question->text, " ", lesson, "line");
      if (is_general (lesson) && !rv_text_is_blank (rv_json_string (lesson, "applies_to")))
        write_part (question->text, " Applies to: ", lesson, "applies_to");
      g_string_append_c (question->text, '\n');
    }
}

void
rv_guided_lessons_name (JsonObject *choice, GPtrArray *lessons, const char *words)
{
  for (guint i = 0; i < lessons->len; i++)
    if (contains (rv_json_string (lessons->pdata[i], "line"), words) ||
        contains (rv_json_string (lessons->pdata[i], "text"), words))
      {
        const char *name = rv_json_string (lessons->pdata[i], "name");

        json_object_set_string_member (choice, "lesson", name);
        json_array_add_string_element (
            rv_json_add_array (rv_json_object (choice, "arguments"), "lessons"), name);
        return;
      }
}

void
rv_guided_lessons_note (JsonObject *choice, const RvDocument *document, const char *topic,
                        const char *fact)
{
  JsonObject *experience = rv_json_add_object (choice, "experience");

  json_object_set_int_member (experience, "document", document->number);
  json_object_set_string_member (experience, "topic", topic);
  json_object_set_string_member (experience, "fact", fact);
}

static JsonObject *
find_named (const RvGuide *guide, const char *name)
{
  for (guint i = 0; i < rv_json_length (guide->lessons); i++)
    if (rv_text_are_alike (rv_json_string (rv_json_object_at (guide->lessons, i), "name"), name))
      return rv_json_object_at (guide->lessons, i);
  return NULL;
}

/* The agent's own lesson is updated if the facts have changed. Any other on the issuer and the
 * topic covers the case, and so does one that the model followed. */
static gboolean
is_covered (const RvGuide *guide, JsonObject *answer, const RvDocument *document, const char *name)
{
  JsonObject *experience = rv_json_object (answer, "experience");
  JsonObject *own = find_named (guide, name);
  g_autoptr (GPtrArray) others =
      rv_guided_lessons_find (guide, document, rv_json_string (experience, "topic"));

  if (own != NULL)
    return !is_agents (own) ||
           contains (rv_json_string (own, "text"), rv_json_string (experience, "fact"));
  return json_object_has_member (answer, "lesson") ||
         (others->len > 0 && is_about_issuer (others->pdata[0], document));
}

/* The app's account is the full text, so that a later run gets the facts whatever the line says. */
static RvQuestion *
ask_lesson (const RvGuide *guide, JsonObject *answer)
{
  JsonObject *experience = rv_json_object (answer, "experience");
  const RvDocument *document =
      rv_guide_get_document (guide, (int) rv_json_int (experience, "document", 1));
  const char *fact = rv_json_string (experience, "fact");
  g_autofree char *issuer = NULL;
  g_autofree char *short_issuer = NULL;
  g_autofree char *topic = NULL;
  g_autofree char *name = NULL;
  JsonObject *arguments;
  RvQuestion *question;

  if (experience == NULL || rv_json_boolean (answer, "refused", FALSE) ||
      get_issuer (document) == NULL)
    return NULL;

  issuer = rv_guide_shorten (get_issuer (document));
  short_issuer = rv_text_shorten (issuer, MAX_NAME_PART);
  topic = rv_text_shorten (rv_json_string (experience, "topic"), MAX_NAME_PART);
  name = g_strdup_printf ("%s: %s", short_issuer, topic);
  if (is_covered (guide, answer, document, name))
    return NULL;

  arguments = json_object_new ();
  json_object_set_string_member (arguments, "name", name);
  json_object_set_string_member (arguments, "topic", rv_json_string (experience, "topic"));
  json_object_set_string_member (arguments, "text", fact);
  json_object_set_string_member (arguments, "applies_to", issuer);

  question = rv_question_new_open ("lesson", _ ("Asked for a lesson."), "write_lesson", arguments);
  g_string_append_printf (question->text,
                          "Task: Write the fact as one short instruction, in %s. Add nothing.\n"
                          "Example fact about Acme Ltd: Due date stands at “Pay by”.\n"
                          "{\"line\": \"For Acme Ltd, take the Due date from “Pay by”.\"}\n"
                          "Fact about %s: %s\n",
                          rv_comment_language_get_name (guide->transaction->config), issuer, fact);
  rv_question_ask_for_argument (question, "line", MAX_LINE);
  return question;
}

/* The lessons are listed by topic, so this counts the places where it changes. */
static guint
list_topics (const RvGuide *guide, GString *text)
{
  const char *topic = NULL;
  guint n_topics = 0;

  for (guint i = 0; i < rv_json_length (guide->lessons); i++)
    {
      JsonObject *lesson = rv_json_object_at (guide->lessons, i);

      if (rv_text_are_alike (topic, rv_json_string (lesson, "topic")))
        continue;
      topic = rv_json_string (lesson, "topic");
      if (++n_topics > MAX_OVERVIEW_LINES)
        continue;
      write_part (text, "- ", lesson, "topic");
      write_part (text, ": ", lesson, "line");
      g_string_append_c (text, '\n');
    }
  return n_topics;
}

static gboolean
has_opened_topic (const RvGuide *guide)
{
  JsonObject *answer = rv_question_find_answer (guide->messages, "lesson");
  const char *topic = rv_json_string (rv_json_object (answer, "arguments"), "topic");
  guint n_lessons = 0;

  for (guint i = 0; i < rv_json_length (guide->lessons); i++)
    n_lessons +=
        rv_text_are_alike (topic, rv_json_string (rv_json_object_at (guide->lessons, i), "topic"));
  return !rv_json_boolean (answer, "refused", TRUE) && n_lessons == 1;
}

/* The overview is about topics, so it is due when there is a new one. A single topic needs none. */
static RvQuestion *
ask_overview (const RvGuide *guide)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  guint n_topics = list_topics (guide, lines);
  RvQuestion *question;

  if (rv_question_is_in (guide->messages, "overview") || !has_opened_topic (guide) ||
      n_topics < 2 || n_topics > MAX_OVERVIEW_LINES ||
      (!is_agents (guide->overview) &&
       !rv_text_is_blank (rv_json_string (guide->overview, "text"))))
    return NULL;

  question = rv_question_new_open ("overview", _ ("Asked for an overview of the lessons."),
                                   "write_overview", NULL);
  g_string_append_printf (question->text,
                          "Lessons:\n%sTask: Say in one short sentence, in %s, which topics the "
                          "lessons cover. Name no firm.\n",
                          lines->str, rv_comment_language_get_name (guide->transaction->config));
  rv_question_ask_for_argument (question, "text", MAX_OVERVIEW);
  return question;
}

/* Of a lesson that the model has just followed, though people keep overturning it. */
static RvQuestion *
ask_deletion (const RvGuide *guide, JsonObject *answer)
{
  JsonObject *lesson = find_named (guide, rv_json_string (answer, "lesson"));
  int n_overturned = (int) rv_json_int (lesson, "overturned", 0);
  int n_helped = (int) rv_json_int (lesson, "helped_ever", 0);
  JsonObject *arguments;
  RvQuestion *question;

  if (n_overturned < MIN_OVERTURNED || 2 * n_overturned < n_helped || !is_agents (lesson))
    return NULL;

  question = rv_question_new ("lesson", _ ("Asked whether a lesson has proved wrong."));
  write_part (question->text, "Lesson: ", lesson, "line");
  g_string_append_printf (question->text,
                          "\nIt was followed %d times, and people undid the result %d times.\n"
                          "Question: What is to become of it?\n",
                          MAX (n_helped, n_overturned), n_overturned);

  arguments = json_object_new ();
  json_object_set_string_member (arguments, "name", rv_json_string (lesson, "name"));
  rv_question_add_choice (question, "delete", "it has proved wrong", "delete_lesson", arguments);
  rv_question_add_choice (question, "keep", "it is still of use", NULL, NULL);
  return question;
}

/* A review changes one lesson at most, which bounds its cost. */
RvQuestion *
rv_guided_lessons_ask (const RvGuide *guide)
{
  RvQuestion *question = NULL;

  if (guide->is_hurried || !rv_step_is (guide->transaction->step, "lessons", "learn"))
    return NULL;
  if (rv_question_is_in (guide->messages, "lesson"))
    return ask_overview (guide);

  for (guint i = rv_json_length (guide->messages); question == NULL && i-- > 0;)
    {
      JsonObject *answer = rv_json_object (rv_json_object_at (guide->messages, i), "answer");

      question = ask_deletion (guide, answer);
      if (question == NULL)
        question = ask_lesson (guide, answer);
    }
  return question;
}
