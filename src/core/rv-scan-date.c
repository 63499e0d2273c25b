/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "core/rv-months.h"
#include "core/rv-scan.h"
#include "core/rv-text.h"
#include "core/rv-years.h"

#define DAY "(?<day>[0-9]{1,2})"
#define MONTH "(?<month>[0-9]{1,2})"
#define NAME "(?<month>\\p{L}[\\p{L}\\p{M}]{2,13})\\.?"
#define YEAR "(?<year>[0-9]{4})"
#define SHORT_YEAR "'?(?<year>[0-9]{2})"
#define ERA "(?:\\p{Han}{2}|[A-Z])"
#define ORDINAL "(?:{{dates.ordinals}}|º|°)?"
#define TIME "(?:[Tt][0-9:.]+(?:[-+][0-9:]+)?)?[Zz]?"
#define DAY_THEN_NAME DAY ORDINAL "[-./ ]{0,2}(?:{{dates.before_month}} )?" NAME
#define DAY_AND_NAME "(?i)" DAY_THEN_NAME "[-,/ ]{0,2}(?:{{dates.before_year}} )?"
#define NAME_AND_DAY "(?i)" NAME "(?:([-/])| ?)" DAY ORDINAL "(?(2)[-,/ ]{1,2}|[, ]{1,3})"
#define AFTER_YEAR "(?:(?i:{{dates.after_year}})(?!\\p{L})| (?-i:{{dates.after_year}})(?![^ ,)]))?"
#define AFTER_DAY "(?:\\.(?![0-9])| ?{{dates.after_day}}(?!" RV_TEXT_SPACED_LETTER "))?"
#define UNTIL "(?: ?(?:--?|~) ?| {{dates.range_words}} )"

/* A number that follows one of these is that of a document rather than a day. */
#define NO_NUMBER_SIGN "(?<![.#°º№]|[.#°º№] )"

/* More bytes than the start of a period has, such as "1 de septiembre hasta el ". */
#define MAX_START_LENGTH 64

/* In years. Where the order is open, 14/03/26 is still not taken for a day in 2014. */
#define MAX_AGE 10

typedef enum
{
  FORM_FIXED,   /* the groups of the pattern are what their names say */
  FORM_TWO_WAY, /* "day" and "month" may be the other way round */
} Form;

typedef struct
{
  int rank;
  gboolean has_letters;
  Form form;
  const char *pattern;
  const char *flag; /* nullable: it counts only in the languages whose pack sets this */
} Spelling;

/* Where the matches of two spellings overlap, the one of the lower rank wins, so "2 March 24, 2026"
 * is in 2026. Within a rank, the one that starts first wins. */
static const Spelling spellings[] = {
  { 0, FALSE, FORM_FIXED, YEAR "(?<mark>[-./]| - )" MONTH "\\k<mark>" DAY TIME },
  { 0, FALSE, FORM_FIXED, YEAR "(?=\\.[0-9]{0,2}\\.? )\\. ?" MONTH "\\. ?" DAY AFTER_DAY },
  { 0, FALSE, FORM_TWO_WAY,
    DAY " ?(?<mark>[-./]) ?" MONTH " ?\\k<mark> ?'?(?<year>[0-9]{4}|[0-9]{2})" AFTER_YEAR },
  { 0, TRUE, FORM_FIXED,
    "(?<year>[0-9]{4}|" ERA " ?[0-9]{1,3})(?:( ?{{dates.after_year}} ?)|[./])" MONTH
    "(?(2) ?{{dates.after_month}} ?|[./])" DAY AFTER_DAY },
  { 1, TRUE, FORM_FIXED, DAY_AND_NAME YEAR AFTER_YEAR },
  { 1, TRUE, FORM_FIXED, NAME_AND_DAY YEAR },
  { 1, TRUE, FORM_FIXED, "(?i)" NAME " ?[0-9]{1,2}" ORDINAL UNTIL "\\K" DAY ORDINAL ",? " YEAR },
  { 1, TRUE, FORM_FIXED,
    "(?i)" YEAR "(?:\\.| ?{{dates.after_year}}) ?" NAME "(?: {{dates.after_month}})? ?" DAY
    "(?![0-9]|, ?[0-9])" AFTER_DAY },
  { 1, TRUE, FORM_FIXED, "(?i)" YEAR "\\. ?{{dates.after_year}} ?" DAY "\\. ?" NAME },
  { 2, TRUE, FORM_FIXED, DAY_AND_NAME SHORT_YEAR },
  { 3, TRUE, FORM_FIXED, NAME_AND_DAY SHORT_YEAR },
  { 3, TRUE, FORM_FIXED, "(?i)" NAME " ?" DAY "(?:'|/(?=[0-9]{2} +[0-9]{1,2}:))(?<year>[0-9]{2})" },
  { 4, TRUE, FORM_FIXED, YEAR "[-/ ]" NAME "[-/ ]" DAY },
  { 4, FALSE, FORM_FIXED, "(?<![0-9] )" YEAR " (?=[0-9]{2} [0-9]{2})" MONTH " " DAY "(?! [0-9]{3})",
    "dates.year_first" },
  { 4, FALSE, FORM_FIXED, DAY "/" MONTH "(?:-| (?=[0-9]{4}))(?<year>[0-9]{4}|[0-9]{2})",
    "dates.slash_before_month_only" },
};

