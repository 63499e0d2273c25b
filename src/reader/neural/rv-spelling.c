/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-spelling.h"

#include <string.h>

#include "core/rv-text.h"
#include "document/rv-pdf.h"

/* The probabilities that a second guess needs. */
#define CONCEIVABLE 0.002
#define POSSIBLE 0.04

/* A page is in Chinese or Japanese if the model is sure of so many different wide characters. */
#define MIN_WIDE 4
#define SURE 0.98

/* What has been mended is never sure, and a decimal point that was not seen is a mere guess. */
#define MENDED ((RV_OCR_SURE - 5) / 100.0)
#define GUESSED ((RV_OCR_DISPUTED - 5) / 100.0)
#define MIN_AMOUNTS 3

/* The first group of @pattern gives way to second guesses that are among @rivals. */
typedef struct
{
  const char *pattern;
  const char *rivals;
  double probability;
} Rule;

static const Rule rules[] = {
  { "\\b\\pL+([01]{1,2})\\pL+\\b", "OoIil", CONCEIVABLE },
  { "\\b\\pL{2,}([01]{1,2})\\b", "OoIl", POSSIBLE },
  { "\\b([01]{1,2})\\p{Ll}{2,}\\b", "OIl", POSSIBLE },
  { "\\pL(×)", "xX", CONCEIVABLE },
  { "\\bJu(1)\\d\\d'", "l", 0 },
  { "\\d[.,]\\d([OCDS])\\b", "05", POSSIBLE },
};

/* The index of the character that starts at the byte @offset of the line's @text. */
static guint
find_index (const char *text, int offset)
{
  guint index = 0;

  for (const char *p = text; p < text + offset; p = g_utf8_next_char (p))
    index += *p != ' ';
  return index;
}

static void
take_rival (RvLineCharacter *character)
{
  character->c = (guchar) character->rival.c;
  character->probability = MIN (character->probability + character->rival.probability, MENDED);
}

static void
apply_rule (GArray *characters, gsize index)
{
  static GRegex *regexes[G_N_ELEMENTS (rules)];
  g_autofree char *text = rv_line_characters_to_text (characters);
  g_autoptr (GMatchInfo) match = NULL;
  int start, end;

  g_regex_match (rv_text_regex (&regexes[index], rules[index].pattern), text, 0, &match);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_match_info_fetch_pos (match, 1, &start, &end);
      for (guint i = find_index (text, start); i < find_index (text, end); i++)
        {
          RvLineCharacter *character = &g_array_index (characters, RvLineCharacter, i);

          if (character->rival.c != '\0' &&
              character->rival.probability >= rules[index].probability &&
              strchr (rules[index].rivals, character->rival.c) != NULL)
            take_rival (character);
        }
    }
}

static gboolean
has_wide_script (GPtrArray *read)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < read->len; i++)
    for (guint j = 0; j < ((GArray *) read->pdata[i])->len; j++)
      {
        const RvLineCharacter *character =
            &g_array_index ((GArray *) read->pdata[i], RvLineCharacter, j);

        if (g_unichar_iswide (character->c) && character->probability >= SURE)
          g_hash_table_add (seen, GUINT_TO_POINTER (character->c));
      }
  return g_hash_table_size (seen) >= MIN_WIDE;
}

/* Stars, rules and ticks look like some Chinese characters. */
static void
replace_wide (GArray *characters)
{
  for (guint i = 0; i < characters->len; i++)
    {
      RvLineCharacter *character = &g_array_index (characters, RvLineCharacter, i);

      if (!g_unichar_iswide (character->c) || character->probability >= SURE)
        continue;
      if (!g_ascii_ispunct (character->rival.c))
        character->rival.c = '*';
      take_rival (character);
    }
}

static char *
write_page (GPtrArray *read)
{
  GString *page = g_string_new (NULL);

  for (guint i = 0; i < read->len; i++)
    {
      g_autofree char *text = rv_line_characters_to_text (read->pdata[i]);

      g_string_append_printf (page, "%s\n", text);
    }
  return g_string_free (page, FALSE);
}

