/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-neural-engine.h"

#include <math.h>

#include "document/rv-ocr-models.h"
#include "reader/neural/rv-levelling.h"
#include "reader/neural/rv-line-glyphs.h"
#include "reader/neural/rv-line-spacing.h"
#include "reader/neural/rv-spelling.h"

/* A4 at 200 dpi. */
#define PAGE_PIXELS 3.9e6

/* The lines are first looked for in an image of this many pixels. Where the print is smaller than
 * MIN_HEIGHT there, that part is looked at again, enlarged to GOOD_HEIGHT. */
#define FIRST_PIXELS 0.6e6
#define MAX_PIXELS 2e6
#define MIN_HEIGHT 14
#define GOOD_HEIGHT 20

/* A line that crosses the others by more radians is a stamp, or runs along the margin. */
#define MAX_CROSSING 0.35

/* So many lines tell whether a page is upside down. */
#define SAMPLE_LINES 5
#define SURE 0.95

/* A line with a lower mean probability is a pattern, a bar code or a smudge. */
#define LEGIBLE 0.55

static RvOcrModels *models;
static RvOnnxModel *detector;
static RvRecognizer *recognizer;

static gboolean
load_recognizer (GError **error)
{
  if (recognizer == NULL)
    recognizer = rv_recognizer_load (models->recognition, models->characters, error);
  return recognizer != NULL;
}

static gboolean
load_detector (GError **error)
{
  if (detector == NULL)
    detector = rv_onnx_model_load (models->detection, rv_recognizer_count_cores (), error);
  return detector != NULL;
}

/* The height of the smaller print. */
static double
measure_small_print (GArray *lines)
{
  g_autoptr (NUMA) heights = numaCreate (0);
  float height = 0;

  for (guint i = 0; i < lines->len; i++)
    numaAddNumber (heights, (float) g_array_index (lines, RvTextLine, i).height);
  numaGetRankValue (heights, 0.25F, NULL, FALSE, &height);
  return height;
}

/* The margin is for print that the first look has missed. */
static RvBox
find_printed_area (GArray *lines, RvBox whole)
{
  RvBox area = { INFINITY, INFINITY, -INFINITY, -INFINITY };

  for (guint i = 0; i < lines->len; i++)
    {
      const RvTextLine *line = &g_array_index (lines, RvTextLine, i);
      double x = fabs (cos (line->angle)) * line->length / 2 + 8 * line->height;
      double y = fabs (sin (line->angle)) * line->length / 2 + 8 * line->height;

      area = rv_box_union (area, (RvBox){ line->middle.x - x, line->middle.y - y,
                                          line->middle.x + x, line->middle.y + y });
    }
  return (RvBox){ MAX (area.left, 0), MAX (area.top, 0), MIN (area.right, whole.right),
                  MIN (area.bottom, whole.bottom) };
}

static double
get_scale (RvBox area, double pixels)
{
  return sqrt (pixels / (rv_box_width (area) * rv_box_height (area)));
}

static GArray *
detect (PIX *image, GError **error)
{
  RvBox whole = { 0, 0, pixGetWidth (image), pixGetHeight (image) };
  double scale = MIN (get_scale (whole, FIRST_PIXELS), 0.7);
  g_autoptr (GArray) lines = rv_line_detection_run (detector, image, whole, scale, error);
  double height = lines != NULL && lines->len > 0 ? measure_small_print (lines) : INFINITY;
  RvBox area;

  if (lines == NULL || height * scale >= MIN_HEIGHT)
    return g_steal_pointer (&lines);

  area = find_printed_area (lines, whole);
  return rv_line_detection_run (detector, image, area,
                                MIN (GOOD_HEIGHT / height, get_scale (area, MAX_PIXELS)), error);
}

/* Turns the lines with their image by quarter turns clockwise. */
static void
turn (PIX **image, GArray *lines, int turns)
{
  for (int i = 0; i < turns; i++)
    {
      for (guint j = 0; j < lines->len; j++)
        {
          RvTextLine *line = &g_array_index (lines, RvTextLine, j);

          line->middle = (RvPoint){ pixGetHeight (*image) - line->middle.y, line->middle.x };
          line->curve *= line->angle > 0 ? -1 : 1;
          line->angle += line->angle > 0 ? -G_PI_2 : G_PI_2;
        }
      rv_pix_replace (image, pixRotate90 (*image, 1));
    }
}

static void
drop_crossing_lines (GArray *lines)
{
  double skew = rv_text_lines_find_skew (lines);

  for (guint i = lines->len; i-- > 0;)
    if (fabs (g_array_index (lines, RvTextLine, i).angle - skew) > MAX_CROSSING)
      g_array_remove_index (lines, i);
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  const RvTextLine *left = a;
  const RvTextLine *right = b;
  double order = right->length / right->height - left->length / left->height;

  return (order > 0) - (order < 0);
}

static double
get_mean_probability (GArray *characters)
{
  double sum = 0;

  for (guint i = 0; i < characters->len; i++)
    sum += g_array_index (characters, RvLineCharacter, i).probability;
  return sum / MAX (characters->len, 1);
}

