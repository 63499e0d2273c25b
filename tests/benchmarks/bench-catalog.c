/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "exchange/rv-catalog-import.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

/* Imports made-up vendors and times searches for them. Takes the number of rows as its argument,
 * and fails if a median is over the target. */

#define DEFAULT_ROWS 1000000
#define QUERIES 200
#define RESULTS 10
#define TARGET_MS 20.0
#define SURNAMES 200000
#define CITIES 2000

/* clang-format off */
static const char *const syllables[] = {
  "al", "an", "ber", "bro", "cal", "chen", "dal", "der", "el", "en", "fal", "fer", "gar", "gren",
  "hal", "hof", "in", "is", "jan", "kel", "kra", "lan", "lin", "mar", "mo", "nor", "ni", "ol",
  "pel", "pra", "quin", "ren", "ro", "san", "stel", "ton", "tri", "ul", "val", "win",
};
static const char *const trades[] = {
  "Trading", "Services", "Consulting", "Logistics", "Systems", "Construction", "Electrical",
  "Supplies", "Foods", "Engineering", "Media", "Printing", "Textiles", "Software", "Transport",
  "Packaging", "Metals", "Medical", "Catering", "Cleaning", "Timber", "Plastics", "Energy", "Tools",
};
static const char *const forms[] = { "Ltd", "GmbH", "S.A.", "B.V.", "Inc.", "S.r.l.", "AB", "LLC" };
/* clang-format on */

typedef struct
{
  char words[3][32];
  const char *form;
  char city[32];
  char iban[23];
} Vendor;

typedef enum
{
  EXACT,
  MISSPELT,
  REORDERED,
  SPACED_IBAN,
  UNKNOWN,
  LOOK_UP,
  N_KINDS,
} Kind;

/* Low numbers are far more common, as some names are. */
static guint
pick_skewed (GRand *rand, guint count)
{
  double x = g_rand_double (rand);

  return (guint) (x * x * x * count);
}

static void
write_word (char *word, gsize size, guint number)
{
  *word = '\0';
  for (number += G_N_ELEMENTS (syllables); number > 0; number /= G_N_ELEMENTS (syllables))
    g_strlcat (word, syllables[number % G_N_ELEMENTS (syllables)], size);
  *word = g_ascii_toupper (*word);
}

static void
make_vendor (GRand *rand, Vendor *vendor)
{
  write_word (vendor->words[0], sizeof vendor->words[0], pick_skewed (rand, SURNAMES));
  write_word (vendor->words[1], sizeof vendor->words[1], pick_skewed (rand, SURNAMES));
  g_strlcpy (vendor->words[2], trades[pick_skewed (rand, G_N_ELEMENTS (trades))],
             sizeof vendor->words[2]);
  write_word (vendor->city, sizeof vendor->city, pick_skewed (rand, CITIES));
  vendor->form = forms[pick_skewed (rand, G_N_ELEMENTS (forms))];

  g_strlcpy (vendor->iban, "DE00000000000000000000", sizeof vendor->iban);
  for (gsize i = 2; i < sizeof vendor->iban - 1; i++)
    vendor->iban[i] = (char) g_rand_int_range (rand, '0', '9' + 1);
}

/* Keeps QUERIES of the vendors, evenly spread. */
static void
write_vendors (const char *path, guint n_rows, GRand *rand, Vendor *kept)
{
  g_autoptr (GString) csv = g_string_new ("Name,VAT ID,IBAN,City\n");

  for (guint i = 0; i < n_rows; i++)
    {
      Vendor *vendor = &kept[(guint64) i * QUERIES / n_rows];

      make_vendor (rand, vendor);
      g_string_append_printf (csv, "%s %s %s %s,DE%09d,%s,%s\n", vendor->words[0], vendor->words[1],
                              vendor->words[2], vendor->form,
                              g_rand_int_range (rand, 0, 1000000000), vendor->iban, vendor->city);
    }
  g_assert_true (g_file_set_contents (path, csv->str, (gssize) csv->len, NULL));
}

static void
misspell (GRand *rand, char *word)
{
  int at = g_rand_int_range (rand, 0, (int) strlen (word) - 1);
  char was = word[at];

  switch (g_rand_int_range (rand, 0, 3))
    {
    case 0:
      memmove (word + at, word + at + 1, strlen (word + at));
      break;
    case 1:
      word[at] = word[at + 1];
      word[at + 1] = was;
      break;
    default:
      word[at] = (char) g_rand_int_range (rand, 'a', 'z' + 1);
    }
}

