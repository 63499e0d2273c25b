/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/tesseract/rv-word-glyphs.h"

#include "document/rv-pdf.h"

/* The proportions of a usual typeface, in ems. */
#define CAP_HEIGHT 0.71
#define X_HEIGHT 0.52
#define DESCENDER 0.2
#define COMMA 0.13
#define ASCENT 0.9
#define DESCENT 0.22
#define BEARING 0.05
#define MAX_SPACE 1.3

typedef struct
{
  double size; /* 0 if the word's characters do not tell the size */
  double baseline;
} Type;

static Type
measure (const RvTesseractWord *word)
{
  double above = 0;
  double below = 0;
  double size;

  for (const char *p = word->text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      gboolean is_plain = c < 128;

      if (g_unichar_isalnum (c) || g_unichar_type (c) == G_UNICODE_CURRENCY_SYMBOL ||
          (is_plain && strchr ("%&#/()[]", *p) != NULL))
        above = MAX (above,
                     is_plain && strchr ("acegmnopqrsuvwxyz", *p) != NULL ? X_HEIGHT : CAP_HEIGHT);
      if (is_plain && strchr ("gjpqy()[]@,;", *p) != NULL)
        below = MAX (below, *p == ',' || *p == ';' ? COMMA : DESCENDER);
    }

  size = above > 0 ? rv_box_height (word->box) / (above + below) : 0;
  return (Type){ size, word->box.bottom - below * size };
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_median (GArray *numbers)
{
  g_array_sort (numbers, compare_numbers);
  return g_array_index (numbers, double, (numbers->len - 1) / 2);
}

/* Takes the median over the words, since the box of any one word may include a speck. */
static Type
measure_run (const RvTesseractWord *words, guint count)
{
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) baselines = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < count; i++)
    {
      Type type = measure (&words[i]);

      if (type.size > 0)
        {
          g_array_append_val (sizes, type.size);
          g_array_append_val (baselines, type.baseline);
        }
    }
  return sizes->len > 0 ? (Type){ get_median (sizes), get_median (baselines) } : (Type){ 0 };
}

/* Counts the words at the start of @words that stand together in the same type. */
static guint
count_run (const RvTesseractWord *words, guint n_words)
{
  double size = measure (words).size;
  guint count = 1;

  for (; count < n_words && !words[count].starts_line; count++)
    {
      double next = measure (&words[count]).size;

      size = size > 0 ? size : next;
      if (words[count].box.left - words[count - 1].box.right > MAX_SPACE * MAX (size, next))
        break;
    }
  return count;
}

static double
weigh (gunichar c)
{
  return c < 128 && strchr (".,:;'|!iIl", (int) c) != NULL ? 0.5 : 1;
}

static void
add_word (GArray *glyphs, const RvTesseractWord *word, Type type)
{
  double left = word->box.left - BEARING * type.size;
  double width = rv_box_width (word->box) + 2 * BEARING * type.size;
  double weight = 0;
  RvGlyph glyph = { .box = { 0, (type.baseline - ASCENT * type.size), left,
                             (type.baseline + DESCENT * type.size) },
                    .visible = TRUE,
                    .ocr = CLAMP (word->confidence, 1, 100),
                    .readers = RV_READER_TESSERACT };

  for (const char *p = word->text; *p != '\0'; p = g_utf8_next_char (p))
    weight += weigh (g_utf8_get_char (p));
  for (const char *p = word->text; *p != '\0'; p = g_utf8_next_char (p))
    {
      glyph.c = g_utf8_get_char (p);
      glyph.box.left = glyph.box.right;
      glyph.box.right += weigh (glyph.c) / weight * width;
      g_array_append_val (glyphs, glyph);
    }

  glyph.c = ' ';
  g_array_append_val (glyphs, glyph);
}

void
rv_word_glyphs_add (GArray *glyphs, GArray *words)
{
  const RvTesseractWord *all = (const RvTesseractWord *) (gconstpointer) words->data;
  Type usual = measure_run (all, words->len);

  for (guint i = 0; i < words->len;)
    {
      guint count = count_run (all + i, words->len - i);
      Type type = measure_run (all + i, count);

      /* A lone dash is at about the middle of a small letter. */
      if (type.size == 0)
        type =
            (Type){ usual.size, (all[i].box.top + all[i].box.bottom + X_HEIGHT * usual.size) / 2 };
      for (; count > 0; count--)
        add_word (glyphs, &all[i++], type);
    }
}
