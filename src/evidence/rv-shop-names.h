/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-layout.h"
#include "evidence/rv-party-names.h"

G_BEGIN_DECLS

/* The lines at the head of a receipt that could name its shop. */

typedef struct
{
  RvPartyName *name;
  const RvLine *line; /* where it starts */
  int rating;
  gboolean is_firm;         /* a legal form or a registry number shows that it is a firm's */
  gboolean is_evident;      /* more than its position shows that it is a business's */
  gboolean is_over_address; /* the next line has an address, a phone number or the like */
} RvShopName;

/* Of RvShopName, the likeliest first. */
GPtrArray *rv_shop_names_read (const RvLayout *layout);

/* Whether @name is that of @self, perhaps without the words for its trade or its branch. */
gboolean rv_shop_name_covers (const RvShopName *self, const RvPartyName *name);

/* Whether @text is about a payment by card, or names a firm that handles those. */
gboolean rv_shop_name_is_of_card (const char *text);

G_END_DECLS
