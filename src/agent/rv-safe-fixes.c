/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-safe-fixes.h"

#include <string.h>

#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "evidence/rv-missed-row.h"
#include "evidence/rv-readings.h"
#include "evidence/rv-replacement.h"
#include "evidence/rv-what-if.h"
#include "evidence/rv-witnesses.h"

/* Whether one is a part of the other. */
static gboolean
overlap (const char *a, const char *b)
{
  g_autofree char *left = rv_text_fold (a, RV_FOLD_ACCENTS);
  g_autofree char *right = rv_text_fold (b, RV_FOLD_ACCENTS);

  return strstr (left, right) != NULL || strstr (right, left) != NULL;
}

/* Whether the extraction gave @name for another party. */
static gboolean
is_swapped (const RvSlot *slot, const char *name)
{
  for (guint i = 0; i < slot->document->fields->len; i++)
    {
      RvSlot other = rv_document_slot_at (slot->document, i);
      const char *extracted =
          other.value->source == RV_SOURCE_AGENT ? other.value->original : other.value->text;

      if (other.field != slot->field && rv_field_is_party_name (other.field) && extracted != NULL &&
          overlap (extracted, name))
        return TRUE;
    }
  return FALSE;
}

/* An extraction seldom takes several amounts from the wrong places, other than by swapping them. If
 * it seems to have, the page has more likely been misunderstood. */
static gboolean
follows_another_replacement (const RvComparison *comparison, const RvSlot *slot, const char *value)
{
  for (guint i = 0; i < slot->document->fields->len; i++)
    {
      RvSlot other = rv_document_slot_at (slot->document, i);
      g_autofree char *original = NULL;

      if (other.field == slot->field || other.field->type != RV_TYPE_AMOUNT ||
          other.value->confirmed)
        continue;

      original = rv_reading_of_original (comparison->evidence, &other);
      if (original != NULL && !g_str_equal (original, value) &&
          g_strcmp0 (other.value->value, value) != 0 &&
          rv_placement_find (comparison, &other, original).span != NULL)
        return TRUE;
    }
  return FALSE;
}

/* Labels can mislead. So a value that is on the page is replaced only if that is no harm and breaks
 * no rule. A value that is not on the page is replaced only if it cannot be a misreading of some
 * value other than the candidate. */
gboolean
rv_safe_fixes_may_replace (RvReview *review, const RvSlot *slot, GPtrArray *candidates,
                           const RvCandidate *candidate)
{
  const RvAssessor *assessor = rv_review_get_assessor (review);
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);
  const char *present = slot->value->value;
  const RvSpan *shown = present != NULL ? rv_placement_find (comparison, slot, present).span : NULL;
  RvHypothesis hypothesis = rv_hypothesis_make (assessor, slot, candidate->value);
  g_autoptr (RvMessage) harm = rv_replacement_doubt (assessor, slot, present, candidate->value);

  if (rv_witnesses_ask (&hypothesis, RV_TOPIC_CHARACTERS, NULL) == RV_STANCE_AGAINST ||
      harm != NULL)
    return FALSE;

  /* An amount that loses its minus would be paid, unless the title makes the document a credit
   * note. */
  if (!slot->field->deducted && present != NULL && *present == '-' && *candidate->value != '-' &&
      rv_document_get_kind (slot->document) != RV_KIND_CREDIT_NOTE)
    return FALSE;

  if (slot->field->type == RV_TYPE_IBAN && present != NULL && rv_iban_is_valid (present) &&
      !rv_iban_is_valid (candidate->value))
    return FALSE;

  /* A vendor may have several accounts and tax numbers. */
  if (present != NULL && (slot->field->type == RV_TYPE_IBAN || slot->field->type == RV_TYPE_VAT_ID))
    return candidate->is_respelling;

  if (shown != NULL && slot->row == NULL && slot->field->type == RV_TYPE_AMOUNT &&
      !slot->field->deducted && follows_another_replacement (comparison, slot, candidate->value))
    return FALSE;

  /* Layout alone overrules a name only for the two mistakes that extractions are known to make. */
  if (shown != NULL && slot->row == NULL && rv_field_is_party_name (slot->field))
    return overlap (present, candidate->value) || is_swapped (slot, candidate->value);
  if (candidate->mends->len > 0)
    return TRUE;

  /* A cell prints more than a description: codes, remarks, dates. */
  if (slot->row != NULL && slot->field->type == RV_TYPE_TEXT)
    return candidate->is_respelling;
  if (shown != NULL)
    return candidate->breaks->len == 0 &&
           (slot->row == NULL || rv_comparison_is_assigned (comparison, shown, slot->field));

  /* The page may have the value in a spelling that cannot be read. */
  if (present != NULL && slot->row == NULL && !candidate->is_respelling &&
      candidate->standing < RV_STANDING_BORNE_OUT)
    return FALSE;

  for (guint i = 1; !candidate->is_respelling && i < candidates->len; i++)
    {
      const RvCandidate *other = candidates->pdata[i];

      if (other->is_respelling &&
          !rv_comparison_is_assigned (
              comparison, rv_placement_find (comparison, slot, other->value).span, slot->field))
        return FALSE;
    }
  return TRUE;
}

/* Of several, such as a total before and after rounding, it takes the one that was misread. */
static const RvCandidate *
find_only_borne_out (GPtrArray *candidates)
{
  g_autoptr (GPtrArray) borne_out = g_ptr_array_new ();
  const RvCandidate *only;

  for (guint i = 0; i < candidates->len; i++)
    if (((RvCandidate *) candidates->pdata[i])->is_borne_out)
      g_ptr_array_add (borne_out, candidates->pdata[i]);

  for (guint i = borne_out->len > 1 ? borne_out->len : 0; i-- > 0;)
    if (!((RvCandidate *) borne_out->pdata[i])->is_respelling)
      g_ptr_array_remove_index (borne_out, i);

  only = borne_out->len == 1 ? borne_out->pdata[0] : NULL;
  return only != NULL && only->certain ? only : NULL;
}

