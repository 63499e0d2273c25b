/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-character-list.h"

#include <glib/gi18n.h>
#include <yaml.h>

#include "core/rv-error.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_document_t, yaml_document_delete)

/* Returns NULL unless the node is a scalar. */
static const char *
get_text (yaml_document_t *document, int index)
{
  const yaml_node_t *node = yaml_document_get_node (document, index);

  return node->type == YAML_SCALAR_NODE ? (const char *) node->data.scalar.value : NULL;
}

static const yaml_node_t *
look_up (yaml_document_t *document, const yaml_node_t *mapping, const char *key)
{
  if (mapping == NULL || mapping->type != YAML_MAPPING_NODE)
    return NULL;

  for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
       pair < mapping->data.mapping.pairs.top; pair++)
    if (g_strcmp0 (get_text (document, pair->key), key) == 0)
      return yaml_document_get_node (document, pair->value);
  return NULL;
}

static GStrv
list_characters (yaml_document_t *document)
{
  const yaml_node_t *section =
      look_up (document, yaml_document_get_root_node (document), "PostProcess");
  const yaml_node_t *list = look_up (document, section, "character_dict");
  g_autoptr (GStrvBuilder) characters = g_strv_builder_new ();

  if (list == NULL || list->type != YAML_SEQUENCE_NODE ||
      list->data.sequence.items.start == list->data.sequence.items.top)
    return NULL;

  for (const yaml_node_item_t *item = list->data.sequence.items.start;
       item < list->data.sequence.items.top; item++)
    {
      const char *character = get_text (document, *item);

      if (character == NULL)
        return NULL;
      g_strv_builder_add (characters, character);
    }
  return g_strv_builder_end (characters);
}

GStrv
rv_character_list_load (const char *yml_path, GError **error)
{
  g_auto (yaml_parser_t) parser = { 0 };
  g_auto (yaml_document_t) document = { 0 };
  g_autofree char *name = g_filename_display_name (yml_path);
  g_autofree char *text = NULL;
  GStrv characters = NULL;
  gsize size;

  if (g_file_get_contents (yml_path, &text, &size, NULL) && yaml_parser_initialize (&parser))
    {
      yaml_parser_set_input_string (&parser, (const guchar *) text, size);
      if (yaml_parser_load (&parser, &document))
        characters = list_characters (&document);
    }

  if (characters == NULL)
    g_set_error (error, RV_ERROR, RV_ERROR_INVALID,
                 _ ("The OCR model’s characters cannot be read from %s."), name);
  return characters;
}
