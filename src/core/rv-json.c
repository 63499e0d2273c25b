/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/rv-json-text.h"
#include "core/rv-text.h"

#define MAX_DEPTH 100
#define MAX_FILE_VALUES 1000000
#define MAX_FILE_MEMBERS 1000
#define MAX_NAME_GAP 8

static JsonNode *
parse (const char *text, gsize length, RvJsonLimits limits, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autofree char *parsable = rv_json_text_before_parsing (text, length, limits, error);

  if (parsable == NULL ||
      (*parsable != '\0' && !json_parser_load_from_data (parser, parsable, -1, error)))
    return NULL;
  if (json_parser_get_root (parser) == NULL)
    {
      g_set_error_literal (error, JSON_PARSER_ERROR, JSON_PARSER_ERROR_INVALID_DATA,
                           _ ("The JSON is empty"));
      return NULL;
    }
  return json_node_copy (json_parser_get_root (parser));
}

JsonNode *
rv_json_parse (const char *text, gssize length, GError **error)
{
  return parse (text, length < 0 ? strlen (text) : (gsize) length, (RvJsonLimits){ MAX_DEPTH },
                error);
}

JsonNode *
rv_json_parse_file (GBytes *bytes, GError **error)
{
  g_return_val_if_fail (bytes != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  return parse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                (RvJsonLimits){ MAX_DEPTH, MAX_FILE_VALUES, MAX_FILE_MEMBERS }, error);
}

/* Allows deeper nesting, since what we stored may have JSON from outside a few levels down. */
JsonNode *
rv_json_parse_stored (const char *text, GError **error)
{
  return parse (text, strlen (text), (RvJsonLimits){ 2 * MAX_DEPTH }, error);
}

JsonObject *
rv_json_parse_object (const char *text, gssize length, GError **error)
{
  g_autoptr (JsonNode) node = rv_json_parse (text, length, error);

  if (node == NULL)
    return NULL;
  if (!JSON_NODE_HOLDS_OBJECT (node))
    {
      g_set_error_literal (error, JSON_PARSER_ERROR, JSON_PARSER_ERROR_INVALID_DATA,
                           _ ("The JSON is not an object"));
      return NULL;
    }
  return json_node_dup_object (node);
}

char *
rv_json_print (JsonNode *node, gboolean pretty)
{
  g_autofree char *text = json_to_string (node, pretty);

  return rv_json_text_after_printing (text);
}

char *
rv_json_print_object (JsonObject *object, gboolean pretty)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), object);

  return rv_json_print (node, pretty);
}

char *
rv_json_print_array (JsonArray *array, gboolean pretty)
{
  g_autoptr (JsonNode) node = json_node_init_array (json_node_alloc (), array);

  return rv_json_print (node, pretty);
}

/* A deep copy: json_node_copy() shares objects and arrays. */
JsonObject *
rv_json_copy_object (JsonObject *object)
{
  g_autofree char *text = rv_json_print_object (object, FALSE);
  g_autoptr (JsonNode) node = rv_json_parse_stored (text, NULL);

  return json_node_dup_object (node);
}

static gboolean
holds (JsonNode *node, GType type)
{
  return node != NULL && JSON_NODE_HOLDS_VALUE (node) && json_node_get_value_type (node) == type;
}

const char *
rv_json_node_string (JsonNode *node)
{
  return holds (node, G_TYPE_STRING) ? json_node_get_string (node) : NULL;
}

JsonObject *
rv_json_node_object (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

gboolean
rv_json_node_is_number (JsonNode *node)
{
  return holds (node, G_TYPE_INT64) || holds (node, G_TYPE_DOUBLE);
}

/* Fifteen digits reproduce the number as it was written, without binary rounding errors. */
static char *
spell_real (double real)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  gsize length;

  g_ascii_formatd (buffer, sizeof buffer, "%.15g", real);
  if (strchr (buffer, 'e') == NULL || fabs (real) < 1e-12 || fabs (real) > 1e20)
    return g_strdup (buffer);

  length = strlen (g_ascii_formatd (buffer, sizeof buffer, "%.12f", real));
  while (buffer[length - 1] == '0')
    length--;
  return g_strndup (buffer, length - (buffer[length - 1] == '.'));
}

/* A string, or a number spelled out; NULL for anything else. */
char *
rv_json_node_text (JsonNode *node)
{
  if (holds (node, G_TYPE_INT64))
    return g_strdup_printf ("%" G_GINT64_FORMAT, json_node_get_int (node));
  if (holds (node, G_TYPE_DOUBLE))
    return spell_real (json_node_get_double (node));
  return g_strdup (rv_json_node_string (node));
}

JsonNode *
rv_json_member (JsonObject *object, const char *name)
{
  return object != NULL && name != NULL ? json_object_get_member (object, name) : NULL;
}

