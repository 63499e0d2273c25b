/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "core/rv-template.h"
#include "exchange/rv-csv.h"
#include "exchange/rv-extraction.h"
#include "fuzz/rv-fuzz.h"

static char *
print_document (const RvDocument *document)
{
  g_autoptr (JsonObject) object = rv_document_to_json (document);

  return rv_json_print_object (object, FALSE);
}

/* What was imported comes back from the project as it went in. */
static void
check_document (RvDocument *document)
{
  g_autoptr (GArray) slots = rv_document_list_slots (document);
  g_autofree char *stored = print_document (document);
  g_autoptr (JsonNode) node = rv_json_parse_stored (stored, NULL);
  g_autoptr (RvDocument) loaded =
      rv_document_from_json (document->klass, rv_json_node_object (node));
  g_autoptr (GArray) loaded_slots = rv_document_list_slots (loaded);

  g_assert_cmpuint (loaded_slots->len, ==, slots->len);
  for (guint i = 0; i < slots->len; i++)
    {
      const RvValue *value = g_array_index (slots, RvSlot, i).value;
      const RvValue *again = g_array_index (loaded_slots, RvSlot, i).value;

      if (value->text == NULL)
        continue;
      g_assert_true (value->confidence >= 0 && value->confidence <= 1);
      g_assert_cmpstr (again->text, ==, value->text);
      g_assert_cmpstr (again->value, ==, value->value);
      g_assert_cmpint (again->given.page, ==, value->given.page);
    }
}

static gboolean
try_extraction (GBytes *input)
{
  static RvConfig *config;
  g_autoptr (RvDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *note = NULL;
  gboolean is_einvoice = rv_einvoice_recognize (input);

  if (config == NULL)
    config = rv_template_new_invoice ();

  document = rv_extraction_read_with_note (input, config, &note, &error);
  if (document == NULL)
    {
      rv_assert_text (error->message);
      return FALSE;
    }

  g_assert_no_error (error);
  if (note != NULL || is_einvoice)
    rv_assert_text (note);
  check_document (document);
  return TRUE;
}

static gboolean
try_catalog (GBytes *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RvCsv) csv = rv_csv_new (input, &error);
  const char *const *row;

  while (csv != NULL && (row = rv_csv_read (csv, &error)) != NULL)
    for (guint i = 0; rv_csv_get_titles (csv)[i] != NULL; i++)
      rv_assert_text (row[i]);

  if (csv == NULL || error != NULL)
    rv_assert_text (error->message);
  return error == NULL;
}

gboolean
rv_fuzz_importers (GBytes *input)
{
  return try_extraction (input) || try_catalog (input);
}
