/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-window.h"

G_BEGIN_DECLS

/* Adds win.decide-checked, win.rerun-checked, win.hold, win.release and win.delete. They act on the
 * checked transactions, or else on the one that is shown. */
void rv_bulk_actions_install (RvWindow *window);

G_END_DECLS
