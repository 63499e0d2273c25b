/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-window.h"

G_BEGIN_DECLS

/* Adds win.back-up and win.restore. */
void rv_backup_actions_install (RvWindow *window);

/* These do the work of the two actions once the files are chosen. A restored project opens in a
 * window of its own. */
void rv_backup_actions_back_up (RvWindow *window, GFile *archive);
void rv_backup_actions_restore (RvWindow *window, GFile *archive, GFile *folder);

G_END_DECLS
