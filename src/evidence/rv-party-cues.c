/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-party-cues.h"

#define MAX_PREPOSITION 4 /* letters, as in "To" and "From" */
#define LETTERHEAD_WEIGHT 2

/* Whether a cue of @party is about something else: a clerk ("Seller: Ann Lee"), a column, or the
 * sender of a payment slip. It then yields to @other, which has the better claim to @side. */
static gboolean
yields_to (const RvPartySet *self, const RvParty *party, const RvParty *other, RvSide side)
{
  if (other == party || !rv_party_is_real (other))
    return FALSE;
  if (rv_party_is_cued_as (other, side))
    return rv_party_is_bare (party) ||
           (!rv_party_is_cued_at_head (party, side) && rv_party_is_cued_at_head (other, side));
  if (rv_party_is_cued_as (other, self->sender) || rv_party_is_cued_as (other, self->addressee))
    return FALSE;
  if (side == self->addressee)
    return rv_party_is_bare (party) && other->signs & RV_SIGN_ADDRESSED;
  return rv_party_is_bare (party) ? rv_party_weigh (other) > 0
                                  : !rv_party_is_cued_at_head (party, side) &&
                                        other->signs & (RV_SIGN_FIRST | RV_SIGN_RETURN_LINE) &&
                                        rv_party_weigh (other) >= LETTERHEAD_WEIGHT;
}

static gboolean
has_doubtful_cue (const RvPartySet *self, const RvParty *party, RvSide side)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (yields_to (self, party, self->parties->pdata[i], side))
      return TRUE;
  return rv_party_is_bare (party) &&
         (!rv_party_is_at_head (party) || (side == self->sender && party->signs & RV_SIGN_AT_FOOT));
}

static void
drop_doubtful_cues (RvPartySet *self, RvSide side)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (rv_party_is_cued_as (self->parties->pdata[i], side) &&
        has_doubtful_cue (self, self->parties->pdata[i], side))
      rv_party_drop_cue (self->parties->pdata[i], side);
}

static gboolean
is_cued_elsewhere (const RvPartySet *self, const RvParty *party, RvSide side)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (self->parties->pdata[i] != party && rv_party_is_cued_as (self->parties->pdata[i], side) &&
        rv_party_is_real (self->parties->pdata[i]))
      return TRUE;
  return FALSE;
}

/* In some languages one word is for who gets the goods and who gets the money. A party with cues of
 * both sides keeps only the side that the other parties leave to it. */
static void
drop_contrary_cues (RvPartySet *self)
{
  for (guint i = 0; i < self->parties->len; i++)
    {
      RvParty *party = self->parties->pdata[i];
      gboolean has_sender, has_addressee;

      if (!rv_party_is_cued_as (party, self->sender) ||
          !rv_party_is_cued_as (party, self->addressee))
        continue;

      has_sender = is_cued_elsewhere (self, party, self->sender);
      has_addressee = is_cued_elsewhere (self, party, self->addressee);
      if (has_sender || !has_addressee)
        rv_party_drop_cue (party, self->sender);
      if (has_addressee || !has_sender)
        rv_party_drop_cue (party, self->addressee);
    }
}

/* Low on a page, "To" and "From" are about a payment or a parcel rather than the document. */
static void
drop_low_prepositions (RvPartySet *self)
{
  for (guint i = 0; i < self->blocks->len; i++)
    {
      RvPartyBlock *block = self->blocks->pdata[i];
      const char *text = ((RvPartyPhrase *) block->phrases->pdata[0])->phrase->text;

      if (block->cue != RV_SIDE_UNDECIDED && block->cue != RV_SIDE_OTHER &&
          strcspn (text, ":") <= MAX_PREPOSITION &&
          rv_party_block_get_depth (block) > RV_PAGE_MIDDLE)
        {
          block->cue = RV_SIDE_OTHER;
          block->cue_field = NULL;
        }
    }
}

/* A form whose only address besides the sender's is under "Consignee" is written to that party. */
static void
promote_third_party (RvPartySet *self)
{
  const RvParty *sender = rv_party_set_find (self, self->sender);
  RvPartyBlock *found = NULL;

  if (sender == NULL || !rv_party_is_cued_at_head (sender, self->sender))
    return;

  for (guint i = 0; i < self->blocks->len; i++)
    {
      RvPartyBlock *block = self->blocks->pdata[i];

      if (block->cue == self->addressee)
        return;
      if (!rv_party_block_is_at_head (block) || !(block->holds & RV_HOLDS_TOWN) ||
          block->names->len == 0 || block->holds & RV_HOLDS_ACCOUNT ||
          g_ptr_array_find (sender->blocks, block, NULL))
        continue;
      if (found != NULL || block->cue != RV_SIDE_OTHER || block->cue_field != NULL)
        return;
      found = block;
    }
  if (found != NULL)
    found->cue = self->addressee;
}

/* A bank that sends an invoice has a letterhead or an imprint. */
static gboolean
is_bank (const RvParty *party)
{
  return party->best->named_in->holds & RV_HOLDS_BANK &&
         !(party->signs &
           (RV_SIGN_LARGEST | RV_SIGN_LETTERHEAD | RV_SIGN_ONE_LINE | RV_SIGN_DOMAIN)) &&
         !(rv_party_is_at_head (party) && party->holds & RV_HOLDS_ADDRESS);
}

/* Goods are often delivered to the recipient, and an account is often held by the issuer. So a
 * party is a third one only if it is named nowhere else. */
static void
follow_cues (RvPartySet *self)
{
  for (guint i = 0; i < self->parties->len; i++)
    {
      RvParty *party = self->parties->pdata[i];

      if (rv_party_is_cued_as (party, self->sender))
        party->side = self->sender;
      else if (rv_party_is_cued_as (party, self->addressee))
        party->side = self->addressee;
      else if (!rv_party_is_cued_as (party, RV_SIDE_UNDECIDED) || is_bank (party))
        party->side = RV_SIDE_OTHER;
    }
}

static gboolean
are_rivals (const RvParty *a, const RvParty *b, RvSide side)
{
  return rv_party_is_cued_as (a, side) && rv_party_is_cued_as (b, side) && !rv_party_is_bare (a) &&
         !rv_party_is_bare (b) &&
         !rv_party_name_is_related (rv_party_get_name (a), rv_party_get_name (b)) &&
         !rv_party_block_is_address_of (a->best, b);
}

void
rv_party_cues_undo_conflict (RvPartySet *self, RvSide side)
{
  gboolean has_conflict = FALSE;

  for (guint i = 0; i < self->parties->len; i++)
    for (guint j = 0; j < i && rv_party_is_cued_as (self->parties->pdata[i], side); j++)
      has_conflict |= are_rivals (self->parties->pdata[i], self->parties->pdata[j], side);

  for (guint i = 0; i < self->parties->len && has_conflict; i++)
    if (((RvParty *) self->parties->pdata[i])->side == side)
      rv_party_drop_cue (self->parties->pdata[i], side);
}

void
rv_party_cues_follow (RvPartySet *self)
{
  drop_low_prepositions (self);
  drop_doubtful_cues (self, self->addressee);
  drop_doubtful_cues (self, self->sender);
  drop_contrary_cues (self);
  promote_third_party (self);
  follow_cues (self);
}
