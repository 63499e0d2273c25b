/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-replacement.h"

#include "core/rv-text.h"
#include "evidence/rv-arithmetic.h"
#include "evidence/rv-placement.h"

gboolean
rv_replacement_has_unassigned_respelling (const RvComparison *comparison, const RvSlot *slot,
                                          const char *old)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (comparison->evidence, slot->field, old);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      g_autofree char *value = rv_span_read (span, slot->field, FALSE);

      if (value != NULL &&
          (slot->field->type != RV_TYPE_AMOUNT || rv_span_looks_like_money (span)) &&
          rv_text_is_respelling (old, value) &&
          !rv_comparison_is_assigned (comparison, span, slot->field))
        return TRUE;
    }
  return FALSE;
}

/* Whether @old is the other way to read the very words that show @new, as 2000 and 2.00 both are of
 * "2.000". Only the page's habits have told them apart, and so may be wrong. */
static gboolean
is_other_reading (const RvComparison *comparison, const RvSlot *slot, const char *old,
                  const char *new)
{
  const RvSpan *span = rv_placement_find (comparison, slot, new).span;
  g_autofree char *second = NULL;
  g_autofree char *first =
      span != NULL ? rv_normalize (slot->field->type, span->words, (RvConventions){ 0 }, &second)
                   : NULL;
  const char *size = old + (*old == '-');

  return second != NULL && !g_str_equal (size, new + (*new == '-')) &&
         (g_str_equal (size, first + (*first == '-')) ||
          g_str_equal (size, second + (*second == '-')));
}

static gboolean
is_shown_unassigned (const RvComparison *comparison, const RvSlot *slot, GPtrArray *shown)
{
  for (guint i = 0; i < shown->len; i++)
    if (!rv_comparison_is_assigned (comparison, shown->pdata[i], slot->field))
      return TRUE;
  return FALSE;
}

RvMessage *
rv_replacement_doubt (const RvAssessor *assessor, const RvSlot *slot, const char *old,
                      const char *new)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);
  g_autoptr (GPtrArray) shown = NULL;

  if (old == NULL || !rv_type_is_numeric (slot->field->type) || g_str_equal (old, new))
    return NULL;
  if (is_other_reading (comparison, slot, old, new))
    return rv_message_new (RV_MESSAGE_DOUBT_TWO_READINGS);
  if (slot->row != NULL)
    return NULL;

  /* The amount due may include an earlier balance, and the total a commission. */
  shown = rv_evidence_find (comparison->evidence, slot->field, old);
  if (rv_comparison_has_stand_in (comparison, slot) &&
      (shown->len > 0 || !rv_text_is_respelling (old, new) ||
       rv_replacement_has_unassigned_respelling (comparison, slot, old)) &&
      !rv_arithmetic_bears_out (assessor, slot, new))
    return rv_message_new (RV_MESSAGE_DOUBT_OTHER_LABEL);

  return is_shown_unassigned (comparison, slot, shown) &&
                 rv_arithmetic_prefers (assessor, slot, old, new)
             ? rv_message_new (RV_MESSAGE_DOUBT_OLD_VALUE_ADDS_UP)
             : NULL;
}
