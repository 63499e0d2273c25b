/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/tesseract/rv-tesseract.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"

#define DPI 300

/* The languages of the invoice template. Each language makes OCR slower, so if many are installed
 * only these are used. */
static const char *const usual_languages[] = { "eng", "deu", "fra", "nld", "spa", "ita", NULL };

static GStrv
list_installed (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  TessBaseAPI *engine = TessBaseAPICreate ();
  char **found;

  /* Tesseract knows its data folder only after an attempt to start. */
  TessBaseAPIInit3 (engine, NULL, "-");
  found = TessBaseAPIGetAvailableLanguagesAsVector (engine);
  for (char **name = found; *name != NULL; name++)
    if (!g_str_equal (*name, "osd") && !g_str_equal (*name, "equ"))
      g_strv_builder_add (names, *name);

  TessDeleteTextArray (found);
  TessBaseAPIDelete (engine);
  return g_strv_builder_end (names);
}

static GStrv
choose_languages (void)
{
  g_autoptr (GStrvBuilder) chosen = g_strv_builder_new ();
  const char *wanted = g_getenv ("REVIEWER_OCR_LANGUAGES");
  g_auto (GStrv) installed = NULL;

  if (wanted != NULL && *wanted != '\0')
    return g_strsplit (wanted, "+", -1);

  installed = list_installed ();
  for (const char *const *name = usual_languages; *name != NULL; name++)
    if (g_strv_contains ((const char *const *) installed, *name))
      g_strv_builder_add (chosen, *name);
  for (char **name = installed; *name != NULL && g_strv_length (installed) <= 8; name++)
    if (!g_strv_contains (usual_languages, *name))
      g_strv_builder_add (chosen, *name);
  return g_strv_builder_end (chosen);
}

gboolean
rv_tesseract_has_other_languages (void)
{
  static GStrv languages;

  if (languages == NULL)
    languages = choose_languages ();
  for (char **name = languages; *name != NULL; name++)
    if (!g_strv_contains (usual_languages, *name))
      return TRUE;
  return FALSE;
}

/* NULL if its data is not installed. */
static TessBaseAPI *
start_engine (const char *languages, TessOcrEngineMode mode)
{
  TessBaseAPI *engine = TessBaseAPICreate ();

  if (languages == NULL || *languages == '\0' ||
      TessBaseAPIInit2 (engine, NULL, languages, mode) != 0)
    {
      TessBaseAPIDelete (engine);
      return NULL;
    }

  /* Cleaning has made all print dark, so there is no need to try each line inverted. */
  TessBaseAPISetVariable (engine, "tessedit_do_invert", "0");
  return engine;
}

static TessBaseAPI *
get_engine (gboolean any_language, GError **error)
{
  static TessBaseAPI *engines[2];

  if (engines[any_language] == NULL)
    {
      g_auto (GStrv) languages = choose_languages ();
      g_autofree char *all = g_strjoinv ("+", languages);

      engines[any_language] = start_engine (any_language ? all : languages[0], OEM_LSTM_ONLY);
    }
  if (engines[any_language] == NULL)
    g_set_error_literal (error, RV_ERROR, RV_ERROR_NOT_FOUND,
                         _ ("OCR needs the language data of Tesseract, which is not installed."));
  return engines[any_language];
}

static void
set_image (TessBaseAPI *engine, PIX *image, TessPageSegMode mode)
{
  TessBaseAPISetPageSegMode (engine, mode);
  TessBaseAPISetImage2 (engine, image);
  TessBaseAPISetSourceResolution (engine, DPI);
}

/* Frees @text. */
static char *
take_text (char *text)
{
  char *valid = g_strstrip (g_utf8_make_valid (text != NULL ? text : "", -1));

  TessDeleteText (text);
  return valid;
}

static void
word_clear (gpointer data)
{
  g_free (((RvTesseractWord *) data)->text);
}

static void
add_word (GArray *words, TessResultIterator *result)
{
  TessPageIterator *position = TessResultIteratorGetPageIterator (result);
  g_autofree char *text = take_text (TessResultIteratorGetUTF8Text (result, RIL_WORD));
  int left, top, right, bottom;

  if (*text != '\0' &&
      TessPageIteratorBoundingBox (position, RIL_WORD, &left, &top, &right, &bottom))
    g_array_append_vals (
        words,
        &(RvTesseractWord){ g_steal_pointer (&text),
                            { left, top, right, bottom },
                            (int) TessResultIteratorConfidence (result, RIL_WORD),
                            TessPageIteratorIsAtBeginningOf (position, RIL_TEXTLINE) },
        1);
}

GArray *
rv_tesseract_read_page (PIX *page, GError **error)
{
  TessBaseAPI *engine = get_engine (TRUE, error);
  TessResultIterator *result;
  GArray *words;

  if (engine == NULL)
    return NULL;

  words = g_array_new (FALSE, FALSE, sizeof (RvTesseractWord));
  g_array_set_clear_func (words, word_clear);
  set_image (engine, page, PSM_SINGLE_BLOCK);
  result = TessBaseAPIRecognize (engine, NULL) == 0 ? TessBaseAPIGetIterator (engine) : NULL;
  if (result != NULL)
    {
      do
        add_word (words, result);
      while (TessResultIteratorNext (result, RIL_WORD));
      TessResultIteratorDelete (result);
    }
  TessBaseAPIClear (engine);
  return words;
}

char *
rv_tesseract_read_line (PIX *line, gboolean any_language, int *confidence, GError **error)
{
  TessBaseAPI *engine = get_engine (any_language, error);
  char *text;

  if (engine == NULL)
    return NULL;

  set_image (engine, line, PSM_SINGLE_LINE);
  text = take_text (TessBaseAPIGetUTF8Text (engine));

  /* Tesseract finds no line in an image of a single digit. */
  if (*text == '\0')
    {
      g_free (text);
      set_image (engine, line, PSM_RAW_LINE);
      text = take_text (TessBaseAPIGetUTF8Text (engine));
    }
  *confidence = TessBaseAPIMeanTextConf (engine);
  return text;
}

int
rv_tesseract_guess_turns (PIX *page)
{
  static TessBaseAPI *engine;
  int degrees = 0;

  if (engine == NULL && (engine = start_engine ("osd", OEM_TESSERACT_ONLY)) == NULL)
    return 0;

  TessBaseAPISetVariable (engine, "min_characters_to_try", "20");
  set_image (engine, page, PSM_OSD_ONLY);
  TessBaseAPIDetectOrientationScript (engine, &degrees, NULL, NULL, NULL);
  TessBaseAPIClear (engine);
  return (4 - degrees / 90) % 4;
}
