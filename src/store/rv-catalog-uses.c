/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-catalog-uses.h"

#include "core/rv-language.h"
#include "core/rv-scan.h"
#include "core/rv-text.h"

/* The language packs list the titles of columns. A use gets the columns that have its own name or a
 * "clear" title. Only if there are none does it get one with a "possible" title: beside "Company
 * name", a column "Vendor" probably holds a number. A column possibly holds IBANs if its title
 * contains "IBAN" or its cells look like IBANs, unless the title has a word from the list
 * "never". */

typedef enum
{
  FIT_NONE,
  FIT_POSSIBLE,
  FIT_CLEAR,
} Fit;

typedef struct
{
  const char *name;
  gboolean repeats;
  GStrv clear;
  GStrv possible;
  GStrv never;
} Titles;

typedef struct
{
  GStrv names; /* words that the name of a vendor list contains */
  Titles uses[2];
} Vocabulary;

static GStrv
fold_words (const char *key)
{
  g_autofree char *full_key = g_strconcat ("catalogs.", key, NULL);
  GStrv written = rv_languages_get_words (full_key);
  GStrv words = g_new0 (char *, g_strv_length (written) + 1);

  for (guint i = 0; written[i] != NULL; i++)
    words[i] = rv_text_fold (written[i], RV_FOLD_ACCENTS);
  return words;
}

static gpointer
read_vocabulary (gpointer data)
{
  Vocabulary *self = g_new0 (Vocabulary, 1);

  *self = (Vocabulary){
    fold_words ("vendor_lists"),
    {
        { "name", FALSE, fold_words ("name.clear"), fold_words ("name.possible") },
        { "iban", TRUE, fold_words ("iban.clear"), fold_words ("iban.possible"),
          fold_words ("iban.never") },
    },
  };
  return self;
}

static const Vocabulary *
get_vocabulary (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, read_vocabulary, NULL);
}

typedef struct
{
  char **names;
  RvCatalogSampleFunc sample;
  gpointer user_data;
} Columns;

static gboolean
is_iban (const char *cell)
{
  g_autoptr (GString) bare = g_string_new (NULL);

  for (const char *p = cell; *p != '\0'; p++)
    if (g_ascii_isalnum (*p))
      g_string_append_c (bare, g_ascii_toupper (*p));
  return rv_iban_is_valid (bare->str) && g_ascii_isalpha (bare->str[0]) &&
         g_ascii_isdigit (bare->str[2]);
}

static gboolean
is_code (const char *cell)
{
  int length = (int) strlen (cell);

  return 2 * rv_text_count_digits (cell, 0, length) >= length;
}

static gboolean
holds_mostly (const Columns *columns, int column, gboolean (*test) (const char *cell))
{
  g_auto (GStrv) cells =
      columns->sample != NULL ? columns->sample (column, columns->user_data) : NULL;
  int lead = 0;

  for (guint i = 0; cells != NULL && cells[i] != NULL; i++)
    lead += test (cells[i]) ? 1 : -1;
  return lead > 0;
}

static gboolean
may_hold_ibans (const Titles *titles, const Columns *columns, int column)
{
  g_auto (GStrv) words = g_strsplit (columns->names[column], "_", -1);
  gboolean is_named = FALSE;

  for (guint i = 0; words[i] != NULL; i++)
    {
      if (g_strv_contains ((const char *const *) titles->never, words[i]))
        return FALSE;
      is_named |= g_str_has_prefix (words[i], titles->name);
    }
  return is_named || holds_mostly (columns, column, is_iban);
}

/* Columns that repeat may be numbered, as in "IBAN 2". */
static Fit
rate (const Titles *titles, const char *column)
{
  g_autofree char *folded = rv_text_fold (column, RV_FOLD_ACCENTS);

  if (titles->repeats)
    g_strchomp (g_strdelimit (folded, G_CSET_DIGITS, ' '));

  if (g_strv_contains ((const char *const *) titles->clear, folded))
    return FIT_CLEAR;
  return g_strv_contains ((const char *const *) titles->possible, folded) ? FIT_POSSIBLE : FIT_NONE;
}

