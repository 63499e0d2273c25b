/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

typedef enum
{
  RV_FINDING_UNRESOLVED,
  RV_FINDING_CORRECTED,
  RV_FINDING_CONFIRMED,
  RV_FINDING_DEFECT, /* the document itself is wrong */
  RV_FINDING_NOTED,
} RvFindingOutcome;

/* How one issue was handled before a decision. */
typedef struct
{
  char *issue;   /* its id */
  char *message; /* of the issue */
  RvFindingOutcome outcome;
  char *reason; /* empty if none was given */
  int document; /* 0 for the whole transaction */
  GStrv fields;
  JsonArray *changes; /* those that settled the issue, as the Activity Log has them */
  GStrv lessons;      /* the names of those that the agent relied on */
} RvFinding;

const char *rv_finding_outcome_to_string (RvFindingOutcome outcome);

/* From the member "outcome" of @object. */
RvFindingOutcome rv_finding_outcome_read (JsonObject *object);

/* Whether it says that the issue is gone: corrected or confirmed. */
gboolean rv_finding_outcome_closes_issue (RvFindingOutcome outcome);

/* It starts as unresolved. */
RvFinding *rv_finding_new (const char *issue, const char *message);
void rv_finding_free (RvFinding *self);

/* Skips the names that it already has. */
void rv_finding_add_lessons (RvFinding *self, GStrv names);

/* Whether @change replaces what one of its changes had put in. */
gboolean rv_finding_is_undone_by (const RvFinding *self, JsonObject *change);

RvFinding *rv_finding_from_json (JsonObject *object);
JsonObject *rv_finding_to_json (const RvFinding *self);

/* An array of RvFinding. For an @array of NULL it is empty. */
GPtrArray *rv_findings_from_json (JsonArray *array);

/* NULL if none is about @issue. */
RvFinding *rv_findings_find (GPtrArray *findings, const char *issue);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvFinding, rv_finding_free)

G_END_DECLS
