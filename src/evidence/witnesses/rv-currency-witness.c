/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-issuer-history.h"
#include "evidence/rv-witness.h"

/* Speaks for the currency that the document's amounts are in, against any other, and against an
 * amount that the page has only in another currency. */

static RvTestimony
testify_of_currency (const RvHypothesis *hypothesis, const RvCurrency *currency)
{
  gboolean is_inferred = currency->span != NULL &&
                         (currency->is_only_mentioned || currency->span->match.other != NULL);
  g_autofree char *usual =
      is_inferred ? rv_issuer_history_recall (hypothesis->assessor, hypothesis->slot) : NULL;

  /* Neither a bare "$" nor a remark such as "We also take CHF" outweighs the issuer's last
   * document. */
  if (currency->span == NULL || (usual != NULL && !g_str_equal (usual, currency->code)))
    return RV_TESTIMONY_NONE;
  if (g_str_equal (currency->code, hypothesis->value))
    return currency->is_only_mentioned ? rv_testimony_weakly_for (currency->span)
                                       : rv_testimony_for (currency->span);
  return rv_testimony_against (
      currency->span, hypothesis->placement.span != NULL ? RV_CAUSE_MISPLACED : RV_CAUSE_NOT_SHOWN,
      rv_hypothesis_describe (hypothesis, RV_MESSAGE_OTHER_CURRENCY, currency->code));
}

/* If the pages do not settle the currency, the one in the document's field counts. */
static RvTestimony
testify_of_amount (const RvHypothesis *hypothesis, const RvCurrency *currency)
{
  const RvDocument *document = hypothesis->slot->document;
  const RvField *field = rv_class_find_field_of_type (document->klass, RV_TYPE_CURRENCY);
  RvEvidence *evidence = hypothesis->comparison->evidence;
  const char *code = currency->span != NULL ? currency->code
                     : field != NULL        ? rv_document_get (document, field)->value
                                            : NULL;
  g_autoptr (GPtrArray) shown =
      rv_evidence_find (evidence, hypothesis->slot->field, hypothesis->value);
  const RvSpan *other = NULL;

  for (guint i = 0; code != NULL && i < shown->len; i++)
    {
      other = rv_currency_find_at (rv_evidence_get_spans (evidence), shown->pdata[i]);
      if (other == NULL || rv_currency_can_be (other, code))
        return RV_TESTIMONY_NONE;
    }
  return other != NULL
             ? rv_testimony_against (
                   other, RV_CAUSE_MISPLACED,
                   rv_hypothesis_describe (hypothesis, RV_MESSAGE_IN_OTHER_CURRENCY, other->words))
             : RV_TESTIMONY_NONE;
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  RvEvidence *evidence = hypothesis->comparison->evidence;

  if (slot->row != NULL)
    return RV_TESTIMONY_NONE;
  if (slot->field == rv_class_find_field_of_type (slot->document->klass, RV_TYPE_CURRENCY))
    return testify_of_currency (hypothesis, rv_evidence_get_currency (evidence));
  if (rv_field_role_is_of_sums (slot->field->role))
    return testify_of_amount (hypothesis, rv_evidence_get_currency (evidence));
  return RV_TESTIMONY_NONE;
}

const RvWitness rv_currency_witness = { "currency", RV_TOPIC_PLACE, testify };
