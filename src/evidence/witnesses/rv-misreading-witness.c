/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "core/rv-text.h"
#include "evidence/rv-readings.h"
#include "evidence/rv-replacement.h"
#include "evidence/rv-witness.h"

/* Speaks for the one value on the page that the extraction can have misread, if the page does not
 * show what it gave. That tells nothing of whose a name is, and a date that another field has is
 * accounted for. */

#define MIN_LENGTH 5

/* In a figure or a date, a misreading changes a digit and not the size. */
static gboolean
could_be_misread (const RvField *field, const char *value, const char *extracted)
{
  return value != NULL && rv_text_is_respelling (value, extracted) &&
         (rv_span_kind_of (field->type) == RV_SPAN_TEXT ||
          (strlen (value) == strlen (extracted) &&
           strcspn (value, ".") == strcspn (extracted, ".")));
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const RvSpan *span = hypothesis->placement.span;
  RvEvidence *evidence = hypothesis->comparison->evidence;
  g_autofree char *extracted = NULL;
  g_autoptr (GPtrArray) shown = NULL;
  g_autoptr (GPtrArray) spans = NULL;

  if (span == NULL || slot->row != NULL || slot->document->extracted != NULL ||
      rv_field_has_block (slot->field) || slot->field->type == RV_TYPE_CURRENCY)
    return RV_TESTIMONY_NONE;

  extracted = slot->value->source == RV_SOURCE_AGENT ? rv_reading_of_original (evidence, slot)
                                                     : g_strdup (slot->value->value);
  if (extracted == NULL || strlen (extracted) < MIN_LENGTH ||
      !could_be_misread (slot->field, hypothesis->value, extracted) ||
      rv_replacement_is_date_of_other_field (slot, hypothesis->value))
    return RV_TESTIMONY_NONE;

  shown = rv_evidence_find (evidence, slot->field, extracted);
  if (shown->len > 0)
    return RV_TESTIMONY_NONE;

  spans = rv_evidence_list (evidence, slot->field, extracted);
  for (guint i = 0; i < spans->len; i++)
    {
      g_autofree char *other = rv_span_read (spans->pdata[i], slot->field, FALSE);

      if (!rv_span_shows (spans->pdata[i], slot->field, hypothesis->value) &&
          could_be_misread (slot->field, other, extracted))
        return RV_TESTIMONY_NONE;
    }
  return rv_testimony_weakly_for (span);
}

const RvWitness rv_misreading_witness = { "misreading", RV_TOPIC_PLACE, testify };
