/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-template.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"

/* The template is a resource. Its wording is here, where gettext finds it, so that a new project
 * speaks the language of the person who makes it. */

#define FIELD "classes.invoice.fields."
#define RECEIPT "classes.receipt.fields."
#define RECEIPT_COLUMN "classes.receipt.tables.line_items.columns."
#define ORDER "classes.purchase_order.fields."
#define COLUMN "classes.invoice.tables.line_items.columns."

/* clang-format off */
static const struct
{
  const char *key;
  const char *title;
  const char *text; /* a field's description or a rule's message */
} wording[] = {
  { "steps.extract", N_ ("Extract") },
  { "steps.validate", N_ ("Validate Data") },
  { "steps.agent", N_ ("Agent Review") },
  { "steps.human", N_ ("Human Review") },
  { "steps.export", N_ ("Export") },

  { "classes.invoice", N_ ("Invoice") },
  { FIELD "vendor_name", N_ ("Vendor"), N_ ("The business that issued the invoice") },
  /* Translators: whether it is an invoice, a credit note, a quote and so on */
  { FIELD "kind", N_ ("Kind"), N_ ("What its title or its e-invoice says that it is") },
  { FIELD "invoice_number", N_ ("Invoice number"),
    N_ ("The vendor’s number for this invoice or credit note") },
  { FIELD "invoice_date", N_ ("Invoice date"), N_ ("The day it was issued") },
  { FIELD "due_date", N_ ("Due date"), N_ ("The last day to pay") },
  { FIELD "po_number", N_ ("Order number"), N_ ("The buyer’s purchase order") },
  { FIELD "buyer_name", N_ ("Buyer"), N_ ("Who the invoice is addressed to") },
  { FIELD "vendor_vat_id", N_ ("Vendor’s VAT ID"), N_ ("The vendor’s, not the buyer’s") },
  { FIELD "iban", N_ ("IBAN"), N_ ("The account to pay into") },
  { FIELD "currency", N_ ("Currency"), N_ ("The currency of the amounts") },
  { FIELD "allowance_total", N_ ("Allowances"), N_ ("Discounts on the whole invoice") },
  { FIELD "charge_total", N_ ("Charges"), N_ ("Shipping and other charges on the whole invoice") },
  { FIELD "net_total", N_ ("Net total"), N_ ("After allowances and charges, before tax") },
  { FIELD "tax_total", N_ ("Tax"), N_ ("The tax at all rates together") },
  { FIELD "total", N_ ("Total"), N_ ("Including tax") },
  { FIELD "prepaid_total", N_ ("Prepaid"), N_ ("What has already been paid") },
  { FIELD "withheld_total", N_ ("Withheld"),
    N_ ("Tax, a retention or a commission that the buyer keeps back") },
  { FIELD "previous_balance", N_ ("Previous balance"), N_ ("What is still owed on earlier invoices") },
  { FIELD "rounding", N_ ("Rounding"), N_ ("Added to round the amount to pay") },
  { FIELD "amount_due", N_ ("Amount due"), N_ ("What is left to pay") },

  { "classes.invoice.tables.line_items", N_ ("Line items") },
  { COLUMN "description", N_ ("Description"), N_ ("The goods or service") },
  { COLUMN "quantity", N_ ("Quantity"), N_ ("How many units") },
  { COLUMN "unit_price", N_ ("Unit price"), N_ ("The price of one unit") },
  { COLUMN "amount", N_ ("Amount"), N_ ("The total of the row") },

  /* Translators: here and below, leave what is between braces as it is */
  { "rules.net_plus_tax", N_ ("Net plus tax is the total"),
    N_ ("Net {net_total} plus tax {tax_total} is {net_total + tax_total}, but the total is {total}.") },
  { "rules.lines_add_up", N_ ("The line items add up"),
    N_ ("With allowances and charges, the line items come to {sum(line_items.amount) - default(allowance_total, 0) + default(charge_total, 0)}, but the net total is {default(net_total, total - tax_total)}.") },
  { "rules.quantity_times_price", N_ ("Quantity times price is the amount"),
    N_ ("A row has {line_items.quantity} at {line_items.unit_price}, which is {round(line_items.quantity * line_items.unit_price)}, but its amount is {line_items.amount}.") },
  { "rules.amount_due", N_ ("The amount due is what is left to pay"),
    N_ ("The total of {total} leaves {total - default(prepaid_total, 0) + default(previous_balance, 0) - default(withheld_total, 0)} to pay, but the amount due is {amount_due}.") },
  { "rules.deductions", N_ ("Deductions have the sign of the total"),
    N_ ("Allowances ({allowance_total}), prepaid amounts ({prepaid_total}) and what is withheld ({withheld_total}) are subtracted, so they need the sign of the total, {total}.") },
  { "rules.counted_once", N_ ("Allowances and charges count once"),
    N_ ("Allowances ({allowance_total}) and charges ({charge_total}) are part of the net total, {net_total}, and are counted again in the total, {total}.") },
  { "rules.date_order", N_ ("The due date follows the invoice date"),
    N_ ("The due date, {due_date}, is before the invoice date, {invoice_date}.") },
  { "rules.iban_check_digits", N_ ("The IBAN is valid"),
    N_ ("The check digits or the length of the IBAN {iban} are wrong.") },
  { "rules.duplicate", N_ ("It is not a duplicate"),
    N_ ("Invoice {invoice_number} from {vendor_name} was received before.") },
  { "rules.known_iban", N_ ("The IBAN is the vendor’s known one"),
    N_ ("The IBAN is {iban}, but {vendor_name} last used {last_exported(iban, vendor_name)}.") },
  { "rules.total_limit", N_ ("The total is within the limit"),
    N_ ("The total, {total}, is above the limit of {total_limit}.") },
  { "rules.listed_vendor", N_ ("The vendor is in the catalog"),
    N_ ("{vendor_name} is not in the catalog of vendors.") },
  { "rules.listed_iban", N_ ("The IBAN is the one in the catalog"),
    N_ ("The IBAN is {iban}, but the catalog has {from_catalog(\"vendors\", \"iban\", \"name\", vendor_name)} for {vendor_name}.") },

  { "classes.receipt", N_ ("Receipt") },
  { RECEIPT "vendor_name", N_ ("Vendor"), N_ ("The shop or restaurant") },
  { RECEIPT "kind", N_ ("Kind"), N_ ("What its title or its e-invoice says that it is") },
  { RECEIPT "invoice_number", N_ ("Receipt number"), N_ ("The till’s number for this receipt") },
  { RECEIPT "invoice_date", N_ ("Receipt date"), N_ ("The day of the purchase") },
  { RECEIPT "vendor_vat_id", N_ ("Vendor’s VAT ID"), N_ ("The vendor’s, not the buyer’s") },
  { RECEIPT "currency", N_ ("Currency"), N_ ("The currency of the amounts") },
  { RECEIPT "allowance_total", N_ ("Allowances"), N_ ("Discounts on the whole bill") },
  { RECEIPT "charge_total", N_ ("Charges"), N_ ("Service and other charges on the whole bill") },
  { RECEIPT "net_total", N_ ("Net total"), N_ ("The subtotal without tax") },
  { RECEIPT "tax_total", N_ ("Tax"), N_ ("The tax at all rates together") },
  { RECEIPT "tip", N_ ("Tip"), N_ ("A tip that was paid, not one that is suggested") },
  { RECEIPT "rounding", N_ ("Rounding"), N_ ("Added to round the amount to pay") },
  { RECEIPT "total", N_ ("Total"), N_ ("What was paid, with tax and tip, and not the cash handed over") },
  { "classes.receipt.tables.line_items", N_ ("Line items") },
  { RECEIPT_COLUMN "description", N_ ("Description"), N_ ("The goods or service") },
  { RECEIPT_COLUMN "quantity", N_ ("Quantity"), N_ ("How many units") },
  { RECEIPT_COLUMN "unit_price", N_ ("Unit price"), N_ ("The price of one unit") },
  { RECEIPT_COLUMN "amount", N_ ("Amount"), N_ ("The total of the row") },
  { "rules.receipt_sum", N_ ("A receipt’s net plus tax is its total"),
    N_ ("Net {net_total} plus tax {tax_total} is {net_total + tax_total}, but the total is {total}.") },
  { "rules.receipt_lines", N_ ("A receipt’s line items add up"),
    N_ ("The line items come to {sum(line_items.amount)}, which does not lead to the total, {total}.") },
  { "rules.receipt_duplicate", N_ ("A receipt is not a duplicate"),
    N_ ("A receipt of {invoice_date} for {total} was received before.") },
  { "rules.receipt_total_limit", N_ ("A receipt’s total is within the limit"),
    N_ ("The total, {total}, is above the limit of {total_limit}.") },

  { "classes.purchase_order", N_ ("Purchase order") },
  { ORDER "vendor_name", N_ ("Vendor"), N_ ("The business that the order is addressed to") },
  { ORDER "buyer_name", N_ ("Buyer"), N_ ("Who placed the order") },
  { ORDER "order_number", N_ ("Order number"), N_ ("The buyer’s number for this order") },
  { ORDER "order_date", N_ ("Order date"), N_ ("The day it was issued") },
  { ORDER "currency", N_ ("Currency"), N_ ("The currency of the amounts") },
  { ORDER "net_total", N_ ("Net total"), N_ ("The value of the order, before tax") },
  { "rules.has_order", N_ ("The invoice comes with its order"),
    N_ ("The purchase order is missing.") },
  { "rules.same_order", N_ ("The invoice is for this order"),
    N_ ("The invoice is for order {invoice.po_number}, but the order is {purchase_order.order_number}.") },
  { "rules.same_vendor", N_ ("The invoice is from the order’s vendor"),
    N_ ("The invoice is from {invoice.vendor_name}, but the order went to {purchase_order.vendor_name}.") },
  { "rules.same_currency", N_ ("The invoice is in the order’s currency"),
    N_ ("The invoice is in {invoice.currency}, but the order is in {purchase_order.currency}.") },
  { "rules.within_order", N_ ("No more is invoiced than was ordered"),
    N_ ("{sum(invoice.net_total)} is invoiced, but only {sum(purchase_order.net_total)} was ordered.") },
};
/* clang-format on */

