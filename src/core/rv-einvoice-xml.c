/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-einvoice-xml.h"

#include "core/rv-text.h"

#define MAX_ACCOUNTS 50
#define MAX_LENGTH 200

/* The codes of UNTDID 4461 for a direct debit and a SEPA direct debit. */
#define IS_DIRECT_DEBIT "[. = 49 or . = 59]"

#define CII_MEANS "*/*/SpecifiedTradeSettlementPaymentMeans/"

/* XPaths from the root element. */
typedef struct
{
  const char *type_code;
  const char *accounts;
  const char *payee;
  const char *seller_names;
  const char *direct_debit;
  const char *debited_account;
} Paths;

static const Paths cii = {
  "*/TypeCode",
  CII_MEANS "PayeePartyCreditorFinancialAccount/*[self::IBANID or self::ProprietaryID]",
  "*/*/PayeeTradeParty/Name",
  "*/*/SellerTradeParty/Name | */*/SellerTradeParty/*/TradingBusinessName",
  CII_MEANS "TypeCode" IS_DIRECT_DEBIT,
  CII_MEANS "PayerPartyDebtorFinancialAccount/IBANID",
};

static const Paths ubl = {
  "InvoiceTypeCode",
  "PaymentMeans/PayeeFinancialAccount/ID",
  "PayeeParty/PartyName/Name",
  "AccountingSupplierParty/Party/*/*[self::Name or self::RegistrationName]",
  "PaymentMeans/PaymentMeansCode" IS_DIRECT_DEBIT,
  "PaymentMeans/PaymentMandate/PayerFinancialAccount/ID",
};

/* Returns the text of the first match, or NULL if there is none or it is blank. */
static char *
read_text (xmlXPathContext *context, xmlNode *root, const char *path)
{
  g_autoptr (xmlXPathObject) nodes = rv_xml_select (context, root, path);
  g_autofree char *text = rv_text_tidy (rv_xml_get_text (nodes, 0));

  return *text != '\0' ? rv_text_shorten (text, MAX_LENGTH) : NULL;
}

/* A type code that maps to no kind of ours is taken for an invoice. */
static RvKind
read_kind (xmlXPathContext *context, xmlNode *root, const Paths *paths)
{
  g_autofree char *code = read_text (context, root, paths->type_code);
  RvKind kind =
      code != NULL ? rv_kind_from_code (g_ascii_strtoull (code, NULL, 10)) : RV_KIND_UNKNOWN;

  if (g_str_equal (root->name, "CreditNote"))
    return RV_KIND_CREDIT_NOTE;
  return kind != RV_KIND_UNKNOWN ? kind : RV_KIND_INVOICE;
}

static GStrv
read_accounts (xmlXPathContext *context, xmlNode *root, const Paths *paths)
{
  g_autoptr (xmlXPathObject) nodes = rv_xml_select (context, root, paths->accounts);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) accounts = g_strv_builder_new ();

  for (int i = 0; i < rv_xml_count (nodes) && g_hash_table_size (seen) < MAX_ACCOUNTS; i++)
    {
      g_autofree char *brief = rv_text_shorten (rv_xml_get_text (nodes, i), MAX_LENGTH);
      g_autofree char *folded = rv_text_fold (brief, RV_FOLD_SPACE);
      char *account = g_ascii_strup (folded, -1);

      if (g_hash_table_add (seen, account) && *account != '\0')
        g_strv_builder_add (accounts, account);
    }
  return g_strv_builder_end (accounts);
}

static char *
read_other_payee (xmlXPathContext *context, xmlNode *root, const Paths *paths)
{
  g_autofree char *payee = read_text (context, root, paths->payee);
  g_autoptr (xmlXPathObject) sellers = rv_xml_select (context, root, paths->seller_names);

  for (int i = 0; payee != NULL && i < rv_xml_count (sellers); i++)
    if (rv_text_are_alike (payee, rv_xml_get_text (sellers, i)))
      return NULL;
  return g_steal_pointer (&payee);
}

RvEinvoiceTerms
rv_einvoice_terms_select (xmlDoc *document)
{
  g_autoptr (xmlXPathContext) context = xmlXPathNewContext (document);
  xmlNode *root = xmlDocGetRootElement (document);
  const Paths *paths = g_str_has_prefix ((const char *) root->name, "CrossIndustry") ? &cii : &ubl;
  g_autoptr (xmlXPathObject) debit = rv_xml_select (context, root, paths->direct_debit);

  return (RvEinvoiceTerms){ read_kind (context, root, paths), read_accounts (context, root, paths),
                            read_other_payee (context, root, paths), rv_xml_count (debit) > 0,
                            read_text (context, root, paths->debited_account) };
}

RvEinvoiceTerms
rv_einvoice_terms_parse (GBytes *bytes)
{
  g_autofree char *root_namespace = NULL;
  g_autoptr (xmlDoc) document = rv_xml_parse (bytes, &root_namespace, NULL);

  if (document == NULL)
    return (RvEinvoiceTerms){ 0 };

  /* This numbers the elements. Without it, libxml2 walks through siblings to sort each node set. */
  xmlXPathOrderDocElems (document);
  return rv_einvoice_terms_select (document);
}
