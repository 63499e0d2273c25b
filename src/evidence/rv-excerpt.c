/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-excerpt.h"

#define SHORT_DOCUMENT_BYTES 700
#define HEAD_LINES 24
#define FOOT_LINES 4
#define MAX_SPANS 8 /* of a field's type */
#define MAX_LARGEST 3
#define MAX_MENTIONS 4
#define MAX_MENTION_BYTES 80
#define MIN_WORD_LENGTH 4
#define MIN_ROW_PHRASES 4
#define LINES_TO_LABEL 2

typedef enum
{
  WEIGHT_NONE,
  WEIGHT_LIKELY,    /* such values are often printed there */
  WEIGHT_CANDIDATE, /* a value of the field's type, a mention of the field, or what goes with one */
} Weight;

typedef struct
{
  RvEvidence *evidence;
  const RvLayout *layout;
  Weight *weights; /* by phrase */
} Excerpt;

/* @phrase is nullable. */
static void
weigh (const Excerpt *self, const RvPhrase *phrase, Weight weight)
{
  if (phrase != NULL)
    self->weights[phrase->index] = MAX (self->weights[phrase->index], weight);
}

static void
weigh_line (const Excerpt *self, const RvLine *line, Weight weight)
{
  for (guint i = 0; i < line->phrases->len; i++)
    weigh (self, line->phrases->pdata[i], weight);
}

static const RvPhrase *
find_neighbour (const RvPhrase *phrase, int step)
{
  GPtrArray *phrases = phrase->line->phrases;
  guint index = 0;

  g_ptr_array_find (phrases, phrase, &index);
  return index + step < phrases->len ? phrases->pdata[index + step] : NULL;
}

static gboolean
may_be_label (const RvPhrase *phrase)
{
  return phrase != NULL && rv_text_count_digits (phrase->text, 0, phrase->length) == 0;
}

static const RvPhrase *
find_label_above (const Excerpt *self, const RvPhrase *phrase)
{
  const RvLine *line = phrase->line;

  for (int i = 0;
       i < LINES_TO_LABEL && (line = rv_layout_next_line (self->layout, line, -1)) != NULL; i++)
    for (guint j = 0; j < line->phrases->len; j++)
      if (may_be_label (line->phrases->pdata[j]) &&
          rv_box_overlap_x (phrase->box, ((RvPhrase *) line->phrases->pdata[j])->box) > 0)
        return line->phrases->pdata[j];
  return NULL;
}

/* Its label is before it in the phrase, or else the words to its left, or else those above. */
static void
add_value (const Excerpt *self, const RvSpan *span)
{
  const RvPhrase *phrase = span->phrase;
  const RvPhrase *left = find_neighbour (phrase, -1);

  weigh (self, phrase, WEIGHT_CANDIDATE);
  if (span->match.start > MIN_WORD_LENGTH && !g_ascii_isdigit (*phrase->text))
    return;

  weigh (self, left, WEIGHT_CANDIDATE);
  if (!may_be_label (left))
    weigh (self, find_label_above (self, phrase), WEIGHT_CANDIDATE);
}

static void
add_label (const Excerpt *self, const RvPhrase *phrase)
{
  const RvPhrase *right = find_neighbour (phrase, 1);

  weigh (self, phrase, WEIGHT_CANDIDATE);
  weigh (self, right, WEIGHT_CANDIDATE);
  if (right == NULL || may_be_label (right))
    weigh (self, rv_layout_find_below (self->layout, phrase, phrase->box, LINES_TO_LABEL),
           WEIGHT_CANDIDATE);
}

static gboolean
has_money (const Excerpt *self, const RvLine *line)
{
  for (guint i = 0; i < line->phrases->len; i++)
    {
      GPtrArray *numbers = rv_spans_in_phrase (rv_evidence_get_spans (self->evidence),
                                               line->phrases->pdata[i], RV_SPAN_NUMBER);

      for (guint j = 0; j < numbers->len; j++)
        if (rv_span_looks_like_money (numbers->pdata[j]))
          return TRUE;
    }
  return FALSE;
}

/* Also of a table that the class does not have. */
static gboolean
is_in_row (const Excerpt *self, const RvSpan *span)
{
  const RvLine *line = span->phrase->line;

  return rv_evidence_is_in_item (self->evidence, span) ||
         (line->phrases->len >= MIN_ROW_PHRASES && has_money (self, line));
}

