/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-candidates.h"

#include "core/rv-debug.h"
#include "evidence/rv-blind-answer.h"
#include "evidence/rv-proposed-values.h"
#include "evidence/rv-what-if.h"
#include "evidence/rv-witnesses.h"

/* Testing a value runs every rule, so only the likeliest are tested. */
#define MAX_TESTED 40

typedef struct
{
  const RvAssessor *assessor;
  const RvSlot *slot;
  GPtrArray *candidates;
  GHashTable *seen;
} Search;

static void
candidate_free (RvCandidate *self)
{
  g_free (self->value);
  rv_proof_clear (&self->proof);
  g_ptr_array_unref (self->mends);
  g_ptr_array_unref (self->breaks);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvCandidate, candidate_free)

static RvCandidate *
candidate_new (const RvHypothesis *hypothesis)
{
  RvCandidate *self = g_new0 (RvCandidate, 1);

  self->value = g_strdup (hypothesis->value);
  self->standing = rv_witnesses_weigh (hypothesis, NULL);
  self->is_borne_out = rv_standing_is_borne_out (self->standing);
  self->certain = hypothesis->placement.certain;
  self->mends = g_ptr_array_new_with_free_func (g_free);
  self->breaks = g_ptr_array_new_with_free_func (g_free);
  rv_placement_to_proof (&hypothesis->placement, &self->proof);
  return self;
}

static int
rank (const RvCandidate *self)
{
  return 1000 * self->is_borne_out + 500 * self->proof.anchored +
         5 * (self->standing >= RV_STANDING_BORNE_OUT) -
         200 * (self->standing == RV_STANDING_CONTRADICTED) +
         10 * ((int) self->mends->len - (int) self->breaks->len) + 2 * self->is_respelling +
         self->is_money;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return rank (*(RvCandidate *const *) b) - rank (*(RvCandidate *const *) a);
}

/* Equals keep the order in which they were found. */
static void
keep_best (GPtrArray *candidates, guint limit)
{
  g_ptr_array_sort (candidates, compare_candidates);
  g_ptr_array_set_size (candidates, (int) MIN (candidates->len, limit));
}

/* @span, where it was found, is nullable. */
static void
add_shown (const Search *search, const RvSpan *span, const char *value)
{
  const char *present = rv_value_display (search->slot->value);
  RvHypothesis hypothesis;
  RvCandidate *candidate;

  if (value == NULL || !g_hash_table_add (search->seen, g_utf8_casefold (value, -1)))
    return;

  hypothesis = rv_hypothesis_make (search->assessor, search->slot, value);
  if (hypothesis.placement.span == NULL || hypothesis.placement.span->overprinted)
    return;

  candidate = candidate_new (&hypothesis);
  candidate->is_respelling = present != NULL && rv_text_is_respelling (present, value);
  candidate->is_money = span != NULL && rv_span_looks_like_money (span);
  g_ptr_array_add (search->candidates, candidate);
}

static void
add_spans (const Search *search, GPtrArray *spans)
{
  const RvField *field = search->slot->field;
  const RvComparison *comparison = rv_assessor_compare (search->assessor, search->slot->document);
  const RvPrintedRow *printed = rv_comparison_get_printed (comparison, search->slot->row);

  for (guint i = 0; i < spans->len; i++)
    for (int second = FALSE; second <= TRUE; second++)
      {
        g_autofree char *value =
            printed == NULL || rv_printed_row_contains (printed, spans->pdata[i])
                ? rv_span_read (spans->pdata[i], field, second)
                : NULL;
        g_autofree char *negative = NULL;

        if (value == NULL || !field->deducted)
          {
            add_shown (search, spans->pdata[i], value);
            continue;
          }

        /* The rules tell which sign a deduction has. */
        add_shown (search, spans->pdata[i], value + (*value == '-'));
        negative = g_strconcat ("-", value + (*value == '-'), NULL);
        if (strpbrk (value, "123456789") != NULL)
          add_shown (search, spans->pdata[i], negative);
      }
}

