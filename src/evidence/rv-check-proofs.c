/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "evidence/rv-catalog-match.h"
#include "evidence/rv-class-fit.h"
#include "evidence/rv-readings.h"
#include "evidence/rv-row-proof.h"
#include "evidence/rv-value-proof.h"
#include "evidence/rv-what-if.h"

/* Agents' changes are judged anew in every assessment, as the document then stands. So a series of
 * changes that each look harmless cannot add up to a wrong one. */

/* Whether a rule that cannot be checked would fail with all that agents removed put back. */
static gboolean
removals_silence_rule (const RvAssessment *assessment, const RvComparison *comparison,
                       GArray *slots)
{
  GPtrArray *removed = comparison->document->removed;
  g_autoptr (RvWhatIf) what_if = rv_what_if_new (assessment->assessor, comparison->document);
  g_autoptr (GPtrArray) originals = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) before = NULL;

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (!rv_value_was_cleared_by_agent (slot->value))
        continue;
      g_ptr_array_add (originals, rv_reading_of_original (comparison->evidence, slot));
      rv_what_if_set (what_if, slot, originals->pdata[originals->len - 1]);
    }
  for (guint i = 0; i < removed->len; i++)
    rv_what_if_add_row (what_if, removed->pdata[i]);
  if (originals->len + removed->len == 0)
    return FALSE;

  before = rv_what_if_test (what_if);
  for (guint i = 0; i < before->len; i++)
    {
      const RvRuleResult *result = &g_array_index (before, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_FAILED &&
          rv_rule_results_find_like (assessment->results, result) == RV_OUTCOME_UNCHECKED)
        return TRUE;
    }
  return FALSE;
}

static RvMessage *
doubt_slot (const RvAssessment *assessment, const RvComparison *comparison, const RvSlot *slot,
            gboolean silenced)
{
  g_autoptr (RvMessage) doubt = NULL;

  if (rv_value_was_cleared_by_agent (slot->value))
    doubt = silenced ? rv_message_new (RV_MESSAGE_DOUBT_RULE_SILENCED)
                     : rv_value_proof_doubt_clearing (comparison, slot);
  else if (slot->value->value != NULL)
    doubt = rv_value_proof_doubt (assessment, slot);

  if (doubt == NULL || !slot->value->looked_up)
    return g_steal_pointer (&doubt);

  /* A catalog proves what the page does not, if its row is the one for this document. */
  return slot->field->origin.key_field == NULL ||
                 rv_catalog_match_bears_out (assessment->assessor, slot)
             ? NULL
             : rv_message_new (RV_MESSAGE_DOUBT_OTHER_CATALOG_ROW);
}

static void
check_slot (RvAssessment *assessment, const RvComparison *comparison, const RvSlot *slot,
            gboolean silenced)
{
  g_autoptr (RvMessage) doubt = doubt_slot (assessment, comparison, slot, silenced);
  g_autoptr (RvMessage) title = rv_slot_title_message (slot);
  gboolean cleared = slot->value->text == NULL;

  if (doubt == NULL)
    return;

  rv_assessment_edit (assessment, slot->value)->unproven = TRUE;
  rv_assessment_raise_on_slot (
      assessment, slot, RV_ISSUE_WARNING, RV_CAUSE_UNPROVEN,
      rv_message_new (
          cleared ? RV_MESSAGE_UNPROVEN_CLEARING : RV_MESSAGE_UNPROVEN_VALUE,
          RV_ARG_MESSAGE (title),
          RV_ARG_VALUE (slot->field->type, cleared ? slot->value->original : slot->value->value),
          RV_ARG_MESSAGE (doubt)));
}

/* Takes @doubt, and raises nothing if that is NULL. */
static RvIssue *
raise_on_row (RvAssessment *assessment, const RvDocument *document, const RvRow *row,
              RvMessageCode code, RvMessage *doubt)
{
  g_autoptr (RvMessage) cause = doubt;
  g_autoptr (RvMessage) cells = NULL;

  if (cause == NULL)
    return NULL;

  cells = rv_row_to_message (row);
  return rv_assessment_raise_on_row (assessment, document, row, RV_CAUSE_UNPROVEN,
                                     rv_message_new (code, RV_ARG_TEXT (row->table->title),
                                                     RV_ARG_MESSAGE (cells),
                                                     RV_ARG_MESSAGE (cause)));
}

static void
check_class (RvAssessment *assessment, const RvDocument *document)
{
  const RvClass *former = rv_config_find_class (rv_assessor_get_config (assessment->assessor),
                                                document->class_before_agent);
  RvIssue *issue;

  if (former != NULL && rv_class_fit_bears_out (assessment->assessor, document, former))
    return;

  issue = rv_assessment_raise (
      assessment, document, "class", RV_ISSUE_WARNING, RV_CAUSE_UNPROVEN_CLASS,
      rv_message_new (RV_MESSAGE_UNPROVEN_CLASS,
                      RV_ARG_TEXT (former != NULL ? former->title : document->class_before_agent),
                      RV_ARG_TEXT (document->klass->title)));
  g_string_assign (issue->figures, document->klass->name);
}

void
rv_check_proofs (RvAssessment *assessment, const RvComparison *comparison)
{
  RvDocument *document = comparison->document;
  g_autoptr (GArray) slots = rv_document_list_slots (document);
  gboolean silenced = removals_silence_rule (assessment, comparison, slots);
  const RvRow *row = NULL;
  RvIssue *row_issue = NULL;

  if (document->class_before_agent != NULL)
    check_class (assessment, document);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (slot->value->source != RV_SOURCE_AGENT)
        continue;

      /* A row that was added without proof is one issue, not one for each cell. */
      if (slot->row != row)
        {
          row = slot->row;
          row_issue = row != NULL && row->source == RV_SOURCE_AGENT
                          ? raise_on_row (assessment, document, row, RV_MESSAGE_UNPROVEN_INSERTION,
                                          rv_row_proof_doubt_insertion (comparison, row))
                          : NULL;
        }

      if (row_issue == NULL)
        {
          check_slot (assessment, comparison, slot, silenced);
          continue;
        }
      rv_assessment_edit (assessment, slot->value)->unproven = TRUE;
      rv_assessment_name_slot (assessment, row_issue, slot);
    }

  for (guint i = 0; i < document->removed->len; i++)
    raise_on_row (assessment, document, document->removed->pdata[i], RV_MESSAGE_UNPROVEN_DELETION,
                  silenced ? rv_message_new (RV_MESSAGE_DOUBT_RULE_SILENCED)
                           : rv_row_proof_doubt_deletion (assessment, comparison,
                                                          document->removed->pdata[i]));
}
