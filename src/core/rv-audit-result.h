/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-verdict.h"

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The faults that code finds in a decision, without a model. */
typedef enum
{
  RV_PRE_CHECK_FALSE_CLAIM,
  RV_PRE_CHECK_OPEN_ERROR,
  RV_PRE_CHECK_WRONG_ARGUMENTS,
  RV_PRE_CHECK_IGNORED_REFUSAL,
  RV_PRE_CHECK_EMPTY_COMMENT,
} RvPreCheck;

typedef struct
{
  RvPreCheck check;
  char *message;
} RvFailedCheck;

/* What the Auditor's model scores, each from 0 to 1. */
typedef enum
{
  RV_CRITERION_GROUNDEDNESS,
  RV_CRITERION_RELEVANCE,
  RV_CRITERION_TOOL_CORRECTNESS,
  RV_CRITERION_POLICY,
  RV_N_CRITERIA,
} RvCriterion;

typedef enum
{
  RV_AUDIT_SCOPE_MODEL,      /* the pre-checks ran, and a model was asked */
  RV_AUDIT_SCOPE_PRE_CHECKS, /* only the pre-checks ran */
} RvAuditScope;

typedef enum
{
  RV_AUDIT_MODE_FIX_AND_BLOCK,
  RV_AUDIT_MODE_REPORT_ONLY,
} RvAuditMode;

/* How the Auditor's model stood with its exam when the audit was made. */
typedef enum
{
  RV_AUDIT_EXAM_NONE, /* no model was due, or it is not known */
  RV_AUDIT_EXAM_PASSED,
  RV_AUDIT_EXAM_NOT_TAKEN,
  RV_AUDIT_EXAM_FAILED,
  RV_AUDIT_EXAM_OVERTURNED,
} RvAuditExam;

/* A closed question that the model answered. */
typedef struct
{
  RvCriterion criterion;
  char *question;
  char *quote; /* the lines that it is about */
  char *answer;
  char *objection; /* nullable: what is wrong with the decision if the answer is right */
} RvAuditAnswer;

/* The audit of one version of a decision. */
typedef struct
{
  /* The version that was judged. */
  int attempt;
  char *action;
  char *action_title;
  char *comment;

  RvVerdict verdict;
  RvAuditScope scope;
  GArray *failed_checks; /* of RvFailedCheck */
  RvAuditExam exam;

  /* If a model was asked. The texts are nullable. */
  char *model;
  char *reasoning;
  char *breakage; /* why it gave no verdict */
  gint64 latency_ms;
  gint64 input_tokens;
  gint64 output_tokens;
  GArray *answers; /* of RvAuditAnswer */
  char *feedback;

  /* If the model gave a verdict. */
  gboolean has_scores;
  double scores[RV_N_CRITERIA];
  double confidence;
} RvAuditAttempt;

/* All that the Auditor said of a decision. */
typedef struct
{
  RvAuditMode mode;
  JsonArray *issues;   /* those that the agent was given, as its visit recorded them */
  GPtrArray *attempts; /* of RvAuditAttempt, oldest first; at least one */
} RvAudit;

const char *rv_criterion_to_string (RvCriterion criterion);

/* From the member "mode" of @object, such as the Auditor's settings. */
RvAuditMode rv_audit_mode_read (JsonObject *object);

/* An empty array of RvFailedCheck. */
GArray *rv_failed_checks_new (void);

/* Takes @failed_checks. */
RvAuditAttempt *rv_audit_attempt_new (RvAuditScope scope, GArray *failed_checks);
void rv_audit_attempt_free (RvAuditAttempt *self);
RvAuditAttempt *rv_audit_attempt_from_json (JsonObject *object);
JsonObject *rv_audit_attempt_to_json (const RvAuditAttempt *self);

/* Whether the model scored @criterion below the pass mark. */
gboolean rv_audit_attempt_fails (const RvAuditAttempt *self, RvCriterion criterion);

/* The verdict, for a person to read. */
const char *rv_audit_attempt_get_title (const RvAuditAttempt *self);

/* Why the model was not asked, or why its verdict counts for less. NULL if neither is so. */
const char *rv_audit_attempt_get_caveat (const RvAuditAttempt *self);

/* The caller adds its first attempt. */
RvAudit *rv_audit_new (RvAuditMode mode, JsonArray *issues);
void rv_audit_free (RvAudit *self);
RvAudit *rv_audit_from_json (JsonObject *object);
JsonObject *rv_audit_to_json (const RvAudit *self);

/* NULL if @self is. */
const RvAuditAttempt *rv_audit_get_latest (const RvAudit *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAuditAttempt, rv_audit_attempt_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAudit, rv_audit_free)

G_END_DECLS
