/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "agent/rv-brief.h"
#include "agent/rv-tool-handlers.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "evidence/rv-candidates.h"

/* In fractions of the page. A field is shown with its label and the lines next to it. */
#define MARGIN_LEFT 0.3
#define MARGIN_RIGHT 0.1
#define MARGIN_ABOVE_AND_BELOW 0.04
#define SMALLEST_SIDE 0.02

#define MAX_TEXT_LENGTH 30000

static RvBox
clip_to_page (RvBox box)
{
  return (RvBox){ CLAMP (box.left, 0, 1), CLAMP (box.top, 0, 1), CLAMP (box.right, 0, 1),
                  CLAMP (box.bottom, 0, 1) };
}

/* For a value that has no place, it takes that of the best candidate. */
static gboolean
find_field (RvReview *review, RvDocument *document, const char *name, RvPlace *place,
            GError **error)
{
  g_autoptr (GPtrArray) candidates = NULL;
  RvSlot slot;

  if (!rv_document_find_slot (document, name, &slot, error))
    return FALSE;

  *place = rv_value_get_place (slot.value);
  if (place->page == 0)
    candidates = rv_candidates_list (rv_review_get_assessor (review), &slot, 1);
  if (candidates != NULL && candidates->len > 0)
    *place = ((RvCandidate *) candidates->pdata[0])->proof.place;
  if (place->page == 0)
    return rv_fail (error, RV_ERROR_NOT_FOUND,
                    _ ("“%s” has no known place. Give a page and a box."), slot.field->title);

  place->box = clip_to_page (
      (RvBox){ place->box.left - MARGIN_LEFT, place->box.top - MARGIN_ABOVE_AND_BELOW,
               place->box.right + MARGIN_RIGHT, place->box.bottom + MARGIN_ABOVE_AND_BELOW });
  return TRUE;
}

static RvPlace
read_box (JsonObject *arguments)
{
  RvBox box = { rv_json_double (arguments, "left", 0), rv_json_double (arguments, "top", 0),
                rv_json_double (arguments, "right", 1), rv_json_double (arguments, "bottom", 1) };

  return (RvPlace){ (int) rv_json_int (arguments, "page", 1), clip_to_page (box) };
}

static gboolean
check_place (const RvDocument *document, RvPlace place, GError **error)
{
  if (place.page < 1 || place.page > document->n_pages)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no page %d; the last is %d."),
                    place.page, document->n_pages);
  return (rv_box_width (place.box) >= SMALLEST_SIDE &&
          rv_box_height (place.box) >= SMALLEST_SIDE / 2) ||
         rv_fail (
             error, RV_ERROR_INVALID,
             _ ("The box is too small. Its sides are fractions of the page from 0 to 1, counted from the top left."));
}

static void
quote_phrases (GString *text, const RvLine *line, RvPlace place)
{
  g_autoptr (GPtrArray) inside = g_ptr_array_new ();
  RvLine part = *line;

  for (guint i = 0; line->page == place.page && i < line->phrases->len; i++)
    {
      RvPhrase *phrase = line->phrases->pdata[i];
      RvBox box = rv_phrase_place (phrase, phrase->box).box;

      if (rv_box_overlap_x (box, place.box) > 0 && rv_box_overlap_y (box, place.box) > 0)
        g_ptr_array_add (inside, phrase);
    }

  part.phrases = inside;
  if (inside->len > 0)
    rv_brief_quote_line (text, &part);
}

static char *
write_answer (RvReview *review, const RvDocument *document, RvPlace place)
{
  GPtrArray *lines = rv_evidence_get_layout (rv_review_compare (review, document)->evidence)->lines;
  g_autoptr (GString) text = g_string_new (NULL);
  const double sides[] = { place.box.left, place.box.top, place.box.right, place.box.bottom };

  g_string_append_printf (text, "Page %d, box", place.page);
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      char number[G_ASCII_DTOSTR_BUF_SIZE];

      g_string_append_printf (text, " %s",
                              g_ascii_formatd (number, sizeof number, "%.2f", sides[i]));
    }
  g_string_append (text, ":\n");

  for (guint i = 0; i < lines->len; i++)
    quote_phrases (text, lines->pdata[i], place);
  return rv_text_shorten (text->str, MAX_TEXT_LENGTH);
}

gboolean
rv_tool_look_closely (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                      GError **error)
{
  const char *field = rv_json_string (arguments, "field");
  RvPlace place = read_box (arguments);
  RvDocument *document;

  if (!rv_review_read_pages (context->review, error))
    return FALSE;

  document = rv_transaction_get_document (rv_review_get_transaction (context->review),
                                          rv_json_int (arguments, "document", 1), error);
  if (document == NULL ||
      (!rv_text_is_blank (field) &&
       !find_field (context->review, document, field, &place, error)) ||
      !check_place (document, place, error))
    return FALSE;

  result->image = rv_brief_draw_place (context->review, document, place, error);
  if (result->image == NULL)
    return FALSE;

  json_object_set_int_member (result->data, "page", place.page);
  json_object_set_int_member (result->data, "pages", document->n_pages);
  result->answer = write_answer (context->review, document, place);
  result->sentence = g_strdup_printf (_ ("Looked closely at a part of page %d"), place.page);
  return TRUE;
}
