/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-comment-language.h"

#include <string.h>

#include "core/rv-language.h"

/* A title is in a language if the app's translation has it, as it has those of the templates, or if
 * the labels of that language's pack have all its words. */
typedef struct
{
  const RvLanguage *pack;
  const RvTranslation *translation;
  GHashTable *words; /* the set of those in its labels */
} Language;

static void
add_words (GHashTable *set, const char *text)
{
  g_autofree char **words = g_str_tokenize_and_fold (text, NULL, NULL);

  for (guint i = 0; words[i] != NULL; i++)
    g_hash_table_add (set, words[i]);
}

static gboolean
has_words (GHashTable *set, GStrv words)
{
  for (guint i = 0; words[i] != NULL; i++)
    if (!g_hash_table_contains (set, words[i]))
      return FALSE;
  return words[0] != NULL;
}

static Language
read_language (const RvLanguage *pack)
{
  Language self = { pack, rv_translation_get (pack->code),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  GHashTableIter iter;
  gpointer key;
  gpointer labels;

  g_hash_table_iter_init (&iter, pack->lists);
  while (g_hash_table_iter_next (&iter, &key, &labels))
    if (g_str_has_prefix (key, "vocabularies."))
      for (GStrv label = labels; *label != NULL; label++)
        add_words (self.words, *label);
  return self;
}

/* English comes first, so that it wins a tie. The pack of a country only adds to a language's. */
static gpointer
read_languages (gpointer data)
{
  const GPtrArray *packs = rv_languages_list ();
  GArray *languages = g_array_new (FALSE, FALSE, sizeof (Language));

  for (guint i = 0; i < packs->len; i++)
    {
      const RvLanguage *pack = packs->pdata[i];

      if (strchr (pack->code, '_') == NULL)
        {
          Language language = read_language (pack);

          g_array_insert_val (languages, g_str_equal (pack->code, "en") ? 0 : languages->len,
                              language);
        }
    }
  return languages;
}

static void
count_title (const char *title, guint weight, GArray *languages, guint *scores)
{
  g_auto (GStrv) words = g_str_tokenize_and_fold (title, NULL, NULL);

  for (guint i = 0; i < languages->len; i++)
    {
      const Language *language = &g_array_index (languages, Language, i);

      if (rv_translation_has (language->translation, title) || has_words (language->words, words))
        scores[i] += weight;
    }
}

/* Sets @is_told if more than a third of the fields' titles are in it. The titles of the steps only
 * break a tie. */
static const Language *
find_language (const RvConfig *config, gboolean *is_told)
{
  static GOnce once = G_ONCE_INIT;
  GArray *languages = g_once (&once, read_languages, NULL);
  g_autofree guint *scores = g_new0 (guint, languages->len);
  guint field_weight = config->steps->len + 1;
  guint n_fields = 0;
  guint best = 0;

  for (guint i = 0; i < config->classes->len; i++)
    {
      GPtrArray *fields = ((RvClass *) config->classes->pdata[i])->fields;

      for (guint j = 0; j < fields->len; j++)
        count_title (((RvField *) fields->pdata[j])->title, field_weight, languages, scores);
      n_fields += fields->len;
    }
  for (guint i = 0; i < config->steps->len; i++)
    count_title (((RvStep *) config->steps->pdata[i])->title, 1, languages, scores);

  for (guint i = 1; i < languages->len; i++)
    if (scores[i] > scores[best])
      best = i;
  if (is_told != NULL)
    *is_told = 3 * (scores[best] / field_weight) > n_fields;
  return &g_array_index (languages, Language, best);
}

const char *
rv_comment_language_get_name (const RvConfig *config)
{
  const Language *language;
  gboolean is_told;

  g_return_val_if_fail (config != NULL, NULL);

  language = find_language (config, &is_told);
  return is_told ? rv_language_get_words (language->pack, "name")[0]
                 : "the language of the field titles";
}

const char *
rv_comment_gettext (const RvConfig *config, const char *english)
{
  g_return_val_if_fail (config != NULL, english);

  return rv_translation_look_up (find_language (config, NULL)->translation, NULL, english);
}

const char *
rv_comment_ngettext (const RvConfig *config, const char *singular, const char *plural, guint64 n)
{
  g_return_val_if_fail (config != NULL, plural);

  return rv_translation_look_up_plural (find_language (config, NULL)->translation, singular, plural,
                                        n);
}

char *
rv_comment_format_message (const RvConfig *config, const RvMessage *message)
{
  g_return_val_if_fail (config != NULL && message != NULL, NULL);

  return rv_message_translate (message, find_language (config, NULL)->translation);
}
