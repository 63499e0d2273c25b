/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "core/rv-language.h"
#include "core/rv-months.h"
#include "core/rv-scan.h"
#include "core/rv-text.h"

#define DAY "(?<day>[0-9]{1,2})"
#define MONTH "(?<month>[0-9]{1,2})"
#define NAME "(?<month>\\p{L}[\\p{L}\\p{M}]{2,13})\\.?"
#define YEAR "(?<year>[0-9]{4})"
#define SHORT_YEAR "'?(?<year>[0-9]{2})"
#define ORDINAL "(?:{{dates.ordinals}}|º|°)?"
#define TIME "(?:[Tt][0-9:.]+(?:[-+][0-9:]+)?)?[Zz]?"
#define DAY_AND_NAME                                                                               \
  "(?i)" DAY ORDINAL "[-./ ]{0,2}(?:{{dates.before_month}} )?" NAME                                \
  "[-,/ ]{0,2}(?:{{dates.before_year}} )?"
#define NAME_AND_DAY "(?i)" NAME "(?:([-/])| ?)" DAY ORDINAL "(?(2)[-,/ ]{1,2}|[, ]{1,3})"

/* Where the matches of two patterns overlap, the pattern listed first wins: "2 March 24, 2026" is
 * in 2026. */
static const char *const patterns[] = {
  (YEAR "(?<mark>[-./])" MONTH "\\k<mark>" DAY TIME),
  (DAY " ?(?<mark>[-./]) ?" MONTH " ?\\k<mark> ?'?(?<year>[0-9]{4}|[0-9]{2})"),
  (DAY_AND_NAME YEAR),
  (NAME_AND_DAY YEAR),
  (DAY_AND_NAME SHORT_YEAR),
  (NAME_AND_DAY SHORT_YEAR),
  (YEAR "[-/ ]" NAME "[-/ ]" DAY),
};

#define TWO_WAY_PATTERN 1

/* @word is a month's number or its name. 0 if it is neither. */
static int
read_month (const char *word)
{
  return g_ascii_isdigit (*word) ? (int) g_ascii_strtoll (word, NULL, 10) : rv_months_find (word);
}

static char *
format_date (int year, int month, int day)
{
  if (year < 1900 || year > 2199 || !g_date_valid_dmy (day, month, year))
    return NULL;
  return g_strdup_printf ("%04d-%02d-%02d", year, month, day);
}

static void
choose_order (RvMatch *match, char mark, RvDateOrder order)
{
  /* Hardly anyone who writes dots puts the month first. */
  if (order == RV_DATE_ORDER_UNKNOWN && mark == '.')
    order = RV_DATE_ORDER_DAY_FIRST;

  if (match->value == NULL || match->other == NULL)
    order = match->implied.date_order =
        match->value != NULL ? RV_DATE_ORDER_DAY_FIRST : RV_DATE_ORDER_MONTH_FIRST;

  if (order == RV_DATE_ORDER_MONTH_FIRST)
    rv_text_replace (&match->value, match->other);
  if (order != RV_DATE_ORDER_UNKNOWN || g_strcmp0 (match->value, match->other) == 0)
    g_clear_pointer (&match->other, g_free);
}

/* Whether the date starts and ends at word boundaries. A dash also counts as a boundary, as in a
 * range of dates, unless the date itself is written with dashes. */
static gboolean
stands_alone (const char *text, const RvMatch *match)
{
  gboolean dashed = memchr (text + match->start, '-', match->end - match->start) != NULL;
  const char *end = text + match->end;

  return (rv_text_is_boundary (text, match->start) || (!dashed && text[match->start - 1] == '-')) &&
         (rv_text_is_boundary (text, match->end) || (!dashed && *end == '-')) &&
         !(*end == ':' && g_ascii_isdigit (end[1]));
}

static void
read_date (RvMatch *match, GMatchInfo *info, gboolean two_way, RvDateOrder order)
{
  g_autofree char *year_text = g_match_info_fetch_named (info, "year");
  g_autofree char *month_text = g_match_info_fetch_named (info, "month");
  g_autofree char *day_text = g_match_info_fetch_named (info, "day");
  int year = (int) g_ascii_strtoll (year_text, NULL, 10);
  int first = (int) g_ascii_strtoll (day_text, NULL, 10);
  int second = read_month (month_text);

  if (strlen (year_text) == 2)
    year += year < 70 ? 2000 : 1900;

  match->value = format_date (year, second, first);
  if (two_way)
    {
      g_autofree char *mark = g_match_info_fetch_named (info, "mark");

      match->other = format_date (year, first, second);
      choose_order (match, *mark, order);
    }
}

static gboolean
overlaps (GArray *matches, const RvMatch *match)
{
  for (guint i = 0; i < matches->len; i++)
    if (g_array_index (matches, RvMatch, i).start < match->end &&
        match->start < g_array_index (matches, RvMatch, i).end)
      return TRUE;
  return FALSE;
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return ((const RvMatch *) a)->start - ((const RvMatch *) b)->start;
}

GArray *
rv_scan_dates (const char *text, RvConventions conventions)
{
  static GRegex *regexes[G_N_ELEMENTS (patterns)];
  GArray *matches = rv_matches_new ();
  int length = (int) strlen (text);

  if (rv_text_count_digits (text, 0, length) < 3)
    return matches;

  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    for (int from = 0; from < length;)
      {
        g_autoptr (GMatchInfo) info = NULL;
        RvMatch match = { 0 };

        if (!g_regex_match_full (rv_languages_regex (&regexes[i], patterns[i]), text, length, from,
                                 0, &info, NULL))
          break;

        g_match_info_fetch_pos (info, 0, &match.start, &match.end);
        if (stands_alone (text, &match) && !overlaps (matches, &match))
          read_date (&match, info, i == TWO_WAY_PATTERN, conventions.date_order);
        if (match.value != NULL)
          g_array_append_val (matches, match);

        /* After a match that is no date, the scan resumes at its second character, since a real
         * date may start inside it. */
        from =
            match.value != NULL ? match.end : (int) (g_utf8_next_char (text + match.start) - text);
      }

  g_array_sort (matches, compare_starts);
  return matches;
}
