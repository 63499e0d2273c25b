/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

static RvMessage *
add_title (RvArgument title, RvMessage *doubt)
{
  return rv_message_new (RV_MESSAGE_TITLED, title, RV_ARG_MESSAGE (doubt));
}

static void
raise_on_slot (RvAssessment *assessment, const RvSlot *slot, const RvTestimony *objection)
{
  g_autoptr (RvMessage) title = rv_slot_title_message (slot);

  rv_assessment_raise_objection (assessment, slot, objection,
                                 add_title (RV_ARG_MESSAGE (title), objection->message));
}

static void
ask_witnesses (RvAssessment *assessment, const RvComparison *comparison, const RvSlot *slot)
{
  const RvValueAssessment *weighed = rv_assessment_get (assessment, slot->value);
  RvHypothesis hypothesis = { assessment->assessor, comparison, slot, slot->value->value,
                              weighed->placement };
  GArray *heard = weighed->testimonies;
  g_autoptr (GArray) own = rv_testimonies_new ();

  if (weighed->standing != RV_STANDING_UNWEIGHED &&
      rv_witnesses_ask (&hypothesis, RV_TOPIC_CHARACTERS, own) == RV_STANCE_AGAINST)
    raise_on_slot (assessment, slot, rv_testimonies_find_objection (own));
  if (heard != NULL)
    rv_testimonies_move (own, heard);
}

static void
check_cleared (RvAssessment *assessment, const RvSlot *slot)
{
  g_autoptr (RvMessage) doubt = rv_message_new (
      RV_MESSAGE_CLEARED_ON_SCAN, RV_ARG_VALUE (slot->field->type, slot->value->original));
  RvTestimony objection = rv_testimony_needs_person (NULL, RV_CAUSE_MISREAD, doubt);

  raise_on_slot (assessment, slot, &objection);
}

static void
check_deleted (RvAssessment *assessment, const RvDocument *document, const RvRow *row)
{
  g_autoptr (RvMessage) cells = rv_row_to_message (row);
  g_autoptr (RvMessage) doubt = rv_message_new (RV_MESSAGE_DELETED_ON_SCAN, RV_ARG_MESSAGE (cells));
  RvIssue *issue = rv_assessment_raise_on_row (assessment, document, row, RV_CAUSE_MISREAD,
                                               add_title (RV_ARG_TEXT (row->table->title), doubt));

  issue->person_only = TRUE;
}

/* That OCR did not find something on a scan is no proof that it is not there. */
void
rv_check_characters (RvAssessment *assessment, const RvComparison *comparison)
{
  RvDocument *document = comparison->document;
  g_autoptr (GArray) slots = rv_document_list_slots (document);
  gboolean is_scan = rv_evidence_has_ocr (comparison->evidence);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (is_scan && rv_value_was_cleared_by_agent (slot->value) && !slot->field->derived)
        check_cleared (assessment, slot);
      else
        ask_witnesses (assessment, comparison, slot);
    }

  for (guint i = 0; is_scan && i < document->removed->len; i++)
    check_deleted (assessment, document, document->removed->pdata[i]);
}
