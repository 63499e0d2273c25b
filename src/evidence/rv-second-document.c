/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-second-document.h"

#include "core/rv-text.h"

#define MIN_REFERENCE_LENGTH 3 /* a shorter one may be a page number */
#define MIN_SHARED_PHRASES 3

typedef struct
{
  RvEvidence *evidence;
  const RvLayout *layout;
  const RvField *reference_field;
  const RvField *total_field;
  const char *reference;
  GPtrArray *references; /* of RvSpan: where the document's own number is shown */
  GPtrArray *totals;     /* of RvSpan: where its total is shown */
} Search;

static gboolean
is_total (const Search *search, const RvAnchor *anchor)
{
  return anchor->field == search->total_field ||
         (anchor->field != NULL &&
          g_strv_contains ((const char *const *) search->total_field->stand_ins,
                           anchor->field->name));
}

/* Looks for a labelled number and total, followed by a different number and another total. An
 * invoice may mention other invoices, but does not label their numbers as clearly as its own. */
static const RvSpan *
find_by_labels (const Search *search)
{
  const RvAnchors *anchors = rv_evidence_get_anchors (search->evidence);
  GArray *all = rv_anchors_get_all (anchors);
  GPtrArray *best = rv_anchors_get (anchors, search->reference_field);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const RvSpan *first = NULL;
  const RvSpan *second = NULL;
  gboolean has_total = FALSE;

  for (guint i = 0; i < all->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (all, RvAnchor, i);

      if (is_total (search, anchor) && second != NULL)
        return search->reference != NULL &&
                       rv_span_shows (second, search->reference_field, search->reference)
                   ? first
                   : second;

      if (is_total (search, anchor))
        has_total = first != NULL;
      else if (anchor->field == search->reference_field && second == NULL &&
               (anchor->rank > RV_RANK_LIKELY || g_ptr_array_find (best, anchor, NULL)) &&
               g_hash_table_add (seen, rv_text_fold (anchor->span->words, RV_FOLD_PUNCTUATION)))
        {
          first = first != NULL ? first : anchor->span;
          second = has_total ? anchor->span : NULL;
        }
    }
  return NULL;
}

static gboolean
is_on_pages (GPtrArray *spans, int first, int last)
{
  for (guint i = 0; i < spans->len; i++)
    {
      int page = ((RvSpan *) spans->pdata[i])->phrase->line->page;

      if (page >= first && page <= last)
        return TRUE;
    }
  return FALSE;
}

/* Whether @page has a date, or an amount that is spelled as money. */
static gboolean
has_value (const Search *search, int page, RvType type)
{
  g_autoptr (GPtrArray) spans =
      rv_evidence_list (search->evidence, &(RvField){ .type = type }, NULL);

  for (guint i = 0; i < spans->len; i++)
    if (((RvSpan *) spans->pdata[i])->phrase->line->page == page &&
        (type == RV_TYPE_DATE || rv_span_looks_like_money (spans->pdata[i])))
      return TRUE;
  return FALSE;
}

/* The phrase that stands where @phrase does, on the page that starts with @first_line. */
static const RvPhrase *
find_counterpart (const RvLayout *layout, const RvLine *first_line, const RvPhrase *phrase)
{
  for (const RvLine *line = first_line; line != NULL && line->box.top < phrase->box.bottom;
       line = rv_layout_next_line (layout, line, 1))
    for (guint i = 0; i < line->phrases->len; i++)
      {
        const RvPhrase *other = line->phrases->pdata[i];

        if (rv_box_overlap_x (other->box, phrase->box) > 0 &&
            rv_box_overlap_y (other->box, phrase->box) > rv_box_height (phrase->box) / 2)
          return other;
      }
  return NULL;
}

static gboolean
differ_in_digits_only (const char *a, const char *b)
{
  static GRegex *digits;
  g_autofree char *left =
      g_regex_replace_literal (rv_text_regex (&digits, "[0-9]+"), a, -1, 0, "0", 0, NULL);
  g_autofree char *right = g_regex_replace_literal (digits, b, -1, 0, "0", 0, NULL);

  return g_str_equal (left, right) && !g_str_equal (a, b);
}

