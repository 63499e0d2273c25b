/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-party-phrases.h"

G_BEGIN_DECLS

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
  gboolean may_wrap; /* the first of the names may be only the second line of the name */

  RvSide side; /* rv_parties_new() decides */
} RvPartyBlock;

/* Returns the blocks of the first and the last pages, in reading order. */
GPtrArray *rv_party_blocks_find (const RvLayout *layout, RvSpans *spans, const RvClass *klass);

/* NULL if it has none. */
const RvPartyName *rv_party_block_get_name (const RvPartyBlock *self);
gboolean rv_party_block_has_name (const RvPartyBlock *self, const RvPartyName *name);

G_END_DECLS