static gboolean
is_rule (const char *key)
{
  return g_str_has_prefix (key, "rules.");
}

static JsonObject *
load (const char *name)
{
  g_autofree char *path = g_strdup_printf ("/org/example/Reviewer/templates/%s.json", name);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

  return rv_json_parse_object (g_bytes_get_data (bytes, NULL), -1, NULL);
}

/* A template other than the invoice's is a list of settings to apply on top of that. Rules first
 * get their messages in English, which is known to parse. */
static char *
read_template (const char *name)
{
  g_autoptr (JsonObject) settings = load ("invoice");
  g_autoptr (JsonObject) additions =
      g_str_equal (name, "invoice") ? json_object_new () : load (name);
  g_autoptr (GList) keys = json_object_get_members (additions);

  for (GList *l = keys; l != NULL; l = l->next)
    rv_json_assign (settings, l->data, json_object_dup_member (additions, l->data));

  for (gsize i = 0; i < G_N_ELEMENTS (wording); i++)
    {
      JsonObject *object = rv_json_node_object (rv_json_lookup (settings, wording[i].key));

      if (object == NULL)
        continue;

      rv_json_put_string (object, "title", gettext (wording[i].title));
      if (is_rule (wording[i].key))
        rv_json_put_string (object, "message", wording[i].text);
      else if (wording[i].text != NULL)
        rv_json_put_string (object, "description", gettext (wording[i].text));
    }
  return rv_json_print_object (settings, FALSE);
}

/* A translation is not used if the expressions between its braces do not parse. */
static void
translate_message (RvConfig **config, const char *rule, const char *message)
{
  const char *translation = gettext (message);
  g_autofree char *key = g_strconcat (rule, ".message", NULL);
  g_autoptr (JsonNode) value = json_node_init_string (json_node_alloc (), translation);
  RvConfig *translated = NULL;

  if (!g_str_equal (translation, message))
    translated = rv_config_with_setting (*config, key, value, NULL);
  if (translated != NULL)
    {
      rv_config_unref (*config);
      *config = translated;
    }
}

RvConfig *
rv_template_new (const char *name, GError **error)
{
  g_autofree char *json = NULL;
  RvConfig *config;

  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!g_strv_contains ((const char *const[]){ "invoice", "orders", NULL }, name))
    {
      g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND, _ ("There is no template “%s”."), name);
      return NULL;
    }

  json = read_template (name);
  config = rv_config_new (json, error);
  for (gsize i = 0; config != NULL && i < G_N_ELEMENTS (wording); i++)
    if (is_rule (wording[i].key))
      translate_message (&config, wording[i].key, wording[i].text);
  return config;
}

RvConfig *
rv_template_new_invoice (void)
{
  return rv_template_new ("invoice", NULL);
}
