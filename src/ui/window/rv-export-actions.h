/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-window.h"

G_BEGIN_DECLS

/* Adds win.export and win.deliveries. */
void rv_export_actions_install (RvWindow *window);

/* What win.export does once the file is chosen. The format is the one that was chosen last. */
void rv_export_actions_save (RvWindow *window, GFile *file);

G_END_DECLS
