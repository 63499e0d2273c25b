/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-party-sides.h"

#include "evidence/rv-party-cues.h"

/* The weight of signs that shows the sender, and its lead over any other party. */
#define ENOUGH 3
#define LEAD 2

static void
find_addressed (RvPartySet *self)
{
  for (guint i = 0; i < self->parties->len && rv_party_set_find (self, self->addressee) == NULL;
       i++)
    {
      RvParty *party = self->parties->pdata[i];

      if (party->side == RV_SIDE_UNDECIDED && party->signs & RV_SIGN_ADDRESSED &&
          rv_party_weigh (party) < 0)
        party->side = self->addressee;
    }
}

/* The signs of a brand count for the firm whose name starts with it. */
static int
weigh_with_brands (const RvPartySet *self, const RvParty *party)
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

/* An address without a name is the sender's if its name is only in a logo. */
static gboolean
has_nameless_address (const RvPartySet *self, const RvParty *party)
{
  for (guint i = 0; i < self->blocks->len && party->holds & RV_HOLDS_ADDRESS; i++)
    {
      const RvPartyBlock *block = self->blocks->pdata[i];

      if (block->names->len == 0 && block->cue == RV_SIDE_UNDECIDED &&
          block->first_line->page == 1 && (block->holds & RV_HOLDS_ADDRESS) == RV_HOLDS_ADDRESS &&
          !(block->holds & RV_HOLDS_REGISTER && block->phrases->len == 1) &&
          !rv_party_block_is_address_of (block, party))
        return TRUE;
    }
  return FALSE;
}

static gboolean
could_be_sender (const RvPartySet *self, const RvParty *party)
{
  const RvParty *addressee = rv_party_set_find (self, self->addressee);

  return party->side == RV_SIDE_UNDECIDED && rv_party_is_real (party) &&
         !(party->signs & RV_SIGN_ADDRESSED) &&
         (rv_party_weigh (party) >= ENOUGH ||
          !(rv_party_is_in_passing (party) ||
            (addressee != NULL && rv_party_block_is_address_of (party->best, addressee))));
}

/* Whether the blocks are lines of one footer that give a shop's address and the firm behind it. */
static gboolean
is_run_by (const RvPartyBlock *shop, const RvPartyBlock *firm)
{
  return !rv_party_name_has_legal_form (rv_party_block_get_name (shop)) &&
         !(firm->holds & RV_HOLDS_TOWN) && firm->holds & RV_HOLDS_REGISTER &&
         shop->first_line->page == firm->first_line->page &&
         rv_box_overlap_x (shop->box, firm->box) > 0 &&
         ABS (firm->box.top - shop->box.bottom) < rv_party_phrase_get_size (firm->named_in);
}

/* Whether @party is the sender under another name, as a shop is to the firm that runs it. */
static gboolean
is_alias (const RvParty *party, const RvParty *sender)
{
  return party->side == RV_SIDE_UNDECIDED && rv_party_weigh (party) >= LEAD &&
         (rv_party_block_is_address_of (party->best, sender) ||
          is_run_by (party->best, sender->best) || is_run_by (sender->best, party->best));
}

/* Returns the party with the most signs of a sender, if no other comes close. */
static RvParty *
find_leader (const RvPartySet *self)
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

  for (guint i = 0; best != NULL && i < rivals->len; i++)
    if (rivals->pdata[i] != best && most - weigh_with_brands (self, rivals->pdata[i]) < LEAD &&
        !is_alias (rivals->pdata[i], best))
      return NULL;
  return best;
}

/* Few signs will do for a party at the top of the page, or for the only one besides the addressee,
 * unless the page has the address of one more. */
static RvParty *
find_sender (const RvPartySet *self)
{
  RvParty *best = find_leader (self);

  if (best == NULL ||
      (rv_party_signs_weigh (best->signs & ~(RV_SIGN_FIRST | RV_SIGN_LARGEST)) < LEAD &&
       has_nameless_address (self, best)))
    return NULL;
  if (weigh_with_brands (self, best) >= ENOUGH || best->signs & RV_SIGN_FIRST)
    return best;
  return rv_party_set_find (self, self->addressee) != NULL &&
                 !rv_party_is_cued_at_head (best, RV_SIDE_OTHER) &&
                 best->best->first_line->page == 1 &&
                 (rv_party_weigh (best) > 0 ||
                  rv_party_name_has_legal_form (rv_party_get_name (best)))
             ? best
             : NULL;
}

