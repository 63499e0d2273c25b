/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "exchange/extractors/rv-extractors.h"

/* The invoice model's names come first, then those of the receipt model. */
static const RvSynonym fields[] = {
  { "InvoiceId", "invoice_number" },
  { "InvoiceDate", "invoice_date" },
  { "VendorName", "vendor_name" },
  { "VendorAddressRecipient", "vendor_name" },
  { "VendorTaxId", "vendor_vat_id" },
  { "CustomerName", "buyer_name" },
  { "BillingAddressRecipient", "buyer_name" },
  { "CustomerAddressRecipient", "buyer_name" },
  { "CustomerTaxId", "buyer_vat_id" },
  { "PurchaseOrder", "po_number" },
  { "CurrencyCode", "currency" },
  { "PreviousUnpaidBalance", "previous_balance" },
  { "TotalDiscount", "allowance_total" },
  { "SubTotal", "net_total" },
  { "TotalTax", "tax_total" },
  { "InvoiceTotal", "total" },
  { "MerchantName", "vendor_name" },
  { "TransactionDate", "invoice_date" },
  { "Tax", "tax_total" },
  { NULL },
};

static const RvSynonym columns[] = {
  { "Name", "description" },
  { "Price", "unit_price" },
  { "TotalPrice", "amount" },
  { NULL },
};

static const RvVocabulary vocabulary = { "Azure Document Intelligence", fields, columns };

typedef struct
{
  RvExtractorResult *result;
  GHashTable *sizes; /* the width and height of each page, by its number */
  RvNaming naming;
} Reader;

/* Finds a member by either name. Version 3 of the API renamed much of 2.1, and the Python SDK for
 * version 3 writes "value" for every "valueKind". */
static JsonNode *
find_either (JsonObject *object, const char *name, const char *other_name)
{
  JsonNode *node = rv_json_find (object, name);

  return node != NULL ? node : rv_json_find (object, other_name);
}

static JsonArray *
find_list (JsonObject *object, const char *name, const char *other_name)
{
  JsonArray *array = rv_extractor_get_array (object, name);

  return array != NULL ? array : rv_extractor_get_array (object, other_name);
}

static int
get_page_number (JsonObject *object)
{
  double number =
      rv_extractor_get_number (object, "pageNumber", rv_extractor_get_number (object, "page", 1));

  return (int) CLAMP (number, 0, G_MAXINT);
}

/* Coordinates are in the unit of their page: inches for a PDF, pixels for a picture. */
static RvPlace
read_place (const Reader *self, JsonObject *field)
{
  JsonObject *first = rv_json_object_at (rv_extractor_get_array (field, "boundingRegions"), 0);
  JsonObject *region = first != NULL ? first : field;
  int number = get_page_number (region);
  const double *size = g_hash_table_lookup (self->sizes, GINT_TO_POINTER (number));

  if (size == NULL)
    return (RvPlace){ 0 };
  return rv_extractor_read_polygon (find_list (region, "polygon", "boundingBox"), number, size[0],
                                    size[1]);
}

static JsonObject *
get_money (JsonObject *field)
{
  JsonObject *money = rv_json_node_object (find_either (field, "valueCurrency", "value"));

  return rv_json_node_is_number (rv_json_find (money, "amount")) ? money : NULL;
}

static char *
read_exact (JsonObject *field)
{
  static const char *const names[] = {
    "valueString",      "valueNumber",        "valueDate",          "valueInteger", "valueTime",
    "valuePhoneNumber", "valueSelectionMark", "valueCountryRegion", "value"
  };
  char *text = rv_json_node_text (rv_json_find (get_money (field), "amount"));

  for (gsize i = 0; i < G_N_ELEMENTS (names) && text == NULL; i++)
    text = rv_json_node_text (rv_json_find (field, names[i]));
  return text;
}

static void
read_value (const Reader *self, const char *name, JsonObject *field, gboolean is_spare,
            void (*add) (RvExtractorResult *, const RvRawValue *))
{
  g_autofree char *exact = read_exact (field);

  add (self->result, &(RvRawValue){
                         .name = name,
                         .printed = rv_json_node_string (find_either (field, "content", "text")),
                         .exact = exact,
                         .currency = rv_json_node_string (
                             find_either (get_money (field), "currencyCode", "code")),
                         .confidence = rv_extractor_get_confidence (field, 1),
                         .place = read_place (self, field),
                         .naming = self->naming,
                         .is_spare = is_spare,
                     });
}

/* NULL unless @field is made of further fields. */
static JsonObject *
get_parts (JsonObject *field)
{
  const char *type = rv_json_node_string (find_either (field, "type", "valueType"));

  return g_strcmp0 (type, "dictionary") == 0 ? rv_extractor_get_object (field, "value")
                                             : rv_extractor_get_object (field, "valueObject");
}

