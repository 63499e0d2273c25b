/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-shop-values.h"

#include <string.h>

#include "core/rv-language.h"
#include "core/rv-text.h"
#include "evidence/rv-shop-names.h"

#define CLEAR_LEAD 3
#define MAX_NAME_LINES 3

static gboolean
are_related (const RvShopName *a, const RvShopName *b)
{
  return rv_party_name_is_related (a->name, b->name) ||
         strstr (a->name->key, b->name->core) != NULL;
}

/* A brand over the firm that runs it is as good a name. And under a name that is hard to read,
 * @best may be that of a branch. */
static gboolean
is_rival (const RvShopName *other, const RvShopName *best)
{
  gboolean is_close = other->rating + CLEAR_LEAD > best->rating;
  gboolean may_be_over_branch = other->line->index < best->line->index &&
                                best->rating <= CLEAR_LEAD && other->rating > -CLEAR_LEAD;

  if (are_related (best, other))
    return FALSE;
  return best->is_firm ? other->rating > 0 : is_close || may_be_over_branch;
}

static gboolean
stands_out (GPtrArray *names)
{
  const RvShopName *best = names->pdata[0];

  for (guint i = 1; i < names->len; i++)
    if (is_rival (names->pdata[i], best))
      return FALSE;
  return best->is_evident && best->rating >= 2;
}

/* Whether an extraction that gives @name for @other has chosen no worse than @best. */
static gboolean
is_as_good (const RvShopName *other, const RvShopName *best, const RvPartyName *name)
{
  gboolean is_close_above =
      other->line->index < best->line->index && other->rating + 1 >= best->rating;

  if (other == best || strstr (best->name->key, name->key) != NULL)
    return TRUE;
  return !best->is_firm && (are_related (best, other) || is_close_above);
}

/* The legible name right over the address, unless it is related to @name. Nullable. */
static const RvShopName *
find_other_over_address (GPtrArray *names, const RvPartyName *name)
{
  const RvShopName *first = NULL;

  for (guint i = 0; i < names->len; i++)
    {
      const RvShopName *other = names->pdata[i];

      if (other->is_over_address && other->rating > 0 &&
          (first == NULL || other->line->index < first->line->index))
        first = other;
    }
  if (first == NULL || rv_party_name_is_related (first->name, name) ||
      rv_shop_name_covers (first, name))
    return NULL;
  return first;
}

/* Over the shop's name there may be a slogan or a mall, and under its address a customer. */
static gboolean
may_be_of_another (GPtrArray *names, const RvShopName *self)
{
  const RvShopName *other = find_other_over_address (names, self->name);

  return other != NULL && (!self->is_evident || other->line->index < self->line->index);
}

static const RvSpan *
find_at (GPtrArray *spans, const RvShopName *name)
{
  for (guint i = 0; i < spans->len; i++)
    if (ABS ((int) ((RvSpan *) spans->pdata[i])->phrase->line->index - (int) name->line->index) <
        MAX_NAME_LINES)
      return spans->pdata[i];
  return NULL;
}

/* As in "Thank you for dining at Luigi's". */
static const RvSpan *
find_in_thanks (GPtrArray *spans)
{
  static GRegex *thanks;

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      g_autofree char *before = g_strndup (span->phrase->text, span->match.start);

      if (g_regex_match (rv_languages_regex (&thanks, "(?i)\\b{{receipts.lead_ins}}[: ]+$"), before,
                         0, NULL))
        return span;
    }
  return NULL;
}

static gboolean
has_web_address (RvEvidence *evidence, const RvPartyName *name)
{
  static GRegex *address;
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;

  rv_text_regex (&address, "(?i)([\\pL0-9-]{5,})\\.[a-z]{2,3}\\b");
  for (guint i = 0; i < phrases->len; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *domain =
          g_regex_match (address, ((RvPhrase *) phrases->pdata[i])->text, 0, &match)
              ? g_match_info_fetch (match, 1)
              : NULL;

      if (domain != NULL && rv_party_name_fits_domain (name, domain))
        return TRUE;
    }
  return FALSE;
}

RvPartyFinding
rv_shop_values_judge (RvEvidence *evidence, const char *name, GPtrArray *spans)
{
  GPtrArray *names = rv_evidence_get_shop_names (evidence);
  const RvShopName *best = names->len > 0 ? names->pdata[0] : NULL;
  g_autoptr (RvPartyName) given = rv_party_name_new (name);
  const RvSpan *span;

  if (rv_shop_name_is_of_card (name))
    return (RvPartyFinding){ RV_BELONGING_UNKNOWN };

  for (guint i = 0; i < names->len; i++)
    {
      const RvShopName *other = names->pdata[i];

      span = rv_shop_name_covers (other, given) ? find_at (spans, other) : NULL;
      if (span == NULL)
        continue;
      if (i == 0 && stands_out (names) && rv_party_name_matches (other->name, given))
        return (RvPartyFinding){ RV_BELONGING_OWN, span };
      if (is_as_good (other, best, given) && !may_be_of_another (names, other))
        return (RvPartyFinding){ RV_BELONGING_LIKELY, span };
    }

  span = NULL;
  if ((names->len == 0 || !best->is_firm) && find_other_over_address (names, given) == NULL)
    span = find_in_thanks (spans);
  if (span == NULL && (names->len == 0 || !best->is_evident) && has_web_address (evidence, given))
    span = spans->pdata[0];
  return (RvPartyFinding){ span != NULL ? RV_BELONGING_LIKELY : RV_BELONGING_UNKNOWN, span };
}

GPtrArray *
rv_shop_values_list (RvEvidence *evidence)
{
  GPtrArray *names = rv_evidence_get_shop_names (evidence);
  GPtrArray *values = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++)
    g_ptr_array_add (values, g_strdup (((RvShopName *) names->pdata[i])->name->text));
  return values;
}
