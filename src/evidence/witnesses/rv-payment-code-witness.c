/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A payment QR code is a copy of who is to be paid how much. It speaks for the values in it that
 * the pages show, and against those that would make another payment. */

#include "config.h"

#include "core/rv-decimal.h"
#include "evidence/rv-witness.h"

static const GPtrArray *
get_codes (const RvHypothesis *hypothesis)
{
  return rv_evidence_get_payment_codes (hypothesis->comparison->evidence);
}

/* Names are compared without accents, which some codes cannot hold. */
static gboolean
is_same (const RvHypothesis *hypothesis, const char *coded)
{
  g_autofree char *left = NULL;
  g_autofree char *right = NULL;

  if (coded == NULL || hypothesis->slot->field->type != RV_TYPE_TEXT)
    return g_strcmp0 (coded, hypothesis->value) == 0;

  left = rv_text_fold (coded, RV_FOLD_ACCENTS);
  right = rv_text_fold (hypothesis->value, RV_FOLD_ACCENTS);
  return g_str_equal (left, right);
}

/* The first code that has the value for @role, or NULL. */
static const RvPaymentCode *
find_code (const RvHypothesis *hypothesis, RvFieldRole role)
{
  const GPtrArray *codes = get_codes (hypothesis);

  for (guint i = 0; i < codes->len; i++)
    if (is_same (hypothesis, rv_payment_code_get_value (codes->pdata[i], role)))
      return codes->pdata[i];
  return NULL;
}

/* The first code that has a value for @role, unless another has a different one, as the codes of
 * instalments do. */
static const RvPaymentCode *
find_unanimous_code (const RvHypothesis *hypothesis, RvFieldRole role)
{
  const GPtrArray *codes = get_codes (hypothesis);
  const RvPaymentCode *first = NULL;

  for (guint i = 0; i < codes->len; i++)
    {
      const char *value = rv_payment_code_get_value (codes->pdata[i], role);

      if (value != NULL && first == NULL)
        first = codes->pdata[i];
      else if (value != NULL && !g_str_equal (value, rv_payment_code_get_value (first, role)))
        return NULL;
    }
  return first;
}

/* @code is nullable. */
static RvTestimony
support (const RvHypothesis *hypothesis, const RvPaymentCode *code)
{
  return code != NULL && hypothesis->placement.span != NULL
             ? (RvTestimony){ RV_STANCE_FOR, code->place }
             : RV_TESTIMONY_NONE;
}

/* Takes @message. */
static RvTestimony
object (const RvPaymentCode *code, RvCause cause, RvMessage *message)
{
  return (RvTestimony){ RV_STANCE_AGAINST, code->place, cause, message, cause == RV_CAUSE_PAYEE };
}

static gboolean
shows_account (const RvHypothesis *hypothesis, const RvPaymentCode *code)
{
  RvEvidence *evidence = hypothesis->comparison->evidence;
  g_autoptr (GPtrArray) as_iban =
      rv_evidence_find (evidence, hypothesis->slot->field, code->account);
  g_autoptr (GPtrArray) as_domestic =
      code->domestic_account != NULL ? rv_evidence_find_words (evidence, code->domestic_account)
                                     : g_ptr_array_new ();

  return as_iban->len + as_domestic->len > 0;
}

/* A vendor may print several accounts, of which the code has one. */
static RvTestimony
judge_account (const RvHypothesis *hypothesis)
{
  const GPtrArray *codes = get_codes (hypothesis);

  for (guint i = 0; i < codes->len; i++)
    {
      const RvPaymentCode *code = codes->pdata[i];

      if (!is_same (hypothesis, code->account) && !shows_account (hypothesis, code))
        return object (
            code, RV_CAUSE_PAYEE,
            rv_hypothesis_describe (hypothesis, RV_MESSAGE_CODE_HAS_OTHER_ACCOUNT, code->account));
    }
  return support (hypothesis, find_code (hypothesis, RV_FIELD_ROLE_ISSUER_ACCOUNT));
}

static RvTestimony
judge_issuer (const RvHypothesis *hypothesis)
{
  const RvPaymentCode *as_payee = find_code (hypothesis, RV_FIELD_ROLE_ISSUER);
  const RvPaymentCode *as_debtor = find_code (hypothesis, RV_FIELD_ROLE_RECIPIENT);

  if (as_payee == NULL && as_debtor != NULL)
    return object (as_debtor, RV_CAUSE_MISPLACED,
                   rv_hypothesis_describe (hypothesis, RV_MESSAGE_CODE_NAMES_AS_PAYER, NULL));
  return support (hypothesis, as_payee);
}

/* Whether the field with @role has @value, in the document or by its label. If @value is NULL, any
 * but zero will do. */
static gboolean
has_value (const RvHypothesis *hypothesis, RvFieldRole role, const char *value)
{
  RvDocument *document = hypothesis->comparison->document;
  const RvField *field = rv_class_find_field_with_role (document->klass, role);
  const char *own = field != NULL ? rv_document_get (document, field)->value : NULL;
  GPtrArray *anchors;

  if (field == NULL)
    return FALSE;
  if (own != NULL && (value != NULL ? g_str_equal (own, value) : !g_str_equal (own, "0.00")))
    return TRUE;

  anchors = rv_anchors_get (rv_evidence_get_anchors (hypothesis->comparison->evidence), field);
  for (guint i = 0; i < anchors->len; i++)
    {
      const RvSpan *span = ((RvAnchor *) anchors->pdata[i])->span;

      if (value != NULL ? rv_span_shows (span, field, value)
                        : !g_str_equal (span->match.value, "0"))
        return TRUE;
    }
  return FALSE;
}

