/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-csv.h"
#include "support/rv-fixture.h"

/* The rows with "/" between cells and " " between rows, or the error. Quotes are written as '. */
static char *
read_table (const char *text, gssize length)
{
  char *copy = length < 0 ? rv_test_requote (text) : g_memdup2 (text, length);
  g_autoptr (GBytes) bytes = g_bytes_new_take (copy, length < 0 ? strlen (text) : (gsize) length);
  g_autoptr (GError) error = NULL;
  g_autoptr (RvCsv) csv = rv_csv_new (bytes, &error);
  g_autoptr (GString) table = g_string_new (NULL);

  for (const char *const *cells = csv != NULL ? rv_csv_get_titles (csv) : NULL; cells != NULL;
       cells = rv_csv_read (csv, &error))
    {
      g_autofree char *row = g_strjoinv ("/", (GStrv) cells);

      g_string_append_printf (table, "%s%s", table->len > 0 ? " " : "", row);
    }
  return g_strdelimit (g_strdup (error != NULL ? error->message : table->str), "\"", '\'');
}

static void
test_spreadsheets_forms_give_the_same_rows (void)
{
  static const char *const files[] = {
    "name,rate\nA,'1,5'\nB,'2,5'\n",
    "name;rate\nA;1,5\nB;2,5",
    "name\trate\r\nA\t1,5\r\nB\t2,5\r\n",
    "name|rate\rA|1,5\rB|2,5\r",
    "\xef\xbb\xbf'name';'rate'\r\r\n'A';'1,5'\r\r\n'B';'2,5'\r\r\n",
    "sep=:\nname:rate\nA:1,5\nB:2,5\n",
    "\xef\xbb\xbf'sep=;'\r\nname;rate\r\nA;1,5\r\nB;2,5\r\n",
    "\n;\nname;rate\n\nA;1,5\n ; \nB;2,5\n;\n\n",
    "Vendors;\nname;rate\nA;1,5\nB;2,5\n",
    "Vendors, March\nname;rate\nA;1,5\nB;2,5\n",
    "Vendors\nAs of today\n\nname,rate\nA,'1,5'\nB,'2,5'\n",
    ";;\n;Vendors;\n;name;rate\n;A;1,5\n;B;2,5\n",
    "name;rate;;\nA;1,5\nB;2,5;;;;\n",
    " name ; rate \n\u00a0A ; '1,5' \nB;='2,5'\n",
    "name;rate\nA;1,5\nname;rate\nB;2,5\n",
    "name;rate\n;(%)\nA;1,5\nB;2,5\n",
    "name;rate\n----;----\nA;1,5\nB;2,5\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *table = read_table (files[i], -1);

      g_test_message ("File %u", i);
      g_assert_cmpstr (table, ==, "name/rate A/1,5 B/2,5");
    }
}

