/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-party-values.h"

#include "evidence/rv-account-clauses.h"
#include "evidence/rv-party-signs.h"
#include "evidence/rv-shop-values.h"

#define MAX_CODES 12
#define CODE_AFFIXES "^[A-Z]{2}(?=[A-Z]?\\d)|(?<=\\d)[A-Z]{3,4}$"

#define UNKNOWN ((RvPartyFinding){ RV_BELONGING_UNKNOWN })

gboolean
rv_party_values_cover (const RvField *field)
{
  return !field->is_column && (rv_field_has_block (field) ||
                               (field->role == RV_FIELD_ROLE_PARTY && field->cues[0] != NULL));
}

static const RvPartyBlock *
find_block (RvEvidence *evidence, const RvSpan *span)
{
  return rv_parties_find_block (rv_evidence_get_parties (evidence), span->phrase);
}

static RvSide
get_side (RvEvidence *evidence, const RvSpan *span)
{
  const RvPartyBlock *block = find_block (evidence, span);

  return block != NULL ? block->side : RV_SIDE_UNDECIDED;
}

/* The first of @spans that is in @block, or else the first of all. */
static const RvSpan *
choose_span (RvEvidence *evidence, GPtrArray *spans, const RvPartyBlock *block)
{
  for (guint i = 0; i < spans->len; i++)
    if (find_block (evidence, spans->pdata[i]) == block)
      return spans->pdata[i];
  return spans->pdata[0];
}

/* How sure it is that @block has @name. Above a recipient's firm there is mostly a contact person,
 * and above the issuer's a slogan or the start of the name. */
static RvBelonging
rate_name (const RvPartyBlock *block, const RvField *field, const RvPartyName *name)
{
  switch (block->doubt)
    {
    case RV_NAME_DOUBT_SECOND_LINE:
      if (rv_side_of_field (field) != RV_SIDE_ISSUER)
        return RV_BELONGING_OWN;
      return rv_party_name_matches (rv_party_block_get_name (block), name) ? RV_BELONGING_UNKNOWN
                                                                           : RV_BELONGING_LIKELY;
    case RV_NAME_DOUBT_HEADING:
      return RV_BELONGING_UNKNOWN;
    case RV_NAME_DOUBT_ADDRESS:
      return RV_BELONGING_LIKELY;
    case RV_NAME_DOUBT_NONE:
    default:
      return RV_BELONGING_OWN;
    }
}

/* What the blocks of the party of @field say for @name. A web site of that name ends any doubt. */
static RvPartyFinding
find_support (RvEvidence *evidence, const RvField *field, const RvPartyName *name, GPtrArray *spans)
{
  const RvParties *parties = rv_evidence_get_parties (evidence);
  const RvPartyPhrase *holder = rv_parties_find_holder (parties, field);
  GPtrArray *blocks = rv_parties_get_blocks (parties);
  RvPartyFinding found = UNKNOWN;

  if (holder != NULL && rv_party_name_matches (holder->holder, name))
    found = (RvPartyFinding){ RV_BELONGING_LIKELY,
                              choose_span (evidence, spans,
                                           rv_parties_find_block (parties, holder->phrase)) };

  for (guint i = 0; i < blocks->len && *name->core != '\0'; i++)
    {
      const RvPartyBlock *block = blocks->pdata[i];
      gboolean is_sure = rv_party_block_is_of (block, field);
      RvBelonging rating;

      if (!(is_sure || block->likely_side == rv_side_of_field (field)) ||
          !rv_party_block_has_name (block, name))
        continue;

      rating = rate_name (block, field, name);
      if (is_sure && (rating == RV_BELONGING_OWN || rv_party_signs_have_domain (blocks, name)))
        return (RvPartyFinding){ RV_BELONGING_OWN, choose_span (evidence, spans, block) };
      if (rating != RV_BELONGING_UNKNOWN)
        found = (RvPartyFinding){ RV_BELONGING_LIKELY, choose_span (evidence, spans, block) };
    }
  return found;
}

static gboolean
starts_name_of (const RvPartyBlock *named, const RvPartyName *name)
{
  return !rv_party_name_has_legal_form (name) &&
         g_str_has_prefix (rv_party_block_get_name (named)->core, name->core);
}

