/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* An extraction file that repeats one part, with double quotes for the single ones. A "#" in the
 * part is its number. */
typedef struct
{
  const char *cause;
  const char *start;
  const char *part;
  guint count;
  const char *end;
} RvExcess;

#define UBL_ROOT "<Invoice xmlns='urn:oasis:names:specification:ubl:schema:xsd:Invoice-2'>"
#define OWN_ROWS "{'class': 'invoice', 'tables': {'line_items': ["
#define ISSUED "{'issuer': 'a', 'amount': "
#define TEN(text) text text text text text text text text text text

/* Those with a small count just pass a limit. The others fill as much of the 16 MB as does harm. */
static const RvExcess rv_excesses[] = {
  { "100 levels", "", "[", 101, "" },
  { "1000 members", "{", "'#': 0,", 1000, "'a': 0}" },
  { "5000 rows", OWN_ROWS, "{'amount': #},", 5001, "{}]}}" },
  { "5000 rows", ISSUED "1, 'lines': [", "{'qty': #},", 5001, "{}]}" },
  { "5000 values", ISSUED "[", "#,", 5000, "0]}" },
  { "2000 names", "{'entities': [", "{'type': '#', 'mentionText': 'a'},", 2001, "{}]}" },
  { "4000 characters", UBL_ROOT "<ID>", "1", 4001, "</ID></Invoice>" },
  { "100 levels", UBL_ROOT, "<a>", 100, "" },
  { "5000 rows", UBL_ROOT, "<InvoiceLine/>", 5001, "</Invoice>" },
  { "5000 different names", UBL_ROOT, "<a#/>", 5000, "</Invoice>" },
  { "200 attributes", UBL_ROOT "<a", " a#=''", 200, "/></Invoice>" },
  { "128 kB", UBL_ROOT "<a", " a#=''", 19000, "/></Invoice>" },

  { "16 MB", "", TEN (" "), 1700000, "{}" },
  { "1000000 values", "[", "0,", 8000000, "0]" },
  { "no result of", "{'a': [", "{'a': 0},", 499000, "0]}" },
  { "4000 characters", "{'fields': {'total': '", TEN ("\t"), 1600000, "'}}" },
  { "5000 rows", OWN_ROWS, "{'amount': '" TEN (TEN ("1;")) "'},", 70000, "{}]}}" },
  { "200000 cells", "{'entities': [{'type': 'a', 'properties': [",
    "{'type': 'a', 'mentionText': 'a'},", 330000, "{}]}]}" },
  { "500000 elements", UBL_ROOT, "<a/>", 4000000, "</Invoice>" },
  { "5000 different names", UBL_ROOT, "<?a#?> ", 1200000, "</Invoice>" },
  { "128 kB", UBL_ROOT "<a", " a#=''", 1300000, "/></Invoice>" },
  { "4000 characters", UBL_ROOT "<ID>", "&amp;", 3300000, "</ID></Invoice>" },
};

static inline GBytes *
rv_excess_write (const RvExcess *self)
{
  g_auto (GStrv) halves = g_strsplit (self->part, "#", 2);
  GString *text = g_string_new (self->start);

  for (guint i = 0; i < self->count; i++)
    if (halves[1] != NULL)
      g_string_append_printf (text, "%s%u%s", halves[0], i, halves[1]);
    else
      g_string_append (text, self->part);
  g_strdelimit (g_string_append (text, self->end)->str, "'", '"');
  return g_string_free_to_bytes (text);
}
