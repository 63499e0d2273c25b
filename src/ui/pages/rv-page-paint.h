/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-layout.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* @texture may be NULL. It is turned clockwise by @quarters, and each of its pixels takes @size. */
void rv_page_paint_sheet (GtkSnapshot *snapshot, RvBox frame, GdkTexture *texture, double size,
                          int quarters);
void rv_page_paint_mark (GtkSnapshot *snapshot, RvBox box);
void rv_page_paint_band (GtkSnapshot *snapshot, RvBox box);
void rv_page_paint_light (GtkSnapshot *snapshot, RvBox box);

G_END_DECLS
