/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-warp.h"
#include "document/rv-words.h"

G_BEGIN_DECLS

/* The text of a document as lines of phrases. Boxes are in points, turned so that the text reads
 * left to right; rv_phrase_place() gives them as displayed. */

typedef struct _RvLine RvLine;

/* What the text of a phrase does not tell about the print of a character. */
typedef enum
{
  RV_TRAIT_OVERPRINTED = 1 << 0,
  RV_TRAIT_STRUCK = 1 << 1,
  RV_TRAIT_RAISED = 1 << 2,
  RV_TRAIT_FOREIGN_DIGIT = 1 << 3, /* it is printed in a script with digits of its own */
} RvTraits;

/* Words that stand together, such as a label, a table cell or a line of a paragraph. */
typedef struct
{
  const RvLine *line;
  guint index; /* in the layout */
  char *text;  /* plain, as the scanners take it */
  int length;
  RvBox box;
  GArray *marks; /* private: a box for each character */
} RvPhrase;

struct _RvLine
{
  guint index; /* in the layout */
  int page;
  int turns;
  int page_turns; /* those of most of the text on its page */
  double page_width;
  double page_height;
  const RvWarp *warp; /* of its page; the layout has a copy */
  RvBox box;
  GPtrArray *phrases; /* from left to right */
};

typedef struct
{
  GPtrArray *lines; /* in reading order */
  GPtrArray *phrases;
  GPtrArray *warps; /* private */
} RvLayout;

RvLayout *rv_layout_new (void);
void rv_layout_free (RvLayout *self);
void rv_layout_add_page (RvLayout *self, const RvLine *page, GArray *glyphs, GArray *words,
                         gboolean visible);
gboolean rv_layout_starts_page (const RvLayout *self, const RvLine *line);
const RvLine *rv_layout_next_line (const RvLayout *self, const RvLine *line, int step);
const RvPhrase *rv_layout_find_right (const RvLayout *self, const RvPhrase *phrase);
const RvPhrase *rv_layout_find_below (const RvLayout *self, const RvPhrase *phrase, RvBox box,
                                      double reach);

char *rv_phrase_get_text (const RvPhrase *self);
RvBox rv_phrase_box (const RvPhrase *self, int start, int end);
RvPlace rv_phrase_place (const RvPhrase *self, RvBox box);

/* Returns the offset of the first of these characters that has @trait, or -1. */
int rv_phrase_find_trait (const RvPhrase *self, int start, int end, RvTraits trait);
gboolean rv_phrase_is_overprinted (const RvPhrase *self, int start, int end);

/* Returns the lowest OCR confidence of these characters, or 0 if all are the file's own text. */
int rv_phrase_get_ocr (const RvPhrase *self, int start, int end);

/* Those that agree on all of these characters that OCR has read. */
RvReaders rv_phrase_get_readers (const RvPhrase *self, int start, int end);

/* Returns the matrix from the points of the line's boxes around @box to those of the page as
 * displayed. */
cairo_matrix_t rv_line_get_matrix (const RvLine *self, RvBox box);
char *rv_line_get_text (const RvLine *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvLayout, rv_layout_free)

G_END_DECLS