static char *
write_query (GRand *rand, Kind kind, Vendor vendor)
{
  const char *iban = vendor.iban;

  if (kind == SPACED_IBAN || kind == LOOK_UP)
    return g_strdup_printf ("%.4s %.4s %.4s %.4s %.4s %.2s", iban, iban + 4, iban + 8, iban + 12,
                            iban + 16, iban + 20);
  if (kind == REORDERED)
    return g_strdup_printf ("%s, %s %s Limited", vendor.words[2], vendor.words[1], vendor.words[0]);

  if (kind == UNKNOWN)
    make_vendor (rand, &vendor);
  if (kind == MISSPELT)
    misspell (rand, vendor.words[g_rand_int_range (rand, 0, 3)]);
  return g_strjoin (" ", vendor.words[0], vendor.words[1], vendor.words[2], vendor.form, NULL);
}

static gboolean
has_vendor (JsonArray *rows, const Vendor *vendor)
{
  for (guint i = 0; i < rv_json_length (rows); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object (rv_json_object_at (rows, i), "values"), "iban"),
                   vendor->iban) == 0)
      return TRUE;
  return FALSE;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
measure (RvProject *project, GRand *rand, Kind kind, const Vendor *vendors)
{
  static const char *const titles[] = { "exact name",  "misspelt name", "reordered name",
                                        "spaced IBAN", "unknown name",  "exact look-up" };
  double times[QUERIES];
  int n_found = 0;

  for (int i = 0; i < QUERIES; i++)
    {
      g_autofree char *query = write_query (rand, kind, vendors[i]);
      g_autoptr (GError) error = NULL;
      gint64 start = g_get_monotonic_time ();
      g_autoptr (JsonArray) rows =
          kind == LOOK_UP ? rv_catalogs_look_up (project, "vendors", "iban", query, RESULTS, &error)
                          : rv_catalogs_search (project, "vendors", NULL, query, RESULTS, &error);

      times[i] = (double) (g_get_monotonic_time () - start) / 1000;
      g_assert_no_error (error);
      n_found += has_vendor (rows, &vendors[i]);
    }

  qsort (times, QUERIES, sizeof *times, compare_times);
  g_print ("%-15s median %5.1f ms, 95th percentile %5.1f ms, found %d of %d\n", titles[kind],
           times[QUERIES / 2], times[QUERIES * 95 / 100], n_found, kind == UNKNOWN ? 0 : QUERIES);
  return times[QUERIES / 2];
}

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      remove_tree (child);
    }
  (void) g_remove (path);
}

int
main (int argc, char **argv)
{
  guint n_rows = argc > 1 ? MAX (g_ascii_strtoull (argv[1], NULL, 10), QUERIES) : DEFAULT_ROWS;
  g_autofree char *folder = g_dir_make_tmp ("reviewer-bench-XXXXXX", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, "vendors.csv", NULL);
  g_autoptr (GFile) stored = g_file_new_build_filename (folder, "catalogs", "1.db", NULL);
  g_autofree Vendor *vendors = g_new0 (Vendor, QUERIES);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GError) error = NULL;
  g_autoptr (RvCatalog) catalog = NULL;
  RvProject *project = rv_project_open (folder, RV_PROJECT_CREATE, &error);
  gboolean is_fast = TRUE;
  GStatBuf status;
  gint64 start;

  g_assert_no_error (error);
  write_vendors (g_file_peek_path (file), n_rows, rand, vendors);

  start = g_get_monotonic_time ();
  catalog = rv_catalog_import (project, "vendors", file, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpint (g_stat (g_file_peek_path (stored), &status), ==, 0);
  g_print ("%d rows imported in %.0f s, taking %.0f MB\n", (int) catalog->n_rows,
           (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC,
           (double) status.st_size / 1e6);

  for (Kind kind = EXACT; kind < N_KINDS; kind++)
    is_fast &= measure (project, rand, kind, vendors) <= TARGET_MS;

  rv_project_close (project);
  remove_tree (folder);
  return is_fast ? EXIT_SUCCESS : EXIT_FAILURE;
}
