/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-wording.h"

struct _RvWording
{
  const RvClass *klass;
  RvLanguageSet languages;

  /* The arrays are owned, and the words in them are borrowed. */
  GHashTable *narrowed; /* by the address of the class's list */
  GHashTable *by_key;
};

static GStrv
finish_list (GPtrArray *words)
{
  g_ptr_array_add (words, NULL);
  return (GStrv) g_ptr_array_free (words, FALSE);
}

GStrv
rv_wording_get_words (const RvWording *self, const char *key)
{
  const GPtrArray *languages = rv_languages_list ();
  GStrv found = g_hash_table_lookup (self->by_key, key);
  GPtrArray *words;

  if (found != NULL)
    return found;

  words = g_ptr_array_new ();
  for (guint i = 0; i < languages->len; i++)
    if (self->languages >> i & 1)
      for (char **word = rv_language_get_words (languages->pdata[i], key); *word != NULL; word++)
        g_ptr_array_add (words, *word);

  found = finish_list (words);
  g_hash_table_insert (self->by_key, g_strdup (key), found);
  return found;
}

/* @role is NULL for a list of the class or a table. */
static void
narrow (RvWording *self, GStrv list, const char *role, const char *name)
{
  g_autofree char *key = g_strjoin (".", "vocabularies", self->klass->vocabulary,
                                    role != NULL ? role : name, role != NULL ? name : NULL, NULL);
  g_autoptr (GHashTable) foreign = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *kept = g_ptr_array_new ();

  for (char **word = rv_languages_get_words (key); *word != NULL; word++)
    g_hash_table_add (foreign, *word);
  for (char **word = rv_wording_get_words (self, key); *word != NULL; word++)
    g_hash_table_remove (foreign, *word);

  for (char **word = list; *word != NULL; word++)
    if (!g_hash_table_contains (foreign, *word))
      g_ptr_array_add (kept, *word);
  g_hash_table_insert (self->narrowed, list, finish_list (kept));
}

static void
narrow_fields (RvWording *self, GPtrArray *fields)
{
  g_auto (GStrv) roles = g_strsplit ("none " RV_FIELD_ROLE_NAMES, " ", -1);

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];

      narrow (self, field->labels, roles[field->role], "labels");
      narrow (self, field->weak_labels, roles[field->role], "weak_labels");
      narrow (self, field->cues, roles[field->role], "cues");
    }
}

RvWording *
rv_wording_new (const RvClass *klass, RvLanguageSet languages)
{
  RvWording *self;

  g_return_val_if_fail (klass != NULL, NULL);

  self = g_new (RvWording, 1);
  *self = (RvWording){ klass, languages, g_hash_table_new_full (NULL, NULL, NULL, g_free),
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  if (klass->vocabulary == NULL)
    return self;

  narrow (self, klass->other_labels, NULL, "other_labels");
  narrow (self, klass->filler_words, NULL, "filler_words");
  narrow_fields (self, klass->fields);
  for (guint i = 0; i < klass->tables->len; i++)
    {
      const RvTable *table = klass->tables->pdata[i];

      narrow (self, table->subtotal_labels, NULL, "subtotal_labels");
      narrow (self, table->other_headings, NULL, "other_headings");
      narrow_fields (self, table->columns);
    }
  return self;
}

void
rv_wording_free (RvWording *self)
{
  g_hash_table_unref (self->narrowed);
  g_hash_table_unref (self->by_key);
  g_free (self);
}

const RvClass *
rv_wording_get_class (const RvWording *self)
{
  return self->klass;
}

GStrv
rv_wording_narrow (const RvWording *self, GStrv list)
{
  GStrv narrowed = g_hash_table_lookup (self->narrowed, list);

  return narrowed != NULL ? narrowed : list;
}
