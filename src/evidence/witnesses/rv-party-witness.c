/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks for a name, a tax id or an account that stands in the block of its field's party, and
 * against one that the page gives to another party. */

#include "config.h"

#include "evidence/rv-party-values.h"
#include "evidence/rv-witness.h"

static RvTestimony
object (const RvHypothesis *hypothesis, const RvSpan *span, RvMessageCode code, const char *words)
{
  return rv_testimony_against (span, RV_CAUSE_MISPLACED,
                               rv_hypothesis_describe (hypothesis, code, words));
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  RvEvidence *evidence = hypothesis->comparison->evidence;
  const RvField *field = hypothesis->slot->field;
  const RvPartyBlock *named;
  RvPartyFinding finding;

  if (!rv_party_values_cover (field))
    return RV_TESTIMONY_NONE;

  finding = rv_party_values_judge (evidence, field, hypothesis->value);
  switch (finding.belonging)
    {
    case RV_BELONGING_OWN:
      return rv_testimony_for (finding.span);
    case RV_BELONGING_LIKELY:
      return rv_hypothesis_came_with_document (hypothesis) ? rv_testimony_weakly_for (finding.span)
                                                           : RV_TESTIMONY_NONE;
    case RV_BELONGING_ANOTHERS:
      return object (hypothesis, finding.span, RV_MESSAGE_OF_ANOTHER_PARTY, NULL);
    case RV_BELONGING_CUT_OFF:
      named = rv_parties_get_named (rv_evidence_get_parties (evidence), field);
      return object (hypothesis, finding.span, RV_MESSAGE_PART_OF_NAME,
                     rv_party_block_get_name (named)->text);
    case RV_BELONGING_DEBITED:
      return object (hypothesis, finding.span, RV_MESSAGE_ACCOUNT_DEBITED, NULL);
    case RV_BELONGING_CLOSED:
      return object (hypothesis, finding.span, RV_MESSAGE_ACCOUNT_CLOSED, NULL);
    case RV_BELONGING_UNKNOWN:
    default:
      return RV_TESTIMONY_NONE;
    }
}

const RvWitness rv_party_witness = { "party", RV_TOPIC_PLACE, testify };