/* The start of a name is a brand, and not cut off, if the page also has it without the rest. */
static gboolean
is_cut_off (const RvPartyBlock *named, const RvPartyName *name, GPtrArray *spans)
{
  const RvPartyName *whole = rv_party_block_get_name (named);

  if (rv_party_block_has_name (named, name) || strstr (whole->key, name->key) == NULL)
    return FALSE;

  for (guint i = 0; i < spans->len && starts_name_of (named, name); i++)
    {
      const RvPhrase *phrase = ((RvSpan *) spans->pdata[i])->phrase;
      g_autofree char *letters = rv_text_fold (phrase->text, RV_FOLD_ACCENTS);

      if (phrase != named->named_in->phrase && strstr (letters, whole->core) == NULL)
        return FALSE;
    }
  return TRUE;
}

/* A third party's block says nothing while the field's own party is unknown, since the goods may go
 * to the buyer. */
static gboolean
is_in_anothers_block (RvEvidence *evidence, const RvField *field, const RvSpan *span,
                      gboolean is_known)
{
  const RvPartyBlock *block = find_block (evidence, span);

  return block != NULL && block->names->len > 0 && block->side != RV_SIDE_UNDECIDED &&
         !rv_party_block_is_of (block, field) &&
         (is_known || (block->side != RV_SIDE_OTHER && field->role != RV_FIELD_ROLE_PARTY));
}

static RvPartyFinding
judge_name (RvEvidence *evidence, const RvField *field, const char *value, GPtrArray *spans)
{
  const RvParties *parties = rv_evidence_get_parties (evidence);
  g_autoptr (RvPartyName) name = rv_party_name_new (value);
  const RvPartyBlock *named = rv_parties_get_named (parties, field);
  RvPartyFinding support = find_support (evidence, field, name, spans);
  gboolean is_only_anothers = TRUE;

  if (support.belonging != RV_BELONGING_UNKNOWN)
    return support;
  if (named != NULL && starts_name_of (named, name) &&
      rv_party_signs_have_domain (rv_parties_get_blocks (parties), name))
    return (RvPartyFinding){ RV_BELONGING_OWN, choose_span (evidence, spans, named) };

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      gboolean is_anothers = is_in_anothers_block (evidence, field, span, named != NULL);
      gboolean is_its_name =
          is_anothers && rv_party_block_has_name (find_block (evidence, span), name);

      if (is_its_name && get_side (evidence, span) != RV_SIDE_OTHER)
        return (RvPartyFinding){ RV_BELONGING_ANOTHERS, span };

      /* A second firm in a block may be one that the block has run into. */
      is_only_anothers &= is_its_name || (is_anothers && !rv_party_name_has_legal_form (name));
    }
  if (is_only_anothers)
    return (RvPartyFinding){ RV_BELONGING_ANOTHERS, spans->pdata[0] };

  if (named != NULL && is_cut_off (named, name, spans))
    return (RvPartyFinding){ RV_BELONGING_CUT_OFF, choose_span (evidence, spans, named) };
  return UNKNOWN;
}

/* Whether the codes are equal but for a country code before one, or a word such as "MWST" after. */
static gboolean
are_same_code (const char *a, const char *b)
{
  static GRegex *affixes;
  g_autofree char *left =
      g_regex_replace_literal (rv_text_regex (&affixes, CODE_AFFIXES), a, -1, 0, "", 0, NULL);
  g_autofree char *right = g_regex_replace_literal (affixes, b, -1, 0, "", 0, NULL);

  return g_strcmp0 (left, right) == 0;
}

static gboolean
shows_code (const RvSpan *span, const RvField *field, const char *value)
{
  g_autofree char *code = field->type == RV_TYPE_VAT_ID ? rv_span_read (span, field, FALSE) : NULL;

  return code != NULL ? are_same_code (code, value) : rv_span_shows (span, field, value);
}

static const RvAnchor *
find_anchor (RvEvidence *evidence, const RvField *field, const RvSpan *span, const char *value)
{
  GArray *anchors = rv_anchors_get_all (rv_evidence_get_anchors (evidence));
  const RvAnchor *found = NULL;

  for (guint i = 0; i < anchors->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);
      const RvMatch *match = &anchor->span->match;

      if (anchor->span->phrase != span->phrase || match->start >= span->match.end ||
          match->end <= span->match.start)
        continue;
      if (anchor->field == field && shows_code (anchor->span, field, value))
        return anchor;
      if (anchor->field != field && anchor->label != NULL)
        found = anchor;
    }
  return found;
}

