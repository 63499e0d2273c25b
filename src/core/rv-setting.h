/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The settings of RV_GROUP_WORKSTATION, in the user's folder of configuration. */
#define RV_WORKSTATION_FILE "reviewer/workstation.json"

/* The kinds of object in a configuration. */
typedef enum
{
  RV_GROUP_PROJECT = 1 << 0,
  RV_GROUP_CLASS = 1 << 1,
  RV_GROUP_FIELD = 1 << 2,
  RV_GROUP_TABLE = 1 << 3,
  RV_GROUP_RULE = 1 << 4,
  RV_GROUP_SEND_TO = 1 << 5,
  RV_GROUP_VALIDATE_STEP = 1 << 6,
  RV_GROUP_AGENT_STEP = 1 << 7,
  RV_GROUP_HUMAN_STEP = 1 << 8,
  RV_GROUP_EXPORT_STEP = 1 << 9,

  RV_GROUP_REVIEWER_CARD = 1 << 10,
  RV_GROUP_WORKSTATION = 1 << 11,
  RV_GROUP_IF_STEP = 1 << 12,
  RV_GROUP_EXTRACT_STEP = 1 << 13,
  RV_GROUP_OCR = 1 << 14,
  RV_GROUP_PASSING_STEP = RV_GROUP_EXTRACT_STEP | RV_GROUP_VALIDATE_STEP,
  RV_GROUP_REVIEW_STEP = RV_GROUP_AGENT_STEP | RV_GROUP_HUMAN_STEP,
  RV_GROUP_STEP =
      RV_GROUP_PASSING_STEP | RV_GROUP_REVIEW_STEP | RV_GROUP_EXPORT_STEP | RV_GROUP_IF_STEP,
} RvGroup;

typedef enum
{
  RV_SETTING_BOOLEAN,
  RV_SETTING_INTEGER,
  RV_SETTING_REAL,
  RV_SETTING_STRING,
  RV_SETTING_CHOICE,
  RV_SETTING_STRINGS,
  RV_SETTING_NUMBERS, /* by name; each a number, its text, or null */
  RV_SETTING_MAP,     /* objects of another group, by name */
  RV_SETTING_OBJECT,  /* one object of another group */
} RvSettingType;

typedef struct
{
  RvGroup groups;
  const char *key;
  RvSettingType type;
  const char *label;    /* untranslated */
  const char *fallback; /* as JSON; NULL if it must be given, "null" if it may be null */
  const char *choices;  /* separated by spaces */
  double min;
  double max;
  RvGroup children;
} RvSetting;

const RvSetting *rv_settings_list (gsize *n_settings);
const RvSetting *rv_settings_find (RvGroup group, const char *key);
gboolean rv_settings_complete (JsonObject *object, RvGroup group, GError **error);
char *rv_setting_find_fault (const RvSetting *setting, JsonNode *node);
RvGroup rv_settings_get_step_group (JsonObject *step);

G_END_DECLS
