/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-vocabulary.h"

#include "core/rv-json.h"
#include "core/rv-language.h"

#define MAX_PATTERN_WORDS 10

static const char *const class_lists[] = { "other_labels", "filler_words", NULL };
static const char *const table_lists[] = { "other_headings", "subtotal_labels", NULL };
static const char *const field_lists[] = { "labels", "weak_labels", "cues", NULL };

/* One list of a class, a table or a field. */
typedef struct
{
  JsonObject *owner;
  const char *name;
  GStrv from_packs;
  GStrv added;
  GStrv removed;
} List;

typedef void (*ListWriter) (const List *list);

static GStrv
subtract (GStrv words, GStrv unwanted)
{
  g_autoptr (GStrvBuilder) rest = g_strv_builder_new ();
  g_autoptr (GHashTable) set = g_hash_table_new (g_str_hash, g_str_equal);

  for (char **word = unwanted; *word != NULL && words[0] != NULL; word++)
    g_hash_table_add (set, *word);
  for (char **word = words; *word != NULL; word++)
    if (!g_hash_table_contains (set, *word))
      g_strv_builder_add (rest, *word);
  return g_strv_builder_end (rest);
}

static GStrv
split_alternatives (const char *word)
{
  g_autofree char *bare = g_strndup (word, strcspn (word, "?"));

  return g_strsplit (bare, "|", -1);
}

static gboolean
share_an_alternative (const char *a, const char *b)
{
  g_auto (GStrv) these = split_alternatives (a);
  g_auto (GStrv) those = split_alternatives (b);

  for (char **word = these; *word != NULL; word++)
    if (g_strv_contains ((const char *const *) those, *word))
      return TRUE;
  return FALSE;
}

/* Whether some phrase fits both patterns, which are given as their words. */
static gboolean
overlap (GStrv a, GStrv b)
{
  if (*a == NULL && *b == NULL)
    return TRUE;
  return (*a != NULL && *b != NULL && share_an_alternative (*a, *b) && overlap (a + 1, b + 1)) ||
         (*a != NULL && g_str_has_suffix (*a, "?") && overlap (a + 1, b)) ||
         (*b != NULL && g_str_has_suffix (*b, "?") && overlap (a, b + 1));
}

/* A removed pattern that the packs have reworded since stands for those that find the same words
 * now. */
static GStrv
find_removed (GStrv from_packs, GStrv removed)
{
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();

  for (; *removed != NULL; removed++)
    {
      g_auto (GStrv) old = NULL;

      if (g_strv_contains ((const char *const *) from_packs, *removed))
        {
          g_strv_builder_add (found, *removed);
          continue;
        }

      old = g_strsplit (*removed, " ", MAX_PATTERN_WORDS);
      for (char **pattern = from_packs; *pattern != NULL; pattern++)
        {
          g_auto (GStrv) words = g_strsplit (*pattern, " ", MAX_PATTERN_WORDS);

          if (overlap (old, words))
            g_strv_builder_add (found, *pattern);
        }
    }
  return g_strv_builder_end (found);
}

static gboolean
holds_only (JsonArray *array, GStrv strings)
{
  return array != NULL && json_array_get_length (array) == g_strv_length (strings);
}

/* Most lists are just the packs' own, which this tells without copying them. */
static gboolean
is_unchanged (JsonArray *array, GStrv from_packs)
{
  if (!holds_only (array, from_packs))
    return FALSE;

  for (guint i = 0; from_packs[i] != NULL; i++)
    if (g_strcmp0 (rv_json_node_string (json_array_get_element (array, i)), from_packs[i]) != 0)
      return FALSE;
  return TRUE;
}

/* Sets what was added and removed. FALSE if the setting has neither form. */
static gboolean
read_list (List *list)
{
  JsonArray *expanded = rv_json_array (list->owner, list->name);
  JsonObject *contracted = rv_json_object (list->owner, list->name);
  g_auto (GStrv) entries = NULL;
  g_auto (GStrv) removed = NULL;

  if (!json_object_has_member (list->owner, list->name) ||
      is_unchanged (expanded, list->from_packs))
    {
      list->added = g_new0 (char *, 1);
      list->removed = g_new0 (char *, 1);
      return TRUE;
    }

  entries = expanded != NULL ? rv_json_strings (list->owner, list->name)
                             : rv_json_strings (contracted, "added");
  list->added = subtract (entries, list->from_packs);
  if (contracted == NULL)
    {
      list->removed = subtract (list->from_packs, entries);
      return holds_only (expanded, entries);
    }

  removed = rv_json_strings (contracted, "removed");
  list->removed = find_removed (list->from_packs, removed);
  return json_object_get_size (contracted) == 2 &&
         holds_only (rv_json_array (contracted, "added"), entries) &&
         holds_only (rv_json_array (contracted, "removed"), removed);
}

