/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-agent-work.h"
#include "agent/rv-audit-form.h"
#include "agent/rv-conversation.h"

G_BEGIN_DECLS

/* All the closed questions that a checker is asked about an agent's work. */
typedef struct
{
  const RvAgentWork *work;
  GPtrArray *forms; /* of RvAuditForm */
  guint n_put;      /* how many of them a guided model has been given */
} RvAuditQuestions;

/* It starts with those on the comment and the lessons. rv-audit-values.h adds those on values. */
RvAuditQuestions *rv_audit_questions_new (const RvAgentWork *work);
void rv_audit_questions_free (RvAuditQuestions *self);

/* Each line of @rules, which is nullable, is one rule. Only an Accept is held against them. */
void rv_audit_questions_add_rules (RvAuditQuestions *self, const char *rules);

/* For a guided model: takes its answer to the last form from @context, and gives the next. After
 * the last it returns NULL without an error. */
RvQuestion *rv_audit_questions_put_next (RvAuditQuestions *self, RvToolContext *context,
                                         GError **error);

/* For a model that calls tools: all of them, numbered. */
void rv_audit_questions_write (const RvAuditQuestions *self, GString *text);

/* The RvAuditItem of all forms, which still own them. */
GPtrArray *rv_audit_questions_list (const RvAuditQuestions *self);

/* All that the answers object to, each said once. NULL if that is nothing. */
char *rv_audit_questions_join_objections (const RvAuditQuestions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAuditQuestions, rv_audit_questions_free)

G_END_DECLS
