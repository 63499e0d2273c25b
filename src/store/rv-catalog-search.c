/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-catalogs.h"

#include "core/rv-search-terms.h"
#include "core/rv-text.h"
#include "store/rv-catalog-file-private.h"

#include <math.h>

/* A search first finds the catalog's own spellings of each word of the query. It then asks FTS5 for
 * rows that have them, from the strictest query to the loosest, and ranks only those rows. These
 * bounds keep its time from growing with the catalog. */
#define MAX_QUERY_CHARACTERS 500
#define MAX_WORDS 12
#define MAX_WORDS_SCANNED 1500
#define MAX_SPELLINGS 12
#define ROWS_A_QUESTION 60
#define MAX_LOOSENED_WORDS 4

/* How many letters at one end of a word must be right for it to be found. */
#define WORD_END 4

#define MIN_LIKENESS 0.3

typedef struct
{
  char *word;
  double likeness;
  gint64 n_rows;
} Spelling;

typedef struct
{
  GArray *spellings; /* the most similar first */
  gint64 n_rows;
} Choice;

typedef struct
{
  gint64 id;
  double likeness;
  guint column;
} Hit;

typedef struct
{
  RvCatalogFile *file;
  GArray *columns; /* of int */
  guint limit;
  RvSearchTerms *query;
  sqlite3_stmt *forward;
  sqlite3_stmt *backward;
  sqlite3_stmt *match;
  GHashTable *seen;
  GArray *hits;
  GError *error; /* once set, nothing more is done */
} Search;

static void
spelling_clear (gpointer data)
{
  g_free (((Spelling *) data)->word);
}

static void
choice_clear (gpointer data)
{
  g_array_unref (((Choice *) data)->spellings);
}

