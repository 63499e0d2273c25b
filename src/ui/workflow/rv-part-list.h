/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-setting-values.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Fills @list with the members of a map of the draft, such as "classes", and with the maps within
 * them. It uses the actions "draft.show", "draft.add" and "draft.remove". */
void rv_part_list_update (GtkListBox *list, RvSettingValues *values, const char *map,
                          const char *selected);

G_END_DECLS
