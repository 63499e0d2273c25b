/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-typescript.h"

/* In points. */
#define PAGE_WIDTH 595
#define MARGIN 36
#define FONT_SIZE 10
#define COLUMN_WIDTH 6
#define LINE_HEIGHT 14

#define PIXELS_PER_POINT 2

static int
get_height (const char *const *lines)
{
  return 2 * MARGIN + LINE_HEIGHT * (int) g_strv_length ((char **) lines);
}

static GArray *
list_glyphs (const char *const *lines)
{
  GArray *glyphs = g_array_new (FALSE, FALSE, sizeof (RvGlyph));

  for (guint i = 0; lines[i] != NULL; i++)
    {
      double top = MARGIN + i * LINE_HEIGHT;
      double left = MARGIN;

      for (const char *p = lines[i]; *p != '\0'; p = g_utf8_next_char (p))
        {
          RvGlyph glyph = { g_utf8_get_char (p),
                            { left, top, left + COLUMN_WIDTH, top + FONT_SIZE },
                            TRUE };

          if (glyph.c != ' ' || (p > lines[i] && p[-1] != ' ' && p[1] != ' '))
            g_array_append_val (glyphs, glyph);
          left += COLUMN_WIDTH;
        }
    }
  return glyphs;
}

RvDocumentText *
rv_typescript_read (const char *const *lines)
{
  RvDocumentText *text = rv_document_text_new ();
  g_auto (RvPageText) page = { PAGE_WIDTH, get_height (lines), .glyphs = list_glyphs (lines) };

  rv_document_text_add_page (text, &page);
  return text;
}

GBytes *
rv_typescript_draw_png (const char *const *lines)
{
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, PAGE_WIDTH * PIXELS_PER_POINT, get_height (lines) * PIXELS_PER_POINT);
  cairo_t *cr = cairo_create (surface);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_scale (cr, PIXELS_PER_POINT, PIXELS_PER_POINT);
  cairo_select_font_face (cr, "monospace", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size (cr, FONT_SIZE);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      cairo_move_to (cr, MARGIN, MARGIN + FONT_SIZE + i * LINE_HEIGHT);
      cairo_show_text (cr, lines[i]);
    }

  cairo_destroy (cr);
  return rv_surface_to_png (surface);
}
