/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-hints.h"

#include "core/rv-json.h"
#include "core/rv-text.h"

#define MAX_LABEL_WORDS 5
#define MAX_LEAD_WORDS 8

static const char *const period_names[] = { "none", "start", "end", NULL };

static gboolean
is_word (const char *text)
{
  g_autofree char *letters = rv_text_fold (text, RV_FOLD_PUNCTUATION);

  return *letters != '\0' && strpbrk (text, G_CSET_DIGITS) == NULL && !rv_currency_is_code (text);
}

/* Returns the last run of words in @text, ignoring a rate or a sign at its end. Returns NULL if the
 * run is as long as a sentence. */
static char *
take_last_words (const char *text, int length)
{
  g_autofree char *lead = g_strndup (text, length);
  g_auto (GStrv) words = g_strsplit (g_strstrip (lead), " ", -1);
  int end = (int) g_strv_length (words);
  int start;

  while (end > 0 && !is_word (words[end - 1]))
    g_clear_pointer (&words[--end], g_free);
  for (start = end; start > 0 && is_word (words[start - 1]);)
    start--;

  return start == end || end - start > MAX_LEAD_WORDS
             ? NULL
             : g_strjoinv (" ", words + MAX (start, end - MAX_LABEL_WORDS));
}

static const RvPhrase *
find_neighbour (const RvLayout *layout, const RvPhrase *phrase, gboolean above)
{
  for (int step = above ? -1 : 1; step >= -3; step--)
    {
      const RvLine *line = rv_layout_next_line (layout, phrase->line, step);

      for (guint i = line != NULL ? line->phrases->len : 0; i-- > 0;)
        {
          const RvPhrase *other = line->phrases->pdata[i];

          if ((above ? rv_layout_find_below (layout, other, other->box, 2)
                     : rv_layout_find_right (layout, other)) == phrase)
            return other;
        }
    }
  return NULL;
}

/* A phrase that ends in a figure is a heading or another field, and not a label. */
static void
add_label (GPtrArray *labels, const RvPhrase *phrase)
{
  char *label = phrase != NULL && !g_ascii_isdigit (phrase->text[phrase->length - 1])
                    ? take_last_words (phrase->text, phrase->length)
                    : NULL;

  if (label != NULL)
    g_ptr_array_add (labels, label);
}

/* In a list of labels and values, what stands over a value is only the previous value. */
static gboolean
is_previous_value (const RvLayout *layout, const RvPhrase *above, const RvPhrase *left)
{
  const RvPhrase *its_left = left != NULL ? find_neighbour (layout, above, FALSE) : NULL;

  return its_left != NULL && strpbrk (left->text, G_CSET_DIGITS) == NULL &&
         rv_box_overlap_x (its_left->box, left->box) > 0;
}

GPtrArray *
rv_hints_find_labels (const RvLayout *layout, const RvSpan *span)
{
  GPtrArray *labels = g_ptr_array_new_with_free_func (g_free);
  char *before = take_last_words (span->phrase->text, span->match.start);
  const RvPhrase *left;
  const RvPhrase *above;

  if (before != NULL)
    {
      g_ptr_array_add (labels, before);
      return labels;
    }

  left = find_neighbour (layout, span->phrase, FALSE);
  above = find_neighbour (layout, span->phrase, TRUE);
  add_label (labels, left);
  if (above != NULL && (labels->len == 0 || !is_previous_value (layout, above, left)))
    add_label (labels, above);
  return labels;
}

gboolean
rv_hints_is_unlabelled (const RvLayout *layout, const RvSpan *span)
{
  for (int above = FALSE; above <= TRUE; above++)
    {
      const RvPhrase *phrase = find_neighbour (layout, span->phrase, above);

      if (phrase != NULL &&
          (strpbrk (phrase->text, G_CSET_DIGITS) == NULL || g_str_has_suffix (phrase->text, ":")))
        return FALSE;
    }
  return TRUE;
}

const char *
rv_period_part_to_string (RvPeriodPart part)
{
  return part != RV_PERIOD_NONE ? period_names[part] : NULL;
}

void
rv_hints_add_labels (JsonArray *hints, const RvClass *klass, RvLabels *labels)
{
  for (guint i = 0; i < rv_json_length (hints); i++)
    {
      JsonObject *hint = rv_json_object_at (hints, i);
      const RvField *field = rv_class_find_field (klass, rv_json_string (hint, "field"));
      const char *label = rv_json_string (hint, "label");
      RvMeaning meaning = { field, .remembered = TRUE,
                            .overturned = rv_json_boolean (hint, "overturned", FALSE),
                            .period = rv_json_choice (hint, "period", period_names) };

      if (field != NULL && label != NULL &&
          (meaning.overturned || !rv_labels_have (labels, label, field)))
        rv_labels_add_text (labels, label, meaning);
    }
}

gboolean
rv_hints_place (JsonArray *hints, const RvField *field, const RvSpan *span)
{
  for (guint i = 0; i < rv_json_length (hints); i++)
    {
      JsonObject *hint = rv_json_object_at (hints, i);

      if (g_strcmp0 (rv_json_string (hint, "field"), field->name) == 0 &&
          rv_json_string (hint, "label") == NULL &&
          rv_place_overlaps (rv_place_read (hint), rv_span_place (span)))
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_hints_overturn (JsonArray *hints, const RvField *field, const char *value)
{
  for (guint i = 0; i < rv_json_length (hints); i++)
    {
      JsonObject *hint = rv_json_object_at (hints, i);

      if (g_strcmp0 (rv_json_string (hint, "field"), field->name) == 0 &&
          g_strcmp0 (rv_json_string (hint, "value"), value) == 0)
        return TRUE;
    }
  return FALSE;
}

const char *
rv_hints_find_term (JsonArray *hints, const RvField *field)
{
  const char *found = NULL;

  for (guint i = 0; i < rv_json_length (hints); i++)
    {
      JsonObject *hint = rv_json_object_at (hints, i);
      const char *term = rv_json_string (hint, "term");

      if (term == NULL || g_strcmp0 (rv_json_string (hint, "field"), field->name) != 0)
        continue;
      if (rv_json_boolean (hint, "overturned", FALSE) ||
          (found != NULL && !g_str_equal (found, term)))
        return NULL;
      found = term;
    }
  return found;
}
