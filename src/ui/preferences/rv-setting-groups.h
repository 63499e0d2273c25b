/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-setting-values.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Builds the rows for the settings of the object at @path from the table of settings. Returns a
 * floating AdwPreferencesGroup for each section, which is insensitive while configuring is locked.
 * A setting that contains objects or names, such as Send To, gets buttons for the actions
 * "draft.add" and "draft.remove", whose target is a path. */
GPtrArray *rv_setting_groups_build (RvSettingValues *values, RvGroup group, const char *path);

/* Returns a string that changes whenever rv_setting_groups_build() would build different rows. */
char *rv_setting_groups_get_shape (RvSettingValues *values, RvGroup group, const char *path);

/* An icon button for "draft.add" or "draft.remove". */
GtkWidget *rv_setting_button_new (const char *action, const char *path, const char *name);

G_END_DECLS
