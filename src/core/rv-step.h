/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/rv-rule.h"

G_BEGIN_DECLS

/* The steps of a workflow, as a configuration describes them. */

typedef enum
{
  RV_STEP_EXTRACT,
  RV_STEP_VALIDATE,
  RV_STEP_AGENT,
  RV_STEP_HUMAN,
  RV_STEP_EXPORT,
  RV_STEP_IF,
} RvStepType;

/* A decision that a review step offers. */
typedef struct
{
  char *id; /* "accept", "reject" or a Send To's id */
  char *title;
  char *use_when;
  char *target; /* nullable: the step it leads to */
} RvAction;

typedef struct
{
  char *id;
  char *title;
  RvStepType type;
  JsonObject *settings;
  GPtrArray *actions; /* of RvAction; only those that are switched on */
  RvRule *condition;  /* of an If */
} RvStep;

RvStep *rv_step_new (const char *id, JsonObject *settings);
void rv_step_free (RvStep *self);
gboolean rv_step_check (const RvStep *self, JsonObject *steps, GError **error);
const RvAction *rv_step_find_action (const RvStep *self, const char *id);

/* These take a key of rv-setting-table.c. */
const char *rv_step_get_string (const RvStep *self, const char *key);
gboolean rv_step_is (const RvStep *self, const char *key, const char *choice);
gboolean rv_step_get_boolean (const RvStep *self, const char *key);
double rv_step_get_number (const RvStep *self, const char *key);

G_END_DECLS