static void
read_parts (const Reader *self, JsonObject *parts, gboolean is_spare,
            void (*add) (RvExtractorResult *, const RvRawValue *))
{
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  json_object_iter_init_ordered (&iter, parts);
  while (json_object_iter_next_ordered (&iter, &name, &node))
    read_value (self, name, rv_json_node_object (node), is_spare, add);
}

/* A list item usually becomes a row. The vendor's accounts are a list too, but become fields. */
static void
read_item (const Reader *self, const char *name, JsonObject *item)
{
  JsonObject *parts = get_parts (item);

  if (parts == NULL)
    {
      read_value (self, name, item, FALSE, rv_extractor_result_add_field);
    }
  else if (rv_json_names_match (name, "PaymentDetails"))
    {
      read_parts (self, parts, TRUE, rv_extractor_result_add_field);
    }
  else
    {
      rv_extractor_result_begin_row (
          self->result, rv_json_names_match (name, "Items") ? RV_EXTRACTOR_RESULT_LINES : name);
      read_parts (self, parts, FALSE, rv_extractor_result_add_cell);
    }
}

/* In a custom model, a table with a fixed number of rows is an object with its rows by name. */
static void
read_fixed_table (const Reader *self, const char *name, JsonObject *rows)
{
  g_autoptr (GList) nodes = json_object_get_values (rows);

  for (const GList *l = nodes; l != NULL; l = l->next)
    read_item (self, name, rv_json_node_object (l->data));
}

static void
read_fields (const Reader *self, JsonObject *object)
{
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  json_object_iter_init_ordered (&iter, object);
  while (json_object_iter_next_ordered (&iter, &name, &node))
    {
      JsonObject *field = rv_json_node_object (node);
      JsonArray *list = find_list (field, "valueArray", "value");

      if (list != NULL)
        for (guint i = 0; i < rv_json_length (list); i++)
          read_item (self, name, rv_json_object_at (list, i));
      else if (get_parts (field) != NULL)
        read_fixed_table (self, name, get_parts (field));
      else
        read_value (self, name, field, FALSE, rv_extractor_result_add_field);
    }
}

static GHashTable *
read_sizes (JsonArray *pages)
{
  GHashTable *sizes = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < rv_json_length (pages); i++)
    {
      JsonObject *page = rv_json_object_at (pages, i);
      double size[] = { rv_extractor_get_number (page, "width", 0),
                        rv_extractor_get_number (page, "height", 0) };

      g_hash_table_insert (sizes, GINT_TO_POINTER (get_page_number (page)),
                           g_memdup2 (size, sizeof size));
    }
  return sizes;
}

static RvExtractorResult *
read_analysis (JsonObject *analysis, GError **error)
{
  JsonArray *documents = find_list (analysis, "documents", "documentResults");
  JsonObject *document = rv_json_object_at (documents, 0);
  const char *type = rv_extractor_get_string (document, "docType");
  g_autoptr (GHashTable) sizes = read_sizes (find_list (analysis, "pages", "readResults"));
  Reader self = { .sizes = sizes };

  if (rv_json_length (documents) > 1)
    return rv_extractor_refuse_several (rv_json_length (documents), error);
  if (rv_extractor_get_object (document, "fields") == NULL)
    return rv_extractor_refuse_text_only (&vocabulary, "prebuilt-invoice", error);

  self.result = rv_extractor_result_new (&vocabulary);
  if (type != NULL &&
      (g_str_has_prefix (type, "receipt") || g_str_equal (type, "prebuilt:receipt")))
    rv_extractor_result_mark_as_receipt (self.result);
  if (g_strcmp0 (type, "invoice") != 0 && g_strcmp0 (type, "prebuilt:invoice") != 0)
    self.naming = RV_NAMING_FREE;
  read_fields (&self, rv_extractor_get_object (document, "fields"));
  return self.result;
}

/* The REST API wraps a result in the state of its operation, and the SDKs do not. */
RvExtractorResult *
rv_azure_read (JsonObject *root, GError **error)
{
  JsonObject *analysis = rv_extractor_get_object (root, "analyzeResult");
  const char *status = rv_extractor_get_string (root, "status");

  if (status != NULL && g_ascii_strcasecmp (status, "succeeded") != 0 &&
      (analysis != NULL || rv_json_find (root, "createdDateTime") != NULL))
    return rv_extractor_refuse_unfinished (&vocabulary, status, error);

  if (analysis == NULL &&
      (rv_json_find (root, "readResults") != NULL ||
       (rv_json_find (root, "modelId") != NULL && find_list (root, "documents", "pages") != NULL)))
    analysis = root;
  return analysis != NULL ? read_analysis (analysis, error) : NULL;
}
