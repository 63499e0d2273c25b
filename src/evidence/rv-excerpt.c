/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-excerpt.h"

#include <string.h>

#define HEAD_LINES 24
#define TITLE_LINES 4
#define FOOT_LINES 4
#define MAX_SPANS 8 /* of a field's type */
#define MAX_LARGEST 3
#define MAX_MENTIONS 4
#define MIN_WORD_LENGTH 4
#define MIN_ROW_PHRASES 4

typedef enum
{
  WEIGHT_NONE,
  WEIGHT_CONTEXT,   /* it may tell what a line near it means */
  WEIGHT_LIKELY,    /* such values are often printed there */
  WEIGHT_CANDIDATE, /* it has a value of the field's type, or mentions the field */
} Weight;

typedef struct
{
  RvEvidence *evidence;
  GPtrArray *lines;
  Weight *weights; /* by line */
} Excerpt;

static void
weigh (const Excerpt *self, guint first, guint end, Weight weight)
{
  for (guint i = first; i < MIN (end, self->lines->len); i++)
    self->weights[i] = MAX (self->weights[i], weight);
}

/* A label may stand over its value. */
static void
add_candidate (const Excerpt *self, const RvLine *line)
{
  weigh (self, line->index > 0 ? line->index - 1 : 0, line->index + 2, WEIGHT_CONTEXT);
  weigh (self, line->index, line->index + 1, WEIGHT_CANDIDATE);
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

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return rv_decimal_compare (rv_span_get_size (*(RvSpan *const *) b),
                             rv_span_get_size (*(RvSpan *const *) a));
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
      add_candidate (self, ((RvSpan *) spans->pdata[i])->phrase->line);

  g_ptr_array_sort (spans, compare_sizes);
  for (guint i = 0; i < MIN (spans->len, MAX_LARGEST); i++)
    add_candidate (self, ((RvSpan *) spans->pdata[i])->phrase->line);
}

/* Each value counts once, since every page may repeat the head of the first. */
static void
add_first_values (const Excerpt *self, GPtrArray *spans)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < spans->len && g_hash_table_size (seen) < MAX_SPANS; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (!is_in_row (self, span) && g_hash_table_add (seen, rv_line_get_text (span->phrase->line)))
        add_candidate (self, span->phrase->line);
    }
}

static void
add_mentions (const Excerpt *self, const RvField *field)
{
  g_auto (GStrv) words = g_str_tokenize_and_fold (field->title, NULL, NULL);
  GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (self->evidence), field);

  for (guint i = 0; i < MIN (anchors->len, MAX_MENTIONS); i++)
    add_candidate (self, ((RvAnchor *) anchors->pdata[i])->span->phrase->line);

  for (char **word = words; *word != NULL; word++)
    {
      g_autoptr (GPtrArray) spans = g_utf8_strlen (*word, -1) >= MIN_WORD_LENGTH
                                        ? rv_evidence_find_words (self->evidence, *word)
                                        : NULL;

      for (guint i = 0; spans != NULL && i < MIN (spans->len, MAX_MENTIONS); i++)
        add_candidate (self, ((RvSpan *) spans->pdata[i])->phrase->line);
    }
}

/* Names and numbers cannot be listed, and mostly stand at the head or the foot of the first page.
 */
static void
add_head_and_foot (const Excerpt *self)
{
  guint end = 0;

  while (end < self->lines->len &&
         ((RvLine *) self->lines->pdata[end])->page == ((RvLine *) self->lines->pdata[0])->page)
    end++;

  weigh (self, 0, HEAD_LINES, WEIGHT_LIKELY);
  weigh (self, end > FOOT_LINES ? end - FOOT_LINES : 0, end, WEIGHT_LIKELY);
}

static void
add_field (const Excerpt *self, const RvField *field)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (self->evidence, field, NULL);

  add_mentions (self, field);
  if (field->type == RV_TYPE_AMOUNT)
    add_amounts (self, spans);
  else if (field->type == RV_TYPE_DATE || field->type == RV_TYPE_IBAN)
    add_first_values (self, spans);
  else
    add_head_and_foot (self);
}

GPtrArray *
rv_excerpt_choose (RvEvidence *evidence, GPtrArray *fields, gsize max_bytes)
{
  GPtrArray *lines = rv_evidence_get_layout (evidence)->lines;
  g_autofree Weight *weights = g_new0 (Weight, lines->len);
  g_autofree gboolean *taken = g_new0 (gboolean, lines->len);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Excerpt self = { evidence, lines, weights };
  GPtrArray *chosen = g_ptr_array_new ();
  gsize used = 0;

  weigh (&self, 0, TITLE_LINES, WEIGHT_CONTEXT);
  for (guint i = 0; i < fields->len; i++)
    add_field (&self, fields->pdata[i]);

  /* Other lines only fill up a short excerpt, since each takes time to read. */
  for (int weight = WEIGHT_CANDIDATE; weight >= WEIGHT_NONE; weight--)
    for (guint i = 0; i < lines->len && used < (weight == WEIGHT_NONE ? max_bytes / 2 : max_bytes); i++)
      {
        char *text = (int) weights[i] == weight ? rv_line_get_text (lines->pdata[i]) : NULL;
        gsize length = text != NULL ? strlen (text) : 0;

        taken[i] |= text != NULL && g_hash_table_add (seen, text) && length <= max_bytes / 2;
        used += text != NULL && taken[i] ? length : 0;
      }

  for (guint i = 0; i < lines->len; i++)
    if (taken[i])
      g_ptr_array_add (chosen, lines->pdata[i]);
  return chosen;
}
