/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "exchange/extractors/rv-extractors.h"

/* The invoice parser's names come first, then those of the expense parser. */
static const RvSynonym fields[] = {
  { "invoice_id", "invoice_number" },
  { "supplier_name", "vendor_name" },
  { "supplier_tax_id", "vendor_vat_id" },
  { "supplier_iban", "iban" },
  { "receiver_name", "buyer_name" },
  { "receiver_tax_id", "buyer_vat_id" },
  { "purchase_order", "po_number" },
  { "freight_amount", "charge_total" },
  { "net_amount", "net_total" },
  { "total_tax_amount", "tax_total" },
  { "total_amount", "total" },
  { "amount_paid_since_last_invoice", "prepaid_total" },
  { "receipt_date", "invoice_date" },
  { NULL },
};

static const RvVocabulary vocabulary = { "Google Document AI", fields };

typedef struct
{
  double number;
  double width;
  double height;
} Page;

typedef struct
{
  RvExtractorResult *result;
  GArray *pages; /* of Page */
} Reader;

static GArray *
read_pages (JsonArray *list)
{
  GArray *pages = g_array_new (FALSE, FALSE, sizeof (Page));

  for (guint i = 0; i < rv_json_length (list); i++)
    {
      JsonObject *object = rv_json_object_at (list, i);
      JsonObject *size = rv_extractor_get_object (object, "dimension");
      Page page = { rv_extractor_get_number (object, "pageNumber", i + 1),
                    rv_extractor_get_number (size, "width", 0),
                    rv_extractor_get_number (size, "height", 0) };

      g_array_append_val (pages, page);
    }
  return pages;
}

/* An entity names its page by an index into the pages, which may be a selection of the file's. */
static RvPlace
read_place (const Reader *self, JsonObject *entity)
{
  JsonObject *reference = rv_json_object_at (
      rv_extractor_get_array (rv_extractor_get_object (entity, "pageAnchor"), "pageRefs"), 0);
  JsonObject *polygon = rv_extractor_get_object (reference, "boundingPoly");
  JsonArray *fractions = rv_extractor_get_array (polygon, "normalizedVertices");
  double index = rv_extractor_get_number (reference, "page", 0);
  Page page = index >= 0 && index < self->pages->len
                  ? g_array_index (self->pages, Page, (guint) index)
                  : (Page){ index + 1 };

  if (rv_json_length (fractions) > 0)
    return rv_extractor_read_polygon (fractions, page.number, 1, 1);
  return rv_extractor_read_polygon (rv_extractor_get_array (polygon, "vertices"), page.number,
                                    page.width, page.height);
}

static void
read_value (const Reader *self, const char *name, JsonObject *entity,
            void (*add) (RvExtractorResult *, const RvRawValue *))
{
  JsonObject *normalized = rv_extractor_get_object (entity, "normalizedValue");
  const char *printed = rv_extractor_get_string (entity, "mentionText");

  if (printed == NULL || *printed == '\0')
    printed = rv_extractor_get_string (rv_extractor_get_object (entity, "textAnchor"), "content");

  add (self->result, &(RvRawValue){
                         .name = name,
                         .printed = printed,
                         .exact = rv_extractor_get_string (normalized, "text"),
                         .currency = rv_extractor_get_string (
                             rv_extractor_get_object (normalized, "moneyValue"), "currencyCode"),
                         .confidence = rv_extractor_get_confidence (entity, 1),
                         .place = read_place (self, entity),
                         .naming = RV_NAMING_FREE,
                     });
}

/* An entity with properties is a row, whose cells are named like "line_item/amount". */
static void
read_entity (const Reader *self, JsonObject *entity)
{
  const char *type = rv_extractor_get_string (entity, "type");
  JsonArray *cells = rv_extractor_get_array (entity, "properties");

  if (type == NULL || rv_json_length (cells) == 0)
    {
      read_value (self, type, entity, rv_extractor_result_add_field);
      return;
    }

  rv_extractor_result_begin_row (
      self->result, rv_json_names_match (type, "line_item") ? RV_EXTRACTOR_RESULT_LINES : type);
  for (guint i = 0; i < rv_json_length (cells); i++)
    {
      JsonObject *cell = rv_json_object_at (cells, i);
      const char *name = rv_extractor_get_string (cell, "type");
      const char *slash = name != NULL ? strrchr (name, '/') : NULL;

      read_value (self, slash != NULL ? slash + 1 : name, cell, rv_extractor_result_add_cell);
    }
}

/* The answer to a request wraps the document in an object, while batch processing writes the
 * document alone. */
RvExtractorResult *
rv_document_ai_read (JsonObject *root, GError **error)
{
  JsonObject *wrapped = rv_extractor_get_object (root, "document");
  JsonObject *document = wrapped != NULL ? wrapped : root;
  JsonArray *entities = rv_extractor_get_array (document, "entities");
  JsonArray *list = rv_extractor_get_array (document, "pages");
  g_autoptr (GArray) pages = read_pages (list);
  Reader self = { .pages = pages };

  if (entities == NULL && (list == NULL || rv_json_find (document, "text") == NULL))
    return NULL;
  if (rv_extractor_get_number (rv_extractor_get_object (document, "shardInfo"), "shardCount", 1) >
      1)
    return rv_extractor_refuse_part (&vocabulary, error);
  if (rv_json_length (entities) == 0)
    return rv_extractor_refuse_text_only (&vocabulary, "Invoice Parser", error);

  self.result = rv_extractor_result_new (&vocabulary);
  for (guint i = 0; i < rv_json_length (entities); i++)
    read_entity (&self, rv_json_object_at (entities, i));
  return self.result;
}
