/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

#include <libsoup/soup.h>

G_BEGIN_DECLS

/* Classifies the errors that model servers send, and puts them into words. */

typedef enum
{
  RV_REFUSAL_BUSY, /* the one kind that is worth another try */
  RV_REFUSAL_BROKEN_CALL,
  RV_REFUSAL_NO_CREDIT,
  RV_REFUSAL_KEY,
  RV_REFUSAL_CONTEXT,
  /* One request exceeds the limit by itself, so waiting does not help. */
  RV_REFUSAL_OVER_RATE_LIMIT,
  RV_REFUSAL_UNABLE,
  RV_REFUSAL_NOT_FOUND,
  RV_REFUSAL_REDIRECT,
  RV_REFUSAL_OTHER,
} RvRefusalKind;

/* A server's "no", whichever API and shape it came in. */
typedef struct
{
  RvRefusalKind kind;
  char *words;  /* the server's own message, which may contain the key */
  char *clues;  /* its words and codes, in lower case */
  double delay; /* the seconds it asks us to wait, or negative */
} RvRefusal;

gboolean rv_refusal_is_in (JsonNode *body);
RvRefusal *rv_refusal_new (guint status, SoupMessageHeaders *headers, const char *body);
void rv_refusal_free (RvRefusal *self);
gboolean rv_refusal_may_be_of_cap (const RvRefusal *self);
GError *rv_refusal_to_error (const RvRefusal *self, const RvModel *model, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvRefusal, rv_refusal_free)

G_END_DECLS
