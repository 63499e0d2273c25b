/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Shows a toast with plain text on the nearest toast overlay, which owns the toast. */
AdwToast *rv_widget_show_toast (GtkWidget *widget, const char *text);
void rv_widget_withdraw_toast (GtkWidget *widget, AdwToast *toast);

G_END_DECLS
