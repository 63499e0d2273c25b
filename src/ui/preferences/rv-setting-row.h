/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-setting-values.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A row that shows and edits a setting of the object at @path, and is hidden while the setting has
 * no effect. For a setting that has several names, such as the constants or a list of choices,
 * @part is the name that the row edits. Otherwise it is NULL. */
GtkWidget *rv_setting_row_new (RvSettingValues *values, const RvSetting *setting, const char *path,
                               const char *part);

/* An AdwComboRow for a GtkStringList, with room for long texts. */
GtkWidget *rv_setting_combo_row_new (const char *title);

/* A row of @type whose texts are not parsed as markup. */
GtkWidget *rv_plain_row_new (GType type, const char *title);

G_END_DECLS
