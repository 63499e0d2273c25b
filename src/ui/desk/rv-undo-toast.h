/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-workspace.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Shows a toast with an Undo button for the edit or decision that was just asked of @workspace. The
 * button is removed as soon as it would undo something else, or nothing. */
void rv_undo_toast_show (GtkWidget *widget, RvWorkspace *workspace, const char *text);

G_END_DECLS
