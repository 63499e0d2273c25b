/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-line-ink.h"

#define INK 0.2F

/* The columns by which the model may misplace a character. */
#define SLACK 8

/* Dot-matrix print has blank rows inside a character. */
#define MAX_BLANK_ROWS 1

static gboolean
has_ink (const RvLineInk *self, int left, int top, int right, int bottom)
{
  for (int y = top; y < bottom; y++)
    for (int x = MAX (left, 0); x < MIN (right, self->width); x++)
      if (self->shades[y * self->width + x] < INK)
        return TRUE;
  return FALSE;
}

static int
find_widest_blank (const RvLineInk *self, int left, int right)
{
  int widest = 0;
  int run = 0;

  for (int x = MAX (left, 0); x < MIN (right, self->width); x++)
    {
      run = has_ink (self, x, self->height / 4, x + 1, self->height * 3 / 4) ? 0 : run + 1;
      widest = MAX (widest, run);
    }
  return widest;
}

/* The last row with ink around column @x, going from the middle in steps of @step. */
static int
find_end_of_ink (const RvLineInk *self, int x, int step)
{
  int last = self->height / 2;

  for (int y = last; y >= 0 && y < self->height && ABS (y - last) <= MAX_BLANK_ROWS + 1; y += step)
    if (has_ink (self, x - SLACK, y, x + SLACK, y + 1))
      last = y;
  return last;
}

void
rv_line_ink_measure (const RvLineInk *self, const RvTextLine *line, GArray *characters)
{
  int previous = 0;

  for (guint i = 0; i < characters->len; i++)
    {
      RvLineCharacter *character = &g_array_index (characters, RvLineCharacter, i);
      int x = (int) ((character->along / line->length + 0.5) * self->width);
      int rows = find_end_of_ink (self, x, 1) - find_end_of_ink (self, x, -1) + 1;

      character->height = rows * line->height / self->height;
      if (i > 0)
        character->blank =
            find_widest_blank (self, previous - SLACK, x + SLACK) * line->length / self->width;
      previous = x;
    }
}
