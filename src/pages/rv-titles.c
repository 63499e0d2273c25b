/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "pages/rv-titles.h"

#include <gio/gio.h>

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "pages/rv-labels.h"

/* Invoices mention quotes, and credit notes mention invoices. So of all the phrases that could be
 * a title, the most prominent is taken. The words are in titles.json, written like labels. */

#define LARGE 1.25        /* times the page's usual height of type */
#define ALONE 1.3         /* what standing alone adds to a title's prominence */
#define AS_PROMINENT 0.9  /* of the most prominent */
#define MAX_OTHER_WORDS 7 /* in the phrase of a title */
#define FEW_WORDS 3
#define SUBTITLE_LINES 2

typedef struct
{
  RvLabels *titles; /* a weak one counts only in large type */
  RvLabels *disclaimers;
  GHashTable *words_after; /* folded: "for" in "Credit note for invoice 7" */
} Vocabulary;

typedef struct
{
  RvKind kind;
  const RvPhrase *phrase;
  int start;
  int end;
  gboolean is_large;
  gboolean is_alone;
  gboolean is_unsure;
  double prominence;
} Candidate;

typedef struct
{
  const Vocabulary *vocabulary;
  const RvLayout *layout;
  RvSpans *spans;
  double usual_height;
  gboolean is_below_amounts;
  GArray *candidates;
  Candidate disclaimer; /* as in "This is not an invoice" */
} Search;

/* A title may end in its language's word for a number, as "Rechnungsnummer" does. */
static void
add_titles (RvLabels *labels, JsonObject *by_kind, const char *number_words, gboolean weak)
{
  for (RvKind kind = RV_KIND_UNKNOWN + 1; kind < RV_N_KINDS; kind++)
    {
      g_auto (GStrv) patterns = rv_json_strings (by_kind, rv_kind_to_string (kind));

      for (char **pattern = patterns; number_words != NULL && *pattern != NULL; pattern++)
        {
          g_autofree char *bare = *pattern;

          *pattern = g_strdup_printf ("%s %s?", bare, number_words);
        }
      rv_labels_add (labels, patterns, (RvMeaning){ .weak = weak, .kind = kind });
    }
}

static GStrv
collect_words (GList *languages, const char *key)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (GList *l = languages; l != NULL; l = l->next)
    {
      const char *words = rv_json_string (rv_json_node_object (l->data), key);
      g_auto (GStrv) parts = g_strsplit (words != NULL ? words : "", "|", -1);

      g_strv_builder_addv (builder, (const char **) parts);
    }
  return g_strv_builder_end (builder);
}

static gpointer
load_vocabulary (gpointer data)
{
  g_autoptr (GBytes) bytes =
      g_resources_lookup_data ("/org/example/Reviewer/pages/titles.json", 0, NULL);
  g_autoptr (JsonObject) root = rv_json_parse_object (g_bytes_get_data (bytes, NULL), -1, NULL);
  g_autoptr (GList) languages = json_object_get_values (root);
  g_auto (GStrv) words_before = collect_words (languages, "words_before");
  g_auto (GStrv) words_after = collect_words (languages, "words_after");
  Vocabulary *self = g_new (Vocabulary, 1);

  *self = (Vocabulary){ rv_labels_new (words_before), rv_labels_new ((char *[]){ NULL }),
                        g_hash_table_new (g_str_hash, g_str_equal) };
  for (char **word = words_after; *word != NULL; word++)
    g_hash_table_add (self->words_after, rv_text_fold (*word, RV_FOLD_ACCENTS));

  for (GList *l = languages; l != NULL; l = l->next)
    {
      JsonObject *language = rv_json_node_object (l->data);
      const char *number_words = rv_json_string (language, "number_words");
      g_auto (GStrv) disclaimers = rv_json_strings (language, "disclaimers");

      add_titles (self->titles, rv_json_object (language, "titles"), number_words, FALSE);
      add_titles (self->titles, rv_json_object (language, "large_titles"), number_words, TRUE);
      rv_labels_add (self->disclaimers, disclaimers, (RvMeaning){ 0 });
    }
  return self;
}

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  double order = *(const double *) a - *(const double *) b;

  return (order > 0) - (order < 0);
}

static double
find_usual_height (const RvLayout *layout, const RvLine *first_line)
{
  g_autoptr (GArray) heights = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = ((RvPhrase *) first_line->phrases->pdata[0])->index;
       i < layout->phrases->len &&
       ((RvPhrase *) layout->phrases->pdata[i])->line->page == first_line->page;
       i++)
    {
      double height = rv_box_height (((RvPhrase *) layout->phrases->pdata[i])->box);

      g_array_append_val (heights, height);
    }
  g_array_sort (heights, compare_heights);
  return g_array_index (heights, double, heights->len / 2);
}

