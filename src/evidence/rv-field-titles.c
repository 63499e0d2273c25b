/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-field-titles.h"

#include "core/rv-text.h"

static gboolean
is_among (const char *word, const char *key)
{
  for (char **known = rv_languages_get_words (key); *known != NULL; known++)
    if (rv_text_are_alike (*known, word))
      return TRUE;
  return FALSE;
}

static RvPeriodPart
read_period (const char *word)
{
  if (is_among (word, "dates.start_words"))
    return RV_PERIOD_START;
  return is_among (word, "dates.end_words") ? RV_PERIOD_END : RV_PERIOD_NONE;
}

RvPeriodPart
rv_field_titles_get_period (const RvField *field)
{
  g_auto (GStrv) words = g_strsplit (field->title, " ", -1);
  RvPeriodPart period = RV_PERIOD_NONE;

  for (char **word = words;
       field->type == RV_TYPE_DATE && *word != NULL && period == RV_PERIOD_NONE; word++)
    period = read_period (*word);
  return period;
}

/* Adds the title's @words with any of @choices, which is nullable, in the place of one of them. */
static void
add_reworded (RvLabels *labels, GStrv words, guint index, GStrv choices, RvMeaning meaning)
{
  g_auto (GStrv) reworded = g_strdupv (words);
  g_autofree char *pattern = NULL;

  g_free (reworded[index]);
  reworded[index] =
      choices != NULL ? g_strdelimit (g_strjoinv ("|", choices), " ", '.') : g_strdup ("");
  pattern = g_strjoinv (" ", reworded);
  if (choices == NULL || choices[0] != NULL)
    rv_labels_add (labels, (char *[]){ pattern, NULL }, meaning);
}

static void
add_rewordings (const RvWording *wording, RvLabels *labels, const RvField *field, GStrv words,
                guint index)
{
  const char *word = words[index];

  if (field->type == RV_TYPE_TEXT && is_among (word, "titles.number_words"))
    {
      add_reworded (labels, words, index, rv_wording_get_words (wording, "titles.number_words"),
                    (RvMeaning){ field });
      add_reworded (labels, words, index, NULL, (RvMeaning){ field, .weak = TRUE });
    }
  else if (field->type == RV_TYPE_AMOUNT && is_among (word, "figures.amount_words"))
    add_reworded (labels, words, index, rv_wording_get_words (wording, "figures.amount_words"),
                  (RvMeaning){ field });
  else if (field->type == RV_TYPE_DATE && read_period (word) != RV_PERIOD_NONE)
    {
      RvMeaning meaning = { field, .period = read_period (word) };

      add_reworded (labels, words, index, rv_wording_get_words (wording, "dates.period_words"),
                    meaning);
      add_reworded (labels, words, index, NULL, meaning);
    }
}

void
rv_field_titles_add_labels (const RvWording *wording, RvLabels *labels)
{
  GPtrArray *fields = rv_wording_get_class (wording)->fields;

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];
      g_autofree char *title = g_strdelimit (rv_text_tidy (field->title), "|?*", '.');
      g_auto (GStrv) words = g_strsplit (title, " ", -1);
      gboolean is_short = g_strv_length (words) < 2;

      if (field->type == RV_TYPE_KIND || rv_field_has_block (field) ||
          rv_labels_have (labels, title, field))
        continue;

      rv_labels_add_text (labels, title, (RvMeaning){ field, .weak = is_short });
      for (guint j = 0; !is_short && !rv_field_has_labels (field) && words[j] != NULL; j++)
        add_rewordings (wording, labels, field, words, j);
    }
}