/* Whether @span is a whole VAT ID by its shape. */
static gboolean
is_vat_id (const RvField *field, const RvSpan *span, const char *value)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *words = NULL;
  g_autofree char *code = NULL;
  g_autofree char *other = NULL;

  if (!g_regex_match_full (rv_vat_id_get_regex (), span->phrase->text, -1, span->match.start,
                           G_REGEX_MATCH_ANCHORED, &match, NULL))
    return FALSE;

  words = g_match_info_fetch (match, 0);
  code = rv_normalize (field->type, words, (RvConventions){ 0 }, &other);
  return code != NULL && are_same_code (code, value);
}

static void
add_code (GPtrArray *codes, char *code)
{
  if (code != NULL && codes->len < MAX_CODES &&
      !g_ptr_array_find_with_equal_func (codes, code, g_str_equal, NULL))
    g_ptr_array_add (codes, code);
  else
    g_free (code);
}

static void
add_vat_ids (GPtrArray *codes, const RvField *field, const RvPartyBlock *block)
{
  for (guint i = 0; i < block->phrases->len && block->holds & RV_HOLDS_TAX_ID; i++)
    {
      const RvPartyPhrase *line = block->phrases->pdata[i];
      g_autoptr (GMatchInfo) match = NULL;

      for (g_regex_match (rv_vat_id_get_regex (), line->phrase->text, 0, &match);
           g_match_info_matches (match); g_match_info_next (match, NULL))
        {
          g_autofree char *words = g_match_info_fetch (match, 0);
          g_autofree char *other = NULL;

          add_code (codes, rv_normalize (field->type, words, (RvConventions){ 0 }, &other));
        }
    }
}

/* All the tax ids or accounts of a document. A VAT ID with its country code comes before a national
 * number. */
static GPtrArray *
list_codes (RvEvidence *evidence, const RvField *field)
{
  GPtrArray *blocks = rv_parties_get_blocks (rv_evidence_get_parties (evidence));
  GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (evidence), field);
  g_autoptr (GPtrArray) shown = rv_evidence_list (evidence, field, NULL);
  GPtrArray *codes = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < blocks->len && field->role == RV_FIELD_ROLE_ISSUER_TAX_ID; i++)
    add_vat_ids (codes, field, blocks->pdata[i]);
  for (guint i = 0; i < anchors->len; i++)
    add_code (codes, rv_span_read (((RvAnchor *) anchors->pdata[i])->span, field, FALSE));
  for (guint i = 0; i < shown->len && field->type == RV_TYPE_IBAN; i++)
    if (rv_iban_is_valid (((RvSpan *) shown->pdata[i])->match.value))
      add_code (codes, rv_span_read (shown->pdata[i], field, FALSE));
  return codes;
}

/* What one place says of a code. The order is that of precedence. */
typedef enum
{
  PLACE_NONE,      /* it is no such code there */
  PLACE_UNCLAIMED, /* it is in no party's block */
  PLACE_DOUBTFUL,
  PLACE_AT_FOOT,
  PLACE_ANOTHERS,
  PLACE_OWN,
  PLACE_DEBITED,
  PLACE_CLOSED,
} Place;

/* The side that the words before @span name, as in "Customer's tax no.". */
static RvSide
find_mentioned_side (const RvPartyBlock *block, const RvSpan *span)
{
  for (guint i = 0; block != NULL && i < block->phrases->len; i++)
    {
      const RvPartyPhrase *line = block->phrases->pdata[i];

      if (line->phrase->line == span->phrase->line && line->mentioned != RV_SIDE_UNDECIDED &&
          line->name == NULL)
        return line->mentioned;
    }
  return RV_SIDE_UNDECIDED;
}

static double
measure_distance (RvBox a, RvBox b)
{
  return MAX (0, MAX (a.left - b.right, b.left - a.right)) +
         2 * MAX (0, MAX (a.top - b.bottom, b.top - a.bottom));
}

