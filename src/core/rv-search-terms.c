/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-search-terms.h"

#include "core/rv-language.h"
#include "core/rv-text.h"

#include <math.h>
#include <stdlib.h>

#define MIN_CODE_DIGITS 6
#define MAX_LETTERS_IN_CODE_GROUP 4
#define MIN_PREFIX 3

/* A word shorter than this gets less weight, since it says less about a name. */
#define FULL_WEIGHT_LENGTH 4

/* The highest likeness that each kind of match can get. */
#define REWORDED 0.98   /* not the very same text */
#define RESPACED 0.9    /* a typo as well as different spacing */
#define OTHER_NAME 0.85 /* a word more or less */
#define OTHER_CODE 0.8  /* a code with one wrong character is likely another code */
#define OTHER_CELL 0.7  /* a word that stands elsewhere in the row */

static int
compare_strings (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static gpointer
collect_legal_forms (gpointer data)
{
  GHashTable *forms = g_hash_table_new (g_str_hash, g_str_equal);

  for (char **word = rv_languages_get_words ("names.ignored_words"); *word != NULL; word++)
    g_hash_table_add (forms, rv_text_fold (*word, RV_FOLD_ACCENTS));
  return forms;
}

/* Catalogs' indexes and the history of fields are stored without these words, so a change to them
 * needs a migration. */
static gboolean
is_legal_form (const char *word)
{
  static GOnce once = G_ONCE_INIT;

  return g_hash_table_contains (g_once (&once, collect_legal_forms, NULL), word);
}

static gsize
count_digits (const char *text)
{
  return rv_text_count_digits (text, 0, (int) strlen (text));
}

static gboolean
looks_like_code (const char *text)
{
  gsize digits = count_digits (text);

  return digits >= MIN_CODE_DIGITS && digits * 2 >= strlen (text);
}

/* Returns FALSE for a character that ends a word. */
static gboolean
fold_char (GString *word, gunichar c)
{
  gsize length = word->len;

  if (c >= 0x80)
    rv_text_fold_char (word, c, RV_FOLD_ACCENTS);
  else if (g_ascii_isalnum (c))
    g_string_append_c (word, g_ascii_tolower ((char) c));
  return word->len > length || rv_text_plain_char (c) == '\'' || g_unichar_ismark (c);
}

/* Single letters in a row make one word, so that "S.p.A." is "SpA". */
static GPtrArray *
split (const char *text, GString *whole)
{
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) word = g_string_new (NULL);
  gboolean after_letter = FALSE;

  for (const char *p = text; *p != '\0' || word->len > 0; p = *p ? g_utf8_next_char (p) : p)
    {
      gboolean is_letter;

      if ((*p != '\0' && fold_char (word, g_utf8_get_char (p))) || word->len == 0)
        continue;

      g_string_append (whole, word->str);
      is_letter = word->len == 1 && g_ascii_isalpha (word->str[0]);
      if (is_letter && after_letter)
        {
          g_autofree char *before = g_ptr_array_steal_index (words, words->len - 1);

          g_string_prepend (word, before);
        }
      g_ptr_array_add (words, g_strdup (word->str));
      g_string_truncate (word, 0);
      after_letter = is_letter;
    }
  return words;
}

static gboolean
is_one_code (const RvSearchTerms *self)
{
  for (guint i = 0; i < self->words->len; i++)
    if (strlen (self->words->pdata[i]) > MAX_LETTERS_IN_CODE_GROUP &&
        count_digits (self->words->pdata[i]) == 0)
      return FALSE;
  return looks_like_code (self->whole);
}

static void
drop_legal_forms (GPtrArray *words)
{
  guint n_forms = 0;

  for (guint i = 0; i < words->len; i++)
    n_forms += is_legal_form (words->pdata[i]);

  /* If all the words are legal forms, as in "SAS AB", the first is kept as the name. */
  for (guint i = words->len, kept = n_forms == words->len; n_forms > 0 && i > kept; i--)
    if (is_legal_form (words->pdata[i - 1]))
      g_ptr_array_remove_index (words, i - 1);
}

