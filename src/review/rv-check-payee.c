/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-checks.h"

#include <glib/gi18n.h>

#include "core/rv-text.h"

/* Takes @message. */
static RvIssue *
raise_issue (const RvDocument *document, const char *subject, char *message, GPtrArray *issues)
{
  g_autofree char *text = message;
  RvIssue *issue =
      rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_PAYEE, document->number, subject, "%s", text);

  issue->person_only = TRUE;
  g_ptr_array_add (issues, issue);
  return issue;
}

/* An account that is no IBAN is looked for as words. */
static gboolean
is_shown (RvEvidence *evidence, const RvField *field, const char *account)
{
  g_autoptr (GPtrArray) as_iban = rv_evidence_find (evidence, field, account);
  g_autoptr (GPtrArray) as_words = rv_evidence_find_words (evidence, account);

  return as_iban->len + as_words->len > 0;
}

/* The account that the field took is checked as its value. */
static void
check_accounts (const RvComparison *comparison, const RvSlot *iban, GPtrArray *issues)
{
  GStrv accounts = comparison->document->einvoice.accounts;

  for (guint i = 0; accounts != NULL && accounts[i] != NULL; i++)
    {
      g_autofree char *subject = g_strdup_printf ("account@%u", i + 1);

      if (!rv_text_are_alike (accounts[i], iban->value->value) &&
          !rv_text_are_alike (accounts[i], iban->value->original) &&
          !is_shown (comparison->evidence, iban->field, accounts[i]))
        raise_issue (
            comparison->document, subject,
            g_strdup_printf (
                _ ("The e-invoice names the account %s to pay into, which the pages do not show."),
                accounts[i]),
            issues);
    }
}

/* Such as a factor, who collects for the vendor. */
static void
check_other_payee (const RvComparison *comparison, GPtrArray *issues)
{
  const char *payee = comparison->document->einvoice.payee;
  g_autoptr (GPtrArray) shown =
      payee != NULL ? rv_evidence_find_words (comparison->evidence, payee) : NULL;

  if (shown != NULL && shown->len == 0)
    raise_issue (comparison->document, "payee",
                 g_strdup_printf (
                     _ ("The e-invoice is to be paid to “%s”, whom the pages do not name."), payee),
                 issues);
}

void
rv_check_payee (const RvComparison *comparison, GPtrArray *issues)
{
  RvDocument *document = comparison->document;
  const RvEinvoiceTerms *terms = &document->einvoice;
  const RvField *field = rv_class_find_field_of_type (document->klass, RV_TYPE_IBAN);
  RvSlot iban;

  if (field == NULL || !rv_document_get_slot (document, field->name, &iban))
    return;

  check_accounts (comparison, &iban, issues);
  check_other_payee (comparison, issues);

  if (terms->debited_account != NULL &&
      rv_text_are_alike (terms->debited_account, iban.value->value))
    rv_issue_add_slot (
        raise_issue (document, field->name,
                     /* Translators: a field, and an IBAN */
                     g_strdup_printf (_ ("%s: %s is the buyer’s account, which the vendor debits."),
                                      field->title, iban.value->value),
                     issues),
        &iban);
}
