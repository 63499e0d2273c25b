/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-slip-marks.h"

#include "core/rv-language.h"
#include "core/rv-text.h"
#include "evidence/rv-receipt-signs.h"
#include "evidence/rv-till-lines.h"

/* Longer phrases are sentences, such as the terms of return. */
#define MAX_HEADING_WORDS 4
#define MAX_MARK_WORDS 8

/* The words and figures of @text, with one space between them. */
static char *
strip_ornaments (const char *text)
{
  static GRegex *ornaments;

  return g_strstrip (g_regex_replace_literal (rv_text_regex (&ornaments, "[^\\pL\\pM\\pN]+"), text,
                                              -1, 0, " ", 0, NULL));
}

static guint
count_words (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, " ", -1);
  guint count = 0;

  for (guint i = 0; parts[i] != NULL; i++)
    count += g_unichar_isalpha (g_utf8_get_char (parts[i]));
  return count;
}

static gboolean
is_from_till (RvEvidence *evidence)
{
  const RvClass *klass = rv_evidence_get_class (evidence);

  return klass->is_receipt ||
         (g_strcmp0 (klass->vocabulary, "invoice") == 0 && rv_receipt_signs_are_for (evidence));
}

/* The last amount on @line. Nullable. */
static const RvTillAmount *
find_amount (GArray *amounts, const RvLine *line)
{
  for (guint i = amounts->len; i-- > 0;)
    if (rv_till_lines_at (amounts, i)->span->phrase->line == line)
      return rv_till_lines_at (amounts, i);
  return NULL;
}

static gboolean
is_tendered (GArray *amounts, gint64 sum)
{
  for (guint i = 0; i < amounts->len; i++)
    if (rv_till_lines_at (amounts, i)->role == RV_FIELD_ROLE_PAYMENT &&
        rv_till_lines_at (amounts, i)->amount == sum)
      return TRUE;
  return FALSE;
}

/* The same words also stand at the change, and at bottles that are taken off a purchase. */
static gboolean
labels_refund (const char *words, const RvTillAmount *amount, GArray *amounts, gint64 total)
{
  static GRegex *start;

  rv_languages_regex (&start, "(?i)^{{slips.refunds}}(?!\\pL)");
  return (amount->role == RV_FIELD_ROLE_TOTAL || amount->role == RV_FIELD_ROLE_PAYMENT ||
          g_regex_match (start, words, 0, NULL)) &&
         (ABS (amount->amount) == total ||
          (amount->amount > 0 && !is_tendered (amounts, total + amount->amount)));
}

/* Under the amounts, where the terms of return are, the words must stand alone and end no
 * sentence. */
static gboolean
heads_refund (const RvPhrase *phrase, const char *words, GArray *amounts)
{
  static GRegex *alone;

  if (amounts->len > 0 &&
      phrase->line->page == rv_till_lines_at (amounts, 0)->span->phrase->line->page &&
      phrase->box.top < rv_till_lines_at (amounts, 0)->span->box.top)
    return count_words (words) <= MAX_HEADING_WORDS;

  rv_languages_regex (&alone, "(?i)^(?:[^:]*:)?[^\\pL]*{{slips.refunds}}[^\\pL.]*$");
  return g_regex_match (alone, phrase->text, 0, NULL) &&
         !g_unichar_islower (g_utf8_get_char (words));
}

static gint64
to_thousandths (RvDecimal number)
{
  for (; number.scale < 3; number.scale++)
    number.units *= 10;
  for (; number.scale > 3; number.scale--)
    number.units /= 10;
  return (gint64) number.units;
}

static gboolean
has_date (RvEvidence *evidence, const RvPhrase *phrase)
{
  return rv_spans_in_phrase (rv_evidence_get_spans (evidence), phrase, RV_SPAN_DATE)->len > 0;
}

const RvPhrase *
rv_slip_marks_find_refund (RvEvidence *evidence, RvDecimal total)
{
  static GRegex *refund;
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;
  g_autoptr (GArray) amounts = NULL;

  rv_languages_regex (&refund, "(?i)(?<!\\pL){{slips.refunds}}(?!\\pL)");
  for (guint i = 0; i < phrases->len; i++)
    {
      const RvPhrase *phrase = phrases->pdata[i];
      g_autofree char *words = strip_ornaments (phrase->text);
      const RvTillAmount *amount;

      if (count_words (words) > MAX_MARK_WORDS || !g_regex_match (refund, words, 0, NULL) ||
          has_date (evidence, phrase))
        continue;

      if (amounts == NULL)
        amounts = rv_evidence_read_till_amounts (evidence);
      amount = find_amount (amounts, phrase->line);
      if (amount != NULL ? labels_refund (words, amount, amounts, to_thousandths (total))
                         : heads_refund (phrase, words, amounts))
        return is_from_till (evidence) ? phrase : NULL;
    }
  return NULL;
}

/* An amount that is not positive is that of a voided item, or of a means of payment that was not
 * used. */
const RvPhrase *
rv_slip_marks_find_no_sale (RvEvidence *evidence)
{
  static GRegex *no_sale;
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;
  g_autoptr (GArray) amounts = NULL;

  rv_languages_regex (&no_sale, "(?i)(?<!\\pL){{slips.no_sales}}(?!\\pL)");
  for (guint i = 0; i < phrases->len; i++)
    {
      const RvPhrase *phrase = phrases->pdata[i];
      g_autofree char *words = strip_ornaments (phrase->text);
      const RvTillAmount *amount;

      if (count_words (words) > MAX_MARK_WORDS || !g_regex_match (no_sale, words, 0, NULL))
        continue;

      if (amounts == NULL)
        amounts = rv_evidence_read_till_amounts (evidence);
      amount = find_amount (amounts, phrase->line);
      if (amount == NULL || amount->amount > 0)
        return is_from_till (evidence) ? phrase : NULL;
    }
  return NULL;
}
