/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-witnesses.h"

#include "evidence/witnesses/rv-witness-list.h"

#define DECLARE(name) extern const RvWitness rv_##name##_witness;
#define REFER_TO(name) &rv_##name##_witness,

RV_WITNESSES (DECLARE)

static const RvWitness *const witnesses[] = { RV_WITNESSES (REFER_TO) };

static void
testimony_clear (gpointer data)
{
  g_clear_pointer (&((RvTestimony *) data)->message, rv_message_unref);
}

GArray *
rv_testimonies_new (void)
{
  GArray *testimonies = g_array_new (FALSE, FALSE, sizeof (RvTestimony));

  g_array_set_clear_func (testimonies, testimony_clear);
  return testimonies;
}

RvStance
rv_witnesses_ask (const RvHypothesis *hypothesis, RvTopic topic, GArray *heard)
{
  RvStance stance = RV_STANCE_NONE;

  g_return_val_if_fail (hypothesis != NULL && hypothesis->value != NULL, RV_STANCE_NONE);

  for (gsize i = 0; i < G_N_ELEMENTS (witnesses) && stance != RV_STANCE_AGAINST; i++)
    {
      RvTestimony testimony =
          witnesses[i]->topic == topic ? witnesses[i]->testify (hypothesis) : RV_TESTIMONY_NONE;

      if (testimony.stance == RV_STANCE_NONE)
        continue;

      stance = testimony.stance;
      testimony.kind = witnesses[i]->kind;
      if (heard != NULL)
        g_array_append_val (heard, testimony);
      else
        testimony_clear (&testimony);
    }
  return stance;
}

/* The first topic on which the witnesses have anything to say settles it. */
RvStanding
rv_witnesses_weigh (const RvHypothesis *hypothesis, GArray *heard)
{
  RvStance stance = rv_witnesses_ask (hypothesis, RV_TOPIC_SOURCE, heard);

  if (stance != RV_STANCE_NONE)
    return stance == RV_STANCE_FOR ? RV_STANDING_SUPPLIED : RV_STANDING_CONTRADICTED;
  if (rv_witnesses_ask (hypothesis, RV_TOPIC_VISIBILITY, heard) == RV_STANCE_AGAINST)
    return RV_STANDING_CONTRADICTED;

  stance = rv_witnesses_ask (hypothesis, RV_TOPIC_PLACE, heard);
  if (stance == RV_STANCE_AGAINST)
    return RV_STANDING_CONTRADICTED;
  if (hypothesis->placement.span == NULL)
    return RV_STANDING_NOT_SHOWN;
  if (stance == RV_STANCE_FOR)
    return RV_STANDING_IN_PLACE;

  stance = rv_witnesses_ask (hypothesis, RV_TOPIC_CORROBORATION, heard);
  if (stance == RV_STANCE_NONE)
    return RV_STANDING_SHOWN;
  return stance == RV_STANCE_FOR ? RV_STANDING_CORROBORATED : RV_STANDING_CONTRADICTED;
}
