/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-titles.h"

#include "core/rv-text.h"
#include "evidence/rv-title-words.h"

/* Invoices mention quotes, and credit notes mention invoices. So of all the phrases that could be
 * a title, the most prominent is taken. */

/* Sizes as multiples of the page's usual height of type. */
#define LARGE_TYPE 1.25
#define WATERMARK_TYPE 3

#define BONUS_FOR_STANDING_ALONE 1.3
#define EQUALLY_PROMINENT 0.95

/* How many words a title's phrase may have besides the title. */
#define MAX_WORDS 7
#define MAX_WORDS_OF_A_HINT 3

#define MAX_LINES_TO_SUBTITLE 2
#define MAX_LINES_BETWEEN_AMOUNTS 4

typedef struct
{
  RvKind kind;
  const RvPhrase *phrase;
  int start;
  int end;
  RvTitleForm form;
  gboolean is_in_head;
  gboolean is_large;
  gboolean has_other_words;
  gboolean is_alone; /* it has no other words, and no number */
} Candidate;

typedef struct
{
  const RvTitleWords *words;
  const RvLayout *layout;
  RvSpans *spans;
  GPtrArray *lines; /* of the page */
  double usual_height;
  guint end_of_head; /* the index of the first line of the rows or totals */
  GArray *candidates;
  Candidate remark;
} Search;

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  double order = *(const double *) a - *(const double *) b;

  return (order > 0) - (order < 0);
}

static double
find_usual_height (GPtrArray *phrases)
{
  g_autoptr (GArray) heights = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < phrases->len; i++)
    g_array_append_vals (heights,
                         &(double){ rv_box_height (((RvPhrase *) phrases->pdata[i])->box) }, 1);
  g_array_sort (heights, compare_heights);
  return g_array_index (heights, double, heights->len / 2);
}

/* Whether @line ends in an amount as a row or a total does, and is not a sentence such as one about
 * the vendor's share capital. */
static gboolean
ends_in_amount (RvSpans *spans, const RvLine *line)
{
  const RvPhrase *last = line->phrases->pdata[line->phrases->len - 1];
  const RvSpan *span = rv_spans_at (spans, last, RV_SPAN_NUMBER, 0);

  return line->phrases->len > 1 && span != NULL && rv_span_looks_like_money (span) &&
         span->match.end == last->length;
}

/* Returns the line where the rows or totals start. A single amount may stand anywhere, so that is
 * the first amount which another follows closely. */
static guint
find_end_of_head (const Search *search)
{
  guint previous = G_MAXUINT;

  for (guint i = 0; i < search->lines->len; i++)
    {
      const RvLine *line = search->lines->pdata[i];

      if (!ends_in_amount (search->spans, line))
        continue;
      if (previous != G_MAXUINT && line->index - previous <= MAX_LINES_BETWEEN_AMOUNTS)
        break;
      previous = line->index;
    }
  return previous;
}

static gboolean
is_reference (const RvPhrase *phrase)
{
  int n_digits = phrase != NULL ? rv_text_count_digits (phrase->text, 0, phrase->length) : 0;

  return n_digits > 0 && (strchr (phrase->text, ' ') == NULL || 3 * n_digits > phrase->length);
}

/* Whether @phrase is the label of a number rather than a title. A phrase that itself follows a
 * label, as in "Status: Draft", is a value, and does not label what is under it. */
static gboolean
labels_a_reference (const Search *search, const RvPhrase *phrase)
{
  const RvPhrase *left = phrase != phrase->line->phrases->pdata[0]
                             ? search->layout->phrases->pdata[phrase->index - 1]
                             : NULL;

  if (phrase->text[phrase->length - 1] == ':' ||
      is_reference (rv_layout_find_right (search->layout, phrase)))
    return TRUE;
  return (left == NULL || left->text[left->length - 1] != ':') &&
         is_reference (rv_layout_find_below (search->layout, phrase, phrase->box, 1));
}

