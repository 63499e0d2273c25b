/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-setting-values.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A row that shows and edits a setting of the object at @path, and hides while it has no effect.
 * @part is NULL, or one name of a setting that holds several: a constant, or a choice of a list. */
GtkWidget *rv_setting_row_new (RvSettingValues *values, const RvSetting *setting, const char *path,
                               const char *part);

/* An AdwComboRow for a GtkStringList, with room for long texts. */
GtkWidget *rv_setting_combo_row_new (const char *title);

/* A row whose texts are no markup. */
GtkWidget *rv_plain_row_new (GType type, const char *title);

G_END_DECLS
