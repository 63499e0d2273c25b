/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-hints.h"

#include "core/rv-json.h"
#include "core/rv-text.h"

#define MAX_LABEL_WORDS 5
#define MAX_LEAD_WORDS 8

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
find_neighbour (const RvLayout *layout, const RvSpan *span, gboolean above)
{
  for (int step = above ? -1 : 1; step >= -3; step--)
    {
      const RvLine *line = rv_layout_next_line (layout, span->phrase->line, step);

      for (guint i = line != NULL ? line->phrases->len : 0; i-- > 0;)
        {
          const RvPhrase *other = line->phrases->pdata[i];

          if ((above ? rv_layout_find_below (layout, other, other->box, 2)
                     : rv_layout_find_right (layout, other)) == span->phrase)
            return other;
        }
    }
  return NULL;
}

char *
rv_hints_find_label (const RvLayout *layout, const RvSpan *span)
{
  char *label = take_last_words (span->phrase->text, span->match.start);

  for (int above = FALSE; label == NULL && above <= TRUE; above++)
    {
      const RvPhrase *phrase = find_neighbour (layout, span, above);

      /* A phrase that ends in a figure is a heading or another field, and not the label of this
       * value. */
      if (phrase != NULL && (!g_ascii_isdigit (phrase->text[phrase->length - 1])))
        label = take_last_words (phrase->text, phrase->length);
    }
  return label;
}

void
rv_hints_add_labels (JsonArray *hints, const RvClass *klass, RvLabels *labels)
{
  for (guint i = 0; i < rv_json_length (hints); i++)
    {
      JsonObject *hint = rv_json_object_at (hints, i);
      const RvField *field = rv_class_find_field (klass, rv_json_string (hint, "field"));
      const char *label = rv_json_string (hint, "label");

      if (field != NULL && label != NULL && !rv_labels_have (labels, label, field))
        rv_labels_add_text (labels, label, (RvMeaning){ field, .remembered = TRUE });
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
