/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-parameters.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

/* The one table of tools. Every kind of agent works through it, and so through the same guard. */

/* What decide answers, unless the checks send the decision back. */
#define RV_TOOLS_DECIDED "The decision is recorded."

typedef enum
{
  RV_ROLE_AGENT = 1 << 0,
  RV_ROLE_AUDITOR = 1 << 1,
  RV_ROLE_REVIEWER = 1 << 2, /* of a second review */
  RV_ROLE_ASSISTANT = 1 << 3,
  RV_ROLE_EXTRACTOR = 1 << 5,
} RvRole;

/* A model or a program at work on one transaction. */
typedef struct
{
  RvReview *review; /* NULL for the Assistant, which is given the project */
  RvActor actor;
  RvRole role;
  gboolean sends_images; /* read_page also gives a picture */
  gboolean refused;      /* some call of this turn was */
  gboolean decided;
  JsonObject *verdict; /* takes a checker's result, or the Assistant's proposals */
  RvProject *project;
} RvBench;

/* What came of a call. */
typedef struct
{
  char *answer;   /* for the agent */
  char *sentence; /* for a person */
  gboolean refused;
  gboolean malformed; /* no such tool, or arguments of the wrong shape */
  JsonObject *change; /* nullable */
  GBytes *image;      /* nullable: a PNG */
} RvToolResult;

typedef struct
{
  const char *name;
  const char *description;
  RvRole roles;        /* only read-only tools are a reviewer's */
  const char *attempt; /* untranslated: what a person reads when it is refused */
  gboolean (*call) (RvBench *bench, JsonObject *arguments, RvToolResult *result, GError **error);
  RvParameter parameters[9];
  gboolean (*suits) (const RvStep *step); /* nullable: whether a step offers it */
} RvTool;

JsonArray *rv_tools_describe (const RvBench *bench);

/* A refusal is a result. NULL means that the project itself failed. The call is added to the
 * "actions" of @turn. */
RvToolResult *rv_tools_call (RvBench *bench, const char *name, JsonObject *arguments,
                             JsonObject *turn, GError **error);
void rv_tool_result_free (RvToolResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvToolResult, rv_tool_result_free)

G_END_DECLS