/* Moves past the next letter or digit, and returns it in lower case; 0 at the end. */
static gunichar
next_letter (const char **text)
{
  for (int gap = 0; **text != '\0'; gap++)
    {
      gunichar c = g_utf8_get_char (*text);

      *text = g_utf8_next_char (*text);
      if (c >= 0x80 && rv_text_plain_char (c) != 0)
        c = rv_text_plain_char (c);
      if (g_unichar_isalnum (c) || gap == MAX_NAME_GAP)
        return g_unichar_tolower (c);
    }
  return 0;
}

gboolean
rv_json_names_match (const char *a, const char *b)
{
  for (gunichar c = 1; c != 0;)
    {
      c = next_letter (&a);
      if (c != next_letter (&b))
        return FALSE;
    }
  return TRUE;
}

JsonNode *
rv_json_find (JsonObject *object, const char *name)
{
  JsonNode *node = rv_json_member (object, name);
  JsonObjectIter iter;
  const char *given;

  if (object == NULL || (node != NULL && !JSON_NODE_HOLDS_NULL (node)))
    return node;

  json_object_iter_init_ordered (&iter, object);
  while (json_object_iter_next_ordered (&iter, &given, &node))
    if (rv_json_names_match (name, given) && !JSON_NODE_HOLDS_NULL (node))
      return node;
  return NULL;
}

const char *
rv_json_string (JsonObject *object, const char *name)
{
  return rv_json_node_string (rv_json_member (object, name));
}

gint64
rv_json_int (JsonObject *object, const char *name, gint64 fallback)
{
  JsonNode *node = rv_json_member (object, name);

  return holds (node, G_TYPE_INT64) ? json_node_get_int (node) : fallback;
}

double
rv_json_double (JsonObject *object, const char *name, double fallback)
{
  JsonNode *node = rv_json_member (object, name);

  return rv_json_node_is_number (node) ? json_node_get_double (node) : fallback;
}

gboolean
rv_json_boolean (JsonObject *object, const char *name, gboolean fallback)
{
  JsonNode *node = rv_json_member (object, name);

  return holds (node, G_TYPE_BOOLEAN) ? json_node_get_boolean (node) : fallback;
}

JsonObject *
rv_json_object (JsonObject *object, const char *name)
{
  return rv_json_node_object (rv_json_member (object, name));
}

JsonArray *
rv_json_array (JsonObject *object, const char *name)
{
  JsonNode *node = rv_json_member (object, name);

  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
}

/* The strings of an array member; never NULL. */
GStrv
rv_json_strings (JsonObject *object, const char *name)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  JsonArray *array = rv_json_array (object, name);

  for (guint i = 0; i < rv_json_length (array); i++)
    {
      const char *string = rv_json_node_string (json_array_get_element (array, i));

      if (string != NULL)
        g_strv_builder_add (builder, string);
    }
  return g_strv_builder_end (builder);
}

guint
rv_json_length (JsonArray *array)
{
  return array != NULL ? json_array_get_length (array) : 0;
}

JsonObject *
rv_json_object_at (JsonArray *array, guint index)
{
  return index < rv_json_length (array)
             ? rv_json_node_object (json_array_get_element (array, index))
             : NULL;
}

JsonObject *
rv_json_add_object (JsonObject *object, const char *name)
{
  JsonObject *child = json_object_new ();

  json_object_set_object_member (object, name, child);
  return child;
}

JsonArray *
rv_json_add_array (JsonObject *object, const char *name)
{
  JsonArray *child = json_array_new ();

  json_object_set_array_member (object, name, child);
  return child;
}

JsonObject *
rv_json_append_object (JsonArray *array)
{
  JsonObject *child = json_object_new ();

  json_array_add_object_element (array, child);
  return child;
}

/* The index of a string member among @choices, or else 0. */
int
rv_json_choice (JsonObject *object, const char *name, const char *const *choices)
{
  for (int i = 0; choices[i] != NULL; i++)
    if (g_strcmp0 (choices[i], rv_json_string (object, name)) == 0)
      return i;
  return 0;
}

void
rv_json_put_string (JsonObject *object, const char *name, const char *value)
{
  if (value != NULL)
    json_object_set_string_member (object, name, value);
}

void
rv_json_put_flag (JsonObject *object, const char *name, gboolean value)
{
  if (value)
    json_object_set_boolean_member (object, name, TRUE);
}

JsonNode *
rv_json_lookup (JsonObject *object, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, ".", -1);
  JsonNode *node = NULL;

  for (guint i = 0; names[i] != NULL; i++)
    {
      node = rv_json_member (object, names[i]);
      object = rv_json_node_object (node);
    }
  return node;
}

/* Takes @node, and creates the objects along @path that are missing. A NULL @node removes the
 * member. */
void
rv_json_assign (JsonObject *object, const char *path, JsonNode *node)
{
  g_auto (GStrv) names = g_strsplit (path, ".", -1);
  guint i;

  g_return_if_fail (names[0] != NULL);

  for (i = 0; names[i + 1] != NULL; i++)
    {
      JsonObject *child = rv_json_object (object, names[i]);

      object = child != NULL ? child : rv_json_add_object (object, names[i]);
    }
  if (node != NULL)
    json_object_set_member (object, names[i], node);
  else
    json_object_remove_member (object, names[i]);
}
