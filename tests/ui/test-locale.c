/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "ui/rv-spelling.h"

#include <locale.h>

#define LARGE_TOTAL "'total': '119.00'|'total': '1234.50'"

/* In Latin-1, which takes localedef a fraction of the time. */
static gboolean
use_locale (const char *name)
{
  g_autofree char *path = g_build_filename (g_getenv ("LOCPATH"), name, NULL);
  g_autoptr (GSubprocess) process =
      g_file_test (path, G_FILE_TEST_EXISTS)
          ? NULL
          : g_subprocess_new (G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, "localedef", "-i", name,
                              "-f", "ISO-8859-1", path, NULL);

  if (process != NULL)
    g_subprocess_wait (process, NULL, NULL);
  if (setlocale (LC_NUMERIC, name) != NULL && setlocale (LC_TIME, name) != NULL &&
      setlocale (LC_CTYPE, name) != NULL)
    return TRUE;

  g_test_skip_printf ("localedef cannot build %s", name);
  return FALSE;
}

static void
assert_spelled (RvType type, const char *canonical, const char *expected)
{
  g_autofree char *text = rv_spell (type, canonical);

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_round_trip (RvType type, const char *canonical)
{
  g_autofree char *text = rv_spell (type, canonical);
  g_autofree char *other = NULL;
  g_autofree char *value = rv_normalize (type, text, rv_spelling_get_conventions (), &other);

  g_assert_cmpstr (value, ==, canonical);
  g_assert_cmpstr (other, ==, NULL);
}

static void
assert_all_read_back (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int i = 0; i < 240; i++)
    {
      g_autofree char *figure = g_strdup_printf ("%s%d.%0*d", i % 5 == 0 ? "-" : "",
                                                 g_rand_int_range (rand, 0, 2 << (i % 29)), i % 4,
                                                 g_rand_int_range (rand, 1, 1000));
      g_autofree char *amount = rv_normalize_number (RV_TYPE_AMOUNT, figure);
      g_autofree char *number = rv_normalize_number (RV_TYPE_NUMBER, figure);
      g_autofree char *date =
          g_strdup_printf ("2026-%02d-%02d", i % 12 + 1, g_rand_int_range (rand, 1, 29));

      assert_round_trip (RV_TYPE_AMOUNT, amount);
      assert_round_trip (RV_TYPE_NUMBER, number);
      assert_round_trip (RV_TYPE_DATE, date);
    }
}

static void
test_german (void)
{
  g_autoptr (RvMessage) message = NULL;
  g_autofree char *sentence = NULL;
  g_autofree char *sought = NULL;

  if (!use_locale ("de_DE"))
    return;

  assert_spelled (RV_TYPE_AMOUNT, "-1234567.50", "-1.234.567,50");
  assert_spelled (RV_TYPE_NUMBER, "1234", "1234");
  assert_spelled (RV_TYPE_DATE, "2026-03-04", "04.03.2026");
  assert_spelled (RV_TYPE_TEXT, "2026.15", "2026.15");
  assert_spelled (RV_TYPE_AMOUNT, "about 12.5", "about 12.5");
  assert_all_read_back ();

  message = rv_message_new (RV_MESSAGE_TWO_READINGS, RV_ARG_TEXT ("No. 2026.15"),
                            RV_ARG_TEXT ("1.234"), RV_ARG_VALUE (RV_TYPE_DATE, "2026-03-04"),
                            RV_ARG_VALUE (RV_TYPE_AMOUNT, "1234.50"));
  sentence = rv_spell_message (message);
  g_assert_cmpstr (sentence, ==, "No. 2026.15: “1.234” can be read as 04.03.2026 or as 1.234,50.");
  sought = rv_spelling_recognize ("1.234,50");
  g_assert_cmpstr (sought, ==, "1234.50");
  g_assert_null (rv_spelling_recognize ("1042"));
}

static void
test_french (void)
{
  if (!use_locale ("fr_FR"))
    return;

  assert_spelled (RV_TYPE_AMOUNT, "1234.50", "1\u00a0234,50");
  assert_spelled (RV_TYPE_DATE, "2026-08-04", "4 août 2026");
  assert_all_read_back ();
}

static void
enter (Fixture *f, const char *name, const char *typed, const char *path, const char *stored)
{
  type_value (f, name, typed);
  rv_desk_commit (RV_DESK (find_by_type (f->window, RV_TYPE_DESK)));
  wait_for_record (f, 1, path, stored);
}

/* The page is English, and spells its own figures with a point. */
static void
test_german_desk (Fixture *f, gconstpointer data)
{
  if (!use_locale ("de_DE"))
    return;

  skip_agent (f);
  rv_sample_import (f->project, "Reminders cost 11.00|Lot of 2,500 pieces", LARGE_TOTAL);
  rv_fixture_advance (f->project);
  open_window (f);
  wait_for_text (f, "1.234,50 EUR");
  wait_for_text (f, "Set Total to 119,00");
  wait_for_text (f, "Sum 100,00");
  g_assert_null (find_text (f->window, "1234.50"));
  g_assert_cmpstr (read_value (f, "total"), ==, "1.234,50");
  g_assert_cmpstr (read_value (f, "invoice_date"), ==, "04.03.2026");
  keep_picture (f->window, "german");

  gtk_widget_grab_focus (find_value (f, "invoice_date"));
  gtk_widget_grab_focus (find_value (f, "total"));
  enter (f, "tax_total", "1.900,00", "documents.0.fields.tax_total.value", "1900.00");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "total.source"), ==, "extraction");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "invoice_date.source"), ==, "extraction");

  enter (f, "line_items[1].quantity", "1,125", "documents.0.tables.line_items.0.quantity.contested",
         "true");
  enter (f, "line_items[2].quantity", "2,500", "documents.0.tables.line_items.1.quantity.value",
         "2500");
  click (f->window, "Activity");
  wait_for_text (f, "1.900,00");
}

static void
test_french_desk (Fixture *f, gconstpointer data)
{
  if (!use_locale ("fr_FR"))
    return;

  skip_agent (f);
  rv_sample_import (f->project, "27 February 2026|02/27/2026", LARGE_TOTAL);
  rv_fixture_advance (f->project);
  open_window (f);
  wait_until (g_str_equal (read_value (f, "invoice_date"), "4 mars 2026"));
  enter (f, "due_date", "05/06/2026", "documents.0.fields.due_date.contested", "true");
  enter (f, "due_date", "5 juin 2026", "documents.0.fields.due_date.value", "2026-06-05");
  wait_until (g_str_equal (read_value (f, "due_date"), "5 juin 2026"));
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  g_setenv ("LOCPATH", folder, TRUE);
  g_test_add_func ("/locale/german-spelling-reads-back", test_german);
  g_test_add_func ("/locale/french-spelling-reads-back", test_french);
  add_test ("/locale/figures-with-two-readings-need-the-page", test_german_desk);
  add_test ("/locale/dates-with-two-readings-need-the-page", test_french_desk);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
