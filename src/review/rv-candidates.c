/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-candidates.h"

#include "review/rv-options.h"

/* Trying a value runs every rule, so only the likeliest are tried. */
#define MAX_TRIED 40

typedef struct
{
  RvCandidate candidate;
  int likeness;
} Entry;

static void
entry_free (gpointer data)
{
  RvCandidate *self = data;

  g_free (self->value);
  rv_proof_clear (&self->proof);
  g_ptr_array_unref (self->mends);
  g_ptr_array_unref (self->breaks);
  g_free (self);
}

typedef struct
{
  const RvComparison *comparison;
  const RvSlot *slot;
  GPtrArray *entries;
  GHashTable *seen;
} Search;

static void
add_value (const Search *search, const RvSpan *span, const char *value)
{
  const char *present = rv_value_display (search->slot->value);
  RvSighting sighting;
  Entry *entry;

  if (value == NULL || !g_hash_table_add (search->seen, g_utf8_casefold (value, -1)))
    return;

  sighting = rv_comparison_sight (search->comparison, search->slot, value);
  if (sighting.span == NULL || sighting.span->overprinted)
    return;

  entry = g_new0 (Entry, 1);
  entry->candidate = (RvCandidate){ g_strdup (value), .certain = sighting.certain,
                                    .mends = g_ptr_array_new_with_free_func (g_free),
                                    .breaks = g_ptr_array_new_with_free_func (g_free) };
  entry->candidate.is_respelling = present != NULL && rv_text_is_respelling (present, value);
  entry->likeness = 2 * entry->candidate.is_respelling + rv_span_looks_like_money (span);
  rv_sighting_to_proof (&sighting, &entry->candidate.proof);

  g_ptr_array_add (search->entries, entry);
}

static void
add_spans (const Search *search, GPtrArray *spans)
{
  const RvField *field = search->slot->field;
  const RvPrintedRow *printed = rv_comparison_get_printed (search->comparison, search->slot->row);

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
            add_value (search, spans->pdata[i], value);
            continue;
          }

        /* The rules tell which sign a deduction has. */
        add_value (search, spans->pdata[i], value + (*value == '-'));
        negative = g_strconcat ("-", value + (*value == '-'), NULL);
        if (strpbrk (value, "123456789") != NULL)
          add_value (search, spans->pdata[i], negative);
      }
}

static void
try_candidate (RvReview *review, const RvSlot *slot, GArray *present, RvCandidate *candidate)
{
  g_autoptr (GArray) results = rv_review_try_value (review, slot, candidate->value);

  /* The rules and rows are the same, so the results are in the same order. */
  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);
      gboolean failed = g_array_index (present, RvRuleResult, i).outcome == RV_OUTCOME_FAILED;

      if (failed && result->outcome == RV_OUTCOME_PASSED)
        g_ptr_array_add (candidate->mends, g_strdup (result->rule->title));
      else if (!failed && result->outcome == RV_OUTCOME_FAILED)
        g_ptr_array_add (candidate->breaks, g_strdup (result->rule->title));
    }
}

static int
rank (const Entry *entry)
{
  return 1000 * entry->candidate.proof.anchored +
         10 * ((int) entry->candidate.mends->len - (int) entry->candidate.breaks->len) +
         entry->likeness;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return rank (*(Entry *const *) b) - rank (*(Entry *const *) a);
}

static void
keep_best (GPtrArray *entries, guint limit)
{
  g_ptr_array_sort (entries, compare_entries);
  g_ptr_array_set_size (entries, (int) MIN (entries->len, limit));
}

static void
drop_worse_signs (GPtrArray *entries)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < entries->len; i++)
    {
      char *value = ((RvCandidate *) entries->pdata[i])->value;

      if (g_hash_table_contains (seen, value + (*value == '-')))
        g_ptr_array_remove_index (entries, i--);
      else
        g_hash_table_add (seen, value + (*value == '-'));
    }
}