/* The first day of a period may leave out what it shares with the last: "1 to 9 May 2026". These
 * patterns match up to the last day. A bare number before a spaced dash is seldom a day. */
static const Spelling starts[] = {
  { .pattern = "(?i)(?<![0-9])" DAY_THEN_NAME "(?=" UNTIL "$)" },
  { .pattern = "(?i)" NAME " ?" DAY ORDINAL "(?=" UNTIL "$)" },
  { .form = FORM_TWO_WAY,
    .pattern = "(?i)(?<![0-9])" DAY "(?<mark>[./]) ?" MONTH "\\.?(?=" UNTIL "$)" },
  { .pattern = "(?i)" NO_NUMBER_SIGN "(?<![0-9])(?!(?<=.)(?!0?1 )[0-9]+ -)" DAY ORDINAL
               "\\.?(?=" UNTIL "$)" },
};

/* Where the year comes first, it is the last day that may be short: "2026.03.01 - 03.31". */
#define SHORT_END                                                                                  \
  "\\G\\.?" UNTIL "\\K(?:" MONTH                                                                   \
  "(?:\\. ?|/|{{dates.after_month}})|(?<=[0-9.].)|(?=[0-9]+{{dates.after_day}}))" DAY AFTER_DAY

static int
read_number (const char *text)
{
  return (int) g_ascii_strtoll (text, NULL, 10);
}

static char *
format_date (int year, int month, int day)
{
  if (year == 0 || !g_date_valid_dmy (day, month, year))
    return NULL;
  return g_strdup_printf ("%04d-%02d-%02d", year, month, day);
}

/* Gives @match the reading @value, and @other if that is another. It takes both, which are
 * nullable. */
static void
set_readings (RvMatch *match, char *value, char *other)
{
  match->value = value != NULL ? value : g_steal_pointer (&other);
  if (g_strcmp0 (match->value, other) == 0)
    g_clear_pointer (&other, g_free);
  match->other = other;
}

static void
read_two_ways (RvMatch *match, int year, int first, int second, char mark, RvDateOrder order)
{
  g_autofree char *day_first = format_date (year, second, first);
  g_autofree char *month_first = format_date (year, first, second);

  /* Hardly anyone who writes dots puts the month first. */
  if (order == RV_DATE_ORDER_UNKNOWN && mark == '.')
    order = RV_DATE_ORDER_DAY_FIRST;

  if (day_first == NULL || month_first == NULL)
    order = match->implied.date_order =
        day_first != NULL ? RV_DATE_ORDER_DAY_FIRST : RV_DATE_ORDER_MONTH_FIRST;

  set_readings (match, order != RV_DATE_ORDER_MONTH_FIRST ? g_steal_pointer (&day_first) : NULL,
                order != RV_DATE_ORDER_DAY_FIRST ? g_steal_pointer (&month_first) : NULL);
}

static char *
fetch_group (GMatchInfo *info, const char *name)
{
  char *text = g_match_info_fetch_named (info, name);

  return text != NULL ? text : g_strdup ("");
}

/* What the match of @info lacks is taken from @shared, the other end of its period, or NULL. */
static void
read_date (RvMatch *match, GMatchInfo *info, Form form, RvConventions conventions,
           const char *shared)
{
  g_autofree char *year_text = fetch_group (info, "year");
  g_autofree char *month_text = fetch_group (info, "month");
  g_autofree char *day_text = fetch_group (info, "day");
  g_autofree char *mark = fetch_group (info, "mark");
  int year = shared != NULL ? read_number (shared) : rv_years_read (year_text, conventions);
  int day = read_number (day_text);
  int month;

  if (shared != NULL && *month_text == '\0')
    month = read_number (shared + strlen ("YYYY-"));
  else if (g_ascii_isdigit (*month_text))
    month = read_number (month_text);
  else
    month = rv_months_find (month_text, conventions.languages);

  if (form != FORM_TWO_WAY)
    match->value = format_date (year, month, day);
  else if (strlen (day_text) == 2 && strlen (year_text) == 2 &&
           rv_languages_filter (conventions.languages, "dates.year_first") != 0)
    set_readings (
        match, format_date (rv_years_read (day_text, conventions), month, read_number (year_text)),
        format_date (year, month, day));
  else
    read_two_ways (match, year, day, month, *mark, conventions.date_order);

  if (form == FORM_TWO_WAY && conventions.may_have_year_first && match->other == NULL &&
      strlen (day_text) == 2 && strlen (year_text) == 2 &&
      rv_years_read (day_text, conventions) > year - MAX_AGE)
    set_readings (
        match, match->value,
        format_date (rv_years_read (day_text, conventions), month, read_number (year_text)));
}