/* Such a name has no address or legal form, so it could also be a slogan or a title. */
static gboolean
could_be_logo (const RvParty *party)
{
  return party->side == RV_SIDE_UNDECIDED && !rv_party_is_real (party) &&
         party->signs & (RV_SIGN_LARGEST | RV_SIGN_FIRST);
}

static gboolean
heads_page (const RvPartySet *self, const RvParty *party)
{
  return party->signs & RV_SIGN_FIRST && !party->best->named_in->has_title_word &&
         !(party->holds & RV_HOLDS_KEY &&
           party->best->named_in != party->best->phrases->pdata[0]) &&
         (party->signs & RV_SIGN_LARGEST || party->best == self->blocks->pdata[0]);
}

/* A brand needs a web site of its name, or must head a page with a title and no other sender. */
static gboolean
is_brand (const RvPartySet *self, const RvParty *party, gboolean is_alone)
{
  gboolean has_title = FALSE;

  if (!could_be_logo (party))
    return FALSE;
  if (party->signs & (RV_SIGN_DOMAIN | RV_SIGN_ACCOUNT) &&
      (party->signs & RV_SIGN_LARGEST || is_alone))
    return TRUE;

  for (guint i = 0; i < self->blocks->len; i++)
    has_title |= (((RvPartyBlock *) self->blocks->pdata[i])->holds & RV_HOLDS_TITLE) != 0;
  return is_alone && has_title && heads_page (self, party);
}

static gboolean
has_undecided_firm (const RvPartySet *self)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (((RvParty *) self->parties->pdata[i])->side == RV_SIDE_UNDECIDED &&
        rv_party_is_real (self->parties->pdata[i]) &&
        !rv_party_is_in_passing (self->parties->pdata[i]))
      return TRUE;
  return FALSE;
}

/* The firm behind a logo is one further down whose own lines have that brand too. */
static RvParty *
find_owner_of_brand (const RvPartySet *self)
{
  for (guint i = 0; i < self->parties->len; i++)
    for (guint j = 0; j < self->parties->len && is_brand (self, self->parties->pdata[i], FALSE);
         j++)
      {
        RvParty *firm = self->parties->pdata[j];

        if (firm->side == RV_SIDE_UNDECIDED && !rv_party_is_at_head (firm) &&
            rv_party_name_has_legal_form (rv_party_get_name (firm)) &&
            !(firm->best->named_in->holds & RV_HOLDS_BANK) &&
            !(firm->holds & RV_HOLDS_ACCOUNT &&
              !(firm->holds & (RV_HOLDS_ADDRESS | RV_HOLDS_CONTACT))) &&
            rv_party_block_mentions (firm->best, rv_party_get_name (self->parties->pdata[i])->core))
          return firm;
      }
  return NULL;
}

