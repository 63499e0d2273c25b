/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/extractors/rv-einvoice.h"

#include <glib/gi18n.h>
#include <libxml/xpathInternals.h>

#include "core/rv-einvoice-xml.h"
#include "core/rv-error.h"
#include "core/rv-xml.h"
#include "exchange/extractors/rv-document-builder.h"

/* Where a syntax keeps a value, as an XPath. Of several matches the first is taken. */
typedef struct
{
  const char *name;
  const char *path;
  RvLeeway leeway;
} Term;

typedef struct
{
  RvVocabulary vocabulary;
  const char *currency;
  const char *lines;
  const Term *fields;
  const Term *columns;
} Syntax;

/* The tax total may be given again in the currency of the seller's books. */
#define IN_CURRENCY "[not(@currencyID) or not($currency) or @currencyID = $currency]"

/* ZUGFeRD 1 has other names for the sections than its successors, but the same names for their
 * content. So the sections are matched by wildcards. */
#define DOCUMENT "*/"
#define TRADE "*/*/"
#define SUMS "*/*/*/"

static const Term cii_fields[] = {
  { "invoice_number", DOCUMENT "ID" },
  { "invoice_date", DOCUMENT "IssueDateTime/*" },
  { "due_date", TRADE "SpecifiedTradePaymentTerms[not(ApplicableTradePaymentDiscountTerms)]"
                      "/DueDateDateTime/*" },
  { "due_date", TRADE "SpecifiedTradePaymentTerms/DueDateDateTime/*" },
  { "vendor_name", TRADE "SellerTradeParty/Name" },
  { "vendor_vat_id", TRADE "SellerTradeParty/SpecifiedTaxRegistration/ID[@schemeID = 'VA']" },
  { "buyer_name", TRADE "BuyerTradeParty/Name" },
  { "buyer_vat_id", TRADE "BuyerTradeParty/SpecifiedTaxRegistration/ID[@schemeID = 'VA']" },
  { "buyer_reference", TRADE "BuyerReference" },
  { "po_number", TRADE "BuyerOrderReferencedDocument/*[self::IssuerAssignedID or self::ID]" },
  { "payment_reference", TRADE "PaymentReference" },
  { "payee_name", TRADE "PayeeTradeParty/Name" },
  { "payment_means", TRADE "SpecifiedTradeSettlementPaymentMeans/TypeCode" },
  { "iban",
    TRADE "SpecifiedTradeSettlementPaymentMeans/PayeePartyCreditorFinancialAccount/IBANID" },
  { "allowance_total", SUMS "AllowanceTotalAmount" IN_CURRENCY, RV_LEEWAY_SUM },
  { "charge_total", SUMS "ChargeTotalAmount" IN_CURRENCY, RV_LEEWAY_SUM },
  { "net_total", SUMS "TaxBasisTotalAmount" IN_CURRENCY },
  { "tax_total", SUMS "TaxTotalAmount" IN_CURRENCY, RV_LEEWAY_SUM },
  { "total", SUMS "GrandTotalAmount" IN_CURRENCY, RV_LEEWAY_SIGN },
  { "prepaid_total", SUMS "TotalPrepaidAmount" IN_CURRENCY, RV_LEEWAY_SUM },
  { "rounding", SUMS "RoundingAmount" IN_CURRENCY, RV_LEEWAY_SUM },
  { "amount_due", SUMS "DuePayableAmount" IN_CURRENCY },
  { NULL },
};

static const Term cii_columns[] = {
  { "description", "SpecifiedTradeProduct/Name" },
  { "product_code", "SpecifiedTradeProduct/SellerAssignedID" },
  { "quantity", "*/BilledQuantity" },
  { "unit_price", "*/NetPriceProductTradePrice/ChargeAmount" },
  { "amount", "*/*/LineTotalAmount" },
  { NULL },
};

