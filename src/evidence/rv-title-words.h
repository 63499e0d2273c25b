/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labels.h"

G_BEGIN_DECLS

/* What documents call themselves, from all language packs. The patterns are written like
 * labels, and each RvMeaning has the kind. */
typedef struct
{
  RvLabels *titles; /* a weak title, such as "Credit", often means something else */
  /* These tell the kind from anywhere on a page, as "This is not an invoice" does. */
  RvLabels *remarks;
  GHashTable *words_after; /* folded: the "for" of "Credit note for invoice 7" */
} RvTitleWords;

/* Loaded on first use, for all threads. */
const RvTitleWords *rv_title_words_get (void);

G_END_DECLS
