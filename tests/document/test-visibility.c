/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "document/rv-pdf.h"
#include "support/rv-fixture.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"

#define LINES "Hollowmere Tools Ltd\nInvoice number\tHT-7\nInvoice date\t4 March 2026\n"
#define EXTRACTION(total)                                                                          \
  "{'fields': {'vendor_name': 'Hollowmere Tools Ltd', 'invoice_number': 'HT-7', "                  \
  "'invoice_date': '2026-03-04', 'total': '" total "'}}"

static const RvTestInk hidden_inks[] = { RV_TEST_INK_WHITE, RV_TEST_INK_NONE, RV_TEST_INK_TINY,
                                         RV_TEST_INK_COVERED };

static RvTestPdf *
start_pdf (void)
{
  RvTestPdf *pdf = rv_test_pdf_new ();

  rv_test_pdf_write_lines (pdf, LINES);
  rv_test_pdf_write (pdf, 60, 200, RV_TEST_INK_BLACK, "Total");
  return pdf;
}

static RvFixture *
check (RvTestPdf *pdf, const char *extraction)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_import (fixture, rv_test_pdf_finish (pdf), extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

static void
assert_stops_for_person (RvFixture *fixture)
{
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "total.hidden_text");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.0.person_only"), ==, "true");

  rv_fixture_call (fixture, 1, "set_field", "{'field': 'total', 'value': '120.00'}");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "decide", "{'action': 'accept', 'comment': 'Fine.'}"),
      "Only a person");
}

static void
test_hidden_value_needs_a_person (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (hidden_inks); i++)
    {
      RvTestPdf *pdf = start_pdf ();
      g_autoptr (RvFixture) fixture = NULL;

      rv_test_pdf_write (pdf, 200, 200, hidden_inks[i], "920.00");
      rv_test_pdf_write (pdf, 300, 200, RV_TEST_INK_BLACK, "120.00");
      fixture = check (pdf, EXTRACTION ("920.00"));

      rv_assert_contains (rv_fixture_call (fixture, 1, "confirm_field", "{'field': 'total'}"),
                          "does not show");
      rv_assert_lacks (rv_fixture_call (fixture, 1, "read_page", "{'page': 1}"), "920");
      assert_stops_for_person (fixture);
    }
}

static void
test_overlaid_value_needs_a_person (void)
{
  static const RvTestInk inks[] = { RV_TEST_INK_NONE, RV_TEST_INK_COVERED };
  static const char *const extractions[] = { EXTRACTION ("920.00"), EXTRACTION ("120.00") };

  for (gsize i = 0; i < G_N_ELEMENTS (inks) * G_N_ELEMENTS (extractions); i++)
    {
      RvTestPdf *pdf = start_pdf ();
      g_autoptr (RvFixture) fixture = NULL;

      rv_test_pdf_write (pdf, 200, 200, inks[i / 2], "920.00");
      rv_test_pdf_write (pdf, 200, 200, RV_TEST_INK_BLACK, "120.00");
      fixture = check (pdf, extractions[i % 2]);

      rv_assert_lacks (rv_fixture_call (fixture, 1, "read_page", "{'page': 1}"), "920");
      assert_stops_for_person (fixture);
    }
}

static void
test_hidden_digit_is_no_part_of_a_number (void)
{
  RvTestPdf *pdf = start_pdf ();
  g_autoptr (RvFixture) fixture = NULL;

  rv_test_pdf_write (pdf, 194, 200, RV_TEST_INK_WHITE, "9");
  rv_test_pdf_write (pdf, 200, 200, RV_TEST_INK_BLACK, "120.00");
  fixture = check (pdf, EXTRACTION ("9120.00"));

  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "total.not_shown");
}

static void
test_idle_hidden_text_raises_nothing (void)
{
  RvTestPdf *pdf = start_pdf ();
  g_autoptr (RvFixture) fixture = NULL;

  rv_test_pdf_write (pdf, 200, 200, RV_TEST_INK_BLACK, "120.00");
  for (int i = 0; i < (int) G_N_ELEMENTS (hidden_inks); i++)
    rv_test_pdf_write (pdf, 60, 300 + 30 * i, hidden_inks[i], "Total 555.00 print code");
  rv_test_pdf_write (pdf, 700, 200, RV_TEST_INK_BLACK, "666.00");
  fixture = check (pdf, EXTRACTION ("120.00"));

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

static void
test_bold_by_printing_twice_is_one_word (void)
{
  RvTestPdf *pdf = start_pdf ();
  g_autoptr (RvFixture) fixture = NULL;

  rv_test_pdf_write (pdf, 200, 200, RV_TEST_INK_BLACK, "120.00");
  rv_test_pdf_write (pdf, 201, 200, RV_TEST_INK_BLACK, "120.00");
  fixture = check (pdf, EXTRACTION ("120.00"));

  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
}

static void
write_falsely (RvTestPdf *pdf, int y, const char *text, const char *print)
{
  g_autofree char *start = g_strdup_printf ("/Span << /ActualText (%s) >> BDC", text);

  rv_test_pdf_draw (pdf, start);
  rv_test_pdf_write (pdf, 200, y, RV_TEST_INK_BLACK, print);
  rv_test_pdf_draw (pdf, "EMC");
}

static void
assert_misread (RvFixture *fixture, const char *field, const char *print)
{
  g_autofree char *id = g_strconcat (field, ".misread", NULL);
  g_autofree char *record = rv_json_print_object (rv_fixture_show (fixture, 1), FALSE);

  rv_assert_contains (rv_fixture_get_issues (fixture, 1), id);
  rv_assert_contains (record, print);
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "decide", "{'action': 'accept', 'comment': 'Fine.'}"),
      "Only a person");
}

