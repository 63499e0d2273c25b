/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-layout.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Paints pages and what is drawn on them: marks, the rubber band and the lit place. */

/* Paints a page in @frame. @texture may be NULL. It is rotated clockwise by @quarters quarter
 * turns, and each of its pixels is drawn @size pixels wide. */
void rv_page_paint_sheet (GtkSnapshot *snapshot, RvBox frame, GdkTexture *texture, double size,
                          int quarters);
void rv_page_paint_mark (GtkSnapshot *snapshot, RvBox box);
void rv_page_paint_band (GtkSnapshot *snapshot, RvBox box);
void rv_page_paint_light (GtkSnapshot *snapshot, RvBox box);

G_END_DECLS
