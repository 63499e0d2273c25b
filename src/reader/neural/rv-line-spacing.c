/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-line-spacing.h"

#include <math.h>
#include <string.h>

/* Gaps in usual widths of a character. */
#define WIDE_GAP 1.0
#define NARROW_GAP 0.45

/* The probabilities from which a space or a mark is taken to be there after all. The first holds
 * where there is a narrow gap. */
#define POSSIBLE 0.04
#define LIKELY 0.25

/* Type may be proportional or not, so these lie between the two. */
double
rv_line_spacing_get_width (gunichar c)
{
  if (g_unichar_iswide (c))
    return 1.8;
  if (c < 128 && strchr (".,:;'|!iIl()", (int) c) != NULL)
    return 0.7;
  return c < 128 && strchr ("mwMW%@", (int) c) != NULL ? 1.35 : 1;
}

static double
get_usual_distance (const RvLineCharacter *right)
{
  return (rv_line_spacing_get_width (right[-1].c) + rv_line_spacing_get_width (right->c)) / 2;
}

double
rv_line_spacing_find_pitch (GArray *characters, double height)
{
  double pixels = height / 2;
  double widths = 1;

  for (guint i = 1; i < characters->len; i++)
    {
      const RvLineCharacter *character = &g_array_index (characters, RvLineCharacter, i);
      double distance = character->along - character[-1].along;

      if (!character->starts_word && distance < 1.5 * height)
        {
          pixels += distance;
          widths += get_usual_distance (character);
        }
    }
  return pixels / widths;
}

static gboolean
follows_decimal_point (GArray *characters, guint index)
{
  const RvLineCharacter *character = &g_array_index (characters, RvLineCharacter, index);

  return index >= 2 && g_unichar_isdigit (character->c) &&
         (character[-1].c == '.' || character[-1].c == ',') && g_unichar_isdigit (character[-2].c);
}

/* In type of a fixed width these have much paper beside them. */
static gboolean
is_stroke (gunichar c)
{
  return c < 128 && strchr ("1Iil", (int) c) != NULL;
}

static gboolean
lacks_space (const RvLineCharacter *right, double pitch)
{
  double distance = (right->along - right[-1].along) / pitch;
  double probability = right->missed.c == ' ' ? right->missed.probability : 0;

  /* Narrow characters stand apart in type of a fixed width. */
  double gap = distance - MAX (get_usual_distance (right), 1);

  if (distance - get_usual_distance (right) > WIDE_GAP)
    return TRUE;
  if (!g_unichar_isalnum (right->c) || !g_unichar_isalnum (right[-1].c) || gap < NARROW_GAP / 2)
    return FALSE;
  if (right->blank > (is_stroke (right->c) || is_stroke (right[-1].c) ? 1.4 : 1) * WIDE_GAP * pitch)
    return TRUE;
  return probability >= (gap > NARROW_GAP ? POSSIBLE : LIKELY);
}

static gboolean
lacks_mark (const RvLineCharacter *right)
{
  return right->missed.c != ' ' && right->missed.probability >= LIKELY &&
         g_unichar_isdigit (right->c) && g_unichar_isdigit (right[-1].c);
}

void
rv_line_spacing_mend (GArray *characters, double height)
{
  double pitch = rv_line_spacing_find_pitch (characters, height);

  for (guint i = 1; i < characters->len; i++)
    {
      RvLineCharacter *right = &g_array_index (characters, RvLineCharacter, i);
      RvLineCharacter mark = { right->missed.c, (right->along + right[-1].along) / 2,
                               right->missed.probability };

      if (follows_decimal_point (characters, i))
        {
          right->starts_word &= right->along - right[-2].along >= (2 + NARROW_GAP) * pitch;
        }
      else if (lacks_mark (right) && !right->starts_word)
        {
          g_array_insert_val (characters, i, mark);
          i++;
        }
      else
        {
          right->starts_word |= lacks_space (right, pitch);
        }
    }
}