static int
count_matches (const char *pattern, const char *text)
{
  g_auto (GStrv) parts = g_regex_split_simple (pattern, text, 0, 0);

  return (int) g_strv_length (parts) - 1;
}

/* The decimal mark that the amounts on the @page have, or 0. */
static char
find_decimal_mark (const char *page)
{
  int points = count_matches ("\\d\\.\\d\\d(?=\\n)", page);
  int commas = count_matches ("\\d,\\d\\d(?=\\n)", page);

  if (MAX (points, commas) < MIN_AMOUNTS)
    return '\0';
  return points >= commas ? '.' : ',';
}

/* Faint print loses its decimal points first. */
static void
restore_decimal_mark (GArray *characters, char mark)
{
  static GRegex *regex;
  g_autofree char *text = rv_line_characters_to_text (characters);
  RvLineCharacter *cents;
  RvLineCharacter point;

  if (!g_regex_match (rv_text_regex (&regex, "^(?:\\p{Sc} ?)?\\d{1,4} \\d\\d$"), text, 0, NULL))
    return;

  cents = &g_array_index (characters, RvLineCharacter, characters->len - 2);
  if (cents->along - cents[-1].along > 2.2 * (cents[1].along - cents->along))
    return;

  point = (RvLineCharacter){ (guchar) mark, (cents->along + cents[-1].along) / 2, GUESSED };
  cents->starts_word = FALSE;
  g_array_insert_val (characters, characters->len - 2, point);
}

/* "RMO.08" has a zero if the page has other amounts after "RM". */
static void
restore_zeros (GArray *characters, const char *page)
{
  static GRegex *regex;
  g_autofree char *text = rv_line_characters_to_text (characters);
  g_autoptr (GMatchInfo) match = NULL;

  g_regex_match (rv_text_regex (&regex, "(?<!\\pL)(\\p{Lu}{2,3}|\\p{Sc})[OCD][.,]\\d\\d\\b"), text,
                 0, &match);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *sign = g_match_info_fetch (match, 1);
      g_autofree char *amount = g_strdup_printf ("\\Q%s\\E\\d+[.,]\\d\\d\\b", sign);
      RvLineCharacter *letter;
      int end;

      if (!g_regex_match_simple (amount, page, 0, 0))
        continue;
      g_match_info_fetch_pos (match, 1, NULL, &end);
      letter = &g_array_index (characters, RvLineCharacter, find_index (text, end));
      letter->rival.c = '0';
      take_rival (letter);
    }
}

/* A comma after a date separates, and the model often drops the space after it. */
static void
end_dates (GArray *characters)
{
  static GRegex *regex;
  g_autofree char *text = rv_line_characters_to_text (characters);
  g_autoptr (GMatchInfo) match = NULL;
  int end;

  g_regex_match (rv_text_regex (&regex, "\\b\\d\\d?[./]\\d\\d?[./]\\d{4},(?=\\d)"), text, 0,
                 &match);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_match_info_fetch_pos (match, 0, NULL, &end);
      g_array_index (characters, RvLineCharacter, find_index (text, end)).starts_word = TRUE;
    }
}

void
rv_spelling_mend (GPtrArray *read)
{
  gboolean is_wide = has_wide_script (read);
  g_autofree char *page = write_page (read);
  char mark = find_decimal_mark (page);

  for (guint i = 0; i < read->len; i++)
    {
      if (!is_wide)
        replace_wide (read->pdata[i]);
      for (gsize j = 0; j < G_N_ELEMENTS (rules); j++)
        apply_rule (read->pdata[i], j);
      restore_zeros (read->pdata[i], page);
      end_dates (read->pdata[i]);
      if (mark != '\0')
        restore_decimal_mark (read->pdata[i], mark);
    }
}
