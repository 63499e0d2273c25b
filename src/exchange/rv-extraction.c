/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-extraction.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

/* "Invoice Number", "invoiceNumber" and "invoice_number" are one name. */
static gboolean
is_named (const char *name, const char *given)
{
  g_autofree char *left = rv_text_fold (name, RV_FOLD_PUNCTUATION);
  g_autofree char *right = rv_text_fold (given, RV_FOLD_PUNCTUATION);

  return g_str_equal (left, right);
}

JsonNode *
rv_extraction_find_member (JsonObject *object, const char *name)
{
  g_autoptr (GList) names = json_object_get_members (object);

  for (GList *l = names; l != NULL; l = l->next)
    if (is_named (name, l->data) && !json_object_get_null_member (object, l->data))
      return json_object_get_member (object, l->data);
  return NULL;
}

/* Fields, tables and classes all start with their name. */
static gpointer
find_named (GPtrArray *items, const char *given)
{
  gpointer found = NULL;

  for (guint i = 0; i < items->len; i++)
    {
      const char *name = *(const char **) items->pdata[i];

      if (g_str_equal (name, given) || (found == NULL && is_named (name, given)))
        found = items->pdata[i];
    }
  return found;
}

static gboolean
read_confidence (JsonNode *node, RvValue *value, GError **error)
{
  g_autofree char *text = rv_json_node_text (node);
  char *end = NULL;

  if (node == NULL)
    return TRUE;

  value->confidence = text != NULL ? g_ascii_strtod (g_strdelimit (text, ",", '.'), &end) : -1;
  if (text == NULL || end == text || *end != '\0' ||
      !(value->confidence >= 0 && value->confidence <= 1))
    return rv_fail (error, RV_ERROR_INVALID, _ ("The confidence must be a number from 0 to 1."));
  return TRUE;
}

static gboolean
read_details (JsonObject *object, RvValue *value, GError **error)
{
  value->given = rv_place_read (object);

  if (rv_extraction_find_member (object, "value") == NULL &&
      !json_object_has_member (object, "value") && json_object_get_size (object) > 0)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The object has no “value”."));
  if (rv_json_length (rv_json_array (object, "box")) > 0 && value->given.page == 0)
    return rv_fail (
        error, RV_ERROR_INVALID,
        _ ("The box must be four fractions of the page, from 0 to 1, and the page counts from 1."));
  return read_confidence (rv_extraction_find_member (object, "confidence"), value, error);
}

/* A JSON number has one reading, so 1.234 gets a fourth decimal that says so. */
static char *
spell (JsonNode *node, const RvField *field)
{
  g_autofree char *text = rv_json_node_text (node);
  const char *dot = text != NULL ? strchr (text, '.') : NULL;

  if (rv_json_node_is_number (node) && rv_type_is_numeric (field->type) && dot != NULL &&
      strlen (dot) == 4)
    return g_strconcat (text, "0", NULL);
  return g_steal_pointer (&text);
}

static gboolean
read_value (JsonNode *node, const RvField *field, RvValue *value, GError **error)
{
  JsonObject *details = rv_json_node_object (node);
  g_autofree char *text = NULL;
  g_autofree char *other = NULL;

  if (details != NULL)
    {
      if (!read_details (details, value, error))
        return FALSE;
      node = rv_extraction_find_member (details, "value");
    }
  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return TRUE;

  text = spell (node, field);
  if (text == NULL || !g_utf8_validate (text, -1, NULL))
    return rv_fail (error, RV_ERROR_INVALID, _ ("The value must be a text or a number."));
  if (g_utf8_strlen (text, -1) > RV_VALUE_MAX_LENGTH)
    return rv_fail (error, RV_ERROR_INVALID, _ ("A value can have %d characters at most."),
                    RV_VALUE_MAX_LENGTH);
  /* The NULs that pad a fixed-width field have become replacement characters. */
  while (g_str_has_suffix (text, "\ufffd"))
    text[strlen (text) - strlen ("\ufffd")] = '\0';

  if (rv_text_is_blank (text))
    return TRUE;
  if (value->text != NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("It is given twice."));

  /* As far as the text goes by itself. Validation reads it again, with the pages. */
  value->value = rv_normalize (field->type, text, (RvConventions){ 0 }, &other);
  if (other != NULL)
    g_clear_pointer (&value->value, g_free);
  value->text = g_steal_pointer (&text);
  return TRUE;
}

