/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-language.h"

#include <gio/gio.h>

#include "core/rv-debug.h"
#include "core/rv-text.h"

/* build-aux/compile-languages writes this, and describes its format. */
#define COMPILED_PACKS "/org/example/Reviewer/languages/packs.compiled"

typedef struct
{
  GBytes *texts; /* which all the words point into */
  GPtrArray *languages;
  RvLanguage *merged;
} Packs;

static char *no_words[] = { NULL };

static char *
take_text (char **next)
{
  char *text = *next;

  *next += strlen (text) + 1;
  return text;
}

static GStrv
take_entries (char **next)
{
  GPtrArray *entries = g_ptr_array_new ();

  for (char *entry = take_text (next); *entry != '\0'; entry = take_text (next))
    g_ptr_array_add (entries, entry);
  g_ptr_array_add (entries, NULL);
  return (GStrv) g_ptr_array_free (entries, FALSE);
}

static gpointer
read_packs (gpointer data)
{
  Packs *self = g_new0 (Packs, 1);
  RvLanguage *language = NULL;
  char *next;
  const char *end;

  self->texts = g_resources_lookup_data (COMPILED_PACKS, 0, NULL);
  self->languages = g_ptr_array_new ();
  next = (char *) g_bytes_get_data (self->texts, NULL);
  end = next + g_bytes_get_size (self->texts);

  while (next < end)
    {
      const char *code = take_text (&next);
      char *key = take_text (&next);

      if (language == NULL || !g_str_equal (language->code, code))
        {
          language = g_new (RvLanguage, 1);
          *language = (RvLanguage){ code, g_hash_table_new (g_str_hash, g_str_equal) };
          g_ptr_array_add (self->languages, language);
        }
      g_hash_table_insert (language->lists, key, take_entries (&next));
    }

  self->merged = g_ptr_array_steal_index (self->languages, self->languages->len - 1);
  g_assert (self->languages->len <= 8 * sizeof (RvLanguageSet));
  rv_debug (RV_LOG_DOCUMENT, "Read %u language packs", self->languages->len);
  return self;
}

static const Packs *
get_packs (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, read_packs, NULL);
}

const GPtrArray *
rv_languages_list (void)
{
  return get_packs ()->languages;
}

GStrv
rv_language_get_words (const RvLanguage *self, const char *key)
{
  GStrv words;

  g_return_val_if_fail (self != NULL, no_words);
  g_return_val_if_fail (key != NULL, no_words);

  words = g_hash_table_lookup (self->lists, key);
  return words != NULL ? words : no_words;
}

RvLanguageSet
rv_languages_filter (RvLanguageSet languages, const char *key)
{
  const GPtrArray *all = rv_languages_list ();

  for (guint i = 0; i < all->len; i++)
    if ((languages >> i & 1) != 0 && rv_language_get_words (all->pdata[i], key)[0] == NULL)
      languages &= ~((RvLanguageSet) 1 << i);
  return languages;
}

GStrv
rv_languages_get_words (const char *key)
{
  return rv_language_get_words (get_packs ()->merged, key);
}

/* The spaces in the words count even if the pattern around them ignores its own. */
static gboolean
append_alternatives (const GMatchInfo *placeholder, GString *pattern, gpointer data)
{
  g_autofree char *key = g_match_info_fetch (placeholder, 1);
  g_autofree char *alternatives = g_strjoinv ("|", rv_languages_get_words (key));

  g_string_append_printf (pattern, "(?-x:%s)", *alternatives != '\0' ? alternatives : "(?!)");
  return FALSE;
}

GRegex *
rv_languages_regex (GRegex **cache, const char *pattern)
{
  static GRegex *placeholder;

  g_return_val_if_fail (cache != NULL, NULL);
  g_return_val_if_fail (pattern != NULL, NULL);

  if (g_once_init_enter (cache))
    {
      g_autofree char *expanded =
          g_regex_replace_eval (rv_text_regex (&placeholder, "\\{\\{([A-Za-z_.]+)\\}\\}"), pattern,
                                -1, 0, 0, append_alternatives, NULL, NULL);
      GRegex *regex = NULL;

      g_once_init_leave (cache, rv_text_regex (&regex, expanded));
    }
  return *cache;
}