static Fit
find_best_fit (const Titles *titles, const Columns *columns)
{
  Fit best = FIT_POSSIBLE;

  for (int i = 0; columns->names[i] != NULL; i++)
    best = MAX (best, rate (titles, columns->names[i]));
  return best;
}

/* A column that is named like the use comes first. */
static void
match_ibans (RvCatalogUse *self, const Titles *titles, const Columns *columns)
{
  Fit best = find_best_fit (titles, columns);

  for (int i = 0; columns->names[i] != NULL; i++)
    if (rate (titles, columns->names[i]) == best ||
        (best == FIT_POSSIBLE && may_hold_ibans (titles, columns, i)))
      g_array_insert_val (self->columns,
                          g_str_equal (columns->names[i], self->name) ? 0 : self->columns->len, i);
}

/* Beside "Vendor name", a column "Name" may hold the vendor or its contact, so both serve. */
static void
match_name (RvCatalogUse *self, const Titles *titles, const Columns *columns)
{
  gboolean has_own = g_strv_contains ((const char *const *) columns->names, self->name);
  Fit best = find_best_fit (titles, columns);

  for (int i = 0; columns->names[i] != NULL; i++)
    if (g_str_equal (columns->names[i], self->name))
      g_array_append_val (self->columns, i);
    else if (rate (titles, columns->names[i]) == best &&
             !(has_own && holds_mostly (columns, i, is_code)))
      g_array_prepend_val (self->columns, i);

  if (!has_own && self->columns->len > 1)
    g_array_set_size (self->columns, 0);
}

static RvCatalogUse *
match (const Titles *titles, const Columns *columns)
{
  RvCatalogUse *self = g_new0 (RvCatalogUse, 1);

  self->name = titles->name;
  self->repeats = titles->repeats;
  self->columns = g_array_new (FALSE, FALSE, sizeof (int));
  if (g_str_equal (self->name, "iban"))
    match_ibans (self, titles, columns);
  else
    match_name (self, titles, columns);
  return self;
}

static void
use_free (gpointer data)
{
  g_array_unref (((RvCatalogUse *) data)->columns);
  g_free (data);
}

GPtrArray *
rv_catalog_uses_match (char **columns, RvCatalogSampleFunc sample, gpointer user_data)
{
  const Vocabulary *known = get_vocabulary ();
  GPtrArray *uses = g_ptr_array_new_with_free_func (use_free);

  for (guint i = 0; i < G_N_ELEMENTS (known->uses); i++)
    g_ptr_array_add (uses, match (&known->uses[i], &(Columns){ columns, sample, user_data }));
  return uses;
}

RvCatalogUse *
rv_catalog_uses_find (GPtrArray *uses, const char *name)
{
  for (guint i = 0; uses != NULL && i < uses->len; i++)
    if (g_str_equal (((RvCatalogUse *) uses->pdata[i])->name, name))
      return uses->pdata[i];
  return NULL;
}

gboolean
rv_catalog_use_is_matched (const RvCatalogUse *self)
{
  return self->is_chosen || self->columns->len > 0;
}

gboolean
rv_catalog_use_has_column (const RvCatalogUse *self, int column)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (g_array_index (self->columns, int, i) == column)
      return TRUE;
  return FALSE;
}

void
rv_catalog_use_choose (RvCatalogUse *self, int column)
{
  if (!self->is_chosen)
    g_array_set_size (self->columns, 0);
  self->is_chosen = TRUE;
  if (column >= 0 && !rv_catalog_use_has_column (self, column))
    g_array_append_val (self->columns, column);
}

gboolean
rv_catalog_looks_like_vendors (const char *name, GPtrArray *uses)
{
  g_autofree char *folded = rv_text_fold (name, RV_FOLD_ACCENTS);

  for (char **word = get_vocabulary ()->names; *word != NULL; word++)
    if (strstr (folded, *word) != NULL)
      return TRUE;
  return rv_catalog_use_is_matched (rv_catalog_uses_find (uses, "name")) &&
         rv_catalog_use_is_matched (rv_catalog_uses_find (uses, "iban"));
}
