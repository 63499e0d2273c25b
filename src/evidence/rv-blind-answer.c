/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-blind-answer.h"

#include <string.h>

#include "evidence/rv-readings.h"

static char *
read_shown (RvEvidence *evidence, const RvField *field, const char *text)
{
  g_autofree char *other = NULL;
  g_autofree char *value = rv_reading_of_text (evidence, field, text, &other);
  g_autoptr (GPtrArray) spans =
      value != NULL && other == NULL ? rv_evidence_find (evidence, field, value) : NULL;

  return spans != NULL && spans->len > 0 ? g_steal_pointer (&value) : NULL;
}

static gboolean
ends_with_title (const RvField *field, const char *text)
{
  g_autofree char *answer = rv_text_fold (text, RV_FOLD_PUNCTUATION);
  g_autofree char *title = rv_text_fold (field->title, RV_FOLD_PUNCTUATION);

  return *title != '\0' && g_str_has_suffix (answer, title);
}

/* Small models often copy the label with the value, or instead of it. */
char *
rv_blind_answer_read (RvEvidence *evidence, const RvField *field, const char *text)
{
  static GRegex *labelled;
  g_autofree char *bare = NULL;
  char *value;

  if (rv_text_is_blank (text) || ends_with_title (field, text))
    return NULL;

  bare = g_regex_replace_literal (rv_text_regex (&labelled, "^[^\\d:|]+[:|] +"), text, -1, 0, "", 0,
                                  NULL);
  value = read_shown (evidence, field, bare);
  return value != NULL ? value : read_shown (evidence, field, text);
}

/* A name is the same with a remark in brackets after it, such as a customer's number. But if @other
 * has one too, the remarks may tell two branches of a firm apart. */
static char *
fold_text (const RvField *field, const char *text, const char *other)
{
  static GRegex *regex;
  GRegex *remark = rv_text_regex (&regex, "(?<=\\S) ?\\([^()]*\\)$");
  g_autofree char *bare = NULL;

  if (!rv_value_is_prose (field, text))
    return rv_text_fold (text, RV_FOLD_SPACE);

  if (!g_regex_match (remark, other, 0, NULL))
    bare = g_regex_replace_literal (remark, text, -1, 0, "", 0, NULL);
  return rv_text_fold (bare != NULL ? bare : text, RV_FOLD_PUNCTUATION);
}

RvAgreement
rv_blind_answer_compare (const RvField *field, const char *answer, const char *value)
{
  g_autofree char *left = NULL;
  g_autofree char *right = NULL;

  if (answer == NULL || value == NULL)
    return RV_AGREEMENT_NONE;

  if (field->type != RV_TYPE_TEXT)
    {
      if (g_str_equal (answer, value))
        return RV_AGREEMENT_SAME;

      /* The rules tell which sign a deduction has, and the title which a credit note's total. */
      if (g_str_equal (answer + (*answer == '-'), value + (*value == '-')))
        return field->deducted ? RV_AGREEMENT_SAME : RV_AGREEMENT_NONE;
      return RV_AGREEMENT_OTHER;
    }

  left = fold_text (field, answer, value);
  right = fold_text (field, value, answer);
  if (g_str_equal (left, right))
    return RV_AGREEMENT_SAME;
  return strstr (left, right) != NULL || strstr (right, left) != NULL ? RV_AGREEMENT_NONE
                                                                      : RV_AGREEMENT_OTHER;
}

char *
rv_blind_answer_get (RvEvidence *evidence, const RvSlot *slot)
{
  const RvBlindReading *reading = slot->document->blind_reading;
  const RvBlindAnswer *answer = reading != NULL && slot->row == NULL &&
                                        g_strcmp0 (reading->klass, slot->document->klass->name) == 0
                                    ? rv_blind_reading_find (reading, slot->field->name)
                                    : NULL;

  return answer != NULL ? rv_blind_answer_read (evidence, slot->field, answer->text) : NULL;
}

/* A model is never asked for a field that it extracted or that an agent has changed, so only later
 * changes are left. */
gboolean
rv_blind_answer_is_independent (const RvHypothesis *hypothesis)
{
  const char *other_agent = hypothesis->slot->document->blind_reading->other_agent;
  const RvValue *value = hypothesis->slot->value;

  if (!rv_hypothesis_is_present (hypothesis))
    return other_agent != NULL;
  return value->source != RV_SOURCE_AGENT || value->confirmed ||
         (other_agent != NULL && g_strcmp0 (value->author, other_agent) == 0);
}
