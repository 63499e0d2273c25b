/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-periods.h"

#include <string.h>

#include "core/rv-text.h"

/* A dash may stand in a column of its own. */
#define MAX_PHRASES 3

static gboolean
joins_dates (const char *text)
{
  g_autofree char *word = rv_text_fold (text, RV_FOLD_ACCENTS);

  if (*word == '\0')
    return strpbrk (text, "-~") != NULL;

  for (char **known = rv_languages_get_words ("dates.range_words"); *known != NULL; known++)
    {
      g_autofree char *folded = rv_text_fold (*known, RV_FOLD_ACCENTS);

      if (g_str_equal (folded, word))
        return TRUE;
    }
  return FALSE;
}

const RvSpan *
rv_period_find_end (const RvLayout *layout, RvSpans *spans, const RvSpan *span)
{
  g_autoptr (GString) between = g_string_new (NULL);
  const RvPhrase *phrase = span->phrase;
  int from = span->match.end;

  for (int n = 0; phrase != NULL && n < MAX_PHRASES; n++, from = 0)
    {
      GPtrArray *dates = rv_spans_in_phrase (spans, phrase, RV_SPAN_DATE);

      for (guint i = 0; i < dates->len; i++)
        {
          const RvSpan *date = dates->pdata[i];

          if (date->match.start >= from)
            return joins_dates (
                       g_string_append_len (between, phrase->text + from, date->match.start - from)
                           ->str)
                       ? date
                       : NULL;
        }
      g_string_append (between, phrase->text + from);
      phrase = rv_layout_find_right (layout, phrase);
    }
  return NULL;
}

RvPeriodPart
rv_period_get_part (const RvLayout *layout, RvSpans *spans, const RvSpan *span,
                    const RvSpan **start)
{
  GPtrArray *dates = rv_spans_list (spans, RV_SPAN_DATE);
  guint index;

  *start = span;
  if (g_ptr_array_find (dates, span, &index) && index > 0 &&
      rv_period_find_end (layout, spans, dates->pdata[index - 1]) == span)
    {
      *start = dates->pdata[index - 1];
      return RV_PERIOD_END;
    }
  return rv_period_find_end (layout, spans, span) != NULL ? RV_PERIOD_START : RV_PERIOD_NONE;
}