static gboolean
read_values (JsonObject *object, GPtrArray *fields, GPtrArray *values, const char *owner,
             GError **error)
{
  g_autoptr (GList) names = json_object_get_members (object);

  for (GList *l = names; l != NULL; l = l->next)
    {
      const char *name = l->data;
      const RvField *field = find_named (fields, name);

      if (field == NULL)
        return rv_fail (error, RV_ERROR_INVALID,
                        _ ("Unknown field “%s”: “%s” has none of that name."), name, owner);
      if (!read_value (json_object_get_member (object, name), field, values->pdata[field->index],
                       error))
        {
          g_prefix_error (error, "%s: ", name);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
read_row (JsonNode *node, const RvTable *table, RvDocument *document, GError **error)
{
  g_autoptr (RvRow) row = rv_row_new (table);
  g_autofree char *text = NULL;

  if (JSON_NODE_HOLDS_NULL (node))
    return TRUE;
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return rv_fail (error, RV_ERROR_INVALID, _ ("A row must be an object."));
  if (!read_values (json_node_get_object (node), table->columns, row->cells, table->name, error))
    return FALSE;

  text = rv_row_describe (row);
  if (*text != '\0')
    rv_document_insert_row (document, g_steal_pointer (&row), NULL);
  return document->rows->len <= RV_DOCUMENT_MAX_ROWS ||
         rv_fail (error, RV_ERROR_INVALID, _ ("A document can have %d rows at most."),
                  RV_DOCUMENT_MAX_ROWS);
}

static gboolean
read_tables (JsonObject *object, RvDocument *document, GError **error)
{
  g_autoptr (GList) names = json_object_get_members (object);

  for (GList *l = names; l != NULL; l = l->next)
    {
      const char *name = l->data;
      const RvTable *table = find_named (document->klass->tables, name);
      JsonArray *rows = rv_json_array (object, name);

      if (table == NULL)
        return rv_fail (error, RV_ERROR_INVALID,
                        _ ("Unknown table “%s”: “%s” has none of that name."), name,
                        document->klass->name);
      if (rows == NULL && !json_object_get_null_member (object, name))
        return rv_fail (error, RV_ERROR_INVALID, _ ("The table “%s” must be a list of rows."),
                        name);

      for (guint i = 0; i < rv_json_length (rows); i++)
        if (!read_row (json_array_get_element (rows, i), table, document, error))
          {
            g_prefix_error (error, "%s[%u]: ", name, i + 1);
            return FALSE;
          }
    }
  return TRUE;
}

static gboolean
read_document (JsonObject *root, RvDocument *document, GError **error)
{
  JsonNode *fields = rv_extraction_find_member (root, "fields");
  JsonNode *tables = rv_extraction_find_member (root, "tables");

  if (fields == NULL && tables == NULL)
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("It is not an extraction file: it has neither “fields” nor “tables”."));
  if ((fields != NULL && !JSON_NODE_HOLDS_OBJECT (fields)) ||
      (tables != NULL && !JSON_NODE_HOLDS_OBJECT (tables)))
    return rv_fail (error, RV_ERROR_INVALID, _ ("“fields” and “tables” must be objects, by name."));

  return (fields == NULL || read_values (json_node_get_object (fields), document->klass->fields,
                                         document->fields, document->klass->name, error)) &&
         (tables == NULL || read_tables (json_node_get_object (tables), document, error));
}

static const RvClass *
find_class (JsonObject *root, const RvConfig *config, GError **error)
{
  JsonNode *node = rv_extraction_find_member (root, "class");
  g_autofree char *name = node != NULL ? rv_json_node_text (node) : NULL;
  const RvClass *klass = name != NULL ? find_named (config->classes, name) : NULL;

  if (node == NULL && config->classes->len == 1)
    return config->classes->pdata[0];

  if (name == NULL)
    g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID, _ ("It must name its “class”."));
  else if (klass == NULL)
    g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("Unknown class “%s”."), name);
  return klass;
}

static void
write_values (JsonObject *object, GPtrArray *fields, GPtrArray *values)
{
  for (guint i = 0; i < fields->len; i++)
    rv_json_put_string (object, ((RvField *) fields->pdata[i])->name,
                        rv_value_display (values->pdata[i]));
}

JsonObject *
rv_extraction_write (const RvDocument *document)
{
  JsonObject *root = json_object_new ();
  JsonObject *tables;

  json_object_set_string_member (root, "class", document->klass->name);
  write_values (rv_json_add_object (root, "fields"), document->klass->fields, document->fields);
  tables = rv_json_add_object (root, "tables");
  for (guint i = 0; i < document->rows->len; i++)
    {
      const RvRow *row = document->rows->pdata[i];
      JsonArray *rows = rv_json_array (tables, row->table->name);

      write_values (rv_json_append_object (
                        rows != NULL ? rows : rv_json_add_array (tables, row->table->name)),
                    row->table->columns, row->cells);
    }
  return root;
}

RvDocument *
rv_extraction_read (GBytes *bytes, const RvConfig *config, GError **error)
{
  g_autoptr (JsonObject) root = rv_json_parse_object (g_bytes_get_data (bytes, NULL),
                                                      (gssize) g_bytes_get_size (bytes), error);
  const RvClass *klass = root != NULL ? find_class (root, config, error) : NULL;
  g_autoptr (RvDocument) document = klass != NULL ? rv_document_new (klass) : NULL;

  if (root == NULL)
    g_prefix_error (error, _ ("It is not valid JSON: "));
  return document != NULL && read_document (root, document, error) ? g_steal_pointer (&document)
                                                                   : NULL;
}