/* Counts the letters and digits that the model is sure of, in the first lines. */
static int
count_sure (GPtrArray *read, int *n_all)
{
  int count = 0;

  *n_all = 0;
  for (guint i = 0; i < MIN (read->len, SAMPLE_LINES); i++)
    {
      GArray *characters = read->pdata[i];

      for (guint j = 0; j < characters->len; j++)
        {
          const RvLineCharacter *character = &g_array_index (characters, RvLineCharacter, j);

          *n_all += g_unichar_isalnum (character->c);
          count += g_unichar_isalnum (character->c) && character->probability >= SURE;
        }
    }
  return count;
}

/* @read has @lines as they lie. */
static gboolean
is_upside_down (PIX *image, GArray *lines, GPtrArray *read)
{
  g_autoptr (GArray) sample = g_array_copy (lines);
  g_autoptr (GPtrArray) turned = NULL;
  int n_all;
  int n_sure = count_sure (read, &n_all);

  if (n_sure > SURE * n_all)
    return FALSE;

  g_array_set_size (sample, MIN (lines->len, SAMPLE_LINES));
  for (guint i = 0; i < sample->len; i++)
    {
      g_array_index (sample, RvTextLine, i).angle += G_PI;
      g_array_index (sample, RvTextLine, i).curve *= -1;
    }
  turned = rv_recognizer_read_all (recognizer, image, sample, NULL);
  return turned != NULL && count_sure (turned, &n_all) > n_sure + 3;
}

/* The model passes over the letters of a script that it does not know. */
static double
measure_illegible (GArray *lines, GPtrArray *read)
{
  int count = 0;

  for (guint i = 0; i < lines->len; i++)
    {
      const RvTextLine *line = &g_array_index (lines, RvTextLine, i);

      count += ((GArray *) read->pdata[i])->len < line->length / line->height / 2 ||
               get_mean_probability (read->pdata[i]) < LEGIBLE;
    }
  return (double) count / MAX (lines->len, 1);
}

static void
drop_illegible_lines (GArray *lines, GPtrArray *read)
{
  for (guint i = lines->len; i-- > 0;)
    if (get_mean_probability (read->pdata[i]) < LEGIBLE)
      {
        g_array_remove_index (lines, i);
        g_ptr_array_remove_index (read, i);
      }
}

static RvOcrPage *
read_page (PIX *original, gboolean is_level, GError **error)
{
  g_autoptr (RvOcrPage) page = rv_ocr_page_new ();
  g_autoptr (PIX) image = pixClone (original);
  g_autoptr (GArray) lines = NULL;
  g_autoptr (GPtrArray) read = NULL;

  if (!load_detector (error) || !load_recognizer (error) || (lines = detect (image, error)) == NULL)
    return NULL;

  page->turns = !is_level && fabs (rv_text_lines_find_skew (lines)) > G_PI_4;
  turn (&image, lines, page->turns);
  drop_crossing_lines (lines);

  /* With the longest lines first, the threads end at about the same time. */
  g_array_sort (lines, compare_lengths);
  read = rv_recognizer_read_all (recognizer, image, lines, error);
  if (read != NULL && !is_level && is_upside_down (image, lines, read))
    {
      page->turns += 2;
      turn (&image, lines, 2);
      g_ptr_array_unref (read);
      read = rv_recognizer_read_all (recognizer, image, lines, error);
    }
  if (read == NULL)
    return NULL;

  page->illegible = measure_illegible (lines, read);
  drop_illegible_lines (lines, read);
  for (guint i = 0; i < lines->len; i++)
    rv_line_spacing_mend (read->pdata[i], g_array_index (lines, RvTextLine, i).height);
  rv_spelling_mend (read);

  if (!is_level)
    page->warp = rv_levelling_find_warp (
        lines, (RvPoint){ pixGetWidth (image) / 2.0, pixGetHeight (image) / 2.0 });
  for (guint i = 0; i < lines->len; i++)
    rv_line_glyphs_add (page->glyphs, &g_array_index (lines, RvTextLine, i), read->pdata[i],
                        &page->warp);
  return g_steal_pointer (&page);
}

static char *
read_line (PIX *image, int *confidence, GError **error)
{
  RvTextLine line = { { pixGetWidth (image) / 2.0, pixGetHeight (image) / 2.0 },
                      .length = pixGetWidth (image),
                      .height = pixGetHeight (image) };
  g_autoptr (GArray) characters = NULL;

  if (!load_recognizer (error) ||
      (characters = rv_recognizer_read (recognizer, image, &line, error)) == NULL)
    return NULL;

  *confidence = characters->len > 0 ? 100 : 0;
  for (guint i = 0; i < characters->len; i++)
    *confidence =
        MIN (*confidence, (int) (g_array_index (characters, RvLineCharacter, i).probability * 100));
  return rv_line_characters_to_text (characters);
}

const RvOcrEngine *
rv_neural_engine_get (void)
{
  static const RvOcrEngine engine = { RV_READER_NEURAL, PAGE_PIXELS, read_page, read_line };

  if (models == NULL)
    models = rv_ocr_models_find ();
  return models != NULL ? &engine : NULL;
}
