/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-class-fit.h"

#include "core/rv-debug.h"
#include "core/rv-text.h"
#include "evidence/rv-receipt-signs.h"

/* The best class is only a guess unless it fits by this much better than the next. */
#define CLEAR_LEAD 2

/* As much as its title and a required field give. */
#define CLEAR_FIT 3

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

const RvClass *
rv_class_fit_find_best (const RvAssessor *assessor, const RvDocument *document, gboolean *is_guess)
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
  *is_guess = only == NULL && best != receipt && best_fit - next_fit < CLEAR_LEAD;
  return best;
}

static gboolean
is_titled_as (RvEvidence *evidence, const RvClass *klass)
{
  g_autoptr (GPtrArray) titles = rv_evidence_find_words (evidence, klass->title);
  const RvTitle *title = rv_evidence_get_title (evidence);

  for (guint i = 0; i < titles->len; i++)
    if (rv_text_are_alike (((RvSpan *) titles->pdata[i])->phrase->text, klass->title))
      return TRUE;
  return rv_class_find_field_of_type (klass, RV_TYPE_KIND) != NULL &&
         rv_kind_is_booked (title->kind) && title->form == RV_TITLE_HEADING;
}

/* Whether the pages label a critical field of @former, such as a total, that @klass has no place
 * for. */
static gboolean
loses_critical_value (RvEvidence *as_former, const RvClass *former, const RvClass *klass)
{
  for (guint i = 0; i < former->fields->len; i++)
    {
      const RvField *field = former->fields->pdata[i];

      if (field->critical && rv_anchors_get (rv_evidence_get_anchors (as_former), field)->len > 0 &&
          rv_class_find_field (klass, field->name) == NULL &&
          (field->role == RV_FIELD_ROLE_NONE ||
           rv_class_find_field_with_role (klass, field->role) == NULL))
        return TRUE;
    }
  return FALSE;
}

/* To fit best is not enough: on pages whose labels are unknown, the class that needs the least
 * does. */
gboolean
rv_class_fit_bears_out (const RvAssessor *assessor, const RvDocument *document,
                        const RvClass *former)
{
  const RvClass *klass = document->klass;
  g_autoptr (RvEvidence) as_former = NULL;
  gboolean is_guess;

  g_return_val_if_fail (klass != NULL && former != NULL, FALSE);

  if (rv_class_fit_find_best (assessor, document, &is_guess) != klass || is_guess)
    return FALSE;
  if (klass->is_receipt)
    return TRUE;
  if (klass == former->twin)
    return rv_receipt_signs_are_against (rv_assessor_compare (assessor, document)->evidence);

  as_former = rv_assessor_read_as (assessor, document, former);
  return measure_fit (assessor, document, klass) >= CLEAR_FIT &&
         !is_titled_as (as_former, former) && !loses_critical_value (as_former, former, klass);
}
