/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-workspace.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A bar that says that the project is the demo, the Playground or an evaluation. It is hidden
 * otherwise. */
#define RV_TYPE_NOTICE_BAR (rv_notice_bar_get_type ())
G_DECLARE_FINAL_TYPE (RvNoticeBar, rv_notice_bar, RV, NOTICE_BAR, AdwBin)

void rv_notice_bar_show (RvNoticeBar *self, RvWorkspace *workspace);

G_END_DECLS
