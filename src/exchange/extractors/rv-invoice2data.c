/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "exchange/extractors/rv-extractors.h"

/* "issuer" is the name of invoice2data's template, which need not be what the page prints. */
static const RvSynonym fields[] = {
  { "partner_name", "vendor_name" }, { "issuer", "vendor_name" }, { "vat", "vendor_vat_id" },
  { "date", "invoice_date" },        { "date_due", "due_date" },  { "amount_untaxed", "net_total" },
  { "amount_tax", "tax_total" },     { "amount", "total" },       { NULL },
};

static const RvSynonym columns[] = {
  { "name", "description" },      { "desc", "description" },
  { "product", "description" },   { "qty", "quantity" },
  { "price_unit", "unit_price" }, { "price_subtotal", "amount" },
  { "amount_untaxed", "amount" }, { "price_total", "amount" },
  { "code", "product_code" },     { NULL },
};

static const RvVocabulary vocabulary = { "invoice2data", fields, columns };

static void
read_value (RvExtractorResult *result, const char *name, JsonNode *node,
            void (*add) (RvExtractorResult *, const RvRawValue *))
{
  g_autofree char *number = rv_json_node_is_number (node) ? rv_json_node_text (node) : NULL;

  add (result, &(RvRawValue){ name, rv_json_node_string (node), number, .confidence = 1,
                              .naming = RV_NAMING_FREE });
}

/* A list has rows, or the values of a pattern that matched more than once. */
static void
read_item (RvExtractorResult *result, const char *name, JsonNode *item)
{
  JsonObjectIter iter;
  const char *column;
  JsonNode *node;

  if (!JSON_NODE_HOLDS_OBJECT (item))
    {
      read_value (result, name, item, rv_extractor_result_add_field);
      return;
    }

  rv_extractor_result_begin_row (
      result, rv_json_names_match (name, "lines") ? RV_EXTRACTOR_RESULT_LINES : name);
  json_object_iter_init_ordered (&iter, json_node_get_object (item));
  while (json_object_iter_next_ordered (&iter, &column, &node))
    read_value (result, column, node, rv_extractor_result_add_cell);
}

RvExtractorResult *
rv_invoice2data_read (JsonObject *root, GError **error)
{
  RvExtractorResult *result;
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  if (rv_json_find (root, "issuer") == NULL ||
      (rv_json_find (root, "amount") == NULL && rv_json_find (root, "invoice_number") == NULL))
    return NULL;

  result = rv_extractor_result_new (&vocabulary);
  json_object_iter_init_ordered (&iter, root);
  while (json_object_iter_next_ordered (&iter, &name, &node))
    if (!JSON_NODE_HOLDS_ARRAY (node))
      read_item (result, name, node);
    else
      for (guint i = 0; i < rv_json_length (json_node_get_array (node)); i++)
        read_item (result, name, json_array_get_element (json_node_get_array (node), i));
  return result;
}
