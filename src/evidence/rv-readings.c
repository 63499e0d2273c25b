/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-readings.h"

gboolean
rv_reading_is_certain (RvEvidence *evidence, const RvField *field, const char *value)
{
  g_autoptr (GPtrArray) spans = rv_evidence_find (evidence, field, value);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (span->match.other == NULL ||
          (field->type == RV_TYPE_CURRENCY && g_str_equal (span->match.value, value)))
        return TRUE;
    }
  return FALSE;
}

static char *
read_choice (const RvField *field, const char *text)
{
  g_autofree char *key = rv_text_fold (text, RV_FOLD_SPACE);

  for (char **choice = field->choices; *choice != NULL; choice++)
    {
      g_autofree char *folded = rv_text_fold (*choice, RV_FOLD_SPACE);

      if (g_str_equal (key, folded))
        return g_strdup (*choice);
    }
  return NULL;
}

char *
rv_reading_of_text (RvEvidence *evidence, const RvField *field, const char *text, char **other)
{
  g_autofree char *second = NULL;
  g_autofree char *first = NULL;

  *other = NULL;
  if (text == NULL)
    return NULL;
  if (field->type == RV_TYPE_CHOICE)
    return read_choice (field, text);

  first = rv_normalize (field->type, text, (RvConventions){ 0 }, &second);
  if (second != NULL)
    {
      gboolean first_shown = rv_reading_is_certain (evidence, field, first);

      if (first_shown != rv_reading_is_certain (evidence, field, second))
        return first_shown ? g_steal_pointer (&first) : g_steal_pointer (&second);
    }
  return rv_normalize (field->type, text, rv_evidence_get_likely_conventions (evidence), other);
}

char *
rv_reading_of_slot (RvEvidence *evidence, const RvSlot *slot, char **other)
{
  *other = NULL;
  if (slot->value->contested && slot->value->text != NULL && slot->field->type != RV_TYPE_CHOICE)
    return rv_normalize (slot->field->type, slot->value->text, (RvConventions){ 0 }, other);
  return rv_reading_of_text (evidence, slot->field, slot->value->text, other);
}

char *
rv_reading_of_original (RvEvidence *evidence, const RvSlot *slot)
{
  g_autofree char *other = NULL;

  return rv_reading_of_text (evidence, slot->field, slot->value->original, &other);
}
