/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-direction.h"

#include <string.h>
#include <unicode/uchar.h>

#define LEFT_TO_RIGHT_EMBEDDING 0x202a
#define RIGHT_TO_LEFT_EMBEDDING 0x202b
#define END_OF_EMBEDDING 0x202c

#define FIRST_RIGHT_TO_LEFT_CHAR 0x590

/* Reverses the elements from @start up to @end. */
static void
reverse (GArray *array, guint start, guint end)
{
  gsize size = g_array_get_element_size (array);
  g_autofree char *copy = g_memdup2 (array->data + start * size, (end - start) * size);

  for (guint i = start; i < end; i++)
    memcpy (array->data + i * size, copy + (end - 1 - i) * size, size);
}

gboolean
rv_direction_is_marked (const char *text)
{
  return g_utf8_strchr (text, -1, RIGHT_TO_LEFT_EMBEDDING) != NULL;
}

char *
rv_direction_order_as_printed (const char *text)
{
  g_autoptr (GArray) chars = g_array_new (TRUE, FALSE, sizeof (gunichar));
  guint starts[2];
  guint depth = 0;

  g_return_val_if_fail (text != NULL, NULL);

  /* A left-to-right part of a right-to-left word is reversed twice, and so keeps its order. */
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if ((depth == 0 && c == RIGHT_TO_LEFT_EMBEDDING) ||
          (depth == 1 && c == LEFT_TO_RIGHT_EMBEDDING))
        starts[depth++] = chars->len;
      else if (depth > 0 && c == END_OF_EMBEDDING)
        reverse (chars, starts[--depth], chars->len);
      else
        g_array_append_val (chars, c);
    }
  return g_ucs4_to_utf8 (&g_array_index (chars, gunichar, 0), chars->len, NULL, NULL, NULL);
}

static gunichar
get_char (GArray *chars, guint index)
{
  gunichar c;

  memcpy (&c, chars->data + (gsize) index * g_array_get_element_size (chars), sizeof c);
  return c;
}

static gboolean
runs_leftwards (gunichar c)
{
  return c >= FIRST_RIGHT_TO_LEFT_CHAR && (u_charDirection ((UChar32) c) == U_RIGHT_TO_LEFT ||
                                           u_charDirection ((UChar32) c) == U_RIGHT_TO_LEFT_ARABIC);
}

/* Figures stay as they are printed, since the order of a date's parts must not depend on the words
 * beside it. */
void
rv_direction_order_as_read (GArray *chars)
{
  g_return_if_fail (chars != NULL);

  for (guint start = 0, end; start < chars->len; start = end)
    {
      end = start + 1;
      if (!runs_leftwards (get_char (chars, start)))
        continue;

      for (guint i = end; i < chars->len; i++)
        if (runs_leftwards (get_char (chars, i)))
          end = i + 1;
        else if (g_unichar_isalnum (get_char (chars, i)))
          break;
      reverse (chars, start, end);
    }
}
