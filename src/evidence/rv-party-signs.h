/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-party-blocks.h"

G_BEGIN_DECLS

/* What shows, in any language, that the party of a block wrote the document or is written to. */
typedef enum
{
  RV_SIGN_IMPRINT = 1 << 0,     /* it is at the foot, with its registry numbers or contacts */
  RV_SIGN_RETURN_LINE = 1 << 1, /* its address is one line above another's */
  RV_SIGN_ONE_LINE = 1 << 2,    /* its address is one line at the head or the foot */
  RV_SIGN_LARGEST = 1 << 3,     /* its name is the largest at the head */
  RV_SIGN_DOMAIN = 1 << 4,      /* a web site, or an e-mail address elsewhere, has its name */
  RV_SIGN_ACCOUNT = 1 << 5,     /* its name stands by an account */
  RV_SIGN_PHONE = 1 << 6,
  RV_SIGN_REGISTER = 1 << 7,
  RV_SIGN_AT_FOOT = 1 << 8,
  RV_SIGN_FIRST = 1 << 9, /* it is at the very top of the first page */

  RV_SIGN_LETTERHEAD = 1 << 10, /* a firm's name, without an address, is the first name */
  RV_SIGN_OWN_MAIL = 1 << 11,   /* its block has an e-mail address with its name */

  RV_SIGN_ADDRESSED = 1 << 12, /* it is under a return line, or has a salutation */
} RvSigns;

/* Returns the signs of each of @blocks. Those without a name have only RV_SIGN_AT_FOOT. Blocks at
 * the foot lose the names that nothing bears out. */
RvSigns *rv_party_signs_read (GPtrArray *blocks);

/* How strongly @signs show the sender. */
int rv_party_signs_weigh (RvSigns signs);

/* Whether an e-mail or web address in @blocks has exactly @name for its domain. */
gboolean rv_party_signs_have_domain (GPtrArray *blocks, const RvPartyName *name);

/* Whether an e-mail or web address in @block is named after @name. */
gboolean rv_party_signs_block_has_domain (const RvPartyBlock *block, const RvPartyName *name);

G_END_DECLS
