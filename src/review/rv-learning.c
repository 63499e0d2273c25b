/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-learning.h"

#include "core/rv-json.h"
#include "evidence/rv-hints.h"
#include "review/rv-undo.h"
#include "store/rv-decisions.h"
#include "store/rv-lessons.h"
#include "store/rv-memory.h"

#define MAX_PLACES 4

static const char *
get_vendor (const RvDocument *document)
{
  const RvField *field = rv_class_get_issuer (document->klass);

  return field != NULL ? rv_document_get (document, field)->text : NULL;
}

static void
add_entry (JsonArray *entries, const RvSlot *slot, const char *label, RvPlace place)
{
  JsonObject *entry;

  for (guint i = 0; label != NULL && i < rv_json_length (entries); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (entries, i), "label"), label) == 0)
      return;

  entry = rv_json_append_object (entries);
  json_object_set_string_member (entry, "class", slot->document->klass->name);
  json_object_set_string_member (entry, "vendor", get_vendor (slot->document));
  json_object_set_string_member (entry, "field", slot->field->name);
  json_object_set_string_member (entry, "title", slot->field->title);
  rv_json_put_string (entry, "label", label);
  rv_place_write (place, entry);
}

/* A value that stands by several labels may owe that to chance, as a total does that equals its
 * net. All are kept, so that a later document on which they differ has no single anchored value. A
 * label that the class reads otherwise is overruled only by a person's own word. */
static gboolean
find_entries (const RvComparison *comparison, const RvSlot *slot, JsonArray *entries)
{
  g_autoptr (GPtrArray) spans =
      rv_evidence_find (comparison->evidence, slot->field, slot->value->value);

  for (guint i = 0; spans->len <= MAX_PLACES && i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      g_autofree char *label =
          rv_hints_find_label (rv_evidence_get_layout (comparison->evidence), span);

      if (rv_comparison_is_assigned (comparison, span, slot->field) &&
          !(slot->value->source == RV_SOURCE_PERSON && spans->len == 1))
        continue;

      /* This may be its true place, and then the labels of the others are wrong. */
      if (span->overprinted || (label == NULL && spans->len > 1))
        return FALSE;
      add_entry (entries, slot, label, rv_span_place (span));
    }
  return TRUE;
}

static gboolean
remember_field (RvReview *review, const RvSlot *slot, RvSource source, GError **error)
{
  g_autoptr (JsonArray) entries = json_array_new ();
  const RvProof *proof = &slot->value->proof;

  if (slot->value->value == NULL || slot->field->derived || slot->field->type == RV_TYPE_CURRENCY ||
      slot->field->type == RV_TYPE_KIND)
    return TRUE;

  if (proof->anchored)
    add_entry (entries, slot, proof->label, proof->place);
  else if ((source == RV_SOURCE_AGENT && slot->value->source != RV_SOURCE_AGENT) ||
           !find_entries (rv_review_compare (review, slot->document), slot, entries))
    return TRUE;

  for (guint i = 0; i < rv_json_length (entries); i++)
    {
      json_object_set_string_member (rv_json_object_at (entries, i), "source",
                                     rv_source_to_string (source));
      json_object_set_int_member (rv_json_object_at (entries, i), "transaction",
                                  rv_review_get_transaction (review)->id);
    }
  return rv_json_length (entries) == 0 ||
         rv_memory_keep (rv_review_get_project (review), entries, error);
}

static gboolean
feed_memory (RvReview *review, RvSource source, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  const char *collects =
      rv_json_string (rv_json_object (transaction->config->settings, "memory"), "collects");

  if (g_str_equal (collects, "nothing") ||
      (source == RV_SOURCE_AGENT && (g_str_equal (collects, "people") ||
                                     !rv_step_get_boolean (transaction->step, "teaches_memory"))))
    return TRUE;

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      RvDocument *document = transaction->documents->pdata[i];

      for (guint j = 0; get_vendor (document) != NULL && j < document->fields->len; j++)
        if (!remember_field (review,
                             &(RvSlot){ document, document->klass->fields->pdata[j], NULL,
                                        document->fields->pdata[j] },
                             source, error))
          return FALSE;
    }
  return TRUE;
}

static gboolean
count_lessons (RvReview *review, const char *step, gint64 visit, const RvFinding *finding,
               const char *kind, GError **error)
{
  for (guint i = 0; finding->lessons[i] != NULL; i++)
    if (!rv_lessons_count (rv_review_get_project (review), step, finding->lessons[i], kind,
                           rv_review_get_transaction (review)->id, visit, error))
      return FALSE;
  return TRUE;
}

gboolean
rv_learning_note_decision (RvReview *review, const RvDecision *decision, GError **error)
{
  const RvTransaction *transaction;

  g_return_val_if_fail (review != NULL && decision != NULL, FALSE);

  transaction = rv_review_get_transaction (review);
  for (guint i = 0; i < decision->findings->len; i++)
    {
      const RvFinding *finding = decision->findings->pdata[i];

      if ((rv_finding_outcome_closes_issue (finding->outcome) ||
           finding->outcome == RV_FINDING_DEFECT) &&
          !g_str_has_suffix (finding->issue, ".changed") &&
          !count_lessons (review, transaction->step->id, transaction->visit, finding, "helped",
                          error))
        return FALSE;
    }

  return !rv_decision_accepts (decision) || feed_memory (review, decision->source, error);
}

static gboolean
is_undone_by (const RvFinding *finding, JsonObject *change)
{
  JsonArray *changes = finding->changes;

  for (guint i = 0; i < rv_json_length (changes); i++)
    {
      JsonObject *earlier = rv_json_object_at (changes, i);

      if (rv_json_int (earlier, "document", 0) == rv_json_int (change, "document", 0) &&
          g_strcmp0 (rv_json_string (earlier, "field"), rv_json_string (change, "field")) == 0 &&
          g_strcmp0 (rv_json_string (earlier, "new"), rv_json_string (change, "old")) == 0 &&
          g_strcmp0 (rv_json_string (change, "old"), rv_json_string (change, "new")) != 0)
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_learning_note_change (RvReview *review, JsonObject *change, GError **error)
{
  g_autoptr (GPtrArray) decisions = NULL;

  g_return_val_if_fail (review != NULL && change != NULL, FALSE);

  decisions = rv_decisions_list (rv_review_get_project (review),
                                 rv_review_get_transaction (review)->id, error);
  for (guint i = 0; decisions != NULL && i < decisions->len; i++)
    {
      const RvDecision *decision = decisions->pdata[i];

      for (guint j = 0; j < decision->findings->len; j++)
        if (is_undone_by (decision->findings->pdata[j], change) &&
            !count_lessons (review, decision->step, decision->visit, decision->findings->pdata[j],
                            "overturned", error))
          return FALSE;
    }
  return decisions != NULL;
}

gboolean
rv_learning_note_undo (RvReview *review, GError **error)
{
  g_autoptr (JsonArray) standing = rv_undo_list_standing (review, error);

  if (standing == NULL ||
      !rv_lessons_forget_overturns (rv_review_get_project (review),
                                    rv_review_get_transaction (review)->id, error))
    return FALSE;

  for (guint i = 0; i < rv_json_length (standing); i++)
    if (!rv_learning_note_change (review, rv_json_object_at (standing, i), error))
      return FALSE;
  return TRUE;
}
