/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What the Activity Log says of runs, decisions, their checks, claims and splits. See
 * rv-message.h. */

/* clang-format off */
#define RV_DECISION_MESSAGES(X) \
  X (RUN_BEGAN, N_ ("Began a run on %s")) \
  X (BLIND_READING_BEGAN, N_ ("Began a blind reading on %s")) \
  X (NO_BLIND_READING, N_ ("The fields in doubt were not read blind. %s")) \
  X (PAGE_CHECK_BEGAN, N_ ("Began Page check, in which no model takes part")) \
  X (STAND_IN, N_ ("No model is set up, so Page check stands in for the built-in agent.")) \
  /* Translators: a step, and an action such as Accept */ \
  X (DECIDED, N_ ("Decided at %s: %s")) \
  X (TOOK_BACK, N_ ("Took back the decision: %s")) \
 \
  X (AUDIT_PASSED, N_ ("The Auditor passed the decision.")) \
  X (PRE_CHECKS_PASSED, N_ ("The decision passed the pre-checks.")) \
  X (AUDIT_REVISED, N_ ("The Auditor asked for a revision: %s")) \
  X (AUDIT_BLOCKED, N_ ("The Auditor blocked the decision: %s")) \
  X (AUDIT_BROKEN, N_ ("The audit broke: %s")) \
  X (WITNESS_DISQUALIFIED, \
     N_ ("People kept changing values that the model “%s” bore out, so it is no longer qualified as a witness.")) \
  X (AUDITOR_DISQUALIFIED, N_ ("The model “%s” is no longer qualified as an Auditor: people kept overturning it.")) \
  X (REVIEW_APPROVED, N_ ("The reviewer approved the work: %s")) \
  X (REVIEW_SENT_BACK, N_ ("The reviewer sent the work back: %s")) \
  X (REVIEW_WITHOUT_RESULT, N_ ("The second review gave no result that counts. %s")) \
  X (NO_REVIEWER, N_ ("The step asks for a second review, and no model is set up to give it.")) \
 \
  X (CLAIMED, N_ ("Claimed by “%s”")) \
  X (CLAIM_RELEASED, N_ ("Released by “%s” without a decision")) \
  X (CLAIM_LAPSED, N_ ("The claim of “%s” lapsed.")) \
  X (CLAIM_REVOKED, N_ ("The claim of “%s” ended with its key.")) \
  X (KEY_REVOKED, N_ ("The agent’s key was revoked before its decision counted.")) \
  X (OVERDUE, NP_ ("No agent decided within %d minute.", \
                   "No agent decided within %d minutes.")) \
  X (PAUSED_TOO_LONG, NP_ ("It was paused for more than %d hour. %s", \
                           "It was paused for more than %d hours. %s")) \
 \
  X (GOES_ON_AS_PUBLISHED, N_ ("It goes on with the newly published settings.")) \
  X (BEGINS_AS_PUBLISHED, N_ ("It begins again with the newly published settings.")) \
  X (STEP_DELETED, N_ ("The step is no longer in the published workflow.")) \
 \
  X (WAS_SPLIT, N_ ("It was split into several documents.")) \
  /* Translators: this transaction was split, and one of its parts has that number */ \
  X (SPLIT_INTO, N_ ("Split into transaction %d")) \
  /* Translators: this transaction was split off from the one with that number */ \
  X (SPLIT_OFF, N_ ("Split off transaction %d"))
/* clang-format on */
