/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-guided-assistant.h"

#include <glib/gi18n.h>

#include "agent/rv-lesson-digest.h"
#include "agent/rv-proposal-forms.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define MAX_ROUNDS 4
#define MAX_LESSONS 3
#define MAX_TARGETS 40
#define MAX_NOTE 700
#define MAX_REPLY 500

typedef struct
{
  const RvAssistantTask *task;
  JsonArray *messages;
  GString *
      state; /* the request and what was done for it; it only grows, so servers reuse their cache */
} Turn;

static JsonObject *
get_answer_at (const Turn *turn, guint index)
{
  return rv_json_object (rv_json_object_at (turn->messages, index), "answer");
}

static void
write_state (const Turn *turn)
{
  if (turn->task->earlier != NULL)
    g_string_append_printf (turn->state, "Earlier:\n%s\n", turn->task->earlier);
  g_string_append_printf (turn->state, "Request: %s\n", turn->task->question);

  for (guint i = 0; i < rv_json_length (turn->messages); i++)
    {
      JsonObject *answer = get_answer_at (turn, i);
      JsonObject *arguments = rv_json_object (answer, "arguments");
      const char *result = rv_json_string (answer, "result");
      g_autofree char *tidy = result != NULL ? rv_text_tidy (result) : NULL;
      g_autofree char *note = tidy != NULL ? rv_text_shorten (tidy, MAX_NOTE) : NULL;

      if (note == NULL)
        continue;
      if (rv_json_string (arguments, "value") != NULL)
        g_string_append_printf (turn->state, "Your proposal for %s: %s\n> %s\n",
                                rv_json_string (arguments, "key"),
                                rv_json_string (arguments, "value"), note);
      else if (rv_json_string (arguments, "key") != NULL)
        g_string_append_printf (turn->state, "You read the setting %s:\n> %s\n",
                                rv_json_string (arguments, "key"), note);
      else
        g_string_append_printf (turn->state, "You read the lesson \"%s\":\n> %s\n",
                                rv_json_string (arguments, "name"), note);
    }
}

static gboolean
was_chosen (const Turn *turn, const char *choice)
{
  for (guint i = 0; i < rv_json_length (turn->messages); i++)
    if (g_strcmp0 (rv_json_string (get_answer_at (turn, i), "choice"), choice) == 0)
      return TRUE;
  return FALSE;
}

static RvQuestion *
open_question (const Turn *turn, const char *key, const char *title, const char *asked)
{
  RvQuestion *question = rv_question_new (key, title);

  g_string_append_printf (question->text, "%sQuestion: %s\n", turn->state->str, asked);
  return question;
}

static gboolean
names (const char *text, const char *words)
{
  g_autofree char *escaped = g_regex_escape_string (words, -1);
  g_autofree char *pattern = g_strdup_printf ("(?<![\\w.])%s(?!\\w)", escaped);

  return *words != '\0' && g_regex_match_simple (pattern, text, G_REGEX_CASELESS, 0);
}

/* FALSE if it has been read. */
static gboolean
offer_lesson (const Turn *turn, RvQuestion *question, JsonObject *lesson)
{
  g_autofree char *choice = g_strconcat ("read ", rv_json_string (lesson, "name"), NULL);
  g_autofree char *line = rv_text_tidy (rv_json_string (lesson, "line"));
  g_autofree char *meaning = g_strconcat ("It is about this lesson: ", line, NULL);
  JsonObject *arguments;

  if (was_chosen (turn, choice))
    return FALSE;

  arguments = json_object_new ();
  json_object_set_string_member (arguments, "step", rv_json_string (lesson, "step"));
  json_object_set_string_member (arguments, "name", rv_json_string (lesson, "name"));
  rv_question_add_choice (question, choice, meaning, "read_lesson", arguments);
  return TRUE;
}

/* A lesson that the request names is read without asking. */
static RvQuestion *
read_named_lesson (const Turn *turn)
{
  g_autoptr (RvQuestion) question = rv_question_new ("lesson", NULL);

  for (guint i = 0; i < rv_json_length (turn->task->lessons); i++)
    {
      JsonObject *lesson = rv_json_object_at (turn->task->lessons, i);

      if (!rv_question_is_in (turn->messages, "lesson") &&
          names (turn->task->question, rv_json_string (lesson, "name")) &&
          offer_lesson (turn, question, lesson))
        return g_steal_pointer (&question);
    }
  return NULL;
}

static RvQuestion *
ask_next (const Turn *turn, const char *key)
{
  g_autoptr (JsonArray) lessons =
      rv_lesson_digest_find_best (turn->task->lessons, turn->task->question, MAX_LESSONS);
  RvQuestion *question = open_question (turn, key, _ ("Asked what to do next."),
                                        "Which of these is true of the request?");

  for (guint i = 0; i < rv_json_length (lessons); i++)
    offer_lesson (turn, question, rv_json_object_at (lessons, i));
  for (const RvProposalForm *form = rv_proposal_forms_list (); form->name != NULL; form++)
    if (!was_chosen (turn, form->name))
      rv_question_add_choice (question, form->name, form->meaning, NULL, NULL);
  rv_question_add_choice (question, "answer", "None of these, or what you read answers it.", NULL,
                          NULL);
  return question;
}