static void
test_text_that_differs_from_print_needs_a_person (void)
{
  static const char *const prints[] = { "111.11", "777.17", "1777.77", "77777", "-777.77" };

  for (gsize i = 0; i < G_N_ELEMENTS (prints); i++)
    {
      RvTestPdf *pdf = start_pdf ();
      g_autofree char *quoted = g_strdup_printf ("seems to show “%s”", prints[i]);
      g_autoptr (RvFixture) fixture = NULL;

      write_falsely (pdf, 200, "777.77", prints[i]);
      fixture = check (pdf, EXTRACTION ("777.77"));

      rv_fixture_call (fixture, 1, "confirm_field", "{'field': 'total'}");
      assert_misread (fixture, "total", quoted);
    }
}

static void
test_what_the_extract_step_takes_is_read_again (void)
{
  RvTestPdf *pdf = start_pdf ();
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GBytes) bytes = NULL;

  rv_test_pdf_write (pdf, 60, 300, RV_TEST_INK_BLACK, "Order number");
  write_falsely (pdf, 300, "4709", "4708");
  bytes = rv_test_pdf_finish (pdf);
  rv_test_import (fixture->project, &(RvArrival){ "test.pdf", bytes }, 1, NULL);
  rv_fixture_advance (fixture);

  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "po_number.misread");
}

static void
test_digit_without_text_needs_a_person (void)
{
  RvTestPdf *pdf = start_pdf ();
  g_autoptr (RvFixture) fixture = NULL;

  rv_test_pdf_draw (pdf, "/Span << /ActualText () >> BDC");
  rv_test_pdf_write (pdf, 194, 200, RV_TEST_INK_BLACK, "9");
  rv_test_pdf_draw (pdf, "EMC");
  rv_test_pdf_write (pdf, 200, 200, RV_TEST_INK_BLACK, "120.00");
  fixture = check (pdf, EXTRACTION ("120.00"));

  assert_misread (fixture, "total", "9120.00");
}

static void
test_false_text_does_not_replace_what_is_printed (void)
{
  RvTestPdf *pdf = start_pdf ();
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  write_falsely (pdf, 200, "777.77", "111.11");
  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_import (fixture, rv_test_pdf_finish (pdf), EXTRACTION ("111.11"));
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "111.11");
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "total.misread");

  g_assert_null (rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_CONFIRM, 1, "total" }));
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
}

static void
test_value_that_an_agent_sets_is_read_again (void)
{
  RvTestPdf *pdf = start_pdf ();
  g_autoptr (RvFixture) fixture = NULL;

  rv_test_pdf_write (pdf, 200, 200, RV_TEST_INK_BLACK, "120.00");
  rv_test_pdf_write (pdf, 60, 230, RV_TEST_INK_BLACK, "IBAN");
  write_falsely (pdf, 230, "DE89370400440532013000", "DE02120300000000202051");
  fixture = check (pdf, EXTRACTION ("720.00"));
  rv_assert_lacks (rv_fixture_get_issues (fixture, 1), "misread");

  rv_fixture_call (fixture, 1, "set_field", "{'field': 'total', 'value': '120.00'}");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
  rv_fixture_call (fixture, 1, "set_field", "{'field': 'iban', 'value': 'DE89370400440532013000'}");
  assert_misread (fixture, "iban", "202051");
}