static void
test_cells_stay_as_typed (void)
{
  static const char *const cases[][2] = {
    { "a,b\n'x ''y''\r\nz',000123\n", "a/b x 'y'\nz/000123" },
    { "a,b\n12' pipe,=1+1\n", "a/b 12' pipe/=1+1" },
    { "a,b,c\n,,z\nx,,\n", "a/b/c //z x//" },
    { "a,tags\nx,p;q\ny,r;s\n", "a/tags x/p;q y/r;s" },
    { "Price, net;b;c\n1,5;x;y\n", "Price, net/b/c 1,5/x/y" },
    { "name\nAcme, Inc.\nBolt\nCrane\n", "name Acme, Inc. Bolt Crane" },
    { "name\nBolt, Nut, Screw\nCrane\nDock\n", "name Bolt, Nut, Screw Crane Dock" },
    { "a;b;c\nx;y;1,5\nz;y;2,5\n\nSumme:;;4,0\n\n", "a/b/c x/y/1,5 z/y/2,5" },
    { "a,b,id\nx,,1\ny,,2\nTotal,,4\n", "a/b/id x//1 y//2 Total//4" },
    { "name,id\nAcme,1\nBolt,2\nTotal,3\n", "name/id Acme/1 Bolt/2 Total/3" },
    { "Saved:;today;\n;;\na;b;c\nx;y;z\n", "a/b/c x/y/z" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *table = read_table (cases[i][0], -1);

      g_assert_cmpstr (table, ==, cases[i][1]);
    }
}

static void
test_faults_are_named_by_line (void)
{
  static const char *const cases[][2] = {
    { "", "empty" },
    { "\xef\xbb\xbf\r\n", "empty" },
    { "a,b\n'x\ny',1\nz\n", "Line 4 has 1 cell, but the header has 2" },
    { "a,b\n1,2,3\n4,5,6\n", "Line 2 has 3 cells" },
    { "a;b\nx;1,5;y\nx;2,5\nx;3,5\n", "Line 2 has 3 cells" },
    { "Vendors\na,b\n1,2,3\n4\n5,6,7\n", "Line 3 has 3 cells" },
    { "a,,c\n1,,3\n1,2,3\n", "Line 3 has a value in column 2" },
    { "a,b\n1,2\n'3,4\n5,6\n", "quote in line 3 is never closed" },
    { "a,b\n1,2\n'The 'Best' Ltd',4\n", "cell in line 3 goes on" },
    { "a,b\r\n1,2\r\nM\xfcller,4\r\n", "Line 3 is not UTF-8" },
    { "\xff\xfe"
      "a",
      "Line 1 is not UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *message = read_table (cases[i][0], -1);

      rv_assert_contains (message, cases[i][1]);
    }
}

static void
test_limits_are_stated (void)
{
  g_autofree char *cell = g_strnfill (RV_CSV_MAX_CELL_BYTES + 1, 'x');
  g_autofree char *long_file = g_strconcat ("a,b\n1,", cell, NULL);
  g_autofree char *too_long = read_table (long_file, -1);
  g_autoptr (GString) wide_file = g_string_new ("c");
  g_autofree char *too_wide = NULL;

  for (int i = 0; i < RV_CSV_MAX_COLUMNS; i++)
    g_string_append_printf (wide_file, ",c%d", i);
  too_wide = read_table (g_string_append (wide_file, "\n1\n")->str, -1);

  rv_assert_contains (too_long, "line 2 is longer than 10000 bytes");
  rv_assert_contains (too_wide, "Line 1 has more than 100 columns");
}

static char *
make_cell (GRand *rand)
{
  static const char *const pieces[] = { "a", "é", ",", ";", "\t", "|", "\"", "\n", " " };
  GString *cell = g_string_new ("<");

  for (int n = g_rand_int_range (rand, 0, 5); n > 0; n--)
    g_string_append (cell, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (g_string_append_c (cell, '>'), FALSE);
}

static void
test_any_quoted_table_comes_back (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  for (int round = 0; round < 500; round++)
    {
      char separator = ",;\t|"[round % 4];
      g_autoptr (GString) file = g_string_new (NULL);
      g_autoptr (GString) expected = g_string_new ("x/y/z");
      g_autofree char *table = NULL;

      g_string_printf (file, "x%cy%cz", separator, separator);
      for (int i = 0; i < 12; i++)
        {
          g_autofree char *cell = make_cell (rand);
          g_autoptr (GString) quoted = g_string_new (cell);

          g_string_replace (quoted, "\"", "\"\"", 0);
          g_string_append_printf (file, "%c\"%s\"", i % 3 == 0 ? '\n' : separator, quoted->str);
          g_string_append_printf (expected, "%c%s", i % 3 == 0 ? ' ' : '/', cell);
        }
      table = read_table (file->str, (gssize) file->len);
      g_assert_cmpstr (table, ==, g_strdelimit (expected->str, "\"", '\''));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/csv/spreadsheets-forms-give-the-same-rows",
                   test_spreadsheets_forms_give_the_same_rows);
  g_test_add_func ("/csv/cells-stay-as-typed", test_cells_stay_as_typed);
  g_test_add_func ("/csv/faults-are-named-by-line", test_faults_are_named_by_line);
  g_test_add_func ("/csv/limits-are-stated", test_limits_are_stated);
  g_test_add_func ("/csv/any-quoted-table-comes-back", test_any_quoted_table_comes_back);

  return g_test_run ();
}
