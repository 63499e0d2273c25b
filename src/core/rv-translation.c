/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-translation.h"

#include "core/rv-json.h"

/* build-aux/compile-translations writes this, and describes its format. */
#define COMPILED_TRANSLATIONS "/org/example/Reviewer/translations.json"

struct _RvTranslation
{
  JsonObject *messages; /* NULL for English */
  JsonArray *plurals;
  GHashTable *texts;
};

static RvTranslation *
translation_new (JsonObject *messages, JsonArray *plurals)
{
  RvTranslation *self = g_new (RvTranslation, 1);

  *self = (RvTranslation){ messages, plurals, g_hash_table_new (g_str_hash, g_str_equal) };
  return self;
}

static RvTranslation *
read_translation (JsonObject *object, RvTranslation *english)
{
  RvTranslation *self = translation_new (json_object_ref (rv_json_object (object, "messages")),
                                         json_array_ref (rv_json_array (object, "plurals")));
  JsonObjectIter iter;
  const char *original;
  JsonNode *forms;

  json_object_iter_init (&iter, self->messages);
  while (json_object_iter_next (&iter, &original, &forms))
    {
      g_hash_table_add (english->texts, (char *) original);
      g_hash_table_add (self->texts,
                        (char *) json_array_get_string_element (json_node_get_array (forms), 0));
    }
  return self;
}

static gpointer
read_translations (gpointer data)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (COMPILED_TRANSLATIONS, 0, NULL);
  g_autoptr (JsonObject) languages =
      rv_json_parse_object (g_bytes_get_data (bytes, NULL), -1, NULL);
  g_autoptr (GList) codes = json_object_get_members (languages);
  GHashTable *by_code = g_hash_table_new (g_str_hash, g_str_equal);
  RvTranslation *english = translation_new (NULL, NULL);

  g_hash_table_insert (by_code, g_strdup ("en"), english);
  for (const GList *l = codes; l != NULL; l = l->next)
    g_hash_table_insert (by_code, g_strdup (l->data),
                         read_translation (rv_json_object (languages, l->data), english));
  return by_code;
}

const RvTranslation *
rv_translation_get (const char *code)
{
  static const RvTranslation none;
  static GOnce once = G_ONCE_INIT;
  const RvTranslation *self;

  g_return_val_if_fail (code != NULL, &none);

  self = g_hash_table_lookup (g_once (&once, read_translations, NULL), code);
  return self != NULL ? self : &none;
}

gboolean
rv_translation_has (const RvTranslation *self, const char *text)
{
  return self->texts != NULL && g_hash_table_contains (self->texts, text);
}

const char *
rv_translation_look_up (const RvTranslation *self, const char *context, const char *english)
{
  g_autofree char *key = context != NULL ? g_strconcat (context, "\004", english, NULL) : NULL;
  JsonArray *forms = rv_json_array (self->messages, key != NULL ? key : english);

  return forms != NULL ? json_array_get_string_element (forms, 0) : english;
}

const char *
rv_translation_look_up_plural (const RvTranslation *self, const char *singular, const char *plural,
                               guint64 n)
{
  JsonArray *forms = rv_json_array (self->messages, singular);
  guint form;

  if (forms == NULL)
    return n == 1 ? singular : plural;

  /* From 100 on, the form goes by the last two digits. */
  form = (guint) json_array_get_int_element (self->plurals, (guint) (n < 100 ? n : 100 + n % 100));
  return json_array_get_string_element (forms, MIN (form, json_array_get_length (forms) - 1));
}
