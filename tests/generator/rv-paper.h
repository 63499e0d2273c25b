/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "generator/rv-bill.h"

#include <pango/pangocairo.h>

G_BEGIN_DECLS

/* Lengths are in millimetres from the top left corner. */
#define RV_LEFT 18.0
#define RV_RIGHT 192.0
#define RV_WIDTH (RV_RIGHT - RV_LEFT)

typedef enum
{
  RV_INK_PLAIN = 0,
  RV_INK_BOLD = 1 << 0,
  RV_INK_SMALL = 1 << 1,
  RV_INK_LARGE = 1 << 2,
  RV_INK_HUGE = 1 << 3,
  RV_INK_GREY = 1 << 4,
  RV_INK_COLOR = 1 << 5,
  RV_INK_WHITE = 1 << 6,
  RV_INK_RIGHT = 1 << 7,
  RV_INK_CENTER = 1 << 8,
  RV_INK_ONE_LINE = 1 << 9,  /* Shrinks the text instead of wrapping it. */
  RV_INK_OUTLINES = 1 << 10, /* Draws shapes, as in a logo, which are no text of the PDF. */
} RvInk;

typedef struct _RvPaper RvPaper;
typedef void (*RvDrawFunc) (RvPaper *paper);

/* The pages that a bill is being printed on. */
struct _RvPaper
{
  RvBill *bill;
  double height;
  double footer_top;
  guint page;

  RvDrawFunc draw_footer;
  GByteArray *pdf;
  cairo_t *cr;
  const char *font;
  double font_size;
  PangoColor color;
};

RvPaper *rv_paper_new (RvBill *bill, gboolean is_till_roll, RvDrawFunc draw_footer);
void rv_paper_free (RvPaper *self);
GBytes *rv_paper_finish (RvPaper *self);

gboolean rv_paper_can_print (const char *text);

/* Prints a template of rv_bill_print(), and returns the y below it. If the bill lacks one of its
 * parts, nothing is printed. */
double rv_paper_text (RvPaper *self, double x, double y, double width, RvInk ink,
                      const char *template);

/* The height that rv_paper_text() would take. */
double rv_paper_measure (RvPaper *self, double width, RvInk ink, const char *template);

/* A frame without height or width is a rule. */
void rv_paper_frame (RvPaper *self, double x, double y, double width, double height);
void rv_paper_fill (RvPaper *self, double x, double y, double width, double height, RvInk ink);

/* These return the y at which to go on. */
double rv_paper_turn (RvPaper *self);
double rv_paper_make_room (RvPaper *self, double y, double height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvPaper, rv_paper_free)

G_END_DECLS
