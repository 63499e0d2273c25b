/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "core/rv-text.h"
#include "evidence/rv-slip-marks.h"

/* "Credit note no. 7" names this document only if 7 is its number. */
static gboolean
labels_own_number (const RvAssessment *assessment, const RvDocument *document, const RvTitle *title)
{
  const RvField *field = rv_class_get_number (document->klass);
  const RvPhrase *phrase = title->span->phrase;
  const RvPlacement *number;

  if (field == NULL)
    return FALSE;

  number = &rv_assessment_get (assessment, rv_document_get (document, field))->placement;
  return rv_place_overlaps (rv_phrase_place (phrase, phrase->line->box),
                            rv_placement_get_place (number)) ||
         (number->label != NULL && rv_text_are_alike (number->label, title->span->words));
}

static gboolean
is_unclear (const RvAssessment *assessment, const RvDocument *document, const RvTitle *title)
{
  if (title->kind != RV_KIND_CREDIT_NOTE)
    return title->kind == RV_KIND_SELF_BILLED && title->form == RV_TITLE_HINT;
  return title->form == RV_TITLE_HINT ||
         (title->form == RV_TITLE_LABEL && !labels_own_number (assessment, document, title));
}

static RvMessage *
doubt_title (const RvAssessment *assessment, const RvDocument *document, const RvTitle *title)
{
  if (title->rival != NULL)
    return rv_message_new (RV_MESSAGE_TWO_TITLES, RV_ARG_TEXT (title->span->words),
                           RV_ARG_TEXT (title->rival->words));
  if (title->kind == RV_KIND_CORRECTION)
    return rv_message_new (RV_MESSAGE_CORRECTION_SIGN, RV_ARG_TEXT (title->span->words),
                           RV_ARG_KIND (RV_KIND_CREDIT_NOTE));
  if (is_unclear (assessment, document, title))
    return rv_message_new (RV_MESSAGE_UNCLEAR_TITLE, RV_ARG_TEXT (title->span->words));
  return NULL;
}

/* A self-billed invoice may well be titled "Gutschrift". */
static RvMessage *
doubt_einvoice (RvKind stated, const RvTitle *title)
{
  RvKind opposite = stated == RV_KIND_CREDIT_NOTE ? RV_KIND_INVOICE : RV_KIND_CREDIT_NOTE;

  if (stated == RV_KIND_SELF_BILLED || title->kind != opposite || title->form != RV_TITLE_HEADING ||
      title->rival != NULL)
    return NULL;
  return rv_message_new (RV_MESSAGE_TITLE_AGAINST_EINVOICE, RV_ARG_TEXT (title->span->words),
                         RV_ARG_KIND (stated));
}

/* A credit note that is taken for an invoice gets paid, and the reverse goes unpaid. So wherever
 * the sign of the export hangs on a doubtful kind, a person decides. */
static RvMessage *
doubt_kind (const RvAssessment *assessment, const RvDocument *document, const RvTitle *title)
{
  RvKind kind = rv_document_get_kind (document);
  RvKind stated = document->einvoice.kind;
  RvDecimal total;

  if (!rv_kind_is_booked (kind))
    return kind == title->kind
               ? rv_message_new (RV_MESSAGE_TITLE_NOT_TO_PAY, RV_ARG_TEXT (title->span->words))
               : rv_message_new (RV_MESSAGE_KIND_NOT_TO_PAY, RV_ARG_KIND (kind));
  if (title->kind == RV_KIND_UNKNOWN && stated == RV_KIND_UNKNOWN && kind != RV_KIND_INVOICE)
    return rv_message_new (RV_MESSAGE_KIND_WITHOUT_TITLE, RV_ARG_KIND (kind));

  /* A negative total is exported as it is, whatever the kind. */
  if (rv_document_get_total (document, &total) && total.units <= 0)
    return NULL;
  return stated != RV_KIND_UNKNOWN ? doubt_einvoice (stated, title)
                                   : doubt_title (assessment, document, title);
}

/* A till prints a refund as it does a purchase, often without a minus. Nullable. */
static const RvPhrase *
find_refund (const RvComparison *comparison)
{
  RvDecimal total;

  return rv_document_get_kind (comparison->document) != RV_KIND_CREDIT_NOTE &&
                 rv_document_get_total (comparison->document, &total) && total.units > 0
             ? rv_slip_marks_find_refund (comparison->evidence, total)
             : NULL;
}

void
rv_check_kind (RvAssessment *assessment, const RvComparison *comparison)
{
  RvDocument *document = comparison->document;
  const RvField *field = rv_class_find_field_of_type (document->klass, RV_TYPE_KIND);
  const RvTitle *title;
  const RvPhrase *refund;
  RvMessage *doubt;
  RvIssue *issue;
  RvSlot slot;

  if (field == NULL)
    return;

  slot = rv_document_slot_of (document, field);
  rv_assessment_edit (assessment, slot.value)->placement =
      rv_placement_find (comparison, &slot, slot.value->value);

  if (slot.value->source == RV_SOURCE_PERSON)
    return;

  title = rv_evidence_get_title (comparison->evidence);
  doubt = doubt_kind (assessment, document, title);
  refund = doubt == NULL ? find_refund (comparison) : NULL;
  if (refund != NULL)
    doubt = rv_message_new (RV_MESSAGE_REFUND, RV_ARG_TEXT (refund->text),
                            RV_ARG_KIND (RV_KIND_CREDIT_NOTE));
  if (doubt == NULL)
    return;

  issue = rv_assessment_raise_on_slot (assessment, &slot, RV_ISSUE_ERROR, RV_CAUSE_KIND, doubt);
  issue->person_only = TRUE;
  if (refund != NULL)
    rv_issue_set_place (issue, rv_phrase_place (refund, refund->box));
  else if (title->span != NULL)
    rv_issue_set_place (issue, rv_span_place (title->span));
}
