/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-line-recognition.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/rv-error.h"
#include "reader/neural/rv-line-ink.h"
#include "reader/rv-character-list.h"

/* The size of the model's input, in pixels. It gives one result for each STEP of the width. */
#define HEIGHT 48
#define STEP 8
#define MIN_WIDTH 32
#define MAX_WIDTH 4000

/* Each thread holds the probabilities of a whole line, which may take 40 MB. */
#define MAX_THREADS 4

/* Fainter print is not made darker, lest the grain of the paper become print. */
#define MIN_CONTRAST 48.0F

#define LETTERS G_CSET_A_2_Z G_CSET_a_2_z

static GStrv
list_characters (RvOnnxModel *model, const char *file, GError **error)
{
  g_autofree char *own = NULL;

  if (file != NULL)
    return rv_character_list_load (file, error);

  own = rv_onnx_model_get_metadata (model, "character");
  return g_strsplit (own != NULL ? g_strchomp (own) : "", "\n", -1);
}

RvRecognizer *
rv_recognizer_load (const char *model, const char *characters, GError **error)
{
  g_autoptr (RvRecognizer) self = g_new0 (RvRecognizer, 1);
  g_auto (GStrv) listed = NULL;

  self->alphabet = g_array_new (FALSE, FALSE, sizeof (gunichar));
  self->model = rv_onnx_model_load (model, 1, error);
  if (self->model == NULL || (listed = list_characters (self->model, characters, error)) == NULL)
    return NULL;

  /* The first output stands for no character, and the last for a space. */
  g_array_append_vals (self->alphabet, &(gunichar){ 0 }, 1);
  for (char **text = listed; *text != NULL; text++)
    g_array_append_vals (self->alphabet, &(gunichar){ g_utf8_get_char (*text) }, 1);
  g_array_append_vals (self->alphabet, &(gunichar){ ' ' }, 1);

  for (guint i = 1; i < self->alphabet->len; i++)
    if (g_array_index (self->alphabet, gunichar, i) < G_N_ELEMENTS (self->ascii))
      self->ascii[g_array_index (self->alphabet, gunichar, i)] = i;
  return g_steal_pointer (&self);
}

void
rv_recognizer_free (RvRecognizer *self)
{
  g_clear_pointer (&self->model, rv_onnx_model_free);
  g_array_unref (self->alphabet);
  g_free (self);
}

/* Averages over a square of @size pixels, or thin strokes of large print would be missed. */
static float
sample (const RvShades *image, RvPoint point, double size)
{
  double d = size / 4;

  if (size < 1.5)
    return rv_shades_sample (image, point.x, point.y);
  return (rv_shades_sample (image, point.x - d, point.y - d) +
          rv_shades_sample (image, point.x + d, point.y - d) +
          rv_shades_sample (image, point.x - d, point.y + d) +
          rv_shades_sample (image, point.x + d, point.y + d)) /
         4;
}

/* Cuts the line out along its curve, and gives it full contrast, as a line in a shadow lacks it. */
static float *
make_input (PIX *image, const RvTextLine *line, int width)
{
  gsize count = (gsize) width * HEIGHT;
  float *input = g_new0 (float, 3 * count);
  double size = line->height / HEIGHT;
  RvPoint down = { -sin (line->angle) * size, cos (line->angle) * size };
  RvShades shades = rv_shades_of (image);
  float darkest = 255;
  float lightest = 0;

  for (int x = 0; x < width; x++)
    {
      RvPoint point = rv_text_line_get_point (line, ((x + 0.5) / width - 0.5) * line->length,
                                              (size - line->height) / 2);

      for (int y = 0; y < HEIGHT; y++)
        {
          float shade = input[y * width + x] =
              sample (&shades, (RvPoint){ point.x + y * down.x, point.y + y * down.y }, size);

          darkest = MIN (darkest, shade);
          lightest = MAX (lightest, shade);
        }
    }

  for (gsize i = 0; i < count; i++)
    input[i] = input[count + i] = input[2 * count + i] =
        1 - 2 * (lightest - input[i]) / MAX (lightest - darkest, MIN_CONTRAST);
  return input;
}

/* They add up to 1, so one that is over a half ends the search. */
static guint
find_likeliest (const float *probabilities, guint count)
{
  guint best = probabilities[count - 1] > probabilities[0] ? count - 1 : 0;

  for (guint i = 1; i < count && probabilities[best] <= 0.5F; i++)
    if (probabilities[i] > probabilities[best])
      best = i;
  return best;
}

