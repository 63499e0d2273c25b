/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-months.h"

#include <unicode/ures.h>

#include "core/rv-language.h"
#include "core/rv-text.h"

#define AMBIGUOUS (-1)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (UResourceBundle, ures_close)

/* The tables give a month, or AMBIGUOUS, for a folded word. */
typedef struct
{
  GHashTable *beginnings; /* of names, in the languages that shorten them */
  GHashTable *names;
} Months;

/* Takes @word. */
static void
add_word (GHashTable *table, char *word, int month)
{
  int known = GPOINTER_TO_INT (g_hash_table_lookup (table, word));

  g_hash_table_insert (table, word,
                       GINT_TO_POINTER (known == 0 || known == month ? month : AMBIGUOUS));
}

static void
add_name (Months *self, const RvLanguage *language, const char *name, int month)
{
  gboolean shortens = rv_language_get_words (language, "dates.shortens_months")[0] != NULL;
  char *folded = rv_text_fold (name, RV_FOLD_ACCENTS);

  for (gsize length = strlen (folded); shortens && length > 0; length--)
    add_word (self->beginnings, g_strndup (folded, length), month);
  add_word (self->names, folded, month);
}

/* This reads ICU's data rather than asking its date formatter, whose library is large enough to
 * slow the start of the programs. @context is "format" or "stand-alone", which differ in languages
 * that inflect a month after its day. */
static void
add_names_from_icu (Months *self, const RvLanguage *language, const char *context)
{
  const char *const path[] = { "calendar", "gregorian", "monthNames", context, "wide" };
  UErrorCode status = U_ZERO_ERROR;
  g_autoptr (UResourceBundle) bundle = ures_open (NULL, language->code, &status);

  /* For a language that it does not know, ICU opens the user's. */
  if (status == U_USING_DEFAULT_WARNING)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (path); i++)
    {
      g_autoptr (UResourceBundle) parent = bundle;

      bundle = ures_getByKey (parent, path[i], NULL, &status);
    }

  for (int month = G_DATE_JANUARY; month <= G_DATE_DECEMBER; month++)
    {
      int32_t length = 0;
      const UChar *utf16 = ures_getStringByIndex (bundle, month - 1, &length, &status);
      g_autofree char *name =
          U_SUCCESS (status) ? g_utf16_to_utf8 (utf16, length, NULL, NULL, NULL) : NULL;

      if (name != NULL)
        add_name (self, language, name, month);
    }
}

static void
add_names_from_pack (Months *self, const RvLanguage *language)
{
  for (int month = G_DATE_JANUARY; month <= G_DATE_DECEMBER; month++)
    {
      g_autofree char *key = g_strdup_printf ("dates.months.%d", month);

      for (char **name = rv_language_get_words (language, key); *name != NULL; name++)
        add_name (self, language, *name, month);
    }
}

static gpointer
collect_months (gpointer data)
{
  const GPtrArray *languages = rv_languages_list ();
  Months *self = g_new0 (Months, 1);

  self->beginnings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < languages->len; i++)
    {
      add_names_from_icu (self, languages->pdata[i], "format");
      add_names_from_icu (self, languages->pdata[i], "stand-alone");
      add_names_from_pack (self, languages->pdata[i]);
    }
  return self;
}

int
rv_months_find (const char *word)
{
  static GOnce once = G_ONCE_INIT;
  const Months *months = g_once (&once, collect_months, NULL);
  g_autofree char *folded = NULL;
  int month;

  g_return_val_if_fail (word != NULL, 0);

  folded = rv_text_fold (word, RV_FOLD_ACCENTS);
  month = GPOINTER_TO_INT (g_hash_table_lookup (months->beginnings, folded));
  if (month == 0)
    month = GPOINTER_TO_INT (g_hash_table_lookup (months->names, folded));
  return month != AMBIGUOUS ? month : 0;
}
