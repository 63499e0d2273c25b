/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks against the text of a cell if it breaks off in the middle of a printed line. An extraction
 * may leave out a code, a remark after a dash or in brackets, and whole further lines. */

#include "config.h"

#include "evidence/rv-witness.h"

#define MIN_LOST_LETTERS 4
#define MAX_QUOTED 80

/* Whether @text starts with a space and goes on with words, rather than with a code or a unit. */
static gboolean
goes_on_with_words (const char *text, const char *end)
{
  int n_letters = 0;
  int n_in_word = 0;

  if (text >= end || *text != ' ')
    return FALSE;

  for (const char *p = text; p < end; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c != ' ' && !g_unichar_isalpha (c))
        return n_letters - (c == ',' ? 0 : n_in_word) >= MIN_LOST_LETTERS;
      n_letters += c != ' ';
      n_in_word = c != ' ' ? n_in_word + 1 : 0;
    }
  return n_letters >= MIN_LOST_LETTERS;
}

static gboolean
is_cut (const RvSpan *shown, const RvSpan *cell)
{
  g_autoptr (GArray) taken = rv_span_list_pieces (shown);
  g_autoptr (GArray) printed = rv_span_list_pieces (cell);
  const RvPiece *last = &g_array_index (taken, RvPiece, taken->len - 1);

  for (guint i = 0; i < printed->len; i++)
    {
      const RvPiece *piece = &g_array_index (printed, RvPiece, i);

      if (piece->phrase == last->phrase)
        return goes_on_with_words (piece->phrase->text + last->end,
                                   piece->phrase->text + piece->end);
    }
  return FALSE;
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const RvSpan *shown = hypothesis->placement.span;
  const RvPrintedRow *printed = rv_comparison_get_printed (hypothesis->comparison, slot->row);
  GPtrArray *cell = printed != NULL ? printed->cells->pdata[slot->field->index] : NULL;
  g_autofree char *words = NULL;

  if (slot->field->type != RV_TYPE_TEXT || shown == NULL || cell == NULL || cell->len == 0 ||
      shown == cell->pdata[0] || !is_cut (shown, cell->pdata[0]))
    return RV_TESTIMONY_NONE;

  words = rv_text_shorten (((RvSpan *) cell->pdata[0])->words, MAX_QUOTED);
  return rv_testimony_against (
      cell->pdata[0], RV_CAUSE_MISPLACED,
      rv_hypothesis_describe (hypothesis, RV_MESSAGE_CELL_CUT_SHORT, words));
}

const RvWitness rv_whole_cell_witness = { "whole_cell", RV_TOPIC_PLACE, testify };
