/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-title-words.h"

#include "core/rv-language.h"
#include "core/rv-text.h"

/* @ending is appended to each pattern. */
static void
add_titles (RvLabels *labels, const RvLanguage *language, const char *section, const char *ending,
            gboolean weak)
{
  for (RvKind kind = RV_KIND_UNKNOWN + 1; kind < RV_N_KINDS; kind++)
    {
      g_autofree char *key = g_strjoin (".", section, rv_kind_to_string (kind), NULL);

      for (char **title = rv_language_get_words (language, key); *title != NULL; title++)
        {
          g_autofree char *pattern = g_strconcat (*title, ending, NULL);

          rv_labels_add (labels, (char *[]){ pattern, NULL },
                         (RvMeaning){ .weak = weak, .kind = kind });
        }
    }
}

/* A title may end in its language's word for a number, as "Rechnungsnummer" does. */
static void
add_language (RvTitleWords *self, const RvLanguage *language)
{
  g_autofree char *number =
      g_strjoinv ("|", rv_language_get_words (language, "titles.number_words"));
  g_autofree char *ending = *number != '\0' ? g_strdup_printf (" %s?", number) : g_strdup ("");

  add_titles (self->titles, language, "titles.clear", ending, FALSE);
  add_titles (self->titles, language, "titles.weak", ending, TRUE);
  add_titles (self->remarks, language, "titles.remarks", "", FALSE);
}

static gpointer
load (gpointer data)
{
  const GPtrArray *languages = rv_languages_list ();
  RvTitleWords *self = g_new (RvTitleWords, 1);

  self->titles = rv_labels_new (rv_languages_get_words ("titles.words_before"));
  self->remarks = rv_labels_new ((char *[]){ NULL });
  self->words_after = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (char **word = rv_languages_get_words ("titles.words_after"); *word != NULL; word++)
    g_hash_table_add (self->words_after, rv_text_fold (*word, RV_FOLD_ACCENTS));
  for (guint i = 0; i < languages->len; i++)
    add_language (self, languages->pdata[i]);
  return self;
}

const RvTitleWords *
rv_title_words_get (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load, NULL);
}
