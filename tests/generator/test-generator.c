/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-generated-invoice.h"
#include "generator/rv-wording.h"

#include <math.h>
#include <poppler.h>

#define INVOICES_PER_COUNTRY 4

static GPtrArray *invoices;

/* Leaves out white space, so that it does not matter where a line breaks. */
static char *
squeeze (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \n", -1);

  return g_strjoinv ("", words);
}

static char *
read_pages (GBytes *pdf)
{
  PopplerDocument *document = poppler_document_new_from_bytes (pdf, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_nonnull (document);
  for (int i = 0; i < poppler_document_get_n_pages (document); i++)
    {
      PopplerPage *page = poppler_document_get_page (document, i);
      g_autofree char *page_text = poppler_page_get_text (page);

      g_string_append (text, page_text);
      g_object_unref (page);
    }
  g_object_unref (document);
  return squeeze (text->str);
}

/* Other columns come between the lines of a wrapped text, so it may be found in pieces. */
static gboolean
is_in_pieces (const char *pages, const char *text)
{
  while (*text != '\0')
    {
      g_autofree char *piece = g_strdup (text);

      while (strstr (pages, piece) == NULL)
        *g_utf8_prev_char (piece + strlen (piece)) = '\0';
      if (g_utf8_strlen (piece, -1) < MIN (3, g_utf8_strlen (text, -1)))
        return FALSE;
      text += strlen (piece);
    }
  return TRUE;
}

static void
assert_printed (const char *name, const char *pages, const GPtrArray *values)
{
  for (guint i = 0; i < values->len; i++)
    {
      const RvPrintedValue *value = values->pdata[i];
      g_autofree char *text = squeeze (value->text);
      gboolean may_wrap =
          value->kind == RV_PRINTED_NAME || g_str_equal (value->name, "description");

      if (may_wrap ? !is_in_pieces (pages, text) : strstr (pages, text) == NULL)
        g_test_fail_printf ("%s does not print its %s, %s", name, value->name, value->text);
    }
}

static gint64
cents (const RvPrintedValue *value)
{
  return value != NULL ? llround (g_ascii_strtod (value->canonical, NULL) * 100) : 0;
}

static gint64
field_cents (const RvGeneratedInvoice *invoice, const char *name)
{
  return cents (rv_generated_invoice_get_field (invoice, name));
}

static void
test_same_seed_gives_same_document (void)
{
  for (guint32 seed = 0; seed < 5; seed++)
    {
      g_autoptr (RvGeneratedInvoice) again = rv_generated_invoice_new (seed);
      g_autoptr (JsonObject) first_truth = rv_generated_invoice_to_truth (invoices->pdata[seed]);
      g_autoptr (JsonObject) second_truth = rv_generated_invoice_to_truth (again);

      g_assert_true (
          g_bytes_equal (again->pdf, ((RvGeneratedInvoice *) invoices->pdata[seed])->pdf));
      g_assert_true (json_object_equal (first_truth, second_truth));
    }
}

static void
test_every_value_is_printed (void)
{
  for (guint i = 0; i < invoices->len; i++)
    {
      const RvGeneratedInvoice *invoice = invoices->pdata[i];
      g_autofree char *pages = read_pages (invoice->pdf);

      assert_printed (invoice->name, pages, invoice->fields);
      assert_printed (invoice->name, pages, invoice->cells);
      assert_printed (invoice->name, pages, invoice->decoys);
    }
}

static void
test_required_fields_are_there (void)
{
  static const char *const names[] = { "invoice_number", "invoice_date", "vendor_name",
                                       "buyer_name",     "currency",     "total" };

  for (guint i = 0; i < invoices->len; i++)
    for (guint j = 0; j < G_N_ELEMENTS (names); j++)
      if (rv_generated_invoice_get_field (invoices->pdata[i], names[j]) == NULL)
        g_test_fail_printf ("%s has no %s", ((RvGeneratedInvoice *) invoices->pdata[i])->name,
                            names[j]);
}

static void
test_sums_add_up (void)
{
  for (guint i = 0; i < invoices->len; i++)
    {
      const RvGeneratedInvoice *invoice = invoices->pdata[i];
      gint64 net = field_cents (invoice, "net_total");
      gint64 tax = field_cents (invoice, "tax_total");
      gint64 total = field_cents (invoice, "total");
      gint64 rounding = field_cents (invoice, "rounding");
      gint64 lines =
          field_cents (invoice, "charge_total") - field_cents (invoice, "allowance_total");
      gint64 due = total + field_cents (invoice, "previous_balance") -
                   field_cents (invoice, "prepaid_total") - field_cents (invoice, "withheld_total");

      g_test_message ("%s", invoice->name);
      for (guint j = 0; j < invoice->cells->len; j++)
        {
          const RvPrintedValue *cell = invoice->cells->pdata[j];

          lines += g_str_equal (cell->name, "amount") ? cents (cell) : 0;
        }

      if (net != 0 && tax != 0)
        {
          g_assert_true (net + tax == total || net + tax + rounding == total);
          g_assert_true (lines == net || lines == net + tax);
        }
      if (rv_generated_invoice_get_field (invoice, "amount_due") != NULL)
        g_assert_true (field_cents (invoice, "amount_due") == due ||
                       field_cents (invoice, "amount_due") == due + rounding);
    }
}

static void
test_ibans_have_valid_check_digits (void)
{
  guint n_ibans = 0;

  for (guint i = 0; i < invoices->len; i++)
    {
      const RvPrintedValue *iban = rv_generated_invoice_get_field (invoices->pdata[i], "iban");
      g_autofree char *turned = NULL;
      int remainder = 0;

      if (iban == NULL)
        continue;

      turned = g_strdup_printf ("%s%.4s", iban->canonical + 4, iban->canonical);
      for (const char *p = turned; *p != '\0'; p++)
        remainder =
            (g_ascii_isdigit (*p) ? remainder * 10 + *p - '0' : remainder * 100 + *p - 'A' + 10) %
            97;
      g_assert_cmpint (remainder, ==, 1);
      n_ibans++;
    }
  g_assert_cmpuint (n_ibans, >, 0);
}

static void
test_decoys_are_no_true_values (void)
{
  guint kinds = 0;

  for (guint i = 0; i < invoices->len; i++)
    {
      const RvGeneratedInvoice *invoice = invoices->pdata[i];

      for (guint j = 0; j < invoice->decoys->len; j++)
        {
          const RvPrintedValue *decoy = invoice->decoys->pdata[j];

          kinds |= 1U << decoy->kind;
          for (guint k = 0; k < invoice->fields->len; k++)
            g_assert_cmpstr (decoy->canonical, !=,
                             ((RvPrintedValue *) invoice->fields->pdata[k])->canonical);
        }
    }
  g_assert_cmphex (kinds, ==,
                   1U << RV_PRINTED_DATE | 1U << RV_PRINTED_NUMBER | 1U << RV_PRINTED_AMOUNT |
                       1U << RV_PRINTED_NAME);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) countries = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);

  countries = rv_wording_list_countries ();
  invoices = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_generated_invoice_free);
  for (guint32 seed = 0; seed < INVOICES_PER_COUNTRY * g_strv_length (countries); seed++)
    {
      RvGeneratedInvoice *invoice = rv_generated_invoice_new (seed);

      if (invoice != NULL)
        g_ptr_array_add (invoices, invoice);
    }

  g_test_add_func ("/generator/same-seed-gives-same-document", test_same_seed_gives_same_document);
  g_test_add_func ("/generator/every-value-is-printed", test_every_value_is_printed);
  g_test_add_func ("/generator/required-fields-are-there", test_required_fields_are_there);
  g_test_add_func ("/generator/sums-add-up", test_sums_add_up);
  g_test_add_func ("/generator/ibans-have-valid-check-digits", test_ibans_have_valid_check_digits);
  g_test_add_func ("/generator/decoys-are-no-true-values", test_decoys_are_no_true_values);
  status = g_test_run ();

  g_ptr_array_unref (invoices);
  return status;
}
