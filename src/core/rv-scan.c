/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-scan.h"

static void
match_clear (gpointer data)
{
  RvMatch *match = data;

  g_free (match->value);
  g_free (match->other);
}

GArray *
rv_matches_new (void)
{
  GArray *matches = g_array_new (FALSE, TRUE, sizeof (RvMatch));

  g_array_set_clear_func (matches, match_clear);
  return matches;
}
