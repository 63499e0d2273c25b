/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-print-match.h"

#include <string.h>

#define MINUS "\\-\\x{2010}-\\x{2015}\\x{2212}"

gboolean
rv_print_is_foreign_letter (gunichar c)
{
  return g_unichar_isalpha (c) && g_unichar_get_script (c) != G_UNICODE_SCRIPT_LATIN;
}

/* Appends a pattern for what OCR may read where @c is printed correctly. */
static void
append_pattern (GString *pattern, gunichar c, RvLikeness likeness)
{
  static const char *const lookalikes[] = { ".,'", "0OQ", "1IL|", "2Z", "5S$", "8B" };
  gsize count = likeness == RV_LIKENESS_EXACT ? 1 : G_N_ELEMENTS (lookalikes);

  for (gsize i = 0; c < 128 && c != '$' && i < count; i++)
    if (strchr (lookalikes[i], g_ascii_toupper ((char) c)) != NULL)
      {
        g_string_append_printf (pattern, "[%s]", lookalikes[i]);
        return;
      }

  if (c < 128 && g_ascii_isalnum (c))
    g_string_append_unichar (pattern, c);
  else if (rv_print_is_foreign_letter (c))
    g_string_append (pattern, ".{0,3}");
  else
    g_string_append (pattern, c == '-' ? "[" MINUS "]+" : "\\D{0,3}");
}

gboolean
rv_print_matches (const char *print, const RvPiece *piece, RvLikeness likeness)
{
  g_autoptr (GString) pattern = g_string_new ("^[^\\d" MINUS "]*");
  g_autofree char *plain = rv_text_fold (print, RV_FOLD_SPACE);
  g_autofree char *text = g_strndup (piece->phrase->text + piece->start, piece->end - piece->start);

  if (likeness == RV_LIKENESS_PROSE && rv_text_is_respelling (text, print))
    return TRUE;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    if (*p != ' ')
      append_pattern (pattern, g_utf8_get_char (p), likeness);
  g_string_append (pattern, "[^\\d" MINUS "]*$");
  return g_regex_match_simple (pattern->str, plain, G_REGEX_CASELESS, 0);
}
