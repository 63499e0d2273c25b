/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-decision.h"

#include "core/rv-json.h"

static const char *const standing_names[] = { "", "pending", "returned", "counted", "void", NULL };
static const char *const checker_names[] = { "", "auditor", "second_review", "gate", NULL };

const char *
rv_decision_standing_to_string (RvDecisionStanding standing)
{
  return standing_names[standing];
}

void
rv_decision_free (RvDecision *self)
{
  g_free (self->author);
  g_free (self->action);
  g_free (self->action_title);
  g_free (self->comment);
  g_ptr_array_unref (self->findings);
  g_clear_pointer (&self->audit, rv_audit_free);
  g_clear_pointer (&self->second_review, rv_second_review_free);
  g_free (self->feedback);
  g_free (self->step);
  g_free (self->at);
  g_free (self);
}

static char *
dup_or_empty (const char *text)
{
  return g_strdup (text != NULL ? text : "");
}

RvDecision *
rv_decision_from_json (JsonObject *object)
{
  JsonObject *audit = rv_json_object (object, "audit");
  JsonObject *review = rv_json_object (object, "second_review");
  RvDecision *self = g_new0 (RvDecision, 1);

  self->standing = rv_json_choice (object, "standing", standing_names);
  self->source = rv_source_read (object);
  self->author = dup_or_empty (rv_json_string (object, "author"));
  self->action = dup_or_empty (rv_json_string (object, "action"));
  self->action_title = dup_or_empty (rv_json_string (object, "action_title"));
  self->comment = dup_or_empty (rv_json_string (object, "comment"));
  self->findings = rv_findings_from_json (rv_json_array (object, "findings"));

  self->attempt = (int) rv_json_int (object, "attempt", 0);
  self->run = rv_json_int (object, "run", 0);
  self->unsure = rv_json_boolean (object, "unsure", FALSE);
  self->audit = audit != NULL ? rv_audit_from_json (audit) : NULL;
  self->second_review = review != NULL ? rv_second_review_from_json (review) : NULL;
  self->returned_by = rv_json_choice (object, "returned_by", checker_names);
  self->feedback = g_strdup (rv_json_string (object, "feedback"));

  self->step = g_strdup (rv_json_string (object, "step"));
  self->visit = rv_json_int (object, "visit", 0);
  self->at = g_strdup (rv_json_string (object, "at"));
  return self;
}

JsonObject *
rv_decision_to_json (const RvDecision *self)
{
  JsonObject *object;
  JsonArray *findings;

  g_return_val_if_fail (self != NULL, NULL);

  object = json_object_new ();
  json_object_set_string_member (object, "source", rv_source_to_string (self->source));
  json_object_set_string_member (object, "author", self->author);
  json_object_set_string_member (object, "action", self->action);
  json_object_set_string_member (object, "action_title", self->action_title);
  json_object_set_string_member (object, "comment", self->comment);
  findings = rv_json_add_array (object, "findings");
  for (guint i = 0; i < self->findings->len; i++)
    json_array_add_object_element (findings, rv_finding_to_json (self->findings->pdata[i]));
  json_object_set_string_member (object, "standing", standing_names[self->standing]);

  if (self->attempt != 0)
    {
      json_object_set_int_member (object, "attempt", self->attempt);
      if (self->run != 0)
        json_object_set_int_member (object, "run", self->run);
      json_object_set_boolean_member (object, "unsure", self->unsure);
    }
  if (self->audit != NULL)
    json_object_set_object_member (object, "audit", rv_audit_to_json (self->audit));
  if (self->second_review != NULL)
    json_object_set_object_member (object, "second_review",
                                   rv_second_review_to_json (self->second_review));
  if (self->returned_by != RV_CHECKER_NONE)
    json_object_set_string_member (object, "returned_by", checker_names[self->returned_by]);
  rv_json_put_string (object, "feedback", self->feedback);

  if (self->step != NULL)
    {
      json_object_set_string_member (object, "step", self->step);
      json_object_set_int_member (object, "visit", self->visit);
      json_object_set_string_member (object, "at", self->at);
    }
  return object;
}

gboolean
rv_decision_accepts (const RvDecision *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return g_str_equal (self->action, "accept");
}

gboolean
rv_decision_is_audited (const RvDecision *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->audit != NULL && rv_audit_get_latest (self->audit)->attempt == self->attempt;
}

gboolean
rv_decision_is_reviewed (const RvDecision *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->second_review != NULL && self->second_review->attempt == self->attempt;
}

RvReviewStatus
rv_decision_get_review_status (const RvDecision *self)
{
  g_return_val_if_fail (self != NULL, RV_REVIEW_STATUS_NONE);

  return self->second_review != NULL ? self->second_review->status : RV_REVIEW_STATUS_NONE;
}

GPtrArray *
rv_decisions_from_json (JsonArray *array)
{
  GPtrArray *decisions = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_decision_free);

  for (guint i = 0; i < rv_json_length (array); i++)
    g_ptr_array_add (decisions, rv_decision_from_json (rv_json_object_at (array, i)));
  return decisions;
}

JsonArray *
rv_decisions_to_json (GPtrArray *decisions)
{
  JsonArray *array;

  g_return_val_if_fail (decisions != NULL, NULL);

  array = json_array_sized_new (decisions->len);
  for (guint i = 0; i < decisions->len; i++)
    json_array_add_object_element (array, rv_decision_to_json (decisions->pdata[i]));
  return array;
}
