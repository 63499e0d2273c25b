/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "agent/rv-question.h"
#include "agent/rv-tools.h"
#include "store/rv-runs.h"

G_BEGIN_DECLS

/* The loop in which every kind of model calls its tools. It keeps to the limits, counts the cost
 * against the budget, and records every turn. */
typedef struct _RvConversation RvConversation;

struct _RvConversation
{
  const RvModel *model;
  const char *purpose; /* under which its usage is counted */
  const char *prompt;  /* the name of a text in the resources */
  gint64 max_turns;
  gint64 max_input_tokens;
  double max_seconds;
  gboolean keeps_reasoning;
  gboolean ends_with_text; /* a reply in words ends it, and no tool has to decide */
  gboolean is_required;    /* see rv_conversation_consult() */

  RvToolContext *context;
  RvRun *run;                 /* its messages so far end with the user's or a tool's */
  const RvObserver *observer; /* nullable */
  JsonArray *transcript;      /* takes the turns of a run that the project does not store */
  JsonArray *pictures; /* nullable: messages that follow the brief of rv_conversation_consult() */

  /* Nullable. For a guided model it gives each turn's question, which is sent without the earlier
   * turns. When none is left, it sets "decided" on the context. */
  RvQuestion *(*guide) (const RvConversation *self, GError **error);
  gpointer guide_data;
};

/* A conversation with the limits that the Agent Review @step sets. */
RvConversation rv_conversation_for_step (const RvStep *step, RvToolContext *context);

/* Has the model @model_name, or the default, answer @brief in the role of the context. It returns
 * the run, as docs/formats.md has it, which ends as "failed" for anything that the model did wrong.
 * NULL means that it was cancelled, that a budget is used up, or that the project failed. @base
 * needs no model, run or transcript.
 *
 * If it is required, a brief that is too long is an error too, RV_LLM_ERROR_CONTEXT. So is a model
 * or a key that this process lacks, RV_LLM_ERROR_NO_MODEL, since another process may have it. */
JsonObject *rv_conversation_consult (RvConversation base, const char *model_name, const char *brief,
                                     GCancellable *cancellable, GError **error);

/* Returns TRUE once the model has decided. If it reaches a limit or makes no progress, the error is
 * RV_ERROR_REFUSED. */
gboolean rv_conversation_run (const RvConversation *self, GCancellable *cancellable,
                              GError **error);

G_END_DECLS
