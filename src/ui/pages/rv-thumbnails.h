/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-view.h"

G_BEGIN_DECLS

/* A factory of page thumbnails, for a list with an item for each page of @view. */
GtkListItemFactory *rv_thumbnails_new_factory (RvPageView *view);

G_END_DECLS
