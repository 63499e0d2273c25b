/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-title-words.h"

#include <gio/gio.h>

#include "core/rv-json.h"
#include "core/rv-text.h"

/* A title may end in its language's word for a number, as "Rechnungsnummer" does. */
static void
add_titles (RvLabels *labels, JsonObject *by_kind, const char *number_words, gboolean weak)
{
  for (RvKind kind = RV_KIND_UNKNOWN + 1; kind < RV_N_KINDS; kind++)
    {
      g_auto (GStrv) patterns = rv_json_strings (by_kind, rv_kind_to_string (kind));

      for (char **pattern = patterns; number_words != NULL && *pattern != NULL; pattern++)
        {
          g_autofree char *bare = *pattern;

          *pattern = g_strdup_printf ("%s %s?", bare, number_words);
        }
      rv_labels_add (labels, patterns, (RvMeaning){ .weak = weak, .kind = kind });
    }
}

static GStrv
collect_words (GList *languages, const char *key)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (GList *l = languages; l != NULL; l = l->next)
    {
      const char *words = rv_json_string (rv_json_node_object (l->data), key);
      g_auto (GStrv) parts = g_strsplit (words != NULL ? words : "", "|", -1);

      g_strv_builder_addv (builder, (const char **) parts);
    }
  return g_strv_builder_end (builder);
}

static gpointer
load (gpointer data)
{
  g_autoptr (GBytes) bytes =
      g_resources_lookup_data ("/org/example/Reviewer/evidence/titles.json", 0, NULL);
  g_autoptr (JsonObject) root = rv_json_parse_object (g_bytes_get_data (bytes, NULL), -1, NULL);
  g_autoptr (GList) languages = json_object_get_values (root);
  g_auto (GStrv) words_before = collect_words (languages, "words_before");
  g_auto (GStrv) words_after = collect_words (languages, "words_after");
  RvTitleWords *self = g_new (RvTitleWords, 1);

  *self = (RvTitleWords){ rv_labels_new (words_before), rv_labels_new ((char *[]){ NULL }),
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  for (char **word = words_after; *word != NULL; word++)
    g_hash_table_add (self->words_after, rv_text_fold (*word, RV_FOLD_ACCENTS));

  for (GList *l = languages; l != NULL; l = l->next)
    {
      JsonObject *language = rv_json_node_object (l->data);
      const char *number_words = rv_json_string (language, "number_words");

      add_titles (self->titles, rv_json_object (language, "titles"), number_words, FALSE);
      add_titles (self->titles, rv_json_object (language, "weak_titles"), number_words, TRUE);
      add_titles (self->remarks, rv_json_object (language, "remarks"), NULL, FALSE);
    }
  return self;
}

const RvTitleWords *
rv_title_words_get (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load, NULL);
}
