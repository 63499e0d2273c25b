/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "core/rv-decision.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

/* An agent's work on one visit, laid out for those who check it. */
typedef struct
{
  RvReview *review;
  const RvStep *step;
  gint64 visit;
  RvDecision *decision;
  JsonArray *given;   /* the issues that it was given */
  JsonArray *changes; /* as the log has them */
  JsonArray *actions; /* all its calls, up to this decision */
  guint first_new;    /* the first of them since its previous decision */
  gboolean stumbled;  /* some reply of the model was of no use */
  gboolean is_by_outside_agent;
  gboolean is_page_check; /* as the step's runner, or standing in for the built-in agent */
} RvAgentWork;

RvAgentWork *rv_agent_work_read (RvReview *review, GError **error);
void rv_agent_work_free (RvAgentWork *self);

/* All of it as a text for a model, each change with the lines of the page around it. A small model
 * is better off without the values that nobody questioned. */
char *rv_agent_work_describe (const RvAgentWork *self, gboolean with_all_values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAgentWork, rv_agent_work_free)

G_END_DECLS
