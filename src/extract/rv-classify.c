/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "extract/rv-classify.h"

#include "core/rv-debug.h"
#include "core/rv-reclass.h"
#include "evidence/rv-receipt-signs.h"

/* The best class is only a guess unless it fits by this much better than the next. */
#define CLEAR_LEAD 2

/* A class that needs what the pages lack fits worse than one that has less to find. */
static int
measure_fit (const RvAssessor *assessor, const RvDocument *document, const RvClass *klass)
{
  g_autoptr (RvEvidence) own =
      klass != document->klass ? rv_assessor_read_as (assessor, document, klass) : NULL;
  RvEvidence *evidence = own != NULL ? own : rv_assessor_compare (assessor, document)->evidence;
  g_autoptr (GPtrArray) titles = rv_evidence_find_words (evidence, klass->title);
  int fit = titles->len > 0;

  for (guint i = 0; i < klass->fields->len; i++)
    {
      const RvField *field = klass->fields->pdata[i];

      if (rv_anchors_get (rv_evidence_get_anchors (evidence), field)->len > 0)
        fit += 1 + field->required;
      else if (field->required && rv_field_has_labels (field))
        fit -= 2 * CLEAR_LEAD;
    }

  rv_debug (RV_LOG_EXTRACT, "%s: the class %s fits by %d", document->file_name, klass->name, fit);
  return fit;
}

/* A receipt has the labels of an invoice, so it is told from one by its own signs. */
static gboolean
is_receipt (const RvAssessor *assessor, const RvDocument *document, const RvClass *best)
{
  g_autoptr (RvEvidence) own = NULL;

  if (g_strcmp0 (best->vocabulary, "invoice") != 0)
    return FALSE;

  own = best != document->klass ? rv_assessor_read_as (assessor, document, best) : NULL;
  return rv_receipt_signs_are_for (
      own != NULL ? own : rv_assessor_compare (assessor, document)->evidence);
}

static void
classify (const RvAssessor *assessor, RvDocument *document)
{
  GPtrArray *classes = rv_assessor_get_config (assessor)->classes;
  const RvClass *only = rv_config_get_only_class (rv_assessor_get_config (assessor));
  const RvClass *receipt = rv_config_find_receipt_class (rv_assessor_get_config (assessor));
  const RvClass *best = only != NULL ? only : classes->pdata[0];
  int best_fit = G_MININT / 2;
  int next_fit = G_MININT / 2;

  for (guint i = 0; i < classes->len && only == NULL; i++)
    {
      int fit = ((RvClass *) classes->pdata[i])->is_receipt
                    ? G_MININT / 2
                    : measure_fit (assessor, document, classes->pdata[i]);

      if (fit > best_fit)
        best = classes->pdata[i];
      next_fit = MAX (next_fit, MIN (fit, best_fit));
      best_fit = MAX (best_fit, fit);
    }

  if (receipt != NULL && is_receipt (assessor, document, best))
    best = receipt;
  if (best != document->klass)
    rv_reclass (document, best);
  if (only == NULL && best != receipt && best_fit - next_fit < CLEAR_LEAD)
    rv_text_replace (&document->extracted->guessed_class, best->name);
}

void
rv_classify_documents (RvAssessor *assessor)
{
  GPtrArray *documents;

  g_return_if_fail (rv_assessor_is_updated (assessor));

  if (rv_assessor_get_config (assessor)->classes->len == 1)
    return;

  documents = rv_assessor_get_documents (assessor);
  for (guint i = 0; i < documents->len; i++)
    if (rv_document_is_being_extracted (documents->pdata[i]))
      classify (assessor, documents->pdata[i]);
  rv_assessor_update (assessor);
}
