/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-text-blocks.h"

static GStrv
printable_lines (RvPaper *paper, const char *block)
{
  g_auto (GStrv) lines = g_strsplit (block, "\n", -1);
  g_autoptr (GStrvBuilder) printable = g_strv_builder_new ();

  for (guint i = 0; lines[i] != NULL; i++)
    if (lines[i][0] != '\0' && rv_bill_can_print (paper->bill, lines[i]))
      g_strv_builder_add (printable, lines[i]);
  return g_strv_builder_end (printable);
}

static const char *
without_star (const char *line)
{
  return line + (line[0] == '*');
}

static RvInk
weight_of (const char *line)
{
  return line[0] == '*' ? RV_INK_BOLD : RV_INK_PLAIN;
}

double
rv_draw_lines (RvPaper *paper, double x, double y, double width, RvInk ink, const char *block)
{
  g_auto (GStrv) lines = printable_lines (paper, block);

  for (guint i = 0; lines[i] != NULL; i++)
    y = rv_paper_text (paper, x, y, width, ink | weight_of (lines[i]), without_star (lines[i]));
  return y;
}

double
rv_draw_joined (RvPaper *paper, double x, double y, double width, RvInk ink, const char *separator,
                const char *block)
{
  g_auto (GStrv) lines = printable_lines (paper, block);
  g_autofree char *paragraph = g_strjoinv (separator, lines);

  return rv_paper_text (paper, x, y, width, ink, without_star (paragraph));
}

double
rv_draw_pairs (RvPaper *paper, double x, double y, double width, RvInk ink, const char *block)
{
  g_auto (GStrv) lines = printable_lines (paper, block);
  double label_width = width * (ink & RV_INK_RIGHT ? 0.6 : 0.47);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (without_star (lines[i]), "\t", 2);
      g_autofree char *label = g_strconcat (pair[0], "{:}", NULL);
      RvInk weight = weight_of (lines[i]);
      double label_bottom = rv_paper_text (paper, x, y, label_width - 1.5, weight, label);
      double value_bottom = rv_paper_text (paper, x + label_width, y, width - label_width,
                                           ink | weight | RV_INK_ONE_LINE, pair[1]);

      y = MAX (label_bottom, value_bottom) + 0.4;
    }
  return y;
}

double
rv_draw_strip (RvPaper *paper, double y, gboolean is_framed, const char *block)
{
  g_auto (GStrv) lines = printable_lines (paper, block);
  double width = RV_WIDTH / MAX (g_strv_length (lines), 3);
  RvInk align = is_framed ? RV_INK_CENTER : RV_INK_PLAIN;

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (without_star (lines[i]), "\t", 2);
      double x = RV_LEFT + i * width;

      if (is_framed)
        {
          rv_paper_fill (paper, x, y, width, 5, RV_INK_GREY);
          rv_paper_frame (paper, x, y, width, 11);
        }
      rv_paper_text (paper, x + 1, y + 1, width - 2,
                     align | RV_INK_SMALL | RV_INK_BOLD | RV_INK_ONE_LINE, pair[0]);
      rv_paper_text (paper, x + 1, y + (is_framed ? 6 : 5), width - 2,
                     align | weight_of (lines[i]) | RV_INK_ONE_LINE, pair[1]);
    }
  return lines[0] != NULL ? y + 11 : y;
}

double
rv_draw_section (RvPaper *paper, double x, double y, double width, const char *heading,
                 const char *block)
{
  g_autofree char *first_line = g_strndup (block, strcspn (block, "\n"));

  if (!rv_bill_can_print (paper->bill, first_line))
    return y;

  y = rv_paper_text (paper, x, y, width, RV_INK_BOLD | RV_INK_COLOR, heading);
  return rv_draw_lines (paper, x, y + 0.8, width, RV_INK_PLAIN, block);
}

double
rv_draw_columns (RvPaper *paper, double y, RvInk ink, const char *const *blocks)
{
  double width = RV_WIDTH / g_strv_length ((GStrv) blocks);
  double bottom = y;

  for (guint i = 0; blocks[i] != NULL; i++)
    {
      double end = rv_draw_lines (paper, RV_LEFT + i * width, y, width - 3, ink | RV_INK_ONE_LINE,
                                  blocks[i]);

      bottom = MAX (bottom, end);
    }
  return bottom;
}

double
rv_draw_logo (RvPaper *paper, double x, double y, RvInk ink)
{
  rv_paper_fill (paper, x, y, 6, 6, RV_INK_COLOR);
  rv_paper_fill (paper, x + 3, y + 3, 5, 5, RV_INK_GREY);
  rv_paper_text (paper, x + 10, y, 62,
                 ink | RV_INK_HUGE | RV_INK_BOLD | RV_INK_COLOR | RV_INK_ONE_LINE, "{brand}");
  return y + 11;
}

double
rv_draw_notes (RvPaper *paper, double y, const char *block)
{
  g_autofree char *notes = g_strconcat (
      paper->bill->is_tax_free ? "[tax_free_note]\n" : "[exchange_note]\n", block, NULL);
  g_auto (GStrv) lines = printable_lines (paper, notes);

  for (guint i = 0; lines[i] != NULL; i++)
    if (!paper->bill->is_paid || !g_str_equal (lines[i], "[terms]"))
      y = rv_draw_lines (paper, RV_LEFT, rv_paper_make_room (paper, y, 8), RV_WIDTH, RV_INK_PLAIN,
                         lines[i]) +
          1;
  return y;
}

void
rv_draw_page_line (RvPaper *paper)
{
  RvInk ink = RV_INK_SMALL | RV_INK_GREY | RV_INK_ONE_LINE;
  gboolean is_from_a_package = paper->bill->trade <= RV_TRADE_SERVICES;

  rv_draw_joined (paper, RV_LEFT, paper->height - 10, 140, ink, "   ",
                  is_from_a_package ? "[advertisement]\n[print_date] {print_date}"
                                    : "[print_date] {print_date}");
  rv_paper_text (paper, RV_RIGHT - 30, paper->height - 10, 30, ink | RV_INK_RIGHT, "[page]");
}

void
rv_draw_imprint (RvPaper *paper)
{
  static const char *const columns[] = { RV_VENDOR_ADDRESS, RV_VENDOR_CONTACT RV_VENDOR_IDS,
                                         RV_BANK_LINES, NULL };
  double y = rv_draw_columns (paper, paper->footer_top + 1.5, RV_INK_SMALL | RV_INK_GREY, columns);

  rv_paper_frame (paper, RV_LEFT, paper->footer_top, RV_WIDTH, 0);
  rv_paper_text (paper, RV_LEFT, y, RV_WIDTH, RV_INK_SMALL | RV_INK_GREY | RV_INK_ONE_LINE,
                 "[legal]");
  rv_draw_page_line (paper);
}

void
rv_draw_legal_footer (RvPaper *paper)
{
  rv_paper_text (paper, RV_LEFT, paper->height - 19, RV_WIDTH, RV_INK_SMALL | RV_INK_CENTER,
                 "[legal]");
  rv_draw_page_line (paper);
}
