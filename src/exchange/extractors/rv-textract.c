/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "core/rv-json.h"
#include "exchange/extractors/rv-extractors.h"

#define NUMBER "INVOICE_RECEIPT_ID"
#define TOTAL "TOTAL"

static const RvSynonym fields[] = {
  { NUMBER, "invoice_number" },
  { "INVOICE_RECEIPT_DATE", "invoice_date" },
  { "VENDOR_NAME", "vendor_name" },
  { "VENDOR_VAT_NUMBER", "vendor_vat_id" },
  { "VENDOR_GST_NUMBER", "vendor_vat_id" },
  { "VENDOR_ABN_NUMBER", "vendor_vat_id" },
  { "TAX_PAYER_ID", "vendor_vat_id" },
  { "RECEIVER_NAME", "buyer_name" },
  { "RECEIVER_VAT_NUMBER", "buyer_vat_id" },
  { "DISCOUNT", "allowance_total" },
  { "SHIPPING_HANDLING_CHARGE", "charge_total" },
  { "SERVICE_CHARGE", "charge_total" },
  { "SUBTOTAL", "net_total" },
  { "TAX", "tax_total" },
  { "AMOUNT_PAID", "prepaid_total" },
  { NULL },
};

static const RvSynonym columns[] = {
  { "ITEM", "description" },
  { "PRICE", "amount" },
  { NULL },
};

static const RvVocabulary vocabulary = { "Amazon Textract", fields, columns };

static const char *
get_text (JsonObject *field, const char *part)
{
  return rv_extractor_get_string (rv_extractor_get_object (field, part), "Text");
}

static RvPlace
read_place (JsonObject *field, JsonObject *detection)
{
  JsonObject *box =
      rv_extractor_get_object (rv_extractor_get_object (detection, "Geometry"), "BoundingBox");
  double left = rv_extractor_get_number (box, "Left", NAN);
  double top = rv_extractor_get_number (box, "Top", NAN);

  return rv_extractor_make_place (rv_extractor_get_number (field, "PageNumber", 1),
                                  (RvBox){ left, top,
                                           left + rv_extractor_get_number (box, "Width", 0),
                                           top + rv_extractor_get_number (box, "Height", 0) });
}

/* A summary field is as sure as both its reading and its type are. The type of a cell says
 * nothing: it is 70% throughout many tables. */
static void
read_fields (RvHarvest *harvest, JsonArray *list, gboolean are_cells)
{
  for (guint i = 0; i < rv_json_length (list); i++)
    {
      JsonObject *field = rv_json_object_at (list, i);
      JsonObject *detection = rv_extractor_get_object (field, "ValueDetection");
      RvRawValue value = {
        .name = get_text (field, "Type"),
        .printed = get_text (field, "ValueDetection"),
        .currency = rv_extractor_get_string (rv_extractor_get_object (field, "Currency"), "Code"),
        .confidence = rv_extractor_get_confidence (detection, 100),
        .place = read_place (field, detection),
      };

      /* It repeats the other cells. */
      if (g_strcmp0 (value.name, "EXPENSE_ROW") == 0)
        continue;

      if ((value.name == NULL || g_str_equal (value.name, "OTHER")) &&
          get_text (field, "LabelDetection") != NULL)
        {
          value.name = get_text (field, "LabelDetection");
          value.naming = RV_NAMING_PRINTED;
        }

      if (!are_cells)
        value.confidence =
            MIN (value.confidence,
                 rv_extractor_get_confidence (rv_extractor_get_object (field, "Type"), 100));
      (are_cells ? rv_harvest_add_cell : rv_harvest_add_field) (harvest, &value);
    }
}

static void
read_expense (RvHarvest *harvest, JsonObject *expense)
{
  JsonArray *groups = rv_extractor_get_array (expense, "LineItemGroups");

  read_fields (harvest, rv_extractor_get_array (expense, "SummaryFields"), FALSE);
  for (guint i = 0; i < rv_json_length (groups); i++)
    {
      JsonArray *items = rv_extractor_get_array (rv_json_object_at (groups, i), "LineItems");

      for (guint j = 0; j < rv_json_length (items); j++)
        {
          rv_harvest_begin_row (harvest, RV_HARVEST_LINES);
          read_fields (
              harvest,
              rv_extractor_get_array (rv_json_object_at (items, j), "LineItemExpenseFields"), TRUE);
        }
    }
}

static const char *
find_summary (JsonObject *expense, const char *type)
{
  JsonArray *list = rv_extractor_get_array (expense, "SummaryFields");

  for (guint i = 0; i < rv_json_length (list); i++)
    if (g_strcmp0 (get_text (rv_json_object_at (list, i), "Type"), type) == 0)
      return get_text (rv_json_object_at (list, i), "ValueDetection");
  return NULL;
}

/* How often the value of @type changes from one page to a later one, plus one; 0 if none has it. */
static guint
count_runs (JsonArray *expenses, const char *type)
{
  const char *last = NULL;
  guint count = 0;

  for (guint i = 0; i < rv_json_length (expenses); i++)
    {
      const char *text = find_summary (rv_json_object_at (expenses, i), type);

      if (text == NULL || *text == '\0')
        continue;
      count += last == NULL || !rv_json_names_match (last, text);
      last = text;
    }
  return count;
}

/* Textract makes a document of each page. Their numbers tell whether they belong together, and
 * receipts without one are told apart by their totals. */
static guint
count_documents (JsonArray *expenses)
{
  guint count = count_runs (expenses, NUMBER);

  return count > 0 ? count : count_runs (expenses, TOTAL);
}

RvHarvest *
rv_textract_read (JsonObject *root, GError **error)
{
  JsonArray *expenses = rv_extractor_get_array (root, "ExpenseDocuments");
  const char *status = rv_extractor_get_string (root, "JobStatus");
  guint n_documents = count_documents (expenses);
  RvHarvest *harvest;

  if (status != NULL && g_ascii_strcasecmp (status, "SUCCEEDED") != 0)
    return rv_extractor_refuse_unfinished (&vocabulary, status, error);
  if (expenses == NULL && rv_extractor_get_array (root, "Blocks") == NULL)
    return NULL;
  if (expenses == NULL)
    return rv_extractor_refuse_text_only (&vocabulary, "AnalyzeExpense", error);
  if (rv_extractor_get_string (root, "NextToken") != NULL)
    return rv_extractor_refuse_part (&vocabulary, error);
  if (n_documents > 1)
    return rv_extractor_refuse_several (n_documents, error);

  harvest = rv_harvest_new (&vocabulary);
  for (guint i = 0; i < rv_json_length (expenses); i++)
    read_expense (harvest, rv_json_object_at (expenses, i));
  return harvest;
}
