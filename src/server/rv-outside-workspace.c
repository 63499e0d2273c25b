/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-outside-workspace.h"

#include <glib/gi18n.h>

#include "agent/rv-tools-results.h"
#include "core/rv-debug.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-decisions.h"
#include "store/rv-outside-calls.h"
#include "workflow/rv-step-runner.h"

#define LEASE_RETRY (G_USEC_PER_SEC / 100)

struct _RvOutsideWorkspace
{
  RvProject *project;
  RvReview *review; /* nullable */
};

RvOutsideWorkspace *
rv_outside_workspace_open (const char *project_dir, GError **error)
{
  RvOutsideWorkspace self = { rv_project_open (project_dir, RV_PROJECT_EXISTING, error) };

  return self.project != NULL ? g_memdup2 (&self, sizeof self) : NULL;
}

void
rv_outside_workspace_free (RvOutsideWorkspace *self)
{
  g_clear_pointer (&self->review, rv_review_free);
  rv_project_close (self->project);
  g_free (self);
}

RvProject *
rv_outside_workspace_get_project (RvOutsideWorkspace *self)
{
  return self->project;
}

gint64
rv_outside_workspace_get_transaction (RvOutsideWorkspace *self)
{
  return self->review != NULL ? rv_review_get_transaction (self->review)->id : 0;
}

static gboolean
open_review (RvOutsideWorkspace *self, gint64 id, GError **error)
{
  if (self->review != NULL && rv_outside_workspace_get_transaction (self) == id)
    return rv_review_reload (self->review, error);

  g_clear_pointer (&self->review, rv_review_free);
  self->review = rv_review_open (self->project, id, error);
  return self->review != NULL;
}

static RvToolResult *
use_tool (RvOutsideWorkspace *self, const RvOutsideCall *call, const RvClaim *claim,
          JsonObject *turn, GError **error)
{
  RvToolContext context = { .actor = { RV_SOURCE_AGENT },
                            .role = RV_TOOL_ROLE_OUTSIDE_AGENT,
                            .sends_images = TRUE,
                            .project = self->project,
                            .key = call->key };

  if (claim != NULL)
    {
      context.review = self->review;
      context.actor.name = claim->step->title;
    }
  rv_json_add_array (turn, "actions");
  return rv_tools_call (&context, call->tool, call->arguments, turn, error);
}

/* The claim may have ended meanwhile, or the key may have claimed a later visit. */
static gboolean
check_still_held (RvOutsideWorkspace *self, const RvOutsideCall *call, const RvClaim *claim,
                  GError **error)
{
  RvClaim now;

  return rv_claims_check (self->project, call->key, claim->id, &now, error) &&
         ((now.visit == claim->visit &&
           rv_review_get_transaction (self->review)->visit == claim->visit) ||
          rv_fail (error, RV_ERROR_REFUSED, _ ("The transaction has already moved on."))) &&
         rv_outside_calls_check_room (self->project, claim, error);
}

/* A change is made in the batch that checks the claim. Reading may take long, so it comes before,
 * and its answer is dropped unless the claim still holds. */
static RvToolResult *
try_call (RvOutsideWorkspace *self, const RvTool *tool, const RvOutsideCall *call,
          const RvClaim *claim, GError **error)
{
  g_autoptr (JsonObject) turn = json_object_new ();
  g_autoptr (RvToolResult) result = NULL;
  g_autoptr (RvBatch) batch = NULL;

  if (!check_still_held (self, call, claim, error))
    return NULL;

  if (tool->effect == RV_TOOL_EFFECT_READS)
    {
      result = use_tool (self, call, claim, turn, error);
      batch = result != NULL ? rv_project_begin (self->project, error) : NULL;
    }
  else
    batch = rv_review_begin (self->review, error);

  if (batch == NULL || !check_still_held (self, call, claim, error))
    return NULL;
  if (result == NULL)
    result = use_tool (self, call, claim, turn, error);

  return result != NULL &&
                 rv_outside_calls_add (self->project, claim,
                                       rv_json_object_at (rv_json_array (turn, "actions"), 0),
                                       error) &&
                 rv_claims_renew (self->project, claim->visit, error) &&
                 rv_batch_commit (batch, error)
             ? g_steal_pointer (&result)
             : NULL;
}

