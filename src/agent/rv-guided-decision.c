/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-guided-decision.h"

#include <glib/gi18n.h>

#include "agent/rv-guided-comment.h"
#include "agent/rv-guided-lessons.h"
#include "core/rv-comment-language.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-decisions.h"

#define MAX_ISSUES 3
#define OTHER "other"

/* The title of a field whose value a person must see though no issue is open, or NULL. */
static const char *
find_field_for_person (const RvGuide *guide)
{
  for (guint i = 0; i < rv_json_length (guide->messages); i++)
    {
      JsonObject *answer = rv_json_object (rv_json_object_at (guide->messages, i), "answer");

      if (rv_json_string (answer, "for_person") != NULL &&
          !rv_json_boolean (answer, "refused", FALSE))
        return rv_json_string (answer, "for_person");
    }
  return NULL;
}

static gboolean
is_send_to (const RvAction *action)
{
  return g_strcmp0 (action->id, "accept") != 0 && g_strcmp0 (action->id, "reject") != 0;
}

static gboolean
leads_to (const RvGuide *guide, const RvAction *action, RvStepType type)
{
  const RvStep *target = action->target != NULL
                             ? rv_config_find_step (guide->transaction->config, action->target)
                             : NULL;

  return target != NULL && target->type == type;
}

/* Without an issue, only the project's own words can give a reason to reject. */
static gboolean
is_fitting (const RvGuide *guide, const RvAction *action, gboolean is_sound)
{
  const RvStep *step = guide->transaction->step;

  /* Without an issue, nothing on the way would keep such a field from being exported. */
  if (is_send_to (action) && find_field_for_person (guide) != NULL)
    return leads_to (guide, action, RV_STEP_HUMAN);
  if (is_send_to (action))
    return is_sound || !leads_to (guide, action, RV_STEP_EXPORT);
  if (g_str_equal (action->id, "accept"))
    return is_sound;
  return !is_sound || rv_step_get_string (step, "reject_when") != NULL ||
         !rv_text_is_blank (rv_step_get_string (step, "instructions"));
}

/* The first is the one that Page check would take. */
static GPtrArray *
list_actions (const RvGuide *guide, gboolean is_sound)
{
  GPtrArray *actions = guide->transaction->step->actions;
  GPtrArray *fitting = g_ptr_array_new ();

  for (guint i = 0; i < actions->len; i++)
    if (is_fitting (guide, actions->pdata[i], is_sound))
      g_ptr_array_add (fitting, actions->pdata[i]);
  if (fitting->len == 0 && find_field_for_person (guide) == NULL)
    g_ptr_array_add (fitting, actions->pdata[1]);
  return fitting;
}

static const char *
get_topic (const RvGuide *guide)
{
  return rv_comment_gettext (guide->transaction->config, "Send To");
}

static GPtrArray *
find_lessons (const RvGuide *guide, GPtrArray *actions)
{
  GPtrArray *lessons = g_ptr_array_new ();

  for (guint i = 0; i < actions->len; i++)
    {
      g_autoptr (GPtrArray) found = rv_guided_lessons_find (
          guide, guide->transaction->documents->pdata[0], ((RvAction *) actions->pdata[i])->title);

      if (is_send_to (actions->pdata[i]) && found->len > 0 &&
          !g_ptr_array_find (lessons, found->pdata[0], NULL))
        g_ptr_array_add (lessons, found->pdata[0]);
    }
  return lessons;
}

static void
offer_action (const RvGuide *guide, RvQuestion *question, const RvAction *action, const char *name,
              const char *meaning)
{
  JsonObject *choice = rv_question_add_choice (question, name, meaning, NULL, NULL);
  g_autofree char *fact = g_strdup_printf (
      /* Translators: the title of a Send To, and the text that says when to use it */
      rv_comment_gettext (guide->transaction->config, "This sender’s documents go to “%s”. %s"),
      action->title, action->use_when);

  json_object_set_string_member (choice, "action", action->id);
  json_object_set_string_member (choice, "text", action->title);

  /* An issue is the reason for this one document, and says nothing about the next. */
  if (is_send_to (action) && guide->transaction->issues->len == 0)
    rv_guided_lessons_note (choice, guide->transaction->documents->pdata[0], get_topic (guide),
                            g_strchomp (fact));
}

