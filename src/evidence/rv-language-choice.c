/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-language-choice.h"

#include <string.h>

#include "core/rv-debug.h"
#include "evidence/rv-labels.h"

#define MAX_PHRASES 400
#define MIN_LENGTH 4 /* in bytes; shorter words mean something in most languages */

/* One word of another language may be a name or a product. */
#define MIN_FURTHER_WORDS 2

/* Most lists for receipts repeat those for invoices. */
static gboolean
is_borrowed (const char *key)
{
  return g_str_has_prefix (key, "vocabularies.receipt.") &&
         !g_str_equal (key, "vocabularies.receipt.payment.labels") &&
         !g_str_equal (key, "vocabularies.receipt.change.labels");
}

static gpointer
collect_words (gpointer data)
{
  const GPtrArray *languages = rv_languages_list ();
  RvLabels *labels = rv_labels_new ((char *[]){ NULL });

  for (guint i = 0; i < languages->len; i++)
    {
      GHashTableIter iter;
      gpointer key;
      gpointer words;

      g_hash_table_iter_init (&iter, ((RvLanguage *) languages->pdata[i])->lists);
      while (g_hash_table_iter_next (&iter, &key, &words))
        if (g_str_equal (key, "common_words") ||
            (g_str_has_prefix (key, "vocabularies.") && !is_borrowed (key)))
          rv_labels_add (labels, words, (RvMeaning){ .languages = (RvLanguageSet) 1 << i });
    }
  return labels;
}

/* The languages of each different word, as RvLanguageSet. */
static GArray *
find_words (const RvLayout *layout)
{
  static GOnce once = G_ONCE_INIT;
  const RvLabels *labels = g_once (&once, collect_words, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *words = g_array_new (FALSE, FALSE, sizeof (RvLanguageSet));

  for (guint i = 0; i < layout->phrases->len; i++)
    {
      g_autoptr (RvCaption) caption = NULL;

      /* The totals of a long document are at its end. */
      if (i == MAX_PHRASES)
        i = MAX (i, layout->phrases->len - MAX_PHRASES / 2);

      caption = rv_labels_read (labels, layout->phrases->pdata[i], NULL);
      for (guint j = 0; j < caption->labels->len; j++)
        {
          const RvLabel *label = &g_array_index (caption->labels, RvLabel, j);

          if (label->length >= MIN_LENGTH &&
              g_hash_table_add (seen, rv_caption_get_label_text (caption, label)))
            g_array_append_val (words, g_array_index (label->meanings, RvMeaning, 0).languages);
        }
    }
  return words;
}

/* The languages that have most of the words that none of @chosen has, if that is at least @least.
 */
static RvLanguageSet
find_next (GArray *words, RvLanguageSet chosen, int least)
{
  RvLanguageSet best = 0;

  for (guint i = 0; i < rv_languages_list ()->len; i++)
    {
      int count = 0;

      for (guint j = 0; j < words->len; j++)
        count += (g_array_index (words, RvLanguageSet, j) & chosen) == 0 &&
                 (g_array_index (words, RvLanguageSet, j) >> i & 1);
      if (count >= least)
        best = (count > least ? 0 : best) | (RvLanguageSet) 1 << i;
      least = MAX (least, count);
    }
  return best;
}

RvLanguageSet
rv_language_choice_get_english (void)
{
  const GPtrArray *languages = rv_languages_list ();
  RvLanguageSet english = 0;

  for (guint i = 0; i < languages->len; i++)
    if (strncmp (((RvLanguage *) languages->pdata[i])->code, "en", 2) == 0)
      english |= (RvLanguageSet) 1 << i;
  return english;
}

RvLanguageSet
rv_language_choice_make (const RvLayout *layout)
{
  g_autoptr (GArray) words = find_words (layout);
  RvLanguageSet english = rv_language_choice_get_english ();
  RvLanguageSet chosen = find_next (words, 0, 1);
  RvLanguageSet next;

  for (guint i = 0; i < words->len; i++)
    if ((g_array_index (words, RvLanguageSet, i) & chosen) == 0 &&
        (g_array_index (words, RvLanguageSet, i) & english) != 0)
      chosen |= english;
  while ((next = find_next (words, chosen, MIN_FURTHER_WORDS)) != 0)
    chosen |= next;
  if (chosen == 0 || (chosen & english) != 0)
    chosen |= english;

  for (guint i = 0; rv_debug_is_on (RV_LOG_EVIDENCE) && i < rv_languages_list ()->len; i++)
    if (chosen >> i & 1)
      rv_debug (RV_LOG_EVIDENCE, "The pack %s applies",
                ((RvLanguage *) rv_languages_list ()->pdata[i])->code);
  return chosen;
}