static GPtrArray *
gather (const RvAssessor *assessor, const RvSlot *slot)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);
  g_autoptr (GPtrArray) shown =
      rv_evidence_list (comparison->evidence, slot->field, rv_value_display (slot->value));
  g_autoptr (GPtrArray) proposed =
      slot->row == NULL ? rv_proposed_values_list (assessor, slot) : NULL;
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *read_blind = rv_blind_answer_get (comparison->evidence, slot);
  Search search = { assessor, slot,
                    g_ptr_array_new_with_free_func ((GDestroyNotify) candidate_free), seen };

  add_spans (&search, anchored);
  add_spans (&search, shown);
  for (char **choice = slot->field->choices; *choice != NULL; choice++)
    add_shown (&search, NULL, *choice);
  for (guint i = 0; proposed != NULL && i < proposed->len; i++)
    add_shown (&search, NULL, proposed->pdata[i]);
  add_shown (&search, NULL, read_blind);
  return search.candidates;
}

static void
note_effects (RvCandidate *candidate, GArray *before, GArray *after)
{
  for (guint i = 0; i < after->len; i++)
    {
      const RvRuleResult *result = &g_array_index (after, RvRuleResult, i);
      gboolean failed = g_array_index (before, RvRuleResult, i).outcome == RV_OUTCOME_FAILED;

      if (failed && result->outcome == RV_OUTCOME_PASSED)
        g_ptr_array_add (candidate->mends, g_strdup (result->rule->title));
      else if (!failed && result->outcome == RV_OUTCOME_FAILED)
        g_ptr_array_add (candidate->breaks, g_strdup (result->rule->title));
    }
}

static void
drop_worse_signs (GPtrArray *candidates)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < candidates->len; i++)
    {
      char *value = ((RvCandidate *) candidates->pdata[i])->value;

      if (g_hash_table_contains (seen, value + (*value == '-')))
        g_ptr_array_remove_index (candidates, i--);
      else
        g_hash_table_add (seen, value + (*value == '-'));
    }
}

/* The rules are tested on @what_if, which it leaves as it was. */
static GPtrArray *
list_tested (const RvAssessor *assessor, RvWhatIf *what_if, const RvSlot *slot, guint limit)
{
  GPtrArray *candidates = gather (assessor, slot);
  g_autoptr (GArray) before = rv_what_if_test (what_if);

  keep_best (candidates, MAX (limit, MAX_TESTED));
  for (guint i = 0; i < candidates->len; i++)
    {
      RvCandidate *candidate = candidates->pdata[i];
      g_autoptr (GArray) after = NULL;

      rv_what_if_set (what_if, slot, candidate->value);
      after = rv_what_if_test (what_if);
      note_effects (candidate, before, after);
    }
  rv_what_if_set (what_if, slot, slot->value->value);

  keep_best (candidates, G_MAXINT);
  if (slot->field->deducted)
    drop_worse_signs (candidates);
  keep_best (candidates, limit);

  for (guint i = 0; rv_debug_is_on (RV_LOG_EVIDENCE) && i < candidates->len; i++)
    {
      g_autofree char *line = rv_candidate_describe (candidates->pdata[i]);

      rv_debug (RV_LOG_EVIDENCE, "Candidate %u for %s: %s", i + 1, slot->field->name, line);
    }
  return candidates;
}

GPtrArray *
rv_candidates_list (const RvAssessor *assessor, const RvSlot *slot, guint limit)
{
  g_autoptr (RvWhatIf) what_if = NULL;

  g_return_val_if_fail (rv_assessor_is_updated (assessor), NULL);
  g_return_val_if_fail (slot != NULL && slot->value != NULL, NULL);

  what_if = rv_what_if_new (assessor, slot->document);
  return list_tested (assessor, what_if, slot, limit);
}

