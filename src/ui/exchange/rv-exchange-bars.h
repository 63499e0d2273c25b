/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The bars across the window that show an import's progress, and the files and exports that failed
 * to come in or go out. Their buttons activate win.stop-import, win.watched-folder and
 * win.deliveries. */
#define RV_TYPE_EXCHANGE_BARS (rv_exchange_bars_get_type ())
G_DECLARE_FINAL_TYPE (RvExchangeBars, rv_exchange_bars, RV, EXCHANGE_BARS, AdwBin)

void rv_exchange_bars_set_tasks (RvExchangeBars *self, RvProjectTasks *tasks);

/* A NULL @text hides the progress bar. */
void rv_exchange_bars_show_progress (RvExchangeBars *self, const char *text, double fraction);

/* Offers the first page of the scan that is being read. @page is nullable. */
void rv_exchange_bars_show_first_page (RvExchangeBars *self, GdkPaintable *page);

G_END_DECLS
