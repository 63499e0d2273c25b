/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-checks.h"

#include <glib/gi18n.h>

#include "core/rv-text.h"

/* "Credit note no. 7" names this document only if 7 is its number. */
static gboolean
labels_own_number (RvDocument *document, const RvTitle *title)
{
  const RvPhrase *phrase = title->span->phrase;
  RvPlace line = rv_phrase_place (phrase, phrase->line->box);
  RvSlot number;

  return rv_document_get_slot (document, document->klass->summary[RV_SUMMARY_REFERENCE], &number) &&
         (rv_place_overlaps (line, number.value->proof.place) ||
          (number.value->proof.label != NULL &&
           rv_text_are_alike (number.value->proof.label, title->span->words)));
}

static char *
doubt_title (RvDocument *document, const RvTitle *title)
{
  if (title->rival != NULL)
    return g_strdup_printf (_ ("The page says both “%s” and “%s”. Check which kind it is."),
                            title->span->words, title->rival->words);

  if (title->kind == RV_KIND_CORRECTION)
    return g_strdup_printf (
        /* Translators: a title as printed, and the kind “Credit note” */
        _ ("“%s” may credit its total or charge it. If it credits, change the kind to “%s”."),
        title->span->words, rv_kind_get_title (RV_KIND_CREDIT_NOTE));

  if (title->kind == RV_KIND_CREDIT_NOTE
          ? title->form == RV_TITLE_HINT ||
                (title->form == RV_TITLE_LABEL && !labels_own_number (document, title))
          : title->kind == RV_KIND_SELF_BILLED && title->form == RV_TITLE_HINT)
    return g_strdup_printf (_ ("The page says “%s”. Check which kind it is."), title->span->words);
  return NULL;
}

/* A self-billed invoice may well be titled "Gutschrift". */
static char *
doubt_einvoice (RvKind stated, const RvTitle *title)
{
  RvKind opposite = stated == RV_KIND_CREDIT_NOTE ? RV_KIND_INVOICE : RV_KIND_CREDIT_NOTE;

  if (stated == RV_KIND_SELF_BILLED || title->kind != opposite || title->form != RV_TITLE_HEADING ||
      title->rival != NULL)
    return NULL;

  /* Translators: a title as printed, and a kind such as “Credit note” */
  return g_strdup_printf (_ ("The page says “%s”, but its e-invoice has the kind “%s”."),
                          title->span->words, rv_kind_get_title (stated));
}

/* A credit note that is taken for an invoice gets paid, and the reverse goes unpaid. So wherever
 * the sign of the export hangs on a doubtful kind, a person decides. */
static char *
describe_doubt (RvDocument *document, const RvTitle *title)
{
  RvKind kind = rv_document_get_kind (document);
  RvKind stated = document->einvoice.kind;
  RvDecimal total;

  if (title->kind == RV_KIND_UNKNOWN && stated == RV_KIND_UNKNOWN && kind != RV_KIND_INVOICE)
    return g_strdup_printf (
        /* Translators: a kind, such as “Credit note” */
        _ ("The extraction has the kind “%s”, but no title on the page says so."),
        rv_kind_get_title (kind));

  /* A negative total is exported as it is, whatever the kind. */
  if (rv_document_get_total (document, &total) && total.units <= 0)
    return NULL;
  return stated != RV_KIND_UNKNOWN ? doubt_einvoice (stated, title) : doubt_title (document, title);
}

static char *
describe_unbooked (RvKind kind, const RvTitle *title)
{
  if (kind == title->kind)
    return g_strdup_printf (_ ("The page says “%s”, so this is not an invoice to pay."),
                            title->span->words);
  /* Translators: a kind, such as “Quote” */
  return g_strdup_printf (_ ("Its kind is “%s”, so this is not an invoice to pay."),
                          rv_kind_get_title (kind));
}

void
rv_check_kind (const RvComparison *comparison, GPtrArray *issues)
{
  RvDocument *document = comparison->document;
  const RvField *field = rv_class_find_field_of_type (document->klass, RV_TYPE_KIND);
  RvKind kind = rv_document_get_kind (document);
  g_autofree char *message = NULL;
  const RvTitle *title;
  RvSighting sighting;
  RvIssue *issue;
  RvSlot slot;

  if (field == NULL || !rv_document_get_slot (document, field->name, &slot))
    return;

  title = rv_evidence_get_title (comparison->evidence);
  sighting = rv_comparison_sight (comparison, &slot, slot.value->value);
  rv_sighting_to_proof (&sighting, &slot.value->proof);
  if (slot.value->source == RV_SOURCE_PERSON)
    return;

  message =
      rv_kind_is_booked (kind) ? describe_doubt (document, title) : describe_unbooked (kind, title);
  if (message == NULL)
    return;

  issue =
      rv_issue_new (RV_ISSUE_ERROR, RV_CAUSE_KIND, document->number, field->name, "%s", message);
  issue->person_only = TRUE;
  rv_issue_add_slot (issue, &slot);
  if (title->span != NULL)
    rv_issue_set_place (issue, rv_span_place (title->span));
  g_ptr_array_add (issues, issue);
}
