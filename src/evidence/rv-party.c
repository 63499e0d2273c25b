/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-party.h"

static void
party_free (gpointer data)
{
  RvParty *self = data;

  g_ptr_array_unref (self->blocks);
  g_free (self);
}

static void
add_to_party (GPtrArray *parties, RvPartyBlock *block, RvSigns signs)
{
  RvParty *party = NULL;

  for (guint i = 0; i < parties->len && party == NULL; i++)
    {
      RvParty *known = parties->pdata[i];

      if (rv_party_block_has_name (block, rv_party_get_name (known)) ||
          rv_party_block_has_name (known->best, rv_party_block_get_name (block)))
        party = known;
    }

  if (party == NULL)
    {
      party = g_new0 (RvParty, 1);
      party->blocks = g_ptr_array_new ();
      g_ptr_array_add (parties, party);
    }
  if (party->best == NULL ||
      rv_party_block_rate_name (block) > rv_party_block_rate_name (party->best))
    party->best = block;
  party->signs |= signs;
  party->holds |= block->holds;
  g_ptr_array_add (party->blocks, block);
}

GPtrArray *
rv_party_group_blocks (GPtrArray *blocks, const RvSigns *signs)
{
  GPtrArray *parties = g_ptr_array_new_with_free_func (party_free);

  for (guint i = 0; i < blocks->len; i++)
    if (((RvPartyBlock *) blocks->pdata[i])->names->len > 0)
      add_to_party (parties, blocks->pdata[i], signs[i]);
  return parties;
}

const RvPartyName *
rv_party_get_name (const RvParty *self)
{
  return rv_party_block_get_name (self->best);
}

int
rv_party_weigh (const RvParty *self)
{
  return rv_party_signs_weigh (self->signs);
}

gboolean
rv_party_is_real (const RvParty *self)
{
  return self->holds & RV_HOLDS_ADDRESS || rv_party_block_has_particulars (self->best) ||
         (rv_party_name_has_legal_form (rv_party_get_name (self)) &&
          self->signs & ~(RV_SIGN_AT_FOOT | RV_SIGN_PHONE));
}

gboolean
rv_party_is_at_head (const RvParty *self)
{
  return rv_party_block_is_at_head (self->blocks->pdata[0]);
}

gboolean
rv_party_is_in_passing (const RvParty *self)
{
  return !rv_party_is_at_head (self) && !(self->signs & ~RV_SIGN_PHONE);
}

gboolean
rv_party_is_bare (const RvParty *party)
{
  return !(party->holds & (RV_HOLDS_ADDRESS | RV_HOLDS_TAX_ID)) &&
         !rv_party_name_has_legal_form (rv_party_get_name (party));
}

gboolean
rv_party_is_cued_at_head (const RvParty *party, RvSide side)
{
  for (guint i = 0; i < party->blocks->len; i++)
    if (((RvPartyBlock *) party->blocks->pdata[i])->cue == side)
      return rv_party_block_is_at_head (party->blocks->pdata[i]);
  return FALSE;
}

gboolean
rv_party_is_cued_as (const RvParty *party, RvSide side)
{
  for (guint i = 0; i < party->blocks->len; i++)
    if (((RvPartyBlock *) party->blocks->pdata[i])->cue == side)
      return TRUE;
  return FALSE;
}

RvParty *
rv_party_set_find (const RvPartySet *self, RvSide side)
{
  RvParty *found = NULL;

  for (guint i = 0; i < self->parties->len; i++)
    {
      RvParty *party = self->parties->pdata[i];

      if ((party->side == side || rv_party_is_cued_as (party, side)) &&
          (found == NULL || (rv_party_is_real (party) && !rv_party_is_real (found))))
        found = party;
    }
  return found;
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

gboolean
rv_party_block_is_address_of (const RvPartyBlock *block, const RvParty *party)
{
  for (guint i = 0; i < party->blocks->len; i++)
    if (has_street_of (block, party->blocks->pdata[i]) ||
        has_street_of (party->blocks->pdata[i], block))
      return TRUE;
  return FALSE;
}

void
rv_party_drop_cue (RvParty *party, RvSide side)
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
