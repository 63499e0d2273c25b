/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Bars across the window: how far an import is, and what has not come in or gone out. Their buttons
 * are the actions win.stop-import, win.watched-folder and win.deliveries. */
#define RV_TYPE_EXCHANGE_BARS (rv_exchange_bars_get_type ())
G_DECLARE_FINAL_TYPE (RvExchangeBars, rv_exchange_bars, RV, EXCHANGE_BARS, AdwBin)

void rv_exchange_bars_set_tasks (RvExchangeBars *self, RvProjectTasks *tasks);

/* NULL hides that bar. */
void rv_exchange_bars_show_progress (RvExchangeBars *self, const char *text);

G_END_DECLS
