/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-witnesses.h"

G_BEGIN_DECLS

/* What rv_assess() makes of a transaction. It points into the documents and their pages, so it
 * lasts until the assessor is updated. */

/* Of one field or cell. */
typedef struct
{
  RvPlacement placement;
  RvStanding standing;
  GArray *testimonies;   /* of RvTestimony; NULL if it is empty or unreadable */
  gboolean is_borne_out; /* also known of a value that is unweighed */
  gboolean unproven;     /* an agent changed it without proof */
} RvValueAssessment;

typedef struct
{
  const RvAssessor *assessor;
  GArray *results;      /* of RvRuleResult */
  GPtrArray *issues;    /* of RvIssue */
  GPtrArray *unchecked; /* of RvIssue: rules that could not be checked, and need not be */
  GHashTable *values;   /* an RvValueAssessment by RvValue */
} RvAssessment;

RvAssessment *rv_assessment_new (const RvAssessor *assessor);
void rv_assessment_free (RvAssessment *self);

/* All zeros for a value of which there is nothing to say. */
const RvValueAssessment *rv_assessment_get (const RvAssessment *self, const RvValue *value);

/* The rest is for the checks that fill it. */

RvValueAssessment *rv_assessment_edit (RvAssessment *self, const RvValue *value);

/* These take @message, and add an issue about a document, a slot or a whole row. */
RvIssue *rv_assessment_raise (RvAssessment *self, const RvDocument *document, const char *subject,
                              RvIssueKind kind, RvCause cause, RvMessage *message);
RvIssue *rv_assessment_raise_on_slot (RvAssessment *self, const RvSlot *slot, RvIssueKind kind,
                                      RvCause cause, RvMessage *message);
RvIssue *rv_assessment_raise_on_row (RvAssessment *self, const RvDocument *document,
                                     const RvRow *row, RvCause cause, RvMessage *message);

/* The warning of a witness that is against the slot's value, with @message as its words. */
void rv_assessment_raise_objection (RvAssessment *self, const RvSlot *slot,
                                    const RvTestimony *testimony, RvMessage *message);

/* Makes @issue name @slot, and the page on which its value was found. */
void rv_assessment_name_slot (const RvAssessment *self, RvIssue *issue, const RvSlot *slot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAssessment, rv_assessment_free)

G_END_DECLS
