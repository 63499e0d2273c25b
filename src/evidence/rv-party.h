/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-party-signs.h"

G_BEGIN_DECLS

/* The blocks of a document that have the same name. */
typedef struct
{
  GPtrArray *blocks;
  const RvPartyBlock *best; /* has the fullest name */
  RvSigns signs;
  RvHolds holds;
  RvSide side;
  RvSide likely_side;
} RvParty;

/* The parties of a document while their sides are being decided. */
typedef struct
{
  GPtrArray *parties;
  GPtrArray *blocks;
  RvSide sender;
  RvSide addressee;
} RvPartySet;

/* Returns an RvParty for each name in @blocks, which must outlive them. */
GPtrArray *rv_party_group_blocks (GPtrArray *blocks, const RvSigns *signs);

const RvPartyName *rv_party_get_name (const RvParty *self);

/* How strongly its signs show that it is the sender. */
int rv_party_weigh (const RvParty *self);

/* Whether more than the shape of its words shows that it is a firm or a person. */
gboolean rv_party_is_real (const RvParty *self);

gboolean rv_party_is_at_head (const RvParty *self);

/* Whether it is only named further on, as the address that goods are returned to is. */
gboolean rv_party_is_in_passing (const RvParty *self);

/* Whether it is only a name, without a legal form, an address or a tax id. */
gboolean rv_party_is_bare (const RvParty *party);

gboolean rv_party_is_cued_as (const RvParty *party, RvSide side);
gboolean rv_party_is_cued_at_head (const RvParty *party, RvSide side);

/* Also leaves its side undecided. */
void rv_party_drop_cue (RvParty *party, RvSide side);

/* A second block with a party's street is about that party, whatever heads it. */
gboolean rv_party_block_is_address_of (const RvPartyBlock *block, const RvParty *party);

/* The party that is on @side or has its cue, or NULL. */
RvParty *rv_party_set_find (const RvPartySet *self, RvSide side);

G_END_DECLS
