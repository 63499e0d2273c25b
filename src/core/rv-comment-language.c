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

/* The language of most of @titles, or NULL if none has more than a third of them. */
static const Language *
find_language (GPtrArray *titles)
{
  static GOnce once = G_ONCE_INIT;
  GArray *languages = g_once (&once, read_languages, NULL);
  g_autofree guint *counts = g_new0 (guint, languages->len);
  guint best = 0;

  for (guint i = 0; i < titles->len; i++)
    {
      g_auto (GStrv) words = g_str_tokenize_and_fold (titles->pdata[i], NULL, NULL);

      for (guint j = 0; j < languages->len; j++)
        {
          const Language *language = &g_array_index (languages, Language, j);

          counts[j] += rv_translation_has (language->translation, titles->pdata[i]) ||
                       has_words (language->words, words);
        }
    }

  for (guint i = 1; i < languages->len; i++)
    if (counts[i] > counts[best])
      best = i;
  return 3 * counts[best] > titles->len ? &g_array_index (languages, Language, best) : NULL;
}

static const Language *
find_language_of_fields (const RvConfig *config)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();

  for (guint i = 0; i < config->classes->len; i++)
    {
      GPtrArray *fields = ((RvClass *) config->classes->pdata[i])->fields;

      for (guint j = 0; j < fields->len; j++)
        g_ptr_array_add (titles, ((RvField *) fields->pdata[j])->title);
    }
  return find_language (titles);
}

static const Language *
find_language_of_steps (const RvConfig *config)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();

  for (guint i = 0; i < config->steps->len; i++)
    g_ptr_array_add (titles, (char *) ((RvStep *) config->steps->pdata[i])->title);
  return find_language (titles);
}

/* The steps were named in the language of whoever made the project. */
static const RvTranslation *
find_translation (const RvConfig *config)
{
  const Language *language = find_language_of_fields (config);

  if (language == NULL)
    language = find_language_of_steps (config);
  return language != NULL ? language->translation : rv_translation_get ("en");
}

const char *
rv_comment_language_get_name (const RvConfig *config)
{
  const Language *language;

  g_return_val_if_fail (config != NULL, NULL);

  language = find_language_of_fields (config);
  return language != NULL ? rv_language_get_words (language->pack, "name")[0]
                          : "the language of the field titles";
}

const char *
rv_comment_gettext (const RvConfig *config, const char *english)
{
  g_return_val_if_fail (config != NULL, english);

  return rv_translation_look_up (find_translation (config), NULL, english);
}

const char *
rv_comment_ngettext (const RvConfig *config, const char *singular, const char *plural, guint64 n)
{
  g_return_val_if_fail (config != NULL, plural);

  return rv_translation_look_up_plural (find_translation (config), singular, plural, n);
}

char *
rv_comment_format_message (const RvConfig *config, const RvMessage *message)
{
  g_return_val_if_fail (config != NULL && message != NULL, NULL);

  return rv_message_translate (message, find_translation (config));
}
