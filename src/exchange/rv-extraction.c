/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-extraction.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-xml.h"
#include "exchange/extractors/rv-document-builder.h"
#include "exchange/extractors/rv-einvoice.h"
#include "exchange/extractors/rv-extractors.h"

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

  if (rv_json_find (object, "value") == NULL && !json_object_has_member (object, "value") &&
      json_object_get_size (object) > 0)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The object has no “value”."));
  if (rv_json_length (rv_json_array (object, "box")) > 0 && value->given.page == 0)
    return rv_fail (
        error, RV_ERROR_INVALID,
        _ ("The box must be four fractions of the page, from 0 to 1, and the page counts from 1."));
  return read_confidence (rv_json_find (object, "confidence"), value, error);
}

static gboolean
read_value (JsonNode *node, const RvField *field, RvValue *value, GError **error)
{
  JsonObject *details = rv_json_node_object (node);
  g_autofree char *text = NULL;

  if (details != NULL)
    {
      if (!read_details (details, value, error))
        return FALSE;
      node = rv_json_find (details, "value");
    }
  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return TRUE;

  text = rv_json_node_text (node);
  if (text == NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The value must be a text or a number."));
  return rv_document_builder_set_text (value, field, text, rv_json_node_is_number (node), error);
}

static gboolean
read_values (JsonObject *object, GPtrArray *fields, GPtrArray *values, const char *owner,
             GError **error)
{
  g_autoptr (GList) names = json_object_get_members (object);

  for (GList *l = names; l != NULL; l = l->next)
    {
      const char *name = l->data;
      const RvField *field = rv_document_builder_find_named (fields, name);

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
  g_autoptr (RvRow) row = NULL;

  if (JSON_NODE_HOLDS_NULL (node))
    return TRUE;
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return rv_fail (error, RV_ERROR_INVALID, _ ("A row must be an object."));

  row = rv_row_new (table);
  return read_values (json_node_get_object (node), table->columns, row->cells, table->name,
                      error) &&
         rv_document_builder_add_row (document, g_steal_pointer (&row), error);
}

static gboolean
read_tables (JsonObject *object, RvDocument *document, GError **error)
{
  g_autoptr (GList) names = json_object_get_members (object);

  for (GList *l = names; l != NULL; l = l->next)
    {
      const char *name = l->data;
      const RvTable *table = rv_document_builder_find_named (document->klass->tables, name);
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
  JsonNode *fields = rv_json_find (root, "fields");
  JsonNode *tables = rv_json_find (root, "tables");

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
  JsonNode *node = rv_json_find (root, "class");
  g_autofree char *name = node != NULL ? rv_json_node_text (node) : NULL;
  const RvClass *klass =
      name != NULL ? rv_document_builder_find_named (config->classes, name) : NULL;

  if (node == NULL && rv_config_get_only_class (config) != NULL)
    return rv_config_get_only_class (config);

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

static RvDocument *
read_own (JsonObject *root, const RvConfig *config, GError **error)
{
  const RvClass *klass = find_class (root, config, error);
  g_autoptr (RvDocument) document = klass != NULL ? rv_document_new (klass) : NULL;

  if (document == NULL || !read_document (root, document, error))
    return NULL;

  rv_document_builder_finish (document);
  return g_steal_pointer (&document);
}

static RvExtractorResult *
read_foreign (JsonObject *root, GError **error)
{
  static const RvExtractorFunc readers[] = { rv_azure_read, rv_textract_read, rv_document_ai_read,
                                             rv_invoice2data_read };
  GError *refusal = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (readers) && refusal == NULL; i++)
    {
      RvExtractorResult *result = readers[i](root, &refusal);

      if (result != NULL)
        return result;
    }

  if (refusal != NULL)
    g_propagate_error (error, refusal);
  else
    g_set_error_literal (
        error, RV_ERROR, RV_ERROR_INVALID,
        _ ("It is not an extraction file: it has neither “fields” nor “tables”, and is no result "
           "of Azure Document Intelligence, Amazon Textract, Google Document AI or invoice2data."));
  return NULL;
}

/* Whether @root is in our own format. Azure's results also have "tables", but as a list. */
static gboolean
is_own (JsonObject *root)
{
  return rv_json_find (root, "fields") != NULL ||
         rv_json_node_object (rv_json_find (root, "tables")) != NULL ||
         (rv_json_find (root, "tables") != NULL && rv_json_find (root, "modelId") == NULL);
}

/* The root may be a list. Tools that work on many files write one even for a single file, and so do
 * tools that fetch a result in pages. */
static JsonObject *
parse_root (GBytes *bytes, GError **error)
{
  g_autoptr (JsonNode) root = rv_json_parse_file (bytes, error);
  JsonArray *list =
      root != NULL && JSON_NODE_HOLDS_ARRAY (root) ? json_node_get_array (root) : NULL;
  JsonObject *object = list != NULL ? rv_json_object_at (list, 0) : rv_json_node_object (root);
  JsonObject *joined = rv_json_length (list) > 1 ? rv_textract_join (list) : NULL;

  if (joined != NULL)
    return joined;

  if (root == NULL)
    g_prefix_error (error, _ ("It is not valid JSON: "));
  else if (object == NULL)
    g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID, _ ("It holds no document."));
  else if (rv_json_length (list) > 1)
    rv_extractor_refuse_several (rv_json_length (list), error);
  else
    return json_object_ref (object);
  return NULL;
}

RvDocument *
rv_extraction_read_with_note (GBytes *bytes, const RvConfig *config, char **note, GError **error)
{
  g_autoptr (JsonObject) root = NULL;
  g_autoptr (RvExtractorResult) result = NULL;

  g_return_val_if_fail (bytes != NULL, NULL);
  g_return_val_if_fail (config != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  *note = NULL;
  if (g_bytes_get_size (bytes) > (gsize) RV_EXTRACTION_MAX_MEGABYTES * 1024 * 1024)
    g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("It is larger than %d MB."),
                 RV_EXTRACTION_MAX_MEGABYTES);
  else if (rv_xml_recognize (bytes))
    result = rv_einvoice_read (bytes, error);
  else
    root = parse_root (bytes, error);

  if (is_own (root))
    return read_own (root, config, error);
  if (root != NULL)
    result = read_foreign (root, error);
  return result != NULL ? rv_extractor_result_finish (result, config, note, error) : NULL;
}

RvDocument *
rv_extraction_read (GBytes *bytes, const RvConfig *config, GError **error)
{
  g_autofree char *note = NULL;

  return rv_extraction_read_with_note (bytes, config, &note, error);
}
