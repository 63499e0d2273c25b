/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/tesseract/rv-tesseract-engine.h"

#include "reader/tesseract/rv-digit-check.h"
#include "reader/tesseract/rv-image-cleaning.h"
#include "reader/tesseract/rv-word-glyphs.h"

/* A4 at 300 dpi. */
#define PAGE_PIXELS 8.7e6

/* The least size of a ruled line, which is longer than any stroke of a letter. It is in heights of
 * a letter, which are taken to be at least LETTER_PIXELS. */
#define RULE_WIDTH 4
#define RULE_HEIGHT 3
#define LETTER_PIXELS 30

#define CONFIDENT 70
#define MIN_CHARACTERS_TO_TURN 12

typedef struct
{
  int turns;
  double skew;
  PIX *image;
  GArray *words;
  int n_characters;
  int n_confident;
} Attempt;

static void
attempt_clear (Attempt *self)
{
  pixDestroy (&self->image);
  g_clear_pointer (&self->words, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Attempt, attempt_clear)

static gboolean
attempt_read (Attempt *self, PIX *image, gboolean is_level, GError **error)
{
  int letter;

  self->image = pixRotateOrth (image, self->turns);
  self->skew = is_level ? 0 : rv_image_cleaning_find_skew (self->image);
  if (self->skew != 0)
    rv_pix_replace (&self->image, pixRotateAM (self->image, (float) -self->skew, L_BRING_IN_WHITE));
  letter = MAX (rv_image_cleaning_measure_letters (self->image), LETTER_PIXELS);
  rv_image_cleaning_remove_rules (self->image, RULE_WIDTH * letter, RULE_HEIGHT * letter);

  self->words = rv_tesseract_read_page (self->image, error);
  for (guint i = 0; self->words != NULL && i < self->words->len; i++)
    {
      const RvTesseractWord *word = &g_array_index (self->words, RvTesseractWord, i);
      int length = (int) g_utf8_strlen (word->text, -1);

      self->n_characters += length;
      self->n_confident += word->confidence >= CONFIDENT && length > 2 ? length : 0;
    }
  return self->words != NULL;
}

/* The guessed orientation may be wrong on a page with little print. Then the orientation that reads
 * best is taken. */
static gboolean
read_upright (Attempt *best, PIX *image, GError **error)
{
  int guess = rv_tesseract_guess_turns (image);

  for (int i = 0; i < 4; i++)
    {
      static const int others[] = { 0, 2, 1, 3 };
      g_auto (Attempt) attempt = { .turns = (guess + others[i]) % 4 };

      if (!attempt_read (&attempt, image, FALSE, error))
        return FALSE;
      if (attempt.turns != 0 && attempt.n_confident < MIN_CHARACTERS_TO_TURN)
        continue;

      if (best->words == NULL || attempt.n_confident > best->n_confident)
        {
          attempt_clear (best);
          *best = attempt;
          attempt = (Attempt){ 0 };
        }
      if (best->n_confident * 3 >= best->n_characters)
        break;
    }
  return TRUE;
}

static RvOcrPage *
read_page (PIX *image, gboolean is_level, GError **error)
{
  g_autoptr (RvOcrPage) page = rv_ocr_page_new ();
  g_autoptr (PIX) clean = rv_image_cleaning_whiten (image);
  g_auto (Attempt) best = { 0 };

  if (!rv_image_cleaning_has_print (clean))
    return g_steal_pointer (&page);
  if (!(is_level ? attempt_read (&best, clean, TRUE, error) : read_upright (&best, clean, error)) ||
      !rv_digit_check_run (best.words, best.image, error))
    return NULL;

  page->turns = best.turns;
  page->warp =
      (RvWarp){ { pixGetWidth (best.image) / 2.0, pixGetHeight (best.image) / 2.0 }, best.skew };
  rv_word_glyphs_add (page->glyphs, best.words);
  return g_steal_pointer (&page);
}

static char *
read_line (PIX *image, int *confidence, GError **error)
{
  g_autoptr (PIX) clean = rv_image_cleaning_prepare_line (image);

  return clean != NULL ? rv_tesseract_read_line (clean, FALSE, confidence, error) : g_strdup ("");
}

const RvOcrEngine rv_tesseract_engine = { RV_READER_TESSERACT, PAGE_PIXELS, read_page, read_line };
