/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-setting-words.h"

G_BEGIN_DECLS

/* The settings that setting rows show. It passes the rows' edits on to whoever stores them.
 *
 * Signals:
 *   "edited" (const char *key, JsonNode *value): a row asks for a change
 *   "changed" (): emitted from an idle, so that a handler may rebuild the widget that caused it */
#define RV_TYPE_SETTING_VALUES (rv_setting_values_get_type ())
G_DECLARE_FINAL_TYPE (RvSettingValues, rv_setting_values, RV, SETTING_VALUES, GObject)

RvSettingValues *rv_setting_values_new (void);

/* @problems maps paths to messages. @models is an array of RvModel, and @catalogs one of RvCatalog.
 * All three may be NULL. */
void rv_setting_values_update (RvSettingValues *self, JsonObject *root, JsonObject *problems);
void rv_setting_values_set_models (RvSettingValues *self, GPtrArray *models);
void rv_setting_values_set_catalogs (RvSettingValues *self, GPtrArray *catalogs);

/* @keys is from rv_integration_keys_list(), or NULL. */
void rv_setting_values_set_keys (RvSettingValues *self, JsonArray *keys);

/* Each is NULL if there is none. */
JsonObject *rv_setting_values_get_root (RvSettingValues *self);
const char *rv_setting_values_get_problem (RvSettingValues *self, const char *path);

/* Like rv_setting_list_options(), but it also offers the models, catalogs and keys, and gives null
 * as "". */
JsonObject *rv_setting_values_list_options (RvSettingValues *self, const RvSetting *setting,
                                            const char *path);

void rv_setting_values_edit (RvSettingValues *self, const char *key, JsonNode *value);

G_END_DECLS
