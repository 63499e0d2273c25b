/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-compat.h"

G_BEGIN_DECLS

/* These ask for a project's folder. In a sandbox the file chooser gives no folder that a project
 * can be stored in, so there the user names a project, and it is kept among the app's data. */

void rv_project_chooser_ask_new (GtkWidget *owner, const char *title, RvFileChosen callback);
void rv_project_chooser_ask_existing (GtkWidget *owner, RvFileChosen callback);

G_END_DECLS
