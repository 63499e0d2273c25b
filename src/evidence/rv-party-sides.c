/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-party-sides.h"

/* The weight of signs that shows the sender, and its lead over any other party. */
#define ENOUGH 3
#define LEAD 2

typedef struct
{
  GPtrArray *parties;
  GPtrArray *blocks;
  RvSide sender;
  RvSide addressee;
} Sides;

static gboolean
is_bare (const RvParty *party)
{
  return !(party->holds & (RV_HOLDS_ADDRESS | RV_HOLDS_TAX_ID)) &&
         !rv_party_name_has_legal_form (rv_party_get_name (party));
}

static gboolean
is_cued_at_head (const RvParty *party, RvSide side)
{
  for (guint i = 0; i < party->blocks->len; i++)
    if (((RvPartyBlock *) party->blocks->pdata[i])->cue == side)
      return rv_party_block_is_at_head (party->blocks->pdata[i]);
  return FALSE;
}

static gboolean
is_cued_as (const RvParty *party, RvSide side)
{
  for (guint i = 0; i < party->blocks->len; i++)
    if (((RvPartyBlock *) party->blocks->pdata[i])->cue == side)
      return TRUE;
  return FALSE;
}

static RvParty *
find_party (const Sides *self, RvSide side)
{
  RvParty *found = NULL;

  for (guint i = 0; i < self->parties->len; i++)
    {
      RvParty *party = self->parties->pdata[i];

      if ((party->side == side || is_cued_as (party, side)) &&
          (found == NULL || (rv_party_is_real (party) && !rv_party_is_real (found))))
        found = party;
    }
  return found;
}

/* Whether a cue of @party is about something else: a clerk ("Seller: Ann Lee"), a column, or the
 * sender of a payment slip. It then yields to @other, which has the better claim to @side. */
static gboolean
yields_to (const Sides *self, const RvParty *party, const RvParty *other, RvSide side)
{
  if (other == party || !rv_party_is_real (other))
    return FALSE;
  if (is_cued_as (other, side))
    return is_bare (party) || (!is_cued_at_head (party, side) && is_cued_at_head (other, side));
  if (is_cued_as (other, self->sender) || is_cued_as (other, self->addressee))
    return FALSE;
  if (side == self->addressee)
    return is_bare (party) && other->signs & RV_SIGN_ADDRESSED;
  return is_bare (party) ? rv_party_weigh (other) > 0
                         : !is_cued_at_head (party, side) &&
                               other->signs & (RV_SIGN_FIRST | RV_SIGN_RETURN_LINE) &&
                               rv_party_weigh (other) >= LEAD;
}

static gboolean
has_doubtful_cue (const Sides *self, const RvParty *party, RvSide side)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (yields_to (self, party, self->parties->pdata[i], side))
      return TRUE;
  return is_bare (party) &&
         (!rv_party_is_at_head (party) || (side == self->sender && party->signs & RV_SIGN_AT_FOOT));
}

static void
drop_cue (RvParty *party, RvSide side)
{
  for (guint i = 0; i < party->blocks->len; i++)
    {
      RvPartyBlock *block = party->blocks->pdata[i];

      if (block->cue == side)
        {
          block->cue = RV_SIDE_UNDECIDED;
          block->cue_field = NULL;
        }
    }
  party->side = RV_SIDE_UNDECIDED;
}

static void
drop_doubtful_cues (Sides *self, RvSide side)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (is_cued_as (self->parties->pdata[i], side) &&
        has_doubtful_cue (self, self->parties->pdata[i], side))
      drop_cue (self->parties->pdata[i], side);
}

