/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Shows plain text on the nearest toast overlay. The toast belongs to that. */
AdwToast *rv_widget_show_toast (GtkWidget *widget, const char *text);
void rv_widget_withdraw_toast (GtkWidget *widget, AdwToast *toast);

G_END_DECLS