static gboolean
has_amount (const Search *search, const RvLine *line)
{
  for (guint i = 0; i < line->phrases->len; i++)
    {
      GPtrArray *numbers =
          rv_spans_in_phrase (search->spans, line->phrases->pdata[i], RV_SPAN_NUMBER);

      for (guint j = 0; j < numbers->len; j++)
        {
          const RvSpan *span = numbers->pdata[j];

          /* Without a currency it must end the line, or it may be a time or a version. */
          if (span->match.has_currency ||
              (span->match.decimals == 2 && span->match.start == 0 && i + 1 == line->phrases->len &&
               span->match.end == span->phrase->length))
            return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_reference (const RvPhrase *phrase)
{
  int n_digits = phrase != NULL ? rv_text_count_digits (phrase->text, 0, phrase->length) : 0;

  return n_digits > 0 && (strchr (phrase->text, ' ') == NULL || 3 * n_digits > phrase->length);
}

/* Whether it is the label of a number beside or under it. */
static gboolean
labels_a_reference (const Search *search, const RvPhrase *phrase)
{
  return phrase->text[phrase->length - 1] == ':' ||
         is_reference (rv_layout_find_right (search->layout, phrase)) ||
         is_reference (rv_layout_find_below (search->layout, phrase, phrase->box, 1));
}

/* "Credit note for invoice 7" and "Quote: garden works" are titles. "Quote date" and "Invoice to"
 * are none. */
static gboolean
goes_on_as_title (const Search *search, const RvCaption *caption, const RvLabel *label)
{
  const RvToken *next = &g_array_index (caption->tokens, RvToken, label->last + 1);
  const char *text = caption->phrase->text;
  g_autofree char *word = g_strndup (text + next->start, next->end - next->start);
  g_autofree char *folded = rv_text_fold (word, RV_FOLD_ACCENTS);
  const char *between = text + next[-1].end + strspn (text + next[-1].end, " ");

  if (next->kind == RV_TOKEN_FIGURE || next->after_break || strchr (":(/", *between) != NULL ||
      (g_array_index (label->meanings, RvMeaning, 0).kind != RV_KIND_INVOICE &&
       g_hash_table_contains (search->vocabulary->words_after, folded)))
    return TRUE;

  /* The prefix of a number, as in "Quote QT 17". */
  return label->last + 2 < caption->tokens->len && next[1].kind == RV_TOKEN_FIGURE &&
         next->end - next->start <= 3;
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

static int
count_other_words (const RvCaption *caption, const RvLabel *label)
{
  int count = 0;

  for (guint i = 0; i < caption->tokens->len; i++)
    count += (i < label->first || i > label->last) &&
             g_array_index (caption->tokens, RvToken, i).kind == RV_TOKEN_WORD;
  return count;
}

static Candidate
locate (const RvCaption *caption, const RvLabel *label, RvKind kind)
{
  return (Candidate){ kind, caption->phrase,
                      g_array_index (caption->tokens, RvToken, label->first).start,
                      g_array_index (caption->tokens, RvToken, label->last).end };
}

/* "Gutschrift Nr. 7 zur Rechnung" names one kind, and "Invoice/Credit note" two. */
static gboolean
starts_a_title (const RvCaption *caption, const RvLabel *label, gboolean is_large)
{
  const RvToken *token = &g_array_index (caption->tokens, RvToken, label->first);

  if (label == (RvLabel *) (gpointer) caption->labels->data)
    return is_large || rv_caption_leads_with (caption, label);
  return label[-1].last + 1 == label->first || token->after_break;
}

/* A page of these kinds may well say "Invoice" too. */
static gboolean
overrules_invoice (RvKind kind)
{
  return kind == RV_KIND_PRO_FORMA || kind == RV_KIND_CREDIT_NOTE || kind == RV_KIND_REMINDER ||
         kind == RV_KIND_CANCELLED;
}

static void
consider (Search *search, const RvCaption *caption, const RvLabel *label)
{
  const RvMeaning *meaning = &g_array_index (label->meanings, RvMeaning, 0);
  const RvPhrase *phrase = caption->phrase;
  Candidate candidate = locate (caption, label, meaning->kind);
  gboolean ends_phrase = label->last + 1 == caption->tokens->len;
  RvKind coded = read_code (phrase->text + candidate.end);
  int n_other_words = count_other_words (caption, label);

  candidate.is_large = rv_box_height (phrase->box) >= LARGE * search->usual_height;
  candidate.is_alone = ends_phrase && n_other_words == 0 && !labels_a_reference (search, phrase);
  candidate.prominence = rv_box_height (phrase->box) * (candidate.is_alone ? ALONE : 1);
  if (coded != RV_KIND_UNKNOWN)
    candidate.kind = coded;

  if (n_other_words > MAX_OTHER_WORDS || !starts_a_title (caption, label, candidate.is_large) ||
      (meaning->weak && !(candidate.is_large && n_other_words == 0)))
    return;

  /* With words that follow no title it is something else, as "Invoice address" is. But a credit
   * note or a reminder must not pass for an invoice because of one word more. */
  if (!ends_phrase && caption->labels->len == 1 && !goes_on_as_title (search, caption, label))
    {
      if (candidate.kind == RV_KIND_INVOICE ||
          !(candidate.is_large ||
            (overrules_invoice (candidate.kind) && n_other_words <= FEW_WORDS)))
        return;
      candidate.is_unsure = !candidate.is_large;
    }

  /* Among the rows and the terms, "Credit note" is something that the invoice deducts or offers. */
  if (search->is_below_amounts && !candidate.is_large && candidate.kind != RV_KIND_INVOICE)
    return;

  g_array_append_val (search->candidates, candidate);
}

static void
read_phrase (Search *search, const RvPhrase *phrase)
{
  g_autoptr (RvCaption) titles = rv_labels_read (search->vocabulary->titles, phrase, search->spans);
  g_autoptr (RvCaption) disclaimers =
      rv_labels_read (search->vocabulary->disclaimers, phrase, search->spans);

  if (disclaimers->labels->len > 0)
    {
      search->disclaimer =
          locate (disclaimers, &g_array_index (disclaimers->labels, RvLabel, 0), RV_KIND_PRO_FORMA);
      return;
    }

  for (guint i = 0; i < titles->labels->len; i++)
    consider (search, titles, &g_array_index (titles->labels, RvLabel, i));
}

/* A stamp, or a line such as "Pro forma" next to the title "Invoice". */
static gboolean
qualifies (const Candidate *candidate, const Candidate *title)
{
  int distance = (int) candidate->phrase->line->index - (int) title->phrase->line->index;

  if (!overrules_invoice (candidate->kind))
    return FALSE;
  return candidate->is_large || candidate->phrase == title->phrase ||
         (candidate->is_alone && ABS (distance) <= SUBTITLE_LINES);
}

/* Of equally prominent titles, one that follows an invoice outranks the invoice that it mentions.
 * Otherwise the first counts. */
static const Candidate *
choose (GArray *candidates)
{
  const Candidate *best = NULL;
  double most = 0;

  for (guint i = 0; i < candidates->len; i++)
    most = MAX (most, g_array_index (candidates, Candidate, i).prominence);

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);

      if (candidate->prominence >= AS_PROMINENT * most &&
          (best == NULL || candidate->kind > MAX (best->kind, RV_KIND_INVOICE)))
        best = candidate;
    }

  for (guint i = 0; best != NULL && best->kind == RV_KIND_INVOICE && i < candidates->len; i++)
    if (qualifies (&g_array_index (candidates, Candidate, i), best))
      best = &g_array_index (candidates, Candidate, i);
  return best;
}

static const Candidate *
find_rival (GArray *candidates, const Candidate *title)
{
  for (guint i = 0; title->kind == RV_KIND_CREDIT_NOTE && i < candidates->len; i++)
    {
      const Candidate *other = &g_array_index (candidates, Candidate, i);

      if (other->kind == RV_KIND_INVOICE && other->prominence >= AS_PROMINENT * title->prominence)
        return other;
    }
  return NULL;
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
  static GOnce once = G_ONCE_INIT;
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  Search search = { g_once (&once, load_vocabulary, NULL), layout, spans,
                    find_usual_height (layout, first_line), .candidates = candidates };
  const Candidate *title;

  for (guint i = first_line->index; i < layout->lines->len; i++)
    {
      const RvLine *line = layout->lines->pdata[i];

      if (line->page != first_line->page)
        break;
      search.is_below_amounts |= has_amount (&search, line);
      for (guint j = 0; j < line->phrases->len; j++)
        read_phrase (&search, line->phrases->pdata[j]);
    }

  title = choose (candidates);
  if (search.disclaimer.phrase != NULL && (title == NULL || title->kind == RV_KIND_INVOICE))
    title = &search.disclaimer;
  if (title == NULL)
    return (RvTitle){ RV_KIND_UNKNOWN };

  return (RvTitle){ title->kind, make_span (spans, title), title->is_large || title->is_alone,
                    title->is_unsure, make_span (spans, find_rival (candidates, title)) };
}
