/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "exchange/extractors/rv-extractors.h"

#define NUMBER "INVOICE_RECEIPT_ID"
#define TOTAL "TOTAL"
#define MAX_NAMED_PAGES 20
#define MAX_QUOTED 200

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
  { "PRIOR_BALANCE", "previous_balance" },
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

/* The confidence of a summary field takes in those of both its text and its type. A cell's
 * confidence in its type is ignored, since it is 70% throughout many tables. */
static void
read_fields (RvExtractorResult *result, JsonArray *list, gboolean are_cells)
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

      /* This field only repeats the row's other cells. */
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
      (are_cells ? rv_extractor_result_add_cell : rv_extractor_result_add_field) (result, &value);
    }
}

static void
read_expense (RvExtractorResult *result, JsonObject *expense)
{
  JsonArray *groups = rv_extractor_get_array (expense, "LineItemGroups");

  read_fields (result, rv_extractor_get_array (expense, "SummaryFields"), FALSE);
  for (guint i = 0; i < rv_json_length (groups); i++)
    {
      JsonArray *items = rv_extractor_get_array (rv_json_object_at (groups, i), "LineItems");

      for (guint j = 0; j < rv_json_length (items); j++)
        {
          rv_extractor_result_begin_row (result, RV_EXTRACTOR_RESULT_LINES);
          read_fields (
              result,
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

/* Counts the runs of pages that have the same value for @type. Pages without one are skipped, so
 * the result is 0 if no page has it. */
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

/* Textract makes a document of each page. The invoice numbers tell which pages belong together, and
 * receipts without a number are told apart by their totals. */
static guint
count_documents (JsonArray *expenses)
{
  guint count = count_runs (expenses, NUMBER);

  return count > 0 ? count : count_runs (expenses, TOTAL);
}

static gboolean
has_status (JsonObject *answer, const char *wanted)
{
  const char *status = rv_extractor_get_string (answer, "JobStatus");

  return status != NULL && g_ascii_strcasecmp (status, wanted) == 0;
}

static gboolean
has_more (JsonObject *answer)
{
  return !rv_text_is_blank (rv_extractor_get_string (answer, "NextToken"));
}

/* Textract counts the documents of a job from 1. Without a number it is 0. */
static double
get_index (JsonArray *expenses, guint position)
{
  return rv_extractor_get_number (rv_json_object_at (expenses, position), "ExpenseIndex", 0);
}

static gboolean
skips_documents (JsonArray *expenses)
{
  for (guint i = 0; i < rv_json_length (expenses); i++)
    if (get_index (expenses, i) > i + 1)
      return TRUE;
  return FALSE;
}

static void
append_elements (JsonArray *array, JsonArray *more)
{
  for (guint i = 0; i < rv_json_length (more); i++)
    json_array_add_element (array, json_array_dup_element (more, i));
}

JsonObject *
rv_textract_join (JsonArray *list)
{
  g_autoptr (JsonObject) whole = json_object_new ();
  JsonArray *expenses = rv_json_add_array (whole, "ExpenseDocuments");
  JsonArray *warnings = rv_json_add_array (whole, "Warnings");
  JsonObject *answer = NULL;

  for (guint i = 0; i < rv_json_length (list); i++)
    {
      gboolean is_expected = i == 0 || has_more (answer);
      JsonArray *more;

      answer = rv_json_object_at (list, i);
      more = rv_extractor_get_array (answer, "ExpenseDocuments");

      /* The parts that Textract writes to S3 may lack continuation tokens. They belong together if
       * the numbering of their documents continues. */
      if (more == NULL || (!is_expected && get_index (more, 0) <= rv_json_length (expenses)))
        return NULL;

      append_elements (expenses, more);
      append_elements (warnings, rv_extractor_get_array (answer, "Warnings"));
      if (!has_status (answer, "SUCCEEDED"))
        rv_json_put_string (whole, "JobStatus", rv_extractor_get_string (answer, "JobStatus"));
    }

  rv_json_put_string (whole, "NextToken", rv_extractor_get_string (answer, "NextToken"));
  return g_steal_pointer (&whole);
}

/* Every part of a result may repeat the warnings. */
static GStrv
list_warned_pages (JsonArray *warnings)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (guint i = 0; i < rv_json_length (warnings); i++)
    {
      JsonArray *pages = rv_extractor_get_array (rv_json_object_at (warnings, i), "Pages");

      for (guint j = 0; j < rv_json_length (pages) && names->len <= MAX_NAMED_PAGES; j++)
        {
          g_autofree char *name = rv_json_node_text (json_array_get_element (pages, j));

          if (name != NULL && g_ascii_string_to_unsigned (name, 10, 1, G_MAXINT, NULL, NULL) &&
              !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
            g_ptr_array_add (names, names->len < MAX_NAMED_PAGES ? g_steal_pointer (&name)
                                                                 : g_strdup ("…"));
        }
    }
  return (GStrv) g_ptr_array_steal (names, NULL);
}

static void
note_unread_pages (RvExtractorResult *result, JsonArray *warnings)
{
  g_auto (GStrv) pages = list_warned_pages (warnings);
  guint n_pages = pages != NULL ? g_strv_length (pages) : 0;
  g_autofree char *list = n_pages > 0 ? g_strjoinv (", ", pages) : NULL;
  g_autofree char *message = NULL;

  if (n_pages == 0)
    message = g_strdup (_ ("Amazon Textract could not read every page, so values may be missing."));
  else
    message = g_strdup_printf (
        /* Translators: a list of numbers */
        ngettext ("Amazon Textract could not read page %s, so values may be missing.",
                  "Amazon Textract could not read pages %s, so values may be missing.", n_pages),
        list);
  rv_extractor_result_set_damage (result, message);
}

static RvExtractorResult *
refuse_failure (JsonObject *root, GError **error)
{
  const char *words = rv_extractor_get_string (root, "StatusMessage");
  g_autofree char *cause = rv_text_shorten (words != NULL ? words : "FAILED", MAX_QUOTED);

  g_set_error (error, RV_ERROR, RV_ERROR_INVALID,
               /* Translators: the service's own words */
               _ ("Amazon Textract failed on this document: “%s”. Import it without this file."),
               cause);
  return NULL;
}

RvExtractorResult *
rv_textract_read (JsonObject *root, GError **error)
{
  JsonArray *expenses = rv_extractor_get_array (root, "ExpenseDocuments");
  JsonArray *warnings = rv_extractor_get_array (root, "Warnings");
  const char *status = rv_extractor_get_string (root, "JobStatus");
  gboolean lacks_pages = has_status (root, "PARTIAL_SUCCESS") || rv_json_length (warnings) > 0;
  guint n_documents = count_documents (expenses);
  RvExtractorResult *result;

  if (has_status (root, "FAILED"))
    return refuse_failure (root, error);
  if (status != NULL && !has_status (root, "SUCCEEDED") && !has_status (root, "PARTIAL_SUCCESS"))
    return rv_extractor_refuse_unfinished (&vocabulary, status, error);
  if (expenses == NULL && rv_extractor_get_array (root, "Blocks") == NULL)
    return NULL;
  if (expenses == NULL)
    return rv_extractor_refuse_text_only (&vocabulary, "AnalyzeExpense", error);
  if (has_more (root) || (!lacks_pages && skips_documents (expenses)))
    return rv_extractor_refuse_part (&vocabulary, error);
  if (n_documents > 1)
    return rv_extractor_refuse_several (n_documents, error);

  result = rv_extractor_result_new (&vocabulary);
  for (guint i = 0; i < rv_json_length (expenses); i++)
    read_expense (result, rv_json_object_at (expenses, i));
  if (lacks_pages)
    note_unread_pages (result, warnings);
  return result;
}