/* Numbers that stand apart from any references belong to the nearest party. */
static gboolean
is_by_recipient (RvEvidence *evidence, const RvPartyBlock *block)
{
  GPtrArray *blocks = rv_parties_get_blocks (rv_evidence_get_parties (evidence));
  double least = block->first_line->page_width / 3;
  RvSide side = RV_SIDE_UNDECIDED;

  for (guint i = 0; i < blocks->len && !(block->holds & RV_HOLDS_FIELD); i++)
    {
      const RvPartyBlock *other = blocks->pdata[i];

      if (other->first_line->page == block->first_line->page &&
          (other->side == RV_SIDE_ISSUER || other->side == RV_SIDE_RECIPIENT) &&
          measure_distance (block->box, other->box) < least)
        {
          least = measure_distance (block->box, other->box);
          side = other->side;
        }
    }
  return side == RV_SIDE_RECIPIENT;
}

/* The first line of an address may look like a name, but the e-mail address tells whose it is. */
static gboolean
is_issuers_address (RvEvidence *evidence, const RvPartyBlock *block)
{
  const RvField *field = rv_class_get_issuer (rv_evidence_get_class (evidence));
  const RvPartyBlock *issuer =
      field != NULL ? rv_parties_get_named (rv_evidence_get_parties (evidence), field) : NULL;

  return issuer != NULL && block->side == RV_SIDE_UNDECIDED && block->names->len > 0 &&
         block->holds & RV_HOLDS_TOWN &&
         !rv_party_name_has_legal_form (rv_party_block_get_name (block)) &&
         rv_party_signs_block_has_domain (block, rv_party_block_get_name (issuer));
}

static Place
place_tax_id (RvEvidence *evidence, const RvField *field, const RvSpan *span, const char *value)
{
  const RvPartyBlock *block = find_block (evidence, span);
  const RvAnchor *anchor = find_anchor (evidence, field, span, value);
  RvSide side = get_side (evidence, span);

  if (side == RV_SIDE_RECIPIENT)
    return PLACE_ANOTHERS;
  if (anchor != NULL ? anchor->field != field : !is_vat_id (field, span, value))
    return PLACE_NONE;
  if (block == NULL || find_mentioned_side (block, span) == RV_SIDE_RECIPIENT)
    return PLACE_DOUBTFUL;
  if (rv_evidence_get_class (evidence)->is_receipt)
    return PLACE_UNCLAIMED;
  if (side == RV_SIDE_ISSUER)
    return block->names->len > 0 ? PLACE_OWN : PLACE_AT_FOOT;
  if (anchor != NULL && is_issuers_address (evidence, block))
    return PLACE_UNCLAIMED;
  if (anchor == NULL ||
      (block->names->len > 0 && (block->holds & RV_HOLDS_TOWN ||
                                 (rv_party_name_has_legal_form (rv_party_block_get_name (block)) &&
                                  !(block->holds & RV_HOLDS_ACCOUNT)))) ||
      is_by_recipient (evidence, block))
    return PLACE_DOUBTFUL;
  return PLACE_UNCLAIMED;
}

static Place
place_account (RvEvidence *evidence, const RvField *field, const RvSpan *span, const char *value)
{
  const RvPartyBlock *block = find_block (evidence, span);
  const RvAnchor *anchor = find_anchor (evidence, field, span, value);
  RvAccountUse use = rv_account_clause_read (evidence, field, span);
  RvSide side = get_side (evidence, span);
  gboolean is_named = block != NULL && block->names->len > 0;

  if (use == RV_ACCOUNT_DEBITED || use == RV_ACCOUNT_CLOSED)
    return use == RV_ACCOUNT_DEBITED ? PLACE_DEBITED : PLACE_CLOSED;
  if (side == RV_SIDE_RECIPIENT)
    return is_named ? PLACE_ANOTHERS : PLACE_DOUBTFUL;
  if (anchor != NULL && anchor->field != NULL
          ? anchor->field != field
          : field->type != RV_TYPE_IBAN || !rv_iban_is_valid (value))
    return PLACE_NONE;
  if (side == RV_SIDE_ISSUER && is_named)
    return PLACE_OWN;
  if (use == RV_ACCOUNT_DOUBTFUL || find_mentioned_side (block, span) == RV_SIDE_RECIPIENT ||
      (is_named && side == RV_SIDE_UNDECIDED && block->holds & RV_HOLDS_STREET &&
       rv_party_block_is_at_head (block)))
    return PLACE_DOUBTFUL;
  return side == RV_SIDE_ISSUER ? PLACE_AT_FOOT : PLACE_UNCLAIMED;
}