/* Looks for a page with the same letterhead, and a different number in the place of the known one.
 * This works in any language. The delivery note that comes with an invoice looks like that too, so
 * its title rules it out. */
static const RvPhrase *
find_by_place (const Search *search, const RvLine *first_line)
{
  const RvPhrase *own = ((RvSpan *) search->references->pdata[0])->phrase;
  const RvPhrase *other = find_counterpart (search->layout, first_line, own);
  int n_shared = 0;

  if (other == NULL || strlen (search->reference) < MIN_REFERENCE_LENGTH ||
      !differ_in_digits_only (own->text, other->text) ||
      rv_evidence_get_page_title (search->evidence, first_line)->kind == RV_KIND_ORDER_CONFIRMATION)
    return NULL;

  for (guint i = 0; i < search->layout->phrases->len && n_shared < MIN_SHARED_PHRASES; i++)
    {
      const RvPhrase *phrase = search->layout->phrases->pdata[i];
      const RvPhrase *counterpart = phrase->line->page == own->line->page
                                        ? find_counterpart (search->layout, first_line, phrase)
                                        : NULL;

      n_shared += counterpart != NULL && g_str_equal (counterpart->text, phrase->text);
    }
  return n_shared >= MIN_SHARED_PHRASES ? other : NULL;
}

/* Looks for a page that has a date and the title of something to book. This works even if the page
 * is from another vendor. */
static const RvPhrase *
find_by_title (const Search *search, const RvLine *first_line)
{
  const RvTitle *title = rv_evidence_get_page_title (search->evidence, first_line);
  int own_page = ((RvSpan *) search->references->pdata[0])->phrase->line->page;
  int page = first_line->page;

  if (!rv_kind_is_booked (title->kind) || title->form == RV_TITLE_HINT ||
      !has_value (search, page, RV_TYPE_DATE))
    return NULL;

  /* A page on the way to the known total may list earlier invoices. There, only a title that is a
   * heading counts. */
  if (title->form != RV_TITLE_HEADING &&
      (search->totals->len == 0 ||
       is_on_pages (search->totals, page, page > own_page ? G_MAXINT : own_page - 1)))
    return NULL;
  return title->span->phrase;
}

static const RvPhrase *
find_foreign_page (const Search *search)
{
  const RvPhrase *found = NULL;

  for (guint i = 0; i < search->layout->lines->len && found == NULL; i++)
    {
      const RvLine *line = search->layout->lines->pdata[i];

      if (!rv_layout_starts_page (search->layout, line) ||
          is_on_pages (search->references, line->page, line->page))
        continue;

      found = find_by_place (search, line);
      if (found == NULL)
        found = find_by_title (search, line);
      if (found != NULL && !has_value (search, line->page, RV_TYPE_AMOUNT))
        found = NULL;
    }
  return found;
}

static GPtrArray *
find_shown (RvEvidence *evidence, const RvField *field, const char *value)
{
  return value != NULL ? rv_evidence_find (evidence, field, value) : g_ptr_array_new ();
}

RvPlace
rv_second_document_find (RvEvidence *evidence, const char *reference, const char *total)
{
  const RvClass *klass = rv_evidence_get_class (evidence);
  Search search = { evidence, rv_evidence_get_layout (evidence), rv_class_get_number (klass),
                    rv_class_get_total (klass), reference };
  g_autoptr (GPtrArray) references = NULL;
  g_autoptr (GPtrArray) totals = NULL;
  const RvSpan *span;
  const RvPhrase *phrase;

  if (search.reference_field == NULL || search.total_field == NULL)
    return (RvPlace){ 0 };

  span = find_by_labels (&search);
  if (span != NULL)
    return rv_span_place (span);

  search.references = references = find_shown (evidence, search.reference_field, reference);
  search.totals = totals = find_shown (evidence, search.total_field, total);
  phrase = references->len > 0 ? find_foreign_page (&search) : NULL;
  return phrase != NULL ? rv_phrase_place (phrase, phrase->box) : (RvPlace){ 0 };
}