/* A small model takes "accept" whatever else is on offer, so it is asked which description is true,
 * and the usual action is what is left. */
static void
offer_actions (const RvGuide *guide, RvQuestion *question, GPtrArray *actions)
{
  g_string_append (question->text, "Question: Which of these is true of the document?\n");
  for (guint i = 0; i < actions->len; i++)
    {
      const RvAction *action = actions->pdata[i];
      g_autofree char *meaning =
          !is_send_to (action) &&
                  rv_step_get_string (guide->transaction->step, "reject_when") == NULL
              ? g_strdup ("The instructions say to reject it.")
              : g_strdup_printf ("%s (%s)", action->use_when, action->title);

      if (i == 0 && !is_send_to (action))
        offer_action (guide, question, action,
                      rv_step_find_action (guide->transaction->step, OTHER) == NULL ? OTHER
                                                                                    : action->id,
                      "None of these.");
      else
        offer_action (guide, question, action, action->id, meaning);
    }
}

static RvQuestion *
ask_action (const RvGuide *guide, const char *key, GPtrArray *actions, const char *feedback)
{
  RvQuestion *question = rv_guide_open_question (guide, key, _ ("Asked for the decision."));
  g_autoptr (GPtrArray) lessons = find_lessons (guide, actions);
  GPtrArray *issues = guide->transaction->issues;

  for (guint i = 0; i < guide->transaction->documents->len; i++)
    rv_guide_write_values (question->text, guide->transaction->documents->pdata[i]);
  for (guint i = 0; i < MIN (issues->len, MAX_ISSUES); i++)
    rv_guide_write_issue (guide, question->text, issues->pdata[i]);
  if (feedback != NULL)
    g_string_append_printf (question->text, "%s\n", feedback);
  rv_guided_lessons_read (question, lessons);
  offer_actions (guide, question, actions);
  return question;
}

/* A guided model may not accept while an issue is open, since it cannot judge which one is
 * harmless. Nor may it accept after a checker found fault, since it has no means to mend that. */
RvQuestion *
rv_guided_decision_ask (const RvGuide *guide, GError **error)
{
  const RvTransaction *transaction = guide->transaction;
  g_autoptr (RvDecision) earlier =
      rv_decisions_get (rv_review_get_project (guide->review), transaction->visit, error);
  const char *for_person = find_field_for_person (guide);
  g_autoptr (GPtrArray) actions = NULL;
  g_autofree char *key = NULL;
  const char *chosen;
  RvQuestion *question;
  gboolean is_sound;

  if (earlier == NULL)
    return NULL;

  is_sound = transaction->issues->len == 0 && earlier->feedback == NULL && for_person == NULL;
  actions = list_actions (guide, is_sound);
  if (actions->len == 0)
    {
      g_set_error (error, RV_ERROR, RV_ERROR_REFUSED,
                   _ ("Only the model’s judgement speaks for %s."), for_person);
      return NULL;
    }

  key = g_strdup_printf ("action %d %s", earlier->attempt, is_sound ? "sound" : "open");
  chosen = actions->len > 1
               ? rv_json_string (rv_question_find_answer (guide->messages, key), "action")
               : ((RvAction *) actions->pdata[0])->id;
  if (chosen == NULL)
    return ask_action (guide, key, actions, earlier->feedback);

  question = rv_guided_lessons_ask (guide);
  if (question != NULL)
    return question;
  return rv_guided_comment_ask (guide, rv_step_find_action (transaction->step, chosen), for_person,
                                error);
}
