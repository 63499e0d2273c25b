/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json-text.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <stdlib.h>

#define NUMBER_CHARS "+-." G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z

/* Wide objects are limited, since json-glib takes quadratic time over an object whose names have
 * the same hash. */
#define WIDE_MEMBERS 100
#define MAX_WIDE_OBJECTS 20

#define refuse(error, ...)                                                                         \
  (g_set_error (error, JSON_PARSER_ERROR, JSON_PARSER_ERROR_INVALID_DATA, __VA_ARGS__), FALSE)

/* A member's name as it is written, with its quotes. */
typedef struct
{
  const char *start;
  gsize length;
} Name;

typedef struct
{
  RvJsonLimits limits;
  GString *result;
  GArray *names;  /* of Name: the members of all open objects */
  GArray *levels; /* of guint: where the names of each open object or array start */
  Name last_string;
  guint n_values;
  guint n_wide;
  gboolean closed;
} Pass;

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

static void
append_escaped (GString *result, char c)
{
  char escape[] = { '\\', 'u', '0', '0', (char) ('0' + c / 16), "0123456789abcdef"[c % 16] };

  g_string_append_len (result, escape, sizeof escape);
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
        append_escaped (result, *p++);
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

/* NULL if there is no digit at @p. */
static const char *
skip_digits (const char *p)
{
  return g_ascii_isdigit (*p) ? p + strspn (p, G_CSET_DIGITS) : NULL;
}

/* NULL if what starts at @p is no JSON number. */
static const char *
skip_number (const char *p)
{
  p += *p == '-';
  p = *p == '0' ? p + 1 : skip_digits (p);
  if (p != NULL && *p == '.')
    p = skip_digits (p + 1);
  if (p != NULL && (*p == 'e' || *p == 'E'))
    p = skip_digits (p + 1 + (p[1] == '-' || p[1] == '+'));
  return p != NULL && !g_ascii_isalnum (*p) && *p != '.' && *p != '-' && *p != '+' ? p : NULL;
}

static gboolean
fits (const char *number)
{
  return is_integer (number)
             ? g_ascii_string_to_signed (number, 10, G_MININT64, G_MAXINT64, NULL, NULL)
             : isfinite (g_ascii_strtod (number, NULL));
}

/* A number too large to hold would wrap around, so it becomes a string. */
static gboolean
copy_number (GString *result, const char **p, GError **error)
{
  const char *end = skip_number (*p);
  gsize start = result->len;

  if (end == NULL)
    return refuse (error, _ ("“%.*s” is not a JSON number"),
                   (int) MIN (strspn (*p, NUMBER_CHARS), 40), *p);

  g_string_append_len (result, *p, end - *p);
  if ((end - *p > 15 || strpbrk (result->str + start, "eE") != NULL) && !fits (result->str + start))
    g_string_append_c (g_string_insert_c (result, (gssize) start, '"'), '"');
  *p = end;
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  const Name *left = a;
  const Name *right = b;

  if (left->length != right->length)
    return left->length < right->length ? -1 : 1;
  return memcmp (left->start, right->start, left->length);
}

static guint
get_first_name (const Pass *self)
{
  return self->levels->len > 0 ? g_array_index (self->levels, guint, self->levels->len - 1) : 0;
}

static gboolean
add_name (Pass *self, GError **error)
{
  guint count;

  if (self->limits.members == 0)
    return TRUE;

  g_array_append_val (self->names, self->last_string);
  count = self->names->len - get_first_name (self);
  if (count == WIDE_MEMBERS + 1 && ++self->n_wide > MAX_WIDE_OBJECTS)
    return refuse (error, _ ("More than %d objects have over %d members"), MAX_WIDE_OBJECTS,
                   WIDE_MEMBERS);
  return count <= self->limits.members ||
         refuse (error,
                 ngettext ("An object has more than %u member",
                           "An object has more than %u members", self->limits.members),
                 self->limits.members);
}

/* A repeated name is refused here, since json-glib would silently drop the first such member. */
static gboolean
close_level (Pass *self, GError **error)
{
  guint first = get_first_name (self);
  guint count = self->names->len - first;
  Name *names = count > 1 ? &g_array_index (self->names, Name, first) : NULL;

  if (names != NULL)
    qsort (names, count, sizeof (Name), compare_names);
  for (guint i = 1; i < count; i++)
    if (compare_names (&names[i - 1], &names[i]) == 0)
      {
        g_autofree char *name =
            g_utf8_make_valid (names[i].start, (gssize) MIN (names[i].length, 80));

        return refuse (error, _ ("%s is given twice in one object"), name);
      }

  g_array_set_size (self->names, first);
  g_array_set_size (self->levels, MAX (self->levels->len, 1) - 1);
  return TRUE;
}

static gboolean
copy_punctuation (Pass *self, char c, GError **error)
{
  g_string_append_c (self->result, c);
  if (c == ':')
    return add_name (self, error);
  if (c == ']' || c == '}')
    return close_level (self, error);

  if (c == '[' || c == '{')
    g_array_append_val (self->levels, self->names->len);
  else if (c != ',')
    return TRUE;

  if ((int) self->levels->len > self->limits.depth)
    return refuse (error,
                   ngettext ("The JSON is nested more than %d level deep",
                             "The JSON is nested more than %d levels deep", self->limits.depth),
                   self->limits.depth);
  return ++self->n_values <= self->limits.values || self->limits.values == 0 ||
         refuse (error,
                 ngettext ("The JSON has more than %u value", "The JSON has more than %u values",
                           self->limits.values),
                 self->limits.values);
}

static guint
count_lines (const char *text, const char *end)
{
  guint count = 1;

  for (; text < end; text++)
    count += *text == '\n';
  return count;
}

static gboolean
copy_text (Pass *self, const char *text, GError **error)
{
  const char *p = text;
  gboolean copied = TRUE;

  while (copied && *p != '\0')
    {
      const char *start = p;

      if (*p == '/' || (self->closed && !g_ascii_isspace (*p)))
        return refuse (error, _ ("Line %u has a comment, or text outside the JSON"),
                       count_lines (text, p));

      if (*p == '"' || *p == '\'')
        {
          p = copy_string (self->result, p);
          self->last_string = (Name){ start, p - start };
        }
      else if (*p == '-' || *p == '.' || g_ascii_isdigit (*p))
        copied = copy_number (self->result, &p, error);
      else
        copied = copy_punctuation (self, *p++, error);

      /* A number, string or word at the top level ends the document. json-glib would parse what
       * follows it, and leak that. */
      if (self->levels->len == 0 && g_ascii_isgraph (*start) &&
          !(g_ascii_isalpha (*start) && g_ascii_isalpha (*p)))
        self->closed = TRUE;
    }
  return copied;
}

/* Refuses too deep a nesting, since json-glib parses by recursion and before 1.10 without a
 * limit. */
char *
rv_json_text_before_parsing (const char *text, gsize length, RvJsonLimits limits, GError **error)
{
  g_autofree char *copy = g_strndup (text != NULL ? text : "", length);
  g_autoptr (GString) result = g_string_sized_new (length);
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (Name));
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (guint));
  Pass pass = { limits, result, names, levels, .last_string = { "", 0 } };
  gboolean copied = g_utf8_validate_len (copy, length, NULL)
                        ? copy_text (&pass, copy, error)
                        : refuse (error, _ ("The JSON is not UTF-8 text"));

  return copied ? g_string_free (g_steal_pointer (&result), FALSE) : NULL;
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
