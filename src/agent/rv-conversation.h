/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "agent/rv-tools.h"
#include "llm/rv-llm.h"
#include "store/rv-runs.h"

G_BEGIN_DECLS

/* The one loop of a model and its tools: it keeps the limits, pays, and records every turn. */
typedef struct
{
  const RvModel *model;
  const char *purpose; /* under which its usage is counted */
  const char *system;
  JsonArray *tools;
  gint64 max_turns;
  gint64 max_input_tokens;
  gint64 max_minutes;
  gboolean keeps_reasoning;

  RvBench *bench;
  RvRun *run;                 /* its messages so far end with the user's or a tool's */
  const RvObserver *observer; /* nullable */

} RvConversation;

/* TRUE once the model has decided. A limit or a model that gets nowhere is RV_ERROR_REFUSED. */
gboolean rv_conversation_run (const RvConversation *self, GCancellable *cancellable,
                              GError **error);

G_END_DECLS
