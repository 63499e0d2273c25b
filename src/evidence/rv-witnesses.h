/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-witness.h"

G_BEGIN_DECLS

/* Asks the witnesses, and weighs what they say. */

/* From the worst to the best. */
typedef enum
{
  RV_STANDING_UNWEIGHED, /* empty, unreadable, derived or a person's */
  RV_STANDING_CONTRADICTED,
  RV_STANDING_NOT_SHOWN,
  RV_STANDING_SHOWN, /* somewhere, and nothing speaks for it */
  RV_STANDING_WEAKLY_BORNE_OUT,
  RV_STANDING_BORNE_OUT,
  RV_STANDING_SUPPLIED, /* by something other than the page */
} RvStanding;

static inline gboolean
rv_standing_is_borne_out (RvStanding self)
{
  return self >= RV_STANDING_WEAKLY_BORNE_OUT;
}

/* An array of RvTestimony, for the functions below to add to. */
GArray *rv_testimonies_new (void);

/* Empties @from, and appends its testimonies to @to. */
void rv_testimonies_move (GArray *from, GArray *to);

/* The first that only a person can settle, or else the first that is against. Nullable. */
const RvTestimony *rv_testimonies_find_objection (GArray *testimonies);

/* What the witnesses of @topic say together. One that is against outweighs all that are for. @heard
 * is nullable. */
RvStance rv_witnesses_ask (const RvHypothesis *hypothesis, RvTopic topic, GArray *heard);

/* How far the value is borne out as the slot's. Its characters are a question apart, since that
 * one may want OCR. */
RvStanding rv_witnesses_weigh (const RvHypothesis *hypothesis, GArray *heard);

G_END_DECLS