/* Lets the likeliest of @choices replace @guess, if it is likelier. */
static void
consider (const RvRecognizer *self, const float *probabilities, const char *choices, RvGuess *guess)
{
  for (const char *p = choices; *p != '\0'; p++)
    {
      guint output = self->ascii[(guchar) *p];

      if (output != 0 && probabilities[output] > guess->probability)
        *guess = (RvGuess){ *p, probabilities[output] };
    }
}

static const char *
list_rivals (gunichar c)
{
  if (c >= 128)
    return LETTERS G_CSET_DIGITS "#*<=>:-";
  return g_ascii_isdigit (c) ? LETTERS : G_CSET_DIGITS;
}

/* The model repeats a character for as many steps as it sees it. */
static GArray *
decode (RvRecognizer *self, const RvTensor *output, double length)
{
  GArray *characters = g_array_new (FALSE, FALSE, sizeof (RvLineCharacter));
  double step_width = length / (double) output->shape[1];
  RvLineCharacter next = { .starts_word = TRUE };
  guint previous = 0;

  for (int step = 0; step < output->shape[1]; step++)
    {
      const float *probabilities = output->values + step * output->shape[2];
      guint best = find_likeliest (probabilities, self->alphabet->len);

      next.c = g_array_index (self->alphabet, gunichar, best);
      if (g_unichar_isspace (next.c))
        {
          next.starts_word = TRUE;
        }
      else if (next.c == 0)
        {
          consider (self, probabilities, " .,'", &next.missed);
        }
      else if (best == previous)
        {
          RvLineCharacter *last = &g_array_index (characters, RvLineCharacter, characters->len - 1);

          last->along += step_width / 2;
          last->probability = MAX (last->probability, probabilities[best]);
        }
      else
        {
          next.along = (step + 0.5) * step_width - length / 2;
          next.probability = probabilities[best];
          consider (self, probabilities, list_rivals (next.c), &next.rival);
          g_array_append_val (characters, next);
          next = (RvLineCharacter){ 0 };
        }
      previous = best;
    }
  return characters;
}

GArray *
rv_recognizer_read (RvRecognizer *self, PIX *image, const RvTextLine *line, GError **error)
{
  int width =
      (int) CLAMP (ceil (line->length / line->height * HEIGHT / STEP) * STEP, MIN_WIDTH, MAX_WIDTH);
  g_autofree float *input = make_input (image, line, width);
  g_auto (RvTensor) output = { 0 };
  GArray *characters;

  if (!rv_onnx_model_run (self->model, input, width, HEIGHT, &output, error))
    return NULL;
  if (output.shape[2] != self->alphabet->len)
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID,
                           _ ("The OCR models are not those of PP-OCRv6."));
      return NULL;
    }

  characters = decode (self, &output, line->length);
  rv_line_ink_measure (&(RvLineInk){ input, width, HEIGHT }, line, characters);
  return characters;
}

char *
rv_line_characters_to_text (GArray *characters)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < characters->len; i++)
    {
      const RvLineCharacter *character = &g_array_index (characters, RvLineCharacter, i);

      if (character->starts_word && i > 0)
        g_string_append_c (text, ' ');
      g_string_append_unichar (text, character->c);
    }
  return g_string_free (text, FALSE);
}

typedef struct
{
  RvRecognizer *recognizer;
  PIX *image;
  const RvTextLine *line;
  GArray *characters;
  GError *error;
} Job;

static void
run_job (gpointer data, gpointer user_data)
{
  Job *job = data;

  job->characters = rv_recognizer_read (job->recognizer, job->image, job->line, &job->error);
}

int
rv_recognizer_count_cores (void)
{
  return (int) MIN (g_get_num_processors (), MAX_THREADS);
}

/* The model takes as long for a batch of lines as for each alone, and a batch would need padding.
 * So each line is a run of its own, on one thread. */
GPtrArray *
rv_recognizer_read_all (RvRecognizer *self, PIX *image, GArray *lines, GError **error)
{
  g_autoptr (GPtrArray) read = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autofree Job *jobs = g_new0 (Job, lines->len + 1);
  GThreadPool *pool = g_thread_pool_new (run_job, NULL, rv_recognizer_count_cores (), FALSE, NULL);
  g_autoptr (GError) failure = NULL;

  for (guint i = 0; i < lines->len; i++)
    {
      jobs[i] = (Job){ self, image, &g_array_index (lines, RvTextLine, i) };
      g_thread_pool_push (pool, &jobs[i], NULL);
    }
  g_thread_pool_free (pool, FALSE, TRUE);

  for (guint i = 0; i < lines->len; i++)
    if (jobs[i].characters != NULL)
      g_ptr_array_add (read, jobs[i].characters);
    else if (failure == NULL)
      failure = jobs[i].error;
    else
      g_error_free (jobs[i].error);

  if (failure == NULL)
    return g_steal_pointer (&read);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}