RvSearchTerms *
rv_search_terms_new (const char *text)
{
  RvSearchTerms *self = g_new0 (RvSearchTerms, 1);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *whole = g_string_new (NULL);

  self->words = split (valid, whole);
  self->whole = g_string_free (whole, FALSE);

  if (is_one_code (self))
    {
      g_ptr_array_set_size (self->words, 0);
      g_ptr_array_add (self->words, g_strdup (self->whole));
    }
  drop_legal_forms (self->words);

  for (guint i = 0; i < self->words->len; i++)
    {
      char *word = self->words->pdata[i];

      if (looks_like_code (word))
        {
          self->words->pdata[i] =
              g_strconcat ((char[]){ RV_SEARCH_TERM_CODE_MARK, '\0' }, word, NULL);
          g_free (word);
          word = self->words->pdata[i];
        }
      if (g_utf8_strlen (word, -1) > RV_SEARCH_TERM_MAX_CHARACTERS)
        *g_utf8_offset_to_pointer (word, RV_SEARCH_TERM_MAX_CHARACTERS) = '\0';
    }
  return self;
}

void
rv_search_terms_free (RvSearchTerms *self)
{
  g_free (self->whole);
  g_ptr_array_unref (self->words);
  g_free (self);
}

/* Keys are stored, so this is FNV-1a rather than a hash of GLib's, which may change. Two texts may
 * share a key, which only costs a needless look at a row. */
char *
rv_search_terms_make_key (const char *folded)
{
  guint64 hash = G_GUINT64_CONSTANT (0xcbf29ce484222325);
  char key[10] = { RV_SEARCH_TERM_KEY_MARK };

  for (const char *c = folded; *c != '\0'; c++)
    if (*c != RV_SEARCH_TERM_CODE_MARK)
      hash = (hash ^ (guchar) *c) * G_GUINT64_CONSTANT (0x100000001b3);

  for (gsize i = 1; i < sizeof key - 1; i++, hash /= 36)
    key[i] = (G_CSET_DIGITS G_CSET_a_2_z)[hash % 36];
  return g_strdup (key);
}

static char *
join (GPtrArray *words, gboolean sorted)
{
  g_autofree char **copy = g_new0 (char *, words->len + 1);

  for (guint i = 0; i < words->len; i++)
    copy[i] = words->pdata[i];
  if (sorted)
    qsort (copy, words->len, sizeof *copy, compare_strings);
  return g_strjoinv ("", copy);
}

char *
rv_search_terms_make_key_of_words (GPtrArray *words, gboolean in_any_order)
{
  g_autofree char *joined = join (words, in_any_order);

  return rv_search_terms_make_key (joined);
}

typedef struct
{
  gunichar characters[RV_SEARCH_TERM_MAX_CHARACTERS];
  int length;
} Word;

static gboolean
decode (Word *word, const char *text)
{
  for (word->length = 0; *text != '\0' && word->length < RV_SEARCH_TERM_MAX_CHARACTERS;
       text = g_utf8_next_char (text))
    word->characters[word->length++] =
        (guchar) *text < 0x80 ? (guchar) *text : g_utf8_get_char (text);
  return *text == '\0';
}

/* A typo is a character added, lost or changed, or two swapped. Stops counting above @allowed. */
static int
count_typos (const Word *a, const Word *b, int allowed)
{
  int rows[3][RV_SEARCH_TERM_MAX_CHARACTERS + 1] = { 0 };

  for (int j = 0; j <= b->length; j++)
    rows[0][j] = j;

  for (int i = 1; i <= a->length; i++)
    {
      int *row = rows[i % 3];
      const int *above = rows[(i + 2) % 3];
      int least = row[0] = i;

      for (int j = 1; j <= b->length; j++)
        {
          int changed = above[j - 1] + (a->characters[i - 1] != b->characters[j - 1]);

          row[j] = MIN (changed, MIN (above[j], row[j - 1]) + 1);
          if (i > 1 && j > 1 && a->characters[i - 1] == b->characters[j - 2] &&
              a->characters[i - 2] == b->characters[j - 1])
            row[j] = MIN (row[j], rows[(i + 1) % 3][j - 2] + 1);
          least = MIN (least, row[j]);
        }
      if (least > allowed)
        return least;
    }
  return rows[a->length % 3][b->length];
}

static double
compare_spelling (const char *sought, const char *text)
{
  Word a, b;
  int longer, allowed, slips;

  if (!decode (&a, sought) || !decode (&b, text))
    return 0;

  longer = MAX (a.length, b.length);
  allowed = MIN (longer / 4, 2);
  if (ABS (a.length - b.length) > allowed)
    return 0;

  slips = count_typos (&a, &b, allowed);
  return slips <= allowed ? 1 - (double) slips / longer : 0;
}