/* A form whose only address besides the sender's is under "Consignee" is written to that party. */
static void
promote_third_party (Sides *self)
{
  const RvParty *sender = find_party (self, self->sender);
  RvPartyBlock *found = NULL;

  if (sender == NULL || !is_cued_at_head (sender, self->sender))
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
follow_cues (Sides *self)
{
  for (guint i = 0; i < self->parties->len; i++)
    {
      RvParty *party = self->parties->pdata[i];

      if (is_cued_as (party, self->sender))
        party->side = self->sender;
      else if (is_cued_as (party, self->addressee))
        party->side = self->addressee;
      else if (!is_cued_as (party, RV_SIDE_UNDECIDED) || is_bank (party))
        party->side = RV_SIDE_OTHER;
    }
}

static void
find_addressed (Sides *self)
{
  for (guint i = 0; i < self->parties->len && find_party (self, self->addressee) == NULL; i++)
    {
      RvParty *party = self->parties->pdata[i];

      if (party->side == RV_SIDE_UNDECIDED && party->signs & RV_SIGN_ADDRESSED &&
          rv_party_weigh (party) < 0)
        party->side = self->addressee;
    }
}

/* The signs of a brand count for the firm whose name starts with it. */
static int
weigh_with_brands (const Sides *self, const RvParty *party)
{
  RvSigns signs = party->signs;

  for (guint i = 0; i < self->parties->len; i++)
    {
      const RvParty *other = self->parties->pdata[i];

      if (!rv_party_is_real (other) &&
          rv_party_name_is_related (rv_party_get_name (other), rv_party_get_name (party)))
        signs |= other->signs & (RV_SIGN_LARGEST | RV_SIGN_FIRST);
    }
  return rv_party_signs_weigh (signs);
}

static gboolean
has_street_of (const RvPartyBlock *block, const RvPartyBlock *other)
{
  for (guint i = 0; i < other->phrases->len; i++)
    {
      const RvPartyPhrase *line = other->phrases->pdata[i];

      if (line->holds & RV_HOLDS_STREET)
        return rv_party_block_mentions (block, line->letters);
    }
  return FALSE;
}

/* A second block with a party's street is about that party, whatever heads it. */
static gboolean
is_address_of (const RvPartyBlock *block, const RvParty *party)
{
  for (guint i = 0; i < party->blocks->len; i++)
    if (has_street_of (block, party->blocks->pdata[i]) ||
        has_street_of (party->blocks->pdata[i], block))
      return TRUE;
  return FALSE;
}

/* An address without a name is the sender's if its name is only in a logo. */
static gboolean
has_nameless_address (const Sides *self, const RvParty *party)
{
  for (guint i = 0; i < self->blocks->len && party->holds & RV_HOLDS_ADDRESS; i++)
    {
      const RvPartyBlock *block = self->blocks->pdata[i];

      if (block->names->len == 0 && block->cue == RV_SIDE_UNDECIDED &&
          block->first_line->page == 1 && (block->holds & RV_HOLDS_ADDRESS) == RV_HOLDS_ADDRESS &&
          !(block->holds & RV_HOLDS_REGISTER && block->phrases->len == 1) &&
          !is_address_of (block, party))
        return TRUE;
    }
  return FALSE;
}

static gboolean
could_be_sender (const Sides *self, const RvParty *party)
{
  const RvParty *addressee = find_party (self, self->addressee);

  return party->side == RV_SIDE_UNDECIDED && rv_party_is_real (party) &&
         !(party->signs & RV_SIGN_ADDRESSED) &&
         (rv_party_weigh (party) >= ENOUGH ||
          !(rv_party_is_in_passing (party) ||
            (addressee != NULL && is_address_of (party->best, addressee))));
}

/* Whether @party is the sender under another name, as a shop is to the firm that runs it. */
static gboolean
is_alias (const RvParty *party, const RvParty *sender)
{
  return party->side == RV_SIDE_UNDECIDED && rv_party_weigh (party) >= LEAD &&
         is_address_of (party->best, sender);
}

/* Returns the party with the most signs of a sender, if no other comes close. */
static RvParty *
find_leader (const Sides *self)
{
  g_autoptr (GPtrArray) rivals = g_ptr_array_new ();
  RvParty *best = NULL;
  int most = G_MININT;

  for (guint i = 0; i < self->parties->len; i++)
    {
      RvParty *party = self->parties->pdata[i];

      if (!could_be_sender (self, party))
        continue;

      g_ptr_array_add (rivals, party);
      if (weigh_with_brands (self, party) > most)
        {
          best = party;
          most = weigh_with_brands (self, party);
        }
    }

  for (guint i = 0; i < rivals->len; i++)
    if (rivals->pdata[i] != best && most - weigh_with_brands (self, rivals->pdata[i]) < LEAD &&
        !is_alias (rivals->pdata[i], best))
      return NULL;
  return best;
}

/* Few signs will do for a party at the top of the page, or for the only one besides the addressee,
 * unless the page has the address of one more. */
static RvParty *
find_sender (const Sides *self)
{
  RvParty *best = find_leader (self);

  if (best == NULL ||
      (rv_party_signs_weigh (best->signs & ~(RV_SIGN_FIRST | RV_SIGN_LARGEST)) < LEAD &&
       has_nameless_address (self, best)))
    return NULL;
  if (weigh_with_brands (self, best) >= ENOUGH || best->signs & RV_SIGN_FIRST)
    return best;
  return find_party (self, self->addressee) != NULL && !is_cued_as (best, RV_SIDE_OTHER) &&
                 best->best->first_line->page == 1 &&
                 (rv_party_weigh (best) > 0 ||
                  rv_party_name_has_legal_form (rv_party_get_name (best)))
             ? best
             : NULL;
}

/* A name without an address or a legal form could be a slogan, or a title in an unknown language.
 * It needs a web site of that name, or must head a page that has a title and no other sender. */
static gboolean
is_brand (const Sides *self, const RvParty *party, gboolean is_alone)
{
  gboolean has_title = FALSE;

  if (party->side != RV_SIDE_UNDECIDED || rv_party_is_real (party) ||
      !(party->signs & (RV_SIGN_LARGEST | RV_SIGN_FIRST)))
    return FALSE;
  if (party->signs & (RV_SIGN_DOMAIN | RV_SIGN_ACCOUNT) &&
      (party->signs & RV_SIGN_LARGEST || is_alone))
    return TRUE;

  for (guint i = 0; i < self->blocks->len; i++)
    has_title |= (((RvPartyBlock *) self->blocks->pdata[i])->holds & RV_HOLDS_TITLE) != 0;
  return is_alone && has_title && party->signs & RV_SIGN_FIRST &&
         (party->signs & RV_SIGN_LARGEST || party->best == self->blocks->pdata[0]);
}

static gboolean
has_undecided_firm (const Sides *self)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (((RvParty *) self->parties->pdata[i])->side == RV_SIDE_UNDECIDED &&
        rv_party_is_real (self->parties->pdata[i]) &&
        !rv_party_is_in_passing (self->parties->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
decide_sender (Sides *self)
{
  RvParty *sender = find_party (self, self->sender);
  RvParty *addressee = find_party (self, self->addressee);

  if (sender == NULL && (sender = find_sender (self)) != NULL)
    sender->side = self->sender;

  for (guint i = 0; i < self->parties->len; i++)
    {
      RvParty *party = self->parties->pdata[i];
      gboolean is_akin =
          sender != NULL && party->side == RV_SIDE_UNDECIDED && party->signs & RV_SIGN_LARGEST &&
          !(party->holds & RV_HOLDS_ADDRESS) &&
          rv_party_name_is_related (rv_party_get_name (party), rv_party_get_name (sender)) &&
          strlen (rv_party_get_name (party)->core) <= strlen (rv_party_get_name (sender)->core);

      if (addressee != NULL &&
          rv_party_name_is_related (rv_party_get_name (party), rv_party_get_name (addressee)))
        continue;
      if (is_akin || (sender != NULL && is_alias (party, sender)) ||
          is_brand (self, party, sender == NULL && !has_undecided_firm (self)))
        {
          party->side = self->sender;
          sender = sender != NULL ? sender : party;
        }
    }
}

static gboolean
could_be_addressee (const RvParty *party, const RvParty *sender)
{
  for (guint i = 0; i < party->blocks->len; i++)
    {
      const RvPartyBlock *block = party->blocks->pdata[i];

      if (block->cue == RV_SIDE_UNDECIDED && block->holds & RV_HOLDS_ADDRESS &&
          rv_party_block_is_at_head (block))
        return party->side == RV_SIDE_UNDECIDED &&
               rv_party_weigh (party) < (party->signs & RV_SIGN_FIRST ? LEAD : ENOUGH) &&
               ((RvPartyPhrase *) block->phrases->pdata[0])->mentioned != sender->side &&
               !rv_party_name_is_related (rv_party_get_name (party), rv_party_get_name (sender)) &&
               !is_address_of (party->best, sender);
    }
  return FALSE;
}

/* The addressee is the only other party with an address at the head of the first page. A bare name
 * after a cue is then the person who ordered. */
static void
infer_addressee (Sides *self)
{
  const RvParty *sender = find_party (self, self->sender);
  RvParty *cued = find_party (self, self->addressee);
  RvParty *found = NULL;

  if (sender == NULL || (cued != NULL && !is_bare (cued)))
    return;

  for (guint i = 0; i < self->parties->len; i++)
    if (could_be_addressee (self->parties->pdata[i], sender))
      {
        if (found != NULL)
          return;
        found = self->parties->pdata[i];
      }
  if (found == NULL)
    return;

  if (cued != NULL &&
      !rv_party_name_is_related (rv_party_get_name (cued), rv_party_get_name (found)))
    drop_cue (cued, self->addressee);
  found->side = self->addressee;
}

void
rv_party_sides_decide (GPtrArray *parties, GPtrArray *blocks, RvSide sender)
{
  Sides self = { parties, blocks, sender,
                 sender == RV_SIDE_ISSUER ? RV_SIDE_RECIPIENT : RV_SIDE_ISSUER };

  drop_doubtful_cues (&self, self.addressee);
  drop_doubtful_cues (&self, self.sender);
  promote_third_party (&self);
  follow_cues (&self);
  find_addressed (&self);
  decide_sender (&self);
  infer_addressee (&self);
}
