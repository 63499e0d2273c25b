/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-party-blocks.h"

G_BEGIN_DECLS

/* The party blocks of a document, each with the side that it is about. A cue decides that. Without
 * one the signs of rv-party-signs.h do, and a block that has only its position stays undecided. */
typedef struct _RvParties RvParties;

/* @sender is the side that the letterhead and the footer belong to. */
RvParties *rv_parties_new (const RvLayout *layout, RvSpans *spans, const RvWording *wording,
                           RvSide sender);
void rv_parties_free (RvParties *self);

/* Of RvPartyBlock, in reading order. */
GPtrArray *rv_parties_get_blocks (const RvParties *self);

/* NULL in the middle of a long document. */
const RvPartyBlock *rv_parties_find_block (const RvParties *self, const RvPhrase *phrase);

/* The RvPhrase in the blocks of @side. The caller owns the array, but not the phrases. */
GPtrArray *rv_parties_list_phrases (const RvParties *self, RvSide side);

/* The block that names the party of @field best, or NULL if that party is not known. */
const RvPartyBlock *rv_parties_get_named (const RvParties *self, const RvField *field);

/* For want of a block that names the issuer, the phrase that gives the holder of an account. NULL
 * if there is none, or if the holder is a party with an address of its own. */
const RvPartyPhrase *rv_parties_find_holder (const RvParties *self, const RvField *field);

/* Whether @block is about the party of @field. */
gboolean rv_party_block_is_of (const RvPartyBlock *self, const RvField *field);

/* The names that @field could have, the likeliest first and each party once. Those after the name
 * of rv_parties_get_named() are guesses. */
GPtrArray *rv_parties_list_names (const RvParties *self, const RvField *field);

G_END_DECLS