double
rv_search_terms_compare_words (const char *sought, const char *word)
{
  const char *bare = word + (*word == RV_SEARCH_TERM_CODE_MARK);
  double likeness;

  if (g_str_equal (sought, word))
    return 1;

  sought += *sought == RV_SEARCH_TERM_CODE_MARK;
  likeness = compare_spelling (sought, bare);

  /* A prefix matches too, since someone may still be typing, or the page may abbreviate. */
  if (likeness == 0 && strlen (sought) >= MIN_PREFIX && g_str_has_prefix (bare, sought))
    likeness = 0.5 + 0.3 * (double) strlen (sought) / (double) strlen (bare);

  /* A digit or two in a word are misread letters; more than that make a number. */
  return count_digits (bare) > 2 ? likeness * OTHER_CODE : likeness;
}

static double
get_weight (const char *word)
{
  return (double) MIN (strlen (word), FULL_WEIGHT_LENGTH);
}

/* Stores in @matches how well @cell matches each word of @query, and returns the share of @cell
 * that the matched words make up. Each word of the cell is used once. */
static double
match_words (const RvSearchTerms *query, const RvSearchTerms *cell, double *matches)
{
  g_autofree gboolean *is_taken = g_new0 (gboolean, cell->words->len);
  double found = 0, total = 0;

  for (guint i = 0; i < query->words->len; i++)
    {
      guint best = 0;

      for (guint j = 0; j < cell->words->len && matches[i] < 1; j++)
        {
          double likeness = is_taken[j] ? 0
                                        : rv_search_terms_compare_words (query->words->pdata[i],
                                                                         cell->words->pdata[j]);

          if (likeness > matches[i])
            {
              matches[i] = likeness;
              best = j;
            }
        }
      if (matches[i] > 0)
        {
          is_taken[best] = TRUE;
          found += get_weight (cell->words->pdata[best]);
        }
    }

  for (guint j = 0; j < cell->words->len; j++)
    total += get_weight (cell->words->pdata[j]);
  return total > 0 ? found / total : 0;
}

/* Compares the texts without spaces, for words that were split or run together. If both have the
 * same number of words, a typo is better judged within its word: "Studio A" is not "Studio B". */
static double
compare_joined (const RvSearchTerms *query, const RvSearchTerms *cell)
{
  g_autofree char *sought = join (query->words, FALSE);
  g_autofree char *text = join (cell->words, FALSE);

  if (g_str_equal (sought, text))
    return 1;
  if (query->words->len == cell->words->len || count_digits (text) + count_digits (sought) > 0)
    return 0;
  return compare_spelling (sought, text) * RESPACED;
}

/* For each word of @query, @matches says how well this cell matches it, and @in_row how well the
 * row's best cell for it does. */
static double
score_cell (const RvSearchTerms *query, const double *matches, const double *in_row, double share)
{
  gboolean has_same_words = share == 1;
  double found = 0, total = 0, likeness;

  if (share == 0)
    return 0;

  for (guint i = 0; i < query->words->len; i++)
    {
      double weight = get_weight (query->words->pdata[i]);

      found += weight * MAX (matches[i], in_row[i] * OTHER_CELL);
      total += weight;
      has_same_words &= matches[i] > 0;
    }

  /* Words of the cell that the query lacks cost half as much as words of the query that the row
   * lacks. */
  likeness = found / total * (1 + share) / 2;

  /* If a word of the query is missing, the cell is another name, however long both are. Its
   * likeness is capped in a way that keeps such rows in order. */
  return has_same_words ? likeness : fmin (likeness, OTHER_NAME - (1 - likeness) / 4);
}

double
rv_search_terms_compare (const RvSearchTerms *query, GPtrArray *cells, guint *best)
{
  gsize n_words = query->words->len;
  g_autofree double *matches = g_new0 (double, n_words * cells->len);
  g_autofree double *in_row = g_new0 (double, n_words);
  g_autofree double *shares = g_new0 (double, cells->len);
  double highest = 0;

  *best = 0;
  if (n_words == 0)
    return 0;

  for (guint c = 0; c < cells->len; c++)
    {
      shares[c] = match_words (query, cells->pdata[c], matches + c * n_words);
      for (gsize i = 0; i < n_words; i++)
        in_row[i] = MAX (in_row[i], matches[c * n_words + i]);
    }

  for (guint c = 0; c < cells->len; c++)
    {
      const RvSearchTerms *cell = cells->pdata[c];
      double likeness = fmax (score_cell (query, matches + c * n_words, in_row, shares[c]),
                              compare_joined (query, cell));

      likeness = g_str_equal (query->whole, cell->whole) ? 1 : likeness * REWORDED;
      if (likeness > highest)
        {
          highest = likeness;
          *best = c;
        }
    }
  return highest;
}
