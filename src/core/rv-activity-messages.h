/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What the Activity Log and the state of a transaction say. See rv-message.h. */

/* clang-format off */
#define RV_ACTIVITY_MESSAGES(X) \
  X (IMPORTED, N_ ("Imported %s")) \
  X (IMPORTED_EINVOICE, N_ ("Imported %s with the e-invoice in it")) \
  X (IMPORTED_ALONE, N_ ("Imported %s without an extraction file")) \
  /* Translators: a step, and what happened there */ \
  X (AT_STEP, N_ ("%s: %s")) \
  X (READ_BY_LABELS, N_ ("Read the values that stand by their labels.")) \
  X (WITHOUT_MODEL, N_ ("It goes on without the model. %s")) \
  X (ISSUES_FOUND, NP_ ("Found %u issue.", \
                        "Found %u issues.")) \
  X (NO_ISSUE_FOUND, N_ ("Found no issue.")) \
  X (NO_REVIEW_REQUIRED, N_ ("No review was required.")) \
  X (STEP_IS_OFF, N_ ("The step is switched off.")) \
  X (CONDITION_TRUE, N_ ("Yes")) \
  X (CONDITION_FALSE, N_ ("No")) \
  X (CONDITION_UNCHECKED, N_ ("The condition could not be checked, because a value is empty.")) \
  X (EXPORTED, N_ ("Exported")) \
  X (NOT_EXPORTABLE, N_ ("It cannot be exported before a person has seen this: %s")) \
  X (CIRCLING, N_ ("It kept circling through the workflow without reaching a person.")) \
  /* Translators: a step, and the reason */ \
  X (STEP_FAILED, N_ ("%s failed: %s")) \
  X (PAUSED, N_ ("Paused: %s")) \
  /* Translators: a transaction goes on after a pause */ \
  X (RESUMED, N_ ("Resumed")) \
  /* Translators: the title of a step */ \
  X (RAN_AGAIN, N_ ("Ran it again from %s")) \
  X (TOOK_OVER, N_ ("Took it over to review by hand")) \
  /* Translators: a transaction is put on hold, with a note */ \
  X (PUT_ON_HOLD, N_ ("Put on hold: %s")) \
  /* Translators: a transaction is no longer on hold */ \
  X (RELEASED, N_ ("Released")) \
 \
  X (NEED_PERSON_ONLY, N_ ("It came with an issue that only a person can settle.")) \
  X (NEED_FAILED, N_ ("The agent came to no decision that counts.")) \
  X (NEED_HANDED_OVER, N_ ("The agent handed it over.")) \
  X (NEED_ISSUES, N_ ("It came with open issues.")) \
  X (NEED_ALWAYS, N_ ("Every transaction is reviewed at this step.")) \
  X (NEED_ALL_APPROVED, N_ ("Everything that the agent approves is reviewed.")) \
  X (NEED_CHANGED, N_ ("What the agent changed is reviewed.")) \
  X (NEED_SPOT_CHECK, N_ ("It was drawn for a spot check.")) \
  X (NEED_TAKEN_OVER, N_ ("It was taken over to review by hand.")) \
 \
  /* Translators: a field and its old value */ \
  X (VALUE_CLEARED, N_ ("Cleared %s, which was %s")) \
  /* Translators: a field and its value */ \
  X (VALUE_CONFIRMED, N_ ("Confirmed %s as %s")) \
  X (VALUE_SET, N_ ("Set %s to %s")) \
  /* Translators: a field, its old value and its new one */ \
  X (VALUE_CHANGED, N_ ("Changed %s from %s to %s")) \
  /* Translators: a row’s number, a table, and the row’s values */ \
  X (ROW_ADDED, N_ ("Added row %d to %s: %s")) \
  /* Translators: a row’s number, a table, and the row’s values */ \
  X (ROW_DELETED, N_ ("Deleted row %d of %s: %s")) \
  X (ROWS_PASTED, NP_ ("Pasted %u row into %s, from row %d on", \
                       "Pasted %u rows into %s, from row %d on")) \
  X (ROW_SPLIT, N_ ("Split row %d of %s, which was %s")) \
  X (ROWS_MERGED, N_ ("Merged row %d of %s with the next, which was %s")) \
  /* Translators: a file name, its old class and its new one */ \
  X (CLASS_CHANGED, N_ ("Changed the class of %s from %s to %s")) \
  X (ISSUE_SETTLED, N_ ("Settled with a reason: %s")) \
  X (UNDONE, N_ ("Undone: %s")) \
  X (REDONE, N_ ("Redone: %s"))
/* clang-format on */
