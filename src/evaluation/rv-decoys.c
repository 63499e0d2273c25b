/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evaluation/rv-decoys.h"

#include <string.h>

#define MAX_DECOYS 100

/* A word with five digits or more in a row, and no decimals. */
#define CODE_PATTERN "(?<![^ :#])[A-Z]{0,4}[-/]?[0-9]{5,12}(?:[-/][0-9]{1,8})?(?![^ ])"

/* Two to five words that start with capitals and stand alone. */
#define NAME_PATTERN "^\\p{Lu}[\\p{L}.'-]+(?: (?:& )?\\p{Lu}[\\p{L}.'-]*){1,4}$"

/* A part of the true value, or the value with a prefix, may be right too. Takes @decoy. */
static void
offer (GPtrArray *decoys, const RvField *field, const char *truth, char *decoy)
{
  g_autofree char *value = decoy;
  g_autofree char *own = rv_text_fold (truth, RV_FOLD_ACCENTS);
  g_autofree char *other = rv_text_fold (value != NULL ? value : truth, RV_FOLD_ACCENTS);
  gboolean is_like_truth = field->type == RV_TYPE_TEXT
                               ? strstr (own, other) != NULL || strstr (other, own) != NULL
                               : g_str_equal (own, other);

  if (!is_like_truth && !g_ptr_array_find_with_equal_func (decoys, value, g_str_equal, NULL))
    g_ptr_array_add (decoys, g_steal_pointer (&value));
}

static void
offer_figures (GPtrArray *decoys, RvEvidence *pages, const RvField *field, const char *truth)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (pages, field, NULL);

  for (guint i = 0; i < spans->len && decoys->len < MAX_DECOYS; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (!rv_span_shows (span, field, truth) &&
          (field->type != RV_TYPE_AMOUNT ||
           (rv_span_looks_like_money (span) && !g_str_equal (span->match.value, "0"))))
        offer (decoys, field, truth, rv_span_read (span, field, FALSE));
    }
}

static void
offer_matches (GPtrArray *decoys, RvEvidence *pages, const RvField *field, const char *truth,
               GRegex *regex)
{
  GPtrArray *phrases = rv_evidence_get_layout (pages)->phrases;

  for (guint i = 0; i < phrases->len && decoys->len < MAX_DECOYS; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;

      if (g_regex_match (regex, ((RvPhrase *) phrases->pdata[i])->text, 0, &match))
        offer (decoys, field, truth, g_match_info_fetch (match, 0));
    }
}

GPtrArray *
rv_decoys_list (RvEvidence *pages, const RvDocument *document, const RvField *field)
{
  static GRegex *codes;
  static GRegex *names;
  const char *truth = rv_document_get (document, field)->value;
  GPtrArray *decoys = g_ptr_array_new_with_free_func (g_free);

  g_return_val_if_fail (truth != NULL, decoys);

  if (field->type != RV_TYPE_TEXT)
    offer_figures (decoys, pages, field, truth);
  else if (rv_field_is_party_name (field))
    offer_matches (decoys, pages, field, truth, rv_text_regex (&names, NAME_PATTERN));
  else
    offer_matches (decoys, pages, field, truth, rv_text_regex (&codes, CODE_PATTERN));
  return decoys;
}