static gboolean
is_named (const char *text, JsonObject *target)
{
  const char *key = rv_json_string (target, "key");

  return names (text, rv_json_string (target, "title")) || names (text, strrchr (key, '.') + 1);
}

/* Those that the request names, or else those that what was read names, or else all. */
static GPtrArray *
narrow (const Turn *turn, JsonArray *targets)
{
  const char *const texts[] = { turn->task->question, turn->state->str, NULL };
  GPtrArray *found = g_ptr_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (texts) && found->len == 0; i++)
    for (guint j = 0; j < rv_json_length (targets) && found->len < MAX_TARGETS; j++)
      if (texts[i] == NULL || is_named (texts[i], rv_json_object_at (targets, j)))
        g_ptr_array_add (found, rv_json_object_at (targets, j));
  return found;
}

/* Choosing a setting reads it. NULL if the draft has none of the kind. */
static RvQuestion *
ask_target (const Turn *turn, const char *key, const RvProposalForm *form)
{
  g_autoptr (JsonArray) targets = rv_proposal_form_list_targets (form, turn->task->draft);
  g_autoptr (GPtrArray) found = narrow (turn, targets);
  RvQuestion *question = found->len > 0
                             ? open_question (turn, key, _ ("Asked which setting is meant."),
                                              "Which of these is the request about?")
                             : NULL;

  for (guint i = 0; i < found->len; i++)
    {
      JsonObject *target = found->pdata[i];
      const char *read = rv_json_string (target, "read");
      JsonObject *arguments = json_object_new ();

      rv_json_put_string (arguments, "key", read);
      rv_question_add_choice (question, rv_json_string (target, "key"),
                              rv_json_string (target, "meaning"),
                              read != NULL ? "read_setting" : NULL, arguments);
    }
  return question;
}

/* A proposal that is refused gets a second try, with the reason. */
static RvQuestion *
ask_in_round (const Turn *turn, int round, const RvProposalForm *form)
{
  g_autofree char *target_key = g_strdup_printf ("target %d", round);
  JsonObject *target = rv_question_find_answer (turn->messages, target_key);

  if (target == NULL)
    return ask_target (turn, target_key, form);

  for (int attempt = 0; form->task != NULL && attempt < 2; attempt++)
    {
      g_autofree char *key = g_strdup_printf ("change %d %d", round, attempt);
      JsonObject *change = rv_question_find_answer (turn->messages, key);

      if (change == NULL)
        return rv_proposal_form_ask (form, key, turn->state->str, turn->task->draft,
                                     rv_json_string (target, "choice"));
      if (!rv_json_boolean (change, "refused", FALSE))
        break;
    }
  return NULL;
}

static gboolean
take_reply (JsonObject *answer, gpointer user_data)
{
  const char *text = rv_json_string (rv_json_object (answer, "written"), "text");

  rv_json_put_string (answer, "text", text);
  return text != NULL;
}

static RvQuestion *
ask_reply (const Turn *turn)
{
  RvQuestion *question = rv_question_new_open ("reply", _ ("Asked for the answer."), NULL, NULL);

  g_string_append_printf (question->text,
                          "%sTask: Answer the person in one to three sentences, in the language of "
                          "the request. A proposal is not applied yet. Use only what is above.\n",
                          turn->state->str);
  rv_question_add_text (question, "text", MAX_REPLY);
  question->finish = take_reply;
  return question;
}

RvQuestion *
rv_guided_assistant_next_question (const RvConversation *conversation, GError **error)
{
  g_autoptr (GString) state = g_string_new (NULL);
  Turn turn = { conversation->guide_data, conversation->run->messages, state };
  RvQuestion *question;

  conversation->context->decided = rv_question_is_in (turn.messages, "reply");
  if (conversation->context->decided)
    return NULL;

  write_state (&turn);
  question = read_named_lesson (&turn);
  for (int round = 0; question == NULL && round < MAX_ROUNDS; round++)
    {
      g_autofree char *key = g_strdup_printf ("next %d", round);
      const char *choice = rv_json_string (rv_question_find_answer (turn.messages, key), "choice");
      const RvProposalForm *form = rv_proposal_forms_find (choice);

      if (choice == NULL)
        question = ask_next (&turn, key);
      else if (form != NULL)
        question = ask_in_round (&turn, round, form);

      /* Asked on after a proposal, a small model adds some that nobody wanted. */
      if (g_strcmp0 (choice, "answer") == 0 || (form != NULL && form->task != NULL))
        break;
    }
  return question != NULL ? question : ask_reply (&turn);
}
