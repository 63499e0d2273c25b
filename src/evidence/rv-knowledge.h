/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-expr.h"

G_BEGIN_DECLS

/* What the project knows besides the transaction at hand: Memory, catalogs and other transactions.
 * Asking changes nothing. Each function gets the user data of @history, and the caller owns what it
 * returns. review/rv-project-knowledge.c answers from the database. */
typedef struct
{
  RvHistory history; /* what rules ask */

  /* Memory's entries for the class, and for @issuer, which is nullable; see rv-hints.h. */
  JsonArray *(*recall_hints) (const RvClass *klass, const char *issuer, gpointer user_data);

  /* Memory's entries for the names of issuers that occur in @text, the longest first. */
  JsonArray *(*find_issuers) (const RvClass *klass, const char *text, gpointer user_data);

  /* What Extract noted of the newest document that @query fits. Nullable. */
  RvExtractState *(*recall_extract_state) (const RvHistoryQuery *query, gpointer user_data);

  /* The name of that catalog as the project spells it, or NULL if there is none. */
  char *(*find_catalog) (const char *name, gpointer user_data);
} RvKnowledge;

G_END_DECLS
