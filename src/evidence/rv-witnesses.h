/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-witness.h"

G_BEGIN_DECLS

/* Asks the witnesses, and weighs what they say. */

typedef enum
{
  RV_STANDING_UNWEIGHED,    /* empty, unreadable, derived or a person's */
  RV_STANDING_CONTRADICTED, /* by the last witness that was heard */
  RV_STANDING_NOT_SHOWN,
  RV_STANDING_SHOWN, /* somewhere, and nothing speaks for it */
  RV_STANDING_CORROBORATED,
  RV_STANDING_IN_PLACE,
  RV_STANDING_SUPPLIED, /* by something other than the page */
} RvStanding;

/* An array of RvTestimony, for the functions below to add to. */
GArray *rv_testimonies_new (void);

/* What the witnesses of @topic say together. One that is against outweighs all that are for, and
 * ends the asking. @heard is nullable. */
RvStance rv_witnesses_ask (const RvHypothesis *hypothesis, RvTopic topic, GArray *heard);

/* How far the value is borne out as the slot's. Its characters are a question apart, since that
 * one may want OCR. */
RvStanding rv_witnesses_weigh (const RvHypothesis *hypothesis, GArray *heard);

G_END_DECLS
