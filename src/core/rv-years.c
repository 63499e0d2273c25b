/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-years.h"

#include <string.h>

#define FIRST_YEAR 1900
#define LAST_YEAR 2199

/* The Buddhist years that are read as such are those from 2007 to 2056. */
#define BUDDHIST_CENTURY 2500
#define FIRST_SHORT_BUDDHIST_YEAR 50
#define BUDDHIST_LEAD 543

#define FIRST_SHORT_YEAR_OF_1900S 70

#define ERA_PREFIX "dates.eras."

/* Returns 0 if no pack has the era. */
static int
find_first_year (const char *era)
{
  const GPtrArray *languages = rv_languages_list ();

  for (guint i = 0; i < languages->len; i++)
    {
      GHashTableIter iter;
      gpointer key;
      gpointer names;

      g_hash_table_iter_init (&iter, ((RvLanguage *) languages->pdata[i])->lists);
      while (g_hash_table_iter_next (&iter, &key, &names))
        if (g_str_has_prefix (key, ERA_PREFIX) && g_strv_contains (names, era))
          return (int) g_ascii_strtoll ((char *) key + strlen (ERA_PREFIX), NULL, 10);
    }
  return 0;
}

/* A year such as 69 is far more often the Buddhist 2569 than 1969 or 2069, so it is not read unless
 * the document tells. */
static int
add_century (int year, RvConventions conventions)
{
  if (year < FIRST_SHORT_BUDDHIST_YEAR)
    return 2000 + year;
  if (conventions.has_buddhist_years)
    return BUDDHIST_CENTURY + year;
  return year >= FIRST_SHORT_YEAR_OF_1900S ? 1900 + year : 0;
}

int
rv_years_read (const char *text, RvConventions conventions)
{
  const char *digits;
  int year;

  g_return_val_if_fail (text != NULL, 0);

  digits = text + strcspn (text, G_CSET_DIGITS);
  year = (int) g_ascii_strtoll (digits, NULL, 10);
  if (digits > text)
    {
      g_autofree char *era = g_strstrip (g_strndup (text, digits - text));

      year += find_first_year (era) - 1;
    }
  else if (strlen (digits) == 2)
    {
      year = add_century (year, conventions);
    }

  if (year >= BUDDHIST_CENTURY + FIRST_SHORT_BUDDHIST_YEAR && year < BUDDHIST_CENTURY + 100)
    year -= BUDDHIST_LEAD;
  return year >= FIRST_YEAR && year <= LAST_YEAR ? year : 0;
}
