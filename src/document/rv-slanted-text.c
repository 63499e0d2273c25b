/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-slanted-text.h"

#include <math.h>

#include "document/rv-words.h"

/* Poppler does not tell the angle of a text. It cuts a slanted one into steps of one or a few
 * characters, and gives the characters of a step upright boxes that share their top and bottom.
 * Distances are in heights of a step. */
#define MAX_GAP 0.6
#define MIN_OVERLAP 0.1
#define MIN_TYPE_HEIGHT 0.6
#define TOLERANCE 0.02

/* About 6 degrees, which is more than the skew of a scan, and 45, where the text counts as turned.
 */
#define MIN_SLOPE 0.1
#define MAX_SLOPE 1.02

#define NO_STEP G_MAXUINT

typedef struct
{
  RvBox box;  /* turned upright */
  double run; /* from the start of its first glyph to the start of its last */
  guint first;
  guint n_glyphs;
  guint next; /* the step that follows it, or NO_STEP */
} Step;

/* Whether the glyph at @index and the next stand side by side when they are turned by @turns. */
static gboolean
is_level_with_next (GArray *glyphs, guint index, int turns)
{
  const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, index);
  RvBox a;
  RvBox b;

  if (index + 1 >= glyphs->len || g_unichar_isspace (glyph[0].c) || g_unichar_isspace (glyph[1].c))
    return FALSE;

  a = rv_box_turn (glyph[0].box, turns);
  b = rv_box_turn (glyph[1].box, turns);
  return a.top == b.top && a.bottom == b.bottom &&
         rv_box_overlap_x (a, b) > -MAX_GAP * rv_box_height (a);
}

static int
compare_lefts (gconstpointer a, gconstpointer b)
{
  double order = ((const Step *) a)->box.left - ((const Step *) b)->box.left;

  return (order > 0) - (order < 0);
}

/* Lists the words that could run at @turns, from left to right. */
static GArray *
list_steps (GArray *glyphs, int turns)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (Step));

  for (guint i = 0; i < glyphs->len; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);
      Step step = { rv_box_turn (glyph->box, turns), 0, i, 1, NO_STEP };

      if (g_unichar_isspace (glyph->c) || is_level_with_next (glyphs, i, turns + 1) ||
          (i > 0 && is_level_with_next (glyphs, i - 1, turns + 1)))
        continue;

      for (; is_level_with_next (glyphs, i, turns); i++)
        {
          RvBox box = rv_box_turn (glyph[step.n_glyphs++].box, turns);

          step.run = box.left - step.box.left;
          step.box.right = box.right;
        }
      if (step.run >= 0)
        g_array_append_val (steps, step);
    }
  g_array_sort (steps, compare_lefts);
  return steps;
}

/* The first glyph of a step has its top if the text falls, and its bottom if the text rises. */
static double
get_slope (const Step *a, const Step *b)
{
  double drop = b->box.top > a->box.top ? b->box.top - a->box.top : b->box.bottom - a->box.bottom;

  return drop / (b->box.left - a->box.left);
}

static gboolean
can_follow (const Step *a, const Step *b)
{
  double slope = fabs (get_slope (a, b));
  double height = rv_box_height (a->box);
  double type_height = height - slope * a->run;

  return slope >= MIN_SLOPE && slope <= MAX_SLOPE && type_height >= MIN_TYPE_HEIGHT * height &&
         fabs (rv_box_height (b->box) - slope * b->run - type_height) < TOLERANCE * height;
}

/* Finds the nearest step that can follow the one at @index. */
static guint
find_next (GArray *steps, guint index)
{
  const Step *step = &g_array_index (steps, Step, index);
  double height = rv_box_height (step->box);

  for (guint i = index + 1; i < steps->len; i++)
    {
      const Step *other = &g_array_index (steps, Step, i);

      if (other->box.left > step->box.right + MAX_GAP * height)
        break;
      if (other->box.left > step->box.left + step->run &&
          rv_box_overlap_y (step->box, other->box) > MIN_OVERLAP * height &&
          can_follow (step, other))
        return i;
    }
  return NO_STEP;
}

static void
mark_step (const Step *step, gboolean *is_slanted)
{
  for (guint i = 0; i < step->n_glyphs; i++)
    is_slanted[step->first + i] = TRUE;
}

/* Three steps on one slope are no accident. */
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

      if (third == NULL || fabs (get_slope (first, second) - get_slope (second, third)) > TOLERANCE)
        continue;
      mark_step (first, is_slanted);
      mark_step (second, is_slanted);
      mark_step (third, is_slanted);
    }
}

void
rv_slanted_text_hide (GArray *glyphs)
{
  g_autofree gboolean *is_slanted = NULL;

  g_return_if_fail (glyphs != NULL);

  is_slanted = g_new0 (gboolean, glyphs->len + 1);
  for (int turns = 0; turns < 4; turns++)
    mark_stairs (glyphs, turns, is_slanted);

  for (guint i = 0; i < glyphs->len; i++)
    if (is_slanted[i])
      g_array_index (glyphs, RvGlyph, i).visible = FALSE;
}
