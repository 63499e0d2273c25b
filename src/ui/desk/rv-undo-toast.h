/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-workspace.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Tells of the edit or decision that was just asked of @workspace, with an Undo button. The button
 * goes as soon as it would undo something else, or nothing. */
void rv_undo_toast_show (GtkWidget *widget, RvWorkspace *workspace, const char *text);

G_END_DECLS