static RvToolResult *
work (RvOutsideWorkspace *self, const RvTool *tool, const RvOutsideCall *call, const RvClaim *claim,
      GError **error)
{
  g_autoptr (GError) cause = NULL;
  RvToolResult *result;

  if (!open_review (self, claim->id, error))
    return NULL;

  do
    result = try_call (self, tool, call, claim, &cause);
  while (result == NULL && rv_review_prepare_retry (self->review, &cause, error));
  return result;
}

/* Waits for the lease. Another owner either gives it up soon, or is checking a decision, in which
 * case the claim is no longer active and the wait ends with that error. */
static gboolean
take_lease (RvOutsideWorkspace *self, const RvOutsideCall *call, RvClaim *claim, GError **error)
{
  while (!rv_project_take_lease (self->project, claim->id))
    {
      g_usleep (LEASE_RETRY);
      if (g_cancellable_set_error_if_cancelled (call->cancellable, error) ||
          !rv_claims_check (self->project, call->key, claim->id, claim, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
await_checks (RvOutsideWorkspace *self, const RvOutsideCall *call, const RvClaim *claim,
              RvToolResult *result, GError **error)
{
  g_autoptr (GError) absence = NULL;
  g_autoptr (RvDecision) decision = NULL;

  if (call->checking != NULL)
    call->checking (claim->id, call->user_data);
  if (rv_step_runner_run (self->project, claim->id, &absence, NULL, call->cancellable, error) < 0)
    return FALSE;

  decision = rv_decisions_get (self->project, claim->visit, error);
  if (decision != NULL)
    rv_results_write_outcome (decision, result);
  return decision != NULL;
}

/* The lease is taken before the decision is stored, so that its checks are this thread's. */
static RvToolResult *
decide (RvOutsideWorkspace *self, const RvTool *tool, const RvOutsideCall *call, RvClaim *claim,
        GError **error)
{
  RvToolResult *result =
      take_lease (self, call, claim, error) ? work (self, tool, call, claim, error) : NULL;

  if (result != NULL && !result->refused && !await_checks (self, call, claim, result, error))
    g_clear_pointer (&result, rv_tool_result_free);
  rv_project_drop_lease (self->project, claim->id);
  return result;
}

static RvToolResult *
call_on_claim (RvOutsideWorkspace *self, const RvTool *tool, const RvOutsideCall *call,
               GError **error)
{
  g_autoptr (GError) cause = NULL;
  RvToolResult *result = NULL;
  RvClaim claim;
  gint64 id;

  if (!rv_tools_read_transaction (call->arguments, &id, &cause))
    {
      result = rv_tool_result_new_refusal (tool, cause, error);
      result->malformed = TRUE;
      return result;
    }

  if (rv_claims_check (self->project, call->key, id, &claim, &cause))
    result = tool->effect == RV_TOOL_EFFECT_DECIDES ? decide (self, tool, call, &claim, &cause)
                                                    : work (self, tool, call, &claim, &cause);
  if (result != NULL)
    return result;

  rv_debug (RV_LOG_AGENT,
            "Transaction %" G_GINT64_FORMAT ": an outside agent’s call of %s is not carried out",
            id, tool->name);
  result = rv_tool_result_new_refusal (tool, cause, error);
  if (result != NULL)
    result->unavailable = cause->code == RV_ERROR_NOT_FOUND;
  return result;
}

RvToolResult *
rv_outside_workspace_call (RvOutsideWorkspace *self, const RvOutsideCall *call, GError **error)
{
  const RvTool *tool = rv_tools_find (RV_TOOL_ROLE_OUTSIDE_AGENT, call->tool);
  g_autoptr (JsonObject) turn = json_object_new ();

  return tool != NULL && rv_tool_needs_claim (tool) ? call_on_claim (self, tool, call, error)
                                                    : use_tool (self, call, NULL, turn, error);
}
