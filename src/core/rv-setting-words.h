/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-setting.h"

G_BEGIN_DECLS

/* The words and controls with which settings are shown to a person. A setting that has no entry
 * here still gets a plain default. */

typedef enum
{
  RV_FORM_PLAIN,
  RV_FORM_PROSE,
  RV_FORM_EXPRESSION,
  RV_FORM_PERCENT,
  RV_FORM_FOLDER,
  RV_FORM_STEP, /* this and the next six name something */
  RV_FORM_MODEL,
  RV_FORM_CLASS,
  RV_FORM_FIELD,
  RV_FORM_CATALOG,
  RV_FORM_KEY,    /* an integration key */
  RV_FORM_COLUMN, /* of a catalog */
  RV_FORM_APART,  /* it has a screen of its own, or cannot be changed */
} RvForm;

RvForm rv_setting_get_form (const RvSetting *setting);
gboolean rv_setting_is_nullable (const RvSetting *setting);

/* Whether @setting has any effect, given the other settings of @owner. */
gboolean rv_setting_applies (const RvSetting *setting, JsonObject *owner);

/* The hint may be NULL. */
const char *rv_setting_get_hint (const RvSetting *setting);
const char *rv_setting_get_null_title (const RvSetting *setting);

/* Settings are listed in sections. The one with the id "" has no title. */
char *rv_setting_get_section (const RvSetting *setting);
char *rv_section_get_title (const char *section);
const char *rv_section_get_hint (const char *section);

/* Returns the values that @setting can have in the object at @path, as titles by id. It leaves out
 * null, and does not list models or catalogs. */
JsonObject *rv_setting_list_options (const RvSetting *setting, JsonObject *root, const char *path);

/* A path is a dotted key from @root, or "" for @root itself. */
char *rv_path_join (const char *path, const char *key);
JsonObject *rv_path_find (JsonObject *root, const char *path);
const char *rv_path_get_name (const char *path);
const char *rv_path_get_title (JsonObject *root, const char *path);

/* Returns the setting that describes the map or object at @path, such as "steps.agent.send_to", or
 * NULL. */
const RvSetting *rv_path_find_setting (JsonObject *root, const char *path);

/* The kind of the object at @path in a project's settings; 0 if there is none. */
RvGroup rv_path_get_group (JsonObject *root, const char *path);

G_END_DECLS
