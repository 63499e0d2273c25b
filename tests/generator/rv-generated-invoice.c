/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-generated-invoice.h"

#include "generator/rv-bill-details.h"
#include "generator/rv-bill-sums.h"
#include "generator/rv-page-layouts.h"

static const char *const field_names[] = {
  "invoice_number", "invoice_date",     "due_date",  "po_number",  "vendor_name",
  "vendor_vat_id",  "buyer_name",       "iban",      "currency",   "allowance_total",
  "charge_total",   "net_total",        "tax_total", "total",      "prepaid_total",
  "withheld_total", "previous_balance", "rounding",  "amount_due", NULL,
};

static const char *const column_names[] = { "description", "quantity", "unit_price", "amount",
                                            NULL };

static gboolean
same_canonical (gconstpointer a, gconstpointer b)
{
  return g_str_equal (((const RvPrintedValue *) a)->canonical,
                      ((const RvPrintedValue *) b)->canonical);
}

static void
collect_values (RvGeneratedInvoice *self, RvBill *bill)
{
  const GPtrArray *printed = bill->printed;
  const RvPrintedValue *other_total = rv_bill_get (bill, "other_total");

  self->fields = rv_printed_values_new ();
  self->cells = rv_printed_values_new ();
  self->decoys = rv_printed_values_new ();

  for (guint i = 0; i < printed->len; i++)
    {
      const RvPrintedValue *value = printed->pdata[i];

      if (g_strv_contains (column_names, value->name))
        rv_printed_values_add (self->cells, value);
      else if (g_strv_contains (field_names, value->name) &&
               rv_generated_invoice_get_field (self, value->name) == NULL)
        rv_printed_values_add (self->fields, value);
    }

  for (guint i = 0; i < printed->len; i++)
    {
      const RvPrintedValue *value = printed->pdata[i];

      if (other_total != NULL && same_canonical (value, other_total))
        {
          g_free (self->other_total);
          self->other_total = g_strdup (value->canonical);
        }
      else if (value->kind != RV_PRINTED_TEXT && value->row == 0 &&
               !g_ptr_array_find_with_equal_func (self->fields, value, same_canonical, NULL) &&
               !g_ptr_array_find_with_equal_func (self->decoys, value, same_canonical, NULL))
        rv_printed_values_add (self->decoys, value);
    }
}

/* The first of a country's layouts is its usual one. */
static const RvPageLayout *
choose_layout (RvBill *bill)
{
  return rv_page_layout_find (rv_bill_chance (bill, 35)
                                  ? rv_wording_get (bill->country, "layouts")[0]
                                  : rv_bill_pick (bill, "layouts"));
}

/* Prints the invoice as if it had @n_pages, and sets that to the number that it has. */
static RvGeneratedInvoice *
print_invoice (const char *country, guint32 seed, guint round, guint *n_pages)
{
  RvGeneratedInvoice *self = g_new0 (RvGeneratedInvoice, 1);
  g_autoptr (RvBill) bill = rv_bill_new (country, seed, round);
  const RvPageLayout *layout = choose_layout (bill);
  g_autoptr (RvPaper) paper = NULL;

  rv_bill_set_style (bill, &layout->style);
  rv_bill_invent_details (bill);
  rv_bill_invent_sums (bill);
  rv_bill_set_count (bill, "pages", *n_pages);

  paper = rv_paper_new (bill, layout->style.is_till_roll, layout->draw_footer);
  layout->draw (paper);

  self->name = g_strdup_printf ("%s-%s-%u", country, layout->name, seed);
  self->pdf = rv_paper_finish (paper);
  collect_values (self, bill);
  *n_pages = paper->page;
  return self;
}

RvGeneratedInvoice *
rv_generated_invoice_new (guint32 seed)
{
  g_auto (GStrv) countries = rv_wording_list_countries ();
  const char *country = countries[seed % g_strv_length (countries)];
  guint round = seed / g_strv_length (countries);
  g_autoptr (RvWording) wording = rv_wording_load (country);
  g_autoptr (RvGeneratedInvoice) self = NULL;
  guint n_pages = 1;

  if (!rv_paper_can_print (rv_wording_get (wording, "title")[0]))
    return NULL;

  self = print_invoice (country, seed, round, &n_pages);
  return n_pages == 1 ? g_steal_pointer (&self) : print_invoice (country, seed, round, &n_pages);
}

void
rv_generated_invoice_free (RvGeneratedInvoice *self)
{
  g_free (self->name);
  g_free (self->other_total);
  g_bytes_unref (self->pdf);
  g_ptr_array_unref (self->fields);
  g_ptr_array_unref (self->cells);
  g_ptr_array_unref (self->decoys);
  g_free (self);
}

const RvPrintedValue *
rv_generated_invoice_get_field (const RvGeneratedInvoice *self, const char *name)
{
  for (guint i = 0; i < self->fields->len; i++)
    {
      const RvPrintedValue *value = self->fields->pdata[i];

      if (g_str_equal (value->name, name))
        return value;
    }
  return NULL;
}

JsonObject *
rv_generated_invoice_to_truth (const RvGeneratedInvoice *self)
{
  JsonObject *truth = json_object_new ();
  JsonObject *fields = json_object_new ();
  JsonObject *tables = json_object_new ();
  JsonArray *rows = json_array_new ();

  for (guint i = 0; i < self->fields->len; i++)
    {
      const RvPrintedValue *value = self->fields->pdata[i];

      json_object_set_string_member (fields, value->name, value->canonical);
    }

  for (guint i = 0; i < self->cells->len; i++)
    {
      const RvPrintedValue *cell = self->cells->pdata[i];

      if (cell->row > json_array_get_length (rows))
        json_array_add_object_element (rows, json_object_new ());
      json_object_set_string_member (json_array_get_object_element (rows, cell->row - 1),
                                     cell->name, cell->canonical);
    }

  json_object_set_array_member (tables, "line_items", rows);
  json_object_set_string_member (truth, "class", "invoice");
  json_object_set_object_member (truth, "fields", fields);
  json_object_set_object_member (truth, "tables", tables);

  if (self->other_total != NULL)
    {
      JsonObject *also_correct = json_object_new ();
      JsonArray *totals = json_array_new ();

      json_array_add_string_element (totals, self->other_total);
      json_object_set_array_member (also_correct, "total", totals);
      json_object_set_object_member (truth, "also_correct", also_correct);
    }
  return truth;
}