static const RvMeaning *
get_meaning (const RvLabel *label)
{
  return &g_array_index (label->meanings, RvMeaning, 0);
}

/* Whether the words after @label fit a title. "Credit note for invoice 7" and "Quote: garden works"
 * are titles, but "Quote date" and "Invoice to" are not. */
static gboolean
ends_as_title (const Search *search, const RvCaption *caption, const RvLabel *label)
{
  const RvToken *next = &g_array_index (caption->tokens, RvToken, label->last) + 1;
  const char *text = caption->phrase->text;
  g_autofree char *word = NULL;
  g_autofree char *folded = NULL;

  if (label->last + 1 == caption->tokens->len || next->kind == RV_TOKEN_FIGURE ||
      next->after_break || strchr (":(/", text[next[-1].end + strspn (text + next[-1].end, " ")]))
    return TRUE;

  /* The prefix of a number, as in "Quote QT 17". */
  if (label->last + 2 < caption->tokens->len && next[1].kind == RV_TOKEN_FIGURE &&
      next->end - next->start <= 3)
    return TRUE;

  word = g_strndup (text + next->start, next->end - next->start);
  folded = rv_text_fold (word, RV_FOLD_ACCENTS);
  return get_meaning (label)->kind != RV_KIND_INVOICE &&
         g_hash_table_contains (search->words->words_after, folded);
}

/* Programs that print an e-invoice put its type code after the title. */
static RvKind
read_code (const char *rest)
{
  static GRegex *regex;
  g_autoptr (GMatchInfo) info = NULL;
  g_autofree char *code = NULL;

  if (!g_regex_match (rv_text_regex (&regex, "^[ )]*\\(([0-9]{2,3})\\)"), rest, 0, &info))
    return RV_KIND_UNKNOWN;
  code = g_match_info_fetch (info, 1);
  return rv_kind_from_code (g_ascii_strtoull (code, NULL, 10));
}

/* Counts the words among the tokens from @first up to @end. */
static int
count_words (const RvCaption *caption, guint first, guint end)
{
  int count = 0;

  for (guint i = first; i < end; i++)
    count += g_array_index (caption->tokens, RvToken, i).kind == RV_TOKEN_WORD;
  return count;
}

static Candidate
locate (const RvCaption *caption, const RvLabel *label)
{
  return (Candidate){ get_meaning (label)->kind, caption->phrase,
                      g_array_index (caption->tokens, RvToken, label->first).start,
                      g_array_index (caption->tokens, RvToken, label->last).end };
}

/* Whether @label is only what an earlier title in the phrase refers to. "Gutschrift zur Rechnung"
 * names one kind of document, but "Invoice/Credit note" names two. */
static gboolean
is_mentioned_by_another (const RvCaption *caption, const RvLabel *label)
{
  return label != (RvLabel *) (gpointer) caption->labels->data &&
         label[-1].last + 1 != label->first &&
         !g_array_index (caption->tokens, RvToken, label->first).after_break;
}

static gboolean
is_stamp (RvKind kind)
{
  return kind == RV_KIND_PRO_FORMA || kind == RV_KIND_CANCELLED;
}