static const Syntax cii = {
  { "Factur-X/ZUGFeRD" },
  TRADE "InvoiceCurrencyCode",
  /* A group repeats the sum of its lines, and a line of information is not charged. */
  "*/IncludedSupplyChainTradeLineItem"
  "[not(*/LineStatusReasonCode[. = 'GROUP' or . = 'INFORMATION'])]",
  cii_fields,
  cii_columns,
};

#define SELLER "AccountingSupplierParty/Party/"
#define BUYER "AccountingCustomerParty/Party/"
#define TOTALS "LegalMonetaryTotal/"

static const Term ubl_fields[] = {
  { "invoice_number", "ID" },
  { "invoice_date", "IssueDate" },
  { "due_date", "DueDate" },
  { "due_date", "PaymentMeans/PaymentDueDate" },
  { "vendor_name", SELLER "PartyLegalEntity/RegistrationName" },
  { "vendor_name", SELLER "PartyName/Name" },
  { "vendor_vat_id", SELLER "PartyTaxScheme[TaxScheme/ID = 'VAT']/CompanyID" },
  { "buyer_name", BUYER "PartyLegalEntity/RegistrationName" },
  { "buyer_name", BUYER "PartyName/Name" },
  { "buyer_vat_id", BUYER "PartyTaxScheme[TaxScheme/ID = 'VAT']/CompanyID" },
  { "buyer_reference", "BuyerReference" },
  /* This element is required beside a seller's order number, and may then say "not applicable". */
  { "po_number", "OrderReference/ID[. != 'NA']" },
  { "payment_reference", "PaymentMeans/PaymentID" },
  { "payee_name", "PayeeParty/PartyName/Name" },
  { "payment_means", "PaymentMeans/PaymentMeansCode" },
  { "iban", "PaymentMeans/PayeeFinancialAccount/ID[not(substring(., 1, 1) >= 0)]" },
  { "account_number", "PaymentMeans/PayeeFinancialAccount/ID[substring(., 1, 1) >= 0]" },
  { "allowance_total", TOTALS "AllowanceTotalAmount", RV_LEEWAY_SUM },
  { "charge_total", TOTALS "ChargeTotalAmount", RV_LEEWAY_SUM },
  { "net_total", TOTALS "TaxExclusiveAmount" },
  { "tax_total", "TaxTotal/TaxAmount" IN_CURRENCY, RV_LEEWAY_SUM },
  { "total", TOTALS "TaxInclusiveAmount", RV_LEEWAY_SIGN },
  { "prepaid_total", TOTALS "PrepaidAmount", RV_LEEWAY_SUM },
  { "rounding", TOTALS "PayableRoundingAmount", RV_LEEWAY_SUM },
  { "amount_due", TOTALS "PayableAmount" },
  { NULL },
};

static const Term ubl_columns[] = {
  { "description", "Item/Name" },
  { "product_code", "Item/SellersItemIdentification/ID" },
  { "quantity", "*[self::InvoicedQuantity or self::CreditedQuantity]" },
  { "unit_price", "Price/PriceAmount" },
  { "amount", "LineExtensionAmount" },
  { NULL },
};

static const Syntax ubl = {
  { "UBL" },   "DocumentCurrencyCode", "*[self::InvoiceLine or self::CreditNoteLine]", ubl_fields,
  ubl_columns,
};

static const Syntax *
find_syntax (xmlDoc *document, const char *root_namespace)
{
  static const struct
  {
    const char *root;
    const char *namespace_start;
    const Syntax *syntax;
  } roots[] = {
    { "CrossIndustryInvoice", "urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:", &cii },
    { "CrossIndustryDocument", "urn:ferd:CrossIndustryDocument:invoice:", &cii },
    { "Invoice", "urn:oasis:names:specification:ubl:schema:xsd:Invoice-2", &ubl },
    { "CreditNote", "urn:oasis:names:specification:ubl:schema:xsd:CreditNote-2", &ubl },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (roots); i++)
    if (g_str_equal (xmlDocGetRootElement (document)->name, roots[i].root) &&
        g_str_has_prefix (root_namespace, roots[i].namespace_start))
      return roots[i].syntax;
  return NULL;
}

