/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-receipt-signs.h"

#include <string.h>

#include "core/rv-language.h"
#include "evidence/rv-till-dates.h"
#include "evidence/rv-till-lines.h"

/* A till's roll takes fewer characters across than this, and a letter more. */
#define MAX_ROLL_WIDTH 62
#define MAX_PAGES 2

static gboolean
has_anchor (RvEvidence *evidence, RvFieldRole role, int least_rank)
{
  const RvField *field = rv_class_find_field_with_role (rv_evidence_get_class (evidence), role);
  GPtrArray *anchors =
      field != NULL ? rv_anchors_get (rv_evidence_get_anchors (evidence), field) : NULL;

  return anchors != NULL && anchors->len > 0 &&
         ((RvAnchor *) anchors->pdata[0])->rank >= least_rank;
}

static gboolean
is_addressed (RvEvidence *evidence)
{
  GPtrArray *blocks = rv_parties_get_blocks (rv_evidence_get_parties (evidence));

  for (guint i = 0; i < blocks->len; i++)
    {
      const RvPartyBlock *block = blocks->pdata[i];

      if (block->cue == RV_SIDE_RECIPIENT && block->names->len > 0 &&
          (block->holds & (RV_HOLDS_ADDRESS | RV_HOLDS_TAX_ID) ||
           rv_party_name_has_legal_form (rv_party_block_get_name (block))))
        return TRUE;
    }
  return FALSE;
}

/* The card slip of a direct debit has the creditor's id, which is shaped like an account. */
static gboolean
has_account (RvEvidence *evidence)
{
  GPtrArray *ibans = rv_spans_list (rv_evidence_get_spans (evidence), RV_SPAN_IBAN);

  for (guint i = 0; i < ibans->len; i++)
    if (strstr (((RvSpan *) ibans->pdata[i])->match.value, "ZZZ") == NULL)
      return TRUE;
  return has_anchor (evidence, RV_FIELD_ROLE_ISSUER_ACCOUNT, RV_RANK_CLEAR);
}

static int
count_lines_with (const RvLayout *layout, GRegex *regex)
{
  int count = 0;

  for (guint i = 0; i < layout->lines->len; i++)
    {
      g_autofree char *text = rv_till_line_get_text (layout->lines->pdata[i]);

      count += g_regex_match (regex, text, 0, NULL);
    }
  return count;
}

static gboolean
asks_for_payment (RvEvidence *evidence)
{
  return has_anchor (evidence, RV_FIELD_ROLE_DUE_DATE, RV_RANK_LIKELY + 1) ||
         has_account (evidence) || rv_evidence_get_payment_codes (evidence)->len > 0;
}

/* Whether the pages ask to be paid later, or are addressed to someone. */
static gboolean
show_invoice (RvEvidence *evidence)
{
  static GRegex *terms;

  return asks_for_payment (evidence) ||
         count_lines_with (
             rv_evidence_get_layout (evidence),
             rv_languages_regex (&terms, "(?i)(?<!\\pL){{receipts.credit_terms}}(?!\\pL)")) > 0 ||
         is_addressed (evidence);
}

static gboolean
is_narrow (const RvLayout *layout)
{
  double left = G_MAXDOUBLE;
  double right = -G_MAXDOUBLE;
  double inked = 0;
  glong n_characters = 0;

  for (guint i = 0; i < layout->phrases->len; i++)
    {
      const RvPhrase *phrase = layout->phrases->pdata[i];

      left = MIN (left, phrase->box.left);
      right = MAX (right, phrase->box.right);
      inked += rv_box_width (phrase->box);
      n_characters += g_utf8_strlen (phrase->text, -1);
    }
  return (right - left) * (double) n_characters < MAX_ROLL_WIDTH * inked;
}

static gboolean
has_time_stamp (RvEvidence *evidence)
{
  GPtrArray *dates = rv_spans_list (rv_evidence_get_spans (evidence), RV_SPAN_DATE);

  for (guint i = 0; i < dates->len; i++)
    if (rv_till_date_has_time (rv_evidence_get_layout (evidence), dates->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
has_amount (GArray *amounts, RvFieldRole role)
{
  for (guint i = 0; i < amounts->len; i++)
    if (rv_till_lines_at (amounts, i)->role == role)
      return TRUE;
  return FALSE;
}

static int
count_till_signs (RvEvidence *evidence)
{
  static GRegex *till;
  const RvLayout *layout = rv_evidence_get_layout (evidence);
  int n_lines = count_lines_with (
      layout, rv_languages_regex (&till, "(?i)(?<!\\pL){{receipts.till_words}}(?!\\pL)"));
  g_autoptr (GArray) amounts = rv_evidence_read_till_amounts (evidence);

  return MIN (n_lines, 2) + has_time_stamp (evidence) +
         has_amount (amounts, RV_FIELD_ROLE_PAYMENT) + has_amount (amounts, RV_FIELD_ROLE_CHANGE);
}

static gboolean
is_invoiced (RvEvidence *evidence)
{
  const RvTitle *title = rv_evidence_get_title (evidence);

  return (title->kind != RV_KIND_UNKNOWN && !rv_title_is_of_order (title)) ||
         has_anchor (evidence, RV_FIELD_ROLE_DOCUMENT_NUMBER, RV_RANK_LIKELY + 1);
}

/* A receipt has no fields for a deposit and for what is left to pay. */
static gboolean
deducts_deposit (RvEvidence *evidence)
{
  return has_anchor (evidence, RV_FIELD_ROLE_PREPAID, RV_RANK_LIKELY) &&
         has_anchor (evidence, RV_FIELD_ROLE_AMOUNT_DUE, RV_RANK_LIKELY + 1);
}

/* A page with the title or the number of an invoice needs one more sign of a till, and a wide one
 * two more. */
gboolean
rv_receipt_signs_are_for (RvEvidence *evidence)
{
  const RvLayout *layout = rv_evidence_get_layout (evidence);

  return layout->lines->len > 0 &&
         ((RvLine *) layout->lines->pdata[layout->lines->len - 1])->page <= MAX_PAGES &&
         !show_invoice (evidence) &&
         !(is_invoiced (evidence) && !is_narrow (layout) && deducts_deposit (evidence)) &&
         count_till_signs (evidence) >= 1 + is_invoiced (evidence) + (is_narrow (layout) ? 0 : 2);
}

gboolean
rv_receipt_signs_are_against (RvEvidence *evidence)
{
  return asks_for_payment (evidence) ||
         (is_invoiced (evidence) && !rv_receipt_signs_are_for (evidence)) ||
         (show_invoice (evidence) && count_till_signs (evidence) < 2);
}
