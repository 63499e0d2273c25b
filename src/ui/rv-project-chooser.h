/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-compat.h"

G_BEGIN_DECLS

/* Ask for a project's folder. The file chooser of a sandbox gives none that can hold a project, so
 * there projects go by name, and are kept among the app's data. */

void rv_project_chooser_ask_new (GtkWidget *owner, const char *title, RvFileChosen callback);
void rv_project_chooser_ask_existing (GtkWidget *owner, RvFileChosen callback);

G_END_DECLS