const RvCandidate *
rv_safe_fixes_find_sure (RvReview *review, const RvSlot *slot, GPtrArray *candidates)
{
  const RvCandidate *only = find_only_borne_out (candidates);

  return only != NULL && g_strcmp0 (only->value, slot->value->value) != 0 &&
                 rv_safe_fixes_may_replace (review, slot, candidates, only)
             ? only
             : NULL;
}

/* The Extract step doubted its values on this same evidence, so confirming one would add nothing.
 */
gboolean
rv_safe_fixes_may_confirm (const RvSlot *slot)
{
  return slot->value->proof.anchored && slot->document->extracted == NULL;
}

static JsonObject *
new_arguments (int document, const char *reason)
{
  JsonObject *arguments = json_object_new ();

  json_object_set_int_member (arguments, "document", document);
  json_object_set_string_member (arguments, "reason", reason);
  return arguments;
}

static char *
cite (const RvConfig *config, const RvProof *proof)
{
  g_autofree char *words = rv_text_shorten (proof->words, 80);

  if (proof->label == NULL)
    return g_strdup_printf (rv_comment_gettext (config, "Page %d shows “%s”."), proof->place.page,
                            words);
  return g_strdup_printf (rv_comment_gettext (config, "Page %d shows “%s” at “%s”."),
                          proof->place.page, words, proof->label);
}

JsonObject *
rv_safe_fixes_write_value (RvReview *review, const RvSlot *slot, const char *value,
                           const RvProof *proof)
{
  g_autofree char *reason = cite (rv_review_get_transaction (review)->config, proof);
  g_autofree char *name = rv_slot_name (slot);
  JsonObject *arguments = new_arguments (slot->document->number, reason);

  json_object_set_string_member (arguments, "field", name);
  rv_json_put_string (arguments, "value", value);
  return arguments;
}

static gboolean
has_failing_rule (const RvTransaction *transaction, int document)
{
  for (guint i = 0; i < transaction->issues->len; i++)
    {
      const RvIssue *issue = transaction->issues->pdata[i];

      if (issue->cause == RV_CAUSE_RULE && issue->document == document && !issue->person_only)
        return TRUE;
    }
  return FALSE;
}

JsonObject *
rv_safe_fixes_write_row (RvReview *review, const RvIssue *issue)
{
  const RvConfig *config = rv_review_get_transaction (review)->config;
  const RvTable *table = NULL;
  gboolean certain = FALSE;
  g_autoptr (JsonObject) cells =
      has_failing_rule (rv_review_get_transaction (review), issue->document)
          ? rv_missed_row_read (rv_review_get_assessor (review), issue, &table, &certain)
          : NULL;
  g_autofree char *reason =
      g_strdup_printf (rv_comment_gettext (config, "Page %d shows this row."), issue->place.page);
  JsonObject *arguments;

  if (!certain)
    return NULL;

  arguments = new_arguments (issue->document, reason);
  json_object_set_string_member (arguments, "table", table->name);
  json_object_set_object_member (arguments, "values", g_steal_pointer (&cells));
  return arguments;
}

static gboolean
mends_by_its_absence (RvReview *review, const RvSlot *slot)
{
  g_autoptr (RvWhatIf) what_if = rv_what_if_new (rv_review_get_assessor (review), slot->document);
  g_autoptr (GArray) with = rv_what_if_test (what_if);
  g_autoptr (GArray) without = NULL;

  rv_what_if_remove_row (what_if, slot->row);
  without = rv_what_if_test (what_if);
  return rv_rule_results_count (without, RV_OUTCOME_FAILED) <
         rv_rule_results_count (with, RV_OUTCOME_FAILED);
}

JsonObject *
rv_safe_fixes_write_deletion (RvReview *review, const RvSlot *slot)
{
  const RvConfig *config = rv_review_get_transaction (review)->config;
  JsonObject *arguments;

  if (slot->row == NULL || slot->row->source == RV_SOURCE_PERSON ||
      !mends_by_its_absence (review, slot))
    return NULL;

  arguments =
      new_arguments (slot->document->number,
                     rv_comment_gettext (config, "The pages have no row of its own for it."));
  json_object_set_string_member (arguments, "table", slot->row->table->name);
  json_object_set_int_member (arguments, "row", slot->row->number);
  return arguments;
}

char *
rv_safe_fixes_write_comment (RvReview *review, const char *opening, int n_corrected,
                             int n_confirmed)
{
  const RvConfig *config = rv_review_get_transaction (review)->config;
  GPtrArray *issues = rv_review_get_transaction (review)->issues;
  GString *comment = g_string_new (rv_comment_gettext (config, opening));

  if (n_corrected > 0)
    g_string_append_printf (g_string_append_c (comment, ' '),
                            rv_comment_ngettext (config, "It made %d correction.",
                                                 "It made %d corrections.", n_corrected),
                            n_corrected);
  if (n_confirmed > 0)
    g_string_append_printf (g_string_append_c (comment, ' '),
                            rv_comment_ngettext (config, "It confirmed %d value.",
                                                 "It confirmed %d values.", n_confirmed),
                            n_confirmed);

  g_string_append_c (comment, ' ');
  if (issues->len == 0)
    g_string_append (comment, rv_comment_gettext (config, "No issue is left."));
  else
    g_string_append_printf (comment,
                            rv_comment_ngettext (config, "%u issue is left for a person.",
                                                 "%u issues are left for a person.", issues->len),
                            issues->len);
  return g_string_free (comment, FALSE);
}
