/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-picking.h"

#include <string.h>

/* How far beside a word a click may fall, in fractions of the page. */
#define SLACK 0.002

static gboolean
is_click (RvPlace place)
{
  return rv_box_width (place.box) == 0 && rv_box_height (place.box) == 0;
}

/* A box takes the words whose middle it holds. */
static gboolean
takes (RvPlace place, RvPlace word)
{
  double x = (word.box.left + word.box.right) / 2;
  double y = (word.box.top + word.box.bottom) / 2;
  RvBox target = is_click (place) ? word.box : (RvBox){ x, y, x, y };

  return place.page == word.page && rv_box_overlap_x (place.box, target) >= -SLACK &&
         rv_box_overlap_y (place.box, target) >= -SLACK;
}

static void
add_words (GString *text, const RvPhrase *phrase, RvPlace place)
{
  for (int start = 0, end; start < phrase->length; start = end + 1)
    {
      end = start + (int) strcspn (phrase->text + start, " ");
      if (end == start || (is_click (place) && text->len > 0) ||
          !takes (place, rv_phrase_place (phrase, rv_phrase_box (phrase, start, end))) ||
          rv_phrase_is_overprinted (phrase, start, end))
        continue;

      if (text->len > 0)
        g_string_append_c (text, ' ');
      g_string_append_len (text, phrase->text + start, end - start);
    }
}

/* Returns the value of the field's type in @place, so that a dragged box may include a label too.
 * Returns NULL if there is none, or if such a box holds several. */
static const RvSpan *
find_value (RvEvidence *evidence, const RvField *field, RvPlace place)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (evidence, field, NULL);
  const RvSpan *found = NULL;

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (span->overprinted || !takes (place, rv_span_place (span)))
        continue;
      if (found != NULL)
        return is_click (place) ? found : NULL;
      found = span;
    }
  return found;
}

char *
rv_picking_read (RvEvidence *evidence, const RvField *field, RvPlace place)
{
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;
  const RvSpan *span =
      rv_span_kind_of (field->type) != RV_SPAN_TEXT ? find_value (evidence, field, place) : NULL;
  GString *text;

  if (span != NULL)
    return g_strdup (span->words);

  text = g_string_new (NULL);
  for (guint i = 0; i < phrases->len; i++)
    if (((RvPhrase *) phrases->pdata[i])->line->page == place.page)
      add_words (text, phrases->pdata[i], place);
  return g_string_free (text, text->len == 0);
}

GArray *
rv_picking_find (RvEvidence *evidence, const char *text)
{
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;
  GArray *places = g_array_new (FALSE, FALSE, sizeof (RvPlace));
  g_autofree char *plain = g_strstrip (rv_text_plain (text));
  g_autofree char *pattern = g_regex_escape_string (plain, -1);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);

  for (guint i = 0; regex != NULL && *plain != '\0' && i < phrases->len; i++)
    {
      const RvPhrase *phrase = phrases->pdata[i];
      g_autoptr (GMatchInfo) match = NULL;
      int start;
      int end;

      for (g_regex_match (regex, phrase->text, 0, &match);
           g_match_info_matches (match) && g_match_info_fetch_pos (match, 0, &start, &end);
           g_match_info_next (match, NULL))
        {
          RvPlace place = rv_phrase_place (phrase, rv_phrase_box (phrase, start, end));

          if (!rv_phrase_is_overprinted (phrase, start, end))
            g_array_append_val (places, place);
        }
    }
  return places;
}
