/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-issue.h"
#include "evidence/rv-assessor.h"
#include "evidence/rv-placement.h"

G_BEGIN_DECLS

/* A witness is one independent reason to believe or doubt that a value belongs in a slot. Each is a
 * file in witnesses/, which defines an RvWitness and is listed in the meson.build there. */

/* That @value belongs in @slot, which may hold another. */
typedef struct
{
  const RvAssessor *assessor;
  const RvComparison *comparison;
  const RvSlot *slot;
  const char *value; /* canonical */
  RvPlacement placement;
} RvHypothesis;

/* The question that a witness answers. rv_witnesses_weigh() says what follows from each. */
typedef enum
{
  RV_TOPIC_SOURCE,     /* Does something else supply the value, so that no page need show it? */
  RV_TOPIC_VISIBILITY, /* Does a person see on the page what the file's text says? */
  RV_TOPIC_PLACE,      /* Is it this field's value, rather than another's? */
  RV_TOPIC_CHARACTERS, /* Were its characters read correctly? */
} RvTopic;

typedef enum
{
  RV_STANCE_NONE,
  RV_STANCE_FOR,
  RV_STANCE_AGAINST,
} RvStance;

/* What a witness says. One that is against gives the issue to raise, too. */
typedef struct
{
  RvStance stance;
  RvPlace place; /* what to look at; its page may be 0 */
  RvCause cause;
  RvMessage *message; /* owned */
  gboolean person_only;
  /* If it is for: enough to let the value stand, but not to have it replace another. If it is
   * against: it needs no person when it merely joins the other witnesses. */
  gboolean is_weak;
  const char *kind; /* of the witness; filled in by whoever asks */
} RvTestimony;

typedef struct
{
  const char *kind;
  RvTopic topic;
  RvTestimony (*testify) (const RvHypothesis *hypothesis);
} RvWitness;

#define RV_TESTIMONY_NONE ((RvTestimony){ RV_STANCE_NONE })

RvHypothesis rv_hypothesis_make (const RvAssessor *assessor, const RvSlot *slot, const char *value);

/* Whether the slot has the value now. */
gboolean rv_hypothesis_is_present (const RvHypothesis *self);

/* Whether the slot has the value from a reader other than Reviewer, so that a sum which holds with
 * it is no result of choosing it for that. */
gboolean rv_hypothesis_came_with_document (const RvHypothesis *self);

/* Whether it takes for a critical amount one to which the lines under it add. */
gboolean rv_hypothesis_is_subtotal (const RvHypothesis *self);

/* A message that starts with the slot's title and the value. @words is a nullable third argument.
 */
RvMessage *rv_hypothesis_describe (const RvHypothesis *self, RvMessageCode code, const char *words);

/* @span is nullable. The last takes @message. */
RvTestimony rv_testimony_for (const RvSpan *span);
RvTestimony rv_testimony_weakly_for (const RvSpan *span);
RvTestimony rv_testimony_against (const RvSpan *span, RvCause cause, RvMessage *message);

/* The same, but looking at the text again cannot settle it, so only a person can. */
RvTestimony rv_testimony_needs_person (const RvSpan *span, RvCause cause, RvMessage *message);

G_END_DECLS