/* A total is among the last and the largest amounts. */
static void
add_amounts (const Excerpt *self, GPtrArray *spans)
{
  for (guint i = spans->len; i-- > 0;)
    if (!rv_span_looks_like_money (spans->pdata[i]))
      g_ptr_array_remove_index (spans, i);

  for (guint i = spans->len > 2 * MAX_SPANS ? spans->len - 2 * MAX_SPANS : 0; i < spans->len; i++)
    if (i + MAX_SPANS / 2 >= spans->len || !is_in_row (self, spans->pdata[i]))
      add_value (self, spans->pdata[i]);

  rv_spans_sort_largest_first (spans);
  for (guint i = 0; i < MIN (spans->len, MAX_LARGEST); i++)
    add_value (self, spans->pdata[i]);
}

/* Each phrase counts once, since every page may repeat the head of the first. */
static void
add_first_values (const Excerpt *self, GPtrArray *spans)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < spans->len && g_hash_table_size (seen) < MAX_SPANS; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (!is_in_row (self, span) &&
          (span->phrase->line->page == ((RvSpan *) spans->pdata[0])->phrase->line->page ||
           !g_hash_table_contains (seen, span->phrase->text)))
        {
          g_hash_table_add (seen, span->phrase->text);
          add_value (self, span);
        }
    }
}

/* Returns whether there are any. */
static gboolean
add_mentions (const Excerpt *self, const char *words)
{
  g_autoptr (GPtrArray) spans = rv_evidence_find_words (self->evidence, words);
  guint count = 0;

  for (guint i = 0; i < spans->len && count < MAX_MENTIONS; i++)
    {
      const RvPhrase *phrase = ((RvSpan *) spans->pdata[i])->phrase;

      if (phrase->length > MAX_MENTION_BYTES)
        continue;
      add_label (self, phrase);
      count++;
    }
  return count > 0;
}

/* Names and numbers cannot be listed, and mostly stand at the head or the foot of the first page.
 */
static void
add_head_and_foot (const Excerpt *self)
{
  GPtrArray *lines = self->layout->lines;
  guint end = 0;

  while (end < lines->len &&
         ((RvLine *) lines->pdata[end])->page == ((RvLine *) lines->pdata[0])->page)
    end++;

  for (guint i = 0; i < end; i++)
    if (i < HEAD_LINES || i + FOOT_LINES >= end)
      weigh_line (self, lines->pdata[i], WEIGHT_LIKELY);
}

static void
add_field (const Excerpt *self, const RvField *field)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (self->evidence, field, NULL);
  g_auto (GStrv) words = g_str_tokenize_and_fold (field->title, NULL, NULL);
  GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (self->evidence), field);
  gboolean is_titled;

  for (guint i = 0; i < MIN (anchors->len, MAX_MENTIONS); i++)
    add_value (self, ((RvAnchor *) anchors->pdata[i])->span);

  is_titled = add_mentions (self, field->title);
  for (char **word = words; *word != NULL && !is_titled; word++)
    if (g_utf8_strlen (*word, -1) >= MIN_WORD_LENGTH)
      add_mentions (self, *word);

  if (field->type == RV_TYPE_AMOUNT)
    add_amounts (self, spans);
  else if (field->type == RV_TYPE_DATE || field->type == RV_TYPE_IBAN)
    add_first_values (self, spans);
  else if (!is_titled || rv_field_has_block (field))
    add_head_and_foot (self);
}

static gboolean
is_short (GPtrArray *phrases)
{
  gsize size = 0;

  for (guint i = 0; i < phrases->len && size <= SHORT_DOCUMENT_BYTES; i++)
    size += ((RvPhrase *) phrases->pdata[i])->length;
  return size <= SHORT_DOCUMENT_BYTES;
}

GPtrArray *
rv_excerpt_choose (RvEvidence *evidence, GPtrArray *fields, gsize max_bytes, gboolean is_sparing)
{
  const RvLayout *layout = rv_evidence_get_layout (evidence);
  GPtrArray *phrases = layout->phrases;
  g_autofree Weight *weights = g_new0 (Weight, phrases->len);
  g_autofree gboolean *taken = g_new0 (gboolean, phrases->len);
  int lightest = is_sparing && !is_short (phrases) ? WEIGHT_LIKELY : WEIGHT_NONE;
  GPtrArray *chosen = g_ptr_array_new ();
  gsize used = 0;

  for (guint i = 0; i < fields->len; i++)
    add_field (&(Excerpt){ evidence, layout, weights }, fields->pdata[i]);

  for (int weight = WEIGHT_CANDIDATE; weight >= lightest; weight--)
    for (guint i = 0; i < phrases->len && used < max_bytes; i++)
      if ((int) weights[i] == weight)
        {
          taken[i] = TRUE;
          used += ((RvPhrase *) phrases->pdata[i])->length;
        }

  for (guint i = 0; i < phrases->len; i++)
    if (taken[i])
      g_ptr_array_add (chosen, phrases->pdata[i]);
  return chosen;
}
