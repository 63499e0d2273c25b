/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* Lets the asker work on what the model wrote. @answer is a copy of the choice that was taken, and
 * has the other members of the reply under "written". The function may change its "arguments",
 * remove its "name" so that nothing is called, and set a "text" and a "note" for the run's record.
 * FALSE means that the answer is of no use. */
typedef gboolean (*RvFinishFunc) (JsonObject *answer, gpointer user_data);

/* A closed question, for a model that cannot call tools freely. It stands alone, the server
 * enforces the shape of its answer, and the answer becomes a call of a tool. */
typedef struct
{
  char *key;   /* tells it from the others of its run */
  char *title; /* nullable; for a person */
  GString *text;
  JsonObject *schema;
  JsonObject *calls; /* for each choice its "meaning", and the "name" and "arguments" of its call */
  char *tool;        /* instead of choices: the answer is its arguments */
  JsonObject
      *given;     /* nullable: the model calls that tool itself, and the app adds these arguments */
  char *argument; /* nullable: the answer is this one argument of the tool */
  JsonArray *images; /* messages with the pictures that go with it */

  gsize choices_start;     /* in the text */
  JsonArray *preparations; /* the calls that the app has in effect made to put the question */
  RvFinishFunc finish;     /* nullable */
  gpointer finish_data;
  JsonObject *answer; /* once a choice is taken: a copy of it, which is stored with the question */
} RvQuestion;

RvQuestion *rv_question_new (const char *key, const char *title);

/* For a model that does call tools. The caller adds what it is to fill in to the schema. Takes
 * @given. */
RvQuestion *rv_question_new_as_call (const char *key, const char *title, const char *tool,
                                     JsonObject *given);

/* A form, whose answer becomes the one @argument of @tool. Each member is a text, which must be one
 * of its @choices unless that is NULL. */
RvQuestion *rv_question_new_form (const char *key, const char *title, const char *tool,
                                  const char *argument);
void rv_question_add_member (RvQuestion *self, const char *name, const char *const *choices);
void rv_question_free (RvQuestion *self);

/* A question without choices, in which the model only writes the texts that are added to it. Any
 * reply answers it. @tool is nullable. Takes @arguments. */
RvQuestion *rv_question_new_open (const char *key, const char *title, const char *tool,
                                  JsonObject *arguments);
JsonObject *rv_question_get_call (RvQuestion *self); /* its one choice */
void rv_question_add_text (RvQuestion *self, const char *name, int max_length);

/* Adds a text that is the call's @argument, a static string. The model declines the call by writing
 * nothing. */
void rv_question_ask_for_argument (RvQuestion *self, const char *argument, int max_length);

/* The choices end the text. They are shuffled, there and in the schema, in an order that depends
 * only on the question. A choice without a @tool is merely stored. Takes @arguments, and returns
 * the choice, in which the asker may keep members of its own. */
JsonObject *rv_question_add_choice (RvQuestion *self, const char *choice, const char *meaning,
                                    const char *tool, JsonObject *arguments);

/* Adds a call that comes before that of the answer, and returns its arguments to be filled in.
 * @choice is the one that needs it, or NULL for all. */
JsonObject *rv_question_prepare (RvQuestion *self, JsonObject *choice, const char *tool);

/* If there is only one choice, returns a reply that takes it, so that no model need be asked.
 * Otherwise it returns NULL. */
RvReply *rv_question_answer_alone (RvQuestion *self);

/* Turns the text of @reply into its call. An answer that is not on offer leaves it with none. */
void rv_question_read_answer (RvQuestion *self, RvReply *reply);

/* Makes @request ask this question and nothing else. @messages and @tools are empty, and must
 * outlive the request. @offered are the tools of the context. */
void rv_question_put (const RvQuestion *self, RvRequest *request, JsonArray *offered,
                      JsonArray *messages, JsonArray *tools);

/* Asks a form outside any project, as an exam does. @prompt names a text in the resources. An
 * answer that is of no use gives an empty object. */
JsonObject *rv_question_ask (const RvQuestion *self, RvLlm *llm, const char *prompt,
                             GCancellable *cancellable, GError **error);

/* The text of that name in the resources. */
const char *rv_prompt_get (const char *name);

/* These note a question in a run's messages, and tell whether it was asked there. */
void rv_question_add_to (const RvQuestion *self, JsonArray *messages);
gboolean rv_question_is_in (JsonArray *messages, const char *key);

/* The last answer to that question in a run's messages, or NULL. If it made a call, it has the
 * "result", and whether that was "refused". */
JsonObject *rv_question_find_answer (JsonArray *messages, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvQuestion, rv_question_free)

G_END_DECLS
