/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* The one table of tools. Every kind of agent works through it, and so through the same guard. */

/* An agent at work on one transaction. */
typedef struct
{
  RvReview *review;
  RvActor actor;
  gboolean sends_images; /* read_page also gives a picture */
  gboolean refused;      /* some call of this turn was */
  gboolean decided;
} RvBench;

/* What came of a call. */
typedef struct
{
  char *answer;   /* for the agent */
  char *sentence; /* for a person */
  gboolean refused;
  JsonObject *change; /* nullable */
  GBytes *image;      /* nullable: a PNG */
} RvToolResult;

typedef struct
{
  const char *name;
  const char *type; /* of JSON Schema */
  gboolean optional;
  const char *description;
  const char *choices; /* nullable, separated by spaces */
} RvParameter;

typedef struct
{
  const char *name;
  const char *description;
  gboolean read_only;
  const char *attempt; /* untranslated: what a person reads when it is refused */
  gboolean (*call) (RvBench *bench, JsonObject *arguments, RvToolResult *result, GError **error);
  RvParameter parameters[6];
} RvTool;

JsonArray *rv_tools_describe (void);

/* A refusal is a result. NULL means that the project itself failed. The call is added to the
 * "actions" of @turn. */
RvToolResult *rv_tools_call (RvBench *bench, const char *name, JsonObject *arguments,
                             JsonObject *turn, GError **error);
void rv_tool_result_free (RvToolResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvToolResult, rv_tool_result_free)

G_END_DECLS
