/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "extract/rv-confidence.h"

#include "evidence/rv-arithmetic.h"
#include "evidence/rv-candidates.h"
#include "evidence/rv-catalog-match.h"
#include "evidence/rv-issuer-history.h"
#include "evidence/rv-witnesses.h"
#include "extract/rv-unfound.h"

#define CERTAIN 0.95 /* The only value by its label, or equal to the issuer's previous one. */
#define LIKELY 0.85  /* A rule picks it among several, or its label is a weak one. */
#define GUESSED 0.6
#define OUT_OF_PLACE 0.4 /* It is shown, but nothing ties it to its field. */
#define NOT_SHOWN 0.1

typedef struct
{
  const RvAssessor *assessor;
  const RvComparison *comparison;
  gboolean knows_issuer;
} Weighing;

static gboolean
is_alone (const Weighing *weighing, const RvSlot *slot)
{
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (weighing->comparison, slot);

  for (guint i = 0; i < anchored->len; i++)
    if (!rv_span_shows (anchored->pdata[i], slot->field, slot->value->value))
      return FALSE;
  return TRUE;
}

static gboolean
has_clear_label (const Weighing *weighing, const RvField *field)
{
  GPtrArray *anchors =
      rv_anchors_get (rv_evidence_get_anchors (weighing->comparison->evidence), field);

  return anchors->len > 0 && ((RvAnchor *) anchors->pdata[0])->field == field &&
         ((RvAnchor *) anchors->pdata[0])->rank > RV_RANK_LIKELY;
}

static gboolean
is_usual (const Weighing *weighing, const RvSlot *slot)
{
  g_autofree char *usual =
      weighing->knows_issuer ? rv_issuer_history_recall (weighing->assessor, slot) : NULL;

  return g_strcmp0 (usual, slot->value->value) == 0;
}

/* The page has both parties' names and numbers, so only the past or a catalog tells whose it is. */
static double
weigh_party (const Weighing *weighing, const RvSlot *slot)
{
  gboolean is_issuer = slot->field == rv_class_get_issuer (slot->document->klass);

  if (is_issuer
          ? weighing->knows_issuer
          : is_usual (weighing, slot) &&
                (rv_field_has_labels (slot->field) ||
                 rv_issuer_history_is_in_place (weighing->assessor, slot, slot->value->value)))
    return CERTAIN;
  return rv_catalog_match_bears_out (weighing->assessor, slot) ? LIKELY : GUESSED;
}

/* "$" is the sign of many currencies, and a code may be mentioned in passing. */
static double
weigh_currency (const Weighing *weighing, const RvSlot *slot)
{
  g_autoptr (GPtrArray) spans =
      rv_evidence_find (weighing->comparison->evidence, slot->field, slot->value->value);
  g_autoptr (GPtrArray) candidates = rv_candidates_list_proposed (weighing->assessor, slot);
  gboolean is_spelled = FALSE;

  for (guint i = 0; i < spans->len; i++)
    is_spelled |= ((RvSpan *) spans->pdata[i])->match.other == NULL;
  return (weighing->knows_issuer ? is_usual (weighing, slot) : is_spelled) &&
                 (candidates->len == 1 || !is_spelled)
             ? CERTAIN
             : GUESSED;
}

static double
weigh_cell (const Weighing *weighing, const RvSlot *slot)
{
  const RvPrintedRow *printed;

  if (slot->field->type == RV_TYPE_TEXT || is_alone (weighing, slot))
    return CERTAIN;
  printed = rv_comparison_get_printed (weighing->comparison, slot->row);
  return printed != NULL && printed->multiplies ? LIKELY : GUESSED;
}

static double
weigh_field (const Weighing *weighing, const RvSlot *slot)
{
  gboolean adds_up = slot->field->type == RV_TYPE_AMOUNT &&
                     rv_arithmetic_bears_out (weighing->assessor, slot, slot->value->value);

  if (!rv_field_has_labels (slot->field) || !is_alone (weighing, slot))
    return adds_up ? LIKELY : GUESSED;
  if (adds_up || has_clear_label (weighing, slot->field))
    return CERTAIN;
  return !weighing->knows_issuer || rv_issuer_history_has_field (weighing->assessor, slot)
             ? LIKELY
             : GUESSED;
}

static double
weigh (const Weighing *weighing, const RvSlot *slot)
{
  RvHypothesis hypothesis;

  if (slot->value->value == NULL)
    return NOT_SHOWN;

  hypothesis = rv_hypothesis_make (weighing->assessor, slot, slot->value->value);
  if (hypothesis.placement.span == NULL)
    return NOT_SHOWN;

  /* Corroboration is not enough: some figure of the page can always be found to close a gap. */
  if (rv_witnesses_ask (&hypothesis, RV_TOPIC_PLACE, NULL) != RV_STANCE_FOR)
    return OUT_OF_PLACE;

  if (slot->row != NULL)
    return weigh_cell (weighing, slot);
  if (rv_field_is_of_party (slot->field))
    return weigh_party (weighing, slot);
  if (slot->field->type == RV_TYPE_CURRENCY)
    return weigh_currency (weighing, slot);
  return weigh_field (weighing, slot);
}

static gboolean
is_issuer_known (const RvAssessor *assessor, const RvDocument *document)
{
  g_autofree char *known = rv_issuer_history_recognize (assessor, document);

  return known != NULL &&
         g_strcmp0 (known,
                    rv_document_get (document, rv_class_get_issuer (document->klass))->text) == 0;
}

static void
weigh_document (const RvAssessor *assessor, RvDocument *document)
{
  Weighing weighing = { assessor, rv_assessor_compare (assessor, document),
                        is_issuer_known (assessor, document) };
  g_autoptr (GArray) slots = rv_document_list_slots (document);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (slot->field->type != RV_TYPE_KIND && slot->value->text != NULL)
        slot->value->confidence = weigh (&weighing, slot);
    }
  rv_unfound_note (assessor, document, weighing.knows_issuer);
}

void
rv_confidence_weigh (RvAssessor *assessor)
{
  GPtrArray *documents;

  g_return_if_fail (assessor != NULL);

  rv_assessor_update (assessor);
  documents = rv_assessor_get_documents (assessor);
  for (guint i = 0; i < documents->len; i++)
    if (rv_document_is_being_extracted (documents->pdata[i]))
      weigh_document (assessor, documents->pdata[i]);
}
