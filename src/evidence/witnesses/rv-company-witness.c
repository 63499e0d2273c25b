/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks for a recipient that is our company, and against an issuer's name, tax number or account
 * that is ours. On a purchase order too, the issuer's role is the vendor's and we are the
 * recipient. */

#include "config.h"

#include "evidence/rv-witness.h"

/* Whether the pages show one of our names apart from the value, where that name's likeness to the
 * value is @likeness. */
static gboolean
shows_own_name (const RvHypothesis *hypothesis, const RvCompany *company, RvNameLikeness likeness)
{
  for (char **name = company->names; *name != NULL; name++)
    {
      g_autoptr (GPtrArray) spans = NULL;

      if (rv_company_compare_names (hypothesis->value, *name) != likeness)
        continue;

      spans = rv_evidence_find (hypothesis->comparison->evidence, hypothesis->slot->field, *name);
      for (guint i = 0; i < spans->len; i++)
        if (!rv_place_overlaps (rv_span_place (spans->pdata[i]),
                                rv_placement_get_place (&hypothesis->placement)))
          return TRUE;
    }
  return FALSE;
}

/* A similar name beside our exact one may be a sister company's, such as "Acme B.V." that bills
 * "Acme GmbH". */
static gboolean
is_our_name (const RvHypothesis *hypothesis, const RvCompany *company)
{
  RvNameLikeness likeness = rv_company_match_name (company, hypothesis->value);

  return likeness == RV_NAME_SAME ||
         (likeness == RV_NAME_SIMILAR && !shows_own_name (hypothesis, company, RV_NAME_SIMILAR));
}

static gboolean
is_issuers_and_ours (const RvHypothesis *hypothesis, const RvCompany *company)
{
  const RvSlot *slot = hypothesis->slot;

  if (slot->field->role == RV_FIELD_ROLE_ISSUER_TAX_ID)
    return rv_company_has_tax_id (company, hypothesis->value);
  if (slot->field->role == RV_FIELD_ROLE_ISSUER_ACCOUNT)
    return rv_company_has_account (company, hypothesis->value);

  /* A class without a recipient may be for documents that we issue ourselves. */
  return slot->field->role == RV_FIELD_ROLE_ISSUER &&
         rv_class_find_field_with_role (slot->document->klass, RV_FIELD_ROLE_RECIPIENT) != NULL &&
         is_our_name (hypothesis, company);
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvCompany *company = &rv_assessor_get_config (hypothesis->assessor)->company;
  const RvSpan *span = hypothesis->placement.span;

  /* We may be either party of a self-billed invoice, so only a person can tell which. */
  gboolean is_self_billed =
      rv_document_get_kind (hypothesis->slot->document) == RV_KIND_SELF_BILLED;

  if (span == NULL)
    return RV_TESTIMONY_NONE;

  if (is_issuers_and_ours (hypothesis, company))
    {
      RvMessage *message = rv_hypothesis_describe (hypothesis, RV_MESSAGE_OF_OUR_COMPANY, NULL);

      return is_self_billed ? rv_testimony_needs_person (span, RV_CAUSE_MISPLACED, message)
                            : rv_testimony_against (span, RV_CAUSE_MISPLACED, message);
    }

  /* Of two of our companies on one document, one may only take delivery. */
  return hypothesis->slot->field->role == RV_FIELD_ROLE_RECIPIENT && !is_self_billed &&
                 is_our_name (hypothesis, company) &&
                 !shows_own_name (hypothesis, company, RV_NAME_OTHER)
             ? rv_testimony_for (span)
             : RV_TESTIMONY_NONE;
}

const RvWitness rv_company_witness = { "our_company", RV_TOPIC_PLACE, testify };
