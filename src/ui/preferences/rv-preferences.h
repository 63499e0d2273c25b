/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Opens Preferences over the window of @parent, on the Models page, and returns the dialog.
 * @models_changed may be NULL; it is called with @receiver after each stored change to the list,
 * for as long as that GObject lives.
 */
GtkWidget *rv_preferences_present (GtkWidget *parent, void (*models_changed) (gpointer receiver),
                                   gpointer receiver);

G_END_DECLS
