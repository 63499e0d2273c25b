/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/neural/rv-line-detection.h"

G_BEGIN_DECLS

/* Reads the characters of a line, with the recognition model of PP-OCR. */

typedef struct
{
  RvOnnxModel *model;
  GArray *alphabet; /* of gunichar: what each of the model's outputs stands for, or 0 */
  guint ascii[128]; /* the output for each of these characters, or 0 */
} RvRecognizer;

/* An ASCII character that the model has considered. */
typedef struct
{
  char c;
  double probability;
} RvGuess;

/* A character other than a space. */
typedef struct
{
  gunichar c;
  double along; /* where its middle is, in pixels from the middle of the line */
  double probability;
  gboolean starts_word;
  double height;  /* of its ink, in pixels */
  double blank;   /* the widest run of paper between it and the character before, in pixels */
  RvGuess rival;  /* in its place: a letter for a digit, a digit for a letter, or else any */
  RvGuess missed; /* a space or a mark between it and the character before */
} RvLineCharacter;

/* @characters is the file that lists them, or NULL if the model does. */
RvRecognizer *rv_recognizer_load (const char *model, const char *characters, GError **error);
void rv_recognizer_free (RvRecognizer *self);

/* Of RvLineCharacter. Any thread may call it. */
GArray *rv_recognizer_read (RvRecognizer *self, PIX *image, const RvTextLine *line, GError **error);

/* Returns an array of RvLineCharacter for each of @lines, which it reads on all cores. */
GPtrArray *rv_recognizer_read_all (RvRecognizer *self, PIX *image, GArray *lines, GError **error);

char *rv_line_characters_to_text (GArray *characters);

/* The number of threads worth using. */
int rv_recognizer_count_cores (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvRecognizer, rv_recognizer_free)

G_END_DECLS
