/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/window/rv-review-view.h"

G_BEGIN_DECLS

/* These keep a window's size, the positions of its panes and whether it shows the queue from one
 * run to the next. Restoring returns the width that the window is going to have. */
int rv_window_state_restore (GtkWindow *window, RvReviewView *review, GSettings *settings);
void rv_window_state_save (GtkWindow *window, RvReviewView *review, GSettings *settings);

G_END_DECLS