gboolean
rv_einvoice_recognize (GBytes *bytes)
{
  g_autofree char *root_namespace = NULL;
  g_autoptr (xmlDoc) document =
      rv_xml_recognize (bytes) ? rv_xml_parse_root (bytes, &root_namespace) : NULL;

  return document != NULL && find_syntax (document, root_namespace) != NULL;
}

static void
read_terms (RvExtractorResult *result, xmlXPathContext *context, xmlNode *from, const Term *terms,
            gboolean is_credit_note, void (*add) (RvExtractorResult *, const RvRawValue *))
{
  for (const Term *term = terms; term->name != NULL; term++)
    {
      g_autoptr (xmlXPathObject) nodes = rv_xml_select (context, from, term->path);
      RvRawValue value = { term->name, .confidence = 1, .is_spare = TRUE, .leeway = term->leeway };

      if (value.leeway == RV_LEEWAY_SIGN && !is_credit_note)
        value.leeway = RV_LEEWAY_NONE;
      for (int i = 0; i < rv_xml_count (nodes); i++)
        {
          value.exact = rv_xml_get_text (nodes, i);
          add (result, &value);
        }
    }
}

static RvExtractorResult *
read_invoice (xmlDoc *document, const Syntax *syntax, GError **error)
{
  g_autoptr (RvExtractorResult) result = rv_extractor_result_new (&syntax->vocabulary);
  g_autoptr (xmlXPathContext) context = xmlXPathNewContext (document);
  xmlNode *root = xmlDocGetRootElement (document);
  g_autoptr (xmlXPathObject) currency = rv_xml_select (context, root, syntax->currency);
  g_autoptr (xmlXPathObject) lines = rv_xml_select (context, root, syntax->lines);
  g_autofree char *code = g_strndup (rv_xml_get_text (currency, 0), 3);
  RvEinvoiceTerms terms;

  if (!rv_document_builder_check_rows (rv_xml_count (lines), error))
    return NULL;

  terms = rv_einvoice_terms_select (document);
  rv_extractor_result_take_terms (result, terms);
  xmlXPathRegisterVariable (context, (const xmlChar *) "currency", xmlXPathNewCString (code));
  rv_extractor_result_add_field (
      result, &(RvRawValue){ "currency", .exact = rv_xml_get_text (currency, 0), .confidence = 1 });
  read_terms (result, context, root, syntax->fields, terms.kind == RV_KIND_CREDIT_NOTE,
              rv_extractor_result_add_field);
  for (int i = 0; i < rv_xml_count (lines); i++)
    {
      rv_extractor_result_begin_row (result, RV_EXTRACTOR_RESULT_LINES);
      read_terms (result, context, lines->nodesetval->nodeTab[i], syntax->columns, FALSE,
                  rv_extractor_result_add_cell);
    }
  return g_steal_pointer (&result);
}

RvExtractorResult *
rv_einvoice_read (GBytes *bytes, GError **error)
{
  g_autofree char *root_namespace = NULL;
  g_autoptr (xmlDoc) document = rv_xml_parse (bytes, &root_namespace, error);
  const Syntax *syntax = document != NULL ? find_syntax (document, root_namespace) : NULL;

  if (document != NULL && syntax == NULL)
    g_set_error_literal (
        error, RV_ERROR, RV_ERROR_INVALID,
        _ ("It is XML, but not a Factur-X, ZUGFeRD, XRechnung or UBL invoice or credit note."));
  if (syntax == NULL)
    return NULL;

  /* This numbers the elements. Without it, libxml2 walks through siblings to sort each node set. */
  xmlXPathOrderDocElems (document);
  return read_invoice (document, syntax, error);
}
