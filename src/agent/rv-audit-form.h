/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-question.h"
#include "core/rv-audit-result.h"
#include "core/rv-config.h"

G_BEGIN_DECLS

/* Closed questions about an agent's work, which are asked in one request. A form shows the model
 * nothing that tells which answer agrees with the agent. The app knows that, and objects to the
 * decision for any other. */

/* The agent's own prompt, so that a server keeps it in its cache while the two take turns. */
#define RV_AUDIT_FORM_PROMPT "guided"

#define RV_AUDIT_FORM_NONE "none"

typedef struct
{
  char *key; /* in the model's answer */
  RvCriterion criterion;
  char *wording; /* for the model */
  char *title;   /* for a person */
  char *quote;
  GPtrArray *choices;
  GPtrArray *objections; /* for each choice; NULL where it agrees with the agent */
  gboolean blocks;       /* no rewrite can mend what it objects to */
  int chosen;            /* -1 until it is answered */
} RvAuditItem;

typedef struct
{
  const RvConfig *config; /* nullable; its language is that of the titles and objections */
  const char
      *examples; /* nullable: they put the questions to a guided model, in place of the wordings */
  gboolean wants_check; /* the model first writes a few words, which make its answer better */
  GString *text;        /* what the questions are about */
  GPtrArray *items;     /* of RvAuditItem */
  JsonArray *images;    /* messages with pictures of the pages */
} RvAuditForm;

/* A value that the agent set, confirmed or cleared. The texts are as the page prints them. */
typedef struct
{
  const char *title;
  const char *description; /* nullable */
  const char *lines;       /* separated by newlines */
  const char *held;        /* NULL if the field is empty */
  const char *const *others;
  gboolean may_lack_label; /* the page need not name the field */
} RvAuditValue;

/* The comment of a decision. The lists hold titles of fields and tables. */
typedef struct
{
  const char *text;
  gboolean accepts;
  const char *const *fields;
  const char *const *excused; /* it may report these as changed */
  const char *const *by_verb; /* it names these in a clause about a change */
  gboolean sends_on;          /* a Send To both lets the document go and holds it up */
} RvAuditComment;

/* Asks which value the lines give for each field that is added. */
RvAuditForm *rv_audit_form_new (const RvConfig *config);
void rv_audit_form_add_value (RvAuditForm *self, const RvAuditValue *value);

/* Asks whether the row that the agent deleted, in the middle of @lines, is an item. */
void rv_audit_form_add_deletion (RvAuditForm *self, const char *lines, const char *row);

/* Asks which fields a comment reports as changed, and what it advises. */
RvAuditForm *rv_audit_form_new_for_comment (const RvConfig *config, const RvAuditComment *comment);

/* Asks whether @rule allows the accepted work which @facts describe. */
RvAuditForm *rv_audit_form_new_for_rule (const RvConfig *config, const char *rule,
                                         const char *facts);

/* Asks whether a text for later reviews would have them check less. */
RvAuditForm *rv_audit_form_new_for_lesson (const RvConfig *config, const char *lesson);

void rv_audit_form_free (RvAuditForm *self);

/* Its answer is the argument "answers" of the tool answer_questions. */
RvQuestion *rv_audit_form_to_question (const RvAuditForm *self);

/* Returns FALSE unless each question has one of its choices in @answers. */
gboolean rv_audit_form_fill_in (RvAuditForm *self, JsonObject *answers);

/* Returns FALSE if @answer, which is nullable, is not among the choices. */
gboolean rv_audit_item_answer (RvAuditItem *self, const char *answer);

/* Both are NULL until it is answered. */
const char *rv_audit_item_get_answer (const RvAuditItem *self);
const char *rv_audit_item_get_objection (const RvAuditItem *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAuditForm, rv_audit_form_free)

G_END_DECLS
