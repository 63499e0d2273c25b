/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Opens the dialog that lists the keyboard shortcuts. */
void rv_shortcuts_present (GtkWidget *parent);

G_END_DECLS