/* Whether the @length bytes at @a have digits in the same places as those at @b, and else agree. */
static gboolean
have_same_shape (const char *a, const char *b, int length)
{
  for (int i = 0; i < length; i++)
    if (a[i] != b[i] && !(g_ascii_isdigit (a[i]) && g_ascii_isdigit (b[i])))
      return FALSE;
  return TRUE;
}

/* Whether the date starts and ends at word boundaries. A dash also counts as a boundary, as in a
 * period. If the date itself is written with dashes, one like it must be on the other side. */
static gboolean
stands_alone (const char *text, const RvMatch *match)
{
  const char *start = text + match->start;
  const char *end = text + match->end;
  int length = match->end - match->start;
  gboolean dashed = memchr (start, '-', length) != NULL;
  gboolean follows_dash =
      match->start > 0 && start[-1] == '-' &&
      (!dashed || (match->start > length && have_same_shape (start, start - length - 1, length)));
  gboolean precedes_dash = *end == '-' && (!dashed || have_same_shape (start, end + 1, length));

  /* This is the number of a house in Japan, as in 青葉区1-10-12. */
  if (dashed && strspn (start, G_CSET_DIGITS) < 4 &&
      rv_text_is_unspaced_letter (rv_text_char_before (text, match->start)))
    return FALSE;

  return (follows_dash || rv_text_is_boundary (text, match->start) ||
          rv_text_is_unspaced_letter (g_utf8_get_char (start))) &&
         (precedes_dash || rv_text_is_boundary (text, match->end) ||
          rv_text_is_unspaced_letter (rv_text_char_before (text, match->end))) &&
         !(*end == ':' && g_ascii_isdigit (end[1]));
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

/* Adds to @found the dates in one spelling that overlap none of @taken. */
static void
find_spelling (gsize index, const char *text, RvConventions conventions, GArray *taken,
               GArray *found)
{
  static GRegex *regexes[G_N_ELEMENTS (spellings)];
  GRegex *regex = rv_languages_regex (&regexes[index], spellings[index].pattern);
  int length = (int) strlen (text);

  for (int from = 0; from < length;)
    {
      g_autoptr (GMatchInfo) info = NULL;
      RvMatch match = { 0 };

      if (!g_regex_match_full (regex, text, length, from, 0, &info, NULL))
        break;

      g_match_info_fetch_pos (info, 0, &match.start, &match.end);
      if (stands_alone (text, &match) && !overlaps (taken, &match))
        read_date (&match, info, spellings[index].form, conventions, NULL);
      if (match.value != NULL)
        g_array_append_val (found, match);

      /* After a match that is no date, the scan resumes at its second character, since a real date
       * may start inside it. */
      from = match.value != NULL ? match.end : (int) (g_utf8_next_char (text + match.start) - text);
    }
}

/* Moves the dates of @found to @matches, except those that overlap one that starts earlier. */
static void
take_first_come (GArray *matches, GArray *found)
{
  int end = 0;

  g_array_sort (found, compare_starts);
  for (guint i = 0; i < found->len; i++)
    {
      RvMatch *match = &g_array_index (found, RvMatch, i);

      if (match->start < end)
        continue;
      end = match->end;
      g_array_append_val (matches, *match);
      *match = (RvMatch){ 0 };
    }
  g_array_set_size (found, 0);
}

/* Takes @first, which is nullable and was read in the year of @last. Returns it in the year before
 * if it is in a later month, and NULL if it cannot start a period that ends with @last. */
static char *
move_before (char *first, const char *last)
{
  g_autofree char *date = first;
  int order = date != NULL ? strncmp (date, last, strlen ("YYYY-MM")) : 0;

  if (order > 0)
    return format_date (read_number (date) - 1, read_number (date + strlen ("YYYY-")),
                        read_number (date + strlen ("YYYY-MM-")));
  return date != NULL && strcmp (date, last) < 0 ? g_steal_pointer (&date) : NULL;
}

/* Whether the start of a period that @info has matched is written in the manner of @last. */
static gboolean
fits_last_day (GMatchInfo *info, const char *text, const RvMatch *last)
{
  g_autofree char *month = fetch_group (info, "month");
  g_autofree char *mark = fetch_group (info, "mark");
  int number = read_number (text + last->start);

  if (*month == '\0')
    return number == read_number (last->value + strlen ("YYYY-MM-"));
  return *mark == '\0' || text[last->start + strspn (text + last->start, G_CSET_DIGITS)] == *mark;
}

/* Looks from byte @from on for the short start of a period that ends with @last. */
static RvMatch
find_start (const char *text, int from, const RvMatch *last, RvConventions conventions)
{
  static GRegex *regexes[G_N_ELEMENTS (starts)];
  RvMatch match = { 0 };

  if (last->start - from > MAX_START_LENGTH)
    from = (int) (g_utf8_prev_char (text + last->start - MAX_START_LENGTH + 1) - text);
  if (last->implied.date_order != RV_DATE_ORDER_UNKNOWN)
    conventions.date_order = last->implied.date_order;

  for (gsize i = 0; i < G_N_ELEMENTS (starts) && match.value == NULL && from < last->start; i++)
    {
      g_autoptr (GMatchInfo) info = NULL;
      RvMatch read = { 0 };

      if (!g_regex_match_full (rv_languages_regex (&regexes[i], starts[i].pattern), text,
                               last->start, from, 0, &info, NULL))
        continue;

      g_match_info_fetch_pos (info, 0, &match.start, &match.end);
      if (rv_text_is_boundary (text, match.start) && fits_last_day (info, text, last))
        read_date (&read, info, starts[i].form, conventions, last->value);
      set_readings (&match, move_before (read.value, last->value),
                    move_before (read.other, last->other != NULL ? last->other : last->value));
    }
  return match;
}

/* Looks up to byte @limit for the short end of a period that starts with @first. */
static RvMatch
find_end (const char *text, int limit, const RvMatch *first, RvConventions conventions)
{
  static GRegex *regex;
  g_autoptr (GMatchInfo) info = NULL;
  RvMatch match = { 0 };

  if (strncmp (text + first->start, first->value, strlen ("YYYY")) != 0 ||
      !g_regex_match_full (rv_languages_regex (&regex, SHORT_END), text, -1, first->end, 0, &info,
                           NULL))
    return match;

  g_match_info_fetch_pos (info, 0, &match.start, &match.end);
  if (match.end <= limit && stands_alone (text, &match))
    read_date (&match, info, FORM_FIXED, conventions, first->value);
  if (match.value != NULL && strcmp (match.value, first->value) <= 0)
    g_clear_pointer (&match.value, g_free);
  return match;
}

/* @matches must be sorted, and stay so. */
static void
complete_periods (GArray *matches, const char *text, RvConventions conventions)
{
  int length = (int) strlen (text);

  for (guint i = 0; i < matches->len; i++)
    {
      const RvMatch *date = &g_array_index (matches, RvMatch, i);
      RvMatch start = find_start (text, i > 0 ? date[-1].end : 0, date, conventions);
      RvMatch end =
          find_end (text, i + 1 < matches->len ? date[1].start : length, date, conventions);

      if (start.value != NULL)
        g_array_insert_vals (matches, i++, &start, 1);
      if (end.value != NULL)
        g_array_insert_vals (matches, ++i, &end, 1);
    }
}

static gboolean
contains_letter (const char *text)
{
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    if (g_unichar_isalpha (g_utf8_get_char (p)))
      return TRUE;
  return FALSE;
}

GArray *
rv_scan_dates (const char *text, RvConventions conventions)
{
  GArray *matches = rv_matches_new ();
  g_autoptr (GArray) found = NULL;
  gboolean has_letters;

  if (rv_text_count_digits (text, 0, (int) strlen (text)) < 3)
    return matches;

  found = rv_matches_new ();
  has_letters = contains_letter (text);
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      if ((has_letters || !spellings[i].has_letters) &&
          (spellings[i].flag == NULL ||
           rv_languages_filter (conventions.languages, spellings[i].flag) != 0))
        find_spelling (i, text, conventions, matches, found);
      if (i + 1 == G_N_ELEMENTS (spellings) || spellings[i + 1].rank != spellings[i].rank)
        take_first_come (matches, found);
    }

  g_array_sort (matches, compare_starts);
  complete_periods (matches, text, conventions);
  return matches;
}
