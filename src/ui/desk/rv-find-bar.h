/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-view.h"
#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* A bar that finds text on the pages of a document, and lights one match after the other. It is
 * hidden until it is opened, and emits "closed" () when the user leaves it. */
#define RV_TYPE_FIND_BAR (rv_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (RvFindBar, rv_find_bar, RV, FIND_BAR, GtkBox)

void rv_find_bar_connect (RvFindBar *self, RvWorkspace *workspace, RvPageView *pages);
void rv_find_bar_open (RvFindBar *self);
void rv_find_bar_set_document (RvFindBar *self, int number);

G_END_DECLS
