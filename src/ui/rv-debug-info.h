/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Returns the debugging information for a bug report. It is in English and says nothing of any
 * project. */
char *rv_debug_info_write (GtkWidget *widget);

G_END_DECLS
