/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-slanted-text.h"

#include <math.h>

#include "document/rv-words.h"

/* Poppler does not tell the angle of a text. It gives each character of a slanted one an upright
 * box, so that the boxes form stairs. Distances are in heights of the type. */
#define MAX_GAP 0.7
#define TOLERANCE 0.02

/* About 6 degrees, which is more than the skew of a scan, and 45, where the text counts as turned.
 */
#define MIN_SLOPE 0.1
#define MAX_SLOPE 1.02

#define NO_STEP G_MAXUINT

typedef struct
{
  RvBox box; /* turned upright */
  guint glyph;
  guint next; /* the step that follows it, or NO_STEP */
} Step;

/* Whether the glyph at @index and the next are in one word that is level or exactly vertical. */
static gboolean
is_in_line_with_next (GArray *glyphs, guint index)
{
  const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, index);

  return index + 1 < glyphs->len && !g_unichar_isspace (glyph[0].c) &&
         !g_unichar_isspace (glyph[1].c) &&
         ((glyph[0].box.top == glyph[1].box.top && glyph[0].box.bottom == glyph[1].box.bottom) ||
          (glyph[0].box.left == glyph[1].box.left && glyph[0].box.right == glyph[1].box.right));
}

static int
compare_lefts (gconstpointer a, gconstpointer b)
{
  double order = ((const Step *) a)->box.left - ((const Step *) b)->box.left;

  return (order > 0) - (order < 0);
}

/* Lists the glyphs that are words of their own, from left to right. */
static GArray *
list_steps (GArray *glyphs, int turns)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (Step));

  for (guint i = 0; i < glyphs->len; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

      if (!g_unichar_isspace (glyph->c) && !is_in_line_with_next (glyphs, i) &&
          (i == 0 || !is_in_line_with_next (glyphs, i - 1)))
        g_array_append_vals (steps, &(Step){ rv_box_turn (glyph->box, turns), i, NO_STEP }, 1);
    }
  g_array_sort (steps, compare_lefts);
  return steps;
}

static double
get_slope (const Step *a, const Step *b)
{
  return (b->box.top - a->box.top) / (b->box.left - a->box.left);
}

/* Finds the nearest glyph of the same size that could follow the one at @index on a slope. */
static guint
find_next (GArray *steps, guint index)
{
  const Step *step = &g_array_index (steps, Step, index);
  double height = rv_box_height (step->box);
  double least_distance = G_MAXDOUBLE;
  guint nearest = NO_STEP;

  for (guint i = index + 1; i < steps->len; i++)
    {
      const Step *other = &g_array_index (steps, Step, i);
      double gap = other->box.left - step->box.right;
      double distance = fabs (gap) + fabs (other->box.top - step->box.top);

      if (gap > MAX_GAP * height)
        break;
      if (gap > -rv_box_width (step->box) / 2 && distance < least_distance &&
          fabs (rv_box_height (other->box) - height) < TOLERANCE * height &&
          fabs (get_slope (step, other)) >= MIN_SLOPE &&
          fabs (get_slope (step, other)) <= MAX_SLOPE)
        {
          nearest = i;
          least_distance = distance;
        }
    }
  return nearest;
}

static void
mark_stairs (GArray *glyphs, int turns, gboolean *is_slanted)
{
  g_autoptr (GArray) steps = list_steps (glyphs, turns);
  Step *all = (Step *) (gpointer) steps->data;

  for (guint i = 0; i < steps->len; i++)
    all[i].next = find_next (steps, i);

  for (guint i = 0; i < steps->len; i++)
    {
      const Step *first = &all[i];
      const Step *second = first->next != NO_STEP ? &all[first->next] : NULL;
      const Step *third = second != NULL && second->next != NO_STEP ? &all[second->next] : NULL;

      if (third != NULL && fabs (get_slope (first, second) - get_slope (second, third)) < TOLERANCE)
        is_slanted[first->glyph] = is_slanted[second->glyph] = is_slanted[third->glyph] = TRUE;
    }
}

void
rv_slanted_text_remove (GArray *glyphs)
{
  g_autofree gboolean *is_slanted = NULL;
  guint n_kept = 0;

  g_return_if_fail (glyphs != NULL);

  is_slanted = g_new0 (gboolean, glyphs->len + 1);
  for (int turns = 0; turns < 4; turns++)
    mark_stairs (glyphs, turns, is_slanted);

  for (guint i = 0; i < glyphs->len; i++)
    if (!is_slanted[i])
      g_array_index (glyphs, RvGlyph, n_kept++) = g_array_index (glyphs, RvGlyph, i);
  g_array_set_size (glyphs, n_kept);
}
