/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-checks.h"

#include <glib/gi18n.h>

/* A credit note that is taken for an invoice gets paid, and the reverse goes unpaid. So wherever
 * the sign of the export hangs on a doubtful kind, a person decides. */
static char *
describe_doubt (const RvDocument *document, const RvTitle *title)
{
  RvKind kind = rv_document_get_kind (document);
  RvKind stated = document->einvoice.kind;
  RvDecimal total;

  if (title->kind == RV_KIND_UNKNOWN && stated == RV_KIND_UNKNOWN && kind != RV_KIND_INVOICE)
    /* Translators: a kind, such as “Credit note” */
    return g_strdup_printf (
        _ ("The extraction has the kind “%s”, but no title on the page says so."),
        rv_kind_get_title (kind));

  if (rv_document_get_total (document, &total) && total.units <= 0)
    return NULL;

  if (stated == RV_KIND_UNKNOWN && title->rival != NULL)
    return g_strdup_printf (_ ("The page says both “%s” and “%s”. Check which kind it is."),
                            title->span->words, title->rival->words);

  if (stated == RV_KIND_UNKNOWN && title->is_unsure)
    return g_strdup_printf (_ ("The page says “%s”. Check which kind it is."),
                            title->span->phrase->text);

  if (stated == RV_KIND_UNKNOWN && kind == RV_KIND_CORRECTION)
    return g_strdup_printf (
        _ ("“%s” may credit its total or charge it. If it credits, change the kind to “%s”."),
        title->span->words, rv_kind_get_title (RV_KIND_CREDIT_NOTE));

  /* "Gutschrift" is also what German law calls a self-billed invoice. */
  if (stated != RV_KIND_UNKNOWN && stated != RV_KIND_SELF_BILLED && title->rival == NULL &&
      (stated == RV_KIND_CREDIT_NOTE ? title->kind == RV_KIND_INVOICE && title->is_heading
                                     : title->kind == RV_KIND_CREDIT_NOTE))
    /* Translators: a title as printed, and a kind such as “Credit note” */
    return g_strdup_printf (_ ("The page says “%s”, but its e-invoice has the kind “%s”."),
                            title->span->words, rv_kind_get_title (stated));
  return NULL;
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
