/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "cli/rv-arguments.h"
#include "cli/rv-output.h"
#include "core/rv-json.h"
#include "review/rv-change.h"
#include "review/rv-gate.h"
#include "store/rv-queue.h"
#include "store/rv-record.h"
#include "workflow/rv-workflow.h"

static RvReview *
open_review (RvInvocation *invocation, GError **error)
{
  gint64 id;

  return rv_arguments_parse_number (invocation->operands[0], &id, error)
             ? rv_review_open (invocation->project, id, error)
             : NULL;
}

gboolean
rv_command_show (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvBatch) moment = rv_project_begin_reading (invocation->project, error);
  g_autoptr (RvReview) review = moment != NULL ? open_review (invocation, error) : NULL;
  g_autoptr (JsonObject) record =
      review != NULL
          ? rv_record_show (invocation->project, rv_review_get_transaction (review), error)
          : NULL;

  if (record == NULL)
    return FALSE;

  if (invocation->json)
    rv_output_object (record);
  else
    rv_output_transaction (rv_review_get_transaction (review), record);
  return TRUE;
}

static gboolean
apply (RvInvocation *invocation, RvChange change, GError **error)
{
  g_autoptr (RvReview) review = open_review (invocation, error);
  g_autoptr (JsonObject) record = NULL;
  RvActor person = rv_actor_person ();
  gint64 document = 1;
  JsonArray *caused;

  if (review == NULL || (invocation->document != NULL &&
                         !rv_arguments_parse_number (invocation->document, &document, error)))
    return FALSE;

  change.document = (int) document;
  change.reason = invocation->reason;
  record = rv_change_apply (review, &person, &change, error);
  if (record == NULL)
    return FALSE;

  if (invocation->json)
    {
      rv_output_object (record);
      return TRUE;
    }

  rv_output_line ("%s", rv_json_string (record, "sentence"));
  caused = rv_json_array (record, "caused");
  for (guint i = 0; i < rv_json_length (caused); i++)
    rv_output_line (_ ("New issue: %s"), rv_json_string (rv_json_object_at (caused, i), "message"));
  return TRUE;
}

gboolean
rv_command_set (RvInvocation *invocation, GError **error)
{
  return apply (invocation,
                (RvChange){ RV_CHANGE_SET, .field = invocation->operands[1],
                            .text = invocation->operands[2] },
                error);
}

gboolean
rv_command_confirm (RvInvocation *invocation, GError **error)
{
  return apply (invocation, (RvChange){ RV_CHANGE_CONFIRM, .field = invocation->operands[1] },
                error);
}

gboolean
rv_command_clear (RvInvocation *invocation, GError **error)
{
  return apply (invocation, (RvChange){ RV_CHANGE_CLEAR, .field = invocation->operands[1] }, error);
}

gboolean
rv_command_settle (RvInvocation *invocation, GError **error)
{
  return apply (invocation, (RvChange){ RV_CHANGE_SETTLE, .issue = invocation->operands[1] },
                error);
}

gboolean
rv_command_comment (RvInvocation *invocation, GError **error)
{
  RvActor person = rv_actor_person ();
  gint64 id;

  return rv_arguments_parse_number (invocation->operands[0], &id, error) &&
         rv_record_comment (invocation->project, id, &person, invocation->operands[1], error);
}

gboolean
rv_command_hold (RvInvocation *invocation, GError **error)
{
  RvActor person = rv_actor_person ();
  gint64 id;

  return rv_arguments_parse_number (invocation->operands[0], &id, error) &&
         rv_queue_hold (invocation->project, id, &person, invocation->operands[1], error);
}

gboolean
rv_command_release (RvInvocation *invocation, GError **error)
{
  RvActor person = rv_actor_person ();
  gint64 id;

  return rv_arguments_parse_number (invocation->operands[0], &id, error) &&
         rv_queue_release (invocation->project, id, &person, error);
}

static gboolean
print_state (RvInvocation *invocation, RvReview *review)
{
  if (invocation->json)
    {
      g_autoptr (JsonObject) outcome =
          rv_output_outcome_to_json (rv_review_get_transaction (review));

      rv_output_object (outcome);
    }
  else
    {
      rv_output_outcome (rv_review_get_transaction (review));
    }
  return TRUE;
}

gboolean
rv_command_decide (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvReview) review = open_review (invocation, error);
  RvActor person = rv_actor_person ();

  return review != NULL &&
         rv_gate_decide (review, &person, invocation->operands[1], invocation->comment, error) &&
         rv_workflow_advance (review, error) &&
         (rv_review_get_transaction (review)->state != RV_STATE_EXPORTED ||
          rv_command_deliver (invocation->project, NULL, error)) &&
         print_state (invocation, review);
}

gboolean
rv_command_take_over (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvReview) review = open_review (invocation, error);
  RvActor person = rv_actor_person ();

  return review != NULL && rv_workflow_take_over (review, &person, error) &&
         print_state (invocation, review);
}

gboolean
rv_command_rerun (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvReview) review = open_review (invocation, error);
  RvActor person = rv_actor_person ();

  return review != NULL && rv_workflow_rerun (review, &person, invocation->from, error) &&
         print_state (invocation, review);
}
