/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A PDF's text can differ from what it prints. For the values that matter most, this witness
 * compares the text with what OCR makes of the pixels. */

#include "config.h"

#include "evidence/rv-witness.h"

/* Besides the critical fields, all that Extract or an agent took from the page: they have read only
 * the file's text, which a scanner may have got wrong anywhere. */
static gboolean
is_read_again (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;

  if (slot->field->critical)
    return TRUE;
  if (slot->row != NULL || rv_field_is_party_name (slot->field) ||
      slot->field->type == RV_TYPE_CURRENCY)
    return FALSE;
  if (slot->document->extracted != NULL)
    return !rv_document_is_being_extracted (slot->document);
  return slot->value->text != NULL && !rv_hypothesis_came_with_document (hypothesis);
}

static RvMessage *
describe (const RvSpan *span, RvPrint print)
{
  if (print.state == RV_PRINT_FAILED)
    return rv_message_new (RV_MESSAGE_PRINT_NOT_READ, RV_ARG_TEXT (span->words),
                           RV_ARG_TEXT (print.text));
  if (print.state == RV_PRINT_DIFFERS && *print.text != '\0')
    return rv_message_new (RV_MESSAGE_PRINT_DIFFERS, RV_ARG_TEXT (span->words),
                           RV_ARG_TEXT (print.text));
  return rv_message_new (RV_MESSAGE_PRINT_ILLEGIBLE, RV_ARG_TEXT (span->words));
}

/* If the text does not have the value, it reads what stands in its place, since the page may print
 * the value there after all. A print that is still wanted counts against, so that nothing can pass
 * for want of it. */
static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvPlacement *placement = &hypothesis->placement;
  const RvSpan *span = placement->span != NULL ? placement->span : placement->rival;
  RvPrint print;

  if (span == NULL || !is_read_again (hypothesis) || span->overprinted ||
      rv_span_get_ocr (span) > 0)
    return RV_TESTIMONY_NONE;

  print = rv_observations_get_print (rv_assessor_get_observations (hypothesis->assessor),
                                     (RvPrintRequest){ hypothesis->slot->document->number, span });
  if (print.state == RV_PRINT_AGREES)
    return span == placement->span ? rv_testimony_for (span) : RV_TESTIMONY_NONE;
  return rv_testimony_needs_person (span == placement->span ? NULL : span, RV_CAUSE_MISREAD,
                                    describe (span, print));
}

const RvWitness rv_print_witness = { "print", RV_TOPIC_CHARACTERS, testify };