GPtrArray *
rv_candidates_list (RvReview *review, const RvSlot *slot, guint limit)
{
  const RvComparison *comparison = rv_review_compare (review, slot->document);
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);
  g_autoptr (GPtrArray) shown =
      rv_evidence_list (comparison->evidence, slot->field, rv_value_display (slot->value));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) guesses = slot->document->extracted != NULL && slot->row == NULL
                                      ? rv_options_list (review, slot)
                                      : NULL;
  g_autoptr (GArray) present = rv_review_run_rules (review);
  Search search = { comparison, slot, g_ptr_array_new_with_free_func (entry_free), seen };

  add_spans (&search, anchored);
  add_spans (&search, shown);
  for (char **choice = slot->field->choices; *choice != NULL; choice++)
    add_value (&search, &(RvSpan){ 0 }, *choice);

  for (guint i = 0; guesses != NULL && i < guesses->len; i++)
    add_value (&search, &(RvSpan){ 0 }, guesses->pdata[i]);

  keep_best (search.entries, MAX (limit, MAX_TRIED));
  for (guint i = 0; i < search.entries->len; i++)
    try_candidate (review, slot, present, search.entries->pdata[i]);
  keep_best (search.entries, G_MAXINT);
  if (slot->field->deducted)
    drop_worse_signs (search.entries);
  keep_best (search.entries, limit);
  return search.entries;
}

/* Of an empty field that has a value by its label. Nullable. */
static RvCandidate *
find_omitted (RvReview *review, const RvSlot *slot)
{
  g_autoptr (GPtrArray) anchored =
      rv_comparison_list_anchored (rv_review_compare (review, slot->document), slot);
  g_autoptr (GPtrArray) candidates =
      slot->value->text == NULL && anchored->len > 0 ? rv_candidates_list (review, slot, 1) : NULL;

  return candidates != NULL && candidates->len > 0 ? g_ptr_array_steal_index (candidates, 0) : NULL;
}

static RvSlot
get_slot (RvDocument *document, guint index)
{
  return (RvSlot){ document, document->klass->fields->pdata[index], NULL,
                   document->fields->pdata[index] };
}

/* A sum may lack two amounts, such as a deposit and the rounding. */
static gboolean
mends_with_another (RvReview *review, const RvSlot *slot, const RvCandidate *candidate)
{
  gboolean mends = FALSE;

  if (slot->field->type != RV_TYPE_AMOUNT || candidate->breaks->len > 0 ||
      strpbrk (candidate->value, "123456789") == NULL)
    return FALSE;

  for (guint i = 0; i < slot->document->fields->len && !mends; i++)
    {
      RvSlot other = get_slot (slot->document, i);
      RvCandidate *alone = other.value != slot->value && other.field->type == RV_TYPE_AMOUNT
                               ? find_omitted (review, &other)
                               : NULL;
      RvCandidate *together;

      if (alone == NULL)
        continue;

      slot->value->value = candidate->value;
      together = find_omitted (review, &other);
      slot->value->value = NULL;
      mends = together->mends->len > alone->mends->len;
      entry_free (together);
      entry_free (alone);
    }
  return mends;
}

/* The empty fields of @document that would mend a rule with their anchored value, as RvSlot. */
GArray *
rv_candidates_find_omissions (RvReview *review, RvDocument *document)
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (RvSlot));

  for (guint i = 0; i < document->fields->len; i++)
    {
      RvSlot slot = get_slot (document, i);
      RvCandidate *candidate = find_omitted (review, &slot);

      if (candidate != NULL &&
          (candidate->mends->len > 0 || mends_with_another (review, &slot, candidate)))
        g_array_append_val (slots, slot);
      g_clear_pointer (&candidate, entry_free);
    }
  return slots;
}

static void
append_titles (GString *text, const char *verb, GPtrArray *titles)
{
  for (guint i = 0; i < titles->len; i++)
    g_string_append_printf (text, "; %s “%s”", verb, (const char *) titles->pdata[i]);
}

/* One line, for an agent. */
char *
rv_candidate_describe (const RvCandidate *self)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%s (page %d", self->value, self->proof.place.page);
  if (self->proof.label != NULL)
    g_string_append_printf (text, ", labelled “%s”", self->proof.label);
  g_string_append (text, self->proof.anchored && self->certain ? ", anchored" : ", not proven");
  append_titles (text, "mends", self->mends);
  append_titles (text, "breaks", self->breaks);
  g_string_append_c (text, ')');
  return g_string_free (text, FALSE);
}
