/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-wording.h"

#include <json-glib/json-glib.h>

#define FOLDER "/generator/wording/"

static void
add_variants (JsonObject *object, const char *key, JsonNode *node, gpointer wording)
{
  g_autoptr (GStrvBuilder) variants = g_strv_builder_new ();

  if (JSON_NODE_HOLDS_VALUE (node))
    g_strv_builder_add (variants, json_node_get_string (node));
  else
    for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
      g_strv_builder_add (variants, json_array_get_string_element (json_node_get_array (node), i));

  g_hash_table_insert (wording, g_strdup (key), g_strv_builder_end (variants));
}

RvWording *
rv_wording_load (const char *name)
{
  g_autofree char *path = g_strconcat (FOLDER, name, ".json", NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (JsonNode) root = json_from_string (g_bytes_get_data (bytes, NULL), NULL);
  JsonObject *object = json_node_get_object (root);
  const char *like = json_object_get_string_member_with_default (object, "like", NULL);
  RvWording *self = like != NULL ? rv_wording_load (like)
                                 : g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify) g_strfreev);

  json_object_foreach_member (object, add_variants, self);
  return self;
}

const char *const *
rv_wording_get (RvWording *self, const char *key)
{
  const char *const *variants = g_hash_table_lookup (self, key);

  return variants != NULL && variants[0] != NULL ? variants : NULL;
}

GStrv
rv_wording_list_countries (void)
{
  g_autoptr (RvWording) common = rv_wording_load ("common");

  return g_strdupv ((GStrv) rv_wording_get (common, "countries"));
}