static Place
find_place (RvEvidence *evidence, const RvField *field, const char *value, const RvSpan **where)
{
  g_autoptr (GPtrArray) spans = rv_evidence_find (evidence, field, value);
  Place best = PLACE_NONE;

  for (guint i = 0; i < spans->len; i++)
    {
      Place place = (field->role == RV_FIELD_ROLE_ISSUER_ACCOUNT ? place_account : place_tax_id) (
          evidence, field, spans->pdata[i], value);

      if (place > best)
        {
          best = place;
          *where = spans->pdata[i];
        }
    }
  return best;
}

/* The buyer's tax id often stands among the references, under a label like the vendor's. So one
 * outside the blocks counts only if no other could be the vendor's. */
static gboolean
has_rival_tax_id (RvEvidence *evidence, const RvField *field, const char *value)
{
  g_autoptr (GPtrArray) codes = list_codes (evidence, field);

  for (guint i = 0; i < codes->len; i++)
    {
      const RvSpan *span;
      Place place;

      if (are_same_code (codes->pdata[i], value))
        continue;

      place = find_place (evidence, field, codes->pdata[i], &span);
      if (place != PLACE_NONE && place != PLACE_ANOTHERS)
        return TRUE;
    }
  return FALSE;
}

static RvPartyFinding
judge_code (RvEvidence *evidence, const RvField *field, const char *value)
{
  const RvSpan *span = NULL;

  switch (find_place (evidence, field, value, &span))
    {
    case PLACE_UNCLAIMED:
      if (field->role == RV_FIELD_ROLE_ISSUER_TAX_ID && has_rival_tax_id (evidence, field, value))
        return UNKNOWN;
      return (RvPartyFinding){ RV_BELONGING_OWN, span };
    case PLACE_AT_FOOT:
    case PLACE_OWN:
      return (RvPartyFinding){ RV_BELONGING_OWN, span };
    case PLACE_ANOTHERS:
      return (RvPartyFinding){ RV_BELONGING_ANOTHERS, span };
    case PLACE_DEBITED:
      return (RvPartyFinding){ RV_BELONGING_DEBITED, span };
    case PLACE_CLOSED:
      return (RvPartyFinding){ RV_BELONGING_CLOSED, span };
    case PLACE_NONE:
    case PLACE_DOUBTFUL:
    default:
      return UNKNOWN;
    }
}

static gboolean
is_shop (RvEvidence *evidence, const RvField *field)
{
  return rv_evidence_get_class (evidence)->is_receipt && field->role == RV_FIELD_ROLE_ISSUER;
}

RvPartyFinding
rv_party_values_judge (RvEvidence *evidence, const RvField *field, const char *value)
{
  g_autoptr (GPtrArray) spans = NULL;

  g_return_val_if_fail (rv_party_values_cover (field), UNKNOWN);

  if (!rv_field_is_party_name (field))
    return judge_code (evidence, field, value);

  spans = rv_evidence_find (evidence, field, value);
  if (spans->len == 0)
    return UNKNOWN;

  /* The blocks have the name as OCR has read it. */
  if (!rv_span_shows (spans->pdata[0], field, value))
    value = ((RvSpan *) spans->pdata[0])->words;
  return is_shop (evidence, field) ? rv_shop_values_judge (evidence, value, spans)
                                   : judge_name (evidence, field, value, spans);
}

GPtrArray *
rv_party_values_list (RvEvidence *evidence, const RvField *field)
{
  g_autoptr (GPtrArray) codes = NULL;
  GPtrArray *values;
  int n_own = 0;

  g_return_val_if_fail (rv_party_values_cover (field), NULL);

  if (is_shop (evidence, field))
    return rv_shop_values_list (evidence);
  if (rv_field_is_party_name (field))
    return rv_parties_list_names (rv_evidence_get_parties (evidence), field);

  codes = list_codes (evidence, field);
  values = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < codes->len; i++)
    {
      RvBelonging belonging = judge_code (evidence, field, codes->pdata[i]).belonging;

      if (belonging == RV_BELONGING_OWN)
        g_ptr_array_insert (values, n_own++, g_strdup (codes->pdata[i]));
      else if (belonging == RV_BELONGING_UNKNOWN)
        g_ptr_array_add (values, g_strdup (codes->pdata[i]));
    }
  return values;
}