static void
search_clear (Search *self)
{
  sqlite3_finalize (self->forward);
  sqlite3_finalize (self->backward);
  sqlite3_finalize (self->match);
  g_clear_pointer (&self->columns, g_array_unref);
  g_clear_pointer (&self->query, rv_search_terms_free);
  g_clear_pointer (&self->seen, g_hash_table_unref);
  g_clear_pointer (&self->hits, g_array_unref);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int
compare_spellings (gconstpointer a, gconstpointer b)
{
  const Spelling *one = a, *other = b;

  return one->likeness != other->likeness ? COMPARE (other->likeness, one->likeness)
                                          : COMPARE (other->n_rows, one->n_rows);
}

static int
compare_choices (gconstpointer a, gconstpointer b)
{
  return COMPARE (((const Choice *) a)->n_rows, ((const Choice *) b)->n_rows);
}

static int
compare_hits (gconstpointer a, gconstpointer b)
{
  const Hit *one = a, *other = b;

  return one->likeness != other->likeness ? COMPARE (other->likeness, one->likeness)
                                          : COMPARE (one->id, other->id);
}

static gboolean
step (Search *self, sqlite3_stmt *statement)
{
  int status = self->error == NULL ? sqlite3_step (statement) : SQLITE_DONE;

  if (status != SQLITE_ROW && status != SQLITE_DONE)
    rv_catalog_file_fail (self->file, &self->error);
  return status == SQLITE_ROW;
}

static gboolean
has_spelling (GArray *spellings, const char *word)
{
  for (guint i = 0; i < spellings->len; i++)
    if (g_str_equal (g_array_index (spellings, Spelling, i).word, word))
      return TRUE;
  return FALSE;
}

/* Adds to @spellings the catalog's words that resemble @sought. It looks only at those that share
 * their first @n_characters with @spelt, and whose length differs by at most @slack. */
static void
scan_words (Search *self, sqlite3_stmt *statement, const char *sought, const char *spelt,
            glong n_characters, int slack, GArray *spellings)
{
  g_autofree char *first = g_utf8_substring (spelt, 0, n_characters);
  g_autofree char *last = g_strconcat (first, "\xf4\x8f\xbf\xbf", NULL);
  glong length = g_utf8_strlen (sought, -1);
  int n_found = 0;

  sqlite3_bind_text (statement, 1, first, -1, SQLITE_STATIC);
  sqlite3_bind_text (statement, 2, last, -1, SQLITE_STATIC);
  sqlite3_bind_int64 (statement, 3, length - slack);
  sqlite3_bind_int64 (statement, 4, length + slack);

  for (int i = 0; i < MAX_WORDS_SCANNED && n_found < 8 * MAX_SPELLINGS && step (self, statement);
       i++)
    {
      const char *word = (const char *) sqlite3_column_text (statement, 0);
      Spelling spelling = { .n_rows = sqlite3_column_int64 (statement, 1) };

      if (word != NULL && g_utf8_validate (word, -1, NULL) &&
          (spelling.likeness = rv_search_terms_compare_words (sought, word)) > 0 &&
          !has_spelling (spellings, word))
        {
          spelling.word = g_strdup (word);
          g_array_append_val (spellings, spelling);
          n_found++;
        }
    }
  sqlite3_reset (statement);
}

/* One typo leaves either the start or the end of a word intact, so words are looked up by both. The
 * two parts do not touch, so that two letters swapped in the middle spoil neither. */
static Choice
find_spellings (Search *self, const char *word)
{
  Choice choice = { g_array_new (FALSE, FALSE, sizeof (Spelling)) };
  g_autofree char *reversed = rv_catalog_file_reverse_word (word);
  int n_marks = *word == RV_SEARCH_TERM_CODE_MARK;
  glong length = g_utf8_strlen (word, -1) - n_marks;
  glong most = n_marks > 0 ? length : WORD_END;
  int slack = length < 7 ? 1 : 2;

  g_array_set_clear_func (choice.spellings, spelling_clear);
  scan_words (self, self->forward, word, word, n_marks + length,
              length < 3 ? 0 : RV_SEARCH_TERM_MAX_CHARACTERS, choice.spellings);

  /* A word with digits may be the start of a code, so it is also looked up with the code mark. */
  if (n_marks == 0 && length > 3 && strpbrk (word, G_CSET_DIGITS) != NULL)
    {
      g_autofree char *code = g_strdup_printf ("%c%s", RV_SEARCH_TERM_CODE_MARK, word);

      scan_words (self, self->forward, word, code, 1 + length, RV_SEARCH_TERM_MAX_CHARACTERS,
                  choice.spellings);
    }
  if (length >= 3)
    {
      scan_words (self, self->forward, word, word, n_marks + MIN (length / 2, most), slack,
                  choice.spellings);
      scan_words (self, self->backward, word, reversed, n_marks + MIN ((length - 1) / 2, most),
                  slack, choice.spellings);
    }

  g_array_sort (choice.spellings, compare_spellings);
  g_array_set_size (choice.spellings, MIN (choice.spellings->len, MAX_SPELLINGS));
  for (guint i = 0; i < choice.spellings->len; i++)
    choice.n_rows += g_array_index (choice.spellings, Spelling, i).n_rows;
  return choice;
}

static void
rank_row (Search *self, gint64 id)
{
  g_autoptr (GPtrArray) cells =
      g_ptr_array_new_with_free_func ((GDestroyNotify) rv_search_terms_free);
  Hit hit = { id };

  if (!rv_catalog_file_move_to (self->file, id, &self->error))
    return;

  for (guint i = 0; i < self->columns->len; i++)
    g_ptr_array_add (cells, rv_search_terms_new (rv_catalog_file_get_cell (
                                self->file, g_array_index (self->columns, int, i))));

  hit.likeness = rv_search_terms_compare (self->query, cells, &hit.column);
  hit.column = g_array_index (self->columns, int, hit.column);
  if (hit.likeness >= MIN_LIKENESS)
    g_array_append_val (self->hits, hit);
}

/* Ranks the first rows that match @expression. It is made of terms, which hold no quotes. */
static void
ask (Search *self, const char *expression)
{
  g_autofree char *filter = self->columns->len < g_strv_length (self->file->catalog->columns)
                                ? rv_catalog_file_write_filter (self->columns)
                                : g_strdup ("");
  g_autofree char *question = g_strdup_printf ("%s(%s)", filter, expression);
  guint n_new = 0;

  sqlite3_bind_text (self->match, 1, question, -1, SQLITE_STATIC);
  while (n_new < MAX (ROWS_A_QUESTION, self->limit) && step (self, self->match))
    {
      gint64 id = sqlite3_column_int64 (self->match, 0);

      if (g_hash_table_add (self->seen, g_memdup2 (&id, sizeof id)))
        {
          rank_row (self, id);
          n_new++;
        }
    }
  sqlite3_reset (self->match);
}

static void
ask_for_key (Search *self, char *key)
{
  g_autofree char *expression = g_strdup_printf ("\"%s\"", key);

  ask (self, expression);
  g_free (key);
}

/* Asks for rows that have each of the words from @start to @end except @left_out, in any of the
 * word's @n_spellings closest spellings. */
static void
ask_for_words (Search *self, GArray *choices, guint start, guint end, guint left_out,
               guint n_spellings)
{
  g_autoptr (GString) expression = g_string_new (NULL);

  for (guint i = start; i < end; i++)
    {
      GArray *spellings = g_array_index (choices, Choice, i).spellings;

      if (i == left_out)
        continue;

      g_string_append (expression, expression->len > 0 ? " AND (" : "(");
      for (guint j = 0; j < MIN (spellings->len, n_spellings); j++)
        g_string_append_printf (expression, "%s\"%s\"", j > 0 ? " OR " : "",
                                g_array_index (spellings, Spelling, j).word);
      g_string_append_c (expression, ')');
    }
  if (expression->len > 0)
    ask (self, expression->str);
}

/* Whether a looser query could only add rows that rank below those found so far. */
static gboolean
has_enough (Search *self, double likeness)
{
  guint count = 0;

  for (guint i = 0; i < self->hits->len; i++)
    count += g_array_index (self->hits, Hit, i).likeness >= likeness;
  return count >= self->limit;
}

static void
find_rows (Search *self)
{
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  g_autoptr (GPtrArray) closest = g_ptr_array_new ();
  GPtrArray *words = self->query->words;
  guint n;

  ask_for_key (self, rv_search_terms_make_key (self->query->whole));
  if (has_enough (self, 1))
    return;
  ask_for_key (self, rv_search_terms_make_key_of_words (words, FALSE));
  ask_for_key (self, rv_search_terms_make_key_of_words (words, TRUE));

  g_array_set_clear_func (choices, choice_clear);
  for (guint i = 0; i < MIN (words->len, MAX_WORDS); i++)
    {
      Choice choice = find_spellings (self, words->pdata[i]);

      if (choice.spellings->len == 0)
        {
          choice_clear (&choice);
          continue;
        }
      g_ptr_array_add (closest, g_array_index (choice.spellings, Spelling, 0).word);
      g_array_append_val (choices, choice);
    }

  n = choices->len;
  g_array_sort (choices, compare_choices);
  ask_for_key (self, rv_search_terms_make_key_of_words (closest, TRUE));
  ask_for_words (self, choices, 0, n, n, 1);
  ask_for_words (self, choices, 0, n, n, MAX_SPELLINGS);

  /* Looser queries follow: first without one word, starting with the commonest, and then for single
   * words, starting with the rarest. */
  for (guint i = 0; n > 2 && i < MIN (n, MAX_LOOSENED_WORDS) && !has_enough (self, 0.6); i++)
    ask_for_words (self, choices, 0, n, n - 1 - i, MAX_SPELLINGS);
  for (guint i = 0; n > 1 && i < MIN (n, MAX_LOOSENED_WORDS) && !has_enough (self, 0); i++)
    ask_for_words (self, choices, i, i + 1, n, MAX_SPELLINGS);
}

static void
prepare (Search *self, const char *sql, sqlite3_stmt **statement)
{
  if (self->error == NULL &&
      sqlite3_prepare_v2 (self->file->handle, sql, -1, statement, NULL) != SQLITE_OK)
    rv_catalog_file_fail (self->file, &self->error);
}

static void
list_hits (Search *self, JsonArray *rows)
{
  g_array_sort (self->hits, compare_hits);

  for (guint i = 0; i < MIN (self->hits->len, self->limit) && self->error == NULL; i++)
    {
      const Hit *hit = &g_array_index (self->hits, Hit, i);
      JsonObject *row;

      if (!rv_catalog_file_move_to (self->file, hit->id, &self->error))
        return;

      row = rv_catalog_file_append_row (self->file, rows);
      json_object_set_double_member (row, "likeness", round (hit->likeness * 100) / 100);
      json_object_set_string_member (row, "column", self->file->catalog->columns[hit->column]);
    }
}

static GArray *
list_all_columns (const RvCatalog *catalog)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (int));

  for (int i = 0; catalog->columns[i] != NULL; i++)
    g_array_append_val (columns, i);
  return columns;
}

