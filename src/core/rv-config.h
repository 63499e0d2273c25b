/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-company.h"
#include "core/rv-rule.h"
#include "core/rv-step.h"

G_BEGIN_DECLS

/* A configuration that has been checked. It never changes, so threads may share it. */
typedef struct
{
  gint64 version; /* in its project; 0 for a draft */
  JsonObject *settings;
  GPtrArray *classes; /* of RvClass; at least one */
  GPtrArray *rules;   /* of RvRule */
  GPtrArray *steps;   /* of RvStep */
  const RvStep *start;
  RvConventions conventions;
  RvCompany company;
} RvConfig;

RvConfig *rv_config_new (const char *json, GError **error);

/* Reads settings that are still being edited. Whatever keeps a step, rule or class from working
 * goes into @problems, as a message under a key such as "steps.agent". If there are any, the result
 * can be described but not run: it lacks the faulty rules, and perhaps its start and every class.
 */
RvConfig *rv_config_survey (JsonObject *settings, JsonObject *problems, GError **error);

RvConfig *rv_config_with_setting (const RvConfig *self, const char *key, JsonNode *value,
                                  GError **error);

/* The settings as they are stored, which is without the words that the language packs supply. */
char *rv_config_to_json (const RvConfig *self);
RvConfig *rv_config_ref (RvConfig *self);
void rv_config_unref (RvConfig *self);
const RvClass *rv_config_find_class (const RvConfig *self, const char *name);

/* The first class for receipts, or NULL. */
const RvClass *rv_config_find_receipt_class (const RvConfig *self);

/* The class of any document that is no receipt, or NULL if there is a choice. */
const RvClass *rv_config_get_only_class (const RvConfig *self);
const RvStep *rv_config_find_step (const RvConfig *self, const char *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvConfig, rv_config_unref)

G_END_DECLS
