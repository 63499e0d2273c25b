/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/pages/rv-page-paint.h"

#include <adwaita.h>
#include <math.h>

/* Paper is white in every style, so nothing on it takes its colour from the theme. */
static const GdkRGBA paper = { 1, 1, 1, 1 };
static const GdkRGBA blue = { 0.10F, 0.37F, 0.71F, 1 };
static const GdkRGBA yellow = { 1, 0.85F, 0, 1 };
static const GdkRGBA grey = { 0.4F, 0.4F, 0.4F, 1 };

static gboolean
is_high_contrast (void)
{
  return adw_style_manager_get_high_contrast (adw_style_manager_get_default ());
}

static GdkRGBA
fade (GdkRGBA color, float alpha)
{
  color.alpha = alpha;
  return color;
}

static graphene_rect_t
grow (RvBox box, int by)
{
  float left = floorf ((float) box.left) - (float) by;
  float top = floorf ((float) box.top) - (float) by;

  return GRAPHENE_RECT_INIT (left, top, ceilf ((float) box.right) + (float) by - left,
                             ceilf ((float) box.bottom) + (float) by - top);
}

static void
fill (GtkSnapshot *snapshot, RvBox box, int padding, GdkRGBA color)
{
  graphene_rect_t bounds = grow (box, padding);

  gtk_snapshot_append_color (snapshot, &color, &bounds);
}

/* The outline lies outside the padding, so that it covers none of the page's text. */
static void
outline (GtkSnapshot *snapshot, RvBox box, int padding, int width, GdkRGBA color)
{
  const float widths[] = { (float) width, (float) width, (float) width, (float) width };
  const GdkRGBA colors[] = { color, color, color, color };
  graphene_rect_t bounds = grow (box, padding + width);
  GskRoundedRect rounded;

  gsk_rounded_rect_init_from_rect (&rounded, &bounds, (float) (padding + width - 1));
  gtk_snapshot_append_border (snapshot, &rounded, widths, colors);
}

void
rv_page_paint_sheet (GtkSnapshot *snapshot, RvBox frame, GdkTexture *texture, double size,
                     int quarters)
{
  graphene_rect_t bounds = grow (frame, 0);
  graphene_point_t origin = { (float) (quarters == 1 || quarters == 2 ? frame.right : frame.left),
                              (float) (quarters >= 2 ? frame.bottom : frame.top) };

  outline (snapshot, frame, 0, 1, fade (grey, is_high_contrast () ? 1 : 0.3F));
  fill (snapshot, frame, 0, paper);
  if (texture == NULL)
    return;

  gtk_snapshot_push_clip (snapshot, &bounds);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &origin);
  gtk_snapshot_rotate (snapshot, 90.0F * (float) quarters);
  gtk_snapshot_append_texture (snapshot, texture,
                               &GRAPHENE_RECT_INIT (0, 0, gdk_texture_get_width (texture) * size,
                                                    gdk_texture_get_height (texture) * size));
  gtk_snapshot_restore (snapshot);
  gtk_snapshot_pop (snapshot);
}

void
rv_page_paint_mark (GtkSnapshot *snapshot, RvBox box)
{
  fill (snapshot, box, RV_MARK_PADDING - 1, fade (blue, 0.06F));
  outline (snapshot, box, RV_MARK_PADDING - 1, 1, fade (blue, is_high_contrast () ? 1 : 0.3F));
}

void
rv_page_paint_light (GtkSnapshot *snapshot, RvBox box)
{
  int width = is_high_contrast () ? 3 : 2;

  fill (snapshot, box, RV_MARK_PADDING, fade (yellow, 0.22F));

  /* The yellow rim keeps the outline visible where the page itself is dark or blue. */
  outline (snapshot, box, RV_MARK_PADDING, width + 2, fade (yellow, 0.6F));
  outline (snapshot, box, RV_MARK_PADDING, width, blue);
}

void
rv_page_paint_band (GtkSnapshot *snapshot, RvBox box)
{
  fill (snapshot, box, 0, fade (blue, 0.15F));
  outline (snapshot, box, 0, 1, blue);
}
