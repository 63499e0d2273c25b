/* SPDX-License-Identifier: GPL-3.0-or-later */

/* On a scan, the characters of a value rest on OCR. This witness speaks against them unless two
 * independent readers agree on them, or a sum, check digits or a catalog do. */

#include "config.h"

#include "evidence/rv-arithmetic.h"
#include "evidence/rv-blind-answer.h"
#include "evidence/rv-catalog-match.h"
#include "evidence/rv-readings.h"
#include "evidence/rv-witness.h"

/* The confidence that OCR needs to overrule the extraction, when a second engine agrees. */
#define CERTAIN 97

static gboolean
is_prose (const RvHypothesis *hypothesis)
{
  return rv_value_is_prose (hypothesis->slot->field, hypothesis->value);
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
was_read_from_pictures (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  g_autofree char *answer = rv_blind_answer_get (hypothesis->comparison->evidence, slot);

  return answer != NULL && slot->document->blind_reading->from_pictures &&
         rv_text_are_alike (answer, hypothesis->value) &&
         rv_blind_answer_is_independent (hypothesis);
}

static gboolean
adds_up (const RvHypothesis *hypothesis)
{
  RvType type = hypothesis->slot->field->type;

  if (!rv_type_is_numeric (type))
    return type == RV_TYPE_IBAN && rv_iban_is_valid (hypothesis->value);
  return rv_arithmetic_bears_out (hypothesis->assessor, hypothesis->slot, hypothesis->value);
}

/* In a code, O for 0 is the very mistake to look for. */
static RvLikeness
get_likeness (const RvHypothesis *hypothesis)
{
  if (is_prose (hypothesis))
    return RV_LIKENESS_PROSE;
  return rv_span_kind_of (hypothesis->slot->field->type) == RV_SPAN_TEXT ? RV_LIKENESS_EXACT
                                                                         : RV_LIKENESS_SIMILAR;
}

/* A print that is still wanted does not agree, so that nothing can pass for want of it. */
static RvPrint
read_again (const RvHypothesis *hypothesis, RvLikeness likeness)
{
  const RvSpan *span = hypothesis->placement.span;
  RvReaders readers = rv_span_get_readers (span);

  if ((readers & RV_READER_LAYER) != 0 && readers != RV_READER_LAYER)
    return (RvPrint){ RV_PRINT_AGREES };
  return rv_observations_get_print (
      rv_assessor_get_observations (hypothesis->assessor),
      (RvPrintRequest){ hypothesis->slot->document->number, span, likeness });
}

/* Tesseract fails on a sign or a short code that stands alone. But few misreadings spell another
 * currency, and none does so at two places. */
static gboolean
is_clear_currency (const RvHypothesis *hypothesis)
{
  const RvSpan *span = hypothesis->placement.span;
  const RvField *field = hypothesis->slot->field;
  g_autoptr (GPtrArray) spans = NULL;
  int n_sure = 0;

  if (field->type != RV_TYPE_CURRENCY)
    return FALSE;
  if (g_utf8_strlen (span->words, -1) > 1 && rv_span_get_ocr (span) >= CERTAIN)
    return TRUE;

  spans = rv_evidence_find (hypothesis->comparison->evidence, field, hypothesis->value);
  for (guint i = 0; i < spans->len; i++)
    n_sure += rv_span_get_ocr (spans->pdata[i]) >= RV_OCR_SURE;
  return n_sure >= 2;
}

/* An extraction may have been made from the text layer that came with the scan, and then has its
 * mistakes. */
static gboolean
is_extraction_enough (const RvHypothesis *hypothesis)
{
  const RvSpan *span = hypothesis->placement.span;

  if (rv_span_get_readers (span) == RV_READER_LAYER && !is_prose (hypothesis))
    return FALSE;
  return !hypothesis->slot->field->critical || rv_span_get_ocr (span) > RV_OCR_DISPUTED;
}

static RvTestimony
object (RvMessage *message)
{
  return rv_testimony_needs_person (NULL, RV_CAUSE_MISREAD, message);
}

/* Where OCR and an extraction differ, it is as often OCR that errs. A row has several texts, and
 * OCR may have garbled just the one that was extracted. */
static RvTestimony
overrule (const RvHypothesis *hypothesis, const char *extracted)
{
  const RvSpan *span = hypothesis->placement.span;
  int confidence = rv_span_get_ocr (span);
  gboolean is_other_text = hypothesis->slot->row != NULL && is_prose (hypothesis) &&
                           !rv_text_is_respelling (extracted, hypothesis->value);

  if ((confidence > RV_OCR_DISPUTED && adds_up (hypothesis)) ||
      (confidence >= CERTAIN && !is_other_text &&
       read_again (hypothesis, get_likeness (hypothesis)).state == RV_PRINT_AGREES))
    return rv_testimony_for (span);
  return object (rv_message_new (RV_MESSAGE_SCAN_DIFFERS,
                                 RV_ARG_VALUE (hypothesis->slot->field->type, extracted),
                                 RV_ARG_TEXT (span->words)));
}

/* A name may be shown with slips of OCR, but one letter can also make it another firm's. It is a
 * slip only if the other engine reads the name, or else differs from a first one that is unsure. */
static gboolean
is_other_name (const RvHypothesis *hypothesis)
{
  const RvSpan *span = hypothesis->placement.span;
  g_autofree char *name = NULL;
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;
  RvPrint print;

  if (!rv_field_is_party_name (hypothesis->slot->field))
    return FALSE;

  name = rv_text_fold (hypothesis->value, RV_FOLD_ACCENTS);
  first = rv_text_fold (span->words, RV_FOLD_ACCENTS);
  if (g_str_equal (name, first))
    return FALSE;

  print = read_again (hypothesis, RV_LIKENESS_EXACT);
  if (print.state == RV_PRINT_WANTED || print.state == RV_PRINT_AGREES)
    return TRUE;

  second = rv_text_fold (print.state == RV_PRINT_DIFFERS ? print.text : "", RV_FOLD_ACCENTS);
  return strstr (second, name) == NULL && rv_span_get_ocr (span) >= RV_OCR_SURE;
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const RvSpan *span = hypothesis->placement.span;
  int confidence = span != NULL ? rv_span_get_ocr (span) : 0;
  g_autofree char *extracted = NULL;
  RvPrint print;

  if (confidence == 0)
    return RV_TESTIMONY_NONE;
  if (is_in_catalog (hypothesis) || was_read_from_pictures (hypothesis))
    return rv_testimony_for (span);
  if (is_other_name (hypothesis))
    return object (rv_message_new (RV_MESSAGE_SCAN_DIFFERS,
                                   RV_ARG_VALUE (slot->field->type, hypothesis->value),
                                   RV_ARG_TEXT (span->words)));

  extracted = read_extracted (hypothesis);
  if (extracted != NULL && !g_str_equal (extracted, hypothesis->value))
    return overrule (hypothesis, extracted);

  /* A slip in a row's description changes nothing that is paid. */
  if ((extracted != NULL && is_extraction_enough (hypothesis)) ||
      (slot->row != NULL && is_prose (hypothesis) && confidence >= RV_OCR_SURE) ||
      is_clear_currency (hypothesis) ||
      ((extracted != NULL || confidence > RV_OCR_DISPUTED) && adds_up (hypothesis)))
    return rv_testimony_for (span);

  print = read_again (hypothesis, get_likeness (hypothesis));
  if (print.state == RV_PRINT_AGREES)
    return rv_testimony_for (span);
  if (print.state == RV_PRINT_DIFFERS && *print.text != '\0')
    return object (rv_message_new (RV_MESSAGE_SCAN_READERS_DIFFER, RV_ARG_TEXT (span->words),
                                   RV_ARG_TEXT (print.text)));
  return object (rv_message_new (RV_MESSAGE_SCAN_UNSUPPORTED, RV_ARG_TEXT (span->words)));
}

const RvWitness rv_scan_witness = { "scan", RV_TOPIC_CHARACTERS, testify };