/* An overprinted value is among them, so that taking it raises the issue. */
static GPtrArray *
rank_values (const RvAssessor *assessor, const RvSlot *slot, GPtrArray *values)
{
  GPtrArray *candidates = g_ptr_array_new_with_free_func ((GDestroyNotify) candidate_free);

  for (guint i = 0; i < values->len; i++)
    {
      RvHypothesis hypothesis = rv_hypothesis_make (assessor, slot, values->pdata[i]);

      g_ptr_array_add (candidates, candidate_new (&hypothesis));
    }
  keep_best (candidates, G_MAXINT);
  return candidates;
}

GPtrArray *
rv_candidates_list_proposed (const RvAssessor *assessor, const RvSlot *slot)
{
  g_autoptr (GPtrArray) values = rv_proposed_values_list (assessor, slot);

  return rank_values (assessor, slot, values);
}

GPtrArray *
rv_candidates_list_unassigned (const RvAssessor *assessor, const RvSlot *slot)
{
  g_autoptr (GPtrArray) values = rv_proposed_values_list_unassigned (assessor, slot);

  return rank_values (assessor, slot, values);
}

/* The best for an empty field that has a value by its label. Nullable. */
static RvCandidate *
find_omitted (const RvAssessor *assessor, RvWhatIf *what_if, const RvSlot *slot)
{
  g_autoptr (GPtrArray) anchored =
      rv_comparison_list_anchored (rv_assessor_compare (assessor, slot->document), slot);
  g_autoptr (GPtrArray) candidates = slot->value->text == NULL && anchored->len > 0
                                         ? list_tested (assessor, what_if, slot, 1)
                                         : NULL;

  return candidates != NULL && candidates->len > 0 ? g_ptr_array_steal_index (candidates, 0) : NULL;
}

/* A sum may lack two amounts, such as a deposit and the rounding. */
static gboolean
mends_with_another (const RvAssessor *assessor, RvWhatIf *without, const RvSlot *slot,
                    const RvCandidate *candidate)
{
  g_autoptr (RvWhatIf) with = NULL;

  if (slot->field->type != RV_TYPE_AMOUNT || candidate->breaks->len > 0 ||
      strpbrk (candidate->value, "123456789") == NULL)
    return FALSE;

  with = rv_what_if_new (assessor, slot->document);
  rv_what_if_set (with, slot, candidate->value);

  for (guint i = 0; i < slot->document->fields->len; i++)
    {
      RvSlot other = rv_document_slot_at (slot->document, i);
      g_autoptr (RvCandidate) alone =
          other.value != slot->value && other.field->type == RV_TYPE_AMOUNT
              ? find_omitted (assessor, without, &other)
              : NULL;
      g_autoptr (RvCandidate) together =
          alone != NULL ? find_omitted (assessor, with, &other) : NULL;

      if (together != NULL && together->mends->len > alone->mends->len)
        return TRUE;
    }
  return FALSE;
}

GArray *
rv_candidates_find_omissions (const RvAssessor *assessor, RvDocument *document)
{
  g_autoptr (RvWhatIf) what_if = rv_what_if_new (assessor, document);
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (RvSlot));

  for (guint i = 0; i < document->fields->len; i++)
    {
      RvSlot slot = rv_document_slot_at (document, i);
      g_autoptr (RvCandidate) candidate = find_omitted (assessor, what_if, &slot);

      if (candidate != NULL &&
          (candidate->mends->len > 0 || mends_with_another (assessor, what_if, &slot, candidate)))
        g_array_append_val (slots, slot);
    }
  return slots;
}

static void
append_titles (GString *text, const char *verb, GPtrArray *titles)
{
  for (guint i = 0; i < titles->len; i++)
    g_string_append_printf (text, "; %s “%s”", verb, (const char *) titles->pdata[i]);
}

char *
rv_candidate_describe (const RvCandidate *self)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%s (page %d", self->value, self->proof.place.page);
  if (self->proof.label != NULL)
    g_string_append_printf (text, ", labelled “%s”", self->proof.label);
  g_string_append (text, self->is_borne_out && self->certain ? ", borne out" : ", not proven");
  append_titles (text, "mends", self->mends);
  append_titles (text, "breaks", self->breaks);
  g_string_append_c (text, ')');
  return g_string_free (text, FALSE);
}