/* Sets the form of @candidate. FALSE if the words are too unlike a title even for a hint. */
static gboolean
judge_form (const Search *search, const RvCaption *caption, const RvLabel *label,
            Candidate *candidate)
{
  int n_before = count_words (caption, 0, label->first);
  int n_words = n_before + count_words (caption, label->last + 1, caption->tokens->len);
  gboolean is_plain =
      rv_caption_leads_with (caption, label) && ends_as_title (search, caption, label);

  candidate->has_other_words = n_words > 0;
  candidate->is_alone = n_words == 0 && label->last + 1 == caption->tokens->len &&
                        !labels_a_reference (search, caption->phrase);
  candidate->form = RV_TITLE_HINT;

  if (n_words > MAX_WORDS)
    return FALSE;

  /* In small type, "Credit" beside other words on its line heads a column. */
  if (get_meaning (label)->weak)
    return (n_words == 0 || (candidate->is_large && n_words == 1 && caption->labels->len > 1)) &&
           (candidate->is_large ||
            (candidate->is_in_head &&
             (is_stamp (candidate->kind) || (caption->phrase->line->phrases->len == 1 &&
                                             candidate->kind == RV_KIND_CREDIT_NOTE))));

  if (is_plain && candidate->is_in_head)
    candidate->form =
        candidate->is_large || candidate->is_alone ? RV_TITLE_HEADING : RV_TITLE_LABEL;

  /* A phrase such as "Invoice address" is no title. Other kinds are judged more leniently, so that
   * one extra word does not let a credit note or a quote pass for an invoice. */
  if (candidate->kind == RV_KIND_INVOICE)
    return is_plain || (candidate->is_large && ends_as_title (search, caption, label));
  return is_plain || candidate->is_large ||
         (candidate->is_in_head && n_before <= 1 && n_words <= MAX_WORDS_OF_A_HINT &&
          candidate->kind != RV_KIND_ORDER_CONFIRMATION && candidate->kind != RV_KIND_STATEMENT);
}

static void
consider (Search *search, const RvCaption *caption, const RvLabel *label)
{
  Candidate candidate = locate (caption, label);
  RvKind coded = read_code (caption->phrase->text + candidate.end);

  candidate.is_in_head = caption->phrase->line->index < search->end_of_head;
  candidate.is_large = rv_box_height (caption->phrase->box) >= LARGE_TYPE * search->usual_height;
  if (coded != RV_KIND_UNKNOWN)
    candidate.kind = coded;

  /* Among the rows and the terms, "Credit note" is something that the invoice deducts or offers. */
  if ((candidate.is_in_head || candidate.is_large || candidate.kind == RV_KIND_INVOICE) &&
      !is_mentioned_by_another (caption, label) && judge_form (search, caption, label, &candidate))
    g_array_append_val (search->candidates, candidate);
}

static void
read_phrase (Search *search, const RvPhrase *phrase)
{
  g_autoptr (RvCaption) titles = rv_labels_read (search->words->titles, phrase, search->spans);
  g_autoptr (RvCaption) remarks = rv_labels_read (search->words->remarks, phrase, search->spans);

  if (remarks->labels->len > 0)
    {
      if (search->remark.phrase == NULL || rv_kind_is_booked (search->remark.kind))
        search->remark = locate (remarks, &g_array_index (remarks->labels, RvLabel, 0));
      return;
    }

  for (guint i = 0; i < titles->labels->len; i++)
    consider (search, titles, &g_array_index (titles->labels, RvLabel, i));
}

static double
get_prominence (const Candidate *candidate)
{
  return rv_box_height (candidate->phrase->box) *
         (candidate->is_alone ? BONUS_FOR_STANDING_ALONE : 1);
}

/* Documents of these kinds always quote an invoice's number, under the label that an invoice
 * uses. */
static gboolean
refers_to_an_invoice (RvKind kind)
{
  return kind == RV_KIND_CREDIT_NOTE || kind == RV_KIND_CORRECTION || kind == RV_KIND_REMINDER;
}

/* The first of the most prominent, among those in the head or those below it. */
static const Candidate *
find_most_prominent (GArray *candidates, gboolean in_head)
{
  const Candidate *best = NULL;
  double most = 0;

  for (guint i = 0; i < candidates->len; i++)
    if (g_array_index (candidates, Candidate, i).is_in_head == in_head)
      most = MAX (most, get_prominence (&g_array_index (candidates, Candidate, i)));

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);

      if (candidate->is_in_head == in_head &&
          get_prominence (candidate) >= EQUALLY_PROMINENT * most &&
          (best == NULL ||
           (!refers_to_an_invoice (best->kind) && refers_to_an_invoice (candidate->kind))))
        best = candidate;
    }
  return best;
}

