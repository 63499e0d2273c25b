/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-party-phrases.h"

G_BEGIN_DECLS

/* Fractions of the height of a page. An address window starts below its top. */
#define RV_PAGE_TOP 0.115
#define RV_PAGE_HEAD 0.25
#define RV_PAGE_MIDDLE 0.5
#define RV_PAGE_FOOT 0.8

/* Why the first name of a block may be wrong. */
typedef enum
{
  RV_NAME_DOUBT_NONE,
  RV_NAME_DOUBT_SECOND_LINE, /* the line above may be the start of the name */
  RV_NAME_DOUBT_HEADING,     /* it may be a cue that no pack knows */
  RV_NAME_DOUBT_ADDRESS,     /* it may be a street, a town or a contact person */
} RvNameDoubt;

/* Phrases that stand together and may be about one party, such as an address under its cue, a
 * letterhead or a column of a footer. Each phrase of a page is in exactly one block. */
typedef struct
{
  GPtrArray *phrases; /* of RvPartyPhrase, from the top down */
  const RvLine *first_line;
  RvBox box;
  RvHolds holds;
  RvSide cue;
  const RvField *cue_field; /* nullable */

  GPtrArray *head;  /* of RvPartyPhrase: the lines that could be names, before the address */
  GPtrArray *names; /* of RvPartyName: the ways to read the party's name, the best first */
  const RvPartyPhrase *named_in; /* NULL if it has no names */
  RvNameDoubt doubt;

  RvSide side;        /* rv_parties_new() decides */
  RvSide likely_side; /* of one that stays undecided */
} RvPartyBlock;

/* Returns the blocks of the first and the last pages, in reading order and without names. */
GPtrArray *rv_party_blocks_find (const RvLayout *layout, RvSpans *spans, const RvWording *wording);

/* NULL if it has none. */
const RvPartyName *rv_party_block_get_name (const RvPartyBlock *self);
gboolean rv_party_block_has_name (const RvPartyBlock *self, const RvPartyName *name);

/* Whether a phrase of the block has @letters, which are folded without accents. */
gboolean rv_party_block_mentions (const RvPartyBlock *self, const char *letters);

/* Whether it has an address, or is a form with a name and a tax id. */
gboolean rv_party_block_has_particulars (const RvPartyBlock *self);

/* Whether it is in the upper half of the first page. */
gboolean rv_party_block_is_at_head (const RvPartyBlock *self);

/* Higher for a name with its legal form, and then for one over an address or under a cue. */
int rv_party_block_rate_name (const RvPartyBlock *self);

/* How far down its page the block starts, from 0 to 1. */
double rv_party_block_get_depth (const RvPartyBlock *self);

G_END_DECLS