static void
decide_sender (RvPartySet *self)
{
  RvParty *sender = rv_party_set_find (self, self->sender);
  RvParty *addressee = rv_party_set_find (self, self->addressee);

  if (sender == NULL &&
      ((sender = find_sender (self)) != NULL || (sender = find_owner_of_brand (self)) != NULL))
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

/* A heading over a reference may look like a name over half an address. */
static gboolean
could_be_heading (const RvParty *party)
{
  const RvPartyName *name = rv_party_get_name (party);

  return strchr (name->text, ' ') == NULL && !g_unichar_iswide (g_utf8_get_char (name->text)) &&
         !rv_party_name_has_legal_form (name) &&
         (party->holds & RV_HOLDS_ADDRESS) != RV_HOLDS_ADDRESS;
}

static gboolean
could_be_addressee (const RvParty *party, const RvParty *sender)
{
  for (guint i = 0; i < party->blocks->len; i++)
    {
      const RvPartyBlock *block = party->blocks->pdata[i];

      if (block->cue == RV_SIDE_UNDECIDED && rv_party_block_has_particulars (block) &&
          rv_party_block_is_at_head (block))
        return party->side == RV_SIDE_UNDECIDED && !could_be_heading (party) &&
               rv_party_weigh (party) < (party->signs & RV_SIGN_FIRST ? LEAD : ENOUGH) &&
               ((RvPartyPhrase *) block->phrases->pdata[0])->mentioned != sender->side &&
               !rv_party_name_is_related (rv_party_get_name (party), rv_party_get_name (sender)) &&
               !rv_party_block_is_address_of (party->best, sender);
    }
  return FALSE;
}

/* Whether @party only takes the goods for @other, which has the same address. */
static gboolean
receives_for (const RvParty *party, const RvParty *other)
{
  return rv_party_is_cued_as (party, RV_SIDE_OTHER) &&
         !rv_party_is_cued_as (other, RV_SIDE_OTHER) &&
         rv_party_block_is_address_of (other->best, party);
}

/* The addressee is the only other party with an address at the head of the first page. A bare name
 * after a cue is then the person who ordered. */
static void
infer_addressee (RvPartySet *self)
{
  const RvParty *sender = rv_party_set_find (self, self->sender);
  RvParty *cued = rv_party_set_find (self, self->addressee);
  RvParty *found = NULL;

  if (sender == NULL || (cued != NULL && !rv_party_is_bare (cued)))
    return;

  for (guint i = 0; i < self->parties->len; i++)
    {
      RvParty *party = self->parties->pdata[i];

      if (!could_be_addressee (party, sender) || (found != NULL && receives_for (party, found)))
        continue;
      if (found != NULL && !receives_for (found, party))
        return;
      found = party;
    }
  if (found == NULL)
    return;

  if (cued != NULL &&
      !rv_party_name_is_related (rv_party_get_name (cued), rv_party_get_name (found)))
    rv_party_drop_cue (cued, self->addressee);
  found->side = self->addressee;
}

/* Whether a letterhead has details but no name, since that is in its logo. */
static gboolean
has_nameless_letterhead (const RvPartySet *self)
{
  for (guint i = 0; i < self->blocks->len; i++)
    {
      const RvPartyBlock *block = self->blocks->pdata[i];

      if (block->names->len == 0 && block->cue == RV_SIDE_UNDECIDED &&
          block->first_line->page == 1 && rv_party_block_get_depth (block) < RV_PAGE_TOP &&
          block->holds & RV_HOLDS_TOWN && block->holds & (RV_HOLDS_REGISTER | RV_HOLDS_PHONE))
        return TRUE;
    }
  return FALSE;
}

/* Whether @party has a whole address at the head of the page, and no sign of a sender. */
static gboolean
is_plain_address (const RvParty *party)
{
  return party->holds & RV_HOLDS_TOWN && rv_party_is_at_head (party) && rv_party_weigh (party) <= 0;
}

/* Returns the parties that are named at some length and are not third ones. */
static GPtrArray *
list_main_parties (const RvPartySet *self)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < self->parties->len; i++)
    {
      RvParty *party = self->parties->pdata[i];

      if (party->side != RV_SIDE_OTHER &&
          ((rv_party_is_real (party) && !rv_party_is_in_passing (party)) ||
           (party->signs & RV_SIGN_LARGEST && heads_page (self, party))))
        g_ptr_array_add (found, party);
    }
  return found;
}

/* If a page has just two parties, the one at its very top is likely to write to a plain address
 * below. That is too little to choose a name by. */
static void
guess_sides (RvPartySet *self)
{
  g_autoptr (GPtrArray) found = list_main_parties (self);
  RvParty *upper, *lower;

  if (found->len == 0 || found->len > 2 || rv_party_set_find (self, self->sender) != NULL)
    return;

  upper = found->len == 2 ? found->pdata[0] : NULL;
  lower = found->pdata[found->len - 1];
  if (!is_plain_address (lower))
    return;

  if (upper == NULL ? has_nameless_letterhead (self)
                    : upper->signs & RV_SIGN_FIRST && upper->side != self->addressee &&
                          !has_nameless_address (self, upper))
    {
      lower->likely_side = self->addressee;
      if (upper != NULL)
        upper->likely_side = self->sender;
    }
}

void
rv_party_sides_decide (GPtrArray *parties, GPtrArray *blocks, RvSide sender)
{
  RvPartySet self = { parties, blocks, sender,
                      sender == RV_SIDE_ISSUER ? RV_SIDE_RECIPIENT : RV_SIDE_ISSUER };

  rv_party_cues_follow (&self);
  find_addressed (&self);
  decide_sender (&self);
  infer_addressee (&self);
  guess_sides (&self);
  rv_party_cues_undo_conflict (&self, self.sender);
  rv_party_cues_undo_conflict (&self, self.addressee);
}
