/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-question.h"
#include "core/rv-config.h"

G_BEGIN_DECLS

/* What a guided Assistant can do with a setting. The app knows the keys, and the model writes only
 * the words. */

typedef enum
{
  RV_PROPOSAL_TARGET_FIELD = 1 << 0,
  RV_PROPOSAL_TARGET_RULE = 1 << 1,
  RV_PROPOSAL_TARGET_STEP = 1 << 2,
  RV_PROPOSAL_TARGET_CLASS = 1 << 3,
} RvProposalTarget;

typedef struct
{
  const char *name;
  const char *meaning;
  RvProposalTarget targets;
  const char *setting; /* nullable: its key within the target */
  const char *task;    /* NULL if it only reads */
} RvProposalForm;

/* The list ends with a form that has no name. @name is nullable, and so is what is found. */
const RvProposalForm *rv_proposal_forms_list (void);
const RvProposalForm *rv_proposal_forms_find (const char *name);

/* Each has its "key", "title" and "meaning", and may have a key to "read" first. */
JsonArray *rv_proposal_form_list_targets (const RvProposalForm *self, const RvConfig *draft);

/* Asks for the words of a proposal for the key @target. The text starts with @opening. */
RvQuestion *rv_proposal_form_ask (const RvProposalForm *self, const char *key, const char *opening,
                                  const RvConfig *draft, const char *target);

G_END_DECLS