static void
append_words (JsonArray *array, GStrv words)
{
  for (char **word = words; *word != NULL; word++)
    json_array_add_string_element (array, *word);
}

static void
write_expanded (const List *list)
{
  g_auto (GStrv) kept =
      list->removed[0] != NULL ? subtract (list->from_packs, list->removed) : NULL;
  JsonArray *array = rv_json_add_array (list->owner, list->name);

  append_words (array, kept != NULL ? kept : list->from_packs);
  append_words (array, list->added);
}

static void
write_contracted (const List *list)
{
  JsonObject *object;

  if (list->added[0] == NULL && list->removed[0] == NULL)
    {
      json_object_remove_member (list->owner, list->name);
      return;
    }

  object = rv_json_add_object (list->owner, list->name);
  append_words (rv_json_add_array (object, "added"), list->added);
  append_words (rv_json_add_array (object, "removed"), list->removed);
}

/* @section is where the packs have the lists of @owner. With NULL, they have none. */
static void
rewrite_lists (JsonObject *owner, const char *const *names, const char *section, ListWriter write)
{
  for (; owner != NULL && *names != NULL; names++)
    {
      g_autofree char *key = section != NULL ? g_strjoin (".", section, *names, NULL) : NULL;
      List list = { owner, *names,
                    key != NULL ? rv_languages_get_words (key) : (char *[]){ NULL } };

      if (read_list (&list))
        write (&list);
      g_strfreev (list.added);
      g_strfreev (list.removed);
    }
}

static GList *
list_members (JsonObject *owner, const char *map)
{
  JsonObject *object = rv_json_object (owner, map);

  return object != NULL ? json_object_get_values (object) : NULL;
}

static void
rewrite_fields (JsonObject *owner, const char *map, const char *vocabulary, ListWriter write)
{
  g_autoptr (GList) fields = list_members (owner, map);

  for (GList *l = fields; l != NULL; l = l->next)
    {
      JsonObject *field = rv_json_node_object (l->data);
      const char *role = rv_json_string (field, "role");
      g_autofree char *section =
          vocabulary != NULL && role != NULL ? g_strjoin (".", vocabulary, role, NULL) : NULL;

      rewrite_lists (field, field_lists, section, write);
    }
}

static void
rewrite_class (JsonObject *klass, ListWriter write)
{
  const char *name = rv_json_string (klass, "vocabulary");
  g_autofree char *vocabulary = name != NULL ? g_strconcat ("vocabularies.", name, NULL) : NULL;
  g_autoptr (GList) tables = list_members (klass, "tables");

  rewrite_lists (klass, class_lists, vocabulary, write);
  rewrite_fields (klass, "fields", vocabulary, write);
  for (GList *l = tables; l != NULL; l = l->next)
    {
      rewrite_lists (rv_json_node_object (l->data), table_lists, vocabulary, write);
      rewrite_fields (rv_json_node_object (l->data), "columns", vocabulary, write);
    }
}

static void
rewrite (JsonObject *settings, ListWriter write)
{
  g_autoptr (GList) classes = list_members (settings, "classes");

  for (GList *l = classes; l != NULL; l = l->next)
    rewrite_class (rv_json_node_object (l->data), write);
}

void
rv_vocabulary_expand (JsonObject *settings)
{
  g_return_if_fail (settings != NULL);

  rewrite (settings, write_expanded);
}

void
rv_vocabulary_contract (JsonObject *settings)
{
  g_return_if_fail (settings != NULL);

  rewrite (settings, write_contracted);
}

char *
rv_vocabulary_find_key (JsonObject *settings, const char *path, const char *name)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", -1);
  guint depth = g_strv_length (parts);
  JsonObject *klass =
      depth >= 2 ? rv_json_object (rv_json_object (settings, "classes"), parts[1]) : NULL;
  const char *vocabulary = rv_json_string (klass, "vocabulary");
  const char *role;

  if (vocabulary == NULL || !g_str_equal (parts[0], "classes"))
    return NULL;
  if (g_strv_contains (class_lists, name) || g_strv_contains (table_lists, name))
    return g_strjoin (".", "vocabularies", vocabulary, name, NULL);

  role = rv_json_string (rv_json_node_object (rv_json_lookup (settings, path)), "role");
  return role != NULL && g_strv_contains (field_lists, name)
             ? g_strjoin (".", "vocabularies", vocabulary, role, name, NULL)
             : NULL;
}
