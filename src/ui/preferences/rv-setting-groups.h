/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-setting-values.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A floating AdwPreferencesGroup for each section of the object at @path, built from the table of
 * settings, and insensitive while configuring is locked. What holds objects or names, such as Send
 * To, gets buttons for the actions "draft.add" and "draft.remove", whose target is a path. */
GPtrArray *rv_setting_groups_build (RvSettingValues *values, RvGroup group, const char *path);

/* Changes when those groups would no longer have the same rows. */
char *rv_setting_groups_get_shape (RvSettingValues *values, RvGroup group, const char *path);

/* An icon button for one of those actions. */
GtkWidget *rv_setting_button_new (const char *action, const char *path, const char *name);

G_END_DECLS
