/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"
#include "core/rv-message.h"

G_BEGIN_DECLS

typedef enum
{
  RV_ISSUE_ERROR,
  RV_ISSUE_WARNING,
  RV_ISSUE_LOW_CONFIDENCE,
} RvIssueKind;

typedef enum
{
  RV_CAUSE_RULE,
  RV_CAUSE_REQUIRED,
  RV_CAUSE_UNREADABLE,
  RV_CAUSE_AMBIGUOUS,
  RV_CAUSE_LOW_CONFIDENCE,
  RV_CAUSE_NOT_SHOWN,
  RV_CAUSE_MISPLACED,   /* another value is anchored to its field */
  RV_CAUSE_UNSUPPORTED, /* critical, but neither anchored nor borne out by a rule */
  RV_CAUSE_HIDDEN_TEXT,
  RV_CAUSE_MISSING_ROW,
  RV_CAUSE_EXTRA_ROW,
  RV_CAUSE_UNPROVEN,
  RV_CAUSE_OMITTED, /* empty, though the page prints what a check needs */
  RV_CAUSE_UNFOUND, /* the Extract step may have missed something */
  RV_CAUSE_MISREAD, /* the pixels leave its text in doubt */
  RV_CAUSE_KIND,    /* it is not to be paid, or its kind is in doubt */
  RV_CAUSE_SECOND_DOCUMENT,
  RV_CAUSE_PAYEE,          /* its XML or QR code pays where the page does not */
  RV_CAUSE_MISSING_COLUMN, /* of a catalog that a rule asks */
  RV_CAUSE_UNPROVEN_CLASS, /* no step trusts an agent with that, since rules go by the class */
} RvCause;

typedef struct
{
  int document;
  char *name; /* as rv_document_find_slot() takes it */
} RvFieldRef;

typedef struct
{
  char *id; /* the same for as long as the issue lasts */
  RvIssueKind kind;
  RvCause cause;
  RvMessage *message;
  gboolean person_only;
  gboolean outlasts; /* an agent has edited since, so it stays without its cause */
  int document;      /* 0 for the whole transaction */
  GArray *fields;    /* of RvFieldRef */
  GArray *pages;     /* of int */
  RvPlace place;     /* what to look at, if that is not a field's own place */
  GString *figures;  /* its values; a settlement ends when they change */
} RvIssue;

/* Takes @message. The id is made of @subject, which is a rule's name or a slot's key. */
RvIssue *rv_issue_new (RvIssueKind kind, RvCause cause, int document, const char *subject,
                       RvMessage *message);
RvIssue *rv_issue_copy (const RvIssue *self);
RvIssue *rv_issue_from_json (JsonObject *object);
JsonObject *rv_issue_to_json (const RvIssue *self);
void rv_issue_free (RvIssue *self);
/* @page is the one that shows its value, or 0. */
void rv_issue_add_slot (RvIssue *self, const RvSlot *slot, int page);
void rv_issue_set_place (RvIssue *self, RvPlace place);
gboolean rv_issue_names (const RvIssue *self, int document, const char *name);
gboolean rv_issue_binds_agents (const RvIssue *self);
const char *rv_issue_kind_to_string (RvIssueKind kind);

GPtrArray *rv_issues_new (void);
RvIssue *rv_issues_find (GPtrArray *issues, const char *id);
JsonArray *rv_issues_to_json (GPtrArray *issues);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvIssue, rv_issue_free)

G_END_DECLS
