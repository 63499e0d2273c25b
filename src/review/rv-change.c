/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-change.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "review/rv-edit.h"
#include "review/rv-learning.h"
#include "review/rv-undo.h"
#include "store/rv-transactions.h"

static gboolean
is_vouched_for (RvTransaction *transaction, const RvIssue *issue)
{
  for (guint i = 0; i < issue->fields->len; i++)
    {
      const RvFieldRef *field = &g_array_index (issue->fields, RvFieldRef, i);
      RvSlot slot;

      if (!rv_document_find_slot (rv_transaction_get_document (transaction, field->document, NULL),
                                  field->name, &slot, NULL) ||
          slot.value->source != RV_SOURCE_PERSON || !slot.value->confirmed)
        return FALSE;
    }
  return TRUE;
}

/* When a person sets or confirms a value, that settles the issues on it that only a person can
 * settle. Any other issue is settled once the person has confirmed all its values. Either lasts
 * only while those values stay as they are. */
static void
settle_by_person (RvTransaction *transaction, const RvSlot *slot)
{
  g_autofree char *name = rv_slot_name (slot);

  for (guint i = 0; i < transaction->issues->len; i++)
    {
      const RvIssue *issue = transaction->issues->pdata[i];

      if (rv_issue_names (issue, slot->document->number, name) &&
          (issue->person_only || is_vouched_for (transaction, issue)))
        json_object_set_string_member (transaction->settled, issue->id, issue->figures->str);
    }
}

static gpointer
copy_issue (gconstpointer issue, gpointer user_data)
{
  return rv_issue_copy (issue);
}

/* Lists under @key those of @issues that are not among @others. */
static void
list_difference (JsonObject *record, const char *key, GPtrArray *issues, GPtrArray *others)
{
  JsonArray *array = rv_json_add_array (record, key);

  for (guint i = 0; i < issues->len; i++)
    if (rv_issues_find (others, ((RvIssue *) issues->pdata[i])->id) == NULL)
      json_array_add_object_element (array, rv_issue_to_json (issues->pdata[i]));
}

static gboolean
has_unproven_class (const RvTransaction *transaction, int document)
{
  for (guint i = 0; i < transaction->issues->len; i++)
    {
      const RvIssue *issue = transaction->issues->pdata[i];

      if (issue->cause == RV_CAUSE_UNPROVEN_CLASS && issue->document == document)
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_proven (JsonObject *record, const RvSlot *slot)
{
  JsonArray *caused = rv_json_array (record, "caused");

  for (guint i = 0; i < rv_json_length (caused); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (caused, i), "cause"), "unproven") == 0)
      return FALSE;
  return slot->value == NULL || !slot->value->unproven;
}

static JsonObject *
try_change (RvReview *review, const RvActor *actor, const RvChange *change, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);
  g_autoptr (JsonObject) record = json_object_new ();
  g_autofree char *reason = rv_text_is_blank (change->reason)
                                ? NULL
                                : rv_text_shorten (change->reason, RV_CHANGE_MAX_REASON);
  g_autoptr (GPtrArray) before = NULL;
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (RvUndoPoint) point = NULL;
  RvSlot slot = { 0 };

  if (batch == NULL || !rv_transaction_check_turn (transaction, actor->source, error))
    return NULL;

  if (actor->source != RV_SOURCE_PERSON && change->kind > RV_CHANGE_SETTLE)
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_REFUSED,
                           _ ("Only a person can make this change."));
      return NULL;
    }

  if (actor->source == RV_SOURCE_PERSON)
    point = rv_undo_point_new (transaction);
  before = g_ptr_array_copy (transaction->issues, copy_issue, NULL);
  rv_json_put_string (record, "reason", reason);
  if (change->lessons != NULL)
    json_object_set_array_member (record, "lessons", json_array_ref (change->lessons));
  if (change->kind >= RV_CHANGE_UNDO
          ? !rv_undo_apply (review, change->kind == RV_CHANGE_REDO, record, error)
          : !rv_edit_apply (review, actor, change, record, &slot, error))
    return NULL;
  if (actor->source == RV_SOURCE_PERSON && slot.value != NULL &&
      change->kind != RV_CHANGE_INSERT_ROW)
    settle_by_person (transaction, &slot);
  if (point != NULL)
    rv_undo_point_write (point, transaction, record);
  if (!rv_review_check (review, actor->source, error))
    return NULL;

  list_difference (record, "settled", before, transaction->issues);
  list_difference (record, "caused", transaction->issues, before);
  if (slot.value != NULL && slot.value->proof.place.page != 0)
    json_object_set_object_member (record, "evidence", rv_proof_to_json (&slot.value->proof));
  if (actor->source == RV_SOURCE_AGENT)
    json_object_set_boolean_member (record, "proven",
                                    change->kind == RV_CHANGE_CLASS
                                        ? !has_unproven_class (transaction, change->document)
                                        : is_proven (record, &slot));

  if (!rv_transactions_save (project, transaction, error) ||
      !rv_record_activity (project, transaction, actor, RV_ACTIVITY_CHANGE,
                           rv_message_read (record, "sentence"), record, error) ||
      (actor->source == RV_SOURCE_PERSON && change->kind < RV_CHANGE_UNDO &&
       !rv_learning_note_change (review, record, error)) ||
      (change->kind >= RV_CHANGE_UNDO && !rv_learning_note_undo (review, error)) ||
      !rv_batch_commit (batch, error))
    return NULL;
  return g_steal_pointer (&record);
}

JsonObject *
rv_change_apply (RvReview *review, const RvActor *actor, const RvChange *change, GError **error)
{
  g_autoptr (GError) cause = NULL;
  JsonObject *result;

  g_return_val_if_fail (review != NULL, NULL);
  g_return_val_if_fail (actor != NULL && change != NULL, NULL);

  do
    result = try_change (review, actor, change, &cause);
  while (result == NULL && rv_review_prepare_retry (review, &cause, error));
  return result;
}