static gboolean
shows_larger_amount (const RvHypothesis *hypothesis)
{
  g_autoptr (GPtrArray) spans =
      rv_evidence_list (hypothesis->comparison->evidence, hypothesis->slot->field, NULL);
  RvDecimal own;
  RvDecimal other;

  for (guint i = 0; i < spans->len && rv_decimal_parse (hypothesis->value, &own); i++)
    if (rv_span_looks_like_money (spans->pdata[i]) &&
        rv_decimal_parse (((RvSpan *) spans->pdata[i])->match.value, &other) &&
        rv_decimal_compare (other, own) > 0)
      return TRUE;
  return FALSE;
}

/* A larger amount may be the total before a deposit whose label is not known. */
static gboolean
may_differ_from_total (const RvHypothesis *hypothesis)
{
  return has_value (hypothesis, RV_FIELD_ROLE_PREPAID, NULL) ||
         has_value (hypothesis, RV_FIELD_ROLE_WITHHELD, NULL) ||
         has_value (hypothesis, RV_FIELD_ROLE_PREVIOUS_BALANCE, NULL) ||
         has_value (hypothesis, RV_FIELD_ROLE_ROUNDING, NULL) || shows_larger_amount (hypothesis);
}

static RvTestimony
judge_amount (const RvHypothesis *hypothesis)
{
  const RvPaymentCode *code = find_unanimous_code (hypothesis, RV_FIELD_ROLE_AMOUNT_DUE);
  gboolean is_total = hypothesis->slot->field->role == RV_FIELD_ROLE_TOTAL;
  g_autoptr (RvMessage) title = NULL;

  if (code == NULL)
    return RV_TESTIMONY_NONE;
  if (is_same (hypothesis, code->amount))
    return support (hypothesis, is_total && may_differ_from_total (hypothesis) ? NULL : code);
  if (has_value (hypothesis, is_total ? RV_FIELD_ROLE_AMOUNT_DUE : RV_FIELD_ROLE_TOTAL,
                 code->amount))
    return RV_TESTIMONY_NONE;

  title = rv_slot_title_message (hypothesis->slot);
  return object (code, RV_CAUSE_MISPLACED,
                 rv_message_new (RV_MESSAGE_CODE_HAS_OTHER_AMOUNT, RV_ARG_MESSAGE (title),
                                 RV_ARG_VALUE (RV_TYPE_AMOUNT, hypothesis->value),
                                 RV_ARG_VALUE (RV_TYPE_AMOUNT, code->amount)));
}

/* An invoice in one currency may have a code to pay it in another. */
static RvTestimony
judge_currency (const RvHypothesis *hypothesis)
{
  const RvPaymentCode *code = find_unanimous_code (hypothesis, RV_FIELD_ROLE_CURRENCY);
  g_autoptr (GPtrArray) shown =
      rv_evidence_list (hypothesis->comparison->evidence, hypothesis->slot->field, NULL);
  RvDocument *document = hypothesis->comparison->document;
  const RvField *total = rv_class_find_field_with_role (document->klass, RV_FIELD_ROLE_TOTAL);
  gboolean is_only = TRUE;

  if (code == NULL || !is_same (hypothesis, code->currency))
    return RV_TESTIMONY_NONE;

  for (guint i = 0; i < shown->len; i++)
    is_only &= g_str_equal (((RvSpan *) shown->pdata[i])->match.value, code->currency);
  return is_only || (total != NULL && code->amount != NULL &&
                     g_strcmp0 (rv_document_get (document, total)->value, code->amount) == 0)
             ? support (hypothesis, code)
             : RV_TESTIMONY_NONE;
}

/* Some programs put the date of issue into the code, so that the payment is made at once. */
static RvTestimony
judge_due_date (const RvHypothesis *hypothesis)
{
  const RvPaymentCode *code = find_unanimous_code (hypothesis, RV_FIELD_ROLE_DUE_DATE);

  return code != NULL && is_same (hypothesis, code->due_date) &&
                 !has_value (hypothesis, RV_FIELD_ROLE_ISSUE_DATE, code->due_date)
             ? support (hypothesis, code)
             : RV_TESTIMONY_NONE;
}

static RvTestimony
judge_recipient (const RvHypothesis *hypothesis)
{
  return support (hypothesis, find_code (hypothesis, RV_FIELD_ROLE_RECIPIENT));
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  static RvTestimony (*const judges[RV_N_FIELD_ROLES]) (const RvHypothesis *) = {
    [RV_FIELD_ROLE_ISSUER] = judge_issuer,       [RV_FIELD_ROLE_ISSUER_ACCOUNT] = judge_account,
    [RV_FIELD_ROLE_RECIPIENT] = judge_recipient, [RV_FIELD_ROLE_DUE_DATE] = judge_due_date,
    [RV_FIELD_ROLE_CURRENCY] = judge_currency,   [RV_FIELD_ROLE_TOTAL] = judge_amount,
    [RV_FIELD_ROLE_AMOUNT_DUE] = judge_amount,
  };
  RvFieldRole role = hypothesis->slot->field->role;

  return judges[role] != NULL && get_codes (hypothesis)->len > 0 ? judges[role](hypothesis)
                                                                 : RV_TESTIMONY_NONE;
}

const RvWitness rv_payment_code_witness = { "payment_code", RV_TOPIC_PLACE, testify };
