/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-csv-writer.h"

#define MARK "\xEF\xBB\xBF"

static void
assert_cell (void (*add) (RvCsvWriter *, const char *), const char *text, const char *cell)
{
  RvCsvWriter *writer = rv_csv_writer_new ();
  g_autofree char *expected = g_strconcat (MARK, cell, ",\r\nend\r\n", NULL);
  g_autofree char *csv = NULL;

  add (writer, text);
  add (writer, NULL);
  rv_csv_writer_end_row (writer);
  rv_csv_writer_add_text (writer, "end");
  rv_csv_writer_end_row (writer);
  csv = rv_csv_writer_finish (writer);
  g_assert_cmpstr (csv, ==, expected);
}

static void
test_text_stays_text (void)
{
  static const char *const cases[][2] = {
    { "Müller-Lüdenscheid", "Müller-Lüdenscheid" },
    { "a, \"b\"\nc", "\"a, \"\"b\"\"\nc\"" },
    { "=1+1", "'=1+1" },
    { "+1", "'+1" },
    { "-1", "'-1" },
    { "@SUM(A1)", "'@SUM(A1)" },
    { " =1", "' =1" },
    { "＝1", "'＝1" },
    { "a;=1", "\"a;'=1\"" },
    { "a\n=1", "\"a\n'=1\"" },
    { "\xFF", "\xEF\xBF\xBD" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_cell (rv_csv_writer_add_text, cases[i][0], cases[i][1]);
}

static void
test_only_a_number_passes_as_one (void)
{
  assert_cell (rv_csv_writer_add_number, "-143.40", "-143.40");
  assert_cell (rv_csv_writer_add_number, "-1+A1", "'-1+A1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv-writer/text-stays-text", test_text_stays_text);
  g_test_add_func ("/csv-writer/only-a-number-passes-as-one", test_only_a_number_passes_as_one);
  return g_test_run ();
}