/* @file may be NULL. */
static JsonArray *
search_file (RvCatalogFile *file, const char *column, const char *query, guint limit,
             GError **error)
{
  g_autoptr (JsonArray) rows = json_array_new ();
  g_autofree char *valid = g_utf8_make_valid (query, -1);
  g_autofree char *shortened = rv_text_shorten (valid, MAX_QUERY_CHARACTERS);
  g_auto (Search) search = { file, NULL, limit };

  if (file != NULL)
    search.columns = column != NULL ? rv_catalog_file_find_columns (file, column, error)
                                    : list_all_columns (file->catalog);
  if (search.columns == NULL)
    return NULL;

  search.query = rv_search_terms_new (shortened);
  search.seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  search.hits = g_array_new (FALSE, FALSE, sizeof (Hit));
  prepare (&search,
           "SELECT word, n_rows FROM words "
           "WHERE word BETWEEN ? AND ? AND length(word) BETWEEN ? AND ?",
           &search.forward);
  prepare (&search,
           "SELECT word, n_rows FROM words "
           "WHERE backward BETWEEN ? AND ? AND length(word) BETWEEN ? AND ?",
           &search.backward);
  prepare (&search, "SELECT rowid FROM terms (?)", &search.match);

  if (search.error == NULL && search.columns->len > 0)
    find_rows (&search);
  list_hits (&search, rows);

  if (search.error == NULL)
    return g_steal_pointer (&rows);
  g_propagate_error (error, g_steal_pointer (&search.error));
  return NULL;
}

JsonArray *
rv_catalogs_search_plain (RvProject *project, const char *name, const char *column,
                          const char *query, guint limit, GError **error)
{
  g_autoptr (RvCatalogFile) file = rv_catalog_file_open (project, name, error);

  return search_file (file, column, query, limit, error);
}

JsonArray *
rv_catalogs_search (RvProject *project, const char *name, const char *column, const char *query,
                    guint limit, GError **error)
{
  g_autoptr (RvCatalogFile) file = rv_catalog_file_open (project, name, error);
  g_autoptr (JsonArray) rows = search_file (file, column, query, limit, error);

  return rows != NULL ? rv_catalog_file_apply_uses (file, column, rows) : NULL;
}
