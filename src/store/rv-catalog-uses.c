/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-catalog-uses.h"

#include <gio/gio.h>

#include "core/rv-json.h"
#include "core/rv-text.h"

/* catalog-uses.json has a line of words for each language. A use goes to the columns with its own
 * name or a "clear" title, and only without those to one with a "possible" title: beside "Company
 * name", a column "Vendor" probably holds a number. */

typedef enum
{
  FIT_NONE,
  FIT_POSSIBLE,
  FIT_CLEAR,
  FIT_EXACT,
} Fit;

typedef struct
{
  char *name;
  gboolean repeats;
  GStrv clear;
  GStrv possible;
} Titles;

typedef struct
{
  GStrv names;  /* what the name of a list of vendors contains */
  GArray *uses; /* of Titles */
} Vocabulary;

static GStrv
read_words (JsonObject *object, const char *member)
{
  g_auto (GStrv) lines = rv_json_strings (object, member);
  g_autofree char *all = g_strjoinv ("|", lines);
  GStrv words = g_strsplit (all, "|", -1);

  for (guint i = 0; words[i] != NULL; i++)
    {
      g_autofree char *written = words[i];

      words[i] = rv_text_fold (written, RV_FOLD_ACCENTS);
    }
  return words;
}

static gpointer
read_vocabulary (gpointer data)
{
  g_autoptr (GBytes) bytes =
      g_resources_lookup_data ("/org/example/Reviewer/store/catalog-uses.json", 0, NULL);
  g_autoptr (JsonObject) root = rv_json_parse_object (g_bytes_get_data (bytes, NULL), -1, NULL);
  g_autoptr (GList) names = json_object_get_members (rv_json_object (root, "uses"));
  Vocabulary *self = g_new0 (Vocabulary, 1);

  self->names = read_words (root, "names");
  self->uses = g_array_new (FALSE, FALSE, sizeof (Titles));
  for (const GList *l = names; l != NULL; l = l->next)
    {
      JsonObject *use = rv_json_object (rv_json_object (root, "uses"), l->data);
      Titles titles = { g_strdup (l->data), rv_json_boolean (use, "repeats", FALSE),
                        read_words (use, "clear"), read_words (use, "possible") };

      g_array_append_val (self->uses, titles);
    }
  return self;
}

static const Vocabulary *
get_vocabulary (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, read_vocabulary, NULL);
}

/* Columns that repeat may be numbered, as in "IBAN 2". */
static Fit
rate (const Titles *titles, const char *column)
{
  g_autofree char *folded = rv_text_fold (column, RV_FOLD_ACCENTS);

  if (titles->repeats)
    g_strchomp (g_strdelimit (folded, G_CSET_DIGITS, ' '));
  else if (g_str_equal (column, titles->name))
    return FIT_EXACT;

  if (g_strv_contains ((const char *const *) titles->clear, folded))
    return FIT_CLEAR;
  return g_strv_contains ((const char *const *) titles->possible, folded) ? FIT_POSSIBLE : FIT_NONE;
}

static RvCatalogUse *
match (const Titles *titles, char **columns)
{
  RvCatalogUse *self = g_new0 (RvCatalogUse, 1);
  Fit best = FIT_POSSIBLE;

  self->name = titles->name;
  self->repeats = titles->repeats;
  self->columns = g_array_new (FALSE, FALSE, sizeof (int));
  for (int i = 0; columns[i] != NULL; i++)
    {
      Fit fit = rate (titles, columns[i]);

      if (fit > best)
        g_array_set_size (self->columns, 0);
      best = MAX (best, fit);

      /* The column with the use's own name leads. */
      if (fit == best)
        g_array_insert_val (self->columns,
                            g_str_equal (columns[i], self->name) ? 0 : self->columns->len, i);
    }

  if (!self->repeats && self->columns->len > 1)
    g_array_set_size (self->columns, 0);
  return self;
}

static void
use_free (gpointer data)
{
  g_array_unref (((RvCatalogUse *) data)->columns);
  g_free (data);
}

GPtrArray *
rv_catalog_uses_match (char **columns)
{
  GArray *known = get_vocabulary ()->uses;
  GPtrArray *uses = g_ptr_array_new_with_free_func (use_free);

  for (guint i = 0; i < known->len; i++)
    g_ptr_array_add (uses, match (&g_array_index (known, Titles, i), columns));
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
rv_catalog_looks_like_vendors (const char *name, char **columns)
{
  g_autofree char *folded = rv_text_fold (name, RV_FOLD_ACCENTS);
  g_autoptr (GPtrArray) uses = rv_catalog_uses_match (columns);

  for (char **word = get_vocabulary ()->names; *word != NULL; word++)
    if (strstr (folded, *word) != NULL)
      return TRUE;
  return rv_catalog_use_is_matched (rv_catalog_uses_find (uses, "name")) &&
         rv_catalog_use_is_matched (rv_catalog_uses_find (uses, "iban"));
}
