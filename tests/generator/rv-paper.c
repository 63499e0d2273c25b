/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-paper.h"

#include <cairo-pdf.h>

#define POINTS_PER_MM (72 / 25.4)

static cairo_status_t
append_bytes (void *pdf, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (pdf, data, length);
  return CAIRO_STATUS_SUCCESS;
}

RvPaper *
rv_paper_new (RvBill *bill, gboolean is_till_roll, RvDrawFunc draw_footer)
{
  RvPaper *self = g_new0 (RvPaper, 1);
  gboolean is_letter = g_str_equal (rv_bill_custom (bill, "paper"), "letter");
  double width = is_till_roll ? 80 : is_letter ? 215.9 : 210;
  cairo_surface_t *surface;

  self->bill = bill;
  self->height = is_till_roll ? 250 : is_letter ? 279.4 : 297;
  self->footer_top = self->height - 32;
  self->page = 1;
  self->draw_footer = draw_footer;
  self->pdf = g_byte_array_new ();
  self->font = rv_bill_custom (bill, is_till_roll ? "till_fonts" : "fonts");
  self->font_size = rv_bill_between (bill, 80, is_till_roll ? 80 : 92) / 10.0;
  pango_color_parse (&self->color, rv_bill_custom (bill, "colors"));

  surface = cairo_pdf_surface_create_for_stream (append_bytes, self->pdf, width * POINTS_PER_MM,
                                                 self->height * POINTS_PER_MM);
  /* Otherwise cairo writes the time, and a seed would not always give the same bytes. */
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, "2026-06-01T12:00:00Z");
  self->cr = cairo_create (surface);
  cairo_surface_destroy (surface);
  return self;
}

void
rv_paper_free (RvPaper *self)
{
  cairo_destroy (self->cr);
  g_byte_array_unref (self->pdf);
  g_free (self);
}

static void
end_page (RvPaper *self)
{
  rv_bill_set_count (self->bill, "page", self->page);
  if (self->draw_footer != NULL)
    self->draw_footer (self);
  cairo_show_page (self->cr);
}

GBytes *
rv_paper_finish (RvPaper *self)
{
  end_page (self);
  cairo_surface_finish (cairo_get_target (self->cr));
  return g_bytes_new (self->pdf->data, self->pdf->len);
}

double
rv_paper_turn (RvPaper *self)
{
  end_page (self);
  self->page++;
  return rv_paper_text (self, RV_LEFT, 15, RV_WIDTH, RV_INK_BOLD, "[heading]") + 6;
}

double
rv_paper_make_room (RvPaper *self, double y, double height)
{
  return y + height > self->footer_top - 2 ? rv_paper_turn (self) : y;
}

gboolean
rv_paper_can_print (const char *text)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoLayout) layout = pango_layout_new (context);

  g_object_unref (context);
  pango_layout_set_text (layout, text, -1);
  return pango_layout_get_unknown_glyphs_count (layout) == 0;
}

static void
set_color (RvPaper *self, RvInk ink, double grey)
{
  double level = ink & RV_INK_WHITE ? 1 : ink & RV_INK_GREY ? grey : 0;

  if (ink & RV_INK_COLOR)
    cairo_set_source_rgb (self->cr, self->color.red / 65535.0, self->color.green / 65535.0,
                          self->color.blue / 65535.0);
  else
    cairo_set_source_rgb (self->cr, level, level, level);
}

static PangoLayout *
lay_out (RvPaper *self, double width, RvInk ink, const char *text)
{
  PangoLayout *layout = pango_cairo_create_layout (self->cr);
  PangoFontDescription *font = pango_font_description_from_string (self->font);
  double scale = ink & RV_INK_HUGE    ? 2.1
                 : ink & RV_INK_LARGE ? 1.35
                 : ink & RV_INK_SMALL ? 0.82
                                      : 1;
  double size = self->font_size * scale * PANGO_SCALE;
  int room = pango_units_from_double (width * POINTS_PER_MM);
  int needed;

  pango_context_set_round_glyph_positions (pango_layout_get_context (layout), FALSE);
  pango_font_description_set_weight (font,
                                     ink & RV_INK_BOLD ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size (font, size);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_text (layout, text, -1);

  /* With no room at all, the layout is as wide as its longest word. */
  pango_layout_set_width (layout, ink & RV_INK_ONE_LINE ? -1 : 0);
  pango_layout_get_size (layout, &needed, NULL);
  if (needed > room * 0.98)
    {
      pango_font_description_set_absolute_size (font, size * room * 0.97 / needed);
      pango_layout_set_font_description (layout, font);
    }

  pango_layout_set_width (layout, room);
  pango_layout_set_alignment (layout, ink & RV_INK_RIGHT    ? PANGO_ALIGN_RIGHT
                                      : ink & RV_INK_CENTER ? PANGO_ALIGN_CENTER
                                                            : PANGO_ALIGN_LEFT);
  pango_font_description_free (font);
  return layout;
}

static double
height_of (PangoLayout *layout)
{
  int height;

  pango_layout_get_size (layout, NULL, &height);
  return pango_units_to_double (height) / POINTS_PER_MM + 0.5;
}

double
rv_paper_text (RvPaper *self, double x, double y, double width, RvInk ink, const char *template)
{
  g_autofree char *text = rv_bill_print (self->bill, template);
  g_autoptr (PangoLayout) layout = NULL;

  if (text == NULL)
    return y;

  layout = lay_out (self, width, ink, text);
  set_color (self, ink, 0.38);
  cairo_move_to (self->cr, x * POINTS_PER_MM, y * POINTS_PER_MM);
  if (ink & RV_INK_OUTLINES)
    {
      pango_cairo_layout_path (self->cr, layout);
      cairo_fill (self->cr);
    }
  else
    pango_cairo_show_layout (self->cr, layout);
  return y + height_of (layout);
}

double
rv_paper_measure (RvPaper *self, double width, RvInk ink, const char *template)
{
  g_autofree char *text = rv_bill_spell (self->bill, template);
  g_autoptr (PangoLayout) layout = text != NULL ? lay_out (self, width, ink, text) : NULL;

  return layout != NULL ? height_of (layout) : 0;
}

static void
add_rectangle (RvPaper *self, double x, double y, double width, double height)
{
  cairo_new_path (self->cr);
  cairo_rectangle (self->cr, x * POINTS_PER_MM, y * POINTS_PER_MM, width * POINTS_PER_MM,
                   height * POINTS_PER_MM);
}

void
rv_paper_frame (RvPaper *self, double x, double y, double width, double height)
{
  set_color (self, RV_INK_GREY, 0.3);
  add_rectangle (self, x, y, width, height);
  cairo_set_line_width (self->cr, 0.4);
  cairo_stroke (self->cr);
}

void
rv_paper_fill (RvPaper *self, double x, double y, double width, double height, RvInk ink)
{
  set_color (self, ink, 0.91);
  add_rectangle (self, x, y, width, height);
  cairo_fill (self->cr);
}
