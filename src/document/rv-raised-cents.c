/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-raised-cents.h"

/* In heights of the amount's type. */
#define MIN_SIZE 0.35
#define MAX_SIZE 0.85
#define MIN_RISE 0.15
#define MAX_GAP 0.35

typedef struct
{
  guint last; /* the glyph that ends the whole part */
  guint cents;
} Amount;

/* 0 outside the page's glyphs. */
static gunichar
get_char (GArray *glyphs, guint index)
{
  return index < glyphs->len ? g_array_index (glyphs, RvGlyph, index).c : 0;
}

static gboolean
is_digit (GArray *glyphs, guint index)
{
  return g_unichar_isdigit (get_char (glyphs, index));
}

static gboolean
is_mark (GArray *glyphs, guint index)
{
  return get_char (glyphs, index) == '.' || get_char (glyphs, index) == ',';
}

static gboolean
is_raised (const RvGlyph *whole, const RvGlyph *digit)
{
  double height = rv_box_height (whole->box);
  double size = rv_box_height (digit->box);

  return whole->visible && digit->visible && size > MIN_SIZE * height && size < MAX_SIZE * height &&
         digit->box.bottom < whole->box.bottom - MIN_RISE * height &&
         rv_box_overlap_y (whole->box, digit->box) > size / 2;
}

/* Whether @amount.last ends a figure without decimals, and two raised digits follow it closely. */
static gboolean
has_raised_cents (GArray *glyphs, Amount amount)
{
  const RvGlyph *last = &g_array_index (glyphs, RvGlyph, amount.last);
  const RvGlyph *cents = &g_array_index (glyphs, RvGlyph, amount.cents);
  guint digit = amount.last - is_mark (glyphs, amount.last);

  return is_digit (glyphs, digit) && is_digit (glyphs, amount.cents) &&
         is_digit (glyphs, amount.cents + 1) && is_raised (last, cents) &&
         is_raised (last, cents + 1) &&
         ABS (cents->box.left - last->box.right) < MAX_GAP * rv_box_height (last->box) &&
         !(is_digit (glyphs, amount.cents + 2) && is_raised (last, cents + 2) &&
           cents[2].box.left - cents[1].box.right < rv_box_width (cents->box)) &&
         !is_mark (glyphs, digit - 1) &&
         !(is_digit (glyphs, digit - 1) && is_mark (glyphs, digit - 2));
}

/* The mark must agree with the page's other figures, or it would change how those are read. */
static gunichar
choose_mark (GArray *glyphs, GArray *amounts)
{
  int for_comma = 0;

  for (guint i = 0; i < amounts->len; i++)
    {
      guint thousands = g_array_index (amounts, Amount, i).last - 3;

      if (is_mark (glyphs, thousands) && is_digit (glyphs, thousands - 1) &&
          is_digit (glyphs, thousands + 1) && is_digit (glyphs, thousands + 2))
        return get_char (glyphs, thousands) == '.' ? ',' : '.';
    }

  for (guint i = 1; i < glyphs->len; i++)
    if (is_mark (glyphs, i) && is_digit (glyphs, i - 1) && is_digit (glyphs, i + 1) &&
        is_digit (glyphs, i + 2) && !is_digit (glyphs, i + 3) && !is_mark (glyphs, i + 3))
      for_comma += get_char (glyphs, i) == ',' ? 1 : -1;
  return for_comma > 0 ? ',' : '.';
}

static void
lower (GArray *glyphs, Amount amount, gunichar mark)
{
  RvGlyph point = g_array_index (glyphs, RvGlyph, amount.last);
  RvGlyph *cents = &g_array_index (glyphs, RvGlyph, amount.cents);

  point.c = mark;
  point.box.left = point.box.right;
  cents[0].raised = cents[1].raised = TRUE;
  cents[0].box.left = point.box.right;
  cents[0].box.top = cents[1].box.top = point.box.top;
  cents[0].box.bottom = cents[1].box.bottom = point.box.bottom;

  g_array_remove_range (glyphs, amount.last + 1, amount.cents - amount.last - 1);
  if (!is_mark (glyphs, amount.last))
    g_array_insert_val (glyphs, amount.last + 1, point);
}

void
rv_raised_cents_lower (GArray *glyphs)
{
  g_autoptr (GArray) amounts = NULL;
  gunichar mark;

  g_return_if_fail (glyphs != NULL);

  amounts = g_array_new (FALSE, FALSE, sizeof (Amount));
  for (guint i = 0; i + 3 <= glyphs->len; i++)
    {
      Amount amount = { i, i + 1 + g_unichar_isspace (get_char (glyphs, i + 1)) };

      if (has_raised_cents (glyphs, amount))
        g_array_append_val (amounts, amount);
    }
  if (amounts->len == 0)
    return;

  mark = choose_mark (glyphs, amounts);
  for (guint i = amounts->len; i-- > 0;)
    lower (glyphs, g_array_index (amounts, Amount, i), mark);
}
