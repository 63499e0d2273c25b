/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-months.h"

#include <unicode/ures.h>

#include "core/rv-text.h"

#define AMBIGUOUS (-1)
#define MIN_LENGTH 3

G_DEFINE_AUTOPTR_CLEANUP_FUNC (UResourceBundle, ures_close)

typedef enum
{
  FORM_BEGINNING, /* of a name, in a language that shortens them */
  FORM_NAME,
  FORM_ABBREVIATION,
} Form;

/* What a word means in one language. */
typedef struct
{
  guint language; /* its index in rv_languages_list() */
  Form form;
  int month;
} Meaning;

/* Capitals do not tell the Greek final sigma from the other, nor the Turkish dotless i. */
static char *
fold (const char *word)
{
  GString *folded = g_string_new (NULL);

  for (const char *p = word; *p != '\0'; p = g_utf8_next_char (p))
    rv_text_fold_char (folded, g_unichar_toupper (g_utf8_get_char (p)), RV_FOLD_ACCENTS);
  return g_string_free (folded, FALSE);
}

/* Takes @word. @table has an array of Meaning for each folded word. */
static void
add_word (GHashTable *table, char *word, Meaning meaning)
{
  GArray *meanings = g_hash_table_lookup (table, word);

  if (meanings == NULL)
    meanings = g_array_new (FALSE, FALSE, sizeof (Meaning));
  g_hash_table_insert (table, word, g_array_append_val (meanings, meaning));
}

static const RvLanguage *
get_language (Meaning meaning)
{
  return rv_languages_list ()->pdata[meaning.language];
}

static void
add_name (GHashTable *table, const char *name, Meaning meaning)
{
  gboolean shortens =
      meaning.form == FORM_NAME &&
      rv_language_get_words (get_language (meaning), "dates.shortens_months")[0] != NULL;
  char *folded = fold (name);

  for (gsize length = strlen (folded); shortens && length >= MIN_LENGTH; length--)
    add_word (table, g_strndup (folded, length),
              (Meaning){ meaning.language, FORM_BEGINNING, meaning.month });
  add_word (table, folded, meaning);
}

/* This reads ICU's data rather than asking its date formatter, whose library is large enough to
 * slow the start of the programs. @context is "format" or "stand-alone", which differ in languages
 * that inflect a month after its day. */
static void
add_names_from_icu (GHashTable *table, Meaning meaning, const char *context)
{
  const char *const path[] = { "calendar", "gregorian", "monthNames", context,
                               meaning.form == FORM_NAME ? "wide" : "abbreviated" };
  UErrorCode status = U_ZERO_ERROR;
  g_autoptr (UResourceBundle) bundle = ures_open (NULL, get_language (meaning)->code, &status);

  /* For a language that it does not know, ICU opens the user's. */
  if (status == U_USING_DEFAULT_WARNING)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (path); i++)
    {
      g_autoptr (UResourceBundle) parent = bundle;

      bundle = ures_getByKey (parent, path[i], NULL, &status);
    }

  for (meaning.month = G_DATE_JANUARY; meaning.month <= G_DATE_DECEMBER; meaning.month++)
    {
      int32_t length = 0;
      const UChar *utf16 = ures_getStringByIndex (bundle, meaning.month - 1, &length, &status);
      g_autofree char *name =
          U_SUCCESS (status) ? g_utf16_to_utf8 (utf16, length, NULL, NULL, NULL) : NULL;

      if (name != NULL)
        add_name (table, name, meaning);
    }
}

static void
add_names_from_pack (GHashTable *table, Meaning meaning)
{
  for (meaning.month = G_DATE_JANUARY; meaning.month <= G_DATE_DECEMBER; meaning.month++)
    {
      g_autofree char *key = g_strdup_printf ("dates.months.%d", meaning.month);

      for (char **name = rv_language_get_words (get_language (meaning), key); *name != NULL; name++)
        add_name (table, *name, meaning);
    }
}

static gpointer
collect_months (gpointer data)
{
  GHashTable *table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < rv_languages_list ()->len; i++)
    {
      add_names_from_pack (table, (Meaning){ i, FORM_NAME });
      for (Form form = FORM_NAME; form <= FORM_ABBREVIATION; form++)
        {
          add_names_from_icu (table, (Meaning){ i, form }, "format");
          add_names_from_icu (table, (Meaning){ i, form }, "stand-alone");
        }
    }
  return table;
}

/* The month that @meanings have in @languages and in the forms up to @last, or AMBIGUOUS, or 0. */
static int
agree_on_month (GArray *meanings, RvLanguageSet languages, Form last)
{
  int month = 0;

  for (guint i = 0; i < meanings->len; i++)
    {
      const Meaning *meaning = &g_array_index (meanings, Meaning, i);

      if ((languages >> meaning->language & 1) != 0 && meaning->form <= last)
        month = month == 0 || month == meaning->month ? meaning->month : AMBIGUOUS;
    }
  return month;
}

int
rv_months_find (const char *word, RvLanguageSet languages)
{
  static GOnce once = G_ONCE_INIT;
  GHashTable *table = g_once (&once, collect_months, NULL);
  Form last = languages == 0 ? FORM_ABBREVIATION : FORM_NAME;
  g_autofree char *folded = NULL;
  GArray *meanings;
  int month;

  g_return_val_if_fail (word != NULL, 0);

  folded = fold (word);
  meanings = g_hash_table_lookup (table, folded);
  if (meanings == NULL)
    return 0;

  month = agree_on_month (meanings, languages, FORM_ABBREVIATION);
  for (Form form = FORM_BEGINNING; month == 0 && form <= last; form++)
    month = agree_on_month (meanings, G_MAXUINT64, form);
  return month != AMBIGUOUS ? month : 0;
}
