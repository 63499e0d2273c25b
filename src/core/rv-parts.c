/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-parts.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-text.h"

static gboolean
read_part (const char *text, int next, int n_pages, RvPart *part, GError **error)
{
  static GRegex *range;
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  gint64 first;
  gint64 last;

  if (!g_regex_match (
          rv_text_regex (&range, "^\\s*([0-9]{1,9})\\s*(?|[-–]\\s*([0-9]{0,9})|)\\s*\\z"), text, 0,
          &match))
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("“%s” names no pages. Write them as in 1-2,3,4- or as “each”."), text);

  from = g_match_info_fetch (match, 1);
  to = g_match_info_get_match_count (match) > 2 ? g_match_info_fetch (match, 2) : g_strdup (from);
  first = g_ascii_strtoll (from, NULL, 10);
  last = *to != '\0' ? g_ascii_strtoll (to, NULL, 10) : n_pages;

  if (MAX (first, last) > n_pages)
    return rv_fail (error, RV_ERROR_INVALID,
                    ngettext ("It has only %d page.", "It has only %d pages.", n_pages), n_pages);
  if (first > next)
    return rv_fail (error, RV_ERROR_INVALID, _ ("Page %d would be in no document."), next);
  if (first < next || last < first)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The pages must be in order, each of them once."));

  *part = (RvPart){ (int) first, (int) (last - first + 1) };
  return TRUE;
}

GArray *
rv_parts_parse (const char *text, int n_pages, GError **error)
{
  gboolean is_each;
  g_auto (GStrv) ranges = NULL;
  g_autoptr (GArray) parts = NULL;
  int next = 1;

  g_return_val_if_fail (text != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  is_each = g_ascii_strcasecmp (text, "each") == 0;
  ranges = g_strsplit (text, ",", -1);
  parts = g_array_new (FALSE, FALSE, sizeof (RvPart));
  while (is_each ? next <= n_pages : ranges[parts->len] != NULL)
    {
      RvPart part = { next, 1 };

      if (!is_each && !read_part (ranges[parts->len], next, n_pages, &part, error))
        return NULL;
      g_array_append_val (parts, part);
      next += part.n_pages;
    }

  if (next > n_pages)
    return g_steal_pointer (&parts);

  g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("Page %d would be in no document."), next);
  return NULL;
}
