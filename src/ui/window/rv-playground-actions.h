/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-window.h"

G_BEGIN_DECLS

/* Adds win.playground, which opens the Playground in a window of its own, and win.run-again for
 * that window. */
void rv_playground_actions_install (RvWindow *window);

G_END_DECLS
