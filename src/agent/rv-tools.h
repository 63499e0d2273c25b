/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-parameters.h"
#include "core/rv-decision.h"
#include "review/rv-review.h"
#include "store/rv-integration-keys.h"

G_BEGIN_DECLS

/* The one table of tools. Every kind of agent works through it, and so through the same guard. */

/* What decide answers, unless the checks send the decision back. */
#define RV_TOOLS_DECIDED "The decision is recorded."

typedef enum
{
  RV_TOOL_ROLE_AGENT = 1 << 0,
  RV_TOOL_ROLE_AUDITOR = 1 << 1,
  RV_TOOL_ROLE_REVIEWER = 1 << 2, /* of a second review */
  RV_TOOL_ROLE_ASSISTANT = 1 << 3,
  RV_TOOL_ROLE_OUTSIDE_AGENT = 1 << 4, /* an agent on an integration key */
  RV_TOOL_ROLE_EXTRACTOR = 1 << 5,
  RV_TOOL_ROLE_WITNESS = 1 << 6,        /* of a blind reading */
  RV_TOOL_ROLE_GUIDED_CHECKER = 1 << 7, /* a guided model as the Auditor or the second reviewer */
} RvToolRole;

typedef enum
{
  RV_TOOL_EFFECT_CHANGES,
  RV_TOOL_EFFECT_READS,
  RV_TOOL_EFFECT_ADDS, /* and replaces no value or text */
  RV_TOOL_EFFECT_DECIDES,
} RvToolEffect;

typedef struct _RvBlindReader RvBlindReader;

/* A model or a program at work on one transaction. */
typedef struct
{
  RvReview *review; /* NULL for a tool that is given the project instead */
  RvActor actor;
  RvToolRole role;
  gboolean sends_images; /* read_page also gives a picture */
  gboolean refused;      /* a call of this turn was refused */
  gboolean decided;
  RvAuditAttempt *audit; /* takes the Auditor's verdict */
  RvReviewRound *round;  /* takes the second reviewer's verdict */
  JsonObject *answer;    /* takes the Assistant's "proposals", or a guided checker's "answers" */
  RvProject *project;
  const RvIntegrationKey *key; /* of an outside agent */
  RvBlindReader *blind_reader;
} RvToolContext;

/* What came of a call. */
typedef struct
{
  char *answer;   /* for the agent */
  char *sentence; /* for a person */
  gboolean refused;
  gboolean malformed;   /* no such tool, or arguments of the wrong shape */
  gboolean unavailable; /* an outside agent has no claim on the transaction, or cannot get one */
  gboolean fell_short;  /* its decision was admitted, but the checks did not let it count */
  JsonObject *data;     /* as the tool's results describe it */
  JsonObject *change;   /* nullable */
  GBytes *image;        /* nullable: a PNG */
} RvToolResult;

typedef struct
{
  const char *name;
  const char *description;
  RvToolRole roles;    /* only read-only tools are a reviewer's */
  const char *attempt; /* untranslated: what a person reads when it is refused */
  gboolean (*call) (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                    GError **error);
  RvParameter parameters[9];
  gboolean (*suits) (const RvStep *step); /* nullable: whether a step offers it */
  RvToolEffect effect;        /* this and the next only matter for an outside agent's tools */
  const RvParameter *results; /* nullable: what it gives as data */
} RvTool;

/* These go by the role alone, not by what a step offers. @name is nullable, and so is the tool that
 * is found. */
GPtrArray *rv_tools_list (RvToolRole role);
const RvTool *rv_tools_find (RvToolRole role, const char *name);

/* An outside agent names the transaction in every call. The tools that get and end a claim take it
 * as a parameter of their own; the others are only called on one that is claimed. */
gboolean rv_tool_needs_claim (const RvTool *tool);
const RvParameter *rv_tool_get_transaction (const RvTool *tool);
JsonObject *rv_tool_describe_input (const RvTool *tool, const RvConfig *config); /* nullable */
gboolean rv_tools_read_transaction (JsonObject *arguments, gint64 *id, GError **error);

JsonArray *rv_tools_describe (const RvToolContext *context);

/* A refusal is a result. NULL means that the project itself failed. The call is added to the
 * "actions" of @turn. */
RvToolResult *rv_tools_call (RvToolContext *context, const char *name, JsonObject *arguments,
                             JsonObject *turn, GError **error);

/* For a call that never reaches its tool. NULL, with @cause passed on, if the project failed. */
RvToolResult *rv_tool_result_new_refusal (const RvTool *tool, const GError *cause, GError **error);
void rv_tool_result_free (RvToolResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvToolResult, rv_tool_result_free)

G_END_DECLS