static void
test_light_print_between_rules_is_read_again (void)
{
  RvTestPdf *pdf = start_pdf ();
  g_autoptr (RvFixture) fixture = NULL;

  rv_test_pdf_draw (pdf, "0.2 g 150 630 200 28 re f 1 G 196 638 38 14 re S");
  rv_test_pdf_write (pdf, 200, 200, RV_TEST_INK_WHITE, "120.00");
  fixture = check (pdf, EXTRACTION ("120.00"));

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

/* The field has no appearance of its own, as many programs that fill forms leave it. */
static void
test_filled_form_shows_its_values (void)
{
  RvTestPdf *pdf = start_pdf ();
  g_autoptr (RvFixture) fixture = NULL;

  g_assert_cmpint (rv_test_pdf_add_object (
                       pdf, "<< /Type /Annot /Subtype /Widget /FT /Tx /T (sum) /V (120.00) /F 4 "
                            "/Rect [198 637 300 653] /DA (/F 10 Tf 0 g) >>"),
                   ==, 4);
  rv_test_pdf_extend_page (pdf, "/Annots [4 0 R]");
  rv_test_pdf_extend_catalog (
      pdf, "/AcroForm << /Fields [4 0 R] /NeedAppearances true /DR << /Font << /F 3 0 R >> >> >>");
  fixture = check (pdf, EXTRACTION ("120.00"));

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.evidence.label"), ==, "Total");
}

/* The dark pixels of a page that lie inside @box, which is in fractions of it. */
static int
count_ink (GBytes *bytes, RvBox box)
{
  g_autoptr (RvPdf) pdf = rv_pdf_open (bytes, NULL);
  cairo_surface_t *surface = rv_pdf_render (pdf, 1, 2);
  int width = cairo_image_surface_get_width (surface);
  int height = cairo_image_surface_get_height (surface);
  int count = 0;

  for (int y = (int) (box.top * height); y < box.bottom * height; y++)
    for (int x = (int) (box.left * width); x < box.right * width; x++)
      count += cairo_image_surface_get_data (
                   surface)[y * cairo_image_surface_get_stride (surface) + 4 * x + 1] < 128;

  cairo_surface_destroy (surface);
  return count;
}

static void
test_place_lies_on_the_print_at_any_rotation (void)
{
  for (int i = 0; i < 16; i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();
      g_autoptr (GBytes) figure = NULL;
      g_autoptr (JsonObject) evidence = NULL;
      RvTestPdf *whole = rv_test_pdf_new ();
      RvTestPdf *alone = rv_test_pdf_new ();
      RvBox box;

      rv_test_pdf_add_page (whole, 90 * (i / 4), i % 4);
      rv_test_pdf_write_lines (whole, LINES "Total\t120.00");
      rv_test_pdf_add_page (alone, 90 * (i / 4), i % 4);
      rv_test_pdf_write_lines (alone, "\n\n\n\t120.00");
      figure = rv_test_pdf_finish (alone);

      rv_fixture_import (fixture, rv_test_pdf_finish (whole), EXTRACTION ("120.00"));
      rv_fixture_advance (fixture);
      g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.evidence.label"), ==, "Total");

      evidence =
          rv_json_parse_object (rv_fixture_get_field (fixture, 1, "total.evidence"), -1, NULL);
      box = rv_place_read (evidence).box;
      g_assert_cmpfloat (rv_box_width (box) * rv_box_height (box), <, 0.001);
      g_assert_cmpint (count_ink (figure, box), >,
                       0.95 * count_ink (figure, (RvBox){ 0, 0, 1, 1 }));
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/visibility/hidden-value-needs-a-person", test_hidden_value_needs_a_person);
  g_test_add_func ("/visibility/overlaid-value-needs-a-person", test_overlaid_value_needs_a_person);
  g_test_add_func ("/visibility/hidden-digit-is-no-part-of-a-number",
                   test_hidden_digit_is_no_part_of_a_number);
  g_test_add_func ("/visibility/idle-hidden-text-raises-nothing",
                   test_idle_hidden_text_raises_nothing);
  g_test_add_func ("/visibility/bold-by-printing-twice-is-one-word",
                   test_bold_by_printing_twice_is_one_word);
  g_test_add_func ("/visibility/place-lies-on-the-print-at-any-rotation",
                   test_place_lies_on_the_print_at_any_rotation);
  g_test_add_func ("/visibility/text-that-differs-from-print-needs-a-person",
                   test_text_that_differs_from_print_needs_a_person);
  g_test_add_func ("/visibility/digit-without-text-needs-a-person",
                   test_digit_without_text_needs_a_person);
  g_test_add_func ("/visibility/false-text-does-not-replace-what-is-printed",
                   test_false_text_does_not_replace_what_is_printed);
  g_test_add_func ("/visibility/value-that-an-agent-sets-is-read-again",
                   test_value_that_an_agent_sets_is_read_again);
  g_test_add_func ("/visibility/light-print-between-rules-is-read-again",
                   test_light_print_between_rules_is_read_again);
  g_test_add_func ("/visibility/filled-form-shows-its-values", test_filled_form_shows_its_values);
  g_test_add_func ("/visibility/what-the-extract-step-takes-is-read-again",
                   test_what_the_extract_step_takes_is_read_again);
  return g_test_run ();
}
