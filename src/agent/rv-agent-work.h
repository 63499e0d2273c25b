/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "core/rv-decision.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

#define RV_AGENT_WORK_MAX_LISTED 20 /* of the refusals, and of the lessons */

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

/* All of it as a text for a model, each change with the lines of the page around it. It does not
 * tell what the app made of a change. */
char *rv_agent_work_describe (const RvAgentWork *self);

/* The texts that the agent wrote for later reviews. */
GPtrArray *rv_agent_work_list_lessons (const RvAgentWork *self);

/* Where the row is printed that @change deleted. Its page is 0 if that is nowhere. */
RvPlace rv_agent_work_find_deleted_row (const RvDocument *document, JsonObject *change);

/* These give messages with pictures: of the pages that the changes and the issues are on, or of one
 * page. A page that cannot be drawn is left out, since its text is quoted. */
JsonArray *rv_agent_work_draw_pages (const RvAgentWork *self);
void rv_agent_work_add_picture (const RvAgentWork *self, const RvDocument *document, int page,
                                JsonArray *messages);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAgentWork, rv_agent_work_free)

G_END_DECLS