/* Whether @candidate is a stamp on a page with the title "Invoice", or a subtitle to that. */
static gboolean
overrules_invoice (const Candidate *candidate, const Candidate *title)
{
  int distance = (int) candidate->phrase->line->index - (int) title->phrase->line->index;

  if (is_stamp (candidate->kind) && candidate->is_alone)
    return TRUE;
  if (!is_stamp (candidate->kind) && !refers_to_an_invoice (candidate->kind))
    return FALSE;
  return candidate->phrase == title->phrase ||
         (candidate->is_in_head && !candidate->has_other_words &&
          (candidate->is_large ||
           (candidate->is_alone && ABS (distance) <= MAX_LINES_TO_SUBTITLE)));
}

/* Whether @remark tells the kind better than @title, which is nullable. */
static gboolean
outweighs (const Candidate *remark, const Candidate *title)
{
  if (title == NULL)
    return TRUE;
  /* German law calls a self-billed invoice "Gutschrift", which is also the usual word for a credit
   * note. */
  if (remark->kind == RV_KIND_SELF_BILLED)
    return title->kind == RV_KIND_CREDIT_NOTE;
  return title->kind == RV_KIND_INVOICE &&
         (is_stamp (remark->kind) || title->form != RV_TITLE_HEADING);
}

static const Candidate *
choose (const Search *search)
{
  GArray *candidates = search->candidates;
  const Candidate *best = find_most_prominent (candidates, TRUE);
  const Candidate *below = find_most_prominent (candidates, FALSE);

  /* A form may have its title under a box of amounts, and only labels above that. */
  if (best == NULL ||
      (best->form != RV_TITLE_HEADING && below != NULL && below->is_large && below->is_alone))
    best = below;

  for (guint i = 0; best != NULL && best->kind == RV_KIND_INVOICE && i < candidates->len; i++)
    if (overrules_invoice (&g_array_index (candidates, Candidate, i), best))
      best = &g_array_index (candidates, Candidate, i);

  return search->remark.phrase != NULL && outweighs (&search->remark, best) ? &search->remark
                                                                            : best;
}

/* Finds a title that calls a credit note's page an invoice. Under the plain heading "Credit note",
 * a mere label such as "Invoice no." does not count. */
static const Candidate *
find_rival (GArray *candidates, const Candidate *title)
{
  gboolean is_plain_heading = title->form == RV_TITLE_HEADING && !title->has_other_words;

  for (guint i = 0; title->kind == RV_KIND_CREDIT_NOTE && i < candidates->len; i++)
    {
      const Candidate *other = &g_array_index (candidates, Candidate, i);

      if (other->kind == RV_KIND_INVOICE && other->is_in_head &&
          (other->form == RV_TITLE_HEADING || !is_plain_heading))
        return other;
    }
  return NULL;
}

static int
compare_lefts (gconstpointer a, gconstpointer b)
{
  double order = (*(RvPhrase *const *) a)->box.left - (*(RvPhrase *const *) b)->box.left;

  return (order > 0) - (order < 0);
}

