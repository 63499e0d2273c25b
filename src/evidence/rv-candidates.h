/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-witnesses.h"

G_BEGIN_DECLS

/* The values that a slot could have. Extract, agents and a person's fixes all get them from here,
 * in one order: first those that are borne out, then by the rules that they
 * mend and break, then by their likeness to the present value. */

typedef struct
{
  char *value;
  RvProof proof;
  RvStanding standing;
  gboolean is_borne_out;
  gboolean certain;       /* FALSE if its spelling has a second reading */
  gboolean is_respelling; /* the present value could be a misreading of it */
  gboolean is_money;      /* it is printed like an amount */
  GPtrArray *mends;       /* the titles of rules */
  GPtrArray *breaks;
} RvCandidate;

/* These return arrays of RvCandidate, which may include the present value. */

/* At most @limit of all that the pages show, each tested against the rules. */
GPtrArray *rv_candidates_list (const RvAssessor *assessor, const RvSlot *slot, guint limit);

/* The few of rv-proposed-values.h, untested, for a document that is being extracted. */
GPtrArray *rv_candidates_list_proposed (const RvAssessor *assessor, const RvSlot *slot);
GPtrArray *rv_candidates_list_unassigned (const RvAssessor *assessor, const RvSlot *slot);

/* The empty fields of @document that would mend a rule with the value by their label, as RvSlot. */
GArray *rv_candidates_find_omissions (const RvAssessor *assessor, RvDocument *document);

/* One line, for an agent. */
char *rv_candidate_describe (const RvCandidate *self);

G_END_DECLS
