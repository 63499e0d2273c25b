/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-assess.h"

#include "core/rv-debug.h"
#include "evidence/rv-checks.h"

/* In the order in which their issues are listed. */
static void (*const checks[]) (RvAssessment *assessment, const RvComparison *comparison) = {
  rv_check_second_document, rv_check_values,    rv_check_kind,   rv_check_receipt,
  rv_check_characters,      rv_check_rows,      rv_check_proofs, rv_check_payee,
  rv_check_amendments,      rv_check_extracted,
};

static void
log_testimonies (const RvAssessment *assessment, RvDocument *document)
{
  for (guint i = 0; i < document->fields->len; i++)
    {
      RvSlot slot = rv_document_slot_at (document, i);
      GArray *testimonies = rv_assessment_get (assessment, slot.value)->testimonies;

      for (guint j = 0; testimonies != NULL && j < testimonies->len; j++)
        {
          const RvTestimony *testimony = &g_array_index (testimonies, RvTestimony, j);

          rv_debug (RV_LOG_EVIDENCE, "%s: the %s witness is %s %s = %s", document->file_name,
                    testimony->kind, testimony->stance == RV_STANCE_FOR ? "for" : "against",
                    slot.field->name, slot.value->value);
        }
    }
}

RvAssessment *
rv_assess (const RvAssessor *assessor)
{
  RvAssessment *assessment;
  GPtrArray *documents;

  g_return_val_if_fail (assessor != NULL && rv_assessor_is_updated (assessor), NULL);

  documents = rv_assessor_get_documents (assessor);
  assessment = rv_assessment_new (assessor);
  assessment->results = rv_assessor_test_rules (assessor);

  for (guint i = 0; i < documents->len; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (checks); j++)
      checks[j](assessment, rv_assessor_compare (assessor, documents->pdata[i]));
  rv_check_rules (assessment);

  if (rv_observations_peek_wanted (rv_assessor_get_observations (assessor)) != NULL)
    rv_debug (RV_LOG_EVIDENCE, "The assessment is provisional, since a print has not been read");
  else if (rv_debug_is_on (RV_LOG_EVIDENCE))
    for (guint i = 0; i < documents->len; i++)
      log_testimonies (assessment, documents->pdata[i]);
  return assessment;
}