/* A slanted watermark falls apart into huge letters, which are put together again here. */
static RvTitle
read_watermark (const Search *search, GPtrArray *phrases)
{
  g_autoptr (GPtrArray) pieces = g_ptr_array_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (RvCaption) caption = NULL;
  RvKind kind;
  RvSpan *span;

  for (guint i = 0; i < phrases->len; i++)
    if (rv_box_height (((RvPhrase *) phrases->pdata[i])->box) >=
        WATERMARK_TYPE * search->usual_height)
      g_ptr_array_add (pieces, phrases->pdata[i]);
  g_ptr_array_sort (pieces, compare_lefts);
  for (guint i = 0; i < pieces->len; i++)
    g_string_append_printf (text, "%s ", ((RvPhrase *) pieces->pdata[i])->text);

  caption = rv_labels_read (search->words->titles,
                            &(RvPhrase){ .text = text->str, .length = (int) text->len }, NULL);
  kind = caption->labels->len > 0 ? get_meaning (&g_array_index (caption->labels, RvLabel, 0))->kind
                                  : RV_KIND_UNKNOWN;
  if (pieces->len < 2 || !is_stamp (kind))
    return (RvTitle){ RV_KIND_UNKNOWN };

  span = rv_spans_add_text (search->spans, pieces->pdata[0], 0,
                            ((RvPhrase *) pieces->pdata[0])->length);
  for (guint i = 1; i < pieces->len; i++)
    rv_span_extend (span, pieces->pdata[i], 0, ((RvPhrase *) pieces->pdata[i])->length);
  return (RvTitle){ kind, span, RV_TITLE_HINT };
}

static GPtrArray *
list_phrases_on_page (const RvLayout *layout, int page)
{
  GPtrArray *phrases = g_ptr_array_new ();

  for (guint i = 0; i < layout->lines->len; i++)
    if (((RvLine *) layout->lines->pdata[i])->page == page)
      g_ptr_array_extend (phrases, ((RvLine *) layout->lines->pdata[i])->phrases, NULL, NULL);
  return phrases;
}

RvTitle
rv_title_find_watermark (const RvLayout *hidden, RvSpans *hidden_spans, const RvLayout *visible,
                         const RvLine *first_line)
{
  g_autoptr (GPtrArray) pieces = list_phrases_on_page (hidden, first_line->page);
  g_autoptr (GPtrArray) print =
      pieces->len > 0 ? list_phrases_on_page (visible, first_line->page) : NULL;

  if (print == NULL)
    return (RvTitle){ RV_KIND_UNKNOWN };
  return read_watermark (&(Search){ rv_title_words_get (), hidden, hidden_spans,
                                    .usual_height = find_usual_height (print) },
                         pieces);
}

static const RvSpan *
make_span (RvSpans *spans, const Candidate *candidate)
{
  return candidate != NULL
             ? rv_spans_add_text (spans, candidate->phrase, candidate->start, candidate->end)
             : NULL;
}

RvTitle
rv_title_find (const RvLayout *layout, RvSpans *spans, const RvLine *first_line)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();
  g_autoptr (GPtrArray) phrases = g_ptr_array_new ();
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  Search search = { rv_title_words_get (), layout, spans, lines, .candidates = candidates };
  const Candidate *title;
  RvTitle watermark;

  for (guint i = first_line->index;
       i < layout->lines->len && ((RvLine *) layout->lines->pdata[i])->page == first_line->page;
       i++)
    {
      g_ptr_array_add (lines, layout->lines->pdata[i]);
      g_ptr_array_extend (phrases, ((RvLine *) layout->lines->pdata[i])->phrases, NULL, NULL);
    }
  search.usual_height = find_usual_height (phrases);
  search.end_of_head = find_end_of_head (&search);

  watermark = read_watermark (&search, phrases);
  if (watermark.kind != RV_KIND_UNKNOWN)
    return watermark;

  for (guint i = 0; i < phrases->len; i++)
    read_phrase (&search, phrases->pdata[i]);

  title = choose (&search);
  if (title == NULL)
    return (RvTitle){ RV_KIND_UNKNOWN };
  return (RvTitle){ title->kind, make_span (spans, title), title->form,
                    make_span (spans, find_rival (candidates, title)) };
}

gboolean
rv_title_is_of_order (const RvTitle *self)
{
  g_autofree char *line =
      self->kind == RV_KIND_ORDER_CONFIRMATION ? rv_line_get_text (self->span->phrase->line) : NULL;

  return line != NULL && strpbrk (line, G_CSET_DIGITS) != NULL;
}
