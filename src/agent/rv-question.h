/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* A closed question, for a model that cannot call tools freely. It stands alone, the server
 * enforces the shape of its answer, and the answer becomes a call of a tool. */
typedef struct
{
  char *key;   /* tells it from the others of its run */
  char *title; /* nullable; for a person */
  GString *text;
  JsonObject *schema;
  JsonObject *calls; /* for each choice the "name" and "arguments" of its call */
  char *tool;        /* instead of choices: the answer is its arguments */
  JsonObject
      *given;     /* nullable: the model calls that tool itself, and the app adds these arguments */
  char *argument; /* nullable: the answer is this one argument of the tool */
  JsonArray *images; /* messages with the pictures that go with it */
} RvQuestion;

RvQuestion *rv_question_new (const char *key, const char *title);

/* @tool is an element of rv_tools_describe(). */
RvQuestion *rv_question_new_for_tool (JsonObject *tool, const char *brief);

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

/* Takes @arguments. */
void rv_question_add_choice (RvQuestion *self, const char *choice, const char *meaning,
                             const char *tool, JsonObject *arguments);

/* If there is only one choice, returns a reply that takes it, so that no model need be asked.
 * Otherwise it returns NULL. */
RvReply *rv_question_answer_alone (const RvQuestion *self);

/* Turns the text of @reply into its call. An answer that is not on offer leaves it with none. */
void rv_question_read_answer (const RvQuestion *self, RvReply *reply);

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvQuestion, rv_question_free)

G_END_DECLS
