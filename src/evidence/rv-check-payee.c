/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "core/rv-text.h"

/* Takes @message. */
static RvIssue *
raise_issue (RvAssessment *assessment, const RvDocument *document, const char *subject,
             RvMessage *message)
{
  RvIssue *issue = rv_assessment_raise (assessment, document, subject, RV_ISSUE_WARNING,
                                        RV_CAUSE_PAYEE, message);

  issue->person_only = TRUE;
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

/* The account that is in the field is passed over, since it is checked as a value. */
static void
check_accounts (RvAssessment *assessment, const RvComparison *comparison, const RvSlot *iban)
{
  GStrv accounts = comparison->document->einvoice.accounts;

  for (guint i = 0; accounts != NULL && accounts[i] != NULL; i++)
    {
      g_autofree char *subject = g_strdup_printf ("account@%u", i + 1);

      if (!rv_text_are_alike (accounts[i], iban->value->value) &&
          !rv_text_are_alike (accounts[i], iban->value->original) &&
          !is_shown (comparison->evidence, iban->field, accounts[i]))
        raise_issue (assessment, comparison->document, subject,
                     rv_message_new (RV_MESSAGE_ACCOUNT_NOT_SHOWN, RV_ARG_TEXT (accounts[i])));
    }
}

/* Such as a factor, who collects for the vendor. */
static void
check_other_payee (RvAssessment *assessment, const RvComparison *comparison)
{
  const char *payee = comparison->document->einvoice.payee;
  g_autoptr (GPtrArray) shown =
      payee != NULL ? rv_evidence_find_words (comparison->evidence, payee) : NULL;

  if (shown != NULL && shown->len == 0)
    raise_issue (assessment, comparison->document, "payee",
                 rv_message_new (RV_MESSAGE_PAYEE_NOT_SHOWN, RV_ARG_TEXT (payee)));
}

static void
check_debited_account (RvAssessment *assessment, const RvSlot *iban)
{
  const char *debited = iban->document->einvoice.debited_account;
  RvIssue *issue;

  if (debited == NULL || !rv_text_are_alike (debited, iban->value->value))
    return;

  issue = raise_issue (assessment, iban->document, iban->field->name,
                       rv_message_new (RV_MESSAGE_DEBITED_ACCOUNT, RV_ARG_TEXT (iban->field->title),
                                       RV_ARG_TEXT (iban->value->value)));
  rv_assessment_name_slot (assessment, issue, iban);
}

void
rv_check_payee (RvAssessment *assessment, const RvComparison *comparison)
{
  const RvField *field = rv_class_find_field_of_type (comparison->document->klass, RV_TYPE_IBAN);
  RvSlot iban;

  if (field == NULL)
    return;

  iban = rv_document_slot_of (comparison->document, field);
  check_accounts (assessment, comparison, &iban);
  check_other_payee (assessment, comparison);
  check_debited_account (assessment, &iban);
}
