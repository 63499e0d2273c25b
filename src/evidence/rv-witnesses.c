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

void
rv_testimonies_move (GArray *from, GArray *to)
{
  gsize length;
  g_autofree RvTestimony *testimonies = g_array_steal (from, &length);

  g_array_append_vals (to, testimonies, length);
}

const RvTestimony *
rv_testimonies_find_objection (GArray *testimonies)
{
  const RvTestimony *found = NULL;

  for (guint i = 0; i < testimonies->len; i++)
    {
      const RvTestimony *testimony = &g_array_index (testimonies, RvTestimony, i);

      if (testimony->stance == RV_STANCE_AGAINST &&
          (found == NULL || testimony->person_only > found->person_only))
        found = testimony;
    }
  return found;
}

RvStance
rv_witnesses_ask (const RvHypothesis *hypothesis, RvTopic topic, GArray *heard)
{
  RvStance stance = RV_STANCE_NONE;

  g_return_val_if_fail (hypothesis != NULL && hypothesis->value != NULL, RV_STANCE_NONE);

  for (gsize i = 0; i < G_N_ELEMENTS (witnesses); i++)
    {
      RvTestimony testimony =
          witnesses[i]->topic == topic ? witnesses[i]->testify (hypothesis) : RV_TESTIMONY_NONE;

      if (testimony.stance == RV_STANCE_NONE)
        continue;

      stance = MAX (stance, testimony.stance);
      testimony.kind = witnesses[i]->kind;
      if (heard != NULL)
        g_array_append_val (heard, testimony);
      else
        testimony_clear (&testimony);
    }
  return stance;
}

/* A weak objection gives way to a stronger one, unless another witness is for the value. */
static void
join_objections (GArray *testimonies)
{
  RvTestimony *weak = NULL;
  gboolean has_other = FALSE;

  for (guint i = 0; i < testimonies->len; i++)
    {
      RvTestimony *testimony = &g_array_index (testimonies, RvTestimony, i);

      if (testimony->stance == RV_STANCE_FOR)
        return;
      if (testimony->is_weak)
        weak = testimony;
      else
        has_other = TRUE;
    }
  if (weak != NULL && has_other)
    weak->person_only = FALSE;
}

RvStanding
rv_witnesses_weigh (const RvHypothesis *hypothesis, GArray *heard)
{
  g_autoptr (GArray) testimonies = heard != NULL ? g_array_ref (heard) : rv_testimonies_new ();
  RvStanding standing = RV_STANDING_SHOWN;

  if (rv_witnesses_ask (hypothesis, RV_TOPIC_SOURCE, testimonies) == RV_STANCE_FOR)
    return RV_STANDING_SUPPLIED;

  rv_witnesses_ask (hypothesis, RV_TOPIC_VISIBILITY, testimonies);
  rv_witnesses_ask (hypothesis, RV_TOPIC_PLACE, testimonies);
  join_objections (testimonies);
  if (rv_testimonies_find_objection (testimonies) != NULL)
    return RV_STANDING_CONTRADICTED;
  if (hypothesis->placement.span == NULL)
    return RV_STANDING_NOT_SHOWN;

  for (guint i = 0; i < testimonies->len; i++)
    standing = MAX (standing, g_array_index (testimonies, RvTestimony, i).is_weak
                                  ? RV_STANDING_WEAKLY_BORNE_OUT
                                  : RV_STANDING_BORNE_OUT);
  return standing;
}
