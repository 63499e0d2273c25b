/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Fills @box with a button for each RvFix in @fixes, which may be NULL. */
void rv_fix_list_fill (GtkWidget *box, GPtrArray *fixes);

G_END_DECLS
