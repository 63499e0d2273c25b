/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json-text.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <math.h>

#include "core/rv-text.h"

#define NUMBER_CHARS "+-." G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z

#define refuse(error, ...)                                                                         \
  (g_set_error (error, JSON_PARSER_ERROR, JSON_PARSER_ERROR_INVALID_DATA, __VA_ARGS__), NULL)

/* The code unit that @p escapes, or -1. */
static int
read_escape (const char *p)
{
  int unit = 0;

  if (p[0] != '\\' || p[1] != 'u')
    return -1;

  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (p[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (p[i]);
    }
  return unit;
}

/* A NUL would cut the string short, and half a surrogate pair is no character. Both become
 * U+FFFD. */
static const char *
copy_escape (GString *result, const char *p)
{
  int unit = read_escape (p);
  int length = unit < 0 ? 2 : 6;

  if (unit >> 10 == 0x36 && read_escape (p + 6) >= 0 && read_escape (p + 6) >> 10 == 0x37)
    length = 12;

  if (length == 6 && (unit == 0 || (unit >= 0xd800 && unit <= 0xdfff)))
    g_string_append (result, "\\ufffd");
  else
    g_string_append_len (result, p, length);
  return p + length;
}

/* Returns the end of the string that starts at @p. A backslash that starts no escape stands for
 * itself. */
static const char *
copy_string (GString *result, const char *p)
{
  char quote = *p++;

  g_string_append_c (result, quote);
  while (*p != '\0' && *p != quote)
    {
      if (*p == '\\' && p[1] != '\0' && (strchr ("\"'\\/bfnrt", p[1]) || read_escape (p) >= 0))
        p = copy_escape (result, p);
      else if (*p == '\\' || (guchar) *p < ' ')
        g_string_append_printf (result, "\\u%04x", (guint) *p++);
      else
        g_string_append_c (result, *p++);
    }

  if (*p != '\0')
    g_string_append_c (result, *p++);
  return p;
}

static gboolean
is_integer (const char *number)
{
  return number[strspn (number, "-" G_CSET_DIGITS)] == '\0';
}

/* A number too large to hold would wrap around, so it becomes a string. */
static gboolean
append_parsable_number (GString *result, const char *number)
{
  static GRegex *regex;
  gboolean fits;

  rv_text_regex (&regex, "^-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][-+]?[0-9]+)?$");
  if (!g_regex_match (regex, number, 0, NULL))
    return FALSE;

  fits = is_integer (number)
             ? g_ascii_string_to_signed (number, 10, G_MININT64, G_MAXINT64, NULL, NULL)
             : isfinite (g_ascii_strtod (number, NULL));
  g_string_append_printf (result, fits ? "%s" : "\"%s\"", number);
  return TRUE;
}

/* Refuses too deep a nesting, since json-glib parses by recursion and before 1.10 without a
 * limit. */
char *
rv_json_text_before_parsing (const char *text, gsize length, int max_depth, GError **error)
{
  g_autofree char *copy = g_strndup (text != NULL ? text : "", length);
  g_autoptr (GString) result = g_string_sized_new (length);
  gboolean closed = FALSE;
  int depth = 0;

  if (!g_utf8_validate_len (copy, length, NULL))
    return refuse (error, _ ("The JSON is not UTF-8 text"));

  for (const char *p = copy; *p != '\0';)
    {
      if (*p == '/' || (closed && !g_ascii_isspace (*p)))
        return refuse (error, _ ("There is a comment, or text after the end of the JSON"));

      if (*p == '"' || *p == '\'')
        {
          p = copy_string (result, p);
        }
      else if (*p == '-' || *p == '.' || g_ascii_isdigit (*p))
        {
          g_autofree char *number = g_strndup (p, strspn (p, NUMBER_CHARS));

          if (!append_parsable_number (result, number))
            return refuse (error, _ ("“%.40s” is not a JSON number"), number);
          p += strlen (number);
        }
      else
        {
          if ((*p == '[' || *p == '{') && ++depth > max_depth)
            return refuse (error, _ ("The JSON is nested more than %d levels deep"), max_depth);
          if (*p == ']' || *p == '}')
            closed = --depth <= 0;
          g_string_append_c (result, *p++);
        }
    }
  return g_string_free (g_steal_pointer (&result), FALSE);
}

/* 0.1 rather than 0.10000000000000001, and null for infinity, which JSON lacks. */
static void
append_short_real (GString *result, double real)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (real))
    {
      g_string_append (result, "null");
      return;
    }

  if (g_ascii_strtod (g_ascii_formatd (buffer, sizeof buffer, "%.15g", real), NULL) != real)
    g_ascii_dtostr (buffer, sizeof buffer, real);
  g_string_append_printf (result, "%s%s", buffer, is_integer (buffer) ? ".0" : "");
}

char *
rv_json_text_after_printing (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *result = g_string_sized_new (strlen (valid));

  for (const char *p = valid; *p != '\0';)
    {
      gsize length = strspn (p, NUMBER_CHARS);

      if (*p == '"')
        p = copy_string (result, p);
      else if (length == 0)
        g_string_append_c (result, *p++);
      else if (memchr (p, '.', length) != NULL)
        append_short_real (result, g_ascii_strtod (p, NULL));
      else
        g_string_append_len (result, p, (gssize) length);
      p += length;
    }
  return g_string_free (result, FALSE);
}
