/* SPDX-License-Identifier: GPL-3.0-or-later */

/* On a scan, the characters of a value rest on OCR. This witness speaks against them unless OCR is
 * sure, or another reader, a sum, check digits or a catalog agree. */

#include "config.h"

#include "evidence/rv-arithmetic.h"
#include "evidence/rv-catalog-match.h"
#include "evidence/rv-readings.h"
#include "evidence/rv-witness.h"

/* OCR is as confident of PO1 as of P01, and of D98 as of 098. */
static gboolean
is_code (const RvSlot *slot)
{
  return slot->row == NULL && rv_span_kind_of (slot->field->type) == RV_SPAN_TEXT &&
         !rv_field_is_party_name (slot->field);
}

/* What the extraction that came with the document has. The Extract step has only our own OCR. */
static char *
read_extracted (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const char *text =
      slot->value->source == RV_SOURCE_AGENT ? slot->value->original : slot->value->text;
  g_autofree char *second = NULL;
  char *reading;

  if (slot->document->extracted != NULL || text == NULL)
    return NULL;

  reading = rv_reading_of_text (hypothesis->comparison->evidence, slot->field, text, &second);
  return reading != NULL ? reading : g_strdup (text);
}

static gboolean
is_in_catalog (const RvHypothesis *hypothesis)
{
  return rv_hypothesis_is_present (hypothesis) &&
         (hypothesis->slot->value->looked_up ||
          rv_catalog_match_bears_out (hypothesis->assessor, hypothesis->slot));
}

static gboolean
adds_up (const RvHypothesis *hypothesis)
{
  RvType type = hypothesis->slot->field->type;

  if (!rv_type_is_numeric (type))
    return type == RV_TYPE_IBAN && rv_iban_is_valid (hypothesis->value);
  return rv_arithmetic_bears_out (hypothesis->assessor, hypothesis->slot, hypothesis->value);
}

/* OCR alone cannot overrule another reader, however sure it is: where the two differ, it is as
 * often OCR that errs. */
static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const RvSpan *span = hypothesis->placement.span;
  int confidence = span != NULL ? rv_span_get_ocr (span) : 0;
  g_autofree char *extracted = NULL;
  gboolean agrees;

  if (confidence == 0)
    return RV_TESTIMONY_NONE;

  extracted = read_extracted (hypothesis);
  agrees = g_strcmp0 (extracted, hypothesis->value) == 0;
  if (is_in_catalog (hypothesis) ||
      (agrees && (!slot->field->critical || confidence > RV_OCR_DISPUTED)) ||
      (extracted == NULL && confidence >= RV_OCR_SURE && !is_code (slot)) ||
      ((agrees || confidence > RV_OCR_DISPUTED) && adds_up (hypothesis)))
    return rv_testimony_for (span);

  return rv_testimony_needs_person (
      NULL, RV_CAUSE_MISREAD,
      extracted != NULL && !agrees
          ? rv_message_new (RV_MESSAGE_SCAN_DIFFERS, RV_ARG_VALUE (slot->field->type, extracted),
                            RV_ARG_TEXT (span->words))
          : rv_message_new (RV_MESSAGE_SCAN_UNSUPPORTED, RV_ARG_TEXT (span->words)));
}

const RvWitness rv_scan_witness = { "scan", RV_TOPIC_CHARACTERS, testify };
