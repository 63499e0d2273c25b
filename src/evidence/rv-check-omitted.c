/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "evidence/rv-what-if.h"

/* An empty optional value is no issue by itself, but leaving one out must neither change what is
 * paid nor switch a check off. */

typedef struct
{
  const RvAssessment *assessment;
  const RvComparison *comparison;
  const RvSlot *slot;
} Check;

/* What the page has for an empty slot, if that is one value. */
static char *
read_printed (const RvComparison *comparison, const RvSlot *slot)
{
  g_autoptr (GPtrArray) printed = rv_comparison_list_anchored (comparison, slot);
  g_autofree char *value =
      printed->len > 0 ? rv_span_read (printed->pdata[0], slot->field, FALSE) : NULL;

  for (guint i = 1; i < printed->len && value != NULL; i++)
    if (!rv_span_shows (printed->pdata[i], slot->field, value))
      return NULL;
  return g_steal_pointer (&value);
}

/* Whether @what_if fails a sum that now goes unchecked, or a rule that stops for a person. */
static gboolean
fails_anew (const Check *check, const RvWhatIf *what_if)
{
  g_autoptr (GArray) results = rv_what_if_test (what_if);

  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);
      RvOutcome present = g_array_index (check->assessment->results, RvRuleResult, i).outcome;

      if (result->outcome == RV_OUTCOME_FAILED && present != RV_OUTCOME_FAILED &&
          (result->rule->person_only ||
           (present == RV_OUTCOME_UNCHECKED && check->slot->field->type == RV_TYPE_AMOUNT)))
        return TRUE;
    }
  return FALSE;
}

/* If both parts of the total were left out, the net amount and the tax, neither fails alone.
 * Returns what the page has for the other one, which is @part. Nullable. */
static char *
read_other_part (const Check *check, RvSlot *part)
{
  RvDocument *document = check->slot->document;
  const RvField *total = rv_class_get_total (document->klass);
  const char *name = check->slot->field->name;

  if (total == NULL || g_strv_length (total->sum_of) != 2 ||
      !g_strv_contains ((const char *const *) total->sum_of, name) ||
      !rv_document_get_slot (document, total->sum_of[g_str_equal (total->sum_of[0], name)], part) ||
      part->value->text != NULL)
    return NULL;
  return read_printed (check->comparison, part);
}

/* A sum may also need a second amount that was left out, such as the rounding. So @value must fail
 * alone, and together with each of those. */
static gboolean
always_fails (const Check *check, const char *value)
{
  RvDocument *document = check->slot->document;
  g_autoptr (RvWhatIf) what_if = rv_what_if_new (check->assessment->assessor, document);
  g_autofree char *printed_part = NULL;
  RvSlot part = { 0 };
  gboolean fails;

  rv_what_if_set (what_if, check->slot, value);
  fails = fails_anew (check, what_if);
  if (!fails)
    printed_part = read_other_part (check, &part);
  if (printed_part != NULL)
    {
      rv_what_if_set (what_if, &part, printed_part);
      fails = fails_anew (check, what_if);
    }

  for (guint i = 0; i < document->fields->len && fails; i++)
    {
      RvSlot other = rv_document_slot_at (document, i);
      g_autofree char *printed = NULL;

      if (other.value != check->slot->value && other.field != part.field &&
          other.value->text == NULL && other.field->type == RV_TYPE_AMOUNT)
        printed = read_printed (check->comparison, &other);
      if (printed == NULL)
        continue;

      rv_what_if_set (what_if, &other, printed);
      fails = fails_anew (check, what_if);
      rv_what_if_set (what_if, &other, NULL);
    }
  return fails;
}

static gboolean
hides_a_failure (const Check *check, const char *printed)
{
  g_autofree char *opposite =
      *printed == '-' ? g_strdup (printed + 1) : g_strconcat ("-", printed, NULL);

  return always_fails (check, printed) &&
         (!check->slot->field->deducted || always_fails (check, opposite));
}

/* Whoever gets an export without the amount due pays the total. */
static gboolean
differs_from_stand_in (const RvSlot *slot, const char *printed)
{
  RvSlot other;

  for (char **name = slot->field->stand_ins; *name != NULL; name++)
    if (rv_document_get_slot (slot->document, *name, &other) && other.value->value != NULL &&
        !g_str_equal (other.value->value, printed))
      return TRUE;
  return FALSE;
}

/* Such as a deposit, which whoever gets the export would pay again. A payment of an earlier balance
 * is no such thing. */
static gboolean
changes_what_is_due (const Check *check)
{
  const RvClass *klass = check->slot->document->klass;
  const RvField *field = check->slot->field;
  const RvField *balance = rv_class_find_field_with_role (klass, RV_FIELD_ROLE_PREVIOUS_BALANCE);
  const RvAnchors *anchors = rv_evidence_get_anchors (check->comparison->evidence);
  GPtrArray *own = field->role == RV_FIELD_ROLE_PREPAID || field->role == RV_FIELD_ROLE_WITHHELD
                       ? rv_anchors_get (anchors, field)
                       : NULL;
  GPtrArray *balances = balance != NULL ? rv_anchors_get (anchors, balance) : NULL;

  for (guint i = 0; own != NULL && i < own->len; i++)
    {
      const RvAnchor *anchor = own->pdata[i];
      g_autofree char *value = rv_span_read (anchor->span, field, FALSE);

      if (anchor->rank > RV_RANK_LIKELY && !g_str_equal (anchor->span->match.value, "0") &&
          (balances == NULL || balances->len == 0 ||
           !rv_span_shows (((RvAnchor *) balances->pdata[0])->span, field, value)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
matters (const Check *check)
{
  g_autofree char *printed = read_printed (check->comparison, check->slot);

  return check->slot->row != NULL || changes_what_is_due (check) ||
         (printed != NULL &&
          (differs_from_stand_in (check->slot, printed) || hides_a_failure (check, printed)));
}

static void
raise_omitted (RvAssessment *assessment, const RvSlot *slot, const RvSpan *span)
{
  g_autoptr (RvMessage) title = rv_slot_title_message (slot);
  RvMessage *message =
      rv_message_new (RV_MESSAGE_OMITTED, RV_ARG_MESSAGE (title), RV_ARG_TEXT (span->words));

  rv_issue_set_place (
      rv_assessment_raise_on_slot (assessment, slot, RV_ISSUE_WARNING, RV_CAUSE_OMITTED, message),
      rv_span_place (span));
}

void
rv_check_omitted (RvAssessment *assessment, const RvComparison *comparison, const RvSlot *slot)
{
  g_autoptr (GPtrArray) spans = NULL;

  /* Of a row only the amount is missed. What stands in has been extracted for its own field. */
  if ((slot->row != NULL && slot->field != slot->row->table->amount) ||
      rv_comparison_has_stand_in (comparison, slot))
    return;

  /* With a direct debit, an account on the page may well be the buyer's. */
  if (slot->field->type == RV_TYPE_IBAN && slot->document->einvoice.is_direct_debit)
    return;

  spans = rv_comparison_list_anchored (comparison, slot);
  if (slot->field->role == RV_FIELD_ROLE_CURRENCY &&
      rv_evidence_get_currency (comparison->evidence)->span != NULL)
    raise_omitted (assessment, slot, rv_evidence_get_currency (comparison->evidence)->span);
  else if (spans->len > 0 && matters (&(Check){ assessment, comparison, slot }))
    raise_omitted (assessment, slot, spans->pdata[0]);
}
